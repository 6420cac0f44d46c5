#include "core/model/values.h"

#include <math.h>
#include <string.h>

#include "core/base/limits.h"

/* No real measurement is larger, and sums and squares of such values cannot overflow. */
#define LARGEST_VALUE 1e100
/* Readers subtract times from each other, so a value this close to zero is a rounding error and not
 * a negative time. */
#define NEGATIVE_NOISE (-1e-6)
/* A profile's reader derives about this many stores from each one that it reads, and the memory
 * check allows for them. */
#define STORES_PER_READING 4

/* A row of a sparse store. Rows are reference-counted because equal ones are common: a leaf's time
 * is also its own time. */
typedef struct {
  int refs;
  guint n;
  /* If set, n locations follow the values; otherwise they are 0 to n - 1. */
  gboolean lists_locations;
  double values[];
} PackedRow;

struct _RsValues {
  guint n_intervals;
  double blank;

  double *array; /* dense */
  guint width;

  PackedRow **rows; /* sparse */
  gssize bytes;

  RsValuesReadFunc read; /* deferred */
  gpointer data;
  GDestroyNotify destroy;
  RsValues *result;

  GMutex lock; /* guards reading on demand, and the error */
  GError *error;
};

static RsValues *
new_store (guint n_intervals, double blank)
{
  RsValues *self = g_atomic_rc_box_new0 (RsValues);
  self->n_intervals = n_intervals;
  self->blank = blank;
  g_mutex_init (&self->lock);
  return self;
}

RsValues *
rs_values_new_dense (double *array, guint n_intervals, guint width)
{
  RsValues *self = new_store (n_intervals, 0);
  self->array = array;
  self->width = width;
  return self;
}

double *
rs_values_get_array (RsValues *self)
{
  return self != NULL ? self->array : NULL;
}

RsValues *
rs_values_new_sparse (guint n_intervals, double blank)
{
  RsValues *self = new_store (n_intervals, blank);
  self->rows = g_new0 (PackedRow *, n_intervals);
  return self;
}

RsValues *
rs_values_new_deferred (RsValuesReadFunc read, gpointer data, GDestroyNotify destroy)
{
  RsValues *self = new_store (0, NAN);
  self->read = read;
  self->data = data;
  self->destroy = destroy;
  return self;
}

static void
replace_row (RsValues *self, guint interval, PackedRow *row)
{
  PackedRow *earlier = self->rows[interval];
  self->rows[interval] = row;
  if (earlier != NULL && g_atomic_int_dec_and_test (&earlier->refs))
    g_free (earlier);
}

static void
clear (gpointer data)
{
  RsValues *self = data;
  for (guint i = 0; self->rows != NULL && i < self->n_intervals; i++)
    replace_row (self, i, NULL);
  g_free (self->rows);
  g_free (self->array);
  if (self->destroy != NULL)
    self->destroy (self->data);
  if (self->result != NULL)
    g_atomic_rc_box_release_full (self->result, clear);
  g_clear_error (&self->error);
  g_mutex_clear (&self->lock);
}

RsValues *
rs_values_ref (RsValues *self)
{
  return self != NULL ? g_atomic_rc_box_acquire (self) : NULL;
}

void
rs_values_unref (RsValues *self)
{
  if (self != NULL)
    g_atomic_rc_box_release_full (self, clear);
}

static PackedRow *
allocate_row (RsValues *self, gsize size)
{
  g_autoptr (GError) error = NULL;
  double total = (double) g_atomic_pointer_add (&self->bytes, (gssize) size) + (double) size;
  PackedRow *row = NULL;
  if (rs_check_memory (STORES_PER_READING * total, &error) &&
      rs_try_resize ((gpointer *) &row, size, 1, &error))
    return row;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (self->error == NULL)
    self->error = g_steal_pointer (&error);
  return NULL;
}

static inline gboolean
is_blank (double value, double blank)
{
  return blank == 0 ? value == 0 : isnan (value);
}

void
rs_values_set_row (RsValues *self, guint interval, RsRow row)
{
  double blank = self->blank;
  guint end = row.locations.n;
  while (end > 0 && is_blank (row.values[end - 1], blank))
    end--;
  guint n_filled = 0;
  for (guint i = 0; i < end; i++)
    n_filled += !is_blank (row.values[i], blank);

  /* A value with its location takes 12 bytes, and one without takes 8. The locations are listed
   * only if that saves memory, or if the given row has gaps. */
  guint stretch = end > 0 ? rs_locations_get (row.locations, end - 1) + 1 : 0;
  gboolean lists = stretch != end || (gsize) 3 * n_filled < (gsize) 2 * stretch;
  guint n = lists ? n_filled : stretch;
  PackedRow *packed =
      n > 0 ? allocate_row (self, sizeof *packed + n * (sizeof (double) + lists * sizeof (guint)))
            : NULL;
  if (packed != NULL) {
    *packed = (PackedRow){ 1, n, lists };
    guint *locations = (guint *) (packed->values + n);
    if (!lists)
      memcpy (packed->values, row.values, n * sizeof (double));
    for (guint i = 0, filled = 0; lists && i < end; i++) {
      if (!is_blank (row.values[i], blank)) {
        packed->values[filled] = row.values[i];
        locations[filled++] = rs_locations_get (row.locations, i);
      }
    }
  }
  replace_row (self, interval, packed);
}

void
rs_values_share_row (RsValues *self, guint interval, const RsValues *source, guint source_interval)
{
  PackedRow *row = source->rows[source_interval];
  if (row != NULL)
    g_atomic_int_inc (&row->refs);
  replace_row (self, interval, row);
}

static RsValues *
read_if_deferred (RsValues *self)
{
  if (self == NULL || self->read == NULL)
    return self;
  RsValues *result = g_atomic_pointer_get (&self->result);
  if (result != NULL)
    return result;

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (self->result == NULL) {
    result = self->read (self->data, &self->error);
    result = result != NULL ? result : new_store (0, NAN);
    rs_values_tidy (result);
    if (self->destroy != NULL)
      self->destroy (self->data);
    self->destroy = NULL;
    g_atomic_pointer_set (&self->result, result);
  }
  return self->result;
}

RsRow
rs_values_row (RsValues *self, guint interval)
{
  self = read_if_deferred (self);
  if (self == NULL || interval >= self->n_intervals)
    return (RsRow){ 0 };
  if (self->array != NULL)
    return (RsRow){ { NULL, self->width }, self->array + (gsize) interval * self->width };
  const PackedRow *row = self->rows[interval];
  if (row == NULL)
    return (RsRow){ 0 };
  return (RsRow){ { row->lists_locations ? (const guint *) (row->values + row->n) : NULL, row->n },
                  row->values };
}

double
rs_values_blank (RsValues *self)
{
  return self != NULL ? read_if_deferred (self)->blank : 0;
}

double
rs_values_get (RsValues *self, guint interval, guint location)
{
  RsRow row = rs_values_row (self, interval);
  guint index = rs_locations_find (row.locations, location);
  return index < row.locations.n ? row.values[index] : rs_values_blank (self);
}

gboolean
rs_values_check (RsValues *self, GError **error)
{
  if (self == NULL)
    return TRUE;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

static guint64
bits_of (double value)
{
  guint64 bits;
  memcpy (&bits, &value, sizeof bits);
  return bits;
}

static void
make_finite (double *values, gsize n, RsValuesSurvey *survey)
{
  /* Read as unsigned integers, the bits of negative values, NaN and infinity are all above those of
   * any ordinary value. One pass of integer comparisons thus settles the usual case. */
  guint64 highest = 0;
  for (gsize i = 0; i < n; i++)
    highest = MAX (highest, bits_of (values[i]));
  if (highest <= bits_of (LARGEST_VALUE)) {
    survey->nonzero |= highest != 0;
    return;
  }
  for (gsize i = 0; i < n; i++) {
    double value = values[i];
    survey->nonzero |= value != 0;
    if (G_LIKELY (value >= NEGATIVE_NOISE && value <= LARGEST_VALUE) || isnan (value))
      continue;
    if (fabs (value) > LARGEST_VALUE) {
      values[i] = NAN;
      survey->unbounded = TRUE;
    } else {
      survey->negative = TRUE;
    }
  }
}

RsValuesSurvey
rs_values_tidy (RsValues *self)
{
  RsValuesSurvey survey = { .nonzero = self->read != NULL };
  if (self->array != NULL)
    make_finite (self->array, (gsize) self->n_intervals * self->width, &survey);
  for (guint i = 0; self->rows != NULL && i < self->n_intervals; i++)
    if (self->rows[i] != NULL)
      make_finite (self->rows[i]->values, self->rows[i]->n, &survey);
  return survey;
}
