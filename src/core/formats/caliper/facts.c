/* A Caliper file's globals, as facts and parameters. */
#include "core/formats/caliper/values.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define LONGEST_PARAMETER 32
#define LONGEST_FRACTION 7

static gboolean
is_calipers_own (const char *name)
{
  static const char *const prefixes[] = { "cali.", "spot.", "spot:", "opts:", "starttime." };
  static const char *const names[] = { "mpi.world.size", "sample.frequency", "executable",
                                       "launchdate", NULL };
  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (name, prefixes[i]))
      return TRUE;
  return g_strv_contains (names, name);
}

/* Decides whether a global is a parameter. Caliper does not tell settings from results, so this
 * goes by the global's name and by what its value looks like. */
static RsFactFlags
judge (const char *name, const char *value)
{
  static const char *const incidental[] = { "launchday", "walltime", "cputime", "systime",
                                            "hostlist",  "jobsize",  NULL };
  /* These describe the job and not the experiment. A rank count, as a parameter, would put each run
   * of a scaling study into a series of its own. */
  static const char *const plain[] = {
    "cluster",   "hostname",  "cmdline",  "executablepath",    "user",
    "uid",       "libraries", "numhosts", "working_directory", "adiakversion",
    "num_procs", "nprocs",    "ranks",    "num_ranks",         NULL,
  };
  if (g_strv_contains (incidental, name))
    return RS_FACT_INCIDENTAL;
  if (g_strv_contains (plain, name) || g_str_has_prefix (name, "mpi_"))
    return 0;
  double number = rs_cali_parse_number (value);
  gboolean is_setting = isnan (number)
                            ? strlen (value) <= LONGEST_PARAMETER && strchr (value, '/') == NULL
                            : number == floor (number);
  /* A fraction with many digits is a measured result, which differs even between repeats. */
  gboolean is_result = !isnan (number) && strlen (rs_format_exact (number).text) > LONGEST_FRACTION;
  return is_setting ? RS_FACT_PARAMETER : is_result ? RS_FACT_INCIDENTAL : 0;
}

static void
add_known_facts (const RsCaliFile *file, RsBuilder *builder)
{
  const char *program = rs_cali_find_global (file, "executable");
  program = program != NULL ? program : rs_cali_find_global (file, "executablepath");
  if (program != NULL && program[0] != '\0') {
    g_autofree char *name = g_path_get_basename (program);
    rs_builder_add_fact (builder, "program", N_ ("Program"), name, RS_FACT_PARAMETER);
  }
  double seconds = rs_cali_parse_number (rs_cali_find_global (file, "launchdate"));
  g_autoptr (GDateTime) date =
      seconds > 0 && seconds < 1e11 ? g_date_time_new_from_unix_utc ((gint64) seconds) : NULL;
  g_autofree char *started = date != NULL ? g_date_time_format_iso8601 (date) : NULL;
  rs_builder_add_fact (builder, "started", N_ ("Started"), started, RS_FACT_INCIDENTAL);
  rs_builder_add_fact (builder, "caliper_version", N_ ("Caliper version"),
                       rs_cali_find_global (file, "cali.caliper.version"), 0);
}

void
rs_cali_add_facts (const RsCaliFile *file, RsBuilder *builder)
{
  add_known_facts (file, builder);
  for (guint i = 0; i < file->globals->len; i++) {
    const RsCaliGlobal *global = &g_array_index (file->globals, RsCaliGlobal, i);
    if (is_calipers_own (global->name) || global->value[0] == '\0')
      continue;
    RsFactFlags flags = judge (global->name, global->value);
    /* A whole number may be written as 8388608.000000 or as 8388608, so it is rewritten in one
     * form. Fractions are left as they are, since 3.10 may be a version. */
    double number = rs_cali_parse_number (global->value);
    if (flags == RS_FACT_PARAMETER && fabs (number) < 1e15 && strchr (global->value, '.') != NULL)
      rs_builder_add_number_fact (builder, global->name, NULL, number, flags);
    else
      rs_builder_add_fact (builder, global->name, NULL, global->value, flags);
  }
}
