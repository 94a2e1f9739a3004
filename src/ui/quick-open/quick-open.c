#include "ui/quick-open/quick-open.h"

#include "project/search.h"
#include "ui/files/files.h"
#include "ui/shell/commands.h"
#include "ui/thumbnails/thumbnails.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define MAX_RESULTS 60
#define PAGE_ROWS 8
#define PICTURE_WIDTH 44
#define INDEX_DELAY 200 /* milliseconds between searches while maps are being read */

#define PIENA_TYPE_QUICK_OPEN (piena_quick_open_get_type ())
G_DECLARE_FINAL_TYPE (PienaQuickOpen, piena_quick_open, PIENA, QUICK_OPEN, PienaDialog)

struct _PienaQuickOpen
{
  PienaDialog parent_instance;
  GtkWidget *entry, *status;
  GtkListBox *list;
  GtkScrolledWindow *scroller;
  PienaWindow *window;
  PienaProject *project; /* or NULL */
  GListModel *maps;      /* the project's, and then one for each other tab */
  GHashTable *pages;     /* from those others to their PienaPage */
  GArray *results;       /* a PienaSearchHit for each row */
  guint search_source;
};

G_DEFINE_FINAL_TYPE (PienaQuickOpen, piena_quick_open, PIENA_TYPE_DIALOG)

/* NULL if there is none. */
static const PienaSearchHit *
get_selected (PienaQuickOpen *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  return row ? &g_array_index (self->results, PienaSearchHit, gtk_list_box_row_get_index (row)) : NULL;
}

static GtkWidget *
make_row (PienaQuickOpen *self, const PienaSearchHit *result)
{
  const PienaSummaryObject *object = result->object;
  const char *path = piena_project_map_get_path (result->map);
  const char *name = object ? object->name ?: object->class_name : piena_project_map_get_name (result->map);
  g_autofree char *place = !object ? g_strdup (path)
                           : object->name && object->class_name
                               ? g_strdup_printf ("%s  ·  %s  (%d, %d)", object->class_name, path,
                                                  object->cell.pie, object->cell.na)
                               : g_strdup_printf ("%s  (%d, %d)", path, object->cell.pie, object->cell.na);
  g_autofree char *whole = g_strconcat (name, " — ", place, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);
  GtkWidget *picture = object ? g_object_new (GTK_TYPE_IMAGE, "icon-name", "mark-location-symbolic",
                                              "width-request", PICTURE_WIDTH, NULL)
                              : piena_map_picture_new (PICTURE_WIDTH);
  GtkWidget *detail = g_object_new (GTK_TYPE_LABEL, "label", place, "xalign", 1.0, "hexpand", TRUE,
                                    "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, NULL);

  if (!object)
    piena_map_picture_set_file (PIENA_MAP_PICTURE (picture), piena_project_map_get_file (result->map));
  gtk_widget_add_css_class (detail, "dim-label");
  gtk_box_append (GTK_BOX (box), picture);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", name, "ellipsize",
                                               PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL));
  gtk_box_append (GTK_BOX (box), detail);
  piena_widget_set_name (row, whole);
  return row;
}

static void
select_row (PienaQuickOpen *self, int position)
{
  GtkListBoxRow *row =
      gtk_list_box_get_row_at_index (self->list, CLAMP (position, 0, MAX ((int) self->results->len - 1, 0)));
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (self->scroller);
  graphene_rect_t box;

  gtk_list_box_select_row (self->list, row);
  if (position <= 0)
    gtk_adjustment_set_value (adjustment, 0);
  else if (row && gtk_widget_compute_bounds (GTK_WIDGET (row), GTK_WIDGET (self->list), &box)
           && box.size.height > 0)
    gtk_adjustment_clamp_page (adjustment, box.origin.y, box.origin.y + box.size.height);
}

static void
search (PienaQuickOpen *self)
{
  gboolean waits = self->project && piena_project_is_indexing (self->project);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0));)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  g_clear_pointer (&self->results, g_array_unref);
  self->results =
      piena_search_maps (self->maps, gtk_editable_get_text (GTK_EDITABLE (self->entry)), MAX_RESULTS);
  for (guint i = 0; i < self->results->len; i++)
    gtk_list_box_append (self->list, make_row (self, &g_array_index (self->results, PienaSearchHit, i)));
  select_row (self, 0);
  gtk_label_set_text (GTK_LABEL (self->status),
                      waits ? _ ("Some maps are still being read.")
                      : self->results->len == 0
                          ? _ ("No map or object has those letters in its name or class.")
                      : self->results->len == MAX_RESULTS
                          ? _ ("There may be more. Type more letters, or add the name of a map.")
                      : self->project ? ""
                                      : _ ("Without a project, only the open maps are searched."));
  g_object_set (self, "can-accept", self->results->len > 0, NULL);
}

/* What the user has moved to stays selected. */
static void
search_again (gpointer data)
{
  PienaQuickOpen *self = data;
  const PienaSearchHit *old = get_selected (self);
  gboolean moved = old && old != &g_array_index (self->results, PienaSearchHit, 0);
  g_autoptr (PienaProjectMap) map = moved ? g_object_ref (old->map) : NULL;
  guint id = moved && old->object ? old->object->id : 0;

  self->search_source = 0;
  search (self);
  for (guint i = 0; i < self->results->len; i++)
    {
      const PienaSearchHit *result = &g_array_index (self->results, PienaSearchHit, i);

      if (result->map == map && (result->object ? result->object->id : 0) == id)
        select_row (self, (int) i);
    }
}

static void
search_soon (PienaQuickOpen *self)
{
  self->search_source = self->search_source ?: g_timeout_add_once (INDEX_DELAY, search_again, self);
}

static gboolean
step (GtkWidget *widget, GVariant *arguments, gpointer rows)
{
  PienaQuickOpen *self = PIENA_QUICK_OPEN (widget);
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  select_row (self, row ? gtk_list_box_row_get_index (row) + GPOINTER_TO_INT (rows) : 0);
  return GDK_EVENT_STOP;
}

static void
accepted (PienaDialog *dialog)
{
  PienaQuickOpen *self = PIENA_QUICK_OPEN (dialog);
  const PienaSearchHit *result = get_selected (self);
  PienaPage *page = result ? g_hash_table_lookup (self->pages, result->map) : NULL;
  guint id = result && result->object ? result->object->id : 0;

  /* That one shows the object's values. */
  if (id)
    piena_window_show_first_panel (self->window, PIENA_DOCK_LEFT);

  /* A map stays behind while a dialog shows. */
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  if (result && !page)
    piena_files_show_object (self->window, piena_project_map_get_file (result->map), id);
  else if (page && piena_page_is_open (page))
    {
      piena_window_set_page (self->window, page);
      if (id)
        piena_page_show_object (page, id);
    }
}

static void
piena_quick_open_dispose (GObject *object)
{
  PienaQuickOpen *self = PIENA_QUICK_OPEN (object);

  g_clear_handle_id (&self->search_source, g_source_remove);
  G_OBJECT_CLASS (piena_quick_open_parent_class)->dispose (object);
  g_clear_object (&self->project);
  g_clear_object (&self->maps);
  g_clear_pointer (&self->pages, g_hash_table_unref);
  g_clear_pointer (&self->results, g_array_unref);
}

static void
piena_quick_open_class_init (PienaQuickOpenClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = piena_quick_open_dispose;
  PIENA_DIALOG_CLASS (klass)->accepted = accepted;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/quick-open/quick-open.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaQuickOpen, entry);
  gtk_widget_class_bind_template_child (widget_class, PienaQuickOpen, status);
  gtk_widget_class_bind_template_child (widget_class, PienaQuickOpen, list);
  gtk_widget_class_bind_template_child (widget_class, PienaQuickOpen, scroller);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_activate_default);
}

static void
piena_quick_open_init (PienaQuickOpen *self)
{
  static const struct
  {
    const char *keys;
    int rows;
  } steps[] = {
    { "Down KP_Down", 1 }, { "Up KP_Up", -1 }, { "Page_Down", PAGE_ROWS }, { "Page_Up", -PAGE_ROWS }
  };
  GtkShortcutController *keys = piena_shortcuts_new (GTK_WIDGET (self), GTK_PHASE_CAPTURE);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->pages = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    piena_shortcuts_add (keys, steps[i].keys,
                         gtk_callback_action_new (step, GINT_TO_POINTER (steps[i].rows), NULL), NULL);
}

/* An untitled map is listed as a file with its title. */
static void
add_page (PienaQuickOpen *self, GListStore *others, PienaPage *page)
{
  PienaDocument *document = piena_page_get_document (page);
  GFile *own = piena_document_get_file (document);

  if (own && self->project && piena_project_find_map (self->project, own))
    return;

  g_autoptr (GFile) file =
      own ? g_object_ref (own) : g_file_new_build_filename ("/", piena_document_get_title (document), NULL);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (PienaProjectMap) map = piena_project_map_new (folder, file);
  g_autoptr (PienaSummary) summary = piena_summary_new (piena_page_get_map (page), NULL);
  piena_project_map_set_summary (map, summary);
  g_list_store_append (others, map);
  g_hash_table_insert (self->pages, map, g_object_ref (page));
}

static void
quick_open (PienaWindow *window, PienaPage *page)
{
  PienaQuickOpen *self = g_object_new (PIENA_TYPE_QUICK_OPEN, NULL);
  g_autoptr (GListStore) others = g_list_store_new (PIENA_TYPE_PROJECT_MAP);
  GListStore *lists = g_list_store_new (G_TYPE_LIST_MODEL);

  self->window = window;
  if (g_set_object (&self->project, piena_window_get_project (window)))
    {
      g_list_store_append (lists, piena_project_get_maps (self->project));
      g_signal_connect_object (self->project, "map-indexed", G_CALLBACK (search_soon), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (self->project, "notify::indexing", G_CALLBACK (search_soon), self,
                               G_CONNECT_SWAPPED);
    }
  for (guint i = 0; i < piena_window_count_pages (window); i++)
    add_page (self, others, piena_window_get_nth_page (window, i));
  g_list_store_append (lists, others);
  self->maps = G_LIST_MODEL (gtk_flatten_list_model_new (G_LIST_MODEL (lists)));
  search (self);
  piena_dialog_present (PIENA_DIALOG (self), piena_window_get_content (window));
  gtk_widget_grab_focus (self->entry);
}

static gboolean
has_project (PienaWindow *window)
{
  return piena_window_get_project (window) != NULL;
}

void
piena_quick_open_attach (PienaWindow *window)
{
  static const PienaCommand command = { "quick-open",
                                        N_ ("_Go to Map or Object…"),
                                        "project.maps",
                                        "<Control><Shift>o",
                                        quick_open,
                                        .flags = PIENA_COMMAND_READS,
                                        .enabled_without_map = has_project };

  piena_commands_add (window, &command, 1);
}
