/* Writes a model's formula as text. */
#include "core/analysis/scaling/model.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdlib.h>

#include "core/base/text.h"

static void
append_superscript (GString *text, int number)
{
  static const char *const digits[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  g_autofree char *plain = g_strdup_printf ("%d", number);
  for (const char *at = plain; *at != '\0'; at++)
    g_string_append (text, *at == '-' ? "⁻" : digits[*at - '0']);
}

/* Three digits: "0.0125", "1250", "1.25×10⁻⁵". */
static void
append_coefficient (GString *text, double coefficient)
{
  int exponent = (int) floor (log10 (coefficient * 1.0005));
  if (exponent >= 3 && exponent < 6) {
    g_string_append_printf (text, "%.0f", coefficient);
  } else if (exponent >= -3 && exponent < 3) {
    g_string_append_printf (text, "%.3g", coefficient);
  } else {
    g_string_append_printf (text, "%.3g×10", coefficient / pow (10, exponent));
    append_superscript (text, exponent);
  }
}

static void
append_exponent (GString *text, int twelfths)
{
  int divisor = 12;
  while (12 % divisor != 0 || twelfths % divisor != 0)
    divisor--;
  if (divisor < 12)
    g_string_append_printf (text, "^(%d/%d)", twelfths / divisor, 12 / divisor);
  else if (twelfths != 12)
    g_string_append_printf (text, twelfths > 0 ? "^%d" : "^(%d)", twelfths / 12);
}

static void
append_readable (GString *text, RsTerm term, const char *name)
{
  int twelfths = abs (term.twelfths);
  append_coefficient (text, term.coefficient);
  if (term.logs > 0 && term.twelfths < 0)
    g_string_append_printf (text, " · log₂(%s)", name);
  if (twelfths > 0)
    g_string_append_printf (text, " %s %s%s", term.twelfths > 0 ? "·" : "/",
                            twelfths == 6 ? "√" : "", name);
  if (twelfths > 12 && twelfths % 12 == 0)
    append_superscript (text, twelfths / 12);
  else if (twelfths > 0 && twelfths != 6)
    append_exponent (text, twelfths);
  if (term.logs > 0 && term.twelfths >= 0)
    g_string_append_printf (text, " · log₂(%s)%s", name, term.logs == 2 ? "²" : "");
}

static void
append_plain (GString *text, RsTerm term, const char *name)
{
  g_string_append_printf (text, "%.6g", term.coefficient);
  if (term.twelfths != 0) {
    g_string_append_printf (text, " * %s", name);
    append_exponent (text, term.twelfths);
  }
  if (term.logs > 0)
    g_string_append_printf (text, " * log2(%s)%s", name, term.logs == 2 ? "^2" : "");
}

static char *
write_formula (const RsModel *self, const char *name,
               void (*append) (GString *, RsTerm, const char *))
{
  if (self->state != RS_MODEL_FITTED)
    return g_strdup (self->state == RS_MODEL_NO_FIT ? _ ("no formula fits")
                                                    : _ ("fewer than four points"));
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < self->n_terms; i++)
    append (g_string_append (text, i > 0 ? " + " : ""), self->terms[i], name);
  return g_string_free (text, FALSE);
}

char *
rs_model_describe (const RsModel *self, const char *name)
{
  return write_formula (self, name, append_readable);
}

char *
rs_model_to_text (const RsModel *self, const char *name)
{
  G_GNUC_UNUSED g_auto (RsPlainLocale) plain = rs_plain_locale_enter ();
  return write_formula (self, name, append_plain);
}
