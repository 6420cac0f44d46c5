/* The search does not look at every byte. It takes a sample of four bytes every `stride` bytes. The
 * stride is short enough that any occurrence of a string contains a whole sample, which starts
 * within the string's first `stride` bytes. A hash table of those four-byte pieces of all the
 * strings tells where a full comparison is worthwhile. */
#include "core/io/string-search.h"

#include <string.h>

#define SAMPLE_SIZE RS_SHORTEST_SEARCHED_STRING
#define HASH_BITS 14
#define MAX_STRIDE 8

typedef struct {
  const char *string;
  gsize length;
  gsize offset; /* of the sample in the string */
  guint16 next; /* the next entry with the same hash, or 0 */
} Entry;

struct _RsStringSearch {
  gsize stride;
  Entry *entries; /* numbered from 1; `stride` of them for each string */
  guint n_strings;
  gsize longest;
  gboolean is_first_byte[256];
  guint16 first_entries[1 << HASH_BITS];
};

static inline guint
hash_sample (const char *bytes)
{
  guint32 sample;
  memcpy (&sample, bytes, sizeof sample);
  return (sample * 0x9E3779B1U) >> (32 - HASH_BITS);
}

RsStringSearch *
rs_string_search_new (const char *const *strings, guint n_strings)
{
  g_assert (n_strings < G_MAXUINT16 / MAX_STRIDE);
  RsStringSearch *self = g_new0 (RsStringSearch, 1);
  self->stride = MAX_STRIDE;
  self->n_strings = n_strings;
  for (guint i = 0; i < n_strings; i++) {
    g_assert (strlen (strings[i]) >= SAMPLE_SIZE);
    self->stride = MIN (self->stride, strlen (strings[i]) - SAMPLE_SIZE + 1);
    self->longest = MAX (self->longest, strlen (strings[i]));
    self->is_first_byte[(guchar) strings[i][0]] = TRUE;
  }
  self->entries = g_new (Entry, 1 + n_strings * self->stride);
  guint16 number = 0;
  for (guint i = 0; i < n_strings; i++) {
    for (gsize offset = 0; offset < self->stride; offset++) {
      guint16 *first = &self->first_entries[hash_sample (strings[i] + offset)];
      self->entries[++number] = (Entry){ strings[i], strlen (strings[i]), offset, *first };
      *first = number;
    }
  }
  return self;
}

void
rs_string_search_free (RsStringSearch *self)
{
  if (self == NULL)
    return;
  g_free (self->entries);
  g_free (self);
}

static const char *
match_around (const RsStringSearch *self, const char *text, gsize length, gsize sample)
{
  guint number = self->first_entries[hash_sample (text + sample)];
  for (; number != 0; number = self->entries[number].next) {
    const Entry *entry = &self->entries[number];
    gsize start = sample - entry->offset;
    if (entry->offset <= sample && entry->length <= length - start &&
        memcmp (text + start, entry->string, entry->length) == 0)
      return text + start;
  }
  return NULL;
}

const char *
rs_string_search_find (const RsStringSearch *self, const char *text, gsize length)
{
  const guint16 *firsts = self->first_entries;
  gsize stride = self->stride;
  for (gsize at = 0; at + SAMPLE_SIZE <= length; at += stride) {
    /* Nearly all samples match nothing, so four are tested at once. */
    while (at + 4 * stride + SAMPLE_SIZE <= length &&
           (firsts[hash_sample (text + at)] | firsts[hash_sample (text + at + stride)] |
            firsts[hash_sample (text + at + 2 * stride)] |
            firsts[hash_sample (text + at + 3 * stride)]) == 0)
      at += 4 * stride;
    const char *match = match_around (self, text, length, at);
    if (match != NULL)
      return match;
  }
  return NULL;
}

gsize
rs_string_search_measure_cut (const RsStringSearch *self, const char *text, gsize length)
{
  for (gsize kept = MIN (length, self->longest); kept > 0; kept--) {
    const char *start = text + length - kept;
    for (guint i = 0; self->is_first_byte[(guchar) *start] && i < self->n_strings; i++) {
      const Entry *entry = &self->entries[1 + i * self->stride];
      if (entry->string[0] == *start && kept < entry->length &&
          memcmp (start, entry->string, kept) == 0)
        return kept;
    }
  }
  return 0;
}
