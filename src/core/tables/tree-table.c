#include "core/tables/run-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/breakdown.h"
#include "core/analysis/known-values.h"
#include "core/analysis/names.h"

typedef enum {
  FIELD_INTERVAL,
  FIELD_PARENT,
  FIELD_LEVEL,
  FIELD_NAME,
  FIELD_QUANTITY,
  FIELD_SHOWN_QUANTITY,
  FIELD_MAIN_LOSS,
  FIELD_TYPE,
  FIELD_SOURCE,
  FIELD_LINE,
  FIELD_TAG,
  FIELD_CALLERS,
  FIELD_SHORT_CALLERS,
  FIELD_PATH,
} Field;

typedef struct {
  Field field;
  RsQuantity quantity;
} Column;

typedef struct {
  RsView *view;
  RsTree *outline;
  RsTree *rows; /* the outline without what lies inside its folds */
  GArray *columns;
  GStringChunk *strings;
  /* Of the last row asked for; keeping all paths could take more memory than the run. */
  GString *path;
} Tree;

static void
tree_free (gpointer data)
{
  Tree *self = data;
  rs_view_unref (self->view);
  rs_tree_unref (self->outline);
  g_array_unref (self->columns);
  g_string_chunk_free (self->strings);
  rs_tree_unref (self->rows);
  g_string_free (self->path, TRUE);
  g_free (self);
}

/* Text has no room for a stacked bar, so it names the largest part that is not useful work. */
static RsCell
main_loss_cell (Tree *self, guint interval)
{
  const RsMetricSet *metrics = &rs_view_get_run (self->view)->metrics;
  RsBreakdown breakdown = rs_view_mean_breakdown (self->view, interval);
  const RsMetric *largest = NULL;
  double share = 0.005;
  for (guint i = 0; i < metrics->n_parts && breakdown.whole > 0; i++) {
    if (!rs_metric_is (metrics->parts[i], RS_METRIC_USEFUL) &&
        breakdown.parts[i] / breakdown.whole > share) {
      largest = metrics->parts[i];
      share = breakdown.parts[i] / breakdown.whole;
    }
  }
  if (largest == NULL)
    return rs_cell_empty ();
  g_autofree char *text = g_strdup_printf ("%s %.0f%%", rs_metric_label (largest), 100 * share);
  return rs_cell_text (g_string_chunk_insert_const (self->strings, text));
}

static RsCell
callers_cell (Tree *self, guint interval, gboolean is_short)
{
  const RsRun *run = rs_view_get_run (self->view);
  RsMembers members = rs_tree_find (self->outline, interval)->members;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < members.n; i++) {
    guint parent = run->intervals[members.at[i].interval].parent;
    if (parent == RS_NO_INTERVAL)
      continue;
    const char *name =
        is_short ? rs_short_name (run, &run->intervals[parent]) : run->intervals[parent].name;
    if (g_hash_table_add (seen, (gpointer) name))
      g_string_append_printf (names, "%s%s", names->len > 0 ? "; " : "", name);
  }
  return rs_cell_text (g_string_chunk_insert_const (self->strings, names->str));
}

static RsCell
fold_cell (Tree *self, const RsTreeNode *node, const Column *column)
{
  if (column->field == FIELD_NAME) {
    g_autofree char *name = rs_outline_name (self->view, node);
    RsCell cell = rs_cell_text (g_string_chunk_insert_const (self->strings, name));
    cell.indent = node->depth;
    return cell;
  }
  double sum = column->field == FIELD_SHOWN_QUANTITY
                   ? rs_outline_value (self->view, self->outline, node, &column->quantity)
                   : NAN;
  return isnan (sum) ? rs_cell_text ("") : rs_cell_number (sum);
}

static RsCell
tree_cell (gpointer data, gsize row, guint column_index)
{
  Tree *self = data;
  RsView *view = self->view;
  guint item = self->rows->nodes[row].item;
  const Column *column = &g_array_index (self->columns, Column, column_index);
  const RsTreeNode *shown = rs_tree_find (self->outline, item);
  if (rs_outline_is_fold (shown))
    return fold_cell (self, shown, column);

  const RsTree *tree = rs_view_get_tree (view);
  const RsTreeNode *node = rs_tree_find (tree, item);
  switch (column->field) {
  case FIELD_INTERVAL:
    /* A caller's row has a number that means nothing outside this table. */
    return (RsCell){ .number = item,
                     .label = item >= rs_view_get_run (view)->n_intervals ? "" : NULL };
  case FIELD_PARENT:
    return node->parent != RS_NO_NODE ? rs_cell_number (tree->nodes[node->parent].item)
                                      : rs_cell_empty ();
  case FIELD_LEVEL:
    return rs_cell_number (node->depth);
  case FIELD_NAME: {
    RsCell cell = rs_cell_interval_name (rs_view_get_run (view), node->interval);
    cell.indent = shown->depth;
    return cell;
  }
  case FIELD_QUANTITY:
    return rs_cell_number (rs_quantity_value (&column->quantity, view, item));
  case FIELD_SHOWN_QUANTITY:
    return rs_cell_number (rs_quantity_shown (&column->quantity, view, item));
  case FIELD_MAIN_LOSS:
    return main_loss_cell (self, item);
  case FIELD_TYPE:
    return rs_cell_text (node->interval->type);
  case FIELD_SOURCE:
    return rs_cell_text (node->interval->source);
  case FIELD_LINE:
    return rs_cell_line (node->interval);
  case FIELD_TAG:
    return rs_cell_text (node->interval->tag);
  case FIELD_CALLERS:
  case FIELD_SHORT_CALLERS:
    return callers_cell (self, item, column->field == FIELD_SHORT_CALLERS);
  case FIELD_PATH:
    rs_tree_node_path (tree, tree->node_of_item[item], self->path);
    return rs_cell_text (self->path->str);
  }
  return rs_cell_empty ();
}

static void
add_field (RsTable *table, Tree *self, Field field, const char *id, const char *label,
           RsColumnFlags flags)
{
  Column column = { .field = field };
  g_array_append_val (self->columns, column);
  rs_table_add_column (table, id, label, RS_UNIT_NONE, flags);
}

static void
add_quantity (RsTable *table, Tree *self, Field field, const char *id)
{
  const RsRun *run = rs_view_get_run (self->view);
  Column column = { .field = field };
  id = field == FIELD_SHOWN_QUANTITY ? rs_known_quantity (self->view, id) : id;
  if (!rs_quantity_find (run, id, &column.quantity))
    return;
  if (field == FIELD_SHOWN_QUANTITY) {
    rs_quantity_replace_time (&column.quantity, run, rs_run_stand_in_for_time (run));
    if (column.quantity.metric == NULL)
      return;
  }
  for (guint i = 0; i < self->columns->len; i++) {
    const Column *other = &g_array_index (self->columns, Column, i);
    if (other->field == field && g_str_equal (other->quantity.id, id))
      return;
  }
  g_array_append_val (self->columns, column);
  gboolean leads = column.quantity.kind == RS_QUANTITY_MEAN && !column.quantity.is_share;
  /* The window shows in a chooser which metric replaces time. Text must say it in the heading. */
  g_autofree char *heading = leads && column.quantity.metric != rs_run_role (run, RS_ROLE_WALL_TIME)
                                 ? g_strdup_printf (rs_run_is_serial (run) ? "%s" : _ ("%s (mean)"),
                                                    rs_metric_label (column.quantity.metric))
                                 : rs_quantity_heading (&column.quantity, run);
  rs_table_add_column (table, id, heading, column.quantity.unit,
                       field == FIELD_QUANTITY ? RS_COLUMN_DATA_ONLY : RS_COLUMN_PEOPLE_ONLY);
}

static void
add_quantities (RsTable *table, Tree *self, Field field, const char *const *ids)
{
  for (guint i = 0; ids != NULL && ids[i] != NULL; i++)
    add_quantity (table, self, field, ids[i]);
}

/* Adds the main metric of a run that has no times, and then the columns that the user asked for. */
static void
add_further_quantities (RsTable *table, Tree *self, Field field, const char *const *more_ids)
{
  const RsRun *run = rs_view_get_run (self->view);
  const RsMetric *main_metric = rs_run_main_metric (run);
  if (main_metric != NULL && main_metric->role != RS_ROLE_WALL_TIME &&
      (field == FIELD_QUANTITY || rs_run_stand_in_for_time (run) == NULL))
    add_quantity (table, self, field, main_metric->id);
  add_quantities (table, self, field, more_ids);
}

static void
add_defined_metrics (RsTable *table, Tree *self, Field field)
{
  const RsMetricSet *metrics = &rs_view_get_run (self->view)->metrics;
  for (guint i = 0; i < metrics->n; i++)
    if (metrics->items[i]->formula != NULL)
      add_quantity (table, self, field, metrics->items[i]->id);
}

#define IDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* New columns go last, so that scripts which count columns keep working. */
static void
add_data_columns (RsTable *table, Tree *self, const char *const *more_ids)
{
  const RsRun *run = rs_view_get_run (self->view);
  const RsColumnFlags data_text = RS_COLUMN_DATA_ONLY | RS_COLUMN_TEXT;
  add_quantities (table, self, FIELD_QUANTITY,
                  IDS ("time", "own_time", "calls", "efficiency", "load_balance"));
  for (guint i = 0; i < run->metrics.n_parts; i++)
    add_quantity (table, self, FIELD_QUANTITY, run->metrics.parts[i]->id);
  add_quantities (table, self, FIELD_QUANTITY, IDS ("share", "lost_time"));
  add_further_quantities (table, self, FIELD_QUANTITY, more_ids);
  add_field (table, self, FIELD_TYPE, "type", NULL, data_text);
  add_field (table, self, FIELD_SOURCE, "source", NULL, data_text);
  add_field (table, self, FIELD_LINE, "line", NULL, RS_COLUMN_DATA_ONLY);
  add_field (table, self, FIELD_TAG, "tag", NULL, data_text);
  if (rs_view_is_flat (self->view))
    add_field (table, self, FIELD_CALLERS, "callers", NULL, data_text);
  add_quantities (table, self, FIELD_QUANTITY, IDS ("mean_time", "mean_own_time", "mean_share"));
  add_field (table, self, FIELD_PATH, "path", NULL, data_text);
  add_defined_metrics (table, self, FIELD_QUANTITY);
}

static void
add_columns_for_people (RsTable *table, Tree *self, const char *const *more_ids)
{
  const RsRun *run = rs_view_get_run (self->view);
  const RsColumnFlags people_text = RS_COLUMN_PEOPLE_ONLY | RS_COLUMN_TEXT;
  RsViewFlags flags = rs_view_get_flags (self->view);
  add_quantities (table, self, FIELD_SHOWN_QUANTITY,
                  (flags & RS_VIEW_OWN) ? IDS ("mean_own_time", "mean_share")
                  : rs_view_is_flat (self->view)
                      ? IDS ("mean_own_time", "mean_own_share", "mean_time")
                      : IDS ("mean_time", "mean_share", "mean_own_time"));
  add_quantities (table, self, FIELD_SHOWN_QUANTITY,
                  rs_run_is_serial (run)
                      ? IDS ("mean_calls", "efficiency")
                      : IDS ("time", "mean_calls", "efficiency", "load_balance"));
  const RsMetric *gpu_work = rs_run_role (run, RS_ROLE_GPU_WORK);
  if (gpu_work != NULL && rs_metric_has_values (gpu_work))
    add_quantity (table, self, FIELD_SHOWN_QUANTITY, gpu_work->id);
  add_further_quantities (table, self, FIELD_SHOWN_QUANTITY, more_ids);
  add_defined_metrics (table, self, FIELD_SHOWN_QUANTITY);
  if (rs_run_role (run, RS_ROLE_LOST_TIME) != NULL)
    add_field (table, self, FIELD_MAIN_LOSS, "main_loss", _ ("Largest loss"), people_text);
  if (rs_view_is_flat (self->view) && !(flags & RS_VIEW_CALLERS))
    add_field (table, self, FIELD_SHORT_CALLERS, "callers", _ ("Called from"), people_text);
}

RsTable *
rs_tree_table_new (RsView *view, RsTree *outline, const char *const *more_ids)
{
  Tree *self = g_new0 (Tree, 1);
  *self = (Tree){ .view = rs_view_ref (view),
                  .outline = rs_tree_ref (outline),
                  .rows = rs_outline_close_folds (outline),
                  .columns = g_array_new (FALSE, FALSE, sizeof (Column)),
                  .strings = g_string_chunk_new (1024),
                  .path = g_string_new (NULL) };
  RsTable *table =
      rs_table_new_computed (_ ("Intervals"), self->rows->n_nodes, tree_cell, self, tree_free);
  rs_table_set_tree (table, self->rows);

  add_field (table, self, FIELD_INTERVAL, "interval", "#", 0);
  add_field (table, self, FIELD_PARENT, "parent", NULL, RS_COLUMN_DATA_ONLY);
  add_field (table, self, FIELD_LEVEL, "level", NULL, RS_COLUMN_DATA_ONLY);
  add_field (table, self, FIELD_NAME, "name", _ ("Interval"), RS_COLUMN_TEXT);
  add_data_columns (table, self, more_ids);
  add_columns_for_people (table, self, more_ids);
  return table;
}
