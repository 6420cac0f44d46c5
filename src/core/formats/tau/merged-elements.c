#include "core/formats/tau/merged-elements.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/tau/numbers.h"

#define BLANKS " \t\r\n"
#define ALL_THREADS "*"
/* Elements that the format knows lie at most five deep. */
#define MAX_DEPTH 100
#define BYTES_PER_THREAD 1024

/* A thread, or what all threads share. */
typedef struct {
  GHashTable *timers;  /* by id */
  GHashTable *metrics; /* their names by id */
  RsTauPlace place;
  RsTauMetadata *metadata; /* NULL until a `thread` element has given the place */
  GPtrArray *records;
} Thread;

struct _RsTauElements {
  RsTauTrial *trial;
  GHashTable *threads; /* by id */
  Thread *shared;
  Thread *thread; /* of the open `definitions`, `thread` or `profile` */
  guint depth;
  int id; /* of the open `metric` or `event` */
  GString *name, *groups, *numbers;
  GPtrArray *records; /* for the metrics of the open `interval_data` */
};

static void
thread_free (gpointer data)
{
  Thread *thread = data;
  g_hash_table_unref (thread->timers);
  g_hash_table_unref (thread->metrics);
  g_ptr_array_unref (thread->records);
  g_free (thread);
}

static Thread *
get_thread (RsTauElements *self, const char *id)
{
  Thread *thread = g_hash_table_lookup (self->threads, id);
  if (thread == NULL) {
    thread = g_new0 (Thread, 1);
    thread->timers = g_hash_table_new (NULL, NULL);
    thread->metrics = g_hash_table_new (NULL, NULL);
    thread->records = g_ptr_array_new ();
    g_hash_table_insert (self->threads, g_strdup (id), thread);
    self->trial->bytes += BYTES_PER_THREAD;
  }
  return thread;
}

RsTauElements *
rs_tau_elements_new (RsTauTrial *trial)
{
  RsTauElements *self = g_new0 (RsTauElements, 1);
  self->trial = trial;
  self->threads = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, thread_free);
  self->shared = get_thread (self, ALL_THREADS);
  self->name = g_string_new (NULL);
  self->groups = g_string_new (NULL);
  self->numbers = g_string_new (NULL);
  self->records = g_ptr_array_new ();
  return self;
}

void
rs_tau_elements_free (RsTauElements *self)
{
  g_hash_table_unref (self->threads);
  g_string_free (self->name, TRUE);
  g_string_free (self->groups, TRUE);
  g_string_free (self->numbers, TRUE);
  g_ptr_array_unref (self->records);
  g_free (self);
}

/* Whether the innermost open elements are these two. */
static gboolean
is_in (GMarkupParseContext *context, const char *outer, const char *inner)
{
  const GSList *open = g_markup_parse_context_get_element_stack (context);
  return open != NULL && open->next != NULL && g_str_equal (open->data, inner) &&
         g_str_equal (open->next->data, outer);
}

RsTauMetadata *
rs_tau_elements_get_metadata (RsTauElements *self, GMarkupParseContext *context)
{
  return self->thread != NULL && is_in (context, "profile_xml", "thread") ? self->thread->metadata
                                                                          : NULL;
}

static gboolean
fail_on (const char *expected, const char *text, GError **error)
{
  text += strspn (text, BLANKS);
  g_autofree char *line = g_strndup (text, strcspn (text, "\n"));
  g_autofree char *shown = rs_text_shorten (line, 60);
  return rs_fail (error, RS_ERROR_DAMAGED, _ ("expected %s, found “%s”"), expected, shown);
}

static gboolean
read_integer (const char **text, int least, int *whole)
{
  double number = 0;
  if (!rs_tau_read_number (text, &number) || number < least || number > G_MAXINT)
    return FALSE;
  *whole = (int) number;
  return *whole == number;
}

typedef struct {
  const char **names;
  const char **values;
} Attributes;

static const char *
get_attribute (Attributes attributes, const char *name)
{
  for (guint i = 0; attributes.names[i] != NULL; i++)
    if (g_str_equal (attributes.names[i], name))
      return attributes.values[i];
  return "";
}

static gboolean
get_integer (Attributes attributes, const char *name, int least, int *whole, GError **error)
{
  const char *value = get_attribute (attributes, name);
  if (read_integer (&(const char *){ value }, least, whole))
    return TRUE;
  g_autofree char *expected = g_strdup_printf (_ ("a whole number for “%s”"), name);
  return fail_on (expected, value, error);
}

static gboolean
open_thread (RsTauElements *self, const char *id, GError **error)
{
  self->thread = get_thread (self, id);
  return rs_check_limit (g_hash_table_size (self->threads) - 1, RS_TAU_MAX_THREADS, _ ("threads"),
                         error) &&
         rs_check_memory (self->trial->bytes, error);
}

/* The same thread may appear in several elements, which add to its metadata. */
static void
start_thread (RsTauElements *self, Attributes attributes, GError **error)
{
  if (!open_thread (self, get_attribute (attributes, "id"), error) ||
      self->thread->metadata != NULL)
    return;
  RsTauPlace *place = &self->thread->place;
  if (get_integer (attributes, "node", RS_TAU_NO_NODE, &place->node, error) &&
      get_integer (attributes, "context", 0, &place->context, error) &&
      get_integer (attributes, "thread", 0, &place->thread, error)) {
    self->thread->metadata = rs_tau_trial_add_metadata (self->trial, error);
    self->trial->rank_count = MAX (self->trial->rank_count, (guint64) ((gint64) place->node + 1));
  }
}

/* Several profiles of a thread are cumulative snapshots, so the last replaces the others. */
static void
start_profile (RsTauElements *self, const char *id, GError **error)
{
  self->thread = g_hash_table_lookup (self->threads, id);
  if (self->thread == NULL || self->thread->metadata == NULL) {
    fail_on (_ ("the id of a thread that is defined"), id, error);
    return;
  }
  for (guint i = 0; i < self->thread->records->len; i++)
    g_array_set_size (((RsTauRecord *) self->thread->records->pdata[i])->rows, 0);
}

static gconstpointer
look_up (GHashTable *own, GHashTable *shared, int id)
{
  gconstpointer found = g_hash_table_lookup (own, GINT_TO_POINTER (id));
  return found != NULL ? found : g_hash_table_lookup (shared, GINT_TO_POINTER (id));
}

static RsTauRecord *
get_record (RsTauElements *self, const char *metric, GError **error)
{
  Thread *thread = self->thread;
  for (guint i = 0; i < thread->records->len; i++)
    if (((RsTauRecord *) thread->records->pdata[i])->metric == metric)
      return thread->records->pdata[i];
  RsTauRecord *record =
      rs_tau_trial_add_record (self->trial, thread->place, metric, thread->metadata, error);
  if (record != NULL)
    g_ptr_array_add (thread->records, record);
  return record;
}

static void
start_data (RsTauElements *self, const char *ids, GError **error)
{
  g_string_truncate (self->numbers, 0);
  g_ptr_array_set_size (self->records, 0);
  const char *rest = ids;
  do {
    int id = 0;
    const char *metric = read_integer (&rest, 0, &id)
                             ? look_up (self->thread->metrics, self->shared->metrics, id)
                             : NULL;
    if (metric == NULL || self->records->len == RS_TAU_MAX_METRICS) {
      fail_on (_ ("the ids of metrics that are defined"), ids, error);
      return;
    }
    RsTauRecord *record = get_record (self, metric, error);
    if (record == NULL)
      return;
    /* A metric that was asked for twice counts once. */
    g_ptr_array_add (self->records, g_ptr_array_find (self->records, record, NULL) ? NULL : record);
  } while (rest[strspn (rest, BLANKS)] != '\0');
}

static gboolean
read_row (RsTauElements *self, const char **text, GError **error)
{
  const char *start = *text;
  const char *expected = _ ("an event's id, two counts and two numbers for each metric");
  int id = 0;
  double child_calls = 0;
  RsTauRow row = { 0 };
  if (!read_integer (text, 0, &id) || !rs_tau_read_number (text, &row.calls) ||
      !rs_tau_read_number (text, &child_calls))
    return fail_on (expected, start, error);
  row.timer = look_up (self->thread->timers, self->shared->timers, id);
  if (row.timer == NULL)
    return fail_on (_ ("the id of an event that is defined"), start, error);
  for (guint i = 0; i < self->records->len; i++) {
    RsTauRecord *record = self->records->pdata[i];
    if (!rs_tau_read_number (text, &row.exclusive) || !rs_tau_read_number (text, &row.inclusive))
      return fail_on (expected, start, error);
    if (record != NULL && !rs_tau_trial_add_row (self->trial, record, row, error))
      return FALSE;
  }
  return TRUE;
}

/* Whether the parser is in `inner` within `outer`, at the depth where the format has them: directly
 * inside `profile_xml`, which is inside the root that merged.c adds. */
static gboolean
is_item (const RsTauElements *self, GMarkupParseContext *context, const char *outer,
         const char *inner)
{
  return self->depth == 4 && self->thread != NULL && is_in (context, outer, inner);
}

static void
on_start (GMarkupParseContext *context, const char *element, const char **names,
          const char **values, gpointer data, GError **error)
{
  RsTauElements *self = data;
  Attributes attributes = { names, values };
  if (!rs_check_limit (++self->depth, MAX_DEPTH, _ ("levels of nesting"), error))
    return;
  if (self->depth == 3) {
    self->thread = NULL;
    if (g_str_equal (element, "thread"))
      start_thread (self, attributes, error);
    else if (g_str_equal (element, "definitions"))
      open_thread (self, get_attribute (attributes, "thread"), error);
    else if (g_str_equal (element, "profile"))
      start_profile (self, get_attribute (attributes, "thread"), error);
  } else if (is_item (self, context, "definitions", "metric") ||
             is_item (self, context, "definitions", "event")) {
    g_string_truncate (self->name, 0);
    g_string_truncate (self->groups, 0);
    get_integer (attributes, "id", 0, &self->id, error);
  } else if (is_item (self, context, "profile", "interval_data")) {
    start_data (self, get_attribute (attributes, "metrics"), error);
  }
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data,
         GError **error)
{
  RsTauElements *self = data;
  if (is_in (context, "event", "name") || is_in (context, "metric", "name"))
    g_string_append_len (self->name, text, (gssize) length);
  else if (is_in (context, "event", "group"))
    g_string_append_len (self->groups, text, (gssize) length);
  else if (is_item (self, context, "profile", "interval_data"))
    g_string_append_len (self->numbers, text, (gssize) length);
}

static void
on_end (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  RsTauElements *self = data;
  if (is_item (self, context, "definitions", "metric")) {
    const char *metric = rs_tau_trial_add_metric (self->trial, g_strstrip (self->name->str), error);
    g_hash_table_insert (self->thread->metrics, GINT_TO_POINTER (self->id), (gpointer) metric);
  } else if (is_item (self, context, "definitions", "event")) {
    const RsTauTimer *timer = rs_tau_timers_add (self->trial->timers, self->name->str,
                                                 rs_tau_groups_parse (self->groups->str), error);
    g_hash_table_insert (self->thread->timers, GINT_TO_POINTER (self->id), (gpointer) timer);
  } else if (is_item (self, context, "profile", "interval_data")) {
    const char *rest = self->numbers->str;
    while (rest[strspn (rest, BLANKS)] != '\0')
      if (!read_row (self, &rest, error))
        return;
  }
  self->depth--;
}

const GMarkupParser rs_tau_elements_parser = { on_start, on_end, on_text, NULL, NULL };
