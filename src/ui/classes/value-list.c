#include "ui/classes/value-list.h"

#include "edit/classes/class-edits.h"
#include "project/change/definition-changes.h"
#include "ui/classes/name-list.h"

#include <glib/gi18n.h>

struct _PienaValueList
{
  GtkBox parent_instance;
  PienaClassEditing *editing;
  PienaNameList *list;
  char *enum_name;
};

G_DEFINE_FINAL_TYPE (PienaValueList, piena_value_list, GTK_TYPE_BOX)

static PienaDefinitions *
copy_definitions (PienaValueList *self)
{
  return piena_definitions_copy (piena_class_editing_get_definitions (self->editing));
}

/* Several values may be typed with commas, or pasted from a spreadsheet. */
static gboolean
add (gpointer data, const char *text)
{
  PienaValueList *self = data;
  g_autoptr (PienaDefinitions) definitions = copy_definitions (self);
  g_auto (GStrv) values = g_regex_split_simple ("[,，\r\n\t]", text, 0, 0);
  g_autoptr (GError) error = NULL;
  guint count = 0;

  for (char **value = values; *value; value++)
    {
      if (!*g_strstrip (*value))
        continue;
      if (!piena_definitions_add_value (definitions, self->enum_name, *value, &error))
        return piena_class_editing_refuse (self->editing, error);
      count++;
    }
  gtk_widget_grab_focus (piena_name_list_get_adder (self->list));
  return count > 0
         && piena_class_editing_commit (self->editing, ngettext ("Add Value", "Add Values", count),
                                        definitions, NULL);
}

static void
rename_value (gpointer data, const char *value, const char *new_value)
{
  PienaValueList *self = data;
  g_autoptr (PienaProjectChange) change = piena_class_editing_begin (self->editing, _ ("Rename Value"));
  g_autoptr (GError) error = NULL;

  if (change && piena_project_change_rename_value (change, self->enum_name, value, new_value, &error))
    piena_class_editing_apply (self->editing, g_steal_pointer (&change));
  else
    piena_class_editing_refuse (self->editing, error);
}

static void
move (gpointer data, const char *value, int step)
{
  PienaValueList *self = data;
  g_autoptr (PienaDefinitions) definitions = copy_definitions (self);
  g_autoptr (GError) error = NULL;

  if (piena_definitions_move_value (definitions, self->enum_name, value, step, &error))
    piena_class_editing_commit (self->editing, _ ("Move Value"), definitions, NULL);
  else
    piena_class_editing_refuse (self->editing, error);
}

static void
duplicate (gpointer data, const char *value)
{
  PienaValueList *self = data;
  const PienaEnum *type =
      piena_definitions_find_enum (piena_class_editing_get_definitions (self->editing), self->enum_name);
  g_autofree char *name = g_strdup (value);

  for (guint number = 2; type && g_strv_contains ((const char *const *) type->values, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %u", value, number);
    }
  if (!add (self, name))
    return;
  piena_class_editing_refresh (self->editing);
  piena_name_list_focus (self->list, name);
}

static void
remove_value (gpointer data, const char *value)
{
  PienaValueList *self = data;
  g_autoptr (PienaProjectChange) change = piena_class_editing_begin (self->editing, _ ("Remove Value"));
  g_autoptr (GError) error = NULL;

  if (change && piena_project_change_remove_value (change, self->enum_name, value, &error))
    piena_class_editing_apply (self->editing, g_steal_pointer (&change));
  else
    piena_class_editing_refuse (self->editing, error);
}

void
piena_value_list_show (PienaValueList *self, const PienaEnum *type)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (PienaNameRow));

  g_free (self->enum_name);
  self->enum_name = g_strdup (type ? type->name : "");
  for (guint i = 0; type && type->values[i]; i++)
    g_array_append_vals (rows, &(PienaNameRow){ .name = type->values[i] }, 1);
  piena_name_list_show (self->list, rows);
}

void
piena_value_list_focus (PienaValueList *self)
{
  gtk_widget_grab_focus (piena_name_list_get_adder (self->list));
}

static void
piena_value_list_finalize (GObject *object)
{
  g_free (PIENA_VALUE_LIST (object)->enum_name);
  G_OBJECT_CLASS (piena_value_list_parent_class)->finalize (object);
}

static void
piena_value_list_class_init (PienaValueListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_value_list_finalize;
}

static void
piena_value_list_init (PienaValueList *self)
{
  static const PienaNameListFuncs funcs = { N_ ("New value"), add,          rename_value, move,
                                            duplicate,        remove_value, NULL };

  self->list = piena_name_list_new (&funcs, self, NULL);
  gtk_widget_set_tooltip_text (piena_name_list_get_adder (self->list),
                               _ ("Type a value, or several with commas between them, and press Enter"));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->list));
}

PienaValueList *
piena_value_list_new (PienaClassEditing *editing)
{
  PienaValueList *self = g_object_new (PIENA_TYPE_VALUE_LIST, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->editing = editing;
  return self;
}
