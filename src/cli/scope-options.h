/* The options by which several commands narrow a run down. They are resolved for each run. */
#pragma once

#include "core/analysis/outline.h"
#include "core/analysis/steps.h"

typedef struct {
  char *level;
  char *ranks;
  char *interval;
  char *metric;
  char *steps;
  gboolean own;
  gboolean flat;
} RsScopeOptions;

void rs_scope_options_clear (RsScopeOptions *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsScopeOptions, rs_scope_options_clear)

typedef enum {
  RS_OPTION_LEVEL,
  RS_OPTION_RANKS,
  RS_OPTION_INTERVAL,
  RS_OPTION_METRIC,
  RS_OPTION_STEPS,
  RS_OPTION_OWN,
  RS_OPTION_FLAT,
} RsScopeOption;

GOptionEntry rs_scope_option (RsScopeOptions *self, RsScopeOption option);

typedef struct {
  RsView *view;
  guint n_levels;
  gboolean no_ranks; /* list no single rank */
  guint interval;
  const RsMetric *metric; /* NULL when none was named */
  RsStepRange steps;
} RsScope;

gboolean rs_scope_resolve (RsScope *self, const RsScopeOptions *options, RsRun *run,
                           GError **error);
void rs_scope_clear (RsScope *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsScope, rs_scope_clear)
