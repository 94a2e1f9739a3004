#include "ui/properties/properties-panel.h"

#include "ui/features.h"
#include "ui/properties/custom.h"
#include "ui/properties/fields.h"
#include "ui/properties/layer-choice.h"
#include "ui/shell/commands.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define DIGITS 3

#define PIENA_TYPE_PROPERTIES_PANEL (piena_properties_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaPropertiesPanel, piena_properties_panel, PIENA, PROPERTIES_PANEL, GtkBox)

struct _PienaPropertiesPanel
{
  GtkBox parent_instance;
  GtkWidget *switcher;
  GtkViewport *viewport;
  PienaWindow *window;
  PienaSubject wanted;
  guint rebuild;

  /* What the form was built for; its controls change that, whatever has been selected since. */
  PienaHistory *history;
  PienaSubject subject;
  GArray *ids;
  gconstpointer record;
  PienaProperties *common; /* as shown: those that all of `ids` have alike */
  guint64 newest_state;
  gboolean committing;     /* its own edit, which may come as the focus leaves a field */
  gboolean layers_changed; /* since the last step */
};

G_DEFINE_FINAL_TYPE (PienaPropertiesPanel, piena_properties_panel, GTK_TYPE_BOX)

static PienaPropertiesPanel *
begin_edit (GtkWidget *control, const char *field)
{
  /* Translators: an undo step; %s is a field of the properties panel, such as "Opacity". */
  g_autofree char *label = g_strdup_printf (_ ("Change “%s”"), field);
  PienaPropertiesPanel *self = (gpointer) gtk_widget_get_ancestor (control, PIENA_TYPE_PROPERTIES_PANEL);

  if (!self || !self->history || piena_history_is_busy (self->history))
    return NULL;
  piena_history_begin (self->history, label);
  return self;
}

static void
commit (PienaPropertiesPanel *self, const char *merge_key)
{
  self->committing = TRUE;
  piena_history_commit_merging (self->history, merge_key);
  self->committing = FALSE;
}

static void
set_field (GtkWidget *control, const PienaField *field, PienaFieldValue value)
{
  PienaPropertiesPanel *self = begin_edit (control, _ (field->label));

  if (!self)
    return;
  for (guint i = 0; i < self->ids->len; i++)
    piena_field_set (field, self->history, self->subject, g_array_index (self->ids, guint, i), value);

  /* Typing a word, or holding a number's button, is one step. */
  commit (self, GTK_IS_EDITABLE (control) ? field->label : NULL);
}

static void
text_changed (GtkWidget *entry, const PienaField *field)
{
  set_field (entry, field, (PienaFieldValue){ .text = gtk_editable_get_text (GTK_EDITABLE (entry)) });
}

static void
number_changed (GtkWidget *spin, const PienaField *field)
{
  double number = gtk_spin_button_get_value (GTK_SPIN_BUTTON (spin));
  double *shown = g_object_get_data (G_OBJECT (spin), "piena-shown");

  /* Leaving the field rounds a finer value to the digits shown; that is no edit. */
  if (ABS (number - *shown) < 0.00051)
    return;
  *shown = number;
  set_field (spin, field, (PienaFieldValue){ .number = number });
}

static void
flag_changed (GtkWidget *check, const PienaField *field)
{
  set_field (check, field,
             (PienaFieldValue){ .number = gtk_check_button_get_active (GTK_CHECK_BUTTON (check)) });
}

static void
choice_changed (GtkWidget *choice, GParamSpec *pspec, const PienaField *field)
{
  set_field (choice, field,
             (PienaFieldValue){ .number = gtk_drop_down_get_selected (GTK_DROP_DOWN (choice)) });
}

static void
colour_changed (GtkWidget *part, const PienaField *field)
{
  GtkWidget *box = gtk_widget_get_parent (part), *button = gtk_widget_get_last_child (box);
  GtkCheckButton *check = GTK_CHECK_BUTTON (gtk_widget_get_first_child (box));

  if (part == button && !gtk_check_button_get_active (check))
    gtk_check_button_set_active (check, TRUE);
  else
    set_field (box, field,
               (PienaFieldValue){
                   .number = gtk_check_button_get_active (check) ? piena_colour_button_get (button) : 0 });
}

static void
custom_changed (GtkWidget *custom, PienaProperties *properties)
{
  PienaPropertiesPanel *self = begin_edit (custom, _ ("Custom Properties"));

  if (!self)
    return;
  for (guint i = 0; i < self->ids->len; i++)
    {
      guint id = g_array_index (self->ids, guint, i);
      g_autoptr (PienaProperties) own = piena_properties_ref (
          piena_subject_get_properties (piena_history_get_map (self->history), self->subject, id));

      /* One subject takes the list itself, in which a renamed property keeps its place. */
      piena_properties_follow (&own, self->common, properties);
      piena_subject_set_properties (self->history, self->subject, id, self->ids->len == 1 ? properties : own);
    }
  piena_properties_unref (self->common);
  self->common = piena_properties_ref (properties);
  commit (self, piena_custom_get_typing (PIENA_CUSTOM (custom)));
}

static GtkWidget *
watched (GtkWidget *control, const char *signal, GCallback func, const PienaField *field)
{
  g_signal_connect (control, signal, func, (gpointer) field);
  return control;
}

static GtkWidget *
make_colour_control (const PienaField *field, guint32 colour)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  GtkWidget *check = watched (piena_check_new (colour != 0), "toggled", G_CALLBACK (colour_changed), field);
  GtkWidget *button = watched (piena_colour_button_new (colour ?: 0xffffffff), "color-set",
                               G_CALLBACK (colour_changed), field);

  piena_widget_set_name (check, _ ("Use a color"));
  piena_widget_set_name (gtk_widget_get_first_child (button), _ (field->label));
  gtk_box_append (GTK_BOX (box), check);
  gtk_box_append (GTK_BOX (box), button);
  return box;
}

static GtkWidget *
make_control (const PienaField *field, PienaFieldValue value)
{
  GtkWidget *spin;

  switch (field->type)
    {
    case PIENA_FIELD_INT:
    case PIENA_FIELD_NUMBER:
      spin = piena_spin_new (value.number, MIN (field->min, value.number), MAX (field->max, value.number),
                             field->type == PIENA_FIELD_INT ? 0 : DIGITS);
      g_object_set_data_full (G_OBJECT (spin), "piena-shown", g_memdup2 (&value.number, sizeof value.number),
                              g_free);
      return watched (spin, "value-changed", G_CALLBACK (number_changed), field);
    case PIENA_FIELD_FLAG:
      return watched (piena_check_new (value.number != 0), "toggled", G_CALLBACK (flag_changed), field);
    case PIENA_FIELD_CHOICE:
    case PIENA_FIELD_WORD:
      return watched (piena_choice_new (field->choices, (guint) value.number), "notify::selected",
                      G_CALLBACK (choice_changed), field);
    case PIENA_FIELD_COLOUR:
      return make_colour_control (field, (guint32) value.number);
    default:
      return watched (piena_entry_new (value.text), "changed", G_CALLBACK (text_changed), field);
    }
}

static char *
dup_title (PienaPropertiesPanel *self, PienaMap *map)
{
  static const char *const layers[] = { N_ ("Image Layer"), N_ ("Tile Layer"), N_ ("Object Layer"),
                                        N_ ("Walk Layer"), N_ ("Group") };
  const PienaGrid *grid = piena_map_get_grid (map);
  guint count = self->ids->len, id = g_array_index (self->ids, guint, 0);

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
is_locked (PienaPropertiesPanel *self, PienaMap *map)
{
  for (guint i = 0; self->subject == PIENA_SUBJECT_OBJECT && i < self->ids->len; i++)
    if (piena_layer_get_effect (
            piena_map_get_layer (map, piena_map_get_object (map, g_array_index (self->ids, guint, i))->layer))
            .locked)
      return TRUE;
  return FALSE;
}

static void
find_common (PienaPropertiesPanel *self, PienaMap *map)
{
  const guint *ids = (guint *) self->ids->data;

  piena_properties_unref (self->common);
  self->common = piena_properties_ref (piena_subject_get_properties (map, self->subject, ids[0]));
  for (guint i = 1; i < self->ids->len; i++)
    piena_properties_keep_common (&self->common, piena_subject_get_properties (map, self->subject, ids[i]));
}

static void
fill_form (PienaPropertiesPanel *self, PienaForm *form, PienaMap *map)
{
  guint id = g_array_index (self->ids, guint, 0);
  gpointer subject = self->subject == PIENA_SUBJECT_LAYER ? (gpointer) piena_map_get_layer (map, id)
                                                          : (gpointer) self->record;
  g_autofree char *title = dup_title (self, map);

  piena_form_add_heading (form, title);
  if (is_locked (self, map))
    {
      piena_form_add (form, NULL, NULL, piena_note_new (_ ("Unlock the layer to change this.")));
      gtk_widget_set_sensitive (GTK_WIDGET (form), FALSE);
    }
  if (self->subject == PIENA_SUBJECT_OBJECT)
    piena_layer_choice_add (form, self->window);
  for (const PienaField *field = piena_fields_of (self->subject); field->label; field++)
    {
      if (field->type == PIENA_FIELD_HEADING && self->ids->len == 1)
        g_signal_emit_by_name (self->window, "extend-properties", form, id);
      if (field->type == PIENA_FIELD_HEADING)
        piena_form_add_heading (form, _ (field->label));
      else if (!field->applies || field->applies (subject))
        piena_form_add (form, _ (field->label), _ (field->tooltip),
                        make_control (field, piena_field_get (field, self->record)));
    }
  find_common (self, map);

  GtkWidget *custom = piena_custom_new (self->common);
  piena_form_add_heading (form, _ ("Custom Properties"));
  piena_form_add (form, NULL, NULL, custom);
  g_object_set_data (G_OBJECT (form), "piena-custom", custom);
  g_signal_connect (custom, "changed", G_CALLBACK (custom_changed), NULL);
}

static void
choose_subject (PienaPropertiesPanel *self, PienaEditor *editor)
{
  const GArray *objects = piena_editor_get_objects (editor);
  PienaLayer *layer = piena_editor_get_layer (editor);
  const gboolean exists[] = { TRUE, layer != NULL, objects->len > 0 };
  guint id = layer ? piena_layer_get_id (layer) : 0;
  GtkWidget *button = gtk_widget_get_first_child (self->switcher);

  for (self->subject = self->wanted; !exists[self->subject];)
    self->subject--;
  g_array_set_size (self->ids, 0);
  if (self->subject == PIENA_SUBJECT_OBJECT)
    g_array_append_vals (self->ids, objects->data, objects->len);
  else
    g_array_append_val (self->ids, id);
  for (guint i = 0; i < G_N_ELEMENTS (exists); i++, button = gtk_widget_get_next_sibling (button))
    {
      gtk_widget_set_sensitive (button, exists[i]);
      if (i == self->subject)
        gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), TRUE);
    }
}

static gboolean
has_focus (PienaPropertiesPanel *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self->window));

  return focus && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->viewport));
}

static void
clear (PienaPropertiesPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);

  /* That lets a number that is being typed reach what it was typed for. */
  if (has_focus (self))
    gtk_window_set_focus (GTK_WINDOW (self->window), page ? GTK_WIDGET (piena_page_get_canvas (page)) : NULL);
  g_clear_object (&self->history);
  gtk_viewport_set_child (self->viewport, NULL);
  g_clear_handle_id (&self->rebuild, g_source_remove);
}

/* The tooltip of the field that is being typed in, which is the same in a rebuilt form; or NULL. */
static char *
dup_typed_field (PienaPropertiesPanel *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self->window));

  if (!has_focus (self) || !(GTK_IS_TEXT (focus) || GTK_IS_TEXT_VIEW (focus)))
    return NULL;
  return g_strdup (gtk_widget_get_tooltip_text (GTK_IS_TEXT (focus) ? gtk_widget_get_parent (focus) : focus));
}

static gboolean
focus_field (GtkWidget *widget, const char *tooltip)
{
  if ((GTK_IS_EDITABLE (widget) || GTK_IS_TEXT_VIEW (widget))
      && g_strcmp0 (gtk_widget_get_tooltip_text (widget), tooltip) == 0)
    return gtk_widget_grab_focus (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    if (focus_field (child, tooltip))
      return TRUE;
  return FALSE;
}

static gboolean
rebuild (gpointer data)
{
  PienaPropertiesPanel *self = data;
  PienaPage *page = piena_window_get_page (self->window);
  g_autofree char *typed = dup_typed_field (self);
  PienaSubject subject = self->subject;
  guint first = self->ids->len ? g_array_index (self->ids, guint, 0) : 0;

  self->rebuild = 0;
  clear (self);
  if (!page)
    return G_SOURCE_REMOVE;

  PienaForm *form = piena_form_new ();
  PienaMap *map = piena_page_get_map (page);
  self->history = g_object_ref (piena_page_get_history (page));
  choose_subject (self, piena_page_get_editor (page));
  self->record = piena_subject_peek (map, self->subject, g_array_index (self->ids, guint, 0));
  if (self->record)
    fill_form (self, form, map);
  if (piena_canvas_get_mode (piena_page_get_canvas (page)))
    gtk_widget_set_sensitive (GTK_WIDGET (form), FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (form), "panel-form");
  gtk_viewport_set_child (self->viewport, GTK_WIDGET (form));

  /* After Ctrl+Z in a field, typing goes on there and does not choose tools. */
  if (typed && subject == self->subject && first == g_array_index (self->ids, guint, 0))
    focus_field (GTK_WIDGET (form), typed);
  return G_SOURCE_REMOVE;
}

static void
queue_rebuild (PienaPropertiesPanel *self)
{
  if (!self->rebuild && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->rebuild = g_idle_add_full (G_PRIORITY_HIGH_IDLE, rebuild, self, NULL);
}

static void
history_changed (PienaPropertiesPanel *self)
{
  if (!self->history)
    return;

  PienaMap *map = piena_history_get_map (self->history);
  guint id = g_array_index (self->ids, guint, 0);
  gconstpointer record = piena_subject_peek (map, self->subject, id);
  guint64 state = piena_history_get_state (self->history);
  gboolean own_edit = (self->committing || (state > self->newest_state && has_focus (self))) && record;
  GtkWidget *custom = g_object_get_data (G_OBJECT (gtk_viewport_get_child (self->viewport)), "piena-custom");

  /* A form that is being typed in stays, and so does a layer's while one paints. */
  self->newest_state = MAX (self->newest_state, state);
  if (own_edit && custom && self->ids->len == 1)
    {
      g_autofree char *title = dup_title (self, map);

      gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (gtk_viewport_get_child (self->viewport))),
                          title);
      find_common (self, map);
      piena_custom_set_properties (PIENA_CUSTOM (custom), self->common);
    }
  else if (!own_edit && (self->subject != PIENA_SUBJECT_LAYER || self->layers_changed))
    queue_rebuild (self);
  self->layers_changed = FALSE;
}

static void
map_changed (PienaPropertiesPanel *self, const PienaChange *change)
{
  self->layers_changed |= (change->flags & (PIENA_CHANGE_LAYERS | PIENA_CHANGE_LAYER_INFO)) != 0;
}

static void
want (PienaPropertiesPanel *self, PienaSubject subject)
{
  PienaPage *page = piena_window_get_page (self->window);

  self->wanted = subject;
  if (page)
    piena_history_seal (piena_page_get_history (page));
  queue_rebuild (self);
}

/* With nothing selected this comes down to the layer. */
static void
want_selection (PienaPropertiesPanel *self)
{
  want (self, PIENA_SUBJECT_OBJECT);
}

static void
page_changed (PienaPropertiesPanel *self)
{
  clear (self);
  self->newest_state = 0;
  want_selection (self);
}

static void
subject_chosen (PienaPropertiesPanel *self, GtkWidget *button)
{
  PienaSubject subject = PIENA_SUBJECT_MAP;

  while ((button = gtk_widget_get_prev_sibling (button)))
    subject++;
  want (self, subject);
}

static void
piena_properties_panel_finalize (GObject *object)
{
  g_array_unref (PIENA_PROPERTIES_PANEL (object)->ids);
  piena_properties_unref (PIENA_PROPERTIES_PANEL (object)->common);
  G_OBJECT_CLASS (piena_properties_panel_parent_class)->finalize (object);
}

static void
piena_properties_panel_class_init (PienaPropertiesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_properties_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/piena/Piena/properties/properties-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaPropertiesPanel, switcher);
  gtk_widget_class_bind_template_child (widget_class, PienaPropertiesPanel, viewport);
  gtk_widget_class_bind_template_callback (widget_class, subject_chosen);
}

static void
piena_properties_panel_init (PienaPropertiesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (GtkWidget *button = gtk_widget_get_first_child (self->switcher); button;
       button = gtk_widget_get_next_sibling (button))
    piena_widget_set_name (button, gtk_widget_get_tooltip_text (button));
  self->ids = g_array_new (FALSE, FALSE, sizeof (guint));
  g_signal_connect_after (self, "map", G_CALLBACK (queue_rebuild), NULL);
}

static PienaPropertiesPanel *
get_panel (PienaWindow *window)
{
  return g_object_get_data (G_OBJECT (window), "piena-properties-panel");
}

void
piena_properties_panel_refresh (PienaWindow *window)
{
  queue_rebuild (get_panel (window));
}

static void
show_map_properties (PienaWindow *window, PienaPage *page)
{
  piena_window_show_panel (window, GTK_WIDGET (get_panel (window)));
  want (get_panel (window), PIENA_SUBJECT_MAP);
}

void
piena_properties_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "map-properties", N_ ("Map Pr_operties"), "map.properties", NULL, .run = show_map_properties },
  };
  PienaPropertiesPanel *self = g_object_new (PIENA_TYPE_PROPERTIES_PANEL, NULL);

  self->window = window;
  g_object_set_data (G_OBJECT (window), "piena-properties-panel", self);
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  piena_window_add_panel (window, PIENA_DOCK_LEFT, GTK_WIDGET (self), _ ("Properties"));
  piena_window_follow (window, "page-changed", G_CALLBACK (page_changed), self);
  piena_window_follow (window, "selection-changed layer-changed", G_CALLBACK (want_selection), self);
  piena_window_follow (window, "mode-changed", G_CALLBACK (queue_rebuild), self);
  piena_window_follow (window, "map-changed", G_CALLBACK (map_changed), self);
  piena_window_follow (window, "history-changed", G_CALLBACK (history_changed), self);
}
