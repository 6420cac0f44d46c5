/* Turns a file's text into UTF-8. The charset is what a byte-order mark or the user names, or else
 * UTF-8; it is never guessed. Bytes that are invalid in it become U+FFFD. */
#pragma once

#include <glib.h>

/* How one file's text is encoded. Threads may share it. */
typedef struct {
  char *charset;     /* NULL for UTF-8 */
  gsize mark_length; /* the length of the byte-order mark, or 0 */
  int found_invalid; /* atomic: some decoded text had invalid bytes */
} RsEncoding;

/* Fails with RS_ERROR_USAGE unless GLib can convert from this charset. NULL and "" mean UTF-8. */
gboolean rs_encoding_check_name (const char *charset, GError **error);

/* A byte-order mark at the start of `head` overrides `charset`. The charset must have passed
 * rs_encoding_check_name. */
RsEncoding *rs_encoding_new (const guint8 *head, gsize head_length, const char *charset);
void rs_encoding_free (RsEncoding *self);

/* Decodes text that lies inside a binary file, up to its first NUL. `length` may be -1. */
char *rs_encoding_decode (RsEncoding *self, const char *bytes, gssize length);

/* Checks text that should already be UTF-8. Returns NULL if it is valid, and otherwise a copy with
 * the invalid bytes replaced. */
char *rs_encoding_mend (RsEncoding *self, const char *text, gsize length);

/* Converts a text that arrives in pieces, which may end inside a character. */
typedef struct _RsConverter RsConverter;

/* The encoding must have a charset, and outlive the converter. */
RsConverter *rs_converter_new (RsEncoding *encoding);
void rs_converter_free (RsConverter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsConverter, rs_converter_free)

void rs_converter_append (RsConverter *self, const void *piece, gsize length, GString *utf8);
/* Call this after the last piece. A character that is still incomplete counts as invalid. */
void rs_converter_finish (RsConverter *self, GString *utf8);
