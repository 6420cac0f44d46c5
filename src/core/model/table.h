/* A table of text and numbers: what the command line prints and the window shows. */
#pragma once

#include "core/base/units.h"
#include "core/model/tree.h"

typedef struct _RsTable RsTable;

typedef enum {
  RS_COLUMN_TEXT = 1 << 0,
  RS_COLUMN_DATA_ONLY = 1 << 1,   /* in CSV and JSON, but not shown to people */
  RS_COLUMN_PEOPLE_ONLY = 1 << 2, /* the reverse */
  RS_COLUMN_CHANGE = 1 << 3,      /* shown with its sign */
} RsColumnFlags;

typedef struct {
  const char *id;    /* the same in every language */
  const char *label; /* translated */
  RsUnit unit;
  RsColumnFlags flags;
} RsColumn;

/* A cell holds a number or a text. It is empty if the number is NaN and the text is NULL. A column
 * of numbers may have text cells too. */
typedef struct {
  double number;
  const char *text;  /* the same in every language */
  const char *label; /* what people see in place of the text or number, if not NULL */
  RsUnit unit;       /* replaces the column's, unless RS_UNIT_NONE */
  guint indent;      /* depth in a tree */
} RsCell;

RsCell rs_cell_number (double number);
RsCell rs_cell_quantity (double number, RsUnit unit);
RsCell rs_cell_text (const char *text);
RsCell rs_cell_labelled (const char *text, const char *label);
RsCell rs_cell_empty (void);

/* A table that stores its cells. The title, which may be NULL, is translated. */
RsTable *rs_table_new (const char *title);

/* A table that works cells out on demand. Their strings must last as long as `data`. */
typedef RsCell (*RsCellFunc) (gpointer data, gsize row, guint column);
RsTable *rs_table_new_computed (const char *title, gsize n_rows, RsCellFunc func, gpointer data,
                                GDestroyNotify destroy);

void rs_table_free (RsTable *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTable, rs_table_free)

/* Columns come first, then cells row by row. Both copy their strings. */
void rs_table_add_column (RsTable *self, const char *id, const char *label, RsUnit unit,
                          RsColumnFlags flags);
void rs_table_add_cell (RsTable *self, RsCell cell);

/* The first makes an empty table with the title and columns of `model`. The second copies a row of
 * `model` into such a table. */
RsTable *rs_table_new_like (const RsTable *model);
void rs_table_add_row_of (RsTable *self, const RsTable *model, gsize row);

/* Says that the rows are the nodes of a tree, in its order, and keeps a reference to it. */
void rs_table_set_tree (RsTable *self, RsTree *tree);
/* NULL for a plain list. */
RsTree *rs_table_get_tree (const RsTable *self);

const char *rs_table_get_title (const RsTable *self);
gsize rs_table_get_n_rows (const RsTable *self);
guint rs_table_get_n_columns (const RsTable *self);
const RsColumn *rs_table_get_column (const RsTable *self, guint column);
/* -1 when there is none. */
int rs_table_find_column (const RsTable *self, const char *id);
RsCell rs_table_get_cell (const RsTable *self, gsize row, guint column);
/* The table must have a column with that id. */
RsCell rs_table_get_named_cell (const RsTable *self, gsize row, const char *id);

/* A cell as people see it, printable and without its indent. Free with g_free. */
char *rs_table_format_cell (const RsTable *self, gsize row, guint column);
