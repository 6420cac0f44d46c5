#include "core/formats/mpi-logs/romio-calls.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/formats/log-number.h"

#define HEAD "TIMING-"
#define DECIMALS 3
#define LAST_DIGIT 0.001
/* MYREQ is taken for a raw clock reading if it lasts over a second, is this many times longer than
 * every other phase, and makes up NEARLY_ALL of the call. */
#define RAW_CLOCK_FACTOR 100
#define NEARLY_ALL 0.99
/* After this many lines of other text, the rest of a record is not going to come. */
#define LONGEST_GAP 100000

/* Each field's label as printed since 2013, and the short label of the older Blue Gene drivers. */
static const char *const labels[RS_ROMIO_N_FIELDS][2] = {
  [RS_ROMIO_SIZE] = { "SIZE", "SZ" },
  [RS_ROMIO_SEEK] = { "SEEK-avg", "SK-a" },
  [RS_ROMIO_SEEK_MAX] = { "SEEK-max", "SK-m" },
  [RS_ROMIO_LOCAL] = { "LOCAL-avg", "LC-a" },
  [RS_ROMIO_GATHER] = { "GATHER-max", "GA-m" },
  [RS_ROMIO_PATTERN] = { "PATTERN-avg", "AN-a" },
  [RS_ROMIO_FILEDOMAIN] = { "FILEDOMAIN-avg", "FD-a" },
  [RS_ROMIO_PRINTED_MYREQ] = { "MYREQ-avg", "MY-a" },
  [RS_ROMIO_OTHERREQ] = { "OTHERREQ-max", "OT-m" },
  [RS_ROMIO_EXCHANGE] = { "EXCHANGE-max", "EX-m" },
  [RS_ROMIO_RECV_EXCH] = { "EXCHANGE-RECV_EXCH-max" },
  [RS_ROMIO_SETUP] = { "EXCHANGE-SETUP-max" },
  [RS_ROMIO_NET] = { "EXCHANGE-NET-max" },
  [RS_ROMIO_SORT] = { "EXCHANGE-SORT-max" },
  [RS_ROMIO_SIEVE] = { "EXCHANGE-SIEVE-max" },
  [RS_ROMIO_POSIX] = { "POSIX-TIME-avg", "PXT-m" },
  [RS_ROMIO_POSIX_MAX] = { "POSIX-TIME-max" },
  [RS_ROMIO_CONTIG] = { "MPIIO-CONTIG-TIME-avg", "MPT-m" },
  [RS_ROMIO_PRINTED_TIME] = { "MPIIO-STRIDED-TIME-avg", "MPTC-m" },
  [RS_ROMIO_POSIX_RATE] = { "POSIX-BW-avg", "PXB" },
  [RS_ROMIO_CONTIG_RATE] = { "MPI-BW-avg", "MPB" },
  [RS_ROMIO_PRINTED_RATE] = { "MPI-BW-collective-avg", "MPBC" },
};

const char *const rs_romio_signs[] = { HEAD, "MPI-BW-collective-avg:", "MPBC: ", NULL };

RsRomioCalls *
rs_romio_calls_new (RsBuilder *builder)
{
  RsRomioCalls calls = { .builder = builder, .unfinished = g_hash_table_new (NULL, NULL) };
  return g_memdup2 (&calls, sizeof calls);
}

void
rs_romio_calls_free (RsRomioCalls *self)
{
  g_hash_table_unref (self->unfinished);
  g_free (self->items);
  g_free (self);
}

static RsRomioCall *
find_open_call (const RsRomioCalls *self, int rank)
{
  guint place = GPOINTER_TO_UINT (g_hash_table_lookup (self->unfinished, GINT_TO_POINTER (rank)));
  return place > 0 ? &self->items[place - 1] : NULL;
}

/* Takes "TIMING-W,", "TIMING-1 W," or "TIMING-2 W ,", given the text after the dash. */
static gboolean
take_head (RsRomioCalls *self, const RsLogLine *line, const char *text, GError **error)
{
  gboolean is_second_half = text[0] == '2';
  if ((text[0] == '1' || text[0] == '2') && text[1] == ' ')
    text += 2;
  if ((text[0] != 'W' && text[0] != 'R') || text[1 + (text[1] == ' ')] != ',')
    return TRUE;
  gboolean is_write = text[0] == 'W';
  RsRomioCall *call = find_open_call (self, line->rank);
  if (is_second_half && call != NULL && call->is_write == is_write &&
      call->printed < 1U << RS_ROMIO_POSIX)
    return TRUE;

  if (!rs_log_records_grow ((gpointer *) &self->items, self->n, sizeof *call, error))
    return FALSE;
  call = &self->items[self->n++];
  self->lines_since_field = 0;
  *call = (RsRomioCall){ .line = line->number, .is_write = is_write, .damaged = is_second_half };
  for (guint i = 0; i < RS_ROMIO_N_VALUES; i++)
    call->values[i] = NAN;
  g_hash_table_insert (self->unfinished, GINT_TO_POINTER (line->rank), GUINT_TO_POINTER (self->n));
  return TRUE;
}

/* Whether the text up to `end` ends in the label. Other output may run straight into a label, so
 * only what would make it part of a longer label rules it out, as in BLOCK_SIZE. */
static gboolean
ends_with_label (const char *text, const char *end, const char *label)
{
  gsize length = label != NULL ? strlen (label) : G_MAXSIZE;
  if (length > (gsize) (end - text) || memcmp (end - length, label, length) != 0)
    return FALSE;
  const char *start = end - length;
  return start == text || !(g_ascii_isupper (start[-1]) || start[-1] == '_' || start[-1] == '-');
}

/* Returns RS_ROMIO_N_FIELDS when no label ends at the colon. */
static RsRomioValue
find_field (const char *text, const char *colon, gboolean *is_short)
{
  RsRomioValue field = 0;
  for (; field < RS_ROMIO_N_FIELDS; field++) {
    *is_short = ends_with_label (text, colon, labels[field][1]);
    if (*is_short || ends_with_label (text, colon, labels[field][0]))
      break;
  }
  return field;
}

/* Reads a field's value. It fails if the number may have been cut off, which is when it is not
 * followed by a comma and lacks some of its decimals. */
static gboolean
read_value (const char *text, double *value)
{
  RsLogNumber number;
  const char *end = rs_log_number_read (text, &number);
  if (end == NULL)
    return FALSE;
  gboolean is_separated = end[strspn (end, " ")] == ',';
  gboolean is_complete =
      (number.undefined || number.decimals >= DECIMALS) && (*end == '\0' || g_ascii_isspace (*end));
  if (is_separated || is_complete)
    *value = number.value;
  return is_separated || is_complete;
}

static void
take_field (RsRomioCalls *self, const RsLogLine *line, const char *colon)
{
  RsRomioCall *call = find_open_call (self, line->rank);
  gboolean is_short = FALSE;
  if (call == NULL) {
    for (guint i = 0; i < 2; i++)
      if (ends_with_label (line->text, colon, labels[RS_ROMIO_PRINTED_RATE][i]))
        rs_builder_warn (self->builder,
                         _ ("The record that ends on line %.0f has no start; it is left out."),
                         (double) line->number);
    return;
  }
  RsRomioValue field = find_field (line->text, colon, &is_short);
  if (field == RS_ROMIO_N_FIELDS)
    return;
  if ((call->printed & 1U << field) != 0 || !read_value (colon + 1, &call->values[field])) {
    call->damaged = TRUE;
    return;
  }
  call->printed |= 1U << field;
  self->lines_since_field = 0;
  call->over_all_ranks |= is_short;
  if (field == RS_ROMIO_PRINTED_RATE)
    g_hash_table_remove (self->unfinished, GINT_TO_POINTER (line->rank));
}

gboolean
rs_romio_calls_take_line (RsRomioCalls *self, const RsLogLine *line, GError **error)
{
  self->lines_since_field += self->lines_since_field < LONGEST_GAP;
  for (const char *at = line->text; (at = strpbrk (at, "T:")) != NULL; at++) {
    if (*at == ':')
      take_field (self, line, at);
    else if (strncmp (at, HEAD, strlen (HEAD)) == 0 &&
             !take_head (self, line, at + strlen (HEAD), error))
      return FALSE;
  }
  return TRUE;
}

gboolean
rs_romio_calls_expect_more (const RsRomioCalls *self)
{
  return g_hash_table_size (self->unfinished) > 0 && self->lines_since_field < LONGEST_GAP;
}

/* With GPFSMPIO_P2PCONTIG, ROMIO prints readings of the clock in place of the durations of MYREQ
 * and of the whole call. */
static gboolean
holds_raw_clock (const RsRomioCall *call)
{
  const double *values = call->values;
  double myreq = values[RS_ROMIO_PRINTED_MYREQ];
  double whole = values[RS_ROMIO_PRINTED_TIME];
  double longest_other = 1.0 / RAW_CLOCK_FACTOR;
  for (guint field = RS_ROMIO_SEEK; field <= RS_ROMIO_CONTIG; field++)
    if (field != RS_ROMIO_PRINTED_MYREQ)
      longest_other = fmax (longest_other, values[field]);
  return myreq > whole + LAST_DIGIT / 2 ||
         (!(myreq < NEARLY_ALL * whole) && myreq > RAW_CLOCK_FACTOR * longest_other);
}

/* Makes the values that ROMIO did not measure unknown. One dialect marks them with a rate of -1,
 * and the oldest prints zeros. */
static void
blank_unmeasured (RsRomioCall *call)
{
  double *values = call->values;
  call->posix_unmeasured = values[RS_ROMIO_POSIX_RATE] < 0;
  if (call->over_all_ranks && values[RS_ROMIO_POSIX_RATE] == 0 &&
      values[RS_ROMIO_CONTIG_RATE] == 0 && values[RS_ROMIO_POSIX] == 0) {
    values[RS_ROMIO_SEEK] = values[RS_ROMIO_SEEK_MAX] = values[RS_ROMIO_POSIX] = NAN;
    values[RS_ROMIO_POSIX_RATE] = values[RS_ROMIO_CONTIG_RATE] = NAN;
  }
  for (guint rate = RS_ROMIO_POSIX_RATE; rate <= RS_ROMIO_PRINTED_RATE; rate++)
    if (values[rate] < 0)
      values[rate] = NAN;
}

double
rs_romio_ratio (double dividend, double divisor)
{
  return dividend > 0 && divisor > 0 ? dividend / divisor : NAN;
}

static void
derive (RsRomioCall *call)
{
  double *values = call->values;
  blank_unmeasured (call);
  call->raw_clock = holds_raw_clock (call);
  if (!call->raw_clock) {
    values[RS_ROMIO_MYREQ] = values[RS_ROMIO_PRINTED_MYREQ];
    values[RS_ROMIO_TIME] = values[RS_ROMIO_PRINTED_TIME];
    values[RS_ROMIO_BANDWIDTH] = values[RS_ROMIO_PRINTED_RATE];
  }
  double size = values[RS_ROMIO_SIZE];
  values[RS_ROMIO_SLOWEST_TIME] = rs_romio_ratio (size, values[RS_ROMIO_BANDWIDTH]);
  values[RS_ROMIO_IMBALANCE] =
      rs_romio_ratio (values[RS_ROMIO_SLOWEST_TIME], values[RS_ROMIO_TIME]);
  values[RS_ROMIO_POSIX_SLOWEST_TIME] = rs_romio_ratio (size, values[RS_ROMIO_POSIX_RATE]);
  values[RS_ROMIO_POSIX_IMBALANCE] =
      rs_romio_ratio (values[RS_ROMIO_POSIX_SLOWEST_TIME], values[RS_ROMIO_POSIX]);
  values[RS_ROMIO_FILE_SYSTEM_SHARE] =
      rs_romio_ratio (values[RS_ROMIO_BANDWIDTH], values[RS_ROMIO_POSIX_RATE]);
}

static void
warn_about (const RsRomioCall *call, guint number, RsBuilder *builder)
{
  if (call->damaged || (call->printed & 1U << RS_ROMIO_PRINTED_RATE) == 0)
    rs_builder_warn (builder,
                     _ ("Call %u, on line %.0f, is incomplete: its record is cut off or damaged."),
                     number, (double) call->line);
  if (call->raw_clock)
    rs_builder_warn (builder,
                     _ ("Call %u, on line %.0f, holds raw clock readings, as GPFSMPIO_P2PCONTIG "
                        "causes: its MYREQ, whole-call time and collective rate are not used."),
                     number, (double) call->line);
}

void
rs_romio_calls_finish (RsRomioCalls *self)
{
  guint n_kept = 0;
  for (guint i = 0; i < self->n; i++) {
    RsRomioCall *call = &self->items[i];
    if (call->printed == 0) {
      rs_builder_warn (
          self->builder,
          _ ("The record on line %.0f is cut off before its first value; it is left out."),
          (double) call->line);
      continue;
    }
    derive (call);
    warn_about (call, n_kept + 1, self->builder);
    self->items[n_kept++] = *call;
  }
  self->n = n_kept;
}
