/* An output file that appears whole or not at all. Errors name the file. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct _RsOutput RsOutput;

/* A NULL path is standard output. Refuses to replace any of the paths in `inputs`, which may be
 * NULL. */
RsOutput *rs_output_open (const char *path, const GPtrArray *inputs, GError **error);
FILE *rs_output_get_stream (RsOutput *self);

/* Moves the finished file into place. If the output is freed without this call, any earlier file
 * stays as it was. */
gboolean rs_output_commit (RsOutput *self, GError **error);
void rs_output_free (RsOutput *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsOutput, rs_output_free)

gboolean rs_is_same_file (const char *path, const char *other_path);
