/* The timers of a TAU run. Every thread repeats their names, so each is taken apart only once. */
#pragma once

#include "core/formats/profile/call-tree.h"

typedef struct {
  /* The chain of callers, ending in the timer's own region. A flat timer has only that, and one
   * that repeats time held by others (a sample, a share by parameter) has none. */
  const RsRegion **regions;
  guint n_regions;

  /* Where it was last put in the call tree, which depends on the thread's root. */
  const RsRegion *placed_under;
  guint node;
} RsTauTimer;

typedef struct {
  GHashTable *timers;
  GHashTable *regions;
  GStringChunk *strings;
  gboolean has_samples;
  gboolean has_throttled;
  gboolean has_phases;
} RsTauTimers;

RsTauTimers *rs_tau_timers_new (void);
void rs_tau_timers_free (RsTauTimers *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTauTimers, rs_tau_timers_free)

/* The timer belongs to `self`. NULL when its call path is too deep. */
RsTauTimer *rs_tau_timers_get (RsTauTimers *self, const char *name, const char *groups,
                               GError **error);

static inline const RsRegion *
rs_tau_timer_region (const RsTauTimer *timer)
{
  return timer->regions[timer->n_regions - 1];
}
