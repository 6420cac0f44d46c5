/* The timers of a TAU run. A timer's name is either one region, which makes a flat row with the
 * region's total over all its callers, or a call path such as "main => solve".
 *
 * Every thread repeats the names, so each is parsed only once. Equal regions and equal paths are
 * the same pointers. */
#pragma once

#include "core/formats/tau/classes.h"

typedef struct _RsTauPath RsTauPath;

/* Two regions of the same name differ if their source locations do, although the tree later joins
 * them. */
typedef struct {
  RsRegion shown;
  RsTauGroups groups;
  gboolean is_application;    /* the timer that TAU starts on every thread */
  gboolean is_thread_type;    /* the timer that lasts as long as an OpenMP thread */
  const RsTauPath *flat_path; /* the path of its flat row */
} RsTauRegion;

/* A chain of callers. That of a flat row has one region. */
struct _RsTauPath {
  const RsTauPath *caller; /* the same without the last region, or NULL */
  const RsTauRegion *last;
  const RsTauRegion *first;
};

typedef struct {
  /* NULL for a row that only repeats the time of other rows. For a row of samples, it is the path
   * of the timer that was running. */
  const RsTauPath *path;
  const RsTauRegion *sampled; /* the function that the samples fell in, or NULL */
} RsTauTimer;

typedef struct {
  GHashTable *timers;
  GHashTable *regions;
  GHashTable *paths;
  GStringChunk *strings;
  double bytes; /* roughly what all this takes */
  double checked_bytes;
  gboolean has_samples;
  gboolean has_throttled;
  gboolean has_phases;
} RsTauTimers;

RsTauTimers *rs_tau_timers_new (void);
void rs_tau_timers_free (RsTauTimers *self);

/* The timers that these return belong to `self`. rs_tau_timers_find returns NULL for an unknown
 * name, and rs_tau_timers_add when a limit is passed. */
const RsTauTimer *rs_tau_timers_find (const RsTauTimers *self, const char *name);
const RsTauTimer *rs_tau_timers_add (RsTauTimers *self, const char *name, RsTauGroups groups,
                                     GError **error);

/* Returns the path of `caller` followed by `last`, or NULL if no timer's path starts with it. */
const RsTauPath *rs_tau_timers_find_path (const RsTauTimers *self, const RsTauPath *caller,
                                          const RsTauRegion *last);
/* The same, but it adds a path that is new. */
const RsTauPath *rs_tau_timers_get_path (RsTauTimers *self, const RsTauPath *caller,
                                         const RsTauRegion *last);
