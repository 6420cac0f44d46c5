/* The few entries of a thread's metadata that are kept. */
#pragma once

#include <glib.h>

typedef enum {
  RS_TAU_METRIC_NAME,
  RS_TAU_HOSTNAME,
  RS_TAU_EXECUTABLE,
  RS_TAU_COMMAND_LINE,
  RS_TAU_VERSION,
  RS_TAU_CALLPATH_DEPTH,
  RS_TAU_START,
  RS_TAU_END,
  RS_TAU_N_KEYS,
} RsTauKey;

typedef struct {
  char *values[RS_TAU_N_KEYS]; /* each may be NULL */
  guint gpu_keys;              /* a bit for each entry that TAU gives to GPU streams */
} RsTauMetadata;

void rs_tau_metadata_free (RsTauMetadata *self);

/* Sets an entry, unless it is already set or is not one of those that are kept. */
void rs_tau_metadata_set (RsTauMetadata *self, const char *name, const char *value);

/* Reads the `attribute` elements in `xml`. Bad XML in one costs only that one. */
void rs_tau_metadata_read (RsTauMetadata *self, const char *xml);

/* Microseconds since 1970, or 0 if it is missing. */
double rs_tau_metadata_get_timestamp (const RsTauMetadata *self, RsTauKey key);
