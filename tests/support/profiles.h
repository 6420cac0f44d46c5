/* What the tests of call-tree profiles share. */
#pragma once

#include "support/support.h"

/* Region names from the root, joined by " / ". Free with g_free. */
char *rs_test_interval_path (const RsRun *run, guint interval);
/* The first interval with that path, which must exist. */
guint rs_test_find_path (const RsRun *run, const char *path);
/* rs_test_value for that interval. */
double rs_test_path_value (RsRun *run, const char *path, const char *metric, int rank);

/* Asserts that on each rank the own times, and the parts, add up to the root's time. */
void rs_test_assert_adds_up (RsRun *run);

typedef struct {
  const char *name; /* NULL ends a list */
  double calls;
  double exclusive; /* microseconds */
  double inclusive;
  const char *groups; /* NULL for TAU_DEFAULT */
} RsTestTauRow;

/* Writes a scratch TAU file, whose host is named "host". */
const char *rs_test_write_tau (const char *relative, const char *metric, const RsTestTauRow *rows);
