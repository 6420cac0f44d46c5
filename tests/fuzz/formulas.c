#include "fuzz/formulas.h"

#include <string.h>

#include "core/model/definition.h"
#include "fuzz/exercise.h"

#define MOST_DEFINITIONS 8

/* One run has a tree, and the other has steps. */
static RsLoaded *
load_examples (const char *project_folder, const char *const *definitions)
{
  g_autofree char *tree = g_build_filename (project_folder, "data/examples/heat/heat.csv", NULL);
  g_autofree char *steps = g_build_filename (project_folder, "data/examples/probe-allreduce", NULL);
  RsLoaded *loaded = rs_load_paths ((const char *const[]){ tree, steps, NULL },
                                    &(RsLoadOptions){ .definitions = definitions });
  g_assert_cmpuint (loaded->runs->len, ==, 2);
  return loaded;
}

/* The editor underlines this stretch of the text, so it must not split a character. */
static void
check_mistake (const char *definition, const RsMistake *mistake)
{
  g_assert_nonnull (mistake->message);
  g_assert_true (g_utf8_validate (mistake->message, -1, NULL));
  g_assert_cmpuint (mistake->start, <=, strlen (definition));
  g_assert_cmpuint (mistake->length, <=, strlen (definition) - mistake->start);
  g_assert_true (g_utf8_validate_len (definition + mistake->start, mistake->length, NULL));
}

static gboolean
suits_any_run (const char *definition, const GPtrArray *runs)
{
  for (guint i = 0; i < runs->len; i++) {
    g_auto (RsMistake) mistake = { 0 };
    if (rs_definition_suits (definition, runs->pdata[i], &mistake))
      return TRUE;
    check_mistake (definition, &mistake);
  }
  return FALSE;
}

guint
rs_exercise_formulas (GBytes *input, const char *project_folder, guint n_actions)
{
  /* Most inputs are refused, and loading the runs for each would take nearly all the time. */
  static RsLoaded *plain;
  if (plain == NULL)
    plain = load_examples (project_folder, NULL);

  gsize length = 0;
  const char *bytes = g_bytes_get_data (input, &length);
  g_autofree char *text = g_utf8_make_valid (length > 0 ? bytes : "", (gssize) length);
  g_auto (GStrv) definitions = g_strsplit (text, "\n", MOST_DEFINITIONS);
  guint n_suitable = 0;
  for (GStrv definition = definitions; *definition != NULL; definition++)
    n_suitable += suits_any_run (*definition, plain->runs);
  if (n_suitable > 0) {
    g_autoptr (RsLoaded) loaded = load_examples (project_folder, (const char *const *) definitions);
    rs_exercise (loaded, g_bytes_hash (input), n_actions);
  }
  return n_suitable;
}
