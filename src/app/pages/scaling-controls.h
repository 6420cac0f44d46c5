/* The controls of the Scaling page: the metric, the parameter on the horizontal axis, the series to
 * show, and how runs are grouped into series. */
#pragma once

#include <gtk/gtk.h>

#include "core/workspace/workspace.h"

#define RS_TYPE_SCALING_CONTROLS (rs_scaling_controls_get_type ())
G_DECLARE_FINAL_TYPE (RsScalingControls, rs_scaling_controls, RS, SCALING_CONTROLS, GtkBox)

/* The scene must have `properties`, but `scaling` may be NULL. */
void rs_scaling_controls_show (RsScalingControls *self, RsWorkspace *workspace,
                               const RsScene *scene);
/* `series` is the one in view, or RS_ALL_SERIES. `offers_all` is FALSE for a chart that can draw
 * only one series. */
void rs_scaling_controls_show_series (RsScalingControls *self, const RsScaling *scaling,
                                      guint series, gboolean offers_all);
