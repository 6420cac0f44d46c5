#pragma once

#include "core/workspace/comparison-file.h"

#define FILE_VERSION 2
#define MAIN_GROUP "Comparison"
#define CHOICES_GROUP "Choices"
#define EXPERIMENT_GROUP "Run %u"

/* The absolute path, with symbolic links resolved if it exists. Free with g_free. */
char *rs_real_path (const char *path);
/* Like rs_real_path, but a link to a file keeps its own name, because a reader may take the run's
 * parameters from that name. */
char *rs_real_place (const char *path);
/* The folder that the paths inside this comparison file are relative to. Free with g_free. */
char *rs_comparison_file_folder (const char *path);

void rs_saved_run_clear (gpointer saved_run);
void rs_key_file_copy_group (GKeyFile *from, GKeyFile *to, const char *group);
