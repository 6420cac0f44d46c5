/* The top of the window: a run's figures and sentences, or one sentence about several runs. */
#pragma once

#include <gtk/gtk.h>

#include "core/analysis/findings/headline.h"

#define RS_TYPE_HEADLINE_BAR (rs_headline_bar_get_type ())
G_DECLARE_FINAL_TYPE (RsHeadlineBar, rs_headline_bar, RS, HEADLINE_BAR, GtkBox)

void rs_headline_bar_show (RsHeadlineBar *self, const RsHeadline *headline);
/* With NULL the bar is hidden. */
void rs_headline_bar_show_text (RsHeadlineBar *self, const char *text);
/* In a narrow window the sentences go below the figures. */
void rs_headline_bar_set_narrow (RsHeadlineBar *self, gboolean narrow);
