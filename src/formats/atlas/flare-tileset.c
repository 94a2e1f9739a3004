/* Reads Flare's tilesets: "img" names a picture, "tile" a part of it, and "animation" where the frames of a
 * tile are cut. */
#include "formats/atlas/flare-pictures.h"
#include "formats/atlas/flare.h"
#include "formats/flare-mod/values.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The lines that count for one tile: a later one replaces an earlier one. */
typedef struct
{
  const PienaFlareLine *line, *animation;
  guint sheet;
} Tile;

typedef struct
{
  GArray *tiles;     /* Tile, by number */
  GPtrArray *sheets; /* the PienaFlareLine with the picture of each, or NULL */
  gboolean sheet_has_tiles;
} Tileset;

static Tile *
get_tile (Tileset *tileset, const PienaFlareLine *line, GError **error)
{
  int number;

  if (!piena_flare_take_numbers (&(const char *){ line->value }, &number, 1) || number < 0
      || number > PIENA_FLARE_MAX_TILE)
    {
      piena_flare_line_fail (line, error, _ ("The number of a tile must lie between 0 and %d."),
                             PIENA_FLARE_MAX_TILE);
      return NULL;
    }
  g_array_set_size (tileset->tiles, MAX (tileset->tiles->len, (guint) number + 1));
  return &g_array_index (tileset->tiles, Tile, number);
}

static void
begin_sheet (Tileset *tileset)
{
  g_ptr_array_add (tileset->sheets, NULL);
  tileset->sheet_has_tiles = FALSE;
}

/* An "img" replaces one from another file, which is how a mod recolours the tiles that it includes. */
static void
set_picture (Tileset *tileset, const PienaFlareLine *line)
{
  const PienaFlareLine *earlier = tileset->sheets->pdata[tileset->sheets->len - 1];

  if (earlier && earlier->file == line->file && tileset->sheet_has_tiles)
    begin_sheet (tileset);
  tileset->sheets->pdata[tileset->sheets->len - 1] = (gpointer) line;
}

static gboolean
note_line (Tileset *tileset, const PienaFlareLine *line, GError **error)
{
  gboolean is_tile = piena_flare_line_has_key (line, "tile");

  if (line->type == PIENA_FLARE_LINE_OTHER)
    return piena_flare_line_fail (line, error, _ ("This line is not of the form key=value."));
  if (line->type == PIENA_FLARE_LINE_SECTION)
    begin_sheet (tileset);
  else if (piena_flare_line_has_key (line, "img"))
    set_picture (tileset, line);
  if (!is_tile && !piena_flare_line_has_key (line, "animation"))
    return TRUE;

  Tile *tile = get_tile (tileset, line, error);
  if (tile && is_tile)
    {
      *tile = (Tile){ line, tile->animation, tileset->sheets->len - 1 };
      tileset->sheet_has_tiles = TRUE;
    }
  else if (tile)
    tile->animation = line;
  return tile != NULL;
}

static gboolean
check_frame (const PienaAtlasDefinition *atlas, const PienaAtlasFrame *frame, const PienaFlareLine *line,
             GError **error)
{
  const char *fault = piena_atlas_frame_find_fault (frame);

  if (atlas->frames->len >= PIENA_MAX_ATLAS_FRAMES)
    return piena_flare_line_fail (line, error, _ ("A definition holds at most %d frames."),
                                  PIENA_MAX_ATLAS_FRAMES);
  return !fault || piena_flare_line_fail (line, error, "%s", fault);
}

static gboolean
add_steps (PienaAtlasDefinition *atlas, PienaAtlasEntry *entry, PienaAtlasFrame frame,
           const PienaFlareLine *line, GError **error)
{
  const char *rest = line->value;

  g_free (piena_flare_take_word (&rest));
  for (guint i = 0; *rest; i++)
    {
      g_autofree char *name = g_strdup_printf ("%d/%u", entry->id, i);
      int corner[2], duration;

      if (!piena_flare_take_numbers (&rest, corner, 2) || !piena_flare_take_duration (&rest, &duration))
        return piena_flare_line_fail (
            line, error, _ ("Each frame of a tile’s animation needs x, y and a time, as in “64,0,66ms”."));
      frame.name = name;
      frame.rect.x = corner[0];
      frame.rect.y = corner[1];
      if (!check_frame (atlas, &frame, line, error))
        return FALSE;
      piena_atlas_steps_add (&entry->steps, piena_atlas_definition_add_frame (atlas, &frame),
                             MAX (duration, 1));
    }
  return TRUE;
}

static gboolean
add_tile (PienaAtlasDefinition *atlas, const Tile *tile, guint picture, GError **error)
{
  int numbers[7];

  if (!piena_flare_take_numbers (&(const char *){ tile->line->value }, numbers, G_N_ELEMENTS (numbers)))
    return piena_flare_line_fail (
        tile->line, error,
        _ ("A tile needs seven whole numbers: its own, x, y, width, height, and the x and y of its anchor."));

  g_autofree char *name = g_strdup_printf ("%d", numbers[0]);
  const PienaAtlasFrame frame = { .name = name,
                                  .picture = picture,
                                  .rect = { numbers[1], numbers[2], numbers[3], numbers[4] },
                                  .has_pivot = TRUE,
                                  .pivot = { numbers[5], numbers[6] } };
  if (!check_frame (atlas, &frame, tile->line, error))
    return FALSE;

  PienaAtlasEntry *entry =
      piena_atlas_definition_add_entry (atlas, name, piena_atlas_definition_add_frame (atlas, &frame));
  entry->id = numbers[0];
  return !tile->animation || add_steps (atlas, entry, frame, tile->animation, error);
}

static gboolean
fill (PienaAtlasDefinition *atlas, const PienaFlareText *text, const PienaFlareMods *mods, GError **error)
{
  g_autoptr (GArray) tiles = g_array_new (FALSE, TRUE, sizeof (Tile));
  g_autoptr (GPtrArray) sheets = g_ptr_array_new ();
  Tileset tileset = { tiles, sheets };

  begin_sheet (&tileset);
  for (guint i = 0; i < text->lines->len; i++)
    if (!note_line (&tileset, piena_flare_text_get_line (text, i), error))
      return FALSE;

  const PienaFlareLine *resolved = NULL;
  guint picture = 0;
  for (guint i = 0; i < tiles->len; i++)
    {
      const Tile *tile = &g_array_index (tiles, Tile, i);
      const PienaFlareLine *sheet = sheets->pdata[tile->sheet];

      if (!tile->line && tile->animation)
        return piena_flare_line_fail (tile->animation, error, _ ("There is no tile %u to animate."), i);
      if (!tile->line)
        continue;
      if (!sheet || !*sheet->value)
        return piena_flare_line_fail (tile->line, error, _ ("No line with “img” names this tile’s picture."));
      if (sheet != resolved)
        {
          g_autoptr (GFile) file = piena_flare_resolve_picture (mods, sheet, sheet->value);

          picture = piena_atlas_definition_add_picture (atlas, file);
          resolved = sheet;
        }
      if (!add_tile (atlas, tile, picture, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
are_same_files (const GPtrArray *a, const GPtrArray *b)
{
  for (guint i = 0; i < MIN (a->len, b->len); i++)
    if (!g_file_equal (a->pdata[i], b->pdata[i]))
      return FALSE;
  return a->len == b->len;
}

/* Later mods may replace a picture or an included file, which the tileset's own mod knows nothing of. */
static gboolean
reads_the_same_alone (const PienaAtlasDefinition *atlas, const char *path, const PienaFlareText *text)
{
  g_autoptr (GPtrArray) own = piena_flare_mods_new (&(PienaIo){ .file = atlas->file });
  g_autoptr (PienaFlareText) alone = piena_flare_text_load (path, own, NULL);
  g_autoptr (PienaAtlasDefinition) other = piena_atlas_definition_new (atlas->file);

  return alone && fill (other, alone, own, NULL) && are_same_files (text->files, alone->files)
         && are_same_files (atlas->pictures, other->pictures);
}

PienaAtlasDefinition *
piena_flare_load_tileset (const char *path, const PienaFlareMods *mods, GError **error)
{
  g_autoptr (GFile) file = piena_flare_mods_resolve (mods, path);
  g_autoptr (PienaAtlasDefinition) atlas = piena_atlas_definition_new (file);
  g_autoptr (PienaFlareText) text = piena_flare_text_load (path, mods, error);

  if (!text || !fill (atlas, text, mods, error))
    return NULL;
  if (!reads_the_same_alone (atlas, path, text))
    g_clear_object (&atlas->file);
  return g_steal_pointer (&atlas);
}

static gboolean
sniff (const char *text)
{
  return piena_flare_has_line (text, "tile=") || piena_flare_has_line (text, "img=")
         || piena_flare_has_line (text, "INCLUDE tilesetdefs/");
}

static gboolean
read_tileset (PienaAtlasDefinition *atlas, const char *contents, const PienaIo *io, GError **error)
{
  g_autoptr (GPtrArray) mods = piena_flare_mods_new (io);
  g_autoptr (PienaFlareText) text = piena_flare_text_parse (contents, strlen (contents), mods, io, error);

  return text && fill (atlas, text, mods, error);
}

static GPtrArray *
locate (GFile *picture)
{
  return piena_flare_list_definitions (picture, "tilesetdefs", "img");
}

const PienaAtlasReader piena_flare_tileset_reader = { (const char *const[]){ ".txt", NULL }, sniff,
                                                      read_tileset, locate };
