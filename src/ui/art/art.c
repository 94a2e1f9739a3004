#include "ui/art/art-commands.h"
#include "ui/features.h"

void
piena_art_attach (PienaWindow *window)
{
  piena_import_commands_attach (window);
  piena_element_commands_attach (window);
  piena_palette_commands_attach (window);
  piena_background_commands_attach (window);
}
