/* A row of the property editor: a name, a control, a button that removes the value, and what is wrong with
 * it. */
#include "model/values.h"
#include "ui/forms/property-editor-private.h"
#include "ui/forms/role-fields.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>
#include <math.h>

#define LINES_PER_ROW 3 /* of the grid: the name, a wide control, and a problem */
#define NARROW_NAME 9   /* letters; a longer name gets a line to itself */
#define TITLE_WIDTH 74  /* about that of the labels around the editor */
#define BUTTON_WIDTH 26
#define INHERITED_OPACITY 0.65

const char *
piena_property_row_get_label (const PienaPropertyRow *row)
{
  return row->is_custom || row->editor->is_list ? row->name : piena_class_field_get_label (row->field);
}

static void
remove_clicked (PienaPropertyRow *row)
{
  PienaPropertyEditor *editor = row->editor;

  if (row->is_custom || editor->is_list)
    gtk_widget_grab_focus (editor->item ? editor->add_item : editor->adder);
  else
    gtk_widget_activate_action (row->remove, "win.focus-map", NULL);
  for (guint i = 0; i < editor->sets->len; i++)
    if (row->control == PIENA_CONTROL_TARGET)
      piena_teleport_reset_target (piena_property_editor_get_set (editor, i));
    else
      piena_property_set_reset (piena_property_editor_get_set (editor, i), piena_property_row_get_key (row));
  piena_property_editor_report (editor, piena_property_row_get_label (row), NULL);
}

/* The focus goes with the item, so that the key can be pressed again. */
static void
move_clicked (PienaPropertyRow *row, GtkWidget *button)
{
  g_autoptr (PienaPropertyEditor) editor = g_object_ref (row->editor);
  gboolean goes_up = button == row->up;
  PienaPropertyKey from = piena_property_row_get_key (row),
                   to = { NULL, goes_up ? from.position - 1 : from.position + 1 };

  for (guint i = 0; i < editor->sets->len; i++)
    {
      PienaPropertySet *set = piena_property_editor_get_set (editor, i);
      PienaProperty *other = piena_property_ref (piena_property_set_find (set, to));

      piena_property_set_put (set, to, piena_property_ref (piena_property_set_find (set, from)));
      piena_property_set_put (set, from, other);
    }
  piena_property_editor_report (editor, piena_property_row_get_label (row), NULL);
  if (to.position < editor->rows->len)
    {
      const PienaPropertyRow *moved = editor->rows->pdata[to.position];

      if (!gtk_widget_grab_focus (goes_up ? moved->up : moved->down))
        gtk_widget_grab_focus (goes_up ? moved->down : moved->up);
    }
}

/* The name is changed in place, and counts once it is accepted or left. */
static void
name_edited (PienaPropertyRow *row)
{
  PienaPropertyEditor *editor = row->editor;
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (row->title))));

  if (g_str_equal (gtk_editable_get_text (GTK_EDITABLE (row->title)), row->name))
    return;
  if (!*name || piena_property_sets_use_name (editor->sets, name))
    {
      gtk_editable_set_text (GTK_EDITABLE (row->title), row->name);
      return;
    }
  for (guint i = 0; i < editor->sets->len; i++)
    {
      PienaPropertySet *set = piena_property_editor_get_set (editor, i);
      const PienaProperty *old = piena_properties_find (set->own, row->name);
      PienaProperty *property = old ? piena_property_copy (old) : NULL;

      if (!property)
        continue;
      g_free (property->name);
      property->name = g_strdup (name);
      piena_property_set_put (set, piena_property_row_get_key (row), property);
    }
  PIENA_SWAP (row->name, name);
  gtk_editable_set_text (GTK_EDITABLE (row->title), row->name);
  piena_property_editor_report (editor, piena_property_row_get_label (row), NULL);
}

/* Not a GtkEditableLabel: in GTK 4.8 that is used by a timer after it has been freed. */
static void
make_name_entry (PienaPropertyRow *row)
{
  row->title = piena_entry_new (row->name);
  row->focus = gtk_event_controller_focus_new ();
  g_object_set (row->title, "has-frame", FALSE, "width-chars",
                CLAMP ((int) g_utf8_strlen (row->name, -1), 4, NARROW_NAME), "max-width-chars",
                NARROW_NAME - 1, NULL);
  gtk_widget_add_css_class (row->title, "in-place");
  gtk_widget_add_controller (row->title, row->focus);
  g_signal_connect_swapped (row->title, "activate", G_CALLBACK (name_edited), row);
  g_signal_connect_swapped (row->focus, "leave", G_CALLBACK (name_edited), row);
}

/* A hyphen where the name wraps would read as part of it. */
static void
make_name_label (PienaPropertyRow *row)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  row->title = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "attributes", attributes, NULL);
}

static GtkWidget *
add_button (PienaPropertyRow *row, const char *icon, GCallback clicked)
{
  GtkWidget *button = piena_icon_button_new (icon, "");

  g_signal_connect_swapped (button, "clicked", clicked, row);
  gtk_box_append (GTK_BOX (row->buttons), button);
  return button;
}

static int
measure_name (const char *name)
{
  int width = 0;

  for (const char *letter = name; *letter; letter = g_utf8_next_char (letter))
    width += g_unichar_iswide (g_utf8_get_char (letter)) ? 2 : 1;
  return width;
}

static void
attach_widgets (PienaPropertyRow *row)
{
  GtkGrid *grid = row->editor->grid;
  int line = LINES_PER_ROW * (int) row->position;
  gboolean is_container = row->control >= PIENA_CONTROL_MEMBERS;
  gboolean is_long = measure_name (piena_property_row_get_label (row)) > NARROW_NAME;
  gboolean is_wide = !row->editor->only
                     && (row->editor->is_list ? row->control >= PIENA_CONTROL_CELL
                                              : row->control >= PIENA_CONTROL_SEARCH
                                                    || row->control == PIENA_CONTROL_LINES || is_long);

  /* Beside a control, a name that could wrap would be squeezed to a letter. */
  if (!row->focus)
    g_object_set (row->title, "wrap", is_wide, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  g_object_set (row->title, "valign", GTK_ALIGN_CENTER, "visible", !row->editor->only, NULL);
  if (!is_wide && !row->is_custom && !row->editor->outer)
    gtk_widget_set_size_request (row->title, TITLE_WIDTH, -1);
  g_object_set (row->buttons, "valign",
                row->editor->only && is_container ? GTK_ALIGN_START : GTK_ALIGN_CENTER, NULL);
  gtk_widget_set_hexpand (row->value, TRUE);
  gtk_grid_attach (grid, row->title, 0, line, is_wide ? 2 : 1, 1);
  gtk_grid_attach (grid, row->value, is_wide || row->editor->only ? 0 : 1, line + is_wide,
                   is_wide             ? 3
                   : row->editor->only ? 2
                                       : 1,
                   1);
  gtk_grid_attach (grid, row->buttons, 2, line, 1, 1);
  gtk_grid_attach (grid, row->problem, 0, line + 2, 3, 1);
}

static void
make_widgets (PienaPropertyRow *row)
{
  if (row->is_custom && !row->editor->is_list)
    make_name_entry (row);
  else
    make_name_label (row);

  /* The room stays when the button hides, or a second click on a number's plus would hit it. */
  row->buttons = g_object_new (GTK_TYPE_BOX, "width-request", BUTTON_WIDTH, "height-request", BUTTON_WIDTH,
                               "halign", GTK_ALIGN_END, NULL);
  if (row->editor->is_list)
    {
      row->up = add_button (row, "pan-up-symbolic", G_CALLBACK (move_clicked));
      row->down = add_button (row, "pan-down-symbolic", G_CALLBACK (move_clicked));
      gtk_widget_add_css_class (row->buttons, "item-buttons");
    }
  row->remove =
      add_button (row, row->is_custom || row->editor->is_list ? "list-remove-symbolic" : "edit-undo-symbolic",
                  G_CALLBACK (remove_clicked));
  row->problem = piena_note_new ("");
  gtk_widget_set_css_classes (row->problem, (const char *[]){ "bad-value", NULL });
  piena_property_row_make_control (row);
  attach_widgets (row);
}

static void
unref_value (gpointer value)
{
  if (value)
    piena_property_unref (value);
}

PienaPropertyRow *
piena_property_row_new (PienaPropertyEditor *editor, PienaPropertyKey key, gboolean is_custom)
{
  PienaPropertyRow *row = g_new (PienaPropertyRow, 1);

  *row =
      (PienaPropertyRow){ editor, key.name ? g_strdup (key.name) : g_strdup_printf ("%u", key.position + 1),
                          key.position, .is_custom = is_custom,
                          .values = g_ptr_array_new_with_free_func (unref_value) };
  return row;
}

/* A field that loses the focus as it goes must not report what was typed in it. */
static void
drop_widgets (PienaPropertyRow *row)
{
  GtkWidget *signallers[] = { row->title, row->value, row->remove, row->up, row->down };
  GtkWidget *parts[] = { row->title, row->value, row->buttons, row->problem };

  if (!row->value)
    return;
  if (row->focus)
    g_signal_handlers_disconnect_by_data (row->focus, row);
  for (guint i = 0; i < G_N_ELEMENTS (signallers); i++)
    if (signallers[i])
      g_signal_handlers_disconnect_by_data (signallers[i], row);
  if (PIENA_IS_PROPERTY_EDITOR (row->value))
    PIENA_PROPERTY_EDITOR (row->value)->outer = NULL;
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    gtk_grid_remove (row->editor->grid, parts[i]);
}

void
piena_property_row_free (gpointer data)
{
  PienaPropertyRow *row = data;

  drop_widgets (row);
  g_clear_pointer (&row->field, piena_class_field_unref);
  g_ptr_array_unref (row->values);
  g_free (row->name);
  g_free (row);
}

static void
gather_values (PienaPropertyRow *row)
{
  PienaPropertyKey key = piena_property_row_get_key (row);
  gboolean is_target = piena_property_row_is_target (row);

  g_ptr_array_set_size (row->values, 0);
  row->first = NULL;
  row->is_alike = row->is_equal = TRUE;
  row->is_owned = row->is_from_prefab = row->is_from_element = row->is_from_class = FALSE;
  for (guint i = 0; i < row->editor->sets->len; i++)
    {
      const PienaPropertySet *set = piena_property_editor_get_set (row->editor, i);
      PienaProperty *own = piena_property_set_find_own (set, key),
                    *inherited = piena_property_set_find_inherited (set, key);
      PienaProperty *value = is_target          ? piena_teleport_dup_target (set)
                             : own || inherited ? piena_property_ref (own ?: inherited)
                                                : NULL;

      g_ptr_array_add (row->values, value);
      row->first = row->first ?: value;
      row->is_owned |=
          is_target ? piena_teleport_overrides_target (set) : piena_property_set_overrides (set, key);
      row->is_from_prefab |= piena_properties_find (set->original, row->name) != NULL;
      if (inherited)
        *(inherited == piena_properties_find (set->inherited, row->name) ? &row->is_from_element
                                                                         : &row->is_from_class) = TRUE;
      row->is_alike = row->is_alike && value && value->type == row->first->type;
      row->is_equal = row->is_equal && row->is_alike
                      && (value == row->first || piena_property_same_value (value, row->first));
    }
  row->is_equal |= !row->first;
}

static char *
describe_origin (const PienaPropertyRow *row)
{
  const char *class_name = piena_property_editor_get_class (row->editor);

  if (row->is_from_prefab)
    return g_strdup (row->is_owned ? _ ("In place of the prefab’s value.")
                                   : _ ("This value is inherited from the prefab."));
  if (row->is_from_element)
    return g_strdup (row->is_owned ? _ ("In place of the element’s value.")
                                   : _ ("This value is inherited from the element."));
  if (!row->is_from_class)
    return NULL;
  if (row->is_owned)
    return g_strdup (_ ("In place of the default."));
  return class_name ? g_strdup_printf (_ ("This value is inherited from the class “%s”."), class_name)
                    : g_strdup (_ ("This value is the default."));
}

static char *
describe_range (const PienaClassField *field)
{
  if (field->type != PIENA_VALUE_INT && field->type != PIENA_VALUE_FLOAT)
    return NULL;
  if (isfinite (field->min) && isfinite (field->max))
    return g_strdup_printf (_ ("From %.15g to %.15g."), field->min, field->max);
  if (isfinite (field->min))
    return g_strdup_printf (_ ("At least %.15g."), field->min);
  return isfinite (field->max) ? g_strdup_printf (_ ("At most %.15g."), field->max) : NULL;
}

static char *
dup_tooltip (const PienaPropertyRow *row)
{
  /* Translators: a property's name and its type. */
  g_autofree char *type =
      row->is_custom ? g_strdup_printf (_ ("%s: %s"), row->name,
                                        row->first->type_name ?: piena_property_type_name (row->first->type))
                     : NULL;
  g_autofree char *range = describe_range (row->field), *origin = describe_origin (row);
  const char *lines[] = { type ?: piena_class_field_get_help (row->field), range,
                          row->field->is_required ? _ ("A value is required.") : NULL, origin };
  GString *tooltip = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    if (lines[i] && *lines[i])
      g_string_append_printf (tooltip, "%s%s", tooltip->len ? "\n" : "", lines[i]);
  return g_string_free (tooltip, FALSE);
}

static void
show_buttons (PienaPropertyRow *row, const char *label)
{
  piena_button_take_name (
      row->remove,
      g_strdup_printf (row->is_custom || row->editor->is_list ? _ ("Remove “%s”") : _ ("Reset “%s”"), label));
  gtk_widget_set_visible (row->remove, row->is_owned);
  if (!row->up)
    return;
  piena_button_take_name (row->up, g_strdup_printf (_ ("Move “%s” up"), label));
  piena_button_take_name (row->down, g_strdup_printf (_ ("Move “%s” down"), label));
  gtk_widget_set_sensitive (row->up, row->position > 0);
  gtk_widget_set_sensitive (
      row->down, row->position + 1 < piena_properties_count (piena_property_editor_get_own (row->editor, 0)));
}

static void
show_title (PienaPropertyRow *row, const char *label)
{
  g_autofree char *tooltip = dup_tooltip (row);
  g_autofree char *title = row->focus ? g_strdup_printf (_ ("Name of “%s”"), label)
                                      : g_strconcat (label, row->field->is_required ? "\u00a0*" : "", NULL);

  gtk_widget_set_tooltip_text (row->title, tooltip);
  gtk_widget_set_tooltip_text (row->value, PIENA_IS_PROPERTY_EDITOR (row->value) ? NULL : tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row->title), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, tooltip,
                                  -1);
  if (!row->focus)
    {
      gtk_label_set_text (GTK_LABEL (row->title), title);
      return;
    }
  piena_widget_set_label (row->title, title);
  gtk_editable_set_editable (GTK_EDITABLE (row->title), !row->is_from_element && !row->is_from_prefab);
}

static gboolean
matters (const PienaPropertyRow *row)
{
  for (guint i = 0; i < row->editor->sets->len; i++)
    if (row->editor->only
        || piena_class_field_matters (row->field, piena_property_editor_get_set (row->editor, i)))
      return TRUE;
  return FALSE;
}

static void
show_state (PienaPropertyRow *row)
{
  g_autofree char *problem = piena_property_row_check (row);
  gboolean is_shown = matters (row), is_inherited = row->first && !row->is_owned;

  g_object_set (row->problem, "label", problem ?: "", "visible", is_shown && problem, NULL);
  gtk_widget_set_visible (row->title, is_shown && !row->editor->only);
  gtk_widget_set_visible (row->value, is_shown);
  gtk_widget_set_visible (row->buttons, is_shown);
  (row->is_owned && piena_property_editor_get_set (row->editor, 0)->is_part
       ? gtk_widget_add_css_class
       : gtk_widget_remove_css_class) (row->title, "heading");
  gtk_widget_set_opacity (row->title, is_inherited ? INHERITED_OPACITY : 1);

  /* The members of a class are dimmed one by one, and buttons that aim are no value. */
  gboolean is_dim = is_inherited && row->control != PIENA_CONTROL_MEMBERS
                    && row->control != PIENA_CONTROL_TARGET && row->control != PIENA_CONTROL_ROUTE;
  gtk_widget_set_opacity (row->value, is_dim ? INHERITED_OPACITY : 1);
}

void
piena_property_row_update (PienaPropertyRow *row, const PienaClassField *field)
{
  G_GNUC_UNUSED g_autoptr (PienaClassField) old = row->field;

  row->field = field ? g_atomic_rc_box_acquire ((gpointer) field) : NULL;
  gather_values (row);
  row->field = row->field ?: piena_class_field_new_for_custom (row->first, row->editor->definitions);

  PienaControl control = piena_property_row_choose_control (row);
  if (!row->value || control != row->control)
    {
      drop_widgets (row);
      row->control = control;
      make_widgets (row);
    }
  show_title (row, piena_property_row_get_label (row));
  show_buttons (row, piena_property_row_get_label (row));
  piena_property_row_show_control (row, piena_property_row_get_label (row));
  show_state (row);
}
