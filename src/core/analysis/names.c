#include "core/analysis/names.h"

#include <string.h>

#include "core/analysis/names-private.h"

/* A short name keeps at least two parts, since `Grid::fill` says more than `fill`. */
#define LEAST_PARTS 2
#define MOST_PARTS 8
/* Users name regions such as Step(predictor) and Step(corrector). So a name without a scope keeps
 * its arguments if nothing else tells it apart, up to this length in all. */
#define LONGEST_KEPT_OVERLOAD 32

typedef struct {
  const char *label;
  gsize tag_length; /* the length of a prefix such as "[SAMPLE] ", which is kept */
  char *qualified;
  char *shown;
} Function;

static gsize
measure_tag (const char *label)
{
  gsize n_capitals = label[0] == '[' ? strspn (label + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") : 0;
  return n_capitals > 0 && g_str_has_prefix (label + 1 + n_capitals, "] ") ? n_capitals + 3 : 0;
}

/* An OpenMP construct is named by its place in the source. This drops the folders from that place,
 * and keeps the file's name and the line. */
static char *
shorten_place (const char *label)
{
  const char *long_form = strstr (label, " [OpenMP location: file:");
  const char *place = long_form != NULL ? long_form : strstr (label, " @");
  const char *slash = place != NULL ? strrchr (place, '/') : NULL;
  if (long_form == NULL)
    return slash != NULL ? g_strdup_printf ("%.*s @%s", (int) (place - label), label, slash + 1)
                         : NULL;
  const char *file = slash != NULL ? slash + 1 : strstr (place, "file:") + strlen ("file:");
  const char *lines = strstr (file, " <");
  if (lines == NULL)
    return NULL;
  return g_strdup_printf ("%.*s @%.*s:%.*s", (int) (place - label), label, (int) (lines - file),
                          file, (int) strspn (lines + 2, "0123456789"), lines + 2);
}

/* The name with its scopes, but without types and arguments. NULL if there is nothing to remove. */
static char *
qualify (const char *name)
{
  g_autofree char *demangled = rs_demangle (name);
  const char *text = demangled != NULL ? demangled : name;
  if (strpbrk (text, "(:@") == NULL)
    return g_steal_pointer (&demangled);
  char *qualified = shorten_place (text);
  qualified = qualified != NULL ? qualified : rs_qualified_name (text);
  return qualified != NULL ? qualified : g_steal_pointer (&demangled);
}

static void
show_parts (Function *function, guint n_parts)
{
  const char *start = function->qualified + strlen (function->qualified);
  for (; start > function->qualified; start--)
    if (start - function->qualified >= 2 && start[-1] == ':' && start[-2] == ':' && --n_parts == 0)
      break;
  g_free (function->shown);
  function->shown = g_malloc (function->tag_length + strlen (start) + 1);
  g_stpcpy (mempcpy (function->shown, function->label, function->tag_length), start);
}

static gboolean
differ_in_scope (const Function *a, const Function *b)
{
  return !g_str_equal (a->qualified, b->qualified);
}

static gboolean
differ_at_all (const Function *a, const Function *b)
{
  return a != b;
}

/* The Functions that have the same short name as another one, although they `differ` from it. */
static GPtrArray *
find_namesakes (const GPtrArray *functions, gboolean (*differ) (const Function *, const Function *))
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) shared = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < functions->len; i++) {
    Function *function = functions->pdata[i];
    const Function *first = g_hash_table_lookup (firsts, function->shown);
    if (first == NULL)
      g_hash_table_insert (firsts, function->shown, function);
    else if (differ (first, function))
      g_hash_table_add (shared, function->shown);
  }
  GPtrArray *namesakes = g_ptr_array_new ();
  for (guint i = 0; i < functions->len && g_hash_table_size (shared) > 0; i++)
    if (g_hash_table_contains (shared, ((const Function *) functions->pdata[i])->shown))
      g_ptr_array_add (namesakes, functions->pdata[i]);
  return namesakes;
}

/* Adds scopes to short names that are the same, until they differ. */
static void
tell_apart (const GPtrArray *functions)
{
  g_autoptr (GPtrArray) overloads = find_namesakes (functions, differ_at_all);
  g_autoptr (GPtrArray) alike = find_namesakes (overloads, differ_in_scope);
  for (guint n_parts = LEAST_PARTS + 1; alike->len > 0 && n_parts <= MOST_PARTS; n_parts++) {
    for (guint i = 0; i < alike->len; i++)
      show_parts (alike->pdata[i], n_parts);
    g_autoptr (GPtrArray) earlier = g_steal_pointer (&alike);
    alike = find_namesakes (earlier, differ_in_scope);
  }
  g_autoptr (GPtrArray) left = find_namesakes (overloads, differ_at_all);
  for (guint i = 0; i < left->len; i++) {
    Function *function = left->pdata[i];
    g_autofree char *whole = rs_whole_name (&(RsInterval){ .label = function->label });
    if (strlen (whole) <= LONGEST_KEPT_OVERLOAD && strstr (function->qualified, "::") == NULL) {
      g_free (function->shown);
      function->shown = g_steal_pointer (&whole);
    }
  }
}

/* A table from labels to short names, without the labels that are short already. A run keeps each
 * distinct string once, so the pointers serve as keys. */
static gpointer
shorten_all (const RsRun *run)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) functions = g_ptr_array_new_with_free_func (g_free);
  for (const RsInterval *at = run->intervals; at < run->intervals + run->n_intervals; at++) {
    if (at->named_by_place || !g_hash_table_add (seen, (gpointer) at->label))
      continue;
    Function function = { .label = at->label, .tag_length = measure_tag (at->label) };
    function.qualified = qualify (at->label + function.tag_length);
    if (function.qualified == NULL)
      continue;
    show_parts (&function, LEAST_PARTS);
    g_ptr_array_add (functions, g_memdup2 (&function, sizeof function));
  }
  tell_apart (functions);

  GHashTable *names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  for (guint i = 0; i < functions->len; i++) {
    Function *function = functions->pdata[i];
    g_hash_table_insert (names, (gpointer) function->label, function->shown);
    g_free (function->qualified);
  }
  return names;
}

const char *
rs_short_name (const RsRun *run, const RsInterval *interval)
{
  GHashTable *names =
      rs_run_get_short_names (run, shorten_all, (GDestroyNotify) g_hash_table_unref);
  const char *name = g_hash_table_lookup (names, interval->label);
  return name != NULL ? name : interval->label;
}

char *
rs_whole_name (const RsInterval *interval)
{
  gsize tag_length = measure_tag (interval->label);
  g_autofree char *demangled = rs_demangle (interval->label + tag_length);
  return demangled != NULL
             ? g_strdup_printf ("%.*s%s", (int) tag_length, interval->label, demangled)
             : g_strdup (interval->label);
}

void
rs_tree_node_path (const RsTree *tree, guint node, GString *path)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (; node != RS_NO_NODE; node = tree->nodes[node].parent)
    g_ptr_array_add (names, (gpointer) tree->nodes[node].interval->name);
  g_string_truncate (path, 0);
  for (guint i = names->len; i-- > 0;) {
    g_string_append (path, names->pdata[i]);
    g_string_append (path, i > 0 ? RS_PATH_SEPARATOR : "");
  }
}
