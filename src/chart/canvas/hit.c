#include "chart/canvas/hit.h"

#include "core/base/text.h"

#define LONGEST_TOOLTIP_LINE 600

RsHit
rs_hit_make (void)
{
  return (RsHit){ .tooltip = g_string_new (NULL),
                  .interval = RS_NOTHING,
                  .slot = RS_NOTHING,
                  .step = RS_NOTHING,
                  .run = RS_NOTHING,
                  .finding = RS_NOTHING };
}

void
rs_hit_clear (RsHit *self)
{
  if (self->tooltip != NULL)
    g_string_free (g_steal_pointer (&self->tooltip), TRUE);
}

void
rs_hit_add_line (RsHit *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *printable = rs_text_shorten (line, LONGEST_TOOLTIP_LINE);
  if (printable[0] != '\0')
    g_string_append_printf (self->tooltip, "%s%s", self->tooltip->len > 0 ? "\n" : "", printable);
}

void
rs_hit_add_value (RsHit *self, const char *label, double value, RsUnit unit, double whole)
{
  if (whole > 0)
    rs_hit_add_line (self, "%s: %s (%s)", label, rs_format (value, unit).text,
                     rs_format (value / whole, RS_UNIT_SHARE).text);
  else
    rs_hit_add_line (self, "%s: %s", label, rs_format (value, unit).text);
}
