/* Writes a command's output, which appears whole or not at all. */
#pragma once

#include "cli/invocation.h"
#include "core/io/output.h"
#include "core/report/reports.h"

/* Open the output, write to its stream, and close it, which also frees it. A file is not put in
 * place if the values behind it proved damaged. */
RsOutput *rs_invocation_open_output (RsInvocation *self);
void rs_invocation_close_output (RsInvocation *self, RsOutput *output);
/* Opens the output for tables, with a warning if its name suggests a picture or an HTML page. */
RsOutput *rs_invocation_open_table_output (RsInvocation *self);

/* Opens the output, writes the table and closes the output. It frees the table. */
void rs_invocation_write_table (RsInvocation *self, RsTable *table);

/* The first adds --table to a comparison or a study, and the second finds the table that it names.
 * `type` is set to NULL when the whole report is wanted. */
void rs_invocation_add_table_option (RsInvocation *self, RsTableFamily family, char **name);
gboolean rs_invocation_choose_table (RsInvocation *self, RsTableFamily family, const char *name,
                                     const RsTableType **type);

/* An HTML page if the output's name says so, and otherwise text. Free with g_free. */
RsReport *rs_invocation_new_report (const RsInvocation *self, FILE *stream);

/* Opens the output, lets `add` fill a report, and closes the output. */
void rs_invocation_write_report (RsInvocation *self,
                                 void (*add) (RsReport *, const RsTableRequest *),
                                 const RsTableRequest *request);

/* Returns a stream that gzips what is written to it into `target`. Closing it leaves `target`
 * open. */
FILE *rs_open_gzip_stream (FILE *target, int level);
