#include "support/desk.h"

#include "formats/native/native.h"
#include "support/fixtures.h"

static PienaPalette *starter;
static PienaArt *art;

static void
load_starter (const PienaGrid *grid)
{
  g_autoptr (GFile) file =
      g_file_new_build_filename (g_getenv ("PIENA_DATADIR"), "starter", "starter.piena-palette", NULL);
  g_autoptr (GError) error = NULL;

  starter = piena_load_palette ("a", grid, &(PienaIo){ .file = file }, &error);
  g_assert_no_error (error);
  art = piena_art_new ();
}

Desk *
desk_new (PienaShape shape)
{
  Desk *desk = g_new0 (Desk, 1);

  desk->map = fixture_map_new (shape, 40, shape == PIENA_SHAPE_STAGGERED ? 80 : 40);
  if (!starter)
    load_starter (piena_map_get_grid (desk->map));

  g_autoptr (PienaPalette) palette = piena_palette_copy (starter, NULL);
  piena_map_remove_palette (desk->map, piena_map_find_palette (desk->map, "a"));
  piena_map_insert_palette (desk->map, -1, palette);
  desk->ground = piena_map_get_layer (desk->map, 1);
  desk->things = piena_map_get_layer (desk->map, 2);
  desk->history = piena_history_new (desk->map);
  desk->editor = piena_editor_new (desk->history);
  desk->scene = piena_scene_new (desk->map, art);
  piena_scene_set_display_options (desk->scene, &(PienaDisplayOptions){ .shapes = TRUE });
  desk->toolbox = piena_toolbox_new (desk->editor, desk->scene);
  desk->pointer.zoom = 1;
  return desk;
}

void
desk_free (Desk *desk)
{
  g_object_unref (desk->toolbox);
  g_object_unref (desk->scene);
  g_object_unref (desk->editor);
  g_object_unref (desk->history);
  g_assert_finalize_object (desk->map);
  g_free (desk);
}

PienaTile
desk_tile (Desk *desk, guint id)
{
  return piena_tile_make (piena_palette_get_slot (piena_map_find_palette (desk->map, "a")), id);
}

void
desk_choose (Desk *desk, const char *tool, guint id)
{
  piena_toolbox_set_tool_id (desk->toolbox, tool);
  piena_editor_set_tiles (desk->editor, &(PienaTile){ desk_tile (desk, id) }, 1);
}

void
desk_move_above (Desk *desk, double pie, double na, double levels)
{
  desk->pointer.point =
      piena_grid_project (piena_map_get_grid (desk->map), PIENA_SPOT (pie + 0.5, na + 0.5), levels);
  desk->pointer.clicks = 0;
  piena_toolbox_motion (desk->toolbox, &desk->pointer);
}

void
desk_move (Desk *desk, int pie, int na)
{
  if (piena_history_is_previewing (desk->history))
    piena_toolbox_leave (desk->toolbox);
  desk_move_above (desk, pie, na, piena_map_get_level (desk->map, PIENA_CELL (pie, na)));
}

void
desk_press (Desk *desk, PienaButton button)
{
  desk->pointer.button = button;
  desk->pointer.clicks++;
  piena_toolbox_press (desk->toolbox, &desk->pointer);
}

gboolean
desk_release (Desk *desk)
{
  gboolean wants_menu = piena_toolbox_release (desk->toolbox, &desk->pointer);

  desk->pointer.button = PIENA_BUTTON_NONE;
  return wants_menu;
}

void
desk_click (Desk *desk, int pie, int na)
{
  desk_move (desk, pie, na);
  desk_press (desk, PIENA_BUTTON_PRIMARY);
  desk_release (desk);
}

void
desk_drag (Desk *desk, PienaButton button, PienaCell from, PienaCell to)
{
  desk_move (desk, from.pie, from.na);
  desk_press (desk, button);
  desk_move (desk, to.pie, to.na);
  desk_release (desk);
}

int
desk_ground_id (Desk *desk, int pie, int na)
{
  piena_toolbox_leave (desk->toolbox);

  PienaTile tile = piena_cells_get (piena_layer_get_cells (desk->ground), PIENA_CELL (pie, na));
  return tile ? (int) piena_tile_id (tile) : -1;
}

const GPtrArray *
desk_objects (Desk *desk, PienaLayer *layer)
{
  piena_toolbox_leave (desk->toolbox);
  return piena_layer_get_objects (layer);
}

PienaObject *
desk_last_object (Desk *desk)
{
  piena_toolbox_leave (desk->toolbox);

  PienaObject *object = piena_map_get_object (desk->map, piena_map_get_counters (desk->map)->object);
  g_assert_nonnull (object);
  return object;
}

char *
desk_dup_text (Desk *desk)
{
  g_autoptr (GBytes) bytes = piena_native_format.write_map (desk->map, &(PienaIo){ 0 }, NULL);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}
