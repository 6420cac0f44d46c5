/* Turns the paths that a user named into jobs: a reader and the files of one run. */
#pragma once

#include "core/formats/reader.h"

typedef struct {
  GPtrArray *readers; /* one that claimed the files, or all that want to search the file */
  GPtrArray *sources;
  gboolean claimed;
  gboolean named; /* by the user, so that finding nothing in it is an error */
  guint argument; /* index of the path that led to it */
} RsJob;

typedef void (*RsProblemFunc) (const char *path, guint argument, GError *error, gpointer data);

/* Returns RsJobs in the order of the paths, folders sorted by name. Each file comes once.
 * `on_problem` takes its error. */
GPtrArray *rs_discover (const char *const *paths, GCancellable *cancellable,
                        RsProblemFunc on_problem, gpointer data);

GError *rs_unrecognised_error (void);
