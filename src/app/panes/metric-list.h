/* An interval's metrics, each with its meaning and its spread over the ranks. */
#pragma once

#include <gtk/gtk.h>

#include "core/analysis/view.h"

GtkWidget *rs_metric_list_new (void);

/* Lists the efficiencies, or else all other metrics outside the collectives table. Returns FALSE
 * when there are none. */
gboolean rs_metric_list_show (GtkWidget *list, RsView *view, guint interval, gboolean efficiencies);
