/* Reads Flare's animations. Each section is one, such as "stance" or "run". It either lists its frames, which
 * Flare calls compressed, or takes them from a grid with a row for each direction. */
#include "formats/atlas/flare-pictures.h"
#include "formats/atlas/flare.h"
#include "formats/flare-mod/values.h"
#include "render/art/decode.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_STEPS 1024     /* of one animation */
#define MAX_ANIMATIONS 256 /* of one file */

/* What a section leaves unsaid is as in the one before it. */
typedef struct
{
  const PienaFlareLine *line; /* that begins it */
  int position, n_steps, duration;
  const char *type;
  GArray *frames; /* Frame; empty if they lie in the grid */
} Animation;

typedef struct
{
  int step;
  PienaDirection direction;
  PienaAtlasFrame frame; /* without a name */
} Frame;

typedef struct
{
  PienaAtlasDefinition *atlas;
  const PienaFlareMods *mods;
  GPtrArray *picture_ids; /* each at its position in `pictures` */
  GPtrArray *pictures;    /* GFile */
  GArray *animations;     /* Animation */
  int grid_size[2], grid_pivot[2];
} Reader;

static void
clear_animation (gpointer data)
{
  g_array_unref (((Animation *) data)->frames);
}

static void
reader_init (Reader *self, PienaAtlasDefinition *atlas, const PienaFlareMods *mods)
{
  *self = (Reader){ atlas, mods, g_ptr_array_new_with_free_func (g_free),
                    g_ptr_array_new_with_free_func (g_object_unref),
                    g_array_new (FALSE, FALSE, sizeof (Animation)) };
  g_array_set_clear_func (self->animations, clear_animation);
}

static void
reader_clear (Reader *self)
{
  g_ptr_array_unref (self->picture_ids);
  g_ptr_array_unref (self->pictures);
  g_array_unref (self->animations);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static Animation *
get_animation (const Reader *self, guint position)
{
  return position < self->animations->len ? &g_array_index (self->animations, Animation, position) : NULL;
}

/* Reading the lines */

static void
read_picture (Reader *self, const PienaFlareLine *line)
{
  const char *rest = line->value;
  g_autofree char *path = piena_flare_take_word (&rest), *id = piena_flare_take_word (&rest);
  GFile *file = piena_flare_resolve_picture (self->mods, line, path);
  guint position;

  if (g_ptr_array_find_with_equal_func (self->picture_ids, id, g_str_equal, &position))
    {
      g_object_unref (self->pictures->pdata[position]);
      self->pictures->pdata[position] = file;
      return;
    }
  g_ptr_array_add (self->picture_ids, g_steal_pointer (&id));
  g_ptr_array_add (self->pictures, file);
}

static gboolean
read_frame (Reader *self, Animation *animation, const PienaFlareLine *line, GError **error)
{
  const char *rest = line->value;
  Frame frame = { .frame.has_pivot = TRUE };
  int numbers[6];

  if (!animation || !piena_flare_take_numbers (&rest, &frame.step, 1)
      || !piena_flare_take_direction (&rest, &frame.direction)
      || !piena_flare_take_numbers (&rest, numbers, G_N_ELEMENTS (numbers)))
    return piena_flare_line_fail (
        line, error,
        _ ("A frame belongs in a section, and needs its number, a direction from 0 to "
           "7, x, y, width, height, and the x and y of its anchor."));
  if (frame.step < 0 || frame.step >= animation->n_steps)
    return piena_flare_line_fail (line, error, _ ("There is no frame %d, since “frames” is %d."), frame.step,
                                  animation->n_steps);
  frame.frame.rect = PIENA_RECT (numbers[0], numbers[1], numbers[2], numbers[3]);
  frame.frame.pivot = PIENA_POINT (numbers[4], numbers[5]);
  if (!g_ptr_array_find_with_equal_func (self->picture_ids, rest, g_str_equal, &frame.frame.picture))
    frame.frame.picture = 0;

  /* Flare's packer gives a frame that shows nothing no size. */
  if (numbers[2] == 0 || numbers[3] == 0)
    return TRUE;

  const char *fault = piena_atlas_frame_find_fault (&frame.frame);
  g_array_append_val (animation->frames, frame);
  return !fault || piena_flare_line_fail (line, error, "%s", fault);
}

static gboolean
read_numbers (const PienaFlareLine *line, int *numbers, guint count, GError **error)
{
  return piena_flare_take_numbers (&(const char *){ line->value }, numbers, count)
         || piena_flare_line_fail (line, error,
                                   g_dngettext (GETTEXT_PACKAGE, "“%s” needs %u whole number.",
                                                "“%s” needs %u whole numbers.", count),
                                   line->key, count);
}

static gboolean
read_setting (Animation *animation, const PienaFlareLine *line, GError **error)
{
  if (piena_flare_line_has_key (line, "type"))
    animation->type = line->value;
  else if (piena_flare_line_has_key (line, "duration"))
    return piena_flare_take_duration (&(const char *){ line->value }, &animation->duration)
           || piena_flare_line_fail (line, error, _ ("A duration is a whole number with “ms” or “s”."));
  else if (piena_flare_line_has_key (line, "position") || piena_flare_line_has_key (line, "frames"))
    {
      int *number = g_str_equal (line->key, "frames") ? &animation->n_steps : &animation->position;

      return read_numbers (line, number, 1, error)
             && ((*number >= 0 && *number <= MAX_STEPS)
                 || piena_flare_line_fail (line, error, _ ("“%s” must lie between 0 and %d."), line->key,
                                           MAX_STEPS));
    }
  return TRUE;
}

static gboolean
read_line (Reader *self, const PienaFlareLine *line, GError **error)
{
  Animation *last = get_animation (self, self->animations->len - 1);

  if (line->type == PIENA_FLARE_LINE_OTHER)
    return piena_flare_line_fail (line, error, _ ("This line is not of the form key=value."));
  if (MAX (self->animations->len, self->pictures->len) > MAX_ANIMATIONS)
    return piena_flare_line_fail (line, error, _ ("A file holds at most %d animations and pictures."),
                                  MAX_ANIMATIONS);
  if (line->type == PIENA_FLARE_LINE_SECTION)
    {
      Animation animation = last ? *last : (Animation){ .type = "" };

      animation.line = line;
      animation.frames = g_array_new (FALSE, FALSE, sizeof (Frame));
      g_array_append_val (self->animations, animation);
    }
  else if (piena_flare_line_has_key (line, "image"))
    read_picture (self, line);
  else if (piena_flare_line_has_key (line, "render_size"))
    return read_numbers (line, self->grid_size, 2, error);
  else if (piena_flare_line_has_key (line, "render_offset"))
    return read_numbers (line, self->grid_pivot, 2, error);
  else if (piena_flare_line_has_key (line, "frame"))
    return read_frame (self, last, line, error);
  else if (last)
    return read_setting (last, line, error);
  return TRUE;
}

/* A picture that is too low for all directions has only the first. */
static gboolean
cut_from_grid (Reader *self, Animation *animation, GError **error)
{
  g_autoptr (PienaImage) image = piena_image_new (self->pictures->pdata[0]);
  int height = (int) piena_image_measure (image).y, *size = self->grid_size;

  if (size[0] <= 0 || size[1] <= 0)
    return piena_flare_line_fail (animation->line, error,
                                  _ ("This animation lists no frames, and there is no “render_size”."));
  for (int row = 0; row < (height / size[1] >= PIENA_N_DIRECTIONS ? PIENA_N_DIRECTIONS : 1); row++)
    for (int step = 0; step < animation->n_steps; step++)
      {
        Frame frame = { step,
                        piena_flare_direction (row),
                        { .rect = { size[0] * (animation->position + step), size[1] * row, size[0], size[1] },
                          .has_pivot = TRUE,
                          .pivot = { self->grid_pivot[0], self->grid_pivot[1] } } };
        const char *fault = piena_atlas_frame_find_fault (&frame.frame);

        if (fault)
          return piena_flare_line_fail (animation->line, error, "%s", fault);
        g_array_append_val (animation->frames, frame);
      }
  return TRUE;
}

static gboolean
read_text (Reader *self, const PienaFlareText *text, GError **error)
{
  for (guint i = 0; i < text->lines->len; i++)
    if (!read_line (self, piena_flare_text_get_line (text, i), error))
      return FALSE;
  if (self->pictures->len == 0)
    return piena_io_fail (&(PienaIo){ .file = self->atlas->file }, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                          _ ("No line with “image” names the picture of these animations."));
  return TRUE;
}

/* Making entries */

/* The animation called @name, or NULL. Of several, Flare takes the first. */
static Animation *
find_animation (const Reader *self, const char *name)
{
  for (guint i = 0; i < self->animations->len; i++)
    if (g_str_equal (get_animation (self, i)->line->key, name))
      return get_animation (self, i);
  return NULL;
}

/* Makes sure that @animation, which may be NULL, has its frames. */
static gboolean
prepare (Reader *self, Animation *animation, GError **error)
{
  return !animation || animation->frames->len > 0 || cut_from_grid (self, animation, error);
}

/* A bit for each direction that has frames. */
static guint
get_directions (const Animation *animation)
{
  guint directions = 0;

  for (guint i = 0; i < animation->frames->len; i++)
    directions |= 1u << g_array_index (animation->frames, Frame, i).direction;
  return directions;
}

static guint
add_frame (Reader *self, const Animation *animation, const Frame *frame)
{
  g_autofree char *name = g_strdup_printf ("%s/%s/%d", animation->line->key,
                                           piena_direction_name (frame->direction), frame->step);
  const PienaAtlasFrame *known = piena_atlas_definition_find_frame (self->atlas, name);
  PienaAtlasFrame named = frame->frame;

  if (known)
    return known - piena_atlas_definition_get_frame (self->atlas, 0);
  named.name = name;
  named.picture = piena_atlas_definition_add_picture (self->atlas, self->pictures->pdata[named.picture]);
  return piena_atlas_definition_add_frame (self->atlas, &named);
}

/* Appends at most @limit of the animation's frames in one direction to *@steps, as Flare plays them. */
static void
add_steps (Reader *self, const Animation *animation, PienaDirection direction, int limit, GArray **steps)
{
  const Frame *frames[MAX_STEPS] = { 0 };
  int count = MAX (animation->n_steps, 1), duration = MAX ((animation->duration + count / 2) / count, 1);
  gboolean returns = g_str_equal (animation->type, "back_forth") && count > 1;

  for (guint i = 0; i < animation->frames->len; i++)
    if (g_array_index (animation->frames, Frame, i).direction == direction)
      frames[g_array_index (animation->frames, Frame, i).step] = &g_array_index (animation->frames, Frame, i);
  for (int i = 0; i < (returns ? 2 * count : count) && limit > 0; i++)
    {
      const Frame *frame = frames[i < count ? i : 2 * count - 1 - i];
      gboolean halts = i == count - 1 && g_str_equal (animation->type, "play_once");

      if (!frame || self->atlas->frames->len >= PIENA_MAX_ATLAS_FRAMES)
        continue;
      piena_atlas_steps_add (steps, add_frame (self, animation, frame), halts ? 0 : duration);
      limit--;
    }
}

/* Adds an entry that plays @animation in @direction, or else in the first that it has. NULL if it has no
 * frames. */
static PienaAtlasEntry *
add_entry (Reader *self, const char *name, const Animation *animation, PienaDirection direction)
{
  g_autoptr (GArray) steps = NULL;

  add_steps (self, animation, direction, G_MAXINT, &steps);
  for (guint i = 0; i < PIENA_N_DIRECTIONS && !steps; i++)
    add_steps (self, animation, piena_flare_direction (i), G_MAXINT, &steps);
  if (!steps)
    return NULL;

  /* What plays once, as loot that falls, is at rest in its last frame. */
  guint rest = g_str_equal (animation->type, "play_once") ? steps->len - 1 : 0;
  PienaAtlasEntry *entry =
      piena_atlas_definition_add_entry (self->atlas, name, g_array_index (steps, PienaAtlasStep, rest).frame);
  entry->steps = steps->len > 1 ? g_steal_pointer (&steps) : NULL;
  return entry;
}

/* Piena's characters stand and walk, so the animations of fighting are left out. */
static gboolean
add_character (Reader *self, const char *name, Animation *stance, GError **error)
{
  Animation *run = find_animation (self, "run");

  if (!prepare (self, stance, error) || !prepare (self, run, error))
    return FALSE;

  PienaAtlasEntry *entry = add_entry (self, name, stance, PIENA_DIRECTION_S);
  gboolean turns = __builtin_popcount (get_directions (stance)) > 1;
  for (int direction = 0; entry && turns && direction < PIENA_N_DIRECTIONS; direction++)
    {
      add_steps (self, stance, direction, 1, &entry->directions[direction]);
      if (run && entry->directions[direction])
        add_steps (self, run, direction, G_MAXINT, &entry->directions[direction]);
    }
  return TRUE;
}

/* Each animation becomes an entry, or one for each direction that it has. */
static gboolean
add_effects (Reader *self, const char *stem, GError **error)
{
  for (guint i = 0; i < self->animations->len; i++)
    {
      Animation *animation = get_animation (self, i);

      if (find_animation (self, animation->line->key) != animation)
        continue;
      if (!prepare (self, animation, error))
        return FALSE;

      guint directions = get_directions (animation);
      for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
        {
          g_autoptr (GString) name = g_string_new (stem);

          if (i > 0)
            g_string_append_printf (name, " %s", animation->line->key);
          if (__builtin_popcount (directions) > 1)
            g_string_append_printf (name, "_%s", piena_direction_name (direction));
          if (directions & 1u << direction)
            add_entry (self, name->str, animation, direction);
        }
    }
  return TRUE;
}

static char *
dup_stem (GFile *file)
{
  g_autofree char *name = file ? g_file_get_basename (file) : g_strdup ("");
  char *dot = strrchr (name, '.');

  return g_utf8_make_valid (name, dot ? dot - name : -1);
}

PienaAtlasDefinition *
piena_flare_load_stance (const char *path, const PienaFlareMods *mods, PienaDirection facing, GError **error)
{
  g_autoptr (GFile) file = piena_flare_mods_resolve (mods, path);
  g_autoptr (PienaAtlasDefinition) atlas = piena_atlas_definition_new (file);
  g_autoptr (PienaFlareText) text = piena_flare_text_load (path, mods, error);
  g_autofree char *name = dup_stem (file);
  g_auto (Reader) self;

  reader_init (&self, atlas, mods);
  if (!text || !read_text (&self, text, error))
    return NULL;

  Animation *stance = find_animation (&self, "stance") ?: get_animation (&self, 0);
  if (!prepare (&self, stance, error))
    return NULL;
  g_clear_object (&atlas->file);
  if (stance && add_entry (&self, name, stance, facing))
    return g_steal_pointer (&atlas);
  piena_io_fail (&(PienaIo){ .file = file }, error, PIENA_FORMAT_ERROR_BROKEN, 0, _ ("There are no frames."));
  return NULL;
}

static gboolean
sniff (const char *text)
{
  return piena_flare_has_line (text, "frames=") || piena_flare_has_line (text, "frame=")
         || piena_flare_has_line (text, "INCLUDE animations/");
}

static gboolean
read_animations (PienaAtlasDefinition *atlas, const char *contents, const PienaIo *io, GError **error)
{
  g_autoptr (GPtrArray) mods = piena_flare_mods_new (io);
  g_autoptr (PienaFlareText) text = piena_flare_text_parse (contents, strlen (contents), mods, io, error);
  g_autofree char *name = dup_stem (io->file);
  g_auto (Reader) self;

  reader_init (&self, atlas, mods);
  if (!text || !read_text (&self, text, error))
    return FALSE;

  Animation *stance = find_animation (&self, "stance");
  return stance ? add_character (&self, name, stance, error) : add_effects (&self, name, error);
}

static GPtrArray *
locate (GFile *picture)
{
  return piena_flare_list_definitions (picture, "animations", "image");
}

const PienaAtlasReader piena_flare_animation_reader = { (const char *const[]){ ".txt", NULL }, sniff,
                                                        read_animations, locate };
