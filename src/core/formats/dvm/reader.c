/* Makes a run of a file's ranks: container.c reads them, tree.c matches their intervals, and
 * values.c and collectives.c work out the metrics. */
#include "core/formats/dvm/reader.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/dvm/container.h"
#include "core/formats/dvm/metrics.h"

/* Each flag is set if it is true of at least one rank. */
typedef struct {
  gboolean has_dvmh;
  gboolean dvmh_skipped;
  gboolean has_unconfirmed_gpu_entries;
  gboolean has_events;
  gboolean log_overflowed;
  gboolean has_non_finite;
  guint most_threads;
} Survey;

static RsClaim
claim (const RsSource *source)
{
  return rs_dvm_detect_container (source->head, source->head_length) != RS_DVM_NOT_A_CONTAINER
             ? RS_CLAIM_MINE
             : RS_CLAIM_NOT_MINE;
}

static Survey
survey_ranks (const RsDvmTree *tree)
{
  Survey survey = { 0 };
  for (guint slot = 0; slot < tree->ranks->len; slot++) {
    const RsDvmRank *rank = rs_dvm_tree_rank (tree, slot);
    survey.has_dvmh |= rank->is_current;
    survey.dvmh_skipped |= rank->dvmh_skipped;
    survey.has_unconfirmed_gpu_entries |=
        rank->gpu_entries.n > 0 && !rs_dvm_knows_gpu_entries (rank);
    survey.has_events |= rank->event_times != NULL;
    survey.log_overflowed |= rank->log_overflowed;
    survey.has_non_finite |= rank->has_non_finite;
    survey.most_threads = MAX (survey.most_threads, rank->n_threads);
  }
  return survey;
}

/* Names the run after its file, without the ending. By default DVM calls every file just sts.gz+,
 * and then the folder's name is needed to tell runs apart. */
static char *
run_name (const RsSource *source)
{
  static const char *const endings[] = { "sts.gz+.gz", "sts.gz.gz", "sts.gz+", "sts.gz", "sts" };
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++) {
    if (!g_str_has_suffix (source->name, endings[i]))
      continue;
    gsize stem = strlen (source->name) - strlen (endings[i]);
    if (stem > 1 && strchr ("._-", source->name[stem - 1]) != NULL)
      return g_strndup (source->name, stem - 1);
    if (stem == 0) {
      g_autofree char *path = g_canonicalize_filename (source->path, NULL);
      g_autofree char *folder = g_path_get_dirname (path);
      g_autofree char *folder_name = g_path_get_basename (folder);
      return g_build_filename (folder_name, source->name, NULL);
    }
  }
  return g_strdup (source->name);
}

static void
add_text_fact (RsBuilder *builder, const char *id, const char *label, const char *value,
               RsFactFlags flags)
{
  if (value[0] != '\0')
    rs_builder_add_fact (builder, id, label, value, flags);
}

static void
add_facts (RsBuilder *builder, const RsSource *file, const RsDvmRank *first,
           RsDvmContainer container, const Survey *survey)
{
  static const char *const container_names[] = {
    [RS_DVM_STS] = "sts", [RS_DVM_STS_GZ] = "sts.gz", [RS_DVM_STS_GZ_PLUS] = "sts.gz+"
  };
  g_autofree char *program = rs_dvm_rank_decode_text (first, first->records.items[0].source, file);
  g_autofree char *version = rs_dvm_rank_decode_text (first, first->version, file);
  g_autofree char *platform = rs_dvm_rank_decode_text (first, first->platform, file);
  g_autoptr (GString) grid = g_string_new (NULL);
  for (guint i = 0; i < first->n_dimensions; i++)
    g_string_append_printf (grid, "%s%u", i > 0 ? "x" : "", first->grid[i]);
  g_autofree char *sizes = g_strdup_printf ("long %u, pointer %u", first->machine.long_size,
                                            first->machine.pointer_size);

  add_text_fact (builder, "program", N_ ("Program"), rs_dvm_source_name (program),
                 RS_FACT_PARAMETER);
  if (survey->has_dvmh)
    rs_builder_add_number_fact (builder, "threads_per_rank", N_ ("Threads per rank"),
                                survey->most_threads, RS_FACT_PARAMETER);
  add_text_fact (builder, "grid", N_ ("Grid"), grid->str, 0);
  add_text_fact (builder, "version", N_ ("DVM version"), version, 0);
  add_text_fact (builder, "platform", N_ ("Platform"), platform, 0);
  add_text_fact (builder, "layout", N_ ("Layout"), first->is_current ? "current" : "4.07", 0);
  add_text_fact (builder, "container", N_ ("Container"), container_names[container], 0);
  add_text_fact (builder, "byte_order", N_ ("Byte order"),
                 first->machine.big_endian ? "big-endian" : "little-endian", 0);
  add_text_fact (builder, "type_sizes", N_ ("Type sizes"), sizes, 0);
}

/* The tables of details are made later, when the file's encoding is no longer at hand. */
static void
decode_gpu_names (RsDvmRank *rank, const RsSource *file)
{
  for (guint i = 0; i < rank->gpu_entries.n; i++) {
    guint gpu = rank->gpu_entries.items[i].gpu;
    if (rank->decoded_gpu_names[gpu] == NULL)
      rank->decoded_gpu_names[gpu] = rs_dvm_rank_decode_text (rank, rank->gpu_names[gpu], file);
  }
}

static void
add_ranks (RsBuilder *builder, const RsSource *file, const RsDvmTree *tree)
{
  rs_builder_set_ranks (builder, tree->ranks->len, tree->ranks->len);
  for (guint slot = 0; slot < tree->ranks->len; slot++) {
    RsDvmRank *rank = rs_dvm_tree_rank (tree, slot);
    g_autofree char *host = rs_dvm_rank_decode_text (rank, rank->host, file);
    rs_builder_set_rank (builder, slot, (int) slot + 1, host);
    decode_gpu_names (rank, file);
  }
  const RsDvmRank *first = rs_dvm_tree_rank (tree, 0);
  rs_builder_set_grid (builder, first->grid, first->n_dimensions);
}

static void
add_warnings (RsBuilder *builder, const Survey *survey, const char *event_conflict)
{
  if (survey->log_overflowed)
    rs_builder_warn (builder, _ ("The event log overflowed, so synchronization, variation and "
                                 "overlap are too low. Raise StatBufLength and run again."));
  if (event_conflict != NULL)
    rs_builder_warn (builder,
                     _ ("The event log is inconsistent (%s), so synchronization, variation and "
                        "overlap are left out. Check that the program ran to its end on every "
                        "rank."),
                     event_conflict);
  if (survey->dvmh_skipped)
    rs_builder_warn (builder, _ ("GPU and thread times are left out: this build of DVM stores them "
                                 "in an unknown layout."));
  if (survey->has_unconfirmed_gpu_entries)
    rs_builder_warn (builder, _ ("This version of DVM has a different list of GPU operations, so "
                                 "their names are unconfirmed. The GPU totals are not affected."));
  if (survey->has_non_finite)
    rs_builder_warn (builder, _ ("Some values in the file are not finite numbers; what depends on "
                                 "them is left out."));
}

static const char *
event_caveat (const Survey *survey, const char *conflict)
{
  if (survey->log_overflowed)
    return N_ ("Too low, because the event log overflowed");
  if (conflict != NULL)
    return N_ ("Unknown, because the event log is inconsistent");
  return survey->has_events ? NULL : N_ ("The run logged no events; IsTimeVariation=1 logs them");
}

static gboolean
add_metrics (RsBuilder *builder, const RsDvmTree *tree, const Survey *survey,
             GCancellable *cancellable, GError **error)
{
  /* An overflowed log ends at a different point on each rank, so the logs are bound to differ. */
  g_autofree char *conflict =
      survey->has_events && !survey->log_overflowed ? rs_dvm_find_event_conflict (tree) : NULL;
  add_warnings (builder, survey, conflict);

  RsDvmMetrics metrics;
  rs_dvm_describe_metrics (&metrics, builder, survey->has_dvmh, event_caveat (survey, conflict));
  if (conflict != NULL)
    rs_dvm_store_unknown_event_values (&metrics, tree);
  else if (survey->has_events)
    rs_dvm_store_event_values (&metrics, tree);
  for (guint slot = 0; slot < tree->ranks->len; slot++)
    rs_dvm_rank_drop_events (rs_dvm_tree_rank (tree, slot));
  return rs_dvm_store_values (&metrics, tree, cancellable, error);
}

static gboolean
read_run (RsReading *reading, RsSource *const *sources, guint n_sources, GError **error)
{
  RsDvmContainer container = RS_DVM_STS;
  g_autoptr (GPtrArray) ranks = rs_dvm_read_container (reading, sources[0], &container, error);
  RsDvmTree *tree = ranks != NULL ? rs_dvm_tree_new (ranks, error) : NULL;
  if (tree == NULL)
    return FALSE;

  g_autoptr (RsBuilder) builder = rs_reading_new_builder (reading);
  rs_builder_set_details (builder, rs_dvm_tree_detail, tree, (GDestroyNotify) rs_dvm_tree_free);
  g_autofree char *name = run_name (sources[0]);
  rs_builder_set_origin (builder, sources[0]->path, name);
  Survey survey = survey_ranks (tree);
  add_facts (builder, sources[0], rs_dvm_tree_rank (tree, 0), container, &survey);
  add_ranks (builder, sources[0], tree);
  rs_dvm_tree_add_intervals (tree, sources[0], builder);
  return rs_builder_check (builder, error) &&
         add_metrics (builder, tree, &survey, rs_reading_get_cancellable (reading), error) &&
         rs_reading_add_run (reading, builder, error);
}

const RsReader rs_dvm_reader = {
  .id = "dvm",
  .label = N_ ("DVM statistics"),
  .claim = claim,
  .read = read_run,
};
