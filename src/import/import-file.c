#include "import/import-file.h"

#include "import/analysis/islands.h"
#include "import/analysis/proposal.h"
#include "render/art/decode.h"
#include "render/raster/sprite.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define FRAME_TIME 100 /* milliseconds */

/* An opaque picture of more cells than this a side is a painting. */
#define PAINTING_CELLS 4

PienaImportFile *
piena_import_file_ref (PienaImportFile *source)
{
  return g_atomic_rc_box_acquire (source);
}

static void
clear_source (gpointer data)
{
  PienaImportFile *source = data;

  g_free (source->name);
  g_free (source->problem);
  piena_image_unref (source->image);
  cairo_surface_destroy (source->surface);
  g_array_unref (source->pieces);
  g_ptr_array_unref (source->elements);
}

void
piena_import_file_unref (PienaImportFile *source)
{
  g_atomic_rc_box_release_full (source, clear_source);
}

char *
piena_file_dup_title (GFile *file)
{
  g_autofree char *base = g_file_get_basename (file);
  g_autofree char *name = g_filename_display_name (base);
  char *dot = strrchr (name, '.'), first[7] = "";

  if (dot && dot > name)
    *dot = '\0';
  g_strdelimit (name, "_-", ' ');
  g_unichar_to_utf8 (g_unichar_totitle (g_utf8_get_char (name)), first);
  return g_strconcat (first, g_utf8_next_char (name), NULL);
}

/* @path as text, with each byte that is not UTF-8 as \xNN, so that two such names can be told apart. */
static char *
escape_path (const char *path)
{
  GString *text = g_string_new (NULL);
  const char *end;

  for (; !g_utf8_validate (path, -1, &end); path = end + 1)
    g_string_append_printf (text, "%.*s\\x%02X", (int) (end - path), path, (guchar) *end);
  return g_string_free (g_string_append (text, path), FALSE);
}

gboolean
piena_file_check_name (GFile *file, GFile *map_file, GError **error)
{
  const char *path = g_file_peek_path (file) ?: "", *map_path = map_file ? g_file_peek_path (map_file) : NULL;
  const char *rest = path; /* without the folders that also hold the map */

  for (gsize i = 0; map_path && path[i] && path[i] == map_path[i]; i++)
    if (path[i] == G_DIR_SEPARATOR)
      rest = path + i;
  if (g_utf8_validate (rest, -1, NULL))
    return TRUE;

  g_autofree char *name = g_file_get_basename (file), *shown = escape_path (path);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
               g_utf8_validate (name, -1, NULL)
                   ? _ ("“%s” is in a folder whose name is not valid UTF-8, so a map cannot refer to it. "
                        "Rename the folder, or unpack its archive again with the right encoding.")
                   : _ ("The name of “%s” is not valid UTF-8, so a map cannot refer to it. Rename the file, "
                        "or unpack its archive again with the right encoding."),
               shown);
  return FALSE;
}

static PienaImportFile *
source_new (GFile *file, guint32 colour_key)
{
  PienaImportFile *source = g_atomic_rc_box_new0 (PienaImportFile);

  source->name = piena_file_dup_title (file);
  source->image = piena_image_new (file);
  source->image->colour_key = colour_key;
  source->cut =
      (PienaCut){ .sheet = { 1, 1, 0, 0 }, .colour_key = colour_key, .first_row = PIENA_DIRECTION_S };
  source->pieces = g_array_new (FALSE, FALSE, sizeof (PienaRect));
  source->elements = g_ptr_array_new_with_free_func (g_object_unref);
  return source;
}

static void
load (PienaImportFile *source, PienaProgress *progress)
{
  g_autoptr (GError) error = NULL;

  cairo_surface_destroy (source->surface);
  source->surface = piena_image_load (source->image, progress, &error);
  if (error)
    source->problem = g_strdup (error->message);
  else
    piena_sprite_prepare_surface (source->surface);
}

static GArray *
find_pieces (const PienaPixels *pixels, const PienaCut *cut)
{
  if (cut->mode == PIENA_CUT_ISLANDS)
    return piena_find_islands (pixels);
  return piena_sheet_cut (pixels, cut->mode == PIENA_CUT_GRID
                                      ? &cut->sheet
                                      : &(PienaSheet){ pixels->width, pixels->height, 0, 0 });
}

static PienaRect
piece_at (const PienaImportFile *source, guint position)
{
  return g_array_index (source->pieces, PienaRect, position);
}

/* The position after the row of pieces that begins at @first. */
static guint
row_end (const PienaImportFile *source, guint first)
{
  guint end = first + 1;

  while (end < source->pieces->len && piece_at (source, end).x > piece_at (source, end - 1).x
         && piece_at (source, end).y < piece_at (source, first).y + piece_at (source, first).height)
    end++;
  return end;
}

static guint
count_rows (const PienaImportFile *source)
{
  guint rows = 0;

  for (guint first = 0; first < source->pieces->len; first = row_end (source, first))
    rows++;
  return rows;
}

static GArray *
make_frames (const PienaImportFile *source, guint first, guint end)
{
  GArray *frames = piena_frames_new ();

  for (guint i = first; i < end; i++)
    {
      PienaFrame frame = { PIENA_NO_ELEMENT, NULL, piece_at (source, i), FRAME_TIME };
      g_array_append_val (frames, frame);
    }
  return frames;
}

static void
make_character (const PienaImportFile *source, PienaElement *element)
{
  int turn = (count_rows (source) > 4 ? 1 : 2) * (source->cut.anticlockwise ? -1 : 1);

  for (guint first = 0, facing = source->cut.first_row; first < source->pieces->len;
       first = row_end (source, first), facing = (facing + PIENA_N_DIRECTIONS + turn) % PIENA_N_DIRECTIONS)
    if (!element->directions[facing])
      element->directions[facing] = make_frames (source, first, row_end (source, first));
  g_free (element->kind);
  element->kind = g_strdup ("character");
  element->passable = TRUE;
}

/* Leaves one element, which shows all the pieces in turn. */
static void
join_elements (PienaImportFile *source)
{
  PienaElement *element = source->elements->pdata[0];

  g_ptr_array_set_size (source->elements, 1);
  g_free (element->name);
  element->name = g_strdup (source->name);
  if (source->cut.use == PIENA_USE_CHARACTER)
    make_character (source, element);
  else
    element->frames = make_frames (source, 0, source->pieces->len);
}

static gboolean
make_elements (PienaImportFile *source, const PienaGrid *grid, PienaProgress *progress, GError **error)
{
  PienaPixels pixels = piena_pixels_of_surface (source->surface);
  const PienaCut *cut = &source->cut;
  guint count = source->pieces->len;
  g_autofree PienaProposal *proposals = g_new (PienaProposal, count);

  for (guint i = 0; i < count; i++)
    {
      PienaPixels part = piena_pixels_crop (&pixels, piece_at (source, i));

      proposals[i] = piena_propose (&part, grid);
      if (!piena_progress_step (progress, (i + 1.0) / count, error))
        return FALSE;
    }
  if (cut->mode == PIENA_CUT_GRID && count > 1)
    piena_proposals_agree (proposals, count, PIENA_POINT (cut->sheet.width, cut->sheet.height), grid);

  for (guint i = 0; i < count; i++)
    {
      PienaElement *element = piena_element_new (0, source->image);
      PienaRect piece = piece_at (source, i);

      if (cut->mode != PIENA_CUT_WHOLE)
        element->rect = piece;
      element->name = count > 1 ? g_strdup_printf ("%s %u", source->name, i + 1) : g_strdup (source->name);
      piena_proposal_apply (&proposals[i], element, source->name, PIENA_POINT (piece.width, piece.height),
                            grid);
      g_ptr_array_add (source->elements, element);
    }
  return TRUE;
}

static gboolean
cut_up (PienaImportFile *source, const PienaGrid *grid, PienaProgress *progress, GError **error)
{
  if (!source->surface || source->cut.use == PIENA_USE_BACKGROUND || source->cut.use == PIENA_USE_NOTHING)
    return piena_progress_step (progress, 1, error);

  PienaPixels pixels = piena_pixels_of_surface (source->surface);
  g_autoptr (GArray) pieces = find_pieces (&pixels, &source->cut);

  if (pieces->len > PIENA_MAX_IMPORT_PIECES)
    source->problem =
        g_strdup_printf (_ ("Cut this way, it has more than %d pieces."), PIENA_MAX_IMPORT_PIECES);
  else if (!pieces->len)
    source->problem = g_strdup (_ ("Cut this way, it has no piece that shows anything."));
  if (source->problem)
    return TRUE;

  PIENA_SWAP (source->pieces, pieces);
  if (!make_elements (source, grid, progress, error))
    return FALSE;
  if (source->cut.use != PIENA_USE_ELEMENTS)
    join_elements (source);
  return TRUE;
}

static gboolean
has_separate_things (const PienaPixels *pixels, const PienaGrid *grid)
{
  g_autoptr (GArray) islands = piena_find_islands (pixels);
  guint large = 0;

  for (guint i = 0; i < islands->len; i++)
    {
      PienaRect box = g_array_index (islands, PienaRect, i);

      large += 2 * box.width >= grid->cell_width && 2 * box.height >= grid->cell_height;
    }
  return large > 1;
}

static void
guess_cut (PienaImportFile *source, const PienaGrid *grid, PienaProgress *progress)
{
  PienaPixels pixels = piena_pixels_of_surface (source->surface);
  PienaCut *cut = &source->cut;

  cut->colour_key = source->image->colour_key = piena_pixels_guess_colour_key (&pixels);
  if (cut->colour_key)
    {
      load (source, progress);
      if (!source->surface)
        return;
      pixels = piena_pixels_of_surface (source->surface);
    }
  if (pixels.width > PAINTING_CELLS * grid->cell_width && pixels.height > PAINTING_CELLS * grid->cell_height
      && piena_pixels_are_opaque (&pixels))
    {
      cut->use = PIENA_USE_BACKGROUND;
      cut->sheet = (PienaSheet){ grid->cell_width, grid->cell_height, 0, 0 };
    }
  else if (piena_sheet_guess (&pixels, grid, &cut->sheet))
    cut->mode = PIENA_CUT_GRID;
  else if (has_separate_things (&pixels, grid))
    cut->mode = PIENA_CUT_ISLANDS;
}

PienaImportFile *
piena_import_file_read (GFile *file, GFile *map_file, const PienaGrid *grid, PienaProgress *progress,
                        GError **error)
{
  g_autoptr (PienaImportFile) source = source_new (file, 0);
  g_autoptr (PienaProgress) reading = piena_progress_new_part (progress, 0, 0.7);
  g_autoptr (PienaProgress) cutting = piena_progress_new_part (progress, 0.7, 1);
  g_autoptr (GError) bad_name = NULL;

  source->refused = !piena_file_check_name (file, map_file, &bad_name);
  if (source->refused)
    source->problem = g_strdup (bad_name->message);
  else
    load (source, reading);
  if (source->surface)
    guess_cut (source, grid, reading);
  if (!cut_up (source, grid, cutting, error))
    return NULL;

  guint rows = count_rows (source);
  if ((rows == 4 || rows == PIENA_N_DIRECTIONS) && piena_element_is_character (source->elements->pdata[0]))
    {
      source->cut.use = PIENA_USE_CHARACTER;
      join_elements (source);
    }
  return g_steal_pointer (&source);
}

PienaImportFile *
piena_import_file_recut (const PienaImportFile *source, const PienaCut *cut, const PienaGrid *grid,
                         PienaProgress *progress, GError **error)
{
  g_autoptr (PienaImportFile) result = source_new (source->image->file, cut->colour_key);

  result->cut = *cut;
  result->refused = source->refused;
  if (source->refused)
    result->problem = g_strdup (source->problem);
  else if (source->surface && cut->colour_key == source->cut.colour_key)
    result->surface = cairo_surface_reference (source->surface);
  else
    load (result, progress);
  return cut_up (result, grid, progress, error) ? g_steal_pointer (&result) : NULL;
}
