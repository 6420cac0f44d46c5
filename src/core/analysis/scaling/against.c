#include "core/analysis/scaling/against.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/analysis/compare/label-words.h"
#include "core/analysis/compare/repeats.h"
#include "core/base/error.h"
#include "core/base/text.h"

#define LARGEST_X 1e15

static gboolean
counts_workers (const char *id)
{
  static const char *const names[] = { RS_PROPERTY_RANKS, "nt",    "omp",  "node",
                                       "nodes",           "cores", "gpus", NULL };
  g_autofree char *name = g_ascii_strdown (id, -1);
  return g_strv_contains (names, name) || strstr (name, "thread") != NULL ||
         strstr (name, "worker") != NULL;
}

GPtrArray *
rs_against_list (const RsSettings *settings, const GPtrArray *runs)
{
  GPtrArray *properties = rs_settings_list (settings, runs, FALSE);
  for (guint p = properties->len; p-- > 0;) {
    const RsProperty *property = properties->pdata[p];
    const RsAgainst against = { .id = property->id };
    double first = NAN;
    gboolean varies = FALSE;
    for (guint i = 0; property->is_numeric && i < runs->len; i++) {
      double x = rs_against_value (&against, settings, runs->pdata[i]);
      first = isnan (first) ? x : first;
      varies |= !isnan (x) && x != first;
    }
    if (!varies || !(property->is_parameter || counts_workers (property->id)))
      g_ptr_array_remove_index (properties, p);
  }
  return properties;
}

static gboolean
refuse (const RsSettings *settings, const GPtrArray *runs, const char *id, GError **error)
{
  g_autoptr (GPtrArray) properties = rs_against_list (settings, runs);
  g_autoptr (GString) known = g_string_new (NULL);
  for (guint i = 0; i < properties->len; i++)
    rs_label_append_text (known, ", ", ((const RsProperty *) properties->pdata[i])->id);
  g_autofree char *name = rs_text_printable (id);
  g_autofree char *list = rs_text_printable (known->str);
  if (properties->len == 0 && g_str_equal (id, RS_PROPERTY_RANKS))
    return rs_fail (error, RS_ERROR_USAGE,
                    _ ("these files do not record how many ranks ran, so they give no scaling "
                       "curve; compare them instead"));
  if (properties->len == 0)
    return rs_fail (error, RS_ERROR_USAGE, _ ("no run has a number for “%s”"), name);
  return rs_fail (error, RS_ERROR_USAGE,
                  _ ("no run has a number for “%s”; study them against one of these: %s"), name,
                  list);
}

/* Prefers an exact id. Otherwise it accepts an id or a label in any letter case. */
static const RsProperty *
find_property (const GPtrArray *properties, const char *name)
{
  const RsProperty *alike = NULL;
  for (guint i = 0; i < properties->len; i++) {
    const RsProperty *property = properties->pdata[i];
    if (g_str_equal (property->id, name))
      return property;
    if (alike == NULL && (g_ascii_strcasecmp (property->id, name) == 0 ||
                          g_ascii_strcasecmp (property->label, name) == 0))
      alike = property;
  }
  return alike;
}

gboolean
rs_against_init (RsAgainst *self, const RsSettings *settings, const GPtrArray *runs, const char *id,
                 GError **error)
{
  g_autoptr (GPtrArray) properties = rs_settings_list (settings, runs, FALSE);
  const RsProperty *property = find_property (properties, id);
  id = property != NULL ? property->id : id;
  *self =
      (RsAgainst){ g_strdup (id), g_utf8_make_valid (property != NULL ? property->label : id, -1),
                   g_str_equal (id, RS_PROPERTY_RANKS), counts_workers (id) };
  for (guint i = 0; i < runs->len; i++)
    if (!isnan (rs_against_value (self, settings, runs->pdata[i])))
      return TRUE;
  return refuse (settings, runs, id, error);
}

void
rs_against_clear (RsAgainst *self)
{
  g_clear_pointer (&self->id, g_free);
  g_clear_pointer (&self->label, g_free);
}

double
rs_against_value (const RsAgainst *self, const RsSettings *settings, const RsRun *run)
{
  const char *value = rs_settings_value (settings, run, self->id);
  /* Readers give a count of threads only where there are several. */
  if (value == NULL && g_str_equal (self->id, "threads") && rs_run_knows_ranks (run))
    return rs_run_has_workers (run) ? NAN : 1;
  return rs_setting_to_number (value);
}

RsShortText
rs_against_format (double x)
{
  RsShortText text = rs_format_exact (x);
  g_autofree char *brief = rs_label_abbreviate (text.text);
  g_strlcpy (text.text, brief, sizeof text.text);
  return text;
}

char *
rs_against_describe (const RsAgainst *self, double x)
{
  GString *text = g_string_new (NULL);
  rs_label_append (text, "", self->id, rs_format_exact (x).text);
  return g_string_free (text, FALSE);
}

GArray *
rs_against_parse_list (const char *text, gboolean binary, GError **error)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (double));
  g_auto (GStrv) words = g_strsplit_set (text != NULL ? text : "", ", ", -1);
  for (GStrv word = words; *word != NULL; word++) {
    if (**word == '\0')
      continue;
    double x = rs_value_with_multiple (*word, binary ? 1024 : 1000);
    if (!(x > 0 && x <= LARGEST_X)) {
      g_autofree char *shown = rs_text_printable (*word);
      (void) rs_fail (error, RS_ERROR_USAGE,
                      _ ("a prediction takes numbers above 0, such as 512,1K, not “%s”"), shown);
      return NULL;
    }
    g_array_append_val (list, x);
  }
  rs_samples_sort (list);
  for (guint i = list->len; i-- > 1;)
    if (g_array_index (list, double, i) == g_array_index (list, double, i - 1))
      g_array_remove_index (list, i);
  return g_steal_pointer (&list);
}
