/* What `compare` and `plot compare` share: from their arguments to a comparison. */
#pragma once

#include "cli/invocation.h"
#include "core/analysis/compare/compare.h"

typedef struct {
  GStrv labels;
  GStrv where;
  char *baseline;
  char *metric;
  char *limit;
  char *elapsed;
  char *interval;
  char *save;
  gboolean each;
} RsCompareOptions;

void rs_compare_options_clear (RsCompareOptions *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsCompareOptions, rs_compare_options_clear)

/* Has the invocation parse them into `self`. */
void rs_compare_options_add (RsCompareOptions *self, RsInvocation *invocation);

/* Loads the runs, saves the comparison if asked to, and finds the row of --interval. Reports a
 * failure and returns NULL. */
RsComparison *rs_compare_options_resolve (const RsCompareOptions *self, RsInvocation *invocation,
                                          guint *row);

/* These report a wrong value as one of `option`, and leave the result alone when `text` is NULL. */
/* "15" or "15%" gives 0.15. */
gboolean rs_parse_percent (RsInvocation *invocation, const char *option, const char *text,
                           double *share);
/* Finds an RsExperiment by the name that text output gives it, the label that CSV gives it, or its
 * position. */
gboolean rs_parse_experiment (RsInvocation *invocation, const char *option, const char *text,
                              const GPtrArray *experiments, guint *index);
/* One of the NULL-ended labels, or its position counting from 1. */
gboolean rs_parse_choice (RsInvocation *invocation, const char *option, const char *text,
                          const char *const *labels, guint *index);
