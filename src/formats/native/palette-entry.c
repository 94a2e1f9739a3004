#include "formats/native/palette-entry.h"

#include "formats/native/palette-changes.h"
#include "formats/sheet-cut.h"
#include "formats/tiled-extra.h"
#include "model/references.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Added to the id of a tile whose picture is gone. Each keeps an id of its own, so that its uses can be
 * replaced. */
#define LOST_ID (3 * PIENA_MAX_SHEET_TILES)

typedef struct
{
  PienaSheetCut cut;
  int tiles; /* one more than the largest id of a tile */
} Sheet;

/* How the ids of one palette have changed since the map was saved. */
typedef struct
{
  PienaPalette *palette;
  Sheet before, now;       /* without columns if there is no sheet, or it is not known */
  const PienaImage *image; /* of the sheet */
  GHashTable *earlier_ids; /* the elements that have one, by that id */
  gboolean has_lost;
} Renumbering;

/* The names are Tiled's own. */
static const struct
{
  const char *name;
  glong offset;
} members[] = {
  { "tilewidth", offsetof (Sheet, cut.tile_width) }, { "tileheight", offsetof (Sheet, cut.tile_height) },
  { "margin", offsetof (Sheet, cut.margin) },        { "spacing", offsetof (Sheet, cut.spacing) },
  { "columns", offsetof (Sheet, cut.columns) },      { "tilecount", offsetof (Sheet, tiles) },
};

/* 0 unless the member is a whole number that an id or a size can be. */
static int
get_int (GVariant *record, const char *name)
{
  gint64 number = 0;

  return record && g_variant_lookup (record, name, "x", &number) && number > 0
                 && number <= PIENA_MAX_ELEMENT_ID
             ? (int) number
             : 0;
}

static Sheet
read_sheet (GVariant *record)
{
  Sheet sheet = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    G_STRUCT_MEMBER (int, &sheet, members[i].offset) = get_int (record, members[i].name);
  return sheet;
}

static GVariant *
write_sheet (const Sheet *sheet)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE_VARDICT);
  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    if (G_STRUCT_MEMBER (int, sheet, members[i].offset))
      g_variant_builder_add (&builder, "{sv}", members[i].name,
                             g_variant_new_int64 (G_STRUCT_MEMBER (int, sheet, members[i].offset)));
  return g_variant_builder_end (&builder);
}

static gboolean
is_tile (const Sheet *sheet, const PienaElement *element)
{
  return piena_sheet_cut_find_tile (&sheet->cut, element->rect) == (int) element->id;
}

/* Returns whether the palette comes from a sheet, or may do so because its file is missing. */
static gboolean
find_sheet (PienaPalette *palette, Sheet *sheet, const PienaImage **image)
{
  const PienaPaletteInfo *info = piena_palette_get_info (palette);
  g_autoptr (GVariant) extras = piena_extra_dup_record (info->extra, PIENA_EXTRA_TILED);

  *sheet = (Sheet){ 0 };
  if (!extras || !g_variant_lookup (extras, PIENA_TILED_SHEET, "b", NULL))
    return info->missing;
  *sheet = read_sheet (extras);
  for (guint i = piena_palette_count (palette); i-- > 0 && !sheet->tiles;)
    if (is_tile (sheet, piena_palette_get_nth_by_id (palette, i)))
      {
        sheet->tiles = (int) piena_palette_get_nth_by_id (palette, i)->id + 1;
        *image = piena_palette_get_nth_by_id (palette, i)->image;
      }
  return TRUE;
}

GVariant *
piena_palette_dup_entry (PienaPalette *palette)
{
  GVariant *entry = piena_extra_ref (piena_palette_get_info (palette)->reference_extra);
  g_autoptr (GVariant) changes = piena_palette_dup_changes (palette);
  const PienaImage *image;
  Sheet sheet;

  if (!find_sheet (palette, &sheet, &image) || sheet.cut.columns)
    piena_extra_set (&entry, PIENA_ENTRY_SHEET, sheet.cut.columns ? write_sheet (&sheet) : NULL);
  piena_extra_set (&entry, PIENA_ENTRY_CHANGES, changes);
  return entry;
}

static gboolean
has_same_tile_size (const PienaSheetCut *a, const PienaSheetCut *b)
{
  return a->tile_width == b->tile_width && a->tile_height == b->tile_height;
}

/* Tiles are taken to stay in their column and row, as Tiled takes them to. That cannot be trusted once the
 * margin has moved by a whole tile, or the tiles have another size and do not just scale. */
static gboolean
keeps_places (const Sheet *before, const Sheet *now)
{
  if (!has_same_tile_size (&before->cut, &now->cut))
    return before->cut.columns == now->cut.columns && before->tiles == now->tiles;
  return ABS (before->cut.margin - now->cut.margin) < MIN (now->cut.tile_width, now->cut.tile_height);
}

static gboolean
has_recut (const Renumbering *self)
{
  return self->before.cut.columns && self->now.cut.columns
         && memcmp (&self->before, &self->now, sizeof self->now) != 0;
}

static guint
renumber (guint id, gconstpointer data)
{
  const Renumbering *self = data;
  const PienaElement *element = piena_palette_lookup (self->palette, id);
  const PienaElement *renamed =
      element ? NULL : g_hash_table_lookup (self->earlier_ids, GUINT_TO_POINTER (id));

  if (renamed)
    return renamed->id;

  /* Elements that are no tiles of the sheet keep their ids until it grows over them. */
  if (!has_recut (self) || id >= PIENA_MAX_SHEET_TILES || (element && !is_tile (&self->now, element)))
    return id;
  if ((int) id >= self->before.tiles && piena_palette_lookup (self->palette, id + PIENA_DISPLACED_ID))
    return id + PIENA_DISPLACED_ID;

  int moved = keeps_places (&self->before, &self->now)
                  ? piena_sheet_cut_renumber (&self->before.cut, &self->now.cut, id)
                  : -1;
  return moved >= 0 ? (guint) moved : id + LOST_ID;
}

static PienaTile
renumber_tile (Renumbering *self, PienaTile tile)
{
  guint slot = piena_palette_get_slot (self->palette);

  if (piena_tile_slot (tile) != slot)
    return tile;

  guint id = renumber (piena_tile_id (tile), self);
  self->has_lost |= id == piena_tile_id (tile) + LOST_ID;
  return piena_tile_make (slot, id) | (tile & PIENA_FLIPS);
}

static PienaReferenceAction
renumber_reference (PienaReference *reference, gpointer data)
{
  PienaTile old = reference->tile;

  /* The references within a palette came with it. */
  if (!reference->holder.palette)
    reference->tile = renumber_tile (data, old);
  return reference->tile != old ? PIENA_REFERENCE_CHANGE : PIENA_REFERENCE_KEEP;
}

static void
renumber_conflicts (Renumbering *self, PienaMap *map)
{
  PienaMapInfo *info = piena_map_get_info (map);
  g_autoptr (GArray) old = info->conflicts;

  info->conflicts = old ? g_array_copy (old) : NULL;
  for (guint i = 0; old && i < old->len; i++)
    {
      PienaConflict *conflict = &g_array_index (info->conflicts, PienaConflict, i);
      PienaLayer *layer = conflict->layer ? piena_map_get_layer (map, conflict->layer) : NULL;

      if (!layer || piena_layer_get_layer_type (layer) != PIENA_LAYER_TILES)
        continue;
      conflict->shown = renumber_tile (self, conflict->shown);
      conflict->other = renumber_tile (self, conflict->other);
    }
}

static GHashTable *
list_earlier_ids (PienaPalette *palette)
{
  GHashTable *elements = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);

  for (guint i = 0; piena_palette_get_info (palette)->counts_ids && i < piena_palette_count (palette); i++)
    {
      PienaElement *element = piena_palette_get_nth (palette, i);
      g_autoptr (GVariant) extras = piena_extra_dup_record (element->extra, PIENA_EXTRA_TILED);
      int id = get_int (extras, PIENA_TILED_EARLIER_ID);

      if (id && !g_hash_table_contains (elements, GINT_TO_POINTER (id)))
        g_hash_table_insert (elements, GINT_TO_POINTER (id), g_object_ref (element));
    }
  return elements;
}

/* Compares the palette with its entry, which from then on describes it as it is. Free `earlier_ids`. */
static Renumbering
follow_source (PienaPalette *palette)
{
  PienaPaletteInfo *info = piena_palette_get_info (palette);
  g_autoptr (GVariant) noted = piena_extra_dup_record (info->reference_extra, PIENA_ENTRY_SHEET);
  Renumbering self = { .palette = palette,
                       .before = read_sheet (noted),
                       .earlier_ids = list_earlier_ids (palette) };

  if (!find_sheet (palette, &self.now, &self.image) || self.now.cut.columns)
    piena_extra_set (&info->reference_extra, PIENA_ENTRY_SHEET, NULL);
  if (!info->missing)
    piena_palette_apply_changes (palette, renumber, &self);
  find_sheet (palette, &self.now, &self.image);
  return self;
}

void
piena_palette_follow_source (PienaPalette *palette)
{
  g_hash_table_unref (follow_source (palette).earlier_ids);
}

static void
report (const Renumbering *self, const PienaIo *io)
{
  g_autofree char *label = piena_palette_dup_label (self->palette);
  const PienaSheetCut *before = &self->before.cut, *now = &self->now.cut;

  if (self->has_lost && !keeps_places (&self->before, &self->now))
    piena_io_warn (io,
                   _ ("The sheet of the tileset “%s” is cut in another way than when this map was saved, so "
                      "its tiles cannot be told apart and show as placeholders. Restore the tileset and open "
                      "the map again, or replace their uses."),
                   label);
  else if (self->has_lost)
    piena_io_warn (io,
                   _ ("The sheet of the tileset “%s” went from %d to %d columns. Tiles of the columns that "
                      "are gone show as placeholders, and the others keep their pictures."),
                   label, before->columns, now->columns);
  else if (before->columns != now->columns)
    piena_io_warn (
        io, _ ("The sheet of the tileset “%s” went from %d to %d columns. Placed tiles keep their pictures."),
        label, before->columns, now->columns);
  else if (memcmp (before, now, sizeof *now) != 0)
    piena_io_warn (io,
                   _ ("The sheet of the tileset “%s” has another margin, spacing or tile size than when this "
                      "map was saved. Placed tiles keep their column and row."),
                   label);
}

gboolean
piena_map_follow_sources (PienaMap *map, const PienaIo *io)
{
  gboolean changed = FALSE;
  PienaPalette *palette, *other;

  for (guint i = 0; (palette = piena_map_get_nth_palette (map, i)); i++)
    {
      if (!piena_palette_get_info (palette)->source)
        continue;

      Renumbering self = follow_source (palette);
      g_autoptr (GHashTable) earlier_ids = self.earlier_ids;
      if (has_recut (&self) || g_hash_table_size (earlier_ids))
        {
          changed |= piena_map_rewrite_references (
              map, &(PienaVisitor){ PIENA_REFERENCE_ELEMENT, renumber_reference, &self }, NULL, NULL);
          renumber_conflicts (&self, map);
        }
      if (!has_recut (&self))
        continue;
      report (&self, io);
      for (guint k = 0; (other = piena_map_get_nth_palette (map, k)); k++)
        if (!piena_palette_get_info (other)->source)
          piena_sheet_cut_update_stamps (&self.before.cut, &self.now.cut, self.image,
                                         piena_palette_get_info (other));
    }
  return changed;
}
