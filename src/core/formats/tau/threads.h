/* Sorts a trial's records into threads, and tells what kind each thread is. */
#pragma once

#include "core/formats/profile/profile.h"
#include "core/formats/tau/trial.h"

typedef struct {
  RsLocationKind kind;
  const RsTauRegion *root;
  RsTauRecord **records; /* one for each metric; any but the first may be NULL */
} RsTauThread;

typedef struct {
  /* Their names. The first is the wall time if there is one, and each thread's root is found from
   * it. */
  GPtrArray *metrics;
  GArray *threads;    /* RsTauThread, by rank, each master before its other threads */
  GArray *locations;  /* RsProfileThread, for each of them */
  guint64 rank_count; /* 0 when unknown */
} RsTauThreads;

/* Fails if there is no master thread. The trial must outlive it. */
RsTauThreads *rs_tau_threads_new (RsTauTrial *trial, RsBuilder *builder, GError **error);
void rs_tau_threads_free (RsTauThreads *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTauThreads, rs_tau_threads_free)

static inline RsTauThread *
rs_tau_threads_get (const RsTauThreads *self, guint index)
{
  return &g_array_index (self->threads, RsTauThread, index);
}
