/* A formula for a time against one parameter, chosen for how well it predicts.
 *
 * Each candidate is fitted to the smaller points and judged by its errors on the last two. The
 * best one is fitted to all points and scaled to pass through the last. docs/scaling.md has the
 * details. */
#pragma once

#include <glib.h>

#define RS_MODEL_FEWEST_POINTS 4
#define RS_MODEL_MOST_TERMS 3

typedef enum {
  RS_MODEL_TOO_FEW_POINTS,
  RS_MODEL_NO_FIT, /* even the best candidate predicted the last points badly */
  RS_MODEL_FITTED,
} RsModelState;

/* coefficient * x^(twelfths / 12) * log2(x)^logs */
typedef struct {
  double coefficient;
  int twelfths;
  int logs;
} RsTerm;

typedef struct {
  RsModelState state;
  RsTerm terms[RS_MODEL_MOST_TERMS]; /* their coefficients are above 0 */
  guint n_terms;
  double first_x, last_x;
  /* Both errors are measured as |ln (predicted / measured)|. */
  double test_error; /* the root mean square over the trial predictions */
  double misfit;     /* the largest over the measured points */
} RsModel;

typedef struct {
  double x, value;
} RsSample;

/* The samples are ordered by x. Those with an x or a value that is not above 0 do not count. */
RsModel rs_model_fit (const RsSample *samples, guint n_samples);

/* The range is meant to hold four measurements in five. All are NaN without a fit. */
typedef struct {
  double value, low, high;
} RsPrediction;

RsPrediction rs_model_predict (const RsModel *self, double x);

/* These two write the formula with `name` for x, or else say why there is none. Free with
 * g_free. */
/* For people, translated: "4 + 96 / √ranks". */
char *rs_model_describe (const RsModel *self, const char *name);
/* For programs: "4 + 96 * ranks^(-1/2)". */
char *rs_model_to_text (const RsModel *self, const char *name);
