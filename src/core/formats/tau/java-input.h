/* Reads what Java's DataOutputStream wrote. After the first failure everything reads as 0 or as an
 * empty string, so that a caller need only check in its loops and at its end. */
#pragma once

#include "core/io/stream.h"

typedef struct {
  RsStream *stream;
  RsEncoding *encoding;
  const char *section; /* translated, for errors: what is being read */
  guint64 offset;
  GError *error;
} RsJavaInput;

gint32 rs_java_read_int (RsJavaInput *self);
double rs_java_read_double (RsJavaInput *self);
/* A new string of valid UTF-8. */
char *rs_java_read_string (RsJavaInput *self);
/* Reads an int, and fails unless it lies between `least` and `most`. Returns `least` on failure. */
gint32 rs_java_read_int_in (RsJavaInput *self, gint32 least, gint32 most);

void rs_java_skip (RsJavaInput *self, guint64 size);
/* Reads the rest of the stream, which verifies a gzip checksum. */
void rs_java_skip_to_end (RsJavaInput *self);
