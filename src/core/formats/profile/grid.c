#include "core/formats/profile/grid.h"

#include <math.h>

#include "core/model/row-sum.h"

#define NO_CELL G_MAXUINT

/* A value from rs_grid_add_value. These are kept in a linked list for each interval, and become
 * rows when the grid is finished. */
typedef struct {
  double value;
  guint location;
  guint next;
} Cell;

struct _RsGrid {
  RsProfileShape *shape;
  RsCombine merge;
  RsValues *store;
  GArray *cells;
  guint *first_cell; /* for each interval */
  int *row_locks;    /* for each interval */
};

RsGrid *
rs_grid_new (RsProfileShape *shape, RsCombine merge)
{
  RsGrid *self = g_new0 (RsGrid, 1);
  self->shape = rs_profile_shape_ref (shape);
  self->merge = merge;
  self->store = rs_values_new_sparse (shape->n_intervals, merge == RS_COMBINE_SUM ? 0 : NAN);
  self->cells = g_array_new (FALSE, FALSE, sizeof (Cell));
  self->first_cell = g_new (guint, shape->n_intervals);
  for (guint i = 0; i < shape->n_intervals; i++)
    self->first_cell[i] = NO_CELL;
  self->row_locks = g_new0 (int, shape->n_intervals);
  return self;
}

void
rs_grid_free (RsGrid *self)
{
  if (self == NULL)
    return;
  g_free (self->row_locks);
  g_free (self->first_cell);
  g_array_unref (self->cells);
  rs_values_unref (self->store);
  rs_profile_shape_unref (self->shape);
  g_free (self);
}

void
rs_grid_add_value (RsGrid *self, guint node, guint thread, double value)
{
  g_return_if_fail (self->merge == RS_COMBINE_SUM);
  if (value == 0)
    return;
  guint *first = &self->first_cell[self->shape->interval_of_node[node]];
  Cell cell = { value, self->shape->location_of_thread[thread], *first };
  *first = self->cells->len;
  g_array_append_val (self->cells, cell);
}

static void
merge_rows (RsGrid *self, guint interval, RsRow earlier, const double *by_location, guint n)
{
  guint n_locations = self->shape->n_locations;
  double blank = rs_values_blank (self->store);
  g_autofree double *merged = g_new0 (double, n_locations);
  for (guint i = 0; i < n_locations; i++)
    merged[i] = i < n ? by_location[i] : blank;
  for (guint i = 0; i < earlier.locations.n; i++) {
    double *value = &merged[rs_locations_get (earlier.locations, i)];
    *value = self->merge == RS_COMBINE_MIN   ? fmin (*value, earlier.values[i])
             : self->merge == RS_COMBINE_MAX ? fmax (*value, earlier.values[i])
                                             : *value + earlier.values[i];
  }
  rs_values_set_row (self->store, interval, (RsRow){ { NULL, n_locations }, merged });
}

void
rs_grid_add_row (RsGrid *self, guint node, const double *by_location, guint n)
{
  guint interval = self->shape->interval_of_node[node];
  g_bit_lock (&self->row_locks[interval], 0);
  RsRow earlier = rs_values_row (self->store, interval);
  if (earlier.locations.n > 0)
    merge_rows (self, interval, earlier, by_location, n);
  else
    rs_values_set_row (self->store, interval, (RsRow){ { NULL, n }, by_location });
  g_bit_unlock (&self->row_locks[interval], 0);
}

RsValues *
rs_grid_free_to_store (RsGrid *self)
{
  if (self == NULL)
    return NULL;
  const Cell *cells = (const Cell *) self->cells->data;
  g_autoptr (RsRowSum) sum = rs_row_sum_new (self->shape->n_locations);
  for (guint interval = 0; interval < self->shape->n_intervals; interval++) {
    if (self->first_cell[interval] == NO_CELL)
      continue;
    rs_row_sum_add (sum, rs_values_row (self->store, interval), 1);
    for (guint i = self->first_cell[interval]; i != NO_CELL; i = cells[i].next)
      rs_row_sum_add_value (sum, cells[i].location, cells[i].value);
    rs_values_set_row (self->store, interval, rs_row_sum_take (sum, FALSE));
  }
  RsValues *store = g_steal_pointer (&self->store);
  rs_grid_free (self);
  return store;
}
