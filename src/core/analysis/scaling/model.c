#include "core/analysis/scaling/model.h"

#include <math.h>

#define MOST_TESTS 2
/* A candidate whose trial predictions are off by more than a factor of four is rejected. */
#define WORST_TEST_ERROR (2 * G_LN2)
/* The range is the prediction multiplied and divided by exp (RANGE_FACTOR * (error +
 * ERROR_PER_DOUBLING * doublings)). */
#define ERROR_PER_DOUBLING 0.1
#define RANGE_FACTOR 1.62
/* Differences below this come from rounding. */
#define TINY 1e-9

typedef struct {
  RsTerm terms[RS_MODEL_MOST_TERMS];
  guint n_terms;
} Formula;

static double
shape_at (RsTerm term, double x)
{
  return pow (x, term.twelfths / 12.0) * pow (log2 (x), term.logs);
}

static double
sum_at (const RsTerm *terms, guint n_terms, double x)
{
  double sum = 0;
  for (guint i = 0; i < n_terms; i++)
    sum += terms[i].coefficient * shape_at (terms[i], x);
  return sum;
}

/* Simpler formulas come first, so that they win a tie. Exponents are in twelfths. */
static GArray *
list_candidates (gboolean falls)
{
  static const int rising[] = { 0, 3, 4, 6, 8, 9, 12, 15, 16, 18, 24, 30, 36 };
  static const RsTerm overheads[] = { { 0, 0, 1 }, { 0, 6, 0 }, { 0, 12, 0 }, { 0, -6, 0 } };
  const RsTerm constant = { 0, 0, 0 };
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Formula));
  for (guint i = 0; i < G_N_ELEMENTS (rising); i++)
    for (int logs = 0; logs <= 2; logs++)
      g_array_append_vals (
          candidates,
          &(Formula){ { constant, { 0, rising[i], logs } }, i == 0 && logs == 0 ? 1 : 2 }, 1);
  for (guint i = 1; rising[i] <= 18; i++)
    g_array_append_vals (candidates, &(Formula){ { constant, { 0, -rising[i], 0 } }, 2 }, 1);
  g_array_append_vals (candidates, &(Formula){ { constant, { 0, -12, 1 } }, 2 }, 1);
  g_array_append_vals (candidates, &(Formula){ { constant, { 0, -6, 1 } }, 2 }, 1);
  for (guint i = 0; falls && i < G_N_ELEMENTS (overheads); i++)
    g_array_append_vals (candidates, &(Formula){ { constant, { 0, -12, 0 }, overheads[i] }, 3 }, 1);
  return candidates;
}

/* Sets the coefficients by least squares of the relative errors. FALSE unless all are above 0. */
static gboolean
solve (Formula *self, const RsSample *samples, guint n_samples)
{
  const guint n = self->n_terms;
  double rows[RS_MODEL_MOST_TERMS][RS_MODEL_MOST_TERMS + 1] = { 0 };
  for (const RsSample *at = samples; at < samples + n_samples; at++) {
    double shapes[RS_MODEL_MOST_TERMS + 1];
    for (guint i = 0; i < n; i++)
      shapes[i] = shape_at (self->terms[i], at->x) / at->value;
    shapes[n] = 1;
    for (guint i = 0; i < n; i++)
      for (guint j = 0; j <= n; j++)
        rows[i][j] += shapes[i] * shapes[j];
  }
  /* The normal equations are positive definite, so elimination needs no pivoting. */
  for (guint i = 0; i < n; i++) {
    for (guint other = 0; other < n; other++) {
      double factor = other != i ? rows[other][i] / rows[i][i] : 0;
      for (guint j = 0; j <= n; j++)
        rows[other][j] -= factor * rows[i][j];
    }
  }
  gboolean all_positive = TRUE;
  for (guint i = 0; i < n; i++) {
    self->terms[i].coefficient = rows[i][n] / rows[i][i];
    all_positive &= self->terms[i].coefficient > 0 && isfinite (self->terms[i].coefficient);
  }
  return all_positive;
}

/* Fits every subset of the candidate's terms, and returns the best one whose coefficients are all
 * positive, scaled to pass through the last sample. If there is none, the result has no terms. */
static Formula
fit (const Formula *candidate, const RsSample *samples, guint n_samples)
{
  Formula best = { 0 };
  double least = INFINITY;
  for (guint subset = 1; subset < 1U << candidate->n_terms; subset++) {
    Formula trial = { 0 };
    for (guint i = 0; i < candidate->n_terms; i++)
      if (subset & (1U << i))
        trial.terms[trial.n_terms++] = candidate->terms[i];
    if (!solve (&trial, samples, n_samples))
      continue;
    double squares = 0;
    for (const RsSample *at = samples; at < samples + n_samples; at++)
      squares += pow (sum_at (trial.terms, trial.n_terms, at->x) / at->value - 1, 2);
    if (squares < least - TINY * TINY) {
      least = squares;
      best = trial;
    }
  }
  const RsSample *last = &samples[n_samples - 1];
  double scale = last->value / sum_at (best.terms, best.n_terms, last->x);
  for (guint i = 0; i < best.n_terms; i++)
    best.terms[i].coefficient *= scale;
  return scale > 0 && isfinite (scale) ? best : (Formula){ 0 };
}

static double
log_error (const Formula *self, const RsSample *sample)
{
  double predicted = sum_at (self->terms, self->n_terms, sample->x);
  return predicted > 0 ? fabs (log (predicted / sample->value)) : INFINITY;
}

/* Predicts each of the last one or two samples from those before it, and returns the root mean
 * square of the errors. */
static double
trial_error (const Formula *candidate, const RsSample *samples, guint n_samples)
{
  guint n_tests = MIN (MOST_TESTS, n_samples + 1 - RS_MODEL_FEWEST_POINTS);
  double squares = 0;
  for (guint next = n_samples - n_tests; next < n_samples; next++) {
    Formula fitted = fit (candidate, samples, next);
    squares += pow (log_error (&fitted, &samples[next]), 2);
  }
  return sqrt (squares / n_tests);
}

RsModel
rs_model_fit (const RsSample *samples, guint n_samples)
{
  g_autofree RsSample *usable = g_new (RsSample, n_samples);
  guint n = 0;
  for (guint i = 0; i < n_samples; i++)
    if (samples[i].x > 0 && samples[i].value > 0 && isfinite (samples[i].value))
      usable[n++] = samples[i];
  RsModel model = { .state = RS_MODEL_TOO_FEW_POINTS, .test_error = NAN, .misfit = NAN };
  if (n < RS_MODEL_FEWEST_POINTS)
    return model;

  g_autoptr (GArray) candidates = list_candidates (usable[n - 1].value < usable[0].value);
  const Formula *best = NULL;
  double least = WORST_TEST_ERROR;
  for (guint i = 0; i < candidates->len; i++) {
    double error = trial_error (&g_array_index (candidates, Formula, i), usable, n);
    if (error < least - TINY) {
      least = error;
      best = &g_array_index (candidates, Formula, i);
    }
  }
  Formula fitted = best != NULL ? fit (best, usable, n) : (Formula){ 0 };
  /* If the last point was dropped because its time is zero, no formula describes the series. */
  model.state = RS_MODEL_NO_FIT;
  if (fitted.n_terms == 0 || usable[n - 1].x != samples[n_samples - 1].x)
    return model;

  model = (RsModel){ .state = RS_MODEL_FITTED,
                     .n_terms = fitted.n_terms,
                     .first_x = usable[0].x,
                     .last_x = usable[n - 1].x,
                     .test_error = least };
  for (guint i = 0; i < fitted.n_terms; i++)
    model.terms[i] = fitted.terms[i];
  for (guint i = 0; i < n; i++)
    model.misfit = fmax (model.misfit, log_error (&fitted, &usable[i]));
  return model;
}

RsPrediction
rs_model_predict (const RsModel *self, double x)
{
  double value = sum_at (self->terms, self->n_terms, x);
  if (!(value > 0) || !isfinite (value))
    return (RsPrediction){ NAN, NAN, NAN };
  /* The test error measures how well the formula extrapolates. Below the last point, the error is
   * at least its misfit to the measured points. */
  double error = x >= self->last_x ? self->test_error : fmax (self->test_error, self->misfit);
  double doublings = fmax (0, fmax (log2 (x / self->last_x), log2 (self->first_x / x)));
  double factor = exp (RANGE_FACTOR * (error + ERROR_PER_DOUBLING * doublings));
  return (RsPrediction){ value, value / factor, value * factor };
}
