/* Nothing is allocated from a count in the file, which may be wrong. Memory grows only as items are
 * read. */
#include "core/formats/tau/packed.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/formats/tau/java-input.h"

#define SIGNATURE "\0P\0P\0K"
#define SIGNATURE_SIZE 6
#define NEWEST_VERSION 2
#define USER_EVENT_SIZE (2 * 4 + 4 * 8)

typedef struct {
  RsJavaInput in;
  RsTauTrial *trial;
  GTree *metadata;    /* by RsTauPlace */
  GPtrArray *metrics; /* their names; NULL for one that repeats a name */
  GArray *groups;     /* RsTauGroups */
  GPtrArray *timers;
} Packed;

gboolean
rs_tau_packed_has_signature (const guint8 *head, gsize length)
{
  /* The three zero bytes that start the version tell the file from UTF-16 text that begins with
   * "PPK". */
  return length >= SIGNATURE_SIZE + 3 && memcmp (head, SIGNATURE "\0\0\0", SIGNATURE_SIZE + 3) == 0;
}

/* Reads a count, and then calls `read_item` that many times. */
static void
read_list (Packed *self, const char *plural, guint64 limit, void (*read_item) (Packed *, gpointer),
           gpointer data)
{
  gint32 count = rs_java_read_int_in (&self->in, 0, G_MAXINT32);
  if (self->in.error == NULL)
    rs_check_limit ((guint64) count, limit, plural, &self->in.error);
  for (gint32 i = 0; i < count && self->in.error == NULL; i++)
    read_item (self, data);
}

static void
read_entry (Packed *self, gpointer metadata)
{
  g_autofree char *name = rs_java_read_string (&self->in);
  g_autofree char *value = rs_java_read_string (&self->in);
  rs_tau_metadata_set (metadata, name, value);
}

static void
read_entries (Packed *self, RsTauMetadata *metadata)
{
  read_list (self, NULL, G_MAXINT32, read_entry, metadata);
}

/* NULL on failure. */
static RsTauMetadata *
read_place (Packed *self, RsTauPlace *place)
{
  place->node = rs_java_read_int_in (&self->in, RS_TAU_NO_NODE, G_MAXINT32);
  place->context = rs_java_read_int_in (&self->in, 0, G_MAXINT32);
  place->thread = rs_java_read_int_in (&self->in, 0, G_MAXINT32);
  if (self->in.error != NULL)
    return NULL;
  RsTauMetadata *metadata = g_tree_lookup (self->metadata, place);
  if (metadata == NULL) {
    metadata = rs_tau_trial_add_metadata (self->trial, &self->in.error);
    g_tree_insert (self->metadata, g_memdup2 (place, sizeof *place), metadata);
  }
  return metadata;
}

static void
read_thread_metadata (Packed *self, gpointer unused)
{
  RsTauPlace place;
  RsTauMetadata *metadata = read_place (self, &place);
  if (metadata != NULL)
    read_entries (self, metadata);
}

static void
read_header (Packed *self)
{
  self->in.section = _ ("the header");
  rs_java_skip (&self->in, SIGNATURE_SIZE);
  gint32 version = rs_java_read_int_in (&self->in, 1, G_MAXINT32);
  gint32 oldest_reader = rs_java_read_int (&self->in);
  if (oldest_reader > NEWEST_VERSION)
    g_set_error (&self->in.error, RS_ERROR, RS_ERROR_DAMAGED,
                 _ ("expected a packed profile of version 1 or 2, found version %d; unpack it with "
                    "“paraprof --dump”"),
                 oldest_reader);
  if (version >= 2)
    rs_java_read_int (&self->in);
  rs_java_skip (&self->in, (guint64) rs_java_read_int_in (&self->in, 0, G_MAXINT32));
  if (version < 2)
    return;
  self->in.section = _ ("the metadata");
  read_entries (self, self->trial->metadata);
  read_list (self, _ ("threads"), RS_TAU_MAX_THREADS, read_thread_metadata, NULL);
}

static void
read_metric (Packed *self, gpointer unused)
{
  g_autofree char *name = rs_java_read_string (&self->in);
  if (self->in.error != NULL)
    return;
  const char *metric = rs_tau_trial_add_metric (self->trial, g_strstrip (name), &self->in.error);
  g_ptr_array_add (self->metrics,
                   g_ptr_array_find (self->metrics, metric, NULL) ? NULL : (gpointer) metric);
}

static void
read_group (Packed *self, gpointer unused)
{
  g_autofree char *name = rs_java_read_string (&self->in);
  RsTauGroups group = rs_tau_groups_parse (name);
  g_array_append_val (self->groups, group);
}

static void
read_timer_group (Packed *self, gpointer groups)
{
  gint32 index = rs_java_read_int_in (&self->in, 0, (gint32) self->groups->len - 1);
  if (self->in.error == NULL)
    *(RsTauGroups *) groups |= g_array_index (self->groups, RsTauGroups, index);
}

static void
read_timer (Packed *self, gpointer unused)
{
  g_autofree char *name = rs_java_read_string (&self->in);
  RsTauGroups groups = 0;
  read_list (self, NULL, G_MAXINT32, read_timer_group, &groups);
  if (self->in.error == NULL)
    g_ptr_array_add (self->timers, (gpointer) rs_tau_timers_add (self->trial->timers, name, groups,
                                                                 &self->in.error));
}

static void
skip_string (Packed *self, gpointer unused)
{
  g_free (rs_java_read_string (&self->in));
}

static void
add_row (Packed *self, RsTauRecord *record, RsTauRow row)
{
  if (isfinite (row.calls) && isfinite (row.exclusive) && isfinite (row.inclusive))
    rs_tau_trial_add_row (self->trial, record, row, &self->in.error);
  else
    g_set_error (&self->in.error, RS_ERROR, RS_ERROR_DAMAGED,
                 _ ("byte %.0f: a value of thread %d of rank %d is not a finite number"),
                 (double) self->in.offset, record->place.thread, record->place.node);
}

static void
read_row (Packed *self, gpointer data)
{
  RsTauRecord *const *records = data;
  gint32 timer = rs_java_read_int_in (&self->in, 0, (gint32) self->timers->len - 1);
  double calls = rs_java_read_double (&self->in);
  rs_java_read_double (&self->in); /* the calls to children */
  for (guint i = 0; i < self->metrics->len; i++) {
    double exclusive = rs_java_read_double (&self->in);
    double inclusive = rs_java_read_double (&self->in);
    if (self->in.error == NULL && records[i] != NULL)
      add_row (self, records[i],
               (RsTauRow){ self->timers->pdata[timer], calls, exclusive, inclusive });
  }
}

static void
read_thread (Packed *self, gpointer unused)
{
  RsTauPlace place;
  const RsTauMetadata *metadata = read_place (self, &place);
  RsTauRecord *records[RS_TAU_MAX_METRICS] = { NULL };
  for (guint i = 0; i < self->metrics->len && self->in.error == NULL; i++) {
    const char *metric = self->metrics->pdata[i];
    if (metric != NULL)
      records[i] = rs_tau_trial_add_record (self->trial, place, metric, metadata, &self->in.error);
  }
  read_list (self, _ ("timers"), RS_TAU_MAX_TIMERS, read_row, records);
  guint64 n_user_events = (guint64) rs_java_read_int_in (&self->in, 0, G_MAXINT32);
  rs_java_skip (&self->in, n_user_events * USER_EVENT_SIZE);
}

static int
compare_places (gconstpointer a, gconstpointer b, gpointer unused)
{
  return rs_tau_place_compare (a, b);
}

gboolean
rs_tau_packed_read (RsReading *reading, const RsSource *source, RsTauTrial *trial, GError **error)
{
  g_autoptr (RsStream) stream = rs_reading_open_stream (reading, source, error);
  if (stream == NULL)
    return FALSE;
  g_autoptr (GTree) metadata = g_tree_new_full (compare_places, NULL, g_free, NULL);
  g_autoptr (GPtrArray) metrics = g_ptr_array_new ();
  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (RsTauGroups));
  g_autoptr (GPtrArray) timers = g_ptr_array_new ();
  Packed self = {
    { .stream = stream, .encoding = source->encoding }, trial, metadata, metrics, groups, timers
  };
  /* ParaProf packs whatever it finds in a folder, including files left by earlier runs. */
  trial->may_be_stale = TRUE;

  read_header (&self);
  self.in.section = _ ("the definitions");
  read_list (&self, _ ("metrics"), RS_TAU_MAX_METRICS, read_metric, NULL);
  read_list (&self, _ ("groups"), RS_TAU_MAX_TIMERS, read_group, NULL);
  read_list (&self, _ ("timers"), RS_TAU_MAX_TIMERS, read_timer, NULL);
  read_list (&self, NULL, G_MAXINT32, skip_string, NULL); /* the names of user events */
  self.in.section = _ ("the threads' values");
  read_list (&self, _ ("threads"), RS_TAU_MAX_THREADS, read_thread, NULL);
  rs_java_skip_to_end (&self.in);
  if (self.in.error == NULL)
    return TRUE;
  g_propagate_error (error, self.in.error);
  return FALSE;
}
