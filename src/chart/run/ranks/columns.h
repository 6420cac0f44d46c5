/* Ranks, or their threads, side by side across a plot: one column each, or several to a pixel. */
#pragma once

#include "chart/canvas/canvas.h"
#include "core/analysis/rank-set.h"

typedef struct {
  const RsRun *run;
  guint *order; /* the location at each position; without threads, a slot */
  guint n;
  gboolean sorted; /* by value; otherwise each rank's locations stand together */

  /* As last placed. */
  RsRect plot;
  guint n_columns;
} RsRankColumns;

RsRankColumns rs_rank_columns_make (const RsRun *run, gboolean threads);
/* `values` has one for each location that is shown. The largest comes first. */
void rs_rank_columns_sort (RsRankColumns *self, const double *values);
void rs_rank_columns_clear (RsRankColumns *self);

const char *rs_rank_columns_axis_title (const RsRankColumns *self);
/* Takes room for the hosts' names off the top of an area, where there are several hosts. */
void rs_rank_columns_reserve_hosts (const RsRankColumns *self, const RsCanvas *canvas,
                                    RsRect *area);
void rs_rank_columns_place (RsRankColumns *self, RsRect plot);

guint rs_rank_columns_at (const RsRankColumns *self, double x);
/* Where several locations share a column, picks the one farthest from the mean, so that both peaks
 * and dips stay visible. */
guint rs_rank_columns_pick (const RsRankColumns *self, guint column, const double *values,
                            double mean);

/* Draws over the finished plot: it fades the ranks not chosen, and names ranks below and hosts
 * above. */
void rs_canvas_rank_labels (RsCanvas *self, const RsRankColumns *columns, const RsRankSet *chosen);
