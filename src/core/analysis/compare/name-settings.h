/* Reads settings from the paths of one program's runs, by what differs among them. */
#pragma once

#include "core/analysis/compare/experiment.h"

/* The words in which the names differ: "gcc", "jacobi-v2". */
#define RS_SETTING_VARIANT "variant"

typedef enum {
  RS_NAMED_PARAMETER,
  RS_NAMED_FACT,   /* it follows the rank count, as a count of nodes does */
  RS_NAMED_REPEAT, /* its values only tell repeats apart: "run3" */
} RsNamedKind;

typedef struct {
  char *id;
  RsNamedKind kind;
  GPtrArray *values; /* a string, or NULL, for each run */
} RsNamedSetting;

/* The RsNamedSettings of these RsRuns. Free with g_ptr_array_unref. */
GPtrArray *rs_read_settings_from_names (const GPtrArray *runs);

/* `values` has a string or NULL for each run. TRUE if runs with the same parameters in their files
 * always have the same value, so that the values tell no further runs apart. */
gboolean rs_values_follow_parameters (const GPtrArray *runs, const GPtrArray *values);
