/* One metric's members, n.index and n.data: rows of one value for each location. */
#pragma once

#include "core/formats/reader.h"

typedef enum {
  RS_CUBE_REAL,
  RS_CUBE_MINIMUM,
  RS_CUBE_MAXIMUM,
  RS_CUBE_SIGNED,
  RS_CUBE_UNSIGNED,
} RsCubeNumberKind;

typedef struct {
  RsCubeNumberKind kind;
  guint size;
} RsCubeNumberType;

/* FALSE for a dtype that is composite or unknown. */
gboolean rs_cube_number_type_parse (const char *dtype, RsCubeNumberType *type);

typedef struct {
  guint metric_id;
  RsCubeNumberType type;
  guint n_positions;
  guint n_locations;
} RsCubeRowShape;

/* `position` is a place in the metric's walk of the call tree. */
typedef void (*RsCubeRowFunc) (guint position, const double *values, gpointer data);

/* Whether the archive holds anything for the metric. */
gboolean rs_cube_rows_exist (GHashTable *members, guint metric_id);

gboolean rs_cube_rows_read (GHashTable *members, const RsCubeRowShape *shape, RsReading *reading,
                            RsCubeRowFunc func, gpointer data, GError **error);
