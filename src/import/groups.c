#include "import/groups.h"

#include <string.h>

static void
group_free (gpointer data)
{
  PienaImportGroup *group = data;

  g_free (group->name);
  g_hash_table_unref (group->members);
  g_clear_pointer (&group->list, piena_picture_list_free);
  g_free (group->atlas.sheets);
  g_free (group);
}

static gboolean
joins (const PienaCut *cut)
{
  return cut->use == PIENA_USE_ANIMATION || cut->use == PIENA_USE_CHARACTER;
}

gboolean
piena_import_group_is_joined (const PienaImportGroup *group)
{
  return joins (&group->first->cut);
}

static gboolean
belongs (const PienaImportFile *source, PienaImportGroupType type, const PienaImportGroup *group)
{
  const PienaImportFile *first = group->first;

  if (type != group->type || type == PIENA_GROUP_SHEET)
    return FALSE;
  if (type == PIENA_GROUP_PACK)
    return source->pack && first->pack && g_file_equal (source->pack, first->pack);
  return source->cut.use == first->cut.use
         && (type == PIENA_GROUP_ATLAS ? source->atlas == first->atlas
                                       : source->cut.joint && source->cut.joint == first->cut.joint);
}

/* An animation is named after its first picture, without the number. */
static char *
dup_group_name (const PienaImportFile *source, PienaImportGroupType type)
{
  gsize length = strlen (source->name);

  if (type == PIENA_GROUP_ATLAS || (type == PIENA_GROUP_PACK && source->pack))
    return piena_file_dup_title (type == PIENA_GROUP_ATLAS ? source->atlas->file : source->pack);
  while (type == PIENA_GROUP_JOINT && length > 1 && strchr ("0123456789 ", source->name[length - 1]))
    length--;
  return g_strndup (source->name, length);
}

static PienaImportGroup *
enter (GPtrArray *groups, const GPtrArray *sources, guint position, PienaImportGroupType type)
{
  const PienaImportFile *source = sources->pdata[position];
  PienaImportGroup *group = NULL;

  for (guint i = groups->len; !group && type != PIENA_GROUP_SHEET && i-- > 0;)
    group = belongs (source, type, groups->pdata[i]) ? groups->pdata[i] : NULL;
  if (!group)
    {
      g_ptr_array_add (groups, group = g_new0 (PienaImportGroup, 1));
      group->type = type;
      group->first = source;
      group->name = dup_group_name (source, type);
      group->members = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
      group->list = type == PIENA_GROUP_ATLAS ? NULL : piena_picture_list_new ();
    }
  g_hash_table_insert (group->members, source->image->file, GUINT_TO_POINTER (position));
  return group;
}

static void
add_whole (PienaImportGroup *group, const PienaImportFile *source)
{
  g_autofree char *path = source->pack ? g_file_get_relative_path (source->pack, source->image->file) : NULL;
  g_autofree char *name = g_utf8_make_valid (path ?: source->name, -1);
  char *dot = strrchr (name, '.');

  if (dot && dot > name && !strchr (dot, '/'))
    *dot = '\0';
  piena_picture_list_add (group->list, name, source->image, PIENA_RECT (0, 0, 0, 0), source->surface)->alone =
      source->cut.use == PIENA_USE_SEPARATE;
}

static guint
hash_rect (gconstpointer rect)
{
  return 31u * ((const PienaRect *) rect)->x + 65599u * ((const PienaRect *) rect)->y;
}

static gboolean
equal_rects (gconstpointer a, gconstpointer b)
{
  return !memcmp (a, b, sizeof (PienaRect));
}

/* A piece that is still a frame's rectangle keeps all that the definition says, even after others were
 * changed by hand. Returns the set of such PienaRects. */
static GHashTable *
add_frames (PienaImportGroup *group, const PienaImportFile *source)
{
  const PienaAtlasDefinition *atlas = source->atlas;
  g_autoptr (GHashTable) pieces = g_hash_table_new (hash_rect, equal_rects);
  GHashTable *frames = g_hash_table_new (hash_rect, equal_rects);

  group->atlas.sheets = group->atlas.sheets ?: g_new0 (cairo_surface_t *, atlas->frames->len);
  for (guint i = 0; i < source->pieces->len; i++)
    g_hash_table_add (pieces, &g_array_index (source->pieces, PienaRect, i));
  for (guint i = 0; i < atlas->frames->len; i++)
    {
      const PienaAtlasFrame *frame = piena_atlas_definition_get_frame (atlas, i);

      if (g_hash_table_contains (pieces, &frame->rect)
          && g_file_equal (atlas->pictures->pdata[frame->picture], source->image->file))
        {
          group->atlas.sheets[i] = source->surface;
          g_hash_table_add (frames, (gpointer) &frame->rect);
        }
    }
  return frames;
}

static void
add_source (GPtrArray *groups, const GPtrArray *sources, guint position)
{
  const PienaImportFile *source = sources->pdata[position];
  PienaCutMode mode = source->cut.mode;
  g_autoptr (GHashTable) frames = NULL;
  PienaImportGroup *sheet = NULL;

  if (mode == PIENA_CUT_WHOLE)
    {
      add_whole (
          enter (groups, sources, position, joins (&source->cut) ? PIENA_GROUP_JOINT : PIENA_GROUP_PACK),
          source);
      return;
    }
  if (source->atlas && (mode == PIENA_CUT_ATLAS || mode == PIENA_CUT_BY_HAND))
    frames = add_frames (enter (groups, sources, position, PIENA_GROUP_ATLAS), source);
  for (guint i = 0; i < source->pieces->len; i++)
    {
      PienaRect piece = g_array_index (source->pieces, PienaRect, i);

      if (frames && g_hash_table_contains (frames, &piece))
        continue;
      sheet = sheet ?: enter (groups, sources, position, PIENA_GROUP_SHEET);
      piena_picture_list_add (sheet->list, source->name, source->image, piece, source->surface);
    }
}

GPtrArray *
piena_import_list_groups (const GPtrArray *sources, GPtrArray *problems)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func (group_free);

  for (guint i = 0; i < sources->len; i++)
    if (piena_import_file_has_pieces (sources->pdata[i]))
      add_source (groups, sources, i);
  for (guint i = 0; i < groups->len; i++)
    {
      PienaImportGroup *group = groups->pdata[i];
      gboolean is_plain = group->first->cut.use == PIENA_USE_ELEMENTS;

      if (group->type != PIENA_GROUP_ATLAS)
        continue;
      group->atlas = (PienaImportedAtlas){ group->first->atlas, group->name, group->atlas.sheets, problems };
      group->list = piena_imported_atlas_list_frames (&group->atlas, !is_plain);
      for (guint k = 0; k < group->list->count; k++)
        group->list->pictures[k].alone = !is_plain;
    }
  return groups;
}
