/* Turns the choices whose names start with "export-" into the description of a figure. */
#pragma once

#include "chart/canvas/figure.h"
#include "core/workspace/choices.h"

/* The result points into the choices, and is valid until they change. */
RsFigureSpec rs_choices_get_figure (RsChoices *self, const RsChart *chart);
void rs_choices_set_figure_size (RsChoices *self, RsFigureSize size);

/* A reworded text is stored under its original text. So a new title applies only to the chart that
 * it was written for, while a renamed series keeps its name in every chart. These two functions
 * give the keys for a chart's title and subtitle. Free them with g_free. */
char *rs_title_key (const RsChart *chart);
char *rs_subtitle_key (const RsChart *chart);
/* The key is one of those two, or the original name of a series or row. NULL words mean that the
 * text is not reworded. */
const char *rs_choices_get_words (RsChoices *self, const char *key);
void rs_choices_set_words (RsChoices *self, const char *key, const char *words);
