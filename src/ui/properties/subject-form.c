#include "ui/properties/subject-form.h"

#include "model/region-layers.h"
#include "ui/forms/class-entry.h"
#include "ui/forms/property-editor.h"
#include "ui/properties/game-place.h"
#include "ui/properties/layer-choice.h"
#include "ui/properties/role-rows.h"
#include "ui/properties/rows.h"
#include "ui/shell/edits.h"
#include "ui/shell/window.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define DIGITS 3

struct _PienaSubjectForm
{
  GtkBox parent_instance;
  PienaPage *page;
  PienaSubject subject;
  GArray *ids;
  PienaForm *form;
  GtkWidget *title, *lock_note, *prefab_note;
  GPtrArray *rows;
  PienaLayerChoice *layer_choice; /* only for objects */
  PienaRoleRows *role_rows;       /* only for one object */
  PienaGamePlace *game_place;     /* likewise */
  PienaClassEntry *class_entry;
  PienaPropertyEditor *class_fields, *custom;

  /* The map before a run of changes that other parts follow, or NULL. Any other change ends the run. */
  PienaMap *before_run;
};

G_DEFINE_FINAL_TYPE (PienaSubjectForm, piena_subject_form, GTK_TYPE_BOX)

typedef struct
{
  PienaSubjectForm *form;
  const PienaPanelField *field;
  GtkWidget *widget;
  PienaMixedField *control; /* for a colour, the check box that turns it on */
  GtkWidget *colour;
} Row;

static guint
get_id (PienaSubjectForm *self, guint position)
{
  return g_array_index (self->ids, guint, position);
}

static GtkWidget *
get_control (const Row *row)
{
  return piena_mixed_field_get_control (row->control);
}

static PienaPanelFieldValue
read_row (const Row *row)
{
  if (GTK_IS_ENTRY (get_control (row)))
    return (PienaPanelFieldValue){ .text = piena_mixed_field_get_text (row->control) };

  double number = piena_mixed_field_get_number (row->control);
  return (PienaPanelFieldValue){ "", row->colour && number != 0 ? piena_colour_button_get (row->colour)
                                                                : number };
}

/* FALSE if the map could not be changed. Typing a word, or holding a number's button, is one step. */
static gboolean
store_row (const Row *row, PienaMap *before_run)
{
  PienaSubjectForm *self = row->form;
  /* Translators: an undo step; %s is a field of the properties panel, such as "Opacity". */
  g_autofree char *label = g_strdup_printf (_ ("Change “%s”"), _ (row->field->label));
  PienaHistory *history = piena_page_open_edit (self->page, label, PIENA_UNLESS_BUSY);
  g_autoptr (GError) error = NULL;

  if (!history)
    return FALSE;
  if (!piena_panel_field_set (row->field, history, self->subject, self->ids, read_row (row), before_run,
                              &error))
    {
      piena_history_rollback (history);
      piena_window_say (piena_page_get_window (self->page), error->message);
      return FALSE;
    }
  piena_history_commit_merging (history, GTK_IS_EDITABLE (get_control (row)) ? row->field->label : NULL);
  return TRUE;
}

/* A run is of an object's name, or of the cell's width and height. */
static void
row_edited (PienaMixedField *control, gpointer data)
{
  const Row *row = data;
  PienaSubjectForm *self = row->form;
  g_autoptr (PienaMap) before = row->field->has_followers ? g_steal_pointer (&self->before_run) : NULL;
  g_autoptr (PienaMap) start = row->field->has_followers && !before
                                   ? piena_history_copy_map (piena_page_get_history (self->page))
                                   : NULL;

  if (!store_row (row, before))
    piena_subject_form_update (self);
  g_set_object (&self->before_run, (before ?: start));
}

static void
colour_chosen (Row *row)
{
  piena_mixed_field_show_number (row->control, TRUE, FALSE);
  row_edited (row->control, row);
}

static void
properties_edited (PienaSubjectForm *self, PienaPropertyEditor *editor)
{
  g_autofree char *label = g_strdup_printf (
      _ ("Change “%s”"),
      editor == self->custom ? _ ("Custom Properties") : piena_property_editor_get_edited_name (editor));
  PienaHistory *history = piena_page_open_edit (self->page, label, PIENA_UNLESS_BUSY);

  if (!history)
    {
      piena_subject_form_update (self);
      return;
    }
  for (guint i = 0; i < self->ids->len; i++)
    piena_subject_set_properties (history, self->subject, get_id (self, i),
                                  piena_property_editor_get_own (editor, i));
  piena_history_commit_merging (history, piena_property_editor_get_merge_key (editor));
}

static GtkWidget *
make_control (const PienaPanelField *field)
{
  switch (field->type)
    {
    case PIENA_PANEL_FIELD_INT:
    case PIENA_PANEL_FIELD_NUMBER:
      return piena_spin_new (field->min, field->min, field->max,
                             field->type == PIENA_PANEL_FIELD_INT ? 0 : DIGITS);
    case PIENA_PANEL_FIELD_FLAG:
    case PIENA_PANEL_FIELD_COLOUR:
      return piena_check_new (FALSE);
    case PIENA_PANEL_FIELD_CHOICE:
    case PIENA_PANEL_FIELD_WORD:
      return piena_choice_new (field->choices, 0);
    default:
      return piena_entry_new (NULL);
    }
}

static void
add_row (PienaSubjectForm *self, const PienaPanelField *field)
{
  GtkWidget *control = make_control (field);
  Row *row = g_new (Row, 1);

  *row = (Row){ self, field, control, .control = piena_mixed_field_new (control, row_edited, row) };
  if (field->type == PIENA_PANEL_FIELD_COLOUR)
    {
      row->widget = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
      row->colour = piena_colour_button_new (0xffffffff);
      g_signal_connect_swapped (row->colour, "color-set", G_CALLBACK (colour_chosen), row);
      piena_widget_set_name (control, _ ("Use a color"));
      piena_widget_set_name (gtk_widget_get_first_child (row->colour), _ (field->label));
      gtk_box_append (GTK_BOX (row->widget), control);
      gtk_box_append (GTK_BOX (row->widget), row->colour);
    }
  else if (field->type == PIENA_PANEL_FIELD_CLASS)
    {
      row->widget = piena_class_entry_new (control);
      self->class_entry = PIENA_CLASS_ENTRY (row->widget);
      piena_widget_set_label (control, _ (field->label));
    }
  piena_row_add (self->form, _ (field->label), _ (field->tooltip), row->widget);
  if (PIENA_IS_CLASS_ENTRY (row->widget))
    gtk_accessible_reset_property (GTK_ACCESSIBLE (row->widget), GTK_ACCESSIBLE_PROPERTY_LABEL);
  g_ptr_array_add (self->rows, row);
}

static void
show_value (const Row *row, PienaPanelFieldValue value, gboolean mixed)
{
  if (GTK_IS_ENTRY (get_control (row)))
    {
      piena_row_show_text (row->control, value.text, mixed);
      return;
    }

  /* A file may hold a number that one could not type. */
  if (GTK_IS_SPIN_BUTTON (row->widget))
    piena_row_widen_range (row->control, value.number);
  if (row->colour && value.number != 0)
    piena_colour_button_set (row->colour, (guint32) value.number);
  piena_mixed_field_show_number (row->control, row->colour ? value.number != 0 : value.number, mixed);
}

/* The one object of the form as its prefab gives it, or NULL. */
static const PienaObject *
find_original (PienaSubjectForm *self, PienaMap *map)
{
  const PienaObject *object = self->subject == PIENA_SUBJECT_OBJECT && self->ids->len == 1
                                  ? piena_map_get_object (map, get_id (self, 0))
                                  : NULL;

  return object && object->part ? object->part->base : NULL;
}

static void
mark_override (const Row *row, const PienaObject *original, PienaPanelFieldValue value)
{
  PienaPanelFieldValue given = original ? piena_panel_field_get (row->field, original) : value;
  gboolean differs =
      !g_str_equal (given.text, value.text) || !G_APPROX_VALUE (given.number, value.number, 1e-6);

  (differs ? gtk_widget_add_css_class
           : gtk_widget_remove_css_class) (gtk_widget_get_prev_sibling (row->widget), "heading");
}

/* A row shows if any of the subjects has its field. */
static void
update_row (const Row *row, PienaMap *map)
{
  PienaSubjectForm *self = row->form;
  PienaPanelFieldValue first = { NULL, 0 };
  gboolean mixed = FALSE;

  for (guint i = 0; i < self->ids->len && !mixed; i++)
    if (piena_panel_field_applies (row->field, map, self->subject, get_id (self, i)))
      {
        PienaPanelFieldValue value =
            piena_panel_field_get (row->field, piena_subject_peek (map, self->subject, get_id (self, i)));

        first = first.text ? first : value;
        mixed = !piena_panel_field_values_equal (first, value);
      }
  gtk_widget_set_visible (row->widget, first.text != NULL);
  if (!first.text)
    return;
  show_value (row, first, mixed);
  mark_override (row, find_original (self, map), first);
  if (!mixed && self->subject == PIENA_SUBJECT_OBJECT && row->field->type == PIENA_PANEL_FIELD_CLASS)
    {
      g_autofree char *hint = piena_describe_inherited_class (map, self->ids);

      gtk_entry_set_placeholder_text (GTK_ENTRY (get_control (row)), hint);
    }
}

static char *
dup_title (PienaSubjectForm *self, PienaMap *map)
{
  static const char *const layers[] = { N_ ("Image Layer"), N_ ("Tile Layer"), N_ ("Object Layer"),
                                        N_ ("Walk Layer"), N_ ("Group") };
  const PienaGrid *grid = piena_map_get_grid (map);
  guint count = self->ids->len, id = get_id (self, 0);

  if (self->subject == PIENA_SUBJECT_LAYER && piena_layer_is_region (piena_map_get_layer (map, id)))
    return g_strdup (_ ("Region"));
  if (self->subject == PIENA_SUBJECT_LAYER)
    return g_strdup (_ (layers[piena_layer_get_layer_type (piena_map_get_layer (map, id))]));
  if (self->subject == PIENA_SUBJECT_MAP && grid->shape == PIENA_SHAPE_INFINITE)
    return g_strdup (_ ("Infinite Map"));
  if (self->subject == PIENA_SUBJECT_MAP)
    return g_strdup_printf (grid->shape == PIENA_SHAPE_DIAMOND ? _ ("Diamond Map, %d × %d")
                                                               : _ ("Staggered Map, %d × %d"),
                            grid->width, grid->height);
  if (count > 1)
    return g_strdup_printf (ngettext ("%u Object", "%u Objects", count), count);

  const PienaObject *object = piena_map_get_object (map, id);
  g_autofree char *label = piena_object_dup_label (object, piena_map_get_element (map, object->tile));
  /* Translators: an object's name and its id. */
  return g_strdup_printf (_ ("%s (#%u)"), label, id);
}

static gboolean
is_locked (PienaSubjectForm *self, PienaMap *map)
{
  for (guint i = 0; self->subject == PIENA_SUBJECT_OBJECT && i < self->ids->len; i++)
    if (piena_layer_get_effect (
            piena_map_get_layer (map, piena_map_get_object (map, get_id (self, i))->layer))
            .locked)
      return TRUE;
  return FALSE;
}

static PienaPropertySet
describe_subject (PienaSubjectForm *self, PienaMap *map, guint id)
{
  if (self->subject != PIENA_SUBJECT_OBJECT)
    return (PienaPropertySet){ .own = piena_subject_get_properties (map, self->subject, id),
                               .class_name = piena_subject_get_class (map, self->subject, id),
                               .has_no_role = TRUE };

  const PienaObject *object = piena_map_get_object (map, id);
  const PienaElement *element = piena_map_get_element (map, object->tile);
  return (PienaPropertySet){
    .own = object->properties,
    .inherited = element ? element->properties : NULL,
    .class_name = piena_object_get_class (object, element),
    .has_no_role = object->own_class,
    .object = id,
    .is_part = object->part && object->part->base,
    .original = object->part && object->part->base ? object->part->base->properties : NULL,
  };
}

static void
show_properties (PienaSubjectForm *self, PienaMap *map, PienaPropertyEditor *editor)
{
  GArray *sets = piena_property_sets_new ();

  for (guint i = 0; i < self->ids->len; i++)
    piena_property_sets_add (sets, describe_subject (self, map, get_id (self, i)));
  piena_property_editor_set_definitions (editor, piena_map_get_definitions (map));
  piena_property_editor_show (editor, sets);
}

static void
show_prefab (PienaSubjectForm *self, PienaMap *map)
{
  const PienaObject *owner =
      find_original (self, map)
          ? piena_map_get_object (map, piena_map_get_object (map, get_id (self, 0))->part->owner)
          : NULL;
  g_autofree char *name = owner && owner->instance ? piena_prefab_dup_name (owner->instance->prefab) : NULL;
  g_autofree char *text =
      name ? g_strdup_printf (_ ("Part of the prefab “%s”. What is bold differs from it."), name) : NULL;

  g_object_set (self->prefab_note, "label", text ?: "", "visible", text != NULL, NULL);
}

gboolean
piena_subject_form_update (PienaSubjectForm *self)
{
  PienaMap *map = piena_page_get_map (self->page);

  g_clear_object (&self->before_run);
  for (guint i = 0; i < self->ids->len; i++)
    if (!piena_subject_peek (map, self->subject, get_id (self, i)))
      return FALSE;

  g_autofree char *title = dup_title (self, map);
  gboolean locked = is_locked (self, map);
  gtk_label_set_text (GTK_LABEL (self->title), title);
  gtk_widget_set_visible (self->lock_note, locked);
  show_prefab (self, map);
  gtk_widget_set_sensitive (GTK_WIDGET (self->form), !locked);
  for (guint i = 0; i < self->rows->len; i++)
    update_row (self->rows->pdata[i], map);
  if (self->layer_choice)
    piena_layer_choice_update (self->layer_choice);
  if (self->game_place)
    piena_game_place_update (self->game_place);
  if (self->role_rows)
    piena_role_rows_update (self->role_rows);
  piena_class_entry_set_definitions (self->class_entry, piena_map_get_definitions (map),
                                     self->subject == PIENA_SUBJECT_OBJECT);
  show_properties (self, map, self->class_fields);
  show_properties (self, map, self->custom);
  gtk_widget_set_visible (GTK_WIDGET (self->class_fields),
                          !piena_property_editor_is_empty (self->class_fields));
  return TRUE;
}

gboolean
piena_subject_form_is_for (PienaSubjectForm *self, PienaPage *page, PienaSubject subject, const GArray *ids)
{
  return self->page == page && self->subject == subject && self->ids->len == ids->len
         && memcmp (self->ids->data, ids->data, ids->len * sizeof (guint)) == 0;
}

static void
piena_subject_form_finalize (GObject *object)
{
  PienaSubjectForm *self = PIENA_SUBJECT_FORM (object);

  g_clear_object (&self->before_run);
  g_clear_object (&self->role_rows);
  g_clear_pointer (&self->game_place, piena_game_place_free);
  g_clear_pointer (&self->layer_choice, piena_layer_choice_free);
  g_ptr_array_unref (self->rows);
  g_array_unref (self->ids);
  g_object_unref (self->page);
  G_OBJECT_CLASS (piena_subject_form_parent_class)->finalize (object);
}

static void
piena_subject_form_class_init (PienaSubjectFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_subject_form_finalize;
}

static void
piena_subject_form_init (PienaSubjectForm *self)
{
  self->rows = g_ptr_array_new_with_free_func (g_free);
  self->form = piena_form_new ();
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->form));
  gtk_widget_add_css_class (GTK_WIDGET (self), "panel-form");
  piena_form_add_heading (self->form, "");
  self->title = gtk_widget_get_first_child (GTK_WIDGET (self->form));
  self->prefab_note = piena_form_add (self->form, NULL, NULL, piena_note_new (""));
  self->lock_note =
      piena_form_add (self->form, NULL, NULL, piena_note_new (_ ("Unlock the layer to change this.")));
}

static PienaPropertyEditor *
add_editor (PienaSubjectForm *self, PienaFormParts parts)
{
  PienaPropertyEditor *editor =
      PIENA_PROPERTY_EDITOR (piena_form_add (self->form, NULL, NULL, piena_property_editor_new (self->page)));

  piena_property_editor_set_parts (editor, parts);
  if (parts == PIENA_FORM_FIELDS)
    gtk_widget_add_css_class (GTK_WIDGET (editor), "class-fields");
  g_signal_connect_object (editor, "edited", G_CALLBACK (properties_edited), self, G_CONNECT_SWAPPED);
  return editor;
}

GtkWidget *
piena_subject_form_new (PienaPage *page, PienaSubject subject, const GArray *ids)
{
  PienaSubjectForm *self = g_object_new (PIENA_TYPE_SUBJECT_FORM, NULL);

  self->page = g_object_ref (page);
  self->subject = subject;
  self->ids = g_array_copy ((GArray *) ids);
  for (const PienaPanelField *field = piena_panel_fields_of (subject); field->label; field++)
    {
      if (field->type == PIENA_PANEL_FIELD_HEADING && ids->len == 1)
        self->role_rows = piena_role_rows_new (self->form, page, get_id (self, 0));
      if (subject == PIENA_SUBJECT_OBJECT && ids->len == 1 && field->offset == offsetof (PienaObject, at.pie))
        self->game_place = piena_game_place_new (self->form, page, get_id (self, 0));
      if (field->type == PIENA_PANEL_FIELD_HEADING)
        piena_form_add_heading (self->form, _ (field->label));
      else
        add_row (self, field);
      if (field->type == PIENA_PANEL_FIELD_CLASS)
        self->class_fields = add_editor (self, PIENA_FORM_FIELDS);
      if (field->type == PIENA_PANEL_FIELD_CLASS && subject == PIENA_SUBJECT_OBJECT)
        self->layer_choice = piena_layer_choice_new (self->form, page);
    }
  piena_form_add_heading (self->form, _ ("Custom Properties"));
  self->custom = add_editor (self, PIENA_FORM_CUSTOM);
  piena_subject_form_update (self);
  return GTK_WIDGET (self);
}
