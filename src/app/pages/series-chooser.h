/* Two menus that regroup and filter the runs of a scaling study. Emits "changed". */
#pragma once

#include <gtk/gtk.h>

#define RS_TYPE_SERIES_CHOOSER (rs_series_chooser_get_type ())
G_DECLARE_FINAL_TYPE (RsSeriesChooser, rs_series_chooser, RS, SERIES_CHOOSER, GtkBox)

/* Offers what differs among these RsRuns, and starts again from the parameters and all runs. */
void rs_series_chooser_set_runs (RsSeriesChooser *self, const GPtrArray *runs);

/* For RsScalingOptions; free with g_strfreev. */
GStrv rs_series_chooser_dup_group_by (RsSeriesChooser *self);
GStrv rs_series_chooser_dup_conditions (RsSeriesChooser *self);
