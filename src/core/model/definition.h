/* Parses the definition of a metric, `ID=FORMULA`. A formula consists of metric ids, numbers, + - *
 * / and brackets. An id must be put in double quotes if it has characters other than letters,
 * digits and _ : .
 *
 * An *offer* is a built-in formula. Its id alone, such as `ipc`, is a complete definition. */
#pragma once

#include "core/model/formula.h"
#include "core/model/run.h"

typedef struct {
  char *message;       /* translated */
  gsize start, length; /* the bytes at fault; the length is 0 at the end of the text */
} RsMistake;

void rs_mistake_clear (RsMistake *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsMistake, rs_mistake_clear)

/* On success fills in `formula`, and on failure `mistake`, which may be NULL. If `metrics` is NULL,
 * only the syntax is checked. The definition must be valid UTF-8. */
gboolean rs_definition_read (const char *definition, const RsMetricSet *metrics, RsFormula *formula,
                             RsMistake *mistake);

/* Whether the run has all the inputs, either among its metrics or among its step columns. */
gboolean rs_definition_suits (const char *definition, const RsRun *run, RsMistake *mistake);

/* Free with g_free. */
char *rs_definition_get_id (const char *definition);
/* Returns a metric's id as it must be written in a formula, in quotes if need be. Free with
 * g_free. */
char *rs_definition_quote (const char *id);
/* Returns a copy of `definitions`, which may be NULL, with `definition` added. If one with the same
 * id exists, it is replaced in its position, because later definitions may use it. Free with
 * g_strfreev. */
GStrv rs_definitions_put (const char *const *definitions, const char *definition);

/* A built-in formula. Several may have the same id, because profilers name their counters
 * differently. */
typedef struct {
  const char *id;
  const char *label; /* untranslated */
  const char *formula;
} RsOffer;

/* Lists the distinct ids of the offers. Returns NULL after the last one. */
const char *rs_offer_id_at (guint index);
/* The first offer of that id whose inputs are all among the metrics, or NULL. */
const RsOffer *rs_offer_find (const char *id, const RsMetricSet *metrics);
