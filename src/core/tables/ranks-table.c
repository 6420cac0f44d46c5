/* One interval on each rank. */
#include "core/tables/detail-tables.h"

#include <glib/gi18n-lib.h>

#include "core/analysis/quantity.h"
#include "core/tables/cells.h"

enum {
  RANK,
  HOST,
  FIRST_METRIC
};

typedef struct {
  RsRun *run;
  guint *slots;          /* for each row */
  double *values;        /* for each metric's column, a value for each slot of the run */
  double *calls_factors; /* for each metric's column; see rs_calls_factor */
  GStringChunk *strings;
} Ranks;

static void
ranks_free (gpointer data)
{
  Ranks *self = data;
  rs_run_unref (self->run);
  g_free (self->slots);
  g_free (self->values);
  g_free (self->calls_factors);
  g_string_chunk_free (self->strings);
  g_free (self);
}

static RsCell
ranks_cell (gpointer data, gsize row, guint column)
{
  const Ranks *self = data;
  guint slot = self->slots[row];
  if (column == RANK)
    return rs_cell_rank (self->run, slot);
  if (column == HOST)
    return rs_cell_text (self->run->ranks[slot].host);
  RsCell cell =
      rs_cell_number (self->values[(gsize) (column - FIRST_METRIC) * self->run->n_slots + slot]);
  double factor = self->calls_factors[column - FIRST_METRIC];
  if (factor != 1)
    cell.label = g_string_chunk_insert_const (self->strings,
                                              rs_format (cell.number * factor, RS_UNIT_COUNT).text);
  return cell;
}

static void
add_metric (RsTable *table, Ranks *self, RsView *view, guint interval, const RsMetric *metric)
{
  guint column = rs_table_get_n_columns (table);
  double *values = self->values + (gsize) (column - FIRST_METRIC) * self->run->n_slots;
  rs_view_rank_values (view, interval, metric, values);
  rs_table_add_column (table, metric->id, rs_metric_label (metric), metric->unit, 0);
  self->calls_factors[column - FIRST_METRIC] = rs_calls_factor (view, interval, metric);
}

RsTable *
rs_ranks_table_new (RsView *view, guint interval)
{
  RsRun *run = rs_view_get_run (view);
  Ranks *self = g_new0 (Ranks, 1);
  self->run = rs_run_ref (run);
  self->slots = g_new (guint, run->n_slots);
  self->values = g_new (double, (gsize) run->metrics.n * run->n_slots);
  self->calls_factors = g_new (double, run->metrics.n);
  self->strings = g_string_chunk_new (64);
  guint n_rows = 0;
  for (guint slot = 0; slot < run->n_slots && rs_run_knows_ranks (run); slot++)
    if (rs_rank_set_has (rs_view_get_ranks (view), slot) &&
        rs_view_has_interval (view, interval, slot))
      self->slots[n_rows++] = slot;

  RsTable *table = rs_table_new_computed (_ ("Ranks"), n_rows, ranks_cell, self, ranks_free);
  rs_table_add_column (table, "rank", _ ("Rank"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "host", _ ("Host"), RS_UNIT_NONE,
                       RS_COLUMN_TEXT | RS_COLUMN_DATA_ONLY);
  for (guint i = 0; i < run->metrics.n && n_rows > 0; i++) {
    const RsMetric *metric = run->metrics.items[i];
    if (!rs_metric_is (metric, RS_METRIC_RANKLESS) && metric->role != RS_ROLE_TOTAL_TIME &&
        rs_metric_is_telling (view, interval, metric))
      add_metric (table, self, view, interval, metric);
  }
  return rs_table_unless_empty (table);
}
