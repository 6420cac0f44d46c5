/* The records of ROMIO's timing report, one for each collective call. */
#pragma once

#include "core/formats/job-log.h"

typedef enum {
  /* As printed, in the order of printing. */
  RS_ROMIO_SIZE,
  RS_ROMIO_SEEK,
  RS_ROMIO_SEEK_MAX,
  RS_ROMIO_LOCAL,
  RS_ROMIO_GATHER,
  RS_ROMIO_PATTERN,
  RS_ROMIO_FILEDOMAIN,
  RS_ROMIO_PRINTED_MYREQ,
  RS_ROMIO_OTHERREQ,
  RS_ROMIO_EXCHANGE,
  RS_ROMIO_RECV_EXCH,
  RS_ROMIO_SETUP,
  RS_ROMIO_NET,
  RS_ROMIO_SORT,
  RS_ROMIO_SIEVE,
  RS_ROMIO_POSIX,
  RS_ROMIO_POSIX_MAX,
  RS_ROMIO_CONTIG,
  RS_ROMIO_PRINTED_TIME,
  RS_ROMIO_POSIX_RATE,
  RS_ROMIO_CONTIG_RATE,
  RS_ROMIO_PRINTED_RATE,
  RS_ROMIO_N_FIELDS,

  /* The printed values again, unless they come from raw clock readings. */
  RS_ROMIO_MYREQ = RS_ROMIO_N_FIELDS,
  RS_ROMIO_TIME,
  RS_ROMIO_BANDWIDTH,
  /* Derived. */
  RS_ROMIO_SLOWEST_TIME,
  RS_ROMIO_IMBALANCE,
  RS_ROMIO_POSIX_SLOWEST_TIME,
  RS_ROMIO_POSIX_IMBALANCE,
  RS_ROMIO_FILE_SYSTEM_SHARE,
  RS_ROMIO_N_VALUES,
} RsRomioValue;

typedef struct {
  double values[RS_ROMIO_N_VALUES]; /* NaN when absent, undefined or unmeasured */
  guint32 printed;                  /* a bit for each field that the record has */
  guint64 line;
  gboolean is_write;
  /* The means and maxima cover all ranks, and not only the aggregators, which are the ranks that
   * access the file. */
  gboolean over_all_ranks;
  gboolean damaged; /* it lacks its start, its end or a readable value */
  /* Some of its times are readings of the clock and not durations. */
  gboolean raw_clock;
  gboolean posix_unmeasured;
} RsRomioCall;

typedef struct {
  RsRomioCall *items;
  guint n;
  RsBuilder *builder;     /* takes the warnings */
  GHashTable *unfinished; /* printing rank -> 1 + the index of its unfinished call */
  guint lines_since_field;
} RsRomioCalls;

/* What starts a record, and what ends one. */
extern const char *const rs_romio_signs[];

RsRomioCalls *rs_romio_calls_new (RsBuilder *builder);
void rs_romio_calls_free (RsRomioCalls *self);
gboolean rs_romio_calls_take_line (RsRomioCalls *self, const RsLogLine *line, GError **error);
/* Whether a record is under way, whose next field may come on any line. */
gboolean rs_romio_calls_expect_more (const RsRomioCalls *self);
/* Drops the records without a value, and works out the derived values of the others. */
void rs_romio_calls_finish (RsRomioCalls *self);

/* NaN unless both are above 0. */
double rs_romio_ratio (double dividend, double divisor);

/* As step columns. */
extern const RsMetric rs_romio_metrics[RS_ROMIO_N_VALUES];
