/* Looks for any of several strings at once, at a speed that hardly depends on their number. */
#pragma once

#include <glib.h>

#define RS_SHORTEST_SEARCHED_STRING 4

typedef struct _RsStringSearch RsStringSearch;

/* The strings must outlive the search. The longer the shortest one is, the faster it runs. */
RsStringSearch *rs_string_search_new (const char *const *strings, guint n_strings);
void rs_string_search_free (RsStringSearch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsStringSearch, rs_string_search_free)

/* Returns the start of the first string that lies entirely within the text, or NULL. If two
 * occurrences overlap, either may be returned. */
const char *rs_string_search_find (const RsStringSearch *self, const char *text, gsize length);

/* If the text ends with the beginning of one of the strings, returns the length of the longest such
 * ending. Otherwise returns 0. */
gsize rs_string_search_measure_cut (const RsStringSearch *self, const char *text, gsize length);
