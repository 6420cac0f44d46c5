#include "app/pages/compare-remarks.h"

#include <glib/gi18n.h>

#include "app/widgets/label.h"
#include "app/widgets/menu-button.h"
#include "app/widgets/style.h"
#include "app/widgets/table-view.h"
#include "core/analysis/compare/compare-facts.h"
#include "core/base/text.h"
#include "core/tables/compare/compare-tables.h"

#define MOST_NOTE_LINES 2
#define POPOVER_WIDTH_SHARE 0.85

struct _RsCompareRemarks {
  GtkBox parent_instance;
  GtkWidget *button;
  GtkLabel *differences;
  RsTableView *facts;
  GtkLabel *notes;
  RsComparison *comparison;
};

G_DEFINE_TYPE (RsCompareRemarks, rs_compare_remarks, GTK_TYPE_BOX)

static char *
write_notes (const RsComparison *comparison, RsOpenRuns *runs)
{
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  guint n_open = runs != NULL ? rs_open_runs_get_documents (runs)->len : 0;
  guint n_listed = runs != NULL ? rs_open_runs_count_listed (runs) : 0;
  g_autofree char *filtered =
      g_strdup_printf (_ ("The filter in the list of runs leaves %'u of %'u."), n_listed, n_open);
  if (n_listed < n_open)
    g_strv_builder_add (notes, filtered);
  for (guint i = 0; comparison != NULL && comparison->notes[i] != NULL; i++)
    g_strv_builder_add (notes, comparison->notes[i]);
  g_auto (GStrv) all = g_strv_builder_end (notes);
  return g_strjoinv (" ", all);
}

void
rs_compare_remarks_show (RsCompareRemarks *self, const RsScene *scene, RsOpenRuns *runs)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->button), FALSE);
  g_clear_pointer (&self->comparison, rs_comparison_unref);
  self->comparison = scene->comparison != NULL ? rs_comparison_ref (scene->comparison) : NULL;
  g_autofree char *differences =
      self->comparison != NULL ? rs_comparison_describe_differences (self->comparison) : NULL;
  rs_label_show_text (self->differences, differences);
  gtk_widget_set_visible (self->button, differences != NULL);

  g_autofree char *notes = write_notes (self->comparison, runs);
  g_autofree char *printable = rs_text_printable (notes);
  rs_label_show_text (self->notes, notes);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->notes), printable);
}

static void
on_facts_shown (RsCompareRemarks *self)
{
  if (self->comparison == NULL)
    return;
  int width = gtk_widget_get_allocated_width (GTK_WIDGET (self));
  gtk_widget_set_size_request (GTK_WIDGET (self->facts), (int) (POPOVER_WIDTH_SHARE * width), -1);
  rs_table_view_set_table (self->facts, rs_differing_facts_table_new (self->comparison));
}

static void
rs_compare_remarks_finalize (GObject *object)
{
  rs_comparison_unref (RS_COMPARE_REMARKS (object)->comparison);
  G_OBJECT_CLASS (rs_compare_remarks_parent_class)->finalize (object);
}

static void
rs_compare_remarks_class_init (RsCompareRemarksClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rs_compare_remarks_finalize;
}

static void
rs_compare_remarks_init (RsCompareRemarks *self)
{
  self->differences = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  self->facts = RS_TABLE_VIEW (rs_table_view_new_compact ());
  GtkWidget *popover =
      g_object_new (GTK_TYPE_POPOVER, "child", self->facts, "border-width", 6, NULL);
  g_signal_connect_swapped (popover, "show", G_CALLBACK (on_facts_shown), self);
  self->button = gtk_menu_button_new ();
  rs_menu_button_set_label (GTK_MENU_BUTTON (self->button), self->differences);
  g_object_set (self->button, "popover", popover, "relief", GTK_RELIEF_NONE, "tooltip-text",
                _ ("Facts that differ"), NULL);
  rs_widget_set_class (self->button, "differences", TRUE);

  self->notes = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "ellipsize",
                              PANGO_ELLIPSIZE_END, "lines", MOST_NOTE_LINES, NULL);
  rs_widget_set_class (GTK_WIDGET (self->notes), "notes", TRUE);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_container_add (GTK_CONTAINER (self), self->button);
  gtk_container_add (GTK_CONTAINER (self), GTK_WIDGET (self->notes));
}
