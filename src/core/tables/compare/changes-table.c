/* The aligned tree as people see it. */
#include "core/tables/compare/compare-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/outline-fold.h"
#include "core/base/text.h"
#include "core/tables/compare/aligned-cells.h"

#define FIGURE_SPACE "\u2007"
#define REMARK_WIDTH 8

typedef enum {
  FIELD_INTERVAL,
  FIELD_NAME,
  FIELD_VALUE,
  FIELD_DELTA,
  FIELD_CHANGE,
  FIELD_SLOWEST,
  FIELD_VALUE_AND_CHANGE,
} Field;

typedef struct {
  Field field;
  guint experiment;
} Column;

typedef struct {
  RsChangeOutline *outline;
  RsTree *rows;
  GArray *columns;
  GStringChunk *strings;
} Changes;

static void
changes_free (gpointer data)
{
  Changes *self = data;
  rs_change_outline_free (self->outline);
  rs_tree_unref (self->rows);
  g_array_unref (self->columns);
  g_string_chunk_free (self->strings);
  g_free (self);
}

/* Frees the text, and returns a copy that lasts as long as the table. */
static const char *
keep (Changes *self, char *text)
{
  g_autofree char *taken = text;
  return g_string_chunk_insert_const (self->strings, taken);
}

static RsCell
name_cell (Changes *self, const RsTreeNode *node)
{
  const RsComparison *comparison = self->outline->comparison;
  const GArray *experiments = self->outline->experiments;
  if (rs_outline_is_fold (node))
    return (RsCell){ NAN, keep (self, rs_outline_name (NULL, node)), .indent = node->depth };
  guint renamer = comparison->baseline;
  for (guint i = 0; i < experiments->len; i++)
    if (rs_comparison_new_name (comparison, node->item, g_array_index (experiments, guint, i)))
      renamer = g_array_index (experiments, guint, i);
  return (RsCell){ NAN, node->interval->name,
                   keep (self, rs_comparison_row_name (comparison, node->item, renamer)),
                   .indent = node->depth };
}

/* "94.0 ms  −84%". The padding lines up the values in a column whose text ends at the right. */
static RsCell
value_and_change_cell (Changes *self, const RsChange *change)
{
  const RsMetric *metric = self->outline->comparison->measure.metric;
  RsShortText remark = rs_change_format (change, metric);
  GString *text = g_string_new (FIGURE_SPACE);
  g_string_append (text, rs_format (change->value.median, metric->unit).text);
  for (guint width = MIN (rs_text_width (remark.text), REMARK_WIDTH - 1); width < REMARK_WIDTH;
       width++)
    g_string_append (text, FIGURE_SPACE);
  g_string_append (text, remark.text);
  return (RsCell){ .number = change->delta, .label = keep (self, g_string_free (text, FALSE)) };
}

static RsCell
changes_cell (gpointer data, gsize row, guint column_index)
{
  Changes *self = data;
  const RsComparison *comparison = self->outline->comparison;
  const RsTreeNode *node = rs_tree_find (self->outline->tree, self->rows->nodes[row].item);
  Column column = g_array_index (self->columns, Column, column_index);
  if (column.field == FIELD_NAME)
    return name_cell (self, node);
  if (column.field == FIELD_INTERVAL || column.field == FIELD_SLOWEST) {
    if (rs_outline_is_fold (node))
      return rs_cell_text ("");
    return rs_cell_number (
        column.field == FIELD_INTERVAL
            ? node->item
            : rs_comparison_combined_change (comparison, node->item, column.experiment).delta);
  }
  RsChange change = rs_change_outline_get (self->outline, node, column.experiment);
  if (column.field == FIELD_VALUE_AND_CHANGE)
    return value_and_change_cell (self, &change);
  if (column.field != FIELD_CHANGE)
    return rs_cell_number (column.field == FIELD_VALUE ? change.value.median : change.delta);
  RsCell cell = rs_cell_change (&change, comparison->measure.metric, self->strings);
  if (change.verdict != RS_VERDICT_NONE && change.verdict != RS_VERDICT_TOO_FEW_REPEATS)
    cell.label =
        keep (self, g_strdup_printf ("%s, %s", cell.label, rs_verdict_word (change.verdict).label));
  return cell;
}

static void
add_column (RsTable *table, Changes *self, Column column, RsColumn heading)
{
  g_array_append_val (self->columns, column);
  rs_table_add_column (table, heading.id, heading.label, heading.unit, heading.flags);
}

static void
add_columns (RsTable *table, Changes *self)
{
  const RsComparison *comparison = self->outline->comparison;
  const GArray *experiments = self->outline->experiments;
  RsUnit unit = comparison->measure.metric->unit;
  add_column (table, self, (Column){ FIELD_INTERVAL, 0 },
              (RsColumn){ "interval", "#", RS_UNIT_NONE, 0 });
  add_column (table, self, (Column){ FIELD_NAME, 0 },
              (RsColumn){ "name", _ ("Interval"), RS_UNIT_NONE, RS_COLUMN_TEXT });
  add_column (table, self, (Column){ FIELD_VALUE, comparison->baseline },
              (RsColumn){ "base_time", comparison->labels[comparison->baseline], unit, 0 });
  for (guint i = 0; experiments->len > 1 && i < experiments->len; i++) {
    guint experiment = g_array_index (experiments, guint, i);
    g_autofree char *id = g_strdup_printf ("delta_%u", experiment);
    add_column (table, self, (Column){ FIELD_VALUE_AND_CHANGE, experiment },
                (RsColumn){ id, comparison->labels[experiment], unit, RS_COLUMN_CHANGE });
  }
  if (experiments->len > 1)
    return;
  guint other = g_array_index (experiments, guint, 0);
  add_column (table, self, (Column){ FIELD_VALUE, other },
              (RsColumn){ "time", comparison->labels[other], unit, 0 });
  add_column (table, self, (Column){ FIELD_DELTA, other },
              (RsColumn){ "delta", _ ("Difference"), unit, RS_COLUMN_CHANGE });
  add_column (table, self, (Column){ FIELD_CHANGE, other },
              (RsColumn){ "ratio", _ ("Change"), RS_UNIT_FACTOR, 0 });
  if (!self->outline->flat && rs_comparison_has_slowest_rank (comparison))
    add_column (table, self, (Column){ FIELD_SLOWEST, other },
                (RsColumn){ "slowest_delta", _ ("Δ slowest rank"), unit, RS_COLUMN_CHANGE });
}

RsTable *
rs_changes_table_new (RsChangeOutline *outline, gboolean lists_folded)
{
  const RsMetric *metric = outline->comparison->measure.metric;
  Changes *self = g_new0 (Changes, 1);
  *self = (Changes){ outline,
                     lists_folded ? rs_tree_ref (outline->tree)
                                  : rs_outline_close_folds (outline->tree),
                     g_array_new (FALSE, FALSE, sizeof (Column)), g_string_chunk_new (1024) };
  const char *statistic = rs_comparison_statistic (outline->comparison, metric);
  g_autofree char *title =
      outline->flat
          ? g_strdup_printf (_ ("%s by region, without children (%s)"), rs_metric_label (metric),
                             statistic)
          : g_strdup_printf (_ ("%s by interval (%s)"), rs_metric_label (metric), statistic);
  RsTable *table =
      rs_table_new_computed (title, self->rows->n_nodes, changes_cell, self, changes_free);
  rs_table_set_tree (table, self->rows);
  add_columns (table, self);
  return table;
}

double
rs_changes_table_tone (const RsChangeOutline *outline, guint item, guint column)
{
  /* The columns of the experiments follow the number, the name and the baseline. */
  const guint first = 3;
  guint n = outline->experiments->len;
  if (n > 1 ? column < first : column != first + 1 && column != first + 2)
    return 0;
  guint experiment = g_array_index (outline->experiments, guint, n > 1 ? column - first : 0);
  RsChange change = rs_change_outline_get (outline, rs_tree_find (outline->tree, item), experiment);
  return rs_comparison_tone (outline->comparison, &change, outline->largest);
}
