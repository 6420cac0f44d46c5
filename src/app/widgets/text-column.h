/* The columns of the window's tables. They have fixed widths, which lets a view lay out any
 * number of rows without reading them. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  const char *title;
  const char *tooltip; /* or NULL */
  gboolean is_text;    /* starts at the left and is cut in the middle; else a number */
  int width;           /* of its widest cell; the title may widen it */
  GtkTreeCellDataFunc fill;
  gpointer data;
} RsTextColumn;

GtkTreeViewColumn *rs_text_column_append (GtkTreeView *view, const RsTextColumn *spec);

/* Removes the columns from position `first` on. */
void rs_text_columns_remove (GtkTreeView *view, guint first);
