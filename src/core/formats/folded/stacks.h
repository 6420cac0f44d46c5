/* The lines of a file of folded stacks. */
#pragma once

#include "core/formats/tally/tally.h"

/* How many lines of each kind a file has. */
typedef struct {
  guint64 n_stacks;
  guint64 n_nested;      /* stacks of several frames */
  guint64 n_two_weights; /* stacks whose last frame ends in a number too */
  guint64 n_frameless;   /* weights alone */
  guint64 n_foreign;     /* lines that are none of these, nor empty, nor comments */
  guint64 first_foreign; /* the line number of the first of those */
  gboolean is_petsc;
} RsFoldedSurvey;

gboolean rs_folded_head_has_stacks (const RsSource *source);

/* Counts the file's lines. Fails if it has no stacks, or is the difference of two profiles. */
gboolean rs_folded_survey (const RsSource *source, RsFoldedSurvey *survey, GError **error);

/* Adds each stack to the tally, with its weight divided by `divisor` as the last frame's own
 * time. */
gboolean rs_folded_read (RsReading *reading, const RsSource *source, RsTally *tally, guint place,
                         double divisor, GError **error);
