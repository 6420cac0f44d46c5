#include "cli/scope-options.h"

#include <glib/gi18n.h>
#include <math.h>

void
rs_scope_options_clear (RsScopeOptions *self)
{
  g_free (self->level);
  g_free (self->ranks);
  g_free (self->interval);
  g_free (self->metric);
  g_free (self->steps);
  g_free (self->columns);
  g_free (self->sort);
  g_free (self->search);
  g_free (self->hide_under);
  g_free (self->by);
}

void
rs_scope_options_add (RsScopeOptions *self, RsScopeOption wanted, RsInvocation *invocation)
{
  const struct {
    RsScopeOption option;
    GOptionEntry entry;
  } all[] = {
    { RS_OPTION_LEVEL,
      { "level", 'l', 0, G_OPTION_ARG_FILENAME, &self->level,
        N_ ("Only levels up to N; the root is level 0"), "N" } },
    { RS_OPTION_RANKS,
      { "ranks", 'n', 0, G_OPTION_ARG_FILENAME, &self->ranks,
        N_ ("Only these ranks or hosts, as in 3-5,8,node02; “none” lists no single ranks"),
        N_ ("LIST") } },
    { RS_OPTION_INTERVAL,
      { "interval", 0, 0, G_OPTION_ARG_FILENAME, &self->interval,
        N_ ("Only this interval: its number, its name, a path such as main/solve, or FILE:LINE"),
        N_ ("INTERVAL") } },
    { RS_OPTION_METRIC,
      { "metric", 0, 0, G_OPTION_ARG_FILENAME, &self->metric,
        N_ ("Show this metric; a wrong id lists those that the run has"), N_ ("ID") } },
    { RS_OPTION_STEPS,
      { "steps", 0, 0, G_OPTION_ARG_FILENAME, &self->steps, N_ ("Only these steps, as in 20-80"),
        N_ ("RANGE") } },
    { RS_OPTION_SHAPE,
      { "own", 0, 0, G_OPTION_ARG_NONE, &self->own,
        N_ ("Show own (exclusive) values, which leave out nested intervals"), NULL } },
    { RS_OPTION_SHAPE,
      { "flat", 0, 0, G_OPTION_ARG_NONE, &self->flat,
        N_ ("Show each function or loop once, summed over all its callers"), NULL } },
    { RS_OPTION_OUTLINE,
      { "callers", 0, 0, G_OPTION_ARG_NONE, &self->callers,
        N_ ("Like --flat, and list the callers below each row"), NULL } },
    { RS_OPTION_OUTLINE,
      { "all", 0, 0, G_OPTION_ARG_NONE, &self->all,
        /* xgettext:no-c-format */
        N_ ("List every interval, instead of folding those under 1% into one row"), NULL } },
    { RS_OPTION_OUTLINE,
      { "columns", 0, 0, G_OPTION_ARG_FILENAME, &self->columns, N_ ("Add these metrics as columns"),
        N_ ("ID,ID…") } },
    { RS_OPTION_OUTLINE,
      { "sort", 0, 0, G_OPTION_ARG_FILENAME, &self->sort,
        N_ ("Sort siblings by this column, largest first"), N_ ("ID") } },
    { RS_OPTION_OUTLINE,
      { "search", 0, 0, G_OPTION_ARG_FILENAME, &self->search,
        N_ ("Only intervals with this in their name, and their parents"), N_ ("TEXT") } },
    { RS_OPTION_OUTLINE,
      { "hide-under", 0, 0, G_OPTION_ARG_FILENAME, &self->hide_under,
        N_ ("Hide intervals under this share of the run's time"), N_ ("PERCENT") } },
    { RS_OPTION_BY,
      { "by", 0, 0, G_OPTION_ARG_FILENAME, &self->by,
        N_ ("A row for each rank, or for each thread and GPU stream"), "rank|thread" } },
  };
  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    if (all[i].option & wanted)
      rs_invocation_add_options (invocation, &all[i].entry, 1);
}

/* The share that --hide-under gives, as "5" or "5%". It is 0 without the option, and NaN for a
 * value that is not a percentage. */
static double
least_share (const RsScopeOptions *self)
{
  if (self->hide_under == NULL)
    return 0;
  char *end = NULL;
  double percent = g_strtod (self->hide_under, &end);
  gboolean is_number = end != self->hide_under && (*end == '\0' || g_str_equal (end, "%"));
  return is_number && percent >= 0 && percent <= 100 ? percent / 100 : NAN;
}

gboolean
rs_scope_options_check (const RsScopeOptions *self, RsInvocation *invocation)
{
  if (self->level != NULL && !g_ascii_string_to_unsigned (self->level, 10, 0, G_MAXINT, NULL, NULL))
    return rs_invocation_refuse (
        invocation, _ ("--level takes a whole number that is 0 or more, not “%s”"), self->level);
  if (isnan (least_share (self)))
    return rs_invocation_refuse (invocation, _ ("--hide-under takes a percentage from 0 to 100"));
  if (self->by != NULL && !g_str_equal (self->by, "rank") && !g_str_equal (self->by, "thread"))
    return rs_invocation_refuse (invocation, _ ("%s takes one of %s, not “%s”"), "--by",
                                 "rank, thread", self->by);
  if (self->callers && self->interval != NULL)
    return rs_invocation_refuse (invocation,
                                 _ ("with --callers, choose regions by --search, not --interval"));
  return TRUE;
}

guint
rs_scope_options_count_levels (const RsScopeOptions *self)
{
  return self->level != NULL ? (guint) g_ascii_strtoull (self->level, NULL, 10) + 1 : 0;
}

/* DVM counts ranks from 1, and its users write "-n 0" for no ranks. */
static gboolean
means_no_ranks (const char *text, const RsRun *run)
{
  return g_strcmp0 (text, "none") == 0 ||
         (g_strcmp0 (text, "0") == 0 && rs_run_is_complete (run) && rs_run_find_slot (run, 0) < 0);
}

static gboolean
check_quantity (const RsRun *run, const char *id, GError **error)
{
  RsQuantity quantity;
  return rs_quantity_find (run, id, &quantity) || rs_require_metric (run, id, error) != NULL;
}

static gboolean
resolve_outline (RsScope *self, const RsScopeOptions *options, const RsRun *run, gboolean as_text,
                 GError **error)
{
  self->columns = g_strsplit (options->columns != NULL ? options->columns : "", ",", -1);
  for (GStrv id = self->columns; *id != NULL; id++)
    if (!check_quantity (run, *id, error))
      return FALSE;
  /* Text puts the costliest rows first. A flat list is sorted by own time, since only own times add
   * up there. */
  const char *sort = options->sort;
  if (sort == NULL && as_text)
    sort = options->flat || options->callers ? "mean_own_time" : options->all ? NULL : "mean_time";
  gboolean by_number = sort != NULL && !g_str_equal (sort, "name");
  if (by_number && !check_quantity (run, sort, error))
    return FALSE;
  self->search = options->search != NULL ? g_utf8_make_valid (options->search, -1) : NULL;
  self->request.columns = (const char *const *) self->columns;
  self->request.outline = (RsOutlineSpec){ .least_share = least_share (options),
                                           .search = self->search,
                                           .sort_by = sort,
                                           .descending = by_number };
  self->request.fold = as_text && !options->all && least_share (options) == 0;
  return TRUE;
}

static gboolean
resolve_choices (RsScope *self, const RsScopeOptions *options, RsRun *run, GError **error)
{
  RsTableRequest *request = &self->request;
  request->combined_only = means_no_ranks (options->ranks, run);
  if (options->ranks != NULL && !request->combined_only) {
    self->ranks = rs_rank_set_parse (run, options->ranks, error);
    if (self->ranks == NULL)
      return FALSE;
  }
  if (options->metric != NULL) {
    request->metric = rs_require_metric (run, options->metric, error);
    if (request->metric == NULL)
      return FALSE;
  }
  g_autofree char *note = NULL;
  if (options->interval != NULL &&
      !rs_find_interval (run, options->interval, &request->interval, &note, error))
    return FALSE;
  if (note != NULL)
    rs_print_message ("%s: %s", run->path, note);
  return options->steps == NULL ||
         rs_step_range_parse (run, options->steps, &request->steps, error);
}

gboolean
rs_scope_resolve (RsScope *self, const RsScopeOptions *options, RsRun *run,
                  RsInvocation *invocation)
{
  GError *error = NULL;
  if (!resolve_choices (self, options, run, &error) ||
      !resolve_outline (self, options, run, invocation->format == RS_TABLE_TEXT, &error))
    return rs_invocation_fail (invocation, run, error);
  self->request.n_levels = rs_scope_options_count_levels (options);
  self->request.by_thread = g_strcmp0 (options->by, "thread") == 0;
  self->request.view =
      rs_view_new (run, self->ranks,
                   (options->own ? RS_VIEW_OWN : 0) | (options->flat ? RS_VIEW_FLAT : 0) |
                       (options->callers ? RS_VIEW_CALLERS : 0));
  return TRUE;
}

void
rs_scope_clear (RsScope *self)
{
  g_clear_pointer (&self->request.view, rs_view_unref);
  g_clear_pointer (&self->ranks, g_free);
  g_clear_pointer (&self->columns, g_strfreev);
  g_clear_pointer (&self->search, g_free);
}
