/* librankscope-core: loads the timing files of parallel programs and gives their numbers.
 *
 * Compile with `pkg-config --cflags --libs rankscope-core`. Later releases only add to this header.
 *
 * - Text is UTF-8, except paths. A const result belongs to the object that gave it.
 * - Times are in seconds, unless a file does not give its clock's speed. They are then in ticks,
 *   the run has a warning, and rankscope_run_get_metric_unit says so.
 * - A number that cannot be known is NaN.
 * - An index out of range is a programming error, and gives a GLib critical.
 * - Threads may share a run. Anything else belongs to one thread at a time. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct RankscopeResults RankscopeResults;
typedef struct RankscopeRun RankscopeRun;
typedef struct RankscopeTable RankscopeTable;

/* The version of the library in use, such as "0.1.0". */
const char *rankscope_get_version (void);

/* Loading */

/* Called on the loading thread with the share of the work that is done, from 0 to 1. */
typedef void (*RankscopeProgressFunc) (double fraction, const char *path, gpointer data);

/* Loads files and folders, and blocks until it is done. `paths` ends in NULL, and the other
 * arguments may be NULL. A file that cannot be read adds an error to the results, and the other
 * files still load. After cancelling there are no runs and one error, G_IO_ERROR_CANCELLED. Never
 * returns NULL. */
RankscopeResults *rankscope_load (const char *const *paths, GCancellable *cancellable,
                                  RankscopeProgressFunc progress, gpointer progress_data);
void rankscope_results_free (RankscopeResults *self);

guint rankscope_results_get_n_runs (const RankscopeResults *self);
/* The run lasts as long as the results, unless you take a reference. */
RankscopeRun *rankscope_results_get_run (const RankscopeResults *self, guint index);
guint rankscope_results_get_n_errors (const RankscopeResults *self);
/* The error's message names the file and the cause. */
const GError *rankscope_results_get_error (const RankscopeResults *self, guint index);

/* A run: one execution of a program */

RankscopeRun *rankscope_run_ref (RankscopeRun *self);
void rankscope_run_unref (RankscopeRun *self);

const char *rankscope_run_get_name (const RankscopeRun *self);
/* The file or folder to pass to rankscope_load to open the run again. */
const char *rankscope_run_get_path (const RankscopeRun *self);
/* An id such as "dvm" or "cubex". */
const char *rankscope_run_get_format (const RankscopeRun *self);
/* These three lists end in NULL. A warning describes a problem that did not stop the run from
 * loading. Facts are named values from the file, such as the program's version. */
const char *const *rankscope_run_get_warnings (const RankscopeRun *self);
const char *const *rankscope_run_get_fact_ids (const RankscopeRun *self);
const char *const *rankscope_run_get_metric_ids (const RankscopeRun *self);
/* NULL when the run has no such fact. */
const char *rankscope_run_get_fact (const RankscopeRun *self, const char *id);

/* The unit of the metric's values, here and in tables: "s", "ticks", "count", "bytes", "bytes/s",
 * "share" (1 is 100%), "factor", or "" for a plain number. NULL when the run has no such metric.
 * Since 0.2.0. */
const char *rankscope_run_get_metric_unit (const RankscopeRun *self, const char *metric);

/* How many ranks ran; 0 when unknown. Fewer may have been recorded. */
guint rankscope_run_get_rank_count (const RankscopeRun *self);
guint rankscope_run_get_n_recorded_ranks (const RankscopeRun *self);
/* A recorded rank's number as its users count (DVM from 1, others from 0); -1 when unknown. */
int rankscope_run_get_rank_number (const RankscopeRun *self, guint recorded_rank);

/* Intervals form a tree, numbered in pre-order from the root, 0. */
guint rankscope_run_get_n_intervals (const RankscopeRun *self);
const char *rankscope_run_get_interval_name (const RankscopeRun *self, guint interval);
/* -1 for the root. */
int rankscope_run_get_interval_parent (const RankscopeRun *self, guint interval);

/* A metric's value over all ranks, combined as in the command line's CSV: "time", for example, is
 * that of the slowest rank. Returns NaN if the run has no such metric. */
double rankscope_run_get_value (RankscopeRun *self, guint interval, const char *metric);
/* A metric's value on one rank. `recorded_rank` is an index below
 * rankscope_run_get_n_recorded_ranks, not the rank's number. */
double rankscope_run_get_rank_value (RankscopeRun *self, guint interval, const char *metric,
                                     guint recorded_rank);

/* Tables, as the commands of the same names print them. A table keeps the runs that it needs
 * alive. */

RankscopeTable *rankscope_table_new_runs (const RankscopeResults *results);
RankscopeTable *rankscope_table_new_tree (RankscopeRun *run);
RankscopeTable *rankscope_table_new_values (RankscopeRun *run);
RankscopeTable *rankscope_table_new_steps (RankscopeRun *run);
void rankscope_table_free (RankscopeTable *self);

/* The next four are new in 0.2.0. */
RankscopeTable *rankscope_table_new_findings (RankscopeRun *run);

/* In the next two functions, `name` is what the command's `--table` takes, or NULL for the table
 * that it writes as CSV by default. `options` are the command's options without their dashes, such
 * as "metric=own_time". The list ends in NULL, and may itself be NULL. The functions return NULL
 * and set the error if the name or an option is wrong, or if the runs cannot be compared. */

/* Each of `experiments` holds the repeats of one experiment, and the first is the baseline. If
 * there is only one, its runs are compared with each other. Options: metric=ID, limit=PERCENT. */
RankscopeTable *rankscope_table_new_comparison (const RankscopeResults *const *experiments,
                                                guint n_experiments, const char *name,
                                                const char *const *options, GError **error);
/* Options: weak, metric=ID, against=NAME, predict=X,X, group-by=NAME,NAME, where=NAME=VALUE. */
RankscopeTable *rankscope_table_new_scaling (const RankscopeResults *results, const char *name,
                                             const char *const *options, GError **error);
/* Warnings about a comparison or a scaling study, as sentences. The list ends in NULL. */
const char *const *rankscope_table_get_notes (const RankscopeTable *self);

gsize rankscope_table_get_n_rows (const RankscopeTable *self);
/* Later releases may add columns anywhere, so find them by id. */
guint rankscope_table_get_n_columns (const RankscopeTable *self);
const char *rankscope_table_get_column_id (const RankscopeTable *self, guint column);
/* -1 when there is none. */
int rankscope_table_find_column (const RankscopeTable *self, const char *id);
/* A cell holds a number or a text, or is empty. These return NaN or NULL if it does not hold what
 * they ask for. */
double rankscope_table_get_number (const RankscopeTable *self, gsize row, guint column);
const char *rankscope_table_get_text (const RankscopeTable *self, gsize row, guint column);

typedef enum {
  RANKSCOPE_TABLE_TEXT = 0, /* aligned, with units, for people */
  RANKSCOPE_TABLE_CSV = 1,
  RANKSCOPE_TABLE_JSON = 2,
} RankscopeTableFormat;

/* Free with g_free. */
char *rankscope_table_to_string (const RankscopeTable *self, RankscopeTableFormat format);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RankscopeResults, rankscope_results_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RankscopeRun, rankscope_run_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RankscopeTable, rankscope_table_free)

G_END_DECLS
