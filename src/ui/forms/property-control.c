/* Choosing the control for a row of the property editor, showing values in it, and storing what it reports.
 */
#include "model/values.h"
#include "ui/forms/choice-field.h"
#include "ui/forms/flags-field.h"
#include "ui/forms/plain-field.h"
#include "ui/forms/property-editor-private.h"
#include "ui/forms/reference-field.h"
#include "ui/forms/role-fields.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define LONGEST_MENU 15  /* an enum with more values is searched */
#define DEEPEST_OPEN 3   /* classes that are nested deeper are folded while they are empty */
#define MAX_CHECKED 1000 /* values of a row; the Problems panel has them all */

PienaClassField *
piena_class_field_new_for_custom (const PienaProperty *value, const PienaDefinitions *definitions)
{
  static const PienaValueType types[] = {
    [PIENA_PROPERTY_STRING] = PIENA_VALUE_TEXT,   [PIENA_PROPERTY_INT] = PIENA_VALUE_INT,
    [PIENA_PROPERTY_FLOAT] = PIENA_VALUE_FLOAT,   [PIENA_PROPERTY_BOOL] = PIENA_VALUE_BOOL,
    [PIENA_PROPERTY_COLOR] = PIENA_VALUE_COLOR,   [PIENA_PROPERTY_FILE] = PIENA_VALUE_FILE,
    [PIENA_PROPERTY_OBJECT] = PIENA_VALUE_OBJECT, [PIENA_PROPERTY_CLASS] = PIENA_VALUE_CLASS,
    [PIENA_PROPERTY_LIST] = PIENA_VALUE_TEXT,     [PIENA_PROPERTY_CELL] = PIENA_VALUE_CELL,
  };
  PienaClassField *field = piena_class_field_new (value->name, types[value->type]);
  const PienaEnum *type =
      value->text && definitions ? piena_definitions_find_enum (definitions, value->type_name) : NULL;

  field->is_list = value->type == PIENA_PROPERTY_LIST;
  if (type && !type->stores_numbers)
    field->type = !*value->text || strchr (value->text, ',') ? PIENA_VALUE_FLAGS : PIENA_VALUE_ENUM;
  if (type || value->type == PIENA_PROPERTY_CLASS)
    field->of = g_strdup (value->type_name);
  return field;
}

static gboolean
is_reference_of_role (const PienaPropertyRow *row, PienaRole role, const char *name)
{
  if (row->is_custom || row->editor->outer || row->field->is_list || !g_str_equal (row->name, name))
    return FALSE;
  for (guint i = 0; i < row->editor->sets->len; i++)
    if (piena_property_editor_get_set (row->editor, i)->role != role)
      return FALSE;
  return TRUE;
}

gboolean
piena_property_row_is_target (const PienaPropertyRow *row)
{
  return is_reference_of_role (row, PIENA_ROLE_TELEPORT, PIENA_KEY_TARGET);
}

/* A class may have a field of its own class, whose form would never end. */
static gboolean
is_folded (const PienaPropertyRow *row)
{
  int depth = 0;

  if (row->is_custom || row->is_unfolded || row->editor->is_list || row->is_owned
      || (row->first && row->first->members))
    return FALSE;
  for (PienaPropertyEditor *editor = row->editor; editor; editor = editor->outer)
    if (++depth > DEEPEST_OPEN
        || g_strcmp0 (piena_property_editor_get_set (editor, 0)->class_name, row->field->of) == 0)
      return TRUE;
  return FALSE;
}

/* Classes are compared member by member, but a position means nothing in lists that differ. */
static PienaControl
choose_container (const PienaPropertyRow *row)
{
  PienaPropertyType type = row->field->is_list ? PIENA_PROPERTY_LIST : PIENA_PROPERTY_CLASS;

  for (guint i = 0; i < row->values->len; i++)
    if (row->values->pdata[i] && ((PienaProperty *) row->values->pdata[i])->type != type)
      return row->is_equal ? PIENA_CONTROL_STORED : PIENA_CONTROL_UNLIKE;
  if (row->field->is_list)
    return row->is_equal ? PIENA_CONTROL_ITEMS : PIENA_CONTROL_UNLIKE;
  if (row->is_custom && !row->is_alike)
    return PIENA_CONTROL_UNLIKE;
  return row->control != PIENA_CONTROL_MEMBERS && is_folded (row) ? PIENA_CONTROL_FOLDED
                                                                  : PIENA_CONTROL_MEMBERS;
}

/* The kind stays while one types in it. */
static PienaControl
choose_text_control (const PienaPropertyRow *row)
{
  gboolean has_lines = row->first && row->first->text && strchr (row->first->text, '\n');

  if (row->value
      && (row->control == PIENA_CONTROL_LINES
          || (row->control == PIENA_CONTROL_TEXT && gtk_widget_get_focus_child (row->value))))
    return row->control;
  return has_lines ? PIENA_CONTROL_LINES : PIENA_CONTROL_TEXT;
}

/* Without its enum or table, a value is typed. */
static PienaControl
choose_choice_control (const PienaPropertyRow *row)
{
  const PienaLookupTable *table = piena_definitions_find_table (row->editor->definitions, row->field->of);
  const PienaEnum *type = piena_definitions_find_enum (row->editor->definitions, row->field->of);

  if (row->field->type == PIENA_VALUE_ROW)
    return table && table->rows ? PIENA_CONTROL_SEARCH : PIENA_CONTROL_TEXT;
  if (!type)
    return PIENA_CONTROL_TEXT;
  if (row->field->type == PIENA_VALUE_FLAGS)
    return PIENA_CONTROL_FLAGS;
  return g_strv_length (type->values) > LONGEST_MENU ? PIENA_CONTROL_SEARCH : PIENA_CONTROL_MENU;
}

PienaControl
piena_property_row_choose_control (const PienaPropertyRow *row)
{
  static const PienaControl controls[] = {
    [PIENA_VALUE_INT] = PIENA_CONTROL_INT,       [PIENA_VALUE_FLOAT] = PIENA_CONTROL_FLOAT,
    [PIENA_VALUE_BOOL] = PIENA_CONTROL_BOOL,     [PIENA_VALUE_COLOR] = PIENA_CONTROL_COLOUR,
    [PIENA_VALUE_FILE] = PIENA_CONTROL_FILE,     [PIENA_VALUE_CELL] = PIENA_CONTROL_CELL,
    [PIENA_VALUE_OBJECT] = PIENA_CONTROL_OBJECT,
  };
  PienaValueType type = row->field->type;

  if (piena_property_row_is_target (row))
    return PIENA_CONTROL_TARGET;
  if (is_reference_of_role (row, PIENA_ROLE_NPC, PIENA_KEY_ROUTE))
    return PIENA_CONTROL_ROUTE;
  if (row->field->is_list || type == PIENA_VALUE_CLASS)
    return choose_container (row);
  if (type == PIENA_VALUE_ENUM || type == PIENA_VALUE_FLAGS || type == PIENA_VALUE_ROW)
    return choose_choice_control (row);
  return type == PIENA_VALUE_TEXT ? choose_text_control (row) : controls[type];
}

static void
value_edited (PienaPropertyRow *row)
{
  PienaValueField *control = PIENA_VALUE_FIELD (row->value);
  gboolean is_gradual =
      PIENA_IS_PLAIN_FIELD (control) && piena_plain_field_is_gradual (PIENA_PLAIN_FIELD (control));

  for (guint i = 0; i < row->values->len; i++)
    {
      PienaPropertySet *set = piena_property_editor_get_set (row->editor, i);
      const PienaProperty *old = row->values->pdata[i]
                                     ?: row->is_custom && row->control != PIENA_CONTROL_FLAGS ? row->first
                                                                                              : NULL;
      PienaProperty *value = PIENA_VALUE_FIELD_GET_CLASS (control)->read (control, old);

      if (row->control == PIENA_CONTROL_TARGET)
        piena_teleport_set_target (set, value);
      else
        piena_property_set_assign (set, piena_property_row_get_key (row), value);
    }
  piena_property_editor_report (row->editor, piena_property_row_get_label (row),
                                is_gradual ? g_strconcat ("property ", row->name, NULL) : NULL);
}

/* A list is stored whole, and a class with only the members that are its own. */
static void
members_edited (PienaPropertyRow *row)
{
  PienaPropertyEditor *inner = PIENA_PROPERTY_EDITOR (row->value);
  PienaPropertyKey key = piena_property_row_get_key (row);

  for (guint i = 0; i < row->values->len; i++)
    {
      PienaPropertySet *set = piena_property_editor_get_set (row->editor, i);
      PienaProperty *value = piena_value_new_like (
          row->values->pdata[i], inner->is_list ? PIENA_PROPERTY_LIST : PIENA_PROPERTY_CLASS);

      piena_properties_unref (value->members);
      value->members = piena_properties_ref (piena_property_editor_get_own (inner, i));
      if (!inner->is_list && !value->members && piena_property_set_find_inherited (set, key))
        {
          piena_property_unref (value);
          piena_property_set_put (set, key, NULL);
        }
      else
        piena_property_set_assign (set, key, value);
    }
  piena_property_editor_report (row->editor, piena_property_row_get_label (row),
                                inner->merge_key ? g_strconcat (inner->merge_key, " in ", row->name, NULL)
                                                 : NULL);
}

static void
make_alike (PienaPropertyRow *row)
{
  for (guint i = 0; i < row->values->len; i++)
    piena_property_set_assign (piena_property_editor_get_set (row->editor, i),
                               piena_property_row_get_key (row), piena_property_copy (row->first));
  piena_property_editor_report (row->editor, piena_property_row_get_label (row), NULL);
}

static void
unfold (PienaPropertyRow *row)
{
  row->is_unfolded = TRUE;
  piena_property_editor_refresh (row->editor);
}

static GtkWidget *
make_inner_editor (PienaPropertyRow *row)
{
  PienaPropertyEditor *inner = PIENA_PROPERTY_EDITOR (piena_property_editor_new (row->editor->page));

  inner->outer = row->editor;
  inner->is_list = row->control == PIENA_CONTROL_ITEMS;
  gtk_widget_add_css_class (GTK_WIDGET (inner), "nested");
  g_signal_connect_swapped (inner, "edited", G_CALLBACK (members_edited), row);
  return GTK_WIDGET (inner);
}

static GtkWidget *
make_button (PienaPropertyRow *row, const char *label, GCallback clicked)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  gtk_label_set_wrap (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), TRUE);
  g_signal_connect_swapped (button, "clicked", clicked, row);
  return button;
}

static GtkWidget *
make_control (PienaPropertyRow *row)
{
  static const PienaPropertyType types[] = {
    [PIENA_CONTROL_TEXT] = PIENA_PROPERTY_STRING, [PIENA_CONTROL_LINES] = PIENA_PROPERTY_STRING,
    [PIENA_CONTROL_INT] = PIENA_PROPERTY_INT,     [PIENA_CONTROL_FLOAT] = PIENA_PROPERTY_FLOAT,
    [PIENA_CONTROL_BOOL] = PIENA_PROPERTY_BOOL,   [PIENA_CONTROL_COLOUR] = PIENA_PROPERTY_COLOR,
    [PIENA_CONTROL_FILE] = PIENA_PROPERTY_FILE,
  };

  switch (row->control)
    {
    case PIENA_CONTROL_MENU:
    case PIENA_CONTROL_SEARCH:
      return piena_choice_field_new (row->control == PIENA_CONTROL_SEARCH);
    case PIENA_CONTROL_FLAGS:
      return piena_flags_field_new ();
    case PIENA_CONTROL_CELL:
      return piena_reference_field_new (row->editor->page, PIENA_REFERENCE_KIND_CELL);
    case PIENA_CONTROL_OBJECT:
      return piena_reference_field_new (row->editor->page, PIENA_REFERENCE_KIND_OBJECT);
    case PIENA_CONTROL_ROUTE:
      return piena_reference_field_new (row->editor->page, PIENA_REFERENCE_KIND_ROUTE);
    case PIENA_CONTROL_TARGET:
      return piena_reference_field_new (row->editor->page, PIENA_REFERENCE_KIND_TELEPORT);
    case PIENA_CONTROL_MEMBERS:
    case PIENA_CONTROL_ITEMS:
      return make_inner_editor (row);
    case PIENA_CONTROL_FOLDED:
      return make_button (row, _ ("Show Its Fields"), G_CALLBACK (unfold));
    case PIENA_CONTROL_UNLIKE:
      return make_button (row, _ ("Mixed: Give All the First One’s"), G_CALLBACK (make_alike));
    case PIENA_CONTROL_STORED:
      return piena_note_new ("");
    default:
      return piena_plain_field_new (types[row->control], row->control == PIENA_CONTROL_LINES);
    }
}

void
piena_property_row_make_control (PienaPropertyRow *row)
{
  row->value = make_control (row);
  if (PIENA_IS_VALUE_FIELD (row->value))
    g_signal_connect_swapped (row->value, "edited", G_CALLBACK (value_edited), row);
}

static PienaProperties *
get_members (const PienaProperties *list, PienaPropertyKey key)
{
  const PienaProperty *property =
      piena_property_set_find_own (&(PienaPropertySet){ .own = (PienaProperties *) list }, key);

  return property && property->type == PIENA_PROPERTY_CLASS ? property->members : NULL;
}

static PienaClassField *
make_item_field (const PienaClassField *list)
{
  PienaClassField *item = piena_class_field_copy (list);

  item->is_list = item->is_required = FALSE;
  g_clear_pointer (&item->initial, piena_property_unref);
  return item;
}

static void
show_members (PienaPropertyRow *row, const char *label)
{
  PienaPropertyEditor *inner = PIENA_PROPERTY_EDITOR (row->value);
  PienaPropertyKey key = piena_property_row_get_key (row);
  g_autofree char *adding = g_strdup_printf (_ ("Add to “%s”"), label);
  GArray *sets = piena_property_sets_new ();

  for (guint i = 0; i < row->values->len; i++)
    {
      const PienaPropertySet *set = piena_property_editor_get_set (row->editor, i);
      const PienaProperty *value = row->values->pdata[i];

      if (inner->is_list)
        piena_property_sets_add (sets, (PienaPropertySet){ .own = value ? value->members : NULL });
      else
        piena_property_sets_add (
            sets,
            (PienaPropertySet){ get_members (set->own, key), get_members (set->inherited, key),
                                get_members (set->defaults, key), .class_name = row->field->of,
                                .is_part = set->is_part, .original = get_members (set->original, key) });
    }
  g_clear_pointer (&inner->item, piena_class_field_unref);

  gboolean takes_any_items =
      row->is_custom || (row->field->has_mixed_items && row->field->type == PIENA_VALUE_TEXT);
  inner->item = inner->is_list && !takes_any_items ? make_item_field (row->field) : NULL;
  piena_widget_set_label (inner->add_item, adding);
  piena_property_editor_set_definitions (inner, row->editor->definitions);
  piena_property_editor_show (inner, sets);
}

void
piena_property_row_show_control (PienaPropertyRow *row, const char *label)
{
  const PienaPropertySet *set = piena_property_editor_get_set (row->editor, 0);
  const PienaProperty *inherited = piena_property_set_find_inherited (set, piena_property_row_get_key (row));
  PienaShownValue shown = {
    .field = row->field,
    .definitions = row->editor->definitions,
    .name = label,
    .values = row->values,
    .value = row->first,
    .is_mixed = !row->is_equal,
    .needs_clearing =
        !inherited || inherited->file || (inherited->type == PIENA_PROPERTY_COLOR && inherited->integer >= 0),
    .holder = row->values->len == 1 ? set->object : 0,
  };

  if (PIENA_IS_VALUE_FIELD (row->value))
    PIENA_VALUE_FIELD_GET_CLASS (row->value)->show (PIENA_VALUE_FIELD (row->value), &shown);
  else if (PIENA_IS_PROPERTY_EDITOR (row->value))
    show_members (row, label);
  else if (row->control == PIENA_CONTROL_STORED)
    {
      g_autofree char *text = piena_describe_stored_value (row->first);

      gtk_label_set_text (GTK_LABEL (row->value), text);
    }
}

char *
piena_property_row_check (const PienaPropertyRow *row)
{
  /* Members say themselves what is wrong with them, and the references of roles take several types. */
  if (row->is_custom || row->control == PIENA_CONTROL_TARGET || row->control == PIENA_CONTROL_ROUTE
      || (row->first
          && (row->control == PIENA_CONTROL_MEMBERS
              || (row->control == PIENA_CONTROL_ITEMS && piena_properties_count (row->first->members)))))
    return NULL;

  char *problem = NULL;
  for (guint i = 0; !problem && i < MIN (row->values->len, row->is_equal ? 1 : MAX_CHECKED); i++)
    problem = piena_class_field_check_value (row->field, row->editor->definitions, row->values->pdata[i]);
  return problem;
}
