/* The ranks of a Caliper file. */
#pragma once

#include "core/formats/caliper/measures.h"

typedef struct {
  guint64 size; /* how many ranks ran; 0 if the file does not say */
  int only;     /* the file's only rank; RS_UNKNOWN_RANK if it has none or several */
  gboolean has_several;
} RsCaliRanks;

gboolean rs_cali_find_ranks (const RsCaliFile *file, const RsCaliMeasures *measures,
                             RsCaliRanks *self, GError **error);

/* RS_UNKNOWN_RANK for a record without one. */
gboolean rs_cali_get_rank (const RsCaliFile *file, const RsCaliRecord *record, guint attribute,
                           int *rank, GError **error);

/* In a summary, how many ranks entered the record's region, or NaN. */
double rs_cali_count_ranks_in_region (const RsCaliFile *file, const RsCaliRecord *record,
                                      const RsCaliMeasure *measure);
