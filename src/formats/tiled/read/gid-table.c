#include "formats/tiled/read/gid-table.h"

#include "formats/tiled/mapping/tilesets.h"

/* What a gid names where that is not the element with its tile's id. */
typedef struct
{
  guint element_id;
  PienaElement *added_element; /* owned: an element that no palette has yet, with that id */
  int used;
} Target;

struct _PienaGidRange
{
  guint32 first;
  PienaPalette *palette; /* unowned */
  PienaTilesetLayout layout;
  GHashTable *targets; /* by tile id */
  gboolean is_generated;
};

struct _PienaGidTable
{
  PienaMap *map;
  PienaPictureSizes *sizes;
  GPtrArray *ranges;        /* by rising first gid */
  GHashTable *object_tiles; /* by gid */
  PienaPalette *added;      /* unowned: the palette for the elements that no other has, or NULL */
  guint n_added;
};

static void
free_target (gpointer data)
{
  Target *target = data;

  g_clear_object (&target->added_element);
  g_free (target);
}

static void
free_range (gpointer data)
{
  PienaGidRange *range = data;

  g_hash_table_unref (range->targets);
  g_free (range);
}

PienaGidTable *
piena_gid_table_new (PienaMap *map, PienaPictureSizes *sizes)
{
  PienaGidTable *self = g_new0 (PienaGidTable, 1);

  self->map = map;
  self->sizes = sizes;
  self->ranges = g_ptr_array_new_with_free_func (free_range);
  self->object_tiles = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  return self;
}

void
piena_gid_table_free (PienaGidTable *self)
{
  g_ptr_array_unref (self->ranges);
  g_hash_table_unref (self->object_tiles);
  g_free (self);
}

PienaGidRange *
piena_gid_table_add_range (PienaGidTable *self, guint32 first, PienaPalette *palette,
                           PienaTilesetLayout layout, gboolean is_generated)
{
  PienaGidRange *range = g_new (PienaGidRange, 1);
  guint at = self->ranges->len;

  *range = (PienaGidRange){ first, palette, layout, g_hash_table_new_full (NULL, NULL, NULL, free_target),
                            is_generated };
  while (at > 0 && ((PienaGidRange *) self->ranges->pdata[at - 1])->first > first)
    at--;
  g_ptr_array_insert (self->ranges, at, range);
  return range;
}

static void
add_target (PienaGidRange *range, guint tile_id, Target target)
{
  g_hash_table_insert (range->targets, GUINT_TO_POINTER (tile_id), g_memdup2 (&target, sizeof target));
}

void
piena_gid_range_set_element (PienaGidRange *range, guint tile_id, guint element_id)
{
  add_target (range, tile_id, (Target){ .element_id = element_id });
}

void
piena_gid_table_add_element (PienaGidTable *self, PienaGidRange *range, guint tile_id, PienaElement *element,
                             gboolean is_used)
{
  element->id = self->n_added++;
  add_target (range, tile_id, (Target){ element->id, element, is_used });
}

void
piena_gid_table_set_added_palette (PienaGidTable *self, PienaPalette *palette)
{
  self->added = palette;
}

static const PienaGidRange *
find_range (PienaGidTable *self, guint32 gid)
{
  guint low = 0, high = self->ranges->len;

  while (low < high)
    if (((PienaGidRange *) self->ranges->pdata[(low + high) / 2])->first <= (gid & PIENA_GID_MASK))
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low ? self->ranges->pdata[low - 1] : NULL;
}

static PienaTile
resolve (PienaGidTable *self, const PienaGidRange *range, guint32 gid, Target **target)
{
  guint id = range ? (gid & PIENA_GID_MASK) - range->first : 0;

  *target = range && id <= PIENA_MAX_ELEMENT_ID ? g_hash_table_lookup (range->targets, GUINT_TO_POINTER (id))
                                                : NULL;

  PienaPalette *palette = *target && (*target)->added_element ? self->added : range ? range->palette : NULL;
  if (!palette || id > PIENA_MAX_ELEMENT_ID)
    return 0;

  /* Past the end of a generated tileset, the id would name some other element. */
  id = *target ? (*target)->element_id : range->is_generated ? PIENA_MAX_ELEMENT_ID : id;
  return piena_tile_make (piena_palette_get_slot (palette), id) | (gid & PIENA_FLIPS);
}

PienaTile
piena_gid_table_use (PienaGidTable *self, guint32 gid)
{
  Target *target;
  PienaTile tile = resolve (self, find_range (self, gid), gid, &target);

  if (target && target->added_element)
    g_atomic_int_set (&target->used, TRUE);
  return tile;
}

const PienaObjectTile *
piena_gid_table_get_object_tile (PienaGidTable *self, guint32 gid, gboolean use)
{
  PienaObjectTile *shown = g_hash_table_lookup (self->object_tiles, GUINT_TO_POINTER (gid));

  if (!shown)
    {
      const PienaGidRange *range = find_range (self, gid);
      Target *target;
      PienaTile tile = resolve (self, range, gid, &target);

      if (!tile)
        return NULL;
      shown = g_new0 (PienaObjectTile, 1);
      *shown = (PienaObjectTile){ .tile = tile, .gid = gid, .layout = &range->layout };
      shown->element =
          target && target->added_element ? target->added_element : piena_map_get_element (self->map, tile);
      shown->element = piena_element_if_measured (self->sizes, shown->element);
      if (shown->element)
        shown->part = piena_picture_get_part (self->sizes, shown->element, piena_map_get_grid (self->map));
      g_hash_table_insert (self->object_tiles, GUINT_TO_POINTER (gid), shown);
    }
  if (use && self->added)
    piena_gid_table_use (self, gid);
  return shown;
}

guint32
piena_gid_table_find_source (PienaGidTable *self, GFile *file, guint32 *last)
{
  *last = 0;
  for (guint i = 0; i < self->ranges->len; i++)
    {
      const PienaGidRange *range = self->ranges->pdata[i];
      GFile *source = range->palette ? piena_palette_get_info (range->palette)->source : NULL;

      if (source && !range->is_generated && g_file_equal (source, file))
        return range->first;
      *last = range->first;
    }
  return 0;
}

void
piena_gid_table_finish (PienaGidTable *self)
{
  if (!self->added)
    return;

  g_autofree PienaElement **used = g_new0 (PienaElement *, self->n_added);
  for (guint i = 0; i < self->ranges->len; i++)
    {
      GHashTableIter iter;
      Target *target;

      g_hash_table_iter_init (&iter, ((PienaGidRange *) self->ranges->pdata[i])->targets);
      while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &target))
        if (target->added_element && target->used)
          used[target->element_id] = target->added_element;
    }
  for (guint id = 0; id < self->n_added; id++)
    if (used[id])
      piena_palette_put (self->added, g_object_ref (used[id]));
  if (piena_palette_count (self->added) == 0)
    piena_map_remove_palette (self->map, self->added);
  self->added = NULL;
}
