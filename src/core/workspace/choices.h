/* All that the user chose, apart from the runs and the selection. Each choice is a GObject property
 * that holds a boolean, a number, a string or a list of strings, so actions and GSettings keys can
 * bind to it. choices.c lists them. A saved comparison stores them by name, so they must not be
 * renamed.
 *
 * Charts, tables, metrics and columns are named by their ids. An empty string or a NULL list asks
 * for the program's default. Set choices with g_object_set; setting the same value emits
 * nothing. */
#pragma once

#include "core/formats/load-options.h"
#include "core/workspace/changes.h"

#define RS_TYPE_CHOICES (rs_choices_get_type ())
G_DECLARE_FINAL_TYPE (RsChoices, rs_choices, RS, CHOICES, GObject)

RsChoices *rs_choices_new (void);
/* Makes an independent copy, which another thread may read. */
RsChoices *rs_choices_copy (RsChoices *self);

gboolean rs_choices_get_boolean (RsChoices *self, const char *name);
int rs_choices_get_int (RsChoices *self, const char *name);
double rs_choices_get_double (RsChoices *self, const char *name);
/* The results of these two are valid until the choice changes. An empty string comes back as
 * NULL. */
const char *rs_choices_get_string (RsChoices *self, const char *name);
const char *const *rs_choices_get_list (RsChoices *self, const char *name);

gboolean rs_choices_list_has (RsChoices *self, const char *name, const char *item);
/* Removes the item from a list, and then appends it again if `present` is set. */
void rs_choices_list_put (RsChoices *self, const char *name, const char *item, gboolean present);

/* The options for reading files. They point into the choices, and are valid until those change. */
RsLoadOptions rs_choices_get_load_options (RsChoices *self);

/* Resets the choices that make sense only for the run on which they were made. */
void rs_choices_leave_run (RsChoices *self);
