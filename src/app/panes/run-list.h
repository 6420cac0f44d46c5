/* The list of open runs: tick, rename, group and close them. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/workspace.h"

#define RS_TYPE_RUN_LIST (rs_run_list_get_type ())
G_DECLARE_FINAL_TYPE (RsRunList, rs_run_list, RS, RUN_LIST, GtkBox)

/* Also gives the window the actions "runs.*". */
void rs_run_list_attach (RsRunList *self, RsWorkspace *workspace, GtkWidget *window);
