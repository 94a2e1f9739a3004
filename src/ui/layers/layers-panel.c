#include "ui/layers/layers.h"
#include "ui/shell/commands.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_LAYERS_PANEL (piena_layers_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaLayersPanel, piena_layers_panel, PIENA, LAYERS_PANEL, GtkBox)

struct _PienaLayersPanel
{
  GtkBox parent_instance;
  GtkListBox *list;
  GtkWidget *buttons, *add, *opacity;
  PienaWindow *window;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (PienaLayersPanel, piena_layers_panel, GTK_TYPE_BOX)

static PienaEditor *
get_editor (PienaLayersPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);

  return page ? piena_page_get_editor (page) : NULL;
}

/* Top first, as people stack them. */
static void
list_shown (PienaLayer *group, GPtrArray *layers)
{
  const GPtrArray *children = piena_layer_get_children (group);

  for (guint i = children->len; i-- > 0;)
    {
      g_ptr_array_add (layers, children->pdata[i]);
      if (!piena_layer_is_folded (children->pdata[i]))
        list_shown (children->pdata[i], layers);
    }
}

static void
remove_row (PienaLayersPanel *self, GtkWidget *row)
{
  if (gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_FOCUS_WITHIN)
    gtk_window_set_focus (GTK_WINDOW (self->window), NULL);
  gtk_list_box_remove (self->list, row);
}

/* Keeps the rows that can stay, so that neither the focus nor a name being typed is lost. */
static void
update (PienaLayersPanel *self)
{
  PienaEditor *editor = get_editor (self);
  PienaLayer *current = editor ? piena_editor_get_layer (editor) : NULL;
  g_autoptr (GPtrArray) layers = g_ptr_array_new ();
  GtkListBoxRow *row;

  if (editor)
    list_shown (piena_map_get_root (piena_editor_get_map (editor)), layers);
  self->updating = TRUE;
  for (guint i = 0; i < layers->len; i++)
    {
      while ((row = gtk_list_box_get_row_at_index (self->list, (int) i)))
        {
          guint wanted_at = 0;

          if (g_ptr_array_find (layers, piena_layer_row_get_layer (PIENA_LAYER_ROW (row)), &wanted_at)
              && wanted_at >= i)
            break;
          remove_row (self, GTK_WIDGET (row));
        }
      if (!row || piena_layer_row_get_layer (PIENA_LAYER_ROW (row)) != layers->pdata[i])
        {
          row = GTK_LIST_BOX_ROW (piena_layer_row_new (editor, layers->pdata[i]));
          g_signal_connect_swapped (row, "folded", G_CALLBACK (update), self);
          gtk_list_box_insert (self->list, GTK_WIDGET (row), (int) i);
        }
      piena_layer_row_update (PIENA_LAYER_ROW (row));
      if (layers->pdata[i] == current)
        gtk_list_box_select_row (self->list, row);
    }
  while ((row = gtk_list_box_get_row_at_index (self->list, (int) layers->len)))
    remove_row (self, GTK_WIDGET (row));
  gtk_widget_set_sensitive (self->opacity, current != NULL);
  gtk_range_set_value (GTK_RANGE (self->opacity), current ? piena_layer_get_info (current)->opacity : 1);
  self->updating = FALSE;
}

static gboolean
scroll_to_current (GtkWidget *list, GdkFrameClock *clock, gpointer is_laid_out)
{
  GtkWidget *row = GTK_WIDGET (gtk_list_box_get_selected_row (GTK_LIST_BOX (list)));
  graphene_rect_t box;

  /* New rows get their places later in this frame. */
  if (!is_laid_out)
    gtk_widget_add_tick_callback (list, scroll_to_current, list, NULL);
  else if (row && gtk_widget_compute_bounds (row, list, &box))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (gtk_widget_get_parent (list))),
                               box.origin.y, box.origin.y + box.size.height);
  return G_SOURCE_REMOVE;
}

static void
reveal_current (PienaLayersPanel *self)
{
  PienaLayer *layer = get_editor (self) ? piena_editor_get_layer (get_editor (self)) : NULL;

  while (layer && (layer = piena_layer_get_parent (layer)))
    piena_layer_set_folded (layer, FALSE);
  update (self);
  gtk_widget_add_tick_callback (GTK_WIDGET (self->list), scroll_to_current, NULL, NULL);
}

static void
follow_mode (PienaLayersPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);

  gtk_widget_set_sensitive (GTK_WIDGET (self),
                            !page || !piena_canvas_get_mode (piena_page_get_canvas (page)));
}

static void
row_selected (PienaLayersPanel *self, PienaLayerRow *row)
{
  if (!row || self->updating || !get_editor (self))
    return;

  /* The properties panel shows selected objects before it shows the layer. */
  PienaLayer *layer = piena_layer_row_get_layer (row);
  piena_editor_select_objects (get_editor (self), NULL, 0);
  piena_editor_set_layer (get_editor (self), layer);
}

static void
opacity_changed (PienaLayersPanel *self)
{
  if (self->updating)
    return;

  PienaHistory *history = piena_editor_get_history (get_editor (self));
  PienaLayer *layer = piena_editor_get_layer (get_editor (self));
  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));
  g_autofree char *key = g_strdup_printf ("opacity %u", piena_layer_get_id (layer));

  info->opacity = gtk_range_get_value (GTK_RANGE (self->opacity));
  piena_history_begin (history, _ ("Change Layer Opacity"));
  piena_edit_set_layer_info (history, layer, info);
  piena_history_commit_merging (history, key);
}

static void
show_menu (PienaLayersPanel *self, int clicks, double x, double y)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (self->list, (int) y);
  g_autoptr (GMenuModel) menu = piena_commands_make_menu (
      self->window, row ? "layer.edit layer.order layer.state layer.image" : "layer.new");

  if (row)
    gtk_list_box_select_row (self->list, row);
  piena_commands_pop_up (menu, GTK_WIDGET (self->list), x, y);
}

void
piena_layers_panel_rename (GtkWidget *panel)
{
  PienaLayersPanel *self = PIENA_LAYERS_PANEL (panel);

  piena_window_show_panel (self->window, panel);
  reveal_current (self);
  piena_layer_row_rename (PIENA_LAYER_ROW (gtk_list_box_get_selected_row (self->list)));
}

static void
piena_layers_panel_class_init (PienaLayersPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/layers/layers-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaLayersPanel, list);
  gtk_widget_class_bind_template_child (widget_class, PienaLayersPanel, buttons);
  gtk_widget_class_bind_template_child (widget_class, PienaLayersPanel, add);
  gtk_widget_class_bind_template_child (widget_class, PienaLayersPanel, opacity);
  gtk_widget_class_bind_template_callback (widget_class, row_selected);
  gtk_widget_class_bind_template_callback (widget_class, opacity_changed);
  gtk_widget_class_bind_template_callback (widget_class, show_menu);
  gtk_widget_class_bind_template_callback (widget_class, piena_layers_panel_rename);
}

static void
piena_layers_panel_init (PienaLayersPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  piena_widget_set_name (self->add, _ ("Add Layer"));
}

GtkWidget *
piena_layers_panel_new (PienaWindow *window)
{
  static const char *const buttons[][2] = {
    { "win.remove-layer", "list-remove-symbolic" },
    { "win.raise-layer", "go-up-symbolic" },
    { "win.lower-layer", "go-down-symbolic" },
    { "win.group-layer", "piena-layer-group-symbolic" },
  };
  PienaLayersPanel *self = g_object_new (PIENA_TYPE_LAYERS_PANEL, NULL);

  self->window = window;
  gtk_menu_button_set_menu_model (GTK_MENU_BUTTON (self->add),
                                  G_MENU_MODEL (piena_commands_get_menu (window, "layer.new")));
  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    gtk_widget_insert_before (piena_commands_make_button (window, buttons[i][0], buttons[i][1]),
                              self->buttons, self->opacity);
  piena_window_follow (window, "history-changed", G_CALLBACK (update), self);
  piena_window_follow (window, "page-changed layer-changed", G_CALLBACK (reveal_current), self);
  piena_window_follow (window, "page-changed mode-changed", G_CALLBACK (follow_mode), self);
  return GTK_WIDGET (self);
}
