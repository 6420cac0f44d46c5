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

RsForest *
rs_outline_new (RsView *view, const RsOutlineSpec *spec)
{
  static const RsOutlineSpec everything;
  spec = spec != NULL ? spec : &everything;
  const RsRun *run = rs_view_get_run (view);
  gboolean is_flat = rs_view_get_flat (view) != NULL;
  guint top = !is_flat && spec->focus < run->n_intervals ? spec->focus : 0;
  g_autofree guint8 *kept = choose_intervals (view, spec, top);
  g_autoptr (GArray) sorted = sorted_intervals (view, spec, kept);
  g_autofree guint *parents = g_new (guint, run->n_intervals);
  for (guint i = 0; i < run->n_intervals; i++)
    parents[i] = is_flat || i == top ? RS_NO_ROW : run->intervals[i].parent;
  return rs_forest_new (sorted, parents, run->n_intervals);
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
