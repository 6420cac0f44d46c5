/* Explains why a text that looks like a table cannot be opened as one. */
#pragma once

#include <glib.h>

/* NULL if the text does not start like a table at all. */
GError *rs_table_explain_near_miss (const char *head);
