#include "core/model/metric.h"

#include <glib/gi18n-lib.h>

/* For an empty string, gettext would return the header of the message catalogue. */
static const char *
translate (const char *text)
{
  return text == NULL || text[0] == '\0' ? "" : _ (text);
}

const char *
rs_metric_label (const RsMetric *self)
{
  return self->label != NULL && self->label[0] != '\0' ? _ (self->label) : self->id;
}

gboolean
rs_metric_has_values (const RsMetric *self)
{
  return self->store != NULL || self->formula != NULL;
}

gboolean
rs_metric_adds_up (const RsMetric *self)
{
  if (rs_metric_is (self, RS_METRIC_ROOT_ONLY))
    return FALSE;
  return rs_metric_is (self, RS_METRIC_ADDITIVE) || self->role == RS_ROLE_OWN_TIME ||
         (rs_metric_is (self, RS_METRIC_EXCLUSIVE) && self->combine == RS_COMBINE_SUM);
}

const char *
rs_metric_meaning (const RsMetric *self)
{
  return translate (self->meaning);
}

const char *
rs_metric_combine_label (const RsMetric *self)
{
  if (rs_metric_is (self, RS_METRIC_RANKLESS) || self->role == RS_ROLE_EFFICIENCY)
    return _ ("all ranks together");
  if (self->formula != NULL)
    return _ ("from the sums over ranks");
  switch (self->combine) {
  case RS_COMBINE_MAX:
    return _ ("largest of the ranks");
  case RS_COMBINE_MIN:
    return _ ("smallest of the ranks");
  case RS_COMBINE_MEAN:
    return _ ("mean over ranks");
  case RS_COMBINE_EXTREME:
    return _ ("farthest from zero");
  case RS_COMBINE_RANKS:
    return _ ("all ranks together");
  case RS_COMBINE_SUM:
  case RS_COMBINE_WHOLE_SUM:
    break;
  }
  return _ ("sum over ranks");
}

char *
rs_metric_set_list_ids (const RsMetricSet *self)
{
  GString *ids = g_string_new (NULL);
  for (guint i = 0; i < self->n; i++)
    g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "", self->items[i]->id);
  return g_string_free (ids, FALSE);
}

const RsMetric *
rs_metric_set_find (const RsMetricSet *self, const char *id)
{
  for (guint i = 0; i < self->n; i++)
    if (g_strcmp0 (self->items[i]->id, id) == 0)
      return self->items[i];
  return NULL;
}

const RsMetric *
rs_metric_set_find_or_alias (const RsMetricSet *self, const char *id)
{
  const RsMetric *metric = rs_metric_set_find (self, id);
  if (metric == NULL && g_strcmp0 (id, "time") == 0)
    return self->by_role[RS_ROLE_WALL_TIME];
  if (metric == NULL && g_strcmp0 (id, "calls") == 0)
    return self->by_role[RS_ROLE_CALLS];
  return metric;
}

const RsMetric *
rs_metric_set_find_summary (const RsMetricSet *self, const RsMetric *metric, RsCombine statistic)
{
  for (guint i = 0; metric != NULL && i < self->n; i++)
    if (self->items[i]->combine == statistic &&
        g_strcmp0 (self->items[i]->summarises, metric->id) == 0)
      return self->items[i];
  return NULL;
}
