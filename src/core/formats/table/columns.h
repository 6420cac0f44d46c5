/* Decides what the columns that are not fields (see header.h) become: facts, parameters or
 * metrics. */
#pragma once

#include "core/formats/table/sheet.h"

typedef enum {
  RS_COLUMN_UNUSED, /* a field, or a column without a name */
  RS_COLUMN_FACT,
  RS_COLUMN_METRIC,
  RS_COLUMN_VARYING_TEXT,
} RsColumnKind;

typedef struct {
  RsColumnKind kind;
  RsFactFlags flags;
} RsColumnUse;

/* `runs` has a GArray of rows for each run. Returns an item for each column; free with g_free. */
RsColumnUse *rs_table_judge_columns (const RsCsvSheet *sheet, const GPtrArray *runs);

/* Adds the facts of the run that has these rows. */
gboolean rs_table_add_facts (const RsCsvSheet *sheet, const RsColumnUse *uses, const GArray *rows,
                             RsBuilder *builder, GError **error);
