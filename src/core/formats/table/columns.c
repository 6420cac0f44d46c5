#include "core/formats/table/columns.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* A setting is typed in by hand, so it has few significant digits, as in 0.01, 1.5 or 0.125. */
#define MOST_DIGITS_OF_A_SETTING 3

/* Returns the first of the rows that has something in the column, or the last row if none has. */
static guint
find_filled (const RsCsvSheet *sheet, const GArray *rows, guint column)
{
  guint i = 0;
  while (i + 1 < rows->len && rs_csv_sheet_is_blank (sheet, g_array_index (rows, guint, i), column))
    i++;
  return g_array_index (rows, guint, i);
}

static gboolean
is_constant (const RsCsvSheet *sheet, const GPtrArray *runs, guint column)
{
  for (guint r = 0; r < runs->len; r++) {
    const GArray *rows = runs->pdata[r];
    const char *first = rs_csv_sheet_text (sheet, find_filled (sheet, rows, column), column);
    for (guint i = 0; i < rows->len; i++) {
      guint row = g_array_index (rows, guint, i);
      if (!rs_csv_sheet_is_blank (sheet, row, column) &&
          !g_str_equal (rs_csv_sheet_text (sheet, row, column), first))
        return FALSE;
    }
  }
  return TRUE;
}

/* Whether a column of numbers looks like a result and not like a setting. It does if it has a
 * fraction of many digits. It also does if it has any fractions, the rank count varies, and most
 * runs have a different value. */
static gboolean
looks_measured (const RsCsvSheet *sheet, const GPtrArray *runs, guint column)
{
  g_autoptr (GHashTable) values = g_hash_table_new (g_double_hash, g_double_equal);
  g_autofree double *numbers = g_new (double, runs->len);
  gboolean has_fractions = FALSE;
  gboolean ranks_vary = FALSE;
  for (guint r = 0; r < runs->len; r++) {
    guint row = find_filled (sheet, runs->pdata[r], column);
    ranks_vary |= !g_str_equal (rs_csv_sheet_field (sheet, row, RS_FIELD_RANKS),
                                rs_csv_sheet_field (sheet, 0, RS_FIELD_RANKS));
    double value = NAN;
    if (!rs_csv_sheet_number (sheet, row, column, &value, NULL) || isnan (value))
      continue;
    numbers[r] = value;
    g_hash_table_add (values, &numbers[r]);
    if (value == floor (value))
      continue;
    has_fractions = TRUE;
    char rounded[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd (rounded, sizeof rounded, "%." G_STRINGIFY (MOST_DIGITS_OF_A_SETTING) "g",
                     value);
    if (g_ascii_strtod (rounded, NULL) != value)
      return TRUE;
  }
  return has_fractions && ranks_vary && 2 * g_hash_table_size (values) > runs->len;
}

/* Whether all runs with the same rank count have the same value in the column. */
static gboolean
follows_from_ranks (const RsCsvSheet *sheet, const GPtrArray *runs, guint column)
{
  g_autoptr (GHashTable) by_ranks = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint r = 0; r < runs->len; r++) {
    guint row = find_filled (sheet, runs->pdata[r], column);
    const char *ranks = rs_csv_sheet_field (sheet, row, RS_FIELD_RANKS);
    const char *text = rs_csv_sheet_text (sheet, row, column);
    const char *earlier = g_hash_table_lookup (by_ranks, ranks);
    if (earlier != NULL && !g_str_equal (earlier, text))
      return FALSE;
    g_hash_table_insert (by_ranks, (gpointer) ranks, (gpointer) text);
  }
  return TRUE;
}

static gboolean
holds_any (const char *id, const char *const *words)
{
  for (; *words != NULL; words++)
    if (strstr (id, *words) != NULL)
      return TRUE;
  return FALSE;
}

/* Decides whether a column that is constant within each run is a parameter. Parameters sort runs
 * into series, so a result or a repeat's number must not be one: every run would end up in a series
 * of its own. */
static RsFactFlags
judge_fact (const RsCsvSheet *sheet, const GPtrArray *runs, guint column)
{
  const char *id = rs_table_heading (sheet->header, column)->id;
  if (g_strv_contains (RS_WORDS ("rep", "repeat", "repetition", "trial", "attempt", "run_id",
                                 "run_number", "id", "job", "job_id", "jobid", "date", "datetime",
                                 "timestamp", "start_time", "end_time"),
                       id))
    return RS_FACT_INCIDENTAL;
  if (holds_any (id, RS_WORDS ("speedup", "speed_up", "efficiency", "flops", "bandwidth",
                               "throughput", "stddev", "std_dev", "stdev")) ||
      g_strv_contains (RS_WORDS ("comment", "comments", "note", "notes", "host", "hostname"), id) ||
      (rs_csv_sheet_is_numeric (sheet, column) && looks_measured (sheet, runs, column)))
    return 0;
  if (holds_any (id, RS_WORDS ("node", "hosts", "cores", "cpus")) &&
      follows_from_ranks (sheet, runs, column))
    return 0;
  return RS_FACT_PARAMETER |
         (g_strv_contains (RS_WORDS ("size", "problem_size"), id) ? RS_FACT_PROBLEM_SIZE : 0);
}

/* Decides whether the column "run" is a parameter. Runs named "old" and "new" on the same rank
 * count are different experiments, so it must be one, or they would count as repeats. Runs that are
 * merely numbered are repeats. */
static RsFactFlags
judge_run_names (const RsCsvSheet *sheet, const GPtrArray *runs)
{
  if (rs_csv_sheet_is_numeric (sheet, sheet->header->column[RS_FIELD_RUN]))
    return RS_FACT_INCIDENTAL;
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint r = 0; r < runs->len; r++) {
    const GArray *rows = runs->pdata[r];
    double n_ranks = 0;
    for (guint i = 0; i < rows->len; i++) {
      const char *rank = rs_csv_sheet_field (sheet, g_array_index (rows, guint, i), RS_FIELD_RANK);
      n_ranks = fmax (n_ranks, rs_written_number_read (rank).with_point + 1);
    }
    const char *ranks = rs_csv_sheet_field (sheet, g_array_index (rows, guint, 0), RS_FIELD_RANKS);
    if (!g_hash_table_add (seen,
                           g_strdup (ranks[0] != '\0' ? ranks : rs_format_exact (n_ranks).text)))
      return RS_FACT_PARAMETER;
  }
  return 0;
}

RsColumnUse *
rs_table_judge_columns (const RsCsvSheet *sheet, const GPtrArray *runs)
{
  RsColumnUse *uses = g_new0 (RsColumnUse, sheet->n_columns);
  for (guint c = 0; c < sheet->n_columns; c++) {
    const RsHeading *heading = rs_table_heading (sheet->header, c);
    gboolean is_numeric = rs_csv_sheet_is_numeric (sheet, c);
    if (c == sheet->header->column[RS_FIELD_RUN])
      uses[c] = (RsColumnUse){ RS_COLUMN_FACT, judge_run_names (sheet, runs) };
    else if (rs_table_is_field (sheet->header, c) || heading->id[0] == '\0')
      continue;
    else if ((heading->divisor == 0 || !is_numeric) && is_constant (sheet, runs, c))
      uses[c] = (RsColumnUse){ RS_COLUMN_FACT, judge_fact (sheet, runs, c) };
    else
      uses[c].kind = is_numeric ? RS_COLUMN_METRIC : RS_COLUMN_VARYING_TEXT;
  }
  return uses;
}

gboolean
rs_table_add_facts (const RsCsvSheet *sheet, const RsColumnUse *uses, const GArray *rows,
                    RsBuilder *builder, GError **error)
{
  for (guint c = 0; c < sheet->n_columns; c++) {
    const RsHeading *heading = rs_table_heading (sheet->header, c);
    if (uses[c].kind == RS_COLUMN_VARYING_TEXT)
      rs_builder_warn (builder,
                       _ ("The column “%s” is left out: it holds text, and varies within a run."),
                       heading->label);
    guint row = find_filled (sheet, rows, c);
    const char *text = rs_csv_sheet_text (sheet, row, c);
    if (uses[c].kind != RS_COLUMN_FACT || rs_csv_sheet_is_blank (sheet, row, c))
      continue;
    /* Numbers are rewritten in one form, so that 0.50 equals 0.5. Versions are left alone because
     * 1.10 is not 1.1, and so are plain integers because a long id would lose digits. */
    gboolean is_number =
        rs_csv_sheet_is_numeric (sheet, c) && rs_written_number_read (text).marks != 0 &&
        strstr (heading->id, "version") == NULL && text[strspn (text, "0123456789")] != '\0';
    double number = NAN;
    if (is_number && !rs_csv_sheet_number (sheet, row, c, &number, error))
      return FALSE;
    rs_builder_add_fact (builder, heading->id, heading->label,
                         is_number ? rs_format_exact (number).text : text, uses[c].flags);
  }
  return TRUE;
}
