#include "core/formats/tau/metadata.h"

#include <string.h>

#define ATTRIBUTE "<attribute>"
#define NAME "<name>"
#define LONGEST_ATTRIBUTE 65536

/* The names of the entries in RsTauKey, followed by those that mark a GPU stream. */
static const char *const keys[] = {
  "Metric Name",        "Hostname",           "Executable",       "Command Line", "TAU Version",
  "TAU_CALLPATH_DEPTH", "Starting Timestamp", "Ending Timestamp", "CUDA Stream",  "CUDA Device",
  "OpenCL Device",      "ROCM_GPU_ID",        "L0_GPU_ID",        "TAU_TASK_ID",
};

void
rs_tau_metadata_free (RsTauMetadata *self)
{
  for (guint i = 0; i < RS_TAU_N_KEYS; i++)
    g_free (self->values[i]);
  g_free (self);
}

static int
find_key (const char *name, gsize length)
{
  while (length > 0 && g_ascii_isspace (name[length - 1]))
    length--;
  for (guint i = 0; length > 0 && i < G_N_ELEMENTS (keys); i++)
    if (name[0] == keys[i][0] && strlen (keys[i]) == length && memcmp (name, keys[i], length) == 0)
      return (int) i;
  return -1;
}

static void
set_value (RsTauMetadata *self, int key, const char *value)
{
  if (key >= RS_TAU_N_KEYS) {
    self->gpu_keys |= 1U << (key - RS_TAU_N_KEYS);
  } else if (key >= 0 && self->values[key] == NULL) {
    g_autofree char *stripped = g_strstrip (g_strdup (value));
    self->values[key] = stripped[0] != '\0' ? g_steal_pointer (&stripped) : NULL;
  }
}

void
rs_tau_metadata_set (RsTauMetadata *self, const char *name, const char *value)
{
  set_value (self, find_key (name, strlen (name)), value);
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer value,
         GError **error)
{
  if (g_strcmp0 (g_markup_parse_context_get_element (context), "value") == 0)
    g_string_append_len (value, text, (gssize) length);
}

/* A file has hundreds of attributes, so only the wanted ones get an XML parser. */
static void
read_attribute (RsTauMetadata *self, const char *xml, gsize length)
{
  static const GMarkupParser callbacks = { .text = on_text };
  const char *name = memmem (xml, length, NAME, strlen (NAME));
  if (name == NULL)
    return;
  name += strlen (NAME);
  name += strspn (name, " \t\n");
  int key = find_key (name, strcspn (name, "<"));
  if (key < 0)
    return;
  g_autoptr (GString) value = g_string_new (NULL);
  g_autoptr (GMarkupParseContext) context =
      g_markup_parse_context_new (&callbacks, G_MARKUP_TREAT_CDATA_AS_TEXT, value, NULL);
  g_markup_parse_context_parse (context, xml, (gssize) length, NULL);
  set_value (self, key, value->str);
}

void
rs_tau_metadata_read (RsTauMetadata *self, const char *xml)
{
  for (const char *at = strstr (xml, ATTRIBUTE), *next; at != NULL; at = next) {
    next = strstr (at + 1, ATTRIBUTE);
    gsize length = next != NULL ? (gsize) (next - at) : strlen (at);
    read_attribute (self, at, MIN (length, LONGEST_ATTRIBUTE));
  }
}

double
rs_tau_metadata_get_timestamp (const RsTauMetadata *self, RsTauKey key)
{
  double value = self->values[key] != NULL ? g_ascii_strtod (self->values[key], NULL) : 0;
  return value > 0 && value < (double) G_MAXINT64 ? value : 0;
}
