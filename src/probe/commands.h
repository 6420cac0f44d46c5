/* The probe's commands, and what they share. */
#pragma once

#include <glib.h>

typedef enum {
  RS_PROBE_DONE,
  RS_PROBE_FAILED,
  RS_PROBE_USAGE,
} RsProbeStatus;

/* `arguments` starts with the command's name, and may be changed. */
RsProbeStatus rs_probe_timers (GStrv *arguments);
RsProbeStatus rs_probe_allreduce (GStrv *arguments);

/* Prints a line on stderr and returns `status`. */
RsProbeStatus rs_probe_complain (RsProbeStatus status, const char *format, ...)
    G_GNUC_PRINTF (2, 3);

/* Takes the options out of `arguments`, or complains. `parameters` and `summary` are untranslated.
 */
gboolean rs_probe_parse (GStrv *arguments, const char *parameters, const char *summary,
                         const GOptionEntry *entries, gpointer data);
