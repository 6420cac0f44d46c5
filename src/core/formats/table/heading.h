/* What the name of a table's column says, however it is spelt. */
#pragma once

#include <glib.h>

#define RS_WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

typedef struct {
  char *label;    /* as the file has it */
  char *id;       /* in lower case, with _ between words, and without a unit of time */
  double divisor; /* divides a time to give seconds; 0 if the column is not a time */
} RsHeading;

RsHeading rs_heading_read (const char *label);
void rs_heading_clear (RsHeading *self);

/* A quick test: FALSE for a line in which no heading can name a time. */
gboolean rs_heading_may_be_in (const char *line);
