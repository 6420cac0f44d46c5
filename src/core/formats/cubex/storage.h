/* How one metric's values are stored: the order of its rows, and the numbers in them. */
#pragma once

#include "core/formats/cubex/anchor.h"

typedef enum {
  RS_CUBE_PRE_ORDER,
  RS_CUBE_CHILDREN_TOGETHER, /* all of a node's children come before any of its grandchildren */
  RS_CUBE_BY_ID,
} RsCubeOrder;

/* What a node's value covers. */
typedef enum {
  RS_CUBE_EXCLUSIVE,
  RS_CUBE_INCLUSIVE,
  RS_CUBE_ALONE, /* it is neither added nor subtracted along the tree */
} RsCubeScope;

typedef enum {
  RS_CUBE_REAL,
  RS_CUBE_SIGNED,
  RS_CUBE_UNSIGNED,
} RsCubeNumberKind;

typedef struct {
  RsCubeOrder order;
  RsCubeScope scope;
  RsCombine merge; /* sum, min or max */
  RsCubeNumberKind kind;
  guint size;       /* the size of one location's cell in a row */
  guint offset;     /* where the number starts in its cell */
  double scale;     /* the factor that converts the stored number to `unit` */
  const char *unit; /* "sec", "bytes", or as the file has it */
} RsCubeStorage;

gboolean rs_cube_metric_is_formula (const RsCubeMetric *metric);
gboolean rs_cube_metric_is_tuple (const RsCubeMetric *metric);

/* FALSE for a formula, and for a metric whose values are not single numbers. */
gboolean rs_cube_storage_init (RsCubeStorage *self, const RsCubeMetric *metric);

guint64 rs_cube_load_integer (const guint8 *bytes, guint size, gboolean big_endian);

/* Sets values[i] from the cell columns[i] of the row. Returns how many it set: the others, up to
 * `n`, are zero. */
guint rs_cube_storage_decode (const RsCubeStorage *self, const guint8 *row, gboolean big_endian,
                              const guint *columns, guint n, double *values);
