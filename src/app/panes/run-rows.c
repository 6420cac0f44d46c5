#include "app/panes/run-rows.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "app/widgets/style.h"
#include "core/analysis/compare/label-words.h"
#include "core/analysis/compare/labels.h"
#include "core/base/text.h"

/* The width taken by the check box and the padding, and by the arrow of a group. */
#define MARGIN 40
#define INDENT 36
#define SLACK 8
#define LONGEST_NAME 200

enum {
  COLUMN_DOCUMENT, /* NULL in a group's row */
  COLUMN_GROUP,
  COLUMN_TICKED,
  COLUMN_PARTLY_TICKED,
  COLUMN_MARKUP,
  COLUMN_TOOLTIP,
  N_COLUMNS
};

/* A run by itself, or a group. */
typedef struct {
  GPtrArray *documents;
  guint group;
} Entry;

typedef struct {
  GtkTreeStore *store;
  const RsDocument *baseline;
  GHashTable *group_names; /* by the group's number */
} Filling;

static void
clear_entry (gpointer data)
{
  g_ptr_array_unref (((Entry *) data)->documents);
}

static GArray *
list_entries (const GPtrArray *documents)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (entries, clear_entry);
  g_autoptr (GHashTable) groups = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < documents->len; i++) {
    RsDocument *document = documents->pdata[i];
    gpointer key = GUINT_TO_POINTER (document->group);
    if (document->filtered_out)
      continue;
    Entry entry = { document->group != 0 ? g_hash_table_lookup (groups, key) : NULL,
                    document->group };
    if (entry.documents == NULL) {
      entry.documents = g_ptr_array_new ();
      g_hash_table_insert (groups, key, entry.documents);
      g_array_append_val (entries, entry);
    }
    g_ptr_array_add (entry.documents, document);
  }
  return entries;
}

/* Maps each compared group's number to its name, which is the one that the Compare page uses. */
static GHashTable *
name_groups (RsOpenRuns *runs)
{
  GHashTable *names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (RsComparisonSpec) spec = rs_open_runs_list_experiments (runs);
  g_auto (GStrv) all = NULL;
  for (guint i = 0; i < spec->experiments->len; i++) {
    const RsExperiment *experiment = spec->experiments->pdata[i];
    if (experiment->runs->len < 2)
      continue;
    if (all == NULL)
      all = rs_name_experiments_by (rs_open_runs_get_settings (runs), spec->experiments);
    guint group = rs_open_runs_find (runs, rs_experiment_run (experiment, 0))->group;
    g_hash_table_insert (names, GUINT_TO_POINTER (group), g_strdup (all[i]));
  }
  return names;
}

/* Puts in no-break spaces, so that a line can break only after a " · ". */
static char *
bind_words (const char *text)
{
  GString *bound = g_string_new (text);
  g_string_replace (bound, " ", "\u00a0", 0);
  g_string_replace (bound, "·\u00a0", "· ", 0);
  return g_string_free (bound, FALSE);
}

static void
set_row (const Filling *self, GtkTreeIter *iter, const char *name, GString *description,
         const char *tooltip, guint n_ticked, guint n)
{
  g_autofree char *bound_name = strstr (name, " · ") != NULL ? bind_words (name) : g_strdup (name);
  g_autofree char *bound_description = bind_words (description->str);
  g_autofree char *markup = g_markup_printf_escaped (
      "<span insert_hyphens='false'>%s</span>\n<span size='small' alpha='70%%'>%s</span>",
      bound_name, bound_description);
  g_autofree char *earlier_markup = NULL;
  g_autofree char *earlier_tooltip = NULL;
  gboolean ticked = FALSE;
  gboolean partly = FALSE;
  gboolean is_mixed = n_ticked > 0 && n_ticked < n;
  gtk_tree_model_get (GTK_TREE_MODEL (self->store), iter, COLUMN_MARKUP, &earlier_markup,
                      COLUMN_TOOLTIP, &earlier_tooltip, COLUMN_TICKED, &ticked,
                      COLUMN_PARTLY_TICKED, &partly, -1);
  /* Setting a row makes the view measure it again. */
  if (g_strcmp0 (earlier_markup, markup) != 0 || g_strcmp0 (earlier_tooltip, tooltip) != 0 ||
      ticked != (n_ticked == n) || partly != is_mixed)
    gtk_tree_store_set (self->store, iter, COLUMN_TICKED, n_ticked == n, COLUMN_PARTLY_TICKED,
                        is_mixed, COLUMN_MARKUP, markup, COLUMN_TOOLTIP, tooltip, -1);
}

static void
show_run (const Filling *self, GtkTreeIter *iter, const RsDocument *document)
{
  const RsRun *run = document->run;
  g_autofree char *name = rs_text_shorten (rs_document_get_name (document), LONGEST_NAME);
  g_autofree char *marked = g_strconcat (run->warnings[0] != NULL ? "⚠ " : "", name, NULL);
  g_autofree char *path = rs_text_shorten (run->path, 400);
  g_autofree char *ranks = g_strdup_printf (
      g_dngettext (NULL, "%'u rank", "%'u ranks", run->rank_count), run->rank_count);
  g_autofree char *tooltip =
      g_markup_printf_escaped ("<b>%s</b>\n%s\n%s%s%s", name, path, run->format_label,
                               run->rank_count > 0 ? " · " : "", run->rank_count > 0 ? ranks : "");
  g_autoptr (GString) description = g_string_new (NULL);
  if (!isnan (document->time))
    rs_label_append_text (description, RS_NAME_DOT,
                          rs_format (document->time, rs_run_time_unit (run)).text);
  if (!isnan (document->efficiency)) {
    g_autofree char *efficiency =
        g_strdup_printf (_ ("%.0f%% efficient"), 100 * document->efficiency);
    rs_label_append_text (description, RS_NAME_DOT, efficiency);
  }
  if (document == self->baseline && document->group == 0)
    rs_label_append_text (description, RS_NAME_DOT, _ ("baseline"));
  if (description->len == 0)
    rs_label_append_text (description, RS_NAME_DOT, run->format_label);
  set_row (self, iter, marked, description, tooltip, document->ticked != FALSE, 1);
}

static void
show_group (const Filling *self, GtkTreeIter *iter, const Entry *entry)
{
  const RsDocument *first = entry->documents->pdata[0];
  guint n = entry->documents->len;
  guint n_ticked = 0;
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint i = 0; i < n; i++) {
    const RsDocument *document = entry->documents->pdata[i];
    n_ticked += document->ticked != FALSE;
    g_array_append_val (times, document->time);
  }
  rs_samples_sort (times);
  g_autoptr (GString) description = g_string_new (NULL);
  g_string_printf (description, g_dngettext (NULL, "%'u repeat", "%'u repeats", n), n);
  if (times->len > 0)
    rs_label_append_text (
        description, RS_NAME_DOT,
        rs_format (rs_repeats_of (times).median, rs_run_time_unit (first->run)).text);
  if (self->baseline != NULL && self->baseline->group == entry->group)
    rs_label_append_text (description, RS_NAME_DOT, _ ("baseline"));
  const char *compared = g_hash_table_lookup (self->group_names, GUINT_TO_POINTER (entry->group));
  g_autofree char *name = rs_text_shorten (compared != NULL       ? compared
                                           : first->label != NULL ? first->label
                                                                  : first->repeats_name,
                                           LONGEST_NAME);
  g_autofree char *tooltip =
      g_markup_printf_escaped ("<b>%s</b>\n%s", name, _ ("Repeats, with their median time"));
  set_row (self, iter, name, description, tooltip, n_ticked, n);
}

/* Makes sure that the row at *iter is for this document or group. If it is not, that row and all
 * after it are removed, and a new one is appended. */
static void
place_row (GtkTreeStore *store, GtkTreeIter *parent, GtkTreeIter *iter, gboolean *is_there,
           RsDocument *document, guint group)
{
  gpointer its_document = NULL;
  guint its_group = 0;
  if (*is_there)
    gtk_tree_model_get (GTK_TREE_MODEL (store), iter, COLUMN_DOCUMENT, &its_document, COLUMN_GROUP,
                        &its_group, -1);
  if (*is_there && its_document == document && its_group == group)
    return;
  /* Reusing these rows for other runs would leave the wrong runs selected. */
  while (*is_there)
    *is_there = gtk_tree_store_remove (store, iter);
  gtk_tree_store_insert_with_values (store, iter, parent, -1, COLUMN_DOCUMENT, document,
                                     COLUMN_GROUP, group, -1);
}

static void
show_members (const Filling *self, GtkTreeIter *parent, const Entry *entry)
{
  GtkTreeModel *model = GTK_TREE_MODEL (self->store);
  GtkTreeIter iter;
  gboolean is_there = gtk_tree_model_iter_children (model, &iter, parent);
  for (guint i = 0; i < entry->documents->len; i++) {
    place_row (self->store, parent, &iter, &is_there, entry->documents->pdata[i], 0);
    show_run (self, &iter, entry->documents->pdata[i]);
    is_there = gtk_tree_model_iter_next (model, &iter);
  }
  while (is_there)
    is_there = gtk_tree_store_remove (self->store, &iter);
}

/* Names are wrapped and never shortened, since any part of one may be what tells it from others. */
static void
wrap_names (GtkTreeView *view)
{
  GtkTreeViewColumn *column = gtk_tree_view_get_column (view, 1);
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (column));
  int width = MAX (gtk_widget_get_allocated_width (GTK_WIDGET (view)) - MARGIN -
                       (gtk_tree_view_get_show_expanders (view) ? INDENT : 0),
                   MARGIN);
  int earlier = 0;
  g_object_get (cells->data, "wrap-width", &earlier, NULL);
  if (width == earlier)
    return;
  g_object_set (cells->data, "wrap-width", width, NULL);
  gtk_tree_view_column_queue_resize (column);
}

int
rs_run_rows_measure (GtkTreeView *view, RsOpenRuns *runs)
{
  const GPtrArray *documents = rs_open_runs_get_documents (runs);
  const char *longest = "";
  for (guint i = 0; documents->len > 1 && i < documents->len; i++)
    if (strlen (rs_document_get_name (documents->pdata[i])) > strlen (longest))
      longest = rs_document_get_name (documents->pdata[i]);
  g_autofree char *name = rs_text_shorten (longest, LONGEST_NAME);
  return rs_widget_measure_text (GTK_WIDGET (view), name) + MARGIN + SLACK;
}

void
rs_run_rows_show (GtkTreeView *view, RsOpenRuns *runs)
{
  GtkTreeModel *model = gtk_tree_view_get_model (view);
  const GPtrArray *documents = rs_open_runs_get_documents (runs);
  g_autoptr (GArray) entries = list_entries (documents);
  gboolean has_groups = FALSE;
  for (guint i = 0; i < entries->len; i++)
    has_groups |= g_array_index (entries, Entry, i).group != 0;
  g_autoptr (GHashTable) group_names = has_groups ? name_groups (runs) : NULL;
  Filling filling = { GTK_TREE_STORE (model),
                      documents->len > 1 ? rs_open_runs_get_baseline (runs) : NULL, group_names };

  GtkTreeIter iter;
  gboolean is_there = gtk_tree_model_get_iter_first (model, &iter);
  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);
    RsDocument *single = entry->group == 0 ? entry->documents->pdata[0] : NULL;
    place_row (filling.store, NULL, &iter, &is_there, single, entry->group);
    if (entry->group == 0) {
      show_run (&filling, &iter, single);
    } else {
      show_group (&filling, &iter, entry);
      show_members (&filling, &iter, entry);
    }
    is_there = gtk_tree_model_iter_next (model, &iter);
  }
  while (is_there)
    is_there = gtk_tree_store_remove (filling.store, &iter);
  gtk_tree_view_set_show_expanders (view, has_groups);
  wrap_names (view);
}

static RsDocument *
document_at (GtkTreeModel *model, GtkTreeIter *iter)
{
  RsDocument *document = NULL;
  gtk_tree_model_get (model, iter, COLUMN_DOCUMENT, &document, -1);
  return document;
}

void
rs_run_rows_add_documents (GtkTreeView *view, GtkTreePath *path, GPtrArray *documents)
{
  GtkTreeModel *model = gtk_tree_view_get_model (view);
  GtkTreeIter row;
  GtkTreeIter iter;
  if (!gtk_tree_model_get_iter (model, &row, path))
    return;
  gboolean is_group = gtk_tree_model_iter_children (model, &iter, &row);
  do {
    RsDocument *document = document_at (model, is_group ? &iter : &row);
    if (!g_ptr_array_find (documents, document, NULL))
      g_ptr_array_add (documents, document);
  } while (is_group && gtk_tree_model_iter_next (model, &iter));
}

typedef struct {
  const RsDocument *document;
  GtkTreePath *path;
} Search;

static gboolean
look_at_row (GtkTreeModel *model, GtkTreePath *path, GtkTreeIter *iter, gpointer data)
{
  Search *search = data;
  if (document_at (model, iter) == search->document)
    search->path = gtk_tree_path_copy (path);
  return search->path != NULL;
}

GtkTreePath *
rs_run_rows_find (GtkTreeView *view, const RsDocument *document)
{
  Search search = { document, NULL };
  gtk_tree_model_foreach (gtk_tree_view_get_model (view), look_at_row, &search);
  if (search.path == NULL || gtk_tree_path_get_depth (search.path) == 1)
    return search.path;
  g_autoptr (GtkTreePath) member = search.path;
  g_autoptr (GtkTreePath) group = gtk_tree_path_copy (member);
  gtk_tree_path_up (group);
  return gtk_tree_view_row_expanded (view, group) ? g_steal_pointer (&member)
                                                  : g_steal_pointer (&group);
}

GtkCellRenderer *
rs_run_rows_set_up (GtkTreeView *view)
{
  g_autoptr (GtkTreeStore) store =
      gtk_tree_store_new (N_COLUMNS, G_TYPE_POINTER, G_TYPE_UINT, G_TYPE_BOOLEAN, G_TYPE_BOOLEAN,
                          G_TYPE_STRING, G_TYPE_STRING);
  GtkCellRenderer *tick = g_object_new (GTK_TYPE_CELL_RENDERER_TOGGLE, "xpad", 6, NULL);
  GtkCellRenderer *text = g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "wrap-mode",
                                        PANGO_WRAP_WORD_CHAR, "ypad", 4, NULL);
  gtk_tree_view_insert_column_with_attributes (view, -1, _ ("Compare"), tick, "active",
                                               COLUMN_TICKED, "inconsistent", COLUMN_PARTLY_TICKED,
                                               NULL);
  gtk_tree_view_insert_column_with_attributes (view, -1, _ ("Run"), text, "markup", COLUMN_MARKUP,
                                               NULL);
  GtkTreeViewColumn *names = gtk_tree_view_get_column (view, 1);
  g_object_set (names, "sizing", GTK_TREE_VIEW_COLUMN_FIXED, "fixed-width", MARGIN, "expand", TRUE,
                NULL);
  gtk_tree_view_set_expander_column (view, names);
  gtk_tree_view_set_model (view, GTK_TREE_MODEL (store));
  gtk_tree_view_set_tooltip_column (view, COLUMN_TOOLTIP);
  g_signal_connect (view, "size-allocate", G_CALLBACK (wrap_names), NULL);
  return tick;
}
