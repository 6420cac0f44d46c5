#include "core/formats/tau/stale.h"

#include <glib/gi18n-lib.h>

/* The clocks of a run's hosts may differ by this many microseconds. */
#define CLOCK_TOLERANCE 60e6

typedef struct {
  double start, end; /* both 0 when unknown */
} Span;

static Span
find_span (const RsTauRecord *record)
{
  Span span = { rs_tau_metadata_get_timestamp (record->metadata, RS_TAU_START),
                rs_tau_metadata_get_timestamp (record->metadata, RS_TAU_END) };
  if ((span.start > 0) == (span.end > 0))
    return span;
  const RsTauRow *root =
      rs_tau_metric_is_wall_time (record->metric) ? rs_tau_record_find_root (record) : NULL;
  if (root == NULL)
    return (Span){ 0, 0 };
  return span.start > 0 ? (Span){ span.start, span.start + root->inclusive }
                        : (Span){ span.end - root->inclusive, span.end };
}

gboolean
rs_tau_record_is_dated (const RsTauRecord *record)
{
  return find_span (record).end > 0;
}

/* Returns when the latest run took place. Every run overwrites profile.0.0.0, but only in the
 * folders of the metrics that it measures, so the newest of those files counts. */
static Span
find_latest_span (const GPtrArray *records)
{
  Span latest = { 0, 0 };
  for (guint i = 0; i < records->len; i++) {
    const RsTauRecord *record = records->pdata[i];
    if (record->place.node > 0 || record->place.context > 0 || record->place.thread > 0)
      break;
    Span span = find_span (record);
    latest = span.end > latest.end ? span : latest;
  }
  return latest;
}

typedef enum {
  UNDATED,
  STALE,
  CURRENT,
} Age;

static Age
find_age (const RsTauRecord *record, Span latest)
{
  Span span = find_span (record);
  if (span.end <= 0)
    return UNDATED;
  return span.end < latest.start - CLOCK_TOLERANCE || span.start > latest.end + CLOCK_TOLERANCE
             ? STALE
             : CURRENT;
}

void
rs_tau_remove_stale (GPtrArray *records, RsBuilder *builder)
{
  Span latest = find_latest_span (records);
  if (latest.end <= 0)
    return;
  RsTauRecord **all = (RsTauRecord **) records->pdata;
  const RsTauRecord *example = NULL;
  guint n_kept = 0;
  Age of_rank = UNDATED;
  int rank = RS_TAU_NO_NODE;
  for (guint first = 0, end = 0; first < records->len; first = end) {
    /* A record without timestamps is judged by its thread's other records, or failing those by its
     * master's. */
    Age of_thread = UNDATED;
    for (; end < records->len && rs_tau_place_compare (&all[first]->place, &all[end]->place) == 0;
         end++) {
      Age age = find_age (all[end], latest);
      of_thread = MAX (of_thread, age);
    }
    if (all[first]->place.node != rank)
      of_rank = of_thread;
    rank = all[first]->place.node;
    of_thread = of_thread != UNDATED ? of_thread : of_rank;

    for (guint i = first; i < end; i++) {
      if (of_thread != STALE && find_age (all[i], latest) != STALE)
        all[n_kept++] = all[i];
      else if (example == NULL)
        example = all[i];
    }
  }
  if (example != NULL)
    rs_builder_warn_gravely (
        builder,
        _ ("Some files are left out, because their timestamps show that they are from another run "
           "(found %u, such as profile.%d.%d.%d). Clear the folder before each run."),
        records->len - n_kept, example->place.node, example->place.context, example->place.thread);
  g_ptr_array_set_size (records, (int) n_kept);
}
