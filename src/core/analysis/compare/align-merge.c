/* Adds one run's tree to the merged tree of the runs before it. */
#include "core/analysis/compare/align-private.h"

/* Siblings of the new run that are to be matched with the children of `parent`, a node of the
 * merged tree. */
typedef struct {
  guint parent;
  GArray *siblings; /* RsSibling */
} Arrival;

/* The state while one run is being added. */
typedef struct {
  GArray *nodes; /* the RsMergeNodes of the merged tree */
  RsFamily known, arriving;
  GArray *known_siblings;
  GArray *postponed; /* Arrivals that belong inside a parent which this run lacks */
  guint *node_of;    /* the merged node of each of the run's intervals */
} Merge;

static RsMergeNode *
node_at (const GArray *nodes, guint index)
{
  return &g_array_index (nodes, RsMergeNode, index);
}

/* Inserts the node among the parent's children before `next`, or at the end if that is
 * RS_NO_NODE. */
static void
link_node (GArray *nodes, guint index, guint parent, guint next)
{
  RsMergeNode *node = node_at (nodes, index);
  guint *backward =
      next != RS_NO_NODE ? &node_at (nodes, next)->previous : &node_at (nodes, parent)->last_child;
  node->parent = parent;
  node->next = next;
  node->previous = *backward;
  *backward = index;
  if (node->previous != RS_NO_NODE)
    node_at (nodes, node->previous)->next = index;
  else
    node_at (nodes, parent)->first_child = index;
}

static void
move_node (GArray *nodes, guint index, guint new_parent)
{
  const RsMergeNode *node = node_at (nodes, index);
  RsMergeNode *parent = node_at (nodes, node->parent);
  *(node->previous != RS_NO_NODE ? &node_at (nodes, node->previous)->next : &parent->first_child) =
      node->next;
  *(node->next != RS_NO_NODE ? &node_at (nodes, node->next)->previous : &parent->last_child) =
      node->previous;
  link_node (nodes, index, new_parent, RS_NO_NODE);
}

static guint
add_node (GArray *nodes, guint parent, guint next, const RsInterval *interval,
          const RsTraits *traits)
{
  RsMergeNode node = {
    *traits, interval, RS_NO_NODE, RS_NO_NODE, RS_NO_NODE, RS_NO_NODE, RS_NO_NODE
  };
  g_array_append_val (nodes, node);
  if (parent != RS_NO_NODE)
    link_node (nodes, nodes->len - 1, parent, next);
  return nodes->len - 1;
}

static void
add_sibling (GArray *siblings, const RsMergeNode *nodes, guint id)
{
  RsSibling sibling = { &nodes[id].traits, id, RS_NO_INTERVAL, RS_NO_INTERVAL, FALSE };
  g_array_append_val (siblings, sibling);
}

static void
list_children (GArray *siblings, const RsMergeNode *nodes, guint parent)
{
  g_array_set_size (siblings, 0);
  for (guint child = nodes[parent].first_child; child != RS_NO_NODE; child = nodes[child].next)
    add_sibling (siblings, nodes, child);
}

/* Some of the new siblings may belong inside a merged node that this run lacks. This queues them to
 * be matched with that node's children. */
static void
postpone_wrapped (Merge *self)
{
  g_autoptr (GHashTable) by_wrapper = NULL;
  for (guint i = 0; i < self->arriving.n_siblings; i++) {
    const RsSibling *sibling = &self->arriving.siblings[i];
    if (sibling->wrapper == RS_NO_INTERVAL)
      continue;
    by_wrapper = by_wrapper != NULL ? by_wrapper : g_hash_table_new (NULL, NULL);
    Arrival arrival = { self->known.siblings[sibling->wrapper].id,
                        g_hash_table_lookup (by_wrapper, GUINT_TO_POINTER (sibling->wrapper)) };
    if (arrival.siblings == NULL) {
      arrival.siblings = g_array_new (FALSE, FALSE, sizeof (RsSibling));
      g_hash_table_insert (by_wrapper, GUINT_TO_POINTER (sibling->wrapper), arrival.siblings);
      g_array_append_val (self->postponed, arrival);
    }
    add_sibling (arrival.siblings, self->arriving.nodes, sibling->id);
  }
}

static void
merge_siblings (Merge *self, Arrival arrival)
{
  self->known.nodes = node_at (self->nodes, 0);
  list_children (self->known_siblings, self->known.nodes, arrival.parent);
  RsSibling *known = self->known.siblings = (RsSibling *) self->known_siblings->data;
  RsSibling *arriving = self->arriving.siblings = (RsSibling *) arrival.siblings->data;
  self->known.n_siblings = self->known_siblings->len;
  self->arriving.n_siblings = arrival.siblings->len;
  rs_match_siblings (known, self->known.n_siblings, arriving, self->arriving.n_siblings);
  rs_match_moved (&self->known, &self->arriving);
  postpone_wrapped (self);

  /* Going backwards lets each unmatched sibling be inserted before the one that follows it. */
  guint next = RS_NO_NODE;
  for (guint i = self->arriving.n_siblings; i-- > 0;) {
    const RsMergeNode *node = &self->arriving.nodes[arriving[i].id];
    if (arriving[i].wrapper != RS_NO_INTERVAL)
      continue;
    next = arriving[i].partner != RS_NO_INTERVAL
               ? known[arriving[i].partner].id
               : add_node (self->nodes, arrival.parent, next, node->interval, &node->traits);
    self->node_of[arriving[i].id] = next;
  }
  /* Where this run wraps known nodes in a new parent, they move below it. They are matched later,
   * together with that parent's children. */
  for (guint i = 0; i < self->known.n_siblings; i++)
    if (known[i].wrapper != RS_NO_INTERVAL)
      move_node (self->nodes, known[i].id, self->node_of[arriving[known[i].wrapper].id]);
}

guint *
rs_merge_run (GArray *nodes, const RsRun *run, const RsTraits *traits)
{
  g_autoptr (GArray) own = g_array_sized_new (FALSE, FALSE, sizeof (RsMergeNode), run->n_intervals);
  for (guint i = 0; i < run->n_intervals; i++)
    add_node (own, run->intervals[i].parent, RS_NO_NODE, &run->intervals[i], &traits[i]);
  if (nodes->len == 0)
    add_node (nodes, RS_NO_NODE, RS_NO_NODE, &run->intervals[0], &traits[0]);

  g_autoptr (GArray) known = g_array_new (FALSE, FALSE, sizeof (RsSibling));
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (RsSibling));
  g_autoptr (GArray) postponed = g_array_new (FALSE, FALSE, sizeof (Arrival));
  Merge merge = { .nodes = nodes,
                  .known = { .n_counted = nodes->len },
                  .arriving = { .nodes = node_at (own, 0), .n_counted = own->len },
                  .known_siblings = known,
                  .postponed = postponed,
                  .node_of = g_new0 (guint, run->n_intervals) };
  for (guint i = 0; i < run->n_intervals; i++) {
    if (traits[i].is_leaf)
      continue;
    list_children (children, merge.arriving.nodes, i);
    merge_siblings (&merge, (Arrival){ merge.node_of[i], children });
    while (postponed->len > 0) {
      Arrival arrival = g_array_index (postponed, Arrival, postponed->len - 1);
      g_array_set_size (postponed, postponed->len - 1);
      merge_siblings (&merge, arrival);
      g_array_unref (arrival.siblings);
    }
  }
  g_clear_pointer (&merge.known.counts, g_hash_table_unref);
  g_clear_pointer (&merge.arriving.counts, g_hash_table_unref);
  return merge.node_of;
}
