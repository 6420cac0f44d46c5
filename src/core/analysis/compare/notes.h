/* Helps to write the notes of comparisons and scaling studies. */
#pragma once

#include <glib.h>

/* "a, b, c and 4 more", from an array of strings. Free with g_free. */
char *rs_name_some (const GPtrArray *names);

/* "a, b and 4 more", or just the list if `n_more` is 0. Free with g_free. */
char *rs_list_and_more (const char *list, guint n_more);

/* Turns an array of strings into a GStrv, and frees the array. */
GStrv rs_strings_finish (GPtrArray *strings);
