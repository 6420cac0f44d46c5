/* A scene holds all that a chart or a table is made from, so that the screen and exports can share
 * their code. A scene for the screen shares the workspace's choices, view and results. A detached
 * scene has copies of its own, and can be handed to a worker thread. */
#pragma once

#include "core/analysis/compare/change-outline.h"
#include "core/analysis/outline.h"
#include "core/analysis/scaling/scaling.h"
#include "core/workspace/choices.h"
#include "core/workspace/open-runs.h"

typedef enum {
  RS_SCENE_RUN, /* the selected one */
  RS_SCENE_COMPARISON,
  RS_SCENE_SCALING,
} RsSceneKind;

/* The slow parts of the Compare page, which a worker thread made in advance. See compare-view.h. */
typedef struct {
  char *summary;
  RsChangeOutline *outline; /* NULL once the page has taken it */
  RsChoices *choices;       /* those that the outline was made for */
} RsPreparedComparison;

typedef struct {
  RsSceneKind kind;
  RsChoices *choices;

  /* For RS_SCENE_RUN. */
  RsView *view;
  char *run_name;
  GArray *findings;
  guint interval;
  RsStepRange steps;

  /* For the other kinds. With fewer than two ticked runs there is neither a result nor an error. */
  GPtrArray *runs; /* the ticked RsRuns */
  RsComparisonSpec *spec;
  RsSettings *settings;  /* of all open runs, for a scaling study */
  GPtrArray *properties; /* the RsProperties in which the runs of a scaling study differ */
  RsComparison *comparison;
  RsPreparedComparison *prepared; /* set with `comparison`, but only in a scene for the screen */
  RsScaling *scaling;
  GError *error;
} RsScene;

/* A run must be selected. */
RsScene *rs_scene_new_of_run (RsChoices *choices, RsSelection *selection);
/* It has no result until rs_scene_work_out. */
RsScene *rs_scene_new_of_ticked (RsChoices *choices, RsOpenRuns *runs, RsSceneKind kind);
RsScene *rs_scene_ref (RsScene *self);
void rs_scene_unref (RsScene *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsScene, rs_scene_unref)

/* Gives a newly made scene its own copy of the choices and of the view, and returns it. */
RsScene *rs_scene_detach (RsScene *self);
/* Makes the comparison or the scaling study, which may take long. `cancellable` may be NULL. */
void rs_scene_work_out (RsScene *self, GCancellable *cancellable);
gboolean rs_scene_is_empty (const RsScene *self);

/* The options of a scaling study, without any choices that do not apply to these RsRuns. The
 * options point into the choices and into `group_by`, which the caller frees. */
RsScalingOptions rs_choices_get_scaling_options (RsChoices *choices, RsSettings *settings,
                                                 const GPtrArray *runs, GStrv *group_by);
