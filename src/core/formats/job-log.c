#include "core/formats/job-log.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/launcher-prefix.h"
#include "core/io/string-search.h"

#define NO_BREAK_SPACE "\xC2\xA0"
#define PIECE_OVERHEAD 256
/* find_line_to_read looks for several things, one after another. It works on this many bytes at a
 * time. Otherwise the search for a rare thing would scan far ahead again each time a common one is
 * found. */
#define STRETCH_SIZE 2048

typedef struct {
  const RsLogSearch *search;
  RsReading *reading;
  gpointer state;
  gboolean failed;
} Searcher;

/* What a rank has printed since its last newline. */
typedef struct {
  GString *text;
  gboolean has_sign;
} UnfinishedLine;

typedef struct {
  const RsSource *source;
  Searcher *searchers;
  guint n_searchers;
  RsStringSearch *signs;
  gboolean saw_sign;
  gboolean is_listening; /* whether any searcher is */

  GTree *unfinished; /* rank -> UnfinishedLine */
  gsize unfinished_bytes;
  guint64 number;
} Scan;

static void
note_who_listens (Scan *self)
{
  self->is_listening = FALSE;
  for (guint i = 0; i < self->n_searchers; i++) {
    const Searcher *searcher = &self->searchers[i];
    self->is_listening |= !searcher->failed && searcher->search->is_listening != NULL &&
                          searcher->search->is_listening (searcher->state);
  }
}

static gboolean
hand_out_line (Scan *self, const RsLogLine *line, GError **error)
{
  gboolean has_sign = rs_string_search_find (self->signs, line->text, strlen (line->text)) != NULL;
  if (!has_sign && !self->is_listening)
    return TRUE;
  self->saw_sign |= has_sign;
  for (guint i = 0; i < self->n_searchers; i++) {
    Searcher *searcher = &self->searchers[i];
    GError *failure = NULL;
    if (searcher->failed || searcher->search->take_line (searcher->state, line, &failure))
      continue;
    if (g_error_matches (failure, RS_ERROR, RS_ERROR_LIMIT)) {
      g_propagate_error (error, failure);
      return FALSE;
    }
    rs_reading_skip_source (searcher->reading, self->source, failure);
    searcher->failed = TRUE;
  }
  note_who_listens (self);
  return TRUE;
}

static void
unfinished_line_free (gpointer data)
{
  UnfinishedLine *self = data;
  g_string_free (self->text, TRUE);
  g_free (self);
}

static void
forget_line (Scan *self, int rank, const UnfinishedLine *line)
{
  self->unfinished_bytes -= line->text->len + PIECE_OVERHEAD;
  g_tree_remove (self->unfinished, GINT_TO_POINTER (rank));
}

/* Keeps a piece of a line until its rank prints the rest. Text such as "x[3] = 1" looks like a
 * launcher's prefix too, so the rest may never come. To bound the memory, while no format is
 * listening a piece is kept only if it contains a sign or ends with the beginning of one. */
static gboolean
keep_piece (Scan *self, int rank, const char *piece, GError **error)
{
  UnfinishedLine *line = g_tree_lookup (self->unfinished, GINT_TO_POINTER (rank));
  if (line == NULL) {
    line = g_new (UnfinishedLine, 1);
    *line = (UnfinishedLine){ g_string_new (NULL), FALSE };
    g_tree_insert (self->unfinished, GINT_TO_POINTER (rank), line);
    self->unfinished_bytes += PIECE_OVERHEAD;
  }
  GString *text = line->text;
  gsize searched = text->len - MIN (text->len, RS_FIND_MARGIN);
  g_string_append (text, piece);
  self->unfinished_bytes += strlen (piece);
  line->has_sign = line->has_sign || rs_string_search_find (self->signs, text->str + searched,
                                                            text->len - searched) != NULL;
  if (!line->has_sign && !self->is_listening) {
    gsize dropped = text->len - rs_string_search_measure_cut (self->signs, text->str, text->len);
    g_string_erase (text, 0, (gssize) dropped);
    self->unfinished_bytes -= dropped;
    if (text->len == 0)
      forget_line (self, rank, line);
  }
  return self->unfinished_bytes <= (gsize) 2 * RS_MAX_LINE_LENGTH ||
         rs_fail (error, RS_ERROR_LIMIT, _ ("line %.0f is longer than %d MiB"),
                  (double) self->number, RS_MAX_LINE_LENGTH >> 20);
}

static gboolean
finish_line (Scan *self, RsLogLine line, GError **error)
{
  UnfinishedLine *start = g_tree_lookup (self->unfinished, GINT_TO_POINTER (line.rank));
  if (start != NULL) {
    self->unfinished_bytes += strlen (line.text);
    line.text = g_string_append (start->text, line.text)->str;
  }
  line.number = self->number;
  gboolean taken = hand_out_line (self, &line, error);
  if (start != NULL)
    forget_line (self, line.rank, start);
  return taken;
}

/* Logs pasted from mail or a web page have no-break spaces. */
static void
make_spaces_plain (char *text)
{
  char *to = strstr (text, NO_BREAK_SPACE);
  if (to == NULL)
    return;
  for (const char *from = to; *from != '\0'; from++) {
    gboolean is_space = strncmp (from, NO_BREAK_SPACE, 2) == 0;
    *to++ = (char) (is_space ? ' ' : *from);
    from += is_space;
  }
  *to = '\0';
}

/* Programs that think they write to a terminal colour their text. */
static void
remove_colour_codes (char *text)
{
  char *to = strchr (text, '\033');
  if (to == NULL)
    return;
  for (const char *from = to; *from != '\0';) {
    gsize length = g_str_has_prefix (from, "\033[") ? 2 + strspn (from + 2, "0123456789;") : 0;
    if (length > 0 && (from[length] == 'm' || from[length] == 'K'))
      from += length + 1;
    else
      *to++ = *from++;
  }
  *to = '\0';
}

static gboolean
take_line (Scan *self, char *text, gboolean terminated, GError **error)
{
  make_spaces_plain (text);
  remove_colour_codes (text);
  RsLogLine line = { .text = text, .rank = RS_UNKNOWN_RANK, .terminated = TRUE };
  RsLauncherPrefix prefix = rs_launcher_prefix_of_line (text);
  if (prefix.start != NULL) {
    line.text = prefix.end;
    line.rank = prefix.rank;
  }
  for (guint n = 0; (prefix = rs_launcher_prefix_find (line.text)).start != NULL; n++) {
    text[prefix.start - text] = '\0';
    if (n == 0 ? line.text[0] != '\0' && !finish_line (self, line, error)
               : !keep_piece (self, line.rank, line.text, error))
      return FALSE;
    line.text = prefix.end;
    line.rank = prefix.rank;
  }
  line.terminated = terminated;
  return finish_line (self, line, error);
}

/* Finds a launcher's prefix that may have split a sign in two, or that continues an unfinished
 * line. */
static const char *
find_cut (const Scan *self, const char *text, const char *from, const char *to)
{
  for (const char *at = from; (at = memchr (at, '[', (gsize) (to - at))) != NULL; at++) {
    if ((at == text || at[-1] == '\n') && self->unfinished_bytes == 0)
      continue;
    RsLauncherPrefix prefix = rs_launcher_prefix_at (text, at);
    if (prefix.start == NULL)
      continue;
    if (g_tree_lookup (self->unfinished, GINT_TO_POINTER (prefix.rank)) != NULL ||
        (prefix.start > text && prefix.start[-1] != '\n' &&
         rs_string_search_measure_cut (self->signs, text, (gsize) (prefix.start - text)) > 0))
      return at;
  }
  return NULL;
}

static const char *
find_no_break_space (const char *from, const char *to)
{
  const char *at = from;
  while ((at = memchr (at, NO_BREAK_SPACE[0], (gsize) (to - at))) != NULL &&
         at[1] != NO_BREAK_SPACE[1])
    at++;
  return at;
}

/* Finds the next line that has to be read: one with a sign, or with a no-break space or a
 * launcher's prefix that could hide a sign. */
static const char *
find_line_to_read (const RsTextRange *range, gpointer data)
{
  const Scan *self = data;
  for (const char *from = range->from, *to; from < range->to; from = to) {
    to = from + MIN (range->to - from, STRETCH_SIZE);
    gsize reach = (gsize) MIN (range->end - from, to - from + RS_FIND_MARGIN);
    const char *found = rs_string_search_find (self->signs, from, reach);
    found = found != NULL && found < to ? found : to;
    const char *space = find_no_break_space (from, found);
    found = space != NULL ? space : found;
    const char *cut = find_cut (self, range->start, from, found);
    found = cut != NULL ? cut : found;
    if (found < to)
      return found;
  }
  return NULL;
}

/* The first line is always read, because a format may be listening from the start. It is reached by
 * skipping, so that a huge file without line ends does not pass the limit on the length of a
 * line. */
static const char *
find_end_of_first_line (const RsTextRange *range, gpointer data)
{
  const char *end = range->from + strcspn (range->from, "\r\n");
  return end < range->to ? end : find_line_to_read (range, data);
}

static gboolean
read_lines (Scan *self, RsLines *lines, GError **error)
{
  if (!rs_lines_skip_to (lines, find_end_of_first_line, self, error))
    return FALSE;
  GError *failure = NULL;
  for (char *text; (text = rs_lines_next (lines, &failure)) != NULL;) {
    self->number = rs_lines_number (lines);
    if (!take_line (self, text, rs_lines_was_terminated (lines), error) ||
        (!self->is_listening && !rs_lines_skip_to (lines, find_line_to_read, self, error)))
      return FALSE;
  }
  if (failure != NULL) {
    g_propagate_error (error, failure);
    return FALSE;
  }
  for (GTreeNode *node; (node = g_tree_node_first (self->unfinished)) != NULL;) {
    RsLogLine rest = { .text = "", .rank = GPOINTER_TO_INT (g_tree_node_key (node)) };
    if (!finish_line (self, rest, error))
      return FALSE;
  }
  return TRUE;
}

static int
compare_ranks (gconstpointer a, gconstpointer b, gpointer data)
{
  return GPOINTER_TO_INT (a) - GPOINTER_TO_INT (b);
}

static RsStringSearch *
collect_signs (const RsLogSearch *const *searches, guint n_searches)
{
  g_autoptr (GPtrArray) signs = g_ptr_array_new ();
  for (guint i = 0; i < n_searches; i++)
    for (const char *const *sign = searches[i]->signs; *sign != NULL; sign++)
      g_ptr_array_add (signs, (gpointer) *sign);
  return rs_string_search_new ((const char *const *) signs->pdata, signs->len);
}

gboolean
rs_job_log_search (const RsSource *source, const RsLogSearch *const *searches,
                   RsReading *const *readings, guint n_searches, gboolean *saw_sign, GError **error)
{
  g_autoptr (RsLines) lines = rs_reading_open_lines (readings[0], source, error);
  if (lines == NULL || !rs_reading_advance (readings[0], 0, error))
    return FALSE;
  g_autoptr (RsStringSearch) signs = collect_signs (searches, n_searches);
  g_autoptr (GTree) unfinished = g_tree_new_full (compare_ranks, NULL, NULL, unfinished_line_free);
  g_autofree Searcher *searchers = g_new (Searcher, n_searches);
  for (guint i = 0; i < n_searches; i++)
    searchers[i] =
        (Searcher){ searches[i], readings[i], searches[i]->start (readings[i], source), FALSE };
  Scan self = { source, searchers, n_searches, signs, .unfinished = unfinished };
  note_who_listens (&self);

  gboolean is_read = read_lines (&self, lines, error);
  for (guint i = 0; i < n_searches; i++) {
    GError *failure = NULL;
    if (is_read && !searchers[i].failed && !searches[i]->finish (searchers[i].state, &failure))
      rs_reading_skip_source (readings[i], source, failure);
    searches[i]->free (searchers[i].state);
  }
  *saw_sign = self.saw_sign;
  return is_read;
}
