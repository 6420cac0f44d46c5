#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>

#include "config.h"
#include "core/base/install.h"
#include "core/base/text.h"
#include "probe/commands.h"

RsProbeStatus
rs_probe_complain (RsProbeStatus status, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *printable = rs_text_printable (message);
  fprintf (stderr, "rankscope-probe: %s\n", printable);
  return status;
}

gboolean
rs_probe_parse (GStrv *arguments, const char *parameters, const char *summary,
                const GOptionEntry *entries, gpointer data)
{
  g_autofree char *name = g_strconcat ("rankscope-probe ", (*arguments)[0], NULL);
  g_set_prgname (name);
  g_autoptr (GOptionContext) context = g_option_context_new (parameters);
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, data, NULL);
  g_option_context_set_main_group (context, group);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_set_translation_domain (context, GETTEXT_PACKAGE);
  g_option_context_set_summary (context, summary);

  g_autoptr (GError) error = NULL;
  if (!g_option_context_parse_strv (context, arguments, &error))
    rs_probe_complain (RS_PROBE_USAGE, "%s", error->message);
  return error == NULL;
}

static const char *
help_text (void)
{
  return _ (
      "Usage: rankscope-probe COMMAND [OPTION…]\n"
      "\n"
      "Checks whether timings taken on this machine can be trusted.\n"
      "\n"
      "Commands:\n"
      "  timers       Measure and check the clocks\n"
      "  allreduce    Time rounds of a delay and an MPI allreduce\n"
      "\n"
      "Examples:\n"
      "  rankscope-probe timers\n"
      "  mpirun -n 4 rankscope-probe allreduce -delaycount 80000 >> base.log\n"
      "  mpirun -n 4 rankscope-probe allreduce --rounds 5000 --record noise\n"
      "\n"
      "“rankscope-probe COMMAND --help” lists a command's options; --version prints the "
      "version.\n"
      "Exit status: 0 done, 1 a check failed or a file could not be written, 2 wrong usage.\n");
}

static RsProbeStatus
run (GStrv *arguments)
{
  const char *command = (*arguments)[0];
  if (command == NULL) {
    fputs (help_text (), stderr);
    return RS_PROBE_USAGE;
  }
  if (g_str_equal (command, "timers"))
    return rs_probe_timers (arguments);
  if (g_str_equal (command, "allreduce"))
#if RS_HAVE_MPI
    return rs_probe_allreduce (arguments);
#else
    return rs_probe_complain (RS_PROBE_FAILED, _ ("allreduce needs MPI, and this build has none"));
#endif

  if (g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, command))
    g_print ("%s", help_text ());
  else if (g_str_equal (command, "--version"))
    g_print ("rankscope-probe " RS_VERSION "\n");
  else
    return rs_probe_complain (RS_PROBE_USAGE,
                              _ ("unknown command “%s”; see “rankscope-probe --help”"), command);
  return RS_PROBE_DONE;
}

/* Batch jobs often run in the C locale, where GLib would print "µs" as "?s". */
static void
print_as_is (const char *text)
{
  fputs (text, stdout);
  fflush (stdout);
}

int
main (int argc, char **argv)
{
  rs_set_up_locale ();
  g_set_print_handler (print_as_is);
  /* Passing a file size limit is then a write error, which is reported and cleaned up. */
  signal (SIGXFSZ, SIG_IGN);
  g_auto (GStrv) arguments = g_strdupv (argv + 1);
  RsProbeStatus status = run (&arguments);
  if (fflush (stdout) != 0 || ferror (stdout))
    status = rs_probe_complain (RS_PROBE_FAILED, _ ("could not write the results"));
  return (int) status;
}
