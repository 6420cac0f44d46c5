#include "core/analysis/findings/overlaps.h"

#include <math.h>

guint
rs_next_counted_interval (const RsRun *run, guint interval)
{
  for (interval++; interval < run->n_intervals;) {
    const RsInterval *next = &run->intervals[interval];
    if (!next->counted_elsewhere && !next->is_repeat)
      break;
    interval = next->counted_elsewhere ? next->end : interval + 1;
  }
  return interval;
}

gboolean
rs_is_overlapping_timer (RsView *own, guint interval)
{
  const RsRun *run = rs_view_get_run (own);
  return interval > 0 && run->intervals[interval].hides_callees &&
         run->intervals[run->intervals[interval].parent].children_overlap &&
         isnan (rs_view_role_mean (own, interval, RS_ROLE_WALL_TIME));
}

static void
mark_shorter_children (RsView *own, RsView *inclusive, guint parent, gboolean *is_shorter)
{
  const RsRun *run = rs_view_get_run (own);
  g_autoptr (GHashTable) longest_of_class = g_hash_table_new (g_str_hash, g_str_equal);
  RS_FOR_EACH_CHILD (run, parent, child) {
    const char *part = run->intervals[child].part;
    if (part == NULL || !rs_is_overlapping_timer (own, child))
      continue;
    guint longest = GPOINTER_TO_UINT (g_hash_table_lookup (longest_of_class, part));
    if (longest == 0 || fmax (rs_view_role_mean (inclusive, child, RS_ROLE_WALL_TIME), 0) >
                            fmax (rs_view_role_mean (inclusive, longest, RS_ROLE_WALL_TIME), 0)) {
      g_hash_table_insert (longest_of_class, (gpointer) part, GUINT_TO_POINTER (child));
      is_shorter[longest] = longest > 0;
    } else {
      is_shorter[child] = TRUE;
    }
  }
}

gboolean *
rs_find_shorter_timers (RsView *own)
{
  RsRun *run = rs_view_get_run (own);
  g_autoptr (RsView) inclusive = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  gboolean *is_shorter = g_new0 (gboolean, run->n_intervals);
  for (guint i = 0; i < run->n_intervals; i++)
    if (run->intervals[i].children_overlap)
      mark_shorter_children (own, inclusive, i, is_shorter);
  return is_shorter;
}
