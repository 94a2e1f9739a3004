#include "ui/forms/reference-field.h"

#include "project/project.h"
#include "ui/files/files.h"
#include "ui/forms/map-chooser.h"
#include "ui/forms/targets.h"
#include "ui/logic/other-map.h"
#include "ui/logic/picker.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define LARGEST_MARKER 3 /* cells a side; within a larger hotspot, a click means the cell */

struct _PienaReferenceField
{
  PienaValueField parent_instance;
  GtkWidget *line, *entry, *note;
  GtkWidget *pick_here, *pick_elsewhere, *follow, *way_back; /* NULL where they do not apply */
  PienaPage *page;
  PienaReferenceKind aim;
  PienaProperty *value; /* NULL while `blank` shows */
  char *blank;
  char *class_name; /* that the target must have, or NULL */
  guint holder;
  gboolean is_mixed;
  gboolean keeps_maps; /* the last edit chose no map, so each thing keeps its own */
  gboolean follows_index;
  char *shown; /* the text before any typing; NULL to replace whatever was typed */
};

G_DEFINE_FINAL_TYPE (PienaReferenceField, piena_reference_field, PIENA_TYPE_VALUE_FIELD)

static gboolean
accept_any (PienaMap *map, const PienaObject *object)
{
  return TRUE;
}

static gboolean
is_marker (PienaMap *map, const PienaObject *object)
{
  PienaArea area = piena_object_get_area (object, NULL, piena_map_get_grid (map));

  return !object->tile && object->name && *object->name && MAX (area.n_pie, area.n_na) <= LARGEST_MARKER;
}

static gboolean
is_route (PienaMap *map, const PienaObject *object)
{
  return !object->tile && object->points;
}

static const PienaPickRule pick_rules[] = {
  [PIENA_REFERENCE_KIND_CELL] = { N_ ("Click a cell. Escape cancels."), N_ ("That is outside the map."),
                                  .takes_cells = TRUE },
  [PIENA_REFERENCE_KIND_OBJECT] = { N_ ("Click an object. Escape cancels."), N_ ("There is no object there."),
                                    .accepts = accept_any },
  [PIENA_REFERENCE_KIND_ROUTE] = { N_ ("Click the line or polygon to follow. Escape cancels."),
                                   N_ ("There is no line or polygon there."), .accepts = is_route },
  [PIENA_REFERENCE_KIND_TELEPORT] = { N_ ("Click where the teleport leads. Escape cancels."),
                                      N_ ("That is outside the map."), is_marker, .takes_cells = TRUE },
};

static gboolean
can_hold (PienaReferenceField *self, PienaPropertyType type)
{
  if (type == PIENA_PROPERTY_STRING)
    return self->aim == PIENA_REFERENCE_KIND_ROUTE || self->aim == PIENA_REFERENCE_KIND_TELEPORT;
  if (type == PIENA_PROPERTY_CELL)
    return self->aim == PIENA_REFERENCE_KIND_CELL || self->aim == PIENA_REFERENCE_KIND_TELEPORT;
  return type == PIENA_PROPERTY_OBJECT && self->aim != PIENA_REFERENCE_KIND_CELL;
}

static gboolean
has_wrong_class (PienaReferenceField *self, const PienaTargetInfo *target)
{
  return self->class_name && target->id
         && !piena_definitions_is_a (piena_map_get_definitions (piena_page_get_map (self->page)),
                                     target->class_name, self->class_name);
}

static char *
dup_text (PienaReferenceField *self, const PienaTargetInfo *target)
{
  if (!piena_reference_is_set (self->value))
    return g_strdup ("");

  g_autofree char *stored = piena_describe_stored_value (self->value);
  if (self->value->type != PIENA_PROPERTY_OBJECT)
    return g_steal_pointer (&stored);
  /* Translators: an object that a property names is not in the map; %s is its id, such as "#12". */
  return target->is_missing ? g_strdup_printf (_ ("Missing (%s)"), stored)
                            : g_strdup (target->label ?: stored);
}

static char *
dup_fault (PienaReferenceField *self, const PienaTargetInfo *target)
{
  if (has_wrong_class (self, target))
    return g_strdup_printf (_ ("This object is not of the class “%s”"), self->class_name);
  if (!target->is_missing)
    return NULL;
  return g_strdup (self->value->type == PIENA_PROPERTY_CELL ? _ ("This cell is not on the map")
                   : self->value->type == PIENA_PROPERTY_STRING
                       ? _ ("No object has this name, or several have")
                       : _ ("No object has this id. The Problems panel says why"));
}

static void
show_fault (PienaReferenceField *self, const char *fault)
{
  GtkEntry *entry = GTK_ENTRY (self->entry);

  /* GTK 4.8 keeps room for an icon that is unset before it was ever set. */
  if (fault || gtk_entry_get_icon_name (entry, GTK_ENTRY_ICON_SECONDARY))
    gtk_entry_set_icon_from_icon_name (entry, GTK_ENTRY_ICON_SECONDARY,
                                       fault ? "dialog-error-symbolic" : NULL);
  gtk_widget_set_tooltip_text (self->entry, fault);
}

/* A teleport's map has a row of its own. */
static void
show_map (PienaReferenceField *self)
{
  gboolean is_elsewhere =
      piena_reference_is_set (self->value) && self->value->file && self->aim != PIENA_REFERENCE_KIND_TELEPORT;
  g_autofree char *name = is_elsewhere ? piena_file_dup_name (self->value->file) : NULL;
  /* Translators: where the target of a reference lies; %s is a map's file. */
  g_autofree char *text = name ? g_strdup_printf (_ ("in %s"), name) : NULL;

  g_object_set (self->note, "label", text ?: "", "visible", is_elsewhere, NULL);
}

static void
update (PienaReferenceField *self)
{
  g_auto (PienaTargetInfo) target = piena_look_up_target (self->page, self->value);
  g_autofree char *text = dup_text (self, &target), *fault = dup_fault (self, &target);

  gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry), self->blank ?: _ ("None"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, fault ?: self->blank ?: "", -1);
  show_fault (self, fault);
  show_map (self);
  if (self->follow)
    gtk_widget_set_sensitive (self->follow, piena_reference_is_set (self->value) && !target.is_missing);
  if (g_strcmp0 (text, self->shown) == 0)
    return;
  PIENA_SWAP (text, self->shown);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), self->shown);
}

/* Takes @value. */
static void
choose (PienaReferenceField *self, PienaProperty *value, gboolean keeps_maps)
{
  g_clear_pointer (&self->value, piena_property_unref);
  g_clear_pointer (&self->blank, g_free);
  g_clear_pointer (&self->shown, g_free);
  self->value = value;
  self->is_mixed = FALSE;
  self->keeps_maps = keeps_maps;
  update (self);
  piena_value_field_report (self);
}

static void
choose_nothing (PienaReferenceField *self)
{
  choose (self,
          piena_property_new ("", self->aim == PIENA_REFERENCE_KIND_CELL ? PIENA_PROPERTY_CELL
                                                                         : PIENA_PROPERTY_OBJECT),
          self->aim == PIENA_REFERENCE_KIND_TELEPORT);
}

static PienaProperty *
make_reference (PienaPropertyType type, gint64 integer, PienaCell cell, GFile *file)
{
  PienaProperty *reference = piena_property_new ("", type);

  reference->integer = integer;
  reference->cell = type == PIENA_PROPERTY_CELL ? cell : PIENA_CELL (0, 0);
  g_set_object (&reference->file, file);
  return reference;
}

/* NULL if @text names nothing that the field takes in the map in @file. */
static PienaProperty *
parse (PienaReferenceField *self, const char *text, GFile *file)
{
  g_autoptr (PienaProperty) reference = piena_property_new_string ("", text);
  PienaCell cell = { 0, 0 };
  gint64 id;

  g_set_object (&reference->file, file);

  g_auto (PienaTargetInfo) named =
      piena_look_up_target (self->aim == PIENA_REFERENCE_KIND_CELL ? NULL : self->page, reference);
  gboolean takes_names = can_hold (self, PIENA_PROPERTY_STRING);
  if (!named.id && can_hold (self, PIENA_PROPERTY_CELL) && piena_parse_typed_cell (text, &cell))
    return make_reference (PIENA_PROPERTY_CELL, 1, cell, file);
  if (takes_names && (named.id || *text != '#'))
    return g_steal_pointer (&reference);

  id = named.id;
  if (self->aim == PIENA_REFERENCE_KIND_CELL
      || (!id && !g_ascii_string_to_signed (text + (*text == '#'), 10, 1, PIENA_MAX_ID, &id, NULL)))
    return NULL;

  g_autoptr (PienaProperty) object = make_reference (PIENA_PROPERTY_OBJECT, id, cell, file);
  g_auto (PienaTargetInfo) target = piena_look_up_target (self->page, object);
  return target.is_missing || has_wrong_class (self, &target) ? NULL : g_steal_pointer (&object);
}

static void
refuse (PienaReferenceField *self, const char *text)
{
  PienaWindow *window = self->page ? piena_page_get_window (self->page) : NULL;
  g_autofree char *message =
      self->aim == PIENA_REFERENCE_KIND_CELL
          ? g_strdup_printf (_ ("“%s” is not a cell. Type its Pie and Na, such as “3, 4”."), text)
      : self->class_name ? g_strdup_printf (
            _ ("“%s” is not the name or id of exactly one object of the class “%s”."), text, self->class_name)
                         : g_strdup_printf (_ ("“%s” is not the name or id of exactly one object."), text);

  if (window)
    piena_window_say (window, message);
  gtk_widget_error_bell (self->entry);
  g_clear_pointer (&self->shown, g_free);
  update (self);
}

/* What is typed is looked for in the map of the old target, and then in the field's own. */
static void
accept_text (PienaReferenceField *self)
{
  if (g_strcmp0 (gtk_editable_get_text (GTK_EDITABLE (self->entry)), self->shown) == 0)
    return;

  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
  GFile *file = self->value ? self->value->file : NULL;
  PienaProperty *reference = !*text ? NULL : parse (self, text, file) ?: file ? parse (self, text, NULL) : NULL;

  if (reference)
    choose (self, reference, self->aim == PIENA_REFERENCE_KIND_TELEPORT && !self->value);
  else if (!*text)
    choose_nothing (self);
  else
    refuse (self, text);
}

/* A mixed field is empty already, so erasing in it is the way to clear all the targets. */
static void
clear_if_mixed (PienaReferenceField *self)
{
  if (self->is_mixed && !*gtk_editable_get_text (GTK_EDITABLE (self->entry)))
    choose_nothing (self);
}

static void
picked (gpointer owner, const PienaPickResult *result)
{
  const PienaObject *object = result->object;
  PienaProperty *reference;

  if (object && can_hold (owner, PIENA_PROPERTY_STRING)
      && piena_find_only_namesake (result->map, object->name))
    {
      reference = piena_property_new_string ("", object->name);
      g_set_object (&reference->file, result->file);
    }
  else
    reference = make_reference (object ? PIENA_PROPERTY_OBJECT : PIENA_PROPERTY_CELL, object ? object->id : 1,
                                result->cell, result->file);
  choose (owner, reference, FALSE);
}

static void
pick_in (PienaReferenceField *self, GFile *file)
{
  PienaPickRule rule = pick_rules[self->aim];

  rule.class_name = self->class_name;
  if (piena_page_is_open (self->page))
    piena_pick_on_map (self->page, file, &rule, can_hold (self, PIENA_PROPERTY_STRING) ? self->holder : 0,
                       picked, self);
}

static void
pick_here (PienaReferenceField *self)
{
  pick_in (self, NULL);
}

static void
follow (PienaReferenceField *self)
{
  piena_follow_reference (self->page, self->value);
}

/* The name of a target in another map may be known only once that has been read. */
static void
follow_index (PienaReferenceField *self)
{
  PienaProject *project = piena_document_get_project (piena_page_get_document (self->page));

  if (self->follows_index || !project)
    return;
  self->follows_index = TRUE;
  piena_project_get_maps (project);
  g_signal_connect_object (project, "notify::indexing", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

static void
piena_reference_field_show (PienaValueField *field, const PienaShownValue *shown)
{
  PienaReferenceField *self = PIENA_REFERENCE_FIELD (field);

  g_free (self->blank);
  self->blank = piena_shown_value_dup_blank (shown, shown->value && can_hold (self, shown->value->type));
  g_clear_pointer (&self->value, piena_property_unref);
  self->value = self->blank ? NULL : piena_property_ref ((PienaProperty *) shown->value);
  g_free (self->class_name);
  self->class_name = self->aim == PIENA_REFERENCE_KIND_OBJECT && shown->field->of && *shown->field->of
                         ? g_strdup (shown->field->of)
                         : NULL;
  self->is_mixed = shown->is_mixed;
  self->holder = shown->holder;

  piena_widget_set_label (self->entry, shown->name);
  if (self->page && self->value && self->value->file)
    follow_index (self);
  if (self->way_back)
    gtk_widget_set_visible (self->way_back, self->holder != 0);
  if (self->follow)
    piena_button_take_name (self->follow, g_strdup_printf (_ ("Go to “%s”"), shown->name));
  if (self->page && !can_hold (self, PIENA_PROPERTY_STRING))
    {
      piena_button_take_name (self->pick_here, g_strdup_printf (_ ("Pick “%s” on the map"), shown->name));
      piena_button_take_name (self->pick_elsewhere,
                              g_strdup_printf (_ ("Pick “%s” in another map"), shown->name));
    }
  update (self);
}

static PienaProperty *
piena_reference_field_read (PienaValueField *field, const PienaProperty *old)
{
  PienaReferenceField *self = PIENA_REFERENCE_FIELD (field);
  PienaProperty *value = piena_value_new_like (old, self->value->type);

  g_free (value->text);
  value->text = g_strdup (self->value->text);
  value->integer = self->value->integer;
  value->cell = self->value->cell;
  g_set_object (&value->file, (self->keeps_maps && old ? old->file : self->value->file));
  return value;
}

static void
piena_reference_field_finalize (GObject *object)
{
  PienaReferenceField *self = PIENA_REFERENCE_FIELD (object);

  g_clear_object (&self->page);
  g_clear_pointer (&self->value, piena_property_unref);
  g_free (self->blank);
  g_free (self->class_name);
  g_free (self->shown);
  G_OBJECT_CLASS (piena_reference_field_parent_class)->finalize (object);
}

static void
piena_reference_field_class_init (PienaReferenceFieldClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_reference_field_finalize;
  PIENA_VALUE_FIELD_CLASS (klass)->show = piena_reference_field_show;
  PIENA_VALUE_FIELD_CLASS (klass)->read = piena_reference_field_read;
}

static void
piena_reference_field_init (PienaReferenceField *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
  self->line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  self->entry = piena_entry_new (NULL);
  self->note = piena_note_new ("");
  gtk_widget_set_hexpand (self->entry, TRUE);
  gtk_widget_add_css_class (self->entry, "in-place");
  gtk_widget_add_controller (self->entry, focus);
  gtk_box_append (GTK_BOX (self->line), self->entry);
  gtk_box_append (GTK_BOX (self), self->line);
  gtk_box_append (GTK_BOX (self), self->note);

  GtkEditable *text = gtk_editable_get_delegate (GTK_EDITABLE (self->entry));
  g_signal_connect_object (focus, "leave", G_CALLBACK (accept_text), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (accept_text), self);
  g_signal_connect_swapped (text, "backspace", G_CALLBACK (clear_if_mixed), self);
  g_signal_connect_swapped (text, "delete-from-cursor", G_CALLBACK (clear_if_mixed), self);
}

static GtkWidget *
make_wide_button (const char *label, const char *tooltip)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), PANGO_ELLIPSIZE_END);
  return button;
}

/* A teleport or a route is of no use until it is aimed, so its buttons are spelled out. */
static void
add_buttons (PienaReferenceField *self)
{
  GtkBox *box = GTK_BOX (can_hold (self, PIENA_PROPERTY_STRING) ? GTK_WIDGET (self) : self->line);

  if (self->aim == PIENA_REFERENCE_KIND_ROUTE)
    self->pick_here = make_wide_button (_ ("Pick the Route"), _ ("Then click a line or polygon on the map"));
  else if (self->aim == PIENA_REFERENCE_KIND_TELEPORT)
    {
      self->pick_here = make_wide_button (_ ("Pick in This Map"), _ ("Then click a cell or a named marker"));
      self->pick_elsewhere = make_wide_button (_ ("Pick in Another Map…"),
                                               _ ("Choose a map, then click a cell or a named marker in it"));
    }
  else
    {
      self->pick_here = piena_icon_button_new ("piena-picker-symbolic", "");
      self->pick_elsewhere = piena_icon_button_new ("view-paged-symbolic", "");
    }
  gtk_box_append (box, self->pick_here);
  g_signal_connect_swapped (self->pick_here, "clicked", G_CALLBACK (pick_here), self);
  if (self->pick_elsewhere)
    {
      GtkWidget *chooser = piena_map_chooser_new (self->page, self->pick_elsewhere);

      gtk_box_append (box, chooser);
      g_signal_connect_object (chooser, "chosen", G_CALLBACK (pick_in), self, G_CONNECT_SWAPPED);
    }
  if (self->aim == PIENA_REFERENCE_KIND_TELEPORT)
    {
      self->way_back = make_wide_button (_ ("Add Way Back"),
                                         _ ("Adds a teleport that leads here from where this one arrives"));
      gtk_actionable_set_action_name (GTK_ACTIONABLE (self->way_back), "win.add-way-back");
      gtk_box_append (box, self->way_back);
    }
  self->follow = piena_icon_button_new ("go-jump-symbolic", "");
  gtk_box_append (GTK_BOX (self->line), self->follow);
  g_signal_connect_swapped (self->follow, "clicked", G_CALLBACK (follow), self);
}

GtkWidget *
piena_reference_field_new (PienaPage *page, PienaReferenceKind aim)
{
  PienaReferenceField *self = g_object_new (PIENA_TYPE_REFERENCE_FIELD, NULL);

  self->aim = aim;
  if (g_set_object (&self->page, page))
    add_buttons (self);
  return GTK_WIDGET (self);
}
