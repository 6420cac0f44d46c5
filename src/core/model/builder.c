#include "core/model/builder-private.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/text.h"

#define MAX_WARNINGS 40
#define MAX_FACTS 2000

const char *
rs_builder_keep (RsBuilder *self, const char *text)
{
  if (text == NULL)
    return NULL;
  if (g_utf8_validate (text, -1, NULL))
    return g_string_chunk_insert_const (self->run->strings, text);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  return g_string_chunk_insert_const (self->run->strings, valid);
}

gboolean
rs_builder_within (RsBuilder *self, guint64 count, guint64 limit, const char *what)
{
  return self->error == NULL && rs_check_limit (count, limit, what, &self->error);
}

gpointer
rs_builder_allocate (RsBuilder *self, guint64 count, gsize size)
{
  self->bytes += (double) count * (double) size;
  if (self->error != NULL || !rs_check_memory (self->bytes, &self->error))
    return NULL;
  return rs_try_alloc (count, size, &self->error);
}

RsBuilder *
rs_builder_new (const char *format, const char *format_label)
{
  RsBuilder *self = g_new0 (RsBuilder, 1);
  RsRun *run = self->run = g_new0 (RsRun, 1);
  run->refs = 1;
  run->strings = g_string_chunk_new (4096);
  run->format = rs_builder_keep (self, format);
  run->format_label = rs_builder_keep (self, _ (format_label));
  run->path = run->name = "";
  run->n_slots = run->n_locations = run->n_counted = 1;
  run->locations = g_new0 (RsLocation, 1);
  run->ranks = g_new0 (RsRank, 1);
  run->ranks[0].number = RS_UNKNOWN_RANK;
  /* The array is allocated at once, so that a run without facts does not get a NULL pointer. */
  self->facts = g_array_sized_new (FALSE, FALSE, sizeof (RsFact), 1);
  self->fact_ids = g_hash_table_new (NULL, NULL);
  self->grave_warnings = g_ptr_array_new_with_free_func (g_free);
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->files = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
rs_builder_free (RsBuilder *self)
{
  if (self == NULL)
    return;
  rs_run_unref (self->run);
  g_clear_error (&self->error);
  g_array_unref (self->facts);
  g_hash_table_unref (self->fact_ids);
  g_free (self->absent);
  g_ptr_array_unref (self->grave_warnings);
  g_ptr_array_unref (self->warnings);
  g_ptr_array_unref (self->files);
  g_free (self);
}

gboolean
rs_builder_check (const RsBuilder *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

void
rs_builder_set_origin (RsBuilder *self, const char *path, const char *name)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *base = g_path_get_basename (absolute);
  self->run->path = g_string_chunk_insert (self->run->strings, path);
  self->run->name = rs_builder_keep (self, name != NULL ? name : base);
}

void
rs_builder_add_file (RsBuilder *self, const char *path)
{
  g_ptr_array_add (self->files, g_strdup (path));
}

void
rs_builder_add_fact (RsBuilder *self, const char *id, const char *label, const char *value,
                     RsFactFlags flags)
{
  if (self->facts->len >= MAX_FACTS || value == NULL)
    return;
  RsFact fact = { rs_builder_keep (self, id),
                  rs_builder_keep (self, label != NULL ? _ (label) : id),
                  rs_builder_keep (self, value), flags };
  if (g_hash_table_add (self->fact_ids, (gpointer) fact.id))
    g_array_append_val (self->facts, fact);
}

void
rs_builder_add_number_fact (RsBuilder *self, const char *id, const char *label, double value,
                            RsFactFlags flags)
{
  rs_builder_add_fact (self, id, label, rs_format_exact (value).text, flags);
}

static void G_GNUC_PRINTF (3, 0)
    add_warning (RsBuilder *self, GPtrArray *warnings, const char *format, va_list arguments)
{
  if (self->drops_warnings && warnings->len == MAX_WARNINGS)
    return;
  g_autofree char *raw = g_strdup_vprintf (format, arguments);
  g_autofree char *text = rs_text_printable (raw);
  if (g_ptr_array_find_with_equal_func (warnings, text, g_str_equal, NULL))
    return;
  if (warnings->len < MAX_WARNINGS)
    g_ptr_array_add (warnings, g_steal_pointer (&text));
  else
    self->drops_warnings = TRUE;
}

void
rs_builder_warn (RsBuilder *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  add_warning (self, self->warnings, format, arguments);
  va_end (arguments);
}

void
rs_builder_warn_gravely (RsBuilder *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  add_warning (self, self->grave_warnings, format, arguments);
  va_end (arguments);
}

void
rs_builder_set_ranks (RsBuilder *self, guint64 rank_count, guint64 n_slots)
{
  g_return_if_fail (n_slots > 0);
  if (!rs_builder_within (self, MAX (rank_count, n_slots), RS_MAX_RANKS, _ ("ranks")))
    return;
  RsRun *run = self->run;
  run->rank_count = (guint) rank_count;
  run->n_slots = run->n_locations = run->n_counted = (guint) n_slots;
  run->locations = g_renew (RsLocation, run->locations, n_slots);
  run->ranks = g_renew (RsRank, run->ranks, n_slots);
  for (guint slot = 0; slot < run->n_slots; slot++) {
    run->ranks[slot] = (RsRank){ (int) slot, NULL };
    run->locations[slot] = (RsLocation){ slot, 0, RS_LOCATION_MASTER };
  }
}

void
rs_builder_set_rank_count (RsBuilder *self, guint64 rank_count)
{
  if (rs_builder_within (self, rank_count, RS_MAX_RANKS, _ ("ranks")))
    self->run->rank_count = (guint) rank_count;
}

void
rs_builder_add_rank_group (RsBuilder *self, const char *name, guint n_ranks)
{
  RsRun *run = self->run;
  g_return_if_fail (run->n_rank_groups < RS_MAX_RANK_GROUPS);
  run->rank_groups[run->n_rank_groups++] = (RsRankGroup){ rs_builder_keep (self, name), n_ranks };
}

void
rs_builder_set_locations (RsBuilder *self, const RsLocation *locations, guint n_locations)
{
  RsRun *run = self->run;
  if (self->error != NULL)
    return;
  g_return_if_fail (n_locations >= run->n_slots);
  g_free (run->first_other);
  g_free (run->locations);
  run->locations = g_memdup2 (locations, n_locations * sizeof *locations);
  run->n_locations = n_locations;
  run->n_counted = run->n_slots;
  run->first_other = g_new0 (guint, run->n_slots + 1);
  run->first_other[0] = run->n_slots;
  for (guint i = run->n_slots; i < n_locations; i++) {
    run->n_counted += rs_location_is_counted (&locations[i]);
    run->first_other[locations[i].slot + 1]++;
  }
  for (guint slot = 0; slot < run->n_slots; slot++)
    run->first_other[slot + 1] += run->first_other[slot];
}

void
rs_builder_set_rank (RsBuilder *self, guint slot, int number, const char *host)
{
  if (self->error == NULL)
    self->run->ranks[slot] =
        (RsRank){ number, host != NULL && host[0] != '\0' ? rs_builder_keep (self, host) : NULL };
}

void
rs_builder_set_grid (RsBuilder *self, const guint *extents, guint n_dimensions)
{
  double product = 1;
  for (guint i = 0; i < n_dimensions; i++)
    product *= extents[i];
  if (n_dimensions > RS_MAX_GRID_DIMENSIONS || product == 0 || product != self->run->rank_count)
    return;
  self->run->n_dimensions = n_dimensions;
  for (guint i = 0; i < n_dimensions; i++)
    self->run->grid[i] = extents[i];
}

static const char *
join_name (RsBuilder *self, const char *noun, const char *name)
{
  if (noun == NULL || name == NULL)
    return rs_builder_keep (self, noun != NULL ? noun : name != NULL ? name : "");
  g_autofree char *joined = g_strconcat (noun, " ", rs_builder_keep (self, name), NULL);
  return rs_builder_keep (self, joined);
}

/* An interval that is run by a different group of ranks than its parent gets the group's name in
 * its label. Its time passes alongside the parent's, and readers need to see that. */
static const char *
make_label (RsBuilder *self, const RsIntervalSpec *spec, const char *name)
{
  const RsRun *run = self->run;
  const char *label = spec->noun != NULL ? join_name (self, _ (spec->noun), spec->name) : name;
  if (spec->parent == RS_NO_INTERVAL || spec->rank_group >= run->n_rank_groups ||
      spec->rank_group == run->intervals[spec->parent].rank_group)
    return label;
  /* Translators: a timer and a kind of rank, as in "PME mesh [PME ranks]". */
  g_autofree char *marked =
      g_strdup_printf (_ ("%s [%s ranks]"), label, run->rank_groups[spec->rank_group].name);
  return rs_builder_keep (self, marked);
}

guint
rs_builder_add_interval (RsBuilder *self, const RsIntervalSpec *spec)
{
  RsRun *run = self->run;
  guint index = run->n_intervals;
  if (!rs_builder_within (self, (guint64) index + 1, RS_MAX_INTERVALS, _ ("intervals")))
    return 0;
  g_return_val_if_fail (index == 0 ? spec->parent == RS_NO_INTERVAL : spec->parent < index, 0);
  guint level = index == 0 ? 0 : run->intervals[spec->parent].level + 1;
  if (!rs_builder_within (self, level, RS_MAX_DEPTH, _ ("levels of nesting")))
    return 0;
  if (index == self->interval_capacity) {
    self->interval_capacity = MAX (16, 2 * self->interval_capacity);
    if (!rs_try_resize ((gpointer *) &run->intervals, self->interval_capacity, sizeof (RsInterval),
                        &self->error))
      return 0;
  }

  const char *name = join_name (self, spec->noun, spec->name);
  run->intervals[run->n_intervals++] = (RsInterval){
    .parent = spec->parent,
    .end = index + 1,
    .level = level,
    .line = spec->line,
    .end_line = spec->end_line,
    .name = name,
    .label = make_label (self, spec, name),
    .type = rs_builder_keep (self, spec->type),
    .source = rs_builder_keep (self, spec->source),
    .tag = rs_builder_keep (self, spec->tag),
    .part = rs_builder_keep (self, spec->part),
    .named_by_place = spec->named_by_place,
    .out_of_step = spec->out_of_step,
    .counted_elsewhere = spec->counted_elsewhere,
    .is_repeat = spec->is_repeat,
    .rank_group = spec->rank_group,
  };
  return index;
}

void
rs_builder_set_hides_callees (RsBuilder *self, guint interval)
{
  if (self->error == NULL)
    self->run->intervals[interval].hides_callees = TRUE;
}

void
rs_builder_set_children_overlap (RsBuilder *self, guint interval)
{
  if (self->error == NULL)
    self->run->intervals[interval].children_overlap = TRUE;
}

void
rs_builder_set_all_share_the_work (RsBuilder *self)
{
  self->run->all_share_the_work = TRUE;
}

void
rs_builder_set_difference (RsBuilder *self)
{
  self->run->is_difference = self->run->hides_efficiencies = TRUE;
}

void
rs_builder_hide_efficiencies (RsBuilder *self)
{
  self->run->hides_efficiencies = TRUE;
}

void
rs_builder_explain_no_efficiency (RsBuilder *self, const char *reason)
{
  self->run->no_efficiency_reason = rs_builder_keep (self, _ (reason));
}

void
rs_builder_set_reclassifiable (RsBuilder *self)
{
  self->run->reclassifiable = TRUE;
}

void
rs_builder_set_details (RsBuilder *self, RsDetailFunc func, gpointer data, GDestroyNotify destroy)
{
  self->run->detail_func = func;
  self->run->detail_data = data;
  self->run->detail_destroy = destroy;
}
