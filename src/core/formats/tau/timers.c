#include "core/formats/tau/timers.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define THROTTLED "[THROTTLED]"
#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static void
timer_free (gpointer data)
{
  g_free (((RsTauTimer *) data)->regions);
  g_free (data);
}

RsTauTimers *
rs_tau_timers_new (void)
{
  RsTauTimers *self = g_new0 (RsTauTimers, 1);
  self->timers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, timer_free);
  self->regions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->strings = g_string_chunk_new (4096);
  return self;
}

void
rs_tau_timers_free (RsTauTimers *self)
{
  if (self == NULL)
    return;
  g_hash_table_unref (self->timers);
  g_hash_table_unref (self->regions);
  g_string_chunk_free (self->strings);
  g_free (self);
}

static gboolean
starts_with_any (const char *text, const char *const *starts)
{
  for (; *starts != NULL; starts++)
    if (g_str_has_prefix (text, *starts))
      return TRUE;
  return FALSE;
}

static gboolean
in_any_group (GStrv groups, const char *const *wanted)
{
  for (; *groups != NULL; groups++)
    if (g_strv_contains (wanted, *groups))
      return TRUE;
  return FALSE;
}

static gboolean
names_thread_waiting (const char *name)
{
  static const char *const words[] = { "barrier",   "wait",           "sync_region", "idle",
                                       "fork/join", "critical enter", "atomic" };
  g_autofree char *lower = g_ascii_strdown (name, -1);
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (strstr (lower, words[i]) != NULL)
      return TRUE;
  for (const char *at = lower; (at = strstr (at, "lock")) != NULL; at++)
    if (at == lower || at[-1] != 'b')
      return TRUE;
  return FALSE;
}

static RsRegionClass
classify (const char *name, GStrv groups)
{
  if (g_str_has_prefix (name, "MPI_File_") ||
      in_any_group (groups, WORDS ("TAU_IO", "TAU_READ", "TAU_WRITE")))
    return RS_CLASS_IO;
  if (g_str_has_prefix (name, "MPI_") || in_any_group (groups, WORDS ("MPI")))
    return RS_CLASS_MPI;
  if (in_any_group (groups, WORDS ("OpenMP", "TAU_OPENMP", "TAU_OMP_STATE")) &&
      names_thread_waiting (name))
    return RS_CLASS_OPENMP;
  return g_str_has_prefix (name, "pthread_") ? RS_CLASS_OTHER : RS_CLASS_COMPUTATION;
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

static RsRegion *
get_region (RsTauTimers *self, char *part)
{
  /* Only some threads may have throttled a timer, and it is the same region on all. */
  if (g_str_has_suffix (part, THROTTLED)) {
    part[strlen (part) - strlen (THROTTLED)] = '\0';
    g_strchomp (part);
  }
  RsRegion *region = g_hash_table_lookup (self->regions, part);
  if (region != NULL)
    return region;
  region = g_new0 (RsRegion, 1);
  g_hash_table_insert (self->regions, g_strdup (part), region);

  char *after_language = strstr (part, " C [{");
  char *cut = after_language != NULL ? after_language : strstr (part, " [{");
  if (cut != NULL) {
    read_location (self, strchr (cut, '{') + 1, region);
    *cut = '\0';
  }
  region->name = g_string_chunk_insert_const (self->strings, g_strchomp (part));
  region->class = classify (region->name, (char *[]){ NULL });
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

static gboolean
is_sample (const GPtrArray *parts, GStrv groups)
{
  for (; *groups != NULL; groups++)
    if (starts_with_any (*groups, WORDS ("TAU_SAMPLE", "TAU_UNWIND")))
      return TRUE;
  for (guint i = 0; i < parts->len; i++)
    if (starts_with_any (parts->pdata[i], WORDS ("[SAMPLE]", "[CONTEXT]", "[UNWIND]", "[SUMMARY]")))
      return TRUE;
  return FALSE;
}

static gboolean
is_parameter_share (const char *name, GStrv groups)
{
  const char *start = strstr (name, "[ <");
  return in_any_group (groups, WORDS ("TAU_PARAM")) ||
         (start != NULL && strstr (start, "> = <") != NULL);
}

RsTauTimer *
rs_tau_timers_get (RsTauTimers *self, const char *name, const char *groups, GError **error)
{
  RsTauTimer *timer = g_hash_table_lookup (self->timers, name);
  if (timer != NULL)
    return timer;
  g_autofree char *text = g_strdup (name);
  g_autoptr (GPtrArray) parts = split_path (text);
  if (!rs_check_limit (parts->len - 1, RS_MAX_DEPTH, _ ("levels of nesting"), error))
    return NULL;
  g_auto (GStrv) group_list = g_strsplit (groups, "|", 100);
  for (GStrv group = group_list; *group != NULL; group++)
    g_strstrip (*group);

  timer = g_new0 (RsTauTimer, 1);
  g_hash_table_insert (self->timers, g_strdup (name), timer);
  gboolean sampled = is_sample (parts, group_list);
  self->has_samples |= sampled;
  if (sampled || is_parameter_share (name, group_list))
    return timer;
  self->has_throttled |= strstr (name, THROTTLED) != NULL;
  self->has_phases |= in_any_group (group_list, WORDS ("TAU_PHASE"));

  timer->n_regions = parts->len;
  timer->regions = g_new (const RsRegion *, parts->len);
  for (guint i = 0; i < parts->len; i++) {
    RsRegion *region = get_region (self, parts->pdata[i]);
    timer->regions[i] = region;
    /* A row's groups are those of its last region. */
    if (i == parts->len - 1 && classify (region->name, group_list) != RS_CLASS_COMPUTATION)
      region->class = classify (region->name, group_list);
  }
  return timer;
}
