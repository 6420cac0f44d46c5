/* The open runs and all that the user chose, without any widget. Widgets show it and change it.
 * Its "changed" signal passes on the RsChanges of all its parts. It belongs to the main thread. */
#pragma once

#include "core/workspace/load-queue.h"
#include "core/workspace/study.h"

#define RS_TYPE_WORKSPACE (rs_workspace_get_type ())
G_DECLARE_FINAL_TYPE (RsWorkspace, rs_workspace, RS, WORKSPACE, GObject)

/* The parts are never replaced, so it is safe to keep pointers to them. */
struct _RsWorkspace {
  GObject parent_instance;
  RsChoices *choices;
  RsSelection *selection;
  RsOpenRuns *runs;
  RsErrors *errors;
  RsLoadQueue *loads;
  RsStudy *comparison;
  RsStudy *scaling;

  /* Private. */
  gconstpointer last_selected;
  guint trim_source;
};

RsWorkspace *rs_workspace_new (void);

/* The scene to show. NULL while no run is selected, or while a study is being worked out. */
RsScene *rs_workspace_request_scene (RsWorkspace *self, RsSceneKind kind);
/* A scene for a worker thread, which must call rs_scene_work_out on it. A run must be selected. */
RsScene *rs_workspace_detach_scene (RsWorkspace *self, RsSceneKind kind);

/* Counts the time of the region with exactly this name as that part of the breakdown, such as "io".
 * It applies to the open runs and to those opened later. */
void rs_workspace_count_region_as (RsWorkspace *self, const char *region, const char *part);

/* Adds a metric, given as `ID=FORMULA`, to the open runs and to those opened later, and shows it as
 * a column of the interval table. It replaces any formula with the same id. */
void rs_workspace_define (RsWorkspace *self, const char *definition);

/* Whether it is loading or working out a study. */
gboolean rs_workspace_is_busy (RsWorkspace *self);
