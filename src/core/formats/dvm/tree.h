/* The ranks' records matched into one tree of intervals. */
#pragma once

#include "core/formats/dvm/rank.h"

typedef struct {
  GPtrArray *ranks; /* RsDvmRank */
  guint n_intervals;
  guint *parents;  /* in pre-order; RS_NO_INTERVAL for the root */
  guint *ordinals; /* by interval and rank: the record's index plus 1, or 0 if the rank has none */
} RsDvmTree;

/* Keeps a reference to `ranks`. */
RsDvmTree *rs_dvm_tree_new (GPtrArray *ranks, GError **error);
void rs_dvm_tree_free (RsDvmTree *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsDvmTree, rs_dvm_tree_free)

static inline RsDvmRank *
rs_dvm_tree_rank (const RsDvmTree *self, guint slot)
{
  return self->ranks->pdata[slot];
}

/* NULL where the rank lacks the interval. */
static inline const RsDvmRecord *
rs_dvm_tree_record (const RsDvmTree *self, guint interval, guint slot)
{
  guint ordinal = self->ordinals[(gsize) interval * self->ranks->len + slot];
  return ordinal > 0 ? &rs_dvm_tree_rank (self, slot)->records.items[ordinal - 1] : NULL;
}

/* Returns how many ranks have the interval, or 0 if they did not all run it together. */
guint rs_dvm_tree_width (const RsDvmTree *self, guint interval);

/* Gives the builder the intervals, and says which ranks lack which. */
void rs_dvm_tree_add_intervals (const RsDvmTree *self, const RsSource *file, RsBuilder *builder);

/* Returns the file name of a Unix or Windows path. */
const char *rs_dvm_source_name (const char *path);

/* An RsDetailFunc for a tree. */
RsTable *rs_dvm_tree_detail (gconstpointer tree, RsDetailKind kind, guint interval, guint slot);
/* Whether it is known which operation each of the rank's GPU entries stands for. */
gboolean rs_dvm_knows_gpu_entries (const RsDvmRank *rank);
