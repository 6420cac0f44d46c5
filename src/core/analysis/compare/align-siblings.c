/* Pairs up two lists of siblings, much as diff pairs up the lines of two files.
 *
 * Pairs that are certain, such as those with a unique name, are made first. They cut the lists into
 * gaps. Within each gap, the pairing with the best score that keeps the order wins. A sibling that
 * has two equally good partners gets neither. */
#include "core/analysis/compare/align-private.h"

#include <stdlib.h>

/* An interval's context is this many siblings on each side of it. */
#define CONTEXT_RADIUS 4

/* A range of one list. */
typedef struct {
  RsSibling *items;
  guint start, end;
} Side;

/* The ranges of both lists that lie between two pairs. */
typedef struct {
  Side left, right;
  guint stage; /* how many of the methods for large gaps have been tried on it */
} Gap;

/* Returns a hash to match a sibling by, or 0 if it has none of that kind. */
typedef guint64 (*KeyFunc) (const Side *side, guint index);

typedef struct {
  guint64 key;
  guint is_right;
  guint index;
} Keyed;

static gboolean
is_unpaired (const Side *side, guint index)
{
  return side->items[index].partner == RS_NO_INTERVAL;
}

static void
pair (const Gap *gap, guint left, guint right)
{
  gap->left.items[left].partner = right;
  gap->right.items[right].partner = left;
}

static guint64
hash_structure (const RsTraits *traits)
{
  return rs_hash_mix (rs_hash_mix (traits->identity, traits->shape), (guint64) traits->length);
}

static guint64
name_key (const Side *side, guint index)
{
  return side->items[index].traits->is_named ? side->items[index].traits->identity : 0;
}

static guint64
place_key (const Side *side, guint index)
{
  const RsTraits *traits = side->items[index].traits;
  return traits->line != RS_UNKNOWN_LINES ? rs_hash_mix (rs_traits_place (traits), traits->shape)
                                          : 0;
}

static guint64
landmark_key (const Side *side, guint index)
{
  const RsTraits *traits = side->items[index].traits;
  return traits->landmark != 0 ? rs_hash_mix (traits->identity, traits->landmark) : 0;
}

static guint64
context_key (const Side *side, guint index)
{
  if (index < side->start + CONTEXT_RADIUS || index + CONTEXT_RADIUS >= side->end)
    return 0;
  guint64 key = 1;
  for (guint i = index - CONTEXT_RADIUS; i <= index + CONTEXT_RADIUS; i++)
    key = rs_hash_mix (rs_hash_mix (key, hash_structure (side->items[i].traits)),
                       (guint64) side->items[i].traits->from_previous);
  return key;
}

static int
compare_keyed (const void *a, const void *b)
{
  const Keyed *x = a;
  const Keyed *y = b;
  return x->key != y->key ? (x->key > y->key ? 1 : -1) : (int) x->is_right - (int) y->is_right;
}

/* Pairs up the unpaired siblings whose key occurs exactly once on each side. With `all_or_none`, it
 * does so only if one side then has no unpaired sibling left. */
static void
pair_unique (const Gap *gap, KeyFunc key_of, gboolean all_or_none)
{
  const Side *sides[] = { &gap->left, &gap->right };
  g_autofree Keyed *keyed =
      g_new (Keyed, gap->left.end - gap->left.start + gap->right.end - gap->right.start + 1);
  guint n = 0;
  guint n_unpaired[2] = { 0, 0 };
  for (guint s = 0; s < 2; s++) {
    for (guint i = sides[s]->start; i < sides[s]->end; i++) {
      n_unpaired[s] += is_unpaired (sides[s], i);
      keyed[n] = (Keyed){ is_unpaired (sides[s], i) ? key_of (sides[s], i) : 0, s, i };
      n += keyed[n].key != 0;
    }
  }
  qsort (keyed, n, sizeof *keyed, compare_keyed);

  guint n_kept = 0;
  for (guint i = 0, end = 0; i < n; i = end) {
    while (end < n && keyed[end].key == keyed[i].key)
      end++;
    if (end - i == 2 && keyed[i].is_right != keyed[i + 1].is_right) {
      keyed[n_kept++] = keyed[i];
      keyed[n_kept++] = keyed[i + 1];
    }
  }
  if (all_or_none && n_kept / 2 < MIN (n_unpaired[0], n_unpaired[1]))
    return;
  for (guint i = 0; i < n_kept; i += 2)
    pair (gap, keyed[i].index, keyed[i + 1].index);
}

/* Finds the longest chain of pairs that are in the same order on both sides, as a longest
 * increasing subsequence. Appends the gaps between those pairs to `gaps`. */
static void
split (const Gap *gap, GArray *gaps)
{
  const RsSibling *left = gap->left.items;
  guint n = gap->left.end - gap->left.start;
  g_autofree guint *tails = g_new (guint, n + 1);
  g_autofree guint *before = g_new (guint, n + 1);
  guint length = 0;
  for (guint i = gap->left.start; i < gap->left.end; i++) {
    if (left[i].partner < gap->right.start || left[i].partner >= gap->right.end)
      continue;
    guint low = 0;
    for (guint high = length; low < high;) {
      guint middle = low + (high - low) / 2;
      if (left[tails[middle]].partner < left[i].partner)
        low = middle + 1;
      else
        high = middle;
    }
    before[i - gap->left.start] = low > 0 ? tails[low - 1] : RS_NO_INTERVAL;
    tails[low] = i;
    length = MAX (length, low + 1);
  }

  Gap rest = *gap;
  for (guint i = length > 0 ? tails[length - 1] : RS_NO_INTERVAL; i != RS_NO_INTERVAL;
       i = before[i - gap->left.start]) {
    Gap after = rest;
    after.left.start = i + 1;
    after.right.start = left[i].partner + 1;
    if (after.left.start < after.left.end && after.right.start < after.right.end)
      g_array_append_val (gaps, after);
    rest.left.end = i;
    rest.right.end = left[i].partner;
  }
  g_array_append_val (gaps, rest);
}

static GArray *
list_unpaired (const Side *side)
{
  GArray *indices = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = side->start; i < side->end; i++)
    if (is_unpaired (side, i))
      g_array_append_val (indices, i);
  return indices;
}

/* The indices of a gap's unpaired siblings. */
typedef struct {
  const Gap *gap;
  const guint *left, *right;
  guint n_left, n_right;
} Unpaired;

static const RsTraits *
left_traits (const Unpaired *unpaired, gsize i)
{
  return unpaired->gap->left.items[unpaired->left[i]].traits;
}

static const RsTraits *
right_traits (const Unpaired *unpaired, gsize i)
{
  return unpaired->gap->right.items[unpaired->right[i]].traits;
}

/* Handles the usual case: both sides have the same code, perhaps shifted by one number of lines. */
static gboolean
pair_if_shifted (const Unpaired *unpaired)
{
  if (unpaired->n_left != unpaired->n_right)
    return FALSE;
  guint64 shift =
      (guint64) right_traits (unpaired, 0)->line - (guint64) left_traits (unpaired, 0)->line;
  for (guint i = 0; i < unpaired->n_left; i++) {
    const RsTraits *a = left_traits (unpaired, i);
    const RsTraits *b = right_traits (unpaired, i);
    if (hash_structure (a) != hash_structure (b) || (guint64) b->line - (guint64) a->line != shift)
      return FALSE;
  }
  for (guint i = 0; i < unpaired->n_left; i++)
    pair (unpaired->gap, unpaired->left[i], unpaired->right[i]);
  return TRUE;
}

/* Finds the best pairings that keep the order, by dynamic programming. A pair is made only if
 * neither of its siblings has another partner in an equally good pairing. */
static void
pair_likeliest (const Unpaired *unpaired)
{
  gsize n = unpaired->n_left;
  gsize m = unpaired->n_right;
  gsize width = m + 1;
  /* Cell (i, j) of `before` is the best score for the first i left and the first j right siblings.
   * The same cell of `after` is the best score for the remaining ones. */
  g_autofree int *before = g_new0 (int, (n + 1) * width);
  g_autofree int *after = g_new0 (int, (n + 1) * width);
  g_autofree int *likeness = g_new0 (int, (n + 1) * width);
  for (gsize i = 0; i < n; i++) {
    for (gsize j = 0, at = i * width; j < m; j++, at++) {
      likeness[at] = rs_traits_likeness (left_traits (unpaired, i), right_traits (unpaired, j));
      int skipping = MAX (before[at + 1], before[at + width]);
      before[at + width + 1] = MAX (skipping, before[at] + likeness[at]);
    }
  }

  g_autofree guint *left_choices = g_new0 (guint, n);
  g_autofree guint *right_choices = g_new0 (guint, m);
  g_autofree gsize *choice = g_new0 (gsize, n);
  for (gsize i = n; i-- > 0;) {
    for (gsize j = m; j-- > 0;) {
      gsize at = i * width + j;
      int skipping = MAX (after[at + 1], after[at + width]);
      int taking = likeness[at] + after[at + width + 1];
      after[at] = MAX (skipping, taking);
      if (likeness[at] > 0 && before[at] + taking == before[n * width + m]) {
        left_choices[i]++;
        right_choices[j]++;
        choice[i] = j;
      }
    }
  }
  for (gsize i = 0; i < n; i++)
    if (left_choices[i] == 1 && right_choices[choice[i]] == 1)
      pair (unpaired->gap, unpaired->left[i], unpaired->right[choice[i]]);
}

/* The last resort for a large gap: pairs up siblings from both ends until something differs. */
static void
pair_ends (const Unpaired *unpaired)
{
  guint n = MIN (unpaired->n_left, unpaired->n_right);
  guint head = 0;
  for (; head < n; head++) {
    const RsTraits *a = left_traits (unpaired, head);
    const RsTraits *b = right_traits (unpaired, head);
    if (hash_structure (a) != hash_structure (b) ||
        (head > 0 && a->from_previous != b->from_previous))
      break;
    pair (unpaired->gap, unpaired->left[head], unpaired->right[head]);
  }
  for (guint tail = 1; head + tail <= n; tail++) {
    const RsTraits *a = left_traits (unpaired, unpaired->n_left - tail);
    const RsTraits *b = right_traits (unpaired, unpaired->n_right - tail);
    if (hash_structure (a) != hash_structure (b) || (tail > 1 && a->to_next != b->to_next))
      break;
    pair (unpaired->gap, unpaired->left[unpaired->n_left - tail],
          unpaired->right[unpaired->n_right - tail]);
  }
}

/* A gap that is too large to score is cut into smaller ones, by one method after another. */
static void
fill_gap (Gap gap, GArray *gaps)
{
  static const KeyFunc anchors[] = { landmark_key, context_key, place_key };
  g_autoptr (GArray) left = list_unpaired (&gap.left);
  g_autoptr (GArray) right = list_unpaired (&gap.right);
  Unpaired unpaired = { &gap, (const guint *) left->data, (const guint *) right->data, left->len,
                        right->len };
  if (unpaired.n_left == 0 || unpaired.n_right == 0 || pair_if_shifted (&unpaired))
    return;
  if ((guint64) unpaired.n_left * unpaired.n_right <= RS_MOST_WEIGHED_PAIRS) {
    pair_likeliest (&unpaired);
    return;
  }
  if (gap.stage < G_N_ELEMENTS (anchors))
    pair_unique (&gap, anchors[gap.stage], FALSE);
  else if (gap.stage == G_N_ELEMENTS (anchors))
    pair_ends (&unpaired);
  else
    return;
  gap.stage++;
  split (&gap, gaps);
}

void
rs_match_siblings (RsSibling *left, guint n_left, RsSibling *right, guint n_right)
{
  if (n_left == 0 || n_right == 0)
    return;
  Gap whole = { .left = { left, 0, n_left }, .right = { right, 0, n_right } };
  pair_unique (&whole, name_key, FALSE);
  /* This finds unchanged code, even if one run executed less of it or took another order. */
  pair_unique (&whole, place_key, TRUE);

  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (Gap));
  split (&whole, gaps);
  while (gaps->len > 0) {
    Gap gap = g_array_index (gaps, Gap, gaps->len - 1);
    g_array_set_size (gaps, gaps->len - 1);
    fill_gap (gap, gaps);
  }
  /* Siblings that changed their order can still be recognised by a named descendant or by their
   * lines. */
  pair_unique (&whole, landmark_key, FALSE);
  pair_unique (&whole, place_key, FALSE);
}
