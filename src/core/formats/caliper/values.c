#include "core/formats/caliper/values.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define MAX_FURTHER_METRICS 100
#define RECORDS_BETWEEN_CHECKS 256

typedef struct {
  guint attribute;
  guint quantity;
} Further;

typedef struct {
  const RsCaliFile *file;
  const RsCaliMeasures *measures;
  const RsCaliRanks *ranks;
  RsTally *tally;
  guint stack;  /* the attribute of sampled call stacks, or RS_CALI_NONE */
  GArray *path; /* of the current record: its nodes, innermost first */
  guint quantities[RS_CALI_N_MEASURES];
  GArray *further;
} Values;

static const RsMetric gpu_time = {
  .id = "gpu_time",
  .label = N_ ("GPU time"),
  .meaning = N_ ("Time of the kernels and copies that the region launched; it overlaps the "
                 "host's time"),
  .unit = RS_UNIT_SECONDS,
  .combine = RS_COMBINE_MAX,
  .flags = RS_METRIC_ADDITIVE,
};

static const RsMetric samples = {
  .id = "samples",
  .label = N_ ("Samples"),
  .meaning = N_ ("How often the sampler found the program in the region or below it"),
  .unit = RS_UNIT_COUNT,
  .flags = RS_METRIC_ADDITIVE,
};

static RsRegionClass
classify (const Values *self, const RsCaliNode *node)
{
  static const char *const gpu_runtimes[] = { "cupti.runtimeAPI", "cupti.driverAPI", "rocm.api",
                                              NULL };
  static const char *const gpu_prefixes[] = { "cuda", "cu", "hip" };
  const char *attribute = rs_cali_attribute (self->file, node->attribute)->name;
  RsRegionClass class = rs_tally_class_of_name (node->value, FALSE);
  if (class != RS_CLASS_COMPUTATION)
    return class;
  if (g_str_equal (attribute, "mpi.function"))
    return RS_CLASS_MPI;
  for (guint i = 0; self->file->is_json && i < G_N_ELEMENTS (gpu_prefixes); i++)
    if (g_str_has_prefix (node->value, gpu_prefixes[i]) &&
        g_ascii_isupper (node->value[strlen (gpu_prefixes[i])]))
      return RS_CLASS_OTHER;
  return g_strv_contains (gpu_runtimes, attribute) ? RS_CLASS_OTHER : RS_CLASS_COMPUTATION;
}

/* Adds the record's path of regions to the tree and sets *node to its last node, or to RS_NO_NODE
 * for time outside all regions. Later refs of a record are further out in the path. */
static gboolean
add_path (Values *self, const RsCaliRecord *record, guint *node, GError **error)
{
  const RsCaliFile *file = self->file;
  g_array_set_size (self->path, 0);
  for (guint r = 0; r < record->n_refs && self->path->len <= RS_MAX_DEPTH; r++) {
    for (guint at = rs_cali_ref (file, record, r); at != RS_CALI_NONE;
         at = rs_cali_node (file, at)->parent) {
      guint attribute = rs_cali_node (file, at)->attribute;
      if (self->stack != RS_CALI_NONE ? attribute == self->stack
                                      : rs_cali_attribute (file, attribute)->is_nested)
        g_array_append_val (self->path, at);
    }
  }
  *node = RS_NO_NODE;
  RsRegion region = { .class = RS_CLASS_COMPUTATION };
  for (guint i = self->path->len; i-- > 0;) {
    const RsCaliNode *step = rs_cali_node (file, g_array_index (self->path, guint, i));
    region.name = step->value;
    /* A sampled stack continues into the internals of a library such as MPI. Those frames keep the
     * class of the call that led to them. */
    if (self->stack == RS_CALI_NONE || region.class == RS_CLASS_COMPUTATION)
      region.class = classify (self, step);
    *node = rs_call_tree_add (self->tally->tree, *node, &region, error);
    if (*node == RS_NO_NODE)
      return FALSE;
  }
  return TRUE;
}

/* Caliper's statistics cover only the ranks that entered the region. The other ranks are counted as
 * 0 here, so that the means add up along the tree. */
static gboolean
add_statistics (Values *self, const RsCaliRecord *record, RsCaliMeasureKind kind, guint node,
                GError **error)
{
  const RsCaliMeasure *measure = &self->measures->of[kind];
  double of[RS_N_STATISTICS];
  for (RsStatistic s = 0; s < RS_N_STATISTICS; s++)
    if (!rs_cali_get_number (self->file, record, measure->attributes[s], &of[s], error))
      return FALSE;
  double size = (double) self->ranks->size;
  double count = rs_cali_count_ranks_in_region (self->file, record, measure);
  if (count < size) {
    double sum =
        isnan (of[RS_STATISTIC_SUM]) ? of[RS_STATISTIC_MEAN] * count : of[RS_STATISTIC_SUM];
    of[RS_STATISTIC_MEAN] = sum / size;
    of[RS_STATISTIC_MIN] = 0;
  }
  for (RsStatistic s = 0; s < RS_N_STATISTICS; s++)
    if (!isnan (of[s]))
      rs_tally_add (self->tally, self->quantities[kind], node, s, of[s] / measure->divisor);
  return TRUE;
}

static gboolean
add_value (Values *self, const RsCaliRecord *record, RsCaliMeasureKind kind, guint node,
           guint place, GError **error)
{
  const RsCaliMeasure *measure = &self->measures->of[kind];
  /* In a summary of one rank, any statistic is the value. */
  double value = NAN;
  for (RsStatistic s = 0; s < RS_N_STATISTICS && isnan (value); s++)
    if (!rs_cali_get_number (self->file, record, measure->attributes[s], &value, error))
      return FALSE;
  if (!isnan (value))
    rs_tally_add (self->tally, self->quantities[kind], node, place, value / measure->divisor);
  return TRUE;
}

static gboolean
add_record (Values *self, const RsCaliRecord *record, int default_rank, gboolean *has_path,
            GError **error)
{
  int rank = RS_UNKNOWN_RANK;
  guint node = RS_NO_NODE;
  if (!rs_cali_get_rank (self->file, record, self->measures->rank, &rank, error))
    return FALSE;
  if (rank == RS_UNKNOWN_RANK && self->ranks->has_several)
    return TRUE;
  if (!add_path (self, record, &node, error))
    return FALSE;
  gboolean as_statistics = self->tally->has_only_statistics;
  rank = rank != RS_UNKNOWN_RANK ? rank : default_rank;
  guint place = as_statistics ? 0 : rs_tally_get_place (self->tally, rank, 0, NULL);
  if (node == RS_NO_NODE)
    return TRUE;

  *has_path = TRUE;
  for (RsCaliMeasureKind kind = 0; kind < RS_CALI_N_MEASURES; kind++)
    if (self->measures->of[kind].is_present &&
        !(as_statistics ? add_statistics (self, record, kind, node, error)
                        : add_value (self, record, kind, node, place, error)))
      return FALSE;
  for (guint i = 0; i < self->further->len; i++) {
    const Further *further = &g_array_index (self->further, Further, i);
    double value = rs_cali_parse_number (rs_cali_get_text (self->file, record, further->attribute));
    if (!isnan (value))
      rs_tally_add (self->tally, further->quantity, node, place, value);
  }
  return TRUE;
}

static void
choose_quantities (Values *self)
{
  const RsCaliMeasure *of = self->measures->of;
  guint *quantities = self->quantities;
  quantities[RS_CALI_TIME] = RS_TALLY_TIME;
  quantities[RS_CALI_OWN_TIME] = RS_TALLY_OWN_TIME;
  quantities[RS_CALI_CALLS] = RS_TALLY_CALLS;
  quantities[RS_CALI_GPU_TIME] = quantities[RS_CALI_OWN_GPU_TIME] =
      rs_tally_get_quantity (self->tally, &gpu_time, of[RS_CALI_GPU_TIME].is_present);
  quantities[RS_CALI_SAMPLES] = rs_tally_get_quantity (self->tally, &samples, FALSE);

  for (guint i = 0; !self->measures->is_summary && i < self->file->attributes->len; i++) {
    const RsCaliAttribute *attribute = rs_cali_attribute (self->file, i);
    if (self->further->len == MAX_FURTHER_METRICS || !rs_cali_is_further_sum (self->file, i))
      continue;
    const char *id = strrchr (attribute->name, '#') + 1;
    RsMetric metric = { .id = id,
                        .label = attribute->alias != NULL ? attribute->alias : id,
                        .meaning = N_ ("A sum that Caliper recorded"),
                        .unit = RS_UNIT_COUNT,
                        .flags = RS_METRIC_ADDITIVE };
    Further further = { i, rs_tally_get_quantity (self->tally, &metric, FALSE) };
    g_array_append_val (self->further, further);
  }
}

gboolean
rs_cali_add_values (RsCaliFile *file, const RsCaliMeasures *measures, const RsCaliRanks *ranks,
                    int rank, RsReading *reading, RsTally *tally, GError **error)
{
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) further = g_array_new (FALSE, FALSE, sizeof (Further));
  Values self = { file, measures, ranks, tally, RS_CALI_NONE, path, .further = further };
  guint order = RS_CALI_NONE;
  for (guint i = 0; i < file->attributes->len; i++) {
    const RsCaliAttribute *attribute = rs_cali_attribute (file, i);
    if (attribute->is_used && g_str_equal (attribute->name, RS_CALI_CALL_STACK))
      self.stack = i;
    if (attribute->is_used && (g_str_has_suffix (attribute->name, "aggregate.slot") ||
                               g_str_equal (attribute->name, "Node order")))
      order = i;
  }
  if (order != RS_CALI_NONE)
    rs_cali_sort_records (file, file->records, order);
  tally->has_only_statistics = measures->is_summary && ranks->size != 1;
  choose_quantities (&self);

  gboolean has_path = FALSE;
  for (guint i = 0; i < file->records->len; i++)
    if ((i % RECORDS_BETWEEN_CHECKS == 0 && !rs_reading_advance (reading, 1, error)) ||
        !add_record (&self, &g_array_index (file->records, RsCaliRecord, i), rank, &has_path,
                     error))
      return FALSE;
  return has_path ||
         rs_fail (error, RS_ERROR_DAMAGED, _ ("expected records of regions, found none"));
}
