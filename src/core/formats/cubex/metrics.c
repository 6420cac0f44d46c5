#include "core/formats/cubex/metrics.h"

#include <glib/gi18n-lib.h>

#include "core/base/text.h"
#include "core/formats/cubex/meanings.h"
#include "core/formats/cubex/times.h"

/* A smaller metric is read at once, which costs next to nothing and shows damage early. */
#define LEAST_DEFERRED_SIZE (1 << 20)
#define LONGEST_LIST 120

static RsGrid *
read_late (RsProfileShape *shape, gpointer data, GError **error)
{
  const RsCubeSum *sum = data;
  g_autoptr (GError) failure = NULL;
  RsGrid *grid = rs_cube_sum_read (sum, shape, &(RsCubePass){ 0 }, &failure);
  if (grid == NULL) {
    g_autofree char *path = rs_text_printable (sum->file->path);
    g_propagate_prefixed_error (error, g_steal_pointer (&failure), "%s: ", path);
  }
  return grid;
}

static void
free_sum (gpointer data)
{
  RsCubeSum *sum = data;
  rs_cube_file_unref (sum->file);
  g_free (sum);
}

static gboolean
add_metric (const RsCubeTarget *target, const RsMetric *descriptor, const RsCubeSum *sum,
            RsCubePass *pass, GError **error)
{
  RsProfileShape *shape = rs_profile_get_shape (target->profile);
  gboolean has_values = FALSE;
  guint64 size = 0;
  if (!rs_cube_sum_probe (sum, shape, pass, &has_values, &size, error))
    return FALSE;
  if (!has_values)
    return TRUE;

  g_hash_table_add (target->added, g_strdup (descriptor->id));
  gboolean add_children = sum->scope == RS_CUBE_EXCLUSIVE;
  if (size >= LEAST_DEFERRED_SIZE && rs_reading_may_defer (target->reading) &&
      !rs_cube_archive_is_in_memory (sum->file->archive)) {
    rs_cube_file_ref (sum->file);
    rs_profile_defer_metric (target->profile, descriptor, add_children, read_late,
                             g_memdup2 (sum, sizeof *sum), free_sum);
    return TRUE;
  }
  RsGrid *grid = rs_cube_sum_read (sum, shape, pass, error);
  if (grid != NULL)
    rs_profile_add_metric (target->profile, descriptor, grid, add_children);
  return grid != NULL && rs_builder_check (target->builder, error);
}

static gboolean
add_totals (RsCubeFile *file, const RsCubeTarget *target, GError **error)
{
  g_autoptr (GArray) totals = rs_cube_find_totals (file);
  for (guint i = 0; i < totals->len; i++) {
    const RsCubeTotal *total = &g_array_index (totals, RsCubeTotal, i);
    if (!g_hash_table_contains (target->added, total->descriptor.id) &&
        !add_metric (target, &total->descriptor, &total->sum,
                     &(RsCubePass){ .reading = target->reading }, error))
      return FALSE;
  }
  return TRUE;
}

static void
append_name (GString *list, const RsCubeMetric *metric)
{
  g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "",
                          metric->name[0] != '\0' ? metric->name : "?");
}

/* A formula holds no measurement, and ordinary files have many. They are therefore listed in a
 * fact, without a warning. */
static void
report_left_out (RsBuilder *builder, const GString *formulas, const GString *composites)
{
  g_autofree char *formula_names = rs_text_shorten (formulas->str, LONGEST_LIST);
  g_autofree char *composite_names = rs_text_shorten (composites->str, LONGEST_LIST);
  if (formulas->len > 0)
    rs_builder_add_fact (builder, "formulas", N_ ("Formulas that are left out"), formula_names,
                         RS_FACT_INCIDENTAL);
  if (composites->len > 0)
    rs_builder_warn (builder, _ ("Metrics that are not single numbers are left out: %s."),
                     composite_names);
}

gboolean
rs_cube_read_metrics (RsCubeFile *file, const RsCubeTarget *target, RsCubeFileRole file_role,
                      GError **error)
{
  if (!add_totals (file, target, error))
    return FALSE;
  const GPtrArray *metrics = file->anchor->metrics;
  const RsCubeMetric *time = rs_cube_find_time (file);
  const RsCubeMetric *visits = rs_cube_find_visits (file);
  g_autoptr (GString) formulas = g_string_new (NULL);
  g_autoptr (GString) composites = g_string_new (NULL);
  double step = (1 - RS_CUBE_TIMES_SHARE) / MAX (metrics->len, 1);
  for (guint i = 0; i < metrics->len; i++) {
    const RsCubeMetric *metric = metrics->pdata[i];
    if (metric == time || metric == visits || metric->is_hidden ||
        (file_role == RS_CUBE_PROFILE_FILE && g_hash_table_contains (target->added, metric->name)))
      continue;
    RsCubeSum sum = { .file = file, .visits = visits };
    rs_cube_sum_add (&sum, metric, 1);
    if (sum.n_terms == 0 || metric->name[0] == '\0') {
      append_name (rs_cube_metric_is_formula (metric) ? formulas : composites, metric);
    } else if (rs_cube_file_has_data (file, metric)) {
      g_autofree char *label = NULL;
      RsMetric descriptor = rs_cube_describe_metric (metric, &label);
      if (file_role == RS_CUBE_TRACE_FILE && rs_cube_metric_is_partial_bytes_sent (metric))
        descriptor.id = "bytes_sent_p2p";
      double from = RS_CUBE_TIMES_SHARE + i * step;
      RsCubePass pass = { .reading = target->reading, .from = from, .to = from + step };
      if (!add_metric (target, &descriptor, &sum, &pass, error))
        return FALSE;
    }
  }
  report_left_out (target->builder, formulas, composites);
  return TRUE;
}
