#include "ui/tools/map-commands.h"

#include "ui/shell/commands.h"
#include "ui/tools/extent-dialog.h"
#include "ui/tools/go-to-cell.h"
#include "ui/tools/solid-dialog.h"

#include <glib/gi18n.h>

static gboolean
has_cells (PienaPage *page)
{
  return !piena_cells_is_empty (piena_editor_get_cells (piena_page_get_editor (page)));
}

static void
crop (PienaWindow *window, PienaPage *page)
{
  PienaMap *map = piena_page_get_map (page);
  PienaMargins margins = piena_margins_around (map, piena_editor_get_cells (piena_page_get_editor (page)));
  g_autoptr (GError) error = NULL;
  PienaExtent extent;

  if (piena_extent_from_margins (map, margins, &extent, &error))
    piena_page_set_extent (page, &extent, _ ("Crop Map"));
  else
    piena_window_say (window, error->message);
}

static const PienaCommand commands[] = {
  { "resize-map", N_ ("_Resize Map…"), "map.size", NULL, .run = piena_extent_dialog_resize },
  { "crop-map", N_ ("Crop to _Selection"), "map.size", NULL, crop, .enabled = has_cells },
  { "shift-map", N_ ("Shif_t Contents…"), "map.size", NULL, .run = piena_extent_dialog_shift },
  { "go-to-cell", N_ ("_Go to Cell…"), "map.size", "<Control>l", .run = piena_go_to_cell },
  { "what-blocks", N_ ("What Bl_ocks…"), "map.properties", NULL, .run = piena_solid_dialog_present },
};

void
piena_map_commands_attach (PienaWindow *window)
{
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
}
