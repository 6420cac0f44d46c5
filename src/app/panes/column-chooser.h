/* Check buttons for the interval table's columns, which the settings keep. */
#pragma once

#include <gtk/gtk.h>

#include "core/model/run.h"

/* Fills the list anew with the standard columns and all of the run's metrics. */
void rs_column_chooser_fill (GtkContainer *list, const RsRun *run, GSettings *settings);
