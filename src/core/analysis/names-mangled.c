/* Demangles the symbols that C++ and Fortran compilers make. */
#include "core/analysis/names-private.h"

#include <stdlib.h>
#include <string.h>

/* A symbol can refer back to its own earlier parts, and each such reference can double the length
 * of the demangled name. With more than this many, only its start is demangled. */
#define MOST_REFERENCES 24

/* From the C++ runtime; its header, cxxabi.h, is not for C. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
char *__cxa_demangle (const char *symbol, char *buffer, size_t *length, int *status);

static char *
demangle_whole (const char *symbol)
{
  char *demangled = __cxa_demangle (symbol, NULL, NULL, NULL);
  char *name = demangled != NULL ? g_utf8_make_valid (demangled, -1) : NULL;
  free (demangled);
  return name;
}

static guint
count_references (const char *symbol)
{
  guint n = 0;
  for (const char *at = symbol; (at = strpbrk (at, "ST")) != NULL; at++) {
    const char *end = at + 1;
    while (end - at < 4 && (g_ascii_isdigit (*end) || g_ascii_isupper (*end)))
      end++;
    n += *end == '_';
  }
  return n;
}

/* Demangles only the scopes and the name before the first template list. In a symbol, each of these
 * is written as its length followed by its letters. */
static char *
demangle_start (const char *symbol)
{
  gboolean nested = symbol[2] == 'N';
  const char *limit = symbol + strlen (symbol);
  const char *end = symbol + 2 + strspn (symbol + 2, "NKL");
  end += g_str_has_prefix (end, "St") ? 2 : 0;
  while (g_ascii_isdigit (*end)) {
    char *name = NULL;
    guint64 length = g_ascii_strtoull (end, &name, 10);
    if (length > (guint64) (limit - name))
      return NULL;
    end = name + length;
  }
  g_autofree char *start =
      g_strdup_printf ("%.*s%s", (int) (end - symbol), symbol, nested ? "Ev" : "v");
  return demangle_whole (start);
}

/* A procedure of a Fortran module, as the compilers of GNU, Intel and LLVM write it. */
static char *
demangle_fortran (const char *symbol)
{
  static const struct {
    const char *start, *middle, *end;
  } forms[] = { { "__", "_MOD_", "" }, { "", "_mp_", "_" }, { "_QM", "P", "" } };
  for (guint i = 0; i < G_N_ELEMENTS (forms); i++) {
    if (!g_str_has_prefix (symbol, forms[i].start) || !g_str_has_suffix (symbol, forms[i].end))
      continue;
    const char *module = symbol + strlen (forms[i].start);
    const char *middle = strstr (module, forms[i].middle);
    if (middle == NULL || !g_ascii_islower (module[0]) || strpbrk (symbol, " (:") != NULL)
      continue;
    const char *procedure = middle + strlen (forms[i].middle);
    if (strlen (procedure) > strlen (forms[i].end))
      return g_strdup_printf ("%.*s::%.*s", (int) (middle - module), module,
                              (int) (strlen (procedure) - strlen (forms[i].end)), procedure);
  }
  return NULL;
}

char *
rs_demangle (const char *symbol)
{
  if (!g_str_has_prefix (symbol, "_Z"))
    return demangle_fortran (symbol);
  char *name = count_references (symbol) <= MOST_REFERENCES ? demangle_whole (symbol) : NULL;
  return name != NULL ? name : demangle_start (symbol);
}
