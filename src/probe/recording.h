/* One rank's clock readings for each round, saved in the layout of docs/formats/tperf.md. */
#pragma once

#include <glib.h>

/* The low 32 bits of a nanosecond clock. */
typedef struct {
  guint32 arrived;
  guint32 released; /* by the barrier */
  guint32 reduced;
} RsRoundStamps;

typedef struct {
  const char *folder;
  guint run_number;
  guint rank;
  guint rank_count;
  const char *library; /* one line */
  guint64 job_id;      /* the same on all ranks, and different for each run */
  guint64 delay_count;
  double imbalance;
  guint slowed_rank;

  guint n_rounds;
  RsRoundStamps *stamps; /* n_rounds + 1: the first starts the clock */
  double seconds;        /* from the first to the last, by a clock that does not wrap */
} RsRecording;

/* Free with g_free. */
char *rs_recording_path (const RsRecording *self);

/* The file appears whole or not at all. */
gboolean rs_recording_save (const RsRecording *self, GError **error);
