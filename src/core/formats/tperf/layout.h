/* Which columns a record has, and the quantities that they give for each step. */
#pragma once

#include "core/formats/tperf/header.h"

typedef enum {
  /* The bands: the consecutive stretches of time that make up a step, in the order in which charts
   * stack them. */
  RS_TPERF_BAND_COMPUTE,
  RS_TPERF_BAND_ADVANCE,
  RS_TPERF_BAND_TIMER,
  RS_TPERF_BAND_BARRIER,
  RS_TPERF_BAND_CONSERVE,
  RS_TPERF_BAND_EXCHANGE,
  RS_TPERF_BAND_BUFFER,
  RS_TPERF_BAND_ENQUEUE,
  /* Times that overlap the bands. */
  RS_TPERF_SPAN,
  RS_TPERF_BARRIER_TO_BARRIER,
  RS_TPERF_COMPUTE,
  RS_TPERF_TOTAL,
  RS_TPERF_SEND,
  RS_TPERF_LOOKUP,
  RS_TPERF_QUEUE,
  RS_TPERF_START, /* not in the file: computed from the spans, as RS_TPERF_CLOCK_WRAPS is */
  /* Counts. */
  RS_TPERF_RETRIES,
  RS_TPERF_FIRED,
  RS_TPERF_SENT,
  RS_TPERF_RECEIVED,
  RS_TPERF_ALL_SPIKES,
  RS_TPERF_RELAYED,
  RS_TPERF_RELAY_SENT,
  RS_TPERF_CLOCK_WRAPS,
  RS_TPERF_N_QUANTITIES,

  RS_TPERF_PADDING = RS_TPERF_N_QUANTITIES,
} RsTperfQuantity;

#define RS_TPERF_N_BANDS RS_TPERF_SPAN
#define RS_TPERF_N_TIMES RS_TPERF_RETRIES
#define RS_TPERF_MAX_WIDTH 14
#define RS_TPERF_MAX_LAYOUTS 4

/* A timestamp column is identified by the band that ends at that timestamp. */
typedef struct {
  guint width;
  RsTperfQuantity columns[RS_TPERF_MAX_WIDTH];
} RsTperfLayout;

/* Fills in the layouts that the header allows, with the most likely or newest first. Returns how
 * many there are. */
guint rs_tperf_layouts (const RsTperfHeader *header, RsTperfLayout layouts[RS_TPERF_MAX_LAYOUTS]);

/* Whether a file of this layout gives that quantity. */
gboolean rs_tperf_layout_gives (const RsTperfLayout *self, RsTperfQuantity quantity);
