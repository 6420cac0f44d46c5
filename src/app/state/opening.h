/* Opens files and folders, saved comparisons among them, off the main loop. */
#pragma once

#include "app/state/document.h"
#include "core/analysis/compare/compare.h"

typedef struct {
  GStrv paths;
  GStrv classes;
  int progress; /* in thousandths; read it with g_atomic_int_get */

  /* For rs_opening_finish's caller. */
  GPtrArray *documents;
  GPtrArray *errors;            /* GError */
  RsComparisonSpec *comparison; /* or NULL */
} RsOpening;

/* `classes` may be NULL. The result lasts until the callback returns. Once cancelled, it calls
 * back at once, without waiting for the reader to notice. */
RsOpening *rs_opening_start (const char *const *paths, const char *const *classes,
                             GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer data);

/* NULL when it was cancelled. */
RsOpening *rs_opening_finish (GAsyncResult *result);
