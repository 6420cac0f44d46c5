/* Makes steps of a table's column "step". Each step has its whole time, and is divided into parts:
 * one for each outermost region that is timed in the steps. */
#include "core/formats/table/rows.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define N_SHADES 4

typedef struct {
  const RsCallNode **nodes; /* by index */
  const RsCallNode *root;   /* the innermost node that holds all the steps' regions */
  guint *part_of;           /* for each node: its part, counting from 1, or 0 */
  const RsTableRow *
      *inclusive_row; /* for each node, the last row seen that gave its inclusive time */
  double *whole;
  double *parts[RS_MAX_PARTS + 1];
} Steps;

static gboolean
is_same_cell (const RsTableRow *a, const RsTableRow *b)
{
  return a != NULL && a->step == b->step && a->place == b->place;
}

/* Finds the node whose children become the parts. It descends past regions that merely enclose the
 * steps, such as "main", and stops at one that has rows with steps itself or has several children
 * that do. It also fills `nodes` and `has_steps`. */
static void
choose_root (Steps *self, const RsCallTree *tree, const RsTableRow *rows, guint n_rows,
             guint8 *has_steps)
{
  self->root = rs_call_tree_first (tree);
  g_assert (self->root != NULL);
  for (const RsCallNode *node = self->root; node != NULL; node = rs_call_tree_next (tree, node))
    self->nodes[node->index] = node;
  g_autofree guint8 *has_row = g_new0 (guint8, rs_call_tree_get_size (tree));
  for (guint i = 0; i < n_rows; i++) {
    has_row[rows[i].node] = TRUE;
    for (guint at = rows[i].node; at != self->root->index && !has_steps[at];
         at = self->nodes[at]->parent)
      has_steps[at] = TRUE;
  }
  while (TRUE) {
    guint n_children = 0;
    guint last = RS_NO_NODE;
    for (guint at = self->root->first_child; at != RS_NO_NODE; at = self->nodes[at]->next_sibling) {
      n_children += has_steps[at];
      last = has_steps[at] ? at : last;
    }
    if (n_children != 1 || has_row[self->root->index])
      return;
    self->root = self->nodes[last];
  }
}

/* Returns the class that takes over half of a part's time, so that a region which mostly waits is
 * not coloured as work. If the region has no inclusive time of its own, the sum of the rows in it
 * is used. */
static RsRegionClass
find_main_class (const Steps *self, guint top, const RsTableRow *rows, guint n_rows)
{
  double of_class[RS_N_CLASSES] = { 0 };
  double given = 0;
  double sum = 0;
  for (guint i = 0; i < n_rows; i++) {
    guint at = rows[i].node;
    while (at != top && at != self->root->index)
      at = self->nodes[at]->parent;
    if (at != top)
      continue;
    double value = isnan (rows[i].time) ? rows[i].own_time : rows[i].time;
    of_class[self->nodes[rows[i].node]->region.class] += value;
    given += rows[i].node == top && !isnan (rows[i].time) ? value : 0;
    sum += value;
  }
  for (RsRegionClass class = RS_CLASS_MPI; class < RS_N_CLASSES; class ++)
    if (2 * of_class[class] > (given > 0 ? given : sum))
      return class;
  return RS_CLASS_COMPUTATION;
}

static void
add_columns (Steps *self, const guint8 *has_steps, const RsTableRow *rows, guint n_rows,
             RsBuilder *builder)
{
  static const RsRole roles[RS_N_CLASSES] = { RS_ROLE_WORK, RS_ROLE_COMMUNICATION,
                                              RS_ROLE_THREADING, RS_ROLE_IO, RS_ROLE_OVERHEAD };
  static const RsMetric time = {
    "time",         N_ ("Time"),       N_ ("Time of the step"),    RS_UNIT_SECONDS,
    RS_COMBINE_MAX, RS_ROLE_WALL_TIME, .flags = RS_METRIC_ADDITIVE
  };
  self->whole = rs_builder_add_step_column (builder, &time, NULL);
  guint n_parts = 0;
  guint n_of_class[RS_N_CLASSES] = { 0 };
  for (guint at = self->root->first_child; at != RS_NO_NODE; at = self->nodes[at]->next_sibling) {
    const RsRegion *region = &self->nodes[at]->region;
    if (!has_steps[at])
      continue;
    if (n_parts == RS_MAX_PARTS) {
      rs_builder_warn (builder, _ ("The steps show only the first %d regions."), RS_MAX_PARTS);
      return;
    }
    gboolean is_taken = g_strv_contains (
        (const char *const[]){ "time", "step", "rank", "label", NULL }, region->name);
    g_autofree char *id = g_strconcat (is_taken ? "recorded_" : "", region->name, NULL);
    RsRegionClass class = find_main_class (self, at, rows, n_rows);
    RsMetric part = { .id = id,
                      .label = region->name,
                      .meaning = N_ ("Time in the region and all that it calls"),
                      .unit = RS_UNIT_SECONDS,
                      .role = roles[class],
                      .flags = RS_METRIC_ADDITIVE | RS_METRIC_PART,
                      .shade = n_of_class[class]++ % N_SHADES };
    self->part_of[at] = ++n_parts;
    self->parts[n_parts] = rs_builder_add_step_column (builder, &part, NULL);
  }
}

/* Adds a row's time to the part and the step that it lies in. It stops at an ancestor that has an
 * inclusive time for the same step and place, since that time already includes the row's. */
static void
add_row (Steps *self, const RsTableRow *row, gsize cell, double divisor)
{
  double value = (isnan (row->time) ? row->own_time : row->time) / divisor;
  for (guint at = row->node; at == row->node || !is_same_cell (self->inclusive_row[at], row);
       at = self->nodes[at]->parent) {
    if (self->part_of[at] > 0)
      self->parts[self->part_of[at]][cell] += value;
    if (at == self->root->index) {
      self->whole[cell] += value;
      return;
    }
  }
}

/* Fills the columns from the masters' rows, or in a run of statistics from the means. */
static void
add_rows (Steps *self, const RsTableRow *rows, guint n_rows, guint n_steps, const RsTally *tally,
          guint rank_count, RsBuilder *builder)
{
  gboolean has_means = FALSE;
  for (guint i = 0; i < n_rows; i++)
    has_means |= rows[i].place == RS_STATISTIC_MEAN;
  guint shown = has_means ? RS_STATISTIC_MEAN : RS_STATISTIC_SUM;
  double divisor = tally->has_only_statistics && !has_means ? MAX (rank_count, 1) : 1;
  for (guint first = 0, end = 0, step = 0; first < n_rows; first = end) {
    step += first > 0 && rows[first].step != rows[first - 1].step;
    if (rows[0].step != 1 || rows[n_rows - 1].step != n_steps)
      rs_builder_set_step_label (builder, step, rs_format_exact (rows[first].step).text);
    for (; end < n_rows && is_same_cell (&rows[end], &rows[first]); end++)
      self->inclusive_row[rows[end].node] = isnan (rows[end].time) ? NULL : &rows[end];
    int slot = !tally->has_only_statistics  ? rs_tally_get_slot (tally, rows[first].place)
               : rows[first].place == shown ? 0
                                            : -1;
    for (guint i = first; slot >= 0 && i < end; i++)
      add_row (self, &rows[i], (gsize) slot * n_steps + step, divisor);
  }
}

void
rs_table_add_steps (const GArray *all, const RsTally *tally, guint rank_count, RsBuilder *builder)
{
  const RsTableRow *rows = (const RsTableRow *) all->data;
  guint n_rows = all->len;
  for (; n_rows > 0 && isnan (rows->step); n_rows--)
    rows++;
  guint n_steps = 0;
  for (guint i = 0; i < n_rows; i++)
    n_steps += i == 0 || rows[i].step != rows[i - 1].step;
  if (n_steps == 0)
    return;

  guint size = rs_call_tree_get_size (tally->tree);
  g_autofree const RsCallNode **nodes = g_new0 (const RsCallNode *, size);
  g_autofree const RsTableRow **inclusive_row = g_new0 (const RsTableRow *, size);
  g_autofree guint *part_of = g_new0 (guint, size);
  g_autofree guint8 *has_steps = g_new0 (guint8, size);
  Steps self = { .nodes = nodes, .part_of = part_of, .inclusive_row = inclusive_row };
  choose_root (&self, tally->tree, rows, n_rows, has_steps);
  rs_builder_set_steps (builder, n_steps, FALSE);
  add_columns (&self, has_steps, rows, n_rows, builder);
  if (rs_builder_check (builder, NULL))
    add_rows (&self, rows, n_rows, n_steps, tally, rank_count, builder);
}
