/* The marks with which MPI launchers say which rank printed something. */
#pragma once

#include <glib.h>

typedef struct {
  const char *start; /* NULL when there is none */
  const char *end;
  int rank;
} RsLauncherPrefix;

/* Parses Hydra's "[0] " or Open MPI's "[1,0]<stdout>:", whose opening bracket is at `bracket`.
 * These launchers put a prefix before every write, even in the middle of a line. A timestamp just
 * before Open MPI's prefix is included, if it starts at or after `text`. */
RsLauncherPrefix rs_launcher_prefix_at (const char *text, const char *bracket);

/* Finds the first such prefix in a string. */
RsLauncherPrefix rs_launcher_prefix_find (const char *text);

/* Parses Slurm's " 0: ", which occurs only at the start of a line. */
RsLauncherPrefix rs_launcher_prefix_of_line (const char *line);
