/* Plain CSV tables of times: see docs/formats/table.md. */
#include "core/formats/table/reader.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/text.h"
#include "core/formats/table/columns.h"
#include "core/formats/table/near-miss.h"
#include "core/formats/table/rows.h"

#define LONGEST_QUOTE 40
#define MAX_RUNS 10000
/* Simulations also list their results against a column "time". Each row of such a file would become
 * a run, so in a folder long tables without ranks are not opened. */
#define MAX_RUNS_WITHOUT_RANKS_IN_FOLDER 50

typedef struct {
  RsReading *reading;
  const RsSource *source;
  const RsCsvSheet *sheet;
  const GPtrArray *runs; /* a GArray of rows for each */
  const RsColumnUse *uses;
  gboolean run_names_differ;
  GHashTable *spellings; /* from each region's name in lower case to the first spelling seen */
  /* No run is handed to the loader until all have been read without an error. */
  GPtrArray *builders;
  GPtrArray *profiles;
} Table;

static gboolean
is_row_a_run (const RsTableHeader *header)
{
  return !rs_table_has (header, RS_FIELD_REGION) && !rs_table_has (header, RS_FIELD_RANK) &&
         !rs_table_has (header, RS_FIELD_STEP);
}

static gboolean
read_rank_count (const RsCsvSheet *sheet, guint row, int *count, GError **error)
{
  if (!rs_csv_sheet_whole_number (sheet, row, RS_FIELD_RANKS, 1, RS_MAX_RANKS, count, error))
    return FALSE;
  *count = MAX (*count, 0);
  return TRUE;
}

static gboolean
split_into_runs (const RsCsvSheet *sheet, GPtrArray *runs, GError **error)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint row = 0; row < sheet->n_rows; row++) {
    int rank_count = 0;
    if (!read_rank_count (sheet, row, &rank_count, error))
      return FALSE;
    g_autofree char *key =
        g_strdup_printf ("%d %s", rank_count, rs_csv_sheet_field (sheet, row, RS_FIELD_RUN));
    GArray *rows = is_row_a_run (sheet->header) ? NULL : g_hash_table_lookup (by_key, key);
    if (rows == NULL) {
      if (runs->len == MAX_RUNS)
        return rs_check_limit (is_row_a_run (sheet->header) ? sheet->n_rows : MAX_RUNS + 1,
                               MAX_RUNS, _ ("runs in a table"), error);
      g_ptr_array_add (runs, rows = g_array_new (FALSE, FALSE, sizeof (guint)));
      g_hash_table_insert (by_key, g_steal_pointer (&key), rows);
    }
    g_array_append_val (rows, row);
  }
  return TRUE;
}

static gboolean
add_column (const Table *self, const GArray *rows, guint column, guint quantity, RsTally *tally,
            GError **error)
{
  double divisor = rs_table_heading (self->sheet->header, column)->divisor;
  for (guint i = 0; i < rows->len; i++) {
    const RsTableRow *row = &g_array_index (rows, RsTableRow, i);
    double value = NAN;
    if (!rs_csv_sheet_number (self->sheet, row->index, column, &value, error))
      return FALSE;
    /* An empty time is left out, so that the tally works it out from the other kind of time. Any
     * other empty cell is added as NaN, which keeps it unknown. */
    if (!isnan (value) || quantity > RS_TALLY_OWN_TIME)
      rs_tally_add (tally, quantity, row->node, row->place, divisor > 0 ? value / divisor : value);
  }
  return TRUE;
}

static gboolean
add_values (const Table *self, const GArray *rows, RsTally *tally, GError **error)
{
  static const RsField fields[RS_TALLY_N_STANDARD] = { RS_FIELD_TIME, RS_FIELD_OWN_TIME,
                                                       RS_FIELD_CALLS };
  const RsTableHeader *header = self->sheet->header;
  for (guint quantity = 0; quantity < RS_TALLY_N_STANDARD; quantity++)
    if (rs_table_has (header, fields[quantity]) &&
        !add_column (self, rows, header->column[fields[quantity]], quantity, tally, error))
      return FALSE;
  for (guint c = 0; c < self->sheet->n_columns; c++) {
    if (self->uses[c].kind != RS_COLUMN_METRIC)
      continue;
    const RsHeading *heading = rs_table_heading (header, c);
    gboolean is_time = heading->divisor > 0;
    RsMetric metric = { .id = heading->id,
                        .label = heading->label,
                        .meaning = N_ ("A column of the table"),
                        .unit = is_time                                   ? RS_UNIT_SECONDS
                                : g_str_has_suffix (heading->id, "bytes") ? RS_UNIT_BYTES
                                                                          : RS_UNIT_COUNT,
                        .combine = is_time ? RS_COMBINE_MAX : RS_COMBINE_SUM,
                        .flags = RS_METRIC_ADDITIVE };
    guint quantity = rs_tally_get_quantity (tally, &metric, rs_table_has (header, RS_FIELD_TIME));
    if (!add_column (self, rows, c, quantity, tally, error))
      return FALSE;
  }
  return TRUE;
}

static void
name_run (const Table *self, guint row, RsBuilder *builder)
{
  g_autofree char *name =
      self->run_names_differ
          ? g_strdup_printf ("%s:%s", self->source->name,
                             rs_csv_sheet_field (self->sheet, row, RS_FIELD_RUN))
          : g_strdup_printf ("%s:%.0f", self->source->name, rs_csv_sheet_line (self->sheet, row));
  rs_builder_set_origin (builder, self->source->path, name);
}

static void
warn_of_rows (const RsCsvSheet *sheet, RsBuilder *builder)
{
  if (sheet->first_timeless_line > 0)
    rs_builder_warn (builder, _ ("Rows without a time are left out; the first is in line %.0f."),
                     (double) sheet->first_timeless_line);
  if (sheet->first_short_line > 0)
    rs_builder_warn (
        builder, _ ("Line %.0f has fewer cells than the header. The missing cells count as empty."),
        (double) sheet->first_short_line);
}

/* "Solve" and "solve" stay two regions, but in a table that was typed in they are probably one.
 * Names are compared across runs too, since a comparison would not match them up. */
static void
warn_of_letter_case (const Table *self, const RsCallTree *tree, RsBuilder *builder)
{
  for (const RsCallNode *node = rs_call_tree_first (tree); node != NULL;
       node = rs_call_tree_next (tree, node)) {
    if (node->region.is_heading)
      continue;
    g_autofree char *folded = g_utf8_casefold (node->region.name, -1);
    const char *first = g_hash_table_lookup (self->spellings, folded);
    if (first == NULL) {
      g_hash_table_insert (self->spellings, g_steal_pointer (&folded),
                           g_strdup (node->region.name));
    } else if (!g_str_equal (first, node->region.name)) {
      g_autofree char *one = rs_text_shorten (first, LONGEST_QUOTE);
      g_autofree char *other = rs_text_shorten (node->region.name, LONGEST_QUOTE);
      rs_builder_warn (builder,
                       _ ("The names “%s” and “%s” differ only in letter case, and count as two "
                          "regions."),
                       one, other);
    }
  }
}

static gboolean
build_run (const Table *self, const GArray *indices, GError **error)
{
  const RsCsvSheet *sheet = self->sheet;
  guint first = g_array_index (indices, guint, 0);
  RsBuilder *builder = rs_reading_new_builder (self->reading);
  g_ptr_array_add (self->builders, builder);
  g_autoptr (RsTally) tally = rs_tally_new ();
  int rank_count = 0;
  if (!rs_reading_advance (self->reading, 1, error) ||
      !read_rank_count (sheet, first, &rank_count, error))
    return FALSE;
  g_autoptr (GArray) rows =
      rs_table_place_rows (sheet, indices, (guint) rank_count, tally, builder, error);
  if (rows == NULL || !add_values (self, rows, tally, error) ||
      !rs_table_add_facts (sheet, self->uses, indices, builder, error))
    return FALSE;
  if (self->runs->len > 1)
    name_run (self, first, builder);
  /* These warnings are about the whole file. Where each row is a run, only the first run gets
   * them. */
  if (first == 0 || !is_row_a_run (sheet->header))
    warn_of_rows (sheet, builder);
  warn_of_letter_case (self, tally->tree, builder);

  RsProfile *profile = rs_tally_build (tally, self->reading, builder, (guint) rank_count, error);
  if (profile == NULL)
    return FALSE;
  rs_table_add_steps (rows, tally, (guint) rank_count, builder);
  g_ptr_array_add (self->profiles, profile);
  return rs_builder_check (builder, error);
}

static gboolean
do_run_names_differ (const RsCsvSheet *sheet, const GPtrArray *runs)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_hash_table_add (names, (gpointer) "");
  for (guint r = 0; r < runs->len; r++) {
    guint row = g_array_index ((GArray *) runs->pdata[r], guint, 0);
    if (!g_hash_table_add (names, (gpointer) rs_csv_sheet_field (sheet, row, RS_FIELD_RUN)))
      return FALSE;
  }
  return TRUE;
}

static gboolean
read_table (RsReading *reading, RsSource *const *sources, guint n_sources, GError **error)
{
  g_autoptr (RsCsvSheet) sheet = rs_csv_sheet_read (reading, sources[0], error);
  if (sheet == NULL)
    return FALSE;
  if (!sources[0]->named && is_row_a_run (sheet->header) &&
      !rs_table_has (sheet->header, RS_FIELD_RANKS) &&
      sheet->n_rows > MAX_RUNS_WITHOUT_RANKS_IN_FOLDER)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("it has many times but no ranks or regions; name the file to open each row "
                       "as a run"));
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  if (!split_into_runs (sheet, runs, error))
    return FALSE;
  g_autofree RsColumnUse *uses = rs_table_judge_columns (sheet, runs);
  g_autoptr (GPtrArray) builders =
      g_ptr_array_new_with_free_func ((GDestroyNotify) rs_builder_free);
  g_autoptr (GPtrArray) profiles =
      g_ptr_array_new_with_free_func ((GDestroyNotify) rs_profile_free);
  g_autoptr (GHashTable) spellings =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  const Table self = { reading,   sources[0], sheet,
                       runs,      uses,       do_run_names_differ (sheet, runs),
                       spellings, builders,   profiles };
  for (guint r = 0; r < runs->len; r++)
    if (!build_run (&self, runs->pdata[r], error))
      return FALSE;
  for (guint r = 0; r < runs->len; r++)
    if (!rs_profile_finish (profiles->pdata[r], error))
      return FALSE;
  return TRUE;
}

static RsClaim
claim (const RsSource *source)
{
  if (source->text_head == NULL)
    return RS_CLAIM_NOT_MINE;
  g_autoptr (RsTableHeader) header = rs_table_header_find (source->text_head);
  return header != NULL && (source->named || !header->is_doubtful) ? RS_CLAIM_MAYBE
                                                                   : RS_CLAIM_NOT_MINE;
}

const RsReader rs_table_reader = {
  .id = "table",
  .label = N_ ("Table of times"),
  .precedence = RS_PRECEDENCE_LAST,
  .claim = claim,
  .read = read_table,
  .explain = rs_table_explain_near_miss,
};
