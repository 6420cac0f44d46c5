/* Finds the function's name in a signature, as compilers and demanglers print them. Users name
 * regions too, so text that does not read as a signature to its end is left alone. */
#include "core/analysis/names-private.h"

#include <string.h>

typedef struct {
  const char *at;
  GString *name;
  gsize last_part; /* where the name's last part starts */
  gboolean has_arguments;
  gboolean follows_words; /* words came before the name that may not be a return type */
} Scan;

static gboolean
skip (Scan *self, const char *text)
{
  gboolean found = self->at[0] == text[0] && g_str_has_prefix (self->at, text);
  self->at += found ? strlen (text) : 0;
  return found;
}

static gboolean
is_in_word (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '~' || c == '$' || c == '.' || (guchar) c >= 0x80;
}

/* Moves past the bracket that closes the current one. Inside round, square or curly brackets, < and
 * > may be comparisons, so they are not counted there. */
static gboolean
skip_brackets (Scan *self)
{
  guint depth = 0;
  guint angles = 0;
  do {
    char c = *self->at;
    if (c == '\0')
      return FALSE;
    if (c == '(' || c == '[' || c == '{')
      depth++;
    else if ((c == ')' || c == ']' || c == '}') && depth > 0)
      depth--;
    else if (depth == 0 && c == '<')
      angles++;
    else if (depth == 0 && c == '>' && self->at[-1] != '-')
      angles--;
    self->at++;
  } while (depth > 0 || angles > 0);
  return TRUE;
}

static void
read_operator (Scan *self)
{
  const char *start = self->at;
  if (!skip (self, "()") && !skip (self, "[]"))
    self->at += *start == ' ' ? strcspn (start, "(<") : strspn (start, "+-*/%^&|~!=<>,");
  /* A template list can follow the symbol at once, as in operator<<<int>. */
  if (self->at - start > 1 && self->at[-1] == '<' && *self->at != '(' && *self->at != ' ')
    self->at--;
  for (const char *c = start; c < self->at; c++)
    if (*c != ':' || c[1] != ':')
      g_string_append_c (self->name, *c == ':' ? '.' : *c);
  self->at += g_str_has_prefix (self->at, " <") ? 1 : 0;
}

static gboolean
read_lambda (Scan *self)
{
  if (!skip_brackets (self))
    return FALSE;
  const char *number = self->at - 1;
  while (g_ascii_isdigit (number[-1]))
    number--;
  g_string_append (self->name, "lambda");
  if (number[-1] == '#')
    g_string_append_len (self->name, number - 1, self->at - number);
  return TRUE;
}

static gboolean
read_word (Scan *self)
{
  if (g_str_has_prefix (self->at, "{lambda(") || g_str_has_prefix (self->at, "<lambda("))
    return read_lambda (self);
  const char *start = self->at;
  while (is_in_word (*self->at))
    self->at++;
  g_string_append_len (self->name, start, self->at - start);
  if (g_str_equal (self->name->str + self->last_part, "operator"))
    read_operator (self);
  return self->at > start;
}

/* NVIDIA's compiler puts a file's static functions into a scope such as _INTERNALbb6aa09e. */
static gboolean
skip_file_scope (Scan *self)
{
  gsize length = strspn (self->at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
  if (!g_str_has_prefix (self->at, "_INTERNAL") || !g_str_has_prefix (self->at + length, "::"))
    return FALSE;
  self->at += length + 2;
  return TRUE;
}

/* One part of a scoped name, with its template list and arguments. */
static gboolean
read_part (Scan *self)
{
  while (skip (self, "(anonymous namespace)::") || skip (self, "{anonymous}::") ||
         skip (self, "<unnamed>::") || skip_file_scope (self))
    continue;
  self->last_part = self->name->len;
  if (!read_word (self))
    return FALSE;
  while (*self->at == '<' || g_str_has_prefix (self->at, "[abi:"))
    if (!skip_brackets (self))
      return FALSE;
  self->has_arguments = *self->at == '(';
  if (self->has_arguments && (g_ascii_isdigit (self->at[1]) || !skip_brackets (self)))
    return FALSE;
  while (self->has_arguments &&
         (skip (self, " const") || skip (self, " volatile") || skip (self, " &&") ||
          skip (self, " &") || skip (self, " noexcept") || skip (self, " mutable")))
    continue;
  return TRUE;
}

static gboolean
is_builtin_type (const char *word)
{
  static const char *const types[] = { "void",   "int",   "long",     "short",    "char",
                                       "bool",   "auto",  "unsigned", "virtual",  "float",
                                       "double", "const", "static",   "decltype", NULL };
  return g_strv_contains (types, word) || g_str_has_suffix (word, "_t");
}

/* What follows a function's arguments: its template arguments, or which copy of it this is. */
static gboolean
read_ending (Scan *self)
{
  if (g_str_has_suffix (self->name->str, "::operator()") && strstr (self->name->str, "lambda"))
    g_string_truncate (self->name, self->last_part - strlen ("::"));
  while (skip (self, " [clone ")) {
    gsize length = strcspn (self->at, "]");
    g_string_append_len (self->name, self->at, (gssize) length);
    self->at += length + (self->at[length] != '\0');
  }
  return *self->at == '\0' || g_str_equal (self->at, " C") || skip (self, " [with ") ||
         skip (self, " [");
}

char *
rs_qualified_name (const char *signature)
{
  g_autoptr (GString) name = g_string_new (NULL);
  Scan scan = { .at = signature, .name = name };
  for (;;) {
    if (!read_part (&scan))
      return NULL;
    if (skip (&scan, "::")) {
      g_string_append (name, "::");
      continue;
    }
    gsize gap = strspn (scan.at, " *&");
    if (gap == 0 || scan.at[gap] == '[' || (scan.has_arguments && !is_builtin_type (name->str)))
      break;
    /* All so far was the return type. */
    scan.follows_words = !is_builtin_type (name->str);
    g_string_truncate (name, 0);
    scan.at += gap;
    if (*scan.at == '(' && !g_str_has_prefix (scan.at, "(anonymous") && skip_brackets (&scan))
      scan.at += strspn (scan.at, " *&");
  }

  gboolean is_scoped = strstr (signature, "::") != NULL;
  gboolean has_types = is_scoped || strpbrk (signature, "*&,<") || strstr (signature, "()");
  gboolean is_function =
      scan.has_arguments ? !scan.follows_words || has_types : !scan.follows_words && is_scoped;
  return is_function && read_ending (&scan) ? g_string_free (g_steal_pointer (&name), FALSE) : NULL;
}
