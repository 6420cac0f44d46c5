#include "core/workspace/workspace.h"

#include <malloc.h>

#include "core/model/definition.h"

G_DEFINE_TYPE (RsWorkspace, rs_workspace, G_TYPE_OBJECT)

RsWorkspace *
rs_workspace_new (void)
{
  return g_object_new (RS_TYPE_WORKSPACE, NULL);
}

RsScene *
rs_workspace_request_scene (RsWorkspace *self, RsSceneKind kind)
{
  if (rs_selection_get_run (self->selection) == NULL)
    return NULL;
  if (kind == RS_SCENE_RUN)
    return rs_scene_new_of_run (self->choices, self->selection);
  RsScene *result =
      rs_study_request (kind == RS_SCENE_COMPARISON ? self->comparison : self->scaling);
  return result != NULL ? rs_scene_ref (result) : NULL;
}

RsScene *
rs_workspace_detach_scene (RsWorkspace *self, RsSceneKind kind)
{
  return rs_scene_detach (kind == RS_SCENE_RUN
                              ? rs_scene_new_of_run (self->choices, self->selection)
                              : rs_scene_new_of_ticked (self->choices, self->runs, kind));
}

void
rs_workspace_count_region_as (RsWorkspace *self, const char *region, const char *part)
{
  g_autofree char *rule = g_strconcat (region, "=", part, NULL);
  rs_choices_list_put (self->choices, "classes", rule, TRUE);
}

void
rs_workspace_define (RsWorkspace *self, const char *definition)
{
  g_autofree char *id = rs_definition_get_id (definition);
  g_auto (GStrv) all =
      rs_definitions_put (rs_choices_get_list (self->choices, "formulas"), definition);
  g_object_set (self->choices, "formulas", all, NULL);
  rs_choices_list_put (self->choices, "columns", id, TRUE);
}

gboolean
rs_workspace_is_busy (RsWorkspace *self)
{
  return rs_load_queue_is_busy (self->loads) || rs_study_is_busy (self->comparison) ||
         rs_study_is_busy (self->scaling);
}

/* The allocator keeps freed pages for itself unless asked. */
static gboolean
give_memory_back (gpointer data)
{
  RS_WORKSPACE (data)->trim_source = 0;
#ifdef __GLIBC__
  malloc_trim (0);
#endif
  return G_SOURCE_REMOVE;
}

static void
on_closed (RsWorkspace *self)
{
  if (self->trim_source == 0)
    self->trim_source = g_idle_add_full (G_PRIORITY_LOW, give_memory_back, self, NULL);
}

/* A search, a finding or a chart can lead out of the focused subtree. */
static gboolean
has_left_focus (RsWorkspace *self)
{
  const RsRun *run = rs_selection_get_run (self->selection);
  guint focus = (guint) rs_choices_get_int (self->choices, "focus");
  guint interval = rs_selection_get_interval (self->selection);
  return focus > 0 &&
         (focus >= run->n_intervals || interval < focus || interval >= run->intervals[focus].end);
}

static void
on_selection_changed (RsWorkspace *self, RsChanges changes)
{
  const RsDocument *document = rs_selection_get_document (self->selection);
  if (document != self->last_selected)
    rs_choices_leave_run (self->choices);
  self->last_selected = document;
  if (document == NULL)
    g_object_set (self->choices, "search", "", "report", "", NULL);
  else if ((changes & RS_CHANGED_INTERVAL) && has_left_focus (self))
    g_object_set (self->choices, "focus", 0, NULL);
}

/* A focus restored from a saved comparison may not exist, if the run's file has changed since. */
static void
on_focus_changed (RsWorkspace *self)
{
  const RsRun *run = rs_selection_get_run (self->selection);
  if (run == NULL || (guint) rs_choices_get_int (self->choices, "focus") >= run->n_intervals)
    g_object_set (self->choices, "focus", 0, NULL);
}

/* A search covers the whole run, so it ends the focus on a subtree. */
static void
on_search_changed (RsChoices *choices)
{
  if (rs_choices_get_string (choices, "search") != NULL)
    g_object_set (choices, "focus", 0, NULL);
}

static void
rs_workspace_finalize (GObject *object)
{
  RsWorkspace *self = RS_WORKSPACE (object);
  g_clear_handle_id (&self->trim_source, g_source_remove);
  g_object_unref (self->loads);
  g_object_unref (self->comparison);
  g_object_unref (self->scaling);
  g_object_unref (self->errors);
  g_object_unref (self->runs);
  g_object_unref (self->selection);
  g_object_unref (self->choices);
  G_OBJECT_CLASS (rs_workspace_parent_class)->finalize (object);
}

static void
rs_workspace_class_init (RsWorkspaceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_workspace_finalize;
  rs_changes_add_signal (RS_TYPE_WORKSPACE);
}

static void
rs_workspace_init (RsWorkspace *self)
{
  self->choices = rs_choices_new ();
  self->selection = rs_selection_new ();
  self->runs = rs_open_runs_new (self->selection, self->choices);
  self->errors = rs_errors_new (self->runs);
  self->loads = rs_load_queue_new (self->runs, self->choices, self->selection, self->errors);
  self->comparison = rs_study_new (RS_SCENE_COMPARISON, self->choices, self->runs);
  self->scaling = rs_study_new (RS_SCENE_SCALING, self->choices, self->runs);

  g_signal_connect (self->choices, "notify::search", G_CALLBACK (on_search_changed), NULL);
  g_signal_connect_object (self->choices, "notify::focus", G_CALLBACK (on_focus_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->runs, "closed", G_CALLBACK (on_closed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  gpointer parts[] = { self->choices, self->selection,  self->runs,   self->errors,
                       self->loads,   self->comparison, self->scaling };
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    g_signal_connect_object (parts[i], "changed", G_CALLBACK (rs_changes_emit), self,
                             G_CONNECT_SWAPPED);
}
