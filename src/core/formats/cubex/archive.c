#include "core/formats/cubex/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/formats/cubex/tar.h"

/* Rows are often small, and mostly follow each other. */
#define READ_AHEAD 16384

struct _RsCubeArchive {
  char *path; /* absolute */
  struct stat identity;
  guint8 *inflated; /* all of a gzipped archive, or NULL */
  guint64 size;
  GHashTable *members; /* name -> RsCubeSpan */
};

/* The file is not mapped, because a mapped file that shrinks kills the process. */
struct _RsCubeCursor {
  const RsCubeArchive *archive;
  int descriptor;
  guint8 *buffer;
  guint64 capacity;
  RsCubeSpan held;
};

static gboolean
fail_system (GError **error)
{
  return rs_fail (error, RS_ERROR_IO, "%s", g_strerror (errno));
}

static gboolean
fail_changed (GError **error)
{
  return rs_fail (error, RS_ERROR_IO, _ ("the file has changed since it was opened"));
}

static gboolean
is_same_time (struct timespec a, struct timespec b)
{
  return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

gboolean
rs_cube_cursor_check (const RsCubeCursor *self, GError **error)
{
  const struct stat *then = &self->archive->identity;
  struct stat now;
  if (self->archive->inflated != NULL)
    return TRUE;
  if (fstat (self->descriptor, &now) != 0)
    return fail_system (error);
  return (now.st_dev == then->st_dev && now.st_ino == then->st_ino &&
          now.st_size == then->st_size && is_same_time (now.st_mtim, then->st_mtim) &&
          is_same_time (now.st_ctim, then->st_ctim)) ||
         fail_changed (error);
}

RsCubeCursor *
rs_cube_cursor_new (const RsCubeArchive *archive, GError **error)
{
  g_autoptr (RsCubeCursor) self = g_new (RsCubeCursor, 1);
  *self = (RsCubeCursor){ .archive = archive, .descriptor = -1 };
  /* The path may by now lead to a pipe, which must not block. */
  if (archive->inflated == NULL &&
      (self->descriptor = open (archive->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)) < 0) {
    fail_system (error);
    return NULL;
  }
  return rs_cube_cursor_check (self, error) ? g_steal_pointer (&self) : NULL;
}

void
rs_cube_cursor_free (RsCubeCursor *self)
{
  if (self == NULL)
    return;
  if (self->descriptor >= 0)
    close (self->descriptor);
  g_free (self->buffer);
  g_free (self);
}

static gboolean
refill (RsCubeCursor *self, RsCubeSpan span, GError **error)
{
  guint64 room = MAX (span.size, READ_AHEAD);
  if (room > self->capacity) {
    if (!rs_try_resize ((gpointer *) &self->buffer, room, 1, error))
      return FALSE;
    self->capacity = room;
  }
  self->held = (RsCubeSpan){ span.offset, 0 };
  while (self->held.size < span.size) {
    gssize length = pread (self->descriptor, self->buffer + self->held.size, room - self->held.size,
                           (off_t) (span.offset + self->held.size));
    if (length == 0)
      return fail_changed (error);
    if (length < 0 && errno != EINTR)
      return fail_system (error);
    self->held.size += (guint64) MAX (length, 0);
  }
  return TRUE;
}

const guint8 *
rs_cube_cursor_read (RsCubeCursor *self, RsCubeSpan span, GError **error)
{
  if (self->archive->inflated != NULL)
    return self->archive->inflated + span.offset;
  gboolean is_held = self->buffer != NULL && span.offset >= self->held.offset &&
                     span.offset + span.size <= self->held.offset + self->held.size;
  if (!is_held && !refill (self, span, error))
    return NULL;
  return self->buffer + (span.offset - self->held.offset);
}

static gboolean
is_metric_member (const char *name)
{
  const char *ending = name + strspn (name, "0123456789");
  return ending > name && (g_str_equal (ending, ".data") || g_str_equal (ending, ".index"));
}

static gboolean
is_description_member (const char *name)
{
  return g_str_equal (name, RS_CUBE_ANCHOR) || g_str_equal (name, "remapping.spec");
}

/* A tar header starts with the member's name, padded with NULs. That is all there is to go by in a
 * file that ends before the header does. */
static gboolean
is_cut_in_first_header (const RsSource *source)
{
  if (source->head_length >= RS_TAR_BLOCK || !memchr (source->head, '\0', source->head_length))
    return FALSE;
  g_autofree char *name = g_path_get_basename ((const char *) source->head);
  return is_metric_member (name) || is_description_member (name);
}

gboolean
rs_cube_archive_is_profile (const RsSource *source)
{
  if (is_cut_in_first_header (source))
    return TRUE;
  if (!rs_tar_has_signature (source->head, source->head_length))
    return FALSE;
  /* The anchor usually comes last, far beyond the head, so the first members have to identify the
   * format. */
  RsTarHeader header;
  for (guint64 at = 0; at + RS_TAR_BLOCK <= source->head_length;
       at += rs_tar_member_length (&header)) {
    if (!rs_tar_parse_header (source->head + at, &header))
      break;
    gsize shown = MIN (source->head_length - at - RS_TAR_BLOCK, 7);
    if (is_description_member (header.name) ||
        (is_metric_member (header.name) &&
         memmem (source->head + at + RS_TAR_BLOCK, shown, "CUBEX.", 6) != NULL))
      return TRUE;
  }
  return g_str_has_suffix (source->name, ".cubex");
}

static gboolean
inflate_whole (RsCubeArchive *self, const RsSource *source, RsReading *reading, GError **error)
{
  g_autoptr (RsStream) stream = rs_reading_open_stream (reading, source, error);
  gsize size = 0;
  self->inflated = stream != NULL ? rs_stream_read_all (stream, &size, error) : NULL;
  self->size = size;
  return self->inflated != NULL;
}

static gboolean
identify (RsCubeArchive *self, GError **error)
{
  if (stat (self->path, &self->identity) != 0)
    return fail_system (error);
  self->size = (guint64) self->identity.st_size;
  return TRUE;
}

typedef struct {
  RsCubeArchive *archive;
  RsCubeCursor *cursor;
  gboolean has_next_size;
  guint64 next_size;
} Listing;

/* If a pax extension before this member gave its size, that replaces the size in `header`. */
static gboolean
list_member (Listing *self, RsTarHeader *header, guint64 start, GError **error)
{
  if (self->has_next_size)
    header->size = self->next_size;
  self->has_next_size = FALSE;
  RsCubeSpan span = { start, header->size };
  if (span.size > self->archive->size - start)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("the file is cut off in its member %s: expected %.0f bytes, found %.0f"),
                    header->name, (double) span.size, (double) (self->archive->size - start));

  if (header->is_extension) {
    span.size = MIN (span.size, READ_AHEAD);
    const guint8 *records = rs_cube_cursor_read (self->cursor, span, error);
    if (records == NULL)
      return FALSE;
    self->has_next_size = rs_tar_find_extended_size (records, span.size, &self->next_size);
  } else if (header->is_file &&
             (is_metric_member (header->name) || g_str_equal (header->name, RS_CUBE_ANCHOR))) {
    g_hash_table_insert (self->archive->members, g_strdup (header->name),
                         g_memdup2 (&span, sizeof span));
  }
  return TRUE;
}

static gboolean
fail_on_header (RsCubeSpan span, GError **error)
{
  if (span.size < RS_TAR_BLOCK)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("the file is cut off in a tar header, after %.0f bytes"),
                    (double) (span.offset + span.size));
  return rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("at byte %.0f: expected a tar header, found damaged data"),
                  (double) span.offset);
}

static gboolean
list_members (RsCubeArchive *self, RsReading *reading, GError **error)
{
  g_autoptr (RsCubeCursor) cursor = rs_cube_cursor_new (self, error);
  if (cursor == NULL)
    return FALSE;
  Listing listing = { .archive = self, .cursor = cursor };
  gboolean follows_zeros = FALSE;
  for (guint64 at = 0; at < self->size;) {
    RsCubeSpan span = { at, MIN (RS_TAR_BLOCK, self->size - at) };
    const guint8 *block = rs_cube_cursor_read (cursor, span, error);
    if (block == NULL || !rs_reading_advance (reading, 0, error))
      return FALSE;
    /* Zero blocks do not end the archive: CubeWriter puts some between members. */
    RsTarHeader header = { 0 };
    gboolean is_zero = rs_tar_is_zero (block, span.size);
    if (!is_zero && (span.size < RS_TAR_BLOCK || !rs_tar_parse_header (block, &header)))
      return (follows_zeros && rs_cube_archive_find (self, RS_CUBE_ANCHOR) != NULL) ||
             fail_on_header (span, error);
    if (!is_zero && !list_member (&listing, &header, at + RS_TAR_BLOCK, error))
      return FALSE;
    follows_zeros = is_zero;
    at += rs_tar_member_length (&header);
  }
  return rs_cube_archive_find (self, RS_CUBE_ANCHOR) != NULL ||
         rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("the archive ends without its member %s; it may be cut off"), RS_CUBE_ANCHOR);
}

RsCubeArchive *
rs_cube_archive_open (const RsSource *source, RsReading *reading, GError **error)
{
  RsCubeArchive *self = g_new0 (RsCubeArchive, 1);
  g_autofree char *here = g_get_current_dir ();
  self->path = g_build_filename (g_path_is_absolute (source->path) ? "" : here, source->path, NULL);
  self->members = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  rs_reading_set_source (reading, source);
  if ((source->gzipped ? inflate_whole (self, source, reading, error) : identify (self, error)) &&
      list_members (self, reading, error))
    return self;
  rs_cube_archive_free (self);
  return NULL;
}

void
rs_cube_archive_free (RsCubeArchive *self)
{
  if (self == NULL)
    return;
  g_hash_table_unref (self->members);
  g_free (self->inflated);
  g_free (self->path);
  g_free (self);
}

gboolean
rs_cube_archive_is_in_memory (const RsCubeArchive *self)
{
  return self->inflated != NULL;
}

const RsCubeSpan *
rs_cube_archive_find (const RsCubeArchive *self, const char *name)
{
  return g_hash_table_lookup (self->members, name);
}
