/* What the loader does for every format: folders, links, advice, rules and progress. */
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "core/formats/class-rules.h"
#include "core/io/lines.h"
#include "support/cubex-writer.h"
#include "support/deflate.h"
#include "support/run-cli.h"
#include "support/tperf-writer.h"

#define RESULT "For delay count 100, time is 2.5e-01\n"

static GPtrArray *
load_run_paths (const char *path)
{
  g_autoptr (RsLoaded) loaded = rs_test_load_all (path);
  g_assert_cmpuint (loaded->errors->len, ==, 0);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < loaded->runs->len; i++)
    g_ptr_array_add (paths, g_strdup (((const RsRun *) loaded->runs->pdata[i])->path));
  return paths;
}

static void
test_folders (void)
{
  rs_test_write ("runs/10.log", RESULT, -1);
  const char *named = rs_test_write ("runs/9.log", RESULT, -1);
  rs_test_write ("runs/deeper/1.log", RESULT, -1);
  rs_test_write ("runs/.hidden.log", RESULT, -1);
  rs_test_write ("runs/notes.txt", "nothing", -1);
  rs_test_write ("runs/empty", "", -1);
  rs_test_write ("runs/cut.gz", "\x1f\x8b\x08\0\0", 5);
  g_assert_cmpint (symlink (".", rs_test_scratch_path ("runs/loop")), ==, 0);
  g_assert_cmpint (symlink ("nowhere", rs_test_scratch_path ("runs/dangling")), ==, 0);
  g_assert_cmpint (symlink ("9.log", rs_test_scratch_path ("runs/again")), ==, 0);
  g_assert_cmpint (mkfifo (rs_test_scratch_path ("runs/pipe"), 0600), ==, 0);

  g_autoptr (RsLoaded) loaded =
      rs_load_paths ((const char *const[]){ rs_test_scratch_path ("runs"), named, NULL }, NULL);
  static const char *const names[] = { "9.log", "10.log", "1.log" };
  g_assert_cmpuint (loaded->runs->len, ==, G_N_ELEMENTS (names));
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_cmpstr (((const RsRun *) loaded->runs->pdata[i])->name, ==, names[i]);
  g_assert_cmpuint (loaded->errors->len, ==, 1);
  g_assert_true (g_str_has_suffix (loaded->failed_paths->pdata[0], "cut.gz"));
}

/* Root may read any file, so it loads as another user. */
static RsLoaded *
load_without_privileges (const char *name)
{
  const uid_t nobody = 65534;
  const char *const paths[] = { rs_test_scratch_path (name), NULL };
  uid_t user = geteuid ();
  g_assert_cmpint (seteuid (user == 0 ? nobody : user), ==, 0);
  RsLoaded *loaded = rs_load_paths (paths, NULL);
  g_assert_cmpint (seteuid (user), ==, 0);
  return loaded;
}

static void
set_mode (const char *name, int mode)
{
  g_assert_cmpint (g_chmod (rs_test_scratch_path (name), mode), ==, 0);
}

static void
test_unreadable_entries (void)
{
  rs_test_write ("runs/job.log", RESULT, -1);
  rs_test_write ("runs/core", "private", -1);
  g_assert_cmpint (g_mkdir (rs_test_scratch_path ("runs/lost+found"), 0), ==, 0);
  set_mode ("runs/core", 0);
  set_mode ("runs/job.log", 0644);
  set_mode ("runs", 0755);
  set_mode (".", 0755);

  /* They may hold runs, so a check over the folder must not pass without them. */
  g_autoptr (RsLoaded) loaded = load_without_privileges ("runs");
  g_assert_cmpuint (loaded->runs->len, ==, 1);
  g_assert_cmpuint (loaded->errors->len, ==, 2);
  rs_assert_matches (((GError *) loaded->errors->pdata[0])->message,
                     "*runs/core: Permission denied");
  rs_assert_matches (((GError *) loaded->errors->pdata[1])->message,
                     "*/lost+found: *Permission denied");
  set_mode ("runs/lost+found", 0700);
}

static void
test_refusals (void)
{
  g_assert_cmpint (mkfifo (rs_test_scratch_path ("pipe"), 0600), ==, 0);
  rs_test_assert_refused (rs_test_scratch_path ("pipe"), "*not a regular file*");
  rs_test_assert_refused (rs_test_scratch_path ("missing"), "*No such file*");
  rs_test_assert_refused (rs_test_write ("folder/empty", "", -1), "*the file is empty");
  rs_test_assert_refused (rs_test_write ("folder/notes", "words\n", -1), "*not a timing file*");
  rs_test_assert_refused (rs_test_scratch_path ("folder"), "*holds no timing files");
}

static void
test_named_after_its_folder (void)
{
  rs_test_write ("runs/good.log", RESULT, -1);
  const char *foreign = rs_test_write ("runs/notes.txt", "nothing", -1);
  const char *empty = rs_test_write ("runs/empty", "", -1);
  g_autoptr (RsLoaded) loaded = rs_load_paths (
      (const char *const[]){ rs_test_scratch_path ("runs"), foreign, empty, NULL }, NULL);
  g_assert_cmpuint (loaded->runs->len, ==, 1);
  g_assert_cmpuint (loaded->errors->len, ==, 2);
}

static void
make_link (const char *target, const char *name)
{
  g_assert_cmpint (symlink (target, rs_test_scratch_path (name)), ==, 0);
}

static void
test_folder_of_links (void)
{
  rs_test_write ("store/a/job.log", RESULT, -1);
  rs_test_write ("store/neighbour/job.log", RESULT, -1);
  rs_test_write ("links/real/job.log", RESULT, -1);
  make_link ("../store/a", "links/first");
  make_link ("../store/a", "links/first-again");
  make_link ("real", "links/latest");
  make_link ("..", "links/up");
  make_link ("..", "store/a/up");
  g_autoptr (GPtrArray) paths = load_run_paths (rs_test_scratch_path ("links"));
  g_assert_cmpuint (paths->len, ==, 2);
  g_assert_true (g_str_has_suffix (paths->pdata[0], "links/real/job.log"));
  g_assert_true (g_str_has_suffix (paths->pdata[1], "links/first/job.log"));
}

static void
test_hidden_subfolder (void)
{
  rs_test_write ("project/.git/config", "[core]\n", -1);
  rs_test_assert_refused (rs_test_scratch_path ("project"), "*holds no timing files");
  rs_test_write ("project/src/.trials/0/job.log", RESULT, -1);
  rs_test_assert_refused (rs_test_scratch_path ("project"),
                          "*only in a hidden subfolder; open */project/src/.trials");
  g_autoptr (RsRun) run = rs_test_load (rs_test_scratch_path ("project/src/.trials"));
  g_assert_cmpstr (run->name, ==, "job.log");
}

static void
test_archives (void)
{
  static const char *const starts[][2] = {
    { "zip", "PK\3\4" },       { "xz", "\3757zXZ" },   { "zstd", "\x28\xB5\x2F\xFD" },
    { "bzip2", "BZh91AY&SY" }, { "7z", "7z\xBC\xAF" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (starts); i++) {
    /* An archive may hold its members as they are, and must not pass for one of them. */
    g_autofree char *content = g_strconcat (starts[i][1], "\n" RESULT, NULL);
    g_autofree char *pattern = g_strdup_printf ("*archive (%s); unpack it first", starts[i][0]);
    rs_test_assert_refused (rs_test_write ("packed", content, -1), pattern);
  }
  g_autoptr (GByteArray) tar = g_byte_array_new ();
  rs_test_tar_add (tar, "job.log", RESULT, strlen (RESULT));
  rs_test_assert_refused (rs_test_write_gzipped ("mail/runs.tgz", tar->data, tar->len),
                          "*archive (tar); unpack it first");
  rs_test_assert_refused (rs_test_scratch_path ("mail"), "*tar archive */mail/runs.tgz, unpack*");

  g_autofree char *padding = g_strnfill (256, ' ');
  g_autofree char *log = g_strconcat (padding, "mustard\n" RESULT, NULL);
  g_autoptr (RsRun) run = rs_test_load (rs_test_write ("mail/job.log", log, -1));
  g_autoptr (RsRun) beside_archive = rs_test_load (rs_test_scratch_path ("mail"));
  g_assert_cmpstr (beside_archive->path, ==, run->path);
}

static void
test_unrelated_files (void)
{
  rs_test_write ("runs/job.log", RESULT, -1);
  g_autoptr (GString) json = g_string_new ("{\"i\":[1,2],\"x\":0.5},");
  while (json->len <= RS_MAX_LINE_LENGTH)
    g_string_append_len (json, json->str, (gssize) json->len);
  rs_test_write ("runs/mesh.json", json->str, (gssize) json->len);
  g_autoptr (GByteArray) chatter = rs_test_gzip_bomb ("", 0, "converged\n", 10, 2000000000);
  const char *repetitive = rs_test_write ("runs/solver.log.gz", chatter->data, chatter->len);
  rs_test_write ("runs/unfinished.log.gz", chatter->data, 2000);

  g_autoptr (RsLoaded) loaded = rs_test_load_all (rs_test_scratch_path ("runs"));
  g_assert_cmpuint (loaded->runs->len, ==, 1);
  g_assert_cmpuint (loaded->errors->len, ==, 0);
  g_assert_cmpuint (loaded->warnings->len, ==, 2);
  g_assert_true (g_pattern_match_simple ("*solver.log.gz was not searched to its end: *inflates*",
                                         loaded->warnings->pdata[0]));
  rs_test_assert_refused (repetitive, "*inflates to over*");

  /* A file that has shown a result is no longer unrelated. */
  g_autoptr (GByteArray) log =
      rs_test_gzip_bomb (RESULT, strlen (RESULT), "converged\n", 10, 2000000000);
  rs_test_write ("other/job.log.gz", log->data, log->len);
  g_autoptr (RsLoaded) other = rs_test_load_all (rs_test_scratch_path ("other"));
  g_assert_cmpuint (other->errors->len, ==, 1);
  g_assert_true (g_str_has_suffix (other->failed_paths->pdata[0], "job.log.gz"));
}

/* Holding the only reference to the run before shows that the loader has let go of it. */
static void
keep_last_run (RsRun *run, gpointer data)
{
  GPtrArray *taken = data;
  if (taken->len > 0)
    g_assert_cmpint (((const RsRun *) taken->pdata[taken->len - 1])->refs, ==, 1);
  g_ptr_array_add (taken, rs_run_ref (run));
}

static void
test_take_run (void)
{
  const char *first = rs_test_write ("runs/1.log", RESULT, -1);
  rs_test_write ("runs/2.log", RESULT, -1);
  rs_test_write ("runs/3.log", RESULT, -1);
  g_autoptr (GPtrArray) taken = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_run_unref);
  const char *const paths[] = { first, rs_test_scratch_path ("runs"), NULL };
  g_autoptr (RsLoaded) loaded =
      rs_load_paths (paths, &(RsLoadOptions){ .take_run = keep_last_run, .take_run_data = taken });
  g_assert_cmpuint (taken->len, ==, 3);
  g_assert_cmpuint (loaded->runs->len + loaded->errors->len, ==, 0);
}

static void
test_exact_classes (void)
{
  gboolean matched[1] = { FALSE };
  const RsLoadOptions options = {
    .classes = (const char *const[]){ "put(*)=io", NULL },
    .matched_classes = matched,
    .exact_classes = (const char *const[]){ "put(char *)=mpi", "operator==other", NULL },
  };
  g_assert_cmpstr (rs_class_rules_choose_part (&options, "operator="), ==, "other");
  g_assert_null (rs_class_rules_choose_part (&options, "get(char *)"));
  g_assert_false (matched[0]);
  g_assert_cmpstr (rs_class_rules_choose_part (&options, "put(char *)"), ==, "mpi");
  g_assert_cmpstr (rs_class_rules_choose_part (&options, "put(char *, int, double *)"), ==, "io");
  g_assert_true (matched[0]);
}

static const char *
write_profile (const char *path, const char *timer)
{
  g_autofree char *text = g_strdup_printf ("1 templated_functions_MULTI_TIME\n"
                                           "# Name Calls Subrs Excl Incl ProfileCalls\n"
                                           "\"%s\" 1 0 5 5 0 GROUP=\"TAU_DEFAULT\"\n0 aggregates\n",
                                           timer);
  return rs_test_write (path, text, -1);
}

static void
test_unmatched_class (void)
{
  const char *const paths[] = { write_profile ("a/profile.0.0.0", "solve"),
                                write_profile ("b/profile.0.0.0", "dump"), NULL };
  RsLoadOptions options = { .classes = (const char *const[]){ "du*=io", "slove=mpi", NULL } };
  g_autoptr (RsLoaded) loaded = rs_load_paths (paths, &options);
  g_assert_cmpuint (loaded->runs->len, ==, 2);
  g_assert_cmpuint (loaded->warnings->len, ==, 1);
  g_assert_nonnull (strstr (loaded->warnings->pdata[0], "“slove=mpi” matches no region"));

  options.matched_classes = (gboolean[]){ FALSE, FALSE };
  g_autoptr (RsLoaded) one_of_several = rs_load_paths (paths + 1, &options);
  g_assert_cmpuint (one_of_several->warnings->len, ==, 0);
  g_assert_true (options.matched_classes[0] && !options.matched_classes[1]);
}

static void
note_progress (double fraction, const char *path, gpointer data)
{
  double *last = data;
  g_assert_cmpfloat (fraction, >, *last);
  g_assert_cmpfloat (fraction, <=, 1);
  *last = fraction;
}

static void
test_progress_rises (void)
{
  RsTestTperf file = rs_test_tperf_default (20000);
  g_autofree char *text = rs_test_tperf_text (&file);
  const char *const paths[] = { rs_test_write ("a", text, -1), rs_test_write ("b", text, -1),
                                NULL };
  double last = 0;
  g_autoptr (RsLoaded) loaded =
      rs_load_paths (paths, &(RsLoadOptions){ .progress = note_progress, .progress_data = &last });
  g_assert_cmpuint (loaded->runs->len, ==, 2);
  g_assert_cmpfloat (last, >, 0.75);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/loader/folders", test_folders);
  g_test_add_func ("/loader/unreadable-entries", test_unreadable_entries);
  g_test_add_func ("/loader/refusals", test_refusals);
  g_test_add_func ("/loader/named-after-its-folder", test_named_after_its_folder);
  g_test_add_func ("/loader/folder-of-links", test_folder_of_links);
  g_test_add_func ("/loader/hidden-subfolder", test_hidden_subfolder);
  g_test_add_func ("/loader/archives", test_archives);
  g_test_add_func ("/loader/unrelated-files", test_unrelated_files);
  g_test_add_func ("/loader/take-run", test_take_run);
  g_test_add_func ("/loader/exact-classes", test_exact_classes);
  g_test_add_func ("/loader/unmatched-class", test_unmatched_class);
  g_test_add_func ("/loader/progress-rises", test_progress_rises);
  return g_test_run ();
}
