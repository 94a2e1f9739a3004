/* Finds palettes, elements and picture files that a map names and that are not there. */
#include "play/check-private.h"

#include <glib/gi18n-lib.h>

/* Where an element is first used. */
typedef struct
{
  PienaTile tile;
  PienaCell cell;
  guint object;
} Use;

typedef struct
{
  PienaMap *map;
  GPtrArray *problems;
  GArray *uses;
  GHashTable *used;  /* tiles without their flips */
  GHashTable *files; /* that were looked for */
  PienaTile last;
} Survey;

static void
note_use (Survey *survey, Use use)
{
  use.tile &= ~PIENA_FLIPS;
  if (use.tile && use.tile != survey->last && g_hash_table_add (survey->used, GUINT_TO_POINTER (use.tile)))
    g_array_append_val (survey->uses, use);
  survey->last = use.tile;
}

static void
note_tile (PienaCell cell, guint32 value, gpointer data)
{
  note_use (data, (Use){ value, cell, 0 });
}

static void
report (Survey *survey, gboolean is_error, const Use *use, char *message)
{
  PienaProblem *problem =
      piena_problems_add (survey->problems, PIENA_PROBLEM_MISSING_ART, is_error, NULL, message);

  if (use)
    {
      problem->has_cell = TRUE;
      problem->cell = use->cell;
      problem->object = use->object;
    }
}

static void
check_image (Survey *survey, const PienaImage *image, gboolean is_shown, const Use *use)
{
  if (!image || !image->file || !g_hash_table_add (survey->files, image->file)
      || g_file_query_exists (image->file, NULL))
    return;

  g_autofree char *name = g_file_get_parse_name (image->file);
  report (survey, is_shown, use,
          is_shown ? g_strdup_printf (_ ("The picture “%s” is missing."), name)
                   : g_strdup_printf (_ ("The picture “%s” is missing, but the map does not use it."), name));
}

static void
check_frames (Survey *survey, const GArray *frames, const Use *use)
{
  for (guint i = 0; frames && i < frames->len; i++)
    {
      const PienaFrame *frame = &g_array_index (frames, PienaFrame, i);

      check_image (survey, frame->image, use != NULL, use);
      if (use && frame->element != PIENA_NO_ELEMENT)
        {
          const PienaElement *shown =
              piena_palette_lookup (piena_map_get_palette (survey->map, use->tile), frame->element);
          check_image (survey, shown ? shown->image : NULL, TRUE, use);
        }
    }
}

static void
check_element (Survey *survey, const PienaElement *element, const Use *use)
{
  check_image (survey, element->image, use != NULL, use);
  check_frames (survey, element->frames, use);
  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    check_frames (survey, element->directions[i], use);
}

static void
check_palette_file (Survey *survey, PienaPalette *palette, const Use *use)
{
  const PienaPaletteInfo *info = piena_palette_get_info (palette);

  if (!info->missing || !info->source || !g_hash_table_add (survey->files, info->source))
    return;

  g_autofree char *name = g_file_get_parse_name (info->source);
  report (survey, TRUE, use, g_strdup_printf (_ ("The palette “%s” is missing or cannot be read."), name));
}

static void
check_use (Survey *survey, const Use *use)
{
  const PienaElement *element = piena_map_get_element (survey->map, use->tile);
  PienaPalette *palette = piena_map_get_palette (survey->map, use->tile);

  if (palette && piena_palette_get_info (palette)->missing)
    check_palette_file (survey, palette, use);
  else if (element)
    check_element (survey, element, use);
  else
    {
      g_autofree char *name =
          g_strdup_printf ("%s%u", palette ? piena_palette_get_key (palette) : "", piena_tile_id (use->tile));
      report (survey, TRUE, use,
              g_strdup_printf (_ ("The element “%s” is used, but no palette has it."), name));
    }
}

void
piena_check_art (PienaMap *map, GPtrArray *problems)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  g_autoptr (GArray) uses = g_array_new (FALSE, FALSE, sizeof (Use));
  g_autoptr (GHashTable) used = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) files = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
  Survey survey = { map, problems, uses, used, files, 0 };

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      check_image (&survey, piena_layer_get_info (layers->pdata[i])->image, TRUE, NULL);
      if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_TILES)
        piena_cells_foreach (piena_layer_get_cells (layers->pdata[i]), note_tile, &survey);
      for (guint j = 0; j < objects->len; j++)
        {
          const PienaObject *object = objects->pdata[j];
          note_use (&survey, (Use){ object->tile, piena_spot_cell (object->at), object->id });
        }
    }
  for (guint i = 0; i < uses->len; i++)
    check_use (&survey, &g_array_index (uses, Use, i));

  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (map, i);

      check_palette_file (&survey, palette, NULL);
      for (guint j = 0; j < piena_palette_count (palette); j++)
        check_element (&survey, piena_palette_get_nth (palette, j), NULL);
    }
}
