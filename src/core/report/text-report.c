#include "core/report/text-report.h"

#include <string.h>

#include "core/tables/write.h"

/* Tables that compare runs may be this wide, since they are hard to read when split. The tables of
 * one run are split at RS_REPORT_WIDTH. */
#define WIDE_TABLE 160
#define TABLE_INDENT 2
#define ITEM_INDENT 4

typedef struct {
  RsReport report;
  FILE *stream;
  gboolean has_started;
} TextReport;

static void
write_rule (FILE *stream, char character)
{
  char rule[RS_REPORT_WIDTH + 1];
  memset (rule, character, RS_REPORT_WIDTH);
  rule[RS_REPORT_WIDTH] = '\n';
  fwrite (rule, 1, sizeof rule, stream);
}

static void
write_block (RsReport *report, const RsBlock *block)
{
  TextReport *self = (TextReport *) report;
  if (block->kind == RS_BLOCK_CHART)
    return;
  gboolean follows_on = block->kind == RS_BLOCK_SENTENCE || block->kind == RS_BLOCK_LEAD ||
                        block->kind == RS_BLOCK_TOPIC_ITEM;
  gboolean is_title = block->kind == RS_BLOCK_TITLE || block->kind == RS_BLOCK_HEADLINE;
  if (self->has_started && !follows_on)
    fputc ('\n', self->stream);
  if (self->has_started && (is_title || block->kind == RS_BLOCK_SECTION))
    write_rule (self->stream, is_title ? '=' : '-');
  self->has_started = TRUE;

  g_autofree char *figures =
      block->headline != NULL ? rs_headline_join_figures (block->headline) : NULL;
  g_autofree char *line =
      figures != NULL ? g_strdup_printf ("%s: %s.", block->text, figures) : NULL;
  rs_write_paragraph (line != NULL ? line : block->text,
                      block->kind == RS_BLOCK_TOPIC_ITEM ? ITEM_INDENT : 0, RS_REPORT_WIDTH,
                      self->stream);
  if (block->kind == RS_BLOCK_TABLE) {
    RsTextLayout layout = { TABLE_INDENT, report->has_fixed_point ? RS_REPORT_WIDTH : WIDE_TABLE,
                            report->has_fixed_point };
    rs_table_write_text (block->table, &layout, self->stream);
  }
  report->has_stopped = ferror (self->stream) != 0;
}

RsReport *
rs_text_report_new (FILE *stream)
{
  TextReport *self = g_new0 (TextReport, 1);
  *self = (TextReport){ .report.write = write_block, .stream = stream };
  return &self->report;
}
