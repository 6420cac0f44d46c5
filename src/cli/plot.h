/* What every `plot` command does before and after making its request. */
#pragma once

#include "chart/canvas/export.h"
#include "chart/catalogue.h"
#include "cli/invocation.h"

typedef struct {
  RsChartFamily family;
  const RsChartType *type; /* NULL for the family's default */

  /* What rs_plot_parse found. */
  RsImageFormat format;
  RsFigureSpec figure; /* without its wording */
  guint top;
  char *title, *subtitle;
  GStrv renames;
} RsPlot;

void rs_plot_clear (RsPlot *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsPlot, rs_plot_clear)

/* The options of `type`, or without one those that any chart of the family reads. */
RsChartOptions rs_plot_list_options (const RsPlot *self);

/* Calls rs_invocation_parse with the options of a figure added, and checks the output's name. Set
 * `family` first. It also adds --kind, unless `type` is set or the family has only one chart. */
gboolean rs_plot_parse (RsPlot *self, RsInvocation *invocation);

/* Writes the chart or its numbers. If there is nothing to draw, it reports an error and writes
 * nothing. */
void rs_plot_write (const RsPlot *self, RsInvocation *invocation, const RsChartRequest *request);
