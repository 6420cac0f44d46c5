/* One rank's tperf file, read into series over its steps. */
#pragma once

#include "core/formats/tperf/layout.h"
#include "core/formats/tperf/numbers.h"

/* The clock is a 32-bit counter, which wraps around to 0 after this many ticks. */
#define RS_TPERF_PERIOD (G_GUINT64_CONSTANT (1) << 32)

/* Times are kept in ticks until the length of a tick has been read. Ticks are whole numbers, so
 * their sums are exact. */
typedef struct {
  double *steps; /* NULL when the file lacks the quantity */
  double total;  /* for a count, this includes the record before the first step */
} RsTperfSeries;

/* One quantity over all the ranks that ran. */
typedef struct {
  RsTperfSeries sum;
  RsTperfSeries max;
} RsTperfSummary;

typedef struct {
  const RsSource *source;
  RsTperfHeader header;
  RsTperfLayout layout;
  int rank; /* or RS_UNKNOWN_RANK */

  guint n_steps;
  guint64 wraps;
  guint64 first_step_start; /* the clock's reading when the first step began */
  gboolean wide_clock;      /* the clock has 64 bits, not 32 */
  double tick;              /* seconds per tick; 0 if unknown, and times then stay in ticks */
  double span_ticks;
  RsTperfSeries series[RS_TPERF_N_QUANTITIES];

  gboolean has_trailer;
  RsTperfSummary summaries[RS_TPERF_N_QUANTITIES];

  GPtrArray *warnings;
} RsTperfFile;

/* `rank` is what the file's name says. */
RsTperfFile *rs_tperf_file_read (RsReading *reading, const RsSource *source, int rank,
                                 GError **error);
void rs_tperf_file_free (RsTperfFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTperfFile, rs_tperf_file_free)

void rs_tperf_file_warn (RsTperfFile *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

typedef enum {
  RS_TPERF_RECORDS_WHOLE,
  RS_TPERF_RECORDS_CUT,
  RS_TPERF_RECORDS_WRONG_LAYOUT, /* an error that another layout may avoid */
  RS_TPERF_RECORDS_FAILED,
} RsTperfRecords;

/* The stages of rs_tperf_file_read. Both leave times in ticks. */
RsTperfRecords rs_tperf_read_records (RsTperfFile *self, RsTperfNumbers *numbers, guint n_records,
                                      GError **error);
gboolean rs_tperf_read_trailer (RsTperfFile *self, RsTperfNumbers *numbers, GError **error);

/* The quantities of the trailer, in its order. */
#define RS_TPERF_N_SUMMARISED 5
extern const RsTperfQuantity rs_tperf_summarised[RS_TPERF_N_SUMMARISED];

void rs_tperf_summary_clear (RsTperfSummary *self);
