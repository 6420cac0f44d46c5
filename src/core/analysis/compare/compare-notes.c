#include "core/analysis/compare/compare-notes.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/compare/notes.h"

/* There is a note if unmatched intervals take more than this share of a run. */
#define MOSTLY 0.5
#define UNMATCHED_SHARE 0.05

/* Whether something is true of one run of an experiment. */
typedef gboolean (*RunTest) (const RsComparedRuns *self, const RsRun *run);

static void
add_quoted (GPtrArray *names, const char *label)
{
  g_ptr_array_add (names, g_strdup_printf (_ ("“%s”"), label));
}

/* Names the experiments that have a run which passes the test. NULL if there are none. */
static char *
name_experiments (const RsComparedRuns *self, RunTest test)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < self->n_experiments; i++) {
    const RsExperiment *experiment = rs_aligned_runs_experiment (self->aligned_runs, i);
    gboolean found = FALSE;
    for (guint repeat = 0; !found && repeat < experiment->runs->len; repeat++)
      found = test (self, rs_experiment_run (experiment, repeat));
    if (found)
      add_quoted (names, self->labels[i]);
  }
  return names->len > 0 ? rs_name_some (names) : NULL;
}

static gboolean
has_other_clock (const RsComparedRuns *self, const RsRun *run)
{
  return rs_unit_is_time (self->measure.metric->unit) &&
         rs_run_time_unit (run) != self->aligned_runs->time_unit;
}

static gboolean
lacks_metric (const RsComparedRuns *self, const RsRun *run)
{
  return rs_measure_find (self->measure, run) == NULL && !has_other_clock (self, run);
}

static gboolean
sums_another_rank_count (const RsComparedRuns *self, const RsRun *run)
{
  const RsMetric *metric = rs_measure_find (self->measure, run);
  return metric != NULL && metric->combine == RS_COMBINE_SUM &&
         !rs_metric_is (metric, RS_METRIC_RANKLESS) && run->n_slots != self->measure.run->n_slots;
}

static gboolean
has_other_hosts (const RsComparedRuns *self, const RsRun *run)
{
  const RsRun *base = self->measure.run;
  if (self->measure.metric->role != RS_ROLE_CLOCK_OFFSET || !rs_measure_find (self->measure, run))
    return FALSE;
  for (guint slot = 0; slot < run->n_slots; slot++) {
    int base_slot = rs_run_find_slot (base, run->ranks[slot].number);
    if (base_slot >= 0 && g_strcmp0 (base->ranks[base_slot].host, run->ranks[slot].host) != 0)
      return TRUE;
  }
  return FALSE;
}

static gboolean
numbers_ranks_differently (const RsComparedRuns *self, const RsRun *run)
{
  return rs_run_knows_ranks (run) && rs_run_knows_ranks (self->measure.run) &&
         rs_rank_shift (run, self->measure.run) != 0;
}

static gboolean
has_warnings (const RsComparedRuns *self, const RsRun *run)
{
  return run->warnings[0] != NULL;
}

static void
note_runs (const RsComparedRuns *self, GPtrArray *notes)
{
  const char *metric = rs_metric_label (self->measure.metric);
  g_autofree char *clocks = name_experiments (self, has_other_clock);
  if (clocks != NULL)
    g_ptr_array_add (notes, g_strdup_printf (_ ("Clock ticks cannot be compared with seconds, so "
                                                "the times of %s are left out."),
                                             clocks));
  g_autofree char *lacking = name_experiments (self, lacks_metric);
  if (lacking != NULL)
    g_ptr_array_add (notes,
                     g_strdup_printf (_ ("The metric “%s” is missing from %s."), metric, lacking));
  g_autofree char *sums = name_experiments (self, sums_another_rank_count);
  if (sums != NULL)
    g_ptr_array_add (notes,
                     g_strdup_printf (_ ("“%s” is a sum over ranks, but the number of recorded "
                                         "ranks differs between the baseline and %s."),
                                      metric, sums));
  g_autofree char *moved = name_experiments (self, has_other_hosts);
  if (moved != NULL)
    g_ptr_array_add (notes, g_strdup_printf (_ ("Some ranks of %s ran on other hosts than in the "
                                                "baseline, so their drift is unknown."),
                                             moved));
  g_autofree char *shifted = name_experiments (self, numbers_ranks_differently);
  if (shifted != NULL)
    g_ptr_array_add (notes, g_strdup_printf (_ ("The rank numbers of %s have a different start, so "
                                                "they are shifted to match the baseline."),
                                             shifted));
  g_autofree char *warned = name_experiments (self, has_warnings);
  if (warned != NULL)
    g_ptr_array_add (notes, g_strdup_printf (_ ("There were warnings while loading %s."), warned));
}

static void
note_must_match (const RsComparedRuns *self, const RsFact *fact, gboolean *unlike, GPtrArray *notes)
{
  g_autoptr (GPtrArray) base = rs_experiment_values (
      rs_aligned_runs_experiment (self->aligned_runs, self->baseline), fact->id);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < self->n_experiments; i++) {
    g_autoptr (GPtrArray) values =
        rs_experiment_values (rs_aligned_runs_experiment (self->aligned_runs, i), fact->id);
    if (i == self->baseline || base->len == 0 || values->len == 0 ||
        (base->len == 1 && values->len == 1 && g_str_equal (base->pdata[0], values->pdata[0])))
      continue;
    unlike[i] = TRUE;
    add_quoted (names, self->labels[i]);
  }
  if (names->len == 0)
    return;
  g_autofree char *list = rs_name_some (names);
  g_ptr_array_add (notes, g_strdup_printf (_ ("“%s” must be the same for times to be comparable, "
                                              "but it differs between the baseline and %s."),
                                           fact->label, list));
}

static void
note_unequal_repeats (const RsComparedRuns *self, guint index, const GPtrArray *facts,
                      GPtrArray *notes)
{
  const RsExperiment *experiment = rs_aligned_runs_experiment (self->aligned_runs, index);
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  g_ptr_array_add (ids, (gpointer) RS_PROPERTY_FORMAT);
  g_ptr_array_add (ids, (gpointer) RS_PROPERTY_RANKS);
  for (guint i = 0; i < facts->len; i++)
    if (((const RsFact *) facts->pdata[i])->flags & RS_FACT_PARAMETER)
      g_ptr_array_add (ids, (gpointer) ((const RsFact *) facts->pdata[i])->id);
  for (guint i = ids->len; i-- > 0;) {
    g_autoptr (GPtrArray) values = rs_experiment_values (experiment, ids->pdata[i]);
    if (values->len < 2)
      g_ptr_array_remove_index (ids, i);
  }
  if (ids->len == 0)
    return;
  g_autofree char *list = rs_name_some (ids);
  g_ptr_array_add (notes,
                   g_strdup_printf (_ ("The runs of “%s” count as repeats, yet differ in %s."),
                                    self->labels[index], list));
}

static void
note_scattered (const RsComparedRuns *self, GPtrArray *notes)
{
  for (guint i = 0; i < self->n_experiments; i++) {
    if (rs_aligned_runs_count_repeats (self->aligned_runs, i) < 2)
      continue;
    g_autoptr (GArray) times = rs_aligned_runs_samples (
        self->aligned_runs, 0, i, rs_aligned_runs_role (self->aligned_runs, RS_ROLE_WALL_TIME),
        FALSE);
    RsRepeats repeats = rs_repeats_of (times);
    RsUnit unit = self->aligned_runs->time_unit;
    if (rs_repeats_are_scattered (repeats))
      g_ptr_array_add (notes,
                       g_strdup_printf (_ ("The repeats of “%s” take from %s to %s, which is "
                                           "far more than noise."),
                                        self->labels[i], rs_format (repeats.min, unit).text,
                                        rs_format (repeats.max, unit).text));
  }
}

/* The share of an experiment's time that it spends in intervals which the other lacks. */
static double
unmatched_share (const RsComparedRuns *self, guint experiment, guint other)
{
  const RsAlignedRuns *aligned_runs = self->aligned_runs;
  guint root = 0;
  RsView *view = rs_aligned_runs_view (aligned_runs, 0, experiment, 0, &root);
  double unmatched = 0;
  for (guint i = 1; i < rs_view_get_run (view)->n_intervals; i++) {
    guint row = rs_alignment_row (aligned_runs->alignment, aligned_runs->first_run[experiment], i);
    if (rs_aligned_runs_interval (aligned_runs, row, other) == NULL)
      unmatched += fmax (rs_view_role_mean (view, i, RS_ROLE_OWN_TIME), 0);
  }
  double whole = rs_view_role_mean (view, root, RS_ROLE_WALL_TIME);
  return whole > 0 ? unmatched / whole : 0;
}

static void
note_unmatched (const RsComparedRuns *self, GPtrArray *notes)
{
  guint n = 0;
  const char *label = NULL;
  double most_added = 0;
  double most_removed = 0;
  for (guint i = 0; i < self->n_experiments; i++) {
    double added = i != self->baseline ? unmatched_share (self, i, self->baseline) : 0;
    double removed = i != self->baseline ? unmatched_share (self, self->baseline, i) : 0;
    if (fmax (added, removed) <= UNMATCHED_SHARE)
      continue;
    n++;
    label = self->labels[i];
    most_added = fmax (most_added, added);
    most_removed = fmax (most_removed, removed);
  }
  RsShortText added = rs_format (most_added, RS_UNIT_SHARE);
  RsShortText removed = rs_format (most_removed, RS_UNIT_SHARE);
  if (n == 1)
    g_ptr_array_add (notes, g_strdup_printf (_ ("Intervals without a match take %s of the time in "
                                                "“%s”, and %s in the baseline."),
                                             added.text, label, removed.text));
  else if (n > 1)
    g_ptr_array_add (notes,
                     g_strdup_printf (_ ("Intervals without a match take up to %s of the "
                                         "time in %u of the runs, and up to %s in the baseline."),
                                      added.text, n, removed.text));
  if (n > 0 && most_removed > MOSTLY)
    g_ptr_array_add (notes, g_strdup (_ ("The same work may be counted under other names, so only "
                                         "the totals are sure to be comparable.")));
}

GStrv
rs_comparison_write_notes (const RsComparedRuns *self, gboolean *unlike)
{
  GPtrArray *notes = g_ptr_array_new ();
  if (self->aligned_runs->mixes_formats)
    g_ptr_array_add (notes, g_strdup (_ ("These runs have different formats, so they are compared "
                                         "on what they share: metrics and kinds of time that mean "
                                         "the same.")));
  g_autoptr (GPtrArray) facts = rs_experiments_list_facts (self->aligned_runs->experiments);
  for (guint i = 0; i < facts->len; i++)
    if (((const RsFact *) facts->pdata[i])->flags & RS_FACT_MUST_MATCH)
      note_must_match (self, facts->pdata[i], unlike, notes);
  for (guint i = 0; i < self->n_experiments; i++)
    if (rs_aligned_runs_count_repeats (self->aligned_runs, i) > 1)
      note_unequal_repeats (self, i, facts, notes);
  note_scattered (self, notes);
  note_unmatched (self, notes);
  note_runs (self, notes);
  return rs_strings_finish (notes);
}
