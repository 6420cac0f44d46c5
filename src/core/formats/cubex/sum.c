#include "core/formats/cubex/sum.h"

#include <float.h>
#include <math.h>

#include "core/formats/cubex/rows.h"

#define MAX_THREADS 8
#define BYTES_PER_THREAD (2 << 20)
#define BYTES_PER_BATCH (1 << 19)
/* A difference that is smaller than this share of the subtracted value is a rounding error, and
 * becomes 0. */
#define ROUNDING 1e-9

/* The inputs are the terms, and after them the visits. */
#define VISITS RS_CUBE_MAX_TERMS
#define N_INPUTS (VISITS + 1)

/* What the threads share. */
typedef struct {
  const RsCubeSum *sum;
  RsCubePass *pass;
  RsGrid *grid;               /* NULL to stop at the first value */
  RsCubeRows *rows[N_INPUTS]; /* NULL where there is no such input */
  guint64 size;
  guint *columns; /* by location */
  guint n_locations;
  guint n_nodes;
  guint batch;

  int next_node; /* these two are atomic */
  int is_over;
  GMutex lock; /* for what follows, and for the results in `pass` */
  gboolean has_values;
  GError *error;
  guint failed_node;
} Job;

/* The values from `n` on are zero, whatever the array holds. */
typedef struct {
  double *values;
  guint n;
} Row;

typedef struct {
  Job *job;
  RsCubeRowReader *readers[N_INPUTS];
  Row total, visits, scratch;
  double lowest, highest;
  gboolean has_negative;
  gboolean has_values;
  GError *error;
} Worker;

void
rs_cube_sum_add (RsCubeSum *self, const RsCubeMetric *metric, double sign)
{
  RsCubeStorage storage;
  if (metric == NULL || !rs_cube_storage_init (&storage, metric))
    return;
  g_return_if_fail (self->n_terms < RS_CUBE_MAX_TERMS);
  self->scope =
      self->n_terms == 0 || storage.scope == self->scope ? storage.scope : RS_CUBE_EXCLUSIVE;
  self->merge = self->n_terms == 0 ? storage.merge : self->merge;
  self->terms[self->n_terms++] = (RsCubeTerm){ metric, sign };
}

static void
extend (Row *row, guint n)
{
  for (; row->n < n; row->n++)
    row->values[row->n] = 0;
}

static void
note_range (Worker *self, const Row *row)
{
  double lowest = self->lowest;
  double highest = self->highest;
  for (guint i = 0; i < row->n; i++) {
    lowest = row->values[i] < lowest ? row->values[i] : lowest;
    highest = row->values[i] > highest ? row->values[i] : highest;
  }
  self->lowest = lowest;
  self->highest = highest;
}

static void
add_stored (Worker *self, guint input, guint node, double sign, Row *total)
{
  const Job *job = self->job;
  const RsCubeRows *rows = job->rows[input];
  if (self->error != NULL)
    return;
  Row *row = total->n == 0 && sign > 0 ? total : &self->scratch;
  row->n = job->n_locations;
  rs_cube_row_reader_read (self->readers[input], node, job->columns, row->values, &row->n,
                           &self->error);
  if (job->pass->wants_range && input == 0)
    note_range (self, row);
  if (row == total)
    return;

  extend (total, row->n);
  double rounding = sign < 0 && rows->storage.kind == RS_CUBE_REAL ? ROUNDING : 0;
  for (guint i = 0; i < row->n; i++) {
    double value = total->values[i] + sign * row->values[i];
    total->values[i] = fabs (value) < rounding * fabs (row->values[i]) ? 0 : value;
  }
}

static void
add_term (Worker *self, guint input, guint node, double sign, RsCubeScope scope, Row *total)
{
  add_stored (self, input, node, sign, total);
  if (self->job->rows[input]->storage.scope != RS_CUBE_INCLUSIVE || scope == RS_CUBE_INCLUSIVE)
    return;
  const RsCubeFile *file = self->job->sum->file;
  for (guint child = node + 1; child < rs_cube_anchor_get_node (file->anchor, node)->end;
       child = rs_cube_anchor_get_node (file->anchor, child)->end)
    if (!file->placements[child].counted_elsewhere)
      add_stored (self, input, child, -sign, total);
}

/* In a row of minima or maxima, sets the locations that never visited the node to NaN. Cube writes
 * 0 or the largest double for them. */
static void
blank_unvisited (Worker *self, guint node)
{
  const Job *job = self->job;
  Row *total = &self->total;
  self->visits.n = 0;
  gboolean knows_visits = job->rows[VISITS] != NULL;
  if (knows_visits)
    add_term (self, VISITS, node, 1, RS_CUBE_EXCLUSIVE, &self->visits);
  guint n = knows_visits ? self->visits.n : job->n_locations;
  extend (total, n);
  total->n = n;
  for (guint i = 0; i < n; i++)
    if ((knows_visits && self->visits.values[i] <= 0) || fabs (total->values[i]) == DBL_MAX)
      total->values[i] = NAN;
}

static void
read_node (Worker *self, guint node)
{
  const Job *job = self->job;
  const RsCubeSum *sum = job->sum;
  const RsCubePlacement *placement = &sum->file->placements[node];
  gboolean is_extreme = sum->merge != RS_COMBINE_SUM;
  if (placement->tree_node == RS_NO_NODE ||
      (placement->is_folded && sum->scope != RS_CUBE_EXCLUSIVE) ||
      (is_extreme && job->rows[0]->spans[node].size == 0) || self->has_values)
    return;

  Row *total = &self->total;
  total->n = 0;
  for (guint i = 0; i < sum->n_terms; i++)
    add_term (self, i, node, sum->terms[i].sign, sum->scope, total);
  if (is_extreme)
    blank_unvisited (self, node);
  /* With a single term this loop is not needed, because note_range has already seen any negative
   * value. */
  for (guint i = 0; (sum->drops_negative || sum->n_terms > 1) && i < total->n; i++) {
    self->has_negative |= total->values[i] < 0;
    total->values[i] = sum->drops_negative && total->values[i] < 0 ? 0 : total->values[i];
  }

  for (guint i = 0; job->grid == NULL && i < total->n; i++)
    self->has_values |= fabs (total->values[i]) > 0;
  if (job->grid != NULL && total->n > 0)
    rs_grid_add_row (job->grid, placement->tree_node, total->values, total->n);
}

/* Returns the first node of the last batch that it took. */
static guint
read_batches (Worker *self, RsReading *reading)
{
  Job *job = self->job;
  const RsCubePlacement *placements = job->sum->file->placements;
  guint first = 0;
  while (self->error == NULL && !self->has_values && !g_atomic_int_get (&job->is_over) &&
         (first = (guint) g_atomic_int_add (&job->next_node, (int) job->batch)) < job->n_nodes) {
    double done = job->pass->from + (job->pass->to - job->pass->from) * first / job->n_nodes;
    rs_reading_advance (reading, done, &self->error);
    for (guint i = first; i < MIN (first + job->batch, job->n_nodes); i++)
      for (guint node = i; !placements[i].is_merged_into_earlier && node != RS_CUBE_NO_NODE;
           node = placements[node].next_merged)
        read_node (self, node);
  }
  return first;
}

static void
work (Job *job, RsReading *reading)
{
  g_autofree double *values = g_new (double, 3 * (gsize) job->n_locations);
  Worker self = { .job = job,
                  .total = { values, 0 },
                  .visits = { values + job->n_locations, 0 },
                  .scratch = { values + 2 * (gsize) job->n_locations, 0 } };
  for (guint i = 0; i < N_INPUTS && self.error == NULL; i++)
    if (job->rows[i] != NULL)
      self.readers[i] = rs_cube_row_reader_new (job->sum->file, job->rows[i], &self.error);
  guint last_batch = read_batches (&self, reading);
  g_atomic_int_set (&job->is_over, TRUE);
  if (self.error == NULL)
    rs_cube_row_reader_check (self.readers[0], &self.error);
  for (guint i = 0; i < N_INPUTS; i++)
    rs_cube_row_reader_free (self.readers[i]);

  g_mutex_lock (&job->lock);
  job->has_values |= self.has_values;
  job->pass->lowest = MIN (job->pass->lowest, self.lowest);
  job->pass->highest = MAX (job->pass->highest, self.highest);
  job->pass->has_negative |= self.has_negative || self.lowest < 0;
  /* Keeping the earliest failure gives the same error as a single thread would. */
  if (self.error != NULL && (job->error == NULL || last_batch < job->failed_node)) {
    g_clear_error (&job->error);
    job->error = g_steal_pointer (&self.error);
    job->failed_node = last_batch;
  }
  g_mutex_unlock (&job->lock);
  g_clear_error (&self.error);
}

static gpointer
help (gpointer job)
{
  work (job, NULL);
  return NULL;
}

static void
work_in_parallel (Job *job)
{
  guint64 bytes_per_node = job->size / job->n_nodes + 1;
  job->batch = (guint) CLAMP (BYTES_PER_BATCH / bytes_per_node, 1, job->n_nodes);
  guint n_helpers = (guint) MIN (job->size / BYTES_PER_THREAD, MAX_THREADS - 1);
  n_helpers = n_helpers > 0 && job->grid != NULL ? MIN (n_helpers, g_get_num_processors () - 1) : 0;
  GThread *helpers[MAX_THREADS];
  g_mutex_init (&job->lock);
  for (guint i = 0; i < n_helpers; i++)
    helpers[i] = g_thread_try_new ("rows", help, job, NULL);
  work (job, job->pass->reading);
  for (guint i = 0; i < n_helpers; i++)
    if (helpers[i] != NULL)
      g_thread_join (helpers[i]);
  g_mutex_clear (&job->lock);
}

static void
open_rows (Job *job)
{
  const RsCubeSum *sum = job->sum;
  for (guint i = 0; i < sum->n_terms && job->error == NULL; i++) {
    const RsCubeRows *rows = job->rows[i] =
        rs_cube_rows_open (sum->file, sum->terms[i].metric, &job->error);
    job->size += rows != NULL ? (guint64) rows->n_rows * rows->row_size : 0;
  }
  if (job->error == NULL && sum->merge != RS_COMBINE_SUM && sum->visits != NULL)
    job->rows[VISITS] = rs_cube_rows_open (sum->file, sum->visits, &job->error);
}

static gboolean
run (Job *job, const RsProfileShape *shape, GError **error)
{
  const RsCubeFile *file = job->sum->file;
  g_autofree guint *columns = job->columns = g_new (guint, shape->n_locations);
  for (guint thread = 0; thread < shape->n_locations; thread++)
    columns[shape->location_of_thread[thread]] = file->locations.columns[thread];
  job->n_locations = shape->n_locations;
  job->n_nodes = file->anchor->nodes->len;

  open_rows (job);
  if (job->error == NULL && job->size > 0)
    work_in_parallel (job);
  for (guint i = 0; i < N_INPUTS; i++)
    rs_cube_rows_free (job->rows[i]);
  if (job->error == NULL)
    return TRUE;
  g_propagate_error (error, job->error);
  return FALSE;
}

RsGrid *
rs_cube_sum_read (const RsCubeSum *self, RsProfileShape *shape, RsCubePass *pass, GError **error)
{
  g_autoptr (RsGrid) grid = rs_grid_new (shape, self->merge);
  Job job = { .sum = self, .pass = pass, .grid = grid };
  return run (&job, shape, error) ? g_steal_pointer (&grid) : NULL;
}

gboolean
rs_cube_sum_probe (const RsCubeSum *self, RsProfileShape *shape, RsCubePass *pass,
                   gboolean *has_values, guint64 *size, GError **error)
{
  Job job = { .sum = self, .pass = pass };
  gboolean is_read = run (&job, shape, error);
  *has_values = job.has_values;
  *size = job.size;
  return is_read;
}
