#include "ui/classes/class-form.h"

#include "edit/classes/class-edits.h"
#include "edit/classes/conversion.h"
#include "edit/classes/field-edits.h"
#include "project/change/definition-changes.h"
#include "ui/art/controls.h"
#include "ui/classes/field-form.h"
#include "ui/classes/field-types.h"
#include "ui/classes/in-place-entry.h"
#include "ui/classes/name-list.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define OPAQUE 0xff000000
#define NO_COLOUR 0xff9a9996 /* what the button shows then */

struct _PienaClassForm
{
  GtkBox parent_instance;
  PienaClassEditing *editing;
  char *name;
  GtkWidget *colour, *no_colour, *help;
  PienaMixedField *extends;
  PienaNameList *fields;
  PienaFieldForm *field;
};

G_DEFINE_FINAL_TYPE (PienaClassForm, piena_class_form, GTK_TYPE_BOX)

static PienaDefinitions *
copy_definitions (PienaClassForm *self)
{
  return piena_definitions_copy (piena_class_editing_get_definitions (self->editing));
}

static void
colour_chosen (PienaClassForm *self, GtkWidget *button)
{
  g_autoptr (PienaDefinitions) definitions = copy_definitions (self);
  PienaClass *class = piena_definitions_edit_class (definitions, self->name);

  if (!class)
    return;
  class->colour = button == self->colour ? piena_colour_button_get (button) | OPAQUE : 0;
  piena_class_editing_commit (self->editing, _ ("Edit Class"), definitions, NULL);
}

static void
help_entered (PienaClassForm *self, const char *text)
{
  g_autoptr (PienaDefinitions) definitions = copy_definitions (self);
  PienaClass *class = piena_definitions_edit_class (definitions, self->name);

  if (!class)
    return;
  g_free (class->help);
  class->help = *text ? g_strdup (text) : NULL;
  piena_class_editing_commit (self->editing, _ ("Edit Class"), definitions, NULL);
}

static void
base_chosen (PienaMixedField *edited, gpointer data)
{
  PienaClassForm *self = data;
  GtkDropDown *choice = GTK_DROP_DOWN (piena_mixed_field_get_control (edited));
  guint position = gtk_drop_down_get_selected (choice);
  const char *base =
      position ? gtk_string_list_get_string (GTK_STRING_LIST (gtk_drop_down_get_model (choice)), position)
               : NULL;
  g_autoptr (PienaDefinitions) definitions = copy_definitions (self);
  g_autoptr (GError) error = NULL;

  if (piena_definitions_set_base (definitions, self->name, base, &error))
    piena_class_editing_commit (self->editing, _ ("Edit Class"), definitions, NULL);
  else
    piena_class_editing_refuse (self->editing, error);
}

static gboolean
add_field (PienaClassForm *self, PienaClassField *field)
{
  g_autoptr (PienaDefinitions) definitions = copy_definitions (self);
  g_autoptr (GError) error = NULL;

  if (!piena_definitions_add_field (definitions, self->name, field, &error))
    return piena_class_editing_refuse (self->editing, error);
  return piena_class_editing_commit (self->editing, _ ("Add Field"), definitions, NULL);
}

/* The focus goes to where the next thing is typed. */
static void
show_added (PienaClassForm *self, const char *name)
{
  piena_class_editing_refresh (self->editing);
  piena_name_list_open (self->fields, name);
  if (!piena_field_form_focus_values (self->field))
    piena_class_form_focus (self);
}

static gboolean
add (gpointer self, const char *text)
{
  g_autoptr (PienaClassField) field = piena_class_field_parse (text);

  if (!add_field (self, field))
    return FALSE;
  show_added (self, field->name);
  return TRUE;
}

static void
add_as (GtkWidget *widget, const char *action, GVariant *type)
{
  PienaClassForm *self = PIENA_CLASS_FORM (widget);
  GtkEditable *adder = GTK_EDITABLE (piena_name_list_get_adder (self->fields));
  g_autoptr (PienaClassField) typed = piena_class_field_parse (gtk_editable_get_text (adder));
  g_autofree char *name = piena_definitions_dup_free_field_name (
      piena_class_editing_get_definitions (self->editing), self->name, *typed->name ? typed->name : "field");

  /* Adding it again says that the name is taken. */
  if (*typed->name && !g_str_equal (name, typed->name))
    add_field (self, typed);
  else if (piena_class_editing_set_type (self->editing,
                                         &(PienaFieldRequest){ .class_name = self->name,
                                                               .name = name,
                                                               .type = g_variant_get_uint32 (type) }))
    {
      gtk_editable_set_text (adder, "");
      show_added (self, name);
      if (!*typed->name)
        piena_name_list_focus (self->fields, name);
    }
}

static void
rename_field (gpointer data, const char *name, const char *new_name)
{
  PienaClassForm *self = data;
  g_autoptr (PienaProjectChange) change = piena_class_editing_begin (self->editing, _ ("Rename Field"));
  g_autoptr (GError) error = NULL;

  if (change && piena_project_change_rename_field (change, self->name, name, new_name, &error))
    piena_class_editing_apply (self->editing, g_steal_pointer (&change));
  else
    piena_class_editing_refuse (self->editing, error);
}

static void
move (gpointer data, const char *name, int step)
{
  PienaClassForm *self = data;
  g_autoptr (PienaDefinitions) definitions = copy_definitions (self);

  if (!piena_definitions_find_field_giver (definitions, self->name, name)
      && piena_definitions_move_field (definitions, self->name, name, step))
    piena_class_editing_commit (self->editing, _ ("Move Field"), definitions, NULL);
}

static void
duplicate (gpointer data, const char *name)
{
  PienaClassForm *self = data;
  const PienaDefinitions *definitions = piena_class_editing_get_definitions (self->editing);
  const PienaClassField *field = piena_definitions_find_field (definitions, self->name, name);

  if (!field)
    return;

  g_autoptr (PienaClassField) copy = piena_class_field_copy (field);
  g_free (copy->name);
  copy->name = piena_definitions_dup_free_field_name (definitions, self->name, name);
  if (!add_field (self, copy))
    return;
  piena_class_editing_refresh (self->editing);
  piena_name_list_focus (self->fields, copy->name);
}

static void
remove_field (gpointer data, const char *name)
{
  PienaClassForm *self = data;
  g_autoptr (PienaProjectChange) change = piena_class_editing_begin (self->editing, _ ("Remove Field"));
  g_autoptr (GError) error = NULL;

  if (change && piena_project_change_remove_field (change, self->name, name, &error))
    piena_class_editing_apply (self->editing, g_steal_pointer (&change));
  else
    piena_class_editing_refuse (self->editing, error);
}

static void
show_open_field (gpointer data)
{
  PienaClassForm *self = data;

  piena_field_form_show (self->field, self->name, piena_name_list_get_open (self->fields));
}

static void
show_fields (PienaClassForm *self, const PienaDefinitions *definitions)
{
  g_autoptr (GPtrArray) fields = piena_definitions_list_fields (definitions, self->name);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (PienaNameRow));

  for (guint i = 0; i < fields->len; i++)
    {
      const PienaClassField *field = fields->pdata[i];
      const PienaClass *giver = piena_definitions_find_field_giver (definitions, self->name, field->name);

      /* Translators: after the name of a field, the class that it is inherited from. */
      g_ptr_array_add (notes, giver ? g_strdup_printf (_ ("from %s"), giver->name)
                                    : piena_class_field_dup_type_label (field));
      g_array_append_vals (
          rows,
          &(PienaNameRow){ .name = field->name, .note = notes->pdata[i], .is_inherited = giver != NULL }, 1);
    }
  piena_name_list_show (self->fields, rows);
  show_open_field (self);
}

static void
add_bases (GPtrArray *labels, const GPtrArray *classes, const PienaDefinitions *definitions, const char *name)
{
  for (guint i = 0; i < classes->len; i++)
    {
      PienaClass *base = classes->pdata[i];

      if (piena_definitions_find_class (definitions, base->name) == base
          && !piena_definitions_is_a (definitions, base->name, name))
        g_ptr_array_add (labels, base->name);
    }
}

/* It offers none that would make a circle. */
static void
show_base (PienaClassForm *self, const PienaClass *class, const PienaDefinitions *definitions)
{
  const PienaClass *base = piena_definitions_find_class (definitions, class->extends);
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();
  guint selected = 0;

  g_ptr_array_add (labels, _ ("Nothing"));
  add_bases (labels, piena_definitions_get_built_in ()->classes, definitions, class->name);
  add_bases (labels, definitions->classes, definitions, class->name);
  if (class->extends && !(base && g_ptr_array_find (labels, base->name, &selected)))
    {
      selected = labels->len;
      g_ptr_array_add (labels, class->extends);
    }
  g_ptr_array_add (labels, NULL);
  piena_mixed_field_show_choices (self->extends, (const char *const *) labels->pdata, selected);
  gtk_widget_set_sensitive (piena_mixed_field_get_control (self->extends),
                            class->extends || !piena_class_get_role (class->name));
}

void
piena_class_form_show (PienaClassForm *self, const char *name)
{
  const PienaDefinitions *definitions = piena_class_editing_get_definitions (self->editing);
  const PienaClass *class = piena_definitions_find_class (definitions, name);

  if (g_strcmp0 (name, self->name) != 0)
    piena_name_list_open (self->fields, NULL);
  g_free (self->name);
  self->name = g_strdup (name);
  show_fields (self, definitions);
  if (!class)
    return;
  piena_colour_button_set (self->colour, piena_definitions_get_colour (definitions, name) ?: NO_COLOUR);
  gtk_widget_set_sensitive (self->no_colour, class->colour != 0);
  piena_in_place_entry_show (self->help, class->help);
  show_base (self, class, definitions);
}

void
piena_class_form_focus (PienaClassForm *self)
{
  gtk_widget_grab_focus (piena_name_list_get_adder (self->fields));
}

static void
piena_class_form_finalize (GObject *object)
{
  g_free (PIENA_CLASS_FORM (object)->name);
  G_OBJECT_CLASS (piena_class_form_parent_class)->finalize (object);
}

static void
piena_class_form_class_init (PienaClassFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_class_form_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "class.add-field", "u", add_as);
}

static void
piena_class_form_init (PienaClassForm *self)
{
  PienaForm *form = piena_form_new ();

  self->colour = piena_colour_button_new (0);
  self->no_colour =
      piena_icon_button_new ("edit-clear-symbolic", _ ("Use the colour of the class that it extends"));
  self->extends = piena_mixed_field_new (
      piena_choice_new ((const char *[]){ NULL }, GTK_INVALID_LIST_POSITION), base_chosen, self);
  self->help = piena_in_place_entry_new (NULL, G_CALLBACK (help_entered), self);
  g_object_set (self->colour, "use-alpha", FALSE, NULL);
  g_signal_connect_swapped (self->colour, "color-set", G_CALLBACK (colour_chosen), self);
  g_signal_connect_swapped (self->no_colour, "clicked", G_CALLBACK (colour_chosen), self);
  piena_form_add (form, _ ("Extends"), _ ("The class whose fields and behaviour it inherits"),
                  piena_mixed_field_get_control (self->extends));
  piena_form_add (form, _ ("Colour"), _ ("Of its labels and markers on the map"),
                  piena_pair_new (self->colour, _ ("Colour of the class"), self->no_colour,
                                  _ ("Use the colour of the class that it extends")));
  gtk_widget_set_hexpand (self->no_colour, FALSE);
  piena_form_add (form, _ ("Help"), _ ("What the class is for"), self->help);
  piena_form_add_heading (form, _ ("Fields"));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (form));
}

static GtkWidget *
make_type_menu (void)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint type = 0; piena_value_type_labels[type]; type++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (piena_value_type_labels[type]), NULL);

      g_menu_item_set_action_and_target (item, "class.add-field", "u", type);
      g_menu_append_item (menu, item);
    }

  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Add As"), "menu-model", menu,
                                    "direction", GTK_ARROW_DOWN, NULL);
  gtk_widget_set_tooltip_text (button, _ ("Add the field with a type of your choice"));
  piena_widget_set_name (button, _ ("Add As"));
  return button;
}

PienaClassForm *
piena_class_form_new (PienaClassEditing *editing)
{
  static const PienaNameListFuncs funcs = { N_ ("New field"), add,          rename_field,   move,
                                            duplicate,        remove_field, show_open_field };
  PienaClassForm *self =
      g_object_new (PIENA_TYPE_CLASS_FORM, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);

  self->editing = editing;
  self->field = piena_field_form_new (editing);
  self->fields = piena_name_list_new (&funcs, self, GTK_WIDGET (self->field));

  GtkWidget *adder = piena_name_list_get_adder (self->fields);
  gtk_widget_set_tooltip_text (adder, _ ("Type a name and press Enter. With a default, such as “gold = 10” "
                                         "or “locked = no”, it gets that type."));
  g_object_set (adder, "truncate-multiline", TRUE, NULL);
  gtk_box_insert_child_after (GTK_BOX (gtk_widget_get_parent (adder)), make_type_menu (), adder);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->fields));
  return self;
}
