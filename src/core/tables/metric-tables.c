/* One interval's metrics: combined, and by kind of operation. */
#include "core/tables/detail-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/known-values.h"
#include "core/analysis/metric-groups.h"
#include "core/analysis/quantity.h"
#include "core/tables/cells.h"

static gboolean
does_not_apply (RsView *view, guint interval, const RsMetric *metric)
{
  return (metric->role == RS_ROLE_IDLE || metric->role == RS_ROLE_IMBALANCE ||
          metric->role == RS_ROLE_LOST_TIME) &&
         rs_view_is_out_of_step (view, interval);
}

gboolean
rs_metric_is_telling (RsView *view, guint interval, const RsMetric *metric)
{
  double value = rs_view_value (view, interval, metric);
  if (isnan (value))
    return does_not_apply (view, interval, metric);
  return (fabs (value) > 1e-13 || metric == rs_run_main_metric (rs_view_get_run (view))) &&
         !rs_metric_is_meaningless (view, interval, metric);
}

static RsSpread
spread_for_people (RsView *view, guint interval, const RsMetric *metric)
{
  return rs_calls_factor (view, interval, metric) != 1 ? rs_calls_spread (view, interval, metric)
                                                       : rs_view_spread (view, interval, metric);
}

static RsColumnFlags
shown_if_spread (const RsRun *run, gboolean over_threads)
{
  return rs_shown_if (run->n_slots > 1 || run->has_only_statistics ||
                      (over_threads && rs_run_has_workers (run)));
}

static RsCell
value_cell (RsView *view, guint interval, const RsMetric *metric)
{
  RsCell cell = rs_cell_quantity (rs_view_value (view, interval, metric), metric->unit);
  cell.label = isnan (cell.number) ? _ ("n/a") : NULL;
  return cell;
}

static RsCell
rank_cell (const RsRun *run, const RsSpread *spread, guint slot)
{
  return spread->n > 0 && slot < run->n_slots ? rs_cell_rank (run, slot) : rs_cell_empty ();
}

#define N_METRIC_COLUMNS 8

/* A report makes this table for every interval, so its cells borrow their texts from the run. */
typedef struct {
  RsRun *run;
  RsCell rows[][N_METRIC_COLUMNS];
} MetricRows;

static void
metric_rows_free (gpointer data)
{
  rs_run_unref (((MetricRows *) data)->run);
  g_free (data);
}

static RsCell
metric_cell (gpointer data, gsize row, guint column)
{
  return ((const MetricRows *) data)->rows[row][column];
}

static void
fill_metric_row (RsCell *cells, RsView *view, guint interval, const RsMetric *metric)
{
  const RsRun *run = rs_view_get_run (view);
  RsSpread spread = spread_for_people (view, interval, metric);
  RsUnit unit = spread.n > 0 ? metric->unit : RS_UNIT_NONE;
  const char *statistic = rs_metric_statistic (metric, run);
  cells[0] = rs_cell_labelled (metric->id, rs_metric_label (metric));
  cells[1] = value_cell (view, interval, metric);
  cells[2] = rs_cell_text (statistic != NULL ? statistic : C_ ("ranks", "all"));
  cells[3] = rs_cell_quantity (spread.min, unit);
  cells[4] = rank_cell (run, &spread, spread.min_slot);
  cells[5] = rs_cell_quantity (spread.mean, unit);
  cells[6] = rs_cell_quantity (spread.max, unit);
  cells[7] = rank_cell (run, &spread, spread.max_slot);
}

RsTable *
rs_metrics_table_new (RsView *view, guint interval)
{
  RsRun *run = rs_view_get_run (view);
  MetricRows *self = g_malloc (sizeof *self + run->metrics.n * sizeof self->rows[0]);
  self->run = rs_run_ref (run);
  guint n_rows = 0;
  for (guint i = 0; i < run->metrics.n; i++)
    if (rs_metric_is_telling (view, interval, run->metrics.items[i]))
      fill_metric_row (self->rows[n_rows++], view, interval, run->metrics.items[i]);

  RsColumnFlags spread_flags = shown_if_spread (run, FALSE);
  const char *on_rank = C_ ("after Min or Max", "on rank");
  RsTable *table =
      rs_table_new_computed (_ ("Metrics"), n_rows, metric_cell, self, metric_rows_free);
  rs_table_add_column (table, "metric", _ ("Metric"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  rs_table_add_column (table, "value", _ ("Value"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "statistic", _ ("as"), RS_UNIT_NONE, RS_COLUMN_TEXT | spread_flags);
  rs_table_add_column (table, "min", _ ("Min"), RS_UNIT_NONE, spread_flags);
  rs_table_add_column (table, "min_rank", on_rank, RS_UNIT_NONE, spread_flags);
  rs_table_add_column (table, "mean", _ ("Mean"), RS_UNIT_NONE, spread_flags);
  rs_table_add_column (table, "max", _ ("Max"), RS_UNIT_NONE, spread_flags);
  rs_table_add_column (table, "max_rank", on_rank, RS_UNIT_NONE, spread_flags);
  return rs_table_unless_empty (table);
}

static guint
find_absent_slot (RsView *view, guint interval)
{
  guint slot = 0;
  while (slot < rs_view_get_run (view)->n_slots &&
         (!rs_rank_set_has (rs_view_get_ranks (view), slot) ||
          rs_view_has_interval (view, interval, slot)))
    slot++;
  return slot;
}

/* The spread whose mean the tree shows. For a metric that adds up it is over all counted threads,
 * and a thread that lacks the interval counts as 0. */
static RsSpread
spread_as_in_tree (RsView *view, guint interval, const RsMetric *metric)
{
  if (metric->role == RS_ROLE_CALLS)
    return rs_calls_spread (view, interval, metric);
  const RsRun *run = rs_view_get_run (view);
  gboolean counts_absent = rs_metric_adds_up (metric) || metric->role == RS_ROLE_LOST_TIME ||
                           (metric->role == RS_ROLE_EFFICIENCY && run->all_share_the_work);
  if (run->has_only_statistics || !(counts_absent || rs_run_has_workers (run)))
    return rs_view_spread (view, interval, metric);
  RsSpread present = rs_view_thread_spread (view, interval, metric);
  if (present.n == 0 || !counts_absent)
    return present;
  RsSpread all = rs_spread_with_zeros (present, rs_view_count_threads (view));
  if (all.min < present.min)
    all.min_slot = find_absent_slot (view, interval);
  return all;
}

static void
add_details_row (RsTable *table, RsView *view, guint interval, const RsMetric *metric)
{
  const RsRun *run = rs_view_get_run (view);
  RsSpread spread = spread_as_in_tree (view, interval, metric);
  /* The efficiency covers all ranks that ran, so the extremes of the few recorded ones would
   * mislead. */
  gboolean covers_more = metric->role == RS_ROLE_EFFICIENCY && rs_view_get_ranks (view) == NULL &&
                         !rs_run_is_complete (run);
  /* A count of ranks has no value on a single rank. */
  if (covers_more || metric->combine == RS_COMBINE_RANKS)
    spread = rs_spread_of (NULL, 0, NULL);
  RsUnit unit = spread.n > 0 ? metric->unit : RS_UNIT_NONE;
  RsCell value = value_cell (view, interval, metric);
  gboolean is_sum = metric->combine == RS_COMBINE_SUM && rs_metric_statistic (metric, run) != NULL;
  gboolean is_joint = spread.n == 0 || (rs_metric_statistic (metric, run) == NULL &&
                                        rs_calls_factor (view, interval, metric) == 1);
  g_autofree char *label =
      g_strconcat (rs_metric_label (metric), metric->caveat != NULL ? " ⚠" : NULL, NULL);
  g_autofree char *meaning = g_strjoin (" ⚠ ", rs_metric_meaning (metric),
                                        metric->caveat != NULL ? _ (metric->caveat) : NULL, NULL);
  RS_TABLE_ADD_ROW (
      table, rs_cell_labelled (metric->id, label), rs_cell_quantity (spread.min, unit),
      is_joint ? value : rs_cell_quantity (spread.mean, unit), rs_cell_quantity (spread.max, unit),
      is_sum ? rs_cell_quantity (spread.sum, unit) : rs_cell_empty (),
      rank_cell (run, &spread, spread.min_slot), rank_cell (run, &spread, spread.max_slot),
      rs_cell_text (meaning), rs_cell_text (rs_metric_group_label (metric)));
}

static gboolean
is_only_on_workers (RsView *view, guint interval, const RsMetric *metric)
{
  return rs_run_has_workers (rs_view_get_run (view)) && rs_metric_adds_up (metric) &&
         rs_view_mean (view, interval, metric) > 1e-13;
}

/* One thread has nothing to balance, and its communication efficiency is its efficiency. */
static gboolean
belongs_in_details (RsView *view, guint interval, const RsMetric *metric)
{
  gboolean compares_threads =
      metric->role == RS_ROLE_LOAD_BALANCE || metric->role == RS_ROLE_COMMUNICATION_EFFICIENCY;
  RsRun *run = rs_view_get_run (view);
  if (metric->role == RS_ROLE_EFFICIENCY && rs_run_is_serial (run) &&
      rs_run_has_trivial_efficiency (run))
    return FALSE;
  return metric->group == NULL && !(compares_threads && rs_run_is_serial (run)) &&
         (rs_metric_is_telling (view, interval, metric) ||
          is_only_on_workers (view, interval, metric));
}

RsTable *
rs_details_table_new (RsView *view, guint interval)
{
  const RsRun *run = rs_view_get_run (view);
  RsColumnFlags spread_flags = shown_if_spread (run, TRUE);
  const RsColumn columns[] = {
    { "metric", N_ ("Metric"), RS_UNIT_NONE, RS_COLUMN_TEXT },
    { "min", N_ ("Min"), RS_UNIT_NONE, spread_flags },
    { "mean", spread_flags == 0 ? N_ ("Mean") : N_ ("Value"), RS_UNIT_NONE, 0 },
    { "max", N_ ("Max"), RS_UNIT_NONE, spread_flags },
    { "sum", N_ ("Sum"), RS_UNIT_NONE, spread_flags },
    { "min_rank", N_ ("Least on rank"), RS_UNIT_NONE, RS_COLUMN_DATA_ONLY },
    { "max_rank", N_ ("Most on rank"), RS_UNIT_NONE, RS_COLUMN_DATA_ONLY },
    { "meaning", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY },
    { "section", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY },
  };
  RsTable *table =
      rs_table_new (rs_run_has_workers (run) ? _ ("Metrics (over threads)") : _ ("Metrics"));
  rs_table_add_columns (table, columns, G_N_ELEMENTS (columns), RS_UNIT_NONE);
  g_autoptr (GPtrArray) metrics = g_ptr_array_new ();
  for (guint i = 0; i < run->metrics.n; i++)
    if (belongs_in_details (view, interval, run->metrics.items[i]))
      g_ptr_array_add (metrics, run->metrics.items[i]);
  rs_metrics_sort_by_group (metrics);
  for (guint i = 0; i < metrics->len; i++)
    add_details_row (table, view, interval, metrics->pdata[i]);
  return rs_table_unless_empty (table);
}

static const RsMetric *
find_grouped (const RsRun *run, const char *group, const char *aspect)
{
  for (guint i = 0; i < run->metrics.n; i++)
    if (run->metrics.items[i]->group == group && run->metrics.items[i]->aspect == aspect)
      return run->metrics.items[i];
  return NULL;
}

RsTable *
rs_collectives_table_new (RsView *view, guint interval)
{
  const RsRun *run = rs_view_get_run (view);
  g_autoptr (GPtrArray) groups = g_ptr_array_new ();
  g_autoptr (GPtrArray) telling_aspects = g_ptr_array_new ();
  for (guint i = 0; i < run->metrics.n; i++) {
    const RsMetric *metric = run->metrics.items[i];
    if (metric->group == NULL || metric->aspect == NULL ||
        !rs_metric_is_telling (view, interval, metric))
      continue;
    if (!g_ptr_array_find (groups, metric->group, NULL))
      g_ptr_array_add (groups, (gpointer) metric->group);
    g_ptr_array_add (telling_aspects, (gpointer) metric->aspect);
  }
  if (groups->len == 0)
    return NULL;

  RsTable *table = rs_table_new (run->n_slots > 1 ? _ ("Collective operations (sum over ranks)")
                                                  : _ ("Collective operations"));
  rs_table_add_column (table, "kind", _ ("Kind"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  /* The columns follow the run's metrics, so they have one order in every interval. */
  g_autoptr (GPtrArray) aspects = g_ptr_array_new ();
  for (guint i = 0; i < run->metrics.n; i++) {
    const RsMetric *metric = run->metrics.items[i];
    if (metric->aspect == NULL || g_ptr_array_find (aspects, metric->aspect, NULL) ||
        !g_ptr_array_find (telling_aspects, metric->aspect, NULL))
      continue;
    g_ptr_array_add (aspects, (gpointer) metric->aspect);
    rs_table_add_column (table, metric->aspect, _ (metric->aspect), metric->unit, 0);
  }
  for (guint g = 0; g < groups->len; g++) {
    rs_table_add_cell (table, rs_cell_labelled (groups->pdata[g], _ (groups->pdata[g])));
    for (guint a = 0; a < aspects->len; a++)
      rs_table_add_cell (
          table, rs_cell_number (rs_view_value (
                     view, interval, find_grouped (run, groups->pdata[g], aspects->pdata[a]))));
  }
  return table;
}
