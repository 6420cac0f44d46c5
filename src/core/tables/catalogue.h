/* Every table, listed once. The command line and the window offer what they find here. */
#pragma once

#include "core/tables/request.h"

typedef enum {
  RS_TABLES_RUN,      /* takes a view: tree, values, steps, step-totals, findings, facts */
  RS_TABLES_INTERVAL, /* takes a view and one of its intervals */
  RS_TABLES_COMPARE,  /* takes a comparison; the names are those of `compare --table` */
  RS_TABLES_SCALING,  /* takes a scaling study; the names are those of `scaling --table` */
} RsTableFamily;

/* The options that a table of RS_TABLES_RUN takes on the command line. */
typedef enum {
  RS_TABLE_INTERVAL = 1 << 0,
  RS_TABLE_RANKS = 1 << 1, /* the view's ranks */
  RS_TABLE_SHAPE = 1 << 2, /* the view's flags */
  RS_TABLE_LEVELS = 1 << 3,
  RS_TABLE_OUTLINE = 1 << 4, /* with `fold` and `columns` */
  RS_TABLE_METRIC = 1 << 5,
  RS_TABLE_THREADS = 1 << 6,
  RS_TABLE_STEP_RANGE = 1 << 7,
} RsTableOptions;

typedef struct {
  RsTableFamily family;
  const char *name;  /* within its family */
  const char *label; /* untranslated, for a button or a heading */
  RsTableOptions options;

  /* Private. `applies` may be NULL. */
  RsTable *(*create) (const RsTableRequest *request);
  gboolean (*applies) (const RsTableRequest *request);
} RsTableType;

/* The family's tables in the order to offer them, the default first; NULL after the last. */
const RsTableType *rs_table_type_at (RsTableFamily family, guint index);
/* NULL when there is none, or `name` is NULL. */
const RsTableType *rs_table_type_find (RsTableFamily family, const char *name);

/* Whether it is worth offering for the view, comparison or study, whatever is selected. */
gboolean rs_table_type_applies (const RsTableType *self, const RsTableRequest *request);

/* Never NULL, but it may have no rows. The table keeps alive what it reads, and belongs to the
 * thread that the request's view, comparison or study belongs to. */
RsTable *rs_table_type_create (const RsTableType *self, const RsTableRequest *request);
