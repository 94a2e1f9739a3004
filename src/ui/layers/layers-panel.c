#include "ui/layers/layers-panel.h"

#include "ui/layers/layer-edits.h"
#include "ui/layers/layer-row.h"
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
  PienaLayer *layer; /* whose opacity the slider shows, or NULL */
  GBinding *binding;
};

G_DEFINE_FINAL_TYPE (PienaLayersPanel, piena_layers_panel, GTK_TYPE_BOX)

/* A page's feature: the groups whose layers the list hides. */
#define PIENA_TYPE_FOLDED_GROUPS (piena_folded_groups_get_type ())
G_DECLARE_FINAL_TYPE (PienaFoldedGroups, piena_folded_groups, PIENA, FOLDED_GROUPS, GObject)

struct _PienaFoldedGroups
{
  GObject parent_instance;
  GHashTable *ids;
};

G_DEFINE_FINAL_TYPE (PienaFoldedGroups, piena_folded_groups, G_TYPE_OBJECT)

static void
piena_folded_groups_finalize (GObject *object)
{
  g_hash_table_unref (PIENA_FOLDED_GROUPS (object)->ids);
  G_OBJECT_CLASS (piena_folded_groups_parent_class)->finalize (object);
}

static void
piena_folded_groups_class_init (PienaFoldedGroupsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_folded_groups_finalize;
}

static void
piena_folded_groups_init (PienaFoldedGroups *self)
{
  self->ids = g_hash_table_new (NULL, NULL);
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  piena_page_add_feature (page, g_object_new (PIENA_TYPE_FOLDED_GROUPS, NULL));
}

static GHashTable *
get_folded_ids (PienaLayersPanel *self)
{
  PienaFoldedGroups *groups =
      piena_page_get_feature (piena_window_get_page (self->window), PIENA_TYPE_FOLDED_GROUPS);

  return groups->ids;
}

static gboolean
is_folded (PienaLayersPanel *self, PienaLayer *layer)
{
  return g_hash_table_contains (get_folded_ids (self), GUINT_TO_POINTER (piena_layer_get_id (layer)));
}

static void
set_folded (PienaLayersPanel *self, PienaLayer *layer, gboolean folded)
{
  if (folded)
    g_hash_table_add (get_folded_ids (self), GUINT_TO_POINTER (piena_layer_get_id (layer)));
  else
    g_hash_table_remove (get_folded_ids (self), GUINT_TO_POINTER (piena_layer_get_id (layer)));
}

static PienaEditor *
get_editor (PienaLayersPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);

  return page ? piena_page_get_editor (page) : NULL;
}

/* Top first, as people stack them. */
static void
list_shown (PienaLayersPanel *self, PienaLayer *group, GPtrArray *layers)
{
  const GPtrArray *children = piena_layer_get_children (group);

  for (guint i = children->len; i-- > 0;)
    {
      g_ptr_array_add (layers, children->pdata[i]);
      if (!is_folded (self, children->pdata[i]))
        list_shown (self, children->pdata[i], layers);
    }
}

static void
remove_row (PienaLayersPanel *self, GtkWidget *row)
{
  if (gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_FOCUS_WITHIN)
    gtk_window_set_focus (GTK_WINDOW (self->window), NULL);
  gtk_list_box_remove (self->list, row);
}

static void
bind_opacity (PienaLayersPanel *self, PienaLayer *layer)
{
  gtk_widget_set_sensitive (self->opacity, layer != NULL);
  if (layer == self->layer)
    return;
  g_clear_pointer (&self->binding, g_binding_unbind);
  g_set_object (&self->layer, layer);
  if (layer)
    self->binding =
        g_object_bind_property (layer, "opacity", gtk_range_get_adjustment (GTK_RANGE (self->opacity)),
                                "value", G_BINDING_SYNC_CREATE);
}

static void update (PienaLayersPanel *self);

static void
fold_clicked (PienaLayersPanel *self, PienaLayerRow *row)
{
  set_folded (self, piena_layer_row_get_layer (row), !is_folded (self, piena_layer_row_get_layer (row)));
  update (self);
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
    list_shown (self, piena_map_get_root (piena_editor_get_map (editor)), layers);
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
          row =
              GTK_LIST_BOX_ROW (piena_layer_row_new (piena_window_get_page (self->window), layers->pdata[i]));
          g_signal_connect_swapped (row, "fold-clicked", G_CALLBACK (fold_clicked), self);
          gtk_list_box_insert (self->list, GTK_WIDGET (row), (int) i);
        }
      piena_layer_row_update (PIENA_LAYER_ROW (row), is_folded (self, layers->pdata[i]));
      if (layers->pdata[i] == current)
        gtk_list_box_select_row (self->list, row);
    }
  while ((row = gtk_list_box_get_row_at_index (self->list, (int) layers->len)))
    remove_row (self, GTK_WIDGET (row));
  bind_opacity (self, current);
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
    set_folded (self, layer, FALSE);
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
  if (!row || !get_editor (self)
      || piena_layer_row_get_layer (row) == piena_editor_get_layer (get_editor (self)))
    return;

  /* The properties panel shows selected objects before it shows the layer. */
  PienaLayer *layer = piena_layer_row_get_layer (row);
  piena_editor_select_objects (get_editor (self), NULL, 0);
  piena_editor_set_layer (get_editor (self), layer);
}

static void
opacity_changed (PienaLayersPanel *self)
{
  double opacity = gtk_range_get_value (GTK_RANGE (self->opacity));

  /* The slider also moves because the layer has changed. */
  if (self->layer && opacity != CLAMP (piena_layer_get_info (self->layer)->opacity, 0, 1))
    piena_page_set_layer_opacity (piena_window_get_page (self->window), self->layer, opacity);
}

static void
show_menu (PienaLayersPanel *self, int clicks, double x, double y)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (self->list, (int) y);
  g_autoptr (GMenuModel) menu = piena_commands_make_menu (
      self->window, row ? "layer.edit layer.order layer.state layer.image" : "layer.new layer.new-region");

  if (row)
    gtk_list_box_select_row (self->list, row);
  piena_commands_pop_up (menu, GTK_WIDGET (self->list), x, y);
}

static void
rename_current (PienaLayersPanel *self)
{
  piena_window_show_panel (self->window, GTK_WIDGET (self));
  reveal_current (self);
  piena_layer_row_rename (PIENA_LAYER_ROW (gtk_list_box_get_selected_row (self->list)));
}

void
piena_layers_panel_rename (PienaWindow *window)
{
  rename_current (piena_window_get_feature (window, PIENA_TYPE_LAYERS_PANEL));
}

static void
piena_layers_panel_finalize (GObject *object)
{
  g_clear_object (&PIENA_LAYERS_PANEL (object)->layer);
  G_OBJECT_CLASS (piena_layers_panel_parent_class)->finalize (object);
}

static void
piena_layers_panel_class_init (PienaLayersPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_layers_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/layers/layers-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaLayersPanel, list);
  gtk_widget_class_bind_template_child (widget_class, PienaLayersPanel, buttons);
  gtk_widget_class_bind_template_child (widget_class, PienaLayersPanel, add);
  gtk_widget_class_bind_template_child (widget_class, PienaLayersPanel, opacity);
  gtk_widget_class_bind_template_callback (widget_class, row_selected);
  gtk_widget_class_bind_template_callback (widget_class, opacity_changed);
  gtk_widget_class_bind_template_callback (widget_class, show_menu);
  gtk_widget_class_bind_template_callback (widget_class, rename_current);
}

static void
piena_layers_panel_init (PienaLayersPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  piena_widget_set_name (self->add, _ ("Add Layer"));
}

void
piena_layers_panel_attach (PienaWindow *window)
{
  static const char *const buttons[][2] = {
    { "win.remove-layer", "list-remove-symbolic" },
    { "win.raise-layer", "go-up-symbolic" },
    { "win.lower-layer", "go-down-symbolic" },
    { "win.group-layer", "piena-layer-group-symbolic" },
  };
  PienaLayersPanel *self = g_object_new (PIENA_TYPE_LAYERS_PANEL, NULL);

  self->window = window;

  g_autoptr (GMenuModel) menu = piena_commands_make_menu (window, "layer.new layer.new-region");
  gtk_menu_button_set_menu_model (GTK_MENU_BUTTON (self->add), menu);
  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    gtk_widget_insert_before (piena_commands_make_button (window, buttons[i][0], buttons[i][1]),
                              self->buttons, self->opacity);
  piena_window_follow (window, "history-changed", G_CALLBACK (update), self);
  piena_window_follow (window, "page-changed layer-changed", G_CALLBACK (reveal_current), self);
  piena_window_follow (window, "page-changed mode-changed", G_CALLBACK (follow_mode), self);
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
  piena_window_add_feature (window, self);
  piena_window_add_panel (window, PIENA_DOCK_UPPER_RIGHT, GTK_WIDGET (self), _ ("Layers"));
}
