#include "ui/layers/layer-row.h"

#include "edit/editor/layers.h"
#include "model/region-layers.h"
#include "ui/classes/colour-dot.h"
#include "ui/layers/layer-edits.h"
#include "ui/shell/edits.h"

#include <glib/gi18n.h>

#define INDENT 14   /* pixels a level */
#define DOT_SIZE 16 /* that of an icon */

struct _PienaLayerRow
{
  GtkListBoxRow parent_instance;
  GtkWidget *fold, *icon, *name, *entry, *depth, *eye, *lock;
  GtkWidget *dot; /* in place of the icon, for a region */
  PienaPage *page;
  PienaLayer *layer;
  gboolean renaming;
};

G_DEFINE_FINAL_TYPE (PienaLayerRow, piena_layer_row, GTK_TYPE_LIST_BOX_ROW)

typedef enum
{
  DROP_ABOVE,
  DROP_INTO,
  DROP_BELOW,
  DROP_NOWHERE,
} DropPlace;

static void
toggle_visible (PienaLayerRow *self)
{
  piena_page_toggle_layer_visible (self->page, self->layer);
}

static void
toggle_locked (PienaLayerRow *self)
{
  piena_page_toggle_layer_locked (self->page, self->layer);
}

static void
toggle_folded (PienaLayerRow *self)
{
  g_signal_emit_by_name (self, "fold-clicked");
}

static void
dress (GtkWidget *button, const char *icon, const char *name, gboolean faint)
{
  gtk_button_set_icon_name (GTK_BUTTON (button), icon);
  gtk_widget_set_tooltip_text (button, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  (faint ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (button, "faint");
}

static void
show_name (PienaLayerRow *self)
{
  const char *name = piena_layer_get_info (self->layer)->name;

  gtk_label_set_text (GTK_LABEL (self->name), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
show_visible (PienaLayerRow *self)
{
  gboolean visible = piena_layer_get_info (self->layer)->visible;

  dress (self->eye, visible ? "view-reveal-symbolic" : "view-conceal-symbolic",
         visible ? _ ("Hide Layer") : _ ("Show Layer"), !visible);
}

static void
show_locked (PienaLayerRow *self)
{
  gboolean locked = piena_layer_get_info (self->layer)->locked;

  dress (self->lock, locked ? "changes-prevent-symbolic" : "changes-allow-symbolic",
         locked ? _ ("Unlock Layer") : _ ("Lock Layer"), !locked);
}

static void
follow_property (PienaLayerRow *self, const char *notify, void (*show) (PienaLayerRow *self))
{
  g_signal_connect_object (self->layer, notify, G_CALLBACK (show), self, G_CONNECT_SWAPPED);
  show (self);
}

static void
show_icon (PienaLayerRow *self)
{
  static const char *const icons[] = {
    [PIENA_LAYER_IMAGE] = "piena-layer-image-symbolic",
    [PIENA_LAYER_TILES] = "piena-layer-tiles-symbolic",
    [PIENA_LAYER_OBJECTS] = "piena-layer-objects-symbolic",
    [PIENA_LAYER_WALK] = "piena-layer-walk-symbolic",
    [PIENA_LAYER_GROUP] = "piena-layer-group-symbolic",
  };

  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon),
                                piena_layer_get_info (self->layer)->rules
                                    ? "piena-layer-rules-symbolic"
                                    : icons[piena_layer_get_layer_type (self->layer)]);
}

void
piena_layer_row_update (PienaLayerRow *self, gboolean folded)
{
  int depth = -1;

  for (PienaLayer *layer = self->layer; (layer = piena_layer_get_parent (layer));)
    depth++;
  gtk_widget_set_margin_start (gtk_widget_get_parent (self->icon), INDENT * MAX (depth, 0));
  gtk_button_set_icon_name (GTK_BUTTON (self->fold), folded ? "pan-end-symbolic" : "pan-down-symbolic");
  show_icon (self);
  gtk_widget_set_opacity (self->name, piena_layer_get_effect (self->layer).visible ? 1 : 0.5);
  gtk_widget_set_visible (self->depth, piena_layer_get_info (self->layer)->sort == PIENA_SORT_DEPTH);
}

/* Renaming */

void
piena_layer_row_rename (PienaLayerRow *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->entry), piena_layer_get_info (self->layer)->name);
  gtk_widget_set_visible (self->entry, TRUE);
  gtk_widget_grab_focus (self->entry);
  self->renaming = TRUE;
}

static void
end_renaming (PienaLayerRow *self, gboolean accept)
{
  const char *name = gtk_editable_get_text (GTK_EDITABLE (self->entry));

  if (!self->renaming)
    return;
  self->renaming = FALSE;
  if (gtk_widget_get_state_flags (self->entry) & GTK_STATE_FLAG_FOCUS_WITHIN)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_widget_set_visible (self->entry, FALSE);
  if (accept && !g_str_equal (name, piena_layer_get_info (self->layer)->name))
    piena_page_rename_layer (self->page, self->layer, name);
}

static void
accept_name (PienaLayerRow *self)
{
  end_renaming (self, TRUE);
}

static gboolean
accept_name_later (gpointer self)
{
  if (gtk_widget_get_root (self))
    accept_name (self);
  return G_SOURCE_REMOVE;
}

/* Hiding the entry must wait until the focus has arrived elsewhere. */
static void
entry_left (PienaLayerRow *self)
{
  if (self->renaming)
    g_idle_add_full (G_PRIORITY_HIGH, accept_name_later, g_object_ref (self), g_object_unref);
}

static gboolean
entry_key_pressed (PienaLayerRow *self, guint keyval)
{
  if (keyval == GDK_KEY_Escape)
    end_renaming (self, FALSE);
  return keyval == GDK_KEY_Escape;
}

/* Dragging */

static GdkContentProvider *
drag_prepared (PienaLayerRow *self, double x, double y, GtkDragSource *source)
{
  g_autoptr (GdkPaintable) picture = gtk_widget_paintable_new (self->name);

  gtk_drag_source_set_icon (source, picture, 0, 0);
  return self->renaming ? NULL : gdk_content_provider_new_typed (PIENA_TYPE_LAYER, self->layer);
}

static DropPlace
find_drop_place (PienaLayerRow *self, double y)
{
  double part = y / gtk_widget_get_height (GTK_WIDGET (self));

  if (piena_layer_get_layer_type (self->layer) == PIENA_LAYER_GROUP && part > 0.25 && part < 0.75)
    return DROP_INTO;
  return part < 0.5 ? DROP_ABOVE : DROP_BELOW;
}

static void
mark_drop_place (PienaLayerRow *self, DropPlace place)
{
  static const char *const classes[] = { "drop-above", "drop-into", "drop-below" };

  for (guint i = 0; i < G_N_ELEMENTS (classes); i++)
    (i == place ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self), classes[i]);
}

static GdkDragAction
drag_hovered (PienaLayerRow *self, double x, double y)
{
  mark_drop_place (self, find_drop_place (self, y));
  return GDK_ACTION_MOVE;
}

static void
drag_left (PienaLayerRow *self)
{
  mark_drop_place (self, DROP_NOWHERE);
}

static gboolean
dropped (PienaLayerRow *self, const GValue *value, double x, double y)
{
  g_autoptr (PienaLayerRow) held = g_object_ref (self);
  PienaLayer *layer = g_value_get_object (value);
  PienaEditor *editor = piena_page_get_editor (held->page);
  DropPlace place = find_drop_place (held, y);

  drag_left (held);
  if (piena_layer_get_map (layer) != piena_layer_get_map (held->layer)
      || !piena_page_prepare_edit (held->page, PIENA_UNLESS_BUSY))
    return FALSE;
  if (place == DROP_INTO)
    piena_layers_move (editor, layer, held->layer, piena_layer_get_children (held->layer)->len);
  else
    piena_layers_move (editor, layer, piena_layer_get_parent (held->layer),
                       piena_layer_get_position (held->layer) + (place == DROP_ABOVE));
  return TRUE;
}

static void
piena_layer_row_finalize (GObject *object)
{
  g_object_unref (PIENA_LAYER_ROW (object)->page);
  g_object_unref (PIENA_LAYER_ROW (object)->layer);
  G_OBJECT_CLASS (piena_layer_row_parent_class)->finalize (object);
}

static void
piena_layer_row_class_init (PienaLayerRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_layer_row_finalize;
  g_signal_new ("fold-clicked", PIENA_TYPE_LAYER_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/layers/layer-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaLayerRow, fold);
  gtk_widget_class_bind_template_child (widget_class, PienaLayerRow, icon);
  gtk_widget_class_bind_template_child (widget_class, PienaLayerRow, name);
  gtk_widget_class_bind_template_child (widget_class, PienaLayerRow, entry);
  gtk_widget_class_bind_template_child (widget_class, PienaLayerRow, depth);
  gtk_widget_class_bind_template_child (widget_class, PienaLayerRow, eye);
  gtk_widget_class_bind_template_child (widget_class, PienaLayerRow, lock);
  gtk_widget_class_bind_template_callback (widget_class, toggle_folded);
  gtk_widget_class_bind_template_callback (widget_class, toggle_visible);
  gtk_widget_class_bind_template_callback (widget_class, toggle_locked);
  gtk_widget_class_bind_template_callback (widget_class, accept_name);
  gtk_widget_class_bind_template_callback (widget_class, entry_left);
  gtk_widget_class_bind_template_callback (widget_class, entry_key_pressed);
}

static void
piena_layer_row_init (PienaLayerRow *self)
{
  GtkDragSource *source = gtk_drag_source_new ();
  GtkDropTarget *target = gtk_drop_target_new (PIENA_TYPE_LAYER, GDK_ACTION_MOVE);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drag_source_set_actions (source, GDK_ACTION_MOVE);
  g_signal_connect_swapped (source, "prepare", G_CALLBACK (drag_prepared), self);
  g_signal_connect_swapped (target, "motion", G_CALLBACK (drag_hovered), self);
  g_signal_connect_swapped (target, "leave", G_CALLBACK (drag_left), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (dropped), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (source));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

static void
show_colour (PienaLayerRow *self)
{
  piena_colour_dot_set (self->dot, piena_layer_get_info (self->layer)->region.colour);
}

static void
add_colour_dot (PienaLayerRow *self)
{
  self->dot = piena_colour_dot_new (0, DOT_SIZE);
  gtk_widget_set_margin_start (self->dot, gtk_widget_get_margin_start (self->icon));
  gtk_widget_insert_after (self->dot, gtk_widget_get_parent (self->icon), self->icon);
  gtk_widget_set_visible (self->icon, FALSE);
  g_signal_connect_object (piena_page_get_history (self->page), "changed", G_CALLBACK (show_colour), self,
                           G_CONNECT_SWAPPED);
  show_colour (self);
}

GtkWidget *
piena_layer_row_new (PienaPage *page, PienaLayer *layer)
{
  PienaLayerRow *self = g_object_new (PIENA_TYPE_LAYER_ROW, NULL);

  self->page = g_object_ref (page);
  self->layer = g_object_ref (layer);
  show_icon (self);
  gtk_widget_set_visible (self->fold, piena_layer_get_layer_type (layer) == PIENA_LAYER_GROUP);
  if (piena_layer_is_region (layer))
    add_colour_dot (self);
  follow_property (self, "notify::name", show_name);
  follow_property (self, "notify::visible", show_visible);
  follow_property (self, "notify::locked", show_locked);
  return GTK_WIDGET (self);
}

PienaLayer *
piena_layer_row_get_layer (PienaLayerRow *self)
{
  return self->layer;
}
