#include "formats/sheet-cut.h"

#include "model/map.h"

#define MAX_POSITION (1 << 20) /* pixels */

PienaIndex
piena_sheet_cut_count (const PienaSheetCut *cut, PienaPoint size)
{
  int spare = cut->spacing - cut->margin;

  if (cut->tile_width <= 0 || cut->tile_height <= 0)
    return (PienaIndex){ 0, 0 };
  return (PienaIndex){ MAX (0, (int) size.x + spare) / (cut->tile_width + cut->spacing),
                       MAX (0, (int) size.y + spare) / (cut->tile_height + cut->spacing) };
}

PienaRect
piena_sheet_cut_get_rect (const PienaSheetCut *cut, guint tile_id)
{
  gint64 column = tile_id % MAX (cut->columns, 1), row = tile_id / MAX (cut->columns, 1);

  return PIENA_RECT (MIN (cut->margin + column * (cut->tile_width + cut->spacing), MAX_POSITION),
                     MIN (cut->margin + row * (cut->tile_height + cut->spacing), MAX_POSITION),
                     cut->tile_width, cut->tile_height);
}

int
piena_sheet_cut_find_tile (const PienaSheetCut *cut, PienaRect rect)
{
  int across = cut->tile_width + cut->spacing, down = cut->tile_height + cut->spacing;
  int x = rect.x - cut->margin, y = rect.y - cut->margin, columns = MAX (cut->columns, 1);

  if (piena_rect_is_empty (rect) || rect.width != cut->tile_width || rect.height != cut->tile_height || x < 0
      || y < 0 || x % across || y % down || x / across >= columns)
    return -1;

  gint64 id = (gint64) (y / down) * columns + x / across;
  return id <= PIENA_MAX_ELEMENT_ID ? id : -1;
}

int
piena_sheet_cut_renumber (const PienaSheetCut *before, const PienaSheetCut *now, guint tile_id)
{
  guint64 column = tile_id % MAX (before->columns, 1), row = tile_id / MAX (before->columns, 1);
  guint64 id = row * MAX (now->columns, 1) + column;

  return column < (guint64) MAX (now->columns, 1) && id <= PIENA_MAX_ELEMENT_ID ? (int) id : -1;
}

static void
update_copies (const PienaSheetCut *before, const PienaSheetCut *now, const PienaImage *sheet,
               PienaPalette *copies)
{
  for (guint i = 0; i < piena_palette_count (copies); i++)
    {
      const PienaElement *element = piena_palette_get_nth (copies, i);
      int id =
          piena_image_equal (element->image, sheet) ? piena_sheet_cut_find_tile (before, element->rect) : -1;

      if (id < 0 || (id = piena_sheet_cut_renumber (before, now, id)) < 0)
        continue;

      PienaElement *moved = piena_element_copy (element);
      moved->rect = piena_sheet_cut_get_rect (now, id);
      piena_palette_put (copies, moved);
    }
}

void
piena_sheet_cut_update_stamps (const PienaSheetCut *before, const PienaSheetCut *now, const PienaImage *sheet,
                               PienaPaletteInfo *info)
{
  if (before->margin == now->margin && before->spacing == now->spacing)
    return;
  for (guint i = 0; i < info->stamps->len; i++)
    {
      PienaStamp *stamp = &g_array_index (info->stamps, PienaStamp, i);
      g_autoptr (PienaMap) copy = piena_map_copy (stamp->map);

      for (guint k = 0; k < piena_map_count_palettes (copy); k++)
        update_copies (before, now, sheet, piena_map_get_nth_palette (copy, k));
      g_set_object (&stamp->map, copy);
    }
}
