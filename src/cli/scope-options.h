/* The options that choose a part of a run, such as --level, --ranks and --interval. They are
 * resolved separately for each run. */
#pragma once

#include "cli/invocation.h"

typedef enum {
  RS_OPTION_LEVEL = 1 << 0,
  RS_OPTION_RANKS = 1 << 1,
  RS_OPTION_INTERVAL = 1 << 2,
  RS_OPTION_METRIC = 1 << 3,
  RS_OPTION_STEPS = 1 << 4,
  RS_OPTION_SHAPE = 1 << 5, /* --own and --flat */
  RS_OPTION_OUTLINE = 1 << 6,
  RS_OPTION_BY = 1 << 7,
} RsScopeOption;

typedef struct {
  char *level;
  char *ranks;
  char *interval;
  char *metric;
  char *steps;
  gboolean own, flat, callers;
  gboolean all;
  char *columns;
  char *sort;
  char *search;
  char *hide_under;
  char *by;
} RsScopeOptions;

void rs_scope_options_clear (RsScopeOptions *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsScopeOptions, rs_scope_options_clear)

/* Has the invocation parse the `wanted` options into `self`. */
void rs_scope_options_add (RsScopeOptions *self, RsScopeOption wanted, RsInvocation *invocation);
/* Refuses values that are wrong whatever the run. */
gboolean rs_scope_options_check (const RsScopeOptions *self, RsInvocation *invocation);

/* What the options mean for one run. The request borrows from the options. */
typedef struct {
  RsTableRequest request;
  RsRankSet *ranks; /* NULL without --ranks; with it, this may hold every rank */
  GStrv columns;
  char *search;
} RsScope;

gboolean rs_scope_resolve (RsScope *self, const RsScopeOptions *options, RsRun *run,
                           RsInvocation *invocation);
void rs_scope_clear (RsScope *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsScope, rs_scope_clear)

/* The number of levels that -l leaves, or 0 for all. Call rs_scope_options_check first. */
guint rs_scope_options_count_levels (const RsScopeOptions *self);
