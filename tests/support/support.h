/* What most tests need: files, loading, values by name, and CSV. */
#pragma once

#include "core/analysis/view.h"
#include "core/formats/load.h"

/* Paths last until the test case ends. */

/* A file of the repository, such as "data/examples/jacobi.2x1.sts.gz+". */
const char *rs_test_project_path (const char *relative);
/* A file in the folder that RANKSCOPE_SAMPLES names. Without it, skips the test and is NULL. */
const char *rs_test_sample_path (const char *relative);
/* A path in a folder of the test case's own, which is removed afterwards. Makes its parents. */
const char *rs_test_scratch_path (const char *relative);
/* Writes a scratch file; a length of -1 takes a string. */
const char *rs_test_write (const char *relative, const void *content, gssize length);
const char *rs_test_write_gzipped (const char *relative, const void *content, gsize length);

RsLoaded *rs_test_load_all (const char *path);
/* Asserts exactly one run and no error. */
RsRun *rs_test_load (const char *path);
/* Asserts no run, and one error that names the file and matches the glob pattern. */
void rs_test_assert_refused (const char *path, const char *pattern);
gboolean rs_test_has_warning (const RsRun *run, const char *pattern);

#define RS_TEST_ALL_RANKS (-1)
/* The inclusive value on a rank, by its number. The metric must exist. */
double rs_test_value (RsRun *run, guint interval, const char *metric, int rank);
/* `step` counts from 0. The column must exist. */
double rs_test_step_value (const RsRun *run, const char *column, guint slot, guint step);

#define rs_assert_close(actual, expected, relative)                                                \
  g_assert_cmpfloat_with_epsilon ((actual), (expected), (relative) *ABS (expected) + 1e-15)

/* Rows of a CSV text or file, gzipped or not, as GHashTables from column name to cell. */
GPtrArray *rs_test_parse_csv (const char *text);
GPtrArray *rs_test_read_csv (const char *path);
/* The column must exist. An empty cell's number is NaN. */
const char *rs_test_cell (GHashTable *row, const char *column);
double rs_test_number (GHashTable *row, const char *column);
