/* A TAU run as its files give it, whichever form they have. TAU calls that a trial. */
#pragma once

#include "core/formats/tau/metadata.h"
#include "core/formats/tau/metric-names.h"
#include "core/formats/tau/timers.h"

#define RS_TAU_MAX_METRICS 100
/* A profile may have a flat row for each call path, so it may have twice as many timers as
 * intervals. */
#define RS_TAU_MAX_TIMERS (2 * (guint64) RS_MAX_INTERVALS)
#define RS_TAU_MAX_THREADS (4 * (guint64) RS_MAX_RANKS)
/* The node of a process that never learnt its rank. */
#define RS_TAU_NO_NODE (-1)

typedef struct {
  int node;
  int context;
  int thread;
} RsTauPlace;

int rs_tau_place_compare (const RsTauPlace *a, const RsTauPlace *b);

typedef struct {
  const RsTauTimer *timer; /* it has a path */
  double calls;
  double exclusive;
  double inclusive;
} RsTauRow;

/* The rows of one thread for one metric. */
typedef struct {
  RsTauPlace place;
  const char *metric; /* equal names are the same pointer */
  const RsTauMetadata *metadata;
  GArray *rows; /* RsTauRow */
} RsTauRecord;

typedef struct {
  RsTauTimers *timers;
  GPtrArray *records;
  GPtrArray *metrics;      /* their names */
  GPtrArray *all_metadata; /* of the run and of the records */
  RsTauMetadata *metadata; /* of the whole run; only a packed profile has any */
  guint64 rank_count;      /* at least this many ranks ran, even if some have no records */
  gboolean lacks_ranks;    /* it is a single file whose name gives no rank */
  gboolean may_be_stale;   /* some records may be left over from an earlier run */
  /* Roughly how much memory the records take. */
  double bytes;
} RsTauTrial;

RsTauTrial *rs_tau_trial_new (void);
void rs_tau_trial_free (RsTauTrial *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTauTrial, rs_tau_trial_free)

/* What these return belongs to the trial. They give NULL when a limit is passed. */
RsTauMetadata *rs_tau_trial_add_metadata (RsTauTrial *self, GError **error);
const char *rs_tau_trial_add_metric (RsTauTrial *self, const char *name, GError **error);
/* `metric` is one of the trial's. */
RsTauRecord *rs_tau_trial_add_record (RsTauTrial *self, RsTauPlace place, const char *metric,
                                      const RsTauMetadata *metadata, GError **error);

/* Adds a row, unless it repeats the time of other rows or its timer never ran. */
gboolean rs_tau_trial_add_row (RsTauTrial *self, RsTauRecord *record, RsTauRow row, GError **error);

static inline gboolean
rs_tau_row_is_flat (const RsTauRow *row)
{
  return row->timer->sampled == NULL && row->timer->path->caller == NULL;
}

static inline const RsTauRow *
rs_tau_record_row (const RsTauRecord *self, guint index)
{
  return &g_array_index (self->rows, RsTauRow, index);
}

/* The flat row of largest inclusive value, or NULL if there are no flat rows. */
const RsTauRow *rs_tau_record_find_root (const RsTauRecord *self);
