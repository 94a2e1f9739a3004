#include "model/adoption.h"

#include "model/building/piece-set.h"
#include "model/references.h"

#include <string.h>

static PienaPalette *
find_shared (PienaMap *map, GFile *file)
{
  PienaPalette *palette;

  for (guint i = 0; (palette = piena_map_get_nth_palette (map, i)); i++)
    if (piena_palette_get_info (palette)->source
        && g_file_equal (piena_palette_get_info (palette)->source, file))
      break;
  return palette;
}

static char *
dup_picture_name (const PienaElement *element)
{
  return element->image && element->image->file ? g_file_get_basename (element->image->file) : NULL;
}

/* A palette that is a copy of the shared one @from, as far as @element tells: the map may have been given its
 * own copy of the starter art, or may have taken the palette inside. */
static PienaPalette *
find_copy (PienaMap *map, PienaPalette *from, const PienaElement *element)
{
  const char *name = piena_palette_get_info (from)->name;
  g_autofree char *picture = element ? dup_picture_name (element) : NULL;
  PienaPalette *palette;

  for (guint i = 0; picture && name && (palette = piena_map_get_nth_palette (map, i)); i++)
    {
      const PienaElement *other = piena_palette_lookup (palette, element->id);
      g_autofree char *own = other ? dup_picture_name (other) : NULL;

      if (g_strcmp0 (own, picture) == 0 && g_strcmp0 (piena_palette_get_info (palette)->name, name) == 0
          && piena_palette_count (palette) == piena_palette_count (from)
          && g_strcmp0 (other->name, element->name) == 0
          && memcmp (&other->rect, &element->rect, sizeof other->rect) == 0)
        return palette;
    }
  return NULL;
}

/* Several elements may have the same art, so the one with the same key and id comes first, and then one with
 * the same name and class. */
static PienaTile
find_element (PienaMap *map, const char *key, guint id, const PienaElement *element)
{
  PienaPalette *palette = piena_map_find_palette (map, key);
  const PienaElement *other = palette ? piena_palette_lookup (palette, id) : NULL;
  PienaTile found = 0;

  if (palette && (element ? other && piena_element_same_art (element, other) : !other))
    return piena_tile_make (piena_palette_get_slot (palette), id);
  for (guint i = 0; element && (palette = piena_map_get_nth_palette (map, i)); i++)
    for (guint j = 0; (other = piena_palette_get_nth (palette, j)); j++)
      {
        if (!piena_element_same_art (element, other))
          continue;
        if (g_strcmp0 (element->name, other->name) == 0
            && g_strcmp0 (element->class_name, other->class_name) == 0)
          return piena_tile_make (piena_palette_get_slot (palette), other->id);
        found = found ?: piena_tile_make (piena_palette_get_slot (palette), other->id);
      }
  return found;
}

/* Adds a copy of @from if that is shared, and else an empty palette with its name. NULL if there is no room.
 */
static PienaPalette *
add_palette_like (const PienaMapChanger *changer, PienaPalette *from)
{
  if (piena_map_get_counters (changer->map)->slot == PIENA_MAX_SLOT)
    return NULL;

  const PienaPaletteInfo *info = piena_palette_get_info (from);
  g_autofree char *key = piena_map_dup_free_key (changer->map);
  g_autoptr (PienaPalette) added =
      info->source ? piena_palette_copy (from, key) : piena_palette_new (key, info->name);

  changer->setters->add_palette (changer->target, added);
  return added;
}

static PienaPalette *
find_home (const PienaMapChanger *changer, PienaPalette *from)
{
  PienaPalette *palette;

  for (guint i = 0; (palette = piena_map_get_nth_palette (changer->map, i)); i++)
    if (!piena_palette_get_info (palette)->source
        && g_strcmp0 (piena_palette_get_info (palette)->name, piena_palette_get_info (from)->name) == 0
        && piena_palette_has_room (palette, piena_palette_count (from)))
      return palette;
  return add_palette_like (changer, from);
}

/* An element on its way from one palette to another. */
typedef struct
{
  const PienaMapChanger *changer;
  PienaPalette *from, *home;
} Transfer;

static int bring_element (const Transfer *transfer, guint id);

static PienaReferenceAction
bring_shown_element (PienaReference *reference, gpointer transfer)
{
  int id = bring_element (transfer, piena_tile_id (reference->tile));

  reference->tile = piena_tile_make (piena_tile_slot (reference->tile), (guint) MAX (id, 0));
  return id == PIENA_NO_ELEMENT ? PIENA_REFERENCE_CLEAR : PIENA_REFERENCE_CHANGE;
}

/* Returns its id in the new home, where those that it shows go too. */
static int
bring_element (const Transfer *transfer, guint id)
{
  const PienaElement *old = piena_palette_lookup (transfer->from, id), *other;
  const PienaMapChanger *changer = transfer->changer;

  if (!old)
    return PIENA_NO_ELEMENT;
  for (guint i = 0; (other = piena_palette_get_nth (transfer->home, i)); i++)
    if (piena_element_same_art (old, other))
      return (int) other->id;

  /* It enters before its references are followed, as they may lead back to it. Its terrain set stays behind.
   */
  PienaElement *element = piena_element_copy (old);
  element->id = id = piena_palette_new_id (transfer->home);
  element->former_id = PIENA_NO_ELEMENT;
  g_clear_pointer (&element->marks, g_array_unref);
  changer->setters->set_element (changer->target, transfer->home, element);
  element = piena_element_rewrite_references (
      element, transfer->from,
      &(PienaVisitor){ PIENA_REFERENCE_ELEMENT, bring_shown_element, (gpointer) transfer });
  if (element)
    changer->setters->set_element (changer->target, transfer->home, element);
  return (int) id;
}

static PienaTile
adopt (const PienaMapChanger *changer, PienaPalette *from, guint id)
{
  GFile *file = piena_palette_get_info (from)->source;
  const PienaElement *element = piena_palette_lookup (from, id);
  PienaPalette *home = file ? find_shared (changer->map, file) : NULL;

  if (file)
    {
      home = home ?: find_copy (changer->map, from, element) ?: add_palette_like (changer, from);
      return home ? piena_tile_make (piena_palette_get_slot (home), id) : 0;
    }

  PienaTile own = find_element (changer->map, piena_palette_get_key (from), id, element);
  if (own || !element || !(home = find_home (changer, from)))
    return own;
  return piena_tile_make (piena_palette_get_slot (home),
                          bring_element (&(Transfer){ changer, from, home }, id));
}

PienaTile
piena_map_adopt_tile (const PienaMapChanger *changer, PienaMap *source, PienaTile tile, GHashTable *known)
{
  PienaPalette *from = piena_map_get_palette (source, tile);
  gpointer key = GUINT_TO_POINTER (tile & ~PIENA_FLIPS);
  PienaTile own = GPOINTER_TO_UINT (g_hash_table_lookup (known, key));

  if (from && !own)
    {
      own = adopt (changer, from, piena_tile_id (tile));
      g_hash_table_insert (known, key, GUINT_TO_POINTER (own));
    }
  return own ? own | (tile & PIENA_FLIPS) : 0;
}

static PienaTile
adopt_set (const PienaMapChanger *changer, PienaMap *source, PienaTile tile, GHashTable *known)
{
  g_autoptr (GArray) members = piena_map_list_set_members (source, tile);

  for (guint i = 0; i < members->len; i++)
    piena_map_adopt_tile (changer, source, g_array_index (members, PienaTile, i), known);
  return piena_map_adopt_tile (changer, source, tile, known);
}

void
piena_map_adopt_building (const PienaMapChanger *changer, PienaMap *source, PienaBuilding *building,
                          GHashTable *known)
{
  building->walls = adopt_set (changer, source, building->walls, known);
  building->floor = piena_map_adopt_tile (changer, source, building->floor, known);
  building->roof = adopt_set (changer, source, building->roof, known);
}
