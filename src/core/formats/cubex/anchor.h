/* anchor.xml: a Cube profile's metrics, regions, call nodes and locations. */
#pragma once

#include "core/formats/profile/call-tree.h"
#include "core/formats/reader.h"

/* A text that the anchor does not give is NULL. */
typedef struct {
  guint id;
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
  guint parent; /* or RS_NO_NODE */
  guint end;    /* of its descendants */
  guint region_id;
  GString *parameters; /* "key=value, ...", or NULL */
} RsCubeNode;

/* A machine, a node of it, or a group of locations. */
typedef struct {
  const char *name;
  const char *class;
  const char *rank;
  const char *type;
} RsCubePlace;

typedef struct {
  RsCubePlace place;
  guint column;
  const RsCubePlace *group;
  const RsCubePlace *host; /* or NULL */
} RsCubeLocation;

typedef struct {
  const char *creator;
  GPtrArray *metrics;   /* RsCubeMetric */
  GHashTable *regions;  /* id -> RsCubeRegion */
  GPtrArray *nodes;     /* RsCubeNode, in pre-order */
  GPtrArray *locations; /* RsCubeLocation */
  GPtrArray *places;
  GStringChunk *strings;
} RsCubeAnchor;

RsCubeAnchor *rs_cube_anchor_parse (GBytes *xml, RsReading *reading, GError **error);
void rs_cube_anchor_free (RsCubeAnchor *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsCubeAnchor, rs_cube_anchor_free)
