/* The cells of a table, below its header. Rows without a time are not kept. */
#pragma once

#include "core/formats/reading.h"
#include "core/formats/table/header.h"
#include "core/formats/table/numbers.h"

typedef struct {
  RsTableHeader *header;
  guint n_columns;
  guint n_rows;
  guint64 first_short_line;    /* of a row with fewer cells than the header, or 0 */
  guint64 first_timeless_line; /* of a row that is left out for lack of a time, or 0 */

  /* Private. */
  GStringChunk *strings;
  GPtrArray *cells;
  GArray *lines;
  RsMarks *marks;    /* for each column, the decimal marks that its unambiguous numbers use */
  gboolean *numeric; /* for each column, whether it holds only numbers and blanks */
} RsCsvSheet;

RsCsvSheet *rs_csv_sheet_read (RsReading *reading, const RsSource *source, GError **error);
void rs_csv_sheet_free (RsCsvSheet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsCsvSheet, rs_csv_sheet_free)

/* These return a cell's text, which is empty if the column is RS_NO_FIELD. */
const char *rs_csv_sheet_text (const RsCsvSheet *self, guint row, guint column);
const char *rs_csv_sheet_field (const RsCsvSheet *self, guint row, RsField field);
/* Whether the cell is empty. In a column that is not a field, NA and NaN count as empty too. */
gboolean rs_csv_sheet_is_blank (const RsCsvSheet *self, guint row, guint column);
/* The row's line number in the file, as a double because messages print it with %.0f. */
double rs_csv_sheet_line (const RsCsvSheet *self, guint row);
gboolean rs_csv_sheet_is_numeric (const RsCsvSheet *self, guint column);

/* NaN for an empty cell. Fails for text, and for a number that could be read in two ways. */
gboolean rs_csv_sheet_number (const RsCsvSheet *self, guint row, guint column, double *number,
                              GError **error);
/* The same for a whole number from `least` to `most`; -1 for an empty cell. */
gboolean rs_csv_sheet_whole_number (const RsCsvSheet *self, guint row, RsField field, int least,
                                    int most, int *number, GError **error);

/* Fails, naming the line, the column, what it should hold (translated) and what it holds. */
gboolean rs_csv_sheet_refuse (const RsCsvSheet *self, guint row, guint column, const char *expected,
                              GError **error);
