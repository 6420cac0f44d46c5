/* Every value of a run. The table can be far larger than the run, so only one interval's rows
 * are held at a time. */
#include "core/tables/run-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/quantity.h"

#define ALL_RANKS G_MAXUINT

enum {
  INTERVAL,
  PARENT,
  LEVEL,
  NAME,
  TYPE,
  SOURCE,
  LINE,
  TAG,
  RANK,
  METRIC,
  VALUE,
  THREAD,
  KIND
};

typedef struct {
  const RsMetric *metric;
  guint place; /* a location, an RsStatistic in a run that has only those, or ALL_RANKS */
  double value;
} Row;

typedef struct {
  RsView *view;
  RsValuesSpec spec;
  gsize *first_rows; /* for each interval, and one more for the end */
  guint interval;
  GArray *rows; /* of that interval */
  RsCell name;
  double *calls_factors;     /* for each metric, in that interval */
  double *values;            /* room for one for each location */
  const char **joint_labels; /* for each metric, what people read for the rank `all` */
  GStringChunk *strings;
} Values;

static void
values_free (gpointer data)
{
  Values *self = data;
  rs_view_unref (self->view);
  g_free ((gpointer) self->spec.ranks);
  g_free (self->first_rows);
  g_array_unref (self->rows);
  g_free (self->calls_factors);
  g_free (self->values);
  g_free (self->joint_labels);
  g_string_chunk_free (self->strings);
  g_free (self);
}

static void
add_row (Values *self, const RsMetric *metric, guint place, double value)
{
  Row row = { metric, place, value };
  if (isfinite (value) && value != 0)
    g_array_append_val (self->rows, row);
}

static void
add_statistics (Values *self, const RsMetric *metric)
{
  RsSpread spread = rs_view_spread (self->view, self->interval, metric);
  add_row (self, metric, RS_STATISTIC_MIN, spread.min);
  add_row (self, metric, RS_STATISTIC_MEAN, spread.mean);
  add_row (self, metric, RS_STATISTIC_MAX, spread.max);
  add_row (self, metric, RS_STATISTIC_SUM, spread.sum);
}

static void
add_ranks (Values *self, const RsMetric *metric)
{
  const RsRun *run = rs_view_get_run (self->view);
  if (self->spec.by_thread)
    rs_view_location_values (self->view, self->interval, metric, self->values);
  else
    rs_view_rank_values (self->view, self->interval, metric, self->values);
  for (guint slot = 0; slot < run->n_slots; slot++) {
    if (!rs_rank_set_has (self->spec.ranks, slot))
      continue;
    add_row (self, metric, slot, self->values[slot]);
    for (guint i = 1; self->spec.by_thread && i < rs_run_count_locations_of (run, slot); i++) {
      guint location = rs_run_location_of (run, slot, i);
      add_row (self, metric, location, self->values[location]);
    }
  }
}

static void
list_rows (Values *self, guint interval)
{
  const RsRun *run = rs_view_get_run (self->view);
  self->interval = interval;
  self->name = rs_cell_interval_name (run, &run->intervals[interval]);
  g_array_set_size (self->rows, 0);
  if (self->spec.n_levels > 0 && run->intervals[interval].level >= self->spec.n_levels)
    return;

  for (guint i = 0; i < run->metrics.n; i++) {
    const RsMetric *metric = run->metrics.items[i];
    if (self->spec.metric != NULL && metric != self->spec.metric)
      continue;
    self->calls_factors[i] = rs_calls_factor (self->view, interval, metric);
    add_row (self, metric, ALL_RANKS, rs_view_value (self->view, interval, metric));
    if (self->spec.combined_only ||
        rs_metric_is (metric, RS_METRIC_RANKLESS | RS_METRIC_LISTED_COMBINED))
      continue;
    if (run->has_only_statistics)
      add_statistics (self, metric);
    else if (rs_run_knows_ranks (run))
      add_ranks (self, metric);
  }
}

static const Row *
find_row (Values *self, gsize row)
{
  guint interval = self->interval;
  while (row < self->first_rows[interval])
    interval--;
  while (row >= self->first_rows[interval + 1])
    interval++;
  if (interval != self->interval)
    list_rows (self, interval);
  return &g_array_index (self->rows, Row, row - self->first_rows[interval]);
}

static RsCell
rank_cell (const Values *self, const Row *row)
{
  const RsRun *run = rs_view_get_run (self->view);
  if (row->place == ALL_RANKS)
    return rs_cell_labelled ("all", self->joint_labels[row->metric->index]);
  if (!run->has_only_statistics)
    return rs_cell_number (run->ranks[run->locations[row->place].slot].number);
  static const char *const ids[RS_N_STATISTICS] = { [RS_STATISTIC_MEAN] = "mean",
                                                    [RS_STATISTIC_SUM] = "sum",
                                                    [RS_STATISTIC_MIN] = "min",
                                                    [RS_STATISTIC_MAX] = "max" };
  return rs_cell_labelled (ids[row->place],
                           g_dpgettext2 (GETTEXT_PACKAGE, "over ranks", ids[row->place]));
}

static RsCell
value_cell (Values *self, const Row *row)
{
  RsCell cell = rs_cell_quantity (row->value, row->metric->unit);
  double factor = self->calls_factors[row->metric->index];
  if (row->place != ALL_RANKS && factor != 1)
    cell.label = g_string_chunk_insert_const (self->strings,
                                              rs_format (row->value * factor, cell.unit).text);
  return cell;
}

static RsCell
location_cell (const RsRun *run, const Row *row, guint column)
{
  if (row->place == ALL_RANKS || run->has_only_statistics)
    return rs_cell_empty ();
  const RsLocation *location = &run->locations[row->place];
  return column == THREAD ? rs_cell_number (location->thread)
                          : rs_cell_labelled (rs_location_kind_id (location->kind),
                                              rs_location_kind_label (location->kind));
}

static RsCell
values_cell (gpointer data, gsize row_index, guint column)
{
  Values *self = data;
  const RsRun *run = rs_view_get_run (self->view);
  const Row *row = find_row (self, row_index);
  const RsInterval *interval = &run->intervals[self->interval];
  switch (column) {
  case INTERVAL:
    return rs_cell_number (self->interval);
  case PARENT:
    return rs_cell_parent (interval);
  case LEVEL:
    return rs_cell_number (interval->level);
  case NAME:
    return self->name;
  case TYPE:
    return rs_cell_text (interval->type);
  case SOURCE:
    return rs_cell_text (interval->source);
  case LINE:
    return rs_cell_line (interval);
  case TAG:
    return rs_cell_text (interval->tag);
  case RANK:
    return rank_cell (self, row);
  case METRIC:
    return rs_cell_text (row->metric->id);
  case VALUE:
    return value_cell (self, row);
  default:
    return location_cell (run, row, column);
  }
}

static void
label_joint_rows (Values *self, const RsRun *run)
{
  self->joint_labels = g_new (const char *, run->metrics.n + 1);
  for (guint i = 0; i < run->metrics.n; i++) {
    const char *statistic = rs_metric_statistic (run->metrics.items[i], run);
    g_autofree char *label = statistic != NULL
                                 ? g_strdup_printf ("%s (%s)", C_ ("ranks", "all"), statistic)
                                 : g_strdup (C_ ("ranks", "all"));
    self->joint_labels[i] = g_string_chunk_insert_const (self->strings, label);
  }
}

RsTable *
rs_values_table_new (RsRun *run, const RsValuesSpec *spec)
{
  const RsColumnFlags data_text = RS_COLUMN_DATA_ONLY | RS_COLUMN_TEXT;
  Values *self = g_new0 (Values, 1);
  self->view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  if (spec != NULL)
    self->spec = *spec;
  self->spec.ranks = rs_rank_set_copy (self->spec.ranks);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->calls_factors = g_new (double, run->metrics.n);
  self->values = g_new (double, run->n_locations);
  self->strings = g_string_chunk_new (256);
  label_joint_rows (self, run);
  self->first_rows = g_new0 (gsize, run->n_intervals + 1);
  for (guint i = 0; i < run->n_intervals; i++) {
    list_rows (self, i);
    self->first_rows[i + 1] = self->first_rows[i] + self->rows->len;
  }

  RsTable *table = rs_table_new_computed (_ ("Values"), self->first_rows[run->n_intervals],
                                          values_cell, self, values_free);
  rs_table_add_column (table, "interval", "#", RS_UNIT_NONE, 0);
  rs_table_add_column (table, "parent", NULL, RS_UNIT_NONE, RS_COLUMN_DATA_ONLY);
  rs_table_add_column (table, "level", NULL, RS_UNIT_NONE, RS_COLUMN_DATA_ONLY);
  rs_table_add_column (table, "name", _ ("Interval"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  rs_table_add_column (table, "type", NULL, RS_UNIT_NONE, data_text);
  rs_table_add_column (table, "source", NULL, RS_UNIT_NONE, data_text);
  rs_table_add_column (table, "line", NULL, RS_UNIT_NONE, RS_COLUMN_DATA_ONLY);
  rs_table_add_column (table, "tag", NULL, RS_UNIT_NONE, data_text);
  rs_table_add_column (table, "rank", _ ("Rank"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "metric", _ ("Metric"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  rs_table_add_column (table, "value", _ ("Value"), RS_UNIT_NONE, 0);
  if (self->spec.by_thread) {
    rs_table_add_column (table, "thread", _ ("Thread"), RS_UNIT_NONE, 0);
    rs_table_add_column (table, "kind", _ ("Kind"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  }
  return table;
}
