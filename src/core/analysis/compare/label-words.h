/* Settings in words: "4 ranks", "allgather", "cells=2M". */
#pragma once

#include "core/analysis/compare/settings.h"

#define RS_NAME_DOT " · "

/* Shortens a large round number to 16K, 2M or 10k, which filters also accept. Free with g_free. */
char *rs_label_abbreviate (const char *value);
/* Whether a value is clear without the name of its setting. "allgather" is, but "20" and "yes" are
 * not. */
gboolean rs_value_speaks_for_itself (const char *value);

/* Appends text, unless it is empty, after the separator where one is needed. */
void rs_label_append_text (GString *label, const char *separator, const char *text);
/* The same for a setting in words; a NULL value adds nothing. */
void rs_label_append (GString *label, const char *separator, const char *id, const char *value);

/* Names each row by as few of its values as are needed to tell it from the other rows. A name may
 * be empty. A row is a GPtrArray with a string or NULL for each id. Free with g_strfreev. */
GStrv rs_name_rows (const char *const *ids, const GPtrArray *rows);
