#include "ui/prefabs/prefabs-panel.h"

#include "edit/editor/prefabs.h"
#include "ui/files/files.h"
#include "ui/prefabs/following.h"
#include "ui/shell/edits.h"
#include "ui/thumbnails/thumbnails.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define PICTURE_WIDTH 72

#define PIENA_TYPE_PREFABS_PANEL (piena_prefabs_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaPrefabsPanel, piena_prefabs_panel, PIENA, PREFABS_PANEL, GtkBox)

struct _PienaPrefabsPanel
{
  GtkBox parent_instance;
  PienaWindow *window;
  GtkFilterListModel *prefabs; /* of PienaProjectMap; the list owns it */
};

G_DEFINE_FINAL_TYPE (PienaPrefabsPanel, piena_prefabs_panel, GTK_TYPE_BOX)

static PienaWindow *
get_window (GtkWidget *widget)
{
  return PIENA_PREFABS_PANEL (gtk_widget_get_ancestor (widget, PIENA_TYPE_PREFABS_PANEL))->window;
}

/* The brush places it, as it does any stamp. */
static void
choose (GtkWidget *button, PienaProjectMap *entry)
{
  PienaWindow *window = get_window (button);
  PienaPage *page = piena_window_get_page (window);

  if (!page || !piena_page_prepare_edit (page, PIENA_UNLESS_BUSY))
    return;

  g_autoptr (PienaPrefab) prefab = piena_page_load_prefab (page, piena_project_map_get_file (entry));
  if (!prefab->map)
    {
      gboolean is_own = prefab->has_circle
                        && piena_file_is_prefab (piena_document_get_file (piena_page_get_document (page)));
      g_autoptr (GError) error = g_error_new_literal (
          G_IO_ERROR, G_IO_ERROR_FAILED,
          is_own ? _ ("A prefab cannot contain itself, not even by way of another prefab.") : prefab->fault);

      piena_prompt_error (GTK_WIDGET (page), _ ("The prefab cannot be placed here"), error);
      return;
    }

  g_autoptr (PienaMap) stamp =
      piena_fragment_new_instance (prefab, piena_map_get_grid (piena_page_get_map (page)));
  piena_editor_set_stamp (piena_page_get_editor (page), stamp);
  piena_toolbox_set_tool_id (piena_page_get_toolbox (page), "brush");
  gtk_widget_grab_focus (GTK_WIDGET (piena_page_get_canvas (page)));
}

static void
open_prefab (GtkWidget *button, PienaProjectMap *entry)
{
  piena_files_open (get_window (button), piena_project_map_get_file (entry), NULL, NULL);
}

static GtkWidget *
make_row (gpointer entry, gpointer data)
{
  g_autofree char *name = piena_prefab_dup_name (piena_project_map_get_file (entry));
  g_autofree char *place_name = g_strdup_printf (_ ("Place the prefab “%s”"), name);
  g_autofree char *edit_name = g_strdup_printf (_ ("Edit the prefab “%s”"), name);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4),
            *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *picture = piena_map_picture_new (PICTURE_WIDTH);
  GtkWidget *place =
      g_object_new (GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, "hexpand", TRUE, NULL);
  GtkWidget *edit = piena_icon_button_new ("document-edit-symbolic", edit_name);

  piena_map_picture_set_file (PIENA_MAP_PICTURE (picture), piena_project_map_get_file (entry));
  gtk_box_append (GTK_BOX (content), picture);
  gtk_box_append (GTK_BOX (content),
                  g_object_new (GTK_TYPE_LABEL, "label", name, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  piena_widget_set_name (place, place_name);
  gtk_widget_set_valign (edit, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (box), place);
  gtk_box_append (GTK_BOX (box), edit);
  g_signal_connect_object (place, "clicked", G_CALLBACK (choose), entry, 0);
  g_signal_connect_object (edit, "clicked", G_CALLBACK (open_prefab), entry, 0);
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, "focusable", FALSE, NULL);
}

static gboolean
is_prefab (gpointer entry, gpointer data)
{
  return piena_file_is_prefab (piena_project_map_get_file (entry));
}

static void
piena_prefabs_panel_class_init (PienaPrefabsPanelClass *klass)
{
}

static void
piena_prefabs_panel_init (PienaPrefabsPanel *self)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  g_autoptr (GtkFilterListModel) prefabs =
      gtk_filter_list_model_new (NULL, GTK_FILTER (gtk_custom_filter_new (is_prefab, NULL, NULL)));

  self->prefabs = prefabs;
  gtk_list_box_bind_model (GTK_LIST_BOX (list), G_LIST_MODEL (prefabs), make_row, NULL, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("The project’s prefabs"), -1);
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                                GTK_POLICY_NEVER, "hexpand", TRUE, "vexpand", TRUE, NULL));
}

static void
show_if_any (PienaPrefabsPanel *self)
{
  piena_window_set_panel_visible (self->window, GTK_WIDGET (self),
                                  g_list_model_get_n_items (G_LIST_MODEL (self->prefabs)) > 0);
}

static void
show_project (PienaPrefabsPanel *self)
{
  PienaProject *project = piena_window_get_project (self->window);

  gtk_filter_list_model_set_model (self->prefabs, project ? piena_project_get_maps (project) : NULL);
}

void
piena_prefabs_panel_attach (PienaWindow *window)
{
  PienaPrefabsPanel *self = g_object_new (PIENA_TYPE_PREFABS_PANEL, NULL);

  self->window = window;
  piena_window_add_panel (window, PIENA_DOCK_LOWER_RIGHT, GTK_WIDGET (self), _ ("Prefabs"));
  show_if_any (self);
  g_signal_connect_object (self->prefabs, "items-changed", G_CALLBACK (show_if_any), self, G_CONNECT_SWAPPED);
  piena_window_follow (window, "project-changed", G_CALLBACK (show_project), self);
}
