#include "core/model/run-trees.h"

/* Every level of callers can repeat every interval. No further level is added once the tree has
 * this many members. */
#define MOST_CALLER_MEMBERS 1000000

/* An item of the tree that is being built. */
typedef struct {
  guint parent;
  guint named_by;     /* the interval that gives it its name */
  guint first_member; /* its members are consecutive in `members` */
  guint n_members;
} Draft;

typedef struct {
  const RsInterval *intervals;
  guint n_intervals;
  guint *groups;   /* for each interval, the first interval of the same region of code */
  GArray *drafts;  /* for each item; one without members is unused */
  GArray *members; /* RsMember */
  GArray *callers; /* for each member, the ancestor that its node is named after */
} TreeMaker;

/* A run stores each distinct string once, so comparing the pointers compares the texts. */
static guint
hash_place (gconstpointer key)
{
  const RsInterval *interval = key;
  guint hash = g_direct_hash (interval->name) * 31 + g_direct_hash (interval->tag);
  return (hash * 31 + g_direct_hash (interval->source)) * 31 + interval->line;
}

static gboolean
same_place (gconstpointer first, gconstpointer second)
{
  const RsInterval *a = first;
  const RsInterval *b = second;
  return a->name == b->name && a->type == b->type && a->source == b->source && a->line == b->line &&
         a->tag == b->tag;
}

static guint *
group_intervals (const RsInterval *intervals, guint n, gboolean by_place)
{
  guint *groups = g_new (guint, n);
  g_autoptr (GHashTable) firsts = g_hash_table_new (hash_place, same_place);
  /* An interval marked `is_repeat` may come before the one that it repeats. Repeats are grouped in
   * a second pass, so that they do not become the first of their group. */
  for (gboolean repeats = FALSE; repeats <= TRUE; repeats++) {
    for (guint i = 0; i < n; i++) {
      if (intervals[i].is_repeat != repeats)
        continue;
      const RsInterval *first = by_place ? g_hash_table_lookup (firsts, &intervals[i]) : NULL;
      groups[i] = first != NULL ? (guint) (first - intervals) : i;
      if (by_place && first == NULL)
        g_hash_table_add (firsts, (gpointer) &intervals[i]);
    }
  }
  return groups;
}

static Draft *
draft_of (const TreeMaker *self, guint item)
{
  return &g_array_index (self->drafts, Draft, item);
}

/* Items are filled in two passes: one counts their members, and one adds them. This runs in
 * between, for the items from `first_item` on. It reserves their room and resets their counts. */
static void
reserve_members (TreeMaker *self, guint first_item)
{
  guint next = self->members->len;
  for (guint item = first_item; item < self->drafts->len; item++) {
    Draft *draft = draft_of (self, item);
    draft->first_member = next;
    next += draft->n_members;
    draft->n_members = 0;
  }
  g_array_set_size (self->members, next);
  g_array_set_size (self->callers, next);
}

static void
add_member (TreeMaker *self, guint item, guint interval, guint caller)
{
  Draft *draft = draft_of (self, item);
  guint at = draft->first_member + draft->n_members++;
  g_array_index (self->members, RsMember, at) = (RsMember){ 0, interval };
  g_array_index (self->callers, guint, at) = caller;
}

static gboolean
adds_to_its_group (const TreeMaker *self, guint interval)
{
  return !self->intervals[interval].is_repeat || self->groups[interval] == interval;
}

static void
add_groups (TreeMaker *self, gboolean nested)
{
  g_array_set_size (self->drafts, self->n_intervals);
  for (guint i = 0; i < self->n_intervals; i++) {
    draft_of (self, i)->parent = nested ? self->intervals[i].parent : RS_NO_NODE;
    draft_of (self, i)->named_by = i;
    draft_of (self, self->groups[i])->n_members += adds_to_its_group (self, i);
  }
  reserve_members (self, 0);
  for (guint i = 0; i < self->n_intervals; i++)
    if (adds_to_its_group (self, i))
      add_member (self, self->groups[i], i, i);
}

static guint
next_caller (const TreeMaker *self, guint member)
{
  return self->intervals[g_array_index (self->callers, guint, member)].parent;
}

/* Gives the item a child for each of its distinct callers. `child_of_group` holds the item last
 * made for each group. Entries below `first_child` are left over from other items, which saves
 * clearing the array. */
static void
add_callers_of (TreeMaker *self, guint item, guint *child_of_group)
{
  guint first_child = self->drafts->len;
  guint first = draft_of (self, item)->first_member;
  guint end = first + draft_of (self, item)->n_members;
  for (guint member = first; member < end; member++) {
    guint caller = next_caller (self, member);
    if (caller == RS_NO_INTERVAL)
      continue;
    guint *child = &child_of_group[self->groups[caller]];
    if (*child < first_child) {
      *child = self->drafts->len;
      g_array_append_vals (self->drafts, &(Draft){ .parent = item, .named_by = caller }, 1);
    }
    draft_of (self, *child)->n_members++;
  }
  reserve_members (self, first_child);
  for (guint member = first; member < end; member++) {
    guint caller = next_caller (self, member);
    if (caller != RS_NO_INTERVAL)
      add_member (self, child_of_group[self->groups[caller]],
                  g_array_index (self->members, RsMember, member).interval, caller);
  }
}

static void
add_callers (TreeMaker *self)
{
  g_autofree guint *child_of_group = g_new0 (guint, self->n_intervals);
  guint item = 0;
  do {
    for (guint level_end = self->drafts->len; item < level_end; item++)
      add_callers_of (self, item, child_of_group);
  } while (item < self->drafts->len && self->members->len < MOST_CALLER_MEMBERS);
}

static RsTree *
finish (TreeMaker *self)
{
  guint n_items = self->drafts->len;
  g_autoptr (GArray) order = g_array_sized_new (FALSE, FALSE, sizeof (guint), n_items);
  g_autofree guint *parents = g_new (guint, n_items);
  for (guint item = 0; item < n_items; item++) {
    parents[item] = draft_of (self, item)->parent;
    if (draft_of (self, item)->n_members > 0)
      g_array_append_val (order, item);
  }
  RsTree *tree = rs_tree_new (order, parents, n_items);
  tree->members = g_array_steal (self->members, NULL);
  for (guint i = 0; i < tree->n_nodes; i++) {
    RsTreeNode *node = &tree->nodes[i];
    const Draft *draft = draft_of (self, node->item);
    node->interval = &self->intervals[draft->named_by];
    node->members = (RsMembers){ tree->members + draft->first_member, draft->n_members };
  }
  for (guint i = 0; i < self->n_intervals; i++)
    tree->node_of_item[i] = tree->node_of_item[self->groups[i]];
  return tree;
}

RsTree *
rs_tree_of_intervals (const RsInterval *intervals, guint n, RsTreeShape shape)
{
  g_autofree guint *groups = group_intervals (intervals, n, shape != RS_TREE_TOP_DOWN);
  g_autoptr (GArray) drafts = g_array_new (FALSE, TRUE, sizeof (Draft));
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (RsMember));
  g_autoptr (GArray) callers = g_array_new (FALSE, FALSE, sizeof (guint));
  TreeMaker maker = { intervals, n, groups, drafts, members, callers };
  add_groups (&maker, shape == RS_TREE_TOP_DOWN);
  if (shape == RS_TREE_CALLERS)
    add_callers (&maker);
  return finish (&maker);
}
