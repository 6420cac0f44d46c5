#include "core/formats/cubex/experiment.h"

#include <string.h>

#include "core/formats/profile/experiment-name.h"

typedef enum {
  HAS_TRACE = 1 << 0,
  HAS_PROFILE = 1 << 1,
  MERGES_RUNS = 1 << 2,
} Content;

/* In the order of preference. */
static const struct {
  const char *stem;
  Content content;
} members[] = {
  { "scout", HAS_TRACE },
  { "trace", HAS_TRACE },
  { "profile", HAS_PROFILE },
  { "summary", HAS_PROFILE },
  { "scout+profile", HAS_TRACE | HAS_PROFILE | MERGES_RUNS },
  { "trace+summary", HAS_TRACE | HAS_PROFILE | MERGES_RUNS },
  { "scout_aggr", HAS_TRACE | MERGES_RUNS },
  { "trace_aggr", HAS_TRACE | MERGES_RUNS },
  { "profile_aggr", HAS_PROFILE | MERGES_RUNS },
  { "summary_aggr", HAS_PROFILE | MERGES_RUNS },
};

static char *
stem_of (const RsSource *source)
{
  const char *ending = g_strrstr (source->name, ".cubex");
  return ending != NULL ? g_strndup (source->name, ending - source->name) : g_strdup (source->name);
}

/* Returns the file's index in `members`, or the length of that array if it is not listed. */
static guint
find_member (const RsSource *source)
{
  g_autofree char *stem = stem_of (source);
  guint i = 0;
  while (i < G_N_ELEMENTS (members) && !g_str_equal (stem, members[i].stem))
    i++;
  return i;
}

static Content
content_of (const RsSource *source)
{
  guint i = find_member (source);
  return i < G_N_ELEMENTS (members) ? members[i].content : 0;
}

static gboolean
holds_a_run (const char *folder)
{
  for (guint i = 0; !(members[i].content & MERGES_RUNS); i++) {
    g_autofree char *path = g_strdup_printf ("%s/%s.cubex", folder, members[i].stem);
    if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
      return TRUE;
  }
  return FALSE;
}

gboolean
rs_cube_experiment_merges_subfolders (const RsSource *source)
{
  if (source->named || !(content_of (source) & MERGES_RUNS))
    return FALSE;
  g_autofree char *parent = g_path_get_dirname (source->path);
  g_autoptr (GDir) entries = g_dir_open (parent, 0, NULL);
  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;) {
    g_autofree char *entry = g_build_filename (parent, name, NULL);
    if (name[0] != '.' && holds_a_run (entry))
      return TRUE;
  }
  return FALSE;
}

char *
rs_cube_experiment_key (const RsSource *source)
{
  if (source->named || content_of (source) == 0)
    return NULL;
  g_autofree char *absolute = g_canonicalize_filename (source->path, NULL);
  return g_path_get_dirname (absolute);
}

static int
compare_sources (gconstpointer a, gconstpointer b)
{
  return (int) find_member (*(RsSource *const *) a) - (int) find_member (*(RsSource *const *) b);
}

GPtrArray *
rs_cube_experiment_sort (RsSource *const *sources, guint n_sources)
{
  GPtrArray *sorted = g_ptr_array_new ();
  for (guint i = 0; i < n_sources; i++)
    g_ptr_array_add (sorted, sources[i]);
  g_ptr_array_sort (sorted, compare_sources);
  return sorted;
}

gboolean
rs_cube_experiment_is_trace (const RsSource *source)
{
  return (content_of (source) & (HAS_TRACE | HAS_PROFILE)) == HAS_TRACE;
}

gboolean
rs_cube_experiment_is_profile (const RsSource *source)
{
  return (content_of (source) & HAS_PROFILE) != 0;
}

/* Score-P calls every profile profile.cubex, so the folder usually says more than the file. */
void
rs_cube_experiment_name_run (RsBuilder *builder, const RsSource *source, gboolean is_alone,
                             guint64 rank_count)
{
  g_autofree char *absolute = g_canonicalize_filename (source->path, NULL);
  g_autofree char *parent = g_path_get_dirname (absolute);
  g_autofree char *folder = g_path_get_basename (parent);
  g_autofree char *stem = stem_of (source);
  if (rs_experiment_name_add_facts (stem, rank_count, builder))
    return;

  gboolean folder_describes = rs_experiment_name_add_facts (folder, rank_count, builder);
  g_autofree char *given_parent = g_path_get_dirname (source->path);
  g_autofree char *both = g_build_filename (folder, stem, NULL);
  gboolean is_plain_profile = g_str_equal (stem, "profile");
  if (!is_alone)
    rs_builder_set_origin (builder, given_parent, folder);
  else if (content_of (source) != 0 && !is_plain_profile)
    rs_builder_set_origin (builder, source->path, both);
  else if (folder_describes || is_plain_profile)
    rs_builder_set_origin (builder, source->path, folder);
}
