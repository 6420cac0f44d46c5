/* mpisync's table of clock offsets: a row of host, round trip and offset for each rank. */
#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/formats/log-number.h"
#include "core/formats/mpi-logs/readers.h"

#define HEADER "# Used algorithm:"
#define LINEAR "linear"
#define SPACES " \t"
#define ROW_WORDS 3
#define DECIMALS 6
#define RESOLUTION 1e-6
#define LONGEST_PLAUSIBLE_RTT 1.0
#define MAX_HOST_LENGTH 255
#define MAX_TABLES 10000
/* One rank prints all the rows at once, so this many other lines mean that the table has ended. */
#define LONGEST_GAP 10000

typedef struct {
  int rank;
  const char *host;
  double rtt;
  double offset;
} Row;

typedef struct {
  RsBuilder *builder;
  guint64 first_line;
  char *algorithm; /* NULL without a header */
  /* The table starts the file. The file is then mpisync's own output and not a job log, so other
   * lines between its rows are damage. */
  gboolean opens_file;
  GStringChunk *hosts;
  Row *rows;
  guint n_rows;
  guint n_ranks; /* damaged rows included */
  guint64 n_other_lines;
  guint gap;           /* lines of other text since the last row */
  guint64 first_stray; /* the first line since the last row that is not a row, or 0 */
  guint n_stray_rows;  /* how many of those lines have a row's three words */
} Table;

typedef struct {
  RsReading *reading;
  const RsSource *source;
  Table *table; /* NULL until one starts */
  guint n_tables;
  gboolean has_text;
} Log;

static void
table_free (Table *self)
{
  rs_builder_free (self->builder);
  g_string_chunk_free (self->hosts);
  g_free (self->algorithm);
  g_free (self->rows);
  g_free (self);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Table, table_free)

typedef enum {
  OFFSET,
  RTT,
  UNCERTAINTY,
  BEYOND_UNCERTAINTY,
  SPREAD,
  N_METRICS,
} Metric;

static const RsMetric descriptors[N_METRICS] = {
  [OFFSET] = { .id = "offset",
               .label = N_ ("Clock offset"),
               .meaning = N_ ("Rank 0's clock minus this rank's: add it to the rank's timestamps"),
               .unit = RS_UNIT_SECONDS,
               .combine = RS_COMBINE_EXTREME,
               .role = RS_ROLE_CLOCK_OFFSET,
               .flags = RS_METRIC_SIGNED },
  [RTT] = { .id = "rtt",
            .label = N_ ("Round trip"),
            .meaning = N_ ("The shortest round trip to rank 0"),
            .unit = RS_UNIT_SECONDS,
            .combine = RS_COMBINE_MAX },
  [UNCERTAINTY] = { .id = "uncertainty",
                    .label = N_ ("Uncertainty"),
                    .meaning =
                        N_ ("How far the offset may be wrong: half the round trip plus 1 µs"),
                    .unit = RS_UNIT_SECONDS,
                    .combine = RS_COMBINE_MAX,
                    .role = RS_ROLE_CLOCK_UNCERTAINTY },
  [BEYOND_UNCERTAINTY] = { .id = "beyond_uncertainty",
                           .label = N_ ("Clocks off"),
                           .meaning = N_ ("Ranks whose offset exceeds its uncertainty"),
                           .unit = RS_UNIT_COUNT },
  [SPREAD] = { .id = "spread",
               .label = N_ ("Spread"),
               .meaning = N_ ("The largest offset minus the smallest"),
               .unit = RS_UNIT_SECONDS,
               .combine = RS_COMBINE_MAX,
               .flags = RS_METRIC_RANKLESS },
};

static void
add_values (const Table *self)
{
  /* Only the linear algorithm measures round trips. Files without a header used it too, since there
   * was no other at the time. */
  gboolean has_rtt = self->algorithm == NULL || g_str_equal (self->algorithm, LINEAR);
  RsMetric *metrics[N_METRICS];
  for (guint i = 0; i < N_METRICS; i++) {
    RsMetric descriptor = descriptors[i];
    if (!has_rtt && (i == RTT || i == UNCERTAINTY))
      descriptor.caveat =
          N_ ("This algorithm does not report round trips, and its errors add up along the tree.");
    metrics[i] = rs_builder_add_metric (self->builder, &descriptor);
  }

  double lowest = 0; /* rank 0's, even if its row is damaged */
  double highest = 0;
  for (guint slot = 0; slot < self->n_rows; slot++) {
    const Row *row = &self->rows[slot];
    double uncertainty = row->rank == 0 ? 0 : row->rtt / 2 + RESOLUTION;
    uncertainty = has_rtt ? uncertainty : NAN;
    /* The offset and the uncertainty are whole numbers of half microseconds. Comparing them in that
     * unit keeps rounding errors from deciding when they are equal. */
    double excess = round (2 * (fabs (row->offset) - uncertainty) / RESOLUTION);
    rs_builder_set_value (self->builder, metrics[OFFSET], 0, slot, row->offset);
    rs_builder_set_value (self->builder, metrics[RTT], 0, slot, row->rtt);
    rs_builder_set_value (self->builder, metrics[UNCERTAINTY], 0, slot, uncertainty);
    rs_builder_set_value (self->builder, metrics[BEYOND_UNCERTAINTY], 0, slot,
                          isnan (excess) ? NAN : (double) (excess > 0));
    lowest = fmin (lowest, row->offset);
    highest = fmax (highest, row->offset);
  }
  rs_builder_set_value (self->builder, metrics[SPREAD], 0, 0, highest - lowest);
}

static gboolean
finish_table (Log *self, GError **error)
{
  g_autoptr (Table) table = g_steal_pointer (&self->table);
  /* A table without a header could be any columns of numbers, so it counts only if most lines of
   * the file are rows. */
  if (table == NULL || (table->algorithm == NULL && table->n_other_lines >= table->n_rows))
    return TRUE;
  if (table->n_rows == 0)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("line %.0f: expected rows of host, round trip and offset after the header, "
                       "found none"),
                    (double) table->first_line);
  if (!rs_check_limit (++self->n_tables, MAX_TABLES, _ ("runs in one file"), error))
    return FALSE;

  RsBuilder *builder = table->builder;
  if (self->n_tables > 1) {
    g_autofree char *name = g_strdup_printf ("%s #%u", self->source->name, self->n_tables);
    rs_builder_set_origin (builder, self->source->path, name);
  }
  if (table->rows[0].rank == 0 && table->rows[0].offset != 0)
    rs_builder_warn (builder, _ ("The first row is not all zeros, so the reference's row is "
                                 "missing and the ranks may be misnumbered."));
  rs_builder_add_fact (builder, "algorithm", N_ ("Algorithm"), table->algorithm, 0);
  rs_builder_set_ranks (builder, table->n_ranks, table->n_rows);
  for (guint slot = 0; slot < table->n_rows; slot++)
    rs_builder_set_rank (builder, slot, table->rows[slot].rank, table->rows[slot].host);
  rs_builder_add_interval (builder,
                           &(RsIntervalSpec){ .parent = RS_NO_INTERVAL, .noun = N_ ("clocks") });
  add_values (table);
  return rs_reading_add_run (self->reading, builder, error);
}

static void
start_table (Log *self, const RsLogLine *line, const char *algorithm)
{
  Table *table = self->table = g_new0 (Table, 1);
  table->builder = rs_reading_new_builder (self->reading);
  table->first_line = line->number;
  table->algorithm = algorithm != NULL ? g_strstrip (g_strndup (algorithm, MAX_HOST_LENGTH)) : NULL;
  table->opens_file = !self->has_text;
  table->hosts = g_string_chunk_new (4096);
}

/* A line split into words, with the row that they would make. */
typedef struct {
  Row row;
  guint n_words; /* counted up to two more than a row's */
  guint n_numbers;
  guint n_printed; /* numbers with six decimals, as mpisync prints them */
} Words;

static Words
split_words (char *text)
{
  Words words = { .row = { .rtt = NAN, .offset = NAN } };
  char *state = NULL;
  for (char *word = strtok_r (text, SPACES, &state); word != NULL && words.n_words < ROW_WORDS + 2;
       word = strtok_r (NULL, SPACES, &state)) {
    RsLogNumber number;
    const char *end = rs_log_number_read (word, &number);
    if (words.n_words++ == 0) {
      words.row.host = word;
    } else if (end != NULL && *end == '\0') {
      words.n_numbers++;
      words.n_printed += number.decimals == DECIMALS || number.undefined;
      *(words.n_words == 2 ? &words.row.rtt : &words.row.offset) = number.value;
    }
  }
  return words;
}

static gboolean
is_row (const Words *words, gboolean only_as_printed)
{
  return words->n_words == ROW_WORDS && !(words->row.rtt < 0) &&
         strlen (words->row.host) <= MAX_HOST_LENGTH &&
         (only_as_printed ? words->n_printed : words->n_numbers) == ROW_WORDS - 1;
}

/* The stricter test for a file without a header: the host is not a number, and the round trip is
 * plausible. */
static gboolean
is_row_beyond_doubt (const Words *words)
{
  if (!is_row (words, TRUE))
    return FALSE;
  RsLogNumber number;
  const char *end = rs_log_number_read (words->row.host, &number);
  return (end == NULL || *end != '\0') && !(words->row.rtt >= LONGEST_PLAUSIBLE_RTT);
}

/* Warns of the lines that were not rows, now that a further row shows that they lay inside the
 * table. */
static void
account_for_strays (Table *self)
{
  if (self->first_stray > 0 && self->n_stray_rows > 0)
    rs_builder_warn (self->builder,
                     _ ("Line %.0f is not a row. Lines of three words there are taken for damaged "
                        "rows, and each counts as a rank."),
                     (double) self->first_stray);
  else if (self->first_stray > 0)
    rs_builder_warn (
        self->builder,
        _ ("Line %.0f is not a row. If it was one, the ranks after it are misnumbered."),
        (double) self->first_stray);
  self->n_ranks += self->n_stray_rows;
  self->first_stray = self->n_stray_rows = 0;
}

static gboolean
take_words (Table *self, const RsLogLine *line, const Words *words, GError **error)
{
  gboolean is_good = self->algorithm == NULL
                         ? is_row_beyond_doubt (words)
                         : is_row (words, !self->opens_file || !line->terminated);
  gboolean is_damaged = (words->n_printed > 0 && words->n_words <= ROW_WORDS + 1) ||
                        (self->opens_file && !line->terminated && words->n_words < ROW_WORDS);
  self->n_other_lines += !is_good;
  self->gap = is_good || is_damaged ? 0 : self->gap + 1;
  if (!is_good && !is_damaged) {
    if (self->opens_file && self->first_stray == 0)
      self->first_stray = line->number;
    self->n_stray_rows += self->opens_file && words->n_words == ROW_WORDS;
    return TRUE;
  }

  account_for_strays (self);
  int rank = (int) self->n_ranks++;
  if (!is_good) {
    rs_builder_warn (
        self->builder,
        _ ("Line %.0f is not a host, a round trip and an offset, so rank %d is left out."),
        (double) line->number, rank);
    return TRUE;
  }
  if (!rs_check_limit (self->n_ranks, RS_MAX_RANKS, _ ("ranks"), error) ||
      !rs_log_records_grow ((gpointer *) &self->rows, self->n_rows, sizeof (Row), error))
    return FALSE;
  Row *row = &self->rows[self->n_rows++];
  *row = words->row;
  row->rank = rank;
  row->host = g_string_chunk_insert (self->hosts, row->host);
  return TRUE;
}

static gboolean
is_listening (gconstpointer data)
{
  const Log *self = data;
  return !self->has_text || (self->table != NULL && self->table->gap < LONGEST_GAP);
}

static gboolean
take_line (gpointer data, const RsLogLine *line, GError **error)
{
  Log *self = data;
  const char *text = line->text + strspn (line->text, SPACES);
  if (strncmp (text, HEADER, strlen (HEADER)) == 0) {
    if (!finish_table (self, error))
      return FALSE;
    start_table (self, line, text + strlen (HEADER));
    self->has_text = TRUE;
    return TRUE;
  }
  if (text[0] == '\0' || text[0] == '#' || !is_listening (self))
    return TRUE;

  g_autofree char *copy = g_strdup (text);
  Words words = split_words (copy);
  if (self->table == NULL && is_row_beyond_doubt (&words) && words.row.rtt == 0 &&
      words.row.offset == 0)
    start_table (self, line, NULL);
  self->has_text = TRUE;
  return self->table == NULL || take_words (self->table, line, &words, error);
}

static gpointer
start (RsReading *reading, const RsSource *source)
{
  return g_memdup2 (&(Log){ .reading = reading, .source = source }, sizeof (Log));
}

static gboolean
finish (gpointer self, GError **error)
{
  return finish_table (self, error);
}

static void
log_free (gpointer data)
{
  g_clear_pointer (&((Log *) data)->table, table_free);
  g_free (data);
}

static const RsLogSearch search = {
  .signs = (const char *const[]){ HEADER, NULL },
  .start = start,
  .take_line = take_line,
  .is_listening = is_listening,
  .finish = finish,
  .free = log_free,
};

const RsReader rs_mpisync_reader = {
  .id = "mpisync",
  .label = N_ ("mpisync clock offsets"),
  .search = &search,
};
