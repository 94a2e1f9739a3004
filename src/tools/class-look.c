#include "tools/class-look.h"

static gboolean
gives_class (PienaMap *map, const PienaElement *element, const PienaClass *class)
{
  return element && element->class_name
         && piena_definitions_find_class (piena_map_get_definitions (map), element->class_name) == class;
}

PienaTile
piena_editor_find_class_look (PienaEditor *editor, const char *name)
{
  PienaMap *map = piena_editor_get_map (editor);
  const PienaClass *class = piena_definitions_find_class (piena_map_get_definitions (map), name);
  const GArray *chosen = piena_editor_get_tiles (editor);
  const PienaElement *element;
  PienaPalette *palette;

  for (guint i = 0; class && i < chosen->len; i++)
    if (gives_class (map, piena_map_get_element (map, g_array_index (chosen, PienaTile, i)), class))
      return g_array_index (chosen, PienaTile, i);
  for (guint i = 0; class && (palette = piena_map_get_nth_palette (map, i)); i++)
    for (guint j = 0; (element = piena_palette_get_nth (palette, j)); j++)
      if (gives_class (map, element, class))
        return piena_tile_make (piena_palette_get_slot (palette), element->id);
  return 0;
}
