#include "base/paths.h"
#include "ui/application.h"

int
main (int argc, char **argv)
{
  piena_init_locale ();
  g_set_application_name ("Piena");

  g_autoptr (PienaApplication) application = piena_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
