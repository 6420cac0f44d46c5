/* A dialog that previews a chart as it will be exported, and sets the choices whose names start
 * with "export-". Its owner does the exporting. */
#pragma once

#include <gtk/gtk.h>

#include "chart/catalogue.h"
#include "core/workspace/choices.h"

#define RS_TYPE_EXPORT_DIALOG (rs_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (RsExportDialog, rs_export_dialog, RS, EXPORT_DIALOG, GtkDialog)

/* It responds with GTK_RESPONSE_ACCEPT to save the figure, and GTK_RESPONSE_APPLY to copy it. */
GtkWidget *rs_export_dialog_new (GtkWindow *parent, RsChoices *choices, const RsChartType *type,
                                 const RsChartRequest *request);
