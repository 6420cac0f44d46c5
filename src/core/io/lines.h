/* Reads a text file line by line, whatever its line ends and encoding. */
#pragma once

#include "core/io/stream.h"

#define RS_MAX_LINE_LENGTH (64 << 20)

typedef struct _RsLines RsLines;

/* Takes ownership of the stream, which must have been opened with an encoding. */
RsLines *rs_lines_new (RsStream *stream);
void rs_lines_free (RsLines *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsLines, rs_lines_free)

/* Returns the next line as valid UTF-8, without its LF, CRLF or CR, and with NULs replaced by
 * spaces. The caller may modify it, and it lasts until the next call. Returns NULL at the end of
 * the file, or with `error` set. */
char *rs_lines_next (RsLines *self, GError **error);

#define RS_FIND_MARGIN 64

/* A piece of unread text to search. It holds many lines, with their line ends and any NULs. A match
 * must start in [from, to), but may reach up to `end`. */
typedef struct {
  const char *start; /* the start of the line that holds `from` */
  const char *from;
  const char *to;
  /* Points to a NUL, RS_FIND_MARGIN bytes after `to` unless the file ends sooner. */
  const char *end;
} RsTextRange;

/* Returns the first match in the range, or NULL. */
typedef const char *(*RsFindFunc) (const RsTextRange *range, gpointer data);

/* Skips to the start of the line in which `find` has a match. Without a match, it skips all
 * complete lines. Of a very long line it keeps at most the last MiB before the match, which bounds
 * the memory used. */
gboolean rs_lines_skip_to (RsLines *self, RsFindFunc find, gpointer data, GError **error);

/* The number of the line last returned, counting from 1. */
guint64 rs_lines_number (const RsLines *self);
/* Returns FALSE if the line last returned had no line end, which means that it may have been cut
 * off. */
gboolean rs_lines_was_terminated (const RsLines *self);

/* Like rs_stream_read, for the text after the line last returned. */
gssize rs_lines_read_rest (RsLines *self, void *buffer, gsize size, GError **error);
