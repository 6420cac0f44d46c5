/* Numbers as people and spreadsheets write them: 1234.5, 1234,5, 1,234.5, 1.234,5 and 1 234,5. */
#pragma once

#include <glib.h>

/* Decimal marks. */
typedef enum {
  RS_MARK_POINT = 1 << 0,
  RS_MARK_COMMA = 1 << 1,
} RsMarks;

typedef struct {
  RsMarks marks; /* the decimal marks with which the text is a number; 0 if it is not one */
  /* The value under each reading, or NaN. Where both readings are possible, they differ only for
   * numbers such as 1,234. */
  double with_point;
  double with_comma;
} RsWrittenNumber;

RsWrittenNumber rs_written_number_read (const char *text);
