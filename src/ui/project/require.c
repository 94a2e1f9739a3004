#include "ui/project/require.h"

#include "base/links.h"
#include "formats/project/project-file.h"
#include "ui/files/files.h"
#include "ui/project/new-project-dialog.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

typedef struct
{
  PienaWindow *window;
  PienaPage *page; /* a question ends with its tab, and a save holds on to it */
  PienaProjectFunc func;
  gpointer data;
} Request;

static void
finish (Request *request, PienaProject *project)
{
  request->func (request->window, project, request->data);
  g_free (request);
}

static GFile *
dup_folder (PienaPage *page)
{
  GFile *file = piena_document_get_file (piena_page_get_document (page));

  return file ? piena_file_dup_folder (file) : NULL;
}

/* An untitled map may have been saved into a project. */
static void
make_project (PienaWindow *window, PienaPage *page, gpointer request)
{
  if (!page || piena_page_get_project (page))
    {
      finish (request, page ? piena_page_get_project (page) : NULL);
      return;
    }

  g_autoptr (GFile) folder = dup_folder (page);
  g_autofree char *stem = piena_file_dup_name (folder);
  g_autofree char *name =
      g_strconcat (stem[0] == '.' || stem[0] == '/' ? "game" : stem, PIENA_PROJECT_EXTENSION, NULL);
  g_autoptr (GFile) file = g_file_get_child (folder, name);
  g_autoptr (PienaProject) project = piena_new_project_create (window, file);

  finish (request, project);
}

static void
answered (int answer, gpointer data)
{
  Request *request = data;

  if (!answer)
    finish (request, NULL);
  else if (piena_document_get_file (piena_page_get_document (request->page)))
    make_project (request->window, request->page, request);
  else
    piena_files_save (request->window, request->page, FALSE, make_project, request);
}

static void
dialog_ended (PienaProject *project, gpointer request)
{
  finish (request, project);
}

void
piena_project_require (PienaWindow *window, PienaProjectFunc func, gpointer data)
{
  PienaPage *page = piena_window_get_page (window);
  PienaProject *project = page ? piena_page_get_project (page) : piena_window_get_project (window);

  if (project)
    {
      func (window, project, data);
      return;
    }

  Request *request = g_memdup2 (&(Request){ window, page, func, data }, sizeof (Request));
  if (!page)
    {
      piena_new_project_dialog_present (window, dialog_ended, request);
      return;
    }

  g_autoptr (GFile) folder = dup_folder (page);
  g_autofree char *place = folder ? g_file_get_parse_name (folder) : NULL;
  g_autofree char *body =
      place ? g_strdup_printf (
          _ ("Classes, tables and prefabs are kept in a project. This adds one file to %s, "
             "and all maps in and below that folder will share them."),
          place)
            : g_strdup (
                _ ("Classes, tables and prefabs are kept in a project. Save this map in a folder for your "
                   "game, and all maps in and below that folder will share them."));
  piena_prompt_ask (GTK_WIDGET (window), _ ("Make a project for this map?"), body,
                    (const char *const[]){
                        _ ("_Cancel"), place ? _ ("_Make Project") : _ ("_Save and Make Project…"), NULL },
                    answered, request);
}
