#include "core/formats/tperf/layout.h"

/* The revisions of NEURON at which records changed. */
#define FIRST_WITH_FIRED 519
#define FIRST_WITH_DURATIONS 523
#define FIRST_WITH_RELAYS 544
#define LAST_WITH_IDLE_RELAYS 546

static void
append (RsTperfLayout *layout, RsTperfQuantity column)
{
  layout->columns[layout->width++] = column;
}

static RsTperfLayout
allgather_layout (guint n_padding)
{
  RsTperfLayout layout = { 0 };
  append (&layout, RS_TPERF_BAND_COMPUTE);
  /* The padding and the second clock reading were dropped together. */
  if (n_padding > 0)
    append (&layout, RS_TPERF_BAND_TIMER);
  append (&layout, RS_TPERF_BAND_BARRIER);
  append (&layout, RS_TPERF_BAND_EXCHANGE);
  for (guint i = 0; i < n_padding; i++)
    append (&layout, RS_TPERF_PADDING);
  append (&layout, RS_TPERF_FIRED);
  append (&layout, RS_TPERF_ALL_SPIKES);
  append (&layout, RS_TPERF_BAND_ENQUEUE);
  return layout;
}

static RsTperfLayout
multisend_layout (const RsTperfHeader *header, gboolean relays)
{
  gboolean has_durations = header->revision >= FIRST_WITH_DURATIONS;
  RsTperfLayout layout = { 0 };
  append (&layout, RS_TPERF_BAND_COMPUTE);
  append (&layout, RS_TPERF_BAND_ADVANCE);
  append (&layout, RS_TPERF_BAND_BARRIER);
  append (&layout, RS_TPERF_BAND_CONSERVE);
  append (&layout, RS_TPERF_RETRIES);
  if (header->revision >= FIRST_WITH_FIRED)
    append (&layout, RS_TPERF_FIRED);
  append (&layout, RS_TPERF_SENT);
  append (&layout, RS_TPERF_RECEIVED);
  if (has_durations)
    append (&layout, RS_TPERF_SEND);
  if (relays) {
    append (&layout, RS_TPERF_RELAYED);
    append (&layout, RS_TPERF_RELAY_SENT);
  }
  if (has_durations && header->enqueue_mode == 2) {
    append (&layout, RS_TPERF_LOOKUP);
    append (&layout, RS_TPERF_QUEUE);
  }
  append (&layout, RS_TPERF_BAND_BUFFER);
  if (header->enqueue_mode == 1)
    append (&layout, RS_TPERF_BAND_ENQUEUE);
  return layout;
}

guint
rs_tperf_layouts (const RsTperfHeader *header, RsTperfLayout layouts[RS_TPERF_MAX_LAYOUTS])
{
  guint revision = header->revision;
  guint n = 0;
  if (header->method == RS_TPERF_ALLGATHER) {
    if (revision >= FIRST_WITH_FIRED && revision < FIRST_WITH_DURATIONS)
      layouts[n++] = allgather_layout (2);
    layouts[n++] = allgather_layout (revision < FIRST_WITH_DURATIONS ? 1 : 0);
    return n;
  }
  gboolean may_relay = revision >= FIRST_WITH_RELAYS;
  layouts[n++] = multisend_layout (header, may_relay && header->two_phase);
  if (may_relay && !header->two_phase && revision <= LAST_WITH_IDLE_RELAYS)
    layouts[n++] = multisend_layout (header, TRUE);
  return n;
}

gboolean
rs_tperf_layout_gives (const RsTperfLayout *self, RsTperfQuantity quantity)
{
  for (guint i = 0; i < self->width; i++)
    if (self->columns[i] == quantity)
      return TRUE;
  return quantity >= RS_TPERF_SPAN && quantity <= RS_TPERF_TOTAL;
}
