/* The descriptions of ROMIO's values. Some of ROMIO's own labels mislead: its "avg" rates, for one,
 * are those of the slowest rank. The labels here say what the numbers really are. */
#include "core/formats/mpi-logs/romio-calls.h"

#include <glib/gi18n-lib.h>

#define VALUE(name, text, help, measure, more_flags)                                               \
  {                                                                                                \
    .id = (name), .label = (text), .meaning = (help), .unit = (measure), .flags = (more_flags)     \
  }
#define TIME(name, text, help) VALUE (name, text, help, RS_UNIT_SECONDS, RS_METRIC_ADDITIVE)
#define PHASE(name, text, help, kind, tone)                                                        \
  {                                                                                                \
    .id = (name), .label = (text), .meaning = (help), .unit = RS_UNIT_SECONDS, .role = (kind),     \
    .flags = RS_METRIC_ADDITIVE | RS_METRIC_PART, .shade = (tone)                                  \
  }

const RsMetric rs_romio_metrics[RS_ROMIO_N_VALUES] = {
  [RS_ROMIO_SIZE] = VALUE ("size", N_ ("Size"),
                           N_ ("Bytes that all ranks gave to the file system, gaps included"),
                           RS_UNIT_BYTES, RS_METRIC_ADDITIVE),

  [RS_ROMIO_LOCAL] =
      PHASE ("local_avg", N_ ("Own offsets (mean)"),
             N_ ("Listing the rank's own file offsets; mean over ranks"), RS_ROLE_RUNTIME_WORK, 0),
  [RS_ROMIO_GATHER] = PHASE ("gather_max", N_ ("Gather (max)"),
                             N_ ("Telling each other which ranges are accessed; slowest rank"),
                             RS_ROLE_COMMUNICATION, 0),
  [RS_ROMIO_PATTERN] = PHASE ("pattern_avg", N_ ("Pattern (mean)"),
                              N_ ("Testing whether the ranks' ranges interleave; mean over ranks"),
                              RS_ROLE_RUNTIME_WORK, 1),
  [RS_ROMIO_FILEDOMAIN] =
      PHASE ("filedomain_avg", N_ ("File domains (mean)"),
             N_ ("Giving each aggregator its share of the file; mean over ranks"),
             RS_ROLE_RUNTIME_WORK, 2),
  [RS_ROMIO_MYREQ] = PHASE ("myreq", N_ ("Own requests (mean)"),
                            N_ ("Mapping the rank's requests to aggregators; mean over ranks"),
                            RS_ROLE_RUNTIME_WORK, 3),
  [RS_ROMIO_OTHERREQ] =
      PHASE ("otherreq_max", N_ ("Others' requests (max)"),
             N_ ("Learning what the other ranks ask for; slowest rank"), RS_ROLE_COMMUNICATION, 1),
  [RS_ROMIO_EXCHANGE] = PHASE (
      "exchange_max", N_ ("Exchange and I/O (max)"),
      N_ ("Moving the data between ranks and to or from the file; slowest rank"), RS_ROLE_IO, 0),

  [RS_ROMIO_RECV_EXCH] = TIME ("exchange_recv_exch_max", N_ ("Size swap (max)"),
                               N_ ("Within the exchange, swapping message sizes; slowest rank")),
  [RS_ROMIO_SETUP] = TIME ("exchange_setup_max", N_ ("Packing (max)"),
                           N_ ("Within the exchange, packing messages; slowest rank")),
  [RS_ROMIO_NET] = TIME ("exchange_net_max", N_ ("Transfer (max)"),
                         N_ ("Within the exchange, sending and receiving; slowest rank")),
  [RS_ROMIO_SORT] = TIME ("exchange_sort_max", N_ ("Merging (max)"),
                          N_ ("Within the exchange, merging the pieces received; slowest rank")),
  [RS_ROMIO_SIEVE] = TIME ("exchange_sieve_max", N_ ("Sieving (max)"),
                           N_ ("Within the exchange, reading around gaps; slowest rank")),
  [RS_ROMIO_CONTIG] =
      TIME ("mpiio_contig_time_avg", N_ ("File I/O (mean)"),
            N_ ("Within the exchange, system calls, seeking and locking; mean over ranks")),
  [RS_ROMIO_POSIX] = TIME ("posix_time_avg", N_ ("System calls (mean)"),
                           N_ ("In read and write system calls; mean over ranks")),
  [RS_ROMIO_POSIX_MAX] = TIME ("posix_time_max", N_ ("System calls (max)"),
                               N_ ("In read and write system calls; slowest rank")),
  [RS_ROMIO_SEEK] =
      TIME ("seek_avg", N_ ("Seeking (mean)"), N_ ("Moving the file position; mean over ranks")),
  [RS_ROMIO_SEEK_MAX] =
      TIME ("seek_max", N_ ("Seeking (max)"), N_ ("Moving the file position; slowest rank")),

  [RS_ROMIO_PRINTED_MYREQ] =
      VALUE ("myreq_avg", N_ ("Printed own requests"),
             N_ ("MYREQ as printed, even when it is a raw clock reading"), RS_UNIT_SECONDS, 0),
  [RS_ROMIO_PRINTED_TIME] = VALUE (
      "mpiio_strided_time_avg", N_ ("Printed call time"),
      N_ ("The whole call as printed, even when it is a raw clock reading"), RS_UNIT_SECONDS, 0),
  [RS_ROMIO_PRINTED_RATE] =
      VALUE ("mpi_bw_collective_avg", N_ ("Printed bandwidth"),
             N_ ("The collective rate as printed, even when it rests on a raw clock reading"),
             RS_UNIT_BYTES_PER_SECOND, 0),
  [RS_ROMIO_POSIX_RATE] = VALUE ("posix_bw_avg", N_ ("System call rate"),
                                 N_ ("Size divided by the slowest rank's time in system calls"),
                                 RS_UNIT_BYTES_PER_SECOND, 0),
  [RS_ROMIO_CONTIG_RATE] = VALUE ("mpi_bw_avg", N_ ("File I/O rate"),
                                  N_ ("Size divided by the slowest rank's time in file I/O"),
                                  RS_UNIT_BYTES_PER_SECOND, 0),

  [RS_ROMIO_TIME] = { .id = "time",
                      .label = N_ ("Time"),
                      .meaning = N_ ("Time as ROMIO reports it: a mean over ranks for the whole "
                                     "call, a mean or a maximum for a phase"),
                      .unit = RS_UNIT_SECONDS,
                      .combine = RS_COMBINE_MAX,
                      .role = RS_ROLE_WALL_TIME,
                      .flags = RS_METRIC_ADDITIVE | RS_METRIC_MIXES_STATISTICS },
  [RS_ROMIO_BANDWIDTH] = VALUE ("bandwidth", N_ ("Bandwidth"),
                                N_ ("Size divided by the slowest rank's time in the call"),
                                RS_UNIT_BYTES_PER_SECOND, RS_METRIC_FEATURED),
  [RS_ROMIO_SLOWEST_TIME] =
      TIME ("slowest_time", N_ ("Slowest time"),
            N_ ("The slowest rank's time in the call: size divided by bandwidth")),
  [RS_ROMIO_IMBALANCE] =
      VALUE ("imbalance", N_ ("Imbalance"),
             N_ ("The slowest rank's time in the call divided by the mean"), RS_UNIT_FACTOR, 0),
  [RS_ROMIO_POSIX_SLOWEST_TIME] =
      TIME ("posix_slowest_time", N_ ("Slowest system calls"),
            N_ ("The slowest rank's time in system calls: size divided by their rate")),
  [RS_ROMIO_POSIX_IMBALANCE] =
      VALUE ("posix_imbalance", N_ ("System call imbalance"),
             N_ ("The slowest rank's time in system calls divided by the mean"), RS_UNIT_FACTOR, 0),
  [RS_ROMIO_FILE_SYSTEM_SHARE] =
      VALUE ("file_system_share", N_ ("File system share"),
             N_ ("The share of the slowest time that system calls take"), RS_UNIT_SHARE, 0),
};
