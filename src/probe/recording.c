#include "probe/recording.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "config.h"
#include "core/base/error.h"
#include "core/base/units.h"

#define RECORD_WIDTH 6

/* The name follows NEURON's tperf files. The fields for cells, connections and method are 0, and
 * "probe" stands in for the revision. */
char *
rs_recording_path (const RsRecording *self)
{
  g_autofree char *name = g_strdup_printf ("t0perf0.0.%u.0.probe.%u.%u", self->rank_count,
                                           self->run_number, self->rank);
  return g_build_filename (self->folder, name, NULL);
}

static void
write_header (const RsRecording *self, FILE *file)
{
  fprintf (file,
           "rankscope-probe " RS_VERSION " -- rounds of a delay, a barrier and an allreduce\n"
           " built with %s\n",
           self->library);
  fprintf (file, "rankscope-probe allreduce --rounds %u -delaycount %" G_GUINT64_FORMAT,
           self->n_rounds, self->delay_count);
  if (self->imbalance > 0)
    fprintf (file, " --imbalance %s --slow-rank %u", rs_format_exact (self->imbalance).text,
             self->slowed_rank);
  fprintf (file, "\nmethodinfo 0\nnhost %u\ncollective = allreduce\n", self->rank_count);
  fprintf (file, "delay_count = %" G_GUINT64_FORMAT "\nimbalance = %s\n", self->delay_count,
           rs_format_exact (self->imbalance).text);
  if (self->imbalance > 0)
    fprintf (file, "slowed_rank = %u\n", self->slowed_rank);
  fprintf (file,
           "jobid = %" G_GUINT64_FORMAT "\nstdinit_time = 0\nruntime = %s\n@@@end header@@@\n",
           self->job_id, rs_format_exact (self->seconds).text);
}

/* A tperf record also has NEURON's spike counts, and a clock reading after it has handled the
 * spikes. Here the counts are 0, and that reading is the end of the allreduce. */
static void
write_records (const RsRecording *self, FILE *file)
{
  fprintf (file, "%" G_GUINT64_FORMAT "\n", ((guint64) self->n_rounds + 1) * RECORD_WIDTH + 1);
  for (guint i = 0; i <= self->n_rounds; i++) {
    const RsRoundStamps *stamps = &self->stamps[i];
    fprintf (file, "%u\n%u\n%u\n0\n0\n%u\n", stamps->arrived, stamps->released, stamps->reduced,
             stamps->reduced);
  }
  fputs ("1e-09\n0\n", file);
}

gboolean
rs_recording_save (const RsRecording *self, GError **error)
{
  g_autofree char *path = rs_recording_path (self);
  /* The partial file is hidden, so that Rankscope skips it when it opens the folder. */
  g_autofree char *partial = g_strdup_printf ("%s/.partial.%" G_GUINT64_FORMAT ".%u", self->folder,
                                              self->job_id, self->rank);
  FILE *file = fopen (partial, "wxe");
  if (file == NULL)
    return rs_fail (error, RS_ERROR_IO, "%s: %s", path, g_strerror (errno));
  write_header (self, file);
  write_records (self, file);
  gboolean written = !ferror (file);
  if (fclose (file) == 0 && written && g_rename (partial, path) == 0)
    return TRUE;
  int cause = errno;
  g_remove (partial);
  return rs_fail (error, RS_ERROR_IO, "%s: %s", path, g_strerror (cause));
}
