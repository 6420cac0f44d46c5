/* An output file appears whole or not at all, and never replaces an input. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/io/output.h"
#include "support/run-cli.h"

#define SCRATCH rs_test_scratch_path ("")
#define RUN rs_test_project_path ("data/examples/mixed.4.sts.gz+")
#define EARLIER "earlier\n"

static char *
content_of (const char *name, gsize *length)
{
  char *content = NULL;
  g_assert_true (g_file_get_contents (rs_test_scratch_path (name), &content, length, NULL));
  return content;
}

static void
assert_holds (const char *name, const char *pattern)
{
  g_autofree char *content = content_of (name, NULL);
  rs_assert_matches (content, pattern);
}

static guint
count_files (void)
{
  g_autoptr (GDir) folder = g_dir_open (SCRATCH, 0, NULL);
  guint n = 0;
  while (g_dir_read_name (folder) != NULL)
    n++;
  return n;
}

static void
write_to (const char *command, const char *output, const char *complaint)
{
  g_auto (RsPrinted) printed =
      rs_run_cli (SCRATCH, complaint != NULL, "%s '%s' -o %s", command, RUN, output);
  rs_assert_matches (printed.err, complaint != NULL ? complaint : "");
}

static void
test_format_follows_the_name (void)
{
  write_to ("tree", "a.CSV", NULL);
  assert_holds ("a.CSV", "interval,parent,*");
  write_to ("tree", "a.json", NULL);
  assert_holds ("a.json", "[\n  {\"interval\": 0,*");
  write_to ("tree --format text", "a.json", NULL);
  assert_holds ("a.json", "*#  Interval*");
  write_to ("report --format text", "a.html", NULL);
  assert_holds ("a.html", "mixed*");
  g_assert_cmpuint (count_files (), ==, 3);
}

static void
test_images (void)
{
  write_to ("plot breakdown --size 640x300", "a.png", NULL);
  gsize length = 0;
  g_autofree char *png = content_of ("a.png", &length);
  g_assert_cmpmem (png + 12, 12, "IHDR\0\0\x02\x80\0\0\x01\x2c", 12);
  g_assert_cmpmem (png + length - 8, 4, "IEND", 4);
  write_to ("plot ranks --kind heatmap --size 640x300", "a.svg", NULL);
  assert_holds ("a.svg", "<?xml*<svg*viewBox=\"0 0 640 300\"*</svg>\n");
  write_to ("plot ranks --kind distribution", "a.pdf", NULL);
  g_autofree char *pdf = content_of ("a.pdf", &length);
  g_assert_true (g_str_has_prefix (pdf, "%PDF-"));
  g_assert_cmpstr (pdf + length - 6, ==, "%%EOF\n");
}

static void
test_sizes_on_paper (void)
{
  write_to ("plot breakdown --size 3.5x2in --dpi 254", "a.png", NULL);
  g_autofree char *png = content_of ("a.png", NULL);
  g_assert_cmpmem (png + 12, 12, "IHDR\0\0\x03\x79\0\0\x01\xfc", 12);
  g_assert_cmpmem (png + 37, 13, "pHYs\0\0\x27\x10\0\0\x27\x10\x01", 13);
  write_to ("plot breakdown --size one-column", "a.svg", NULL);
  assert_holds ("a.svg", "*<svg*width=\"243.779*pt\" height=\"170.078*pt\"*");
}

static void
test_wording (void)
{
  static const char *const options[] = {
    "",       "--title Mine", "--subtitle ''", "--font-size 9", "--rename 'User work=Computing'",
    "--top 1"
  };
  g_autoptr (GHashTable) pictures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (options); i++) {
    g_autofree char *command = g_strconcat ("plot breakdown --size one-column ", options[i], NULL);
    write_to (command, "a.svg", NULL);
    g_assert_true (g_hash_table_add (pictures, content_of ("a.svg", NULL)));
  }
  write_to ("plot breakdown --kind hotspots --top 1", "a.csv", NULL);
  g_autoptr (GPtrArray) rows = rs_test_read_csv (rs_test_scratch_path ("a.csv"));
  g_assert_cmpuint (rows->len, ==, 1);
  g_assert_cmpstr (rs_test_cell (rows->pdata[0], "unit"), ==, "s");
}

static void
test_renaming_spares_the_axes (void)
{
  /* The run takes 109 ms, so its axis has a tick at 100. */
  g_autofree char *other = g_shell_quote (RUN);
  g_autofree char *renamed =
      g_strconcat ("plot compare --label 100 --label b --rename 100=a ", other, NULL);
  g_autofree char *labelled = g_strconcat ("plot compare --label a --label b ", other, NULL);
  write_to (renamed, "renamed.png", NULL);
  write_to (labelled, "labelled.png", NULL);
  gsize size = 0;
  gsize expected_size = 0;
  g_autofree char *picture = content_of ("renamed.png", &size);
  g_autofree char *expected = content_of ("labelled.png", &expected_size);
  g_assert_cmpmem (picture, size, expected, expected_size);
}

static void
test_link_to_a_new_file (void)
{
  g_assert_cmpint (symlink ("../second", rs_test_scratch_path ("folder/first.csv")), ==, 0);
  g_assert_cmpint (symlink ("new", rs_test_scratch_path ("second")), ==, 0);
  write_to ("runs", "folder/first.csv", NULL);
  assert_holds ("new", "file,format,*");
  g_assert_true (g_file_test (rs_test_scratch_path ("folder/first.csv"), G_FILE_TEST_IS_SYMLINK));

  g_assert_cmpint (symlink ("circle", rs_test_scratch_path ("circle")), ==, 0);
  g_auto (RsPrinted) printed = rs_run_cli (SCRATCH, 1, "runs %s -o circle", RUN);
  rs_assert_matches (printed.err, "*circle: cannot write: *");
}

static void
test_keeps_links_and_modes (void)
{
  g_assert_cmpint (g_chmod (rs_test_write ("real", EARLIER, -1), 0640), ==, 0);
  g_assert_cmpint (symlink ("real", rs_test_scratch_path ("link.csv")), ==, 0);
  write_to ("runs", "link.csv", NULL);
  assert_holds ("real", "file,format,*");
  GStatBuf status;
  g_assert_cmpint (g_stat (rs_test_scratch_path ("real"), &status), ==, 0);
  g_assert_cmpint (status.st_mode & 0777, ==, 0640);
}

static void
test_appends_to_standard_output (void)
{
  const char *words[] = { "/bin/sh",
                          "-c",
                          "\"$0\" runs \"$1\" -o /dev/stdout >> log",
                          g_test_get_filename (G_TEST_BUILT, "src/cli/rankscope-cli", NULL),
                          RUN,
                          NULL };
  rs_test_write ("log", EARLIER, -1);
  g_assert_true (
      g_spawn_sync (SCRATCH, (char **) words, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL));
  assert_holds ("log", EARLIER "File *");
}

static void
test_spares_inputs (void)
{
  static const char *const cases[] = {
    "runs in/good -o in/good", "runs in -o in/good",          "report in/good -o link",
    "runs in -o in/damaged",   "runs in/good notes -o notes",
  };
  rs_test_write ("in/good", "For delay count 100, time is 2.5e-01\n", -1);
  rs_test_write ("in/damaged", "\x1f\x8b\x08", -1);
  rs_test_write ("notes", EARLIER, -1);
  g_assert_cmpint (symlink ("in/good", rs_test_scratch_path ("link")), ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (RsPrinted) printed = rs_run_cli (SCRATCH, 1, "%s", cases[i]);
    rs_assert_matches (printed.err, "*it is one of the files being read\n");
  }
  assert_holds ("in/good", "For delay*");
  assert_holds ("in/damaged", "\x1f\x8b\x08");
  assert_holds ("notes", EARLIER);
}

static void
test_full_disk (void)
{
  static const char *const cases[][2] = {
    { "values", "a.csv" },         { "report", "a.txt" },     { "report -c 1", "a.gz" },
    { "plot breakdown", "a.png" }, { "plot ranks", "a.svg" }, { "plot ranks", "a.pdf" },
  };
  write_to ("runs", "/dev/full", "*/dev/full: cannot write: No space left on device\n");
  write_to ("values", "/dev/full", "*/dev/full: cannot write: No space left on device\n");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    struct rlimit usual;
    rs_test_write (cases[i][1], EARLIER, -1);
    /* The limit would also cut this test's own output, so only the child's run lies under it. */
    g_assert_cmpint (getrlimit (RLIMIT_FSIZE, &usual), ==, 0);
    g_assert_cmpint (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1000, usual.rlim_max }), ==, 0);
    g_auto (RsPrinted) printed =
        rs_run_cli (SCRATCH, 1, "%s '%s' -o %s", cases[i][0], RUN, cases[i][1]);
    g_assert_cmpint (setrlimit (RLIMIT_FSIZE, &usual), ==, 0);
    rs_assert_matches (printed.err, "*cannot write: File too large\n");
    assert_holds (cases[i][1], EARLIER);
    g_assert_cmpuint (count_files (), ==, i + 1);
  }
}

/* In a child, which gives up being root, since nothing is read-only to root. */
static gboolean
may_replace (const char *path)
{
  const uid_t nobody = 65534;
  pid_t child = fork ();
  if (child == 0) {
    if (geteuid () == 0 && setuid (nobody) != 0)
      abort ();
    RsOutput *output = rs_output_open (path, NULL, NULL);
    _exit (output != NULL && rs_output_commit (output, NULL));
  }
  int status = 0;
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_true (WIFEXITED (status));
  return WEXITSTATUS (status);
}

static void
test_read_only (void)
{
  write_to ("runs", "missing/a.csv", "*missing/a.csv: cannot write: No such file*");
  const char *path = rs_test_write ("a.csv", EARLIER, -1);
  g_assert_cmpint (g_chmod (SCRATCH, 0777) | g_chmod (path, 0444), ==, 0);
  g_assert_false (may_replace (path));
  g_assert_cmpint (g_chmod (SCRATCH, 0555) | g_chmod (path, 0666), ==, 0);
  g_assert_false (may_replace (path));
  assert_holds ("a.csv", EARLIER);
  g_assert_cmpint (g_chmod (SCRATCH, 0777), ==, 0);
  g_assert_true (may_replace (path));
}

static void
test_killed_while_writing (void)
{
  const char *path = rs_test_write ("a.csv", EARLIER, -1);
  pid_t child = fork ();
  if (child == 0) {
    FILE *stream = rs_output_get_stream (rs_output_open (path, NULL, NULL));
    fputs ("half a table", stream);
    fflush (stream);
    raise (SIGKILL);
  }
  int status = 0;
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_true (WIFSIGNALED (status) && WTERMSIG (status) == SIGKILL);
  assert_holds ("a.csv", EARLIER);

  /* Where the file system has nameless files, not even a hidden one is left. */
  int nameless = open (SCRATCH, O_TMPFILE | O_WRONLY, 0600);
  if (nameless >= 0) {
    close (nameless);
    g_assert_cmpuint (count_files (), ==, 1);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/output/format-follows-the-name", test_format_follows_the_name);
  g_test_add_func ("/output/images", test_images);
  g_test_add_func ("/output/sizes-on-paper", test_sizes_on_paper);
  g_test_add_func ("/output/wording", test_wording);
  g_test_add_func ("/output/renaming-spares-the-axes", test_renaming_spares_the_axes);
  g_test_add_func ("/output/link-to-a-new-file", test_link_to_a_new_file);
  g_test_add_func ("/output/keeps-links-and-modes", test_keeps_links_and_modes);
  g_test_add_func ("/output/appends-to-standard-output", test_appends_to_standard_output);
  g_test_add_func ("/output/spares-inputs", test_spares_inputs);
  g_test_add_func ("/output/full-disk", test_full_disk);
  g_test_add_func ("/output/read-only", test_read_only);
  g_test_add_func ("/output/killed-while-writing", test_killed_while_writing);
  return g_test_run ();
}
