#include "cli/writing.h"

#include <glib/gi18n.h>

#include "chart/canvas/export.h"
#include "chart/report-page.h"
#include "cli/loading.h"
#include "core/report/text-report.h"

RsOutput *
rs_invocation_open_output (RsInvocation *self)
{
  for (GStrv path = self->paths; *path != NULL; path++)
    g_ptr_array_add (self->inputs, g_strdup (*path));
  GError *error = NULL;
  RsOutput *output = rs_output_open (self->output_path, self->inputs, &error);
  if (output == NULL)
    rs_invocation_fail (self, NULL, error);
  return output;
}

void
rs_invocation_close_output (RsInvocation *self, RsOutput *output)
{
  GError *error = NULL;
  fflush (rs_output_get_stream (output));
  if (rs_invocation_check_values (self) && !rs_output_commit (output, &error))
    rs_invocation_fail (self, NULL, error);
  rs_output_free (output);
}

static gboolean
asks_for_html (const RsInvocation *self)
{
  return !self->has_format_option && rs_path_is_html (self->output_path);
}

/* Someone who writes `tree -o tree.png` expects a picture, and gets text. */
static void
warn_of_misleading_name (const RsInvocation *self)
{
  RsImageFormat image;
  if (!self->has_format_option && rs_image_format_for_path (self->output_path, &image))
    rs_print_message (_ ("warning: %s will hold plain text; the “plot” commands draw pictures"),
                      self->output_path);
  else if (asks_for_html (self))
    rs_print_message (_ ("warning: %s will hold plain text; only a whole report can be HTML"),
                      self->output_path);
}

RsReport *
rs_invocation_new_report (const RsInvocation *self, FILE *stream)
{
  if (asks_for_html (self))
    return rs_report_page_new (stream);
  warn_of_misleading_name (self);
  return rs_text_report_new (stream);
}

RsOutput *
rs_invocation_open_table_output (RsInvocation *self)
{
  warn_of_misleading_name (self);
  return rs_invocation_open_output (self);
}

void
rs_invocation_write_table (RsInvocation *self, RsTable *table)
{
  g_autoptr (RsTable) owned = table;
  RsOutput *output = rs_invocation_open_table_output (self);
  if (output == NULL)
    return;
  rs_table_write (owned, self->format, rs_output_get_stream (output));
  rs_invocation_close_output (self, output);
}

static char *
list_tables (RsTableFamily family)
{
  GString *names = g_string_new (NULL);
  for (guint i = 0; rs_table_type_at (family, i) != NULL; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", rs_table_type_at (family, i)->name);
  return g_string_free (names, FALSE);
}

void
rs_invocation_add_table_option (RsInvocation *self, RsTableFamily family, char **name)
{
  g_autofree char *names = list_tables (family);
  rs_invocation_add_choice (self, "table", _ ("Only this table"), names, name);
}

gboolean
rs_invocation_choose_table (RsInvocation *self, RsTableFamily family, const char *name,
                            const RsTableType **type)
{
  if (name == NULL) {
    *type = self->format != RS_TABLE_TEXT ? rs_table_type_at (family, 0) : NULL;
    return TRUE;
  }
  g_autofree char *names = list_tables (family);
  *type = rs_table_type_find (family, name);
  return *type != NULL ||
         rs_invocation_refuse (self, _ ("%s takes one of %s, not “%s”"), "--table", names, name);
}

void
rs_invocation_write_report (RsInvocation *self, void (*add) (RsReport *, const RsTableRequest *),
                            const RsTableRequest *request)
{
  RsOutput *output = rs_invocation_open_output (self);
  if (output == NULL)
    return;
  g_autofree RsReport *report = rs_invocation_new_report (self, rs_output_get_stream (output));
  add (report, request);
  rs_report_end (report);
  rs_invocation_close_output (self, output);
}

typedef struct {
  GConverter *compressor;
  FILE *target;
} Gzip;

/* Write errors are left on the target, where closing the output finds them. */
static ssize_t
compress (Gzip *self, const char *bytes, size_t length, GConverterFlags flags)
{
  gsize done = 0;
  GConverterResult result = G_CONVERTER_CONVERTED;
  while (result == G_CONVERTER_CONVERTED && (done < length || flags != G_CONVERTER_NO_FLAGS)) {
    char piece[16384];
    gsize n_read = 0;
    gsize n_written = 0;
    result = g_converter_convert (self->compressor, bytes + done, length - done, piece,
                                  sizeof piece, flags, &n_read, &n_written, NULL);
    fwrite (piece, 1, n_written, self->target);
    done += n_read;
  }
  return result == G_CONVERTER_ERROR || ferror (self->target) ? 0 : (ssize_t) length;
}

static ssize_t
gzip_write (void *gzip, const char *bytes, size_t length)
{
  return compress (gzip, bytes, length, G_CONVERTER_NO_FLAGS);
}

static int
gzip_close (void *data)
{
  Gzip *self = data;
  compress (self, "", 0, G_CONVERTER_INPUT_AT_END);
  g_object_unref (self->compressor);
  g_free (self);
  return 0;
}

FILE *
rs_open_gzip_stream (FILE *target, int level)
{
  Gzip *self = g_new (Gzip, 1);
  *self =
      (Gzip){ G_CONVERTER (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, level)), target };
  return fopencookie (self, "w",
                      (cookie_io_functions_t){ .write = gzip_write, .close = gzip_close });
}
