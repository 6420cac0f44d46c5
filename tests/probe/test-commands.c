/* The probe as users run it. Nothing here needs a quiet machine. */
#include <string.h>
#include <unistd.h>

#include "support/support.h"

typedef struct {
  int status;
  char *out;
  char *err;
} Outcome;

static void
outcome_clear (Outcome *self)
{
  g_free (self->out);
  g_free (self->err);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Outcome, outcome_clear)

/* Open MPI's settings; other libraries ignore them. */
static void
keep_on_this_machine (GSubprocessLauncher *launcher)
{
  const struct {
    const char *name;
    const char *value;
    gboolean needed;
  } settings[] = {
    { "OMPI_MCA_pml", "ob1", TRUE },
    { "OMPI_MCA_btl", "self,vader", TRUE },
    { "OMPI_MCA_oob_tcp_if_include", "lo", TRUE },
    { "OMPI_MCA_ess_singleton_isolated", "1", TRUE },
    { "OMPI_ALLOW_RUN_AS_ROOT", "1", geteuid () == 0 },
    { "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1", geteuid () == 0 },
    /* Open MPI counts cores, and two processors may be the two threads of one. */
    { "OMPI_MCA_rmaps_base_oversubscribe", "1", g_get_num_processors () < 4 },
    /* MPI libraries do not free all that they allocate. */
    { "LSAN_OPTIONS", "detect_leaks=0", TRUE },
  };
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    if (settings[i].needed)
      g_subprocess_launcher_setenv (launcher, settings[i].name, settings[i].value, TRUE);
}

/* Runs a built program in the scratch folder; `launch` is the words before it. */
static Outcome
run (const char *launch, const char *program, const char *arguments)
{
  g_autofree char *path = g_test_build_filename (G_TEST_BUILT, program, NULL);
  g_autofree char *quoted = g_shell_quote (path);
  g_autofree char *command = g_strjoin (" ", launch, quoted, arguments, NULL);
  g_auto (GStrv) argv = NULL;
  g_assert_true (g_shell_parse_argv (command, NULL, &argv, NULL));

  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autofree char *folder = g_path_get_dirname (rs_test_scratch_path ("file"));
  g_subprocess_launcher_set_cwd (launcher, folder);
  keep_on_this_machine (launcher);
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) process =
      g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, &error);
  g_assert_no_error (error);
  Outcome outcome = { 0 };
  g_subprocess_communicate_utf8 (process, NULL, NULL, &outcome.out, &outcome.err, &error);
  g_assert_no_error (error);
  g_assert_true (g_subprocess_get_if_exited (process));
  outcome.status = g_subprocess_get_exit_status (process);
  g_test_message ("%s\n%s", command, outcome.err);
  return outcome;
}

#define PROBE "src/probe/rankscope-probe"
#define ON_TWO_RANKS "'" LAUNCHER "' -n 2"

static gboolean
can_launch (void)
{
  if (strlen (LAUNCHER) == 0)
    g_test_skip ("built without MPI, or there is no mpirun");
  return !g_test_failed ();
}

static void
assert_answer (const char *launch, const char *arguments, int status, const char *pattern)
{
  g_auto (Outcome) outcome = run (launch, PROBE, arguments);
  g_assert_cmpint (outcome.status, ==, status);
  const char *text = status == 0 ? outcome.out : outcome.err;
  if (!g_pattern_match_simple (pattern, text))
    g_error ("expected \"%s\", got \"%s\"", pattern, text);
}

static void
test_usage (void)
{
  assert_answer ("", "--help", 0, "Usage:*timers*allreduce*");
  assert_answer ("", "--version", 0, "rankscope-probe ?*.?*\n");
  assert_answer ("", "timers --help", 0, "*--sleep*");
  assert_answer ("", "", 2, "Usage:*");
  assert_answer ("", "clocks", 2, "*unknown command*clocks*");
  assert_answer ("", "timers sundial", 2, "*unknown timer*sundial*monotonic, gettimeofday*");
  assert_answer ("", "timers --sleep 0", 2, "*--sleep takes*");
}

static void
test_timers (void)
{
  assert_answer ("", "timers --sleep 0.05", 0, "Timer*\nmonotonic*pass\ngettimeofday*pass\n*");
  g_auto (Outcome) chosen = run ("env LC_ALL=C", PROBE, "timers --sleep 0.05 GetTimeOfDay");
  g_assert_nonnull (strstr (chosen.out, " µs"));
  g_assert_nonnull (strstr (chosen.out, "\ngettimeofday"));
  g_assert_null (strstr (chosen.out, "\nmonotonic"));
}

static void
test_allreduce_refusals (void)
{
  if (!can_launch ())
    return;
  assert_answer ("", "allreduce --rounds 0", 2, "*--rounds takes a whole number*");
  assert_answer ("", "allreduce -delaycount x", 2, "*delaycount takes a whole number*");
  assert_answer ("", "allreduce --imbalance=-1", 2, "*--imbalance takes a share*");
  assert_answer ("", "allreduce now", 2, "*unexpected argument*");
  assert_answer (ON_TWO_RANKS, "allreduce --slow-rank 2", 2, "*the last rank is 1*");
  rs_test_write ("taken", "a file", -1);
  assert_answer (ON_TWO_RANKS, "allreduce --record taken", 1, "*rankscope-probe: taken: *");
}

static void
test_result_opens (void)
{
  if (!can_launch ())
    return;
  g_auto (Outcome) calibrated = run (ON_TWO_RANKS, PROBE, "allreduce");
  g_assert_cmpint (calibrated.status, ==, 0);
  g_assert_true (g_regex_match_simple (
      "\\AFor delay count [1-9]\\d*, time is \\d\\.\\d{6}e[-+]\\d\\d\\n\\z", calibrated.out, 0, 0));

  g_auto (Outcome) set = run (ON_TWO_RANKS, PROBE, "allreduce -delaycount 1234 --rounds 7");
  g_autoptr (RsRun) result = rs_test_load (rs_test_write ("job.log", set.out, -1));
  g_assert_cmpuint (result->n_steps, ==, 1);
  g_assert_cmpstr (rs_run_find_fact (result, "delay_count")->value, ==, "1234");
  g_assert_cmpstr (rs_run_find_fact (result, "rounds")->value, ==, "7");
  g_assert_cmpfloat (rs_test_value (result, 0, "time", RS_TEST_ALL_RANKS), >, 0);
}

static void
assert_findings_name (const char *folder, const char *rank)
{
  g_autofree char *arguments = g_strconcat ("findings --format csv ", folder, NULL);
  g_auto (Outcome) findings = run ("", "src/cli/rankscope-cli", arguments);
  g_assert_cmpint (findings.status, ==, 0);
  g_autoptr (GPtrArray) rows = rs_test_parse_csv (findings.out);
  for (guint i = 0; i < rows->len; i++) {
    if (g_str_equal (rs_test_cell (rows->pdata[i], "kind"), "load_imbalance")) {
      g_assert_cmpstr (rs_test_cell (rows->pdata[i], "ranks"), ==, rank);
      return;
    }
  }
  g_error ("no imbalance among the findings:\n%s", findings.out);
}

/* The slowed rank works for tens of milliseconds a round, far longer than a time slice. */
#define SLOWED "allreduce -delaycount 50000 --rounds 12 --imbalance 600"

static void
test_findings_name_the_slowed_rank (void)
{
  if (!can_launch ())
    return;
  assert_answer (ON_TWO_RANKS, SLOWED " --record last", 0, "*For delay count 50000,*");
  g_autoptr (RsRun) recorded = rs_test_load (rs_test_scratch_path ("last"));
  g_assert_true (rs_run_is_complete (recorded));
  g_assert_cmpuint (recorded->n_slots, ==, 2);
  g_assert_cmpuint (recorded->n_steps, ==, 12);
  assert_findings_name ("last", "1");

  assert_answer (ON_TWO_RANKS, SLOWED " --slow-rank 0 --record first", 0, "*For delay count*");
  assert_findings_name ("first", "0");
}

static void
test_recordings_are_kept (void)
{
  if (!can_launch ())
    return;
  for (guint i = 0; i < 2; i++)
    assert_answer (ON_TWO_RANKS, "allreduce -delaycount 10 --rounds 3 --imbalance --record a/b", 0,
                   "*");
  g_autoptr (RsLoaded) loaded = rs_test_load_all (rs_test_scratch_path ("a/b"));
  g_assert_cmpuint (loaded->runs->len, ==, 2);
  for (guint i = 0; i < 2; i++) {
    g_assert_true (rs_run_is_complete (loaded->runs->pdata[i]));
    g_assert_cmpstr (rs_run_find_fact (loaded->runs->pdata[i], "imbalance")->value, ==, "1");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/probe/usage", test_usage);
  g_test_add_func ("/probe/timers", test_timers);
  g_test_add_func ("/probe/allreduce-refusals", test_allreduce_refusals);
  g_test_add_func ("/probe/result-opens", test_result_opens);
  g_test_add_func ("/probe/findings-name-the-slowed-rank", test_findings_name_the_slowed_rank);
  g_test_add_func ("/probe/recordings-are-kept", test_recordings_are_kept);
  return g_test_run ();
}
