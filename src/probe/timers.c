/* rankscope-probe timers */
#include <glib/gi18n.h>
#include <math.h>

#include "config.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "probe/commands.h"
#include "probe/timer-check.h"

#if RS_HAVE_MPI
#include <mpi.h>
#endif

#define MAX_CLOCKS 4
#define SHORTEST_SLEEP 0.01
#define LONGEST_SLEEP 600.0
#define COLUMN_WIDTH 15

#if RS_HAVE_MPI
static guint64
read_wtime (gpointer data)
{
  return (guint64) (gint64) (MPI_Wtime () * RS_NANOSECONDS);
}

static const RsClock wtime_clock = { "MPI_Wtime", read_wtime, RS_NANOSECONDS, NULL };
#else
static const RsClock wtime_clock = { "MPI_Wtime", NULL, 0, NULL };
#endif

static const RsClock *const known_clocks[MAX_CLOCKS] = { &rs_monotonic_clock, &rs_time_of_day_clock,
                                                         &wtime_clock, &rs_tsc_clock };

typedef struct {
  RsClock clocks[MAX_CLOCKS];
  guint n_clocks;
  gboolean needs_mpi;
} Choice;

static gboolean
is_named (const RsClock *clock, const char *name)
{
  return clock->read != NULL && g_ascii_strcasecmp (clock->name, name) == 0;
}

static gboolean
check_name (const char *name)
{
  g_autoptr (GString) available = g_string_new (NULL);
  for (guint i = 0; i < MAX_CLOCKS; i++) {
    if (is_named (known_clocks[i], name))
      return TRUE;
    if (known_clocks[i]->read != NULL)
      g_string_append_printf (available, "%s%s", i > 0 ? ", " : "", known_clocks[i]->name);
  }
  rs_probe_complain (RS_PROBE_USAGE, _ ("unknown timer “%s”; this build has %s"), name,
                     available->str);
  return FALSE;
}

/* Without names, this chooses every clock that the build has. */
static Choice
choose_clocks (char **names)
{
  Choice choice = { 0 };
  for (guint i = 0; i < MAX_CLOCKS; i++) {
    gboolean chosen = names[0] == NULL && known_clocks[i]->read != NULL;
    for (char **name = names; *name != NULL; name++)
      chosen |= is_named (known_clocks[i], *name);
    if (chosen) {
      choice.clocks[choice.n_clocks++] = *known_clocks[i];
      choice.needs_mpi |= known_clocks[i] == &wtime_clock;
    }
  }
  return choice;
}

static void
sleep_for (double seconds, gpointer data)
{
  g_usleep ((gulong) (seconds * G_USEC_PER_SEC));
}

static const char *
verdict_text (RsTimerVerdict verdict)
{
  static const char *const texts[] = {
    [RS_TIMER_PASSED] = N_ ("pass"),
    [RS_TIMER_STOPPED] = N_ ("FAIL: it stands still"),
    [RS_TIMER_BACKWARDS] = N_ ("FAIL: it runs backwards"),
    [RS_TIMER_NOT_LINEAR] = N_ ("FAIL: its rate varies by over 5%"),
    /* xgettext:no-c-format */
    [RS_TIMER_WRONG_RATE] = N_ ("FAIL: it is over 1% off the monotonic clock"),
    [RS_TIMER_NO_REFERENCE] = N_ ("FAIL: the monotonic clock is stopped or slow"),
  };
  return _ (texts[verdict]);
}

static void
append_cell (GString *table, const char *text)
{
  int padding = MAX (COLUMN_WIDTH - (int) rs_text_width (text), 1);
  g_string_append_printf (table, "%s%*s", text, padding, "");
}

static void
append_number (GString *table, double value, int decimals, const char *unit)
{
  g_autofree char *text = g_strdup_printf ("%.*f%s", decimals, value, unit);
  append_cell (table, isnan (value) ? "–" : text);
}

static void
append_report (GString *table, const RsClock *clock, const RsTimerReport *report)
{
  append_cell (table, clock->name);
  append_cell (table, rs_format (report->resolution, RS_UNIT_SECONDS).text);
  append_cell (table, rs_format (report->read_cost, RS_UNIT_SECONDS).text);
  append_number (table, report->frequency / 1e6, 3, _ (" MHz"));
  append_number (table, 100 * report->nonlinearity, 4, "%");
  append_number (table, 100 * fabs (report->deviation), 4, "%");
  g_string_append_printf (table, "%s\n", verdict_text (report->verdict));
}

/* The table is printed in one piece, so that those of several ranks do not mix. */
static RsProbeStatus
check_and_print (const Choice *choice, double sleep_length, GString *table)
{
  static const char *const headings[] = { N_ ("Timer"),        N_ ("Resolution"),
                                          N_ ("Read cost"),    N_ ("Frequency"),
                                          N_ ("Nonlinearity"), N_ ("Off monotonic") };
  RsTimerBench bench = { &rs_monotonic_clock, sleep_for, NULL, sleep_length };
  RsTimerReport reports[MAX_CLOCKS];
  rs_check_timers (&bench, choice->clocks, choice->n_clocks, reports);

  RsProbeStatus status = RS_PROBE_DONE;
  for (guint i = 0; i < G_N_ELEMENTS (headings); i++)
    append_cell (table, _ (headings[i]));
  g_string_append_printf (table, "%s\n", _ ("Verdict"));
  for (guint i = 0; i < choice->n_clocks; i++) {
    append_report (table, &choice->clocks[i], &reports[i]);
    if (reports[i].verdict != RS_TIMER_PASSED)
      status = RS_PROBE_FAILED;
  }
  g_print ("%s", table->str);
  return status;
}

RsProbeStatus
rs_probe_timers (GStrv *arguments)
{
  g_autofree char *sleep_text = NULL;
  const GOptionEntry entries[] = {
    { "sleep", 0, 0, G_OPTION_ARG_STRING, &sleep_text,
      N_ ("The shortest sleep (default 1); the check takes 7 times as long"), N_ ("SECONDS") },
    { 0 },
  };
  if (!rs_probe_parse (
          arguments, N_ ("[TIMER…]"),
          N_ ("Measures each clock and checks that it runs evenly and at the right "
              "rate.\nA TIMER is monotonic, gettimeofday, MPI_Wtime or tsc; the default is all "
              "that this build has."),
          entries, NULL))
    return RS_PROBE_USAGE;
  char *end = NULL;
  double sleep_length = g_strtod (sleep_text != NULL ? sleep_text : "1", &end);
  if (*end != '\0' || !(sleep_length >= SHORTEST_SLEEP && sleep_length <= LONGEST_SLEEP))
    return rs_probe_complain (RS_PROBE_USAGE, _ ("--sleep takes %g to %g seconds, not “%s”"),
                              SHORTEST_SLEEP, LONGEST_SLEEP, sleep_text);
  for (char **name = *arguments + 1; *name != NULL; name++)
    if (!check_name (*name))
      return RS_PROBE_USAGE;

  Choice choice = choose_clocks (*arguments + 1);
  g_autoptr (GString) table = g_string_new (NULL);
#if RS_HAVE_MPI
  if (choice.needs_mpi) {
    int rank = 0;
    int rank_count = 0;
    MPI_Init (NULL, NULL);
    MPI_Comm_rank (MPI_COMM_WORLD, &rank);
    MPI_Comm_size (MPI_COMM_WORLD, &rank_count);
    if (rank_count > 1)
      g_string_printf (table, _ ("Rank %d on %s\n"), rank, g_get_host_name ());
    RsProbeStatus status = check_and_print (&choice, sleep_length, table);
    MPI_Finalize ();
    return status;
  }
#endif
  return check_and_print (&choice, sleep_length, table);
}
