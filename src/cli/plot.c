#include "cli/plot.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/writing.h"
#include "core/base/error.h"

void
rs_plot_clear (RsPlot *self)
{
  g_free (self->title);
  g_free (self->subtitle);
  g_strfreev (self->renames);
}

static gboolean
parse_size (RsPlot *self, RsInvocation *invocation, const char *size)
{
  return size == NULL || rs_figure_size_parse (size, &self->figure.size) ||
         rs_invocation_refuse (
             invocation,
             _ ("--size takes pixels such as 800x450 (%d to %d), a size on paper such as 86x60mm "
                "or 3.5x2.5in (%d to %d mm), or one-column, two-columns or slide, not “%s”"),
             RS_FIGURE_LEAST_SIZE, RS_FIGURE_GREATEST_SIZE, RS_FIGURE_LEAST_MILLIMETRES,
             RS_FIGURE_GREATEST_MILLIMETRES, size);
}

/* Leaves `number` as it is when `text` is NULL. */
static gboolean
parse_number (RsInvocation *invocation, const char *option, const char *text, int least, int most,
              double *number)
{
  if (text == NULL)
    return TRUE;
  char *end = NULL;
  *number = g_ascii_strtod (text, &end);
  return (*end == '\0' && *number >= least && *number <= most) ||
         rs_invocation_refuse (invocation, _ ("%s takes a number from %d to %d, not “%s”"), option,
                               least, most, text);
}

static char *
list_kinds (RsChartFamily family)
{
  GString *names = g_string_new (NULL);
  for (guint i = 0; rs_chart_type_at (family, i) != NULL; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", rs_chart_type_at (family, i)->name);
  return g_string_free (names, FALSE);
}

RsChartOptions
rs_plot_list_options (const RsPlot *self)
{
  RsChartOptions options = self->type != NULL ? self->type->options : 0;
  for (guint i = 0; self->type == NULL && rs_chart_type_at (self->family, i) != NULL; i++)
    options |= rs_chart_type_at (self->family, i)->options;
  return options;
}

gboolean
rs_plot_parse (RsPlot *self, RsInvocation *invocation)
{
  g_autofree char *size = NULL;
  g_autofree char *dpi = NULL;
  g_autofree char *font_size = NULL;
  g_autofree char *top = NULL;
  g_autofree char *kind = NULL;
  g_autofree char *kinds = list_kinds (self->family);
  const GOptionEntry entries[] = {
    { "size", 0, 0, G_OPTION_ARG_FILENAME, &size,
      N_ ("The size, such as 800x450 (pixels), 86x60mm, 3.5x2.5in, one-column, two-columns or "
          "slide"),
      "WxH" },
    { "dpi", 0, 0, G_OPTION_ARG_FILENAME, &dpi,
      N_ ("The resolution of a PNG whose size is not in pixels (default 300)"), "N" },
    { "font-size", 0, 0, G_OPTION_ARG_FILENAME, &font_size,
      N_ ("The size of the labels, in points or pixels"), "N" },
    { "title", 0, 0, G_OPTION_ARG_FILENAME, &self->title,
      N_ ("Replace the title; '' leaves it out"), N_ ("TEXT") },
    { "subtitle", 0, 0, G_OPTION_ARG_FILENAME, &self->subtitle,
      N_ ("Replace the line under the title; '' leaves it out"), N_ ("TEXT") },
    { "rename", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->renames,
      N_ ("Give a series, a row or an axis another name"), N_ ("NAME=TEXT") },
    { "top", 0, 0, G_OPTION_ARG_FILENAME, &top, N_ ("Show only the N largest intervals"), "N" },
  };
  if (self->type == NULL && rs_chart_type_at (self->family, 1) != NULL)
    rs_invocation_add_choice (invocation, "kind", _ ("The kind of chart"), kinds, &kind);
  /* --top is the last entry. */
  gboolean offers_top = (rs_plot_list_options (self) & RS_CHART_TOP) != 0;
  rs_invocation_add_options (invocation, entries, G_N_ELEMENTS (entries) - !offers_top);
  if (!rs_invocation_parse (invocation, RS_WRITES_OTHER))
    return FALSE;
  if (invocation->format == RS_TABLE_TEXT &&
      !rs_image_format_for_path (invocation->output_path, &self->format))
    return rs_invocation_refuse (invocation,
                                 _ ("give -o a file name that ends in .png, .svg or .pdf for a "
                                    "picture, or in .csv or .json for the chart’s numbers"));
  if (kind != NULL)
    self->type = rs_chart_type_find (self->family, kind);
  if (kind != NULL && self->type == NULL)
    return rs_invocation_refuse (invocation, _ ("unknown kind “%s”; use one of %s"), kind, kinds);
  guint64 n_top = 0;
  if (top != NULL && !g_ascii_string_to_unsigned (top, 10, 1, RS_CHART_GREATEST_TOP, &n_top, NULL))
    return rs_invocation_refuse (invocation,
                                 _ ("--top takes a whole number from 1 to %d, not “%s”"),
                                 RS_CHART_GREATEST_TOP, top);
  self->top = (guint) n_top;
  return parse_size (self, invocation, size) &&
         parse_number (invocation, "--dpi", dpi, RS_FIGURE_LEAST_DPI, RS_FIGURE_GREATEST_DPI,
                       &self->figure.dpi) &&
         parse_number (invocation, "--font-size", font_size, RS_FIGURE_LEAST_FONT,
                       RS_FIGURE_GREATEST_FONT, &self->figure.font_size);
}

/* Finds the name that a NAME=TEXT rule renames. A name may itself contain "=", as size=10 does, so
 * the longest that fits wins. */
static const char *
find_renamed (GStrv names, const char *rule)
{
  const char *longest = NULL;
  for (; *names != NULL; names++)
    if (g_str_has_prefix (rule, *names) && rule[strlen (*names)] == '=' &&
        (longest == NULL || strlen (*names) > strlen (longest)))
      longest = *names;
  return longest;
}

/* Turns the --rename rules into the `names` of an RsWording. Returns NULL after reporting a rule
 * that fits no name. */
static GStrv
pair_names (const RsPlot *self, RsInvocation *invocation, const RsFigureSpec *figure,
            RsChart *chart)
{
  g_autoptr (GStrvBuilder) pairs = g_strv_builder_new ();
  g_auto (GStrv) names = self->renames != NULL ? rs_figure_list_names (figure, chart) : NULL;
  for (GStrv rule = self->renames; rule != NULL && *rule != NULL; rule++) {
    const char *name = find_renamed (names, *rule);
    if (name == NULL) {
      g_autofree char *list = g_strjoinv ("”, “", names);
      rs_invocation_refuse (invocation, _ ("--rename “%s” fits none of the chart’s names: “%s”"),
                            *rule, list);
      return NULL;
    }
    g_strv_builder_add (pairs, name);
    g_strv_builder_add (pairs, *rule + strlen (name) + 1);
  }
  return g_strv_builder_end (pairs);
}

static void
write_image (const RsPlot *self, RsInvocation *invocation, const RsFigureSpec *figure,
             RsChart *chart)
{
  GError *error = NULL;
  g_autoptr (RsOutput) output = rs_invocation_open_output (invocation);
  if (output == NULL)
    return;
  if (!rs_figure_write (figure, chart, self->format, rs_output_get_stream (output), &error)) {
    rs_invocation_fail (invocation, NULL, error);
    return;
  }
  if (rs_figure_is_crowded (figure, chart))
    rs_print_message (_ ("warning: %s"),
                      _ ("Some text does not fit. Choose a larger size or a smaller font."));
  rs_invocation_close_output (invocation, g_steal_pointer (&output));
}

/* A command offers the options of all its charts, so the chosen chart may not read them all. */
static void
warn_of_ignored_options (const RsChartType *type, const RsChartRequest *request)
{
  const struct {
    const char *name;
    RsChartOptions option;
    gboolean is_given;
  } options[] = {
    { "--interval", RS_CHART_INTERVAL, request->interval > 0 },
    { "--search", RS_CHART_SEARCH, request->search != NULL },
    { "--threads", RS_CHART_THREADS, request->threads },
    { "--from", RS_CHART_ZOOM, request->zoom.from > 0 },
    { "--to", RS_CHART_ZOOM, request->zoom.to > 0 && request->zoom.to < 1 },
  };
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if (options[i].is_given && !(type->options & options[i].option))
      rs_print_message (_ ("warning: the chart “%s” ignores %s; choose another with --kind"),
                        type->name, options[i].name);
}

void
rs_plot_write (const RsPlot *self, RsInvocation *invocation, const RsChartRequest *request)
{
  const RsChartType *type =
      self->type != NULL ? self->type : rs_chart_type_default (self->family, request);
  if (self->top > 0 && !(type->options & RS_CHART_TOP)) {
    rs_invocation_refuse (invocation, _ ("the chart “%s” lists no intervals, so it takes no --top"),
                          type->name);
    return;
  }
  warn_of_ignored_options (type, request);
  RsChartRequest with_top = *request;
  with_top.top = self->top;
  g_autoptr (RsChart) chart = rs_chart_new (type, &with_top);
  if (rs_chart_is_message (chart)) {
    rs_invocation_fail (
        invocation, invocation->runs->len == 1 ? invocation->runs->pdata[0] : NULL,
        g_error_new_literal (RS_ERROR, RS_ERROR_USAGE, rs_chart_get_subtitle (chart)));
    return;
  }
  /* A picture cannot be zoomed later, so it shows the interval that was asked for. */
  if (request->interval > 0)
    rs_chart_zoom_to_selection (chart);
  RsFigureSpec figure = self->figure;
  figure.wording = (RsWording){ .title = self->title, .subtitle = self->subtitle };
  g_auto (GStrv) names = pair_names (self, invocation, &figure, chart);
  if (names == NULL)
    return;
  figure.wording.names = (const char *const *) names;
  if (invocation->format == RS_TABLE_TEXT)
    write_image (self, invocation, &figure, chart);
  else
    rs_invocation_write_table (invocation, rs_figure_tabulate (&figure, chart));
}
