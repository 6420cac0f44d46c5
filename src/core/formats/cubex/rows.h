/* The two archive members of one metric, N.index and N.data. They hold a row for some of the call
 * nodes, with a value for each location. */
#pragma once

#include "core/formats/cubex/file.h"

typedef struct {
  guint metric_id;
  RsCubeStorage storage;
  gboolean big_endian;
  gboolean is_compressed;
  gsize row_size;
  guint n_rows;
  RsCubeSpan *spans; /* for each call node; an empty one is a row of zeros */
} RsCubeRows;

/* Finds and checks the place of every row. The metric must pass rs_cube_storage_init. */
RsCubeRows *rs_cube_rows_open (const RsCubeFile *file, const RsCubeMetric *metric, GError **error);
void rs_cube_rows_free (RsCubeRows *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsCubeRows, rs_cube_rows_free)

/* What one thread needs to read one metric's rows. */
typedef struct _RsCubeRowReader RsCubeRowReader;

RsCubeRowReader *rs_cube_row_reader_new (const RsCubeFile *file, const RsCubeRows *rows,
                                         GError **error);
void rs_cube_row_reader_free (RsCubeRowReader *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsCubeRowReader, rs_cube_row_reader_free)

/* Reads a call node's row into `values`, as rs_cube_storage_decode does. On entry, `n` is the
 * number of columns. On return, it is the number of values set, and the rest are zero. */
gboolean rs_cube_row_reader_read (RsCubeRowReader *self, guint node, const guint *columns,
                                  double *values, guint *n, GError **error);

/* See rs_cube_cursor_check. */
gboolean rs_cube_row_reader_check (const RsCubeRowReader *self, GError **error);
