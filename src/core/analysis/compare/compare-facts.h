/* What differs between experiments apart from their times: facts, hosts, threads and metrics. */
#pragma once

#include "core/analysis/compare/compare.h"

typedef struct {
  const char *id;
  const char *label; /* translated */
  GStrv texts;       /* one for each experiment: its first few values, or empty */
} RsDifference;

/* Returns RsDifferences, which are valid as long as the comparison is. Free with g_array_unref. */
GArray *rs_comparison_list_differences (const RsComparison *self);

/* One translated sentence, or NULL when nothing differs. Free with g_free. */
char *rs_comparison_describe_differences (const RsComparison *self);
