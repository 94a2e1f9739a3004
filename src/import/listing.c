#include "import/listing.h"

#include "formats/atlas/readers.h"
#include "render/art/decode.h"
#include "render/art/slice-order.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define ATTRIBUTES "standard::name,standard::type,standard::is-hidden,standard::is-symlink"

typedef struct
{
  GArray *listed;
  GArray *pictures;      /* PienaListedFile: those that were found, whether or not an atlas has them */
  GHashTable *tried;     /* the GFiles that were read as definitions */
  GHashTable *described; /* the GFiles of the pictures that definitions have */
  GHashTable *broken;    /* the paths of broken definitions, without extensions */
  GHashTable *frames;    /* names the frames that are listed already */
  PienaProgress *progress;
} Listing;

int
piena_compare_names (const char *first, const char *second)
{
  g_autofree char *a = g_utf8_casefold (first, -1), *b = g_utf8_casefold (second, -1);

  return strverscmp (a, b) ?: strcmp (first, second);
}

static int
compare_files (GFile *first, GFile *second)
{
  g_autofree char *a = g_file_get_parse_name (first), *b = g_file_get_parse_name (second);

  return piena_compare_names (a, b);
}

static int
compare_pointed_files (gconstpointer first, gconstpointer second)
{
  return compare_files (*(GFile *const *) first, *(GFile *const *) second);
}

static int
compare_listed (gconstpointer first, gconstpointer second)
{
  const PienaListedFile *a = first, *b = second;

  return compare_files (a->atlas ? a->atlas->file : a->file, b->atlas ? b->atlas->file : b->file);
}

static void
clear_listed (gpointer data)
{
  PienaListedFile *listed = data;

  g_object_unref (listed->file);
  g_clear_object (&listed->pack);
  g_clear_pointer (&listed->atlas, piena_atlas_definition_unref);
  piena_image_unref (listed->slices);
  g_free (listed->fault);
}

static GArray *
list_new (void)
{
  GArray *list = g_array_new (FALSE, TRUE, sizeof (PienaListedFile));

  g_array_set_clear_func (list, clear_listed);
  return list;
}

static PienaListedFile *
append (GArray *list, GFile *file, GFile *pack)
{
  PienaListedFile listed = { .file = g_object_ref (file),
                             .was_chosen = !pack,
                             .pack = pack ? g_object_ref (pack) : g_file_get_parent (file) };

  return &g_array_index (g_array_append_val (list, listed), PienaListedFile, list->len - 1);
}

/* All that follows the first dot of its name is taken for the extension, as in "town.atlas.txt". */
static char *
dup_stem (GFile *file)
{
  char *uri = g_file_get_uri (file), *dot = strchr (strrchr (uri, '/') ?: uri, '.');

  if (dot)
    *dot = '\0';
  return uri;
}

/* Packs often ship one atlas in several formats, and each file of a multipack describes the whole. */
static gboolean
has_news (Listing *self, const PienaAtlasDefinition *atlas)
{
  gboolean is_new = FALSE;

  for (guint i = 0; i < atlas->frames->len; i++)
    {
      const PienaAtlasFrame *frame = piena_atlas_definition_get_frame (atlas, i);

      is_new |= g_hash_table_add (
          self->frames, g_strdup_printf ("%x %d %d", g_file_hash (atlas->pictures->pdata[frame->picture]),
                                         frame->rect.x, frame->rect.y));
    }
  for (guint i = 0; i < atlas->entries->len; i++)
    {
      const PienaAtlasEntry *entry = atlas->entries->pdata[i];

      is_new |= g_hash_table_add (
          self->frames, g_strdup_printf ("%x:%s", g_file_hash (atlas->pictures->pdata[0]), entry->name));
    }
  return is_new;
}

static gboolean
has_any (const PienaAtlasDefinition *atlas, GHashTable *pictures)
{
  for (guint i = 0; i < atlas->pictures->len; i++)
    if (g_hash_table_contains (pictures, atlas->pictures->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean
is_namesake (gpointer picture, gpointer value, gpointer stem)
{
  g_autofree char *other = dup_stem (picture);

  return g_str_equal (other, stem);
}

/* Lists the pages of the definition in @file. One that was not chosen is passed over if it is none, and
 * unless @wanted is NULL also if it has none of those pictures. */
static void
try_definition (Listing *self, GFile *file, gboolean is_chosen, GHashTable *wanted)
{
  if (g_hash_table_contains (self->tried, file))
    return;

  g_autoptr (GError) error = NULL;
  g_autoptr (PienaAtlasDefinition) atlas =
      piena_atlas_definition_load (&(PienaIo){ .file = file, .progress = self->progress }, &error);
  g_autofree char *stem = dup_stem (file);

  if (atlas ? wanted && !has_any (atlas, wanted)
            : !is_chosen
                  && (g_error_matches (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_UNSUPPORTED)
                      || (wanted && !g_hash_table_find (wanted, is_namesake, stem))))
    return;
  g_hash_table_add (self->tried, g_object_ref (file));
  if (!atlas)
    {
      append (self->listed, file, NULL)->fault = g_strdup (error->message);
      g_hash_table_add (self->broken, g_steal_pointer (&stem));
      return;
    }

  gboolean is_new = has_news (self, atlas);
  for (guint i = 0; is_new && i < atlas->pictures->len; i++)
    {
      append (self->listed, atlas->pictures->pdata[i], NULL)->atlas = piena_atlas_definition_ref (atlas);
      g_hash_table_add (self->described, g_object_ref (atlas->pictures->pdata[i]));
    }
}

/* Adds the pictures and possible definitions in @folder to @found, and with @deep those below it. Links to
 * folders are not followed, since they may lead in a circle. */
static gboolean
list_folder (GFile *folder, gboolean deep, GPtrArray *found, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, cancellable, error);
  GFileInfo *info;
  GFile *child;

  while (children && g_file_enumerator_iterate (children, &info, &child, cancellable, error))
    {
      if (!info || found->len > 2 * PIENA_MAX_IMPORT_FILES)
        return TRUE;
      if (g_file_info_get_is_hidden (info))
        continue;
      if (g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR
          && (piena_file_is_picture (child) || piena_atlas_has_extension (child)))
        g_ptr_array_add (found, g_object_ref (child));
      if (deep && g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY
          && !g_file_info_get_is_symlink (info) && !list_folder (child, deep, found, cancellable, error))
        return FALSE;
    }
  return FALSE;
}

static gboolean
refuse_count (GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
               _ ("There are more than %d pictures. Add them a folder at a time."), PIENA_MAX_IMPORT_FILES);
  return FALSE;
}

static gboolean
add_folder (Listing *self, GFile *folder, GError **error)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_object_unref);

  if (!list_folder (folder, TRUE, found, piena_progress_get_cancellable (self->progress), error))
    return FALSE;
  if (found->len > 2 * PIENA_MAX_IMPORT_FILES)
    return refuse_count (error);
  g_ptr_array_sort (found, compare_pointed_files);
  for (guint i = 0; i < found->len; i++)
    if (piena_atlas_has_extension (found->pdata[i]))
      try_definition (self, found->pdata[i], FALSE, NULL);
    else
      append (self->pictures, found->pdata[i], folder);
  return TRUE;
}

static GHashTable *
file_set_new (void)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
}

/* Looks for the definitions of the @chosen pictures in their folders. */
static void
look_beside (Listing *self, GHashTable *chosen)
{
  g_autoptr (GHashTable) folders = file_set_new ();
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_object_unref);
  GHashTableIter iter;
  gpointer picture;

  g_hash_table_iter_init (&iter, chosen);
  while (g_hash_table_iter_next (&iter, &picture, NULL))
    {
      g_autoptr (GFile) folder = g_file_get_parent (picture);

      if (folder && g_hash_table_add (folders, g_object_ref (folder)))
        list_folder (folder, FALSE, found, piena_progress_get_cancellable (self->progress), NULL);
    }
  for (guint i = found->len; i-- > 0;)
    if (!piena_atlas_has_extension (found->pdata[i]))
      g_ptr_array_remove_index_fast (found, i);
  g_ptr_array_sort (found, compare_pointed_files);
  for (guint i = 0; i < found->len; i++)
    try_definition (self, found->pdata[i], FALSE, chosen);
}

static void
look_elsewhere (Listing *self, GFile *picture)
{
  g_autoptr (GPtrArray) files = piena_atlas_locate_definitions (picture);

  for (guint i = 0; i < files->len; i++)
    try_definition (self, files->pdata[i], FALSE, NULL);
}

/* Lists the slices in @folder as one picture, if all of them are among the @wanted and no atlas has them. */
static void
try_slices (Listing *self, GFile *folder, GHashTable *wanted)
{
  g_autoptr (PienaImage) image = piena_image_new_from_slices (folder, NULL);
  g_autoptr (GHashTable) slices =
      image && g_file_equal (image->file, folder) ? piena_image_list_slices (image) : NULL;
  g_autoptr (GList) files = slices ? g_hash_table_get_keys (slices) : NULL;

  for (const GList *link = files; link; link = link->next)
    if (!g_hash_table_contains (wanted, link->data) || g_hash_table_contains (self->described, link->data))
      return;
  if (!files)
    return;

  g_autoptr (GFile) named = piena_image_dup_named_file (image);
  for (const GList *link = files; link; link = link->next)
    g_hash_table_add (self->described, g_object_ref (link->data));
  g_hash_table_add (self->described, g_file_get_child (named, "miniMap.jpg"));
  append (self->listed, folder, NULL)->slices = g_steal_pointer (&image);
}

static void
join_slices (Listing *self)
{
  g_autoptr (GHashTable) wanted = file_set_new (), folders = file_set_new ();

  for (guint i = 0; i < self->pictures->len; i++)
    g_hash_table_add (wanted, g_object_ref (g_array_index (self->pictures, PienaListedFile, i).file));
  for (guint i = 0; self->pictures->len > 1 && i < self->pictures->len; i++)
    {
      g_autoptr (GFile) folder = g_file_get_parent (g_array_index (self->pictures, PienaListedFile, i).file);

      if (folder && g_hash_table_add (folders, g_object_ref (folder)))
        try_slices (self, folder, wanted);
    }
}

static gboolean
add_plain_pictures (Listing *self, GError **error)
{
  join_slices (self);
  for (guint i = 0; i < self->pictures->len; i++)
    {
      GFile *file = g_array_index (self->pictures, PienaListedFile, i).file;

      if (!piena_progress_step (self->progress, (double) i / self->pictures->len, error))
        return FALSE;
      if (!g_hash_table_contains (self->described, file))
        look_elsewhere (self, file);
    }
  for (guint i = 0; i < self->pictures->len; i++)
    {
      const PienaListedFile *picture = &g_array_index (self->pictures, PienaListedFile, i);
      g_autofree char *stem = dup_stem (picture->file);

      if (g_hash_table_add (self->described, g_object_ref (picture->file)))
        append (self->listed, picture->file, picture->was_chosen ? NULL : picture->pack)->lacks_atlas =
            g_hash_table_contains (self->broken, stem);
    }
  return TRUE;
}

GArray *
piena_import_list_files (const GPtrArray *files, PienaProgress *progress, GError **error)
{
  g_autoptr (GArray) listed = list_new (), pictures = list_new ();
  g_autoptr (GHashTable) tried = file_set_new (), described = file_set_new (), chosen = file_set_new ();
  g_autoptr (GHashTable) broken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) frames = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Listing self = { listed, pictures, tried, described, broken, frames, progress };

  for (guint i = 0; i < files->len; i++)
    {
      GFile *file = files->pdata[i];

      if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY)
        {
          if (!add_folder (&self, file, error))
            return NULL;
        }
      else if (piena_atlas_has_extension (file))
        try_definition (&self, file, TRUE, NULL);
      else
        append (pictures, file, NULL);
    }
  if (pictures->len > PIENA_MAX_IMPORT_FILES && !refuse_count (error))
    return NULL;
  for (guint i = 0; i < pictures->len; i++)
    {
      GFile *file = g_array_index (pictures, PienaListedFile, i).file;

      if (g_ptr_array_find ((GPtrArray *) files, file, NULL) && !g_hash_table_contains (described, file))
        g_hash_table_add (chosen, g_object_ref (file));
    }
  look_beside (&self, chosen);
  if (!add_plain_pictures (&self, error))
    return NULL;
  g_array_sort (listed, compare_listed);
  return g_steal_pointer (&listed);
}
