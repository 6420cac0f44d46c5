/* The columns of the table of intervals: what their cells hold, and how they share its width. */
#pragma once

#include <gtk/gtk.h>

#include "core/workspace/interval-table.h"

typedef struct _RsIntervalColumns RsIntervalColumns;

/* `on_click` is called with `data` and the GtkTreeViewColumn whose heading was clicked. */
RsIntervalColumns *rs_interval_columns_new (GtkTreeView *view, GCallback on_click, gpointer data);
void rs_interval_columns_free (RsIntervalColumns *self);

/* Makes the columns that the scene asks for. */
void rs_interval_columns_choose (RsIntervalColumns *self, const RsScene *scene);
/* The scene and the outline must stay alive for as long as the view shows that outline. */
void rs_interval_columns_set_rows (RsIntervalColumns *self, const RsScene *scene,
                                   const RsTree *outline);
/* Hides the least needed columns until the rest fit, and gives the spare room to the bars. */
void rs_interval_columns_fit (RsIntervalColumns *self, int width);
