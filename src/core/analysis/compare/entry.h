/* One experiment in a comparison or a scaling study: a run, or several that repeat it. */
#pragma once

#include "core/model/run.h"

/* Stand beside the ids of facts wherever runs are told apart, grouped or filtered. */
#define RS_PROPERTY_RANKS "ranks"
#define RS_PROPERTY_FORMAT "format"

typedef struct {
  char *label;     /* NULL asks for the default */
  GPtrArray *runs; /* RsRun, referenced */
} RsEntry;

RsEntry *rs_entry_new (const char *label);
void rs_entry_free (RsEntry *self);
void rs_entry_add_run (RsEntry *self, RsRun *run);

static inline RsRun *
rs_entry_run (const RsEntry *self, guint repeat)
{
  return self->runs->pdata[repeat];
}

/* A fact's value, the rank count or the format's id; NULL when unknown. Free with g_free. */
char *rs_run_property (const RsRun *run, const char *id);

/* The distinct values among the repeats, in natural order. Free with g_ptr_array_unref. */
GPtrArray *rs_entry_values (const RsEntry *self, const char *id);

/* The first RsFact of each id in the runs of these RsEntries, parameters first; incidental facts
 * are left out. Free the array with g_ptr_array_unref. */
GPtrArray *rs_entries_list_facts (const GPtrArray *entries);

/* Orders values as people would: numbers by size, then texts. NULL comes first. */
int rs_compare_values (const char *a, const char *b);
/* NaN unless the whole text is a number. */
double rs_value_to_number (const char *value);
