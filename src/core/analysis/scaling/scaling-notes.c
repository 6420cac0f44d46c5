#include "core/analysis/scaling/scaling-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/compare/notes.h"

/* The median and range over an experiment's runs. A run whose steps are repeats counts once, with
 * their median. */
static RsRepeats
spread_of_runs (const RsScaling *self, guint experiment)
{
  g_autoptr (GArray) medians = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint repeat = 0; repeat < rs_aligned_runs_count_repeats (self->aligned_runs, experiment);
       repeat++) {
    g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (double));
    rs_aligned_runs_add_samples (self->aligned_runs, 0, experiment, repeat, self->measure, TRUE,
                                 samples);
    rs_samples_sort (samples);
    double median = rs_repeats_of (samples).median;
    g_array_append_val (medians, median);
  }
  rs_samples_sort (medians);
  return rs_repeats_of (medians);
}

static void
note_scattered_repeats (const RsScaling *self, GPtrArray *notes)
{
  const RsSeries *worst = NULL;
  RsRepeats widest = { 0 };
  double x = 0;
  for (const RsSeries *series = self->series; series < self->series + self->n_series; series++) {
    for (guint i = 0; i < series->n_points; i++) {
      RsRepeats spread = spread_of_runs (self, series->points[i].experiment);
      if (rs_repeats_are_scattered (spread) &&
          (worst == NULL || spread.max / spread.min > widest.max / widest.min)) {
        worst = series;
        widest = spread;
        x = series->points[i].x;
      }
    }
  }
  if (worst == NULL)
    return;
  RsUnit unit = self->measure.metric->unit;
  g_autofree char *place = rs_against_describe (&self->against, x);
  g_ptr_array_add (notes, g_strdup_printf (_ ("The runs of “%s” at %s count as repeats, but range "
                                              "from %s to %s, which is far more than noise."),
                                           worst->label, place, rs_format (widest.min, unit).text,
                                           rs_format (widest.max, unit).text));
}

static void
note_unequal_repeats (const RsScaling *self, GPtrArray *notes)
{
  const GPtrArray *experiments = self->aligned_runs->experiments;
  g_autoptr (GPtrArray) properties =
      rs_settings_list (self->settings, self->aligned_runs->runs, TRUE);
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  for (guint p = 0; p < properties->len; p++) {
    char *id = ((const RsProperty *) properties->pdata[p])->id;
    gboolean differs = FALSE;
    for (guint i = 0; !differs && i < experiments->len; i++) {
      g_autoptr (GPtrArray) values =
          rs_settings_values (self->settings, ((RsExperiment *) experiments->pdata[i])->runs, id);
      differs = values->len > 1;
    }
    if (differs)
      g_ptr_array_add (ids, id);
  }
  g_autofree char *list = rs_name_some (ids);
  if (ids->len > 0)
    g_ptr_array_add (notes, g_strdup_printf (_ ("Some runs that count as repeats differ in %s; "
                                                "group or filter by that to keep them apart."),
                                             list));
}

static void
note_lone_points (const RsScaling *self, GPtrArray *notes)
{
  guint n = 0;
  for (guint i = 0; i < self->n_series; i++)
    n += self->series[i].n_points == 1;
  if (n > 0)
    g_ptr_array_add (
        notes, g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                             "%u series has only one point, and so no curve.",
                                             "%u series have only one point, and so no curve.", n),
                                n));
}

static void
note_rising_times (const RsScaling *self, GPtrArray *notes)
{
  guint n_curves = 0;
  guint n_rising = 0;
  for (const RsSeries *series = self->series; series < self->series + self->n_series; series++) {
    n_curves += series->n_points > 1;
    n_rising += rs_series_last (series)->speedup < 1;
  }
  if (n_curves > 0 && n_rising == n_curves && !self->weak &&
      self->measure.metric->role == RS_ROLE_WALL_TIME)
    g_ptr_array_add (notes, g_strdup (_ ("The time rises in every series. If the work grows too, "
                                         "study them as weak scaling.")));
}

gboolean
rs_scaling_lacks_maxima (const RsScaling *self)
{
  const GPtrArray *runs = self->aligned_runs->runs;
  for (guint i = 0; i < runs->len; i++) {
    g_autoptr (RsView) view = rs_view_new (runs->pdata[i], NULL, RS_VIEW_INCLUSIVE);
    const RsMetric *metric = rs_measure_find (self->measure, runs->pdata[i]);
    if (rs_view_get_run (view)->has_only_statistics && metric->role == RS_ROLE_WALL_TIME &&
        isnan (rs_view_spread (view, 0, metric).max))
      return TRUE;
  }
  return FALSE;
}

void
rs_scaling_add_notes (const RsScaling *self, const RsFormedSeries *formed, GPtrArray *notes)
{
  note_scattered_repeats (self, notes);
  g_autofree char *along = rs_name_some (formed->moving_along);
  if (formed->moving_along->len > 0)
    g_ptr_array_add (
        notes, g_strdup_printf (formed->follows_along
                                    ? _ ("Along with %s, the runs also change in %s.")
                                    : _ ("Along with %s, the runs also change in %s. If the work "
                                         "per rank stays the same, study them as weak scaling."),
                                self->against.id, along));
  note_rising_times (self, notes);
  note_lone_points (self, notes);
  if (rs_scaling_lacks_maxima (self))
    g_ptr_array_add (notes, g_strdup (_ ("Some runs do not record the time of their slowest "
                                         "rank, so the mean over their ranks is used.")));
  const RsMetric *metric = self->measure.metric;
  if (rs_metric_is_summed_time (metric))
    g_ptr_array_add (notes, g_strdup_printf (_ ("“%s” is the mean over the recorded ranks."),
                                             rs_metric_label (metric)));
  note_unequal_repeats (self, notes);
}
