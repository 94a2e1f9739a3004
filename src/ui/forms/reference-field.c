#include "ui/forms/reference-field.h"

#include "ui/logic/other-map.h"
#include "ui/logic/picker.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

struct _PienaReferenceField
{
  GtkBox parent_instance;
  GtkWidget *entry, *button;
  PienaPage *page;
  GFile *file;
  PienaPropertyType type;
  gint64 integer; /* this and the next are as in a PienaProperty */
  PienaCell cell;
  gboolean mixed;
  char *shown; /* the text before any typing; NULL to replace whatever was typed */
};

G_DEFINE_FINAL_TYPE (PienaReferenceField, piena_reference_field, GTK_TYPE_BOX)

static const PienaObject *
find_target (PienaMap *map, gint64 id)
{
  return map && id > 0 && id <= PIENA_MAX_ID ? piena_map_get_object (map, (guint) id) : NULL;
}

char *
piena_describe_target (PienaMap *map, gint64 id)
{
  const PienaObject *target = find_target (map, id);
  g_autofree char *number = g_strdup_printf ("#%" G_GINT64_FORMAT, id);

  if (target)
    return piena_object_dup_label (target, piena_map_get_element (map, target->tile));
  /* Translators: an object that a property names is not in the map; %s is its id, such as "#12". */
  return map ? g_strdup_printf (_ ("Missing (%s)"), number) : g_steal_pointer (&number);
}

const PienaObject *
piena_find_only_namesake (PienaMap *map, const char *name)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  const PienaObject *found = NULL;

  for (guint i = 0; name && *name && i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        if (g_strcmp0 (((PienaObject *) objects->pdata[j])->name, name) == 0)
          {
            if (found)
              return NULL;
            found = objects->pdata[j];
          }
    }
  return found;
}

/* NULL if the target's map is not at hand. */
static PienaMap *
get_map (PienaReferenceField *self)
{
  return self->page && piena_other_map_is_own (self->page, self->file) ? piena_page_get_map (self->page)
                                                                       : NULL;
}

static char *
dup_text (PienaReferenceField *self)
{
  if (self->mixed || !self->integer)
    return g_strdup ("");
  if (self->type == PIENA_PROPERTY_CELL)
    return g_strdup_printf ("%d, %d", self->cell.pie, self->cell.na);
  return piena_describe_target (get_map (self), self->integer);
}

static char *
dup_tooltip (PienaReferenceField *self, gboolean is_lost)
{
  const PienaObject *target = self->mixed ? NULL : find_target (get_map (self), self->integer);

  if (self->type == PIENA_PROPERTY_CELL)
    return g_strdup (is_lost ? _ ("This cell is not on the map") : _ ("A cell’s Pie and Na, such as “3, 4”"));
  if (target)
    return g_strdup_printf (_ ("Object #%u, at (%d, %d)"), target->id, piena_object_get_cell (target).pie,
                            piena_object_get_cell (target).na);
  return g_strdup (is_lost ? _ ("No object has this id. The Problems panel says why")
                           : _ ("An object’s name, or # and its id"));
}

static void
update (PienaReferenceField *self)
{
  PienaMap *map = get_map (self);
  gboolean is_lost =
      map && self->integer && !self->mixed
      && (self->type == PIENA_PROPERTY_CELL ? !piena_grid_contains (piena_map_get_grid (map), self->cell)
                                            : !find_target (map, self->integer));
  g_autofree char *text = dup_text (self), *tooltip = dup_tooltip (self, is_lost);

  gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry),
                                  self->mixed ? C_ ("the values differ", "Mixed") : _ ("None"));
  gtk_widget_set_tooltip_text (self->entry, tooltip);

  /* GTK 4.8 keeps room for an icon that is unset before it was ever set. */
  if (is_lost || gtk_entry_get_icon_name (GTK_ENTRY (self->entry), GTK_ENTRY_ICON_SECONDARY))
    gtk_entry_set_icon_from_icon_name (GTK_ENTRY (self->entry), GTK_ENTRY_ICON_SECONDARY,
                                       is_lost ? "dialog-error-symbolic" : NULL);
  if (g_strcmp0 (text, self->shown) == 0)
    return;
  PIENA_SWAP (text, self->shown);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), self->shown);
}

static void
choose (PienaReferenceField *self, gint64 integer, PienaCell cell)
{
  self->integer = integer;
  self->cell = self->type == PIENA_PROPERTY_CELL ? cell : PIENA_CELL (0, 0);
  self->mixed = FALSE;
  g_clear_pointer (&self->shown, g_free);
  update (self);
  g_signal_emit_by_name (self, "edited");
}

static gboolean
parse_cell (const char *text, PienaCell *cell)
{
  g_autoptr (GRegex) pattern =
      g_regex_new ("^\\(?\\s*([-+]?[0-9]+)[\\s,;，]+([-+]?[0-9]+)\\s*\\)?$", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  gint64 numbers[2];

  if (!g_regex_match (pattern, text, 0, &match))
    return FALSE;
  for (int i = 0; i < 2; i++)
    {
      g_autofree char *digits = g_match_info_fetch (match, i + 1);

      if (!g_ascii_string_to_signed (digits, 10, 1 - PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE - 1,
                                     &numbers[i], NULL))
        return FALSE;
    }
  *cell = PIENA_CELL ((int) numbers[0], (int) numbers[1]);
  return TRUE;
}

/* 0 if @text names no object. */
static gint64
parse_object (PienaMap *map, const char *text)
{
  const PienaObject *named = map ? piena_find_only_namesake (map, text) : NULL;
  gint64 id;

  if (named)
    return named->id;
  if (!g_ascii_string_to_signed (text + (*text == '#'), 10, 1, PIENA_MAX_ID, &id, NULL))
    return 0;
  return !map || find_target (map, id) ? id : 0;
}

static void
refuse (PienaReferenceField *self, const char *text)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  g_autofree char *message =
      self->type == PIENA_PROPERTY_CELL
          ? g_strdup_printf (_ ("“%s” is not a cell. Type its Pie and Na, such as “3, 4”."), text)
          : g_strdup_printf (_ ("“%s” is not the name or id of exactly one object."), text);

  if (PIENA_IS_WINDOW (root))
    piena_window_say (PIENA_WINDOW (root), message);
  gtk_widget_error_bell (self->entry);
  g_clear_pointer (&self->shown, g_free);
  update (self);
}

static void
accept_text (PienaReferenceField *self)
{
  if (g_strcmp0 (gtk_editable_get_text (GTK_EDITABLE (self->entry)), self->shown) == 0)
    return;

  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
  PienaCell cell = { 0, 0 };
  gint64 integer =
      self->type == PIENA_PROPERTY_CELL ? parse_cell (text, &cell) : parse_object (get_map (self), text);

  if (integer || !*text)
    choose (self, integer, cell);
  else
    refuse (self, text);
}

/* A mixed field is empty already, so erasing in it is the way to clear all the targets. */
static void
clear_if_mixed (PienaReferenceField *self)
{
  if (self->mixed && !*gtk_editable_get_text (GTK_EDITABLE (self->entry)))
    choose (self, 0, PIENA_CELL (0, 0));
}

static void
picked (gpointer owner, const PienaPickResult *result)
{
  choose (owner, result->object ? result->object->id : 1, result->cell);
}

static gboolean
accept_any (PienaMap *map, const PienaObject *object)
{
  return TRUE;
}

static void
pick (PienaReferenceField *self)
{
  static const PienaPickRule cells = { N_ ("Click a cell. Escape cancels."), N_ ("That is outside the map."),
                                       .takes_cells = TRUE };
  static const PienaPickRule objects = { N_ ("Click an object. Escape cancels."),
                                         N_ ("There is no object there."), .accepts = accept_any };

  piena_pick_on_map (self->page, self->file, self->type == PIENA_PROPERTY_CELL ? &cells : &objects, 0, picked,
                     self);
}

static void
piena_reference_field_finalize (GObject *object)
{
  PienaReferenceField *self = PIENA_REFERENCE_FIELD (object);

  g_clear_object (&self->page);
  g_clear_object (&self->file);
  g_free (self->shown);
  G_OBJECT_CLASS (piena_reference_field_parent_class)->finalize (object);
}

static void
piena_reference_field_class_init (PienaReferenceFieldClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_reference_field_finalize;
  g_signal_new ("edited", PIENA_TYPE_REFERENCE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_reference_field_init (PienaReferenceField *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->entry = piena_entry_new (NULL);
  self->button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "piena-picker-symbolic", NULL);
  gtk_widget_set_hexpand (self->entry, TRUE);
  gtk_widget_add_css_class (self->entry, "in-place");
  gtk_widget_add_css_class (GTK_WIDGET (self), "linked");
  gtk_widget_add_controller (self->entry, focus);
  gtk_box_append (GTK_BOX (self), self->entry);
  gtk_box_append (GTK_BOX (self), self->button);

  GtkEditable *text = gtk_editable_get_delegate (GTK_EDITABLE (self->entry));
  g_signal_connect_object (focus, "leave", G_CALLBACK (accept_text), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (accept_text), self);
  g_signal_connect_swapped (text, "backspace", G_CALLBACK (clear_if_mixed), self);
  g_signal_connect_swapped (text, "delete-from-cursor", G_CALLBACK (clear_if_mixed), self);
  g_signal_connect_swapped (self->button, "clicked", G_CALLBACK (pick), self);
}

GtkWidget *
piena_reference_field_new (PienaPage *page)
{
  PienaReferenceField *self = g_object_new (PIENA_TYPE_REFERENCE_FIELD, NULL);

  g_set_object (&self->page, page);
  gtk_widget_set_visible (self->button, page != NULL);
  return GTK_WIDGET (self);
}

void
piena_reference_field_show (PienaReferenceField *self, const PienaProperty *property, gboolean mixed,
                            GFile *file)
{
  self->type = property->type;
  self->integer = property->integer;
  self->cell = property->cell;
  self->mixed = mixed;
  g_set_object (&self->file, file);
  update (self);
}

void
piena_reference_field_set_name (PienaReferenceField *self, const char *name)
{
  g_autofree char *label = g_strdup_printf (_ ("Pick “%s” on the map"), name);

  piena_widget_set_name (self->entry, name);
  gtk_widget_set_tooltip_text (self->button, label);
  piena_widget_set_name (self->button, label);
}

void
piena_reference_field_read (PienaReferenceField *self, PienaProperty *property)
{
  property->integer = self->integer;
  property->cell = self->cell;
}
