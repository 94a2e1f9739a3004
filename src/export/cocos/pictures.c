#include "export/cocos/pictures.h"

#include "export/output/slices.h"
#include "formats/cocos/lattice.h"
#include "formats/png.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_SLICES 65536

/* The game draws and moves them itself. */
static PienaScene *
make_scene_without_characters (const PienaBakedMap *baked)
{
  g_autoptr (PienaMap) map = piena_map_copy (baked->map);

  for (PienaRole role = PIENA_ROLE_SPAWN; role <= PIENA_ROLE_NPC; role++)
    {
      const GPtrArray *characters = piena_object_index_list (baked->object_index, role);

      for (guint i = 0; i < characters->len; i++)
        {
          g_autoptr (PienaObject) removed = NULL;
          guint id = ((const PienaObject *) characters->pdata[i])->id;

          if (id)
            piena_map_swap_object (map, id, &removed);
        }
    }
  piena_map_flush (map);
  return piena_scene_new (map, baked->art);
}

/* Takes @path, which is NULL after a failure. */
static gboolean
add_picture (const PienaCocosExport *self, PienaScene *scene, char *path, PienaView view, GError **error)
{
  g_autofree char *name = path;
  g_autofree char *lower = name ? g_ascii_strdown (name, -1) : NULL;

  if (!name)
    return FALSE;
  if (!g_str_has_suffix (lower, ".png") && !g_str_has_suffix (lower, ".jpg")
      && !g_str_has_suffix (lower, ".jpeg"))
    return piena_io_fail (self->io, error, PIENA_FORMAT_ERROR_BROKEN, 0, _ ("“%s” must end in .jpg or .png."),
                          name);

  g_autoptr (cairo_surface_t) surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view.width, view.height);
  int quality = (int) piena_cocos_get_option (self->settings, PIENA_COCOS_JPEG_QUALITY);
  piena_scene_draw (scene, surface, &view);
  return piena_folder_add (
      self->folder, name,
      g_str_has_suffix (lower, ".png")
          ? piena_png_encode (surface)
          : piena_jpeg_encode (surface, piena_map_get_info (self->baked->map)->background, quality, error),
      error);
}

static gboolean
add_slices (const PienaCocosExport *self, PienaScene *scene, GError **error)
{
  PienaRect whole = self->nodes.picture;
  double own_side = piena_cocos_note_get (piena_map_get_info (self->baked->map)->extra, "slice_size",
                                          PIENA_COCOS_SLICE_SIZE, 1, PIENA_MAX_TEXTURE_SIZE);
  int side = (int) (piena_cocos_get_option (self->settings, PIENA_COCOS_SLICE_SIDE) ?: own_side);
  int first = (int) piena_cocos_get_option (self->settings, PIENA_COCOS_FIRST_INDEX);
  int columns = (whole.width + side - 1) / side, rows = (whole.height + side - 1) / side;

  if ((gint64) columns * rows > MAX_SLICES)
    return piena_io_fail (
        self->io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
        _ ("There would be %d × %d slices, and an export holds at most %d. Make them larger."), columns, rows,
        MAX_SLICES);
  for (int i = 0; i < columns * rows; i++)
    {
      int down = self->nodes.from_top ? i / columns * side : whole.height - (i / columns + 1) * side;
      PienaRect rect =
          piena_rect_intersect (whole, PIENA_RECT (whole.x + i % columns * side, whole.y + down, side, side));
      const PienaIndex place = { first + i % columns, first + i / columns };

      if (!piena_progress_step (self->io->progress, (double) i / (columns * rows), error)
          || !add_picture (self, scene,
                           piena_cocos_dup_path (self->settings, PIENA_COCOS_SLICE_FILE, self->name, &place,
                                                 first + i, error),
                           (PienaView){ rect.x, rect.y, rect.width, rect.height, 1 }, error))
        return FALSE;
    }
  return TRUE;
}

/* The game stretches it over the whole map while the slices load, so it has no margin. */
static gboolean
add_minimap (const PienaCocosExport *self, PienaScene *scene, GError **error)
{
  PienaRect whole = self->nodes.picture;
  double scale = MIN (1, piena_cocos_get_option (self->settings, PIENA_COCOS_MINIMAP_SIDE)
                             / MAX (whole.width, whole.height));
  PienaView view = { llround (whole.x * scale), llround (whole.y * scale),
                     MAX ((int) round (whole.width * scale), 1), MAX ((int) round (whole.height * scale), 1),
                     scale };

  return !*piena_target_option_get_text (self->settings, PIENA_COCOS_TARGET,
                                         &piena_cocos_options[PIENA_COCOS_MINIMAP_FILE])
         || add_picture (
             self, scene,
             piena_cocos_dup_path (self->settings, PIENA_COCOS_MINIMAP_FILE, self->name, NULL, 0, error),
             view, error);
}

gboolean
piena_cocos_add_pictures (const PienaCocosExport *self, GError **error)
{
  g_autoptr (PienaScene) scene = make_scene_without_characters (self->baked);

  return add_slices (self, scene, error) && add_minimap (self, scene, error);
}
