/* Which intervals a tree table shows, and in what order. */
#pragma once

#include "core/analysis/outline-fold.h"

/* All zero shows everything in the run's order. */
typedef struct {
  guint focus;         /* show only this interval and its descendants; not in a flat view */
  guint n_levels;      /* hide levels from this one down; 0 hides none */
  double least_share;  /* hide what takes less of the run's time */
  const char *search;  /* keep the intervals with this in their name or source, in any case */
  const char *sort_by; /* a quantity's id, or "name"; siblings are sorted */
  gboolean descending;
  const RsMetric *metric; /* if not NULL, it replaces time in sorting and folding */
  gboolean fold; /* see outline-fold.h; ignored while searching, or sorting by anything but time */
} RsOutlineSpec;

/* The view's tree, arranged. Filters keep the ancestors of what they keep. `spec` may be NULL. */
RsTree *rs_outline_new (RsView *view, const RsOutlineSpec *spec);

/* The view whose means decide which rows are large. For a flat list sorted by own time it is the
 * view of own values, and otherwise `view` itself. */
RsView *rs_outline_leading_view (RsView *view, const RsOutlineSpec *spec);

/* Whether a search finds the interval. The text has been through g_utf8_casefold. */
gboolean rs_interval_matches (const RsRun *run, const RsInterval *interval,
                              const char *folded_search);

/* The interval reached from this one by following the longest child, while that child has at
 * least a third of its parent's time. */
guint rs_hot_path_end (RsView *view, guint interval);

/* Finds an interval by its number, its whole or short name, the ending of its path (main/solve), or
 * its place as FILE:LINE or :LINE. Of nested intervals at one place, it takes the innermost. If
 * several still fit, it takes the costliest and sets `note` to a sentence that says so. `note` may
 * be NULL; free the sentence with g_free. */
gboolean rs_find_interval (RsRun *run, const char *text, guint *interval, char **note,
                           GError **error);
