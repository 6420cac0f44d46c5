#include "core/formats/table/rows.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/formats/table/regions.h"

#define MAX_THREAD 65535

/* What a row's times belong to. A run uses rows of only one kind: the first in this list that it
 * has. */
typedef enum {
  OF_RANK,
  OF_STATISTIC,
  OF_RUN,
  N_KINDS,
} Kind;

typedef struct {
  RsTableRow row;
  Kind kind;
  int rank; /* or the RsStatistic */
  int thread;
} Entry;

static gboolean
read_rank (const RsCsvSheet *sheet, Entry *entry, GError **error)
{
  static const struct {
    const char *name;
    RsStatistic statistic;
  } names[] = {
    { "min", RS_STATISTIC_MIN },      { "minimum", RS_STATISTIC_MIN },
    { "mean", RS_STATISTIC_MEAN },    { "avg", RS_STATISTIC_MEAN },
    { "average", RS_STATISTIC_MEAN }, { "max", RS_STATISTIC_MAX },
    { "maximum", RS_STATISTIC_MAX },  { "sum", RS_STATISTIC_SUM },
  };
  guint index = entry->row.index;
  const char *text = rs_csv_sheet_field (sheet, index, RS_FIELD_RANK);
  for (guint i = 0; g_ascii_isalpha (text[0]) && i < G_N_ELEMENTS (names); i++) {
    if (g_ascii_strcasecmp (text, names[i].name) == 0) {
      entry->kind = OF_STATISTIC;
      entry->rank = (int) names[i].statistic;
      return TRUE;
    }
  }
  if (text[0] == '\0' || g_ascii_strcasecmp (text, "all") == 0) {
    /* A table of threads alone is of a program without MPI. */
    gboolean is_serial = !rs_table_has (sheet->header, RS_FIELD_RANK) && entry->thread >= 0;
    entry->kind = is_serial ? OF_RANK : OF_RUN;
    return TRUE;
  }
  entry->kind = OF_RANK;
  if (rs_written_number_read (text).marks == 0)
    return rs_csv_sheet_refuse (sheet, index, sheet->header->column[RS_FIELD_RANK],
                                _ ("a rank, or min, mean, max or sum"), error);
  return rs_csv_sheet_whole_number (sheet, index, RS_FIELD_RANK, 0, RS_MAX_RANKS - 1, &entry->rank,
                                    error);
}

static gboolean
read_time (const RsCsvSheet *sheet, guint index, RsField field, double *time, GError **error)
{
  guint column = sheet->header->column[field];
  if (!rs_csv_sheet_number (sheet, index, column, time, error))
    return FALSE;
  *time /= column != RS_NO_FIELD ? rs_table_heading (sheet->header, column)->divisor : 1;
  return TRUE;
}

static gboolean
read_entry (const RsCsvSheet *sheet, guint index, Entry *entry, GError **error)
{
  RsTableRow *row = &entry->row;
  *entry = (Entry){ .row.index = index };
  return read_time (sheet, index, RS_FIELD_TIME, &row->time, error) &&
         read_time (sheet, index, RS_FIELD_OWN_TIME, &row->own_time, error) &&
         rs_csv_sheet_number (sheet, index, sheet->header->column[RS_FIELD_STEP], &row->step,
                              error) &&
         rs_csv_sheet_whole_number (sheet, index, RS_FIELD_THREAD, 0, MAX_THREAD, &entry->thread,
                                    error) &&
         read_rank (sheet, entry, error);
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const RsTableRow *a = first;
  const RsTableRow *b = second;
  int order = rs_compare_numbers (a->step, b->step);
  order = order != 0 ? order : (a->place > b->place) - (a->place < b->place);
  return order != 0 ? order : (a->node > b->node) - (a->node < b->node);
}

/* Fails if two of the sorted rows are for the same step, place and node. */
static gboolean
check_distinct (const RsCsvSheet *sheet, const GArray *rows, GError **error)
{
  for (guint i = 1; i < rows->len; i++) {
    const RsTableRow *row = &g_array_index (rows, RsTableRow, i);
    if (compare_places (row - 1, row) == 0)
      return rs_fail (error, RS_ERROR_DAMAGED,
                      _ ("line %.0f: the time of this region and rank is also in line %.0f; tell "
                         "the rows apart with a column “run”, “step” or “thread”"),
                      rs_csv_sheet_line (sheet, row->index),
                      rs_csv_sheet_line (sheet, row[-1].index));
  }
  return TRUE;
}

/* A run of statistics needs means, because only those add up. If the table has none, its maxima are
 * kept as the times of the whole run, with a warning. */
static gboolean
choose_statistics (GArray *entries, guint rank_count, RsTally *tally, RsBuilder *builder,
                   GError **error)
{
  gboolean has[RS_N_STATISTICS] = { FALSE };
  for (guint i = 0; i < entries->len; i++)
    has[g_array_index (entries, Entry, i).rank] = TRUE;
  tally->has_only_statistics = has[RS_STATISTIC_MEAN] || (has[RS_STATISTIC_SUM] && rank_count > 0);
  if (tally->has_only_statistics)
    return TRUE;
  if (!has[RS_STATISTIC_MAX])
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("expected rows for “mean” or “max”, or for “sum” with a column “ranks”"));
  rs_builder_warn (builder, _ ("The table has no means, so the times are those of each region's "
                               "slowest rank. Their sums overstate the time."));
  guint n_kept = 0;
  for (guint i = 0; i < entries->len; i++) {
    Entry entry = g_array_index (entries, Entry, i);
    entry.kind = OF_RUN;
    if (entry.rank == RS_STATISTIC_MAX)
      g_array_index (entries, Entry, n_kept++) = entry;
  }
  g_array_set_size (entries, n_kept);
  return TRUE;
}

/* Reads the rows, and returns those of the Kind that the run uses. */
static GArray *
read_entries (const RsCsvSheet *sheet, const GArray *indices, RsBuilder *builder, GError **error)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  Kind kind = N_KINDS;
  for (guint i = 0; i < indices->len; i++) {
    Entry entry;
    if (!read_entry (sheet, g_array_index (indices, guint, i), &entry, error))
      return NULL;
    kind = MIN (kind, entry.kind);
    g_array_append_val (entries, entry);
  }
  guint n_kept = 0;
  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);
    /* Rows of statistics beside rows for each rank add nothing, so they are dropped without a
     * warning. */
    if (entry->kind == kind)
      g_array_index (entries, Entry, n_kept++) = *entry;
    else if (entry->kind == OF_RUN)
      rs_builder_warn (
          builder, _ ("Line %.0f is left out, because it has no rank while other lines have one."),
          rs_csv_sheet_line (sheet, entry->row.index));
  }
  g_array_set_size (entries, n_kept);
  return g_steal_pointer (&entries);
}

/* Checks the ranks against the rank count. They may be numbered from 0 or from 1. */
static gboolean
check_ranks (const RsCsvSheet *sheet, const GArray *entries, guint rank_count, GError **error)
{
  gboolean has_zero = FALSE;
  for (guint i = 0; i < entries->len; i++)
    has_zero |= g_array_index (entries, Entry, i).rank == 0;
  for (guint i = 0; rank_count > 0 && i < entries->len; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);
    /* The call below always fails. It is made for its message, which gives the line and the
     * range. */
    int rank = 0;
    if (entry->rank + has_zero > (int) rank_count)
      return rs_csv_sheet_whole_number (sheet, entry->row.index, RS_FIELD_RANK, !has_zero,
                                        (int) rank_count - has_zero, &rank, error);
  }
  return TRUE;
}

static guint
find_place (const RsCsvSheet *sheet, const Entry *entry, RsTally *tally)
{
  const char *host = rs_csv_sheet_field (sheet, entry->row.index, RS_FIELD_HOST);
  return entry->kind == OF_STATISTIC ? (guint) entry->rank
         : entry->kind == OF_RUN
             ? rs_tally_get_place (tally, RS_UNKNOWN_RANK, 0, NULL)
             : rs_tally_get_place (tally, entry->rank, (guint) MAX (entry->thread, 0),
                                   host[0] != '\0' ? host : NULL);
}

GArray *
rs_table_place_rows (const RsCsvSheet *sheet, const GArray *indices, guint rank_count,
                     RsTally *tally, RsBuilder *builder, GError **error)
{
  g_autoptr (GArray) entries = read_entries (sheet, indices, builder, error);
  if (entries == NULL)
    return NULL;
  Kind kind = g_array_index (entries, Entry, 0).kind;
  if ((kind == OF_STATISTIC && !choose_statistics (entries, rank_count, tally, builder, error)) ||
      (kind == OF_RANK && !check_ranks (sheet, entries, rank_count, error)))
    return NULL;
  tally->is_unclassed = kind != OF_RANK && !rs_table_has (sheet->header, RS_FIELD_REGION);

  g_autoptr (RsTableRegions) regions = rs_table_regions_new (sheet, indices, tally->tree, error);
  if (regions == NULL)
    return NULL;
  g_autoptr (GArray) rows = g_array_sized_new (FALSE, FALSE, sizeof (RsTableRow), entries->len);
  for (guint i = 0; i < entries->len; i++) {
    Entry *entry = &g_array_index (entries, Entry, i);
    /* A row "Total" that has only an own time is the sum of the other rows. It is not the root's
     * own time, so it is skipped. */
    if (isnan (entry->row.time) && rs_table_regions_is_total (regions, entry->row.index))
      continue;
    entry->row.node = rs_table_regions_add (regions, entry->row.index, error);
    if (entry->row.node == RS_NO_NODE)
      return NULL;
    entry->row.place = find_place (sheet, entry, tally);
    g_array_append_val (rows, entry->row);
  }
  if (rows->len == 0) {
    (void) rs_fail (error, RS_ERROR_DAMAGED, _ ("expected times under the header, found none"));
    return NULL;
  }
  g_array_sort (rows, compare_places);
  return check_distinct (sheet, rows, error) ? g_steal_pointer (&rows) : NULL;
}
