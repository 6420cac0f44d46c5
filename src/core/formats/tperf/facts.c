/* The header's values as facts of the run. */
#include "core/formats/tperf/run.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Timings, memory sizes and the bookkeeping of a batch of runs. */
static gboolean
is_incidental (const char *name)
{
  static const char *const names[] = { "MemSize", "UsedMem", "FreeMem", "jobid", "seq",
                                       "n_dat",   "series",  "done",    NULL };
  return g_str_has_suffix (name, "time") || g_strv_contains (names, name);
}

static void
add_parameters (RsBuilder *builder, const RsTperfHeader *header)
{
  static const char *const methods[] = { "allgather", "isend", "multicast", "replay" };
  /* rankscope-probe writes the allgather layout, and adds the name of the collective that it
   * timed. */
  const char *collective = rs_tperf_header_text (header, "collective");
  rs_builder_add_fact (builder, "method", N_ ("Method"),
                       collective != NULL ? collective : methods[header->method],
                       RS_FACT_PARAMETER);
  if (collective == NULL) {
    rs_builder_add_number_fact (builder, "subintervals", N_ ("Subintervals"), header->subintervals,
                                RS_FACT_PARAMETER);
    rs_builder_add_number_fact (builder, "two_phase", N_ ("Two-phase"), header->two_phase,
                                RS_FACT_PARAMETER);
  }
  double cells = exp2 (rs_tperf_header_number (header, "ncellpow"));
  if (cells >= 1 && isfinite (cells))
    rs_builder_add_number_fact (builder, "cells", N_ ("Cells"), cells,
                                RS_FACT_PARAMETER | RS_FACT_PROBLEM_SIZE);
  double connections = rs_tperf_header_number (header, "ncon");
  if (!isnan (connections))
    rs_builder_add_number_fact (builder, "connections", N_ ("Connections"), connections,
                                RS_FACT_PARAMETER);
}

void
rs_tperf_add_facts (RsBuilder *builder, RsTperfFile *const *files, guint n_files)
{
  const RsTperfFile *first = files[0];
  const RsTperfHeader *header = &first->header;
  guint64 wraps = 0;
  for (guint i = 0; i < n_files; i++)
    wraps = MAX (wraps, files[i]->wraps);

  add_parameters (builder, header);
  rs_builder_add_fact (builder, "version", N_ ("Written by"), header->version, RS_FACT_INCIDENTAL);
  if (header->revision != RS_TPERF_NO_REVISION)
    rs_builder_add_number_fact (builder, "revision", N_ ("Revision"), header->revision, 0);
  rs_builder_add_fact (builder, "build_options", N_ ("Build options"), header->build_options,
                       RS_FACT_INCIDENTAL);
  rs_builder_add_fact (builder, "command", N_ ("Command line"), header->command,
                       RS_FACT_INCIDENTAL);
  rs_builder_add_number_fact (builder, "enqueue_mode", N_ ("Enqueue mode"), header->enqueue_mode,
                              0);
  rs_builder_add_number_fact (builder, "record_width", N_ ("Values per record"),
                              first->layout.width, 0);
  rs_builder_add_number_fact (builder, "records", N_ ("Records"), first->n_steps + 1, 0);
  if (first->tick > 0)
    rs_builder_add_number_fact (builder, "tick", N_ ("Seconds per tick"), first->tick, 0);
  rs_builder_add_number_fact (builder, "wraps", N_ ("Clock wraps"), (double) wraps,
                              RS_FACT_INCIDENTAL);

  for (guint i = 0; i < header->names->len; i++) {
    const char *name = header->names->pdata[i];
    rs_builder_add_fact (builder, name, NULL, rs_tperf_header_text (header, name),
                         is_incidental (name) ? RS_FACT_INCIDENTAL : 0);
  }
}
