/* anchor.xml: a Cube profile's metrics, regions, call nodes and locations. */
#pragma once

#include "core/formats/reading.h"

#define RS_CUBE_NO_NODE G_MAXUINT
#define RS_CUBE_IS_ONE_OF(text, ...)                                                               \
  g_strv_contains ((const char *const[]){ __VA_ARGS__, NULL }, (text))

/* A text that the anchor does not give is empty. */
typedef struct RsCubeMetric {
  guint id;
  const struct RsCubeMetric *parent; /* or NULL */
  gboolean is_hidden;                /* it exists only as an input of formulas */
  gboolean has_inclusive_tuples;     /* whatever its type says: see roots.h */
  const char *type;
  const char *name;
  const char *label;
  const char *description;
  const char *dtype;
  const char *unit;
} RsCubeMetric;

typedef struct {
  const char *name;
  const char *file;
  const char *paradigm;
  const char *role;
  guint line;
  guint end_line;
} RsCubeRegion;

typedef struct {
  guint id;
  guint parent; /* an index, or RS_CUBE_NO_NODE */
  guint end;    /* its descendants are the nodes after it and before this index */
  guint region_id;
  GString *parameters; /* "key=value, ...", or NULL */
} RsCubeNode;

/* An element of the system tree: a machine, a host, a group of locations (usually a process), or a
 * location. */
typedef struct RsCubePlace {
  const struct RsCubePlace *parent; /* NULL only for a machine */
  const char *name;
  const char *class;
  const char *rank;
  const char *type;
  const char *creator; /* for a GPU's group, the name of the process that created it */
  guint column;        /* for a location, its column in the rows of values */
} RsCubePlace;

typedef struct {
  const char *creator;
  const char *root_aggregation;
  const char *clustering;
  const char *cluster_root;

  GPtrArray *metrics;  /* RsCubeMetric, in pre-order */
  GHashTable *regions; /* id -> RsCubeRegion */
  GPtrArray *nodes;    /* RsCubeNode, in pre-order */
  GPtrArray *machines; /* these three hold RsCubePlace */
  GPtrArray *groups;
  GPtrArray *locations;
  GStringChunk *strings;
} RsCubeAnchor;

RsCubeAnchor *rs_cube_anchor_parse (const char *xml, RsReading *reading, GError **error);
void rs_cube_anchor_free (RsCubeAnchor *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsCubeAnchor, rs_cube_anchor_free)

static inline const RsCubeNode *
rs_cube_anchor_get_node (const RsCubeAnchor *self, guint index)
{
  return self->nodes->pdata[index];
}
