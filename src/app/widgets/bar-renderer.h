/* A cell with a stacked bar. */
#pragma once

#include <gtk/gtk.h>

#include "chart/canvas/stacks.h"

#define RS_TYPE_BAR_RENDERER (rs_bar_renderer_get_type ())
G_DECLARE_FINAL_TYPE (RsBarRenderer, rs_bar_renderer, RS, BAR_RENDERER, GtkCellRenderer)

/* `full` is the value whose bar fills the cell. The parts must stay alive until it is drawn. With
 * NULL parts it draws one grey bar for `stacks->host.whole`. */
void rs_bar_renderer_set (RsBarRenderer *self, const RsParts *parts, const RsStacks *stacks,
                          double full);
