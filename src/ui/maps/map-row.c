#include "ui/maps/map-row.h"

#include "ui/thumbnails/thumbnails.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>
#include <string.h>

#define PICTURE_WIDTH 72
#define SHORT_NAME 16 /* bytes that fit in any panel, and so need no tooltip */

struct _PienaMapRow
{
  GtkBox parent_instance;
  PienaWindow *window;
  PienaMapRows *rows;
  GObject *item;
  GtkWidget *arrow, *picture, *name, *problems, *icon, *count;
};

G_DEFINE_FINAL_TYPE (PienaMapRow, piena_map_row, GTK_TYPE_BOX)

static void
piena_map_row_finalize (GObject *object)
{
  g_clear_object (&PIENA_MAP_ROW (object)->item);
  g_object_unref (PIENA_MAP_ROW (object)->rows);
  G_OBJECT_CLASS (piena_map_row_parent_class)->finalize (object);
}

static void
piena_map_row_class_init (PienaMapRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_map_row_finalize;
}

static void
piena_map_row_init (PienaMapRow *self)
{
  GtkWidget *texts = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                   GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);

  self->arrow = g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  self->icon = g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                             "pixel-size", 12, NULL);
  self->picture = piena_map_picture_new (PICTURE_WIDTH);
  self->name = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                             "single-line-mode", TRUE, NULL);
  self->count = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  self->problems = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  gtk_widget_add_css_class (self->problems, "map-problems");
  gtk_box_set_spacing (GTK_BOX (self), 6);
  gtk_box_append (GTK_BOX (self->problems), self->icon);
  gtk_box_append (GTK_BOX (self->problems), self->count);
  gtk_box_append (GTK_BOX (texts), self->name);
  gtk_box_append (GTK_BOX (texts), self->problems);
  gtk_box_append (GTK_BOX (self), self->arrow);
  gtk_box_append (GTK_BOX (self), self->picture);
  gtk_box_append (GTK_BOX (self), texts);
}

PienaMapRow *
piena_map_row_new (PienaWindow *window, PienaMapRows *rows)
{
  PienaMapRow *self = g_object_new (PIENA_TYPE_MAP_ROW, NULL);

  self->window = window;
  self->rows = g_object_ref (rows);
  return self;
}

/* NULL if it has none. */
static char *
describe_problems (const PienaSummary *summary)
{
  if (!summary || summary->n_errors + summary->n_warnings == 0)
    return NULL;
  if (summary->fault)
    return g_strdup (_ ("Cannot be read"));

  guint count = summary->n_errors + summary->n_warnings;
  return g_strdup_printf (ngettext ("%u problem", "%u problems", count), count);
}

static void
describe (PienaMapRow *self, const char *name, const char *description)
{
  GtkWidget *row = gtk_widget_get_parent (GTK_WIDGET (self));

  if (row)
    gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                    GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
}

static void
show_map (PienaMapRow *self, PienaProjectMap *map)
{
  GFile *file = piena_project_map_get_file (map);
  const PienaSummary *summary = piena_project_map_get_summary (map);
  PienaDocument *document = piena_projects_find_document (file);
  PienaPage *page = piena_window_get_page (self->window);
  gboolean is_unsaved = document && piena_document_is_modified (document);
  const char *path = piena_project_map_get_path (map);

  /* A map and its copy for Tiled differ only in the extension. */
  const char *name = g_str_has_suffix (path, piena_formats ()[0]->map_extensions[0])
                         ? piena_project_map_get_name (map)
                     : strchr (path, '/') ? strrchr (path, '/') + 1
                                          : path;
  g_autofree char *title = g_strconcat (is_unsaved ? "• " : "", name, NULL);
  g_autofree char *problems = describe_problems (summary);
  g_autoptr (GString) tooltip = g_string_new (path);

  if (document)
    g_string_append_printf (tooltip, "\n%s",
                            is_unsaved ? _ ("Open, with unsaved changes") : _ ("Open in a tab"));
  if (problems)
    g_string_append_printf (tooltip, "\n%s", summary->fault ?: problems);

  g_autofree char *text = g_utf8_make_valid (tooltip->str, -1);
  gtk_label_set_text (GTK_LABEL (self->name), title);
  gtk_label_set_text (GTK_LABEL (self->count), problems ?: "");
  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), summary && summary->n_errors
                                                            ? "dialog-error-symbolic"
                                                            : "dialog-warning-symbolic");
  gtk_widget_set_css_classes (self->icon,
                              (const char *[]){ summary && summary->n_errors ? "error" : "warning", NULL });
  gtk_widget_set_visible (self->problems, problems != NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), problems || strlen (name) > SHORT_NAME ? text : NULL);
  gtk_widget_set_css_classes (
      GTK_WIDGET (self),
      (const char *[]){ "map", document ? "open" : NULL,
                        page && piena_page_get_document (page) == document ? "current" : NULL, NULL });
  describe (self, name, text);
}

static void
show_folder (PienaMapRow *self, const char *path)
{
  PienaProject *project = piena_window_get_project (self->window);
  const char *name = *path || !project ? path : piena_project_get_title (project);
  gboolean folded = piena_map_rows_is_folded (self->rows, path);

  gtk_label_set_text (GTK_LABEL (self->name), name);
  gtk_image_set_from_icon_name (GTK_IMAGE (self->arrow), folded ? "pan-end-symbolic" : "pan-down-symbolic");
  gtk_widget_set_visible (self->problems, FALSE);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), strlen (name) > SHORT_NAME ? name : NULL);
  gtk_widget_set_css_classes (GTK_WIDGET (self), (const char *[]){ "folder", NULL });
  describe (self, name, folded ? _ ("Folder, folded") : _ ("Folder"));
}

void
piena_map_row_update (PienaMapRow *self)
{
  if (PIENA_IS_PROJECT_MAP (self->item))
    show_map (self, PIENA_PROJECT_MAP (self->item));
  else if (self->item)
    show_folder (self, gtk_string_object_get_string (GTK_STRING_OBJECT (self->item)));
}

void
piena_map_row_set_item (PienaMapRow *self, gpointer item)
{
  gboolean is_map = PIENA_IS_PROJECT_MAP (item);

  if (self->item)
    g_signal_handlers_disconnect_by_data (self->item, self);
  g_set_object (&self->item, item);
  if (is_map)
    g_signal_connect_object (item, "notify::summary", G_CALLBACK (piena_map_row_update), self,
                             G_CONNECT_SWAPPED);
  piena_map_picture_set_file (PIENA_MAP_PICTURE (self->picture),
                              is_map ? piena_project_map_get_file (item) : NULL);
  gtk_widget_set_visible (self->picture, is_map);
  gtk_widget_set_visible (self->arrow, !is_map);
  piena_map_row_update (self);
}

gpointer
piena_map_row_get_item (PienaMapRow *self)
{
  return self->item;
}
