#include "app/export-dialog.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/export-words.h"
#include "app/figure-choices.h"
#include "app/resource-path.h"
#include "app/widgets/label.h"
#include "app/widgets/style.h"
#include "chart/canvas/export.h"

#define CUSTOM "custom"
/* The preview enlarges a small figure to at most this many pixels for each point. */
#define GREATEST_PREVIEW_SCALE 2.5

struct _RsExportDialog {
  GtkDialog parent_instance;
  GtkWidget *preview;
  GtkLabel *status;
  GtkComboBox *preset, *unit, *format;
  GtkSpinButton *width, *height, *dpi, *font_size, *top;
  RsExportWords *words;

  RsChoices *choices;
  const RsChartType *type;
  RsChartRequest *request;
  RsChart *chart;
  gboolean is_showing; /* the widgets are being set from the choices */
};

G_DEFINE_TYPE (RsExportDialog, rs_export_dialog, GTK_TYPE_DIALOG)

static RsFigureSpec
get_figure (RsExportDialog *self)
{
  RsFigureSpec figure = rs_choices_get_figure (self->choices, self->chart);
  return rs_figure_settle (&figure, self->chart);
}

static gboolean
on_draw (RsExportDialog *self, cairo_t *cr)
{
  RsFigureSpec figure = get_figure (self);
  double width = figure.size.width * rs_length_unit_points (figure.size.unit);
  double height = figure.size.height * rs_length_unit_points (figure.size.unit);
  double room_across = gtk_widget_get_allocated_width (self->preview) - 2;
  double room_down = gtk_widget_get_allocated_height (self->preview) - 2;
  double scale = fmin (GREATEST_PREVIEW_SCALE, fmin (room_across / width, room_down / height));
  cairo_translate (cr, 1 + floor ((room_across - scale * width) / 2),
                   1 + floor ((room_down - scale * height) / 2));
  cairo_rectangle (cr, -1, -1, ceil (scale * width) + 2, ceil (scale * height) + 2);
  cairo_set_source_rgb (cr, 0.7, 0.7, 0.7);
  cairo_fill (cr);
  cairo_scale (cr, scale, scale);
  rs_figure_draw (&figure, self->chart, cr);
  return GDK_EVENT_STOP;
}

static const char *
name_preset (RsFigureSize size)
{
  for (guint i = 0; rs_figure_preset_at (i) != NULL; i++) {
    RsFigureSize preset = rs_figure_preset_at (i)->size;
    if (preset.unit == size.unit && preset.width == size.width && preset.height == size.height)
      return rs_figure_preset_at (i)->name;
  }
  return CUSTOM;
}

static void
show_length (GtkSpinButton *button, double length, RsLengthUnit unit)
{
  double factor = rs_length_unit_per_millimetre (unit);
  gtk_spin_button_set_digits (button, unit == RS_LENGTH_INCHES ? 2 : unit == RS_LENGTH_MILLIMETRES);
  if (unit == RS_LENGTH_PIXELS)
    gtk_adjustment_configure (gtk_spin_button_get_adjustment (button), length, RS_FIGURE_LEAST_SIZE,
                              RS_FIGURE_GREATEST_SIZE, 100, 100, 0);
  else
    gtk_adjustment_configure (
        gtk_spin_button_get_adjustment (button), length, factor * RS_FIGURE_LEAST_MILLIMETRES,
        factor * RS_FIGURE_GREATEST_MILLIMETRES, unit == RS_LENGTH_INCHES ? 0.1 : 1, 10, 0);
}

/* The chart must have been laid out as this figure. */
static void
show_status (RsExportDialog *self, const RsFigureSpec *figure, gboolean is_png)
{
  RsFigureSize pixels = rs_figure_count_pixels (figure, self->chart);
  gboolean is_too_large = is_png && fmax (pixels.width, pixels.height) > RS_FIGURE_GREATEST_SIZE;
  const char *problem = is_too_large ? _ ("This is too large for a PNG. Choose a lower resolution.")
                        : rs_figure_is_crowded (figure, self->chart)
                            ? _ ("Some text does not fit. Choose a larger size or a smaller font.")
                            : NULL;
  g_autofree char *size =
      is_png ? g_strdup_printf (_ ("%.0f × %.0f pixels"), pixels.width, pixels.height)
             : g_strdup (_ ("A drawing that stays sharp at any size"));
  rs_label_show_text (self->status, problem != NULL ? problem : size);
  rs_widget_set_class (GTK_WIDGET (self->status), "dim-label", problem == NULL);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (self), GTK_RESPONSE_ACCEPT, !is_too_large);
}

static void
show_choices (RsExportDialog *self)
{
  guint top = (guint) rs_choices_get_int (self->choices, "export-top");
  if (self->chart == NULL || top != self->request->top) {
    self->request->top = top;
    rs_chart_free (self->chart);
    self->chart = rs_chart_new (self->type, self->request);
  }
  RsFigureSpec figure = get_figure (self);
  const char *format = rs_choices_get_string (self->choices, "export-format");
  gboolean is_png = g_strcmp0 (format, "png") == 0;
  self->is_showing = TRUE;
  gtk_combo_box_set_active_id (self->preset, name_preset (figure.size));
  gtk_combo_box_set_active_id (self->unit, rs_length_unit_id (figure.size.unit));
  gtk_combo_box_set_active_id (self->format, format);
  show_length (self->width, figure.size.width, figure.size.unit);
  show_length (self->height, figure.size.height, figure.size.unit);
  gtk_spin_button_set_value (self->dpi, figure.dpi);
  gtk_spin_button_set_value (self->font_size, round (10 * figure.font_size) / 10);
  gtk_spin_button_set_value (self->top, top);
  self->is_showing = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->dpi), is_png && figure.size.unit != RS_LENGTH_PIXELS);
  g_auto (GStrv) names = rs_figure_list_names (&figure, self->chart);
  rs_export_words_show (self->words, self->choices, self->chart, names);
  show_status (self, &figure, is_png);
  gtk_widget_queue_draw (self->preview);
}

static void
choose_preset (RsExportDialog *self)
{
  const RsFigurePreset *preset =
      rs_figure_preset_at ((guint) gtk_combo_box_get_active (self->preset));
  if (preset == NULL)
    return;
  rs_choices_set_figure_size (self->choices, preset->size);
  g_object_set (self->choices, "export-font-size", 0.0, NULL);
}

static void
choose_unit (RsExportDialog *self)
{
  gboolean was_in_pixels = get_figure (self).size.unit == RS_LENGTH_PIXELS;
  g_object_set (self->choices, "export-unit", gtk_combo_box_get_active_id (self->unit), NULL);
  /* A font size in pixels means nothing on paper. */
  if (was_in_pixels != (get_figure (self).size.unit == RS_LENGTH_PIXELS))
    g_object_set (self->choices, "export-font-size", 0.0, NULL);
}

static void
on_changed (RsExportDialog *self, gpointer widget)
{
  if (self->is_showing || self->chart == NULL)
    return;
  RsChoices *choices = self->choices;
  if (widget == self->preset)
    choose_preset (self);
  else if (widget == self->unit)
    choose_unit (self);
  else if (widget == self->format)
    g_object_set (choices, "export-format", gtk_combo_box_get_active_id (widget), NULL);
  else if (widget == self->dpi)
    g_object_set (choices, "export-dpi", gtk_spin_button_get_value_as_int (widget), NULL);
  else if (widget == self->font_size)
    g_object_set (choices, "export-font-size", gtk_spin_button_get_value (widget), NULL);
  else if (widget == self->top)
    g_object_set (choices, "export-top", gtk_spin_button_get_value_as_int (widget), NULL);
  else if (widget == self->width || widget == self->height)
    rs_choices_set_figure_size (choices, (RsFigureSize){ gtk_spin_button_get_value (self->width),
                                                         gtk_spin_button_get_value (self->height),
                                                         get_figure (self).size.unit });
  show_choices (self);
}

static gboolean
on_top_output (GtkSpinButton *button)
{
  if (gtk_spin_button_get_value_as_int (button) > 0)
    return FALSE;
  gtk_entry_set_text (GTK_ENTRY (button), _ ("Automatic"));
  return TRUE;
}

/* A spin button has not yet taken in a number that the user is still typing. */
static void
on_response (RsExportDialog *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  if (GTK_IS_SPIN_BUTTON (focus))
    gtk_spin_button_update (GTK_SPIN_BUTTON (focus));
}

static void
rs_export_dialog_dispose (GObject *object)
{
  RsExportDialog *self = RS_EXPORT_DIALOG (object);
  g_clear_pointer (&self->chart, rs_chart_free);
  g_clear_pointer (&self->request, rs_chart_request_free);
  g_clear_object (&self->choices);
  G_OBJECT_CLASS (rs_export_dialog_parent_class)->dispose (object);
}

static void
rs_export_dialog_class_init (RsExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = rs_export_dialog_dispose;
  g_type_ensure (RS_TYPE_EXPORT_WORDS);
  gtk_widget_class_set_template_from_resource (widget_class, RS_RESOURCES "export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, RsExportDialog, dpi);
  gtk_widget_class_bind_template_child (widget_class, RsExportDialog, font_size);
  gtk_widget_class_bind_template_child (widget_class, RsExportDialog, format);
  gtk_widget_class_bind_template_child (widget_class, RsExportDialog, height);
  gtk_widget_class_bind_template_child (widget_class, RsExportDialog, preset);
  gtk_widget_class_bind_template_child (widget_class, RsExportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, RsExportDialog, status);
  gtk_widget_class_bind_template_child (widget_class, RsExportDialog, top);
  gtk_widget_class_bind_template_child (widget_class, RsExportDialog, unit);
  gtk_widget_class_bind_template_child (widget_class, RsExportDialog, width);
  gtk_widget_class_bind_template_child (widget_class, RsExportDialog, words);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
  gtk_widget_class_bind_template_callback (widget_class, on_response);
  gtk_widget_class_bind_template_callback (widget_class, on_top_output);
}

static void
rs_export_dialog_init (RsExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; rs_figure_preset_at (i) != NULL; i++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (self->preset), rs_figure_preset_at (i)->name,
                               _ (rs_figure_preset_at (i)->label));
  gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (self->preset), CUSTOM, _ ("Custom"));
  gtk_spin_button_set_range (self->dpi, RS_FIGURE_LEAST_DPI, RS_FIGURE_GREATEST_DPI);
  gtk_spin_button_set_increments (self->dpi, 50, 100);
  gtk_spin_button_set_range (self->font_size, RS_FIGURE_LEAST_FONT, RS_FIGURE_GREATEST_FONT);
  gtk_spin_button_set_increments (self->font_size, 0.5, 2);
  gtk_spin_button_set_range (self->top, 0, RS_CHART_GREATEST_TOP);
  gtk_spin_button_set_increments (self->top, 1, 5);
}

GtkWidget *
rs_export_dialog_new (GtkWindow *parent, RsChoices *choices, const RsChartType *type,
                      const RsChartRequest *request)
{
  RsExportDialog *self =
      g_object_new (RS_TYPE_EXPORT_DIALOG, "use-header-bar", TRUE, "transient-for", parent, NULL);
  self->choices = g_object_ref (choices);
  self->type = type;
  self->request = rs_chart_request_copy (request);
  gtk_widget_set_visible (GTK_WIDGET (self->top), (type->options & RS_CHART_TOP) != 0);
  show_choices (self);
  gtk_widget_grab_focus (
      gtk_dialog_get_widget_for_response (GTK_DIALOG (self), GTK_RESPONSE_ACCEPT));
  return GTK_WIDGET (self);
}
