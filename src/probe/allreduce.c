/* rankscope-probe allreduce. MPI's default error handler ends the job, so calls go unchecked. */
#include <errno.h>
#include <glib/gi18n.h>
#include <mpi.h>
#include <string.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "probe/commands.h"
#include "probe/delay.h"
#include "probe/recording.h"

#define USUAL_ROUNDS 100
#define WARM_UP_ROUNDS 10
#define DELAY_SECONDS 100e-6
#define MAX_IMBALANCE 1000
#define UNSET G_MAXUINT64

typedef struct {
  guint64 n_rounds;
  guint64 delay_count; /* these two may be UNSET */
  guint64 slowed_rank;
  double imbalance; /* the slowed rank's extra delay, as a share of the others' */
  char *folder;     /* NULL unless recording */
} Options;

static gboolean
parse_count (const char *option, const char *text, gpointer data, GError **error)
{
  Options *options = data;
  gboolean is_rounds = g_str_equal (option, "--rounds");
  guint64 *count = is_rounds                             ? &options->n_rounds
                   : g_str_equal (option, "--slow-rank") ? &options->slowed_rank
                                                         : &options->delay_count;
  int lowest = is_rounds ? 1 : 0;
  int highest = is_rounds ? RS_MAX_STEPS : G_MAXINT;
  return g_ascii_string_to_unsigned (text, 10, lowest, highest, count, NULL) ||
         rs_fail (error, RS_ERROR_USAGE, _ ("%s takes a whole number from %d to %d, not “%s”"),
                  option, lowest, highest, text);
}

static gboolean
parse_imbalance (const char *option, const char *text, gpointer data, GError **error)
{
  Options *options = data;
  char *end = NULL;
  options->imbalance = g_strtod (text != NULL ? text : "1", &end);
  if (end != text && *end == '%') {
    options->imbalance /= 100;
    end++;
  }
  return (end != text && *end == '\0' && options->imbalance >= 0 &&
          options->imbalance <= MAX_IMBALANCE) ||
         rs_fail (error, RS_ERROR_USAGE,
                  _ ("%s takes a share from 0 to %d, such as 0.25 or 25%%, not “%s”"), option,
                  MAX_IMBALANCE, text);
}

static gboolean
parse_options (GStrv *arguments, Options *options)
{
  const GOptionEntry entries[] = {
    { "delaycount", 0, 0, G_OPTION_ARG_CALLBACK, parse_count,
      N_ ("Iterations of the delay loop (default: as many as take 100 microseconds)"),
      N_ ("COUNT") },
    { "rounds", 0, 0, G_OPTION_ARG_CALLBACK, parse_count,
      N_ ("How many rounds to run (default 100)"), N_ ("COUNT") },
    { "record", 0, 0, G_OPTION_ARG_FILENAME, &options->folder,
      N_ ("Time each round, and write a file for each rank into this folder"), N_ ("FOLDER") },
    { "imbalance", 0, G_OPTION_FLAG_OPTIONAL_ARG, G_OPTION_ARG_CALLBACK, parse_imbalance,
      N_ ("Give one rank this much more delay, such as 25% (100% if no share is given)"),
      N_ ("SHARE") },
    { "slow-rank", 0, 0, G_OPTION_ARG_CALLBACK, parse_count,
      N_ ("The rank that --imbalance slows (default: the last)"), N_ ("RANK") },
    { 0 },
  };
  /* allredtrace spells it with one dash. */
  for (char **word = *arguments; *word != NULL; word++) {
    if (g_str_has_prefix (*word, "-delaycount")) {
      g_autofree char *original = *word;
      *word = g_strconcat ("-", original, NULL);
    }
  }
  if (!rs_probe_parse (arguments, NULL,
                       N_ ("Times rounds of a busy delay and an MPI allreduce. Run it with and "
                           "without a tracer,\nwith the same -delaycount, to measure the tracer."),
                       entries, options))
    return FALSE;
  if ((*arguments)[1] != NULL)
    rs_probe_complain (RS_PROBE_USAGE, _ ("unexpected argument “%s”"), (*arguments)[1]);
  return (*arguments)[1] == NULL;
}

static guint64
largest_of_all_ranks (guint64 value)
{
  MPI_Allreduce (MPI_IN_PLACE, &value, 1, MPI_UINT64_T, MPI_MAX, MPI_COMM_WORLD);
  return value;
}

static void
reduce (void)
{
  double term = 1;
  double sum = 0;
  MPI_Allreduce (&term, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

static double
time_rounds (guint n_rounds, guint64 delay_count)
{
  MPI_Barrier (MPI_COMM_WORLD);
  guint64 start = rs_clock_read (&rs_monotonic_clock);
  for (guint i = 0; i < n_rounds; i++) {
    rs_delay_spin (delay_count, NULL);
    reduce ();
  }
  return rs_clock_seconds_since (&rs_monotonic_clock, start);
}

/* The barrier separates the wait for the slowest rank from the cost of the allreduce itself. */
static void
stamp_exchange (RsRoundStamps *stamps)
{
  stamps->arrived = (guint32) rs_clock_read (&rs_monotonic_clock);
  MPI_Barrier (MPI_COMM_WORLD);
  stamps->released = (guint32) rs_clock_read (&rs_monotonic_clock);
  reduce ();
  stamps->reduced = (guint32) rs_clock_read (&rs_monotonic_clock);
}

static double
record_rounds (RsRoundStamps *stamps, guint n_rounds, guint64 delay_count)
{
  /* Touching the memory now keeps page faults out of the timed rounds. */
  memset (stamps, 0xFF, ((gsize) n_rounds + 1) * sizeof *stamps);
  stamp_exchange (&stamps[0]);
  guint64 start = rs_clock_read (&rs_monotonic_clock);
  for (guint i = 1; i <= n_rounds; i++) {
    rs_delay_spin (delay_count, NULL);
    stamp_exchange (&stamps[i]);
  }
  return rs_clock_seconds_since (&rs_monotonic_clock, start);
}

static gboolean
is_taken (const RsRecording *recording)
{
  g_autofree char *path = rs_recording_path (recording);
  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* All ranks take part and reach the same answer, so that none is left waiting. */
static gboolean
prepare_recording (RsRecording *recording)
{
  g_autoptr (GError) error = NULL;
  if (g_mkdir_with_parents (recording->folder, 0777) != 0 || access (recording->folder, W_OK) != 0)
    g_set_error (&error, RS_ERROR, RS_ERROR_IO, "%s: %s", recording->folder, g_strerror (errno));
  else
    recording->stamps =
        rs_try_alloc ((guint64) recording->n_rounds + 1, sizeof (RsRoundStamps), &error);

  guint64 last_to_fail = largest_of_all_ranks (error != NULL ? recording->rank + 1 : 0);
  if (error != NULL && last_to_fail == recording->rank + 1)
    rs_probe_complain (RS_PROBE_FAILED, "%s", error->message);
  if (last_to_fail > 0)
    return FALSE;
  while (largest_of_all_ranks (is_taken (recording)))
    recording->run_number++;
  recording->job_id = largest_of_all_ranks ((guint64) g_get_real_time ());
  return TRUE;
}

static RsProbeStatus
save_recording (RsRecording recording)
{
  char library[MPI_MAX_LIBRARY_VERSION_STRING] = "";
  int length = 0;
  MPI_Get_library_version (library, &length);
  library[strcspn (library, ",\r\n")] = '\0';
  recording.library = library;

  g_autoptr (GError) error = NULL;
  if (!rs_recording_save (&recording, &error))
    return rs_probe_complain (RS_PROBE_FAILED, "%s", error->message);
  return RS_PROBE_DONE;
}

/* Programs read these lines, so they are never translated. */
static void
print_result (const RsRecording *run)
{
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  if (run->n_rounds != USUAL_ROUNDS)
    g_print ("Rounds in the next result: %u\n", run->n_rounds);
  g_print ("For delay count %" G_GUINT64_FORMAT ", time is %s\n", run->delay_count,
           g_ascii_formatd (seconds, sizeof seconds, "%e", run->seconds));
}

static RsProbeStatus
measure (RsRecording *run)
{
  if (run->slowed_rank >= run->rank_count)
    return run->rank > 0 ? RS_PROBE_USAGE
                         : rs_probe_complain (RS_PROBE_USAGE,
                                              _ ("--slow-rank is %u, but the last rank is %u"),
                                              run->slowed_rank, run->rank_count - 1);
  if (run->folder != NULL && !prepare_recording (run))
    return RS_PROBE_FAILED;
  if (run->delay_count == UNSET) {
    /* The largest count comes from the rank that was disturbed least. */
    run->delay_count = largest_of_all_ranks (
        rs_delay_calibrate (&rs_monotonic_clock, rs_delay_spin, DELAY_SECONDS));
    if (run->delay_count == 0)
      return rs_probe_complain (RS_PROBE_FAILED,
                                _ ("the clock stands still; see “rankscope-probe timers”"));
  }

  guint64 count = run->delay_count;
  if (run->rank == run->slowed_rank)
    count += (guint64) ((double) count * run->imbalance);
  time_rounds (WARM_UP_ROUNDS, 0);
  run->seconds = run->stamps != NULL ? record_rounds (run->stamps, run->n_rounds, count)
                                     : time_rounds (run->n_rounds, count);
  if (run->rank == 0)
    print_result (run);
  return run->stamps != NULL ? save_recording (*run) : RS_PROBE_DONE;
}

RsProbeStatus
rs_probe_allreduce (GStrv *arguments)
{
  Options options = { .n_rounds = USUAL_ROUNDS, .delay_count = UNSET, .slowed_rank = UNSET };
  gboolean parsed = parse_options (arguments, &options);
  g_autofree char *folder = options.folder;
  if (!parsed)
    return RS_PROBE_USAGE;

  int rank = 0;
  int rank_count = 0;
  MPI_Init (NULL, NULL);
  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  MPI_Comm_size (MPI_COMM_WORLD, &rank_count);
  RsRecording run = {
    .folder = folder,
    .rank = (guint) rank,
    .rank_count = (guint) rank_count,
    .delay_count = options.delay_count,
    .imbalance = options.imbalance,
    .slowed_rank =
        options.slowed_rank != UNSET ? (guint) options.slowed_rank : (guint) rank_count - 1,
    .n_rounds = (guint) options.n_rounds,
  };
  RsProbeStatus status = measure (&run);
  g_free (run.stamps);
  MPI_Finalize ();
  return status;
}
