#include "core/formats/folded/stacks.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define DIGITS "0123456789"

/* Returns the start of the number that ends the text, or NULL. The text must be trimmed. */
static char *
find_weight (char *text)
{
  char *weight = text + strlen (text);
  while (weight > text && weight[-1] != ' ' && weight[-1] != '\t')
    weight--;
  const char *end = weight + strspn (weight, DIGITS);
  if (end == weight)
    return NULL;
  if (*end == '.')
    end += 1 + strspn (end + 1, DIGITS);
  return *end == '\0' ? weight : NULL;
}

typedef enum {
  LINE_BLANK,
  LINE_FOREIGN,
  LINE_STACK,
} LineKind;

/* Tells what kind of line this is. For a stack, it cuts the weight off and leaves the frames in
 * *line. */
static LineKind
cut_line (char **line, double *weight)
{
  char *text = *line = g_strchomp (*line + strspn (*line, " \t"));
  if (text[0] == '\0' || text[0] == '#')
    return LINE_BLANK;
  char *digits = find_weight (text);
  if (digits == NULL)
    return LINE_FOREIGN;
  *weight = g_ascii_strtod (digits, NULL);
  *digits = '\0';
  g_strchomp (text);
  return LINE_STACK;
}

static gboolean
starts_as_petsc (const char *frames)
{
  static const char *const events[] = { "Main Stage", "KSPSolve", "SNESSolve",
                                        "TSStep",     "PCSetUp",  "MatAssemblyBegin" };
  for (guint i = 0; i < G_N_ELEMENTS (events); i++) {
    if (!g_str_has_prefix (frames, events[i]))
      continue;
    const char *rest = frames + strlen (events[i]);
    rest += strspn (rest, " ");
    if (*rest == ';' || *rest == '\0')
      return TRUE;
  }
  return FALSE;
}

static void
survey_line (RsFoldedSurvey *self, char *line, guint64 number)
{
  double weight = 0;
  LineKind kind = cut_line (&line, &weight);
  if (kind == LINE_FOREIGN && self->n_foreign++ == 0)
    self->first_foreign = number;
  if (kind != LINE_STACK)
    return;
  if (line[0] == '\0') {
    self->n_frameless++;
    return;
  }
  self->n_stacks++;
  /* A table's row such as "4; 20.1" also ends in a number, but what precedes the number ends in a
   * semicolon, which a stack does not. */
  self->n_nested += strchr (line, ';') != NULL && !g_str_has_suffix (line, ";");
  self->n_two_weights += find_weight (line) != NULL;
  self->is_petsc |= starts_as_petsc (line);
}

gboolean
rs_folded_head_has_stacks (const RsSource *source)
{
  const char *head = source->text_head;
  if (head == NULL || strchr (head, ';') == NULL)
    return FALSE;
  g_autofree char *text = g_strdup (head);
  RsFoldedSurvey survey = { 0 };
  for (char *rest = text; rest != NULL;) {
    char *line = strsep (&rest, "\r\n");
    guint64 n_foreign = survey.n_foreign;
    survey_line (&survey, line, 0);
    /* A line with semicolons and no weight, ahead of any stack, is the header of a table. The
     * table's rows could pass for stacks, since they may end in text such as "Trial 1". */
    if (survey.n_foreign > n_foreign && survey.n_stacks == 0 && strchr (line, ';') != NULL)
      return FALSE;
    if (rest == NULL)
      survey.n_foreign = n_foreign; /* the head may end within this line */
  }
  guint sound_lines_per_foreign = source->named ? 2 : 9;
  return survey.n_nested > 0 &&
         sound_lines_per_foreign * survey.n_foreign <= survey.n_stacks + survey.n_frameless;
}

gboolean
rs_folded_survey (const RsSource *source, RsFoldedSurvey *survey, GError **error)
{
  *survey = (RsFoldedSurvey){ 0 };
  /* This pass is quick, so it does not report progress. */
  g_autoptr (RsLines) lines = rs_reading_open_lines (NULL, source, error);
  if (lines == NULL)
    return FALSE;
  GError *failure = NULL;
  for (char *line; (line = rs_lines_next (lines, &failure)) != NULL;)
    survey_line (survey, line, rs_lines_number (lines));
  if (failure != NULL) {
    g_propagate_error (error, failure);
    return FALSE;
  }
  if (survey->n_stacks == 0)
    return rs_fail (error, RS_ERROR_UNRECOGNISED,
                    _ ("expected lines of frames and a weight, found none"));
  return survey->n_two_weights < survey->n_stacks ||
         rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("every line ends in two weights, as in a difference of two profiles; open "
                     "the two profiles themselves and compare them"));
}

/* py-spy writes "solve (jacobi.py:12)". Returns the file's name, or NULL. */
static char *
find_place (const char *frame, guint *line)
{
  const char *open = g_str_has_suffix (frame, ")") ? g_strrstr (frame, " (") : NULL;
  const char *colon = open != NULL ? strrchr (open, ':') : NULL;
  gsize n_digits = colon != NULL ? strspn (colon + 1, DIGITS) : 0;
  if (n_digits == 0 || n_digits > 9 || colon[1 + n_digits] != ')' || colon == open + 2)
    return NULL;
  *line = (guint) g_ascii_strtoull (colon + 1, NULL, 10);
  return g_strndup (open + 2, (gsize) (colon - open - 2));
}

static guint
add_stack (RsCallTree *tree, char *frames, GError **error)
{
  guint node = RS_NO_NODE;
  RsRegionClass class = RS_CLASS_COMPUTATION;
  while (frames != NULL) {
    const char *name = g_strstrip (strsep (&frames, ";"));
    /* The first frame is not classified, since it may be a command such as mpi_test. All frames
     * below an MPI call keep that call's class. */
    if (class == RS_CLASS_COMPUTATION && node != RS_NO_NODE)
      class = rs_tally_class_of_name (name, TRUE);
    RsRegion region = { .name = name[0] != '\0' ? name : "[unknown]", .class = class };
    g_autofree char *source = find_place (name, &region.line);
    region.source = source;
    node = rs_call_tree_add (tree, node, &region, error);
    if (node == RS_NO_NODE)
      break;
  }
  return node;
}

gboolean
rs_folded_read (RsReading *reading, const RsSource *source, RsTally *tally, guint place,
                double divisor, GError **error)
{
  g_autoptr (RsLines) lines = rs_reading_open_lines (reading, source, error);
  if (lines == NULL)
    return FALSE;
  GError *failure = NULL;
  guint node = RS_NO_NODE;
  for (char *line; failure == NULL && (line = rs_lines_next (lines, &failure)) != NULL;) {
    double weight = 0;
    if (cut_line (&line, &weight) != LINE_STACK || line[0] == '\0')
      continue;
    node = add_stack (tally->tree, line, &failure);
    if (node != RS_NO_NODE)
      rs_tally_add (tally, RS_TALLY_OWN_TIME, node, place, weight / divisor);
  }
  if (failure != NULL) {
    g_propagate_error (error, failure);
    return FALSE;
  }
  return node != RS_NO_NODE ||
         rs_fail (error, RS_ERROR_DAMAGED, _ ("expected lines of frames and a weight, found none"));
}
