#include "core/formats/cubex/storage.h"

#include <math.h>
#include <string.h>

/* A hardware counter can come out slightly negative. As an unsigned number it is then at least
 * this, and is read as 0. */
#define UNDERFLOW (G_MAXUINT64 - 1023)
/* A tuple is a 32-bit count and four doubles: minimum, maximum, sum and sum of squares. */
#define TUPLE "TAU_ATOMIC"
#define TUPLE_SIZE 36
#define TUPLE_SUM_OFFSET 20
#define LARGEST_EXPONENT 64

static gboolean
parse_number_type (RsCubeStorage *self, const char *dtype)
{
  static const struct {
    const char *name;
    RsCubeNumberKind kind;
    guint size;
  } types[] = {
    { "DOUBLE", RS_CUBE_REAL, 8 },       { "FLOAT", RS_CUBE_REAL, 8 },
    { "MINDOUBLE", RS_CUBE_REAL, 8 },    { "MAXDOUBLE", RS_CUBE_REAL, 8 },
    { "INT8", RS_CUBE_SIGNED, 1 },       { "UINT8", RS_CUBE_UNSIGNED, 1 },
    { "INT16", RS_CUBE_SIGNED, 2 },      { "UINT16", RS_CUBE_UNSIGNED, 2 },
    { "INT32", RS_CUBE_SIGNED, 4 },      { "UINT32", RS_CUBE_UNSIGNED, 4 },
    { "INT64", RS_CUBE_SIGNED, 8 },      { "UINT64", RS_CUBE_UNSIGNED, 8 },
    { "CHAR", RS_CUBE_UNSIGNED, 1 },     { "SHORT INT", RS_CUBE_SIGNED, 2 },
    { "INT", RS_CUBE_SIGNED, 4 },        { "INTEGER", RS_CUBE_SIGNED, 8 },
    { TUPLE, RS_CUBE_REAL, TUPLE_SIZE },
  };
  self->merge = g_str_equal (dtype, "MINDOUBLE")   ? RS_COMBINE_MIN
                : g_str_equal (dtype, "MAXDOUBLE") ? RS_COMBINE_MAX
                                                   : RS_COMBINE_SUM;
  self->offset = g_str_equal (dtype, TUPLE) ? TUPLE_SUM_OFFSET : 0;
  gboolean is_unsigned = g_str_has_prefix (dtype, "UNSIGNED ");
  if (is_unsigned || g_str_has_prefix (dtype, "SIGNED "))
    dtype = strchr (dtype, ' ') + 1;
  for (guint i = 0; i < G_N_ELEMENTS (types); i++) {
    if (g_str_equal (dtype, types[i].name)) {
      self->kind =
          is_unsigned && types[i].kind == RS_CUBE_SIGNED ? RS_CUBE_UNSIGNED : types[i].kind;
      self->size = types[i].size;
      return TRUE;
    }
  }
  return FALSE;
}

/* Score-P writes a power before some units: "10^-3 J", "2^10 bytes". */
static void
parse_unit (RsCubeStorage *self, const char *text)
{
  static const struct {
    const char *written, *unit;
    double scale;
  } synonyms[] = {
    { "s", "sec", 1 },      { "seconds", "sec", 1 }, { "ms", "sec", 1e-3 }, { "msec", "sec", 1e-3 },
    { "us", "sec", 1e-6 },  { "usec", "sec", 1e-6 }, { "ns", "sec", 1e-9 }, { "nsec", "sec", 1e-9 },
    { "byte", "bytes", 1 }, { "bytes", "bytes", 1 },
  };
  self->scale = 1;
  self->unit = text;
  if (g_str_has_prefix (text, "10^") || g_str_has_prefix (text, "2^")) {
    const char *digits = strchr (text, '^') + 1;
    char *end = NULL;
    double exponent = (double) g_ascii_strtoll (digits, &end, 10);
    if (end > digits && fabs (exponent) <= LARGEST_EXPONENT) {
      self->scale = pow (text[0] == '2' ? 2 : 10, exponent);
      self->unit = end + strspn (end, " ");
    }
  }
  for (guint i = 0; i < G_N_ELEMENTS (synonyms); i++) {
    if (g_ascii_strcasecmp (self->unit, synonyms[i].written) == 0) {
      self->unit = synonyms[i].unit;
      self->scale *= synonyms[i].scale;
      break;
    }
  }
}

static RsCubeScope
find_scope (const RsCubeStorage *self, const RsCubeMetric *metric)
{
  if (self->order == RS_CUBE_BY_ID || self->merge != RS_COMBINE_SUM)
    return RS_CUBE_ALONE;
  if (metric->has_inclusive_tuples)
    return RS_CUBE_INCLUSIVE;
  /* tau2cube marks it as inclusive, but stores each node's own calls. */
  if (g_str_equal (metric->name, "CALLS"))
    return RS_CUBE_EXCLUSIVE;
  return self->order == RS_CUBE_CHILDREN_TOGETHER ? RS_CUBE_INCLUSIVE : RS_CUBE_EXCLUSIVE;
}

gboolean
rs_cube_metric_is_formula (const RsCubeMetric *metric)
{
  return strstr (metric->type, "DERIVED") != NULL;
}

gboolean
rs_cube_metric_is_tuple (const RsCubeMetric *metric)
{
  return g_str_equal (metric->dtype, TUPLE);
}

gboolean
rs_cube_storage_init (RsCubeStorage *self, const RsCubeMetric *metric)
{
  if (!RS_CUBE_IS_ONE_OF (metric->type, "", "EXCLUSIVE", "INCLUSIVE", "SIMPLE") ||
      !parse_number_type (self, metric->dtype))
    return FALSE;
  self->order = g_str_equal (metric->type, "INCLUSIVE") ? RS_CUBE_CHILDREN_TOGETHER
                : g_str_equal (metric->type, "SIMPLE")  ? RS_CUBE_BY_ID
                                                        : RS_CUBE_PRE_ORDER;
  self->scope = find_scope (self, metric);
  /* Score-P 1.1 gives its bytes_sent and bytes_received no unit. */
  gboolean lacks_unit = metric->unit[0] == '\0' && g_str_has_prefix (metric->name, "bytes_");
  parse_unit (self, lacks_unit ? "bytes" : metric->unit);
  return TRUE;
}

static inline guint64
load_64 (const guint8 *bytes, gboolean big_endian)
{
  guint64 bits = 0;
  memcpy (&bits, bytes, sizeof bits);
  return big_endian ? GUINT64_FROM_BE (bits) : GUINT64_FROM_LE (bits);
}

guint64
rs_cube_load_integer (const guint8 *bytes, guint size, gboolean big_endian)
{
  if (size >= 8)
    return load_64 (bytes, big_endian);
  guint64 bits = 0;
  for (guint i = 0; i < size; i++)
    bits = bits << 8 | bytes[big_endian ? i : size - 1 - i];
  return bits;
}

static inline double
to_number (guint64 bits, RsCubeNumberKind kind, guint size)
{
  if (kind == RS_CUBE_UNSIGNED)
    return G_LIKELY (bits <= G_MAXINT64) ? (double) (gint64) bits
           : bits >= UNDERFLOW           ? 0
                                         : (double) bits;
  if (kind == RS_CUBE_SIGNED) {
    guint64 sign = G_GUINT64_CONSTANT (1) << (8 * CLAMP (size, 1, 8) - 1);
    return (double) (gint64) ((bits ^ sign) - sign);
  }
  double number;
  memcpy (&number, &bits, sizeof number);
  return number;
}

/* Always inlined, so that the common cases get their own loops without tests of type and byte
 * order. */
static inline __attribute__ ((always_inline)) guint
decode (const guint8 *row, gboolean big_endian, RsCubeNumberKind kind, guint size,
        const guint *columns, guint n, double *restrict values)
{
  /* Workers come last, and have no values outside parallel regions. */
  while (n > 0 && rs_cube_load_integer (row + (gsize) columns[n - 1] * size, size, big_endian) == 0)
    n--;
  for (guint i = 0; i < n; i++)
    values[i] = to_number (rs_cube_load_integer (row + (gsize) columns[i] * size, size, big_endian),
                           kind, size);
  return n;
}

guint
rs_cube_storage_decode (const RsCubeStorage *self, const guint8 *row, gboolean big_endian,
                        const guint *columns, guint n, double *values)
{
  row += self->offset;
  if (self->size == 8 && !big_endian && self->kind == RS_CUBE_REAL)
    n = decode (row, FALSE, RS_CUBE_REAL, 8, columns, n, values);
  else if (self->size == 8 && !big_endian && self->kind == RS_CUBE_UNSIGNED)
    n = decode (row, FALSE, RS_CUBE_UNSIGNED, 8, columns, n, values);
  else
    n = decode (row, big_endian, self->kind, self->size, columns, n, values);
  for (guint i = 0; self->scale != 1 && i < n; i++)
    values[i] *= self->scale;
  return n;
}
