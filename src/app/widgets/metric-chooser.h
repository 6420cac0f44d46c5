/* A button that offers metrics in groups, with a search. It emits "chosen" (const char *id) for the
 * user's choice, and the owner then calls rs_metric_chooser_show. */
#pragma once

#include <gtk/gtk.h>

#define RS_TYPE_METRIC_CHOOSER (rs_metric_chooser_get_type ())
G_DECLARE_FINAL_TYPE (RsMetricChooser, rs_metric_chooser, RS, METRIC_CHOOSER, GtkMenuButton)

/* Offers these RsMetrics, and keeps no pointer to them. Unless `first` is NULL, it is the label of
 * an extra entry at the top, whose id is empty. */
void rs_metric_chooser_fill (RsMetricChooser *self, const char *first, const GPtrArray *metrics);
/* Shows the entry with this id, or the first entry if the id is NULL or not on offer. */
void rs_metric_chooser_show (RsMetricChooser *self, const char *id);
