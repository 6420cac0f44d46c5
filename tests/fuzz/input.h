/* A fuzzer's input is one string of bytes that stands for the files of a run.
 *
 * Byte 0xF7 and a 16-bit count stand for that many zeros, so that mutations hit what matters in a
 * sparse file. A count of 0 starts the next part: another file, a DVM rank, or a member of a Cube
 * archive. The last two are then packed with sound lengths and checksums, so that mutations get
 * past those. Plain text stands for itself. */
#pragma once

#include "core/formats/load.h"

/* Appends bytes to an input's last part, or ends that part. */
void rs_fuzz_input_append (GByteArray *input, const void *bytes, gsize length);
void rs_fuzz_input_end_part (GByteArray *input);

/* Writes the input's files into an empty folder, loads that, and empties it again. */
RsLoaded *rs_fuzz_input_load (const char *format, const guint8 *input, gsize length,
                              const char *folder);

/* Sound inputs for a reader, as GByteArrays, then those in tests/fuzz/inputs/FORMAT. */
GPtrArray *rs_fuzz_seeds (const char *format, const char *project_folder);
