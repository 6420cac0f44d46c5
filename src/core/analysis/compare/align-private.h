#pragma once

#include "core/model/run.h"

/* What may identify an interval among its siblings. Texts and structures are hashed. */
typedef struct {
  guint64 identity; /* name, or type and tag; intervals that differ in it never match */
  guint64 shape;    /* the identities of all its descendants, and their nesting */
  guint64 landmark; /* the first named or tagged descendant; 0 when there is none */
  guint64 source;
  guint64 parent_place;
  gboolean is_named; /* has a tag, or a name that does not depend on its place */
  gboolean is_leaf;
  /* Lines, and distances in lines. */
  gint64 line;
  gint64 length;
  gint64 from_previous;
  gint64 to_next;
  gint64 from_parent_start;
  gint64 to_parent_end;
} RsTraits;

#define RS_UNKNOWN_LINES G_MININT64

static inline guint64
rs_hash_mix (guint64 hash, guint64 value)
{
  hash = (hash ^ (hash >> 29)) * 0xbf58476d1ce4e5b9U + value;
  hash = (hash ^ (hash >> 32)) * 0x94d049bb133111ebU;
  return hash ^ (hash >> 31);
}

/* One for each interval. Free with g_free. */
RsTraits *rs_traits_of (const RsRun *run);
/* The same for two intervals whose code did not move. */
guint64 rs_traits_place (const RsTraits *self);
/* How much speaks for the two being one interval; 0 when they cannot be. */
int rs_traits_likeness (const RsTraits *a, const RsTraits *b);

typedef struct {
  const RsTraits *traits;
  guint id;      /* the caller's */
  guint partner; /* index in the other list, or RS_NO_INTERVAL */
} RsSibling;

/* Sets the partners, which must start as RS_NO_INTERVAL. */
void rs_match_siblings (RsSibling *left, guint n_left, RsSibling *right, guint n_right);
