/* Turns the paths that a user named into jobs: a reader and the files of one run. */
#pragma once

#include "core/formats/job.h"

/* The entries of a named folder that were not opened. If the folder gives no run, they may explain
 * why. */
typedef struct {
  GPtrArray *hidden_folders; /* paths */
  RsSource *archive;         /* the first, or NULL */
} RsPassedOver;

/* Does not take the error. */
typedef void (*RsProblemFunc) (const char *path, guint argument, const GError *error,
                               gpointer data);

typedef struct {
  /* RsJobs in the order of the paths, folders sorted by name. */
  GPtrArray *jobs;
  GPtrArray *sources;    /* the sources of all jobs, each file once */
  GStringChunk *folders; /* the strings that RsJob.folder points to */
  GArray *passed_over;   /* an RsPassedOver for each path */
} RsDiscovered;

/* With `are_one_run`, the paths are the files of one run, and are grouped as if they had been found
 * together rather than named one by one. `on_problem` may be NULL. */
RsDiscovered *rs_discover (const char *const *paths, gboolean are_one_run,
                           const RsLoadOptions *options, RsProblemFunc on_problem, gpointer data);
void rs_discovered_free (RsDiscovered *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsDiscovered, rs_discovered_free)

/* Says that no reader knows the file, and what the user can do about it. */
GError *rs_unrecognised_error (const RsSource *source);
