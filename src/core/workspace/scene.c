#include "core/workspace/scene.h"

static RsScene *
new_scene (RsChoices *choices, RsSceneKind kind)
{
  RsScene *self = g_atomic_rc_box_new0 (RsScene);
  self->kind = kind;
  self->choices = g_object_ref (choices);
  return self;
}

RsScene *
rs_scene_new_of_run (RsChoices *choices, RsSelection *selection)
{
  RsScene *self = new_scene (choices, RS_SCENE_RUN);
  self->view = rs_view_ref (rs_selection_get_view (selection));
  self->findings = g_array_ref (rs_selection_get_document (selection)->findings);
  self->run_name = g_strdup (rs_document_get_name (rs_selection_get_document (selection)));
  self->interval = rs_selection_get_interval (selection);
  self->steps = rs_selection_get_steps (selection);
  return self;
}

RsScene *
rs_scene_new_of_ticked (RsChoices *choices, RsOpenRuns *runs, RsSceneKind kind)
{
  RsScene *self = new_scene (choices, kind);
  self->runs = rs_open_runs_list_ticked (runs);
  if (kind == RS_SCENE_SCALING && self->runs->len > 0)
    self->settings = rs_settings_ref (rs_open_runs_get_settings (runs));
  if (kind != RS_SCENE_COMPARISON)
    return self;
  const RsDocument *baseline = rs_open_runs_get_baseline (runs);
  const char *metric = rs_choices_get_string (choices, "compare-metric");
  self->spec = rs_open_runs_list_experiments (runs);
  /* The metric may have been chosen for another baseline. */
  if (baseline != NULL && rs_run_find_metric (baseline->run, metric) != NULL)
    self->spec->metric = g_strdup (metric);
  self->spec->limit = rs_choices_get_double (choices, "compare-limit");
  self->spec->elapsed = rs_choices_get_double (choices, "compare-elapsed");
  return self;
}

RsScene *
rs_scene_ref (RsScene *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
free_prepared (RsPreparedComparison *prepared)
{
  g_free (prepared->summary);
  rs_change_outline_free (prepared->outline);
  g_object_unref (prepared->choices);
  g_free (prepared);
}

static void
clear (gpointer data)
{
  RsScene *self = data;
  g_object_unref (self->choices);
  g_clear_pointer (&self->view, rs_view_unref);
  g_clear_pointer (&self->findings, g_array_unref);
  g_free (self->run_name);
  g_clear_pointer (&self->runs, g_ptr_array_unref);
  g_clear_pointer (&self->spec, rs_comparison_spec_free);
  g_clear_pointer (&self->settings, rs_settings_unref);
  g_clear_pointer (&self->properties, g_ptr_array_unref);
  g_clear_pointer (&self->prepared, free_prepared);
  g_clear_pointer (&self->comparison, rs_comparison_unref);
  g_clear_pointer (&self->scaling, rs_scaling_unref);
  g_clear_error (&self->error);
}

void
rs_scene_unref (RsScene *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

RsScene *
rs_scene_detach (RsScene *self)
{
  g_autoptr (RsChoices) choices = self->choices;
  g_autoptr (RsView) view = self->view;
  self->choices = rs_choices_copy (choices);
  if (view != NULL)
    self->view =
        rs_view_new (rs_view_get_run (view), rs_view_get_ranks (view), rs_view_get_flags (view));
  return self;
}

/* A choice may have been made for other runs. It is ignored unless the present runs differ in that
 * property, because the window offers no way to undo it otherwise. */
static gboolean
has_property (const GPtrArray *properties, const char *id)
{
  for (guint i = 0; i < properties->len; i++)
    if (g_strcmp0 (((const RsProperty *) properties->pdata[i])->id, id) == 0)
      return TRUE;
  return FALSE;
}

static GStrv
list_groups (RsChoices *choices, const GPtrArray *properties)
{
  const char *const *ids = rs_choices_get_list (choices, "scaling-group-by");
  if (ids == NULL)
    return NULL;
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  for (const char *const *id = ids; *id != NULL; id++)
    if (has_property (properties, *id))
      g_strv_builder_add (kept, *id);
  g_auto (GStrv) list = g_strv_builder_end (kept);
  /* An empty list puts all runs into one series. If it is empty only because its properties were
   * dropped, NULL asks for the default grouping. */
  return list[0] != NULL || ids[0] == NULL ? g_steal_pointer (&list) : NULL;
}

RsScalingOptions
rs_choices_get_scaling_options (RsChoices *choices, RsSettings *settings, const GPtrArray *runs,
                                GStrv *group_by)
{
  g_autoptr (GPtrArray) properties = rs_settings_list (settings, runs, TRUE);
  g_autoptr (GPtrArray) numbers = rs_against_list (settings, runs);
  const char *against = rs_choices_get_string (choices, "scaling-against");
  const char *metric = rs_choices_get_string (choices, "scaling-metric");
  *group_by = list_groups (choices, properties);
  RsScalingOptions options = {
    .weak = rs_choices_get_boolean (choices, "scaling-weak"),
    .group_by = (const char *const *) *group_by,
    .against = has_property (numbers, against) ? against : NULL,
    .finds_against = TRUE,
    .predict = rs_choices_get_string (choices, "scaling-predict"),
    .settings = settings,
  };
  for (guint i = 0; i < runs->len && metric != NULL; i++)
    if (rs_run_find_metric (runs->pdata[i], metric) != NULL)
      options.metric = metric;
  return options;
}

static void
study_scaling (RsScene *self)
{
  self->properties = rs_settings_list (self->settings, self->runs, TRUE);
  g_auto (GStrv) group_by = NULL;
  RsScalingOptions options =
      rs_choices_get_scaling_options (self->choices, self->settings, self->runs, &group_by);
  self->scaling = rs_scaling_new (self->runs, &options, &self->error);
}

static void
compare (RsScene *self, GCancellable *cancellable)
{
  self->comparison = rs_comparison_new_cancellable (self->spec, cancellable, &self->error);
  if (self->comparison != NULL)
    self->comparison->for_people = TRUE;
}

void
rs_scene_work_out (RsScene *self, GCancellable *cancellable)
{
  if (self->kind == RS_SCENE_COMPARISON && self->spec->experiments->len > 1)
    compare (self, cancellable);
  else if (self->kind == RS_SCENE_SCALING && self->runs->len > 1)
    study_scaling (self);
}

gboolean
rs_scene_is_empty (const RsScene *self)
{
  return self->view == NULL && self->comparison == NULL && self->scaling == NULL;
}
