/* Collects the numbers of a chart, row by row. A column appears when it is first given a value, and
 * is empty in the rows that give it none. */
#pragma once

#include "chart/canvas/stacks.h"
#include "core/model/table.h"

typedef struct _RsSheet RsSheet;

RsSheet *rs_sheet_new (void);
/* Sets the unit of the values, which the table gives in a last column. */
void rs_sheet_set_unit (RsSheet *self, RsUnit unit);

void rs_sheet_add_row (RsSheet *self);
/* These fill a cell of the last row. NaN and NULL leave it empty. */
void rs_sheet_put (RsSheet *self, const char *column, double number);
void rs_sheet_put_text (RsSheet *self, const char *column, const char *text);
/* Fills a column for each part of the stacks, named by its metric id. */
void rs_sheet_put_stacks (RsSheet *self, const RsParts *parts, const RsStacks *stacks);

/* Turns the sheet into a table, which then owns it. */
RsTable *rs_sheet_finish (RsSheet *self);
