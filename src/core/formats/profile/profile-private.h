#pragma once

#include "core/formats/profile/profile.h"

/* What a run keeps of its threads, for the details. */
typedef struct {
  guint n_intervals;
  guint n_slots;
  guint n_threads;
  RsThread *threads;
  guint *first_thread; /* of each slot, and then n_threads */
  guint *parents;      /* of each interval */
  guint8 *classes;     /* of each interval */
  double *time;        /* grids, or NULL */
  double *own_time;
  double *calls;
} RsThreadValues;

RsThreadValues *rs_thread_values_new (const RsProfileThread *threads, guint n_threads);
/* It is reference-counted with g_atomic_rc_box_acquire. */
void rs_thread_values_release (gpointer self);
/* An RsDetailFunc. */
RsTable *rs_thread_values_detail (gconstpointer data, RsDetailKind kind, guint interval,
                                  guint slot);

extern const RsMetric rs_profile_parts[RS_N_CLASSES];

struct _RsProfile {
  RsReading *reading;
  RsBuilder *builder;
  RsThreadValues *values;
  guint *interval_of_node;
  gboolean has_top_heading;
  guint8 *present; /* intervals x slots: some thread has some value */
  GHashTable *metric_ids;
};
