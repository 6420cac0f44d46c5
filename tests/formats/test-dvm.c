/* What the DVM reader makes of sound files. */
#include <math.h>
#include <string.h>

#include "support/deflate.h"
#include "support/dvm-file.h"
#include "support/support.h"

#define ALL RS_TEST_ALL_RANKS
#define RECORDS(...) LIST (records, n_records, RsTestDvmRecord, __VA_ARGS__)
#define EVENTS(...) LIST (events, n_events, RsTestDvmEvent, __VA_ARGS__)
#define LIST(items, n, Type, ...)                                                                  \
  .items = (const Type[]){ __VA_ARGS__ }, .n = sizeof ((Type[]){ __VA_ARGS__ }) / sizeof (Type)
#define WORK(seconds) .cells = { { .productive = (seconds) } }
#define assert_value(run, interval, metric, rank, expected)                                        \
  rs_assert_close (rs_test_value (run, interval, metric, rank), (double) (expected), 1e-12)

enum {
  SEQ = 21,
  PAR,
  USER
};
enum {
  ENTER_CALL = 5,
  ENTER_WAIT = 7,
  LEAVE_CALL = 25,
  LEAVE_START,
  LEAVE_WAIT
}; /* reduction */

static const RsTestDvmLayout usual = { 0 };

static RsRun *
load_bytes (const char *name, GByteArray *taken)
{
  g_autoptr (GByteArray) file = taken;
  return rs_test_load (rs_test_write (name, file->data, file->len));
}

static RsRun *
load (RsTestDvmLayout layout, const RsTestDvmRank *ranks, guint n_ranks)
{
  return load_bytes ("run.sts.gz+", rs_test_dvm_file (RS_TEST_STS_GZ_PLUS, layout, ranks, n_ranks));
}

static const char *
fact (const RsRun *run, const char *id)
{
  const RsFact *found = rs_run_find_fact (run, id);
  return found != NULL ? found->value : NULL;
}

static RsCell
cell (const RsTable *table, gsize row, const char *column)
{
  return rs_table_get_cell (table, row, (guint) rs_table_find_column (table, column));
}

static void
check_layout (RsTestDvmContainer container, RsTestDvmLayout layout)
{
  const RsTestDvmRank ranks[] = {
    { RECORDS ({ .line = 1, WORK (1) }, { .type = USER, .line = 7, .tag = -4, WORK (2) }),
      EVENTS ({ ENTER_CALL, 2, 0, 10 }, { LEAVE_CALL, 2, 0, 14 }) },
    { RECORDS ({ .line = 1, WORK (1) }, { .type = USER, .line = 7, .tag = -4, WORK (5) }),
      EVENTS ({ ENTER_CALL, 2, 0, 13 }, { LEAVE_CALL, 2, 0, 14 }) },
  };
  g_autoptr (RsRun) run = load_bytes ("any name", rs_test_dvm_file (container, layout, ranks, 2));
  g_assert_cmpstr (run->intervals[1].name, ==, "fragment -4 main.fdv:7");
  g_assert_cmpuint (run->intervals[1].end_line, ==, 12);
  assert_value (run, 0, "execution_time", ALL, 6);
  assert_value (run, 0, "idle", 1, 3);
  assert_value (run, 0, "reduction_sync", 1, 3);
  assert_value (run, 0, "speed_test", 2, 0.5);
  g_assert_cmpstr (run->ranks[1].host, ==, "node01");
  g_assert_cmpuint (run->n_dimensions, ==, 2);
  g_assert_cmpstr (fact (run, "grid"), ==, "2x1");
  g_assert_cmpstr (fact (run, "program"), ==, "main.fdv");
  g_assert_cmpstr (fact (run, "layout"), ==, layout.is_407 ? "4.07" : "current");
  g_assert_cmpstr (fact (run, "threads_per_rank"), ==, layout.is_407 ? NULL : "1");
  g_assert_cmpstr (fact (run, "byte_order"), ==,
                   layout.big_endian ? "big-endian" : "little-endian");
  g_assert_cmpstr (fact (run, "container"), ==,
                   ((const char *[]){ "sts.gz+", "sts", "sts.gz" })[container]);
  g_assert_null (run->warnings[0]);
}

static void
test_every_layout (void)
{
  for (guint container = 0; container < 3; container++)
    for (guint bits = 0; bits < 32; bits++)
      check_layout (container, (RsTestDvmLayout){ .is_407 = bits & 1,
                                                  .big_endian = (bits & 2) != 0,
                                                  .long_size = bits & 4 ? 4 : 8,
                                                  .pointer_size = bits & 8 ? 4 : 8,
                                                  .n_groups = bits & 16 ? 18 : 28,
                                                  .gap = g_test_rand_int_range (0, 1000) });
}

static void
test_long_gap (void)
{
  for (guint container = 0; container < 3; container++)
    check_layout (container, (RsTestDvmLayout){ .gap = 24 << 20 });
}

static void
test_gzipped_again (void)
{
  const RsTestDvmRank rank = { RECORDS ({ WORK (3) }) };
  for (guint container = 0; container < 3; container++) {
    g_autoptr (GByteArray) file = rs_test_dvm_file (container, usual, &rank, 1);
    g_autoptr (RsRun) run = load_bytes ("again.gz", rs_test_deflate (file->data, file->len, TRUE));
    assert_value (run, 0, "execution_time", ALL, 3);
  }
}

static void
test_run_names (void)
{
  static const char *const names[][2] = {
    { "a.2x1.sts.gz+", "a.2x1" },     { "a.sts.gz", "a" },  { "a.sts", "a" },
    { "job/sts.gz+", "job/sts.gz+" }, { "tests", "tests" },
  };
  const RsTestDvmRank rank = { RECORDS ({ WORK (1) }) };
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (RsRun) run =
        load_bytes (names[i][0], rs_test_dvm_file (RS_TEST_STS, usual, &rank, 1));
    g_assert_cmpstr (run->name, ==, names[i][1]);
  }
}

static void
test_interval_names (void)
{
  const RsTestDvmRank rank = { RECORDS (
      { .type = USER }, { .type = PAR, .line = 3, .source = "C:\\work\\a.cdv" },
      { .line = 4, .source = "/home/\xf0\xe0\xf1\xf7\xe5\xf2.fdv" }, { .type = 99, .line = -1 }) };
  g_autoptr (RsRun) run = load (usual, &rank, 1);
  g_assert_cmpstr (run->intervals[0].name, ==, "program main.fdv");
  g_assert_cmpstr (run->intervals[0].type, ==, "PROGRAM");
  g_assert_cmpstr (run->intervals[1].name, ==, "parallel loop a.cdv:3");
  g_assert_null (run->intervals[1].tag);
  g_assert_cmpstr (run->intervals[2].name, ==, "loop ������.fdv:4");
  g_assert_cmpstr (run->intervals[3].name, ==, "interval main.fdv:0");
  g_assert_true (rs_test_has_warning (run, "*not valid UTF-8*--encoding*"));

  g_autoptr (RsLoaded) again =
      rs_load_again ((const char *const *) run->files, &(RsLoadOptions){ .encoding = "CP1251" });
  const RsRun *decoded = again->runs->pdata[0];
  g_assert_cmpstr (decoded->intervals[2].name, ==, "loop расчет.fdv:4");
  g_assert_cmpstr (decoded->intervals[2].source, ==, "/home/расчет.fdv");
  g_assert_false (rs_test_has_warning (decoded, "*--encoding*"));
}

static void
test_rows_or_columns (void)
{
  const RsTestDvmRank rank = { RECORDS ({ .cells = { { 0, 0, 0, 1, 2 },
                                                     { 0, 13, 3, 4, 8 },
                                                     { 13, 1, 0, 16, 32 },
                                                     { 13, -1, 0, 64, 128 } } }) };
  g_autoptr (RsRun) current = load (usual, &rank, 1);
  assert_value (current, 0, "execution_time", 1, 239);
  assert_value (current, 0, "cpu_user", 1, 5);
  assert_value (current, 0, "io_time", 1, 64);
  assert_value (current, 0, "cpu_sys", 1, 0);
  assert_value (current, 0, "insufficient_user", 1, 10);
  assert_value (current, 0, "insufficient_sys", 1, 128);
  assert_value (current, 0, "io_comm", 1, 32);
  assert_value (current, 0, "io_real_sync", 1, 16);
  assert_value (current, 0, "io_calls", ALL, 3);
  assert_value (current, 0, "start_operation", 1, 0.75);

  g_autoptr (RsRun) old = load ((RsTestDvmLayout){ .is_407 = TRUE }, &rank, 1);
  assert_value (old, 0, "cpu_user", 1, 1);
  assert_value (old, 0, "io_time", 1, 4);
  assert_value (old, 0, "cpu_sys", 1, 64);
  assert_value (old, 0, "insufficient_user", 1, 2);
  assert_value (old, 0, "insufficient_sys", 1, 136);
}

/* DVM counts these messages as user work too, and takes that time off the runtime's work. */
static void
test_messages_of_user_code (void)
{
  const RsTestDvmRank rank = { RECORDS (
      { .cells = { { 0, 0, 0, 1, 3 }, { 0, 1, 0, 2, 8 }, { 12, 12, 0, 16, 32 } } }) };
  g_autoptr (RsRun) run = load (usual, &rank, 1);
  assert_value (run, 0, "execution_time", 1, 60);
  assert_value (run, 0, "communication", 1, 8);
  assert_value (run, 0, "cpu_user", 1, 1 + 2);
  assert_value (run, 0, "cpu_sys", 1, 16 - 2);
  assert_value (run, 0, "insufficient_user", 1, 3 + 8);
  assert_value (run, 0, "insufficient_sys", 1, 32 - 8);
  g_assert_null (run->warnings[0]);
}

static void
test_parts_add_up (void)
{
  RsTestDvmRecord records[3][12] = { 0 };
  RsTestDvmRank ranks[3];
  for (guint slot = 0; slot < 3; slot++) {
    ranks[slot] = (RsTestDvmRank){ .records = records[slot], .n_records = 12 };
    for (int i = 0; i < 12; i++) {
      RsTestDvmRecord *record = &records[slot][i];
      record->parent =
          slot > 0 ? records[0][i].parent : (guint) g_test_rand_int_range (0, MAX (i, 1));
      record->line = i;
      /* User code that passes messages itself is where DVM's split stops adding up. */
      for (int c = 0; c < 8; c++)
        record->cells[c] = (RsTestDvmCell){ 2 * c, g_test_rand_int_range (c > 0 ? 0 : 2, 17), 1,
                                            g_test_rand_double (), 1 + g_test_rand_double () };
    }
  }
  g_autoptr (RsRun) run = load ((RsTestDvmLayout){ .is_407 = g_test_rand_bit () }, ranks, 3);
  for (guint interval = 0; interval < run->n_intervals; interval++) {
    double sum = 0;
    for (guint i = 0; i < run->metrics.n_parts; i++)
      sum += rs_test_value (run, interval, run->metrics.parts[i]->id, ALL);
    assert_value (run, interval, "total_time", ALL, sum);
  }
}

static void
test_matching (void)
{
  const RsTestDvmRank ranks[] = {
    { RECORDS ({ .line = 1 }, { .line = 10 }, { .line = 20, .width = 1 },
               { .parent = 1, .line = 11, WORK (1) }) },
    { RECORDS ({ .line = 1 }, { .line = 30, WORK (8) }, { .line = 10 },
               { .parent = 2, .line = 11, WORK (4) }) },
  };
  g_autoptr (RsRun) run = load (usual, ranks, 2);
  static const guint lines[] = { 1, 10, 11, 20, 30 };
  g_assert_cmpuint (run->n_intervals, ==, G_N_ELEMENTS (lines));
  for (guint i = 0; i < run->n_intervals; i++) {
    g_assert_cmpuint (run->intervals[i].line, ==, lines[i]);
    g_assert_cmpint (run->intervals[i].out_of_step, ==, lines[i] == 30);
  }
  assert_value (run, 1, "idle", 1, 3);
  assert_value (run, 4, "processors", ALL, 1);
  g_assert_true (isnan (rs_test_value (run, 4, "execution_time", 1)));
  g_assert_true (isnan (rs_test_value (run, 4, "lost_time", ALL)));
}

static void
test_equal_siblings_stay_apart (void)
{
  const RsTestDvmRank rank = { RECORDS ({ .line = 1 }, { WORK (1) }, { WORK (2) }, { WORK (4) }) };
  g_autoptr (RsRun) run = load (usual, (RsTestDvmRank[]){ rank, rank }, 2);
  g_assert_cmpuint (run->n_intervals, ==, 4);
  assert_value (run, 2, "cpu_user", ALL, 4);
  assert_value (run, 0, "cpu_user", ALL, 14);
}

static void
test_overlap (void)
{
  /* The start is in the parent, and a later start has another handle. */
  const RsTestDvmRank ranks[] = {
    { RECORDS ({ .line = 1 }, { .line = 2 }),
      EVENTS ({ LEAVE_START, 1, 7, 1 }, { LEAVE_START, 1, 8, 5 }, { ENTER_WAIT, 2, 7, 6 },
              { LEAVE_WAIT, 2, 7, 9 }) },
    { RECORDS ({ .line = 1 }, { .line = 2 }),
      EVENTS ({ LEAVE_START, 1, 3, 2 }, { ENTER_WAIT, 2, 3, 8 }, { LEAVE_WAIT, 2, 3, 8.5 }) },
  };
  g_autoptr (RsRun) run = load (usual, ranks, 2);
  assert_value (run, 1, "reduction_overlap", 1, 4);
  assert_value (run, 0, "overlap", ALL, 10);
  assert_value (run, 0, "synchronization", 1, 2);
  assert_value (run, 0, "variation", 2, 0.5);
  g_assert_null (rs_run_find_metric (run, "overlap")->caveat);
}

static void
check_conflict (RsTestDvmRank first, RsTestDvmRank second, const char *pattern)
{
  g_autoptr (RsRun) run = load (usual, (RsTestDvmRank[]){ first, second }, 2);
  g_assert_true (rs_test_has_warning (run, pattern));
  g_assert_true (isnan (rs_test_value (run, 0, "synchronization", ALL)));
  g_assert_nonnull (rs_run_find_metric (run, "shadow_overlap")->caveat);
  assert_value (run, 0, "cpu_user", ALL, 2);
}

static void
test_faulty_event_logs (void)
{
  const RsTestDvmRank silent = { RECORDS ({ WORK (1) }) };
  const RsTestDvmRank whole = { RECORDS ({ WORK (1) }),
                                EVENTS ({ ENTER_CALL, 1, 0, 1 }, { LEAVE_CALL, 1, 0, 5 }) };
  RsTestDvmRank stuck = { RECORDS ({ WORK (1) }), EVENTS ({ ENTER_CALL, 1, 0, 3 }) };
  const RsTestDvmRank unstarted = { RECORDS ({ WORK (1) }),
                                    EVENTS ({ ENTER_WAIT, 1, 0, 1 }, { LEAVE_WAIT, 1, 0, 5 }) };
  check_conflict (whole, silent, "*different numbers of operations*");
  check_conflict (stuck, stuck, "*no logged start or end*");
  check_conflict (unstarted, unstarted, "*a wait has no start*");

  stuck.overflowed = TRUE;
  g_autoptr (RsRun) run = load (usual, (RsTestDvmRank[]){ whole, stuck }, 2);
  g_assert_true (rs_test_has_warning (run, "*overflowed*StatBufLength*"));
  g_assert_nonnull (rs_run_find_metric (run, "synchronization")->caveat);
  assert_value (run, 0, "synchronization", ALL, 2);
}

static void
check_dvmh (guint entries_per_gpu, guint long_size)
{
  const RsTestDvmRank rank = { RECORDS ({ .gpu_entry = { 1, 14, 6, 3, -1 }, .thread_time = 10 },
                                        { .gpu_entry = { 1, 19, 2, -1, 1 } }) };
  RsTestDvmLayout layout = { .entries_per_gpu = entries_per_gpu,
                             .long_size = long_size,
                             .n_threads = 2 };
  g_autoptr (RsRun) run = load (layout, &rank, 1);
  assert_value (run, 0, "gpu_productive_time", 1, 3);
  assert_value (run, 0, "gpu_lost_time", 1, 0);
  assert_value (run, 0, "threads_user_time", 1, 30);
  assert_value (run, 0, "threads_system_time", 1, 3);
  g_assert_cmpint (rs_test_has_warning (run, "*unconfirmed*"), ==, entries_per_gpu == 25);

  g_autoptr (RsTable) gpu = rs_run_detail (run, RS_DETAIL_GPU, 0, 0);
  g_assert_cmpuint (rs_table_get_n_rows (gpu), ==, 1);
  g_assert_cmpstr (cell (gpu, 0, "name").text, ==, "card 2");
  g_assert_cmpstr (cell (gpu, 0, "operation").text, ==, "[Region IN] Copy CPU to GPU");
  g_assert_cmpint (cell (gpu, 0, "sum").unit, ==, RS_UNIT_BYTES);
  g_assert_true (isnan (cell (gpu, 0, "lost").number));
  g_autoptr (RsTable) threads = rs_run_detail (run, RS_DETAIL_THREADS, 0, 0);
  g_assert_cmpfloat (cell (threads, 1, "user_time").number, ==, 20);
  g_assert_null (rs_run_detail (run, RS_DETAIL_THREADS, 1, 0));
}

static void
test_gpus_and_threads (void)
{
  for (guint long_size = 4; long_size <= 8; long_size += 4) {
    check_dvmh (21, long_size);
    check_dvmh (22, long_size);
    check_dvmh (25, long_size);
  }
  const RsTestDvmRank rank = { RECORDS ({ WORK (2), .gpu_entry = { 0, 0, 1, 3, 3 } }) };
  g_autoptr (RsRun) run = load ((RsTestDvmLayout){ .entries_per_gpu = 30 }, &rank, 1);
  g_assert_true (rs_test_has_warning (run, "GPU and thread times are left out*"));
  g_assert_null (rs_run_detail (run, RS_DETAIL_GPU, 0, 0));
  assert_value (run, 0, "cpu_user", 1, 2);
}

static void
test_matrix (void)
{
  const RsTestDvmRank rank = { RECORDS ({ .cells = { { 0, 0, 1, 2, 3 }, { 3, -1, 4, 5, 6 } } }) };
  for (int is_407 = 0; is_407 < 2; is_407++) {
    g_autoptr (RsRun) run = load ((RsTestDvmLayout){ .is_407 = is_407 }, &rank, 1);
    g_autoptr (RsTable) matrix = rs_run_detail (run, RS_DETAIL_MATRIX, 0, 0);
    g_assert_cmpuint (rs_table_get_n_rows (matrix), ==, 2);
    g_assert_cmpstr (cell (matrix, 1, "called").text, ==, "WaitRedGrp");
    g_assert_cmpstr (cell (matrix, 1, "spent_in").text, ==, "SystemGrp");
    g_assert_cmpfloat (cell (matrix, 1, "wasted").number, ==, 6);
  }
}

static void
test_values_that_are_no_numbers (void)
{
  const RsTestDvmRank rank = { RECORDS ({ WORK (1) }, { .line = 1, WORK (NAN) },
                                        { .line = 2, WORK (INFINITY) }, { .line = 3, WORK (2) }) };
  g_autoptr (RsRun) run = load (usual, &rank, 1);
  g_assert_true (rs_test_has_warning (run, "*not finite*"));
  g_assert_true (isnan (rs_test_value (run, 0, "execution_time", ALL)));
  assert_value (run, 3, "execution_time", ALL, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/dvm/every-layout", test_every_layout);
  g_test_add_func ("/dvm/long-gap", test_long_gap);
  g_test_add_func ("/dvm/gzipped-again", test_gzipped_again);
  g_test_add_func ("/dvm/run-names", test_run_names);
  g_test_add_func ("/dvm/interval-names", test_interval_names);
  g_test_add_func ("/dvm/rows-or-columns", test_rows_or_columns);
  g_test_add_func ("/dvm/messages-of-user-code", test_messages_of_user_code);
  g_test_add_func ("/dvm/parts-add-up", test_parts_add_up);
  g_test_add_func ("/dvm/matching", test_matching);
  g_test_add_func ("/dvm/equal-siblings-stay-apart", test_equal_siblings_stay_apart);
  g_test_add_func ("/dvm/overlap", test_overlap);
  g_test_add_func ("/dvm/faulty-event-logs", test_faulty_event_logs);
  g_test_add_func ("/dvm/gpus-and-threads", test_gpus_and_threads);
  g_test_add_func ("/dvm/matrix", test_matrix);
  g_test_add_func ("/dvm/values-that-are-no-numbers", test_values_that_are_no_numbers);
  return g_test_run ();
}
