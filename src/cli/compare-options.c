#include "cli/compare-options.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "cli/loading.h"
#include "cli/saved.h"
#include "core/analysis/compare/labels.h"
#include "core/analysis/outline.h"
#include "core/analysis/quantity.h"
#include "core/analysis/scaling/filter.h"
#include "core/base/error.h"

#define LARGEST_NUMBER 1e12

void
rs_compare_options_clear (RsCompareOptions *self)
{
  g_strfreev (self->labels);
  g_strfreev (self->where);
  g_free (self->baseline);
  g_free (self->metric);
  g_free (self->limit);
  g_free (self->elapsed);
  g_free (self->interval);
  g_free (self->save);
}

void
rs_compare_options_add (RsCompareOptions *self, RsInvocation *invocation)
{
  const GOptionEntry all[] = {
    { "metric", 0, 0, G_OPTION_ARG_FILENAME, &self->metric,
      N_ ("Compare this metric in place of the time"), N_ ("ID") },
    { "interval", 0, 0, G_OPTION_ARG_FILENAME, &self->interval,
      N_ ("Only this interval: its number, its name, a path such as main/solve, or FILE:LINE"),
      N_ ("INTERVAL") },
    { "where", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->where,
      N_ ("Use only the runs that match, as in ranks=64, size=10,20 or method!=direct"),
      N_ ("NAME=VALUE") },
    { "label", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->labels,
      N_ ("Name a run; repeat the option for each run, in their order"), N_ ("TEXT") },
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME, &self->baseline,
      N_ ("Use the run with this label or position as the baseline (default: the first)"),
      N_ ("RUN") },
    { "each", 0, 0, G_OPTION_ARG_NONE, &self->each,
      N_ ("Compare each run in a folder separately, instead of treating them as repeats"), NULL },
    { "limit", 0, 0, G_OPTION_ARG_FILENAME, &self->limit,
      N_ ("The largest acceptable slowdown, for the verdict on repeated runs (default 15)"),
      N_ ("PERCENT") },
    { "elapsed", 0, 0, G_OPTION_ARG_FILENAME, &self->elapsed,
      N_ ("The time between two mpisync runs, to work out how fast the clocks drift"),
      N_ ("SECONDS") },
  };
  rs_invocation_add_options (invocation, all, G_N_ELEMENTS (all));
  rs_invocation_add_save_option (invocation, &self->save);
}

/* The number may end in `symbol`. */
static gboolean
parse_number (RsInvocation *invocation, const char *option, const char *text, const char *symbol,
              double divisor, double *result)
{
  if (text == NULL)
    return TRUE;
  g_autofree char *digits =
      g_strndup (text, strlen (text) - (g_str_has_suffix (text, symbol) ? strlen (symbol) : 0));
  double number = rs_value_to_number (digits);
  if (!(number >= 0 && number <= LARGEST_NUMBER))
    return rs_invocation_refuse (
        invocation, _ ("%s takes a number that is 0 or more, such as 2.5, not “%s”"), option, text);
  *result = number / divisor;
  return TRUE;
}

gboolean
rs_parse_percent (RsInvocation *invocation, const char *option, const char *text, double *share)
{
  return parse_number (invocation, option, text, "%", 100, share);
}

gboolean
rs_parse_choice (RsInvocation *invocation, const char *option, const char *text,
                 const char *const *labels, guint *index)
{
  if (text == NULL)
    return TRUE;
  guint n = 0;
  for (; labels[n] != NULL; n++) {
    if (g_str_equal (labels[n], text)) {
      *index = n;
      return TRUE;
    }
  }
  guint64 position = 0;
  if (!g_ascii_string_to_unsigned (text, 10, 1, n, &position, NULL))
    return rs_invocation_refuse (
        invocation, _ ("%s takes a label such as “%s”, or a position from 1 to %u, not “%s”"),
        option, labels[0], n, text);
  *index = (guint) position - 1;
  return TRUE;
}

gboolean
rs_parse_experiment (RsInvocation *invocation, const char *option, const char *text,
                     const GPtrArray *experiments, guint *index)
{
  if (text == NULL)
    return TRUE;
  g_auto (GStrv) names = rs_name_experiments (experiments);
  g_auto (GStrv) labels = rs_label_experiments (experiments);
  gboolean is_name = !g_strv_contains ((const char *const *) labels, text) &&
                     g_strv_contains ((const char *const *) names, text);
  return rs_parse_choice (invocation, option, text,
                          (const char *const *) (is_name ? names : labels), index);
}

static const char *
phase_of (const RsRun *run)
{
  const RsFact *phase = rs_run_find_fact (run, "phase");
  return phase != NULL && rs_run_find_fact (run, RS_FACT_REPORT) != NULL ? phase->value : NULL;
}

/* The phases of one log do different work, so they must not count as repeats. This keeps the phase
 * that the baseline has, or else the longest. */
static void
keep_one_phase (const RsComparisonSpec *spec, GPtrArray *runs, const char *path)
{
  const char *wanted = spec->experiments->len > 0
                           ? phase_of (rs_experiment_run (spec->experiments->pdata[0], 0))
                           : NULL;
  const char *phase = NULL;
  double longest = -1;
  for (guint i = 0; i < runs->len; i++) {
    if (phase_of (runs->pdata[i]) == NULL)
      continue;
    g_autoptr (RsView) view = rs_view_new (runs->pdata[i], NULL, RS_VIEW_INCLUSIVE);
    double time =
        g_strcmp0 (phase_of (runs->pdata[i]), wanted) == 0 ? INFINITY : rs_view_run_time (view);
    if (time > longest) {
      longest = time;
      phase = phase_of (runs->pdata[i]);
    }
  }
  guint n_runs = runs->len;
  for (guint i = n_runs; phase != NULL && i-- > 0;)
    if (phase_of (runs->pdata[i]) != NULL && !g_str_equal (phase_of (runs->pdata[i]), phase))
      g_ptr_array_remove_index (runs, i);
  if (runs->len < n_runs)
    rs_print_message (
        _ ("%s holds several phases; taking phase %s (choose another with --where phase=N)"), path,
        phase);
}

/* A log or a folder may hold runs of several formats, which are not repeats of each other. This
 * keeps those in the baseline's format, or else in that of the first. */
static void
add_repeats (RsComparisonSpec *spec, const GPtrArray *runs, const char *path)
{
  const char *format = ((const RsRun *) runs->pdata[0])->format;
  for (guint i = 0; spec->experiments->len > 0 && i < runs->len; i++)
    if (g_str_equal (((const RsRun *) runs->pdata[i])->format,
                     rs_experiment_run (spec->experiments->pdata[0], 0)->format))
      format = ((const RsRun *) runs->pdata[i])->format;
  RsExperiment *experiment = rs_comparison_spec_add (spec, NULL);
  for (guint i = 0; i < runs->len; i++)
    if (g_str_equal (((const RsRun *) runs->pdata[i])->format, format))
      rs_experiment_add_run (experiment, runs->pdata[i]);
  if (experiment->runs->len < runs->len)
    rs_print_message (
        _ ("%s holds several formats; taking %s (choose another with --where format=NAME)"), path,
        format);
}

/* The runs of one argument, or NULL after a message. */
static GPtrArray *
load_argument (const RsCompareOptions *options, RsInvocation *invocation, const char *path)
{
  g_autoptr (GPtrArray) runs = rs_invocation_load (invocation, (const char *const[]){ path, NULL });
  if (runs == NULL)
    return NULL;
  GError *error = NULL;
  GPtrArray *kept = rs_filter_runs (runs, (const char *const *) options->where, &error);
  if (kept == NULL) {
    g_prefix_error (&error, "%s: ", path);
    rs_invocation_fail (invocation, NULL, error);
  }
  return kept;
}

static gboolean
add_arguments (RsComparisonSpec *spec, const RsCompareOptions *options, RsInvocation *invocation)
{
  /* If the only argument is a folder, its runs are compared with each other. */
  gboolean apart = options->each || (!invocation->has_saved && invocation->paths[1] == NULL);
  if (invocation->has_saved && options->where != NULL)
    return rs_invocation_refuse (invocation, _ ("--where does not apply to a saved comparison"));
  for (GStrv path = invocation->paths; *path != NULL; path++) {
    g_autoptr (GPtrArray) runs = load_argument (options, invocation, *path);
    /* Stop if skipping this argument would give its role as the baseline, or its label, to another
     * run. */
    if (runs == NULL && (spec->experiments->len == 0 || options->labels || options->baseline ||
                         invocation->status == RS_EXIT_USAGE))
      return FALSE;
    if (runs != NULL && !apart) {
      keep_one_phase (spec, runs, *path);
      add_repeats (spec, runs, *path);
    }
    for (guint i = 0; runs != NULL && apart && i < runs->len; i++)
      rs_experiment_add_run (rs_comparison_spec_add (spec, NULL), runs->pdata[i]);
  }
  if (spec->experiments->len >= 2)
    return TRUE;
  return invocation->status == RS_EXIT_DONE &&
         rs_invocation_refuse (invocation, _ ("name a baseline and at least one other run"));
}

static gboolean
apply_options (RsComparisonSpec *spec, const RsCompareOptions *options, RsInvocation *invocation)
{
  for (guint i = 0; options->labels != NULL && options->labels[i] != NULL; i++) {
    if (i == spec->experiments->len)
      return rs_invocation_refuse (invocation, _ ("there are more labels than runs"));
    RsExperiment *experiment = spec->experiments->pdata[i];
    g_free (experiment->label);
    experiment->label =
        options->labels[i][0] != '\0' ? g_utf8_make_valid (options->labels[i], -1) : NULL;
  }
  if (!rs_parse_experiment (invocation, "--baseline", options->baseline, spec->experiments,
                            &spec->baseline) ||
      !rs_parse_percent (invocation, "--limit", options->limit, &spec->limit) ||
      !parse_number (invocation, "--elapsed", options->elapsed, "s", 1, &spec->elapsed))
    return FALSE;
  if (options->metric == NULL)
    return TRUE;
  g_free (spec->metric);
  spec->metric = g_strdup (options->metric);
  GError *error = NULL;
  const RsRun *base = rs_experiment_run (spec->experiments->pdata[spec->baseline], 0);
  return rs_require_metric (base, spec->metric, &error) != NULL ||
         rs_invocation_fail (invocation, base, error);
}

/* Finds the row for --interval. A name or a source line is looked for in the baseline first. */
static gboolean
find_row (const RsComparison *comparison, const char *text, guint *row, GError **error)
{
  const RsAlignedRuns *aligned_runs = comparison->aligned_runs;
  guint64 number = 0;
  if (g_ascii_string_to_unsigned (text, 10, 0, comparison->n_rows - 1, &number, NULL)) {
    *row = (guint) number;
    return TRUE;
  }
  for (guint turn = 0; turn < aligned_runs->runs->len; turn++) {
    guint run = (aligned_runs->first_run[comparison->baseline] + turn) % aligned_runs->runs->len;
    guint interval = 0;
    g_autofree char *note = NULL;
    if (rs_find_interval (aligned_runs->runs->pdata[run], text, &interval, &note, NULL)) {
      if (note != NULL)
        rs_print_message ("%s", note);
      *row = rs_alignment_row (aligned_runs->alignment, run, interval);
      return TRUE;
    }
  }
  return rs_fail (error, RS_ERROR_USAGE, _ ("no run has an interval “%s”"), text);
}

static gboolean
save (RsInvocation *invocation, const RsComparisonSpec *spec, const char *path)
{
  for (guint e = 0; e < spec->experiments->len; e++) {
    const RsExperiment *experiment = spec->experiments->pdata[e];
    for (guint i = 0; i < experiment->runs->len; i++) {
      RsSavedRun *saved =
          rs_invocation_enter_run (invocation, rs_experiment_run (experiment, i), i > 0);
      if (e == spec->baseline)
        invocation->saved->baseline = saved->experiment;
      if (i == 0 || experiment->label == NULL) {
        g_free (saved->label);
        saved->label = g_strdup (experiment->label);
      }
    }
  }
  g_object_set (invocation->choices, "page", "compare", "compare-metric", spec->metric,
                "compare-limit", spec->limit, "compare-elapsed", spec->elapsed, NULL);
  return rs_invocation_save (invocation, path);
}

RsComparison *
rs_compare_options_resolve (const RsCompareOptions *self, RsInvocation *invocation, guint *row)
{
  if (!rs_invocation_load_saved (invocation))
    return NULL;
  g_autoptr (RsComparisonSpec) spec = rs_comparison_file_list_experiments (invocation->saved);
  if (!add_arguments (spec, self, invocation) || !apply_options (spec, self, invocation))
    return NULL;

  GError *error = NULL;
  *row = 0;
  g_autoptr (RsComparison) comparison = rs_comparison_new (spec, &error);
  if (comparison == NULL ||
      (self->interval != NULL && !find_row (comparison, self->interval, row, &error))) {
    rs_invocation_fail (invocation, NULL, error);
    return NULL;
  }
  if (self->save != NULL && !save (invocation, spec, self->save))
    return NULL;
  return g_steal_pointer (&comparison);
}
