#include "export/bundle/earlier.h"

/* Pixels by which a side of the picture may differ from that of the art, for the sake of staying. */
#define MAX_DRIFT 1024

void
piena_bundle_compare_settings (const PienaBakedMap *baked, const PienaExportSettings *settings,
                               PienaFolder *folder)
{
  const PienaGrid *grid = piena_map_get_grid (baked->map);
  g_autofree char *omitted = g_strjoinv ("\n", settings->omit_layers);
  g_autofree char *line =
      g_strdup_printf ("%d %d %d %d %d %d %d %d %x", grid->cell_width, grid->cell_height, settings->form,
                       settings->vertical, settings->grid_rows, settings->atlas_size, settings->atlas_padding,
                       baked->player != 0, g_str_hash (omitted));

  piena_folder_set_note (folder, "settings", g_strdupv ((char *[]){ line, NULL }));
  if (g_strcmp0 (piena_folder_get_note (folder, "settings")[0], line) != 0)
    piena_folder_forget_notes (folder);
}

/* Where a side lies that is now at @side and was at the number @earlier. It goes no further in than @limit;
 * @inwards is 1 or -1. */
static int
choose_side (const char *earlier, int side, int limit, int inwards)
{
  gint64 value;

  if (!earlier
      || !g_ascii_string_to_signed (earlier, 10, (gint64) side - MAX_DRIFT, (gint64) side + MAX_DRIFT, &value,
                                    NULL))
    return side;
  return (value - limit) * inwards <= 0 ? (int) value : side;
}

PienaRect
piena_bundle_choose_picture (const PienaBakedMap *baked, const PienaExportSettings *settings,
                             PienaFolder *folder)
{
  const char *const *corner = piena_folder_get_note (folder, "corner");
  PienaRect art = baked->picture;
  PienaRect cells = piena_rect_intersect (
      art, piena_grid_area_bounds (piena_map_get_grid (baked->map), piena_map_get_area (baked->map)));
  /* A treetop may stick out of the picture. Cells may not, and nothing that is baked into slices. */
  PienaRect inner = settings->form == PIENA_FORM_BAKED || piena_rect_is_empty (cells) ? art : cells;
  gboolean is_up = settings->vertical == PIENA_VERTICAL_UP;
  int left = art.x, top = art.y, bottom = art.y + art.height;

  if (corner[0])
    {
      left = choose_side (corner[0], left, inner.x, 1);
      if (is_up)
        bottom = choose_side (corner[1], bottom, inner.y + inner.height, -1);
      else
        top = choose_side (corner[1], top, inner.y, 1);
    }

  GStrv lines = g_new0 (char *, 3);
  lines[0] = g_strdup_printf ("%d", left);
  lines[1] = g_strdup_printf ("%d", is_up ? bottom : top);
  piena_folder_set_note (folder, "corner", lines);
  return PIENA_RECT (left, top, art.x + art.width - left, bottom - top);
}
