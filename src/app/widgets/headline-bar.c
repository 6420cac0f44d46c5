#include "app/widgets/headline-bar.h"

#include "app/widgets/label.h"
#include "app/widgets/style.h"

struct _RsHeadlineBar {
  GtkBox parent_instance;
  GtkBox *figures;
  struct {
    GtkWidget *box;
    GtkLabel *value, *label;
  } places[RS_MOST_FIGURES];
  GtkLabel *verdict;
  GtkLabel *hot_spots;
};

G_DEFINE_TYPE (RsHeadlineBar, rs_headline_bar, GTK_TYPE_BOX)

static void
show_sentences (RsHeadlineBar *self, const char *verdict, const char *hot_spots, gboolean figures)
{
  rs_label_show_text (self->verdict, verdict);
  rs_label_show_text (self->hot_spots, hot_spots);
  gtk_widget_set_visible (GTK_WIDGET (self->figures), figures);
  gtk_widget_set_visible (GTK_WIDGET (self), figures || verdict != NULL);
}

void
rs_headline_bar_show (RsHeadlineBar *self, const RsHeadline *headline)
{
  for (guint i = 0; i < RS_MOST_FIGURES; i++) {
    const RsFigure *figure = &headline->figures[i];
    gtk_widget_set_visible (self->places[i].box, i < headline->n_figures);
    if (i >= headline->n_figures)
      continue;
    rs_label_show_text (self->places[i].value, figure->value.text);
    rs_label_show_text (self->places[i].label, figure->label);
    rs_widget_set_class (GTK_WIDGET (self->places[i].value), "dim-label", !figure->is_known);
    gtk_widget_set_tooltip_text (self->places[i].box, figure->meaning);
  }
  show_sentences (self, headline->verdict, headline->hot_spots, TRUE);
}

void
rs_headline_bar_show_text (RsHeadlineBar *self, const char *text)
{
  show_sentences (self, text, NULL, FALSE);
}

void
rs_headline_bar_set_narrow (RsHeadlineBar *self, gboolean narrow)
{
  g_object_set (self, "orientation", narrow ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL,
                "spacing", narrow ? 2 : 40, NULL);
  gtk_box_set_spacing (self->figures, narrow ? 20 : 30);
  for (guint i = 0; i < RS_MOST_FIGURES; i++)
    g_object_set (self->places[i].box, "orientation",
                  narrow ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL, "spacing",
                  narrow ? 6 : 0, NULL);
}

static void
rs_headline_bar_class_init (RsHeadlineBarClass *klass)
{
}

static GtkLabel *
add_label (gpointer box, const char *style_class)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "valign", GTK_ALIGN_BASELINE, NULL);
  rs_widget_set_class (label, style_class, TRUE);
  gtk_container_add (box, label);
  return GTK_LABEL (label);
}

static GtkLabel *
add_sentence (gpointer box, const char *style_class)
{
  GtkLabel *label = add_label (box, style_class);
  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 3, "ellipsize",
                PANGO_ELLIPSIZE_END, "selectable", TRUE, "can-focus", FALSE, NULL);
  return label;
}

static void
rs_headline_bar_init (RsHeadlineBar *self)
{
  self->figures = g_object_new (GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, NULL);
  for (guint i = 0; i < RS_MOST_FIGURES; i++) {
    self->places[i].box = g_object_new (GTK_TYPE_BOX, NULL);
    self->places[i].value = add_label (self->places[i].box, "figure");
    self->places[i].label = add_label (self->places[i].box, "remark");
    gtk_container_add (GTK_CONTAINER (self->figures), self->places[i].box);
  }
  GtkWidget *sentences =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, "valign",
                    GTK_ALIGN_CENTER, "hexpand", TRUE, "visible", TRUE, NULL);
  self->verdict = add_sentence (sentences, "heading");
  self->hot_spots = add_sentence (sentences, "aside");
  gtk_container_add (GTK_CONTAINER (self), GTK_WIDGET (self->figures));
  gtk_container_add (GTK_CONTAINER (self), sentences);
  rs_widget_set_class (GTK_WIDGET (self), "headline", TRUE);
  rs_headline_bar_set_narrow (self, FALSE);
}
