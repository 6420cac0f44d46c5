/* The aligned tree of a comparison for CSV and JSON. The long form has a row for each experiment
 * and interval. The wide form has a row for each interval, and columns for each experiment. */
#include "core/tables/compare/compare-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/compare/aligned-means.h"
#include "core/analysis/names.h"
#include "core/tables/compare/aligned-cells.h"

typedef struct {
  guint row;
  guint experiment;
} Place;

typedef struct {
  RsComparison *comparison;
  GArray *places;
  GStringChunk *strings;
  GString *path;
  RsRowChange last; /* a cache, since neighbouring cells mostly need the same change */
  guint path_column;
} Tree;

enum {
  WIDE_INTERVAL,
  WIDE_LEVEL,
  WIDE_NAME,
  WIDE_BASE,
  N_LEADING_COLUMNS
};

enum {
  EXPERIMENT_VALUE,
  EXPERIMENT_DELTA,
  EXPERIMENT_RATIO,
  EXPERIMENT_CHANGE,
  N_EXPERIMENT_COLUMNS
};

static Tree *
tree_new (RsComparison *comparison)
{
  Tree *self = g_new0 (Tree, 1);
  *self = (Tree){ rs_comparison_ref (comparison), g_array_new (FALSE, FALSE, sizeof (Place)),
                  g_string_chunk_new (256),       g_string_new (NULL),
                  { .row = RS_NO_INTERVAL },      0 };
  return self;
}

static void
tree_free (gpointer data)
{
  Tree *self = data;
  rs_comparison_unref (self->comparison);
  g_array_unref (self->places);
  g_string_chunk_free (self->strings);
  g_string_free (self->path, TRUE);
  g_free (self);
}

static const RsChange *
change_at (Tree *self, guint row, guint experiment)
{
  if (self->last.row != row || self->last.experiment != experiment)
    self->last =
        (RsRowChange){ row, experiment, rs_comparison_change (self->comparison, row, experiment) };
  return &self->last.change;
}

/* Lists the rows that the experiment or the baseline has, or every row for RS_ALL_EXPERIMENTS. */
static void
list_rows (Tree *self, guint top, guint n_levels, guint experiment)
{
  const RsAlignedRuns *aligned_runs = self->comparison->aligned_runs;
  const RsTreeNode *rows = aligned_runs->alignment->tree->nodes;
  for (guint row = top; row < rows[top].end;) {
    gboolean shown = (n_levels == 0 || rows[row].depth < n_levels) &&
                     (experiment == RS_ALL_EXPERIMENTS ||
                      rs_aligned_runs_reaches (aligned_runs, row, experiment) ||
                      rs_aligned_runs_reaches (aligned_runs, row, self->comparison->baseline));
    if (shown)
      g_array_append_vals (self->places, &(Place){ row, experiment }, 1);
    row = shown ? row + 1 : rows[row].end;
  }
}

static RsCell
line_cell (const RsInterval *interval)
{
  return interval != NULL ? rs_cell_line (interval) : rs_cell_empty ();
}

static RsCell
name_cell (const Tree *self, guint row, const RsInterval *interval)
{
  guint top = g_array_index (self->places, Place, 0).row;
  RsCell cell = rs_cell_row_name (self->comparison->aligned_runs, row);
  /* The interval's name differs from the row's if it was renamed, or if it is named after its line
   * and has moved. */
  if (!g_str_equal (cell.text, interval->name))
    cell = rs_cell_labelled (interval->name, interval->label);
  const RsTreeNode *rows = self->comparison->aligned_runs->alignment->tree->nodes;
  cell.indent = rows[row].depth - rows[top].depth;
  return cell;
}

static const RsColumn long_columns[] = {
  { "run", N_ ("Run"), RS_UNIT_NONE, RS_COLUMN_TEXT },
  { "interval", "#", RS_UNIT_NONE, 0 },
  { "level", NULL, RS_UNIT_NONE, RS_COLUMN_DATA_ONLY },
  { "name", N_ ("Interval"), RS_UNIT_NONE, RS_COLUMN_TEXT },
  { "status", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY },
  { "base_line", NULL, RS_UNIT_NONE, RS_COLUMN_DATA_ONLY },
  { "line", NULL, RS_UNIT_NONE, RS_COLUMN_DATA_ONLY },
  { "base_time", N_ ("Baseline"), RS_UNIT_SECONDS, 0 },
  { "time", N_ ("Value"), RS_UNIT_SECONDS, 0 },
  { "delta", N_ ("Difference"), RS_UNIT_SECONDS, RS_COLUMN_CHANGE },
  { "ratio", N_ ("Change"), RS_UNIT_FACTOR, 0 },
  { "verdict", N_ ("Verdict"), RS_UNIT_NONE, RS_COLUMN_TEXT },
  { "change", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY },
  { "change_low", NULL, RS_UNIT_SHARE, RS_COLUMN_DATA_ONLY },
  { "change_high", NULL, RS_UNIT_SHARE, RS_COLUMN_DATA_ONLY },
  { "base_repeats", NULL, RS_UNIT_COUNT, RS_COLUMN_DATA_ONLY },
  { "base_min", NULL, RS_UNIT_SECONDS, RS_COLUMN_DATA_ONLY },
  { "base_max", NULL, RS_UNIT_SECONDS, RS_COLUMN_DATA_ONLY },
  { "repeats", NULL, RS_UNIT_COUNT, RS_COLUMN_DATA_ONLY },
  { "min", NULL, RS_UNIT_SECONDS, RS_COLUMN_DATA_ONLY },
  { "max", NULL, RS_UNIT_SECONDS, RS_COLUMN_DATA_ONLY },
  { "parent", NULL, RS_UNIT_NONE, RS_COLUMN_DATA_ONLY },
  { "metric", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY },
  { "unit", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY },
  { "base_mean", NULL, RS_UNIT_SECONDS, RS_COLUMN_DATA_ONLY },
  { "mean", NULL, RS_UNIT_SECONDS, RS_COLUMN_DATA_ONLY },
  { "path", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY },
};

enum {
  LONG_PATH = G_N_ELEMENTS (long_columns) - 1,
  LONG_MEAN = LONG_PATH - 1,
  LONG_BASE_MEAN = LONG_MEAN - 1,
};

static RsCell
mean_cell (const RsComparison *comparison, guint row, guint experiment)
{
  if (!rs_metric_adds_up (comparison->measure.metric))
    return rs_cell_empty ();
  g_autoptr (GArray) means = rs_aligned_runs_means (comparison->aligned_runs, &row, 1, experiment,
                                                    comparison->measure, FALSE);
  return rs_cell_number (rs_repeats_of (means).median);
}

static RsCell
path_cell (Tree *self, guint row)
{
  rs_tree_node_path (self->comparison->aligned_runs->alignment->tree, row, self->path);
  return rs_cell_text (self->path->str);
}

static RsCell
long_cell (gpointer data, gsize index, guint column)
{
  Tree *self = data;
  const RsComparison *comparison = self->comparison;
  const RsMetric *metric = comparison->measure.metric;
  Place place = g_array_index (self->places, Place, index);
  if (column == LONG_PATH)
    return path_cell (self, place.row);
  if (column >= LONG_BASE_MEAN)
    return mean_cell (comparison, place.row,
                      column == LONG_MEAN ? place.experiment : comparison->baseline);
  const RsTreeNode *row = &comparison->aligned_runs->alignment->tree->nodes[place.row];
  const RsInterval *base =
      rs_aligned_runs_interval (comparison->aligned_runs, place.row, comparison->baseline);
  const RsInterval *own =
      rs_aligned_runs_interval (comparison->aligned_runs, place.row, place.experiment);
  const RsChange *change = change_at (self, place.row, place.experiment);
  const RsCell cells[LONG_BASE_MEAN] = {
    rs_cell_labelled (comparison->plain_labels[place.experiment],
                      comparison->labels[place.experiment]),
    rs_cell_number (place.row),
    rs_cell_number (row->depth),
    name_cell (self, place.row, own != NULL ? own : row->interval),
    rs_cell_word (rs_status_word (change->status)),
    line_cell (base),
    line_cell (own),
    rs_cell_number (change->base.median),
    rs_cell_number (change->value.median),
    rs_cell_number (change->delta),
    comparison->for_people ? rs_cell_change (change, metric, self->strings)
                           : rs_cell_number (change->ratio),
    rs_cell_word (rs_verdict_word (change->verdict)),
    rs_cell_word (rs_trend_word (change->trend, metric)),
    rs_cell_number (change->low),
    rs_cell_number (change->high),
    rs_cell_number (change->base.n),
    rs_cell_number (change->base.min),
    rs_cell_number (change->base.max),
    rs_cell_number (change->value.n),
    rs_cell_number (change->value.min),
    rs_cell_number (change->value.max),
    rs_cell_number (row->parent != RS_NO_INTERVAL ? (double) row->parent : NAN),
    rs_cell_text (metric->id),
    rs_cell_text (rs_unit_id (metric->unit)),
  };
  return cells[column];
}

static char *
write_title (const RsComparison *comparison)
{
  const RsMetric *metric = comparison->measure.metric;
  return g_strdup_printf (_ ("%s by interval (%s)"), rs_metric_label (metric),
                          rs_comparison_statistic (comparison, metric));
}

RsTable *
rs_compare_table_new (RsComparison *comparison, guint row, guint n_levels)
{
  Tree *self = tree_new (comparison);
  for (guint experiment = 0; experiment < comparison->n_experiments; experiment++)
    if (experiment != comparison->baseline)
      list_rows (self, row, n_levels, experiment);
  g_autofree char *title = write_title (comparison);
  RsTable *table = rs_table_new_computed (title, self->places->len, long_cell, self, tree_free);
  rs_table_add_columns (table, long_columns, G_N_ELEMENTS (long_columns),
                        comparison->measure.metric->unit);
  return table;
}

static guint
experiment_of (const RsComparison *comparison, guint column)
{
  guint experiment = (column - N_LEADING_COLUMNS) / N_EXPERIMENT_COLUMNS;
  if (column < N_LEADING_COLUMNS || experiment + 1 >= comparison->n_experiments)
    return comparison->baseline;
  return experiment + (experiment >= comparison->baseline);
}

static RsCell
wide_cell (gpointer data, gsize index, guint column)
{
  Tree *self = data;
  guint row = g_array_index (self->places, Place, index).row;
  const RsTreeNode *node = &self->comparison->aligned_runs->alignment->tree->nodes[row];
  if (column == self->path_column)
    return path_cell (self, row);
  if (column == WIDE_NAME)
    return name_cell (self, row, node->interval);
  if (column < WIDE_BASE)
    return rs_cell_number (column == WIDE_INTERVAL ? row : node->depth);

  const RsChange *change = change_at (self, row, experiment_of (self->comparison, column));
  switch (column == WIDE_BASE ? EXPERIMENT_VALUE
                              : (column - N_LEADING_COLUMNS) % N_EXPERIMENT_COLUMNS) {
  case EXPERIMENT_VALUE:
    return rs_cell_number (change->value.median);
  case EXPERIMENT_DELTA:
    return rs_cell_number (change->delta);
  case EXPERIMENT_RATIO:
    return rs_cell_number (change->ratio);
  default:
    return rs_cell_word (change->status != RS_STATUS_MATCHED
                             ? rs_status_word (change->status)
                             : rs_trend_word (change->trend, self->comparison->measure.metric));
  }
}

RsTable *
rs_side_by_side_table_new (RsComparison *comparison, guint row, guint n_levels)
{
  Tree *self = tree_new (comparison);
  list_rows (self, row, n_levels, RS_ALL_EXPERIMENTS);
  const RsMetric *metric = comparison->measure.metric;
  g_autofree char *title = write_title (comparison);
  RsTable *table = rs_table_new_computed (title, self->places->len, wide_cell, self, tree_free);
  rs_table_add_column (table, "interval", "#", RS_UNIT_NONE, 0);
  rs_table_add_column (table, "level", NULL, RS_UNIT_NONE, RS_COLUMN_DATA_ONLY);
  rs_table_add_column (table, "name", _ ("Interval"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  rs_table_add_column (table, "base_time", comparison->labels[comparison->baseline], metric->unit,
                       0);
  for (guint experiment = 0; experiment < comparison->n_experiments; experiment++) {
    const RsColumn columns[N_EXPERIMENT_COLUMNS] = {
      { "time", comparison->labels[experiment], metric->unit, 0 },
      { "delta", _ ("Difference"), metric->unit, RS_COLUMN_CHANGE },
      { "ratio", _ ("Ratio"), RS_UNIT_FACTOR, 0 },
      { "change", _ ("Change"), RS_UNIT_NONE, RS_COLUMN_TEXT },
    };
    for (guint i = 0; experiment != comparison->baseline && i < N_EXPERIMENT_COLUMNS; i++) {
      g_autofree char *id = g_strdup_printf ("%s_%u", columns[i].id, experiment);
      rs_table_add_column (table, id, columns[i].label, columns[i].unit, columns[i].flags);
    }
  }
  self->path_column = rs_table_get_n_columns (table);
  rs_table_add_column (table, "path", NULL, RS_UNIT_NONE, RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY);
  return table;
}
