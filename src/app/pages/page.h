/* What the window's pages share. A page's template holds an RsChartView named `chart`. A page
 * works only while it is in view, and emits "refreshed" each time it has. */
#pragma once

#include "app/state/workspace.h"
#include "app/widgets/chart-view.h"

#define RS_TYPE_PAGE (rs_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (RsPage, rs_page, RS, PAGE, GtkBox)

struct _RsPageClass {
  GtkBoxClass parent_class;

  /* What makes its chart stale. A page of several runs follows RS_CHANGED_WORKSPACE. */
  RsChanges follows;
  void (*refresh) (RsPage *self, RsChanges changes);

  /* The rest are optional. */
  /* Lets go of everything that keeps a run alive. */
  void (*release) (RsPage *self);
  gboolean (*applies_to) (const RsRun *run);
  /* For a page of several runs, its line at the top. Returns a new string or NULL. */
  char *(*summarise) (RsPage *self);
  /* These return a table that another thread may use, or NULL. */
  RsTable *(*new_table) (RsPage *self);
  RsTable *(*new_chart_data) (RsPage *self);
};

/* For a subclass's class_init: sets ui/NAME.ui as its template. */
void rs_page_class_set_template (gpointer klass, const char *name);

void rs_page_attach (RsPage *self, RsWorkspace *workspace);
RsWorkspace *rs_page_get_workspace (RsPage *self);
RsSelection *rs_page_get_selection (RsPage *self);
RsChartView *rs_page_get_chart_view (RsPage *self);
gboolean rs_page_is_about_one_run (RsPage *self);

void rs_page_invalidate (RsPage *self, RsChanges changes);
/* For a handler of one of the page's controls; does nothing while the page itself sets them. */
void rs_page_options_changed (RsPage *self);
gboolean rs_page_is_refreshing (RsPage *self);

/* An option is an action "page.NAME" with an int state, for toggle buttons to set. In the template,
 * their "toggled" goes to keep_pressed. */
void rs_page_add_option (RsPage *self, const char *name, int initial);
int rs_page_get_option (RsPage *self, const char *name);
void rs_page_set_option (RsPage *self, const char *name, int value);

/* Lists RsMetrics after `first`, an entry without an id, unless that is NULL. Keeps the choice
 * where it can, and returns its id or NULL. */
const char *rs_metric_combo_fill (GtkComboBoxText *combo, const char *first,
                                  const GPtrArray *metrics, const char *chosen);
/* Lets a combo box with long entries stay narrow. */
void rs_combo_limit_width (GtkComboBoxText *combo, int characters);
