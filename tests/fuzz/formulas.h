/* The input of the formula fuzzer is a text with one definition of a metric on each line. */
#pragma once

#include <glib.h>

/* Parses each definition, and asserts that a refusal points into its text. Then loads two example
 * runs with the definitions that suit them, and takes `n_actions` on these runs as rs_exercise
 * does. Returns how many definitions suited a run. */
guint rs_exercise_formulas (GBytes *input, const char *project_folder, guint n_actions);
