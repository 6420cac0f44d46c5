#include "core/formats/dvm/container.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/dvm/packed.h"

#define SIGNATURE_SIZE 10
#define LENGTH_DIGITS 10
#define MAX_PIECES_TO_SIGNATURE 8

/* A block starts with five shorts: the number 1 and the sizes of four C types. Any plausible size
 * is accepted here, so that a wrong one is reported as damage and not as an unknown format. */
static gboolean
starts_a_block (const guint8 *head, gsize length)
{
  if (length < SIGNATURE_SIZE)
    return FALSE;
  gsize low = head[0] == 0 ? 1 : 0;
  for (gsize i = 0; i < SIGNATURE_SIZE; i += 2)
    if (head[i + 1 - low] != 0 || head[i + low] == 0 || head[i + low] > 16)
      return FALSE;
  return head[low] == 1;
}

/* An sts.gz+ file starts with three decimal numbers, each ended by a NUL: the block size, the
 * number of ranks, and the first rank's compressed length, padded to ten digits. */
static gboolean
starts_packed_ranks (const guint8 *head, gsize length)
{
  gsize at = 0;
  gsize digits[3] = { 0 };
  for (guint number = 0; number < G_N_ELEMENTS (digits); number++) {
    for (; at < length && g_ascii_isdigit (head[at]); at++)
      digits[number]++;
    if (at == length)
      return number == 2 && digits[0] > 1;
    if (digits[number] == 0 || head[at++] != '\0')
      return FALSE;
  }
  /* This rules out a text of digits in UTF-16, where each digit is followed by a NUL too. */
  return digits[0] > 1 || digits[2] == LENGTH_DIGITS;
}

static gboolean
starts_gzipped_block (const guint8 *head, gsize length)
{
  if (length < 2 || memcmp (head, "\x1f\x8b", 2) != 0)
    return FALSE;
  g_autoptr (RsInflater) inflater =
      rs_inflater_new (&rs_zlib_decoder, RS_WRAPPER_GZIP, head, length, NULL);
  RsPiece piece = { 0 };
  for (guint i = 0; inflater != NULL && piece.length == 0 && i < MAX_PIECES_TO_SIGNATURE; i++)
    if (!rs_inflater_next (inflater, &piece, NULL))
      return FALSE;
  return piece.bytes != NULL && starts_a_block (piece.bytes, piece.length);
}

RsDvmContainer
rs_dvm_detect_container (const guint8 *head, gsize length)
{
  if (starts_a_block (head, length))
    return RS_DVM_STS;
  if (starts_packed_ranks (head, length))
    return RS_DVM_STS_GZ_PLUS;
  return starts_gzipped_block (head, length) ? RS_DVM_STS_GZ : RS_DVM_NOT_A_CONTAINER;
}

static gboolean
read_blocks (RsDvmCursor *cursor, GPtrArray *ranks, GError **error)
{
  guint rank_count = 0;
  do {
    RsDvmRank *rank = rs_dvm_rank_read (cursor, 0, error);
    if (rank == NULL)
      return rs_dvm_blame_rank (ranks->len, error);
    g_ptr_array_add (ranks, rank);
    rank_count = ranks->len == 1 ? rank->rank_count : rank_count;
    if (!rs_dvm_check_rank_count (rank, rank_count, error))
      return rs_dvm_blame_rank (ranks->len - 1, error);
    cursor->most_bytes -= cursor->offset;
  } while (ranks->len < rank_count);
  return rs_dvm_cursor_finish (cursor, error) || rs_dvm_blame_rank (ranks->len - 1, error);
}

static gboolean
read_gzipped_blocks (RsDvmCursor *cursor, GBytes *gzip, GPtrArray *ranks, GError **error)
{
  gsize size = 0;
  const guint8 *bytes = g_bytes_get_data (gzip, &size);
  cursor->inflater = rs_inflater_new (rs_fastest_decoder (), RS_WRAPPER_GZIP, bytes, size, error);
  cursor->most_bytes = (guint64) size * RS_MAX_INFLATION;
  return cursor->inflater != NULL && read_blocks (cursor, ranks, error);
}

static GBytes *
load_file (const RsSource *source, GError **error)
{
  char *bytes = NULL;
  gsize size = 0;
  if (!rs_check_memory ((double) source->size, error) ||
      !g_file_get_contents (source->path, &bytes, &size, error))
    return NULL;
  return g_bytes_new_take (bytes, size);
}

/* For an sts.gz that someone gzipped again. */
static GBytes *
load_gunzipped (const RsSource *source, GError **error)
{
  g_autoptr (RsStream) stream = rs_stream_open (source->path, NULL, error);
  gsize size = 0;
  guint8 *bytes = stream != NULL ? rs_stream_read_all (stream, &size, error) : NULL;
  return bytes != NULL ? g_bytes_new_take (bytes, size) : NULL;
}

/* The loader has freed the source's head by now, so it is read once more. */
static gboolean
detect_again (const RsSource *source, RsDvmContainer *container, GError **error)
{
  g_autoptr (RsSource) fresh = rs_source_new (source->path, NULL, error);
  if (fresh == NULL)
    return FALSE;
  *container = rs_dvm_detect_container (fresh->head, fresh->head_length);
  return *container != RS_DVM_NOT_A_CONTAINER ||
         rs_fail (error, RS_ERROR_DAMAGED, _ ("the file changed while it was being read"));
}

GPtrArray *
rs_dvm_read_container (RsReading *reading, const RsSource *source, RsDvmContainer *container,
                       GError **error)
{
  if (!detect_again (source, container, error))
    return NULL;
  g_autoptr (GPtrArray) ranks = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_dvm_rank_free);
  RsDvmBudget budget = { rs_reading_get_cancellable (reading), source->size, 0, 0 };
  g_autoptr (RsStream) stream = NULL;
  g_autoptr (GBytes) gzip = NULL;
  g_auto (RsDvmCursor) cursor = { .budget = &budget, .reading = reading };
  gboolean done = FALSE;

  if (*container == RS_DVM_STS_GZ_PLUS) {
    done = rs_dvm_read_packed_ranks (reading, source, &budget, ranks, error);
  } else if (*container == RS_DVM_STS_GZ || source->gzipped) {
    gzip = *container == RS_DVM_STS_GZ ? load_gunzipped (source, error) : load_file (source, error);
    *container = RS_DVM_STS_GZ;
    done = gzip != NULL && read_gzipped_blocks (&cursor, gzip, ranks, error);
  } else {
    stream = rs_reading_open_stream (reading, source, error);
    cursor.stream = stream;
    cursor.most_bytes = source->size;
    done = stream != NULL && read_blocks (&cursor, ranks, error);
  }
  return done ? g_steal_pointer (&ranks) : NULL;
}
