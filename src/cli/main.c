#include <glib/gi18n.h>
#include <signal.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/loading.h"
#include "config.h"
#include "core/base/install.h"

static const RsCommand *const commands[] = {
  &rs_runs_command,           &rs_tree_command,         &rs_values_command,
  &rs_steps_command,          &rs_findings_command,     &rs_report_command,
  &rs_compare_command,        &rs_scaling_command,      &rs_plot_icicle_command,
  &rs_plot_breakdown_command, &rs_plot_steps_command,   &rs_plot_ranks_command,
  &rs_plot_compare_command,   &rs_plot_scaling_command,
};

static void
print_help (FILE *stream)
{
  fprintf (stream, "%s\n\n%s\n",
           _ ("Usage: rankscope-cli COMMAND [OPTION…] RUN… [--format text|csv|json] [-o FILE]"),
           _ ("Shows where the time of parallel runs went. A RUN is a timing file, or a folder of "
              "them."));
  fprintf (
      stream, "%s\n",
      _ ("An interval is a timed part of the program, such as a function, a loop or a phase."));
  fprintf (stream, "\n%s\n", _ ("Commands:"));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  %-16s%s\n", commands[i]->name, _ (commands[i]->summary));
  fprintf (stream, "\n%s\n", _ ("Examples:"));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  rankscope-cli %.*s\n", (int) strcspn (commands[i]->examples, "\n"),
             commands[i]->examples);
  fprintf (
      stream, "\n%s\n%s\n",
      _ ("“rankscope-cli COMMAND --help” lists a command's options; --version prints the version."),
      _ ("Exit status: 0 done, 1 a file could not be read or written, 2 wrong usage, 3 "
         "--fail-above exceeded."));
}

/* How many of the words name this command, or 0. */
static guint
match (const RsCommand *command, char **words)
{
  g_auto (GStrv) name = g_strsplit (command->name, " ", -1);
  guint n = 0;
  for (; name[n] != NULL; n++)
    if (g_strcmp0 (name[n], words[n]) != 0)
      return 0;
  return n;
}

static gboolean
asks_for_help (const char *word)
{
  return word != NULL &&
         g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, word);
}

static RsExitStatus
answer_without_command (char **words)
{
  if (asks_for_help (words[0]) || (g_strcmp0 (words[0], "plot") == 0 && asks_for_help (words[1]))) {
    print_help (stdout);
    return RS_EXIT_DONE;
  }
  if (g_strcmp0 (words[0], "--version") == 0) {
    puts ("rankscope-cli " RS_VERSION);
    return RS_EXIT_DONE;
  }
  if (words[0] == NULL)
    print_help (stderr);
  else if (g_str_equal (words[0], "plot"))
    rs_print_message (
        _ ("name a chart after “plot”: icicle, breakdown, steps, ranks, compare or scaling"));
  else if (words[0][0] == '-' || g_file_test (words[0], G_FILE_TEST_EXISTS))
    rs_print_message (_ ("a command such as “tree” or “findings” must come before “%s”; see "
                         "“rankscope-cli --help”"),
                      words[0]);
  else
    rs_print_message (_ ("unknown command “%s”; see “rankscope-cli --help”"), words[0]);
  return RS_EXIT_USAGE;
}

/* GLib would turn the help's punctuation into question marks where the locale is not UTF-8. */
static void
print_as_is (const char *text)
{
  fputs (text, stdout);
}

int
main (int argc, char **argv)
{
  rs_set_up_locale ();
  g_set_print_handler (print_as_is);
  /* Passing a file size limit is then a write error, which is reported and cleaned up. */
  signal (SIGXFSZ, SIG_IGN);

  /* "help tree" means "tree --help". */
  if (argc > 2 && g_str_equal (argv[1], "help")) {
    memmove (argv + 1, argv + 2, (gsize) (argc - 2) * sizeof *argv);
    argv[argc - 1] = (char *) "--help";
  }
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    guint n_words = match (commands[i], argv + 1);
    if (n_words == 0)
      continue;
    g_autoptr (RsInvocation) invocation = rs_invocation_new (commands[i], argv + n_words);
    commands[i]->run (invocation);
    rs_invocation_warn_of_unused_classes (invocation);
    /* Damage also explains a command that found nothing to write. */
    rs_invocation_check_values (invocation);
    return (int) invocation->status;
  }
  return (int) answer_without_command (argv + 1);
}
