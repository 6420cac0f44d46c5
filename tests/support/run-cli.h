/* Runs rankscope-cli as a user would. */
#pragma once

#include "support/support.h"

typedef struct {
  char *out;
  char *err;
} RsPrinted;

void rs_printed_clear (RsPrinted *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsPrinted, rs_printed_clear)

/* Runs it in `folder`, with the arguments split as a shell would, and asserts its exit status. */
RsPrinted rs_run_cli (const char *folder, int status, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* The rows that it prints as CSV, with status 0. */
GPtrArray *rs_run_cli_csv (const char *folder, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Asserts that the text matches a glob pattern. */
void rs_assert_matches (const char *text, const char *pattern);
