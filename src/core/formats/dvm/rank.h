/* The data of one rank: its interval records, without the values that are zero, and the times of
 * its events. */
#pragma once

#include "core/formats/dvm/cursor.h"

#define RS_DVM_N_GPUS 8
#define RS_DVM_NO_TAG 2000000000

/* Kinds of collective operation, in the order of their event codes. */
typedef enum {
  RS_DVM_IO,
  RS_DVM_REDUCTION,
  RS_DVM_SHADOW,
  RS_DVM_REMOTE_ACCESS,
  RS_DVM_REDISTRIBUTION,
  RS_DVM_N_KINDS,
} RsDvmKind;

/* The lists of times that a record has for each kind. */
typedef enum {
  RS_DVM_CALL_ENTERED,
  RS_DVM_CALL_LEFT,
  RS_DVM_WAIT_ENTERED,
  RS_DVM_WAIT_LEFT,
  RS_DVM_WAIT_STARTED, /* for each wait, when the matching start call returned; -INFINITY if none */
  RS_DVM_N_MOMENTS,
} RsDvmMoment;

typedef struct {
  gboolean big_endian;
  guint long_size;
  guint pointer_size;
} RsDvmMachine;

/* A cell of a record's matrix, which splits the interval's own time by groups of operations. */
typedef struct {
  guint8 called;   /* the group of the operation that the program called */
  guint8 spent_in; /* the group in which the time was spent */
  double calls, productive, wasted;
} RsDvmCell;

typedef struct {
  guint gpu; /* from 0 */
  guint entry;
  double count, productive, lost;
  double statistics[4]; /* min, mean, max, sum */
} RsDvmGpuEntry;

typedef struct {
  double user, system;
} RsDvmThreadTimes;

/* Items first to first + n - 1 of one of the rank's lists. */
typedef struct {
  guint first, n;
} RsDvmSpan;

typedef struct {
  guint64 offset; /* in the block */
  guint parent;   /* index of an earlier record; 0 for the root */
  int level, type;
  guint source; /* see rs_dvm_rank_text */
  gint64 line, end_line, tag, width;
  double entries;
  double launch_time; /* of sends and receives */
  RsDvmSpan cells, gpu_entries;
  RsDvmSpan thread_times; /* empty when all are zero */
} RsDvmRecord;

/* An array whose growth can fail. */
#define RS_DVM_LIST(Type)                                                                          \
  struct {                                                                                         \
    Type *items;                                                                                   \
    guint n, capacity;                                                                             \
  }

typedef struct {
  RsDvmMachine machine;
  gboolean is_current; /* else the 4.07 layout */
  guint n_groups;
  guint rank_count;
  guint grid[RS_MAX_GRID_DIMENSIONS];
  guint n_dimensions;
  guint n_threads;
  guint entries_per_gpu;
  gboolean dvmh_skipped; /* its layout is unknown */
  gboolean log_overflowed;
  gboolean has_non_finite;
  double speed_test;
  guint version, platform, host, gpu_names[RS_DVM_N_GPUS]; /* see rs_dvm_rank_text */

  char *decoded_gpu_names[RS_DVM_N_GPUS]; /* of those that have entries; else NULL */

  RS_DVM_LIST (char) text;
  RS_DVM_LIST (RsDvmRecord) records;
  RS_DVM_LIST (RsDvmCell) cells;
  RS_DVM_LIST (RsDvmGpuEntry) gpu_entries;
  RS_DVM_LIST (RsDvmThreadTimes) thread_times;

  guint *event_list_ends; /* NULL without events; see rs_dvm_rank_event_times */
  double *event_times;
} RsDvmRank;

/* Reads the block at the cursor. `block_size` is its size according to the container, or 0 if
 * unknown. */
RsDvmRank *rs_dvm_rank_read (RsDvmCursor *cursor, guint64 block_size, GError **error);
void rs_dvm_rank_free (RsDvmRank *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsDvmRank, rs_dvm_rank_free)

/* Returns the string at that offset in `text`, still in the file's own encoding. */
static inline const char *
rs_dvm_rank_text (const RsDvmRank *self, guint text)
{
  return self->text.items + text;
}

static inline char *
rs_dvm_rank_decode_text (const RsDvmRank *self, guint text, const RsSource *file)
{
  return rs_source_decode (file, rs_dvm_rank_text (self, text), -1);
}

/* Returns one of a record's lists of times, oldest first. */
const double *rs_dvm_rank_event_times (const RsDvmRank *self, guint record, RsDvmKind kind,
                                       RsDvmMoment moment, guint *n_times);
void rs_dvm_rank_drop_events (RsDvmRank *self);
