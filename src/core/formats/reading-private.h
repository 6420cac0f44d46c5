/* The loader's side of reading.h. */
#pragma once

#include "core/formats/load-options.h"
#include "core/formats/reading.h"

/* What all the readings of one load share. */
typedef struct {
  RsLoadOptions options;
  double total_bytes;
  double done_bytes; /* in earlier readings */
  double shown_fraction;
  guint n_reports; /* timer reports of any format found so far in the current log */
} RsLoadState;

struct _RsReading {
  RsLoadState *load;
  const RsReader *reader;
  const GPtrArray *sources;
  const RsSource *source; /* the one last opened */
  double done_bytes;      /* in the sources before it */

  GPtrArray *runs;
  GPtrArray *errors;
  GPtrArray *failed_sources; /* one for each error */
  char *notice; /* NULL, or a warning to give unless the format is left out of this folder */
};

/* Everything that it is given must outlive it. */
RsReading *rs_reading_new (RsLoadState *load, const RsReader *reader, const GPtrArray *sources);
void rs_reading_free (RsReading *self);
