/* A part of the window that shows the workspace: a page, a side panel, a list or a bar.
 *
 * A pane's signal handlers change the workspace, and only `refresh` changes its widgets. `refresh`
 * is called while the pane is in view, once for all that has changed since the last call. It is
 * called from the main loop, so no widget is rebuilt inside its own signal handler. The pane then
 * emits "refreshed". */
#pragma once

#include <gtk/gtk.h>

#include "core/workspace/workspace.h"

#define RS_TYPE_PANE (rs_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (RsPane, rs_pane, RS, PANE, GtkBox)

struct _RsPaneClass {
  GtkBoxClass parent_class;

  /* The changes that make it refresh. */
  RsChanges follows;
  gboolean works_without_runs; /* if FALSE, it refreshes only while a run is selected */
  /* In the first call, and in the first after `release`, all the flags of `changes` are set. */
  void (*refresh) (RsPane *self, RsWorkspace *workspace, RsChanges changes);

  /* The rest are optional. */
  /* Called once, inside the window, to bind widgets to choices and to add actions. */
  void (*attach) (RsPane *self, RsWorkspace *workspace);
  /* Drops all references to runs. It is called in place of `refresh` when the runs change while the
   * pane is out of view, so that closing a run frees its memory. */
  void (*release) (RsPane *self);
};

/* For a subclass's class_init: sets ui/NAME.ui as its template. */
void rs_pane_class_set_template (gpointer klass, const char *name);

/* The window does this for every pane inside it. */
void rs_pane_attach (RsPane *self, RsWorkspace *workspace);
RsWorkspace *rs_pane_get_workspace (gpointer self);

/* Whether a signal handler should act. FALSE while the pane is setting its own widgets, and while
 * its widgets still show runs that have since changed. */
gboolean rs_pane_takes_input (gpointer self);
/* Sets a choice that is a string, but only if rs_pane_takes_input. */
void rs_pane_choose (gpointer self, const char *name, const char *value);

/* Asks for a refresh, as if the workspace had changed. */
void rs_pane_invalidate (RsPane *self, RsChanges changes);
/* Shows a message in the window for a few seconds. */
void rs_pane_notify (gpointer self, const char *text);

/* For a subclass's init: fills the pane with a column that scrolls, and returns that. */
GtkContainer *rs_pane_add_column (RsPane *self, int margin);
