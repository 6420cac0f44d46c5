/* A row of toggle buttons for a choice among ids. A click only sets the bound property. The owner
 * then calls rs_switcher_show with what is really in effect, which can differ from the property
 * when that is empty or names something that is not on offer. */
#pragma once

#include <gtk/gtk.h>

#include "core/workspace/choices.h"

#define RS_TYPE_SWITCHER (rs_switcher_get_type ())
G_DECLARE_FINAL_TYPE (RsSwitcher, rs_switcher, RS, SWITCHER, GtkBox)

/* Binds the switcher to a string property of an object, such as the choices or the selection. */
void rs_switcher_bind (RsSwitcher *self, gpointer choices, const char *name);
/* Adds the button the first time, and shows or hides it. The tooltip may be NULL. */
void rs_switcher_offer (RsSwitcher *self, const char *id, const char *label, const char *tooltip,
                        gboolean offered);
void rs_switcher_show (RsSwitcher *self, const char *id);
