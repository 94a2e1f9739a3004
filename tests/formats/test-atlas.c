/* Atlas definitions: what each kind says, how faults are reported, and what packing anew does to elements. */
#include "formats/atlas/elements.h"
#include "formats/atlas/readers.h"
#include "formats/atlas/repack.h"
#include "formats/format.h"
#include "import/import.h"
#include "import/sheet-edit.h"
#include "model/equal.h"
#include "model/placement.h"
#include "render/art/element-pictures.h"
#include "support/scenes.h"

#include <string.h>

#define SIDE 64 /* of the picture */
#define N_FRAMES 3

#define assert_rect(rect, ...)                                                                               \
  g_assert_cmpmem (&(rect), sizeof (PienaRect), &((PienaRect){ __VA_ARGS__ }), sizeof (PienaRect))

static void
write_page (const char *name, cairo_surface_t *page)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autoptr (cairo_surface_t) plain = page ? NULL : picture_new (SIDE, SIDE, 0xff208020u);

  g_assert_cmpint (cairo_surface_write_to_png (page ?: plain, g_file_peek_path (file)), ==,
                   CAIRO_STATUS_SUCCESS);
}

/* Apostrophes in @text stand for quotation marks. */
static PienaAtlasDefinition *
load (const char *name, const char *text, GError **error)
{
  g_autofree char *quoted = g_strdelimit (g_strdup (text), "'", '"');
  g_autoptr (GFile) file = fixture_file (name, quoted);

  write_page ("a.png", NULL);
  return piena_atlas_definition_load (&(PienaIo){ .file = file }, error);
}

#define PLIST(frame)                                                                                         \
  "<plist><dict><key>frames</key><dict>\n<key>oak</key><dict>" frame "</dict></dict></dict></plist>"
#define MEMBER(key, value) "\n<key>" key "</key><string>" value "</string>"

static void
test_all_kinds_say_the_same (void)
{
  static const char *const texts[][2] = {
    { "a.json",
      "\xef\xbb\xbf{'frames': {'oak': {'frame': {'x': 2, 'y': 3, 'w': 10, 'h': 20}, 'rotated': true,\r\n"
      "'spriteSourceSize': {'x': 5, 'y': 7}, 'sourceSize': {'w': 30, 'h': 40}}}, 'meta': {'image': "
      "'C:\\\\art\\\\A.PNG'}}" },
    { "a.PLIST", PLIST (MEMBER ("frame", "{{2,3},{10,20}}") MEMBER ("offset", "{-5,3}")
                            MEMBER ("sourceSize", "{30,40}") "<key>rotated</key><true/>") },
    { "a.xml",
      "<TextureAtlas imagePath='renamed.png'><SubTexture name='oak' x='2' y='3' width='20' height='10' "
      "frameX='-5' frameY='-7' frameWidth='30' frameHeight='40' rotated='true'/></TextureAtlas>" },
    { "a.atlas",
      "a.png\r\nsize: 64, 64\r\noak\r\n\tbounds: 2, 3, 10, 20\r\n\toffsets: 5, 13, 30, 40\r\n\trotate: 270" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PienaAtlasDefinition) atlas = load (texts[i][0], texts[i][1], &error);

      g_assert_no_error (error);

      const PienaAtlasFrame *oak = piena_atlas_definition_find_frame (atlas, "oak");
      assert_rect (oak->rect, 2, 3, 20, 10);
      assert_rect (oak->canvas, -5, -7, 30, 40);
      g_assert_cmpint (oak->rotation, ==, 90);
      g_assert_true (g_str_has_suffix (g_file_peek_path (atlas->pictures->pdata[0]), "/a.png"));
    }
}

#define ASE_FRAME(x, duration)                                                                               \
  "{'filename': 'a " #x "', 'frame': {'x': " #x ", 'y': 0, 'w': 16, 'h': 16}, 'duration': " #duration "}"
#define ASE_FRAMES                                                                                           \
  "{'frames': [" ASE_FRAME (0, 50) "," ASE_FRAME (16, 60) "," ASE_FRAME (32, 70) "],\n'meta': {"
#define SLICE(name, x, rest)                                                                                 \
  "{'name': '" name "', 'keys': [{'frame': 0, 'bounds': {'x': " #x ", 'y': 4, 'w': 6, 'h': 8}" rest "}]}"

static void
test_faults_have_a_line_and_a_cause (void)
{
  static const char *const cases[][3] = {
    { "a.json", "{'frames': {\n'oak': {'frame': {'x': 0, 'y': 0, 'w': 9}}}}", "a.json:2: *h*" },
    { "a.json", "{'frames': [\n\n{'frame': {'x': 60, 'y': 0, 'w': 9, 'h': 9}}]}",
      "a.json:3: *reaches outside*64 × 64*" },
    { "b.json", "{'frames': [],\n'meta': {'image': 'lost.png'}}", "b.json:2: *“lost.png” is missing*" },
    { "a.json", "{'frames': {\n'oak': {'frame': ", "a.json:2: *" },
    { "a.json", ASE_FRAMES "'frameTags': [{'name': 'run', 'from': 1, 'to': 3}]}}",
      "a.json:2: *“run”*from 0 to 2*" },
    { "a.plist", PLIST (MEMBER ("frame", "{{0,0},{9}}")), "a.plist:3: *“frame” must be 4 numbers*" },
    { "a.plist", PLIST (MEMBER ("frame", "{{0,0},{-9,9}}")), "a.plist:2: *above 0*" },
    { "a.plist", "bplist00", "a.plist: *binary*" },
    { "a.xml", "<TextureAtlas>\n<SubTexture x='0' y='0' width='1,5' height='2'/></TextureAtlas>",
      "a.xml:2: *“width”*“1,5”*" },
    { "a.xml", "<TextureAtlas>\n\n<SubTexture x=0/>\n\n</TextureAtlas>", "a.xml:3: *XML*" },
    { "a.atlas", "a.png\noak\n  xy: 0, 0\nelm\n", "a.atlas:2: *lacks*" },
    { "a.atlas", "a.png\noak\n  bounds: 0, 0, 9, 9\n  rotate: 45\n", "a.atlas:2: *90, 180*" },
    { "a.atlas", "a.png\noak\n  bounds: 0, 0, 9, 9\n\nb.png\n", "a.atlas:5: *“b.png” is missing*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *pattern = g_strconcat ("*/", cases[i][2], NULL);

      g_assert_null (load (cases[i][0], cases[i][1], &error));
      if (!g_pattern_match_simple (pattern, error->message))
        g_error ("“%s” is not like “%s”", error->message, pattern);
    }
}

static void
test_aseprite_tags_are_animations (void)
{
  static const int durations[] = { 70, 60, 50, 60 };
  PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_INFINITE, 1, 1);
  g_autoptr (PienaAtlasDefinition) atlas =
      load ("a.json",
            ASE_FRAMES
            "'frameTags': [{'name': 'burn', 'from': 0, 'to': 2, 'direction': 'pingpong_reverse'}],"
            "'slices': [" SLICE ("hit", 0, "") "," SLICE ("feet", 5, ", 'pivot': {'x': 3, 'y': 8}") "]}}",
            NULL);
  g_autoptr (PienaElement) element = piena_atlas_make_element (atlas, atlas->entries->pdata[0], &grid);

  g_assert_cmpstr (element->name, ==, "burn");
  g_assert_cmpuint (element->frames->len, ==, G_N_ELEMENTS (durations));
  for (guint i = 0; i < G_N_ELEMENTS (durations); i++)
    g_assert_cmpint (g_array_index (element->frames, PienaFrame, i).duration, ==, durations[i]);
  g_assert_cmpfloat (element->anchor.x, ==, 5 + 3);
  g_assert_cmpfloat (element->anchor.y, ==, 4 + 8 - 16);
}

static void
test_aseprite_slices_are_things (void)
{
  g_autoptr (PienaAtlasDefinition) atlas =
      load ("a.json",
            "{'frames': [" ASE_FRAME (16, 100) "], 'meta': {'slices': [" SLICE ("pot", 0, "") "," SLICE (
                "jug", 8, ", 'pivot': {'x': 3, 'y': 4}") "]}}",
            NULL);
  const PienaAtlasFrame *jug = piena_atlas_definition_find_frame (atlas, "jug");

  g_assert_cmpuint (atlas->frames->len, ==, 2);
  assert_rect (jug->rect, 24, 4, 6, 8);
  g_assert_true (jug->has_pivot && jug->pivot.x == 3 && jug->pivot.y == 4);
}

/* Packing anew */

/* Packs the part @ink of each of the 16×16 @sprites, with a margin and a rotation by chance, among noise. */
static void
pack (cairo_surface_t **sprites, const PienaRect *ink, GRand *random)
{
  g_autoptr (cairo_surface_t) page = picture_new_noise (SIDE, SIDE, random);
  g_autoptr (GString) text = g_string_new ("a.png\n");

  for (int i = 0, first = g_rand_int_range (random, 0, N_FRAMES); i < N_FRAMES; i++)
    {
      PienaRect box = piena_rect_intersect (piena_rect_grow (ink[i], g_rand_int_range (random, 0, 3)),
                                            PIENA_RECT (0, 0, 16, 16));
      int turns = g_rand_int_range (random, 0, 4), left = (first + i) % N_FRAMES * 16,
          top = g_rand_int_range (random, 0, 40);

      for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++)
          {
            PienaRect at = { x, y, box.width, box.height };

            for (int turn = 0; turn < turns; turn++)
              at = PIENA_RECT (at.y, at.width - 1 - at.x, at.height, at.width);
            *picture_at (page, left + at.x, top + at.y) = *picture_at (sprites[i], box.x + x, box.y + y);
          }
      g_string_append_printf (text, "f%d\nbounds: %d, %d, %d, %d\noffsets: %d, %d, 16, 16\nrotate: %d\n", i,
                              left, top, box.width, box.height, box.x, 16 - box.y - box.height, 90 * turns);
    }
  cairo_surface_mark_dirty (page);
  write_page ("a.png", page);
  g_object_unref (fixture_file ("a.atlas", text->str));
}

static cairo_surface_t *
make_sprite (PienaRect ink, GRand *random)
{
  cairo_surface_t *sprite = picture_new (16, 16, 0);

  for (int y = ink.y; y < ink.y + ink.height; y++)
    for (int x = ink.x; x < ink.x + ink.width; x++)
      *picture_at (sprite, x, y) = g_rand_int (random) | 0xff000000u;
  return sprite;
}

/* Each frame must show its whole sprite, twice as large, with the sprite's top left at the footprint's top.
 */
static void
assert_shows (const PienaElement *element, cairo_surface_t **sprites, const PienaGrid *grid)
{
  g_autoptr (PienaArt) art = piena_art_new ();

  for (guint i = 0; i < N_FRAMES; i++)
    {
      g_autoptr (PienaElement) pose = piena_element_copy (element);
      g_autoptr (cairo_surface_t) drawn = picture_new (32, 32, 0);
      g_autoptr (cairo_t) cr = cairo_create (drawn);

      piena_image_unref (pose->image);
      pose->image = piena_image_ref (g_array_index (element->frames, PienaFrame, i).image);
      pose->rect = g_array_index (element->frames, PienaFrame, i).rect;
      piena_art_draw_element (art, cr, pose, 0, grid);
      cairo_surface_flush (drawn);
      for (int at = 0; at < 32 * 32; at++)
        g_assert_cmphex (*picture_at (drawn, at % 32, at / 32), ==,
                         *picture_at (sprites[i], at % 32 / 2, at / 64));
    }
}

static PienaElement *
make_corrected_animation (const PienaGrid *grid)
{
  g_autoptr (GFile) file = fixture_file ("a.atlas", NULL);
  g_autoptr (PienaAtlasDefinition) atlas = piena_atlas_definition_load (&(PienaIo){ .file = file }, NULL);
  PienaAtlasEntry *entry = piena_atlas_definition_add_entry (atlas, "flame", 0);

  for (guint i = 0; i < N_FRAMES; i++)
    piena_atlas_steps_add (&entry->steps, i, 100);

  PienaElement *element = piena_atlas_make_element (atlas, entry, grid);
  const PienaImageFrame *frame = &element->image->frame;
  PienaRect box = piena_image_has_window (element->image)
                      ? frame->window
                      : PIENA_RECT (0, 0, frame->rect.width, frame->rect.height);

  element->size = PIENA_POINT (2 * box.width, 2 * box.height);
  element->has_anchor = TRUE;
  element->anchor = PIENA_POINT (2 * (frame->canvas.x - box.x), 2 * (frame->canvas.y - box.y));
  return element;
}

static void
test_an_animation_stays_in_place_through_packings_and_files (void)
{
  static const char *const names[] = { "a.piena", "a.tmx", "a.tmj" };
  g_autoptr (GRand) random = g_rand_new_with_seed (16);
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);
  cairo_surface_t *sprites[N_FRAMES];
  PienaRect ink[N_FRAMES] = { { 1, 9, 5, 6 }, { 7, 2, 8, 3 }, { 4, 4, 3, 12 } };

  for (guint i = 0; i < N_FRAMES; i++)
    sprites[i] = make_sprite (ink[i], random);
  pack (sprites, ink, random);
  piena_palette_put (piena_map_get_nth_palette (map, 0), make_corrected_animation (piena_map_get_grid (map)));
  for (guint round = 0; round < 24; round++)
    {
      g_autoptr (GFile) file = fixture_file (names[round % G_N_ELEMENTS (names)], NULL);

      g_assert_true (piena_save_map (map, NULL, &(PienaIo){ .file = file }, NULL));

      g_autoptr (PienaMap) same = piena_load_map (&(PienaIo){ .file = file }, NULL, NULL);
      g_assert_true (piena_element_equal (piena_palette_get_nth (piena_map_get_nth_palette (same, 0), 0),
                                          piena_palette_get_nth (piena_map_get_nth_palette (map, 0), 0)));
      pack (sprites, ink, random);
      g_object_unref (map);
      map = piena_load_map (&(PienaIo){ .file = file }, NULL, NULL);
      assert_shows (piena_palette_get_nth (piena_map_get_nth_palette (map, 0), 0), sprites,
                    piena_map_get_grid (map));
    }
  for (guint i = 0; i < N_FRAMES; i++)
    cairo_surface_destroy (sprites[i]);
}

static PienaPalette *
import_atlas (const Set *set, const char *text)
{
  g_autoptr (PienaAtlasDefinition) atlas = load ("a.atlas", text, NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  PienaPalette *palette = piena_map_get_nth_palette (set->map, 0);

  g_ptr_array_add (files, atlas->file);

  g_autoptr (PienaImportPlan) plan =
      piena_import_read_files (files, NULL, set->grid, set->grid->cell_width, NULL, NULL);
  g_array_unref (piena_import_apply (set->history, set->art, plan, palette, NULL, NULL));
  return palette;
}

static void
test_parts_of_a_frame_go_with_it (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4));
  PienaPalette *palette = import_atlas (set, "a.png\npair\nbounds: 4, 6, 20, 10\nrug\nbounds: 30, 0, 8, 8\n");
  g_autoptr (PienaElement) pair = g_object_ref (piena_palette_get_nth (palette, 0));
  g_autoptr (cairo_surface_t) sheet = piena_art_dup_surface (set->art, pair->image, NULL);
  g_autoptr (GArray) before =
      piena_palette_list_sheet_pieces (palette, pair->image, PIENA_POINT (SIDE, SIDE)),
                     after = g_array_copy (before);
  PienaPixels pixels = piena_pixels_of_surface (sheet);
  PienaSheetPiece *pieces = (PienaSheetPiece *) after->data;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  pieces[1] = (PienaSheetPiece){ piena_split_piece (&pixels, &pieces->rect, TRUE), PIENA_NO_ELEMENT,
                                 pieces->is_split = TRUE };
  piena_history_begin (set->history, "");
  g_assert_true (piena_edit_recut_sheet (set->history, palette, pair, &pixels, before, after, NULL));
  piena_history_commit (set->history);
  g_assert_cmpuint (piena_palette_count (palette), ==, 2);
  g_assert_cmpuint (piena_palette_get_nth (palette, 0)->id, ==, pair->id);

  g_autoptr (PienaPalette) copy = piena_palette_copy (palette, NULL);
  g_object_unref (fixture_file ("a.atlas", "a.png\npair\nbounds: 40, 50, 20, 10\n"));
  piena_palette_repack (copy, set->grid, &(PienaIo){ .warnings = warnings });
  assert_rect (piena_palette_get_nth (copy, 0)->rect, 40, 50, 10, 10);
  assert_rect (piena_palette_get_nth (copy, 1)->rect, 50, 50, 10, 10);
  g_assert_cmpuint (warnings->len, ==, 0);

  g_object_unref (fixture_file ("a.atlas", "a.png\npair\nbounds: 40, 50, 20\n"));
  piena_palette_repack (copy, set->grid, &(PienaIo){ .warnings = warnings });
  assert_rect (piena_palette_get_nth (copy, 0)->rect, 40, 50, 10, 10);
  g_assert_nonnull (strstr (warnings->pdata[0], "a.atlas:3: "));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/atlas/all-kinds-say-the-same", test_all_kinds_say_the_same);
  g_test_add_func ("/atlas/faults-have-a-line-and-a-cause", test_faults_have_a_line_and_a_cause);
  g_test_add_func ("/atlas/aseprite-tags-are-animations", test_aseprite_tags_are_animations);
  g_test_add_func ("/atlas/aseprite-slices-are-things", test_aseprite_slices_are_things);
  g_test_add_func ("/atlas/an-animation-stays-in-place-through-packings-and-files",
                   test_an_animation_stays_in_place_through_packings_and_files);
  g_test_add_func ("/atlas/parts-of-a-frame-go-with-it", test_parts_of_a_frame_go_with_it);
  return g_test_run ();
}
