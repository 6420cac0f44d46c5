/* Adds the metrics that the user defined. */
#include "core/model/builder-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/model/definition.h"

void
rs_builder_set_definitions (RsBuilder *self, const char *const *definitions)
{
  self->definitions = definitions;
}

/* Returns NULL if the set lacks one of the formula's inputs. */
static RsMetric *
define (RsBuilder *self, RsMetricSet *set, const char *definition)
{
  RsFormula formula;
  if (!rs_definition_read (definition, set, &formula, NULL))
    return NULL;
  g_autofree char *id = rs_definition_get_id (definition);
  const char *equals = strchr (definition, '=');
  const RsOffer *offer = equals == NULL ? rs_offer_find (id, set) : NULL;
  g_autofree char *text = g_strdup (offer != NULL ? offer->formula : equals + 1);
  RsMetric descriptor = { id, offer != NULL ? offer->label : NULL, .meaning = g_strstrip (text) };
  rs_formula_describe (&formula, &descriptor);
  RsMetric *metric = rs_builder_add_to_set (self, set, &descriptor);
  metric->formula = g_memdup2 (&formula, sizeof formula);
  return metric;
}

/* Step columns are read as whole arrays, so a formula's values are computed now and stored. */
static void
fill_step_column (RsBuilder *self, RsMetric *column)
{
  const RsRun *run = self->run;
  const RsFormula *formula = column->formula;
  guint n_slots = rs_metric_is (column, RS_METRIC_RANKLESS) ? 1 : run->n_slots;
  double *values = rs_builder_allocate (self, (guint64) n_slots * run->n_steps, sizeof (double));
  if (values == NULL)
    return;
  column->store = rs_values_new_dense (values, n_slots, run->n_steps);
  column->flags |= RS_METRIC_FEATURED;
  for (guint slot = 0; slot < n_slots; slot++) {
    const double *rows[RS_FORMULA_MOST_INPUTS];
    double inputs[RS_FORMULA_MOST_INPUTS];
    for (guint i = 0; i < formula->n_inputs; i++)
      rows[i] = rs_run_step_values (run, formula->inputs[i], slot);
    for (guint step = 0; step < run->n_steps; step++) {
      for (guint i = 0; i < formula->n_inputs; i++)
        inputs[i] = rows[i] != NULL ? rows[i][step] : 0;
      *values++ = rs_formula_apply (formula, inputs);
    }
  }
}

void
rs_builder_add_defined_metrics (RsBuilder *self)
{
  RsRun *run = self->run;
  for (guint i = 0; self->definitions != NULL && self->definitions[i] != NULL; i++) {
    define (self, &run->metrics, self->definitions[i]);
    RsMetric *column =
        run->n_steps > 0 ? define (self, &run->step_columns, self->definitions[i]) : NULL;
    if (column != NULL)
      fill_step_column (self, column);
  }
}
