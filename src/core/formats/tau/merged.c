#include "core/formats/tau/merged.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/tau/merged-elements.h"

#define BLANKS " \t\r\n"
#define METADATA_START "<metadata>"
#define METADATA_END "</metadata>"
/* The file is a sequence of elements, so it is given a root. */
#define ROOT "file"

typedef struct {
  GMarkupParseContext *context;
  RsTauElements *elements;
  /* Metadata is kept from the parser and read separately, because it may hold invalid XML, which
   * must not keep the run from opening. */
  RsTauMetadata *metadata; /* NULL outside it */
  GString *metadata_text;
} Merged;

gboolean
rs_tau_merged_has_signature (const char *text)
{
  text += strspn (text, BLANKS);
  const char *declaration_end = g_str_has_prefix (text, "<?xml") ? strstr (text, "?>") : NULL;
  if (declaration_end != NULL)
    text = declaration_end + 2 + strspn (declaration_end + 2, BLANKS);
  return g_str_has_prefix (text, "<profile_xml>");
}

static gboolean
feed (Merged *self, const char *text, gssize length, GError **error)
{
  return g_markup_parse_context_parse (self->context, text, length, error);
}

/* Returns what follows the metadata, or NULL if it goes on in the next line. */
static const char *
take_metadata (Merged *self, const char *text)
{
  const char *end = strstr (text, METADATA_END);
  g_string_append_len (self->metadata_text, text, end != NULL ? end - text : -1);
  g_string_append_c (self->metadata_text, '\n');
  if (end == NULL)
    return NULL;
  rs_tau_metadata_read (g_steal_pointer (&self->metadata), self->metadata_text->str);
  g_string_truncate (self->metadata_text, 0);
  return end + strlen (METADATA_END);
}

static gboolean
feed_line (Merged *self, const char *rest, GError **error)
{
  while (rest != NULL) {
    if (self->metadata != NULL) {
      rest = take_metadata (self, rest);
      continue;
    }
    const char *start = strstr (rest, METADATA_START);
    if (!feed (self, rest, start != NULL ? start - rest : -1, error))
      return FALSE;
    if (start == NULL)
      break;
    /* Outside a `thread` element, the same text is part of a timer's name, as in
     * vector<metadata>. */
    self->metadata = rs_tau_elements_get_metadata (self->elements, self->context);
    if (self->metadata == NULL && !feed (self, METADATA_START, -1, error))
      return FALSE;
    rest = start + strlen (METADATA_START);
  }
  return feed (self, "\n", 1, error);
}

static gboolean
fail_in_line (RsLines *lines, const GError *failure, GError **error)
{
  double line = (double) rs_lines_number (lines);
  if (failure->domain == RS_ERROR)
    return rs_fail (error, failure->code, _ ("line %.0f: %s"), line, failure->message);
  /* GMarkup puts its own position first, which is wrong for text that it gets in pieces. */
  const char *colon = strstr (failure->message, ": ");
  return rs_fail (error, RS_ERROR_DAMAGED, _ ("line %.0f is not well-formed XML: %.300s"), line,
                  colon != NULL ? colon + 2 : failure->message);
}

static gboolean
feed_lines (Merged *self, RsLines *lines, GError **error)
{
  g_autoptr (GError) failure = NULL;
  feed (self, "<" ROOT ">", -1, NULL);
  for (const char *line; (line = rs_lines_next (lines, &failure)) != NULL;)
    if (!feed_line (self, line, &failure))
      return fail_in_line (lines, failure, error);
  if (failure != NULL) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  return (feed (self, "</" ROOT ">", -1, NULL) &&
          g_markup_parse_context_end_parse (self->context, NULL)) ||
         rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("line %.0f: expected </profile_xml>, found the end of the file"),
                  (double) rs_lines_number (lines));
}

gboolean
rs_tau_merged_read (RsReading *reading, const RsSource *source, RsTauTrial *trial, GError **error)
{
  g_autoptr (RsLines) lines = rs_reading_open_lines (reading, source, error);
  g_autoptr (RsTauElements) elements = rs_tau_elements_new (trial);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (
      &rs_tau_elements_parser, G_MARKUP_TREAT_CDATA_AS_TEXT, elements, NULL);
  g_autoptr (GString) metadata_text = g_string_new (NULL);
  return lines != NULL &&
         feed_lines (&(Merged){ context, elements, NULL, metadata_text }, lines, error);
}
