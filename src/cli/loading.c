#include "cli/loading.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "cli/definitions.h"
#include "cli/saved.h"
#include "core/analysis/view.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/class-rules.h"

#define QUIET_MICROSECONDS 500000
#define REDRAW_MICROSECONDS 100000

typedef struct {
  RsInvocation *invocation;
  RsRunFunc func;
  gpointer data;
  gint64 next_progress_time;
  gboolean shows_progress;
} Loading;

static void
show_progress (double fraction, const char *path, gpointer data)
{
  Loading *self = data;
  gint64 now = g_get_monotonic_time ();
  if (now < self->next_progress_time)
    return;
  g_autofree char *name = rs_text_shorten (path, 60);
  fprintf (stderr, "\r\033[K%3.0f%% %s", 100 * fraction, name);
  self->next_progress_time = now + REDRAW_MICROSECONDS;
  self->shows_progress = TRUE;
}

static void
hide_progress (Loading *self)
{
  if (self->shows_progress)
    fputs ("\r\033[K", stderr);
  self->shows_progress = FALSE;
}

static void
check_run (RsInvocation *self, const RsRun *run)
{
  GError *error = NULL;
  if (!rs_run_check_values (run, &error)) {
    rs_invocation_fail (self, NULL, error);
    self->found_damage = TRUE;
  }
}

static void
take_run (RsRun *run, gpointer data)
{
  Loading *self = data;
  hide_progress (self);
  for (GStrv warning = run->warnings; *warning != NULL; warning++)
    rs_print_message (_ ("%s: warning: %s"), run->path, *warning);
  for (GStrv file = run->files; *file != NULL; file++)
    g_ptr_array_add (self->invocation->inputs, g_strdup (*file));
  self->invocation->has_loaded = TRUE;
  self->func (run, self->data);
}

static void
load (RsInvocation *self, const char *const *paths, RsRunFunc func, gpointer data)
{
  Loading loading = { self, func, data, g_get_monotonic_time () + QUIET_MICROSECONDS, FALSE };
  RsLoadOptions options = rs_choices_get_load_options (self->choices);
  options.progress = isatty (STDERR_FILENO) ? show_progress : NULL;
  options.progress_data = &loading;
  options.matched_classes = self->matched_classes;
  options.defer_values = TRUE;
  options.take_run = take_run;
  options.take_run_data = &loading;
  g_autoptr (RsLoaded) loaded = rs_load_paths (paths, &options);
  hide_progress (&loading);
  for (guint i = 0; i < loaded->errors->len; i++)
    rs_invocation_fail (self, NULL, g_error_copy (loaded->errors->pdata[i]));
  for (guint i = 0; i < loaded->failed_paths->len; i++)
    g_ptr_array_add (self->inputs, g_strdup (loaded->failed_paths->pdata[i]));
  for (guint i = 0; i < loaded->warnings->len; i++)
    rs_print_message (_ ("warning: %s"), (const char *) loaded->warnings->pdata[i]);
}

static void
keep_run (RsRun *run, gpointer runs)
{
  g_ptr_array_add (runs, rs_run_ref (run));
}

static GPtrArray *
new_runs (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) rs_run_unref);
}

/* Checks the form of each --define and reads any saved comparison, once, before the first load. */
static gboolean
prepare (RsInvocation *self)
{
  if (!self->is_prepared)
    self->is_prepared =
        rs_invocation_check_definitions (self, NULL) && rs_invocation_read_saved (self);
  return self->is_prepared;
}

gboolean
rs_invocation_load_saved (RsInvocation *self)
{
  if (!prepare (self))
    return FALSE;
  if (!self->has_saved)
    return TRUE;
  g_autoptr (GPtrArray) runs = new_runs ();
  g_autoptr (GPtrArray) errors = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) paths = rs_comparison_file_list_paths (self->saved);
  load (self, (const char *const *) paths, keep_run, runs);
  rs_comparison_file_find_runs (self->saved, runs, errors);
  for (guint i = 0; i < errors->len; i++)
    rs_invocation_fail (self, NULL, g_error_new_literal (RS_ERROR, RS_ERROR_IO, errors->pdata[i]));
  for (guint i = 0; i < self->saved->runs->len; i++)
    keep_run (rs_saved_run (self->saved, i)->run, self->runs);
  return rs_invocation_check_definitions (self, self->runs);
}

static gboolean
take_compared_runs (RsInvocation *self, GPtrArray *runs)
{
  if (!rs_invocation_load_saved (self))
    return FALSE;
  for (guint i = 0; i < self->saved->runs->len; i++)
    if (rs_saved_run_is_chosen (rs_saved_run (self->saved, i)))
      keep_run (rs_saved_run (self->saved, i)->run, runs);
  return runs->len > 0 || self->paths[0] != NULL ||
         (self->status == RS_EXIT_DONE &&
          rs_invocation_refuse (self,
                                _ ("every run in %s is unticked, so there is nothing to show"),
                                self->saved->shown_path));
}

GPtrArray *
rs_invocation_load (RsInvocation *self, const char *const *paths)
{
  g_autoptr (GPtrArray) runs = new_runs ();
  g_autoptr (GPtrArray) named = new_runs ();
  if (!(paths != NULL ? prepare (self) : take_compared_runs (self, runs)))
    return NULL;
  load (self, paths != NULL ? paths : (const char *const *) self->paths, keep_run, named);
  for (guint i = 0; i < named->len; i++) {
    keep_run (named->pdata[i], self->runs);
    keep_run (named->pdata[i], runs);
  }
  return runs->len > 0 && rs_invocation_check_definitions (self, named) ? g_steal_pointer (&runs)
                                                                        : NULL;
}

static gboolean
are_reports_of_one_log (const GPtrArray *runs)
{
  for (guint i = 0; i < runs->len; i++) {
    const RsRun *run = runs->pdata[i];
    if (rs_run_find_fact (run, RS_FACT_REPORT) == NULL ||
        !g_str_equal (run->path, ((const RsRun *) runs->pdata[0])->path))
      return FALSE;
  }
  return TRUE;
}

static RsRun *
choose_longest (const GPtrArray *runs)
{
  RsRun *longest = NULL;
  double longest_time = 0;
  for (guint i = 0; i < runs->len; i++) {
    g_autoptr (RsView) view = rs_view_new (runs->pdata[i], NULL, RS_VIEW_INCLUSIVE);
    if (longest == NULL || rs_view_run_time (view) > longest_time) {
      longest = runs->pdata[i];
      longest_time = rs_view_run_time (view);
    }
  }
  rs_print_message (_ ("%s holds several reports; this is the longest, number %s. Choose another "
                       "with --report."),
                    longest->path, rs_run_find_fact (longest, RS_FACT_REPORT)->value);
  return longest;
}

RsRun *
rs_invocation_load_one (RsInvocation *self)
{
  g_autoptr (GPtrArray) runs = rs_invocation_load (self, NULL);
  if (runs == NULL)
    return NULL;
  for (guint i = 0; i < self->saved->runs->len && self->paths[0] == NULL; i++)
    if (rs_saved_run (self->saved, i)->selected)
      return rs_saved_run (self->saved, i)->run;
  if (runs->len > 1 && are_reports_of_one_log (runs))
    return choose_longest (runs);
  if (runs->len > 1) {
    rs_invocation_refuse (self,
                          _ ("this command takes one run, but found %u; name one of those that "
                             "“rankscope-cli runs” lists"),
                          runs->len);
    return NULL;
  }
  return runs->pdata[0];
}

typedef struct {
  RsInvocation *invocation;
  RsRunFunc func;
  gpointer data;
} Loan;

static void
lend_run (RsRun *run, gpointer data)
{
  const Loan *loan = data;
  loan->func (run, loan->data);
  check_run (loan->invocation, run);
}

void
rs_invocation_load_each (RsInvocation *self, RsRunFunc func, gpointer data)
{
  g_autoptr (GPtrArray) saved = new_runs ();
  if (!take_compared_runs (self, saved))
    return;
  for (guint i = 0; i < saved->len; i++)
    func (saved->pdata[i], data);
  load (self, (const char *const *) self->paths, lend_run, &(Loan){ self, func, data });
}

gboolean
rs_invocation_check_values (RsInvocation *self)
{
  if (self->found_damage)
    return FALSE;
  for (guint i = 0; i < self->runs->len; i++)
    check_run (self, self->runs->pdata[i]);
  return !self->found_damage;
}

void
rs_invocation_warn_of_unused_classes (const RsInvocation *self)
{
  if (self->classes == NULL || !self->has_loaded)
    return;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  rs_class_rules_warn ((const char *const *) self->classes, self->matched_classes, warnings);
  for (guint i = 0; i < warnings->len; i++)
    rs_print_message (_ ("warning: %s"), (const char *) warnings->pdata[i]);
}
