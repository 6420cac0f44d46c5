/* A report: a document of headings, sentences, tables and charts, in any format.
 *
 * Its blocks go to a writer as they are made, so a report of any size takes little memory. The
 * functions in reports.h say what is in it, and a writer such as text-report.h how it looks. */
#pragma once

#include "core/analysis/findings/headline.h"
#include "core/tables/request.h"

typedef enum {
  RS_BLOCK_TITLE,      /* starts all that is said about several runs */
  RS_BLOCK_HEADLINE,   /* starts all that is said about one run: its name and its figures */
  RS_BLOCK_LEAD,       /* the one sentence to remember */
  RS_BLOCK_WARNING,    /* what deserves doubt */
  RS_BLOCK_SECTION,    /* the heading of one interval */
  RS_BLOCK_TOPIC,      /* a lesser heading, such as a finding's */
  RS_BLOCK_PARAGRAPH,  /* a sentence that starts a paragraph */
  RS_BLOCK_SENTENCE,   /* one that follows the block before it */
  RS_BLOCK_TOPIC_ITEM, /* one that belongs under the last topic */
  RS_BLOCK_TABLE,
  RS_BLOCK_CHART,
} RsBlockKind;

/* It and its fields last only while the writer is called. */
typedef struct {
  RsBlockKind kind;
  /* Translated, but not yet made printable or escaped. For a table it is the caption. For a chart
   * it is the chart's name in the catalogue of charts, or NULL for the default chart of the
   * subject. */
  const char *text;
  const RsHeadline *headline;
  const RsTable *table;
  const RsTableRequest *subject; /* for a chart: the view, comparison or study, and the choices */
  GArray *findings;              /* for a chart to mark, or NULL */
} RsBlock;

typedef struct _RsReport RsReport;

/* A writer starts its own struct with this one. */
struct _RsReport {
  void (*write) (RsReport *self, const RsBlock *block);
  void (*end) (RsReport *self); /* optional */
  /* Set by the writer. A page, such as an HTML file, is made to be sent to others. It has the tree
   * in place of every interval's tables. */
  gboolean is_page;
  /* Set by the writer when it accepts no more blocks, so that a long report can end early. */
  gboolean has_stopped;
  /* Set by the report: its tables give seconds in one fixed form, which lines up. */
  gboolean has_fixed_point;
};

/* Call it after the last block. */
void rs_report_end (RsReport *self);

void rs_report_add_text (RsReport *self, RsBlockKind kind, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* Takes the table, and leaves it out if it is NULL or has no rows. `about`, unless NULL, follows
 * its title in the caption. */
void rs_report_add_table (RsReport *self, RsTable *table, const char *about);
void rs_report_add_chart (RsReport *self, const char *name, const RsTableRequest *subject);
