#include "play/check/art.h"

#include <glib/gi18n-lib.h>

/* Where an element is first used. */
typedef struct
{
  PienaTile tile;
  gboolean has_cell;
  PienaCell cell;
  guint object;
} Use;

typedef struct
{
  PienaMap *map;
  const PienaCheckReaders *readers;
  gboolean only_shown;
  GPtrArray *problems;
  GArray *uses;
  GHashTable *used;   /* tiles without their flips */
  GHashTable *files;  /* that were looked for */
  GHashTable *faults; /* the messages of pictures that cannot be read */
  PienaTile last;
} ArtCheck;

static void
note_use (ArtCheck *check, Use use)
{
  use.tile &= ~PIENA_FLIPS;
  if (use.tile && use.tile != check->last && g_hash_table_add (check->used, GUINT_TO_POINTER (use.tile)))
    g_array_append_val (check->uses, use);
  check->last = use.tile;
}

static void
note_tile (PienaCell cell, guint32 tile, gpointer data)
{
  note_use (data, (Use){ tile, TRUE, cell, 0 });
}

/* A tile's cliff shows where the ground in front of it is lower. */
static void
note_cliff (PienaCell cell, guint32 tile, gpointer data)
{
  ArtCheck *check = data;
  const PienaElement *element = piena_map_get_element (check->map, tile);

  if (!element || element->cliff == PIENA_NO_ELEMENT)
    return;

  PienaTile cliff = piena_tile_make (piena_tile_slot (tile), element->cliff);
  if (!g_hash_table_contains (check->used, GUINT_TO_POINTER (cliff))
      && piena_map_get_element (check->map, cliff)
      && piena_map_get_level (check->map, cell)
             > MIN (piena_map_get_level (check->map, PIENA_CELL (cell.pie + 1, cell.na)),
                    piena_map_get_level (check->map, PIENA_CELL (cell.pie, cell.na + 1))))
    note_use (check, (Use){ cliff, TRUE, cell, 0 });
}

static void
report (ArtCheck *check, gboolean is_error, const Use *use, char *message)
{
  PienaProblem *problem =
      piena_problems_add (check->problems, PIENA_PROBLEM_MISSING_ART, is_error, NULL, message);

  if (use)
    {
      problem->has_cell = use->has_cell;
      problem->cell = use->cell;
      problem->object = use->object;
    }
}

/* Takes @error. A file that is not there, and an element without a picture, have messages of their own. */
static void
report_unreadable (ArtCheck *check, GError *error, const Use *use)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)
      && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_INITIALIZED)
      && g_hash_table_add (check->faults, g_strdup (error->message)))
    report (check, use != NULL, use, g_strdup (error->message));
  g_error_free (error);
}

/* Here and below, @use is NULL for art that the map does not use. */
static void
check_file (ArtCheck *check, const PienaImage *image, const Use *use)
{
  if (!image || !image->file || !g_hash_table_add (check->files, image->file)
      || g_file_query_exists (image->file, NULL))
    return;

  g_autofree char *name = g_file_get_parse_name (image->file);
  report (check, use != NULL, use,
          use ? g_strdup_printf (_ ("The picture “%s” is missing."), name)
              : g_strdup_printf (_ ("The picture “%s” is missing, but the map does not use it."), name));
}

static void
check_frame_files (ArtCheck *check, PienaPalette *palette, const GArray *frames, const Use *use)
{
  for (guint i = 0; frames && i < frames->len; i++)
    {
      const PienaFrame *frame = &g_array_index (frames, PienaFrame, i);
      const PienaElement *shown =
          frame->element == PIENA_NO_ELEMENT ? NULL : piena_palette_lookup (palette, frame->element);

      check_file (check, shown ? shown->image : frame->image, use);
    }
}

static void
check_element (ArtCheck *check, PienaPalette *palette, const PienaElement *element, const Use *use)
{
  GError *error = NULL;

  check_file (check, element->image, use);
  check_frame_files (check, palette, element->frames, use);
  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    check_frame_files (check, palette, element->directions[i], use);
  if (!check->readers->art || check->readers->check_element (check->readers->art, element, palette, &error))
    return;

  if (check->only_shown && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_INITIALIZED))
    report (check, FALSE, use, g_strdup (error->message));
  report_unreadable (check, error, use);
}

static void
check_palette_file (ArtCheck *check, PienaPalette *palette, const Use *use)
{
  const PienaPaletteInfo *info = piena_palette_get_info (palette);

  if (!info->missing || !info->source || !g_hash_table_add (check->files, info->source))
    return;

  g_autofree char *name = g_file_get_parse_name (info->source);
  report (check, TRUE, use, g_strdup_printf (_ ("The palette “%s” is missing or cannot be read."), name));
}

static void
check_use (ArtCheck *check, const Use *use)
{
  const PienaElement *element = piena_map_get_element (check->map, use->tile);
  PienaPalette *palette = piena_map_get_palette (check->map, use->tile);

  if (palette && piena_palette_get_info (palette)->missing)
    check_palette_file (check, palette, use);
  else if (element)
    check_element (check, palette, element, use);
  else
    {
      g_autofree char *name =
          g_strdup_printf ("%s%u", palette ? piena_palette_get_key (palette) : "", piena_tile_id (use->tile));
      report (check, TRUE, use,
              g_strdup_printf (_ ("The element “%s” is used, but no palette has it."), name));
    }
}

/* Checks the layer's own picture, and notes the elements that it uses. */
static void
check_layer (ArtCheck *check, PienaLayer *layer)
{
  gboolean counts = !check->only_shown || piena_layer_get_effect (layer).visible;
  const PienaImage *image = counts ? piena_layer_get_info (layer)->image : NULL;
  const GPtrArray *objects = piena_layer_get_objects (layer);
  const Use nowhere = { 0 };
  GError *error = NULL;

  check_file (check, image, &nowhere);
  if (image && check->readers->art && !check->readers->check_image (check->readers->art, image, &error))
    report_unreadable (check, error, &nowhere);
  if (counts && piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES)
    {
      piena_cells_foreach (piena_layer_get_cells (layer), note_tile, check);
      if (!piena_cells_is_empty (piena_map_get_elevation (check->map)))
        piena_cells_foreach (piena_layer_get_cells (layer), note_cliff, check);
    }
  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *object = objects->pdata[i];
      const PienaElement *element = piena_map_get_element (check->map, object->tile);

      if (!check->only_shown || (counts && object->visible)
          || (element && piena_element_is_character (element)))
        note_use (check, (Use){ object->tile, TRUE, piena_object_get_cell (object), object->id });

      /* A room whose set is missing has no pieces that would tell. */
      const PienaTile sets[] = { object->building.walls, object->building.floor, object->building.roof };
      for (guint j = 0; counts && j < G_N_ELEMENTS (sets); j++)
        if (sets[j] && !piena_map_get_element (check->map, sets[j]))
          note_use (check, (Use){ sets[j], TRUE, piena_object_get_cell (object), object->id });
    }
}

static void
check_unused (ArtCheck *check, PienaPalette *palette)
{
  check_palette_file (check, palette, NULL);
  for (guint i = 0; i < piena_palette_count (palette); i++)
    check_element (check, palette, piena_palette_get_nth (palette, i), NULL);
}

static void
run (PienaMap *map, const PienaCheckReaders *readers, gboolean only_shown, PienaTile player,
     GPtrArray *problems)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  g_autoptr (GArray) uses = g_array_new (FALSE, FALSE, sizeof (Use));
  g_autoptr (GHashTable) used = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) files = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
  g_autoptr (GHashTable) faults = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  ArtCheck check = { map, readers, only_shown, problems, uses, used, files, faults, 0 };

  for (guint i = 0; i < layers->len; i++)
    check_layer (&check, layers->pdata[i]);
  note_use (&check, (Use){ .tile = player });
  for (guint i = 0; i < uses->len; i++)
    check_use (&check, &g_array_index (uses, Use, i));
  for (guint i = 0; !only_shown && i < piena_map_count_palettes (map); i++)
    check_unused (&check, piena_map_get_nth_palette (map, i));
}

void
piena_check_art (PienaMap *map, const PienaCheckReaders *readers, GPtrArray *problems)
{
  run (map, readers, FALSE, 0, problems);
}

GPtrArray *
piena_check_shown_art (PienaMap *map, PienaTile player, const PienaCheckReaders *readers)
{
  GPtrArray *problems = piena_problems_new ();

  run (map, readers, TRUE, player, problems);
  return problems;
}
