/* What sets the runs of a group apart: their rank counts, formats and facts, the program that each
 * tree shows, and the settings in their paths ("profile-5m-nproc40", "np16/run3"). The last two
 * depend on which runs are in the group. An RsSettings never changes, so threads may share it. */
#pragma once

#include "core/analysis/compare/name-settings.h"

#define RS_SETTING_PROGRAM "program"

typedef struct _RsSettings RsSettings;

/* Something that runs can be grouped or filtered by. */
typedef struct {
  char *id;
  char *label; /* translated */
  gboolean is_parameter;
  gboolean is_numeric; /* rs_setting_to_number takes all of its values */
  GPtrArray *values;   /* the distinct strings among the runs, in natural order */
} RsProperty;

/* Keeps a reference to each RsRun. The functions below take only those runs. */
RsSettings *rs_settings_of (const GPtrArray *runs);
RsSettings *rs_settings_ref (RsSettings *self);
void rs_settings_unref (RsSettings *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsSettings, rs_settings_unref)

/* The RsRuns that it was made from. */
const GPtrArray *rs_settings_get_runs (const RsSettings *self);
/* NULL when the run has none. */
const char *rs_settings_value (const RsSettings *self, const RsRun *run, const char *id);
/* The distinct values among these RsRuns, in natural order. Free with g_ptr_array_unref. */
GPtrArray *rs_settings_values (const RsSettings *self, const GPtrArray *runs, const char *id);

/* RsProperties of these RsRuns: the rank count, the format, the parameters, then the other facts.
 * With `varying`, only those with several values. Free with g_ptr_array_unref. */
GPtrArray *rs_settings_list (const RsSettings *self, const GPtrArray *runs, gboolean varying);

/* Numbers the groups of repeats from 1. Runs are in one group if they agree in format, rank count
 * and every parameter. */
guint rs_settings_repeats (const RsSettings *self, const RsRun *run);
/* What its path calls this repeat, such as "run3"; or NULL. */
const char *rs_settings_repeat_name (const RsSettings *self, const RsRun *run);
