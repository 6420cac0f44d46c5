#include "core/workspace/study.h"

#include "core/workspace/compare-view.h"

struct _RsStudy {
  GObject parent_instance;
  RsSceneKind kind;
  RsChoices *choices;
  RsOpenRuns *runs;
  RsScene *result;
  RsScene *in_progress; /* belongs to the worker until it is done */
  GCancellable *cancellable;
};

G_DEFINE_TYPE (RsStudy, rs_study, G_TYPE_OBJECT)

static RsChanges
topic_of (RsStudy *self)
{
  return self->kind == RS_SCENE_COMPARISON ? RS_CHANGED_COMPARISON : RS_CHANGED_SCALING;
}

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  RsScene *scene = data;
  if (!g_cancellable_is_cancelled (cancellable))
    rs_scene_work_out (scene, cancellable);
  if (scene->comparison != NULL && !g_cancellable_is_cancelled (cancellable))
    rs_scene_prepare_comparison (scene);
  g_task_return_boolean (task, TRUE);
}

static void
on_worked_out (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (RsStudy) self = data;
  g_autoptr (RsScene) scene = g_steal_pointer (&self->in_progress);
  if (g_task_propagate_boolean (G_TASK (result), NULL)) {
    /* The worker had a copy of the choices. From now on the scene follows the live ones. */
    g_set_object (&scene->choices, self->choices);
    self->result = g_steal_pointer (&scene);
  }
  g_clear_object (&self->cancellable);
  /* This is emitted after a cancellation too, so that a page which is waiting asks again. */
  rs_changes_emit (self, topic_of (self));
}

/* Only one worker runs at a time, so a burst of changes costs two computations and not one each. */
RsScene *
rs_study_request (RsStudy *self)
{
  if (self->result != NULL || self->in_progress != NULL)
    return self->result;
  self->in_progress =
      rs_scene_detach (rs_scene_new_of_ticked (self->choices, self->runs, self->kind));
  self->cancellable = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, on_worked_out, g_object_ref (self));
  g_task_set_priority (task, RS_PRIORITY_RESULT);
  g_task_set_task_data (task, self->in_progress, NULL);
  g_task_run_in_thread (task, work_in_thread);
  return NULL;
}

/* Drops the result, and cancels any work on one. */
static void
drop_result (RsStudy *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_pointer (&self->result, rs_scene_unref);
}

gboolean
rs_study_is_busy (RsStudy *self)
{
  return self->in_progress != NULL;
}

static void
on_input_changed (RsStudy *self, RsChanges changes)
{
  if (!(changes & (topic_of (self) | RS_CHANGED_OPEN_RUNS)))
    return;
  drop_result (self);
  rs_changes_emit (self, topic_of (self));
}

static void
rs_study_finalize (GObject *object)
{
  RsStudy *self = RS_STUDY (object);
  drop_result (self);
  g_object_unref (self->choices);
  g_object_unref (self->runs);
  G_OBJECT_CLASS (rs_study_parent_class)->finalize (object);
}

static void
rs_study_class_init (RsStudyClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_study_finalize;
  rs_changes_add_signal (RS_TYPE_STUDY);
}

static void
rs_study_init (RsStudy *self)
{
}

RsStudy *
rs_study_new (RsSceneKind kind, RsChoices *choices, RsOpenRuns *runs)
{
  RsStudy *self = g_object_new (RS_TYPE_STUDY, NULL);
  self->kind = kind;
  self->choices = g_object_ref (choices);
  self->runs = g_object_ref (runs);
  g_signal_connect_object (choices, "changed", G_CALLBACK (on_input_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (runs, "changed", G_CALLBACK (on_input_changed), self, G_CONNECT_SWAPPED);
  return self;
}
