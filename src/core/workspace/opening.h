/* One request to read files, and its result. It either opens files and folders, saved comparisons
 * among them, or reads the files of open documents again. */
#pragma once

#include "core/workspace/comparison-file.h"
#include "core/workspace/document.h"

typedef struct {
  GPtrArray *path_lists; /* GStrvs; each is loaded in a separate call */
  gboolean again;        /* each list is the files of a run */
  RsChoices *choices;    /* its own copy, which says how to read */
  int progress;          /* in thousandths; read it with g_atomic_int_get */

  /* The results, for the caller of rs_opening_finish. */
  GPtrArray *documents;
  GPtrArray *errors; /* messages */
  GPtrArray *failed_paths;
  RsComparisonFile *saved; /* with its runs found, or NULL */

  guint n_lists_done; /* private */
} RsOpening;

/* Starts reading on a worker thread. The returned request is valid until the callback returns. If
 * it is cancelled, the callback comes at once, without waiting for the reader to stop. */
RsOpening *rs_opening_start (GPtrArray *path_lists, gboolean again, RsChoices *choices,
                             GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer data);

/* NULL when it was cancelled. */
RsOpening *rs_opening_finish (GAsyncResult *result);
