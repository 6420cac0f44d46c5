/* Entries in which the user rewords a figure's title, its subtitle, and the names of its series and
 * rows. It stores each edit in the choices, and then emits "changed". */
#pragma once

#include <gtk/gtk.h>

#include "chart/canvas/chart.h"
#include "core/workspace/choices.h"

#define RS_TYPE_EXPORT_WORDS (rs_export_words_get_type ())
G_DECLARE_FINAL_TYPE (RsExportWords, rs_export_words, RS, EXPORT_WORDS, GtkBox)

/* Rebuilds the entries. It does nothing during "changed", which would destroy the entry being
 * edited. */
void rs_export_words_show (RsExportWords *self, RsChoices *choices, const RsChart *chart,
                           GStrv names);
