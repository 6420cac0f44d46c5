/* Findings of runs whose files have only the least, the mean and the most over the ranks. */
#include <math.h>

#include "core/analysis/findings/advice.h"
#include "core/analysis/findings/findings.h"
#include "core/analysis/findings/headline.h"
#include "core/model/builder.h"
#include "support/run-cli.h"
#include "support/support.h"

typedef struct {
  const char *name; /* NULL ends a list */
  const char *part; /* "work", "mpi", "io" or NULL */
  double min, mean, max;
} Timer;

#define TIMERS(...) ((const Timer[]){ __VA_ARGS__, { 0 } })
#define ADDS_UP (RS_METRIC_ADDITIVE | RS_METRIC_PART)

static const RsMetric summed[] = {
  { .id = "work", .role = RS_ROLE_WORK, .flags = ADDS_UP | RS_METRIC_USEFUL },
  { .id = "mpi", .role = RS_ROLE_COMMUNICATION, .flags = ADDS_UP },
  { .id = "io", .role = RS_ROLE_IO, .flags = ADDS_UP },
  { .id = "useful", .role = RS_ROLE_USEFUL_TIME, .flags = RS_METRIC_ADDITIVE },
};

static void
set_mean (RsBuilder *builder, RsMetric *metric, guint interval, double mean)
{
  rs_builder_set_statistics (builder, metric, interval, (RsStatistics){ NAN, mean, NAN, 8 * mean });
}

/* A run of 10 s on 8 ranks. Timers that overlap have no own time, and give no useful time. */
static RsBuilder *
start (const Timer *timers, gboolean overlap)
{
  RsBuilder *builder = rs_builder_new ("test", "Test");
  rs_builder_set_rank_count (builder, 8);
  rs_builder_add_interval (builder, &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .name = "main" });
  guint n = 0;
  for (; timers[n].name != NULL; n++) {
    rs_builder_add_interval (builder,
                             &(RsIntervalSpec){ .name = timers[n].name, .part = timers[n].part });
    if (overlap)
      rs_builder_set_hides_callees (builder, n + 1);
  }
  RsMetric *time = rs_builder_add_metric (builder, &(RsMetric){ .id = "time",
                                                                .unit = RS_UNIT_SECONDS,
                                                                .combine = RS_COMBINE_MAX,
                                                                .role = RS_ROLE_WALL_TIME,
                                                                .flags = RS_METRIC_ADDITIVE });
  rs_builder_set_statistics (builder, time, 0, (RsStatistics){ 10, 10, 10, 80 });
  for (guint i = 0; i < n; i++)
    rs_builder_set_statistics (
        builder, time, i + 1,
        (RsStatistics){ timers[i].min, timers[i].mean, timers[i].max, 8 * timers[i].mean });
  for (guint m = 0; m < G_N_ELEMENTS (summed) - (overlap ? 1 : 0); m++) {
    RsMetric *metric = rs_builder_add_metric (builder, &summed[m]);
    const char *part = summed[m].role == RS_ROLE_USEFUL_TIME ? "work" : summed[m].id;
    double total = 0;
    for (guint i = 0; i < n; i++) {
      double mean = g_strcmp0 (timers[i].part, part) == 0 ? timers[i].mean : 0;
      set_mean (builder, metric, i + 1, mean);
      total += mean;
    }
    set_mean (builder, metric, 0, overlap ? 0 : total);
  }
  if (overlap) {
    rs_builder_set_children_overlap (builder, 0);
    RsMetric *own = rs_builder_add_metric (builder, &(RsMetric){ .id = "own_time",
                                                                 .unit = RS_UNIT_SECONDS,
                                                                 .role = RS_ROLE_OWN_TIME,
                                                                 .flags = RS_METRIC_EXCLUSIVE });
    for (guint i = 0; i <= n; i++)
      set_mean (builder, own, i, NAN);
    rs_builder_explain_no_efficiency (builder, "The timers overlap.");
  }
  return builder;
}

/* `stakes` has each finding's kind, seconds and interval. `words` is a pattern for the hot spots,
 * the caveat and the first finding, between bars. */
static void
assert_findings (RsBuilder *builder, const char *stakes, const char *words)
{
  g_autoptr (RsBuilder) owned = builder;
  g_autoptr (RsRun) run = rs_builder_finish (owned, NULL);
  g_autoptr (GArray) findings = rs_findings_new (run);
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < findings->len; i++) {
    const RsFinding *finding = &g_array_index (findings, RsFinding, i);
    g_assert_null (finding->ranks);
    g_string_append_printf (text, "%s %g %s;", rs_finding_kind_id (finding->kind), finding->time,
                            run->intervals[finding->interval].name);
  }
  g_assert_cmpstr (text->str, ==, stakes);
  g_autoptr (RsHeadline) headline = rs_headline_new (run, findings);
  g_autofree char *description = rs_finding_describe (&g_array_index (findings, RsFinding, 0), run);
  g_autofree char *advice = rs_finding_advise (&g_array_index (findings, RsFinding, 0), run);
  g_autofree char *all =
      g_strconcat (headline->hot_spots, "|", headline->caveat != NULL ? headline->caveat : "", "|",
                   description, " ", advice, NULL);
  rs_assert_matches (all, words);
}

static void
test_imbalance (void)
{
  assert_findings (
      start (TIMERS ({ "solve", "work", 4, 6, 9 }, { "sum", "mpi", 1, 4, 6 }), FALSE),
      "load_imbalance 3 solve;communication 1 sum;",
      "*|The busiest rank spends 50% longer than the mean in solve. The others wait in sum. *");
  /* Nobody can have waited for more than the spread of the communication. */
  assert_findings (
      start (TIMERS ({ "solve", "work", 4, 6, 9 }, { "sum", "mpi", 3.5, 4, 5 }), FALSE),
      "communication 3.5 sum;load_imbalance 0.5 solve;", "*|Communication takes 3.50 s in sum. *");
  assert_findings (start (TIMERS ({ "pair", "work", 2, 4, 6 }, { "list", "work", 1, 2, 3 },
                                  { "sum", "mpi", 1, 4, 7 }),
                          FALSE),
                   "load_imbalance 3 pair;communication 1 sum;",
                   "*|Uneven work costs 3.00 s in pair and list. The busiest rank spends 50% "
                   "longer than the mean in pair. *");
  /* The stake exceeds the most that `read` takes on any rank, so it must not be put there alone. */
  assert_findings (
      start (TIMERS ({ "read", "work", 0, 0.5, 4 }, { "sort", "work", 4.5, 5, 5.4 },
                     { "pack", "work", 0, 0.25, 0.6 }, { "sum", "mpi", 0, 4.25, 5 }),
             FALSE),
      "load_imbalance 4.25 read;",
      "*|Uneven work costs 4.25 s in read and elsewhere. The busiest rank spends 8.00× "
      "as long as the mean in read. *");
  /* The waiting may have no timer. */
  assert_findings (
      start (TIMERS ({ "solve", "work", 4, 6, 9 }, { "other", NULL, NAN, 4, NAN }), FALSE),
      "load_imbalance 3 solve;", "*|The busiest rank spends 50% longer *");
}

static void
test_only_means (void)
{
  const Timer *timers = TIMERS ({ "force", "work", NAN, 6, NAN }, { "Comm.", "mpi", NAN, 4, NAN });
  assert_findings (start (timers, FALSE), "communication 4 Comm.;",
                   "*|Communication takes 4.00 s in Comm. ");

  RsBuilder *builder = start (timers, FALSE);
  RsMetric *balance = rs_builder_add_metric (
      builder, &(RsMetric){ .id = "load_balance",
                            .unit = RS_UNIT_SHARE,
                            .role = RS_ROLE_LOAD_BALANCE,
                            .flags = RS_METRIC_RANKLESS | RS_METRIC_ROOT_ONLY });
  rs_builder_set_value (builder, balance, 0, 0, 1 / 1.5);
  assert_findings (builder, "load_imbalance 3 force;communication 1 Comm.;",
                   "*|The busiest rank spends 50% longer than the mean in force. *");
}

static void
test_overlapping_timers (void)
{
  assert_findings (start (TIMERS ({ "total", NULL, 10, 10, 10 }, { "solve", NULL, 6, 6, 6 },
                                  { "flush", "io", 2, 2, 2 }, { "write", "io", 3, 3, 3 },
                                  { "sync", "io", 1, 1, 1 }, { "halo", "mpi", 1, 1, 1 }),
                          TRUE),
                   "io 3 write;communication 1 halo;",
                   "The longest timers, which overlap, are solve (60%), write (30%) and flush "
                   "(20%).|The timers overlap.|* Shorter timers of this kind are left out*");
  assert_findings (
      start (TIMERS ({ "solve", NULL, 9, 9, 9 }, { "halo", "mpi", 0.5, 3, 5 }), TRUE),
      "communication 3 halo;",
      "*|Communication takes 3.00 s in halo. One rank spends 500 ms there and another 5.00 s*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/findings-of-statistics/imbalance", test_imbalance);
  g_test_add_func ("/findings-of-statistics/only-means", test_only_means);
  g_test_add_func ("/findings-of-statistics/overlapping-timers", test_overlapping_timers);
  return g_test_run ();
}
