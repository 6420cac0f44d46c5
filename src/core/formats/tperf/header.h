/* The text before a tperf file's numbers. */
#pragma once

#include "core/formats/reading.h"

#define RS_TPERF_END_OF_HEADER "@@@end header@@@"
#define RS_TPERF_NO_REVISION G_MAXUINT

typedef enum {
  RS_TPERF_ALLGATHER,
  RS_TPERF_ISEND,
  RS_TPERF_MULTICAST,
  RS_TPERF_REPLAY,
} RsTperfMethod;

typedef struct {
  char *version; /* these three are free text, and may be NULL */
  char *build_options;
  char *command;
  GPtrArray *names;   /* in the file's order; `values` owns them */
  GHashTable *values; /* name -> text */

  guint revision;
  guint rank_count; /* 0 when unknown */
  RsTperfMethod method;
  guint subintervals;
  gboolean two_phase;
  guint enqueue_mode;
} RsTperfHeader;

gboolean rs_tperf_header_is_in (const char *text);

/* Reads up to and including the header's end marker. The caller must clear the header even if this
 * fails. */
gboolean rs_tperf_header_read (RsTperfHeader *self, RsLines *lines, GError **error);
void rs_tperf_header_clear (RsTperfHeader *self);

/* NULL when absent. */
const char *rs_tperf_header_text (const RsTperfHeader *self, const char *name);
/* NaN when absent or not a number. */
double rs_tperf_header_number (const RsTperfHeader *self, const char *name);
