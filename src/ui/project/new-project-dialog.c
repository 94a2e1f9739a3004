#include "ui/project/new-project-dialog.h"

#include "formats/project/project-file.h"
#include "ui/files/files.h"
#include "ui/project/place-form.h"
#include "ui/start/recent.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

typedef struct
{
  PienaWindow *window;
  PienaDialog *dialog;
  PienaPlaceForm *form;
  GtkCheckButton *own_folder;
  PienaNewProjectFunc func;
  gpointer data;
} Request;

PienaProject *
piena_new_project_create (PienaWindow *window, GFile *file)
{
  g_autoptr (GError) error = NULL;
  PienaProject *project = piena_project_create (file, &error);

  if (!project)
    {
      piena_prompt_error (GTK_WIDGET (window), _ ("The project could not be made"), error);
      return NULL;
    }

  g_autofree char *message =
      g_strdup_printf (_ ("Made the project “%s”."), piena_project_get_title (project));
  piena_window_set_opened_project (window, project);
  piena_recent_add_project (project);
  piena_window_say (window, message);
  return project;
}

static GFile *
dup_file (const Request *request, const char *name)
{
  g_autoptr (GFile) folder = piena_place_form_dup_folder (request->form);
  g_autofree char *file_name = g_strconcat (name, PIENA_PROJECT_EXTENSION, NULL);
  g_autofree char *path =
      g_build_filename (gtk_check_button_get_active (request->own_folder) ? name : "", file_name, NULL);

  return g_file_resolve_relative_path (folder, path);
}

static void
update (Request *request)
{
  g_autofree char *name = piena_place_form_dup_name (request->form, PIENA_PROJECT_EXTENSION);
  const char *fault = piena_place_form_check (request->form, name);
  g_autoptr (GFile) file = fault ? NULL : dup_file (request, name);
  g_autoptr (GFile) folder = file ? g_file_get_parent (file) : NULL;
  g_autoptr (GFile) other = folder ? piena_folder_find_project_file (folder) : NULL;
  g_autofree char *place = folder ? g_file_get_parse_name (other ?: folder) : NULL;
  gboolean is_taken = other && !piena_file_is_tiled_project (other);
  g_autofree char *text =
      fault      ? g_strdup (fault)
      : is_taken ? g_strdup_printf (_ ("That folder has a project already: %s"), place)
      : other    ? g_strdup_printf (
               _ ("The project will begin with the classes and enums of %s, and be used in its place."), place)
              : g_strdup_printf (_ ("All maps in and below %s will belong to the project."), place);

  piena_place_form_say (request->form, text, fault || is_taken);
  g_object_set (request->dialog, "can-accept", !fault && !is_taken, NULL);
}

static void
finish (Request *request, PienaProject *project)
{
  PienaNewProjectFunc func = request->func;

  request->func = NULL;
  if (func)
    func (project, request->data);
}

static void
accepted (Request *request)
{
  g_autofree char *name = piena_place_form_dup_name (request->form, PIENA_PROJECT_EXTENSION);
  g_autoptr (GFile) file = dup_file (request, name);

  gtk_widget_set_visible (GTK_WIDGET (request->dialog), FALSE);

  g_autoptr (PienaProject) project = piena_new_project_create (request->window, file);
  if (project && !request->func)
    piena_files_show_project (request->window, project);
  finish (request, project);
}

static void
ended (Request *request)
{
  finish (request, NULL);
  g_signal_handlers_disconnect_by_data (request->form, request);
  g_object_unref (request->form);
  g_free (request);
}

void
piena_new_project_dialog_present (PienaWindow *window, PienaNewProjectFunc func, gpointer data)
{
  PienaPage *page = piena_window_get_page (window);
  gboolean for_lone_map =
      page && !piena_page_get_project (page) && piena_document_get_file (piena_page_get_document (page));
  const char *documents = g_get_user_special_dir (G_USER_DIRECTORY_DOCUMENTS);
  g_autoptr (GFile) folder =
      for_lone_map ? piena_files_dup_folder (window) : g_file_new_for_path (documents ?: g_get_home_dir ());
  /* Translators: the name that is proposed for a new project. */
  g_autofree char *name = for_lone_map ? piena_file_dup_name (folder) : g_strdup (_ ("My Game"));
  Request *request = g_memdup2 (&(Request){ .window = window, .func = func, .data = data }, sizeof (Request));

  request->form = g_object_ref_sink (piena_place_form_new (name, folder, NULL));
  request->own_folder =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Make a _new folder with the project’s name"),
                    "use-underline", TRUE, "active", !for_lone_map, NULL);
  request->dialog = piena_dialog_new (_ ("New Project"), _ ("C_reate"), GTK_WIDGET (request->form));
  piena_place_form_add (request->form, GTK_WIDGET (request->own_folder));
  g_signal_connect_swapped (request->form, "changed", G_CALLBACK (update), request);
  g_signal_connect_swapped (request->own_folder, "toggled", G_CALLBACK (update), request);
  g_signal_connect_swapped (request->dialog, "accepted", G_CALLBACK (accepted), request);
  g_signal_connect_swapped (request->dialog, "unrealize", G_CALLBACK (ended), request);
  update (request);
  piena_dialog_present (request->dialog, piena_window_get_content (window));
  piena_place_form_focus (request->form, FALSE);
}
