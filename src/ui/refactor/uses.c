#include "ui/refactor/uses.h"

#include "edit/palette/elements.h"
#include "project/change/undo-stack.h"
#include "ui/art/element-picker.h"
#include "ui/files/files.h"
#include "ui/refactor/apply.h"
#include "ui/refactor/use-rows.h"
#include "ui/shell/commands.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_USES_PANEL (piena_uses_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaUsesPanel, piena_uses_panel, PIENA, USES_PANEL, GtkBox)

struct _PienaUsesPanel
{
  GtkBox parent_instance;
  PienaWindow *window;
  GtkLabel *summary;
  GtkWidget *replace;
  GtkNoSelection *rows;

  /* Both are NULL while it is hidden. */
  PienaProject *project;
  PienaUseQuery *query;
  guint n_searches; /* only the last one's result is shown */
};

G_DEFINE_FINAL_TYPE (PienaUsesPanel, piena_uses_panel, GTK_TYPE_BOX)

/* Searching */

typedef struct
{
  PienaUsesPanel *panel;
  guint number;
  PienaUseQuery *query;
  GFile *folder;
  PienaLoader *loader;
  GPtrArray *found;
} Search;

static char *
dup_summary (const PienaUseQuery *query, guint n_maps)
{
  const PienaElement *element =
      query->tiles && query->tiles->len == 1
          ? piena_map_get_element (query->map, g_array_index (query->tiles, PienaTile, 0))
          : NULL;
  g_autofree char *name = element ? piena_element_dup_label (element) : g_strdup (query->class_name);

  if (!name)
    return g_strdup_printf (
        ngettext ("%u map uses the chosen elements.", "%u maps use the chosen elements.", n_maps), n_maps);
  return g_strdup_printf (ngettext ("%u map uses “%s”.", "%u maps use “%s”.", n_maps), n_maps, name);
}

static gboolean
run_search (gpointer data, PienaProgress *progress, GError **error)
{
  Search *search = data;

  search->found = piena_use_query_search (search->query, search->folder, search->loader, progress, error);
  return search->found != NULL;
}

static void
searched (PienaWindow *window, gpointer data, const GError *error)
{
  g_autofree Search *search = data;
  g_autoptr (PienaUsesPanel) self = search->panel;
  g_autoptr (PienaUseQuery) query = search->query;
  g_autoptr (GFile) folder = search->folder;
  g_autoptr (GPtrArray) found = search->found;
  guint n_maps = 0;

  piena_loader_unref (search->loader);
  if (search->number != self->n_searches)
    return;
  for (guint i = 0; found && i < found->len; i++)
    n_maps += !((PienaFileUses *) found->pdata[i])->fault;

  g_autoptr (GListModel) rows = found ? piena_use_rows_new (found, folder) : NULL;
  g_autofree char *summary = dup_summary (query, n_maps);
  gtk_no_selection_set_model (self->rows, rows);
  gtk_label_set_text (self->summary, found ? summary : _ ("The search was cancelled."));
  gtk_widget_set_sensitive (self->replace, n_maps > 0);
}

static void
search_again (PienaUsesPanel *self)
{
  if (!self->query || piena_jobs_are_closing (self->window))
    return;

  Search search = { g_object_ref (self), ++self->n_searches, g_atomic_rc_box_acquire (self->query),
                    g_object_ref (piena_project_get_folder (self->project)),
                    piena_projects_new_loader (NULL) };
  gtk_label_set_text (self->summary, _ ("Searching…"));
  gtk_widget_set_sensitive (self->replace, FALSE);
  piena_job_run (self->window, _ ("Finding uses…"), run_search, searched, g_memdup2 (&search, sizeof search));
}

static void
forget (PienaUsesPanel *self)
{
  if (self->project)
    g_signal_handlers_disconnect_by_data (piena_project_get_undo_stack (self->project), self);
  g_clear_object (&self->project);
  g_clear_pointer (&self->query, piena_use_query_unref);
  self->n_searches++;
}

static void
hide (PienaUsesPanel *self)
{
  forget (self);
  gtk_no_selection_set_model (self->rows, NULL);
  piena_window_set_panel_visible (self->window, GTK_WIDGET (self), FALSE);
}

/* Takes @query. */
static void
find (PienaWindow *window, PienaProject *project, PienaUseQuery *query)
{
  PienaUsesPanel *self = piena_window_get_feature (window, PIENA_TYPE_USES_PANEL);

  forget (self);
  self->project = g_object_ref (project);
  self->query = query;
  g_signal_connect_object (piena_project_get_undo_stack (project), "changed", G_CALLBACK (search_again), self,
                           G_CONNECT_SWAPPED);
  gtk_no_selection_set_model (self->rows, NULL);
  piena_window_set_panel_visible (window, GTK_WIDGET (self), TRUE);
  piena_window_show_panel (window, GTK_WIDGET (self));
  search_again (self);
}

static PienaProject *
get_project (PienaPage *page)
{
  return page && piena_document_get_file (piena_page_get_document (page))
             ? piena_document_get_project (piena_page_get_document (page))
             : NULL;
}

void
piena_refactor_find_elements (PienaPage *page)
{
  g_autoptr (GArray) tiles = piena_map_list_with_facings (
      piena_page_get_map (page), piena_editor_get_tiles (piena_page_get_editor (page)));

  if (get_project (page))
    find (piena_page_get_window (page), get_project (page),
          piena_use_query_new_for_elements (piena_page_get_document (page), tiles));
}

/* The docks show only beside a map. */
void
piena_refactor_find_class (PienaWindow *window, const char *class_name)
{
  PienaProject *project = piena_window_get_project (window);
  g_autoptr (PienaProjectMap) first = project && !piena_window_get_page (window)
                                          ? g_list_model_get_item (piena_project_get_maps (project), 0)
                                          : NULL;

  if (first)
    piena_files_open (window, piena_project_map_get_file (first), NULL, NULL);
  if (project)
    find (window, project, piena_use_query_new_for_class (class_name));
}

/* Replacing */

static PienaProjectChange *
change_new (PienaUsesPanel *self)
{
  PienaProjectChange *change = piena_project_change_new (self->project, _ ("Replace Uses"));

  piena_project_change_set_note (change, _ ("All uses in these files are replaced, also on locked layers."));
  return change;
}

static void
element_picked (gpointer panel, const GArray *tiles)
{
  PienaUsesPanel *self = panel;
  PienaPage *page = piena_window_get_page (self->window);

  if (!self->query || self->query->class_name || get_project (page) != self->project)
    return;

  g_autoptr (PienaProjectChange) change = change_new (self);
  g_autoptr (PienaUseQuery) replacement =
      piena_use_query_new_for_elements (piena_page_get_document (page), tiles);
  g_autoptr (GError) error = NULL;
  if (piena_project_change_replace_elements (change, self->query, replacement, &error))
    piena_refactor_apply (self->window, NULL, g_steal_pointer (&change), NULL, NULL);
  else
    piena_prompt_error (GTK_WIDGET (self), _ ("The uses could not be replaced"), error);
}

static void
class_picked (GtkWidget *dialog, GtkDropDown *choice)
{
  PienaWindow *window = PIENA_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (dialog)));
  PienaUsesPanel *self = piena_window_get_feature (window, PIENA_TYPE_USES_PANEL);

  if (!self->query || !self->query->class_name)
    return;

  PienaProjectChange *change = change_new (self);
  piena_project_change_replace_class (
      change, self->query->class_name,
      gtk_string_object_get_string (gtk_drop_down_get_selected_item (choice)));
  piena_refactor_apply (window, NULL, change, NULL, NULL);
}

static void
pick_class (PienaUsesPanel *self)
{
  const PienaDefinitions *own = piena_project_get_definitions (self->project),
                         *sets[] = { own, piena_definitions_get_built_in () };
  GtkStringList *names = gtk_string_list_new (NULL);
  PienaForm *form = piena_form_new ();

  for (guint i = 0; i < G_N_ELEMENTS (sets); i++)
    for (guint j = 0; j < sets[i]->classes->len; j++)
      {
        const PienaClass *class = sets[i]->classes->pdata[j];

        if (class == piena_definitions_find_class (own, class->name)
            && class != piena_definitions_find_class (own, self->query->class_name))
          gtk_string_list_append (names, class->name);
      }

  GtkWidget *choice =
      piena_form_add (form, _ ("Class"), _ ("The class that they get; they keep their values"),
                      gtk_drop_down_new (G_LIST_MODEL (names), NULL));
  PienaDialog *dialog = piena_dialog_new (_ ("Replace Uses With"), _ ("_Replace"), GTK_WIDGET (form));
  gtk_window_set_default_size (GTK_WINDOW (dialog), 320, -1);
  g_signal_connect (dialog, "accepted", G_CALLBACK (class_picked), choice);
  piena_dialog_present (dialog, GTK_WIDGET (self));
}

static void
replace (PienaUsesPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);

  if (self->query->class_name)
    pick_class (self);
  else if (get_project (page) == self->project)
    piena_pick_elements (page,
                         &(PienaPick){ _ ("Replace Uses With"), _ ("_Replace"), .func = element_picked },
                         GTK_WIDGET (self));
  else
    piena_window_say (self->window, _ ("Go to a saved map of the project to choose the replacement."));
}

/* The panel */

static void
go_to_row (PienaUsesPanel *self, guint position)
{
  g_autoptr (GtkTreeListRow) row = g_list_model_get_item (G_LIST_MODEL (self->rows), position);

  piena_use_row_go_to (row, self->window, self->query);
}

static void
project_changed (PienaUsesPanel *self)
{
  if (self->project && self->project != piena_window_get_project (self->window))
    hide (self);
}

static void
piena_uses_panel_dispose (GObject *object)
{
  forget (PIENA_USES_PANEL (object));
  G_OBJECT_CLASS (piena_uses_panel_parent_class)->dispose (object);
}

static void
piena_uses_panel_class_init (PienaUsesPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = piena_uses_panel_dispose;
}

static GtkWidget *
add_button (PienaUsesPanel *self, GtkWidget *bar, GtkWidget *button, void (*func) (PienaUsesPanel *))
{
  gtk_box_append (GTK_BOX (bar), button);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (func), self);
  return button;
}

static void
piena_uses_panel_init (PienaUsesPanel *self)
{
  GtkWidget *bar = g_object_new (GTK_TYPE_BOX, "spacing", 2, "margin-start", 4, "margin-end", 4, "margin-top",
                                 4, "margin-bottom", 4, NULL);

  self->summary = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "margin-start", 6, "margin-end",
                                6, "margin-top", 4, "margin-bottom", 4, NULL);
  self->rows = gtk_no_selection_new (NULL);
  self->replace = add_button (self, bar,
                              g_object_new (GTK_TYPE_BUTTON, "label", _ ("Replace…"), "hexpand", TRUE,
                                            "halign", GTK_ALIGN_START, "tooltip-text",
                                            _ ("Replace the uses in all these maps"), NULL),
                              replace);
  add_button (self, bar, piena_icon_button_new ("view-refresh-symbolic", _ ("Search Again")), search_again);
  add_button (self, bar, piena_icon_button_new ("window-close-symbolic", _ ("Close the List of Uses")), hide);

  GtkWidget *list = gtk_list_view_new (GTK_SELECTION_MODEL (self->rows), piena_use_row_factory_new ());
  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (list), TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Maps with uses"),
                                  -1);
  g_signal_connect_swapped (list, "activate", G_CALLBACK (go_to_row), self);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->summary));
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "vexpand", TRUE,
                                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  gtk_box_append (GTK_BOX (self), bar);
}

/* The class of the first selected object, or NULL. */
static const char *
get_selected_class (PienaPage *page)
{
  const GArray *ids = page ? piena_editor_get_objects (piena_page_get_editor (page)) : NULL;
  const PienaObject *object =
      ids && ids->len ? piena_map_get_object (piena_page_get_map (page), g_array_index (ids, guint, 0))
                      : NULL;

  return object ? piena_object_get_class (object,
                                          piena_map_get_element (piena_page_get_map (page), object->tile))
                : NULL;
}

static gboolean
has_class (PienaPage *page)
{
  return get_selected_class (page) != NULL;
}

static gboolean
never (PienaWindow *window)
{
  return FALSE;
}

static void
find_selected_class (PienaWindow *window, PienaPage *page)
{
  piena_refactor_find_class (window, get_selected_class (page));
}

void
piena_uses_attach (PienaWindow *window)
{
  static const PienaCommand command = {
    "find-class-uses",
    N_ ("Find Objects of This Cl_ass"),
    "project.find canvas.objects",
    NULL,
    find_selected_class,
    has_class,
    .flags = PIENA_COMMAND_NEEDS_PROJECT,
    .enabled_without_map = never,
  };
  PienaUsesPanel *self = g_object_new (PIENA_TYPE_USES_PANEL, NULL);

  self->window = window;
  piena_window_add_feature (window, self);
  piena_commands_add (window, &command, 1);
  piena_window_add_panel (window, PIENA_DOCK_LOWER_RIGHT, GTK_WIDGET (self), _ ("Uses"));
  hide (self);
  piena_window_follow (window, "project-changed", G_CALLBACK (project_changed), self);
}
