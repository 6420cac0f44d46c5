/* A reader makes a run by filling in a builder. Give it the ranks and all the intervals before any
 * value.
 *
 * The builder copies every string, and replaces bytes that are not valid UTF-8. Most functions
 * return no error. Instead the builder remembers its first failure (a limit or a lack of memory),
 * ignores later calls, and reports the failure from rs_builder_finish. */
#pragma once

#include "core/model/run.h"

typedef struct _RsBuilder RsBuilder;

/* The new run has one slot, whose rank is unknown. `format_label` is untranslated. */
RsBuilder *rs_builder_new (const char *format, const char *format_label);
void rs_builder_free (RsBuilder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsBuilder, rs_builder_free)

/* Returns FALSE once the builder has failed, so that a long loop can stop early. */
gboolean rs_builder_check (const RsBuilder *self, GError **error);

/* The name defaults to the last part of the path. */
void rs_builder_set_origin (RsBuilder *self, const char *path, const char *name);
void rs_builder_add_file (RsBuilder *self, const char *path);

/* `label` is untranslated, and may be NULL. A second fact with the same id is ignored. */
void rs_builder_add_fact (RsBuilder *self, const char *id, const char *label, const char *value,
                          RsFactFlags flags);
void rs_builder_add_number_fact (RsBuilder *self, const char *id, const char *label, double value,
                                 RsFactFlags flags);
/* Adds a warning, which is a translated sentence. Duplicates are dropped, and so is every warning
 * after the first 40. */
void rs_builder_warn (RsBuilder *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Adds a warning about something that makes the run's main figures wrong or unknown, such as
 * missing ranks. These are listed first, and have their own limit of 40. */
void rs_builder_warn_gravely (RsBuilder *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* `rank_count` is how many ranks ran, or 0 if that is unknown, and `n_slots` is how many were
 * recorded. Slot i holds rank i unless rs_builder_set_rank gives it another number. */
void rs_builder_set_ranks (RsBuilder *self, guint64 rank_count, guint64 n_slots);
void rs_builder_set_rank (RsBuilder *self, guint slot, int number, const char *host);
/* Use this instead of the two functions above if the run has only statistics over its ranks. */
void rs_builder_set_rank_count (RsBuilder *self, guint64 rank_count);
void rs_builder_add_rank_group (RsBuilder *self, const char *name, guint n_ranks);
/* Lists the threads and GPU streams, in the order of RsRun.locations. Without this call, each rank
 * has only its master thread. It may be called again to change the kinds of the locations. */
void rs_builder_set_locations (RsBuilder *self, const RsLocation *locations, guint n_locations);
/* Ignored unless the extents multiply to the rank count. */
void rs_builder_set_grid (RsBuilder *self, const guint *extents, guint n_dimensions);

typedef struct {
  guint parent; /* RS_NO_INTERVAL for the root; else the last interval added or an ancestor of it */
  const char *noun; /* untranslated first words of the name ("parallel loop"), or NULL */
  const char *name; /* the rest of the name, never translated, or NULL */
  const char *type; /* this field and those below are described in RsInterval */
  const char *source;
  const char *tag;
  const char *part;
  guint line;
  guint end_line;
  gboolean named_by_place;
  gboolean out_of_step;
  gboolean counted_elsewhere;
  gboolean is_repeat;
  guint rank_group;
} RsIntervalSpec;

/* Returns the interval's index. */
guint rs_builder_add_interval (RsBuilder *self, const RsIntervalSpec *spec);
/* These say which locations ran an interval: see rs_run_locations_in. Use only one of the two
 * setters, and neither if every location ran every interval. */
void rs_builder_set_absent (RsBuilder *self, guint interval, guint slot);
void rs_builder_set_present (RsBuilder *self, guint interval, RsLocations locations);
RsLocations rs_builder_get_present (const RsBuilder *self, guint interval);
/* These set the fields of the same names in RsInterval and RsRun. */
void rs_builder_set_children_overlap (RsBuilder *self, guint interval);
void rs_builder_set_all_share_the_work (RsBuilder *self);
void rs_builder_set_difference (RsBuilder *self);
void rs_builder_hide_efficiencies (RsBuilder *self);
/* Tells users why a run without useful time has no efficiency. `reason` is an untranslated
 * sentence. */
void rs_builder_explain_no_efficiency (RsBuilder *self, const char *reason);
void rs_builder_set_hides_callees (RsBuilder *self, guint interval);
void rs_builder_set_reclassifiable (RsBuilder *self);

/* Copies the descriptor. The builder adds own time, lost time and the efficiencies itself, if the
 * run has what they need and the reader has not added them. A run of statistics may store the
 * efficiencies that its file states; where it stores NaN, they are computed. */
RsMetric *rs_builder_add_metric (RsBuilder *self, const RsMetric *descriptor);
/* A value of NaN means "not applicable". `slot` is ignored for a rankless metric. */
void rs_builder_set_value (RsBuilder *self, RsMetric *metric, guint interval, guint slot,
                           double value);
/* Returns the metric's array, at first all zeros, for the reader to fill in. Its index is interval
 * * n_slots + slot. A root-only metric has one interval, and a rankless one has one slot. Returns
 * NULL on failure. */
double *rs_builder_values (RsBuilder *self, RsMetric *metric);

/* Use this instead of the two functions above to give the metric a ready-made store, indexed by
 * location. It takes a reference to the store. */
void rs_builder_set_store (RsBuilder *self, RsMetric *metric, RsValues *store);

/* Statistics over all the ranks that ran. Set those that the file does not give to NaN. */
typedef struct {
  double min, mean, max, sum;
} RsStatistics;

/* For a run that has no values for single ranks. All its metrics, except rankless ones, must be set
 * this way. If the rank count is known, a missing mean or sum is computed from the other. */
void rs_builder_set_statistics (RsBuilder *self, RsMetric *metric, guint interval,
                                RsStatistics statistics);

void rs_builder_set_steps (RsBuilder *self, guint64 n_steps, gboolean are_repeats);
/* Takes ownership of `values`, which must come from g_malloc. Its index is slot * n_steps + step,
 * with one slot for a rankless column. If `values` is NULL, an array of zeros is allocated. Returns
 * the array, or NULL on failure. */
double *rs_builder_add_step_column (RsBuilder *self, const RsMetric *descriptor, double *values);
void rs_builder_set_step_label (RsBuilder *self, guint step, const char *label);

/* Takes `data`, which must not change afterwards. */
void rs_builder_set_details (RsBuilder *self, RsDetailFunc func, gpointer data,
                             GDestroyNotify destroy);

/* Sets the metrics that the user defined (see definition.h), as an array that ends in NULL and
 * outlives the builder. The run gets each one for which it has all the inputs. */
void rs_builder_set_definitions (RsBuilder *self, const char *const *definitions);

/* Returns the run, or NULL on failure. Afterwards the builder may only be freed. Infinite values
 * become NaN. The run gets a warning for those, for negative times, and for times that do not add
 * up (see check.h). */
RsRun *rs_builder_finish (RsBuilder *self, GError **error);
