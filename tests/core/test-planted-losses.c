/* Each cause is planted at random places and sizes. It must be found first, with its stake. */
#include "core/analysis/findings/advice.h"
#include "core/analysis/findings/findings.h"
#include "core/analysis/findings/headline.h"
#include "support/planted-run.h"
#include "support/run-cli.h"

#define N_TRIALS 12

typedef struct {
  const char *kind;
  const char *name; /* of its interval */
  double stake;
  const char *message; /* a pattern for the description and the advice */
  guint rank;          /* from 1, where one rank is to blame */
} Expected;

typedef struct {
  const char *name;
  Expected (*plant) (RsPlant *plant, double size);
  guint n_threads;
} Cause;

static guint
index_of (const RsPlant *plant, const RsPlantNode *node)
{
  return (guint) (node - plant->nodes);
}

static RsPlantNode *
add_function (RsPlant *plant, const char *name, double time, double calls)
{
  return rs_plant_add (plant, rs_plant_pick_function (plant), name, NULL, NULL, time, calls);
}

static RsPlantNode *
add_mpi (RsPlant *plant, const RsPlantNode *caller, const char *name, double time, double calls)
{
  return rs_plant_add (plant, index_of (plant, caller), name, "mpi", "function", time, calls);
}

static guint
pick_rank (const RsPlant *plant)
{
  return (guint) g_test_rand_int_range (0, (gint32) plant->n_ranks);
}

/* Every thread works 5 s in it, and those of one rank `extra` more. */
static RsPlantNode *
add_uneven (RsPlant *plant, guint parent, const char *name, guint rank, double extra)
{
  RsPlantNode *node = rs_plant_add (plant, parent, name, NULL, NULL, 0, 0);
  for (guint i = 0; i < plant->n_ranks * plant->n_threads; i++) {
    node->time[i] = 5 + (i / plant->n_threads == rank ? extra : 0);
    node->calls[i] = 10;
  }
  return node;
}

static double
lead_of (const RsPlant *plant, double extra)
{
  return extra * (plant->n_ranks - 1) / plant->n_ranks;
}

static Expected
plant_imbalance (RsPlant *plant, double size)
{
  guint rank = pick_rank (plant);
  add_uneven (plant, rs_plant_pick_function (plant), "kernel", rank, size);
  return (Expected){ "load_imbalance", "kernel", lead_of (plant, size),
                     "Rank * in kernel. The others wait in MPI_Allreduce. Move about *", rank + 1 };
}

static Expected
plant_imbalance_under_callers (RsPlant *plant, double size)
{
  guint rank = pick_rank (plant);
  for (guint caller = 1; caller <= 8; caller++) {
    RsPlantNode *kernel = add_uneven (plant, caller, "kernel", rank, size / 16);
    add_uneven (plant, index_of (plant, kernel), "inner", rank, size / 16);
  }
  return (Expected){ "load_imbalance", "kernel", lead_of (plant, size), "* in kernel and inner. *",
                     rank + 1 };
}

/* The other ranks poll for as long as `rank` works longer, at 2 µs a pass. */
static void
add_polling (RsPlant *plant, guint rank, double time)
{
  RsPlantNode *loop = add_function (plant, "sweep", 1, 10);
  RsPlantNode *ready = rs_plant_add (plant, index_of (plant, loop), "ready", NULL, NULL, 0, 10);
  RsPlantNode *poll = add_mpi (plant, ready, "MPI_Testany", 0, 10);
  for (guint other = 0; other < plant->n_ranks; other++) {
    if (other == rank)
      continue;
    loop->time[other] += 0.3 * time;
    ready->time[other] = 0.5 * time;
    poll->time[other] = 0.2 * time;
    ready->calls[other] = poll->calls[other] = (double) (guint) (time / 2e-6);
  }
}

static Expected
plant_busy_waiting (RsPlant *plant, double size)
{
  guint rank = pick_rank (plant);
  add_uneven (plant, rs_plant_pick_function (plant), "kernel", rank, size);
  add_polling (plant, rank, size);
  return (Expected){ "load_imbalance", "kernel", lead_of (plant, size),
                     "* in kernel. Waiting ranks spin in sweep, with * calls of MPI_Testany *",
                     rank + 1 };
}

/* One rank makes many more passes of a loop that works and then polls. That is no waiting. */
static Expected
plant_polls_between_work (RsPlant *plant, double size)
{
  guint rank = pick_rank (plant);
  double work_per_pass = g_test_rand_bit () ? 2e-6 : 1e-3;
  RsPlantNode *loop = add_function (plant, "sweep", 0, 10);
  RsPlantNode *chunk = add_uneven (plant, index_of (plant, loop), "chunk", rank, size);
  RsPlantNode *poll = add_mpi (plant, loop, "MPI_Test", 0, 0);
  for (guint i = 0; i < plant->n_ranks; i++) {
    chunk->calls[i] = (double) (guint) (chunk->time[i] / work_per_pass);
    poll->calls[i] = 3 * chunk->calls[i];
    poll->time[i] = 0.02 * chunk->time[i];
  }
  return (Expected){ "load_imbalance", "chunk", lead_of (plant, size),
                     "* in chunk. The others wait in MPI_Allreduce. *", rank + 1 };
}

/* It sends, receives and waits in three functions. */
static Expected
plant_exchange (RsPlant *plant, double size)
{
  static const char *const calls[] = { "MPI_Isend", "MPI_Irecv", "MPI_Waitall" };
  static const double shares[] = { 0.3, 0.2, 0.5 };
  RsPlantNode *halo = add_function (plant, "halo", 0, 10);
  for (guint i = 0; i < G_N_ELEMENTS (calls); i++) {
    RsPlantNode *half =
        rs_plant_add (plant, index_of (plant, halo), calls[i] + 4, NULL, NULL, 0, 1);
    RsPlantNode *call = add_mpi (plant, half, calls[i], shares[i] * size, 80000);
    for (gsize rank = 0; i == 0 && rank < plant->n_ranks; rank++)
      call->bytes[rank * plant->n_threads] = 80000 * 64;
  }
  return (Expected){ "communication", "MPI_Waitall", size,
                     "Exchanging * MPI_Waitall, MPI_Isend and MPI_Irecv, under halo. *A rank sends "
                     "80000 messages of 64 B each. Pack *",
                     0 };
}

static Expected
plant_reductions (RsPlant *plant, double size)
{
  for (guint caller = 1; caller <= 8; caller++)
    add_mpi (plant, &plant->nodes[caller], "MPI_Reduce", size / 8, 10000);
  return (Expected){ "communication", "MPI_Reduce", size,
                     "* in MPI_Reduce. A rank makes 80000 calls of * each. Reduce several values *",
                     0 };
}

/* Sampled stacks have the time in the library's inner functions. */
static Expected
plant_inside_a_call (RsPlant *plant, double size)
{
  RsPlantNode *call =
      add_mpi (plant, add_function (plant, "tell", 0, 1), "MPI_Bcast", 0.1 * size, 500);
  RsPlantNode *inner = add_mpi (plant, call, "MPIR_Bcast_impl", 0.4 * size, 500);
  add_mpi (plant, inner, "MPIDI_Progress", 0.5 * size, 9000);
  return (Expected){ "communication", "MPI_Bcast", size,
                     "* in MPI_Bcast, under tell. A rank makes 500 calls *", 0 };
}

static Expected
plant_late_sender (RsPlant *plant, double size)
{
  RsPlantNode *receive = add_mpi (plant, add_function (plant, "pipe", 0, 1), "MPI_Recv", size, 20);
  for (guint rank = 0; rank < plant->n_ranks; rank++)
    receive->late_sender[rank] = 0.95 * size;
  return (Expected){ "waiting", "MPI_Recv", size, "* measured waiting, mainly “Late sender”.*", 0 };
}

static Expected
plant_start_up (RsPlant *plant, double size)
{
  add_mpi (plant, plant->nodes, "MPI_Init", 0.7 * size, 1);
  RsPlantNode *end = add_mpi (plant, plant->nodes, "MPI_Finalize", 0.1 * size, 1);
  add_mpi (plant, end, "MPI_File_open", 0.2 * size, 1);
  return (Expected){ "communication", "MPI_Init", size,
                     "* in MPI_Init and MPI_Finalize. This is paid once*", 0 };
}

/* The ranks are launched one after another, and leave MPI_Init together. */
static Expected
plant_staggered_launch (RsPlant *plant, double size)
{
  RsPlantNode *init = add_mpi (plant, plant->nodes, "MPI_Init", 0, 1);
  for (guint rank = 0; rank < plant->n_ranks; rank++) {
    plant->launched[rank] = size * rank / plant->n_ranks;
    init->time[rank] = size - plant->launched[rank];
  }
  return (Expected){ "communication", "MPI_Init", size, "* in MPI_Init. This is paid once*", 0 };
}

static Expected
plant_probe (RsPlant *plant, double size)
{
  add_mpi (plant, add_function (plant, "serve", 0, 1), "MPI_Probe", size, 20);
  return (Expected){ "waiting", "MPI_Probe", size, "Waiting for messages * under serve.*", 0 };
}

static Expected
plant_output_on_one_rank (RsPlant *plant, double size)
{
  guint rank = pick_rank (plant);
  RsPlantNode *write = add_mpi (plant, add_function (plant, "save", 0, 1), "MPI_File_write", 0, 0);
  write->time[rank] = size;
  write->calls[rank] = 5;
  return (Expected){ "io", "MPI_File_write", size,
                     "* under save. Only rank * does this. * from all ranks at once*", rank + 1 };
}

static Expected
plant_serial_work (RsPlant *plant, double size)
{
  add_function (plant, "setup", size, 1);
  return (Expected){ "serial_work", "setup", size * (plant->n_threads - 1) / plant->n_threads,
                     "Threads stand idle * in setup. *", 0 };
}

/* The last thread of each rank works longer, while the others wait in `wait`. */
static double
add_slow_thread (RsPlant *plant, RsPlantNode *loop, RsPlantNode *wait, double size, gboolean all)
{
  for (guint i = 0; i < plant->n_ranks * plant->n_threads; i++) {
    guint thread = i % plant->n_threads;
    loop->time[i] = thread == plant->n_threads - 1 ? 1 + size : 1;
    loop->calls[i] = 10;
    wait->time[i] = all || thread == 0 ? 1 + size - loop->time[i] : 0;
    wait->calls[i] = all || thread == 0 ? 10 : 0;
  }
  return size * (plant->n_threads - 1) / plant->n_threads;
}

static Expected
plant_barrier (RsPlant *plant, double size)
{
  RsPlantNode *loop = add_function (plant, "loop", 0, 0);
  RsPlantNode *barrier = rs_plant_add (plant, index_of (plant, loop), "!$omp implicit barrier",
                                       "openmp", "implicit barrier", 0, 0);
  return (Expected){ "threading", "!$omp implicit barrier",
                     add_slow_thread (plant, loop, barrier, size, TRUE),
                     "Threads wait * One thread waits 0 s there and another *", 0 };
}

static Expected
plant_join (RsPlant *plant, double size)
{
  RsPlantNode *loop = add_function (plant, "loop", 0, 0);
  RsPlantNode *join = rs_plant_add (plant, 0, "pthread_join", "pthread", "wrapper", 0, 0);
  return (Expected){ "load_imbalance", "pthread_join",
                     add_slow_thread (plant, loop, join, size, FALSE),
                     "Threads finish at different times*", 0 };
}

static Expected
plant_tiny_calls (RsPlant *plant, double size)
{
  double calls = (double) (guint) (size / g_test_rand_double_range (0.04e-6, 0.2e-6));
  add_function (plant, "at", size, calls);
  return (Expected){ "profiler_cost", "at", size, "* tiny calls of at. * Filter them out *", 0 };
}

static Expected
plant_gpu_start_up (RsPlant *plant, double size)
{
  rs_plant_add (plant, rs_plant_pick_function (plant), "cuDevicePrimaryCtxRetain", "cuda",
                "wrapper", size, 1);
  return (Expected){ "overhead", "cuDevicePrimaryCtxRetain", size, "* This is paid once*", 0 };
}

static void
test_cause (gconstpointer data)
{
  const Cause *cause = data;
  for (guint trial = 0; trial < N_TRIALS; trial++) {
    g_autofree RsPlant *plant = rs_plant_new (cause->n_threads);
    Expected expected = cause->plant (plant, g_test_rand_double_range (15, 60));
    g_autoptr (RsRun) run = rs_plant_finish (plant);
    g_autoptr (GArray) findings = rs_findings_new (run);
    g_assert_cmpuint (findings->len, >, 0);
    const RsFinding *first = &g_array_index (findings, RsFinding, 0);
    g_autofree char *description = rs_finding_describe (first, run);
    g_autofree char *advice = rs_finding_advise (first, run);
    g_autofree char *message = g_strjoin (" ", description, advice, NULL);
    rs_assert_matches (message, expected.message);
    g_assert_cmpstr (rs_finding_kind_id (first->kind), ==, expected.kind);
    g_assert_cmpstr (run->intervals[first->interval].name, ==, expected.name);
    rs_assert_close (first->time, expected.stake, 0.1);
    g_assert_cmpuint (first->ranks != NULL ? first->ranks->n_chosen : 0, ==, expected.rank > 0);
    g_assert_true (expected.rank == 0 || rs_rank_set_has (first->ranks, expected.rank - 1));
    for (guint i = 1; i < findings->len; i++)
      g_assert_cmpint (g_array_index (findings, RsFinding, i).severity, ==, RS_SEVERITY_MINOR);
  }
}

static void
test_balanced (void)
{
  for (guint trial = 0; trial < 4 * N_TRIALS; trial++) {
    g_autofree RsPlant *plant = rs_plant_new (trial % 2 == 0 ? 1 : 4);
    g_autoptr (RsRun) run = rs_plant_finish (plant);
    g_autoptr (GArray) findings = rs_findings_new (run);
    for (guint i = 0; i < findings->len; i++)
      g_assert_cmpfloat (g_array_index (findings, RsFinding, i).share, <, 0.02);
  }
}

/* The offer names the loop's regions, and taking it leaves the finding as it was. */
static void
test_counting_polling_as_waiting (void)
{
  g_autofree RsPlant *plant = rs_plant_new (1);
  Expected expected = plant_busy_waiting (plant, 40);
  g_autoptr (RsRun) run = rs_plant_finish (plant);
  g_autoptr (GArray) findings = rs_findings_new (run);
  const RsPollingLoop *loop = g_array_index (findings, RsFinding, 0).polling;
  g_assert_cmpstr (run->intervals[g_array_index (loop->regions, guint, 0)].name, ==, "ready");
  rs_assert_close (loop->hidden_time, 0.8 * expected.stake, 0.01);
  g_autoptr (RsHeadline) headline = rs_headline_new (run, findings);
  rs_assert_matches (headline->caveat, "The efficiency counts * of busy waiting as work. *");
  g_assert_cmpstr (headline->figures[1].label, ==, "efficient at most");

  g_autoptr (GPtrArray) rows = rs_run_cli_csv ("/", "findings --class ready=%s --class sweep=%s %s",
                                               loop->part, loop->part, run->files[0]);
  g_assert_cmpstr (rs_test_cell (rows->pdata[0], "name"), ==, "kernel");
  rs_assert_close (rs_test_number (rows->pdata[0], "seconds"), expected.stake, 0.1);
}

int
main (int argc, char **argv)
{
  static const Cause causes[] = {
    { "imbalance", plant_imbalance, 1 },
    { "imbalance-with-threads", plant_imbalance, 4 },
    { "imbalance-under-callers", plant_imbalance_under_callers, 1 },
    { "busy-waiting", plant_busy_waiting, 1 },
    { "polls-between-work", plant_polls_between_work, 1 },
    { "exchange", plant_exchange, 1 },
    { "exchange-with-idle-workers", plant_exchange, 3 },
    { "reductions", plant_reductions, 1 },
    { "inside-a-call", plant_inside_a_call, 1 },
    { "late-sender", plant_late_sender, 1 },
    { "start-up", plant_start_up, 1 },
    { "staggered-launch", plant_staggered_launch, 1 },
    { "probe", plant_probe, 1 },
    { "output-on-one-rank", plant_output_on_one_rank, 1 },
    { "serial-work", plant_serial_work, 4 },
    { "barrier", plant_barrier, 4 },
    { "join", plant_join, 4 },
    { "tiny-calls", plant_tiny_calls, 1 },
    { "gpu-start-up", plant_gpu_start_up, 1 },
  };
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (causes); i++) {
    g_autofree char *path = g_strconcat ("/planted/", causes[i].name, NULL);
    g_test_add_data_func (path, &causes[i], test_cause);
  }
  g_test_add_func ("/planted/nothing", test_balanced);
  g_test_add_func ("/planted/counting-polling-as-waiting", test_counting_polling_as_waiting);
  return g_test_run ();
}
