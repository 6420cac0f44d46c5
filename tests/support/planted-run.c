#include "support/planted-run.h"

#include "support/cubex-writer.h"

#define WORK 100.0

static guint
pick (guint first, guint end)
{
  return (guint) g_test_rand_int_range ((gint32) first, (gint32) end);
}

RsPlantNode *
rs_plant_add (RsPlant *self, guint parent, const char *name, const char *paradigm, const char *role,
              double time, double calls)
{
  g_assert_cmpuint (self->n_nodes, <, RS_PLANT_MOST_NODES);
  RsPlantNode *node = &self->nodes[self->n_nodes++];
  *node = (RsPlantNode){ .parent = parent, .paradigm = paradigm, .role = role };
  g_strlcpy (node->name, name, sizeof node->name);
  for (gsize rank = 0; rank < self->n_ranks; rank++) {
    node->time[rank * self->n_threads] = time;
    node->calls[rank * self->n_threads] = calls;
  }
  return node;
}

RsPlant *
rs_plant_new (guint n_threads)
{
  RsPlant *self = g_new0 (RsPlant, 1);
  self->n_ranks = pick (4, RS_PLANT_MOST_LOCATIONS / 4 + 1);
  self->n_threads = n_threads;
  self->n_functions = pick (10, 80);
  double left = WORK;
  for (guint i = 0; i < self->n_functions; i++) {
    g_autofree char *name = i == 0 ? g_strdup ("main") : g_strdup_printf ("function_%u", i);
    RsPlantNode *node = rs_plant_add (self, i > 0 ? pick (0, i) : 0, name, NULL, NULL, 0, 0);
    double time = i + 1 < self->n_functions ? left * g_test_rand_double_range (0, 0.15) : left;
    left -= time;
    for (guint location = 0; location < self->n_ranks * n_threads; location++) {
      node->time[location] = time * g_test_rand_double_range (0.99, 1.01);
      node->calls[location] = i > 0 ? 10 : 1;
    }
  }
  return self;
}

guint
rs_plant_pick_function (const RsPlant *self)
{
  return pick (1, self->n_functions);
}

static void
add_closing_wait (RsPlant *self)
{
  double times[RS_PLANT_MOST_LOCATIONS] = { 0 };
  double longest = 0;
  for (gsize rank = 0; rank < self->n_ranks; rank++) {
    times[rank] = self->launched[rank];
    for (guint i = 0; i < self->n_nodes; i++)
      times[rank] += self->nodes[i].time[rank * self->n_threads];
    longest = MAX (longest, times[rank]);
  }
  RsPlantNode *wait = rs_plant_add (self, 0, "MPI_Allreduce", "mpi", "collective", 0, 1);
  for (gsize rank = 0; rank < self->n_ranks; rank++)
    wait->time[rank * self->n_threads] = 0.1 + longest - times[rank];
}

enum {
  N_METRICS = 4
};

static void
list_node (const RsPlant *self, guint index, guint level, GArray *nodes, GArray **values)
{
  const RsPlantNode *node = &self->nodes[index];
  const double *const rows[N_METRICS] = { node->time, node->calls, node->bytes, node->late_sender };
  /* The writer gives no source line to a region with a paradigm, so nodes of the same name count as
   * the same region. */
  const char *paradigm = node->paradigm != NULL ? node->paradigm : "compiler";
  g_array_append_vals (nodes, &(RsTestCubeNode){ level, node->name, paradigm, node->role }, 1);
  for (guint i = 0; i < N_METRICS; i++)
    g_array_append_vals (values[i], rows[i], self->n_ranks * self->n_threads);
}

static void
list_in_pre_order (const RsPlant *self, GArray *nodes, GArray **values)
{
  guint levels[RS_PLANT_MOST_NODES] = { 0 };
  guint pending[RS_PLANT_MOST_NODES] = { 0 };
  for (guint n_pending = 1; n_pending > 0;) {
    guint index = pending[--n_pending];
    list_node (self, index, levels[index], nodes, values);
    for (guint child = self->n_nodes - 1; child > index; child--) {
      if (self->nodes[child].parent == index) {
        levels[child] = levels[index] + 1;
        pending[n_pending++] = child;
      }
    }
  }
}

RsRun *
rs_plant_finish (RsPlant *self)
{
  add_closing_wait (self);
  g_autoptr (GArray) nodes = g_array_new (TRUE, TRUE, sizeof (RsTestCubeNode));
  GArray *values[N_METRICS];
  for (guint i = 0; i < N_METRICS; i++)
    values[i] = g_array_new (FALSE, FALSE, sizeof (double));
  list_in_pre_order (self, nodes, values);
  const RsTestCubeMetric metrics[] = {
    { "time", "EXCLUSIVE", "DOUBLE", "sec", (const double *) values[0]->data },
    { "visits", "EXCLUSIVE", "UINT64", "occ", (const double *) values[1]->data },
    { "bytes_sent", "EXCLUSIVE", "UINT64", "bytes", (const double *) values[2]->data },
    { "mpi_latesender", "EXCLUSIVE", "DOUBLE", "sec", (const double *) values[3]->data },
    { 0 },
  };
  RsRun *run = rs_test_load (rs_test_write_cubex (
      "planted.cubex", &(RsTestCube){ .nodes = (const RsTestCubeNode *) nodes->data,
                                      .metrics = metrics,
                                      .n_ranks = self->n_ranks,
                                      .n_threads = self->n_threads }));
  for (guint i = 0; i < N_METRICS; i++)
    g_array_unref (values[i]);
  return run;
}
