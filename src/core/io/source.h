/* An input file and its first bytes (its head), from which the readers tell its format. */
#pragma once

#include "core/io/encoding.h"

#define RS_SOURCE_HEAD_SIZE 65536

typedef struct {
  char *path;
  char *name;     /* the last part of the path */
  guint64 size;   /* on disk */
  gboolean named; /* the user named this very file, and not a folder that holds it */
  gboolean gzipped;
  gboolean looks_like_utf16; /* but has no byte-order mark; only used to give advice */
  const char *archive;       /* "tar", "zip", "xz" and so on, if it starts like one; else NULL */
  RsEncoding *encoding;

  /* The head is freed once the format is known, so that a large folder takes little memory. */
  guint8 *head; /* up to RS_SOURCE_HEAD_SIZE bytes, after gunzip */
  gsize head_length;
  /* The head as a string, with NULs replaced by spaces. NULL for archives and binary data. */
  char *text_head;
} RsSource;

/* Fails unless the path is a regular file that is not empty. The error does not name the file.
 * `charset` must be NULL, or have passed rs_encoding_check_name. */
RsSource *rs_source_new (const char *path, const char *charset, GError **error);
void rs_source_drop_head (RsSource *self);
void rs_source_free (RsSource *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsSource, rs_source_free)

/* Converts a name or other text from inside a binary file, up to its first NUL, to a new UTF-8
 * string. `length` may be -1. Any thread may call this. Invalid bytes give the run a warning. */
char *rs_source_decode (const RsSource *self, const char *bytes, gssize length);

/* The text of a small file as UTF-8, with NULs as spaces. If the text is longer than `most` bytes,
 * it is cut there and `is_whole` is FALSE. */
char *rs_source_read_text (const RsSource *self, gsize most, gboolean *is_whole, GError **error);
