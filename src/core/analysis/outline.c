#include "core/analysis/outline.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/analysis/quantity.h"
#include "core/model/error.h"

typedef struct {
  const RsRun *run;
  double *keys; /* for each interval; NULL sorts by name */
  gboolean descending;
} Order;

static gboolean
contains (const char *text, const char *folded_search)
{
  if (text == NULL)
    return FALSE;
  if (g_str_is_ascii (text))
    return strcasestr (text, folded_search) != NULL;
  g_autofree char *folded = g_utf8_casefold (text, -1);
  return strstr (folded, folded_search) != NULL;
}

static gboolean
passes (RsView *view, guint index, const RsOutlineSpec *spec, const char *search)
{
  const RsInterval *interval = &rs_view_get_run (view)->intervals[index];
  if (spec->n_levels > 0 && interval->level >= spec->n_levels)
    return FALSE;
  if (search != NULL && !contains (interval->label, search) && !contains (interval->name, search) &&
      !contains (interval->source, search))
    return FALSE;
  return spec->least_share <= 0 || rs_view_role_value (view, index, RS_ROLE_WALL_TIME) >=
                                       spec->least_share * rs_view_run_time (view);
}

static guint8 *
choose_intervals (RsView *view, const RsOutlineSpec *spec, guint top)
{
  const RsRun *run = rs_view_get_run (view);
  const RsFlatMember *flat = rs_view_get_flat (view);
  g_autofree char *search =
      spec->search != NULL && spec->search[0] != '\0' ? g_utf8_casefold (spec->search, -1) : NULL;
  guint8 *kept = g_new0 (guint8, run->n_intervals);
  for (guint i = run->intervals[top].end; i-- > top;) {
    if (flat != NULL && flat[i].first != i)
      continue;
    kept[i] = kept[i] || passes (view, i, spec, search);
    if (kept[i] && flat == NULL && i > top)
      kept[run->intervals[i].parent] = TRUE;
  }
  return kept;
}

static int
compare_intervals (gconstpointer first, gconstpointer second, gpointer data)
{
  const Order *order = data;
  guint a = *(const guint *) first;
  guint b = *(const guint *) second;
  /* Empty cells go last whichever way the column is sorted. */
  if (order->keys != NULL && (isnan (order->keys[a]) || isnan (order->keys[b])))
    return rs_compare_numbers (order->keys[b], order->keys[a]);
  int result = order->keys != NULL
                   ? rs_compare_numbers (order->keys[a], order->keys[b])
                   : strverscmp (order->run->intervals[a].label, order->run->intervals[b].label);
  return order->descending ? -result : result;
}

/* The kept intervals in the order that siblings take among themselves. */
static GArray *
sorted_intervals (RsView *view, const RsOutlineSpec *spec, const guint8 *kept)
{
  const RsRun *run = rs_view_get_run (view);
  GArray *intervals = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < run->n_intervals; i++)
    if (kept[i])
      g_array_append_val (intervals, i);

  RsQuantity quantity;
  gboolean by_name = g_strcmp0 (spec->sort_by, "name") == 0;
  if (!by_name && !rs_quantity_find (run, spec->sort_by, &quantity))
    return intervals;
  g_autofree double *keys = by_name ? NULL : g_new0 (double, run->n_intervals);
  for (guint i = 0; keys != NULL && i < run->n_intervals; i++)
    keys[i] = kept[i] ? rs_quantity_value (&quantity, view, i) : NAN;
  g_array_sort_with_data (intervals, compare_intervals, &(Order){ run, keys, spec->descending });
  return intervals;
}

/* Links each interval to its first child and next sibling; entry n_intervals heads the top rows. */
static void
link_siblings (const RsOutline *self, const GArray *sorted, guint top, guint *first_child,
               guint *next_sibling)
{
  const RsRun *run = rs_view_get_run (self->view);
  for (guint i = 0; i <= run->n_intervals; i++)
    first_child[i] = RS_NO_INTERVAL;
  for (guint i = sorted->len; i-- > 0;) {
    guint interval = g_array_index (sorted, guint, i);
    guint parent = rs_view_get_flat (self->view) != NULL || interval == top
                       ? run->n_intervals
                       : run->intervals[interval].parent;
    next_sibling[interval] = first_child[parent];
    first_child[parent] = interval;
  }
}

static void
lay_out_rows (RsOutline *self, guint interval, const guint *first_child, const guint *next_sibling)
{
  guint parent = RS_NO_ROW;
  while (interval != RS_NO_INTERVAL) {
    guint row = self->n_rows++;
    self->row_of_interval[interval] = row;
    self->rows[row] = (RsOutlineRow){
      .interval = interval,
      .parent = parent,
      .depth = parent != RS_NO_ROW ? self->rows[parent].depth + 1 : 0,
      .position = parent != RS_NO_ROW ? self->rows[parent].n_children++ : self->n_top_rows++,
    };
    if (first_child[interval] != RS_NO_INTERVAL) {
      parent = row;
      interval = first_child[interval];
      continue;
    }
    for (; next_sibling[interval] == RS_NO_INTERVAL && parent != RS_NO_ROW;
         parent = self->rows[parent].parent)
      interval = self->rows[parent].interval;
    interval = next_sibling[interval];
  }
}

static void
index_children (RsOutline *self)
{
  guint next = self->n_top_rows;
  for (guint i = 0; i < self->n_rows; i++) {
    RsOutlineRow *row = &self->rows[i];
    row->children = next;
    next += row->n_children;
    self->children[(row->parent != RS_NO_ROW ? self->rows[row->parent].children : 0) +
                   row->position] = i;
  }
}

RsOutline *
rs_outline_new (RsView *view, const RsOutlineSpec *spec)
{
  static const RsOutlineSpec everything;
  spec = spec != NULL ? spec : &everything;
  guint n_intervals = rs_view_get_run (view)->n_intervals;
  guint top = rs_view_get_flat (view) == NULL && spec->focus < n_intervals ? spec->focus : 0;
  g_autofree guint8 *kept = choose_intervals (view, spec, top);
  g_autoptr (GArray) sorted = sorted_intervals (view, spec, kept);

  RsOutline *self = g_new0 (RsOutline, 1);
  g_ref_count_init (&self->refs);
  self->view = rs_view_ref (view);
  self->rows = g_new0 (RsOutlineRow, sorted->len);
  self->children = g_new0 (guint, sorted->len);
  self->row_of_interval = g_new (guint, n_intervals);
  for (guint i = 0; i < n_intervals; i++)
    self->row_of_interval[i] = RS_NO_ROW;

  g_autofree guint *first_child = g_new0 (guint, n_intervals + 1);
  g_autofree guint *next_sibling = g_new0 (guint, n_intervals);
  link_siblings (self, sorted, top, first_child, next_sibling);
  lay_out_rows (self, first_child[n_intervals], first_child, next_sibling);
  index_children (self);
  return self;
}

RsOutline *
rs_outline_ref (RsOutline *self)
{
  g_ref_count_inc (&self->refs);
  return self;
}

void
rs_outline_unref (RsOutline *self)
{
  if (self == NULL || !g_ref_count_dec (&self->refs))
    return;
  rs_view_unref (self->view);
  g_free (self->rows);
  g_free (self->children);
  g_free (self->row_of_interval);
  g_free (self);
}

guint
rs_outline_count_children (const RsOutline *self, guint parent)
{
  return parent != RS_NO_ROW ? self->rows[parent].n_children : self->n_top_rows;
}

guint
rs_outline_get_child (const RsOutline *self, guint parent, guint position)
{
  if (position >= rs_outline_count_children (self, parent))
    return RS_NO_ROW;
  return self->children[(parent != RS_NO_ROW ? self->rows[parent].children : 0) + position];
}

guint
rs_hot_path_end (RsView *view, guint interval)
{
  RsRun *run = rs_view_get_run (view);
  g_autoptr (RsView) inclusive = rs_view_new (run, rs_view_get_ranks (view), RS_VIEW_INCLUSIVE);
  for (;;) {
    guint longest = interval;
    double longest_time = rs_view_role_value (inclusive, interval, RS_ROLE_WALL_TIME) / 3;
    RS_FOR_EACH_CHILD (run, interval, child) {
      double time = rs_view_role_value (inclusive, child, RS_ROLE_WALL_TIME);
      if (time > longest_time) {
        longest = child;
        longest_time = time;
      }
    }
    if (longest == interval)
      return interval;
    interval = longest;
  }
}

static gboolean
is_at_place (const RsInterval *interval, const char *text)
{
  const char *colon = strrchr (text, ':');
  guint64 line = 0;
  if (colon == NULL || !g_ascii_string_to_unsigned (colon + 1, 10, 1, G_MAXUINT, &line, NULL) ||
      line != interval->line)
    return FALSE;
  g_autofree char *file = g_strndup (text, (gsize) (colon - text));
  return g_str_has_suffix (interval->source != NULL ? interval->source : "", file);
}

gboolean
rs_find_interval (const RsRun *run, const char *text, guint *interval, GError **error)
{
  guint64 number = 0;
  guint found = g_ascii_string_to_unsigned (text, 10, 0, run->n_intervals - 1, &number, NULL)
                    ? (guint) number
                    : RS_NO_INTERVAL;
  for (guint i = 0; i < run->n_intervals && found == RS_NO_INTERVAL; i++)
    if (g_str_equal (run->intervals[i].name, text) || g_str_equal (run->intervals[i].label, text))
      found = i;
  for (guint i = 0, exact = found; i < run->n_intervals && exact == RS_NO_INTERVAL; i++)
    if (is_at_place (&run->intervals[i], text) &&
        (found == RS_NO_INTERVAL || run->intervals[i].level > run->intervals[found].level))
      found = i;
  if (found == RS_NO_INTERVAL)
    return rs_fail (error, RS_ERROR_USAGE,
                    _ ("no interval “%s”; give a number from 0 to %u, a name, or FILE:LINE"), text,
                    run->n_intervals - 1);
  *interval = found;
  return TRUE;
}
