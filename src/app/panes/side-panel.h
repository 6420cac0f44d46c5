/* A tab of the pane at the right. It follows the selection while it is in view. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/selection.h"

#define RS_TYPE_SIDE_PANEL (rs_side_panel_get_type ())
G_DECLARE_DERIVABLE_TYPE (RsSidePanel, rs_side_panel, RS, SIDE_PANEL, GtkBox)

struct _RsSidePanelClass {
  GtkBoxClass parent_class;
  RsChanges follows;
  /* Called only with a run selected. A panel keeps no reference to it. */
  void (*refresh) (RsSidePanel *self, RsSelection *selection, RsChanges changes);
};

void rs_side_panel_attach (RsSidePanel *self, RsSelection *selection, GSettings *settings);
RsSelection *rs_side_panel_get_selection (RsSidePanel *self);
GSettings *rs_side_panel_get_settings (RsSidePanel *self);
void rs_side_panel_invalidate (RsSidePanel *self, RsChanges changes);

/* For a subclass's init: fills the panel with a column that scrolls, and returns that. */
GtkContainer *rs_side_panel_add_column (RsSidePanel *self, int margin);

/* Emits "finding-chosen" (const RsFinding *). */
#define RS_TYPE_FINDINGS_PANEL (rs_findings_panel_get_type ())
G_DECLARE_FINAL_TYPE (RsFindingsPanel, rs_findings_panel, RS, FINDINGS_PANEL, RsSidePanel)

#define RS_TYPE_DETAILS_PANEL (rs_details_panel_get_type ())
G_DECLARE_FINAL_TYPE (RsDetailsPanel, rs_details_panel, RS, DETAILS_PANEL, RsSidePanel)

#define RS_TYPE_SOURCE_PANEL (rs_source_panel_get_type ())
G_DECLARE_FINAL_TYPE (RsSourcePanel, rs_source_panel, RS, SOURCE_PANEL, RsSidePanel)

#define RS_TYPE_FACTS_PANEL (rs_facts_panel_get_type ())
G_DECLARE_FINAL_TYPE (RsFactsPanel, rs_facts_panel, RS, FACTS_PANEL, RsSidePanel)
