#include "formats/flare/map-reader.h"

#include "formats/atlas/elements.h"
#include "formats/atlas/flare.h"
#include "formats/flare-mod/values.h"
#include "formats/flare/collision.h"
#include "formats/flare/gates.h"
#include "formats/flare/object-reader.h"
#include "formats/flare/tileset.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define GRID_SETTINGS "engine/tileset_config.txt"

typedef struct
{
  const PienaIo *io;
  const PienaFlareMods *mods;
  GArray *sections; /* PienaFlareSection; the first has no heading */
  PienaFlareSection header;
  PienaMap *map;
  guint slot; /* of the tileset */
  gboolean has_collision;
} Reader;

static gboolean
is_section (PienaFlareSection section, const char *name)
{
  return section.heading && g_str_equal (section.heading->key, name);
}

/* The engine begins a layer at each "type", with or without a new section. */
static GArray *
split_sections (const PienaFlareText *text)
{
  GArray *sections = g_array_new (FALSE, FALSE, sizeof (PienaFlareSection));
  PienaFlareSection section = { .lines = piena_flare_text_get_line (text, 0) };
  gboolean has_type = FALSE;

  for (guint i = 0; i < text->lines->len; i++)
    {
      const PienaFlareLine *line = piena_flare_text_get_line (text, i);
      gboolean is_type = is_section (section, "layer") && piena_flare_line_has_key (line, "type");

      if (line->type == PIENA_FLARE_LINE_SECTION || (is_type && has_type))
        {
          g_array_append_val (sections, section);
          section =
              is_type ? (PienaFlareSection){ section.heading, line } : (PienaFlareSection){ line, line + 1 };
          has_type = FALSE;
        }
      section.count += line->type != PIENA_FLARE_LINE_SECTION;
      has_type |= is_type;
    }
  return g_array_append_val (sections, section);
}

static PienaFlareSection
get_section (const Reader *self, guint position)
{
  return g_array_index (self->sections, PienaFlareSection, position);
}

/* The header */

static gboolean
read_size (const PienaFlareLine *line, int *sizes, guint count, int limit, GError **error)
{
  gboolean is_valid = !line || piena_flare_take_numbers (&(const char *){ line->value }, sizes, count);

  for (guint i = 0; line && i < count; i++)
    is_valid = is_valid && sizes[i] >= 1 && sizes[i] <= limit;
  return is_valid
         || piena_flare_line_fail (line, error, _ ("“%s” takes whole numbers from 1 to %d."), line->key,
                                   limit);
}

/* The mod's settings say what the cells look like. The header only repeats that, for Tiled. */
static gboolean
read_grid (const Reader *self, PienaGrid *grid, GError **error)
{
  g_autoptr (PienaFlareText) settings = piena_flare_text_load (GRID_SETTINGS, self->mods, NULL);
  const PienaFlareLine *orientation = piena_flare_text_find (settings, "orientation")
                                          ?: piena_flare_section_find (self->header, "orientation");
  int cell[2] = { 64, 32 }, width = 1, height = 1;

  if (orientation && g_str_equal (orientation->value, "orthogonal"))
    return piena_io_fail (&(PienaIo){ .file = orientation->file }, error, PIENA_FORMAT_ERROR_UNSUPPORTED,
                          orientation->number, _ ("The map is orthogonal, and Piena edits isometric maps."));
  if (!read_size (piena_flare_section_find (self->header, "tilewidth"), &cell[0], 1, PIENA_MAX_CELL_SIZE,
                  error)
      || !read_size (piena_flare_section_find (self->header, "tileheight"), &cell[1], 1, PIENA_MAX_CELL_SIZE,
                     error)
      || !read_size (piena_flare_text_find (settings, "tile_size"), cell, 2, PIENA_MAX_CELL_SIZE, error)
      || !read_size (piena_flare_section_find (self->header, "width"), &width, 1, PIENA_FLARE_MAX_MAP_SIZE,
                     error)
      || !read_size (piena_flare_section_find (self->header, "height"), &height, 1, PIENA_FLARE_MAX_MAP_SIZE,
                     error))
    return FALSE;
  *grid = piena_grid_make (MAX (cell[0], 2), MAX (cell[1], 2), PIENA_SHAPE_DIAMOND, width, height);
  return TRUE;
}

static void
read_header (const Reader *self)
{
  PienaMapInfo *info = piena_map_get_info (self->map);
  const PienaFlareLine *background = piena_flare_section_find (self->header, "background_color");
  int colour[3] = { 0 }; /* the art is drawn for the black that Flare shows by default */

  info->properties = piena_properties_new ();
  piena_flare_keep_keys (self->header, (const char *const[]){ "width", "height", "hero_pos", NULL },
                         info->properties, &info->extra);
  if (background)
    piena_flare_take_numbers (&(const char *){ background->value }, colour, 3);
  info->background = 0xff000000u | (colour[0] & 0xff) << 16 | (colour[1] & 0xff) << 8 | (colour[2] & 0xff);
}

/* Without its tileset the map still has all its numbers, which show as placeholders. */
static void
read_tileset (Reader *self)
{
  const PienaFlareLine *line = piena_flare_section_find (self->header, "tileset");
  g_autofree char *name = g_path_get_basename (line ? line->value : "");
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaAtlasDefinition) atlas =
      line ? piena_flare_load_tileset (line->value, self->mods, &error) : NULL;
  g_autoptr (PienaPalette) palette = piena_palette_new ("a", line ? g_strdelimit (name, ".", '\0') : NULL);

  if (error)
    piena_io_warn (self->io, _ ("The tileset cannot be read, so its tiles show as placeholders. %s"),
                   error->message);
  piena_map_insert_palette (self->map, -1, palette);
  for (guint i = 0; atlas && i < atlas->entries->len; i++)
    piena_palette_put (
        palette, piena_atlas_make_element (atlas, atlas->entries->pdata[i], piena_map_get_grid (self->map)));
  piena_flare_mark_tileset (self->map, palette, line ? line->value : "");
  self->slot = piena_palette_get_slot (palette);
}

/* Layers */

static gboolean
read_row (const PienaFlareLine *line, int *numbers, int width, GError **error)
{
  const char *rest = line->value;
  int count = 0, number;

  for (; *rest; count++)
    {
      if (!piena_flare_take_numbers (&rest, &number, 1) || number < 0 || number > PIENA_FLARE_MAX_TILE)
        return piena_flare_line_fail (line, error, _ ("Cell %d of this row is not a number from 0 to %d."),
                                      count + 1, PIENA_FLARE_MAX_TILE);
      if (count < width)
        numbers[count] = number;
    }
  return count == width
         || piena_flare_line_fail (line, error, _ ("The map’s width is %d, but that of this row is %d."),
                                   width, count);
}

/* Puts the rows into @cells, each number that is not 0 joined with @base, and the other lines into @keys. */
static gboolean
read_rows (const Reader *self, PienaFlareSection section, guint32 base, PienaCells *cells, GArray *keys,
           GError **error)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  const PienaFlareLine *data = piena_flare_section_find (section, "data");
  g_autofree int *numbers = g_new0 (int, grid->width);
  int na = 0;

  for (const PienaFlareLine *line = section.lines; line < section.lines + section.count; line++)
    {
      if (line->type != PIENA_FLARE_LINE_OTHER)
        {
          g_array_append_vals (keys, line, !piena_flare_line_has_key (line, "data"));
          continue;
        }
      if (!data || line < data)
        return piena_flare_line_fail (line, error, _ ("The rows of a layer must follow its one “data=”."));
      if (!read_row (line, numbers, grid->width, error))
        return FALSE;
      for (int pie = 0; pie < grid->width && na < grid->height; pie++)
        if (numbers[pie])
          piena_cells_set (cells, PIENA_CELL (pie, na), base | numbers[pie]);
      na++;
    }
  return !data || (na == grid->height && !*data->value)
         || piena_flare_line_fail (data, error, _ ("The map’s height is %d, but that of this layer is %d."),
                                   grid->height, na);
}

static gboolean
read_layer (Reader *self, PienaFlareSection section, GError **error)
{
  const PienaFlareLine *type = piena_flare_section_find (section, "type"),
                       *format = piena_flare_section_find (section, "format");
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (PienaFlareLine));
  g_autoptr (PienaCells) collision = piena_cells_new ();

  if (!type)
    return piena_flare_line_fail (section.heading, error, _ ("The layer has no “type”, which is its name."));
  if (format && !g_str_equal (format->value, "dec"))
    return piena_flare_line_fail (format, error, _ ("Flare reads only layers of the format “dec”."));
  if (piena_map_get_counters (self->map)->layer >= PIENA_MAX_LAYERS / 2)
    return piena_flare_line_fail (type, error, _ ("A Flare map may have at most %d layers."),
                                  PIENA_MAX_LAYERS / 2);

  gboolean is_collision = g_str_equal (type->value, PIENA_FLARE_COLLISION);
  if (is_collision && self->has_collision)
    return piena_flare_line_fail (type, error, _ ("The map has a second collision layer."));
  self->has_collision |= is_collision;

  PienaLayer *layer =
      is_collision ? NULL : piena_map_add_layer (self->map, NULL, PIENA_LAYER_TILES, type->value);
  if (!read_rows (self, section, layer ? piena_tile_make (self->slot, 0) : 0,
                  layer ? piena_layer_get_cells (layer) : collision, keys, error))
    return FALSE;
  if (!(layer = layer ?: piena_flare_add_collision (self->map, NULL, collision)))
    return piena_flare_line_fail (type, error, _ ("The collision layer has more than %d different numbers."),
                                  PIENA_FLARE_MAX_COLLISION_KINDS);

  PienaLayerInfo *info = piena_layer_get_info (layer);
  info->properties = piena_properties_new ();
  piena_flare_keep_keys ((PienaFlareSection){ section.heading, (PienaFlareLine *) keys->data, keys->len },
                         (const char *const[]){ "type", NULL }, info->properties, &info->extra);
  return TRUE;
}

/* The whole */

static gboolean
is_layer (PienaFlareSection section)
{
  return is_section (section, "layer") && section.count > 0;
}

/* Tiled writes any layer of objects as sections of that name. The engine skips a section without keys. */
static gboolean
is_object (PienaFlareSection section)
{
  gboolean has_keys = FALSE;

  for (guint i = 0; i < section.count && !has_keys; i++)
    has_keys = section.lines[i].type == PIENA_FLARE_LINE_KEY;
  if (!section.heading || !has_keys || is_layer (section) || is_section (section, "header"))
    return FALSE;
  return is_section (section, PIENA_FLARE_CLASS_EVENT) || is_section (section, PIENA_FLARE_CLASS_ENEMY)
         || is_section (section, PIENA_CLASS_NPC) || piena_flare_section_find (section, "location");
}

static void
append_section (GString *out, PienaFlareSection section)
{
  if (section.heading)
    g_string_append_printf (out, "[%s]\n", section.heading->key);
  for (const PienaFlareLine *line = section.lines; section.count-- > 0; line++)
    g_string_append_printf (out, "%s%s%s\n", line->key, *line->key ? "=" : "", line->value);
  if (out->len > 0)
    g_string_append_c (out, '\n');
}

static void
note_the_rest (const Reader *self, GBytes *bytes, const PienaFlareText *text)
{
  PienaMapInfo *info = piena_map_get_info (self->map);
  g_autoptr (GString) before = g_string_new (NULL), others = g_string_new (NULL);
  g_autoptr (PienaFlareText) settings = piena_flare_text_load ("settings.txt", self->mods, NULL);
  const PienaFlareLine *game = piena_flare_text_find (settings, "game");
  GFile *file = self->io->file;
  g_autofree char *mod = file ? piena_flare_dup_mod_name (file) : NULL,
                  *path = file ? piena_flare_dup_path (file) : NULL;

  for (guint i = 0; i < self->sections->len; i++)
    {
      PienaFlareSection section = get_section (self, i);

      if (!is_layer (section) && !is_object (section) && !is_section (section, "header"))
        append_section (section.heading ? others : before, section);
    }
  piena_flare_set_note (&info->extra, PIENA_FLARE_NOTE_BEFORE, before->len ? before->str : NULL);
  piena_flare_set_note (&info->extra, PIENA_FLARE_NOTE_OTHERS, others->len ? others->str : NULL);
  piena_flare_set_note (&info->extra, PIENA_FLARE_NOTE_MOD, mod);
  piena_flare_set_note (&info->extra, PIENA_FLARE_NOTE_GAME, game ? game->value : NULL);
  piena_flare_set_note (&info->extra, PIENA_FLARE_NOTE_PATH, path);
  piena_flare_set_note (&info->extra, PIENA_FLARE_NOTE_COMBINED, text->texts->len > 1 ? "yes" : NULL);
  piena_flare_set_note (&info->extra, PIENA_FLARE_NOTE_CRLF,
                        memchr (g_bytes_get_data (bytes, NULL), '\r', g_bytes_get_size (bytes)) ? "yes"
                                                                                                : NULL);
  info->origin = (PienaOrigin){ bytes, file };
  piena_origin_ref (&info->origin);
}

static gboolean
read_contents (Reader *self, const PienaFlareText *text, GError **error)
{
  g_autoptr (PienaFlareObjectReader) objects =
      piena_flare_object_reader_new (self->map, self->mods, self->io);
  const PienaFlareLine *spawn = piena_flare_section_find (self->header, "hero_pos");

  for (guint i = 0; i < self->sections->len; i++)
    if (is_layer (get_section (self, i))
        && !(read_layer (self, get_section (self, i), error)
             && piena_progress_step (self->io->progress, (double) i / self->sections->len, error)))
      return FALSE;
  piena_flare_add_gates (self->map, text, self->mods);
  if (spawn && !piena_flare_read_spawn (objects, spawn, error))
    return FALSE;
  for (guint i = 0; i < self->sections->len; i++)
    if (is_object (get_section (self, i)) && !piena_flare_read_object (objects, get_section (self, i), error))
      return FALSE;
  return piena_progress_step (self->io->progress, 1, error);
}

PienaMap *
piena_flare_read_map (GBytes *bytes, const PienaIo *io, GError **error)
{
  g_autoptr (GPtrArray) mods = piena_flare_mods_new (io);
  g_autoptr (PienaFlareText) text =
      piena_flare_text_parse (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), mods, io, error);

  if (!text)
    return NULL;

  /* An appended file may add to the header. */
  g_autoptr (GArray) sections = split_sections (text);
  g_autoptr (GArray) header = g_array_new (FALSE, FALSE, sizeof (PienaFlareLine));
  Reader self = { io, mods, sections };
  for (guint i = 0; i < sections->len; i++)
    if (is_section (get_section (&self, i), "header"))
      g_array_append_vals (header, get_section (&self, i).lines, get_section (&self, i).count);
  if (header->len == 0)
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN, 0,
                     _ ("The map has no header that gives its size."));
      return NULL;
    }
  self.header = (PienaFlareSection){ NULL, (PienaFlareLine *) header->data, header->len };

  PienaGrid grid;
  if (!read_grid (&self, &grid, error))
    return NULL;

  g_autoptr (PienaMap) map = self.map = piena_map_new (&grid);
  read_header (&self);
  read_tileset (&self);
  note_the_rest (&self, bytes, text);
  return read_contents (&self, text, error) ? g_steal_pointer (&map) : NULL;
}
