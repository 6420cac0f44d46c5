/* The evidence that two intervals of different runs are the same piece of the program. */
#include "core/analysis/compare/align-private.h"

#include <string.h>

#include "core/analysis/compare/align.h"

/* What each kind of evidence adds to the score of a pair. */
enum {
  SAME_IDENTITY = 4,
  SAME_LANDMARK = 8,
  SAME_SHAPE = 4,
  SAME_LENGTH = 5,
  SAME_LINE = 2,
  SAME_DISTANCE = 1,
};

static guint64
mix_text (guint64 hash, const char *text)
{
  for (const char *at = text; at != NULL && *at != '\0'; at++)
    hash = (hash ^ (guchar) *at) * 0x100000001b3U;
  return rs_hash_mix (hash, text != NULL ? 1 : 2);
}

/* Some profilers write a function as f(), others as f. */
static guint64
hash_name (const char *name)
{
  g_autofree char *bare =
      g_str_has_suffix (name, "()") ? g_strndup (name, strlen (name) - 2) : NULL;
  return mix_text (2, bare != NULL ? bare : name);
}

static gint64
distance (guint from, guint to)
{
  return from > 0 && to > 0 ? (gint64) to - from : RS_UNKNOWN_LINES;
}

static guint
last_line (const RsInterval *interval)
{
  return MAX (interval->line, interval->end_line);
}

static RsTraits
own_traits (const RsInterval *interval)
{
  return (RsTraits){
    .identity = interval->named_by_place ? mix_text (mix_text (1, interval->type), interval->tag)
                                         : hash_name (interval->name),
    .source = mix_text (3, interval->source),
    .is_named = !interval->named_by_place || interval->tag != NULL,
    .is_leaf = TRUE,
    .line = interval->line > 0 ? (gint64) interval->line : RS_UNKNOWN_LINES,
    .length = distance (interval->line, interval->end_line),
  };
}

gboolean
rs_interval_was_renamed (const RsInterval *before, const RsInterval *after)
{
  return before->level > 0 && own_traits (before).identity != own_traits (after).identity;
}

/* A named interval is recognised by its name, and a loop by its type, content and length. */
static guint64
signature_of (const RsTraits *traits)
{
  if (traits->is_named)
    return traits->identity;
  if (traits->length == RS_UNKNOWN_LINES && traits->landmark == 0)
    return 0;
  return rs_hash_mix (rs_hash_mix (traits->identity, traits->shape), (guint64) traits->length);
}

/* Sets the traits of the children that depend on their neighbours, and those of the parent that
 * depend on its children. */
static void
relate_to_children (const RsRun *run, guint index, RsTraits *all)
{
  const RsInterval *parent = &run->intervals[index];
  RsTraits *traits = &all[index];
  guint previous_line = parent->line;
  RS_FOR_EACH_CHILD (run, index, child) {
    const RsInterval *interval = &run->intervals[child];
    RsTraits *child_traits = &all[child];
    guint next_line =
        interval->end < parent->end ? run->intervals[interval->end].line : parent->end_line;
    child_traits->parent_place = rs_hash_mix (rs_hash_mix (4, parent->line), parent->end_line);
    child_traits->from_previous = distance (previous_line, interval->line);
    child_traits->to_next = distance (last_line (interval), next_line);
    child_traits->from_parent_start = distance (parent->line, interval->line);
    child_traits->to_parent_end = distance (last_line (interval), parent->end_line);
    previous_line = last_line (interval);

    traits->is_leaf = FALSE;
    traits->shape =
        rs_hash_mix (traits->shape, rs_hash_mix (child_traits->identity, child_traits->shape));
    if (traits->landmark == 0)
      traits->landmark = child_traits->is_named ? child_traits->identity : child_traits->landmark;
  }
}

RsTraits *
rs_traits_of (const RsRun *run)
{
  RsTraits *all = g_new0 (RsTraits, run->n_intervals);
  for (guint i = run->n_intervals; i-- > 0;) {
    all[i] = own_traits (&run->intervals[i]);
    relate_to_children (run, i, all);
    all[i].signature = signature_of (&all[i]);
    all[i].size = run->intervals[i].end - i;
  }
  return all;
}

guint64
rs_traits_place (const RsTraits *self)
{
  guint64 hash = rs_hash_mix (rs_hash_mix (self->identity, self->source), self->parent_place);
  return rs_hash_mix (rs_hash_mix (hash, (guint64) self->line), (guint64) self->length);
}

static int
agree (gint64 a, gint64 b, int weight)
{
  return a == b && a != RS_UNKNOWN_LINES ? weight : 0;
}

int
rs_traits_likeness (const RsTraits *a, const RsTraits *b)
{
  if (a->identity != b->identity)
    return 0;
  /* If the parent has moved, an equal line number is a coincidence and does not count. */
  int evidence = (a->parent_place == b->parent_place ? agree (a->line, b->line, SAME_LINE) : 0) +
                 (a->landmark != 0 && a->landmark == b->landmark ? SAME_LANDMARK : 0) +
                 agree (a->length, b->length, SAME_LENGTH) +
                 agree (a->from_previous, b->from_previous, SAME_DISTANCE) +
                 agree (a->to_next, b->to_next, SAME_DISTANCE) +
                 agree (a->from_parent_start, b->from_parent_start, SAME_DISTANCE) +
                 agree (a->to_parent_end, b->to_parent_end, SAME_DISTANCE);
  gboolean same_shape = a->shape == b->shape;

  /* In another file, a loop of another length and content is most likely another loop. */
  gboolean lengths_differ = a->length != b->length;
  if (!a->is_named && a->source != b->source && evidence == 0 &&
      (!same_shape || (a->is_leaf && lengths_differ)))
    return 0;
  return SAME_IDENTITY + evidence + (same_shape ? SAME_SHAPE : 0);
}
