#include "formats/flare/object-reader.h"

#include "formats/atlas/elements.h"
#include "formats/atlas/flare.h"
#include "formats/flare-mod/values.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_LOOKS 1000 /* of NPCs in one map; each takes reading two files */

struct _PienaFlareObjectReader
{
  PienaMap *map;
  const PienaFlareMods *mods;
  const PienaIo *io;
  PienaLayer *events, *enemies, *npcs; /* each is made when it is first needed */
  PienaPalette *characters;            /* likewise */
  GHashTable *looks;                   /* for "DIRECTION FILE" of an NPC, its tile or 0 */
};

PienaFlareObjectReader *
piena_flare_object_reader_new (PienaMap *map, const PienaFlareMods *mods, const PienaIo *io)
{
  PienaFlareObjectReader *self = g_new (PienaFlareObjectReader, 1);

  *self = (PienaFlareObjectReader){ map, mods, io,
                                    .looks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  return self;
}

void
piena_flare_object_reader_free (PienaFlareObjectReader *self)
{
  g_hash_table_unref (self->looks);
  g_free (self);
}

static void
add_object (PienaFlareObjectReader *self, PienaLayer **layer, const char *layer_name, PienaObject *object)
{
  if (!*layer)
    *layer = piena_map_add_layer (self->map, NULL, PIENA_LAYER_OBJECTS, layer_name);
  piena_map_add_object (self->map, *layer, object);
}

static gboolean
take_cell (const char **rest, PienaCell *cell)
{
  int numbers[2];

  if (!piena_flare_take_numbers (rest, numbers, 2))
    return FALSE;
  *cell = PIENA_CELL (numbers[0], numbers[1]);
  return ABS (cell->pie) <= PIENA_MAX_MAP_SIZE && ABS (cell->na) <= PIENA_MAX_MAP_SIZE;
}

gboolean
piena_flare_parse_location (const char *text, PienaArea *area)
{
  PienaCell cell, size = { 1, 1 };

  if (!take_cell (&text, &cell) || (*text && !take_cell (&text, &size)))
    return FALSE;
  *area = PIENA_AREA (cell.pie, cell.na, MAX (size.pie, 1), MAX (size.na, 1));
  return TRUE;
}

gboolean
piena_flare_read_spawn (PienaFlareObjectReader *self, const PienaFlareLine *line, GError **error)
{
  PienaCell cell;

  if (!take_cell (&(const char *){ line->value }, &cell))
    return piena_flare_line_fail (line, error, _ ("“%s” needs the x and y of a cell."), line->key);

  PienaObject *spawn = piena_object_new ();
  spawn->class_name = g_strdup (PIENA_CLASS_SPAWN);
  spawn->at = piena_cell_centre (cell);
  add_object (self, &self->events, _ ("Events"), spawn);
  return TRUE;
}

static gboolean
read_location (PienaObject *object, const PienaFlareLine *line, GError **error)
{
  PienaArea area;

  if (!piena_flare_parse_location (line->value, &area))
    return piena_flare_line_fail (line, error, _ ("A location needs whole numbers: x, y, width and height."));
  object->figure = PIENA_FIGURE_AREA;
  object->at = PIENA_SPOT (area.pie, area.na);
  object->size = PIENA_SPOT (area.n_pie, area.n_na);

  g_autofree char *usual = g_strdup_printf ("%d,%d,%d,%d", area.pie, area.na, area.n_pie, area.n_na);
  if (!g_str_equal (usual, line->value))
    piena_flare_set_note (&object->extra, PIENA_FLARE_NOTE_LOCATION, line->value);
  return TRUE;
}

/* Events */

/* Whether the event happens when the hero steps on it or clicks it, and not by itself. */
static gboolean
waits_for_hero (PienaFlareSection section)
{
  const PienaFlareLine *activate = piena_flare_section_find (section, "activate");

  return piena_flare_section_find (section, "location")
         && (!activate || g_str_equal (activate->value, "on_trigger")
             || g_str_equal (activate->value, "on_interact"));
}

/* Flare has no such keys, but a file that does must keep them. */
static gboolean
has_key_of_a_teleport (PienaFlareSection section)
{
  return piena_flare_section_find (section, PIENA_KEY_TARGET)
         || piena_flare_section_find (section, PIENA_KEY_MAP)
         || piena_flare_section_find (section, PIENA_KEY_TARGET_PIE)
         || piena_flare_section_find (section, PIENA_KEY_TARGET_NA);
}

/* Without a cell, or with -1, the hero arrives where the other map starts. */
static gboolean
read_link (PienaFlareObjectReader *self, PienaObject *object, const PienaFlareLine *line, GError **error)
{
  const char *rest = line->value;
  g_autofree char *path = g_str_equal (line->key, "intramap") ? NULL : piena_flare_take_word (&rest);
  PienaCell cell = { -1, -1 };

  if ((path && !*path) || ((*rest || !path) && !take_cell (&rest, &cell)))
    return piena_flare_line_fail (line, error,
                                  path ? _ ("“%s” needs a map’s file, and perhaps the x and y of a cell.")
                                       : _ ("“%s” needs the x and y of a cell."),
                                  line->key);

  gboolean has_cell = !path || cell.pie != -1 || cell.na != -1;
  PienaProperty *target = has_cell ? piena_property_new (PIENA_KEY_TARGET, PIENA_PROPERTY_CELL)
                                   : piena_property_new (PIENA_KEY_MAP, PIENA_PROPERTY_FILE);
  target->integer = has_cell;
  target->cell = has_cell ? cell : PIENA_CELL (0, 0);
  target->file = path ? piena_flare_mods_resolve (self->mods, path) : NULL;
  g_ptr_array_add (object->properties, target);
  return TRUE;
}

/* Flare draws a map from a list. So that play can go on there, the teleport leads to the first. */
static void
read_random_link (PienaFlareObjectReader *self, PienaObject *object, const PienaFlareLine *line)
{
  g_autoptr (PienaFlareText) list = piena_flare_text_load (line->value, self->mods, NULL);

  for (guint i = 0; list && i < list->lines->len; i++)
    {
      const PienaFlareLine *entry = piena_flare_text_get_line (list, i);

      if (piena_flare_line_has_key (entry, "map") && read_link (self, object, entry, NULL))
        {
          g_autofree char *path = piena_flare_dup_path (piena_object_get_target_map (object));

          piena_flare_set_note (&object->extra, PIENA_FLARE_NOTE_RANDOM, path);
          return;
        }
    }
}

static gboolean
read_event (PienaFlareObjectReader *self, PienaObject *object, PienaFlareSection section, GError **error)
{
  gboolean waits = waits_for_hero (section), can_link = waits && !has_key_of_a_teleport (section);
  const PienaFlareLine *link = piena_flare_section_find (section, "intermap")
                                   ?: piena_flare_section_find (section, "intramap"),
                       *random = piena_flare_section_find (section, "intermap_random");

  if (can_link && link && !read_link (self, object, link, error))
    return FALSE;
  if (can_link && !link && random)
    read_random_link (self, object, random);

  gboolean is_teleport = object->properties->len > 0;
  object->class_name = g_strdup (is_teleport ? PIENA_CLASS_TELEPORT : PIENA_FLARE_CLASS_EVENT);

  /* An event that is clicked elsewhere often has its location out of everyone's way. */
  const PienaFlareLine *hotspot = piena_flare_section_find (section, PIENA_FLARE_HOTSPOT);
  if (is_teleport && hotspot)
    object->events[PIENA_EVENT_CLICK] = g_strdup (PIENA_FLARE_HOTSPOT);
  else if (waits && !is_teleport && (!hotspot || g_str_equal (hotspot->value, "location")))
    object->interactive = PIENA_INTERACTIVE_YES;
  piena_flare_keep_keys (section,
                         (const char *const[]){ "location", is_teleport && link ? link->key : NULL, NULL },
                         object->properties, &object->extra);
  return TRUE;
}

/* NPCs */

static PienaElement *
load_character (PienaFlareObjectReader *self, const char *path, const PienaFlareLine *direction,
                GError **error)
{
  g_autoptr (PienaFlareText) npc = piena_flare_text_load (path, self->mods, error);
  const PienaFlareLine *art = piena_flare_text_find (npc, "animations") ?: piena_flare_text_find (npc, "gfx"),
                       *name = piena_flare_text_find (npc, "name");
  PienaDirection facing = piena_flare_direction (0);

  direction = direction ?: piena_flare_text_find (npc, "direction");
  if (direction)
    piena_flare_take_direction (&(const char *){ direction->value }, &facing);

  g_autoptr (PienaAtlasDefinition) atlas =
      art ? piena_flare_load_stance (art->value, self->mods, facing, error) : NULL;
  if (!atlas)
    return NULL;

  PienaElement *element =
      piena_atlas_make_element (atlas, atlas->entries->pdata[0], piena_map_get_grid (self->map));
  if (name)
    {
      g_free (element->name);
      element->name = g_strdup (name->value);
    }
  g_free (element->kind);
  element->kind = g_strdup ("character");
  return element;
}

static PienaTile
add_character (PienaFlareObjectReader *self, const char *path, const PienaFlareLine *direction)
{
  g_autoptr (GError) error = NULL;
  PienaElement *element = load_character (self, path, direction, &error);

  if (error)
    piena_io_warn (self->io, _ ("An NPC shows without its picture. %s"), error->message);
  if (!element)
    return 0;
  if (!self->characters)
    {
      g_autofree char *key = piena_map_dup_free_key (self->map);
      g_autoptr (PienaPalette) palette = piena_palette_new (key, _ ("NPCs"));

      piena_map_insert_palette (self->map, -1, palette);
      self->characters = palette;
    }

  guint id = element->id = piena_palette_count (self->characters);
  piena_palette_put (self->characters, element);
  return piena_tile_make (piena_palette_get_slot (self->characters), id);
}

static void
dress_npc (PienaFlareObjectReader *self, PienaObject *object, PienaFlareSection section)
{
  const PienaFlareLine *file = piena_flare_section_find (section, "filename"),
                       *direction = piena_flare_section_find (section, "direction");
  g_autofree char *key =
      file ? g_strconcat (direction ? direction->value : "", " ", file->value, NULL) : NULL;

  object->interactive = PIENA_INTERACTIVE_YES;
  if (!key || object->size.pie != 1 || object->size.na != 1)
    return;
  if (!g_hash_table_contains (self->looks, key) && g_hash_table_size (self->looks) < MAX_LOOKS)
    g_hash_table_insert (self->looks, g_strdup (key),
                         GUINT_TO_POINTER (add_character (self, file->value, direction)));
  object->tile = GPOINTER_TO_UINT (g_hash_table_lookup (self->looks, key));
  if (object->tile)
    {
      object->figure = PIENA_FIGURE_POINT;
      object->size = PIENA_SPOT (0, 0);
    }
}

gboolean
piena_flare_read_object (PienaFlareObjectReader *self, PienaFlareSection section, GError **error)
{
  g_autoptr (PienaObject) object = piena_object_new ();
  const PienaFlareLine *location = piena_flare_section_find (section, "location");
  const char *kind = section.heading->key;

  /* Tiled writes an object's name as a comment. */
  if (section.lines->type == PIENA_FLARE_LINE_COMMENT && g_str_has_prefix (section.lines->value, "# "))
    {
      object->name = g_strdup (section.lines++->value + strlen ("# "));
      section.count--;
    }
  object->properties = piena_properties_new ();
  if (location && !read_location (object, location, error))
    return FALSE;
  if (g_str_equal (kind, PIENA_FLARE_CLASS_EVENT))
    {
      if (!read_event (self, object, section, error))
        return FALSE;
      add_object (self, &self->events, _ ("Events"), g_steal_pointer (&object));
      return TRUE;
    }

  object->class_name = g_strdup (kind);
  piena_flare_keep_keys (section, (const char *const[]){ "location", NULL }, object->properties,
                         &object->extra);
  if (g_str_equal (kind, PIENA_CLASS_NPC))
    {
      dress_npc (self, object, section);
      add_object (self, &self->npcs, _ ("NPCs"), g_steal_pointer (&object));
    }
  else if (g_str_equal (kind, PIENA_FLARE_CLASS_ENEMY))
    add_object (self, &self->enemies, _ ("Enemies"), g_steal_pointer (&object));
  else
    {
      object->own_class = piena_class_get_role (kind) != PIENA_ROLE_NONE;
      piena_flare_set_note (&object->extra, PIENA_FLARE_NOTE_SECTION, kind);
      add_object (self, &self->events, _ ("Events"), g_steal_pointer (&object));
    }
  return TRUE;
}
