#include "formats/tiled/write/tileset-plan.h"

#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/write/sheet-finder.h"
#include "formats/tiled/write/tile-ids.h"

static PienaPlannedTileset *
add_tileset (PienaTilesetPlan *plan, PienaTilesetKind kind, const PienaTilesetLayout *layout)
{
  PienaPlannedTileset *tileset = piena_planned_tileset_new (kind, layout);

  g_ptr_array_add (plan->tilesets, tileset);
  return tileset;
}

static PienaTilePlace
add_element (PienaTilesetPlan *plan, PienaPlannedTileset *tileset, guint id, const PienaElement *element)
{
  PienaTilePlace place = { tileset, id };
  gboolean is_first = !g_hash_table_contains (plan->places, GUINT_TO_POINTER (element->id));
  gboolean defines =
      is_first
      && (!plan->original || plan->original == tileset || plan->original->kind == PIENA_TILESET_EMBEDDED);

  piena_planned_tileset_add_tile (tileset, id,
                                  (PienaPlannedTile){ defines ? PIENA_TILE_OWN : PIENA_TILE_SAME, element->id,
                                                      element->image, element->rect, NULL });
  if (is_first)
    g_hash_table_insert (plan->places, GUINT_TO_POINTER (element->id), g_memdup2 (&place, sizeof place));
  return place;
}

int
piena_tileset_plan_find (const PienaTilesetPlan *plan, const PienaPlannedTileset *tileset, int element_id)
{
  const PienaTilePlace *place = g_hash_table_lookup (plan->places, GINT_TO_POINTER (element_id));

  return place && place->tileset == tileset ? (int) piena_tile_place_get_id (*place) : -1;
}

/* Notes which tiles show the frames; a generated collection gains those that it lacks. */
static void
add_frames (PienaTilesetPlan *plan, PienaTilePlace place, const PienaElement *element)
{
  PienaPlannedTileset *tileset = place.tileset;
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 1; i <= piena_tiled_count_frames (element); i++)
    {
      PienaFrame picture = piena_tiled_get_frame (plan->palette, element, i);
      int id = tileset->sheet ? piena_tiled_find_in_sheet (tileset->sheet, &tileset->layout.cut, picture)
                              : piena_tileset_plan_find (plan, tileset, picture.element);

      if (id < 0 && tileset->kind != PIENA_TILESET_GENERATED)
        return;
      if (id < 0)
        piena_planned_tileset_add_tile (
            tileset, id = plan->next_frame_id++,
            (PienaPlannedTile){ PIENA_TILE_SPARE, 0, picture.image, picture.rect, NULL });
      g_array_append_val (ids, id);
    }
  if (ids->len)
    piena_planned_tileset_get_tile (tileset, place.id)->frames = g_steal_pointer (&ids);
}

static PienaImage *
find_original_sheet (PienaPalette *palette, const PienaTilesetLayout *layout)
{
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (palette, i);

      if (element->image && piena_sheet_cut_find_tile (&layout->cut, element->rect) >= 0)
        return element->image;
    }
  return NULL;
}

static void
measure_original_sheet (PienaTilesetPlan *plan, PienaPlannedTileset *original)
{
  PienaIndex real = piena_sheet_cut_count (&original->layout.cut,
                                           piena_picture_get_real_size (plan->sizes, original->sheet));
  PienaIndex count =
      piena_sheet_cut_count (&original->layout.cut, piena_picture_get_size (plan->sizes, original->sheet));

  if (real.column && original->layout.cut.columns && original->kind == PIENA_TILESET_EMBEDDED)
    original->layout.cut.columns = real.column;
  original->sheet_tiles = MIN ((guint64) original->layout.cut.columns * count.row, PIENA_MAX_ELEMENT_ID);
  original->span =
      MIN ((guint64) MAX (original->layout.cut.columns, real.column) * count.row, PIENA_MAX_ELEMENT_ID);
}

/* When all its elements were given the same new anchor, the original takes the offset that shows it. */
static void
move_original (PienaTilesetPlan *plan)
{
  PienaTilesetLayout common = plan->original->layout;
  gboolean is_first = TRUE;

  for (guint i = 0; i < piena_palette_count (plan->palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (plan->palette, i);
      PienaTilesetLayout layout = plan->original->layout;

      if (piena_tileset_plan_find (plan, plan->original, element->id) < 0)
        continue;
      piena_tileset_layout_adapt (&layout, element, 0, plan->grid,
                                  piena_picture_get_part (plan->sizes, element, plan->grid));
      if (is_first)
        common.offset = layout.offset;
      if (!piena_tileset_layout_places_alike (&layout, &common))
        return;
      is_first = FALSE;
    }
  plan->original_has_moved = !piena_tileset_layout_places_alike (&common, &plan->original->layout);
  plan->original->layout = common;
}

/* A palette that is first saved as a tileset becomes a sheet if it is just the tiles of one. Each must keep
 * its id, or have one that no tile can have, by which maps find it again. */
static const PienaTiledSheet *
find_only_sheet (PienaTilesetPlan *plan)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  const PienaTiledSheet *only = NULL;

  for (guint i = 0; i < piena_palette_count (plan->palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (plan->palette, i);
      const PienaTiledSheet *sheet =
          piena_tiled_sheets_find (plan->sheets, plan->palette, plan->sizes, element);
      guint id = sheet ? piena_sheet_cut_find_tile (&sheet->cut, element->rect) : 0;

      if (!sheet || (only && sheet != only) || !g_hash_table_add (taken, GUINT_TO_POINTER (id))
          || (element->id != id && element->id < sheet->count + PIENA_TILED_MAX_ID_GAP))
        return NULL;
      only = sheet;
    }
  return only;
}

static void
plan_original (PienaTilesetPlan *plan, PienaTree *tree, PienaTilesetKind kind, const PienaNode *extras)
{
  PienaTilesetLayout layout = piena_tileset_layout_read (tree, extras, plan->grid);
  PienaPlannedTileset *original = plan->original = add_tileset (plan, kind, &layout);
  guint count = piena_palette_count (plan->palette);
  const PienaTiledSheet *only =
      kind == PIENA_TILESET_EMBEDDED || piena_node_first (extras) ? NULL : find_only_sheet (plan);

  if (only)
    {
      original->sheet = only->image;
      original->layout.cut = only->cut;
      plan->next_id = 0;
    }
  else if (piena_node_find (extras, PIENA_TILED_SHEET))
    original->sheet = find_original_sheet (plan->palette, &layout);
  if (original->sheet)
    measure_original_sheet (plan, original);

  g_autoptr (GArray) ids =
      original->sheet ? NULL
                      : piena_tiled_number_collection (plan->palette, extras, plan->grid, &plan->next_id);
  for (guint i = 0; i < count; i++)
    {
      const PienaElement *element = piena_palette_get_nth (plan->palette, i);
      int id = original->sheet ? piena_tiled_find_in_sheet (original->sheet, &original->layout.cut,
                                                            piena_tiled_get_frame (plan->palette, element, 0))
                               : (int) g_array_index (ids, guint, i);

      /* A map names the tiles of a sheet in another file by their elements' ids. */
      if (id >= 0 && !piena_planned_tileset_get_tile (original, id)
          && (kind == PIENA_TILESET_EMBEDDED || !original->sheet || only || id == (int) element->id))
        add_element (plan, original, id, element);
    }
  for (guint i = 0; i < count; i++)
    {
      const PienaElement *element = piena_palette_get_nth (plan->palette, i);
      int id = piena_tileset_plan_find (plan, original, element->id);

      if (id >= 0)
        add_frames (plan, (PienaTilePlace){ original, id }, element);
    }
  move_original (plan);
}

static gboolean
is_tiled_format (const PienaFormat *format)
{
  return g_str_equal (format->id, "tmx") || g_str_equal (format->id, "tmj");
}

PienaTilesetPlan *
piena_tileset_plan_new (PienaTree *tree, PienaPalette *palette, const PienaGrid *grid,
                        PienaPictureSizes *sizes)
{
  PienaTilesetPlan *plan = g_new0 (PienaTilesetPlan, 1);
  const PienaPaletteInfo *info = piena_palette_get_info (palette);
  const PienaNode *extras = piena_tiled_get_extras (tree, info->extra);
  const PienaFormat *format = info->source ? piena_format_for_palette (info->source) : NULL;

  plan->palette = palette;
  plan->grid = grid;
  plan->sizes = sizes;
  plan->art = piena_art_new ();
  plan->tilesets = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_planned_tileset_free);
  plan->places = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  plan->sheets = piena_tiled_sheets_new ();
  plan->next_frame_id = PIENA_MAX_ELEMENT_ID + 1;
  plan->next_id = piena_tiled_get_next_element_id (palette, extras);
  if (info->source && (format ? is_tiled_format (format) : extras || info->missing))
    plan_original (plan, tree, PIENA_TILESET_EXTERNAL, extras);
  else if (extras && !info->source)
    plan_original (plan, tree, PIENA_TILESET_EMBEDDED, extras);
  return plan;
}

void
piena_tileset_plan_free (PienaTilesetPlan *plan)
{
  g_ptr_array_unref (plan->tilesets);
  g_hash_table_unref (plan->places);
  g_hash_table_unref (plan->sheets);
  g_object_unref (plan->art);
  g_free (plan);
}

/* In a generated tileset. If @exact, with the offset that a tile layer needs for it. */
static PienaTilePlace
generate (PienaTilesetPlan *plan, const PienaElement *element, PienaTile flips, gboolean exact)
{
  const PienaTiledSheet *sheet = piena_tiled_sheets_find (plan->sheets, plan->palette, plan->sizes, element);
  PienaTilesetLayout layout = { .cut = sheet ? sheet->cut : (PienaSheetCut){ 0 } };
  guint id = sheet ? (guint) piena_sheet_cut_find_tile (&layout.cut, element->rect) : element->id;
  PienaPlannedTileset *tileset = NULL;

  layout.alignment = PIENA_POINT (0.5, 1);
  if (exact || (sheet && !element->has_anchor))
    piena_tileset_layout_adapt (&layout, element, flips, plan->grid,
                                piena_picture_get_part (plan->sizes, element, plan->grid));

  for (guint i = 0; !tileset && i < plan->tilesets->len; i++)
    {
      PienaPlannedTileset *other = plan->tilesets->pdata[i];
      const PienaPlannedTile *tile = piena_planned_tileset_get_tile (other, id);

      if (other->kind == PIENA_TILESET_GENERATED
          && piena_tileset_layout_places_alike (&other->layout, &layout)
          && other->layout.cut.tile_width == layout.cut.tile_width
          && other->layout.cut.tile_height == layout.cut.tile_height
          && piena_image_equal (other->sheet, sheet ? sheet->image : NULL))
        {
          if (tile && tile->element_id == element->id)
            return (PienaTilePlace){ other, id };
          tileset = tile ? NULL : other;
        }
    }
  if (!tileset)
    {
      tileset = add_tileset (plan, PIENA_TILESET_GENERATED, &layout);
      tileset->sheet = sheet ? sheet->image : NULL;
      tileset->span = tileset->sheet_tiles = sheet ? sheet->count : 0;
    }

  PienaTilePlace place = add_element (plan, tileset, id, element);
  add_frames (plan, place, element);
  return place;
}

/* A tile for an element that the palette lacks, as when its file is missing. */
static PienaTilePlace
hold_place (PienaTilesetPlan *plan, guint element_id)
{
  PienaPlannedTileset *tileset = plan->original;
  gboolean is_near = element_id < PIENA_MAX_SHEET_TILES || piena_palette_get_info (plan->palette)->missing;

  if (tileset && is_near && !piena_planned_tileset_get_tile (tileset, element_id)
      && (element_id >= tileset->sheet_tiles || tileset->kind == PIENA_TILESET_EXTERNAL))
    {
      tileset->span = MAX (tileset->span, element_id + 1);
      return (PienaTilePlace){ tileset, element_id };
    }

  PienaElement stand_in = { .id = element_id, .footprint = { 1, 1 } };
  PienaTilePlace place = generate (plan, &stand_in, 0, FALSE);
  piena_planned_tileset_get_tile (place.tileset, place.id)->role = PIENA_TILE_SAME;
  return place;
}

PienaTilePlace
piena_tileset_plan_show (PienaTilesetPlan *plan, PienaTile tile, gboolean in_layer)
{
  const PienaElement *element = piena_palette_lookup (plan->palette, piena_tile_id (tile));
  const PienaTilePlace *place = g_hash_table_lookup (plan->places, GUINT_TO_POINTER (piena_tile_id (tile)));

  if (!element)
    return hold_place (plan, piena_tile_id (tile));

  PienaTilesetLayout layout = place ? place->tileset->layout : (PienaTilesetLayout){ 0 };
  if (in_layer
      && !piena_tileset_layout_adapt (&layout, element, tile, plan->grid,
                                      piena_picture_get_part (plan->sizes, element, plan->grid)))
    plan->has_wrong_sizes = TRUE;
  if (place && piena_tileset_layout_places_alike (&layout, &place->tileset->layout)
      && (!piena_tiled_count_frames (element)
          || piena_planned_tileset_get_tile (place->tileset, place->id)->frames))
    return *place;
  return generate (plan, element, tile & PIENA_FLIPS, in_layer);
}

void
piena_tileset_plan_complete (PienaTilesetPlan *plan)
{
  gboolean is_external = plan->original && plan->original->kind == PIENA_TILESET_EXTERNAL;

  for (guint i = 0; !is_external && i < piena_palette_count (plan->palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (plan->palette, i);

      if (!g_hash_table_contains (plan->places, GUINT_TO_POINTER (element->id)))
        generate (plan, element, 0, FALSE);
    }
  if (plan->tilesets->len == 0)
    add_tileset (plan, PIENA_TILESET_GENERATED, &(PienaTilesetLayout){ .alignment = { 0.5, 1 } });
  for (guint i = 0; i < plan->tilesets->len; i++)
    {
      PienaPlannedTileset *tileset = plan->tilesets->pdata[i];

      if (tileset->kind == PIENA_TILESET_GENERATED && !tileset->sheet)
        piena_planned_tileset_close_gaps (tileset, plan->palette);
    }
}
