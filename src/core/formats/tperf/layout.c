#include "core/formats/tperf/layout.h"

/* The revisions of NEURON at which records changed. */
#define FIRST_WITH_FIRED 519
#define FIRST_WITH_DURATIONS 523
#define FIRST_WITH_RELAYS 544
#define LAST_WITH_UNUSED_RELAYS 546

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
  /* Revision 523 removed both the padding columns and the timer column. */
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
multisend_layout (const RsTperfHeader *header, guint revision, gboolean relays)
{
  gboolean has_durations = revision >= FIRST_WITH_DURATIONS;
  RsTperfLayout layout = { 0 };
  append (&layout, RS_TPERF_BAND_COMPUTE);
  append (&layout, RS_TPERF_BAND_ADVANCE);
  append (&layout, RS_TPERF_BAND_BARRIER);
  append (&layout, RS_TPERF_BAND_CONSERVE);
  append (&layout, RS_TPERF_RETRIES);
  if (revision >= FIRST_WITH_FIRED)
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

static guint
all_layouts (const RsTperfHeader *header, RsTperfLayout layouts[RS_TPERF_MAX_LAYOUTS])
{
  if (header->method == RS_TPERF_ALLGATHER) {
    layouts[0] = allgather_layout (0);
    layouts[1] = allgather_layout (2);
    layouts[2] = allgather_layout (1);
    return 3;
  }
  layouts[0] = multisend_layout (header, FIRST_WITH_RELAYS, header->two_phase);
  /* Two-phase runs existed before the relay columns did, and a few revisions wrote those columns
   * for one-phase runs too. */
  layouts[1] = multisend_layout (header, FIRST_WITH_DURATIONS, !header->two_phase);
  layouts[2] = multisend_layout (header, FIRST_WITH_FIRED, FALSE);
  layouts[3] = multisend_layout (header, FIRST_WITH_FIRED - 1, FALSE);
  return 4;
}

guint
rs_tperf_layouts (const RsTperfHeader *header, RsTperfLayout layouts[RS_TPERF_MAX_LAYOUTS])
{
  guint revision = header->revision;
  if (revision == RS_TPERF_NO_REVISION)
    return all_layouts (header, layouts);
  guint n = 0;
  if (header->method == RS_TPERF_ALLGATHER) {
    if (revision >= FIRST_WITH_FIRED && revision < FIRST_WITH_DURATIONS)
      layouts[n++] = allgather_layout (2);
    layouts[n++] = allgather_layout (revision < FIRST_WITH_DURATIONS ? 1 : 0);
    return n;
  }
  gboolean may_relay = revision >= FIRST_WITH_RELAYS;
  layouts[n++] = multisend_layout (header, revision, may_relay && header->two_phase);
  if (may_relay && !header->two_phase && revision <= LAST_WITH_UNUSED_RELAYS)
    layouts[n++] = multisend_layout (header, revision, TRUE);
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
