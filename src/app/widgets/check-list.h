/* A column of check buttons. It emits "toggled" (const char *id, gboolean active) for the user's
 * clicks. To fill it, call start, add each line, and call finish. The widgets of the earlier lines
 * are reused, so the keyboard focus stays where it is. */
#pragma once

#include <gtk/gtk.h>

#define RS_TYPE_CHECK_LIST (rs_check_list_get_type ())
G_DECLARE_FINAL_TYPE (RsCheckList, rs_check_list, RS, CHECK_LIST, GtkBox)

void rs_check_list_start (RsCheckList *self);
/* The tooltip may be NULL. */
void rs_check_list_add (RsCheckList *self, const char *id, const char *label, const char *tooltip,
                        gboolean active);
void rs_check_list_add_heading (RsCheckList *self, const char *text);
void rs_check_list_finish (RsCheckList *self);

/* The ids of those that are ticked. Free with g_strfreev. */
GStrv rs_check_list_dup_active (RsCheckList *self);
