/* Colours and type. The hues are Okabe and Ito's, which colour-blind readers can tell apart. */
#pragma once

#include "core/model/metric.h"

typedef struct {
  double red, green, blue;
} RsColor;

/* The user's replacements for a chart's texts. NULL keeps the chart's own, and an empty text leaves
 * the line out. */
typedef struct {
  const char *title;
  const char *subtitle;
  const char *const *names; /* each name, then its replacement; ends in NULL */
} RsWording;

typedef struct {
  gboolean dark;
  RsColor background;
  RsColor text;
  RsColor dim_text;
  RsColor grid;
  RsColor accent; /* what is selected */
  const char *font_family;
  double font_size;      /* in drawing units */
  gboolean omit_heading; /* for a page that already says what the chart shows */
  gboolean low_heading;  /* the subtitle follows the title on its line, where it fits */
  gboolean is_figure;    /* it has no tooltips, so long sentences wrap */
  RsWording wording;
} RsTheme;

/* The size of labels, as a share of the theme's. */
#define RS_SMALL_TYPE 0.9

/* Exports use the light one, which is on white. */
RsTheme rs_theme (gboolean dark);

/* Cool colours are useful work and warm ones are losses. */
RsColor rs_role_color (const RsTheme *theme, RsRole role, guint shade);
RsColor rs_metric_color (const RsTheme *theme, const RsMetric *metric);
/* The colour of a finding's numbered mark. */
RsColor rs_finding_color (const RsTheme *theme, gboolean is_minor);
/* Colours for runs and lines that have none of their own. They repeat after this many, so further
 * lines also need a dash or a marker. */
#define RS_N_SERIES_COLORS 8
RsColor rs_series_color (const RsTheme *theme, guint index);
/* The colour scale of heat maps, from low (0) to high (1). Its contrast with the background rises
 * steadily. */
RsColor rs_scale_color (const RsTheme *theme, double position);

RsColor rs_color_mix (RsColor from, RsColor to, double amount);
/* Black or white, whichever reads better on it. */
RsColor rs_color_for_text_on (RsColor background);
