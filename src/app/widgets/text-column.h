/* The columns of the window's tables. They have fixed widths, which lets a view lay out any
 * number of rows without reading them. */
#pragma once

#include <gtk/gtk.h>

#include "core/workspace/table-order.h"

typedef struct {
  const char *id;
  const char *title;
  const char *tooltip; /* or NULL */
  /* Text is left-aligned and shortened in the middle; numbers are right-aligned. */
  gboolean is_text;
  int width; /* of its widest cell; the title may widen it */
  GtkTreeCellDataFunc fill;
  gpointer data;
  guint index; /* the owner's own number for the column */
} RsTextColumn;

GtkTreeViewColumn *rs_text_column_append (GtkTreeView *view, const RsTextColumn *spec);

/* The width of the widest text that rs_format gives in that unit. */
int rs_text_column_measure_unit (GtkTreeView *view, RsUnit unit);
/* Gives a column of text that width, and lets its cells take more lines. */
void rs_text_column_wrap (GtkTreeViewColumn *column, int width);

/* Removes the columns from position `first` on. */
void rs_text_columns_remove (GtkTreeView *view, guint first);

/* Puts the sort arrow on the column with that id. GTK removes it when the model is replaced. */
void rs_text_columns_show_sort (GtkTreeView *view, RsSort sort);
const char *rs_text_column_get_id (GtkTreeViewColumn *column);
guint rs_text_column_get_index (GtkTreeViewColumn *column);
