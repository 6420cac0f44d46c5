#include "app/widgets/chart-view.h"

#include <math.h>
#include <string.h>

#include "app/widgets/style.h"
#include "core/base/text.h"

#define ZOOM_STEP 0.75
#define PAN_SHARE 0.1
#define LEAST_DRAG 4

struct _RsChartView {
  GtkDrawingArea parent_instance;
  RsChart *chart;
  /* The chart as last drawn, so that a passing tooltip or menu does not make it draw again. */
  cairo_surface_t *picture;
  gboolean marks_steps;
  guint button; /* the mouse button that is held down, or 0 */
  gboolean dragging;
  double press_x, last_x;
};

G_DEFINE_TYPE (RsChartView, rs_chart_view, GTK_TYPE_DRAWING_AREA)

static void
redraw (RsChartView *self)
{
  g_clear_pointer (&self->picture, cairo_surface_destroy);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
can_zoom (RsChartView *self)
{
  return self->chart != NULL && rs_chart_can_zoom (self->chart);
}

void
rs_chart_view_set_chart (RsChartView *self, RsChart *chart)
{
  if (chart != self->chart)
    rs_chart_free (self->chart);
  self->chart = chart;
  gtk_widget_set_can_focus (GTK_WIDGET (self), can_zoom (self));
  AtkObject *accessible = gtk_widget_get_accessible (GTK_WIDGET (self));
  const char *subtitle = chart != NULL ? rs_chart_get_subtitle (chart) : NULL;
  g_autofree char *name = rs_text_printable (chart != NULL ? rs_chart_get_title (chart) : "");
  g_autofree char *description = rs_text_printable (subtitle != NULL ? subtitle : "");
  atk_object_set_name (accessible, name);
  atk_object_set_description (accessible, description);
  redraw (self);
}

RsChart *
rs_chart_view_get_chart (RsChartView *self)
{
  return self->chart;
}

void
rs_chart_view_set_marks_steps (RsChartView *self, gboolean marks_steps)
{
  self->marks_steps = marks_steps;
}

static void
announce_zoom (RsChartView *self)
{
  redraw (self);
  g_signal_emit_by_name (self, "zoomed");
}

void
rs_chart_view_zoom (RsChartView *self, double factor, double x)
{
  if (!can_zoom (self))
    return;
  if (factor > 0)
    rs_chart_zoom_about (self->chart, factor, x);
  else
    rs_chart_set_zoom (self->chart, RS_ZOOM_ALL);
  announce_zoom (self);
}

void
rs_chart_view_zoom_in (RsChartView *self)
{
  if (can_zoom (self) && rs_chart_zoom_to_selection (self->chart))
    announce_zoom (self);
  else
    rs_chart_view_zoom (self, 0.5, NAN);
}

static void
pan (RsChartView *self, double from_x, double to_x)
{
  rs_chart_pan (self->chart, from_x, to_x);
  announce_zoom (self);
}

static RsTheme
theme_of (GtkWidget *widget)
{
  RsTheme theme = rs_widget_get_theme (widget);
  theme.omit_heading =
      gtk_style_context_has_class (gtk_widget_get_style_context (widget), "untitled");
  theme.low_heading = TRUE;
  return theme;
}

int
rs_chart_view_get_natural_height (RsChartView *self, int width)
{
  RsTheme theme = theme_of (GTK_WIDGET (self));
  return self->chart != NULL ? (int) rs_chart_natural_height (self->chart, width, &theme) : 0;
}

static gboolean
rs_chart_view_draw (GtkWidget *widget, cairo_t *cr)
{
  RsChartView *self = RS_CHART_VIEW (widget);
  int width = gtk_widget_get_allocated_width (widget);
  int height = gtk_widget_get_allocated_height (widget);
  if (self->chart == NULL)
    return GDK_EVENT_PROPAGATE;
  if (self->picture == NULL) {
    int scale = gtk_widget_get_scale_factor (widget);
    RsTheme theme = theme_of (widget);
    self->picture = cairo_image_surface_create (CAIRO_FORMAT_RGB24, scale * width, scale * height);
    cairo_surface_set_device_scale (self->picture, scale, scale);
    cairo_t *picture = cairo_create (self->picture);
    rs_chart_draw (self->chart, picture, width, height, &theme);
    cairo_destroy (picture);
  }
  cairo_set_source_surface (cr, self->picture, 0, 0);
  cairo_paint (cr);
  if (gtk_widget_has_visible_focus (widget))
    gtk_render_focus (gtk_widget_get_style_context (widget), cr, 0, 0, width, height);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
rs_chart_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                             GtkTooltip *tooltip)
{
  RsChartView *self = RS_CHART_VIEW (widget);
  g_auto (RsHit) hit = { 0 };
  if (self->chart == NULL || self->dragging || by_keyboard ||
      !rs_chart_hit (self->chart, x, y, &hit))
    return FALSE;
  int heading = (int) strcspn (hit.tooltip->str, "\n");
  g_autofree char *first = g_strndup (hit.tooltip->str, (gsize) heading);
  g_autofree char *markup =
      g_markup_printf_escaped ("<b>%s</b>%s", first, hit.tooltip->str + heading);
  gtk_tooltip_set_markup (tooltip, markup);
  return TRUE;
}

static gboolean
rs_chart_view_button_press (GtkWidget *widget, GdkEventButton *event)
{
  RsChartView *self = RS_CHART_VIEW (widget);
  if (can_zoom (self))
    gtk_widget_grab_focus (widget);
  if (event->type == GDK_2BUTTON_PRESS && can_zoom (self)) {
    rs_chart_zoom_into (self->chart, event->x, event->y);
    announce_zoom (self);
  }
  self->button = event->type == GDK_BUTTON_PRESS ? event->button : 0;
  self->press_x = self->last_x = event->x;
  return GDK_EVENT_STOP;
}

static void
show_pointer (RsChartView *self, double x, double y)
{
  g_auto (RsHit) hit = { 0 };
  GdkWindow *window = gtk_widget_get_window (GTK_WIDGET (self));
  gboolean clickable =
      self->chart != NULL && rs_chart_hit (self->chart, x, y, &hit) &&
      (hit.interval != RS_NOTHING || hit.slot != RS_NOTHING || hit.column_id != NULL);
  g_autoptr (GdkCursor) cursor =
      clickable ? gdk_cursor_new_from_name (gdk_window_get_display (window), "pointer") : NULL;
  gdk_window_set_cursor (window, cursor);
}

static gboolean
rs_chart_view_motion (GtkWidget *widget, GdkEventMotion *event)
{
  RsChartView *self = RS_CHART_VIEW (widget);
  self->dragging |=
      can_zoom (self) && self->button != 0 && fabs (event->x - self->press_x) >= LEAST_DRAG;
  if (!self->dragging || self->chart == NULL) {
    show_pointer (self, event->x, event->y);
    return GDK_EVENT_PROPAGATE;
  }
  if (self->marks_steps && self->button == GDK_BUTTON_PRIMARY && !(event->state & GDK_SHIFT_MASK)) {
    RsStepRange steps = rs_chart_steps_between (self->chart, self->press_x, event->x);
    g_signal_emit_by_name (self, "steps-marked", steps.first, steps.end);
  } else {
    pan (self, self->last_x, event->x);
  }
  self->last_x = event->x;
  return GDK_EVENT_STOP;
}

static gboolean
rs_chart_view_button_release (GtkWidget *widget, GdkEventButton *event)
{
  RsChartView *self = RS_CHART_VIEW (widget);
  gboolean is_click = self->button == GDK_BUTTON_PRIMARY && !self->dragging && self->chart != NULL;
  self->button = 0;
  self->dragging = FALSE;
  if (is_click) {
    g_auto (RsHit) hit = { 0 };
    rs_chart_hit (self->chart, event->x, event->y, &hit);
    g_signal_emit_by_name (self, "picked", &hit, (event->state & GDK_CONTROL_MASK) != 0);
  }
  return GDK_EVENT_STOP;
}

static void
pan_by (RsChartView *self, double pages)
{
  pan (self, pages * gtk_widget_get_allocated_width (GTK_WIDGET (self)), 0.0);
}

static gboolean
rs_chart_view_scroll (GtkWidget *widget, GdkEventScroll *event)
{
  RsChartView *self = RS_CHART_VIEW (widget);
  double across = (event->direction == GDK_SCROLL_RIGHT) - (event->direction == GDK_SCROLL_LEFT);
  double down = (event->direction == GDK_SCROLL_DOWN) - (event->direction == GDK_SCROLL_UP);
  if (event->direction == GDK_SCROLL_SMOOTH)
    gdk_event_get_scroll_deltas ((GdkEvent *) event, &across, &down);
  if (!can_zoom (self))
    return GDK_EVENT_PROPAGATE;
  if (fabs (across) > fabs (down) || (event->state & GDK_SHIFT_MASK))
    pan_by (self, PAN_SHARE * (across + down));
  else
    rs_chart_view_zoom (self, pow (ZOOM_STEP, -down), event->x);
  return GDK_EVENT_STOP;
}

static gboolean
rs_chart_view_key_press (GtkWidget *widget, GdkEventKey *event)
{
  RsChartView *self = RS_CHART_VIEW (widget);
  switch (can_zoom (self) ? event->keyval : 0) {
  case GDK_KEY_plus:
  case GDK_KEY_equal:
  case GDK_KEY_KP_Add:
    rs_chart_view_zoom (self, ZOOM_STEP, NAN);
    break;
  case GDK_KEY_minus:
  case GDK_KEY_KP_Subtract:
    rs_chart_view_zoom (self, 1 / ZOOM_STEP, NAN);
    break;
  case GDK_KEY_0:
  case GDK_KEY_Home:
    rs_chart_view_zoom (self, 0, NAN);
    break;
  case GDK_KEY_Left:
  case GDK_KEY_Right:
    pan_by (self, event->keyval == GDK_KEY_Left ? -PAN_SHARE : PAN_SHARE);
    break;
  default:
    return GTK_WIDGET_CLASS (rs_chart_view_parent_class)->key_press_event (widget, event);
  }
  return GDK_EVENT_STOP;
}

static void
rs_chart_view_size_allocate (GtkWidget *widget, GtkAllocation *allocation)
{
  if (allocation->width != gtk_widget_get_allocated_width (widget) ||
      allocation->height != gtk_widget_get_allocated_height (widget))
    redraw (RS_CHART_VIEW (widget));
  GTK_WIDGET_CLASS (rs_chart_view_parent_class)->size_allocate (widget, allocation);
}

static void
rs_chart_view_finalize (GObject *object)
{
  RsChartView *self = RS_CHART_VIEW (object);
  g_clear_pointer (&self->picture, cairo_surface_destroy);
  rs_chart_free (self->chart);
  G_OBJECT_CLASS (rs_chart_view_parent_class)->finalize (object);
}

static void
rs_chart_view_class_init (RsChartViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = rs_chart_view_finalize;
  widget_class->draw = rs_chart_view_draw;
  widget_class->query_tooltip = rs_chart_view_query_tooltip;
  widget_class->button_press_event = rs_chart_view_button_press;
  widget_class->button_release_event = rs_chart_view_button_release;
  widget_class->motion_notify_event = rs_chart_view_motion;
  widget_class->scroll_event = rs_chart_view_scroll;
  widget_class->key_press_event = rs_chart_view_key_press;
  widget_class->size_allocate = rs_chart_view_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, ATK_ROLE_CHART);

  g_signal_new ("picked", RS_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
  g_signal_new ("zoomed", RS_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("steps-marked", RS_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
}

static void
rs_chart_view_init (RsChartView *self)
{
  g_object_set (self, "has-tooltip", TRUE, "expand", TRUE, "height-request", 190, "width-request",
                300, NULL);
  gtk_widget_add_events (GTK_WIDGET (self), GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                                GDK_POINTER_MOTION_MASK | GDK_SCROLL_MASK |
                                                GDK_SMOOTH_SCROLL_MASK | GDK_KEY_PRESS_MASK);
  g_signal_connect (self, "style-updated", G_CALLBACK (redraw), NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (redraw), NULL);
}
