#include "core/workspace/interval-table.h"

#include <math.h>

#include "core/analysis/known-values.h"
#include "core/workspace/table-order.h"

/* No window has room for more rows than this. */
#define MOST_HOT_SPOTS 100
/* No row is expanded to show an interval with less than this share of the whole. */
#define LEAST_SHARE 0.01
/* An interval with a small mean still counts if its slowest rank, times this, has that share. */
#define WEIGHT_OF_ONE_RANK 0.2
/* An interval counts with at least this part of its inclusive time. So where no own time stands
 * out, the largest subtrees are expanded first. */
#define WEIGHT_OF_NESTED_TIME 0.05

const RsMetric *
rs_scene_get_metric (const RsScene *self)
{
  const RsMetric *metric =
      rs_metric_set_find (&rs_view_get_run (self->view)->metrics,
                          rs_choices_get_string (self->choices, "breakdown-metric"));
  return metric != NULL && metric->role != RS_ROLE_WALL_TIME && rs_metric_can_replace_time (metric)
             ? metric
             : rs_run_stand_in_for_time (rs_view_get_run (self->view));
}

/* The rows of a flat view may lie within each other, so only their own times add up. */
static gboolean
leads_with_own_time (const RsScene *self)
{
  return rs_view_get_flags (self->view) != RS_VIEW_INCLUSIVE;
}

static const char *
leading_id (const RsScene *self)
{
  const RsRun *run = rs_view_get_run (self->view);
  if (rs_run_role (run, RS_ROLE_WALL_TIME) == NULL && rs_scene_get_metric (self) == NULL)
    return run->metrics.n > 0 ? rs_run_main_metric (run)->id : NULL;
  return rs_known_quantity (self->view, leads_with_own_time (self) ? "mean_own_time" : "mean_time");
}

RsOutlineSpec
rs_scene_get_outline (const RsScene *self)
{
  guint focus = (guint) rs_choices_get_int (self->choices, "focus");
  const char *order = rs_choices_get_string (self->choices, "sort");
  RsSort sort = order != NULL ? rs_sort_parse (order) : (RsSort){ leading_id (self), TRUE };
  double least_share = rs_choices_get_double (self->choices, "least-percent") / 100;
  return (RsOutlineSpec){
    .focus = focus < rs_view_get_run (self->view)->n_intervals ? focus : 0,
    .least_share = least_share,
    .search = rs_choices_get_string (self->choices, "search"),
    .sort_by = sort.id,
    .descending = sort.descending,
    .metric = rs_scene_get_metric (self),
    .fold = least_share <= 0 && rs_choices_get_boolean (self->choices, "fold"),
  };
}

static void
arrange_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const RsScene *scene = data;
  RsOutlineSpec spec = rs_scene_get_outline (scene);
  if (!g_task_return_error_if_cancelled (task))
    g_task_return_pointer (task, rs_outline_new (scene->view, &spec),
                           (GDestroyNotify) rs_tree_unref);
}

void
rs_scene_arrange_rows_async (RsScene *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  g_task_set_priority (task, RS_PRIORITY_RESULT);
  g_task_set_task_data (task, self, (GDestroyNotify) rs_scene_unref);
  g_task_run_in_thread (task, arrange_in_thread);
}

RsTree *
rs_scene_arrange_rows_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

/* Whether a column says nothing because the run has only one recorded rank. That rank is both the
 * slowest and the mean. In a serial run there is no load to balance, and an efficiency near 100%
 * only shows that it had nobody to wait for. With unrecorded ranks, those two are usually unknown.
 */
static gboolean
is_useless_column (RsView *view, const char *id)
{
  RsRun *run = rs_view_get_run (view);
  gboolean is_efficiency = g_str_equal (id, "efficiency");
  if (!rs_run_has_one_recorded_rank (run))
    return FALSE;
  if (!is_efficiency && !g_str_equal (id, "load_balance"))
    return g_str_equal (id, "time");
  if (rs_run_is_serial (run))
    return !is_efficiency || rs_run_has_trivial_efficiency (run);
  g_autoptr (RsView) whole = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  return isnan (rs_view_value (whole, 0, rs_run_find_metric (run, id)));
}

static void
add_column (const RsScene *self, GArray *columns, const char *id)
{
  const RsRun *run = rs_view_get_run (self->view);
  RsQuantity quantity;
  id = rs_known_quantity (self->view, id);
  if (!rs_quantity_find (run, id, &quantity) || is_useless_column (self->view, id))
    return;
  for (guint i = 0; i < columns->len; i++)
    if (g_str_equal (g_array_index (columns, RsQuantity, i).id, id))
      return;
  rs_quantity_replace_time (&quantity, run, rs_scene_get_metric (self));
  if (quantity.metric != NULL)
    g_array_append_val (columns, quantity);
}

GArray *
rs_scene_list_columns (const RsScene *self)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (RsQuantity));
  gboolean swaps = leads_with_own_time (self) && !(rs_view_get_flags (self->view) & RS_VIEW_OWN);
  add_column (self, columns, leading_id (self));
  for (const char *const *id = rs_choices_get_list (self->choices, "columns");
       id != NULL && *id != NULL; id++)
    add_column (self, columns,
                swaps && g_str_equal (*id, "mean_share")      ? "mean_own_share"
                : swaps && g_str_equal (*id, "mean_own_time") ? "mean_time"
                                                              : *id);
  return columns;
}

typedef struct {
  guint node;
  double own;
} HotSpot;

static int
largest_first (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const HotSpot *) b)->own, ((const HotSpot *) a)->own);
}

static double
mean_of (RsView *view, const RsTree *outline, guint node, const RsMetric *metric)
{
  RsQuantity mean = { .id = "", .metric = metric, .kind = RS_QUANTITY_MEAN };
  return fmax (rs_outline_value (view, outline, &outline->nodes[node], &mean), 0);
}

/* Lists the nodes with the largest own values. An own value is taken as the node's mean less those
 * of its children, because sorting the table has already cached the means. */
static GArray *
list_hot_spots (RsView *view, const RsTree *outline, const RsMetric *metric)
{
  GArray *spots = g_array_new (FALSE, FALSE, sizeof (HotSpot));
  double whole = outline->n_nodes > 0 ? mean_of (view, outline, 0, metric) : 0;
  for (guint i = 0; i < outline->n_nodes;) {
    const RsTreeNode *node = &outline->nodes[i];
    double mean = rs_outline_is_fold (node) || node->interval->rank_group > 0
                      ? NAN
                      : mean_of (view, outline, i, metric);
    if (isnan (mean) || fmax (mean, rs_view_thread_max (view, node->item, metric) *
                                        WEIGHT_OF_ONE_RANK) < LEAST_SHARE * whole) {
      i = node->end;
      continue;
    }
    HotSpot spot = { i, mean };
    for (guint child = i + 1; child < node->end; child = outline->nodes[child].end)
      spot.own -= mean_of (view, outline, child, metric);
    spot.own = fmax (spot.own, WEIGHT_OF_NESTED_TIME * mean);
    g_array_append_val (spots, spot);
    i++;
  }
  g_array_sort (spots, largest_first);
  g_array_set_size (spots, MIN (spots->len, MOST_HOT_SPOTS));
  return spots;
}

static gboolean
is_in_view (const RsTree *outline, const guint8 *marks, guint node, guint n_rows)
{
  guint at = 0;
  for (guint row = 0; at < node && row + 1 < n_rows; row++)
    at = marks[outline->nodes[at].item] ? at + 1 : outline->nodes[at].end;
  return at >= node;
}

guint
rs_outline_open_costliest (RsView *view, const RsTree *outline, const RsMetric *metric,
                           guint n_rows, guint8 *marks)
{
  g_autoptr (GArray) spots = list_hot_spots (view, outline, metric);
  g_autoptr (GPtrArray) opened = g_ptr_array_new ();
  guint last_in_view = 0;
  for (guint i = 0; i < spots->len; i++) {
    guint node = g_array_index (spots, HotSpot, i).node;
    g_ptr_array_set_size (opened, 0);
    for (guint at = outline->nodes[node].parent; at != RS_NO_NODE; at = outline->nodes[at].parent) {
      guint8 *mark = &marks[outline->nodes[at].item];
      if (!*mark)
        g_ptr_array_add (opened, mark);
      *mark = TRUE;
    }
    gboolean fits = i == 0 || is_in_view (outline, marks, MAX (node, last_in_view), n_rows);
    last_in_view = fits ? MAX (node, last_in_view) : last_in_view;
    for (guint n = 0; !fits && n < opened->len; n++)
      *(guint8 *) opened->pdata[n] = FALSE;
  }
  return spots->len > 0 ? outline->nodes[g_array_index (spots, HotSpot, 0).node].item : RS_NO_NODE;
}
