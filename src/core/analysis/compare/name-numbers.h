/* Guesses the meaning of a number that differs among the paths of runs. */
#pragma once

#include "core/analysis/compare/name-parts.h"

typedef enum {
  RS_NUMBER_SETTING,
  RS_NUMBER_RANKS,
  RS_NUMBER_NODES,    /* or anything else that holds a fixed number of ranks */
  RS_NUMBER_THREADS,  /* ranks x threads, as in "4x2" */
  RS_NUMBER_REPEAT,   /* a counter or a job's number */
  RS_NUMBER_RECORDED, /* the files record it too, so it is already a fact */
} RsNumberMeaning;

/* `numbers` holds one RsNamePart for each RsRun: the same number, as each path has it. */
RsNumberMeaning rs_judge_numbers (const GPtrArray *runs, const GPtrArray *numbers);

/* Whether the number's key says that it counts repeats, as in "run3". */
gboolean rs_name_part_is_repeat (const RsNamePart *part);
/* Whether the number is to be ignored. A number without a key is usually a problem size, but not
 * when the run's file gives that size itself. */
gboolean rs_name_part_is_bookkeeping (const RsNamePart *part, const RsRun *run);
/* Whether the number equals the rank count, and has no key that says it is something else. */
gboolean rs_name_part_is_rank_count (const RsNamePart *part, guint ranks);
