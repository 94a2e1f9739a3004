#include "export/bake/baked-map.h"

#include "play/check/art.h"
#include "play/check/check.h"
#include "play/world/characters.h"
#include "render/art/art-check.h"

#include <glib/gi18n-lib.h>

PienaMap *
piena_map_copy_without_layers (PienaMap *map, GStrv names, const PienaIo *io)
{
  PienaMap *copy = piena_map_copy (map);

  for (char **name = names; *name; name++)
    {
      g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
      gboolean found = FALSE;

      for (guint i = 0; i < layers->len; i++)
        if (g_str_equal (piena_layer_get_info (layers->pdata[i])->name, *name))
          {
            /* It may have gone with its group. */
            PienaLayer *twin = piena_map_get_layer (copy, piena_layer_get_id (layers->pdata[i]));

            found = TRUE;
            if (twin)
              piena_layer_remove (twin);
          }
      if (!found)
        piena_io_warn (io, _ ("There is no layer called “%s” to leave out."), *name);
    }
  return copy;
}

static gboolean
check_shown_art (PienaBakedMap *self, const PienaCheckReaders *readers, const PienaIo *io, GError **error)
{
  g_autoptr (GPtrArray) problems = piena_check_shown_art (self->map, self->player, readers);
  g_autoptr (GString) missing = g_string_new (NULL);

  for (guint i = 0; i < problems->len; i++)
    {
      const PienaProblem *problem = problems->pdata[i];

      if (problem->is_error)
        g_string_append_printf (missing, "\n%s", problem->message);
      else
        piena_io_warn (io, "%s", problem->message);
    }
  return missing->len == 0
         || piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN, 0, "%s%s",
                           _ ("The export would show placeholders for missing art."), missing->str);
}

static gboolean
list_errors (PienaBakedMap *self, const PienaCheckReaders *readers, const PienaIo *io, GError **error)
{
  g_autoptr (PienaRegions) regions =
      piena_regions_new (piena_object_index_get_walk (self->object_index), io->progress, error);
  g_autoptr (GPtrArray) problems = regions ? piena_check_all (self->object_index, regions, readers) : NULL;

  for (guint i = 0; problems && i < problems->len; i++)
    {
      const PienaProblem *problem = problems->pdata[i];

      if (problem->is_error && problem->has_cell)
        piena_io_warn (io, _ ("The map has an error at (%d, %d): %s"), problem->cell.pie, problem->cell.na,
                       problem->message);
      else if (problem->is_error)
        piena_io_warn (io, _ ("The map has an error: %s"), problem->message);
    }
  return problems != NULL;
}

PienaRect
piena_find_exported_picture (PienaScene *scene)
{
  PienaMap *map = piena_scene_get_map (scene);
  PienaRect picture = piena_scene_get_bounds (scene);

  return piena_rect_is_empty (picture)
             ? piena_grid_area_bounds (piena_map_get_grid (map), piena_map_get_area (map))
             : picture;
}

PienaBakedMap *
piena_baked_map_new (PienaMap *map, PienaArt *art, GStrv omit_layers, gboolean with_player, const PienaIo *io,
                     GError **error)
{
  g_autoptr (PienaBakedMap) self = g_new0 (PienaBakedMap, 1);

  self->map = piena_map_copy_without_layers (map, omit_layers, io);
  self->art = piena_art_snapshot (art);
  self->object_index = piena_object_index_new (self->map);
  self->map_names = piena_map_names_new (self->map, io->file);
  self->player = with_player ? piena_object_index_choose_player (self->object_index) : 0;

  const PienaCheckReaders readers = { piena_load_other_map,  io->loader, self->art, piena_art_check_element,
                                      piena_art_check_image, io->file };
  piena_progress_set_stage (io->progress, 0, 0.6);
  if (!piena_art_preload (self->art, self->map, io->progress, error)
      || !check_shown_art (self, &readers, io, error))
    return NULL;
  piena_progress_set_stage (io->progress, 0.6, 1);
  if (!list_errors (self, &readers, io, error))
    return NULL;

  self->scene = piena_scene_new (self->map, self->art);
  self->picture = piena_find_exported_picture (self->scene);
  if (!piena_rect_is_empty (self->picture))
    return g_steal_pointer (&self);
  piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0, _ ("The map holds nothing to export."));
  return NULL;
}

gboolean
piena_baked_map_has_background (const PienaBakedMap *self)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (self->map);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_info (layers->pdata[i])->image)
      return TRUE;
  return FALSE;
}

void
piena_baked_map_free (PienaBakedMap *self)
{
  g_clear_object (&self->scene);
  piena_map_names_free (self->map_names);
  piena_object_index_free (self->object_index);
  g_object_unref (self->art);
  g_object_unref (self->map);
  g_free (self);
}
