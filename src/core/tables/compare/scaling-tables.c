#include "core/tables/compare/scaling-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/tables/compare/aligned-cells.h"
#include "core/tables/compare/scaling-cells.h"

/* `experiment` holds the runs that the row stands for. */
static void
add_scaling_row (RsTable *table, const RsScaling *scaling, const RsSeries *series,
                 const RsScalingPoint *point, RsRepeats value, const RsExperiment *experiment)
{
  const RsMetric *metric = scaling->measure.metric;
  double speedup = rs_scaling_speedup (scaling, series, point->x, value.median);
  double growth = point->x / series->points[0].x;
  const RsRun *run = experiment->runs->len == 1 ? rs_experiment_run (experiment, 0) : NULL;
  rs_scaling_table_add_point (table, scaling, series, point);
  RS_TABLE_ADD_ROW (table, rs_cell_number (value.n), rs_cell_number (value.median),
                    rs_cell_number (speedup), rs_cell_number (speedup / growth),
                    rs_cell_number (value.min), rs_cell_number (value.max),
                    rs_cell_number (point->ideal), rs_cell_text (metric->id),
                    rs_cell_text (rs_unit_id (metric->unit)),
                    run != NULL ? rs_cell_labelled (run->path, run->name) : rs_cell_empty ());
  for (GStrv id = scaling->grouped_by; *id != NULL; id++) {
    g_autoptr (GPtrArray) values = rs_settings_values (scaling->settings, experiment->runs, *id);
    if (!g_str_equal (*id, RS_PROPERTY_RANKS))
      rs_table_add_cell (table, rs_cell_text (values->len == 1 ? values->pdata[0] : NULL));
  }
}

static void
add_repeat_rows (RsTable *table, const RsScaling *scaling, const RsSeries *series,
                 const RsScalingPoint *point)
{
  const RsExperiment *experiment =
      rs_aligned_runs_experiment (scaling->aligned_runs, point->experiment);
  for (guint repeat = 0; repeat < experiment->runs->len; repeat++) {
    g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (double));
    rs_aligned_runs_add_samples (scaling->aligned_runs, 0, point->experiment, repeat,
                                 scaling->measure, TRUE, samples);
    g_autoptr (GPtrArray) alone = g_ptr_array_new ();
    g_ptr_array_add (alone, rs_experiment_run (experiment, repeat));
    for (guint i = 0; i < samples->len; i++) {
      double value = g_array_index (samples, double, i);
      add_scaling_row (table, scaling, series, point, (RsRepeats){ 1, value, value, value },
                       &(RsExperiment){ .runs = alone });
    }
  }
}

RsTable *
rs_scaling_table_new (const RsScaling *scaling, guint wanted, gboolean each)
{
  const RsMetric *metric = scaling->measure.metric;
  RsColumnFlags repeated =
      rs_shown_if (!each && rs_aligned_runs_has_repeats (scaling->aligned_runs));
  RsColumnFlags scaled = rs_shown_if (scaling->against.counts_workers);
  const RsColumn columns[] = {
    { "repeats", N_ ("Repeats"), RS_UNIT_COUNT, repeated },
    { "time", metric->label, RS_UNIT_SECONDS, 0 },
    { "speedup", N_ ("Speed-up"), RS_UNIT_FACTOR, scaled },
    { "efficiency", N_ ("Scaling efficiency"), RS_UNIT_SHARE, scaled },
    { "min", N_ ("Minimum"), RS_UNIT_SECONDS, repeated },
    { "max", N_ ("Maximum"), RS_UNIT_SECONDS, repeated },
    { "ideal", NULL, RS_UNIT_SECONDS, RS_COLUMN_DATA_ONLY },
    { "metric", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY },
    { "unit", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY },
    { "file", N_ ("Run"), RS_UNIT_NONE, RS_COLUMN_TEXT | rs_shown_if (each) },
  };
  gboolean is_mean = rs_metric_is_summed_time (metric);
  const char *kind = !scaling->against.counts_workers ? _ ("Scaling")
                     : scaling->weak                  ? _ ("Weak scaling")
                                                      : _ ("Strong scaling");
  g_autofree char *title =
      rs_scaling_lacks_maxima (scaling)
          ? g_strdup (kind)
          : g_strdup_printf ("%s (%s)", kind,
                             is_mean ? _ ("mean over ranks") : rs_metric_combine_label (metric));
  RsTable *table = rs_scaling_table_start (scaling, title, wanted);
  rs_scaling_table_add_point_columns (table, scaling);
  rs_table_add_columns (table, columns, G_N_ELEMENTS (columns), metric->unit);
  for (GStrv id = scaling->grouped_by; *id != NULL; id++) {
    g_autofree char *name =
        g_strconcat (rs_table_find_column (table, *id) >= 0 ? "fact_" : "", *id, NULL);
    if (!g_str_equal (*id, RS_PROPERTY_RANKS))
      rs_table_add_column (table, name, NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY);
  }

  for (guint s = 0; s < scaling->n_series; s++) {
    if (!rs_series_is_wanted (s, wanted))
      continue;
    const RsSeries *series = &scaling->series[s];
    for (const RsScalingPoint *at = series->points; at < series->points + series->n_points; at++) {
      if (each)
        add_repeat_rows (table, scaling, series, at);
      else
        add_scaling_row (table, scaling, series, at, at->value,
                         rs_aligned_runs_experiment (scaling->aligned_runs, at->experiment));
    }
  }
  return table;
}

RsTable *
rs_efficiencies_table_new (const RsScaling *scaling, guint series)
{
  static const RsColumn columns[] = {
    { "global_efficiency", N_ ("Global"), RS_UNIT_SHARE, 0 },
    { "computation_scaling", N_ ("Computation scaling"), RS_UNIT_SHARE, 0 },
    { "parallel_efficiency", N_ ("Parallel"), RS_UNIT_SHARE, 0 },
    { "load_balance", N_ ("Load balance"), RS_UNIT_SHARE, 0 },
    { "communication_efficiency", N_ ("Communication"), RS_UNIT_SHARE, 0 },
  };
  RsTable *table = rs_scaling_table_start (scaling, _ ("POP efficiencies"), series);
  rs_scaling_table_add_point_columns (table, scaling);
  rs_table_add_columns (table, columns, G_N_ELEMENTS (columns), RS_UNIT_NONE);
  for (guint s = 0; s < scaling->n_series; s++) {
    for (guint i = 0; rs_series_is_wanted (s, series) && i < scaling->series[s].n_points; i++) {
      const RsScalingPoint *point = &scaling->series[s].points[i];
      if (isnan (point->parallel_efficiency) && isnan (point->computation_scaling))
        continue;
      rs_scaling_table_add_point (table, scaling, &scaling->series[s], point);
      RS_TABLE_ADD_ROW (
          table, rs_cell_number (point->global_efficiency),
          rs_cell_number (point->computation_scaling), rs_cell_number (point->parallel_efficiency),
          rs_cell_number (point->load_balance), rs_cell_number (point->communication_efficiency));
    }
  }
  return table;
}

RsTable *
rs_scaling_breakdown_table_new (const RsScaling *scaling, guint series)
{
  const RsAlignedRuns *aligned_runs = scaling->aligned_runs;
  RsTable *table = rs_scaling_table_start (scaling, _ ("Breakdown (mean over ranks)"), series);
  rs_scaling_table_add_point_columns (table, scaling);
  rs_table_add_column (table, "whole", _ ("Whole"), aligned_runs->time_unit, 0);
  for (guint k = 0; k < aligned_runs->n_kinds; k++)
    rs_table_add_column (table, aligned_runs->kinds[k].id,
                         rs_metric_label (&aligned_runs->kinds[k]), aligned_runs->time_unit, 0);
  rs_table_add_column (table, "unattributed", _ ("Unattributed"), aligned_runs->time_unit, 0);
  for (guint s = 0; s < scaling->n_series; s++) {
    for (guint i = 0; rs_series_is_wanted (s, series) && i < scaling->series[s].n_points; i++) {
      const RsScalingPoint *point = &scaling->series[s].points[i];
      RsBreakdown breakdown = rs_aligned_runs_breakdown (aligned_runs, 0, point->experiment);
      if (isnan (breakdown.whole))
        continue;
      rs_scaling_table_add_point (table, scaling, &scaling->series[s], point);
      rs_table_add_cell (table, rs_cell_number (breakdown.whole));
      for (guint k = 0; k < aligned_runs->n_kinds; k++)
        rs_table_add_cell (table, rs_cell_number (breakdown.parts[k]));
      rs_table_add_cell (table, rs_cell_number (breakdown.unattributed));
    }
  }
  return table;
}

RsTable *
rs_stalls_table_new (const RsScaling *scaling, guint series, guint most)
{
  /* The time columns are headed "4 ranks" and "144 ranks", unless several series share them. */
  guint only = scaling->n_series == 1 ? 0 : series;
  g_autofree char *first = NULL;
  g_autofree char *last = NULL;
  if (only != RS_ALL_SERIES) {
    first = rs_against_describe (&scaling->against, scaling->series[only].points[0].x);
    last = rs_against_describe (&scaling->against, rs_series_last (&scaling->series[only])->x);
  }
  const RsColumn columns[] = {
    { "interval", NULL, RS_UNIT_NONE, RS_COLUMN_DATA_ONLY },
    { "name", N_ ("Interval"), RS_UNIT_NONE, RS_COLUMN_TEXT },
    { "first_time", first != NULL ? first : N_ ("First point"), RS_UNIT_SECONDS, 0 },
    { "last_time", last != NULL ? last : N_ ("Last point"), RS_UNIT_SECONDS, 0 },
    { "excess", N_ ("Above ideal"), RS_UNIT_SECONDS, RS_COLUMN_CHANGE },
    { "efficiency", N_ ("Scaling efficiency"), RS_UNIT_SHARE, 0 },
    { "scales_to", N_ ("Scales up to"), RS_UNIT_COUNT, 0 },
  };
  RsTable *table = rs_scaling_table_start (
      scaling, _ ("Intervals whose own time stops scaling (slowest rank)"), series);
  rs_table_add_columns (table, columns, G_N_ELEMENTS (columns), scaling->aligned_runs->time_unit);
  for (guint s = 0; s < scaling->n_series; s++) {
    if (!rs_series_is_wanted (s, series))
      continue;
    g_autoptr (GArray) stalls = rs_scaling_stalls (scaling, s, most);
    for (guint i = 0; i < stalls->len; i++) {
      const RsStall *stall = &g_array_index (stalls, RsStall, i);
      RS_TABLE_ADD_ROW (table, rs_series_cell (&scaling->series[s]), rs_cell_number (stall->row),
                        rs_cell_labelled (stall->interval->name,
                                          rs_aligned_runs_name (scaling->aligned_runs, stall->row)),
                        rs_cell_number (stall->first), rs_cell_number (stall->last),
                        rs_cell_number (stall->excess), rs_cell_number (stall->efficiency),
                        rs_cell_number (stall->scales_to));
    }
  }
  return table;
}

RsTable *
rs_amdahl_table_new (const RsScaling *scaling, guint series)
{
  static const RsColumn columns[] = {
    { "points", N_ ("Points"), RS_UNIT_COUNT, 0 },
    { "serial_fraction", N_ ("Serial fraction"), RS_UNIT_SHARE, 0 },
    { "serial_fraction_error", NULL, RS_UNIT_SHARE, RS_COLUMN_DATA_ONLY },
    { "serial_time", N_ ("Serial time"), RS_UNIT_SECONDS, 0 },
    { "parallel_time", N_ ("Parallel time"), RS_UNIT_SECONDS, 0 },
    { "misfit", N_ ("Misfit"), RS_UNIT_SHARE, 0 },
  };
  RsTable *table = rs_scaling_table_start (scaling, _ ("Amdahl’s law"), series);
  rs_table_add_columns (table, columns, G_N_ELEMENTS (columns), scaling->measure.metric->unit);
  for (guint s = 0; s < scaling->n_series; s++) {
    const RsAmdahl *fit = &scaling->series[s].amdahl;
    RsShortText fraction = rs_amdahl_format_fraction (fit);
    if (rs_series_is_wanted (s, series) && fit->fitted)
      RS_TABLE_ADD_ROW (table, rs_series_cell (&scaling->series[s]),
                        rs_cell_number (scaling->series[s].n_points),
                        (RsCell){ .number = fit->serial_fraction, .label = fraction.text },
                        rs_cell_number (fit->fraction_error), rs_cell_number (fit->serial),
                        rs_cell_number (fit->parallel), rs_cell_number (fit->misfit));
  }
  return table;
}

RsTable *
rs_properties_table_new (const RsScaling *scaling)
{
  static const RsColumn columns[] = {
    { "name", N_ ("Name"), RS_UNIT_NONE, RS_COLUMN_TEXT },
    { "kind", N_ ("Kind"), RS_UNIT_NONE, RS_COLUMN_TEXT },
    { "values", N_ ("Values"), RS_UNIT_NONE, RS_COLUMN_TEXT },
  };
  RsTable *table = rs_table_new (_ ("What to group and filter by"));
  rs_table_add_columns (table, columns, G_N_ELEMENTS (columns), RS_UNIT_NONE);
  g_autoptr (GPtrArray) properties =
      rs_settings_list (scaling->settings, scaling->aligned_runs->runs, FALSE);
  for (guint i = 0; i < properties->len; i++) {
    const RsProperty *property = properties->pdata[i];
    g_autoptr (GString) all = g_string_new (NULL);
    for (guint v = 0; v < property->values->len; v++)
      g_string_append_printf (all, "%s%s", v > 0 ? "," : "",
                              (const char *) property->values->pdata[v]);
    RS_TABLE_ADD_ROW (table, rs_cell_text (property->id),
                      property->is_parameter ? rs_cell_labelled ("parameter", _ ("parameter"))
                                             : rs_cell_labelled ("fact", _ ("fact")),
                      rs_cell_text (all->str));
  }
  return table;
}
