/* A cell with a stacked bar of shares. */
#pragma once

#include <gtk/gtk.h>

#include "core/analysis/breakdown.h"

#define RS_TYPE_BAR_RENDERER (rs_bar_renderer_get_type ())
G_DECLARE_FINAL_TYPE (RsBarRenderer, rs_bar_renderer, RS, BAR_RENDERER, GtkCellRenderer)

/* The metrics must last until the cell is drawn. */
void rs_bar_renderer_set (RsBarRenderer *self, const RsMetricSet *metrics,
                          const RsBreakdown *breakdown);
