#include "core/formats/load.h"

#include <glib/gi18n-lib.h>

#include "core/base/text.h"
#include "core/formats/class-rules.h"
#include "core/formats/discover.h"

typedef struct {
  RsLoadState state;
  RsLoaded *loaded;
  gboolean *gave_result; /* for each of the given paths: whether it gave a run or an error */
  GHashTable *folder_precedences; /* folder -> the earliest precedence of the runs in or below it */
  GHashTable *searched_with_result; /* the RsSources in which a search found a run or an error */
} Loader;

static void
add_problem (const char *path, guint argument, const GError *error, gpointer data)
{
  Loader *self = data;
  g_autofree char *name = rs_text_printable (path);
  g_autofree char *cause = rs_text_printable (error->message);
  g_ptr_array_add (self->loaded->errors,
                   g_error_new (error->domain, error->code, "%s: %s", name, cause));
  g_ptr_array_add (self->loaded->failed_paths, g_strdup (path));
  self->gave_result[argument] = TRUE;
}

/* Finds the earliest precedence among the runs loaded from the folder and its subfolders. Returns
 * FALSE if there are none so far. */
static gboolean
find_precedence_in (const Loader *self, const char *folder, RsPrecedence *precedence)
{
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  gpointer value = NULL;
  if (!g_hash_table_lookup_extended (self->folder_precedences, absolute, NULL, &value))
    return FALSE;
  *precedence = GPOINTER_TO_UINT (value);
  return TRUE;
}

static void
note_precedence_above (Loader *self, const char *file, RsPrecedence precedence)
{
  char *folder = g_canonicalize_filename (file, NULL);
  for (;;) {
    g_autofree char *inner = folder;
    folder = g_path_get_dirname (inner);
    RsPrecedence known = precedence;
    if (find_precedence_in (self, folder, &known) && known <= precedence)
      break;
    g_hash_table_insert (self->folder_precedences, g_strdup (folder),
                         GUINT_TO_POINTER (precedence));
  }
  g_free (folder);
}

/* Returns the latest precedence that still counts in the job's folder. */
static RsPrecedence
last_that_counts (const Loader *self, const RsJob *job)
{
  RsPrecedence last = RS_PRECEDENCE_LAST;
  if (job->folder != NULL)
    find_precedence_in (self, job->folder, &last);
  return last;
}

static void
add_run (Loader *self, RsRun *run, guint argument)
{
  const RsLoadOptions *options = &self->state.options;
  self->gave_result[argument] = TRUE;
  if (options->take_run == NULL)
    g_ptr_array_add (self->loaded->runs, rs_run_ref (run));
  else if (!g_cancellable_is_cancelled (options->cancellable))
    options->take_run (run, options->take_run_data);
}

static void
collect_results (Loader *self, const RsJob *job, const RsReading *reading)
{
  if (reading->notice != NULL)
    g_ptr_array_add (self->loaded->warnings, rs_text_printable (reading->notice));
  for (guint i = 0; i < reading->errors->len; i++)
    add_problem (((const RsSource *) reading->failed_sources->pdata[i])->path, job->argument,
                 reading->errors->pdata[i], self);
  for (guint i = 0; i < reading->runs->len; i++) {
    RsRun *run = reading->runs->pdata[i];
    note_precedence_above (self, run->files[0], reading->reader->precedence);
    add_run (self, run, job->argument);
  }
}

/* Returns the readings that have a run or an error. */
static GPtrArray *
read_job (Loader *self, const RsJob *job)
{
  const RsSource *first = job->sources->pdata[0];
  GPtrArray *readings =
      rs_job_read (job, &self->state, last_that_counts (self, job), self->loaded->warnings);
  for (guint i = readings->len; i-- > 0;) {
    const RsReading *reading = readings->pdata[i];
    if (job->reader == NULL && reading->runs->len + reading->errors->len > 0)
      g_hash_table_add (self->searched_with_result, (gpointer) first);
    if (reading->runs->len + reading->errors->len == 0 && reading->notice == NULL)
      g_ptr_array_remove_index (readings, i);
  }
  if (job->must_give_run && readings->len == 0) {
    g_autoptr (GError) error = rs_unrecognised_error (first);
    add_problem (first->path, job->argument, error, self);
  }
  return readings;
}

static void
warn_of_leaving_out (Loader *self, const RsJob *job)
{
  g_autofree char *text = g_strdup_printf (
      _ ("%s holds runs of another format, so its files of the format “%s” are left out. Name "
         "those files to open them."),
      job->folder, _ (job->reader->label));
  g_autofree char *printable = rs_text_printable (text);
  if (!g_ptr_array_find_with_equal_func (self->loaded->warnings, printable, g_str_equal, NULL))
    g_ptr_array_add (self->loaded->warnings, g_steal_pointer (&printable));
}

/* Does the job's work for the formats of one precedence. A text file is searched only once, for all
 * formats. The results of later formats wait in `readings` until their precedence comes up. */
static void
run_job_for_precedence (Loader *self, const RsJob *job, RsPrecedence turn, GPtrArray **readings)
{
  gboolean counts = turn <= last_that_counts (self, job);
  if (turn == (job->reader != NULL ? job->reader->precedence : RS_PRECEDENCE_FIRST)) {
    if (counts && !g_hash_table_contains (self->searched_with_result, job->sources->pdata[0]))
      *readings = read_job (self, job);
    else
      self->state.done_bytes += rs_job_size (job);
    if (!counts && turn == RS_PRECEDENCE_SECOND && !job->is_guess)
      warn_of_leaving_out (self, job);
  }
  while (*readings != NULL && (*readings)->len > 0) {
    const RsReading *reading = (*readings)->pdata[0];
    if (reading->reader->precedence != turn)
      break;
    if (counts)
      collect_results (self, job, reading);
    g_ptr_array_remove_index (*readings, 0);
  }
}

/* Runs the jobs that one path led to. */
static void
run_jobs (Loader *self, RsJob *const *jobs, guint n_jobs)
{
  GCancellable *cancellable = self->state.options.cancellable;
  g_autofree GPtrArray **readings = g_new0 (GPtrArray *, n_jobs);
  for (RsPrecedence turn = 0; turn <= RS_PRECEDENCE_LAST; turn++)
    for (guint i = 0; i < n_jobs && !g_cancellable_is_cancelled (cancellable); i++)
      run_job_for_precedence (self, jobs[i], turn, &readings[i]);
  for (guint i = 0; i < n_jobs; i++)
    g_clear_pointer (&readings[i], g_ptr_array_unref);
}

static gboolean
would_give_a_run (const Loader *self, const char *folder)
{
  RsLoadState state = { .options = { .cancellable = self->state.options.cancellable,
                                     .encoding = self->state.options.encoding } };
  g_autoptr (RsDiscovered) found =
      rs_discover ((const char *const[]){ folder, NULL }, FALSE, &state.options, NULL, NULL);
  for (guint i = 0; i < found->jobs->len; i++) {
    const RsJob *job = found->jobs->pdata[i];
    if (job->reader != NULL && !job->is_guess)
      return TRUE;
    g_autoptr (GPtrArray) readings = rs_job_read (job, &state, RS_PRECEDENCE_LAST, NULL);
    for (guint j = 0; j < readings->len; j++)
      if (((const RsReading *) readings->pdata[j])->runs->len > 0)
        return TRUE;
  }
  return FALSE;
}

static GError *
explain_empty_folder (const Loader *self, const RsPassedOver *passed_over)
{
  for (guint i = 0; i < passed_over->hidden_folders->len; i++)
    if (would_give_a_run (self, passed_over->hidden_folders->pdata[i]))
      return g_error_new (RS_ERROR, RS_ERROR_UNRECOGNISED,
                          _ ("the folder has timing files only in a hidden subfolder; open %s"),
                          (const char *) passed_over->hidden_folders->pdata[i]);
  if (passed_over->archive != NULL)
    return g_error_new (RS_ERROR, RS_ERROR_UNRECOGNISED,
                        _ ("the folder holds no timing files; if they are in the %s archive %s, "
                           "unpack it first"),
                        passed_over->archive->archive, passed_over->archive->path);
  return g_error_new_literal (RS_ERROR, RS_ERROR_UNRECOGNISED,
                              _ ("the folder holds no timing files"));
}

static void
refuse_if_empty (Loader *self, const char *path, guint argument, const RsPassedOver *passed_over)
{
  /* The folder's runs may have been loaded through another path. */
  RsPrecedence precedence = RS_PRECEDENCE_LAST;
  if (self->gave_result[argument] || find_precedence_in (self, path, &precedence))
    return;
  g_autoptr (GError) error = explain_empty_folder (self, passed_over);
  add_problem (path, argument, error, self);
}

static void
read_paths (Loader *self, const char *const *paths, gboolean are_one_run)
{
  const RsLoadOptions *options = &self->state.options;
  g_autoptr (RsDiscovered) found = rs_discover (paths, are_one_run, options, add_problem, self);
  for (guint i = 0; i < found->jobs->len; i++)
    self->state.total_bytes += rs_job_size (found->jobs->pdata[i]);
  RsJob *const *jobs = (RsJob *const *) found->jobs->pdata;
  for (guint first = 0, end = 0; first < found->jobs->len; first = end) {
    while (end < found->jobs->len && jobs[end]->argument == jobs[first]->argument)
      end++;
    run_jobs (self, jobs + first, end - first);
  }

  for (guint i = 0; paths[i] != NULL; i++)
    if (g_file_test (paths[i], G_FILE_TEST_IS_DIR))
      refuse_if_empty (self, paths[i], i, &g_array_index (found->passed_over, RsPassedOver, i));
}

static RsLoaded *
load (const char *const *paths, gboolean are_one_run, const RsLoadOptions *given)
{
  RsLoaded *loaded = g_new0 (RsLoaded, 1);
  loaded->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_run_unref);
  loaded->errors = g_ptr_array_new_with_free_func ((GDestroyNotify) g_error_free);
  loaded->failed_paths = g_ptr_array_new_with_free_func (g_free);
  loaded->warnings = g_ptr_array_new_with_free_func (g_free);
  g_autofree gboolean *gave_result = g_new0 (gboolean, g_strv_length ((GStrv) paths) + 1);
  g_autoptr (GHashTable) folder_precedences =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) searched_with_result = g_hash_table_new (NULL, NULL);
  Loader self = {
    .loaded = loaded,
    .gave_result = gave_result,
    .folder_precedences = folder_precedences,
    .searched_with_result = searched_with_result,
  };
  RsLoadOptions *options = &self.state.options;
  if (given != NULL)
    *options = *given;
  g_autofree gboolean *matched = NULL;
  if (options->classes != NULL && options->matched_classes == NULL)
    options->matched_classes = matched =
        g_new0 (gboolean, g_strv_length ((GStrv) options->classes));

  GError *error = NULL;
  if (rs_encoding_check_name (options->encoding, &error))
    read_paths (&self, paths, are_one_run);
  if (matched != NULL && g_hash_table_size (folder_precedences) > 0)
    rs_class_rules_warn (options->classes, matched, loaded->warnings);
  if (error != NULL || g_cancellable_set_error_if_cancelled (options->cancellable, &error)) {
    g_ptr_array_set_size (loaded->runs, 0);
    g_ptr_array_set_size (loaded->errors, 0);
    g_ptr_array_set_size (loaded->warnings, 0);
    g_ptr_array_add (loaded->errors, error);
  }
  return loaded;
}

RsLoaded *
rs_load_paths (const char *const *paths, const RsLoadOptions *options)
{
  return load (paths, FALSE, options);
}

RsLoaded *
rs_load_again (const char *const *files, const RsLoadOptions *options)
{
  return load (files, g_strv_length ((GStrv) files) > 1, options);
}

void
rs_loaded_free (RsLoaded *self)
{
  if (self == NULL)
    return;
  g_ptr_array_unref (self->runs);
  g_ptr_array_unref (self->errors);
  g_ptr_array_unref (self->failed_paths);
  g_ptr_array_unref (self->warnings);
  g_free (self);
}
