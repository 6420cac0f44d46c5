/* Splits the name of a file or folder into words and numbers, as people write them. */
#pragma once

#include "core/model/run.h"

typedef struct {
  char *text;  /* as written: "weights", "nproc40", "5m" */
  char *value; /* of a number: "40", "5m", "4x2"; NULL for a word */
  /* The name of a number, or NULL. It is the letters that touch the number, as in "np4", or else
   * the word before it, as in "np_4". */
  char *key;
  gboolean is_bare;   /* a number that no letters touch */
  gboolean key_leads; /* the key is a name's first word, so it may be the program's name */
} RsNamePart;

/* The RsNameParts of a path, without dates and the usual endings of logs. Free with
 * g_array_unref. */
GArray *rs_name_split (const char *path);

/* The run's canonical path, without the file ending that the run's name also leaves out. Free with
 * g_free. */
char *rs_run_plain_path (const RsRun *run);

/* The length in bytes of the leading components that two canonical paths share; 0 if they share
 * only the root. */
gsize rs_shared_path_length (const char *a, const char *b);
