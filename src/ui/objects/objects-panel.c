#include "ui/objects/objects-panel.h"

#include "ui/objects/object-list.h"
#include "ui/shell/commands.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_OBJECTS_PANEL (piena_objects_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaObjectsPanel, piena_objects_panel, PIENA, OBJECTS_PANEL, GtkBox)

struct _PienaObjectsPanel
{
  GtkBox parent_instance;
  GtkWidget *search, *view, *count;
  PienaWindow *window;
  PienaObjectList *list;
  GtkSelectionModel *selection;
  gulong selection_handler; /* blocked while the list is made to follow the editor */
};

G_DEFINE_FINAL_TYPE (PienaObjectsPanel, piena_objects_panel, GTK_TYPE_BOX)

/* NULL also while the panel cannot be seen, when it lists nothing. */
static PienaPage *
get_page (PienaObjectsPanel *self)
{
  return gtk_widget_get_mapped (GTK_WIDGET (self)) ? piena_window_get_page (self->window) : NULL;
}

static void
show_selection (PienaObjectsPanel *self)
{
  if (!get_page (self))
    return;

  PienaEditor *editor = piena_page_get_editor (get_page (self));
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->list));
  g_autoptr (GtkBitset) selected = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, count);

  for (guint i = 0; i < count; i++)
    if (piena_editor_is_selected (editor, piena_object_list_get (self->list, i)->id))
      gtk_bitset_add (selected, i);
  g_signal_handler_block (self->selection, self->selection_handler);
  gtk_selection_model_set_selection (self->selection, selected, all);
  g_signal_handler_unblock (self->selection, self->selection_handler);
  if (gtk_bitset_get_size (selected) == 1 && gtk_widget_get_height (self->view) > 0)
    gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", gtk_bitset_get_minimum (selected));
}

static void
fill (PienaObjectsPanel *self)
{
  g_signal_handler_block (self->selection, self->selection_handler);
  gtk_selection_model_unselect_all (self->selection);
  piena_object_list_fill (self->list, get_page (self) ? piena_page_get_map (get_page (self)) : NULL,
                          gtk_editable_get_text (GTK_EDITABLE (self->search)));
  g_signal_handler_unblock (self->selection, self->selection_handler);
  show_selection (self);

  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->list));
  g_autofree char *text = g_strdup_printf (ngettext ("%u object", "%u objects", count), count);
  gtk_label_set_text (GTK_LABEL (self->count), text);
}

static void
map_changed (PienaObjectsPanel *self, const PienaChange *change)
{
  if (change->flags & PIENA_CHANGE_DEFINITIONS)
    fill (self);
}

static void
go_to (PienaObjectsPanel *self, guint position)
{
  PienaPage *page = get_page (self);
  PienaRect box = piena_scene_get_object_bounds (piena_page_get_scene (page),
                                                 piena_object_list_get (self->list, position));

  piena_canvas_set_centre (piena_page_get_canvas (page),
                           PIENA_POINT (box.x + box.width / 2.0, box.y + box.height / 2.0));
}

static void
selection_changed (PienaObjectsPanel *self)
{
  PienaPage *page = get_page (self);

  if (!page)
    return;

  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);
  guint count = gtk_bitset_get_size (selected), first = gtk_bitset_get_minimum (selected);
  g_autofree guint *ids = g_new (guint, count);

  for (guint i = 0; i < count; i++)
    ids[i] = piena_object_list_get (self->list, gtk_bitset_get_nth (selected, i))->id;
  piena_editor_select_objects (piena_page_get_editor (page), ids, count);
  if (count == 1
      && !piena_rect_overlaps (piena_canvas_get_visible (piena_page_get_canvas (page)),
                               piena_scene_get_object_bounds (piena_page_get_scene (page),
                                                              piena_object_list_get (self->list, first))))
    go_to (self, first);
}

static void
show_menu (GtkGesture *gesture, int clicks, double x, double y, GtkListItem *item)
{
  GtkWidget *row = gtk_list_item_get_child (item);
  PienaObjectsPanel *self = (gpointer) gtk_widget_get_ancestor (row, PIENA_TYPE_OBJECTS_PANEL);

  if (!gtk_list_item_get_selected (item))
    gtk_selection_model_select_item (self->selection, gtk_list_item_get_position (item), TRUE);
  piena_commands_pop_up (G_MENU_MODEL (piena_commands_get_menu (self->window, "canvas-menu")), row, x, y);
}

static void
add_menu (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkGesture *click = gtk_gesture_click_new ();

  /* A narrow list cuts the values off. */
  g_object_bind_property (gtk_list_item_get_child (item), "label", gtk_list_item_get_child (item),
                          "tooltip-text", G_BINDING_DEFAULT);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect (click, "pressed", G_CALLBACK (show_menu), item);
  gtk_widget_add_controller (gtk_list_item_get_child (item), GTK_EVENT_CONTROLLER (click));
}

static void
piena_objects_panel_class_init (PienaObjectsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/objects/objects-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaObjectsPanel, search);
  gtk_widget_class_bind_template_child (widget_class, PienaObjectsPanel, view);
  gtk_widget_class_bind_template_child (widget_class, PienaObjectsPanel, count);
  gtk_widget_class_bind_template_callback (widget_class, fill);
  gtk_widget_class_bind_template_callback (widget_class, go_to);
}

static void
piena_objects_panel_init (PienaObjectsPanel *self)
{
  g_autoptr (GtkListItemFactory) factory = piena_label_factory_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (factory, "setup", G_CALLBACK (add_menu), NULL);
  self->list = g_object_new (PIENA_TYPE_OBJECT_LIST, NULL);
  self->selection = GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (self->list)));
  g_object_set (self->view, "factory", factory, "model", self->selection, NULL);
  g_object_unref (self->selection);
  self->selection_handler =
      g_signal_connect_swapped (self->selection, "selection-changed", G_CALLBACK (selection_changed), self);
  g_signal_connect_after (self, "map", G_CALLBACK (fill), NULL);
}

void
piena_objects_attach (PienaWindow *window)
{
  PienaObjectsPanel *self = g_object_new (PIENA_TYPE_OBJECTS_PANEL, NULL);

  self->window = window;
  piena_window_add_panel (window, PIENA_DOCK_LEFT, GTK_WIDGET (self), _ ("Objects"));
  piena_window_follow (window, "page-changed history-changed", G_CALLBACK (fill), self);
  g_signal_connect_object (window, "map-changed", G_CALLBACK (map_changed), self, G_CONNECT_SWAPPED);
  piena_window_follow (window, "selection-changed", G_CALLBACK (show_selection), self);
}
