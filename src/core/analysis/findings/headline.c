#include "core/analysis/findings/headline.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/findings/findings.h"
#include "core/analysis/findings/gpu-use.h"
#include "core/analysis/findings/hot-spots.h"
#include "core/analysis/findings/phrases.h"
#include "core/analysis/findings/routines.h"
#include "core/analysis/known-values.h"
#include "core/analysis/view.h"

/* If MPI calls were not recorded, the efficiency is only an upper bound. It is shown only when it
 * is below this. */
#define HIGHEST_USEFUL_BOUND 0.9
/* A load balance that is known only as a range is shown if the range is no wider than this. */
#define WIDEST_RANGE 0.2
/* The range of seconds that starting MPI usually takes. A shorter MPI_Init was timed only in
 * part. */
#define SHORTEST_START_UP 1e-3
#define LONGEST_START_UP 10

/* What a file lacks for an efficiency to be given. */
typedef enum {
  GAP_NONE,
  GAP_NO_TIME,
  GAP_ONLY_COUNTERS,
  GAP_DIFFERENCE,
  GAP_DOUBTFUL,
  GAP_ONE_INTERVAL,
  GAP_NO_MESSAGES,
  GAP_SERIAL,
  GAP_NO_BREAKDOWN,
  GAP_FEW_RANKS,
} Gap;

static const struct {
  const char *reason;  /* why there is no efficiency */
  const char *verdict; /* the verdict when there are no findings */
  const char *caveat;
} gaps[] = {
  [GAP_NO_TIME] = { N_ ("The file holds no wall time."), N_ ("Nothing to report."), NULL },
  [GAP_ONLY_COUNTERS] = { N_ ("The file holds no wall time."),
                          N_ ("Too little recorded to tell: the file holds no wall time."),
                          N_ ("To see what is lost, measure again with the wall time among the "
                              "metrics.") },
  [GAP_DIFFERENCE] = { N_ ("This is the difference between two runs."),
                       N_ ("The difference between two runs has no losses of its own."), NULL },
  [GAP_DOUBTFUL] = { N_ ("The file's times do not add up."),
                     N_ ("The file's times do not add up, so its losses cannot be worked out."),
                     NULL },
  [GAP_ONE_INTERVAL] = { N_ ("The file holds one rank and one interval."),
                         N_ ("Too little recorded to tell: one rank and one interval."),
                         N_ ("To see more, record the loops or functions as intervals of their "
                             "own, and run on several ranks.") },
  [GAP_NO_MESSAGES] = { N_ ("The file holds no MPI calls, so waiting would count as work."),
                        N_ ("Too little recorded to tell: the file holds no MPI calls."),
                        N_ ("Waiting in MPI counts as work here. To tell them apart, measure again "
                            "with the profiler's MPI support.") },
  [GAP_SERIAL] = { N_ ("One rank with one recorded thread has nobody to wait for."),
                   N_ ("Too little recorded to tell: the file holds the times of one thread."),
                   N_ ("To see parallel losses, run on several ranks or threads, and record their "
                       "MPI and OpenMP calls.") },
  [GAP_NO_BREAKDOWN] = { N_ ("The file does not tell useful time from lost time."),
                         N_ ("The file does not tell useful time from lost time."), NULL },
  [GAP_FEW_RANKS] = { N_ ("Only some of the ranks were recorded."),
                      N_ ("No loss stands out on the ranks that were recorded."), NULL },
};

/* Whether the file would show MPI calls as regions of their own, but has none. */
static gboolean
lacks_messages (const RsRun *run)
{
  gboolean has_place = FALSE;
  for (guint i = 0; i < run->metrics.n_parts; i++) {
    const RsMetric *part = run->metrics.parts[i];
    if (part->role != RS_ROLE_COMMUNICATION && part->role != RS_ROLE_WAITING)
      continue;
    if (rs_metric_has_values (part))
      return FALSE;
    has_place = TRUE;
  }
  return has_place && run->reclassifiable;
}

static Gap
find_gap (RsView *view)
{
  const RsRun *run = rs_view_get_run (view);
  if (run->is_difference)
    return GAP_DIFFERENCE;
  if (!(rs_view_run_time (view) > 0))
    return rs_run_role (run, RS_ROLE_WALL_TIME) == NULL && run->n_intervals > 1 ? GAP_ONLY_COUNTERS
                                                                                : GAP_NO_TIME;
  if (run->intervals[0].doubtful)
    return GAP_DOUBTFUL;
  if (isnan (rs_view_role_value (view, 0, RS_ROLE_EFFICIENCY)))
    return rs_run_role (run, RS_ROLE_USEFUL_TIME) != NULL && rs_run_knows_ranks (run) &&
                   !rs_run_is_complete (run)
               ? GAP_FEW_RANKS
               : GAP_NO_BREAKDOWN;
  if (run->rank_count > 1)
    return lacks_messages (run) ? GAP_NO_MESSAGES : GAP_NONE;
  if (run->rank_count == 1 && rs_run_has_trivial_efficiency (rs_view_get_run (view)))
    return run->n_intervals == 1 ? GAP_ONE_INTERVAL : GAP_SERIAL;
  return GAP_NONE;
}

/* Takes the label. */
static void
add_figure (RsHeadline *self, double value, RsUnit unit, char *label, const char *meaning)
{
  self->figures[self->n_figures++] =
      (RsFigure){ rs_format (value, unit), label, g_strdup (meaning), !isnan (value) };
}

static char *
label_time (const RsRun *run)
{
  guint ranks = run->rank_count;
  if (run->steps_are_repeats && run->n_steps > 1)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "as the median of %u repeat",
                                         "as the median of %u repeats", run->n_steps),
                            run->n_steps);
  if (ranks == 0 && run->n_steps > 0)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "in %'u step", "in %'u steps", run->n_steps), run->n_steps);
  if (ranks == 0)
    return g_strdup (_ ("in all"));
  g_autofree char *label =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "on %'u rank", "on %'u ranks", ranks), ranks);
  if (!rs_run_has_workers (run) || !rs_run_is_complete (run))
    return g_steal_pointer (&label);
  /* Translators: the first is "on 2 ranks"; the threads are those of all ranks together. */
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s (%'u thread)", "%s (%'u threads)", run->n_counted), label,
      run->n_counted);
}

static void
add_time (RsHeadline *self, RsView *view)
{
  const RsRun *run = rs_view_get_run (view);
  double time = rs_view_run_time (view);
  if (isnan (time) && run->rank_count > 0)
    add_figure (self, run->rank_count, RS_UNIT_NONE,
                g_strdup (g_dngettext (GETTEXT_PACKAGE, "rank", "ranks", run->rank_count)),
                _ (gaps[GAP_NO_TIME].reason));
  else
    add_figure (self, time, rs_run_time_unit (run), label_time (run),
                isnan (time) ? _ (gaps[GAP_NO_TIME].reason)
                             : _ ("The wall time of the whole run, on the slowest rank."));
}

static const char *
reason_for (const RsRun *run, Gap gap)
{
  return gap == GAP_NO_BREAKDOWN && run->no_efficiency_reason != NULL ? run->no_efficiency_reason
                                                                      : _ (gaps[gap].reason);
}

/* A run of statistics may give only a lower and an upper bound of the balance, which are then shown
 * as a range. */
static void
add_balance (RsHeadline *self, RsView *view)
{
  const RsRun *run = rs_view_get_run (view);
  const RsMetric *metric = rs_run_role (run, RS_ROLE_LOAD_BALANCE);
  double balance = rs_view_value (view, 0, metric);
  if (!isnan (balance)) {
    add_figure (self, balance, RS_UNIT_SHARE, g_strdup (_ ("balanced")),
                _ ("The mean useful time, as a share of the largest."));
    return;
  }
  double low =
      rs_view_value (view, 0, rs_metric_set_find_summary (&run->metrics, metric, RS_COMBINE_MIN));
  double high =
      rs_view_value (view, 0, rs_metric_set_find_summary (&run->metrics, metric, RS_COMBINE_MAX));
  if (!(high - low <= WIDEST_RANGE))
    return;
  add_figure (self, low, RS_UNIT_SHARE, g_strdup (_ ("balanced")),
              _ ("The mean useful time, as a share of the largest. The timers' minima and maxima "
                 "give only this range."));
  RsShortText *value = &self->figures[self->n_figures - 1].value;
  if (round (100 * low) < round (100 * high))
    g_snprintf (value->text, sizeof value->text, "%.0f–%.0f%%", 100 * low, 100 * high);
}

/* `busy_waiting` is the warning that polling counts as work, or NULL. */
static void
add_efficiencies (RsHeadline *self, RsView *view, Gap gap, const char *busy_waiting)
{
  const RsRun *run = rs_view_get_run (view);
  if (gap == GAP_NO_TIME || gap == GAP_ONLY_COUNTERS)
    return;
  if (busy_waiting != NULL ||
      (gap == GAP_NO_MESSAGES &&
       rs_view_role_value (view, 0, RS_ROLE_EFFICIENCY) < HIGHEST_USEFUL_BOUND)) {
    add_figure (self, rs_view_role_value (view, 0, RS_ROLE_EFFICIENCY), RS_UNIT_SHARE,
                g_strdup (_ ("efficient at most")),
                busy_waiting != NULL ? busy_waiting : _ (gaps[gap].reason));
    return;
  }
  add_figure (self, gap == GAP_NONE ? rs_view_role_value (view, 0, RS_ROLE_EFFICIENCY) : NAN,
              RS_UNIT_SHARE, g_strdup (_ ("efficient")),
              gap == GAP_NONE ? _ ("The mean useful time, as a share of the run's time.")
                              : reason_for (run, gap));
  if (gap == GAP_NONE && (run->rank_count > 1 || run->n_counted > 1))
    add_balance (self, view);
}

/* The run's time is the slowest rank's, but the tree and the hot spots have means over all threads.
 * Where workers stand idle the two differ widely, and the reader must be told why. */
static void
explain_idle_threads (RsHeadline *self, RsView *view)
{
  const RsRun *run = rs_view_get_run (view);
  double idle = rs_view_idle_thread_time (view);
  if (self->hot_spots == NULL || !(idle >= RS_LEAST_FINDING_SHARE * rs_view_run_time (view)))
    return;
  g_autofree char *hot_spots = self->hot_spots;
  self->hot_spots = g_strdup_printf (
      /* Translators: the first is a sentence that names some regions and their shares. */
      _ ("%s Shares are of the %s that a thread is active on average; it is idle for the other "
         "%s."),
      hot_spots, rs_phrase_time (run, rs_view_run_time (view) - idle).text,
      rs_phrase_time (run, idle).text);
}

static void
add_gpu (RsHeadline *self, RsView *view)
{
  const RsRun *run = rs_view_get_run (view);
  RsGpuUse use = rs_gpu_use_of (run, 0);
  if (use.n_devices == 0 || run->is_difference)
    return;
  add_figure (self, use.kernels, rs_run_time_unit (run),
              g_strdup (use.n_devices == 1 ? _ ("on the GPU") : _ ("on each GPU")),
              _ ("The mean time that a GPU spent in kernels, while the host worked or waited."));
  if (use.kernels > rs_view_run_time (view) / 2) {
    g_free (self->hot_spots);
    self->hot_spots =
        g_strdup_printf (_ ("Most of the time goes to kernels on the GPU (%s)."),
                         rs_phrase_share (fmin (use.kernels / rs_view_run_time (view), 1)).text);
  }
}

static void
add_verdict (RsHeadline *self, const RsRun *run, const GArray *findings, Gap gap)
{
  const RsFinding *first = findings->len > 0 ? &g_array_index (findings, RsFinding, 0) : NULL;
  if (first != NULL && (first->severity > RS_SEVERITY_MINOR || isnan (first->share)))
    self->verdict = rs_finding_summarise (first, run);
  else if (first != NULL)
    self->verdict = g_strdup (_ ("No single loss stands out."));
  else
    self->verdict = g_strdup (gap != GAP_NONE ? _ (gaps[gap].verdict) : _ ("No loss stands out."));
  if (gaps[gap].caveat != NULL)
    self->caveat = g_strdup (_ (gaps[gap].caveat));
  else if (gap == GAP_NO_BREAKDOWN)
    self->caveat = g_strdup (run->no_efficiency_reason);
}

static char *
warn_of_polling (RsView *view, const RsPollingLoop *loop)
{
  const RsRun *run = rs_view_get_run (view);
  double share = loop->hidden_time / rs_view_run_time (view);
  if (!(share >= RS_LEAST_FINDING_SHARE))
    return NULL;
  double efficiency = fmax (rs_view_role_value (view, 0, RS_ROLE_EFFICIENCY) - share, 0);
  return g_strdup_printf (
      _ ("The efficiency counts %s of busy waiting as work. Without it, the run is %s efficient."),
      rs_phrase_time (run, loop->hidden_time).text, rs_format (efficiency, RS_UNIT_SHARE).text);
}

/* A profiler that starts with the program may time MPI_Init as a part of the outermost region. */
static char *
warn_of_hidden_start_up (RsView *view)
{
  const RsRun *run = rs_view_get_run (view);
  double own = rs_view_role_mean (view, 0, RS_ROLE_OWN_TIME);
  if (!run->reclassifiable || run->rank_count < 2 || rs_run_time_unit (run) != RS_UNIT_SECONDS ||
      !(own > rs_view_run_time (view) / 2 && own < LONGEST_START_UP))
    return NULL;
  gboolean has_calls = FALSE;
  gboolean has_regions = FALSE;
  for (guint i = 1; i < run->n_intervals; i++) {
    RsRoutine routine = rs_routine_of (run, i);
    if (routine == RS_ROUTINE_START_UP &&
        rs_view_role_mean (view, i, RS_ROLE_WALL_TIME) > SHORTEST_START_UP)
      return NULL;
    has_calls |= routine != RS_ROUTINE_NONE;
    has_regions |= routine == RS_ROUTINE_NONE;
  }
  return has_calls && has_regions
             ? g_strdup (_ ("Most of the time is in the outermost region itself, and MPI_Init is "
                            "not timed. If it ran there, start-up counts as work."))
             : NULL;
}

static void
warn_of_single_step (RsHeadline *self, const RsRun *run)
{
  const RsFact *steps = rs_run_find_fact (run, RS_FACT_STEPS);
  if (steps == NULL || !g_str_equal (steps->value, "1"))
    return;
  g_autofree char *other = self->caveat;
  self->caveat = g_strjoin (" ",
                            _ ("Only one time step was measured, so costs that are paid once weigh "
                               "far more than in a longer run."),
                            other, NULL);
}

RsHeadline *
rs_headline_new (RsRun *run, const GArray *findings)
{
  RsHeadline *self = g_atomic_rc_box_new0 (RsHeadline);
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  Gap gap = find_gap (view);
  self->hot_spots = rs_hot_spots_describe (run);
  for (guint i = 0; i < findings->len && gap == GAP_NONE; i++)
    if (g_array_index (findings, RsFinding, i).polling != NULL)
      self->caveat = warn_of_polling (view, g_array_index (findings, RsFinding, i).polling);
  add_time (self, view);
  add_efficiencies (self, view, gap, self->caveat);
  explain_idle_threads (self, view);
  add_gpu (self, view);
  add_verdict (self, run, findings, gap);
  if (self->caveat == NULL && findings->len > 0)
    self->caveat = rs_hot_spots_describe_other_group (run);
  if (self->caveat == NULL)
    self->caveat = warn_of_hidden_start_up (view);
  warn_of_single_step (self, run);
  return self;
}

RsHeadline *
rs_headline_ref (RsHeadline *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
headline_clear (gpointer data)
{
  RsHeadline *self = data;
  for (guint i = 0; i < self->n_figures; i++) {
    g_free (self->figures[i].label);
    g_free (self->figures[i].meaning);
  }
  g_free (self->verdict);
  g_free (self->hot_spots);
  g_free (self->caveat);
}

void
rs_headline_unref (RsHeadline *self)
{
  if (self != NULL)
    g_atomic_rc_box_release_full (self, headline_clear);
}

char *
rs_headline_join_figures (const RsHeadline *self)
{
  GString *text = g_string_new (NULL);
  for (const RsFigure *figure = self->figures; figure < self->figures + self->n_figures; figure++)
    if (figure->is_known)
      g_string_append_printf (text, "%s%s %s", text->len > 0 ? ", " : "", figure->value.text,
                              figure->label);
  if (text->len == 0)
    g_string_assign (text, _ ("no wall time"));
  return g_string_free (text, FALSE);
}
