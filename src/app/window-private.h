/* For the files that make up the window. */
#pragma once

#include "app/pages/page.h"
#include "app/panes/run-list.h"
#include "app/panes/tree-pane.h"
#include "app/panes/welcome.h"
#include "app/widgets/headline-bar.h"
#include "app/window.h"
#include "core/workspace/last-work.h"

struct _RsWindow {
  GtkApplicationWindow parent_instance;
  GtkHeaderBar *header;
  GtkLabel *run_name;
  GtkWidget *switcher;
  GtkWidget *title_box;
  GtkWidget *bottom_bar;
  GtkWidget *runs_button;
  GtkWidget *details_button;
  GtkWidget *export_button;
  GtkToggleButton *menu_button;
  GtkMenuButton *recent_button;
  GtkStack *content;
  RsWelcome *welcome;
  GtkPaned *runs_paned;
  GtkPaned *details_paned;
  GtkPaned *tree_paned;
  RsRunList *run_list;
  GtkWidget *beside_runs;
  RsHeadlineBar *headline;
  GtkWidget *warning_bar;
  GtkLabel *warnings;
  GtkStack *pages;
  RsTreePane *tree_pane;
  GtkWidget *side_pane;
  GtkStack *panels;
  GtkRevealer *toast;
  GtkLabel *toast_label;

  GSettings *settings;
  RsWorkspace *workspace;
  RsLastWork *last_work;
  char *saved_path; /* the saved comparison that was last opened or written, or NULL */
  guint toast_source;
  guint fold_source;
  guint n_exports; /* how many exports are under way */

  int width;
  int details_width;
  int details_placed_for; /* the width of details_paned when its border was placed, or 0 */
  gboolean chart_has_changed;
  /* The chart's share of the height: on most pages, and on the Steps page. */
  double chart_shares[2];
  /* The state for which the border between the chart and the table was last placed. */
  struct {
    RsPage *page; /* NULL when the chart is to be fitted again */
    int width, height, position;
  } placed;
};

RsPage *rs_window_get_page (RsWindow *self);
/* Shows a message for a few seconds. Use rs_errors_add for errors, which stay until dismissed. */
void rs_window_notify (RsWindow *self, const char *text);
void rs_window_notify_saved (RsWindow *self, const char *path);

void rs_add_to_recent (const char *path);

/* Shows the side panes that the user wants and the width allows. */
void rs_window_fold_panes (RsWindow *self);
/* The pane is "runs" or "details". */
void rs_window_show_pane (RsWindow *self, const char *pane, gboolean shown);

/* Each of these sets up one part of the window, with its actions and its settings. */
void rs_window_set_up_choices (RsWindow *self);
void rs_window_set_up_folding (RsWindow *self);
void rs_window_set_up_opening (RsWindow *self);
void rs_window_set_up_saving (RsWindow *self);
void rs_window_set_up_export (RsWindow *self);
void rs_window_set_up_layout (RsWindow *self);
