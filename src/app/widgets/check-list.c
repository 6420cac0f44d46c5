#include "app/widgets/check-list.h"

#include "app/widgets/label.h"
#include "core/base/text.h"

#define LONGEST_LABEL 48

struct _RsCheckList {
  GtkBox parent_instance;
  GList *unused; /* during filling, the earlier lines that have not been reused yet */
  gboolean filling;
};

G_DEFINE_TYPE (RsCheckList, rs_check_list, GTK_TYPE_BOX)

void
rs_check_list_start (RsCheckList *self)
{
  self->filling = TRUE;
  self->unused = gtk_container_get_children (GTK_CONTAINER (self));
}

static GtkWidget *
reuse_line (RsCheckList *self, GType type)
{
  if (self->unused != NULL && G_OBJECT_TYPE (self->unused->data) != type)
    g_clear_list (&self->unused, (GDestroyNotify) gtk_widget_destroy);
  GtkWidget *line = self->unused != NULL ? self->unused->data : NULL;
  self->unused = g_list_delete_link (self->unused, self->unused);
  return line;
}

static void
on_toggled (GtkToggleButton *check, RsCheckList *self)
{
  if (!self->filling)
    g_signal_emit_by_name (self, "toggled", gtk_widget_get_name (GTK_WIDGET (check)),
                           gtk_toggle_button_get_active (check));
}

void
rs_check_list_add (RsCheckList *self, const char *id, const char *label, const char *tooltip,
                   gboolean active)
{
  GtkWidget *check = reuse_line (self, GTK_TYPE_CHECK_BUTTON);
  if (check == NULL) {
    check = g_object_new (GTK_TYPE_CHECK_BUTTON, "visible", TRUE, NULL);
    g_signal_connect (check, "toggled", G_CALLBACK (on_toggled), self);
    gtk_container_add (GTK_CONTAINER (self), check);
  }
  g_autofree char *shown = rs_text_shorten (label, LONGEST_LABEL);
  if (g_strcmp0 (shown, gtk_button_get_label (GTK_BUTTON (check))) != 0 ||
      !g_str_equal (id, gtk_widget_get_name (check)))
    g_object_set (check, "label", shown, "name", id, "tooltip-text", tooltip, NULL);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (check), active);
}

void
rs_check_list_add_heading (RsCheckList *self, const char *text)
{
  GtkWidget *label = reuse_line (self, GTK_TYPE_LABEL);
  if (label != NULL)
    rs_label_show_text (GTK_LABEL (label), text);
  else
    gtk_container_add (GTK_CONTAINER (self), rs_paragraph_new (text, "heading"));
}

void
rs_check_list_finish (RsCheckList *self)
{
  g_clear_list (&self->unused, (GDestroyNotify) gtk_widget_destroy);
  self->filling = FALSE;
}

GStrv
rs_check_list_dup_active (RsCheckList *self)
{
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();
  g_autoptr (GList) lines = gtk_container_get_children (GTK_CONTAINER (self));
  for (GList *line = lines; line != NULL; line = line->next)
    if (GTK_IS_CHECK_BUTTON (line->data) && gtk_toggle_button_get_active (line->data))
      g_strv_builder_add (ids, gtk_widget_get_name (line->data));
  return g_strv_builder_end (ids);
}

static void
rs_check_list_class_init (RsCheckListClass *klass)
{
  g_signal_new ("toggled", RS_TYPE_CHECK_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                2, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void
rs_check_list_init (RsCheckList *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}
