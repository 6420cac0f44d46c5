/* The timer check and the calibration against simulated clocks, and the recording's files. */
#include <math.h>

#include "probe/delay.h"
#include "probe/recording.h"
#include "probe/timer-check.h"
#include "support/support.h"

#define READ_COST 50e-9
#define TURN_COST 2e-9

typedef struct {
  double now; /* true seconds */
  guint n_events;
} World;

typedef struct {
  World *world;
  double frequency;   /* true ticks per second */
  double step;        /* in ticks; 0 stands for 1 */
  double change_at;   /* from this time on, if it is not 0... */
  double later_speed; /* ...the rate is multiplied by this */
  guint64 jitter;     /* added to every other reading */
  guint n_reads;
} Fake;

/* Every so often the process loses the processor for a while. */
static void
pass_time (World *world, double seconds)
{
  world->now += seconds + (++world->n_events % 4001 == 17 ? 0.3 : 0);
}

static guint64
read_fake (gpointer data)
{
  Fake *fake = data;
  pass_time (fake->world, READ_COST);
  double time = fake->world->now;
  if (fake->change_at > 0 && time > fake->change_at)
    time = fake->change_at + (time - fake->change_at) * fake->later_speed;
  double step = fmax (fake->step, 1);
  return (guint64) (floor ((1000 + time) * fake->frequency / step) * step) +
         fake->n_reads++ % 2 * fake->jitter;
}

static void
oversleep (double seconds, gpointer data)
{
  pass_time (data, seconds + 0.2);
}

static RsTimerReport
check (Fake fake, double stated_frequency, double reference_frequency)
{
  World world = { 0 };
  Fake truth = { .world = &world, .frequency = reference_frequency };
  fake.world = &world;
  RsClock reference = { "reference", read_fake, RS_NANOSECONDS, &truth };
  RsClock clock = { "fake", read_fake, stated_frequency, &fake };
  RsTimerReport report;
  rs_check_timers (&(RsTimerBench){ &reference, oversleep, &world, 1 }, &clock, 1, &report);
  return report;
}

static void
test_good_clocks_pass (void)
{
  RsTimerReport coarse = check ((Fake){ .frequency = 1e9, .step = 1000 }, 1e9, 1e9);
  g_assert_cmpint (coarse.verdict, ==, RS_TIMER_PASSED);
  rs_assert_close (coarse.resolution, 1e-6, 1e-9);
  rs_assert_close (coarse.read_cost, READ_COST, 0.01);

  RsTimerReport counter = check ((Fake){ .frequency = 2.4e9 }, 0, 1e9);
  g_assert_cmpint (counter.verdict, ==, RS_TIMER_PASSED);
  rs_assert_close (counter.frequency, 2.4e9, 1e-6);
  g_assert_cmpfloat (counter.nonlinearity, <, 1e-6);
}

static void
test_bad_clocks_fail (void)
{
  static const struct {
    Fake fake;
    double stated_frequency;
    double reference_frequency;
    RsTimerVerdict verdict;
  } cases[] = {
    { { .frequency = 0 }, 1e9, 1e9, RS_TIMER_STOPPED },
    { { .frequency = 0 }, 0, 1e9, RS_TIMER_STOPPED },
    { { .frequency = 1e9, .change_at = 2, .later_speed = 0 }, 1e9, 1e9, RS_TIMER_STOPPED },
    { { .frequency = 1e9, .change_at = 2, .later_speed = -1 }, 1e9, 1e9, RS_TIMER_BACKWARDS },
    { { .frequency = 1e9, .jitter = 500 }, 1e9, 1e9, RS_TIMER_BACKWARDS },
    { { .frequency = 1e9, .change_at = 5, .later_speed = 1.07 }, 0, 1e9, RS_TIMER_NOT_LINEAR },
    { { .frequency = 1e9, .change_at = 5, .later_speed = 1.04 }, 0, 1e9, RS_TIMER_WRONG_RATE },
    { { .frequency = 2e9 }, 1e9, 1e9, RS_TIMER_WRONG_RATE },
    { { .frequency = 0.98e9 }, 1e9, 1e9, RS_TIMER_WRONG_RATE },
    { { .frequency = 1e9 }, 1e9, 0, RS_TIMER_NO_REFERENCE },
    { { .frequency = 0.5e9 }, 1e9, 0.5e9, RS_TIMER_NO_REFERENCE },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    RsTimerReport report =
        check (cases[i].fake, cases[i].stated_frequency, cases[i].reference_frequency);
    g_assert_cmpint (report.verdict, ==, cases[i].verdict);
  }
}

static void
fake_delay (guint64 count, gpointer data)
{
  pass_time (((Fake *) data)->world, (double) count * TURN_COST);
}

static void
test_calibration (void)
{
  static const double steps[] = { 1, 1000 };
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    /* Each start puts the disturbance into another trial. */
    for (guint start = 0; start < 90; start++) {
      World world = { .n_events = 4001 + 16 - start };
      Fake fake = { .world = &world, .frequency = 1e9, .step = steps[i] };
      guint64 count =
          rs_delay_calibrate (&(RsClock){ "fake", read_fake, 1e9, &fake }, fake_delay, 100e-6);
      rs_assert_close ((double) count * TURN_COST, 100e-6, 0.002);
    }
  }
  World world = { 0 };
  Fake stopped = { .world = &world };
  g_assert_cmpuint (
      rs_delay_calibrate (&(RsClock){ "fake", read_fake, 1e9, &stopped }, fake_delay, 100e-6), ==,
      0);
}

static void
test_recording_reads_back (void)
{
  RsRoundStamps stamps[] = { { 0, 0, G_MAXUINT32 - 99 },
                             { 900, 1100, 1130 },
                             { 3130, 3140, 3200 } };
  g_autofree char *folder = g_path_get_dirname (rs_test_scratch_path ("noise/file"));
  RsRecording recording = { .folder = folder,
                            .rank_count = 2,
                            .library = "no MPI",
                            .delay_count = 7,
                            .n_rounds = 2,
                            .stamps = stamps,
                            .seconds = 3300e-9 };
  for (; recording.rank < 2; recording.rank++)
    g_assert_true (rs_recording_save (&recording, NULL));

  g_autoptr (RsRun) run = rs_test_load (folder);
  g_assert_null (run->warnings[0]);
  g_assert_true (rs_run_is_complete (run));
  g_assert_cmpstr (run->name, ==, "noise");
  g_assert_cmpstr (rs_run_find_fact (run, "method")->value, ==, "allreduce");
  g_assert_true (g_str_has_prefix (rs_run_find_fact (run, "version")->value, "rankscope-probe "));
  g_assert_cmpfloat (rs_test_value (run, 0, "span_ticks", 1), ==, 3300);
  rs_assert_close (rs_test_value (run, 0, "compute", 1), 3000e-9, 1e-12);
  rs_assert_close (rs_test_value (run, 0, "band_barrier", 1), 210e-9, 1e-12);
  rs_assert_close (rs_test_value (run, 0, "band_exchange", 1), 90e-9, 1e-12);
}

static void
test_example_holds_a_wrap (void)
{
  g_autoptr (RsRun) run = rs_test_load (rs_test_project_path ("data/examples/probe-allreduce"));
  g_assert_null (run->warnings[0]);
  g_assert_cmpuint (run->n_slots, ==, 2);
  g_assert_cmpstr (rs_run_find_fact (run, "wraps")->value, ==, "1");
  rs_assert_close (rs_test_value (run, 0, "span", 0),
                   g_ascii_strtod (rs_run_find_fact (run, "runtime")->value, NULL), 1e-3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/probe/good-clocks-pass", test_good_clocks_pass);
  g_test_add_func ("/probe/bad-clocks-fail", test_bad_clocks_fail);
  g_test_add_func ("/probe/calibration", test_calibration);
  g_test_add_func ("/probe/recording-reads-back", test_recording_reads_back);
  g_test_add_func ("/probe/example-holds-a-wrap", test_example_holds_a_wrap);
  return g_test_run ();
}
