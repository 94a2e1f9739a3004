#include "ui/properties/properties-panel.h"

#include "ui/properties/subject-form.h"
#include "ui/shell/commands.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_PROPERTIES_PANEL (piena_properties_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaPropertiesPanel, piena_properties_panel, PIENA, PROPERTIES_PANEL, GtkBox)

struct _PienaPropertiesPanel
{
  GtkBox parent_instance;
  GtkWidget *switcher;
  GtkViewport *viewport;
  PienaWindow *window;
  PienaSubject wanted;
  guint layer; /* the id of the current one */
  guint idle;
};

G_DEFINE_FINAL_TYPE (PienaPropertiesPanel, piena_properties_panel, GTK_TYPE_BOX)

/* NULL while there is none. */
static PienaSubjectForm *
get_form (PienaPropertiesPanel *self)
{
  return PIENA_SUBJECT_FORM (gtk_viewport_get_child (self->viewport));
}

/* The wanted subject, or the next wider one that exists. Adds its ids to @ids. */
static PienaSubject
choose_subject (PienaPropertiesPanel *self, PienaEditor *editor, GArray *ids)
{
  const GArray *objects = piena_editor_get_objects (editor);
  PienaLayer *layer = piena_editor_get_layer (editor);
  const gboolean exists[] = { TRUE, layer != NULL, objects->len > 0 };
  GtkWidget *button = gtk_widget_get_first_child (self->switcher);
  PienaSubject subject = self->wanted;

  while (!exists[subject])
    subject--;
  if (subject == PIENA_SUBJECT_OBJECT)
    g_array_append_vals (ids, objects->data, objects->len);
  else
    g_array_append_vals (ids, &(guint){ subject == PIENA_SUBJECT_LAYER ? piena_layer_get_id (layer) : 0 }, 1);
  for (guint i = 0; i < G_N_ELEMENTS (exists); i++, button = gtk_widget_get_next_sibling (button))
    {
      gtk_widget_set_sensitive (button, exists[i]);
      if (i == subject)
        gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), TRUE);
    }
  return subject;
}

static void
remove_form (PienaPropertiesPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self->window));

  /* That lets a number that is being typed reach what it was typed for. */
  if (focus && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->viewport)))
    gtk_window_set_focus (GTK_WINDOW (self->window), page ? GTK_WIDGET (piena_page_get_canvas (page)) : NULL);
  gtk_viewport_set_child (self->viewport, NULL);
}

static gboolean
show_subject (gpointer data)
{
  PienaPropertiesPanel *self = data;
  PienaPage *page = gtk_widget_get_mapped (GTK_WIDGET (self)) ? piena_window_get_page (self->window) : NULL;
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

  self->idle = 0;
  if (!page)
    return G_SOURCE_REMOVE;

  PienaSubject subject = choose_subject (self, piena_page_get_editor (page), ids);
  if (get_form (self) && piena_subject_form_is_for (get_form (self), page, subject, ids))
    return G_SOURCE_REMOVE;
  remove_form (self);
  gtk_viewport_set_child (self->viewport, piena_subject_form_new (page, subject, ids));
  return G_SOURCE_REMOVE;
}

/* Later, since a control of the form may be what brought the change about. */
static void
queue_subject (PienaPropertiesPanel *self)
{
  if (!self->idle && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, show_subject, g_object_ref (self), g_object_unref);
}

static void
history_changed (PienaPropertiesPanel *self)
{
  if (get_form (self) && !piena_subject_form_update (get_form (self)))
    queue_subject (self);
}

static void
mode_changed (PienaPropertiesPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);

  gtk_widget_set_sensitive (GTK_WIDGET (self->viewport),
                            !page || !piena_canvas_get_mode (piena_page_get_canvas (page)));
}

static void
want (PienaPropertiesPanel *self, PienaSubject subject)
{
  PienaPage *page = piena_window_get_page (self->window);

  self->wanted = subject;
  if (page)
    piena_history_seal (piena_page_get_history (page));
  queue_subject (self);
}

/* With nothing selected this comes down to the layer. */
static void
want_selection (PienaPropertiesPanel *self)
{
  want (self, PIENA_SUBJECT_OBJECT);
}

/* A reload replaces the layer by one with the same id, which is no choice of the user's. */
static void
layer_changed (PienaPropertiesPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  PienaLayer *layer = page ? piena_editor_get_layer (piena_page_get_editor (page)) : NULL;
  guint old = self->layer;

  self->layer = layer ? piena_layer_get_id (layer) : 0;
  if (self->layer != old)
    want_selection (self);
}

static void
page_changed (PienaPropertiesPanel *self)
{
  remove_form (self);
  mode_changed (self);
  layer_changed (self);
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
piena_properties_panel_class_init (PienaPropertiesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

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
  g_signal_connect_after (self, "map", G_CALLBACK (queue_subject), NULL);
}

static void
show_panel (PienaWindow *window, PienaSubject subject)
{
  PienaPropertiesPanel *self = piena_window_get_feature (window, PIENA_TYPE_PROPERTIES_PANEL);

  piena_window_show_panel (window, GTK_WIDGET (self));
  want (self, subject);
}

static void
show_map_properties (PienaWindow *window, PienaPage *page)
{
  show_panel (window, PIENA_SUBJECT_MAP);
}

static void
show_layer_properties (PienaWindow *window, PienaPage *page)
{
  show_panel (window, PIENA_SUBJECT_LAYER);
}

void
piena_properties_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "map-properties", N_ ("Map Pr_operties"), "map.properties", NULL, .run = show_map_properties },
    { "layer-properties", N_ ("Layer Properties"), NULL, NULL, .run = show_layer_properties },
  };
  PienaPropertiesPanel *self = g_object_new (PIENA_TYPE_PROPERTIES_PANEL, NULL);

  self->window = window;
  piena_window_add_feature (window, self);
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  piena_window_add_panel (window, PIENA_DOCK_LEFT, GTK_WIDGET (self), _ ("Properties"));
  piena_window_follow (window, "page-changed", G_CALLBACK (page_changed), self);
  piena_window_follow (window, "selection-changed", G_CALLBACK (want_selection), self);
  piena_window_follow (window, "layer-changed", G_CALLBACK (layer_changed), self);
  piena_window_follow (window, "mode-changed", G_CALLBACK (mode_changed), self);
  piena_window_follow (window, "history-changed coordinates-changed", G_CALLBACK (history_changed), self);
}
