#include "core/formats/table/header.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/base/error.h"
#include "core/formats/table/csv.h"
#include "core/formats/table/numbers.h"

#define MAX_TITLE_LINES 100
#define MAX_COLUMNS 1000

#define N_CHOICES 3

/* The names that each field may have, as lists in order of preference. A later list is tried only
 * if no column has a name from an earlier one. */
static const struct {
  const char *const *names[N_CHOICES];
} fields[RS_N_FIELDS] = {
  [RS_FIELD_TIME] = { { RS_WORDS ("time", "seconds"),
                        RS_WORDS ("total_time", "time_total", "totaltime", "wall_time", "walltime",
                                  "elapsed", "elapsed_time", "time_elapsed", "runtime", "run_time",
                                  "execution_time", "exec_time", "executiontime", "time_taken",
                                  "duration"),
                        RS_WORDS ("mean_time", "avg_time", "average_time", "time_mean",
                                  "time_avg") } },
  [RS_FIELD_OWN_TIME] = { { RS_WORDS ("own_time") } },
  [RS_FIELD_REGION] = { { RS_WORDS ("region", "path") } },
  [RS_FIELD_RANK] = { { RS_WORDS ("rank"), RS_WORDS ("mpi_rank") } },
  [RS_FIELD_RANKS] = { { RS_WORDS ("ranks", "np", "procs"),
                         RS_WORDS ("nranks", "n_ranks", "num_ranks", "mpi_ranks", "nproc", "nprocs",
                                   "n_procs", "numprocs", "num_procs", "mpi_procs", "processes",
                                   "n_processes", "num_processes", "numprocesses", "mpi_processes",
                                   "number_of_processes", "processors", "num_processors", "ntasks",
                                   "nprocesses", "num_proc", "n_proc", "mpi_tasks", "process_count",
                                   "number_of_ranks") } },
  [RS_FIELD_THREAD] = { { RS_WORDS ("thread") } },
  [RS_FIELD_HOST] = { { RS_WORDS ("host"), RS_WORDS ("hostname") } },
  [RS_FIELD_CALLS] = { { RS_WORDS ("calls") } },
  [RS_FIELD_STEP] = { { RS_WORDS ("step") } },
  [RS_FIELD_CLASS] = { { RS_WORDS ("class") } },
  [RS_FIELD_RUN] = { { RS_WORDS ("run") } },
  [RS_FIELD_SOURCE] = { { RS_WORDS ("source") } },
  [RS_FIELD_LINE] = { { RS_WORDS ("line") } },
};

void
rs_table_header_free (RsTableHeader *self)
{
  if (self == NULL)
    return;
  g_clear_error (&self->fault);
  g_array_unref (self->headings);
  g_free (self);
}

static void
assign (RsTableHeader *self, RsField field, guint column)
{
  if (!rs_table_has (self, field))
    self->column[field] = column;
  else if (self->fault == NULL)
    (void) rs_fail (&self->fault, RS_ERROR_DAMAGED,
                    _ ("line %.0f: either of the columns “%s” and “%s” could be “%s”; rename one"),
                    (double) self->line, rs_table_heading (self, self->column[field])->label,
                    rs_table_heading (self, column)->label, fields[field].names[0][0]);
}

static gboolean
has_time (const RsTableHeader *self)
{
  return rs_table_has (self, RS_FIELD_TIME) || rs_table_has (self, RS_FIELD_OWN_TIME);
}

static void
assign_by_name (RsTableHeader *self, guint choice)
{
  for (RsField field = 0; field < RS_N_FIELDS; field++) {
    const char *const *names = fields[field].names[choice];
    if (names == NULL || rs_table_has (self, field) ||
        (choice > 0 && field == RS_FIELD_TIME && has_time (self)))
      continue;
    for (guint c = 0; c < self->headings->len; c++)
      if (g_strv_contains (names, rs_table_heading (self, c)->id))
        assign (self, field, c);
  }
}

/* When no column has a known name for the time, takes the only column that is some kind of time. A
 * column with an unknown unit, such as "time (cycles)", gives an error that lists the units. */
static void
find_other_time (RsTableHeader *self)
{
  for (guint c = 0; c < self->headings->len; c++)
    if (rs_table_heading (self, c)->divisor > 0)
      assign (self, RS_FIELD_TIME, c);
  for (guint c = 0; c < self->headings->len && !has_time (self); c++) {
    if (!g_str_has_prefix (rs_table_heading (self, c)->id, "time_"))
      continue;
    self->column[RS_FIELD_TIME] = c;
    g_clear_error (&self->fault);
    (void) rs_fail (&self->fault, RS_ERROR_DAMAGED,
                    _ ("line %.0f: expected a column “time”, perhaps with one of the units s, ms, "
                       "us, ns, minutes and hours, found “%s”"),
                    (double) self->line, rs_table_heading (self, c)->label);
  }
}

/* Some fields make sense only beside ranks or regions. Without those, their columns are treated
 * like any other, so that "thread" or "class" can be a parameter. */
static void
drop_unusable_fields (RsTableHeader *self)
{
  guint *column = self->column;
  gboolean has_regions = rs_table_has (self, RS_FIELD_REGION);
  if (!rs_table_has (self, RS_FIELD_RANK))
    column[RS_FIELD_HOST] = RS_NO_FIELD;
  if (!rs_table_has (self, RS_FIELD_RANK) && !has_regions)
    column[RS_FIELD_THREAD] = RS_NO_FIELD;
  if (!has_regions)
    column[RS_FIELD_CLASS] = RS_NO_FIELD;
  if (!has_regions || !rs_table_has (self, RS_FIELD_SOURCE) || !rs_table_has (self, RS_FIELD_LINE))
    column[RS_FIELD_SOURCE] = column[RS_FIELD_LINE] = RS_NO_FIELD;
}

static RsTableHeader *
try_header (const char *line, guint64 number, char separator)
{
  g_autoptr (RsCsv) csv = strchr (line, separator) != NULL ? rs_csv_new (separator) : NULL;
  const GPtrArray *cells = csv != NULL ? rs_csv_add_line (csv, line) : NULL;
  if (cells == NULL || cells->len < 2 || cells->len > MAX_COLUMNS)
    return NULL;
  g_autoptr (RsTableHeader) self = g_new0 (RsTableHeader, 1);
  self->line = number;
  self->separator = separator;
  self->headings = g_array_new (FALSE, FALSE, sizeof (RsHeading));
  g_array_set_clear_func (self->headings, (GDestroyNotify) rs_heading_clear);
  for (guint c = 0; c < cells->len; c++) {
    RsHeading heading = rs_heading_read (cells->pdata[c]);
    g_array_append_val (self->headings, heading);
  }
  for (RsField field = 0; field < RS_N_FIELDS; field++)
    self->column[field] = RS_NO_FIELD;
  for (guint choice = 0; choice < N_CHOICES; choice++)
    assign_by_name (self, choice);
  if (!has_time (self))
    find_other_time (self);
  drop_unusable_fields (self);
  return has_time (self) ? g_steal_pointer (&self) : NULL;
}

/* Tries every separator and takes the one that gives the most columns, since a column's name may
 * contain one of the others. */
static RsTableHeader *
read_header (const char *line, guint64 number)
{
  RsTableHeader *best = NULL;
  if (!rs_heading_may_be_in (line))
    return NULL;
  for (const char *separator = RS_TABLE_SEPARATORS; *separator != '\0'; separator++) {
    g_autoptr (RsTableHeader) header = try_header (line, number, *separator);
    if (header != NULL && (best == NULL || header->headings->len > best->headings->len)) {
      rs_table_header_free (best);
      best = g_steal_pointer (&header);
    }
  }
  return best;
}

static gboolean
has_heading (const RsTableHeader *self, const char *id)
{
  for (guint c = 0; c < self->headings->len; c++)
    if (g_str_equal (rs_table_heading (self, c)->id, id))
      return TRUE;
  return FALSE;
}

/* Rankscope's own CSV exports also have times, but must not open as runs. Each list below is a set
 * of columns that only an export has. */
static gboolean
is_export (const RsTableHeader *self)
{
  const char *const *const kinds[] = {
    RS_WORDS ("interval", "level"),           RS_WORDS ("interval", "name"),
    RS_WORDS ("file", "format", "intervals"), RS_WORDS ("series", "repeats", "ideal"),
    RS_WORDS ("series", "points", "misfit"),  RS_WORDS ("series", "whole", "unattributed"),
    RS_WORDS ("repeats", "delta", "verdict"), RS_WORDS ("base_time", "delta"),
    RS_WORDS ("host", "lost_time"),           RS_WORDS ("host", "useful_time"),
    RS_WORDS ("host", "productive_time"),
  };
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    const char *const *id = kinds[i];
    while (*id != NULL && has_heading (self, *id))
      id++;
    if (*id == NULL)
      return TRUE;
  }
  return FALSE;
}

static gboolean
has_ranks_or_regions (const RsTableHeader *self)
{
  return rs_table_has (self, RS_FIELD_REGION) || rs_table_has (self, RS_FIELD_RANK) ||
         rs_table_has (self, RS_FIELD_RANKS);
}

/* Whether the line is a row of data, judging by a digit in the column of time. If so, this also
 * marks the header as doubtful when that column looks like the simulated time against which a
 * program lists its results: it comes first, starts at 0, or is not a plain number. */
static gboolean
take_first_row (RsTableHeader *self, const char *line)
{
  guint column = MIN (self->column[RS_FIELD_TIME], self->column[RS_FIELD_OWN_TIME]);
  g_autoptr (RsCsv) csv = rs_csv_new (self->separator);
  const GPtrArray *cells = rs_csv_add_line (csv, line);
  const char *cell = cells != NULL && column < cells->len ? cells->pdata[column] : "";
  if (cells == NULL || cells->len < 2 || !g_ascii_isdigit (cell[strspn (cell, "+-.,")]))
    return FALSE;
  RsWrittenNumber time = rs_written_number_read (cell);
  self->is_doubtful =
      !has_ranks_or_regions (self) && (column == 0 || time.marks == 0 || time.with_point == 0);
  return TRUE;
}

/* Looks for the header in the first lines. A title may look like a header too, so the last
 * candidate before a row of data counts. A comment can be the header, since NumPy writes it so. */
static RsTableHeader *
search (const char *head)
{
  g_autoptr (RsTableHeader) header = NULL;
  gboolean is_comment = FALSE;
  guint n_passed = 0;
  for (guint64 number = 1; *head != '\0' && n_passed < MAX_TITLE_LINES; number++) {
    gsize length = strcspn (head, "\r\n");
    g_autofree char *line = g_strndup (head, length);
    head += length + (head[length] != '\0') + g_str_has_prefix (head + length, "\r\n");
    gboolean starts_with_hash = line[strspn (line, " ")] == '#';
    if (header != NULL && !starts_with_hash && take_first_row (header, line))
      return g_steal_pointer (&header);
    n_passed += !starts_with_hash && line[strspn (line, " " RS_TABLE_SEPARATORS)] != '\0';
    RsTableHeader *later =
        header == NULL || is_comment || !starts_with_hash ? read_header (line, number) : NULL;
    if (later != NULL) {
      rs_table_header_free (header);
      header = later;
      is_comment = starts_with_hash;
    }
  }
  if (header == NULL || is_comment || !has_ranks_or_regions (header))
    return NULL;
  /* No row of data follows, so this may be the source code of a program that prints such a
   * table. */
  header->is_doubtful = TRUE;
  return g_steal_pointer (&header);
}

RsTableHeader *
rs_table_header_find (const char *head)
{
  RsTableHeader *self = search (head);
  if (self != NULL && is_export (self)) {
    self->is_doubtful = TRUE;
    g_clear_error (&self->fault);
    (void) rs_fail (&self->fault, RS_ERROR_UNRECOGNISED,
                    _ ("not a timing file, but a table of results from Rankscope; open the run "
                       "that it was made from"));
  }
  return self;
}
