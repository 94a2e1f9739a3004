#include "ui/properties/custom.h"

#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define LARGEST_NUMBER 9007199254740992.0 /* up to here a number field holds every integer */

struct _PienaCustom
{
  GtkBox parent_instance;
  GtkGrid *rows;
  GtkWidget *adder, *name, *type, *add;
  PienaProperties *properties;
  gboolean is_list; /* its members have no names */
  gboolean filling; /* the rows are not those of `properties` just now */
  char *typing;
};

G_DEFINE_FINAL_TYPE (PienaCustom, piena_custom, GTK_TYPE_BOX)

static GtkWidget *new_editor (PienaProperties *properties, gboolean is_list);
static void fill_rows (PienaCustom *self);

static PienaCustom *
editor_of (GtkWidget *control)
{
  return (gpointer) gtk_widget_get_ancestor (gtk_widget_get_parent (control), PIENA_TYPE_CUSTOM);
}

static guint
position_of (gpointer control)
{
  return GPOINTER_TO_UINT (g_object_get_data (control, "piena-position"));
}

static PienaProperty *
copy_property (GtkWidget *control)
{
  return piena_property_copy (editor_of (control)->properties->pdata[position_of (control)]);
}

/* Takes @property. NULL removes the one at @position, and a position past the end adds. */
static void
replace (PienaCustom *self, guint position, PienaProperty *property, gboolean typing)
{
  g_autoptr (PienaProperties) old = g_steal_pointer (&self->properties);
  g_autoptr (PienaProperties) list = piena_properties_new ();

  for (guint i = 0; i <= piena_properties_count (old); i++)
    if (i == position && property)
      g_ptr_array_add (list, property);
    else if (i != position && i < piena_properties_count (old))
      g_ptr_array_add (list, piena_property_ref (old->pdata[i]));
  self->properties = list->len ? piena_properties_ref (list) : NULL;
  g_free (self->typing);
  self->typing = typing ? g_strdup_printf ("property %u", position) : NULL;
  g_signal_emit_by_name (self, "changed", self->properties);
}

static void
text_changed (GtkTextBuffer *buffer, GtkWidget *control)
{
  PienaProperty *property = copy_property (control);

  g_free (property->text);
  g_object_get (buffer, "text", &property->text, NULL);
  replace (editor_of (control), position_of (control), property, TRUE);
}

static void
value_changed (GtkWidget *control)
{
  PienaProperty *property = copy_property (control);

  if (property->type == PIENA_PROPERTY_STRING)
    {
      g_free (property->text);
      property->text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (control)));
    }
  else if (property->type == PIENA_PROPERTY_FLOAT)
    property->number = gtk_spin_button_get_value (GTK_SPIN_BUTTON (control));
  else if (property->type == PIENA_PROPERTY_BOOL)
    property->integer = gtk_check_button_get_active (GTK_CHECK_BUTTON (control));
  else if (property->type == PIENA_PROPERTY_COLOR)
    property->integer = piena_colour_button_get (control);
  else
    property->integer = (gint64) gtk_spin_button_get_value (GTK_SPIN_BUTTON (control));
  replace (editor_of (control), position_of (control), property, GTK_IS_EDITABLE (control));
}

static void
members_changed (GtkWidget *control, PienaProperties *members)
{
  PienaProperty *property = copy_property (control);

  piena_properties_unref (property->members);
  property->members = piena_properties_ref (members);
  replace (editor_of (control), position_of (control), property, PIENA_CUSTOM (control)->typing != NULL);
}

static void
show_file (GtkWidget *button, GFile *file)
{
  g_autofree char *base = file ? g_file_get_basename (file) : NULL;
  g_autofree char *name = base ? g_filename_display_name (base) : NULL;

  gtk_button_set_child (GTK_BUTTON (button), g_object_new (GTK_TYPE_LABEL, "label", name ?: _ ("Choose…"),
                                                           "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
}

static void
file_chosen (GListModel *files, gpointer data)
{
  g_autoptr (GtkWidget) button = data;

  if (!files || !gtk_widget_get_root (button))
    return;

  PienaProperty *property = copy_property (button);
  g_clear_object (&property->file);
  property->file = g_list_model_get_item (files, 0);
  show_file (button, property->file);
  replace (editor_of (button), position_of (button), property, FALSE);
}

static void
choose_file (GtkWidget *button)
{
  piena_prompt_files (button, &(PienaChoice){ .mode = PIENA_CHOOSE_OPEN, .title = _ ("Choose a File") },
                      file_chosen, g_object_ref (button));
}

static GtkWidget *
make_text_area (const char *text)
{
  GtkWidget *view = piena_text_area_new (text);

  g_signal_connect_object (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), "changed",
                           G_CALLBACK (text_changed), view, 0);
  return view;
}

static GtkWidget *
watched (GtkWidget *control, const char *signal, GCallback func)
{
  g_signal_connect (control, signal, func, NULL);
  return control;
}

static GtkWidget *
make_control (const PienaProperty *property)
{
  GCallback changed = G_CALLBACK (value_changed);
  GtkWidget *button;

  switch (property->type)
    {
    case PIENA_PROPERTY_STRING:
      return strchr (property->text, '\n') ? make_text_area (property->text)
                                           : watched (piena_entry_new (property->text), "changed", changed);
    case PIENA_PROPERTY_INT:
      return watched (piena_spin_new ((double) property->integer, -LARGEST_NUMBER, LARGEST_NUMBER, 0),
                      "value-changed", changed);
    case PIENA_PROPERTY_OBJECT:
      return watched (piena_spin_new ((double) property->integer, 0, G_MAXINT32, 0), "value-changed",
                      changed);
    case PIENA_PROPERTY_FLOAT:
      return watched (piena_spin_new (property->number, -LARGEST_NUMBER, LARGEST_NUMBER, 10), "value-changed",
                      changed);
    case PIENA_PROPERTY_BOOL:
      return watched (piena_check_new (property->integer != 0), "toggled", changed);
    case PIENA_PROPERTY_COLOR:
      return watched (
          piena_colour_button_new (property->integer < 0 ? 0xff000000 : (guint32) property->integer),
          "color-set", changed);
    case PIENA_PROPERTY_FILE:
      button = watched (gtk_button_new (), "clicked", G_CALLBACK (choose_file));
      show_file (button, property->file);
      return button;
    default:
      return watched (new_editor (property->members, property->type == PIENA_PROPERTY_LIST), "changed",
                      G_CALLBACK (members_changed));
    }
}

static void
remove_clicked (GtkWidget *button)
{
  PienaCustom *self = editor_of (button);

  gtk_widget_grab_focus (self->adder);
  replace (self, position_of (button), NULL, FALSE);
  fill_rows (self);
}

/* The name is changed in place, and counts once it is accepted or left. */
static void
name_edited (GtkWidget *entry)
{
  PienaCustom *self = editor_of (entry);

  if (!self || self->filling)
    return;

  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));
  g_autoptr (PienaProperty) property = copy_property (entry);
  if (*name && !piena_properties_find (self->properties, name))
    {
      PIENA_SWAP (property->name, name);
      replace (self, position_of (entry), piena_property_ref (property), FALSE);
    }
  gtk_editable_set_text (GTK_EDITABLE (entry), property->name);
}

/* Not a GtkEditableLabel: in GTK 4.8 that is used by a timer after it has been freed. */
static GtkWidget *
make_name_entry (const char *name)
{
  GtkWidget *entry = watched (piena_entry_new (name), "activate", G_CALLBACK (name_edited));
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_object_set (entry, "has-frame", FALSE, "width-chars", CLAMP ((int) g_utf8_strlen (name, -1), 4, 8),
                "max-width-chars", 8, NULL);
  gtk_widget_add_css_class (entry, "in-place");
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (name_edited), entry);
  gtk_widget_add_controller (entry, focus);

  g_autofree char *label = g_strdup_printf (_ ("Name of “%s”"), name);
  piena_widget_set_name (entry, label);
  return entry;
}

static GtkWidget *
make_name (PienaCustom *self, const PienaProperty *property, const char *name)
{
  GtkWidget *label = self->is_list ? g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, NULL)
                                   : make_name_entry (name);
  g_autofree char *tooltip =
      g_strdup_printf ("%s: %s", name, property->type_name ?: piena_property_type_name (property->type));

  g_object_set (label, "tooltip-text", tooltip, "valign", GTK_ALIGN_CENTER, NULL);
  return label;
}

static void
fill_rows (PienaCustom *self)
{
  int row = 0;

  self->filling = TRUE;
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self->rows)));)
    gtk_grid_remove (self->rows, child);
  self->filling = FALSE;
  for (guint i = 0; i < piena_properties_count (self->properties); i++, row++)
    {
      const PienaProperty *property = self->properties->pdata[i];
      g_autofree char *name = self->is_list ? g_strdup_printf ("%u", i + 1) : g_strdup (property->name);
      g_autofree char *removal = g_strdup_printf (_ ("Remove “%s”"), name);
      GtkWidget *parts[] = { make_name (self, property, name), make_control (property),
                             watched (piena_icon_button_new ("list-remove-symbolic", removal), "clicked",
                                      G_CALLBACK (remove_clicked)) };
      gboolean nested = PIENA_IS_CUSTOM (parts[1]);

      for (guint part = 0; part < G_N_ELEMENTS (parts); part++)
        g_object_set_data (G_OBJECT (parts[part]), "piena-position", GUINT_TO_POINTER (i));
      g_object_set (parts[1], "hexpand", TRUE, "margin-start", nested ? 10 : 0, NULL);
      piena_widget_set_name (parts[1], name);
      gtk_grid_attach (self->rows, parts[0], 0, row, 1 + nested, 1);
      gtk_grid_attach (self->rows, parts[2], 2, row, 1, 1);
      row += nested;
      gtk_grid_attach (self->rows, parts[1], !nested, row, nested ? 3 : 1, 1);
    }
}

static char *
dup_new_name (PienaCustom *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->name))));
}

static void
check_new_name (PienaCustom *self)
{
  g_autofree char *name = dup_new_name (self);

  gtk_widget_set_sensitive (self->add,
                            self->is_list || (*name && !piena_properties_find (self->properties, name)));
}

static void
add_property (PienaCustom *self)
{
  g_autofree char *name = dup_new_name (self);
  guint position = piena_properties_count (self->properties);

  if (!gtk_widget_get_sensitive (self->add))
    return;
  gtk_menu_button_popdown (GTK_MENU_BUTTON (self->adder));
  gtk_widget_grab_focus (self->adder);
  replace (self, position, piena_property_new (name, gtk_drop_down_get_selected (GTK_DROP_DOWN (self->type))),
           FALSE);
  fill_rows (self);
  gtk_editable_set_text (GTK_EDITABLE (self->name), "");
  gtk_widget_grab_focus (gtk_widget_get_last_child (GTK_WIDGET (self->rows)));
}

static void
piena_custom_finalize (GObject *object)
{
  piena_properties_unref (PIENA_CUSTOM (object)->properties);
  g_free (PIENA_CUSTOM (object)->typing);
  G_OBJECT_CLASS (piena_custom_parent_class)->finalize (object);
}

static void
piena_custom_class_init (PienaCustomClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_custom_finalize;
  g_signal_new ("changed", PIENA_TYPE_CUSTOM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/properties/custom.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaCustom, rows);
  gtk_widget_class_bind_template_child (widget_class, PienaCustom, adder);
  gtk_widget_class_bind_template_child (widget_class, PienaCustom, name);
  gtk_widget_class_bind_template_child (widget_class, PienaCustom, type);
  gtk_widget_class_bind_template_child (widget_class, PienaCustom, add);
  gtk_widget_class_bind_template_callback (widget_class, check_new_name);
  gtk_widget_class_bind_template_callback (widget_class, add_property);
}

static void
piena_custom_init (PienaCustom *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  piena_widget_set_name (self->adder, _ ("Add Property"));
  piena_widget_set_name (self->type, _ ("Property type"));
}

static GtkWidget *
new_editor (PienaProperties *properties, gboolean is_list)
{
  PienaCustom *self = g_object_new (PIENA_TYPE_CUSTOM, NULL);

  self->is_list = is_list;
  gtk_widget_set_visible (self->name, !is_list);
  piena_custom_set_properties (self, properties);
  check_new_name (self);
  return GTK_WIDGET (self);
}

GtkWidget *
piena_custom_new (PienaProperties *properties)
{
  return new_editor (properties, FALSE);
}

void
piena_custom_set_properties (PienaCustom *self, PienaProperties *properties)
{
  if (properties == self->properties)
    return;
  piena_properties_unref (self->properties);
  self->properties = piena_properties_ref (properties);
  fill_rows (self);
}

const char *
piena_custom_get_typing (PienaCustom *self)
{
  return self->typing;
}
