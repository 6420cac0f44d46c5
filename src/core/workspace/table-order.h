/* The order in which the user wants a table's rows. It is stored as text: +ID sorts by the column
 * with that id in ascending order, -ID in descending order, and anything else keeps the table's
 * order. */
#pragma once

#include "core/model/table.h"

typedef struct {
  const char *id; /* of the column, or NULL */
  gboolean descending;
} RsSort;

/* The result points into the text, which may be NULL. */
RsSort rs_sort_parse (const char *text);
/* The order after a click on a column's heading. The first click sorts numbers from the largest and
 * text from A, the second reverses that, and the third stops sorting. Free with g_free. */
char *rs_sort_cycle (RsSort self, const char *id, gboolean is_text);

/* The table's rows as a tree, in the table's order. For a plain list, the items are row numbers. */
RsTree *rs_table_dup_rows (const RsTable *table);
/* A copy of `rows` in which siblings are sorted. */
RsTree *rs_table_sort_rows (const RsTable *table, RsTree *rows, RsSort sort);
/* Takes a table, which may be NULL, and returns one with its rows in that order. */
RsTable *rs_table_sorted (RsTable *table, RsSort sort);
