#include "chart/run/breakdown/icicle-tree.h"

#include <math.h>

/* A child counts as a loss when one part that is not useful work makes up this share of it. */
#define PURE_SHARE 0.98
/* Children under this share of their parent are not tested for being a loss, since that is slow for
 * thousands of them. */
#define LEAST_SORTED_SHARE 0.0005
/* Children overlap if they add up to this many times their parent. A smaller excess is only
 * rounding. */
#define OVERLAP_SHARE 1.02

struct _RsIcicleTree {
  RsIcicleSource source;
  guint n_intervals;
  RsIcicleBox root;
  RsIcicleChildren **children; /* for each interval, NULL until asked for */
  const RsIcicleBox **boxes;   /* for each interval, set with its parent's children */
};

static const RsIcicleChildren no_children = { 0 };

RsIcicleTree *
rs_icicle_tree_new (const RsIcicleSource *source)
{
  RsIcicleTree *self = g_new0 (RsIcicleTree, 1);
  self->source = *source;
  self->n_intervals = source->nodes[0].end;
  self->root =
      (RsIcicleBox){ 0, 1, RS_NOTHING, source->value (source->data, 0, FALSE), RS_ZOOM_ALL };
  self->children = g_new0 (RsIcicleChildren *, self->n_intervals);
  self->boxes = g_new0 (const RsIcicleBox *, self->n_intervals);
  self->boxes[0] = &self->root;
  return self;
}

void
rs_icicle_tree_free (RsIcicleTree *self)
{
  for (guint i = 0; i < self->n_intervals; i++)
    g_free (self->children[i]);
  g_free (self->children);
  g_free (self->boxes);
  g_free (self);
}

const RsIcicleBox *
rs_icicle_tree_root (const RsIcicleTree *self)
{
  return &self->root;
}

const RsIcicleSource *
rs_icicle_tree_source (const RsIcicleTree *self)
{
  return &self->source;
}

gboolean
rs_icicle_tree_shows_own (const RsIcicleTree *self, guint interval)
{
  const RsTreeNode *nodes = self->source.nodes;
  return interval > 0 && nodes[interval].interval->hides_callees &&
         nodes[nodes[interval].parent].interval->children_overlap;
}

static RsBreakdown
break_down (const RsIcicleTree *self, guint interval)
{
  return self->source.break_down (self->source.data, interval,
                                  rs_icicle_tree_shows_own (self, interval));
}

static guint
find_loss (const RsIcicleTree *self, guint interval)
{
  const RsMetricSet *parts = self->source.parts;
  if (parts == NULL || parts->n_parts < 2)
    return RS_NOTHING;
  RsBreakdown breakdown = break_down (self, interval);
  for (guint i = 0; i < parts->n_parts; i++)
    if (!rs_metric_is (parts->parts[i], RS_METRIC_USEFUL) &&
        breakdown.parts[i] >= PURE_SHARE * rs_breakdown_extent (&breakdown))
      return i;
  return RS_NOTHING;
}

/* Mixed and useful children come first, then the losses in the order of their parts. */
static int
compare_boxes (const void *first, const void *second)
{
  const RsIcicleBox *a = first;
  const RsIcicleBox *b = second;
  if (a->part != b->part)
    return a->part == RS_NOTHING || (b->part != RS_NOTHING && a->part < b->part) ? -1 : 1;
  if (a->value != b->value)
    return a->value > b->value ? -1 : 1;
  return a->interval < b->interval ? -1 : 1;
}

static RsIcicleChildren *
list_children (const RsIcicleTree *self, const RsIcicleBox *parent)
{
  const RsTreeNode *nodes = self->source.nodes;
  guint most = nodes[parent->interval].n_children;
  RsIcicleChildren *children = g_malloc0 (sizeof *children + most * sizeof *children->boxes);
  for (guint child = parent->interval + 1; child < nodes[parent->interval].end;
       child = nodes[child].end) {
    double value =
        self->source.value (self->source.data, child, rs_icicle_tree_shows_own (self, child));
    if (value > 0 && !nodes[child].interval->counted_elsewhere)
      children->boxes[children->n++] = (RsIcicleBox){
        .interval = child,
        .part = value >= LEAST_SORTED_SHARE * parent->value ? find_loss (self, child) : RS_NOTHING,
        .value = value,
      };
  }
  qsort (children->boxes, children->n, sizeof *children->boxes, compare_boxes);
  return children;
}

/* A child that is a loss starts under that part of its parent's bar, unless its siblings need the
 * room. */
static void
place_children (const RsIcicleTree *self, const RsIcicleBox *parent, RsIcicleChildren *children)
{
  RsIcicleBox *boxes = children->boxes;
  double sum = 0;
  for (guint i = 0; i < children->n; i++)
    sum += boxes[i].value;
  children->overlap = sum > OVERLAP_SHARE * parent->value;
  double width = parent->stretch.to - parent->stretch.from;
  double scale = width / MAX (sum, parent->value);

  double part_starts[RS_MAX_PARTS] = { 0 };
  if (children->n > 0 && boxes[children->n - 1].part != RS_NOTHING) {
    RsBreakdown breakdown = break_down (self, parent->interval);
    for (guint i = 1; i < self->source.parts->n_parts; i++)
      part_starts[i] =
          part_starts[i - 1] + breakdown.parts[i - 1] / rs_breakdown_extent (&breakdown);
  }
  double edge = parent->stretch.from;
  for (guint i = 0; i < children->n; i++) {
    if (boxes[i].part != RS_NOTHING) {
      double wanted = parent->stretch.from + part_starts[boxes[i].part] * width;
      edge = fmax (edge, fmin (wanted, parent->stretch.to - sum * scale));
    }
    boxes[i].stretch = (RsZoom){ edge, edge + boxes[i].value * scale };
    edge = boxes[i].stretch.to;
    sum -= boxes[i].value;
  }
  for (guint i = children->n; i-- > 0;) {
    gboolean is_last = i + 1 == children->n || boxes[i + 1].part != boxes[i].part;
    boxes[i].group_end = is_last ? i + 1 : boxes[i + 1].group_end;
    self->boxes[boxes[i].interval] = &boxes[i];
  }
}

const RsIcicleChildren *
rs_icicle_tree_children (RsIcicleTree *self, const RsIcicleBox *box)
{
  if (self->source.nodes[box->interval].n_children == 0 ||
      rs_icicle_tree_shows_own (self, box->interval))
    return &no_children;
  if (self->children[box->interval] == NULL) {
    self->children[box->interval] = list_children (self, box);
    place_children (self, box, self->children[box->interval]);
  }
  return self->children[box->interval];
}

const RsIcicleBox *
rs_icicle_tree_find (RsIcicleTree *self, guint interval)
{
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint));
  for (; self->boxes[interval] == NULL; interval = self->source.nodes[interval].parent)
    g_array_append_val (path, interval);
  const RsIcicleBox *box = self->boxes[interval];
  for (guint i = path->len; i-- > 0;) {
    rs_icicle_tree_children (self, box);
    const RsIcicleBox *child = self->boxes[g_array_index (path, guint, i)];
    if (child == NULL)
      break;
    box = child;
  }
  return box;
}
