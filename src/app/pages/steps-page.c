#include "app/pages/pages.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/check-list.h"
#include "app/widgets/style.h"
#include "app/widgets/switcher.h"

struct _RsStepsPage {
  RsPage parent_instance;
  RsSwitcher *scale;
  RsCheckList *columns;
  GtkEntry *range;
  GtkWidget *wall_time;
};

G_DEFINE_TYPE (RsStepsPage, rs_steps_page, RS_TYPE_PAGE)

static void
fill_request (const RsScene *scene, const RsChartType *type, RsChartRequest *request)
{
  request->step_columns = rs_choices_get_list (scene->choices, "steps-columns");
  request->wall_time = rs_choices_get_boolean (scene->choices, "steps-wall-time");
  request->shares =
      g_strcmp0 (rs_choices_get_string (scene->choices, "steps-scale"), "shares") == 0;
}

static void
show_columns (RsStepsPage *self, const RsRun *run, const char *const *chosen)
{
  rs_check_list_start (self->columns);
  for (guint i = 0; i < run->step_columns.n; i++) {
    const RsMetric *column = run->step_columns.items[i];
    rs_check_list_add (self->columns, column->id, rs_metric_label (column),
                       rs_metric_meaning (column),
                       chosen != NULL ? g_strv_contains (chosen, column->id)
                                      : rs_step_column_is_default (run, column));
  }
  rs_check_list_finish (self->columns);
}

static void
show_range (RsStepsPage *self, RsStepRange steps)
{
  g_autofree char *text = steps.end > steps.first + 1
                              ? g_strdup_printf ("%u-%u", steps.first + 1, steps.end)
                              : g_strdup_printf ("%u", steps.end);
  gtk_entry_set_text (self->range, steps.end > steps.first ? text : "");
  rs_widget_set_class (GTK_WIDGET (self->range), "error", FALSE);
}

static void
show (RsPage *page, const RsScene *scene, RsChanges changes)
{
  RsStepsPage *self = RS_STEPS_PAGE (page);
  if (changes & (RS_CHANGED_RUN | RS_CHANGED_CHART))
    show_columns (self, rs_view_get_run (scene->view),
                  rs_choices_get_list (scene->choices, "steps-columns"));
  if (changes & RS_CHANGED_STEPS)
    show_range (self, scene->steps);
  RsChartRequest request;
  RsChartOptions options = rs_chart_type_options_for (
      rs_page_class_choose_chart (RS_PAGE_GET_CLASS (page), scene, &request), &request);
  rs_switcher_show (self->scale, rs_choices_get_string (scene->choices, "steps-scale"));
  gtk_widget_set_visible (GTK_WIDGET (self->scale), (options & RS_CHART_SHARES) != 0);
  gtk_widget_set_visible (self->wall_time, (options & RS_CHART_WALL_TIME) != 0);
}

/* Stores all the ticked columns, because until now the choice may have been empty, for the
 * defaults. */
static void
on_column_toggled (RsStepsPage *self)
{
  g_auto (GStrv) ids = rs_check_list_dup_active (self->columns);
  if (rs_pane_takes_input (self))
    g_object_set (rs_pane_get_workspace (self)->choices, "steps-columns", ids, NULL);
}

static void
pick (RsPage *page, const RsScene *scene, const RsHit *hit, gboolean extend)
{
  if (hit->column_id != NULL) {
    on_column_toggled (RS_STEPS_PAGE (page));
    rs_choices_list_put (scene->choices, "steps-columns", hit->column_id,
                         !rs_choices_list_has (scene->choices, "steps-columns", hit->column_id));
    return;
  }
  gboolean picks = hit->step != RS_NOTHING && scene->steps.end <= scene->steps.first;
  rs_selection_set_steps (rs_pane_get_workspace (page)->selection,
                          picks ? (RsStepRange){ hit->step, hit->step + 1 } : (RsStepRange){ 0 });
}

static void
on_zoom_in (RsPage *page)
{
  rs_chart_view_zoom_in (rs_page_get_chart_view (page));
}

static void
on_zoom_out (RsPage *page)
{
  rs_chart_view_zoom (rs_page_get_chart_view (page), 2, NAN);
}

static void
on_zoom_fit (RsPage *page)
{
  rs_chart_view_zoom (rs_page_get_chart_view (page), 0, NAN);
}

static void
on_range_activate (RsStepsPage *self)
{
  RsSelection *selection = rs_pane_get_workspace (self)->selection;
  const char *text = gtk_entry_get_text (self->range);
  RsStepRange steps = { 0 };
  g_autoptr (GError) error = NULL;
  gboolean valid = text[0] == '\0' ||
                   rs_step_range_parse (rs_selection_get_run (selection), text, &steps, &error);
  rs_widget_set_class (GTK_WIDGET (self->range), "error", !valid);
  if (valid)
    rs_selection_set_steps (selection, steps);
  else
    rs_pane_notify (self, error->message);
}

static void
rs_steps_page_class_init (RsStepsPageClass *klass)
{
  RsPageClass *page_class = RS_PAGE_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  rs_page_class_set_up (klass, "steps", RS_CHARTS_STEPS);
  page_class->fill_request = fill_request;
  page_class->show = show;
  page_class->pick = pick;
  gtk_widget_class_bind_template_child (widget_class, RsStepsPage, columns);
  gtk_widget_class_bind_template_child (widget_class, RsStepsPage, range);
  gtk_widget_class_bind_template_child (widget_class, RsStepsPage, scale);
  gtk_widget_class_bind_template_child (widget_class, RsStepsPage, wall_time);
  gtk_widget_class_bind_template_callback (widget_class, on_column_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_range_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_fit);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_in);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_out);
}

static void
rs_steps_page_init (RsStepsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rs_switcher_offer (self->scale, "times", _ ("Times"), NULL, TRUE);
  rs_switcher_offer (self->scale, "shares", _ ("Shares"), NULL, TRUE);
}
