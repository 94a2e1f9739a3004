#include "support/tiled-files.h"

#include "model/placement.h"
#include "support/fixtures.h"

#include <cairo.h>

static char last_warnings[4096];

void
tiled_picture (const char *name, int width, int height)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);

  g_assert_cmpint (cairo_surface_write_to_png (surface, g_file_peek_path (file)), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_destroy (surface);
}

void
tiled_file (const char *name, const char *text)
{
  g_autofree char *quoted = g_strdelimit (g_strdup (text), "'", '"');

  g_object_unref (fixture_file (name, quoted));
}

static void
note_warnings (const GPtrArray *warnings)
{
  *last_warnings = '\0';
  for (guint i = 0; i < warnings->len; i++)
    {
      g_strlcat (last_warnings, warnings->pdata[i], sizeof last_warnings);
      g_strlcat (last_warnings, "\n", sizeof last_warnings);
    }
}

const char *
tiled_warnings (void)
{
  return last_warnings;
}

PienaMap *
tiled_read (const char *name, const char *text)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  if (text)
    tiled_file (name, text);

  PienaMap *map = piena_load_map (&(PienaIo){ .file = file, .warnings = warnings }, NULL, &error);
  g_assert_no_error (error);
  note_warnings (warnings);
  return map;
}

char *
tiled_write (PienaMap *map, const char *name)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  char *text = NULL;

  piena_save_map (map, NULL, &(PienaIo){ .file = file, .warnings = warnings }, &error);
  g_assert_no_error (error);
  note_warnings (warnings);
  g_assert_true (g_file_load_contents (file, NULL, &text, NULL, NULL, NULL));
  return g_strdelimit (text, "\"", '\'');
}

PienaMap *
tiled_reopen (PienaMap *map, const char *name)
{
  g_free (tiled_write (map, name));
  return tiled_read (name, NULL);
}

void
tiled_assert_same (PienaMap *a, PienaMap *b)
{
  g_autofree char *first = tiled_write (a, "same.piena"), *second = tiled_write (b, "same.piena");
  g_auto (GStrv) first_lines = g_strsplit (first, "\n", -1);
  g_auto (GStrv) second_lines = g_strsplit (second, "\n", -1);

  for (guint i = 0; first_lines[i] || second_lines[i]; i++)
    g_assert_cmpstr (first_lines[i], ==, second_lines[i]);
}

PienaLayer *
tiled_layer (PienaMap *map, guint position)
{
  const GPtrArray *layers = piena_layer_get_children (piena_map_get_root (map));

  g_assert_cmpuint (position, <, layers->len);
  return layers->pdata[position];
}

PienaTile
tiled_cell (PienaMap *map, guint layer_position, int pie, int na)
{
  return piena_cells_get (piena_layer_get_cells (tiled_layer (map, layer_position)), PIENA_CELL (pie, na));
}

PienaPoint
tiled_object_corner (PienaMap *map, guint id, PienaPoint part)
{
  const PienaObject *object = piena_map_get_object (map, id);
  const PienaGrid *grid = piena_map_get_grid (map);
  PienaPlacement placement =
      piena_placement_of_object (piena_map_get_element (map, object->tile), object, grid, part);
  PienaPoint at = piena_grid_project (grid, object->at, piena_map_get_object_level (map, object)), top_left,
             bottom_right;

  piena_placement_get_box (&placement, part, &top_left, &bottom_right);
  return PIENA_POINT (at.x + top_left.x, at.y + top_left.y);
}

PienaMap *
tiled_edit (PienaMap *map, const char *const *replacements)
{
  g_free (tiled_write (map, "a.tmx"));
  tiled_replace ("a.tmx", replacements);
  return tiled_read ("a.tmx", NULL);
}

char *
tiled_write_tileset (PienaMap *map, const char *name)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autoptr (GBytes) bytes = piena_format_for_palette (file)->write_palette (
      piena_map_get_nth_palette (map, 0), piena_map_get_grid (map), &(PienaIo){ .file = file }, NULL);
  char *text =
      g_strdelimit (g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)), "\"", '\'');

  tiled_file (name, text);
  return text;
}

void
tiled_replace (const char *name, const char *const *replacements)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autofree char *saved = NULL;

  g_assert_true (g_file_load_contents (file, NULL, &saved, NULL, NULL, NULL));

  g_autoptr (GString) text = g_string_new (g_strdelimit (saved, "\"", '\''));
  for (; *replacements; replacements += 2)
    {
      assert_holds (text->str, replacements[0]);
      g_string_replace (text, replacements[0], replacements[1], 1);
    }
  tiled_file (name, text->str);
}
