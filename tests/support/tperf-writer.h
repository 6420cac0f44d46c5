/* Writes tperf files of made-up values that a test can work out again. */
#pragma once

#include <glib.h>

typedef struct {
  guint revision; /* 0 writes a Git hash in its place */
  guint methodinfo;
  guint rank_count;
  const char *more_header; /* whole lines, or NULL */
  /* A letter a column: T timestamp, C count, D duration, S cumulative duration, 0 padding. */
  const char *columns;
  guint n_records;
  guint32 seed;
  guint32 longest_gap; /* between timestamps, in ticks */
  guint64 clock_start;
  gboolean wide_clock; /* of 64 bits */
  const char *tick;
  gboolean trailer;
} RsTestTperf;

/* The newest and widest layout, with a nanosecond tick and no trailer. */
RsTestTperf rs_test_tperf_default (guint n_records);

/* A count or duration; for a timestamp or a cumulative duration, the ticks since the last one. */
guint64 rs_test_tperf_value (const RsTestTperf *self, guint record, guint column);
guint64 rs_test_tperf_trailer_value (const RsTestTperf *self, guint vector, guint element);

char *rs_test_tperf_text (const RsTestTperf *self);
