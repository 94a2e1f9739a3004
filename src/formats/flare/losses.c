#include "formats/flare/losses.h"

#include "formats/flare/tileset.h"
#include "model/region-layers.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  PienaPalette *tileset;
  PienaFlareLosses losses;
} Search;

gboolean
piena_flare_is_own_npc (const PienaObject *object)
{
  return piena_class_get_role (object->class_name) == PIENA_ROLE_NPC
         && piena_properties_find (object->properties, "filename");
}

static void
check_tile (PienaCell cell, guint32 tile, gpointer data)
{
  Search *search = data;

  if (!piena_flare_get_tile_number (search->tileset, tile))
    search->losses |= PIENA_FLARE_LOSES_OTHER_TILES;
  else if (tile & PIENA_FLIPS)
    search->losses |= PIENA_FLARE_LOSES_FLIPS;
}

static void
check_walk (PienaCell cell, guint32 walk, gpointer data)
{
  if (walk == PIENA_WALK_SEE_THROUGH || walk == PIENA_WALK_HIDDEN)
    ((Search *) data)->losses |= PIENA_FLARE_LOSES_WALK_VALUES;
}

static void
check_layer (Search *search, PienaLayer *layer)
{
  PienaLayerType type = piena_layer_get_layer_type (layer);
  PienaLayerEffect effect = piena_layer_get_effect (layer);
  const PienaLayerInfo *info = piena_layer_get_info (layer);
  const GPtrArray *objects = piena_layer_get_objects (layer);

  if (piena_layer_get_cells (layer))
    piena_cells_foreach (piena_layer_get_cells (layer), type == PIENA_LAYER_WALK ? check_walk : check_tile,
                         search);
  if (piena_layer_is_region (layer))
    search->losses |= PIENA_FLARE_LOSES_REGIONS;
  if (info->rules)
    search->losses |= PIENA_FLARE_LOSES_RULES;
  if (type == PIENA_LAYER_IMAGE)
    search->losses |= PIENA_FLARE_LOSES_PICTURES;
  if (effect.level != 0)
    search->losses |= PIENA_FLARE_LOSES_HEIGHTS;
  if (type == PIENA_LAYER_TILES
      && (effect.opacity != 1 || effect.offset.x != 0 || effect.offset.y != 0 || info->blend
          || (effect.tint && effect.tint != G_MAXUINT32)))
    search->losses |= PIENA_FLARE_LOSES_LAYER_LOOKS;
  for (guint i = 0; i < objects->len; i++)
    if (((const PienaObject *) objects->pdata[i])->tile && !piena_flare_is_own_npc (objects->pdata[i]))
      search->losses |= PIENA_FLARE_LOSES_PICTURES;
}

static gboolean
has_own_data (PienaPalette *tileset)
{
  const PienaPaletteInfo *info = piena_palette_get_info (tileset);
  gboolean found = info->terrain_sets->len || info->stamps->len || piena_properties_count (info->properties);

  for (guint i = 0; i < piena_palette_count (tileset) && !found; i++)
    {
      const PienaElement *element = piena_palette_get_nth (tileset, i);
      g_autofree char *number = g_strdup_printf ("%u", element->id);

      found = (element->name && !g_str_equal (element->name, number)) || element->kind || element->class_name
              || element->tags || piena_properties_count (element->properties) || !element->passable
              || element->top || element->collision || element->edges || element->interactive
              || element->height >= 0 || element->weight != 1 || element->turns != PIENA_NO_ELEMENT;
    }
  return found;
}

PienaFlareLosses
piena_flare_find_losses (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  Search search = { piena_flare_get_tileset (map) };

  for (guint i = 0; i < layers->len; i++)
    check_layer (&search, layers->pdata[i]);
  if (!piena_cells_is_empty (piena_map_get_elevation (map)))
    search.losses |= PIENA_FLARE_LOSES_HEIGHTS;
  if (search.tileset && piena_flare_tileset_is_changed (search.tileset))
    search.losses |= PIENA_FLARE_LOSES_TILESET_ART;
  if (search.tileset && has_own_data (search.tileset))
    search.losses |= PIENA_FLARE_LOSES_PALETTE_DATA;
  return search.losses;
}

void
piena_flare_warn_of_losses (PienaFlareLosses losses, const PienaIo *io)
{
  /* In the order of their bits. */
  static const char *const sentences[] = {
    N_ ("Tiles that are not from the map’s Flare tileset are left out."),
    N_ ("Flare cannot flip tiles, so they are saved unflipped."),
    N_ ("Changes to the tileset’s pictures and anchors are not saved, since they belong to its own file."),
    N_ ("Image layers and the pictures of objects are left out."),
    N_ ("Flare’s layers have no offset, opacity, tint or blend mode."),
    N_ ("Flare’s maps are flat, so elevation and storeys are left out."),
    N_ ("Names, properties, terrains and other settings of the tileset’s elements are not saved."),
    N_ ("Cells that hide the character or make it see-through are saved as open."),
    N_ ("Flare knows only blocks of whole cells, so other shapes are saved as the block around them."),
    N_ ("Flare’s objects have no named events, parents or prefabs, so those are left out."),
    N_ ("Some properties are left out or lose their line breaks: Flare’s keys hold one line of text."),
    N_ ("A Flare map has one spawn, so only the first is saved, without its properties."),
    N_ ("A teleport leads to a target that is missing or not in a Flare map."),
    N_ ("Flare has no painted regions or walking costs, so those are left out."),
    N_ ("Flare has no rules, so a rule layer is saved as what it shows."),
  };

  for (guint i = 0; i < G_N_ELEMENTS (sentences); i++)
    if (losses & 1u << i)
      piena_io_warn (io, "%s", _ (sentences[i]));
  if (losses & PIENA_FLARE_LOSES_ART)
    piena_io_warn (io, _ ("To keep all art, save the map as .piena and export it for Flare."));
}
