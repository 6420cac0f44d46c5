/* Writes DVM statistics files in any layout. A field left at 0 takes the usual value. */
#pragma once

#include <glib.h>

typedef enum {
  RS_TEST_STS_GZ_PLUS,
  RS_TEST_STS,
  RS_TEST_STS_GZ
} RsTestDvmContainer;

typedef struct {
  gboolean is_407;
  gboolean big_endian;
  guint long_size, pointer_size;
  guint n_groups;
  guint entries_per_gpu;
  guint n_threads;
  gsize gap; /* between the records and the events */
} RsTestDvmLayout;

typedef struct {
  int called, spent_in; /* -1 is the last group */
  double calls, productive, wasted;
} RsTestDvmCell;

typedef struct {
  guint parent; /* index of an earlier record */
  int type, line, tag, width;
  const char *source;
  double entries;
  RsTestDvmCell cells[8];
  struct {
    guint gpu, entry, count;
    double productive, lost;
  } gpu_entry;
  double thread_time; /* thread t, from 1, works t times this, with a tenth of that in overhead */
} RsTestDvmRecord;

typedef struct {
  int code;
  guint ordinal;
  guint handle;
  double time;
} RsTestDvmEvent;

typedef struct {
  const RsTestDvmRecord *records;
  guint n_records;
  const RsTestDvmEvent *events; /* oldest first */
  guint n_events;
  gboolean overflowed;
} RsTestDvmRank;

GByteArray *rs_test_dvm_block (RsTestDvmLayout layout, const RsTestDvmRank *rank, guint rank_count);

/* A file's content. The same block may come several times. */
GByteArray *rs_test_dvm_pack (RsTestDvmContainer container, GByteArray *const *blocks,
                              guint n_blocks);

/* Makes the blocks and packs them. Their gaps are widened so that all blocks have the same size. */
GByteArray *rs_test_dvm_file (RsTestDvmContainer container, RsTestDvmLayout layout,
                              const RsTestDvmRank *ranks, guint n_ranks);
