/* Flags that say what has changed in a workspace. The workspace and each of its parts pass them
 * with their "changed" signal. */
#pragma once

#include <glib-object.h>

typedef enum {
  RS_CHANGED_RUN = 1 << 0,  /* another run is selected, or the selected one was read again */
  RS_CHANGED_VIEW = 1 << 1, /* the ranks or the view's flags */
  RS_CHANGED_INTERVAL = 1 << 2,
  RS_CHANGED_STEPS = 1 << 3,
  RS_CHANGED_SELECTION = (1 << 4) - 1, /* selecting another run changes all four */

  RS_CHANGED_OPEN_RUNS = 1 << 4,  /* which are open, or their ticks, labels, groups or baseline */
  RS_CHANGED_LOADING = 1 << 5,    /* the load queue, its errors, or a file on disk */
  RS_CHANGED_COMPARISON = 1 << 6, /* the comparison is out of date, or a new one is ready */
  RS_CHANGED_SCALING = 1 << 7,    /* the scaling study is out of date, or a new one is ready */

  RS_CHANGED_LAYOUT = 1 << 8,  /* the page, the side pane's tab, or which panes are shown */
  RS_CHANGED_OUTLINE = 1 << 9, /* the interval table's search, focus, least share or order */
  RS_CHANGED_COLUMNS = 1 << 10,
  RS_CHANGED_CHART = 1 << 11, /* which chart a page draws, and of what */
  RS_CHANGED_TABLE = 1 << 12, /* which table a page shows, and of what */
  RS_CHANGED_ZOOM = 1 << 13,
  RS_CHANGED_CLASSES = 1 << 14,
  RS_CHANGED_ENCODING = 1 << 15,
  RS_CHANGED_SOURCE_FOLDER = 1 << 16,
  RS_CHANGED_FORMULAS = 1 << 17,
} RsChanges;

/* The priority at which a worker thread hands its result to the main loop. Each result then gets a
 * turn of the loop to itself, so the panes can show it before the next click is handled. */
#define RS_PRIORITY_RESULT G_PRIORITY_HIGH_IDLE

/* Adds the "changed" signal to a type. Call it from the type's class_init. */
static inline void
rs_changes_add_signal (GType type)
{
  g_signal_new ("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
}

static inline void
rs_changes_emit (gpointer object, RsChanges changes)
{
  g_signal_emit_by_name (object, "changed", changes);
}
