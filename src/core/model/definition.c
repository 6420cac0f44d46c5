#include "core/model/definition.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define SPACES " \t"
#define MOST_NESTING 32

static const RsOffer offers[] = {
  { "time_per_call", N_ ("Time per call"), "time/calls" },
  { "bytes_per_call", N_ ("Bytes per call"), "(bytes_sent+bytes_received)/calls" },
  { "bytes_per_call", N_ ("Bytes per call"), "bytes_sent/calls" },
  { "bytes_per_call", N_ ("Bytes per call"), "bytes/calls" },
  { "bandwidth", N_ ("Bandwidth"), "(bytes_sent+bytes_received)/time" },
  { "bandwidth", N_ ("Bandwidth"), "bytes_sent/time" },
  { "bandwidth", N_ ("Bandwidth"), "bytes/time" },
  { "ipc", N_ ("Instructions per cycle"), "PAPI_TOT_INS/PAPI_TOT_CYC" },
  { "ipc", N_ ("Instructions per cycle"), "instructions/cycles" },
  { "ipc", N_ ("Instructions per cycle"), "instructions/\"cpu-cycles\"" },
  { "flop_rate", N_ ("FLOP/s"), "PAPI_FP_OPS/time" },
  { "flop_rate", N_ ("FLOP/s"), "(PAPI_DP_OPS+PAPI_SP_OPS)/time" },
  { "flop_rate", N_ ("FLOP/s"), "PAPI_DP_OPS/time" },
  { "flop_rate", N_ ("FLOP/s"), "PAPI_SP_OPS/time" },
  { "flop_rate", N_ ("FLOP/s"), "flop/time" },
};

/* A new metric becomes a column in tables that already have these columns, so it cannot use their
 * ids. */
static const char *const column_ids[] = {
  "run",        "interval",   "parent",       "level",     "name",          "type",
  "source",     "line",       "tag",          "callers",   "path",          "rank",
  "step",       "label",      "time",         "calls",     "share",         "own_time",
  "lost_time",  "efficiency", "load_balance", "mean_time", "mean_own_time", "mean_share",
  "mean_calls", NULL
};

typedef struct {
  const char *text;
  const char *at;
  const RsMetricSet *metrics;
  RsFormula *formula;
  RsMistake *mistake;
  guint nesting;
} Parser;

void
rs_mistake_clear (RsMistake *self)
{
  g_clear_pointer (&self->message, g_free);
}

static gboolean G_GNUC_PRINTF (4, 5)
    fail (Parser *self, const char *start, const char *end, const char *format, ...)
{
  if (self->mistake == NULL)
    return FALSE;
  va_list arguments;
  va_start (arguments, format);
  *self->mistake = (RsMistake){ g_strdup_vprintf (format, arguments), (gsize) (start - self->text),
                                (gsize) (end - start) };
  va_end (arguments);
  return FALSE;
}

static const char *
end_of_name (const char *at)
{
  while (g_unichar_isalnum (g_utf8_get_char (at)) || (*at != '\0' && strchr ("_:.", *at) != NULL))
    at = g_utf8_next_char (at);
  return at;
}

static gboolean
fail_here (Parser *self, const char *message)
{
  const char *end = end_of_name (self->at);
  if (end == self->at && *end != '\0')
    end = g_utf8_next_char (end);
  return fail (self, self->at, end, "%s", message);
}

/* Skips spaces. If the next character is one of `characters`, consumes and returns it. Otherwise
 * returns 0. */
static char
take (Parser *self, const char *characters)
{
  self->at += strspn (self->at, SPACES);
  if (*self->at == '\0' || strchr (characters, *self->at) == NULL)
    return 0;
  return *self->at++;
}

static gboolean
fail_as_too_long (Parser *self)
{
  return fail (self, self->text, self->at, "%s", _ ("the formula is too long"));
}

static gboolean
add_step (Parser *self, RsFormulaStep step)
{
  if (self->formula->n_steps == RS_FORMULA_MOST_STEPS)
    return fail_as_too_long (self);
  self->formula->steps[self->formula->n_steps++] = step;
  return TRUE;
}

static gboolean
add_input (Parser *self, const RsMetric *metric)
{
  RsFormula *formula = self->formula;
  guint input = 0;
  while (input < formula->n_inputs && formula->inputs[input] != metric)
    input++;
  if (input == RS_FORMULA_MOST_INPUTS)
    return fail_as_too_long (self);
  formula->inputs[input] = metric;
  formula->n_inputs = MAX (formula->n_inputs, input + 1);
  return add_step (self, (RsFormulaStep){ RS_FORMULA_INPUT, .input = input });
}

/* An input that is itself a formula is expanded in place. Every input is then a measured metric,
 * which can be summed over ranks before the formula is applied. */
static gboolean
add_metric (Parser *self, const RsMetric *metric)
{
  const RsFormula *inner = metric->formula;
  if (inner == NULL)
    return add_input (self, metric);
  for (const RsFormulaStep *step = inner->steps; step < inner->steps + inner->n_steps; step++)
    if (!(step->operation == RS_FORMULA_INPUT ? add_input (self, inner->inputs[step->input])
                                              : add_step (self, *step)))
      return FALSE;
  return TRUE;
}

static gboolean
read_name (Parser *self)
{
  const char *start = self->at;
  gboolean is_quoted = *start == '"';
  const char *end = is_quoted ? strchr (start + 1, '"') : end_of_name (start);
  if (end == NULL)
    return fail_here (self, _ ("this quote is not closed"));
  if (end == start)
    return fail_here (self, _ ("expected a metric, a number or “(”"));
  self->at = end + is_quoted;
  if (self->metrics == NULL)
    return add_input (self, NULL);
  g_autofree char *id = g_strndup (start + is_quoted, (gsize) (end - start) - is_quoted);
  const RsMetric *metric = rs_metric_set_find_or_alias (self->metrics, id);
  if (metric == NULL)
    return fail (self, start, self->at, _ ("there is no metric “%s”"), id);
  return add_metric (self, metric);
}

static gboolean
read_number (Parser *self)
{
  char *end = NULL;
  double number = g_ascii_strtod (self->at, &end);
  if (end_of_name (end) != end || !isfinite (number))
    return fail (self, self->at, end_of_name (end), "%s", _ ("this is not a number"));
  self->at = end;
  return add_step (self, (RsFormulaStep){ RS_FORMULA_NUMBER, .number = number });
}

static gboolean read_sum (Parser *self);

/* NOLINTBEGIN(misc-no-recursion): MOST_NESTING bounds the depth. */
static gboolean
read_bracket (Parser *self)
{
  const char *bracket = self->at - 1;
  if (self->nesting++ == MOST_NESTING)
    return fail_as_too_long (self);
  if (!read_sum (self))
    return FALSE;
  self->nesting--;
  if (take (self, ")"))
    return TRUE;
  return *self->at == '\0'
             ? fail (self, bracket, bracket + 1, "%s", _ ("this bracket is not closed"))
             : fail_here (self, _ ("expected +, -, *, / or “)”"));
}

static gboolean
read_operand (Parser *self)
{
  gboolean is_negated = take (self, "-") != 0;
  gboolean is_read = take (self, "(")                                  ? read_bracket (self)
                     : g_ascii_isdigit (*self->at) || *self->at == '.' ? read_number (self)
                                                                       : read_name (self);
  if (!is_read || !is_negated)
    return is_read;
  return add_step (self, (RsFormulaStep){ RS_FORMULA_NUMBER, .number = -1 }) &&
         add_step (self, (RsFormulaStep){ .operation = RS_FORMULA_MULTIPLY });
}

static gboolean
read_product (Parser *self)
{
  gboolean is_read = read_operand (self);
  for (char sign; is_read && (sign = take (self, "*/"));)
    is_read = read_operand (self) &&
              add_step (self, (RsFormulaStep){ .operation = sign == '*' ? RS_FORMULA_MULTIPLY
                                                                        : RS_FORMULA_DIVIDE });
  return is_read;
}

static gboolean
read_sum (Parser *self)
{
  gboolean is_read = read_product (self);
  for (char sign; is_read && (sign = take (self, "+-"));)
    is_read = read_product (self) &&
              add_step (self, (RsFormulaStep){ .operation = sign == '+' ? RS_FORMULA_ADD
                                                                        : RS_FORMULA_SUBTRACT });
  return is_read;
}
/* NOLINTEND(misc-no-recursion) */

static gboolean
read_formula (Parser *self)
{
  const char *start = self->at;
  self->formula->n_inputs = self->formula->n_steps = 0;
  if (!read_sum (self))
    return FALSE;
  if (*self->at != '\0')
    return fail_here (self, _ ("expected +, -, * or /"));
  return self->formula->n_inputs > 0 ||
         fail (self, start, self->at, "%s", _ ("the formula names no metric"));
}

const char *
rs_offer_id_at (guint index)
{
  for (guint i = 0; i < G_N_ELEMENTS (offers); i++)
    if ((i == 0 || !g_str_equal (offers[i].id, offers[i - 1].id)) && index-- == 0)
      return offers[i].id;
  return NULL;
}

static const RsOffer *
read_offer (const char *id, const RsMetricSet *metrics, RsFormula *formula)
{
  for (const RsOffer *offer = offers; offer < offers + G_N_ELEMENTS (offers); offer++)
    if (g_str_equal (offer->id, id) &&
        read_formula (&(Parser){ offer->formula, offer->formula, metrics, .formula = formula }))
      return offer;
  return NULL;
}

const RsOffer *
rs_offer_find (const char *id, const RsMetricSet *metrics)
{
  RsFormula formula;
  return read_offer (id, metrics, &formula);
}

char *
rs_definition_get_id (const char *definition)
{
  return g_strstrip (g_strndup (definition, strcspn (definition, "=")));
}

char *
rs_definition_quote (const char *id)
{
  gboolean is_plain = *end_of_name (id) == '\0' && !g_ascii_isdigit (*id) && *id != '.';
  return is_plain ? g_strdup (id) : g_strdup_printf ("\"%s\"", id);
}

GStrv
rs_definitions_put (const char *const *definitions, const char *definition)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *id = rs_definition_get_id (definition);
  gboolean is_placed = FALSE;
  for (; definitions != NULL && *definitions != NULL; definitions++) {
    g_autofree char *other_id = rs_definition_get_id (*definitions);
    g_strv_builder_add (builder, g_str_equal (id, other_id) ? definition : *definitions);
    is_placed |= g_str_equal (id, other_id);
  }
  if (!is_placed)
    g_strv_builder_add (builder, definition);
  return g_strv_builder_end (builder);
}

gboolean
rs_definition_read (const char *definition, const RsMetricSet *metrics, RsFormula *formula,
                    RsMistake *mistake)
{
  const char *start = definition + strspn (definition, SPACES);
  const char *end = end_of_name (start);
  Parser self = { definition, start, metrics, formula, mistake, 0 };
  g_autofree char *id = g_strndup (start, (gsize) (end - start));
  if (*id != '_' && !g_unichar_isalpha (g_utf8_get_char (id)))
    return fail_here (&self, _ ("expected a name for the new metric, which starts with a letter"));
  if (g_strv_contains (column_ids, id))
    return fail (&self, start, end, _ ("“%s” is the name of a column; choose another"), id);
  if (metrics != NULL && rs_metric_set_find (metrics, id) != NULL)
    return fail (&self, start, end, _ ("there already is a metric “%s”"), id);

  self.at = end;
  if (take (&self, "="))
    return read_formula (&self);
  const RsOffer *offer = rs_offer_find (id, NULL);
  if (*self.at != '\0' || offer == NULL)
    return fail_here (&self, _ ("expected “=” and a formula"));
  return read_offer (id, metrics, formula) != NULL ||
         fail (&self, start, end, _ ("it needs metrics such as those in %s"), offer->formula);
}

static gboolean
set_takes (const char *definition, const RsMetricSet *metrics, RsMistake *mistake)
{
  g_autofree char *id = rs_definition_get_id (definition);
  RsMetricSet earlier = *metrics;
  /* Leave out the metric itself, if this definition has already made it. */
  for (guint i = 0; i < earlier.n; i++)
    if (metrics->items[i]->formula != NULL && g_str_equal (metrics->items[i]->id, id))
      earlier.n = i;
  RsFormula formula;
  return rs_definition_read (definition, &earlier, &formula, mistake);
}

gboolean
rs_definition_suits (const char *definition, const RsRun *run, RsMistake *mistake)
{
  return (run->n_steps > 0 && set_takes (definition, &run->step_columns, NULL)) ||
         set_takes (definition, &run->metrics, mistake);
}
