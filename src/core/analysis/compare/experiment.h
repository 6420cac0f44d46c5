/* One experiment in a comparison or a scaling study: a run, or several that repeat it. */
#pragma once

#include "core/model/run.h"

/* These can be used like the ids of facts, to name, group or filter runs. */
#define RS_PROPERTY_RANKS "ranks"
#define RS_PROPERTY_FORMAT "format"

typedef struct {
  char *label;     /* given by the user, or NULL */
  char *name;      /* shown if there is no label: its name in the list of open runs; or NULL */
  GPtrArray *runs; /* RsRun, referenced */
} RsExperiment;

RsExperiment *rs_experiment_new (const char *label);
void rs_experiment_free (RsExperiment *self);
void rs_experiment_add_run (RsExperiment *self, RsRun *run);

static inline RsRun *
rs_experiment_run (const RsExperiment *self, guint repeat)
{
  return self->runs->pdata[repeat];
}

/* A fact's value, the rank count or the format's id; NULL when unknown. Free with g_free. */
char *rs_run_property (const RsRun *run, const char *id);

/* The distinct values among the repeats, in natural order. Free with g_ptr_array_unref. */
GPtrArray *rs_experiment_values (const RsExperiment *self, const char *id);

/* Lists one RsFact for each id that occurs in the runs of these RsExperiments, parameters first.
 * Incidental facts are left out. Free the array with g_ptr_array_unref. */
GPtrArray *rs_experiments_list_facts (const GPtrArray *experiments);

/* Some formats count ranks from 1. This is what to add to a rank's number in `run` to get the same
 * rank's number in `other`. */
int rs_rank_shift (const RsRun *run, const RsRun *other);

/* Orders values as people would: numbers by size, then texts. NULL comes first. */
int rs_compare_values (const char *a, const char *b);
/* Sorts an array of strings in that order. */
void rs_sort_values (GPtrArray *values);
/* NaN unless the whole text is a number. */
double rs_value_to_number (const char *value);
/* The same, but the number may end in K, M or G, in either case. They are powers of `base`. */
double rs_value_with_multiple (const char *value, double base);
/* The same, with powers of 1000. */
double rs_setting_to_number (const char *value);
/* Whether they are the same text or number. In `wanted`, K, M and G may also be powers of 1024. */
gboolean rs_value_matches (const char *value, const char *wanted);
/* Copies of the different strings in an array, in natural order. Free with g_ptr_array_unref. */
GPtrArray *rs_distinct_values (const GPtrArray *values);

/* Appends " #2", " #3" and so on to labels that repeat an earlier one. */
void rs_labels_make_distinct (GStrv labels);
