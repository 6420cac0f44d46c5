#include "core/report/html-report.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "config.h"
#include "core/base/text.h"
#include "core/report/html-assets.h"

/* The page stops growing at this size. What must still follow, such as the rest of a row, keeps it
 * under 3 MB. */
#define MOST_BYTES 2600000
#define MOST_ROWS 1000
#define MOST_COLUMNS 40
#define LONGEST_CELL 200
#define LONGEST_TEXT 2000
#define WIDE_PAGE 960
#define NARROW_PAGE 380

typedef struct {
  RsReport report;
  FILE *stream;
  RsDrawFunc draw;
  gsize n_bytes;
  gboolean has_started;
  gboolean is_in_topic;
} HtmlReport;

static void
put_markup (HtmlReport *self, const char *markup)
{
  self->n_bytes += strlen (markup);
  fputs (markup, self->stream);
}

/* The format is markup, and its arguments are escaped. */
static void G_GNUC_PRINTF (2, 3) put (HtmlReport *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *markup = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  put_markup (self, markup);
}

/* Limits the number of characters. rs_text_shorten would not do, because it limits the width, and
 * combining marks have none. */
static char *
shorten (const char *text, glong longest)
{
  g_autofree char *printable = rs_text_printable (text);
  if (g_utf8_strlen (printable, -1) <= longest)
    return g_steal_pointer (&printable);
  g_autofree char *start = g_utf8_substring (printable, 0, longest);
  return g_strconcat (start, "…", NULL);
}

static void
put_element (HtmlReport *self, const char *tag, const char *class_name, const char *text)
{
  g_autofree char *shown = shorten (text, LONGEST_TEXT);
  put (self, "<%s class=\"%s\">%s</%s>\n", tag, class_name, shown, tag);
}

static void
start_page (HtmlReport *self, const char *title)
{
  g_autofree char *shown = shorten (title, LONGEST_CELL);
  put (self,
       "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
       "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
       "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>%s</title>\n<style>\n",
       /* Translators: the code of your language, as a web page gives it. */
       C_ ("language code", "en"), shown);
  put_markup (self, rs_html_style);
  put_markup (self, "</style>\n</head>\n<body>\n<main>\n");
  self->has_started = TRUE;
}

static void
put_headline (HtmlReport *self, const RsBlock *block)
{
  const RsHeadline *headline = block->headline;
  put_element (self, "h1", "title", block->text);
  put_markup (self, "<ul class=\"figures\">\n");
  for (guint i = 0; i < headline->n_figures; i++) {
    const RsFigure *figure = &headline->figures[i];
    put (self, "<li title=\"%s\"><b>%s</b> %s</li>\n", figure->meaning, figure->value.text,
         figure->label);
  }
  put_markup (self, "</ul>\n");
}

static const char *
class_of_column (const RsColumn *column)
{
  return (column->flags & RS_COLUMN_TEXT) ? "text" : "number";
}

static void
put_cell (HtmlReport *self, const RsTable *table, gsize row, guint index)
{
  const RsColumn *column = rs_table_get_column (table, index);
  RsCell cell = rs_table_get_cell (table, row, index);
  g_autofree char *formatted = rs_table_format_cell (table, row, index);
  g_autofree char *shown = shorten (formatted, LONGEST_CELL);
  gboolean is_name = rs_table_get_tree (table) != NULL && g_str_equal (column->id, "name");
  put (self, "<td class=\"%s\"", is_name ? "text name" : class_of_column (column));
  if (is_name && cell.text != NULL && !g_str_equal (cell.text, shown)) {
    g_autofree char *whole = shorten (cell.text, LONGEST_CELL);
    put (self, " title=\"%s\"", whole);
  }
  if (is_name)
    put (self, " style=\"--depth:%u\"", cell.indent);
  if (g_str_equal (column->id, "mean_share") && cell.number > 0)
    put (self, " style=\"--share:%d%%\"", (int) lround (100 * MIN (cell.number, 1)));
  put (self, ">%s</td>", shown);
}

/* Returns how many columns are for people, and lists the first of them. The interval's number is
 * left out, since it is of no use without the program. */
static guint
choose_columns (const RsTable *table, guint columns[MOST_COLUMNS])
{
  guint n = 0;
  for (guint i = 0; i < rs_table_get_n_columns (table); i++) {
    const RsColumn *column = rs_table_get_column (table, i);
    if ((column->flags & RS_COLUMN_DATA_ONLY) || g_strcmp0 (column->label, "#") == 0)
      continue;
    if (n < MOST_COLUMNS)
      columns[n] = i;
    n++;
  }
  return n;
}

static void
put_table (HtmlReport *self, const RsBlock *block)
{
  const RsTable *table = block->table;
  const RsTree *tree = rs_table_get_tree (table);
  guint columns[MOST_COLUMNS];
  guint n_columns = choose_columns (table, columns);
  guint n_shown = MIN (n_columns, MOST_COLUMNS);
  put_element (self, "h2", "caption", block->text);
  put_markup (self, "<div class=\"table\"><table>\n<thead><tr>");
  for (guint i = 0; i < n_shown; i++) {
    const RsColumn *column = rs_table_get_column (table, columns[i]);
    g_autofree char *label = shorten (column->label, LONGEST_CELL);
    put (self, "<th class=\"%s\">%s</th>", class_of_column (column), label);
  }
  put_markup (self, "</tr></thead>\n<tbody>\n");
  gsize n_rows = rs_table_get_n_rows (table);
  gsize row = 0;
  for (; row < MIN (n_rows, MOST_ROWS) && self->n_bytes < MOST_BYTES; row++) {
    if (tree != NULL)
      put (self, "<tr data-depth=\"%u\">", tree->nodes[row].depth);
    else
      put_markup (self, "<tr>");
    for (guint i = 0; i < n_shown; i++)
      put_cell (self, table, row, columns[i]);
    put_markup (self, "</tr>\n");
  }
  put_markup (self, "</tbody>\n</table></div>\n");
  if (row < n_rows || n_shown < n_columns) {
    g_autofree char *note =
        g_strdup_printf (_ ("This shows %s of the table's %s rows, and %u of its %u columns."),
                         rs_format ((double) row, RS_UNIT_COUNT).text,
                         rs_format ((double) n_rows, RS_UNIT_COUNT).text, n_shown, n_columns);
    put_element (self, "p", "note", note);
  }
}

static char *
encode (GBytes *png)
{
  return g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));
}

static void
clear_picture (RsPicture *self)
{
  g_clear_pointer (&self->png, g_bytes_unref);
  g_free (self->description);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsPicture, clear_picture)

/* A wide chart shrunk to a phone could not be read, so a phone gets one of its own. */
static void
put_chart (HtmlReport *self, const RsBlock *block)
{
  g_auto (RsPicture) wide = self->draw (block, WIDE_PAGE);
  g_auto (RsPicture) narrow = self->draw (block, NARROW_PAGE);
  if (wide.png == NULL || narrow.png == NULL)
    return;
  g_autofree char *wide_data = encode (wide.png);
  g_autofree char *narrow_data = encode (narrow.png);
  g_autofree char *description = shorten (wide.description, LONGEST_CELL);
  if (self->n_bytes + strlen (wide_data) + strlen (narrow_data) > MOST_BYTES) {
    put_element (self, "p", "note", _ ("A chart is left out here, to keep the page small."));
    return;
  }
  put (self,
       "<picture><source media=\"screen and (max-width: 600px)\" "
       "srcset=\"data:image/png;base64,%s\">\n<img alt=\"%s\" src=\"data:image/png;base64,%s\">"
       "</picture>\n",
       narrow_data, description, wide_data);
}

static void
put_block (HtmlReport *self, const RsBlock *block)
{
  static const struct {
    const char *tag, *class_name;
  } elements[] = {
    [RS_BLOCK_TITLE] = { "h1", "title" },        [RS_BLOCK_SECTION] = { "h2", "section" },
    [RS_BLOCK_TOPIC] = { "h3", "heading" },      [RS_BLOCK_LEAD] = { "p", "lead" },
    [RS_BLOCK_PARAGRAPH] = { "p", "paragraph" }, [RS_BLOCK_SENTENCE] = { "p", "sentence" },
    [RS_BLOCK_TOPIC_ITEM] = { "p", "item" },     [RS_BLOCK_WARNING] = { "p", "warning" },
  };
  if (block->kind == RS_BLOCK_HEADLINE)
    put_headline (self, block);
  else if (block->kind == RS_BLOCK_TABLE)
    put_table (self, block);
  else if (block->kind == RS_BLOCK_CHART)
    put_chart (self, block);
  else
    put_element (self, elements[block->kind].tag, elements[block->kind].class_name, block->text);
}

static void
end_topic (HtmlReport *self)
{
  if (self->is_in_topic)
    put_markup (self, "</section>\n");
  self->is_in_topic = FALSE;
}

static void
write_block (RsReport *report, const RsBlock *block)
{
  HtmlReport *self = (HtmlReport *) report;
  if (report->has_stopped)
    return;
  if (!self->has_started)
    start_page (self, block->text);
  if (block->kind != RS_BLOCK_TOPIC_ITEM)
    end_topic (self);
  if (self->n_bytes >= MOST_BYTES) {
    put_element (self, "p", "warning",
                 _ ("The rest is left out, to keep the page small. Report on fewer runs."));
    report->has_stopped = TRUE;
    return;
  }
  if (block->kind == RS_BLOCK_TOPIC) {
    put_markup (self, "<section class=\"topic\">\n");
    self->is_in_topic = TRUE;
  }
  put_block (self, block);
  report->has_stopped = ferror (self->stream) != 0;
}

static void
end_page (RsReport *report)
{
  HtmlReport *self = (HtmlReport *) report;
  if (!self->has_started)
    start_page (self, "Rankscope");
  end_topic (self);
  g_autofree char *maker = g_strdup_printf (_ ("Made with Rankscope %s"), RS_VERSION);
  put (self, "</main>\n<footer>%s</footer>\n<script>\n", maker);
  put_markup (self, rs_html_script);
  put_markup (self, "</script>\n</body>\n</html>\n");
}

RsReport *
rs_html_report_new (FILE *stream, RsDrawFunc draw)
{
  HtmlReport *self = g_new0 (HtmlReport, 1);
  *self = (HtmlReport){ .report = { .write = write_block, .end = end_page, .is_page = TRUE },
                        .stream = stream,
                        .draw = draw };
  return &self->report;
}

gboolean
rs_path_is_html (const char *path)
{
  const char *dot = path != NULL ? strrchr (path, '.') : NULL;
  return dot != NULL &&
         (g_ascii_strcasecmp (dot, ".html") == 0 || g_ascii_strcasecmp (dot, ".htm") == 0);
}
