#include "formats/tiled/mapping/templates.h"

#include "formats/files.h"
#include "formats/tiled/mapping/cell-properties.h"
#include "formats/tiled/mapping/properties.h"
#include "formats/tiled/mapping/tilesets.h"
#include "formats/tiled/syntax/syntax.h"

#include <glib/gi18n-lib.h>

static const PienaNode inherited[] = {
  { .name = "name", .type = PIENA_NODE_TEXT, .text = "" },
  { .name = "type", .type = PIENA_NODE_TEXT, .text = "" },
  { .name = "rotation", .type = PIENA_NODE_NUMBER, .number = 0 },
  { .name = "opacity", .type = PIENA_NODE_NUMBER, .number = 1 },
  { .name = "visible", .type = PIENA_NODE_FLAG, .number = 1 },
};
static const char *const sides[] = { "width", "height", NULL };
static const char *const shapes[] = { "ellipse", "capsule", "point", "polygon", "polyline", "text", NULL };

static void
free_template (gpointer data)
{
  PienaTemplate *template = data;

  g_object_unref (template->file);
  g_clear_pointer (&template->tree, piena_tree_free);
  piena_properties_unref (template->properties);
  g_clear_object (&template->tileset);
  g_free (template);
}

GHashTable *
piena_templates_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_template);
}

static void
rename_class (PienaNode *object)
{
  PienaNode *class = piena_node_find (object, "class");

  if (class && *piena_node_get_text (object, "class", ""))
    {
      piena_node_remove (object, "type");
      class->name = "type";
    }
}

static gboolean
load (PienaTemplate *template, GError **error)
{
  g_autoptr (GBytes) bytes = piena_read_file (template->file, NULL, error);
  g_autoptr (PienaTree) tree =
      bytes ? piena_tiled_parse (bytes, "template", &(PienaIo){ .file = template->file }, error) : NULL;

  if (!tree)
    return FALSE;

  PienaNode *object = piena_tree_take_record (tree, tree->root, "object");
  PienaNode *tileset = piena_tree_take_record (tree, tree->root, "tileset");
  const char *source = piena_tree_take_text (tree, tileset, "source", NULL);
  guint32 first = piena_tree_take_int (tree, tileset, "firstgid", 1, PIENA_GID_MASK, 1);
  guint32 gid = piena_tree_take_int (tree, object, "gid", 0, G_MAXUINT32, 0);
  g_autoptr (PienaProperties) properties = piena_tiled_read_properties (tree, object);
  if (!piena_tree_finish (tree, error))
    return FALSE;

  if (source && (gid & PIENA_GID_MASK) >= first)
    {
      template->tileset = piena_io_resolve (&tree->io, source);
      template->tile = ((gid & PIENA_GID_MASK) - first) | (gid & PIENA_FLIPS);
    }
  rename_class (object);
  template->object = object;
  template->properties = g_steal_pointer (&properties);
  template->tree = g_steal_pointer (&tree);
  return TRUE;
}

PienaTemplate *
piena_templates_get (GHashTable *templates, PienaTree *tree, const char *path, gboolean warn)
{
  PienaTemplate *template = g_hash_table_lookup (templates, path);
  g_autoptr (GError) error = NULL;

  if (template)
    return template;
  template = g_new0 (PienaTemplate, 1);
  template->file = piena_io_resolve (&tree->io, path);
  g_hash_table_insert (templates, g_strdup (path), template);
  if (!load (template, &error) && warn)
    piena_io_warn (&tree->io, _ ("A template cannot be read, so its objects lack what they take from it. %s"),
                   error->message);
  return template;
}

static void
set_member (PienaTree *tree, PienaNode *instance, const PienaNode *member)
{
  if (!member)
    return;
  piena_node_remove (instance, member->name);

  PienaNode *copy = piena_tree_add (tree, instance, NULL, PIENA_NODE_NULL);
  *copy = *member;
  copy->next = NULL;
  copy->line = instance->line;
  copy->taken = FALSE;
}

static const PienaNode *
get_member (const PienaNode *object, const PienaNode *fallback)
{
  return piena_node_find (object, fallback->name) ?: fallback;
}

static gboolean
has_same (const PienaNode *a, const PienaNode *b, const char *const *names)
{
  for (; *names; names++)
    if (!piena_node_equal (piena_node_find (a, *names), piena_node_find (b, *names)))
      return FALSE;
  return TRUE;
}

static void
note_override (PienaTree *tree, PienaNode *instance, const char *name)
{
  PienaNode *list = piena_node_find (instance, PIENA_TILED_OVERRIDES);

  if (!list || list->type != PIENA_NODE_ARRAY)
    {
      piena_node_remove (instance, PIENA_TILED_OVERRIDES);
      list = piena_tree_add (tree, instance, PIENA_TILED_OVERRIDES, PIENA_NODE_ARRAY);
    }
  piena_tree_add_text (tree, list, NULL, name);
}

static gboolean
is_override (const PienaNode *overrides, const char *name)
{
  PIENA_FOR_NODES (item, overrides)
    if (item->type == PIENA_NODE_TEXT && g_str_equal (item->text, name))
      return TRUE;
  return FALSE;
}

static void
apply_group (const PienaTemplate *template, PienaTree *tree, PienaNode *instance, const char *const *names,
             gboolean is_stated)
{
  if (is_stated && has_same (instance, template->object, names))
    note_override (tree, instance, names == sides ? "size" : "shape");
  for (; !is_stated && *names; names++)
    set_member (tree, instance, piena_node_find (template->object, *names));
}

static PienaProperties *
join_properties (const PienaTemplate *template, PienaTree *tree, PienaNode *instance)
{
  g_autoptr (PienaProperties) own = piena_tiled_read_properties (tree, instance);
  PienaProperties *properties = piena_properties_ref (template->properties);
  PienaProperty *reference = piena_property_new (PIENA_TILED_TEMPLATE, PIENA_PROPERTY_FILE);

  for (guint i = 0; i < piena_properties_count (own); i++)
    {
      PienaProperty *property = own->pdata[i];
      g_autofree char *note = g_strconcat ("property ", property->name, NULL);

      if (piena_properties_find (template->properties, property->name))
        note_override (tree, instance, note);
      piena_properties_set (&properties, property->name, piena_property_ref (property));
    }
  reference->file = g_object_ref (template->file);
  piena_properties_set (&properties, PIENA_TILED_TEMPLATE, reference);
  return properties;
}

PienaProperties *
piena_template_apply (const PienaTemplate *template, PienaTree *tree, PienaNode *instance)
{
  gboolean has_shape = FALSE;
  double gid = piena_node_get_number (instance, "gid", 0);

  rename_class (instance);
  for (guint i = 0; i < G_N_ELEMENTS (inherited); i++)
    {
      const PienaNode *own = piena_node_find (instance, inherited[i].name);

      if (!own || (own->type == PIENA_NODE_TEXT && !*own->text))
        set_member (tree, instance, piena_node_find (template->object, inherited[i].name));
      else if (piena_node_equal (own, get_member (template->object, &inherited[i])))
        note_override (tree, instance, own->name);
    }
  for (const char *const *shape = shapes; *shape; shape++)
    has_shape |= piena_node_find (instance, *shape) != NULL;
  apply_group (template, tree, instance, shapes, has_shape);
  apply_group (template, tree, instance, sides,
               piena_node_get_number (instance, "width", 0) > 0
                   && piena_node_get_number (instance, "height", 0) > 0);
  if (template->map_gid && gid == template->map_gid)
    note_override (tree, instance, "gid");
  else if (template->map_gid && !gid)
    set_member (tree, instance, piena_tree_add_number (tree, NULL, "gid", template->map_gid));
  return join_properties (template, tree, instance);
}

static void
subtract_properties (const PienaTemplate *template, PienaTree *tree, PienaNode *instance,
                     const PienaNode *overrides)
{
  PienaNode *all = piena_node_find (instance, "properties");
  PienaNode *model = piena_tree_add (tree, NULL, NULL, PIENA_NODE_RECORD);

  piena_tiled_write_properties (tree, model, template->properties);
  piena_node_remove (instance, "properties");
  PIENA_FOR_NODES (property, all)
    {
      const char *name = piena_node_get_text (property, "name", "");
      g_autofree char *note = g_strconcat ("property ", name, NULL);
      gboolean is_inherited = FALSE;

      PIENA_FOR_NODES (other, piena_node_find (model, "properties"))
        is_inherited |= piena_node_equal (property, other) && !g_str_equal (name, PIENA_TILED_CELLS);
      if (g_str_equal (name, PIENA_TILED_TEMPLATE) || (is_inherited && !is_override (overrides, note)))
        continue;

      PienaNode *kept = piena_tree_add_item (tree, instance, "properties");
      kept->first = property->first;
      kept->last = property->last;
    }
}

void
piena_template_subtract (const PienaTemplate *template, PienaTree *tree, PienaNode *instance,
                         PienaNode *extras, gboolean has_same_tile)
{
  const PienaNode *overrides = piena_node_find (extras, PIENA_TILED_OVERRIDES);
  const char *const *groups[] = { sides, shapes };

  for (guint i = 0; i < G_N_ELEMENTS (inherited); i++)
    {
      const PienaNode *own = get_member (instance, &inherited[i]);

      if (piena_node_equal (own, get_member (template->object, &inherited[i]))
          && !is_override (overrides, own->name))
        piena_node_remove (instance, own->name);
      else if (own == &inherited[i])
        set_member (tree, instance, own);
    }
  for (guint i = 0; i < G_N_ELEMENTS (groups); i++)
    if (has_same (instance, template->object, groups[i])
        && !is_override (overrides, groups[i] == sides ? "size" : "shape"))
      for (const char *const *name = groups[i]; *name; name++)
        piena_node_remove (instance, *name);
  if (has_same_tile && !is_override (overrides, "gid"))
    piena_node_remove (instance, "gid");
  subtract_properties (template, tree, instance, overrides);
}
