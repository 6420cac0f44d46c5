#include "app/widgets/label.h"

#include <string.h>

#include "app/widgets/style.h"
#include "core/base/text.h"

#define LONGEST_LABEL 2000
/* A word of more bytes than this may be broken, because it may not fit on any line. */
#define LONGEST_WHOLE_WORD 28

GtkWidget *
rs_paragraph_new (const char *text, const char *style_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "max-width-chars", 30, NULL);
  rs_label_show_text (GTK_LABEL (label), text);
  if (style_class != NULL)
    rs_widget_set_class (label, style_class, TRUE);
  return label;
}

/* Pango would break a line within jacobi.fdv:26 or 8-9. */
static void
keep_words_whole (GtkLabel *label, const char *text)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  for (const char *word = text; *word != '\0'; word += strspn (word, " \n")) {
    gsize length = strcspn (word, " \n");
    if (length <= LONGEST_WHOLE_WORD) {
      PangoAttribute *whole = pango_attr_allow_breaks_new (FALSE);
      whole->start_index = (guint) (word - text);
      whole->end_index = whole->start_index + (guint) length;
      pango_attr_list_insert (attributes, whole);
    }
    word += length;
  }
  gtk_label_set_attributes (label, attributes);
}

void
rs_label_show_text (GtkLabel *label, const char *text)
{
  g_autofree char *printable = rs_text_shorten (text != NULL ? text : "", LONGEST_LABEL);
  if (!g_str_equal (printable, gtk_label_get_text (label))) {
    gtk_label_set_text (label, printable);
    if (gtk_label_get_line_wrap (label))
      keep_words_whole (label, printable);
  }
  gtk_widget_set_visible (GTK_WIDGET (label), printable[0] != '\0');
}

void
rs_widget_set_accessible_name (GtkWidget *widget, const char *name)
{
  atk_object_set_name (gtk_widget_get_accessible (widget), name);
}
