#include "formats/atlas/frame-layout.h"

#include "model/placement.h"

#include <math.h>
#include <string.h>

/* The image and part of an element or of one of its frames. Boxes here count from the top left of an upright
 * frame. */
typedef struct
{
  PienaImage **image;
  PienaRect *rect;
} Slot;

static gboolean
is_atlas_frame (const PienaImage *image)
{
  return image && image->frame.name;
}

static gboolean
are_equal (PienaRect a, PienaRect b)
{
  return !memcmp (&a, &b, sizeof a);
}

static gboolean
contains (PienaRect outer, PienaRect inner)
{
  return are_equal (piena_rect_intersect (outer, inner), inner);
}

static PienaRect
move (PienaRect box, PienaPoint by)
{
  return PIENA_RECT (box.x + (int) by.x, box.y + (int) by.y, box.width, box.height);
}

static PienaRect
get_upright_box (const PienaImageFrame *frame)
{
  return frame->rotation % 180 ? PIENA_RECT (0, 0, frame->rect.height, frame->rect.width)
                               : PIENA_RECT (0, 0, frame->rect.width, frame->rect.height);
}

/* The box that the part @rect of @image shows. */
static PienaRect
get_shown_box (const PienaImage *image, PienaRect rect)
{
  const PienaImageFrame *frame = &image->frame;

  if (piena_rect_is_empty (rect))
    return piena_image_has_window (image) ? frame->window : get_upright_box (frame);
  return move (rect, piena_image_has_window (image) ? PIENA_POINT (frame->window.x, frame->window.y)
                                                    : PIENA_POINT (-frame->rect.x, -frame->rect.y));
}

/* The pixel by which frames are lined up. Without a pivot that is the middle of the canvas's lower edge,
 * since things stand there and grow upward. */
static PienaPoint
get_origin (const PienaImageFrame *frame, gboolean by_pivot)
{
  PienaRect canvas = piena_rect_is_empty (frame->canvas) ? get_upright_box (frame) : frame->canvas;

  if (by_pivot)
    return PIENA_POINT (floor (frame->pivot.x + 0.5), floor (frame->pivot.y + 0.5));
  return PIENA_POINT (canvas.x + floor (canvas.width / 2.0), canvas.y + canvas.height);
}

/* What to add to a place in the frame @from to get the same place in the frame @to. */
static PienaPoint
get_shift (const PienaImageFrame *from, const PienaImageFrame *to)
{
  gboolean by_pivot = from->has_pivot && to->has_pivot;
  PienaPoint a = get_origin (from, by_pivot), b = get_origin (to, by_pivot);

  return PIENA_POINT (b.x - a.x, b.y - a.y);
}

static void
show_box (Slot slot, PienaRect box)
{
  g_autoptr (PienaImage) old = *slot.image;
  PienaImageFrame *frame = &(*slot.image = piena_image_copy (old))->frame;
  gboolean is_plain = !frame->rotation && !frame->is_gone && contains (get_upright_box (frame), box);

  frame->window = is_plain ? PIENA_RECT (0, 0, 0, 0) : box;
  *slot.rect = is_plain ? move (box, PIENA_POINT (frame->rect.x, frame->rect.y)) : PIENA_RECT (0, 0, 0, 0);
}

/* Replaces *@frames by a copy, whose frames of atlases go to @slots. Returns whether it has no others. */
static gboolean
add_slots (GArray *slots, GArray **frames)
{
  if (!*frames)
    return TRUE;

  g_autoptr (GArray) shared = *frames;
  guint expected = slots->len + shared->len;

  *frames = g_array_append_vals (piena_frames_new (), shared->data, shared->len);
  for (guint i = 0; i < shared->len; i++)
    {
      PienaFrame *frame = &g_array_index (*frames, PienaFrame, i);

      if (is_atlas_frame (piena_image_ref (frame->image)))
        g_array_append_vals (slots, &(Slot){ &frame->image, &frame->rect }, 1);
    }
  return slots->len == expected;
}

/* Replaces the slot's image, and returns the box that shows in the new one what the slot showed. */
static PienaRect
replace (Slot slot, PienaFrameLookup lookup, gpointer data)
{
  PienaRect shown = get_shown_box (*slot.image, *slot.rect);
  g_autoptr (PienaImage) other = lookup ? lookup (*slot.image, data) : NULL;

  if (!other)
    return shown;
  PIENA_SWAP (*slot.image, other);
  return move (shown, get_shift (&other->frame, &(*slot.image)->frame));
}

/* Whether the slot shows all of its frame, and nothing that lies beside that in the picture. */
static gboolean
shows_whole_frame (Slot slot)
{
  PienaRect shown = get_shown_box (*slot.image, *slot.rect), box = get_upright_box (&(*slot.image)->frame);

  return piena_image_has_window (*slot.image) ? contains (shown, box) : are_equal (shown, box);
}

/* Keeps the art in its place and at its scale when the element's box goes from @before to @after. */
static void
change_box (PienaElement *element, const PienaGrid *grid, PienaRect before, PienaRect after)
{
  PienaPoint part = PIENA_POINT (before.width, before.height), size = piena_element_get_size (element, part);
  PienaPoint anchor = piena_element_get_anchor (element, grid, part),
             scale = { size.x / part.x, size.y / part.y };

  if (are_equal (before, after) || piena_rect_is_empty (before))
    return;
  element->has_anchor = TRUE;
  element->anchor =
      PIENA_POINT (anchor.x + (before.x - after.x) * scale.x, anchor.y + (before.y - after.y) * scale.y);
  if (element->size.x > 0 && element->size.y > 0)
    element->size = PIENA_POINT (after.width * scale.x, after.height * scale.y);
}

void
piena_element_lay_out_frames (PienaElement *element, const PienaGrid *grid, PienaFrameLookup lookup,
                              gpointer data)
{
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, sizeof (Slot));
  gboolean may_resize = is_atlas_frame (element->image);

  if (may_resize)
    g_array_append_vals (array, &(Slot){ &element->image, &element->rect }, 1);
  may_resize &= add_slots (array, &element->frames);
  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    may_resize &= add_slots (array, &element->directions[i]);

  const Slot *slots = (const Slot *) array->data;
  for (guint i = 0; i < array->len; i++)
    may_resize &= shows_whole_frame (slots[i]);
  if (!may_resize)
    {
      for (guint i = 0; i < array->len; i++)
        show_box (slots[i], replace (slots[i], lookup, data));
      return;
    }

  PienaRect before = replace (slots[0], lookup, data), common = get_upright_box (&element->image->frame);
  for (guint i = 1; i < array->len; i++)
    {
      replace (slots[i], lookup, data);

      const PienaImageFrame *frame = &(*slots[i].image)->frame;
      common = piena_rect_union (common,
                                 move (get_upright_box (frame), get_shift (frame, &element->image->frame)));
    }
  for (guint i = 0; i < array->len; i++)
    show_box (slots[i], move (common, get_shift (&element->image->frame, &(*slots[i].image)->frame)));
  change_box (element, grid, before, common);
}

gboolean
piena_element_any_atlas_frame (const PienaElement *element,
                               gboolean (*test) (const PienaImage *image, gpointer data), gpointer data)
{
  if (is_atlas_frame (element->image) && test (element->image, data))
    return TRUE;
  for (int list = 0; list <= PIENA_N_DIRECTIONS; list++)
    {
      const GArray *frames = list < PIENA_N_DIRECTIONS ? element->directions[list] : element->frames;

      for (guint i = 0; frames && i < frames->len; i++)
        {
          const PienaImage *image = g_array_index (frames, PienaFrame, i).image;

          if (is_atlas_frame (image) && test (image, data))
            return TRUE;
        }
    }
  return FALSE;
}
