#include "formats/atlas/repack.h"

#include "formats/atlas/elements.h"
#include "formats/atlas/frame-layout.h"
#include "formats/atlas/readers.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_NAMED 5 /* frames that a warning names */

typedef struct
{
  PienaAtlasTable *atlases;
  const PienaGrid *grid;
  GHashTable *gone; /* the GFile of a definition → a GPtrArray of the names that it has lost */
} Repacking;

static void
drop_definition (gpointer definition)
{
  if (definition)
    piena_atlas_definition_unref (definition);
}

PienaAtlasTable *
piena_atlas_table_new (void)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, drop_definition);
}

static gboolean
enter_atlas (const PienaImage *image, gpointer table)
{
  if (image->frame.atlas && !g_hash_table_contains (table, image->frame.atlas))
    g_hash_table_insert (table, g_object_ref (image->frame.atlas), NULL);
  return FALSE;
}

void
piena_atlas_table_add_palette (PienaAtlasTable *self, PienaPalette *palette)
{
  for (guint i = 0; i < piena_palette_count (palette); i++)
    piena_element_any_atlas_frame (piena_palette_get_nth (palette, i), enter_atlas, self);
}

void
piena_atlas_table_read (PienaAtlasTable *self, const PienaIo *io)
{
  GHashTableIter iter;
  gpointer file;

  g_hash_table_iter_init (&iter, self);
  while (g_hash_table_iter_next (&iter, &file, NULL))
    {
      g_autoptr (GError) error = NULL;

      if (!g_file_is_native (file) || !g_file_query_exists (file, NULL))
        continue;
      g_hash_table_iter_replace (&iter, piena_atlas_definition_load (&(PienaIo){ .file = file }, &error));
      if (error)
        piena_io_warn (io, _ ("An atlas definition cannot be read, so its elements stay as they were. %s"),
                       error->message);
    }
}

static gboolean
share_a_folder (GFile *a, GFile *b)
{
  g_autoptr (GFile) folder = g_file_get_parent (a);

  return folder && g_file_has_parent (b, folder);
}

/* An element that was given a picture elsewhere, such as a copy, has left the atlas. */
static gboolean
describes (const PienaAtlasDefinition *atlas, const PienaImage *image)
{
  for (guint i = 0; image->file && i < atlas->pictures->len; i++)
    if (g_file_equal (atlas->pictures->pdata[i], image->file))
      return TRUE;
  return image->file
         && (share_a_folder (image->file, atlas->pictures->pdata[0])
             || !g_file_query_exists (image->file, NULL));
}

/* A packer that writes a definition for each page moves frames from one to another. Those differ in a number.
 */
static gboolean
are_pages (GFile *a, GFile *b)
{
  g_autofree char *first = g_file_get_basename (a), *second = g_file_get_basename (b);
  const char *x = first, *y = second;

  while (*x && *x == *y && !g_ascii_isdigit (*x))
    x++, y++;
  return share_a_folder (a, b)
         && g_str_equal (x + strspn (x, "0123456789-_"), y + strspn (y, "0123456789-_"));
}

static PienaImage *
find_frame (PienaAtlasTable *atlases, const PienaAtlasDefinition *own, const char *name)
{
  const PienaAtlasFrame *frame = piena_atlas_definition_find_frame (own, name);
  GHashTableIter iter;
  gpointer other;

  if (frame)
    return piena_atlas_make_image (own, frame);
  g_hash_table_iter_init (&iter, atlases);
  while (g_hash_table_iter_next (&iter, NULL, &other))
    if (other && (frame = piena_atlas_definition_find_frame (other, name))
        && are_pages (own->file, ((PienaAtlasDefinition *) other)->file))
      return piena_atlas_make_image (other, frame);
  return NULL;
}

static void
note_gone (Repacking *self, const PienaImageFrame *frame)
{
  GPtrArray *names = g_hash_table_lookup (self->gone, frame->atlas);

  if (!names)
    g_hash_table_insert (self->gone, g_object_ref (frame->atlas),
                         names = g_ptr_array_new_with_free_func (g_free));
  if (names->len <= MAX_NAMED && !g_ptr_array_find_with_equal_func (names, frame->name, g_str_equal, NULL))
    g_ptr_array_add (names, g_strdup (frame->name));
}

/* A PienaFrameLookup. */
static PienaImage *
look_up (const PienaImage *image, gpointer data)
{
  Repacking *self = data;
  const PienaAtlasDefinition *atlas =
      image->frame.atlas ? g_hash_table_lookup (self->atlases, image->frame.atlas) : NULL;

  if (!atlas || !describes (atlas, image))
    return NULL;

  g_autoptr (PienaImage) now = find_frame (self->atlases, atlas, image->frame.name);
  if (!now)
    {
      now = piena_image_copy (image);
      now->frame.is_gone = TRUE;
      note_gone (self, &image->frame);
    }
  now->colour_key = image->colour_key;
  now->frame.window = image->frame.window;
  return piena_image_identical (now, image) ? NULL : g_steal_pointer (&now);
}

static gboolean
has_moved (const PienaImage *image, gpointer data)
{
  g_autoptr (PienaImage) now = look_up (image, data);

  return now != NULL;
}

static gboolean repack_palette (Repacking *self, PienaPalette *palette);

/* Stamps hold copies of their elements, in maps that others may share. */
static gboolean
repack_stamp (Repacking *self, PienaStamp *stamp)
{
  g_autoptr (PienaMap) copy = piena_map_copy (stamp->map);
  gboolean changed = FALSE;

  for (guint i = 0; i < piena_map_count_palettes (copy); i++)
    changed |= repack_palette (self, piena_map_get_nth_palette (copy, i));
  if (changed)
    PIENA_SWAP (stamp->map, copy);
  return changed;
}

static gboolean
repack_palette (Repacking *self, PienaPalette *palette)
{
  GArray *stamps = piena_palette_get_info (palette)->stamps;
  gboolean changed = FALSE;

  for (guint i = 0; i < piena_palette_count (palette); i++)
    if (piena_element_any_atlas_frame (piena_palette_get_nth (palette, i), has_moved, self))
      {
        PienaElement *element = piena_element_copy (piena_palette_get_nth (palette, i));

        piena_element_lay_out_frames (element, self->grid, look_up, self);
        piena_palette_put (palette, element);
        changed = TRUE;
      }
  for (guint i = 0; i < stamps->len; i++)
    changed |= repack_stamp (self, &g_array_index (stamps, PienaStamp, i));
  return changed;
}

static void
warn_of_gone (gpointer file, gpointer value, gpointer io)
{
  GPtrArray *names = value;
  g_autofree char *path = g_file_get_parse_name (file);
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < names->len; i++)
    g_string_append_printf (list, i < MAX_NAMED ? "%s“%s”" : "%s…", i ? ", " : "",
                            (const char *) names->pdata[i]);
  piena_io_warn (io,
                 ngettext ("The atlas %s no longer has the frame %s, so a placeholder shows in its place.",
                           "The atlas %s no longer has the frames %s, so placeholders show in their place.",
                           names->len),
                 path, list->str);
}

static gboolean
follow (PienaPalette *palette, PienaAtlasTable *atlases, const PienaGrid *grid, const PienaIo *io)
{
  g_autoptr (GHashTable) gone = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref,
                                                       (GDestroyNotify) g_ptr_array_unref);
  gboolean changed =
      g_hash_table_size (atlases) && repack_palette (&(Repacking){ atlases, grid, gone }, palette);

  g_hash_table_foreach (gone, warn_of_gone, (gpointer) io);
  return changed;
}

PienaPalette *
piena_palette_dup_repacked (PienaPalette *palette, PienaAtlasTable *atlases, const PienaGrid *grid,
                            const PienaIo *io)
{
  g_autoptr (PienaPalette) copy = piena_palette_copy (palette, NULL);

  return follow (copy, atlases, grid, io) ? g_steal_pointer (&copy) : NULL;
}

void
piena_palette_repack (PienaPalette *palette, const PienaGrid *grid, const PienaIo *io)
{
  g_autoptr (GHashTable) atlases = piena_atlas_table_new ();

  piena_atlas_table_add_palette (atlases, palette);
  piena_atlas_table_read (atlases, io);
  follow (palette, atlases, grid, io);
}

void
piena_map_repack (PienaMap *map, const PienaIo *io)
{
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    if (!piena_palette_get_info (piena_map_get_nth_palette (map, i))->source)
      piena_palette_repack (piena_map_get_nth_palette (map, i), piena_map_get_grid (map), io);
}
