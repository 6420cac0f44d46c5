/* A button for picking one of many texts. It replaces GtkComboBox, which makes a widget for each
 * entry and is too slow for hundreds of runs. It emits "changed" when the user or rs_picker_pick
 * picks another text. */
#pragma once

#include <gtk/gtk.h>

#define RS_TYPE_PICKER (rs_picker_get_type ())
G_DECLARE_FINAL_TYPE (RsPicker, rs_picker, RS, PICKER, GtkMenuButton)

/* `labels` ends in NULL. The one at `left_out`, if any, is not offered. Where `active` is not on
 * offer, the first that is becomes active. */
void rs_picker_set_labels (RsPicker *self, const char *const *labels, guint active, guint left_out);
guint rs_picker_get_active (RsPicker *self);
/* Does nothing for one that is not on offer. */
void rs_picker_pick (RsPicker *self, guint index);
