#include "formats/flare/map-writer.h"

#include "formats/flare/collision.h"
#include "formats/flare/map-reader.h"
#include "formats/flare/object-writer.h"
#include "formats/flare/tileset.h"
#include "model/region-layers.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  PienaMap *map;
  const PienaGrid *grid;
  GString *out;
  PienaFlareLosses losses;
} Writer;

/* Writes @keys and then the @properties that follow them. */
static void
put_section (Writer *self, const char *name, PienaProperties *keys, const PienaProperties *properties,
             GVariant *extra)
{
  for (guint i = 0; i < piena_properties_count (properties); i++)
    g_ptr_array_add (keys, piena_property_ref (properties->pdata[i]));
  g_string_append_printf (self->out, "[%s]\n", name);
  if (!piena_flare_put_keys (self->out, keys, extra))
    self->losses |= PIENA_FLARE_LOSES_PROPERTIES;
}

/* Removes the spawns from @objects, and returns the first or NULL. */
static const PienaObject *
take_spawn (Writer *self, GPtrArray *objects)
{
  const PienaObject *first = NULL;

  for (guint i = objects->len; i-- > 0;)
    {
      g_autoptr (PienaObject) object = piena_map_resolve_object (self->map, objects->pdata[i]);

      if (piena_object_get_role (object) != PIENA_ROLE_SPAWN)
        continue;
      if (first || piena_properties_count (object->properties))
        self->losses |= PIENA_FLARE_LOSES_SPAWNS;
      first = g_ptr_array_remove_index (objects, i);
    }
  return first;
}

static void
put_header (Writer *self, const PienaObject *spawn)
{
  const PienaMapInfo *info = piena_map_get_info (self->map);
  g_autoptr (PienaProperties) keys = piena_properties_new ();

  piena_flare_add_key (keys, "width", "%d", self->grid->width);
  piena_flare_add_key (keys, "height", "%d", self->grid->height);
  if (spawn)
    piena_flare_add_key (keys, "hero_pos", "%d,%d", piena_object_get_cell (spawn).pie,
                         piena_object_get_cell (spawn).na);
  g_string_append (self->out, piena_flare_get_note (info->extra, PIENA_FLARE_NOTE_BEFORE) ?: "");
  put_section (self, "header", keys, info->properties, info->extra);
  g_string_append_c (self->out, '\n');
  g_string_append (self->out, piena_flare_get_note (info->extra, PIENA_FLARE_NOTE_OTHERS) ?: "");
}

/* @cells are tiles of @tileset, or with @are_numbers Flare's own numbers. */
static void
put_layer (Writer *self, const char *name, const PienaLayerInfo *info, const PienaCells *cells,
           gboolean are_numbers)
{
  g_autoptr (PienaProperties) keys = piena_properties_new ();
  PienaPalette *tileset = piena_flare_get_tileset (self->map);

  piena_flare_add_key (keys, "type", "%s", name);
  put_section (self, "layer", keys, info->properties, info->extra);
  g_string_append (self->out, "data=\n");
  PIENA_FOR_CELLS (cell, PIENA_AREA (0, 0, self->grid->width, self->grid->height))
    {
      guint32 value = piena_cells_get (cells, cell);
      char number[16];

      g_snprintf (number, sizeof number, "%u,",
                  are_numbers ? value : piena_flare_get_tile_number (tileset, value));
      g_string_append (self->out, number);
      if (cell.pie == self->grid->width - 1 && cell.na < self->grid->height - 1)
        g_string_append_c (self->out, '\n');
    }
  g_string_append (g_string_truncate (self->out, self->out->len - 1), "\n\n");
}

/* The collision layer stands where the first walk layer does, and has the keys of the group around that. */
static void
put_layers (Writer *self)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (self->map);
  g_autoptr (PienaCells) collision = piena_flare_find_collision (self->map, piena_map_get_area (self->map));

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[i];
      const PienaLayerInfo *info = piena_layer_get_info (layer);

      if (piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES)
        put_layer (self, g_str_equal (info->name, PIENA_FLARE_COLLISION) ? "collision tiles" : info->name,
                   info, piena_layer_get_cells (layer), FALSE);
      else if (piena_layer_paints_passability (layer) && collision)
        {
          put_layer (self, PIENA_FLARE_COLLISION, piena_layer_get_info (piena_layer_get_parent (layer)),
                     collision, TRUE);
          g_clear_pointer (&collision, piena_cells_free);
        }
    }
  if (collision && !piena_cells_is_empty (collision))
    put_layer (self, PIENA_FLARE_COLLISION, &(PienaLayerInfo){ 0 }, collision, TRUE);
}

GBytes *
piena_flare_write_map (PienaMap *map, const PienaIo *io, GError **error)
{
  const PienaGrid *grid = piena_map_get_grid (map);

  if (grid->shape != PIENA_SHAPE_DIAMOND || MAX (grid->width, grid->height) > PIENA_FLARE_MAX_MAP_SIZE)
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                     _ ("A Flare map is a diamond of at most %d cells a side."), PIENA_FLARE_MAX_MAP_SIZE);
      return NULL;
    }

  g_autoptr (GPtrArray) objects = piena_flare_list_objects (map);
  Writer self = { map, grid, g_string_new (NULL), piena_flare_find_losses (map) };
  put_header (&self, take_spawn (&self, objects));
  put_layers (&self);
  for (guint i = 0; i < objects->len; i++)
    self.losses |= piena_flare_put_object (self.out, map, ((const PienaObject *) objects->pdata[i])->id, io);
  piena_flare_warn_of_losses (self.losses, io);
  if (!piena_flare_get_note (piena_map_get_info (map)->extra, PIENA_FLARE_NOTE_CRLF))
    return g_string_free_to_bytes (self.out);

  g_autofree char *text = g_string_free (self.out, FALSE);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  char *joined = g_strjoinv ("\r\n", lines);
  return g_bytes_new_take (joined, strlen (joined));
}
