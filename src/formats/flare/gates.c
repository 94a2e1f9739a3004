#include "formats/flare/gates.h"

#include "formats/flare-mod/values.h"
#include "formats/flare/collision.h"
#include "formats/flare/keys.h"
#include "play/walk/walk-grid.h"

#include <glib/gi18n-lib.h>

#define MAX_SCRIPTS 256

typedef struct
{
  PienaMap *map;
  const PienaFlareMods *mods;
  PienaWalkGrid *walk;
  PienaCells *opened;
  GHashTable *scripts; /* the paths of those that have been read */
} Search;

/* The changes are "LAYER,X,Y,NUMBER", between semicolons. */
static void
read_changes (Search *search, const char *rest)
{
  for (;;)
    {
      g_autofree char *layer = piena_flare_take_word (&rest);
      int numbers[3];

      if (!piena_flare_take_numbers (&rest, numbers, 3))
        return;

      PienaCell cell = { numbers[0], numbers[1] };
      if (g_str_equal (layer, PIENA_FLARE_COLLISION) && piena_flare_is_walkable (numbers[2])
          && piena_grid_contains (piena_map_get_grid (search->map), cell)
          && !piena_walk_grid_is_passable (search->walk, cell))
        piena_cells_set (search->opened, cell, PIENA_WALK_GROUND);
    }
}

static void
read_text (Search *search, const PienaFlareText *text)
{
  for (guint i = 0; text && i < text->lines->len; i++)
    {
      const PienaFlareLine *line = piena_flare_text_get_line (text, i);

      if (piena_flare_line_has_key (line, "mapmod"))
        read_changes (search, line->value);
      else if (piena_flare_line_has_key (line, "script") && g_hash_table_size (search->scripts) < MAX_SCRIPTS
               && g_hash_table_add (search->scripts, g_strdup (line->value)))
        {
          g_autoptr (PienaFlareText) script = piena_flare_text_load (line->value, search->mods, NULL);

          read_text (search, script);
        }
    }
}

static void
copy_cell (PienaCell cell, guint32 value, gpointer cells)
{
  piena_cells_set (cells, cell, value);
}

void
piena_flare_add_gates (PienaMap *map, const PienaFlareText *text, const PienaFlareMods *mods)
{
  g_autoptr (PienaMap) closed = piena_map_copy (map);
  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (closed);
  g_autoptr (PienaCells) opened = piena_cells_new ();
  g_autoptr (GHashTable) scripts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  read_text (&(Search){ map, mods, walk, opened, scripts }, text);
  if (piena_cells_is_empty (opened))
    return;

  PienaLayer *layer = piena_map_add_layer (map, NULL, PIENA_LAYER_WALK, _ ("Opened by events"));
  piena_cells_foreach (opened, copy_cell, piena_layer_get_cells (layer));
  piena_layer_get_info (layer)->locked = TRUE;
  piena_flare_set_note (&piena_layer_get_info (layer)->extra, PIENA_FLARE_NOTE_GATES, "yes");
}
