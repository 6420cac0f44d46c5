#include "app/export-words.h"

#include <glib/gi18n.h>

#include "app/figure-choices.h"
#include "app/widgets/children.h"
#include "app/widgets/label.h"
#include "core/base/text.h"

struct _RsExportWords {
  GtkBox parent_instance;
  RsChoices *choices;
  gboolean is_editing;
};

G_DEFINE_TYPE (RsExportWords, rs_export_words, GTK_TYPE_BOX)

static void
on_edited (GtkEntry *entry, RsExportWords *self)
{
  const char *text = gtk_entry_get_text (entry);
  gboolean is_original = g_str_equal (text, g_object_get_data (G_OBJECT (entry), "original"));
  rs_choices_set_words (self->choices, g_object_get_data (G_OBJECT (entry), "key"),
                        is_original ? NULL : text);
  gtk_entry_set_icon_from_icon_name (entry, GTK_ENTRY_ICON_SECONDARY,
                                     is_original ? NULL : "edit-undo-symbolic");
  self->is_editing = TRUE;
  g_signal_emit_by_name (self, "changed");
  self->is_editing = FALSE;
}

static void
on_undo_clicked (GtkEntry *entry)
{
  gtk_entry_set_text (entry, g_object_get_data (G_OBJECT (entry), "original"));
}

static void
add_entry (RsExportWords *self, const char *key, const char *original, const char *role)
{
  g_autofree char *printable = rs_text_printable (original != NULL ? original : "");
  const char *words = rs_choices_get_words (self->choices, key);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "visible", TRUE, "activates-default", TRUE, "text",
                    words != NULL ? words : printable, "secondary-icon-name",
                    words != NULL ? "edit-undo-symbolic" : NULL, "tooltip-text", role, NULL);
  rs_widget_set_accessible_name (entry, role != NULL ? role : printable);
  g_object_set_data_full (G_OBJECT (entry), "key", g_strdup (key), g_free);
  g_object_set_data_full (G_OBJECT (entry), "original", g_steal_pointer (&printable), g_free);
  g_signal_connect (entry, "changed", G_CALLBACK (on_edited), self);
  g_signal_connect (entry, "icon-release", G_CALLBACK (on_undo_clicked), NULL);
  gtk_container_add (GTK_CONTAINER (self), entry);
}

static void
add_heading (RsExportWords *self, const char *text)
{
  GtkWidget *label = rs_paragraph_new (text, "heading");
  gtk_widget_set_margin_top (label, 6);
  gtk_container_add (GTK_CONTAINER (self), label);
}

void
rs_export_words_show (RsExportWords *self, RsChoices *choices, const RsChart *chart, GStrv names)
{
  if (self->is_editing)
    return;
  g_autofree char *title = rs_title_key (chart);
  g_autofree char *subtitle = rs_subtitle_key (chart);
  g_set_object (&self->choices, choices);
  rs_container_clear (GTK_CONTAINER (self));
  add_heading (self, _ ("Title and Subtitle"));
  add_entry (self, title, rs_chart_get_title (chart), _ ("Title"));
  add_entry (self, subtitle, rs_chart_get_subtitle (chart), _ ("Subtitle"));
  if (names[0] != NULL)
    add_heading (self, _ ("Names"));
  for (; *names != NULL; names++)
    add_entry (self, *names, *names, NULL);
}

static void
rs_export_words_finalize (GObject *object)
{
  g_clear_object (&RS_EXPORT_WORDS (object)->choices);
  G_OBJECT_CLASS (rs_export_words_parent_class)->finalize (object);
}

static void
rs_export_words_class_init (RsExportWordsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_export_words_finalize;
  g_signal_new ("changed", RS_TYPE_EXPORT_WORDS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
rs_export_words_init (RsExportWords *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
}
