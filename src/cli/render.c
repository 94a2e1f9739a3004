#include "cli/command.h"
#include "cli/load.h"
#include "formats/png.h"
#include "play/check/art.h"

#include <glib/gi18n.h>

#define MAX_PIXEL (1 << 29)
#define MIN_SCALE 1e-6
#define MAX_SCALE 64
#define GRID_COLOUR 0x80000000u

static char *region_text, *scale_text, *size_text;
static GStrv hidden_layers;
static gboolean smooth, grid;

/* GLib would refuse a layer's name that the locale cannot spell, so texts are taken as they are. */
static const GOptionEntry options[] = {
  { "region", 0, 0, G_OPTION_ARG_FILENAME, &region_text, N_ ("Draw only this rectangle, in map pixels"),
    "X,Y,W,H" },
  { "scale", 0, 0, G_OPTION_ARG_FILENAME, &scale_text, N_ ("Enlarge or reduce by this factor"), "S" },
  { "size", 0, 0, G_OPTION_ARG_FILENAME, &size_text, N_ ("Make the longer side this many pixels"), "N" },
  { "smooth", 0, 0, G_OPTION_ARG_NONE, &smooth, N_ ("Interpolate enlarged art"), NULL },
  { "hide-layer", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &hidden_layers,
    N_ ("Leave out the layers of this name; may be repeated"), N_ ("NAME") },
  { "grid", 0, 0, G_OPTION_ARG_NONE, &grid, N_ ("Draw the grid"), NULL },
  { 0 },
};

typedef struct
{
  PienaRect region; /* empty for all */
  double scale, size;
} Framing;

static gboolean
parse_framing (Framing *framing, GError **error)
{
  double region[4] = { 0 };

  if (scale_text && size_text)
    return piena_cli_misuse (error, _ ("Give either %s or %s, not both."), "--scale", "--size");
  if ((region_text
       && !piena_cli_parse_numbers ("--region", region_text, region, 4, -MAX_PIXEL, MAX_PIXEL, TRUE, error))
      || (scale_text
          && !piena_cli_parse_numbers ("--scale", scale_text, &framing->scale, 1, MIN_SCALE, MAX_SCALE, FALSE,
                                       error))
      || (size_text
          && !piena_cli_parse_numbers ("--size", size_text, &framing->size, 1, 1, PIENA_MAX_PNG_SIDE, TRUE,
                                       error)))
    return FALSE;
  framing->region = PIENA_RECT ((int) region[0], (int) region[1], (int) region[2], (int) region[3]);
  return !region_text || !piena_rect_is_empty (framing->region)
         || piena_cli_misuse (error, _ ("The width and height of the region must be more than 0."));
}

static gboolean
hide_layers (PienaMap *map, GFile *file, GError **error)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (char **name = hidden_layers; name && *name; name++)
    {
      gboolean found = FALSE;

      for (guint i = 0; i < layers->len; i++)
        if (g_str_equal (piena_layer_get_info (layers->pdata[i])->name, *name))
          {
            piena_layer_get_info (layers->pdata[i])->visible = FALSE;
            found = TRUE;
          }
      if (!found)
        return piena_io_fail (&(PienaIo){ .file = file }, error, PIENA_FORMAT_ERROR_BROKEN, 0,
                              _ ("There is no layer called \"%s\"."), *name);
    }
  return TRUE;
}

static void
warn_of_missing_art (PienaMap *map, PienaArt *art, GFile *file)
{
  const PienaCheckReaders readers = { .art = art,
                                      .check_element = piena_art_check_element,
                                      .check_image = piena_art_check_image };
  g_autoptr (GPtrArray) problems = piena_check_shown_art (map, 0, &readers);

  for (guint i = 0; i < problems->len; i++)
    piena_cli_warn (file, ((const PienaProblem *) problems->pdata[i])->message);
}

/* An empty map gives its grid's box, and an empty infinite one that of a cell. */
static PienaRect
get_whole (PienaScene *scene)
{
  PienaMap *map = piena_scene_get_map (scene);
  const PienaGrid *lattice = piena_map_get_grid (map);
  PienaRect bounds = piena_scene_get_bounds (scene);

  if ((grid || piena_rect_is_empty (bounds)) && lattice->shape != PIENA_SHAPE_INFINITE)
    bounds = piena_rect_union (bounds, piena_grid_get_bounds (lattice));
  return piena_rect_is_empty (bounds) ? piena_grid_area_bounds (lattice, PIENA_AREA (0, 0, 1, 1)) : bounds;
}

static gboolean
make_view (PienaScene *scene, const Framing *framing, PienaView *view, GError **error)
{
  PienaRect rect = piena_rect_is_empty (framing->region) ? get_whole (scene) : framing->region;
  double scale = framing->size ? framing->size / MAX (rect.width, rect.height) : framing->scale;

  return piena_png_make_view (rect, scale, view, error);
}

static gboolean
run (GFile **operands, PienaProgress *progress, GError **error)
{
  Framing framing = { .scale = 1 };

  if (piena_format_for_map (operands[1]))
    return piena_cli_misuse (error, _ ("The picture would take the name of a map. End it in .png."));
  if (!parse_framing (&framing, error))
    return FALSE;

  g_autoptr (PienaMap) map = piena_cli_load (operands[0], NULL, progress, 0.2, error);
  g_autoptr (PienaArt) art = piena_art_new ();
  g_autoptr (PienaProgress) loading = piena_progress_new_part (progress, 0.2, 0.3);
  if (!map || !hide_layers (map, operands[0], error) || !piena_art_preload (art, map, loading, error))
    return FALSE;
  warn_of_missing_art (map, art, operands[0]);

  g_autoptr (PienaScene) scene = piena_scene_new (map, art);
  g_autoptr (PienaProgress) drawing = piena_progress_new_part (progress, 0.3, 1);
  PienaView view;
  piena_cli_keep (scene);
  piena_scene_set_display_options (
      scene, &(PienaDisplayOptions){ .smooth = smooth, .grid = grid ? GRID_COLOUR : 0 });
  return make_view (scene, &framing, &view, error)
         && piena_png_save_scene (scene, &view, operands[1], drawing, error);
}

const PienaCliCommand piena_cli_render = { "render", N_ ("MAP OUT.png"),
                                           2,        N_ ("Draw a map into a PNG picture"),
                                           options,  run };
