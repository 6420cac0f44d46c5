/* A choice among a run's recorded ranks. Wherever one is asked for, NULL means all of them. */
#pragma once

#include "core/model/run.h"

typedef struct {
  guint n_slots;
  guint n_chosen;
  guint8 chosen[];
} RsRankSet;

/* Starts empty. Free with g_free. */
RsRankSet *rs_rank_set_new (const RsRun *run);
RsRankSet *rs_rank_set_copy (const RsRankSet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsRankSet, g_free)

/* Reads rank numbers, ranges and host names: "3-5,8,node02". Each must match a recorded rank. */
RsRankSet *rs_rank_set_parse (const RsRun *run, const char *text, GError **error);

void rs_rank_set_put (RsRankSet *self, guint slot, gboolean chosen);

static inline gboolean
rs_rank_set_has (const RsRankSet *self, guint slot)
{
  return self == NULL || self->chosen[slot];
}

/* "3-5,8", which rs_rank_set_parse reads back. Free with g_free. */
char *rs_rank_set_to_string (const RsRankSet *self, const RsRun *run);

/* "rank 3" or "ranks 3-5,8", translated, and cut short when long. Free with g_free. */
char *rs_rank_set_describe (const RsRankSet *self, const RsRun *run);
