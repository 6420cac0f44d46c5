#include "core/tables/catalogue.h"

#include <glib/gi18n-lib.h>

#include "core/analysis/known-values.h"
#include "core/tables/compare/compare-tables.h"
#include "core/tables/compare/scaling-tables.h"
#include "core/tables/detail-tables.h"
#include "core/tables/run-tables.h"

static RsRun *
run_of (const RsTableRequest *request)
{
  return rs_view_get_run (request->view);
}

static guint
experiment_of (const RsTableRequest *request)
{
  return request->one_experiment ? request->experiment : RS_ALL_EXPERIMENTS;
}

static guint
series_of (const RsTableRequest *request)
{
  return request->one_series ? request->series : RS_ALL_SERIES;
}

static guint
most_rows_of (const RsTableRequest *request)
{
  return request->most_rows > 0 ? request->most_rows : G_MAXUINT;
}

static RsTable *
create_tree (const RsTableRequest *request)
{
  RsOutlineSpec spec = request->outline;
  spec.focus = request->interval > 0 ? request->interval : spec.focus;
  spec.n_levels = request->n_levels > 0 ? request->n_levels : spec.n_levels;
  spec.fold = request->fold;
  spec.metric = spec.metric != NULL ? spec.metric : rs_run_stand_in_for_time (run_of (request));
  g_autoptr (RsTree) outline = rs_outline_new (request->view, &spec);
  return rs_tree_table_new (request->view, outline, request->columns);
}

static RsTable *
create_values (const RsTableRequest *request)
{
  RsValuesSpec spec = { request->n_levels, rs_view_get_ranks (request->view),
                        request->combined_only, request->metric, request->by_thread };
  return rs_values_table_new (run_of (request), &spec);
}

static RsTable *
create_steps (const RsTableRequest *request)
{
  return rs_steps_table_new (run_of (request), rs_view_get_ranks (request->view), request->steps);
}

static RsTable *
create_step_totals (const RsTableRequest *request)
{
  return rs_step_totals_table_new (run_of (request), rs_view_get_ranks (request->view),
                                   request->steps);
}

static RsTable *
create_findings (const RsTableRequest *request)
{
  g_autoptr (GArray) findings = rs_findings_new (run_of (request));
  return rs_findings_table_new (run_of (request), findings);
}

static RsTable *
create_facts (const RsTableRequest *request)
{
  return rs_facts_table_new (run_of (request));
}

static RsTable *
create_details (const RsTableRequest *request)
{
  return rs_details_table_new (request->view, request->interval);
}

static RsTable *
create_ranks (const RsTableRequest *request)
{
  return rs_ranks_table_new (request->view, request->interval);
}

static RsTable *
create_hosts (const RsTableRequest *request)
{
  return rs_hosts_table_new (request->view, request->interval);
}

static RsTable *
create_callers (const RsTableRequest *request)
{
  return rs_callers_table_new (request->view, request->interval);
}

static RsTable *
create_collectives (const RsTableRequest *request)
{
  return rs_collectives_table_new (request->view, request->interval);
}

static RsTable *
create_threads (const RsTableRequest *request)
{
  return rs_first_detail_table_new (request->view, request->interval, RS_DETAIL_THREADS);
}

static RsTable *
create_gpus (const RsTableRequest *request)
{
  return rs_first_detail_table_new (request->view, request->interval, RS_DETAIL_GPU);
}

static RsTable *
create_groups (const RsTableRequest *request)
{
  return rs_first_detail_table_new (request->view, request->interval, RS_DETAIL_MATRIX);
}

static RsTable *
create_changes (const RsTableRequest *request)
{
  return rs_compare_table_new (request->comparison, request->interval, request->n_levels);
}

static RsTable *
create_experiments (const RsTableRequest *request)
{
  return rs_experiments_table_new (request->comparison, request->interval);
}

static RsTable *
create_waterfall (const RsTableRequest *request)
{
  return rs_waterfall_table_new (request->comparison, request->interval, experiment_of (request));
}

static RsTable *
create_movers (const RsTableRequest *request)
{
  return rs_movers_table_new (request->comparison, request->interval, experiment_of (request),
                              most_rows_of (request));
}

static RsTable *
create_rank_changes (const RsTableRequest *request)
{
  return rs_rank_changes_table_new (request->comparison, request->interval,
                                    experiment_of (request));
}

static RsTable *
create_differing_facts (const RsTableRequest *request)
{
  return rs_differing_facts_table_new (request->comparison);
}

static RsTable *
create_side_by_side (const RsTableRequest *request)
{
  if (!request->comparison->for_people)
    return rs_side_by_side_table_new (request->comparison, request->interval, request->n_levels);
  RsChangeOutlineSpec spec = { .top = request->interval,
                               .n_levels = request->n_levels,
                               .fold = request->fold };
  return rs_changes_table_new (rs_change_outline_new (request->comparison, &spec), FALSE);
}

static RsTable *
create_points (const RsTableRequest *request)
{
  return rs_scaling_table_new (request->scaling, series_of (request), request->each_repeat);
}

static RsTable *
create_efficiencies (const RsTableRequest *request)
{
  return rs_efficiencies_table_new (request->scaling, series_of (request));
}

static RsTable *
create_breakdown (const RsTableRequest *request)
{
  return rs_scaling_breakdown_table_new (request->scaling, series_of (request));
}

static RsTable *
create_stalls (const RsTableRequest *request)
{
  return rs_stalls_table_new (request->scaling, series_of (request), most_rows_of (request));
}

static RsTable *
create_model (const RsTableRequest *request)
{
  return rs_model_table_new (request->scaling, series_of (request), most_rows_of (request));
}

static RsTable *
create_amdahl (const RsTableRequest *request)
{
  return rs_amdahl_table_new (request->scaling, series_of (request));
}

static RsTable *
create_properties (const RsTableRequest *request)
{
  return rs_properties_table_new (request->scaling);
}

static gboolean
has_steps (const RsTableRequest *request)
{
  return run_of (request)->n_steps > 0;
}

static gboolean
knows_ranks (const RsTableRequest *request)
{
  return rs_run_knows_ranks (run_of (request));
}

static gboolean
is_flat (const RsTableRequest *request)
{
  return rs_view_is_flat (request->view);
}

static gboolean
has_details (const RsTableRequest *request)
{
  return run_of (request)->detail_func != NULL;
}

static gboolean
compares_times (const RsTableRequest *request)
{
  return rs_run_role (request->comparison->measure.run, RS_ROLE_WALL_TIME) != NULL;
}

static gboolean
compares_trees (const RsTableRequest *request)
{
  return compares_times (request) && request->comparison->n_rows > 1;
}

static gboolean
compares_ranks (const RsTableRequest *request)
{
  RsMeasure measure = request->comparison->measure;
  return rs_run_knows_ranks (measure.run) && !rs_metric_is (measure.metric, RS_METRIC_RANKLESS);
}

static gboolean
studies_trees (const RsTableRequest *request)
{
  return request->scaling->against.counts_workers &&
         request->scaling->aligned_runs->alignment->tree->n_nodes > 1;
}

static gboolean
has_fit (const RsTableRequest *request)
{
  for (guint i = 0; i < request->scaling->n_series; i++)
    if (request->scaling->series[i].amdahl.fitted)
      return TRUE;
  return FALSE;
}

static const RsTableType types[] = {
  { RS_TABLES_RUN, "tree", N_ ("Intervals"),
    RS_TABLE_INTERVAL | RS_TABLE_RANKS | RS_TABLE_SHAPE | RS_TABLE_LEVELS | RS_TABLE_OUTLINE,
    create_tree, NULL },
  { RS_TABLES_RUN, "values", N_ ("Values"),
    RS_TABLE_RANKS | RS_TABLE_LEVELS | RS_TABLE_METRIC | RS_TABLE_THREADS, create_values, NULL },
  { RS_TABLES_RUN, "steps", N_ ("Steps"), RS_TABLE_RANKS | RS_TABLE_STEP_RANGE, create_steps,
    has_steps },
  { RS_TABLES_RUN, "step-totals", N_ ("Totals"), RS_TABLE_RANKS | RS_TABLE_STEP_RANGE,
    create_step_totals, has_steps },
  { RS_TABLES_RUN, "findings", N_ ("Findings"), 0, create_findings, NULL },
  { RS_TABLES_RUN, "facts", N_ ("Facts"), 0, create_facts, NULL },
  { RS_TABLES_INTERVAL, "details", N_ ("Metrics"), 0, create_details, NULL },
  { RS_TABLES_INTERVAL, "callers", N_ ("Called From"), 0, create_callers, is_flat },
  { RS_TABLES_INTERVAL, "collectives", N_ ("Collective Operations"), 0, create_collectives, NULL },
  { RS_TABLES_INTERVAL, "ranks", N_ ("Ranks"), 0, create_ranks, knows_ranks },
  { RS_TABLES_INTERVAL, "hosts", N_ ("Hosts"), 0, create_hosts, knows_ranks },
  { RS_TABLES_INTERVAL, "threads", N_ ("Threads"), 0, create_threads, has_details },
  { RS_TABLES_INTERVAL, "gpus", N_ ("GPUs"), 0, create_gpus, has_details },
  { RS_TABLES_INTERVAL, "groups", N_ ("Operation Groups"), 0, create_groups, has_details },
  { RS_TABLES_COMPARE, "tree", N_ ("Changes"), 0, create_changes, NULL },
  { RS_TABLES_COMPARE, "runs", N_ ("Runs"), 0, create_experiments, NULL },
  { RS_TABLES_COMPARE, "waterfall", N_ ("Kinds of Time"), 0, create_waterfall, compares_times },
  { RS_TABLES_COMPARE, "movers", N_ ("Largest Changes"), 0, create_movers, compares_trees },
  { RS_TABLES_COMPARE, "ranks", N_ ("Ranks"), 0, create_rank_changes, compares_ranks },
  { RS_TABLES_COMPARE, "facts", N_ ("Facts"), 0, create_differing_facts, NULL },
  { RS_TABLES_COMPARE, "side-by-side", N_ ("Intervals"), 0, create_side_by_side, NULL },
  { RS_TABLES_SCALING, "points", N_ ("Points"), 0, create_points, NULL },
  { RS_TABLES_SCALING, "pop", N_ ("Efficiencies"), 0, create_efficiencies, NULL },
  { RS_TABLES_SCALING, "breakdown", N_ ("Breakdown"), 0, create_breakdown, NULL },
  { RS_TABLES_SCALING, "intervals", N_ ("Intervals"), 0, create_stalls, studies_trees },
  { RS_TABLES_SCALING, "model", N_ ("Model"), 0, create_model, NULL },
  { RS_TABLES_SCALING, "amdahl", N_ ("Amdahl’s Law"), 0, create_amdahl, has_fit },
  { RS_TABLES_SCALING, "facts", N_ ("Facts"), 0, create_properties, NULL },
};

const RsTableType *
rs_table_type_at (RsTableFamily family, guint index)
{
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (types[i].family == family && index-- == 0)
      return &types[i];
  return NULL;
}

const RsTableType *
rs_table_type_find (RsTableFamily family, const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (types[i].family == family && g_strcmp0 (types[i].name, name) == 0)
      return &types[i];
  return NULL;
}

gboolean
rs_table_type_applies (const RsTableType *self, const RsTableRequest *request)
{
  return self->applies == NULL || self->applies (request);
}

RsTable *
rs_table_type_create (const RsTableType *self, const RsTableRequest *request)
{
  RsTable *table = self->create (request);
  return table != NULL ? table : rs_table_new (_ (self->label));
}
