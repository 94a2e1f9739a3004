#include "base/paths.h"
#include "ui/application.h"

#include <signal.h>

int
main (int argc, char **argv)
{
  piena_init_locale ();
  /* Past a limit on file sizes, writing fails like on a full disk instead of ending the program. */
  signal (SIGXFSZ, SIG_IGN);
  g_set_application_name ("Piena");

  g_autoptr (PienaApplication) application = piena_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
