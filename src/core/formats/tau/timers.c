#include "core/formats/tau/timers.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define THROTTLED "[THROTTLED]"
#define SAMPLE "[SAMPLE]"
#define CONTEXT "[CONTEXT]"
/* TAU 2.21 writes this in place of CONTEXT. */
#define OLD_CONTEXT "[INTERMEDIATE]"
/* What a hash table and the allocator add to each item. */
#define ITEM_OVERHEAD 64
#define BYTES_BETWEEN_CHECKS 1e6

static guint
hash_path (gconstpointer key)
{
  const RsTauPath *path = key;
  return g_direct_hash (path->caller) * 31 + g_direct_hash (path->last);
}

static gboolean
same_path (gconstpointer first, gconstpointer second)
{
  const RsTauPath *a = first;
  const RsTauPath *b = second;
  return a->caller == b->caller && a->last == b->last;
}

RsTauTimers *
rs_tau_timers_new (void)
{
  RsTauTimers *self = g_new0 (RsTauTimers, 1);
  self->timers = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  self->regions = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  self->paths = g_hash_table_new_full (hash_path, same_path, g_free, NULL);
  self->strings = g_string_chunk_new (65536);
  return self;
}

void
rs_tau_timers_free (RsTauTimers *self)
{
  g_hash_table_unref (self->timers);
  g_hash_table_unref (self->regions);
  g_hash_table_unref (self->paths);
  g_string_chunk_free (self->strings);
  g_free (self);
}

static char *
keep (RsTauTimers *self, const char *text)
{
  self->bytes += (double) strlen (text) + 1;
  return g_string_chunk_insert (self->strings, text);
}

static gpointer
new_item (RsTauTimers *self, gsize size)
{
  self->bytes += (double) size + ITEM_OVERHEAD;
  return g_malloc0 (size);
}

const RsTauPath *
rs_tau_timers_find_path (const RsTauTimers *self, const RsTauPath *caller, const RsTauRegion *last)
{
  return g_hash_table_lookup (self->paths, &(RsTauPath){ .caller = caller, .last = last });
}

const RsTauPath *
rs_tau_timers_get_path (RsTauTimers *self, const RsTauPath *caller, const RsTauRegion *last)
{
  const RsTauPath *known = rs_tau_timers_find_path (self, caller, last);
  if (known != NULL)
    return known;
  RsTauPath *path = new_item (self, sizeof *path);
  *path = (RsTauPath){ caller, last, caller != NULL ? caller->first : last };
  g_hash_table_add (self->paths, path);
  return path;
}

static guint
line_number (const char *digits)
{
  guint64 line = g_ascii_isdigit (digits[0]) ? g_ascii_strtoull (digits, NULL, 10) : 0;
  return line <= G_MAXINT ? (guint) line : 0;
}

/* `text` is "file} {line,col}-{line,col}]", or has one position only. */
static void
read_location (RsTauTimers *self, char *text, RsRegion *region)
{
  char *file_end = strstr (text, "} {");
  if (file_end == NULL)
    return;
  *file_end = '\0';
  const char *last = strstr (file_end + 1, "}-{");
  region->source = text[0] != '\0' ? g_string_chunk_insert_const (self->strings, text) : NULL;
  region->line = line_number (file_end + 3);
  region->end_line = last != NULL ? line_number (last + 3) : 0;
}

static RsTauRegion *
get_region (RsTauTimers *self, char *part)
{
  /* Only some threads may have throttled a timer, and it is the same region on all. */
  if (g_str_has_suffix (part, THROTTLED)) {
    part[strlen (part) - strlen (THROTTLED)] = '\0';
    g_strchomp (part);
  }
  RsTauRegion *region = g_hash_table_lookup (self->regions, part);
  if (region != NULL)
    return region;
  region = new_item (self, sizeof *region);
  char *key = keep (self, part);
  g_hash_table_insert (self->regions, key, region);

  char *after_language = strstr (part, " C [{");
  char *cut = after_language != NULL ? after_language : strstr (part, " [{");
  if (cut != NULL) {
    read_location (self, strchr (cut, '{') + 1, &region->shown);
    *cut = '\0';
  }
  const char *name = region->shown.name = cut != NULL ? keep (self, g_strchomp (part)) : key;
  region->shown.class = rs_tau_classify (name, 0);
  region->is_application = g_str_equal (name, ".TAU application");
  region->is_thread_type = g_str_has_prefix (name, "OpenMP_Thread_Type_");
  region->flat_path = rs_tau_timers_get_path (self, NULL, region);
  return region;
}

/* Returns the region for a sampled function. `part` names one source line of it, or one address in
 * a library without symbols. The line or address is dropped, so that a function's samples add
 * up. */
static const RsTauRegion *
get_sampled_function (RsTauTimers *self, char *part)
{
  char *address = strstr (part, " ADDR 0x");
  if (address != NULL)
    *address = '\0';
  RsTauRegion *region = get_region (self, part);
  RsRegion *shown = &region->shown;
  if (shown->tag == NULL) {
    const char *name = shown->name + (g_str_has_prefix (shown->name, SAMPLE) ? strlen (SAMPLE) : 0);
    *shown =
        (RsRegion){ .name = name + strspn (name, " "), .tag = "sampled", .source = shown->source };
  }
  return region;
}

/* Cuts `text` at each arrow, leaving C++'s operator<=> whole. */
static GPtrArray *
split_path (char *text)
{
  GPtrArray *parts = g_ptr_array_new ();
  char *part = text;
  for (char *at = text; at[0] != '\0' && parts->len <= RS_MAX_DEPTH; at++) {
    if (at[0] == '=' && at[1] == '>' && (at == text || at[-1] != '<')) {
      *at++ = '\0';
      g_ptr_array_add (parts, g_strstrip (part));
      part = at + 1;
    }
  }
  g_ptr_array_add (parts, g_strstrip (part));
  return parts;
}

/* Returns the index of the first part that starts with `start`, or the number of parts if none
 * does. */
static guint
find_part (const GPtrArray *parts, const char *start)
{
  guint i = 0;
  while (i < parts->len && !g_str_has_prefix (parts->pdata[i], start))
    i++;
  return i;
}

static gboolean
is_sample (const GPtrArray *parts, RsTauGroups groups)
{
  static const char *const marks[] = { SAMPLE, CONTEXT, OLD_CONTEXT, "[UNWIND]", "[SUMMARY]" };
  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    if (find_part (parts, marks[i]) < parts->len)
      return TRUE;
  return (groups & RS_TAU_GROUP_SAMPLE) != 0;
}

/* Whether the row repeats a part of another row's time, such as the calls from one call site or
 * with one value of a parameter. */
static gboolean
is_subset (const char *name, const GPtrArray *parts, RsTauGroups groups)
{
  const char *parameter = strstr (name, "[ <");
  return (groups & RS_TAU_GROUP_SUBSET) || find_part (parts, "[CALLSITE]") < parts->len ||
         (parameter != NULL && strstr (parameter, "> = <") != NULL);
}

/* A row's groups are those of its last region. */
static const RsTauPath *
read_path (RsTauTimers *self, const GPtrArray *parts, guint n_parts, RsTauGroups groups)
{
  const RsTauPath *path = NULL;
  for (guint i = 0; i < n_parts; i++) {
    RsTauRegion *region = get_region (self, parts->pdata[i]);
    path = rs_tau_timers_get_path (self, path, region);
    if (i == n_parts - 1 && (groups & ~region->groups) != 0) {
      region->groups |= groups;
      if (groups & RS_TAU_GROUP_THROTTLED)
        region->groups |= rs_tau_groups_recover (region->shown.name);
      region->shown.class = rs_tau_classify (region->shown.name, region->groups);
    }
  }
  return path;
}

/* Reads the name of a row of samples. Only rows that lead from a [CONTEXT] part, which names the
 * running timer, to a [SAMPLE] part are used. All the others repeat those. */
static void
read_sample (RsTauTimers *self, const GPtrArray *parts, RsTauTimer *timer)
{
  guint context = MIN (find_part (parts, CONTEXT), find_part (parts, OLD_CONTEXT));
  char *last = parts->pdata[parts->len - 1];
  if (context == parts->len || !g_str_has_prefix (last, SAMPLE))
    return;
  char *running = g_strchug (strchr (parts->pdata[context], ']') + 1);
  timer->path =
      context > 0 ? read_path (self, parts, context, 0) : get_region (self, running)->flat_path;
  timer->sampled = get_sampled_function (self, last);
}

static gboolean
check_memory (RsTauTimers *self, GError **error)
{
  if (self->bytes < self->checked_bytes + BYTES_BETWEEN_CHECKS)
    return TRUE;
  self->checked_bytes = self->bytes;
  return rs_check_memory (self->bytes, error);
}

const RsTauTimer *
rs_tau_timers_find (const RsTauTimers *self, const char *name)
{
  return g_hash_table_lookup (self->timers, name);
}

const RsTauTimer *
rs_tau_timers_add (RsTauTimers *self, const char *name, RsTauGroups groups, GError **error)
{
  const RsTauTimer *known = rs_tau_timers_find (self, name);
  if (known != NULL)
    return known;
  g_autofree char *text = g_strdup (name);
  g_autoptr (GPtrArray) parts = split_path (text);
  if (!rs_check_limit (parts->len - 1, RS_MAX_DEPTH, _ ("levels of nesting"), error) ||
      !check_memory (self, error))
    return NULL;

  RsTauTimer *timer = new_item (self, sizeof *timer);
  g_hash_table_insert (self->timers, keep (self, name), timer);
  if (is_sample (parts, groups)) {
    self->has_samples = TRUE;
    if (!(groups & RS_TAU_GROUP_SUBSET))
      read_sample (self, parts, timer);
  } else if (!is_subset (name, parts, groups)) {
    self->has_throttled |= strstr (name, THROTTLED) != NULL;
    self->has_phases |= (groups & RS_TAU_GROUP_PHASE) != 0;
    timer->path = read_path (self, parts, parts->len, groups);
  }
  return timer;
}
