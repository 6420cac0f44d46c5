/* The details of the selected interval, as a column of tables in expanders. */
#include "app/panes/side-panels.h"

#include <glib/gi18n.h>

#include "app/widgets/children.h"
#include "app/widgets/grid-view.h"
#include "app/widgets/label.h"
#include "app/widgets/style.h"
#include "core/analysis/names.h"
#include "core/base/text.h"
#include "core/tables/catalogue.h"
#include "core/tables/detail-tables.h"

#define LONGEST_TOOLTIP 2000

typedef enum {
  STEPS,
  METRICS,
  CALLERS,
  GPUS,
  COLLECTIVES,
  THREADS,
  MATRIX,
  HOSTS,
  N_SECTIONS
} Section;

struct _RsDetailsPanel {
  RsPane parent_instance;
  GtkLabel *title;
  GtkLabel *place;
  GtkLabel *ranks;
  GtkExpander *sections[N_SECTIONS];
  GtkWidget *contents[N_SECTIONS];
};

G_DEFINE_TYPE (RsDetailsPanel, rs_details_panel, RS_TYPE_PANE)

static const struct {
  const char *title;
  gboolean starts_open;
  const char *table; /* in the catalogue */
  /* The table's own title is used, since it names the steps, the rank or the statistic. */
  gboolean has_own_title;
} sections[N_SECTIONS] = {
  [STEPS] = { N_ ("Step totals"), TRUE, "step-totals", TRUE },
  [METRICS] = { N_ ("Metrics"), TRUE, "details", TRUE },
  [CALLERS] = { N_ ("Called from"), TRUE, "callers", FALSE },
  [GPUS] = { N_ ("GPUs"), TRUE, "gpus", TRUE },
  [COLLECTIVES] = { N_ ("Collective operations"), TRUE, "collectives", TRUE },
  [THREADS] = { N_ ("Threads"), FALSE, "threads", TRUE },
  [MATRIX] = { N_ ("Operation groups"), FALSE, "groups", TRUE },
  [HOSTS] = { N_ ("Hosts"), FALSE, "hosts", FALSE },
};

static void
show_heading (RsDetailsPanel *self, RsView *view, guint index)
{
  const RsRun *run = rs_view_get_run (view);
  const RsInterval *interval = rs_tree_find (rs_view_get_tree (view), index)->interval;
  g_autoptr (GString) place = g_string_new (interval->source);
  if (interval->source != NULL && interval->line > 0)
    g_string_append_printf (place, _ (", line %u"), interval->line);

  g_autoptr (RsRankSet) present = rs_rank_set_new (run);
  for (guint slot = 0; slot < run->n_slots; slot++)
    rs_rank_set_put (present, slot, rs_view_has_interval (view, index, slot));
  g_autoptr (GString) ranks = g_string_new (NULL);
  if (rs_run_knows_ranks (run) && present->n_chosen > 0) {
    g_autofree char *which = rs_rank_set_describe (present, run);
    g_string_printf (ranks, rs_run_is_complete (run) ? _ ("Ran on %s.") : _ ("Recorded on %s."),
                     which);
  }
  if (rs_view_get_ranks (view) != NULL) {
    g_autofree char *which = rs_rank_set_describe (rs_view_get_ranks (view), run);
    g_string_append_c (ranks, ' ');
    g_string_append_printf (ranks, _ ("Shown: %s."), which);
  }
  if (rs_view_get_flags (view) & RS_VIEW_OWN)
    g_string_append_printf (ranks, " %s.", _ ("Own values, without those of nested intervals"));
  if (rs_view_is_flat (view) && index < run->n_intervals)
    g_string_append_printf (ranks, " %s", _ ("Summed over all its parents."));
  if (rs_view_is_out_of_step (view, index))
    g_string_append_printf (ranks, " %s",
                            _ ("The ranks did not run it together, so idle time, imbalance and "
                               "lost time do not apply."));
  g_autofree char *whole_name = rs_whole_name (interval);
  g_autofree char *tooltip = rs_text_shorten (whole_name, LONGEST_TOOLTIP);
  rs_label_show_text (self->title, rs_short_name (run, interval));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), tooltip);
  rs_label_show_text (self->place, place->str);
  rs_label_show_text (self->ranks, g_strchug (ranks->str));
}

/* NULL where there is nothing to list. */
static RsTable *
new_table (RsSelection *selection, Section section)
{
  RsTableRequest request = { .view = rs_selection_get_view (selection),
                             .interval = rs_selection_get_interval (selection),
                             .steps = rs_selection_get_steps (selection) };
  const RsTableType *type = rs_table_type_find (
      section == STEPS ? RS_TABLES_RUN : RS_TABLES_INTERVAL, sections[section].table);
  if (!rs_table_type_applies (type, &request) ||
      (section == STEPS && request.steps.end <= request.steps.first))
    return NULL;
  g_autoptr (RsTable) table = rs_table_type_create (type, &request);
  return rs_table_get_n_rows (table) > 0 ? g_steal_pointer (&table) : NULL;
}

static void
show_gpus (GtkContainer *box, const RsTable *entries)
{
  rs_container_clear (box);
  for (gsize row = 0; entries != NULL && row < rs_table_get_n_rows (entries);) {
    RsTable *device = rs_gpu_table_new (entries, &row);
    GtkWidget *view = rs_grid_view_new (NULL, NULL);
    gtk_container_add (box, rs_paragraph_new (rs_table_get_title (device), "small"));
    gtk_container_add (box, view);
    rs_grid_view_set_table (RS_GRID_VIEW (view), device);
  }
}

static void
show_section (RsDetailsPanel *self, RsSelection *selection, Section section)
{
  GtkExpander *expander = self->sections[section];
  g_autoptr (RsTable) table = new_table (selection, section);
  const char *title = table != NULL && sections[section].has_own_title
                          ? rs_table_get_title (table)
                          : _ (sections[section].title);
  gtk_label_set_text (GTK_LABEL (gtk_expander_get_label_widget (expander)), title);
  gtk_widget_set_visible (GTK_WIDGET (expander), table != NULL);
  if (!gtk_expander_get_expanded (expander))
    g_clear_pointer (&table, rs_table_free);
  if (section == GPUS)
    show_gpus (GTK_CONTAINER (self->contents[section]), table);
  else
    rs_grid_view_set_table (RS_GRID_VIEW (self->contents[section]), g_steal_pointer (&table));
}

static void
refresh (RsPane *pane, RsWorkspace *workspace, RsChanges changes)
{
  RsSelection *selection = workspace->selection;
  RsDetailsPanel *self = RS_DETAILS_PANEL (pane);
  show_heading (self, rs_selection_get_view (selection), rs_selection_get_interval (selection));
  for (Section section = 0; section < N_SECTIONS; section++)
    if (changes & (section == STEPS ? RS_CHANGED_STEPS | RS_CHANGED_VIEW
                                    : RS_CHANGED_INTERVAL | RS_CHANGED_VIEW))
      show_section (self, selection, section);
}

static void
on_section_opened (RsPane *pane)
{
  rs_pane_invalidate (pane, RS_CHANGED_VIEW);
}

static void
on_host_activated (RsDetailsPanel *self, guint row, RsGridView *hosts)
{
  if (rs_pane_takes_input (self))
    g_object_set (rs_pane_get_workspace (self)->selection, "ranks",
                  rs_table_get_cell (rs_grid_view_get_table (hosts), row, 1).text, NULL);
}

static void
release (RsPane *pane)
{
  RsDetailsPanel *self = RS_DETAILS_PANEL (pane);
  show_gpus (GTK_CONTAINER (self->contents[GPUS]), NULL);
  for (Section section = 0; section < N_SECTIONS; section++)
    if (RS_IS_GRID_VIEW (self->contents[section]))
      rs_grid_view_set_table (RS_GRID_VIEW (self->contents[section]), NULL);
}

static void
rs_details_panel_class_init (RsDetailsPanelClass *klass)
{
  RS_PANE_CLASS (klass)->follows = RS_CHANGED_SELECTION;
  RS_PANE_CLASS (klass)->refresh = refresh;
  RS_PANE_CLASS (klass)->release = release;
}

static void
add_section (RsDetailsPanel *self, GtkContainer *column, Section section)
{
  if (section == METRICS)
    self->contents[section] = rs_grid_view_new ("sum", "meaning");
  else if (section == GPUS)
    self->contents[section] = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                            "spacing", 4, "visible", TRUE, NULL);
  else
    self->contents[section] = rs_grid_view_new (NULL, NULL);
  GtkWidget *title = g_object_new (GTK_TYPE_LABEL, "label", _ (sections[section].title), "wrap",
                                   TRUE, "xalign", 0.0, "visible", TRUE, NULL);
  rs_widget_set_class (title, "heading", TRUE);
  rs_widget_set_class (title, "small", TRUE);
  rs_widget_set_accessible_name (self->contents[section], _ (sections[section].title));
  self->sections[section] =
      g_object_new (GTK_TYPE_EXPANDER, "label-widget", title, "expanded",
                    sections[section].starts_open, "child", self->contents[section], NULL);
  g_signal_connect_swapped (self->sections[section], "notify::expanded",
                            G_CALLBACK (on_section_opened), self);
  gtk_container_add (column, GTK_WIDGET (self->sections[section]));
}

static void
rs_details_panel_init (RsDetailsPanel *self)
{
  GtkContainer *column = rs_pane_add_column (RS_PANE (self), 10);
  GtkContainer *heading =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "visible", TRUE, NULL);
  self->title = GTK_LABEL (rs_paragraph_new (NULL, "heading"));
  self->place = GTK_LABEL (rs_paragraph_new (NULL, "remark"));
  self->ranks = GTK_LABEL (rs_paragraph_new (NULL, "remark"));
  gtk_container_add (heading, GTK_WIDGET (self->title));
  gtk_container_add (heading, GTK_WIDGET (self->place));
  gtk_container_add (heading, GTK_WIDGET (self->ranks));
  gtk_container_add (column, GTK_WIDGET (heading));
  for (Section section = 0; section < N_SECTIONS; section++)
    add_section (self, column, section);
  gtk_widget_set_tooltip_text (gtk_expander_get_label_widget (self->sections[HOSTS]),
                               _ ("Double-click a host to select its ranks"));
  g_signal_connect_swapped (self->contents[HOSTS], "row-activated", G_CALLBACK (on_host_activated),
                            self);
}
