#include "formats/atlas/page.h"

#include "render/art/decode.h"
#include "render/art/unpack.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

static gboolean
is_regular (GFile *file)
{
  return g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR;
}

static GFile *
find_namesake (const PienaIo *io)
{
  static const char *const extensions[] = { ".png", ".webp", ".jpg" };
  g_autofree char *name = io->file ? g_file_get_basename (io->file) : NULL;
  const char *dot = name ? strrchr (name, '.') : NULL;

  for (guint i = 0; dot && i < G_N_ELEMENTS (extensions); i++)
    {
      g_autofree char *path = g_strdup_printf ("./%.*s%s", (int) (dot - name), name, extensions[i]);
      g_autoptr (GFile) file = piena_io_resolve (io, path);

      if (is_regular (file))
        return g_steal_pointer (&file);
    }
  return NULL;
}

/* Packers also write the path that the picture had on the artist's machine. */
static GFile *
find_named (const PienaIo *io, const char *path)
{
  g_autoptr (GFile) file = piena_io_resolve (io, path);
  const char *rest = path + strcspn (path, "/\\");

  if (is_regular (file))
    return g_steal_pointer (&file);
  if (!*rest)
    return NULL;
  while (rest[1 + strcspn (rest + 1, "/\\")])
    rest += 1 + strcspn (rest + 1, "/\\");
  return rest[1] ? find_named (io, rest + 1) : NULL;
}

char *
piena_atlas_page_open (PienaAtlasPage *self, const char *path)
{
  g_autoptr (GFile) file = path && *path ? find_named (self->io, path) : NULL;

  if (!file && !self->atlas->pictures->len)
    file = find_namesake (self->io);
  if (!file && path && *path)
    return g_strdup_printf (_ ("The picture “%.200s” is missing."), path);
  if (!file)
    return g_strdup (_ ("The definition names no picture, and none with its name lies beside it."));

  g_autoptr (PienaImage) image = piena_image_new (file);
  self->picture = piena_atlas_definition_add_picture (self->atlas, file);
  self->size = piena_image_measure (image);
  return NULL;
}

char *
piena_atlas_page_add_frame (PienaAtlasPage *self, PienaAtlasFrame frame)
{
  g_autoptr (GError) error = NULL;
  const char *fault = piena_atlas_frame_find_fault (&frame);

  frame.picture = self->picture;
  if (!frame.rect.width && !frame.rect.height)
    return NULL;
  if (fault)
    return g_strdup (fault);
  if (self->atlas->frames->len >= PIENA_MAX_ATLAS_FRAMES)
    return g_strdup_printf (_ ("The atlas has more than %d frames."), PIENA_MAX_ATLAS_FRAMES);
  if (self->size.x > 0
      && !piena_check_frame_is_inside (frame.name, frame.rect, self->atlas->pictures->pdata[self->picture],
                                       self->size, &error))
    return g_strdup (error->message);
  piena_atlas_definition_add_frame (self->atlas, &frame);
  return NULL;
}

void
piena_atlas_frame_turn (PienaAtlasFrame *frame, int rotation)
{
  frame->rotation = rotation;
  if (rotation % 180)
    PIENA_SWAP (frame->rect.width, frame->rect.height);
}

void
piena_atlas_frame_set_relative_pivot (PienaAtlasFrame *frame, double x, double y)
{
  PienaPoint size = piena_atlas_frame_get_canvas_size (frame);

  /* Packers round the fractions, so the product is a little off the half pixel that was meant. */
  frame->has_pivot = TRUE;
  frame->pivot = PIENA_POINT (round (2 * x * size.x) / 2, round (2 * y * size.y) / 2);
}

static gboolean
all_pivots_are_at (const PienaAtlasDefinition *atlas, PienaPoint fraction)
{
  for (guint i = 0; i < atlas->frames->len; i++)
    {
      const PienaAtlasFrame *frame = piena_atlas_definition_get_frame (atlas, i);
      PienaPoint size = piena_atlas_frame_get_canvas_size (frame);

      if (frame->has_pivot
          && (fabs (frame->pivot.x - fraction.x * size.x) > 0.5
              || fabs (frame->pivot.y - fraction.y * size.y) > 0.5))
        return FALSE;
    }
  return TRUE;
}

void
piena_atlas_drop_default_pivots (PienaAtlasDefinition *atlas)
{
  if (all_pivots_are_at (atlas, PIENA_POINT (0.5, 0.5)) || all_pivots_are_at (atlas, PIENA_POINT (0, 0))
      || all_pivots_are_at (atlas, PIENA_POINT (0, 1)))
    for (guint i = 0; i < atlas->frames->len; i++)
      g_array_index (atlas->frames, PienaAtlasFrame, i).has_pivot = FALSE;
}
