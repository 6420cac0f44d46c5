#include "core/workspace/compare-view.h"

#include "core/analysis/compare/explain.h"
#include "core/workspace/table-order.h"

#define MOST_MOVERS 50

static guint
chosen_other (const RsScene *self, RsChoices *choices)
{
  guint other = (guint) rs_choices_get_int (choices, "compare-other");
  return other < self->comparison->n_experiments && other != self->comparison->baseline
             ? other
             : rs_comparison_first_other (self->comparison);
}

guint
rs_scene_get_other (const RsScene *self)
{
  return chosen_other (self, self->choices);
}

guint
rs_scene_get_row (const RsScene *self)
{
  guint row = (guint) rs_choices_get_int (self->choices, "compare-row");
  return row < self->comparison->n_rows ? row : 0;
}

const RsTableType *
rs_scene_pair_table (const RsScene *self, const char *chart)
{
  const RsTableType *same_name = rs_table_type_find (RS_TABLES_COMPARE, chart);
  if (same_name != NULL)
    return same_name;
  /* The tree normally goes with the icicle chart. A metric that does not add up has no icicle, so
   * its tree goes with the bars. */
  const RsMetric *metric = self->comparison->measure.metric;
  gboolean has_icicle = rs_comparison_has_icicle (self->comparison);
  gboolean wants_runs = g_str_equal (chart, "bars") && has_icicle;
  return wants_runs || self->comparison->n_rows == 1 || rs_metric_is (metric, RS_METRIC_ROOT_ONLY)
             ? rs_table_type_find (RS_TABLES_COMPARE, "runs")
             : NULL;
}

gboolean
rs_scene_follows_row (const RsScene *self, const char *chart)
{
  const RsTableType *type = rs_scene_pair_table (self, chart);
  return type != NULL && !g_str_equal (type->name, "movers");
}

static RsChangeOutlineSpec
describe_outline (const RsScene *self, RsChoices *choices)
{
  return (RsChangeOutlineSpec){
    .flat = g_strcmp0 (rs_choices_get_string (choices, "compare-shape"), "flat") == 0,
    .fold = rs_choices_get_boolean (choices, "compare-fold"),
    .search = rs_choices_get_string (choices, "compare-search"),
    .most_experiments = RS_MOST_COMPARED_COLUMNS,
    .experiment = chosen_other (self, choices),
  };
}

void
rs_scene_prepare_comparison (RsScene *self)
{
  RsChangeOutlineSpec spec = describe_outline (self, self->choices);
  self->prepared = g_new0 (RsPreparedComparison, 1);
  self->prepared->summary = rs_comparison_summary (self->comparison);
  self->prepared->outline = rs_change_outline_new (self->comparison, &spec);
  self->prepared->choices = rs_choices_copy (self->choices);
}

RsChangeOutline *
rs_scene_new_change_outline (const RsScene *self)
{
  RsChangeOutlineSpec spec = describe_outline (self, self->choices);
  RsChangeOutlineSpec prepared = describe_outline (self, self->prepared->choices);
  if (self->prepared->outline != NULL && spec.flat == prepared.flat && spec.fold == prepared.fold &&
      spec.experiment == prepared.experiment && g_strcmp0 (spec.search, prepared.search) == 0)
    return g_steal_pointer (&self->prepared->outline);
  return rs_change_outline_new (self->comparison, &spec);
}

static RsTable *
new_table (const RsScene *self, const char *chart, RsComparison *comparison)
{
  const RsTableType *type = rs_scene_pair_table (self, chart);
  RsTableRequest request = { .comparison = comparison,
                             .interval =
                                 rs_scene_follows_row (self, chart) ? rs_scene_get_row (self) : 0,
                             .one_experiment = TRUE,
                             .experiment = rs_scene_get_other (self),
                             .most_rows = MOST_MOVERS };
  return rs_table_type_create (type != NULL ? type : rs_table_type_find (RS_TABLES_COMPARE, "tree"),
                               &request);
}

RsTable *
rs_scene_new_compare_table (const RsScene *self, const char *chart)
{
  return new_table (self, chart, self->comparison);
}

RsTable *
rs_scene_export_compare_table (const RsScene *self, const char *chart)
{
  g_autoptr (RsComparison) comparison = rs_comparison_copy (self->comparison);
  comparison->for_people = FALSE;
  RsTable *table = new_table (self, chart, comparison);
  if (rs_scene_pair_table (self, chart) == NULL)
    return table;
  return rs_table_sorted (table,
                          rs_sort_parse (rs_choices_get_string (self->choices, "compare-sort")));
}

guint
rs_scene_find_row (const RsScene *self, const RsRun *run, guint interval)
{
  const RsAlignedRuns *aligned_runs = self->comparison->aligned_runs;
  guint index = 0;
  return g_ptr_array_find (aligned_runs->runs, run, &index) &&
                 interval < ((const RsRun *) aligned_runs->runs->pdata[index])->n_intervals
             ? rs_alignment_row (aligned_runs->alignment, index, interval)
             : 0;
}
