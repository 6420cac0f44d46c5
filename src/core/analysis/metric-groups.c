#include "core/analysis/metric-groups.h"

#include <glib/gi18n-lib.h>

typedef enum {
  GROUP_TIME,
  GROUP_PARTS,
  GROUP_OTHER_TIMES,
  GROUP_EFFICIENCY,
  GROUP_DATA,
  GROUP_COUNTS,
  GROUP_OF_ITS_OWN, /* the metric's `group` gives the label */
} Group;

static const char *const labels[] = {
  [GROUP_TIME] = N_ ("Time"),
  [GROUP_PARTS] = N_ ("Kinds of time"),
  [GROUP_OTHER_TIMES] = N_ ("Other times"),
  [GROUP_EFFICIENCY] = N_ ("Efficiency"),
  [GROUP_DATA] = N_ ("Data"),
  [GROUP_COUNTS] = N_ ("Counts"),
};

static Group
group_of (const RsMetric *metric)
{
  if (rs_metric_is (metric, RS_METRIC_PART))
    return GROUP_PARTS;
  if (metric->group != NULL && metric->aspect != NULL)
    return GROUP_OF_ITS_OWN;
  if (metric->role == RS_ROLE_WALL_TIME || metric->role == RS_ROLE_USEFUL_TIME ||
      metric->role == RS_ROLE_OWN_TIME || metric->role == RS_ROLE_LOST_TIME)
    return GROUP_TIME;
  if (rs_unit_is_time (metric->unit))
    return GROUP_OTHER_TIMES;
  if (metric->role >= RS_ROLE_EFFICIENCY)
    return GROUP_EFFICIENCY;
  return metric->unit == RS_UNIT_BYTES || metric->unit == RS_UNIT_BYTES_PER_SECOND ? GROUP_DATA
                                                                                   : GROUP_COUNTS;
}

const char *
rs_metric_group_label (const RsMetric *metric)
{
  Group group = group_of (metric);
  return _ (group == GROUP_OF_ITS_OWN ? metric->group : labels[group]);
}

static int
compare_metrics (gconstpointer first, gconstpointer second)
{
  const RsMetric *a = *(const RsMetric *const *) first;
  const RsMetric *b = *(const RsMetric *const *) second;
  if (group_of (a) != group_of (b))
    return (int) group_of (a) - (int) group_of (b);
  return group_of (a) == GROUP_OF_ITS_OWN ? g_strcmp0 (a->group, b->group) : 0;
}

void
rs_metrics_sort_by_group (GPtrArray *metrics)
{
  g_ptr_array_sort (metrics, compare_metrics);
}
