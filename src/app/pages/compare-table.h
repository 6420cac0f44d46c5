/* The table of the Compare page, with cells tinted by their change. When the user selects a row, it
 * emits "chosen" (guint row, guint experiment). One of the two is RS_NO_NODE, depending on whether
 * the table lists intervals or experiments. */
#pragma once

#include <gtk/gtk.h>

#include "core/workspace/scene.h"

#define RS_TYPE_COMPARE_TABLE (rs_compare_table_get_type ())
G_DECLARE_FINAL_TYPE (RsCompareTable, rs_compare_table, RS, COMPARE_TABLE, GtkBox)

/* Shows the table that explains the chart, or none if the scene has no comparison. The table is
 * rebuilt only if `is_outdated`, or if the comparison, the chart or the selected row needs
 * another. */
void rs_compare_table_show (RsCompareTable *self, const RsScene *scene, const char *chart,
                            gboolean is_outdated);
