/* Writes Cube profiles for tests. */
#pragma once

#include <glib.h>

/* A call node, with a region of its own. */
typedef struct {
  guint level;
  const char *name; /* NULL ends a list, which is in pre-order */
  const char *paradigm;
  const char *role;
} RsTestCubeNode;

typedef struct {
  const char *name; /* NULL ends a list */
  const char *type;
  const char *dtype; /* a name ending in DOUBLE, INTn or UINTn; or TAU_ATOMIC */
  const char *unit;
  /* As stored: a row for each node, in pre-order, with a value for each thread of each rank. Rows
   * of zeros are left out of the file, and NULL leaves out the metric's members. */
  const double *values;
} RsTestCubeMetric;

typedef struct {
  const RsTestCubeNode *nodes;
  const RsTestCubeMetric *metrics;
  guint n_ranks;
  guint n_threads; /* on each rank */
  gboolean big_endian;
  gboolean compressed;
  /* Pairs of a text in anchor.xml, which must be there, and its replacement. Ends in NULL. */
  const char *const *edits;
  /* The groups of one host, in place of ranks and threads. They must have as many locations. */
  const char *groups;
} RsTestCube;

#define RS_CUBE_NODES(...) ((const RsTestCubeNode[]){ __VA_ARGS__, { 0 } })
#define RS_CUBE_METRICS(...) ((const RsTestCubeMetric[]){ __VA_ARGS__, { 0 } })
#define RS_CUBE_VALUES(...) ((const double[]){ __VA_ARGS__ })
#define RS_CUBE_EDITS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Returns a tar archive. Its location ids are in reverse order, so a reader that goes by position
 * instead of id fails. */
GByteArray *rs_test_cubex_bytes (const RsTestCube *cube);
/* Writes it as a scratch file. */
const char *rs_test_write_cubex (const char *relative, const RsTestCube *cube);

void rs_test_tar_add (GByteArray *archive, const char *name, const void *content, gsize size);
