/* A job is a set of files that one reader reads together. */
#pragma once

#include "core/formats/reader.h"
#include "core/formats/reading-private.h"

typedef struct {
  /* The reader that claimed the files, or NULL for a single text file that is to be searched for
   * results. */
  const RsReader *reader;
  GPtrArray *sources;
  gboolean is_guess;      /* the claim was RS_CLAIM_MAYBE, so another job also searches each file */
  gboolean must_give_run; /* finding nothing in it is an error */
  guint argument;         /* index of the path that led to it */
  /* The innermost named folder that holds it, or NULL if one of its files was named. */
  const char *folder;
} RsJob;

/* Returns an array of RsReadings, which hold the runs and errors. A search leaves out the formats
 * whose precedence is later than `last`. Problems that are not errors are added to `warnings`,
 * which may be NULL. */
GPtrArray *rs_job_read (const RsJob *self, RsLoadState *state, RsPrecedence last,
                        GPtrArray *warnings);

double rs_job_size (const RsJob *self);
