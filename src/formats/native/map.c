/* A map's own members, its grid, and its list of palettes. */
#include "formats/native/native.h"
#include "formats/native/palette-entry.h"
#include "formats/native/parts.h"
#include "model/derived.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MIN_RISE 0.01 /* pixels */
#define MAX_RISE 4096

const char *const piena_native_shapes[] = { "diamond", "staggered", "infinite", NULL };
static const char *const staggers[] = {
  "none", "odd-rows", "even-rows", "odd-columns", "even-columns", NULL
};
static const char *const grid_members[] = { "cell", "shape", "stagger", "size", "rise", NULL };
static const char *const entry_members[] = { "key", "source", NULL };
static const char *const copy_members[] = { "key", "source", "copy", NULL };

static void
read_grid (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  PienaJson *json = reader->json;
  PienaMapInfo *info = value;
  JsonNode *node = piena_json_get_object (json, object, field->name);
  PienaShape shape = piena_json_get_choice (json, node, "shape", PIENA_SHAPE_DIAMOND, piena_native_shapes);
  gboolean infinite = shape == PIENA_SHAPE_INFINITE;
  int cell[2] = { 1, 1 }, size[2] = { 0 };

  piena_json_get_ints (json, piena_json_require (json, node, "cell"), NULL, cell, 2, 1, PIENA_MAX_CELL_SIZE);
  piena_json_get_ints (json, (infinite ? piena_json_get : piena_json_require) (json, node, "size"), NULL,
                       size, 2, infinite ? 0 : 1, PIENA_MAX_MAP_SIZE);

  PienaGrid grid = piena_grid_make (cell[0], cell[1], shape, size[0], size[1]);
  grid.rise = piena_json_get_double (json, node, "rise", grid.rise, MIN_RISE, MAX_RISE);
  grid.stagger = piena_json_get_choice (json, node, "stagger", grid.stagger, staggers);
  if (!infinite && (grid.stagger == PIENA_STAGGER_NONE) != (shape == PIENA_SHAPE_DIAMOND))
    piena_json_fail (json, node, PIENA_FORMAT_ERROR_BROKEN,
                     _ ("The stagger \"%s\" does not go with the shape \"%s\"."), staggers[grid.stagger],
                     piena_native_shapes[shape]);
  info->grid = grid;
  g_clear_pointer (&info->grid_extra, g_variant_unref);
  info->grid_extra = piena_json_dup_extra (node, grid_members);
}

static void
write_grid (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const PienaMapInfo *info = value;
  const PienaGrid *grid = &info->grid;
  PienaGrid usual =
      piena_grid_make (grid->cell_width, grid->cell_height, grid->shape, grid->width, grid->height);

  piena_json_begin_object (writer->json, field->name, PIENA_JSON_INLINE);
  piena_json_put_pair (writer->json, "cell", grid->cell_width, grid->cell_height);
  piena_json_put_string (writer->json, "shape", piena_native_shapes[grid->shape]);
  if (grid->stagger != usual.stagger)
    piena_json_put_string (writer->json, "stagger", staggers[grid->stagger]);
  if (grid->width > 0 || grid->height > 0)
    piena_json_put_pair (writer->json, "size", CLAMP (grid->width, 0, PIENA_MAX_MAP_SIZE),
                         CLAMP (grid->height, 0, PIENA_MAX_MAP_SIZE));
  if (grid->rise != usual.rise)
    piena_json_put_double (writer->json, "rise", CLAMP (grid->rise, MIN_RISE, MAX_RISE));
  piena_json_put_members (writer->json, info->grid_extra);
  piena_json_end (writer->json);
}

static void
read_settings (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  g_clear_pointer ((GVariant **) value, g_variant_unref);
  *(GVariant **) value =
      piena_json_dup_extra (piena_json_get_object (reader->json, object, field->name), NULL);
}

static void
write_settings (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  if (g_variant_n_children (*(GVariant *const *) value) > 0)
    piena_json_put_variant (writer->json, field->name, *(GVariant *const *) value);
}

static const PienaCodec grid_codec = { 0, read_grid, write_grid };
static const PienaCodec settings_codec = { sizeof (GVariant *), read_settings, write_settings };

static const PienaMember fields[] = {
  { .name = "grid", &grid_codec },
  { .name = "class", &piena_codec_string, offsetof (PienaMapInfo, class_name) },
  { .name = "background", &piena_codec_colour, offsetof (PienaMapInfo, background) },
  { .name = "character_scale",
    &piena_codec_double,
    offsetof (PienaMapInfo, character_scale),
    PIENA_MIN_CHARACTER_SCALE,
    PIENA_MAX_CHARACTER_SCALE },
  { .name = "step_height", &piena_codec_double, offsetof (PienaMapInfo, step_height), 0, PIENA_MAX_LEVEL },
  { .name = "solid", &piena_codec_texts, offsetof (PienaMapInfo, solid) },
  { .name = "properties", &piena_codec_properties, offsetof (PienaMapInfo, properties) },
  { .name = "export", &settings_codec, offsetof (PienaMapInfo, export_settings) },
  { .name = "former_keys", &settings_codec, offsetof (PienaMapInfo, former_keys) },
  { 0 },
};
static const PienaMapInfo blank = { .character_scale = 1, .step_height = PIENA_DEFAULT_STEP_HEIGHT };

const PienaSchema piena_map_schema = { fields, &blank, offsetof (PienaMapInfo, extra) };

static PienaPalette *
read_shared (PienaNativeReader *reader, JsonNode *node, const char *key, const char *path)
{
  g_autoptr (GFile) source = piena_io_resolve (reader->io, path);
  gboolean may_copy = reader->alone || reader->copied;
  JsonNode *copy = may_copy ? piena_json_get_object (reader->json, node, "copy") : NULL;
  PienaPalette *palette =
      copy || reader->alone
          ? piena_palette_new (key, NULL)
          : piena_load_palette_or_placeholder (key, piena_map_get_grid (reader->map),
                                               &(PienaIo){ .file = source,
                                                           .warnings = reader->io->warnings,
                                                           .loader = reader->io->loader,
                                                           .definitions = reader->io->definitions });
  PienaPaletteInfo *info = piena_palette_get_info (palette);

  if (copy)
    piena_read_palette_body (reader, copy, palette, NULL);
  if (copy && !reader->alone)
    g_ptr_array_add (reader->copied, palette);
  info->missing = info->missing || (reader->alone && !copy);
  g_set_object (&info->source, source);
  g_clear_pointer (&info->reference_extra, g_variant_unref);
  info->reference_extra = piena_json_dup_extra (node, may_copy ? copy_members : entry_members);
  return palette;
}

static char *
dup_key (PienaNativeReader *reader, JsonNode *entry)
{
  JsonNode *node = piena_json_require (reader->json, entry, "key");
  char *key = g_ascii_strdown (piena_json_get_string (reader->json, node, NULL, ""), -1);

  if (!*key || key[strspn (key, G_CSET_a_2_z)])
    piena_json_fail (reader->json, node, PIENA_FORMAT_ERROR_BROKEN,
                     _ ("A key is made of the letters a to z."));
  return key;
}

/* Those that repeat a key wait until all keys are known. */
static void
read_palettes (PienaNativeReader *reader, JsonNode *list)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new ();
  guint count = piena_json_count (list);

  if (count > PIENA_MAX_SLOT)
    piena_json_fail (reader->json, list, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The map has more palettes than the limit of %u."), PIENA_MAX_SLOT);
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (entries, piena_json_item (list, i));

  for (guint i = 0; i < entries->len && piena_native_reader_step (reader, 0.2 + 0.1 * i / entries->len); i++)
    {
      JsonNode *node = entries->pdata[i];
      g_autofree char *given = dup_key (reader, node);
      const char *path = piena_json_get_string (reader->json, node, "source", NULL);

      if (i < count && piena_map_find_palette (reader->map, given))
        {
          g_ptr_array_add (entries, node);
          continue;
        }

      g_autofree char *key = i < count ? g_strdup (given) : piena_map_dup_free_key (reader->map);
      g_autoptr (PienaPalette) palette =
          path ? read_shared (reader, node, key, path) : piena_palette_new (key, NULL);
      if (!path)
        piena_read_palette_body (reader, node, palette, entry_members);
      piena_map_insert_palette (reader->map, -1, palette);
      if (i < count)
        continue;
      piena_extra_set (&piena_map_get_info (reader->map)->former_keys, key, g_variant_new_string (given));
      piena_io_warn (
          reader->io,
          _ ("Two palettes had the key \"%s\", as happens in a merge. The second is now \"%s\"; where "
             "its elements were placed, those of the first now show."),
          given, key);
    }
}

PienaMap *
piena_read_map_body (PienaNativeReader *reader, JsonNode *node, const char *const *others)
{
  PienaGrid grid = piena_grid_make (1, 1, PIENA_SHAPE_INFINITE, 0, 0);
  PienaMap *map = piena_map_new (&grid), *outer = reader->map;
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (PienaRows));
  PienaRows elevation = { piena_json_get_array (reader->json, node, "elevation"), PIENA_ROWS_OF_LEVELS,
                          piena_map_get_elevation (map), NULL };

  reader->map = map;
  g_array_append_val (rows, elevation);
  piena_json_require (reader->json, node, "grid");
  piena_read_record (reader, &piena_map_schema, node, piena_map_get_info (map), others);
  read_palettes (reader, piena_json_get_array (reader->json, node, "palettes"));
  piena_read_layers (reader, piena_json_get_array (reader->json, node, "layers"), rows);
  piena_read_rows (reader, rows);
  piena_settle_rule_layers (map);
  piena_read_conflicts (reader, piena_json_get_array (reader->json, node, "conflicts"));
  if (reader->alone && piena_json_is_good (reader->json))
    piena_read_links (reader, piena_json_get_object (reader->json, node, "derived"));
  if (!reader->alone && piena_json_is_good (reader->json))
    piena_map_follow_sources (map, reader->io);

  /* Stamps lie in palettes, which are read before any reference of the map that holds them. */
  memset (reader->slots, 0, sizeof reader->slots);
  reader->map = outer;
  return map;
}

static void
write_entry (PienaNativeWriter *writer, PienaPalette *palette)
{
  const PienaPaletteInfo *info = piena_palette_get_info (palette);
  g_autoptr (GVariant) entry = info->source ? piena_palette_dup_entry (palette) : NULL;

  piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (writer->json, "key", piena_palette_get_key (palette));
  if (info->source)
    {
      piena_write_path (writer, "source", info->source);
      piena_json_put_members (writer->json, entry);
    }
  else
    piena_write_palette_body (writer, palette, entry_members);
  if (info->source && !info->missing
      && (writer->alone || (writer->copied && g_ptr_array_find (writer->copied, palette, NULL))))
    {
      piena_json_begin_object (writer->json, "copy", PIENA_JSON_INLINE);
      piena_write_palette_body (writer, palette, NULL);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}

void
piena_write_map_body (PienaNativeWriter *writer, PienaMap *whole, const char *const *others)
{
  g_autoptr (PienaMap) map = writer->alone ? g_object_ref (whole) : piena_map_dup_underived (whole);
  PienaMap *outer = writer->map;

  writer->map = map;
  piena_write_record (writer, &piena_map_schema, piena_map_get_info (map), others);
  piena_json_begin_array (writer->json, "palettes", PIENA_JSON_LINES);
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    write_entry (writer, piena_map_get_nth_palette (whole, i));
  piena_json_end (writer->json);
  if (!piena_cells_is_empty (piena_map_get_elevation (map)))
    piena_write_rows (writer, "elevation", piena_map_get_elevation (map), PIENA_ROWS_OF_LEVELS);
  piena_write_layers (writer, piena_map_get_root (map));

  g_autoptr (GArray) conflicts = piena_map_list_conflicts (map);
  if (conflicts->len > 0)
    piena_write_conflicts (writer, "conflicts", conflicts);
  if (writer->alone)
    piena_write_links (writer, "derived");
  writer->map = outer;
}
