#include "core/workspace/document.h"

#include <math.h>
#include <sys/stat.h>

#include "core/analysis/known-values.h"
#include "core/analysis/view.h"

enum {
  PROP_LABEL = 1,
  PROP_TICKED,
  PROP_GROUP,
  PROP_STALE
};

G_DEFINE_TYPE (RsDocument, rs_document, G_TYPE_OBJECT)

static void
describe_files (RsDocument *self)
{
  g_autoptr (GChecksum) identity = g_checksum_new (G_CHECKSUM_SHA1);
  g_autoptr (GChecksum) version = g_checksum_new (G_CHECKSUM_SHA1);
  g_checksum_update (identity, (const guchar *) self->run->format, -1);
  g_checksum_update (identity, (const guchar *) self->run->name, -1);
  for (GStrv file = self->run->files; *file != NULL; file++) {
    g_autofree char *path = g_canonicalize_filename (*file, NULL);
    struct stat status = { 0 };
    stat (path, &status);
    const gint64 marks[] = { status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec };
    if (file == self->run->files) {
      self->seen_size = (guint64) status.st_size;
      self->seen_microseconds = (guint64) status.st_mtim.tv_sec * G_USEC_PER_SEC +
                                (guint64) status.st_mtim.tv_nsec / 1000;
    }
    g_checksum_update (identity, (const guchar *) path, -1);
    g_checksum_update (version, (const guchar *) marks, sizeof marks);
  }
  self->identity = g_strdup (g_checksum_get_string (identity));
  self->version = g_strdup (g_checksum_get_string (version));
}

RsDocument *
rs_document_new (RsRun *run)
{
  RsDocument *self = g_object_new (RS_TYPE_DOCUMENT, NULL);
  g_autoptr (RsView) view = rs_view_new (run, NULL, RS_VIEW_INCLUSIVE);
  self->run = rs_run_ref (run);
  self->findings = rs_findings_new (run);
  self->headline = rs_headline_new (run, self->findings);
  self->time = rs_view_run_time (view);
  self->efficiency = run->rank_count == 1 && rs_run_has_trivial_efficiency (run)
                         ? NAN
                         : rs_view_role_value (view, 0, RS_ROLE_EFFICIENCY);
  describe_files (self);
  return self;
}

const char *
rs_document_get_name (const RsDocument *self)
{
  return self->label != NULL ? self->label : self->name != NULL ? self->name : self->run->name;
}

static void
drop_run (RsDocument *self)
{
  rs_run_unref (self->run);
  g_array_unref (self->findings);
  rs_headline_unref (self->headline);
  g_free (self->identity);
  g_free (self->version);
}

void
rs_document_take_run (RsDocument *self, const RsDocument *fresh)
{
  if (self->run->n_intervals != fresh->run->n_intervals)
    self->last_interval = 0;
  drop_run (self);
  self->run = rs_run_ref (fresh->run);
  self->findings = g_array_ref (fresh->findings);
  self->headline = rs_headline_ref (fresh->headline);
  self->time = fresh->time;
  self->efficiency = fresh->efficiency;
  self->identity = g_strdup (fresh->identity);
  self->version = g_strdup (fresh->version);
  self->seen_size = fresh->seen_size;
  self->seen_microseconds = fresh->seen_microseconds;
  rs_document_set_watched (self, TRUE);
  rs_changes_emit (self, RS_CHANGED_OPEN_RUNS | RS_CHANGED_RUN);
}

/* It remembers the new size and time, so that a notice which the user has dismissed does not come
 * back for the same rewrite. */
static void
on_file_seen (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (RsDocument) self = data;
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (file), result, NULL);
  if (info == NULL || !self->is_watched)
    return;
  guint64 size = (guint64) g_file_info_get_size (info);
  guint64 microseconds =
      g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED) * G_USEC_PER_SEC +
      g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC);
  if (size == self->seen_size && microseconds == self->seen_microseconds)
    return;
  self->seen_size = size;
  self->seen_microseconds = microseconds;
  g_object_set (self, "stale", TRUE, NULL);
}

void
rs_document_check_file (RsDocument *self)
{
  if (!self->is_watched)
    return;
  g_autoptr (GFile) file = g_file_new_for_path (self->run->files[0]);
  g_file_query_info_async (file, G_FILE_ATTRIBUTE_STANDARD_SIZE ",time::*", G_FILE_QUERY_INFO_NONE,
                           G_PRIORITY_LOW, NULL, on_file_seen, g_object_ref (self));
}

static void
on_file_changed (RsDocument *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    rs_document_check_file (self);
}

/* A program that runs again rewrites all of its files, so it is enough to watch the first. */
void
rs_document_set_watched (RsDocument *self, gboolean watched)
{
  if (self->monitor != NULL)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  g_object_set (self, "stale", FALSE, NULL);
  self->is_watched = watched && self->run->files[0] != NULL;
  if (!self->is_watched)
    return;
  g_autoptr (GFile) file = g_file_new_for_path (self->run->files[0]);
  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_file_changed), self,
                             G_CONNECT_SWAPPED);
}

static void
rs_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  RsDocument *self = RS_DOCUMENT (object);
  if (id == PROP_LABEL)
    g_value_set_string (value, self->label);
  else if (id == PROP_GROUP)
    g_value_set_uint (value, self->group);
  else
    g_value_set_boolean (value, id == PROP_TICKED ? self->ticked : self->stale);
}

static void
rs_document_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  RsDocument *self = RS_DOCUMENT (object);
  g_auto (GValue) earlier = G_VALUE_INIT;
  rs_document_get_property (object, id, g_value_init (&earlier, property->value_type), property);
  if (g_param_values_cmp (property, &earlier, value) == 0)
    return;
  if (id == PROP_LABEL) {
    g_free (self->label);
    self->label = g_value_dup_string (value);
  } else if (id == PROP_GROUP) {
    self->group = g_value_get_uint (value);
  } else {
    *(id == PROP_TICKED ? &self->ticked : &self->stale) = g_value_get_boolean (value);
  }
  g_object_notify_by_pspec (object, property);
  rs_changes_emit (self, id == PROP_STALE ? RS_CHANGED_LOADING : RS_CHANGED_OPEN_RUNS);
}

static void
rs_document_finalize (GObject *object)
{
  RsDocument *self = RS_DOCUMENT (object);
  g_clear_object (&self->monitor);
  drop_run (self);
  g_free (self->label);
  g_free (self->name);
  g_free (self->long_name);
  g_free (self->repeats_name);
  G_OBJECT_CLASS (rs_document_parent_class)->finalize (object);
}

static void
rs_document_class_init (RsDocumentClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[] = {
    [PROP_LABEL] = g_param_spec_string ("label", NULL, NULL, NULL, flags),
    [PROP_TICKED] = g_param_spec_boolean ("ticked", NULL, NULL, TRUE, flags),
    [PROP_GROUP] = g_param_spec_uint ("group", NULL, NULL, 0, G_MAXUINT, 0, flags),
    [PROP_STALE] = g_param_spec_boolean ("stale", NULL, NULL, FALSE, flags),
  };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  object_class->get_property = rs_document_get_property;
  object_class->set_property = rs_document_set_property;
  object_class->finalize = rs_document_finalize;
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);
  rs_changes_add_signal (RS_TYPE_DOCUMENT);
}

static void
rs_document_init (RsDocument *self)
{
  self->ticked = TRUE;
}
