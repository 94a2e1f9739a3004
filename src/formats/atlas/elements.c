#include "formats/atlas/elements.h"

#include "formats/atlas/frame-layout.h"

PienaImage *
piena_atlas_make_image (const PienaAtlasDefinition *atlas, const PienaAtlasFrame *frame)
{
  PienaImage *image = piena_image_new (atlas->pictures->pdata[frame->picture]);
  PienaRect box = piena_atlas_frame_get_box (frame), upright = { 0, 0, box.width, box.height };
  gboolean is_trimmed =
      !piena_rect_is_empty (frame->canvas)
      && (box.x || box.y || frame->canvas.width != box.width || frame->canvas.height != box.height);

  image->frame = (PienaImageFrame){
    .name = g_strdup (frame->name),
    .rect = frame->rect,
    .rotation = frame->rotation,
    .canvas = is_trimmed ? frame->canvas : PIENA_RECT (0, 0, 0, 0),
    .has_pivot = frame->has_pivot,
    .pivot =
        frame->has_pivot ? PIENA_POINT (frame->pivot.x - box.x, frame->pivot.y - box.y) : PIENA_POINT (0, 0),
    .window = is_trimmed ? piena_rect_union (frame->canvas, upright) : upright,
  };
  g_set_object (&image->frame.atlas, atlas->file);
  return image;
}

static GArray *
make_frames (const PienaAtlasDefinition *atlas, const GArray *steps)
{
  GArray *frames = steps && steps->len ? piena_frames_new () : NULL;

  for (guint i = 0; frames && i < steps->len; i++)
    {
      PienaAtlasStep step = g_array_index (steps, PienaAtlasStep, i);
      PienaFrame frame = { .element = PIENA_NO_ELEMENT,
                           .image = piena_atlas_make_image (
                               atlas, piena_atlas_definition_get_frame (atlas, step.frame)),
                           .duration = step.duration };

      g_array_append_val (frames, frame);
    }
  return frames;
}

PienaElement *
piena_atlas_make_element (const PienaAtlasDefinition *atlas, const PienaAtlasEntry *entry,
                          const PienaGrid *grid)
{
  g_autoptr (PienaImage) image =
      piena_atlas_make_image (atlas, piena_atlas_definition_get_frame (atlas, entry->frame));
  PienaElement *element = piena_element_new (MAX (entry->id, 0), image);
  const PienaImageFrame *frame = &image->frame;

  element->name = g_strdup (entry->name);
  element->has_anchor = frame->has_pivot;
  if (frame->has_pivot)
    element->anchor = PIENA_POINT (frame->pivot.x - frame->window.x,
                                   frame->pivot.y - frame->window.y - grid->cell_height / 2.0);
  element->frames = make_frames (atlas, entry->steps);
  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    element->directions[i] = make_frames (atlas, entry->directions[i]);
  if (piena_element_is_character (element))
    element->kind = g_strdup ("character");
  piena_element_lay_out_frames (element, grid, NULL, NULL);
  return element;
}
