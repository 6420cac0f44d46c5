/* The x axis of a scaling study: the rank count, or any other setting that is a number. */
#pragma once

#include "core/analysis/compare/settings.h"
#include "core/base/units.h"

typedef struct {
  char *id;
  char *label; /* translated */
  gboolean is_ranks;
  /* It counts workers, such as ranks, threads or nodes, so a speed-up can be worked out. */
  gboolean counts_workers;
} RsAgainst;

/* Fails with RS_ERROR_USAGE if no RsRun has a number for `id`. The message lists the choices. */
gboolean rs_against_init (RsAgainst *self, const RsSettings *settings, const GPtrArray *runs,
                          const char *id, GError **error);
void rs_against_clear (RsAgainst *self);

/* NaN when the run has no number for it. */
double rs_against_value (const RsAgainst *self, const RsSettings *settings, const RsRun *run);
/* "16K" */
RsShortText rs_against_format (double x);
/* "16K ranks" or "size=45". Free with g_free. */
char *rs_against_describe (const RsAgainst *self, double x);

/* The RsProperties to offer as the x axis: the parameters and the counts of workers that are
 * numbers and differ among these RsRuns. Free with g_ptr_array_unref. */
GPtrArray *rs_against_list (const RsSettings *settings, const GPtrArray *runs);

/* Parses a list such as "512,1K" into distinct doubles in rising order. K, M and G are powers of
 * 1024 with `binary`, and otherwise of 1000. Fails with RS_ERROR_USAGE. Free with g_array_unref. */
GArray *rs_against_parse_list (const char *text, gboolean binary, GError **error);
