#include "import/atlas-elements.h"

#include "formats/atlas/elements.h"
#include "import/analysis/proposal.h"
#include "import/listing.h"
#include "render/art/decode.h"

#include <string.h>

#define MIN_FACINGS 2

static PienaPackPicture *
add_frame (const PienaImportedAtlas *self, PienaPictureList *list, guint position, const char *name)
{
  g_autoptr (GError) error = NULL;
  PienaPackPicture *picture = piena_picture_list_add_frame (
      list, name, self->definition, piena_atlas_definition_get_frame (self->definition, position),
      self->sheets[position], &error);

  if (error)
    g_ptr_array_add (self->problems, g_strdup (error->message));
  return picture;
}

static void
mark_steps (const GArray *steps, gboolean *is_used)
{
  for (guint i = 0; steps && i < steps->len; i++)
    is_used[g_array_index (steps, PienaAtlasStep, i).frame] = TRUE;
}

/* Frames are often named after the files that they were packed from. */
static char *
dup_without_extension (const char *name)
{
  g_autoptr (GFile) file = g_file_new_for_path (name);
  const char *dot = strrchr (name, '.');
  gboolean is_file =
      dot && dot > name
      && (piena_file_is_picture (file) || g_str_has_prefix (dot, ".ase") || g_str_equal (dot, ".psd"));

  return is_file ? g_strndup (name, dot - name) : g_strdup (name);
}

static int
compare_frames (gconstpointer first, gconstpointer second, gpointer definition)
{
  return piena_compare_names (piena_atlas_definition_get_frame (definition, *(const guint *) first)->name,
                              piena_atlas_definition_get_frame (definition, *(const guint *) second)->name);
}

PienaPictureList *
piena_imported_atlas_list_frames (const PienaImportedAtlas *self, gboolean with_entries)
{
  const PienaAtlasDefinition *atlas = self->definition;
  g_autofree gboolean *is_used = g_new0 (gboolean, atlas->frames->len);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  PienaPictureList *list = piena_picture_list_new ();

  for (guint i = 0; !with_entries && i < atlas->entries->len; i++)
    {
      const PienaAtlasEntry *entry = atlas->entries->pdata[i];

      is_used[entry->frame] = TRUE;
      mark_steps (entry->steps, is_used);
      for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
        mark_steps (entry->directions[direction], is_used);
    }
  for (guint i = 0; i < atlas->frames->len; i++)
    if (self->sheets[i] && !is_used[i])
      g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_frames, (gpointer) atlas);
  for (guint i = 0; i < order->len; i++)
    {
      guint position = g_array_index (order, guint, i);
      g_autofree char *name =
          dup_without_extension (piena_atlas_definition_get_frame (atlas, position)->name);

      add_frame (self, list, position, *name ? name : self->name);
    }
  return list;
}

static void
add_element (GPtrArray *elements, PienaElement *element)
{
  element->id = elements->len;
  g_ptr_array_add (elements, element);
}

/* Whether the definition says all about its place: it is a tile of a map's tileset, or a character. */
static gboolean
is_complete (const PienaAtlasEntry *entry)
{
  for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
    if (entry->directions[direction])
      return TRUE;
  return entry->id >= 0;
}

/* Only its kind, and whether it blocks, are guessed. A tile goes to @tiles, and its picture to @list. */
static PienaElement *
make_complete (const PienaImportedAtlas *self, const PienaAtlasEntry *entry, const PienaGrid *grid,
               PienaPictureList *list, GPtrArray *tiles)
{
  PienaElement *element = piena_atlas_make_element (self->definition, entry, grid);
  const PienaPackPicture *picture =
      piena_element_is_character (element) ? NULL : add_frame (self, list, entry->frame, entry->name);

  /* Several tilesets may share a palette, and their numbers alone would not tell them apart. */
  if (!entry->name[strspn (entry->name, "0123456789")])
    {
      g_free (element->name);
      element->name = g_strdup_printf ("%s %s", self->name, entry->name);
    }
  if (picture)
    {
      g_autoptr (PienaElement) guess = piena_element_new (0, NULL);
      PienaProposal proposal = piena_propose (&picture->pixels, grid);

      piena_proposal_apply (&proposal, guess, entry->name,
                            PIENA_POINT (picture->pixels.width, picture->pixels.height), grid);
      PIENA_SWAP (element->kind, guess->kind);
      element->passable = guess->passable;
      g_ptr_array_add (tiles, element);
    }
  return element;
}

/* Animations whose names end in facings are a character. Those leave @animations, and the characters go to
 * @found. */
static gboolean
find_characters (const PienaImportedAtlas *self, GPtrArray *animations, GPtrArray *found,
                 const PienaGrid *grid, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaPictureList) list = piena_picture_list_new ();
  g_autofree guint *starts = g_new0 (guint, animations->len + 1);

  for (guint i = 0; i < animations->len; starts[++i] = list->count)
    {
      const PienaAtlasEntry *entry = animations->pdata[i];

      for (guint k = 0; k < (entry->steps ? entry->steps->len : 1); k++)
        {
          PienaAtlasStep step = entry->steps ? g_array_index (entry->steps, PienaAtlasStep, k)
                                             : (PienaAtlasStep){ entry->frame };
          g_autofree char *name = g_strdup_printf ("%s_%u", entry->name, k);
          PienaPackPicture *picture =
              self->sheets[step.frame] ? add_frame (self, list, step.frame, name) : NULL;

          if (picture && step.duration)
            picture->duration = step.duration;
        }
    }

  g_autoptr (GPtrArray) elements =
      piena_pack_make_elements (list->pictures, list->count, self->name, grid, progress, error);
  for (guint i = animations->len; elements && i-- > 0;)
    {
      int position = starts[i] < starts[i + 1] ? list->pictures[starts[i]].element : PIENA_NO_ELEMENT;
      PienaElement *element = position >= 0 ? elements->pdata[position] : NULL;
      guint facings = 0;

      for (int direction = 0; element && direction < PIENA_N_DIRECTIONS; direction++)
        facings += element->directions[direction] != NULL;
      if (facings < MIN_FACINGS)
        continue;
      g_ptr_array_remove_index (animations, i);
      element->turns = element->open = PIENA_NO_ELEMENT;
      if (!g_ptr_array_find (found, element, NULL))
        g_ptr_array_insert (found, 0, g_object_ref (element));
    }
  return elements != NULL;
}

/* An animation stands as its first frame would, among the loose ones. */
static GPtrArray *
make_with_animations (const PienaImportedAtlas *self, PienaPictureList *loose, GPtrArray *animations,
                      const PienaGrid *grid, PienaProgress *progress, GError **error)
{
  guint n_loose = loose->count;

  for (guint i = 0; i < animations->len;)
    {
      const PienaAtlasEntry *entry = animations->pdata[i];
      PienaPackPicture *picture = add_frame (self, loose, entry->frame, entry->name);

      if (picture)
        picture->alone = TRUE, i++;
      else
        g_ptr_array_remove_index (animations, i);
    }
  if (!loose->count)
    return g_ptr_array_new_with_free_func (g_object_unref);

  GPtrArray *elements =
      piena_pack_make_elements (loose->pictures, loose->count, self->name, grid, progress, error);
  for (guint i = 0; elements && i < animations->len; i++)
    {
      g_autoptr (PienaElement) moving =
          piena_atlas_make_element (self->definition, animations->pdata[i], grid);
      int position = loose->pictures[n_loose + i].element;

      if (position >= 0)
        PIENA_SWAP (((PienaElement *) elements->pdata[position])->frames, moving->frames);
    }
  return elements;
}

GPtrArray *
piena_imported_atlas_make_elements (const PienaImportedAtlas *self, PienaPictureList *loose,
                                    const PienaGrid *grid, PienaProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) animations = g_ptr_array_new (),
                        others = g_ptr_array_new_with_free_func (g_object_unref), tiles = g_ptr_array_new ();
  g_autoptr (PienaPictureList) pictures = piena_picture_list_new ();

  for (guint i = 0; i < self->definition->entries->len; i++)
    {
      PienaAtlasEntry *entry = self->definition->entries->pdata[i];

      if (self->sheets[entry->frame] && is_complete (entry))
        g_ptr_array_add (others, make_complete (self, entry, grid, pictures, tiles));
      else if (self->sheets[entry->frame])
        g_ptr_array_add (animations, entry);
    }
  if (!piena_pack_find_walls (pictures->pictures, (PienaElement **) tiles->pdata, tiles->len, self->name,
                              grid, progress, error))
    return NULL;
  if (animations->len >= MIN_FACINGS && !find_characters (self, animations, others, grid, progress, error))
    return NULL;

  GPtrArray *elements = make_with_animations (self, loose, animations, grid, progress, error);
  for (guint i = 0; elements && i < others->len; i++)
    add_element (elements, g_object_ref (others->pdata[i]));
  return elements;
}
