/* Where each interval lies along an icicle chart's axis, which runs from 0 to 1. Places depend on
 * neither the chart's size nor its zoom, and are worked out only where they are asked for. */
#pragma once

#include "chart/run/parts.h"

typedef struct {
  guint interval;
  guint group_end; /* the index after its group: the siblings with the same `part`, widest first */
  guint part;      /* the one kind of loss that it consists of, or RS_NOTHING */
  double value;
  RsZoom stretch;
} RsIcicleBox;

/* From left to right. */
typedef struct {
  guint n;
  gboolean overlap; /* they exceed their parent, so they are drawn narrower than their values */
  RsIcicleBox boxes[];
} RsIcicleChildren;

/* What an icicle chart shows: the intervals of a run, or the rows of a comparison. With `own`, the
 * functions return own values, without those of the children. */
typedef struct {
  const RsTreeNode *nodes; /* top-down: an interval's number is that of its node */
  gpointer data;
  double (*value) (gpointer data, guint interval, gboolean own);
  const char *(*name) (gpointer data, guint interval);
  gboolean (*matches) (gpointer data, guint interval, const char *folded_search);

  /* Optional. With these two, a child that is all one kind of loss, such as an MPI call, is placed
   * under that part of its parent's bar. */
  const RsMetricSet *parts;
  RsBreakdown (*break_down) (gpointer data, guint interval, gboolean own);

  guint top; /* how many children of a box stay unfolded; 0 for no limit */
} RsIcicleSource;

typedef struct _RsIcicleTree RsIcicleTree;

/* What the source points to must outlive it. */
RsIcicleTree *rs_icicle_tree_new (const RsIcicleSource *source);
void rs_icicle_tree_free (RsIcicleTree *self);

const RsIcicleBox *rs_icicle_tree_root (const RsIcicleTree *self);
const RsIcicleChildren *rs_icicle_tree_children (RsIcicleTree *self, const RsIcicleBox *box);
/* The interval's box. An interval of zero width has none, and gets that of its nearest ancestor
 * with one. */
const RsIcicleBox *rs_icicle_tree_find (RsIcicleTree *self, guint interval);

const RsIcicleSource *rs_icicle_tree_source (const RsIcicleTree *self);
/* Whether the box shows the interval's own value. That is so for a region whose callees are not
 * known, since its inclusive value overlaps those of its siblings. */
gboolean rs_icicle_tree_shows_own (const RsIcicleTree *self, guint interval);
