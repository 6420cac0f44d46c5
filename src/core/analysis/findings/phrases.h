/* Pieces of the sentences about a run, in the current language. Free the strings with g_free. */
#pragma once

#include "core/analysis/rank-set.h"

/* The interval's short name, printable and of limited length. */
char *rs_phrase_name (const RsRun *run, guint interval);

/* The same, but "main itself" for a root whose name would be taken for the whole run. */
char *rs_phrase_own_code (const RsRun *run, guint interval);

/* "a, b and c", from an array of strings. */
char *rs_phrase_list (const GPtrArray *items);

/* The same where `n_others` further items go unnamed: "a, b and 12 others". */
char *rs_phrase_partial_list (const GPtrArray *items, guint n_others);

/* "39%". It has a decimal only where it would otherwise be rounded to 0% or 100%. */
RsShortText rs_phrase_share (double share);

/* "0-1 and 8-9", or "0-1, 4, 8-9 and 12 others". */
char *rs_phrase_ranks (const RsRun *run, const RsRankSet *ranks);

/* "15% longer than the mean", or "up to 3.20× as long as the mean". */
char *rs_phrase_lead (double factor, gboolean is_the_most);

/* A time in the run's unit. */
RsShortText rs_phrase_time (const RsRun *run, double time);
/* A mean number of calls, as a whole number. */
RsShortText rs_phrase_count (double count);
