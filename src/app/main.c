#include <signal.h>

#include "app/application.h"
#include "core/base/install.h"

int
main (int argc, char **argv)
{
  rs_set_up_locale ();
  /* Exceeding the limit on file size then gives a write error, which is reported and cleaned up,
   * and does not kill the program. */
  signal (SIGXFSZ, SIG_IGN);
  g_autoptr (GApplication) application = rs_application_new ();
  return g_application_run (application, argc, argv);
}
