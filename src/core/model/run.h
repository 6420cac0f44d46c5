/* One execution of a program. A run never changes once it is built, so anyone may read its fields,
 * and threads may share it. All its text, except paths, is valid UTF-8.
 *
 * Code refers to a recorded rank by its *slot*, which is its index in `ranks`. Users see
 * `RsRank.number` instead. */
#pragma once

#include "core/model/metric.h"
#include "core/model/run-trees.h"
#include "core/model/table.h"

#define RS_UNKNOWN_RANK (-1)

typedef struct _RsRun RsRun;

typedef enum {
  /* A setting of the experiment. Parameters label runs and sort them into series. Do not use it for
   * the rank count, which RsRun has already. */
  RS_FACT_PARAMETER = 1 << 0,
  /* A parameter proportional to the work, which weak scaling divides by the rank count. */
  RS_FACT_PROBLEM_SIZE = 1 << 1,
  /* Runs that differ in it should not be compared. */
  RS_FACT_MUST_MATCH = 1 << 2,
  /* It differs even between repeats of one experiment, like a date or a job number, so it does not
   * help to tell experiments apart. */
  RS_FACT_INCIDENTAL = 1 << 3,
} RsFactFlags;

/* The id of the fact that numbers a run among several reports in one log. */
#define RS_FACT_REPORT "report"
/* The id of the fact that says how many time steps the times cover. */
#define RS_FACT_STEPS "steps"

typedef struct {
  const char *id;
  const char *label; /* translated */
  const char *value; /* the same in every language */
  RsFactFlags flags;
} RsFact;

typedef struct {
  int number;       /* as the program's users count, or RS_UNKNOWN_RANK */
  const char *host; /* or NULL */
} RsRank;

#define RS_MAX_RANK_GROUPS 2

/* A group of ranks with the same task, such as the PME ranks of GROMACS. Only runs of statistics
 * have groups. */
typedef struct {
  const char *name; /* the same in every language */
  guint n_ranks;
} RsRankGroup;

/* Small tables about one interval on one rank. Readers must give the columns named here. */
typedef enum {
  RS_DETAIL_GPU,     /* gpu, name, entry, operation, count, productive, lost, min, mean, max, sum */
  RS_DETAIL_THREADS, /* thread, then any quantities */
  RS_DETAIL_MATRIX,  /* called, spent_in (text is the group's id), calls, productive, wasted */
  RS_N_DETAILS,
} RsDetailKind;

/* Returns a new table, or NULL when there is nothing to show. Called from any thread. */
typedef RsTable *(*RsDetailFunc) (gconstpointer data, RsDetailKind kind, guint interval,
                                  guint slot);

struct _RsRun {
  int refs; /* atomic; ThreadSanitizer cannot see into a gatomicrefcount */
  GStringChunk *strings;

  const char *path;         /* the file or folder that opens it */
  GStrv files;              /* every file it was read from */
  const char *name;         /* short, for lists */
  const char *format;       /* the reader's id; show it, never test it */
  const char *format_label; /* translated */
  RsFact *facts;
  guint n_facts;
  GStrv warnings; /* translated, gravest first; never NULL */

  guint rank_count;                   /* how many ran; 0 when unknown */
  RsRank *ranks;                      /* those recorded, by rising number */
  guint n_slots;                      /* at least 1 */
  guint grid[RS_MAX_GRID_DIMENSIONS]; /* the last dimension varies fastest */
  guint n_dimensions;                 /* 0 when there is no grid */
  RsLocation *locations;              /* the masters by slot, then the others by slot */
  guint n_locations;
  guint n_counted; /* masters and workers */
  /* There are no groups when all ranks have the same task. The root's means cover the first
   * group. */
  RsRankGroup rank_groups[RS_MAX_RANK_GROUPS];
  guint n_rank_groups;

  RsInterval *intervals; /* in pre-order */
  guint n_intervals;     /* at least 1 */
  RsMetricSet metrics;
  gboolean reclassifiable;
  /* If set, a thread that never ran an interval still counts in the interval's efficiencies, with
   * no useful time. Otherwise it is assumed to be busy with another task, and is left out. */
  gboolean all_share_the_work;
  /* The values are statistics over the ranks. There is then one slot, of unknown rank. */
  gboolean has_only_statistics;
  /* The run is the difference of two runs, so its times may be negative. It has no efficiencies or
   * findings. */
  gboolean is_difference;
  gboolean hides_efficiencies;      /* the file lacks the data for them */
  const char *no_efficiency_reason; /* a translated sentence from the reader, or NULL */

  guint n_steps; /* users count them from 1 */
  RsMetricSet step_columns;
  const char **step_labels; /* NULL, or a text for each step, untranslated */
  /* The steps repeat one measurement, and the wall time is their median. */
  gboolean steps_are_repeats;

  RsDetailFunc detail_func;
  gpointer detail_data;
  GDestroyNotify detail_destroy;

  /* Private. */
  guint *first_other; /* for each slot, and one past the last, the location of its second thread */
  RsLocations *presence; /* for each interval; NULL when every location has every interval */
  RsTree *trees[RS_N_TREE_SHAPES];
  gpointer names;
  GDestroyNotify names_destroy;
};

RsRun *rs_run_ref (RsRun *self);
void rs_run_unref (RsRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsRun, rs_run_unref)

/* Builds the tree on first use. Any thread may call this. The run owns the tree. */
RsTree *rs_run_get_tree (RsRun *self, RsTreeShape shape);

/* Caches the short names of analysis/names.h. `make` is called once, on the first thread that asks
 * for them. */
gpointer rs_run_get_short_names (const RsRun *self, gpointer (*make) (const RsRun *),
                                 GDestroyNotify destroy);

/* NULL when there is none. */
const RsFact *rs_run_find_fact (const RsRun *self, const char *id);

/* Finds a metric by its id, as rs_metric_set_find_or_alias does. */
const RsMetric *rs_run_find_metric (const RsRun *self, const char *id);

/* Returns the wall time, or the first metric if the run has no wall time. Returns NULL only if it
 * has no metrics at all. */
const RsMetric *rs_run_main_metric (const RsRun *self);

static inline const RsMetric *
rs_run_role (const RsRun *self, RsRole role)
{
  return self->metrics.by_role[role];
}

/* The paths of all files of these RsRuns, as an array that owns them. */
GPtrArray *rs_runs_list_files (const GPtrArray *runs);

/* Seconds, or ticks when the clock's speed is unknown. */
RsUnit rs_run_time_unit (const RsRun *self);

/* Returns FALSE if the file does not say which rank the values belong to. */
gboolean rs_run_knows_ranks (const RsRun *self);
/* Whether every rank that ran was recorded. */
gboolean rs_run_is_complete (const RsRun *self);
/* Whether any rank has a worker thread beside its master. */
gboolean rs_run_has_workers (const RsRun *self);
/* -1 when that rank was not recorded. */
int rs_run_find_slot (const RsRun *self, int rank_number);

/* A rank's locations; the first is its master. */
guint rs_run_count_locations_of (const RsRun *self, guint slot);
guint rs_run_location_of (const RsRun *self, guint slot, guint nth);

/* The locations that ran the interval. A master is included if any thread of its rank is. Other
 * locations have no value there, which is not the same as 0. */
RsLocations rs_run_locations_in (const RsRun *self, guint interval);
gboolean rs_run_has_interval (const RsRun *self, guint interval, guint slot);

/* The value that the reader stored; NaN where the location lacks the interval or the metric does
 * not apply. Most callers want analysis/view.h, which also knows the derived metrics. */
double rs_run_stored_value (const RsRun *self, const RsMetric *metric, guint interval,
                            guint location);

/* Fails if a metric that was read on demand turned out to be damaged. Its values have then been
 * NaN. */
gboolean rs_run_check_values (const RsRun *self, GError **error);

/* A column's n_steps values on one rank, or NULL when all are zero. */
const double *rs_run_step_values (const RsRun *self, const RsMetric *column, guint slot);

/* A new table, or NULL when there is nothing to show. */
RsTable *rs_run_detail (const RsRun *self, RsDetailKind kind, guint interval, guint slot);

/* Declares `child` and steps it through the direct children of `parent`. */
#define RS_FOR_EACH_CHILD(run, parent, child)                                                      \
  for (guint child = (parent) + 1; (child) < (run)->intervals[parent].end;                         \
       (child) = (run)->intervals[child].end)
