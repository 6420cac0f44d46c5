/* Stores an object's properties in a group of a key file. Their names are therefore part of a
 * stored format, and renaming one would need a migration. */
#pragma once

#include <glib-object.h>

/* Marks a property to store. It must be a boolean, a number, a string or a list of strings. */
#define RS_PARAM_STORED (1 << G_PARAM_USER_SHIFT)
/* Marks a stored property that GSettings keeps too. It is always written, and keeps its present
 * value when its key is missing. */
#define RS_PARAM_LASTING (1 << (G_PARAM_USER_SHIFT + 1))

/* Leaves out the properties that have their default value, unless they are RS_PARAM_LASTING. */
void rs_properties_store (GObject *object, GKeyFile *keys, const char *group);

/* Fails if a key's value does not suit its property. Keys without a property, which a later release
 * may have written, are added to `unknown_keys`. */
gboolean rs_properties_check (GType type, GKeyFile *keys, const char *group,
                              GPtrArray *unknown_keys, GError **error);

/* Sets the properties in the order in which they were installed. A missing key restores the
 * default. */
void rs_properties_restore (GObject *object, GKeyFile *keys, const char *group);
