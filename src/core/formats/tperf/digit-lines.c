#include "core/formats/tperf/digit-lines.h"

#ifdef __x86_64__

#include <emmintrin.h>

#define VECTOR 16
#define STRETCH 64

/* Returns a bit for each of the next STRETCH bytes, which is set if the byte is not a digit. With
 * all the line ends known at once, the processor can convert several lines in parallel. Otherwise
 * each line would have to wait until the length of the one before is known. */
static inline guint64
find_non_digits (const char *text)
{
  guint64 found = 0;
  for (guint i = 0; i < STRETCH; i += VECTOR) {
    /* This addition maps '0' to '9' onto the ten lowest signed values, so one comparison tests both
     * bounds. */
    __m128i bytes =
        _mm_add_epi8 (_mm_loadu_si128 ((const void *) (text + i)), _mm_set1_epi8 (128 - '0'));
    found |= (guint64) _mm_movemask_epi8 (_mm_cmpgt_epi8 (bytes, _mm_set1_epi8 (-128 + 9))) << i;
  }
  return found;
}

/* Converts the `n_digits` digits before `end`, by combining them into numbers of two, four and then
 * eight digits. */
static inline guint64
convert (const char *end, gsize n_digits)
{
  static const guint8 keep[2 * VECTOR] = {
    [VECTOR] = 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15,
  };
  __m128i digits = _mm_and_si128 (_mm_loadu_si128 ((const void *) (end - VECTOR)),
                                  _mm_loadu_si128 ((const void *) (keep + n_digits)));
  __m128i pairs = _mm_srli_epi16 (_mm_mullo_epi16 (digits, _mm_set1_epi16 (10 << 8 | 1)), 8);
  __m128i fours = _mm_madd_epi16 (pairs, _mm_set1_epi32 (1 << 16 | 100));
  __m128i eights =
      _mm_madd_epi16 (_mm_packs_epi32 (fours, fours), _mm_set1_epi32 (1 << 16 | 10000));
  guint64 halves = (guint64) _mm_cvtsi128_si64 (eights);
  return (halves & G_MAXUINT32) * 100000000 + (halves >> 32);
}

gsize
rs_tperf_scan_digit_lines (const char *start, const char *at, const char *end, guint64 *values,
                           gsize n, gsize *length)
{
  const char *first = at;
  gsize count = 0;
  gboolean plain = at - start >= VECTOR && at < end && *at == '\n';
  for (const char *stretch = at + 1; plain && end - stretch >= STRETCH; stretch += STRETCH) {
    for (guint64 ends = find_non_digits (stretch); ends != 0; ends &= ends - 1) {
      const char *line_end = stretch + __builtin_ctzll (ends);
      gsize n_digits = (gsize) (line_end - at - 1);
      plain = count < n && n_digits - 1 < VECTOR && *line_end == '\n';
      if (!plain)
        break;
      values[count++] = convert (line_end, n_digits);
      at = line_end;
    }
  }
  *length = (gsize) (at - first);
  return count;
}

#else

gsize
rs_tperf_scan_digit_lines (const char *start, const char *at, const char *end, guint64 *values,
                           gsize n, gsize *length)
{
  return *length = 0;
}

#endif
