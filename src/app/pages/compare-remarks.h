/* The top of the Compare page. A button names the facts in which the runs differ, and opens a table
 * of them. Below it are the notes on what limits the comparison. */
#pragma once

#include <gtk/gtk.h>

#include "core/workspace/scene.h"

#define RS_TYPE_COMPARE_REMARKS (rs_compare_remarks_get_type ())
G_DECLARE_FINAL_TYPE (RsCompareRemarks, rs_compare_remarks, RS, COMPARE_REMARKS, GtkBox)

/* The scene may be empty, and `runs` NULL. */
void rs_compare_remarks_show (RsCompareRemarks *self, const RsScene *scene, RsOpenRuns *runs);
