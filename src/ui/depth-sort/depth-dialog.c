#include "ui/depth-sort/depth-dialog.h"

#include "ui/shell/commands.h"
#include "ui/shell/edits.h"
#include "ui/widgets/dialog.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_DEPTH_DIALOG (piena_depth_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PienaDepthDialog, piena_depth_dialog, PIENA, DEPTH_DIALOG, PienaDialog)

struct _PienaDepthDialog
{
  PienaDialog parent_instance;
  GtkWidget *list;
  PienaPage *page;
  GArray *layers; /* the id of the layer that each check box stands for */
};

G_DEFINE_FINAL_TYPE (PienaDepthDialog, piena_depth_dialog, PIENA_TYPE_DIALOG)

/* Top first, as the layers panel has them. */
static GPtrArray *
list_sortable (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GPtrArray *sortable = g_ptr_array_new ();

  for (guint i = layers->len; i-- > 0;)
    {
      PienaLayerType type = piena_layer_get_layer_type (layers->pdata[i]);

      if (type == PIENA_LAYER_TILES || type == PIENA_LAYER_OBJECTS)
        g_ptr_array_add (sortable, layers->pdata[i]);
    }
  return sortable;
}

static gboolean
is_sorted (PienaLayer *layer)
{
  return piena_layer_get_info (layer)->sort == PIENA_SORT_DEPTH;
}

static void
accepted (PienaDialog *dialog)
{
  PienaDepthDialog *self = PIENA_DEPTH_DIALOG (dialog);
  PienaMap *map = piena_page_get_map (self->page);
  PienaHistory *history = piena_page_open_edit (self->page, _ ("Sort by Depth"), PIENA_INTERRUPTING);
  GtkWidget *check = gtk_widget_get_first_child (self->list);

  for (guint i = 0; check; i++, check = gtk_widget_get_next_sibling (check))
    {
      PienaLayer *layer = piena_map_get_layer (map, g_array_index (self->layers, guint, i));
      gboolean wanted = gtk_check_button_get_active (GTK_CHECK_BUTTON (check));

      if (!layer || wanted == is_sorted (layer))
        continue;

      PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));
      info->sort = wanted ? PIENA_SORT_DEPTH : PIENA_SORT_PLAIN;
      piena_edit_set_layer_info (history, layer, info);
    }
  piena_history_commit (history);
}

static void
finalize (GObject *object)
{
  g_array_unref (PIENA_DEPTH_DIALOG (object)->layers);
  G_OBJECT_CLASS (piena_depth_dialog_parent_class)->finalize (object);
}

static void
piena_depth_dialog_class_init (PienaDepthDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  PIENA_DIALOG_CLASS (klass)->accepted = accepted;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/depth-sort/depth-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaDepthDialog, list);
}

static void
piena_depth_dialog_init (PienaDepthDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->layers = g_array_new (FALSE, FALSE, sizeof (guint));
}

static GtkWidget *
make_check (PienaLayer *layer, gboolean active)
{
  const char *name = piena_layer_get_info (layer)->name;
  const char *group = piena_layer_get_info (piena_layer_get_parent (layer))->name;
  gboolean is_in_group = piena_layer_get_parent (piena_layer_get_parent (layer)) != NULL;
  g_autofree char *text = g_strconcat (is_in_group ? group : "", is_in_group ? " › " : "",
                                       *name ? name : _ ("Unnamed layer"), NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 44, "margin-start", 4, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, "active", active, "tooltip-text",
                                   _ ("Sort this layer by depth"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  return check;
}

static gboolean
has_layers (PienaPage *page)
{
  g_autoptr (GPtrArray) layers = list_sortable (piena_page_get_map (page));

  return layers->len > 0;
}

static void
present (PienaWindow *window, PienaPage *page)
{
  PienaDepthDialog *self = g_object_new (PIENA_TYPE_DEPTH_DIALOG, NULL);
  g_autoptr (GPtrArray) layers = list_sortable (piena_page_get_map (page));
  gboolean has_sorted = FALSE;

  self->page = page;
  for (guint i = 0; i < layers->len; i++)
    has_sorted |= is_sorted (layers->pdata[i]);

  /* For a map that has no depth yet, it proposes all but the ground. */
  for (guint i = 0; i < layers->len; i++)
    {
      gboolean is_ground =
          i > 0 && i + 1 == layers->len && piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_TILES;
      guint id = piena_layer_get_id (layers->pdata[i]);

      g_array_append_val (self->layers, id);
      gtk_box_append (GTK_BOX (self->list),
                      make_check (layers->pdata[i], has_sorted ? is_sorted (layers->pdata[i]) : !is_ground));
    }
  piena_dialog_present (PIENA_DIALOG (self), GTK_WIDGET (window));
}

void
piena_depth_sort_attach (PienaWindow *window)
{
  static const PienaCommand command = { "sort-by-depth", N_ ("_Sort by Depth…"), "layer.state",
                                        .run = present, has_layers };

  piena_commands_add (window, &command, 1);
}
