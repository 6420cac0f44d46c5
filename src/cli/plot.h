/* What every `plot` command does before and after making its chart. */
#pragma once

#include "chart/export.h"
#include "cli/invocation.h"

typedef struct {
  RsImageFormat format;
  int width, height;
} RsPlot;

/* rs_invocation_parse, with --size and a check of the output's name. */
gboolean rs_plot_parse (RsPlot *self, RsInvocation *invocation, const GOptionEntry *entries);

/* Finds a --kind among `names`, which end in NULL; NULL is the first. */
gboolean rs_plot_choose_kind (RsInvocation *invocation, const char *name, const char *const *names,
                              guint *kind);

/* Takes the chart. A message chart is an error, and writes nothing. */
void rs_plot_write (const RsPlot *self, RsInvocation *invocation, RsChart *chart);
