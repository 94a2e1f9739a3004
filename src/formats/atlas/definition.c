#include "formats/atlas/definition.h"

#include "render/art/decode.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdlib.h>

static void
clear_frame (gpointer frame)
{
  g_free (((PienaAtlasFrame *) frame)->name);
}

static void
free_entry (gpointer data)
{
  PienaAtlasEntry *entry = data;

  g_free (entry->name);
  g_clear_pointer (&entry->steps, g_array_unref);
  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    g_clear_pointer (&entry->directions[i], g_array_unref);
  g_free (entry);
}

PienaAtlasDefinition *
piena_atlas_definition_new (GFile *file)
{
  PienaAtlasDefinition *self = g_atomic_rc_box_new0 (PienaAtlasDefinition);

  g_set_object (&self->file, file);
  self->pictures = g_ptr_array_new_with_free_func (g_object_unref);
  self->frames = g_array_new (FALSE, FALSE, sizeof (PienaAtlasFrame));
  g_array_set_clear_func (self->frames, clear_frame);
  self->entries = g_ptr_array_new_with_free_func (free_entry);
  self->positions = g_hash_table_new (g_str_hash, g_str_equal);
  return self;
}

PienaAtlasDefinition *
piena_atlas_definition_ref (PienaAtlasDefinition *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_definition (gpointer data)
{
  PienaAtlasDefinition *self = data;

  g_clear_object (&self->file);
  g_ptr_array_unref (self->pictures);
  g_hash_table_unref (self->positions);
  g_array_unref (self->frames);
  g_ptr_array_unref (self->entries);
}

void
piena_atlas_definition_unref (PienaAtlasDefinition *self)
{
  g_atomic_rc_box_release_full (self, clear_definition);
}

guint
piena_atlas_definition_add_picture (PienaAtlasDefinition *self, GFile *picture)
{
  guint position = self->pictures->len;

  if (!g_ptr_array_find_with_equal_func (self->pictures, picture, (GEqualFunc) g_file_equal, &position))
    g_ptr_array_add (self->pictures, g_object_ref (picture));
  return position;
}

guint
piena_atlas_definition_add_frame (PienaAtlasDefinition *self, const PienaAtlasFrame *frame)
{
  PienaAtlasFrame copy = *frame;
  guint position = self->frames->len;

  /* The step grows, so that thousands of frames with one name are not each compared with all the others. */
  copy.name = g_utf8_make_valid (frame->name, -1);
  for (guint number = 2; g_hash_table_contains (self->positions, copy.name);
       number = number < 16 ? number + 1 : MAX (number + 1, position))
    {
      g_autofree char *name = g_strdup_printf ("%s (%u)", frame->name, number);

      g_free (copy.name);
      copy.name = g_utf8_make_valid (name, -1);
    }
  g_array_append_val (self->frames, copy);
  g_hash_table_insert (self->positions, copy.name, GUINT_TO_POINTER (position));
  return position;
}

PienaAtlasEntry *
piena_atlas_definition_add_entry (PienaAtlasDefinition *self, const char *name, guint frame)
{
  PienaAtlasEntry *entry = g_new0 (PienaAtlasEntry, 1);

  entry->name = g_utf8_make_valid (name, -1);
  entry->id = PIENA_NO_ELEMENT;
  entry->frame = frame;
  g_ptr_array_add (self->entries, entry);
  return entry;
}

const PienaAtlasFrame *
piena_atlas_definition_get_frame (const PienaAtlasDefinition *self, guint position)
{
  return &g_array_index (self->frames, PienaAtlasFrame, position);
}

const PienaAtlasFrame *
piena_atlas_definition_find_frame (const PienaAtlasDefinition *self, const char *name)
{
  gpointer position;

  if (!g_hash_table_lookup_extended (self->positions, name, NULL, &position))
    return NULL;
  return piena_atlas_definition_get_frame (self, GPOINTER_TO_UINT (position));
}

void
piena_atlas_steps_add (GArray **steps, guint frame, int duration)
{
  PienaAtlasStep step = { frame, duration };

  if (!*steps)
    *steps = g_array_new (FALSE, FALSE, sizeof (PienaAtlasStep));
  g_array_append_val (*steps, step);
}

PienaRect
piena_atlas_frame_get_box (const PienaAtlasFrame *frame)
{
  gboolean sideways = frame->rotation % 180 != 0;

  return PIENA_RECT (-frame->canvas.x, -frame->canvas.y, sideways ? frame->rect.height : frame->rect.width,
                     sideways ? frame->rect.width : frame->rect.height);
}

PienaPoint
piena_atlas_frame_get_canvas_size (const PienaAtlasFrame *frame)
{
  PienaRect size = piena_rect_is_empty (frame->canvas) ? piena_atlas_frame_get_box (frame) : frame->canvas;

  return PIENA_POINT (size.width, size.height);
}

static gboolean
fits_a_picture (PienaRect rect)
{
  return llabs ((long long) rect.x) <= PIENA_MAX_PICTURE_SIDE
         && llabs ((long long) rect.y) <= PIENA_MAX_PICTURE_SIDE && rect.width <= PIENA_MAX_PICTURE_SIDE
         && rect.height <= PIENA_MAX_PICTURE_SIDE;
}

const char *
piena_atlas_frame_find_fault (const PienaAtlasFrame *frame)
{
  if (frame->rect.x < 0 || frame->rect.y < 0)
    return _ ("The frame begins outside its picture.");
  if (piena_rect_is_empty (frame->rect) || frame->canvas.width < 0 || frame->canvas.height < 0)
    return _ ("The frame’s width and height must be above 0.");
  if (!fits_a_picture (frame->rect) || !fits_a_picture (frame->canvas))
    return _ ("The frame is larger than any picture can be.");
  if (frame->rotation % 90 || frame->rotation < 0 || frame->rotation >= 360)
    return _ ("The frame must be turned by 0, 90, 180 or 270 degrees.");
  if (!(fabs (frame->pivot.x) <= PIENA_MAX_PICTURE_SIDE && fabs (frame->pivot.y) <= PIENA_MAX_PICTURE_SIDE))
    return _ ("The frame’s pivot is too far from it.");
  return NULL;
}
