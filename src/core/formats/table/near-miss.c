#include "core/formats/table/near-miss.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/table/csv.h"
#include "core/formats/table/header.h"
#include "core/formats/table/numbers.h"

#define MOST_LINES 20
#define LONGEST_QUOTE 60

/* Returns 0 unless the line has several cells. */
static guint
count_cells (const char *line, char separator, guint *n_numbers)
{
  g_autoptr (RsCsv) csv = rs_csv_new (separator);
  const GPtrArray *cells = rs_csv_add_line (csv, line);
  guint n_cells = 0;
  *n_numbers = 0;
  for (guint c = 0; cells != NULL && c < cells->len; c++) {
    n_cells += *(const char *) cells->pdata[c] != '\0';
    *n_numbers += rs_written_number_read (cells->pdata[c]).marks != 0;
  }
  return n_cells > 1 ? n_cells : 0;
}

/* Whether `line` could be a header: `next` has as many cells, and some of them are numbers. */
static gboolean
could_be_header (const char *line, const char *next, char separator)
{
  guint n_numbers = 0;
  guint n_cells = count_cells (line, separator, &n_numbers);
  return n_cells > 0 && count_cells (next, separator, &n_numbers) == n_cells && n_numbers > 0;
}

static GError *
explain (const char *line, const char *next)
{
  for (const char *separator = RS_TABLE_SEPARATORS; *separator != '\0'; separator++) {
    if (!could_be_header (line, next, *separator))
      continue;
    g_autofree char *quote = rs_text_shorten (line, LONGEST_QUOTE);
    return g_error_new (RS_ERROR, RS_ERROR_UNRECOGNISED,
                        _ ("not a timing file: a table needs a header with a column “time”, and "
                           "this one starts with “%s”"),
                        quote);
  }
  guint n_numbers = 0;
  if (rs_heading_may_be_in (line) && count_cells (next, ' ', &n_numbers) > 0 && n_numbers > 1)
    return g_error_new_literal (RS_ERROR, RS_ERROR_UNRECOGNISED,
                                _ ("not a timing file: a table needs commas, semicolons or tabs "
                                   "between its columns, and this one has spaces"));
  return NULL;
}

GError *
rs_table_explain_near_miss (const char *head)
{
  g_autofree char *text = g_strdup (head);
  char *rest = NULL;
  const char *line = strtok_r (text, "\r\n", &rest);
  GError *error = NULL;
  for (guint i = 0; line != NULL && error == NULL && i < MOST_LINES; i++) {
    const char *next = strtok_r (NULL, "\r\n", &rest);
    error = next != NULL ? explain (line, next) : NULL;
    line = next;
  }
  return error;
}
