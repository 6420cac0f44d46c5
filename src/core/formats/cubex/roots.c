#include "core/formats/cubex/roots.h"

#include <math.h>

#include "core/formats/cubex/rows.h"
#include "core/formats/cubex/times.h"

static gboolean
read_largest (const RsCubeFile *file, const RsCubeRows *rows, double *largest, GError **error)
{
  g_autoptr (RsCubeRowReader) reader = rs_cube_row_reader_new (file, rows, error);
  g_autofree double *values = g_new (double, file->locations.n_threads);
  *largest = 0;
  for (guint root = 0; reader != NULL && root < file->anchor->nodes->len;
       root = rs_cube_anchor_get_node (file->anchor, root)->end) {
    guint n = file->locations.n_threads;
    if (!rs_cube_row_reader_read (reader, root, file->locations.columns, values, &n, error))
      return FALSE;
    for (guint i = 0; i < n; i++)
      *largest = fmax (*largest, values[i]);
  }
  return reader != NULL && rs_cube_row_reader_check (reader, error);
}

/* A hardware counter is read at every call, so like the time it has a row for every node and a
 * value at the root. That tells it from an event such as a message, which is counted only in the
 * node where it happened and so really is exclusive. */
gboolean
rs_cube_find_inclusive_tuples (RsCubeFile *file, GError **error)
{
  const RsCubeMetric *time = rs_cube_file_find_metric (file, "time");
  if (time == NULL || !rs_cube_metric_is_tuple (time))
    return TRUE;
  g_autoptr (RsCubeRows) time_rows = rs_cube_rows_open (file, time, error);
  for (guint i = 0; time_rows != NULL && i < file->anchor->metrics->len; i++) {
    RsCubeMetric *metric = file->anchor->metrics->pdata[i];
    RsCubeStorage storage;
    if (!rs_cube_metric_is_tuple (metric) || !rs_cube_storage_init (&storage, metric))
      continue;
    g_autoptr (RsCubeRows) rows = rs_cube_rows_open (file, metric, error);
    double largest = 0;
    if (rows == NULL || !read_largest (file, rows, &largest, error))
      return FALSE;
    metric->has_inclusive_tuples =
        metric == time || (rows->n_rows >= time_rows->n_rows && largest > 0);
  }
  return time_rows != NULL;
}

gboolean
rs_cube_read_duration (const RsCubeFile *file, double *seconds, GError **error)
{
  *seconds = NAN;
  const RsCubeMetric *time = rs_cube_find_time (file);
  if (time == NULL)
    return TRUE;
  g_autoptr (RsCubeRows) rows = rs_cube_rows_open (file, time, error);
  return rows != NULL &&
         (rows->storage.scope != RS_CUBE_INCLUSIVE || read_largest (file, rows, seconds, error));
}
