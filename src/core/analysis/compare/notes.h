/* Helps to write the notes of comparisons and scaling studies. */
#pragma once

#include <glib.h>

/* "a, b, c and 4 more", from an array of strings. Free with g_free. */
char *rs_name_some (const GPtrArray *names);

/* Ends an array of strings with NULL and frees it, keeping the strings. */
GStrv rs_strings_finish (GPtrArray *strings);
