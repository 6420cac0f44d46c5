/* One TAU file: the timers of one thread for one metric. */
#pragma once

#include "core/formats/reader.h"
#include "core/formats/tau/folder.h"
#include "core/formats/tau/timers.h"

typedef struct {
  RsTauTimer *timer;
  double calls;
  double exclusive;
  double inclusive;
  guint node; /* in the call tree once placed, or RS_NO_NODE for a row that is left out */
} RsTauRow;

/* The metadata that is kept. */
typedef enum {
  RS_TAU_METRIC_NAME,
  RS_TAU_HOSTNAME,
  RS_TAU_EXECUTABLE,
  RS_TAU_COMMAND_LINE,
  RS_TAU_VERSION,
  RS_TAU_CALLPATH_DEPTH,
  RS_TAU_START,
  RS_TAU_N_KEYS,
} RsTauKey;

typedef struct {
  RsTauPlace place;
  char *metric;
  char *metadata[RS_TAU_N_KEYS]; /* each may be NULL */
  GArray *rows;                  /* RsTauRow: flat and call-path rows only */
} RsTauFile;

gboolean rs_tau_file_has_signature (const char *text);

RsTauFile *rs_tau_file_read (const RsSource *source, RsReading *reading, RsTauTimers *timers,
                             GError **error);
void rs_tau_file_free (RsTauFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTauFile, rs_tau_file_free)
