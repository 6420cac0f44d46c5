/* Matches code that names and line numbers alone cannot match. There are two cases:
 *
 * 1. A region was renamed. It is recognised by what it calls.
 * 2. Some intervals are wrapped: one run has them inside a parent that the other run lacks.
 *
 * Where two matches are equally good, neither is made. */
#include "core/analysis/compare/align-private.h"

#define LEVELS_SEARCHED 3
/* A renamed region keeps at least this share of what it calls. */
#define LEAST_KEPT_SHARE 0.5
/* A parent counts as a wrapper if at least this share of its descendants are the wrapped code. */
#define LEAST_WRAPPED_SHARE (1.0 / 3)
#define AMBIGUOUS G_MAXUINT

static const RsMergeNode *
sibling_node (const RsFamily *family, guint index)
{
  return &family->nodes[family->siblings[index].id];
}

static GHashTable *
new_signature_table (void)
{
  return g_hash_table_new (g_int64_hash, g_int64_equal);
}

/* Lists the RsMergeNodes up to `n_levels` below `top`. It does not descend into a node whose
 * signature is in `stop`, which may be NULL. */
static GPtrArray *
list_below (const RsFamily *family, const RsMergeNode *top, guint n_levels, GHashTable *stop)
{
  GPtrArray *found = g_ptr_array_new ();
  g_ptr_array_add (found, (gpointer) top);
  for (guint level = 0, i = 0; level < n_levels; level++) {
    for (guint end = found->len; i < end; i++) {
      const RsMergeNode *node = found->pdata[i];
      if (i > 0 && stop != NULL && g_hash_table_contains (stop, &node->traits.signature))
        continue;
      for (guint child = node->first_child; child != RS_NO_NODE; child = family->nodes[child].next)
        g_ptr_array_add (found, (gpointer) &family->nodes[child]);
    }
  }
  g_ptr_array_remove_index_fast (found, 0);
  return found;
}

static GHashTable *
signatures_below (const RsFamily *family, const RsMergeNode *top, guint n_levels)
{
  g_autoptr (GPtrArray) below = list_below (family, top, n_levels, NULL);
  GHashTable *signatures = new_signature_table ();
  for (guint i = 0; i < below->len; i++)
    if (((const RsMergeNode *) below->pdata[i])->traits.signature != 0)
      g_hash_table_add (signatures, &((RsMergeNode *) below->pdata[i])->traits.signature);
  return signatures;
}

static guint
count_in_tree (RsFamily *family, guint64 signature)
{
  if (family->counts == NULL) {
    family->counts = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
    for (guint i = 0; i < family->n_counted; i++) {
      const guint64 *key = &family->nodes[i].traits.signature;
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (family->counts, key));
      g_hash_table_insert (family->counts, g_memdup2 (key, sizeof *key),
                           GUINT_TO_POINTER (count + 1));
    }
  }
  return GPOINTER_TO_UINT (g_hash_table_lookup (family->counts, &signature));
}

/* A region that may have been renamed. */
typedef struct {
  guint index;
  GHashTable *holds; /* the signatures of its descendants */
  double best;       /* its highest likeness so far */
  guint likeliest;   /* the region of the other side with that likeness, or AMBIGUOUS */
} Region;

static void
clear_region (gpointer data)
{
  g_hash_table_unref (((Region *) data)->holds);
}

/* Lists the unmatched named siblings that have children. One whose name occurs anywhere in the
 * other tree still exists there, so it was not renamed. */
static GArray *
list_regions (const RsFamily *family, RsFamily *other)
{
  GArray *regions = g_array_new (FALSE, FALSE, sizeof (Region));
  g_array_set_clear_func (regions, clear_region);
  for (guint i = 0; i < family->n_siblings; i++) {
    const RsMergeNode *node = sibling_node (family, i);
    if (family->siblings[i].partner != RS_NO_INTERVAL || !node->traits.is_named ||
        node->first_child == RS_NO_NODE || count_in_tree (other, node->traits.signature) > 0)
      continue;
    Region region = { i, signatures_below (family, node, LEVELS_SEARCHED), 0, AMBIGUOUS };
    g_array_append_val (regions, region);
  }
  return regions;
}

/* The share of their descendants that two regions have in common, or 0 if that is too little. */
static double
likeness (const Region *a, const Region *b, RsFamily *known)
{
  double most = MAX (g_hash_table_size (a->holds), g_hash_table_size (b->holds));
  if (MIN (g_hash_table_size (a->holds), g_hash_table_size (b->holds)) < LEAST_KEPT_SHARE * most)
    return 0;
  guint n_shared = 0;
  const guint64 *shared = NULL;
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, a->holds);
  for (gpointer key = NULL; g_hash_table_iter_next (&iter, &key, NULL);) {
    if (g_hash_table_contains (b->holds, key)) {
      n_shared++;
      shared = key;
    }
  }
  /* One shared callee proves nothing if other functions call it too, as they do MPI_Barrier. */
  if (shared == NULL || (n_shared == 1 && count_in_tree (known, *shared) > 1))
    return 0;
  return n_shared >= LEAST_KEPT_SHARE * most ? n_shared / most : 0;
}

static void
consider (Region *region, guint other, double score)
{
  if (score > 0 && score >= region->best)
    region->likeliest = score > region->best ? other : AMBIGUOUS;
  region->best = MAX (region->best, score);
}

/* Pairs up two regions when each is the other's single best match. */
static void
match_renamed (RsFamily *known, RsFamily *arriving)
{
  g_autoptr (GArray) left_array = list_regions (known, arriving);
  g_autoptr (GArray) right_array = list_regions (arriving, known);
  Region *left = (Region *) left_array->data;
  Region *right = (Region *) right_array->data;
  if ((guint64) left_array->len * right_array->len > RS_MOST_WEIGHED_PAIRS)
    return;
  for (guint i = 0; i < left_array->len; i++) {
    for (guint j = 0; j < right_array->len; j++) {
      double score = likeness (&left[i], &right[j], known);
      consider (&left[i], j, score);
      consider (&right[j], i, score);
    }
  }
  for (guint i = 0; i < left_array->len; i++) {
    if (left[i].likeliest == AMBIGUOUS || right[left[i].likeliest].likeliest != i)
      continue;
    known->siblings[left[i].index].partner = right[left[i].likeliest].index;
    arriving->siblings[right[left[i].likeliest].index].partner = left[i].index;
  }
}

/* Whether a sibling could still turn out to be a wrapper or to be wrapped. That is so if it has no
 * partner. It is also so for a loop whose partner looks different, because a new loop around an old
 * one is at first paired with the old one. */
static gboolean
is_unsettled (const RsFamily *family, guint index, const RsFamily *other)
{
  const RsSibling *sibling = &family->siblings[index];
  if (sibling->wrapper != RS_NO_INTERVAL || sibling->wraps)
    return FALSE;
  return sibling->partner == RS_NO_INTERVAL ||
         (!sibling->traits->is_named &&
          sibling->traits->signature != other->siblings[sibling->partner].traits->signature);
}

/* Adds up the subtree sizes of the nodes whose signature is in the set. */
static guint
size_of_matching (const GPtrArray *nodes, GHashTable *signatures)
{
  guint size = 0;
  for (guint i = 0; i < nodes->len; i++) {
    const RsTraits *traits = &((const RsMergeNode *) nodes->pdata[i])->traits;
    size += g_hash_table_contains (signatures, &traits->signature) ? traits->size : 0;
  }
  return size;
}

/* How much of a sibling's content its present partner has too. To be a wrapper instead, the sibling
 * must explain more than this. */
static guint
size_shared_with_partner (const RsFamily *outer, guint index, const RsFamily *inner)
{
  guint partner = outer->siblings[index].partner;
  if (partner == RS_NO_INTERVAL)
    return 0;
  g_autoptr (GHashTable) theirs = signatures_below (inner, sibling_node (inner, partner), 1);
  g_autoptr (GPtrArray) children = list_below (outer, sibling_node (outer, index), 1, NULL);
  return size_of_matching (children, theirs);
}

/* If sibling `index` of `outer` holds enough of the unmatched code of `inner`, this records it as
 * the wrapper of that code. `holders` maps the signature of each unmatched sibling to its wrapper's
 * index plus 1, to 0 while it has none, or to AMBIGUOUS if it has several. */
static void
try_as_wrapper (const RsFamily *outer, guint index, const RsFamily *inner, GHashTable *holders)
{
  const RsMergeNode *wrapper = sibling_node (outer, index);
  g_autoptr (GPtrArray) below = list_below (outer, wrapper, LEVELS_SEARCHED, holders);
  guint held = size_of_matching (below, holders);
  if (held == 0 || held < LEAST_WRAPPED_SHARE * (wrapper->traits.size - 1) ||
      held <= size_shared_with_partner (outer, index, inner))
    return;
  for (guint i = 0; i < below->len; i++) {
    gpointer key = &((RsMergeNode *) below->pdata[i])->traits.signature;
    gpointer holder = NULL;
    if (g_hash_table_lookup_extended (holders, key, NULL, &holder))
      g_hash_table_insert (
          holders, key,
          GUINT_TO_POINTER (holder == NULL || GPOINTER_TO_UINT (holder) == index + 1 ? index + 1
                                                                                     : AMBIGUOUS));
  }
}

static void
unpair (RsSibling *sibling, RsFamily *other)
{
  if (sibling->partner != RS_NO_INTERVAL)
    other->siblings[sibling->partner].partner = RS_NO_INTERVAL;
  sibling->partner = RS_NO_INTERVAL;
}

/* Finds the siblings of `inner` that the other tree has inside a sibling of `outer`. */
static void
match_wrapped (RsFamily *outer, RsFamily *inner)
{
  g_autoptr (GHashTable) holders = new_signature_table ();
  g_autoptr (GArray) unsettled = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < inner->n_siblings; i++) {
    if (inner->siblings[i].traits->signature != 0 && is_unsettled (inner, i, outer)) {
      g_hash_table_insert (holders, (gpointer) &inner->siblings[i].traits->signature, NULL);
      g_array_append_val (unsettled, i);
    }
  }
  for (guint i = 0; unsettled->len > 0 && i < outer->n_siblings; i++)
    if (sibling_node (outer, i)->first_child != RS_NO_NODE && is_unsettled (outer, i, inner))
      try_as_wrapper (outer, i, inner, holders);

  for (guint i = 0; i < unsettled->len; i++) {
    RsSibling *held = &inner->siblings[g_array_index (unsettled, guint, i)];
    guint holder = GPOINTER_TO_UINT (g_hash_table_lookup (holders, &held->traits->signature));
    if (holder == 0 || holder == AMBIGUOUS)
      continue;
    unpair (held, outer);
    unpair (&outer->siblings[holder - 1], inner);
    held->wrapper = holder - 1;
    outer->siblings[holder - 1].wraps = TRUE;
  }
}

static gboolean
has_unsettled (const RsFamily *family, const RsFamily *other)
{
  for (guint i = 0; i < family->n_siblings; i++)
    if (is_unsettled (family, i, other))
      return TRUE;
  return FALSE;
}

void
rs_match_moved (RsFamily *known, RsFamily *arriving)
{
  if (!has_unsettled (known, arriving) || !has_unsettled (arriving, known))
    return;
  match_renamed (known, arriving);
  match_wrapped (known, arriving);
  match_wrapped (arriving, known);
}
