#include "import/import-file.h"

#include "import/analysis/islands.h"
#include "import/sheet-elements.h"
#include "render/art/decode.h"
#include "render/art/pixel-scan.h"
#include "render/art/slice-order.h"
#include "render/raster/sprite.h"

#include <glib/gi18n-lib.h>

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
  g_clear_object (&source->pack);
  piena_image_unref (source->image);
  cairo_surface_destroy (source->surface);
  g_clear_pointer (&source->atlas, piena_atlas_definition_unref);
  g_array_unref (source->pieces);
}

void
piena_import_file_unref (PienaImportFile *source)
{
  g_atomic_rc_box_release_full (source, clear_source);
}

gboolean
piena_import_file_has_pieces (const PienaImportFile *source)
{
  return !source->problem && source->cut.use != PIENA_USE_BACKGROUND && source->cut.use != PIENA_USE_NOTHING;
}

static PienaImportFile *
source_new (GFile *file, GFile *pack, PienaAtlasDefinition *atlas)
{
  PienaImportFile *source = g_atomic_rc_box_new0 (PienaImportFile);

  source->name = piena_file_dup_title (atlas && atlas->pictures->len == 1 ? atlas->file : file);
  g_set_object (&source->pack, pack);
  source->image = piena_image_new (file);
  source->atlas = atlas ? piena_atlas_definition_ref (atlas) : NULL;
  source->cut = (PienaCut){ .sheet = { 1, 1, 0, 0 }, .first_row = PIENA_DIRECTION_S };
  source->pieces = g_array_new (FALSE, FALSE, sizeof (PienaRect));
  return source;
}

/* Makes @source the picture that the slices of @image make together, if that has any. */
static void
take_slices (PienaImportFile *source, const PienaImage *image)
{
  if (!image || !image->slices.is_sliced)
    return;

  g_autoptr (GFile) named = piena_image_dup_named_file (image);
  source->image->slices = image->slices;
  g_free (source->name);
  source->name = piena_file_dup_title (named);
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
list_frames (const PienaImportFile *source)
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (PienaRect));

  for (guint i = 0; source->atlas && i < source->atlas->frames->len; i++)
    {
      const PienaAtlasFrame *frame = piena_atlas_definition_get_frame (source->atlas, i);

      if (g_file_equal (source->atlas->pictures->pdata[frame->picture], source->image->file))
        g_array_append_vals (pieces, &frame->rect, 1);
    }
  return pieces;
}

static GArray *
find_pieces (const PienaImportFile *source, GArray *drawn)
{
  PienaPixels pixels = piena_pixels_of_surface (source->surface);

  switch (source->cut.mode)
    {
    case PIENA_CUT_ATLAS:
      return list_frames (source);
    case PIENA_CUT_BY_HAND:
      return g_array_ref (drawn);
    case PIENA_CUT_ISLANDS:
      return piena_find_islands (&pixels);
    case PIENA_CUT_GRID:
      return piena_sheet_cut (&pixels, &source->cut.sheet);
    default:
      return piena_sheet_cut (&pixels, &(PienaSheet){ pixels.width, pixels.height, 0, 0 });
    }
}

static void
cut_up (PienaImportFile *source, GArray *drawn)
{
  if (!source->surface || !piena_import_file_has_pieces (source))
    return;

  g_autoptr (GArray) pieces = find_pieces (source, drawn);

  /* A page may hold nothing but empty frames. */
  if (pieces->len > PIENA_MAX_IMPORT_PIECES)
    source->problem =
        g_strdup_printf (_ ("Cut this way, it has more than %d pieces."), PIENA_MAX_IMPORT_PIECES);
  else if (!pieces->len && !(source->atlas && source->cut.mode == PIENA_CUT_ATLAS))
    source->problem = g_strdup (_ ("Cut this way, it has no piece that shows anything."));
  else
    PIENA_SWAP (source->pieces, pieces);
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
  else
    cut->mode = piena_guess_cut (&pixels, source->name, grid, &cut->sheet);
}

/* Packs come with pictures that advertise or explain them. */
static gboolean
is_cover (const PienaImportFile *source)
{
  PienaPixels pixels = piena_pixels_of_surface (source->surface);

  return g_regex_match_simple ("^(preview|sample|information|screenshot|readme)([^a-z]|$)", source->name,
                               G_REGEX_CASELESS, 0)
         && (source->cut.colour_key || piena_pixels_are_opaque (&pixels));
}

PienaImportFile *
piena_import_file_read (const PienaListedFile *listed, GFile *map_file, const PienaGrid *grid,
                        PienaProgress *progress)
{
  PienaImportFile *source = source_new (listed->file, listed->pack, listed->atlas);
  g_autoptr (GError) bad_name = NULL;

  take_slices (source, listed->slices);
  source->refused = listed->fault || !piena_file_check_name (listed->file, map_file, &bad_name)
                    || (listed->atlas && !piena_file_check_name (listed->atlas->file, map_file, &bad_name));
  if (source->refused)
    source->problem = g_strdup (listed->fault ?: bad_name->message);
  else
    load (source, progress);

  if (source->atlas)
    source->cut = (PienaCut){ PIENA_CUT_ATLAS,
                              { grid->cell_width, grid->cell_height },
                              .first_row = PIENA_DIRECTION_S };
  else if (listed->slices)
    source->cut = (PienaCut){ .sheet = { grid->cell_width, grid->cell_height }, .use = PIENA_USE_BACKGROUND };
  else if (source->surface)
    guess_cut (source, grid, progress);
  if (listed->lacks_atlas || (!listed->was_chosen && !source->atlas && source->surface && is_cover (source)))
    source->cut.use = PIENA_USE_NOTHING;
  cut_up (source, NULL);
  if (!source->atlas && source->pieces->len > 1
      && piena_sheet_shows_character (source->surface, source->pieces, source->name, grid))
    source->cut.use = PIENA_USE_CHARACTER;
  return source;
}

PienaImportFile *
piena_import_file_recut (const PienaImportFile *source, const PienaCut *cut, GArray *pieces,
                         PienaProgress *progress)
{
  PienaImportFile *result = source_new (source->image->file, source->pack, source->atlas);

  take_slices (result, source->image);
  result->cut = *cut;
  result->image->colour_key = result->cut.colour_key = source->atlas ? 0 : cut->colour_key;
  result->refused = source->refused;
  if (source->refused)
    result->problem = g_strdup (source->problem);
  else if (source->surface && result->cut.colour_key == source->cut.colour_key)
    result->surface = cairo_surface_reference (source->surface);
  else
    load (result, progress);
  cut_up (result, pieces ?: source->pieces);
  return result;
}
