#include "ui/prefabs/prefab-dialog.h"

#include "document/starter.h"
#include "edit/editor/prefabs.h"
#include "ui/prefabs/following.h"
#include "ui/shell/edits.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>
#include <string.h>

#define FOLDER "prefabs" /* in the project's */

typedef struct
{
  PienaPage *page; /* the dialog ends with its tab */
  PienaProject *project;
  PienaDialog *dialog;
  GtkWidget *name, *note;
} Making;

static void
making_free (gpointer data, GClosure *closure)
{
  Making *making = data;

  g_object_unref (making->project);
  g_free (making);
}

/* NULL if the name is no file's. */
static GFile *
dup_file (const Making *making)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (making->name))));
  g_autofree char *whole = g_strconcat (name, PIENA_PREFAB_EXTENSION, NULL);
  g_autoptr (GFile) folder = g_file_get_child (piena_project_get_folder (making->project), FOLDER);

  return *name && *name != '.' && !strpbrk (name, "/\\")
             ? g_file_get_child_for_display_name (folder, whole, NULL)
             : NULL;
}

static void
check_name (Making *making)
{
  g_autoptr (GFile) file = dup_file (making);
  gboolean is_empty = !*gtk_editable_get_text (GTK_EDITABLE (making->name));
  gboolean is_taken = file && g_file_query_exists (file, NULL);

  gtk_label_set_text (
      GTK_LABEL (making->note),
      is_taken ? _ ("The project has a prefab with this name.")
      : !file && !is_empty
          ? _ ("A name cannot begin with a dot or hold a slash.")
          : _ ("It is saved in the project’s folder “prefabs”. The selection becomes its first instance."));
  g_object_set (making->dialog, "can-accept", file && !is_taken, NULL);
}

/* Like any map, it names the project's copy of the starter art. */
static gboolean
save (PienaMap *map, GFile *file, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file), starter = piena_starter_dup_file (NULL);
  g_autoptr (PienaCollection) copy = NULL;

  if ((!g_file_query_exists (folder, NULL) && !g_file_make_directory (folder, NULL, error))
      || !piena_starter_copy (map, starter, file, NULL, FALSE, &copy, error))
    return FALSE;
  if (copy)
    piena_starter_use_copy (map, copy);
  return piena_save_map (map, NULL, &(PienaIo){ .file = file }, error);
}

static gboolean
make (const Making *making, GFile *file, GError **error)
{
  PienaEditor *editor = piena_page_get_editor (making->page);
  PienaCell origin;
  g_autoptr (PienaMap) map = piena_selection_make_prefab (editor, &origin, error);

  if (!map || !save (map, file, error))
    return FALSE;

  g_autoptr (PienaPrefab) prefab = piena_page_load_prefab (making->page, file);
  if (!prefab->map)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, prefab->fault);
      g_file_delete (file, NULL, NULL);
      return FALSE;
    }
  piena_selection_replace_by_instance (editor, prefab, origin);
  piena_toolbox_set_tool_id (piena_page_get_toolbox (making->page), "select-objects");
  piena_project_refresh (making->project);
  return TRUE;
}

static void
accept_name (Making *making)
{
  g_autoptr (GFile) file = dup_file (making);
  g_autoptr (GError) error = NULL;

  if (file && piena_page_prepare_edit (making->page, PIENA_INTERRUPTING) && !make (making, file, &error))
    piena_prompt_error (GTK_WIDGET (making->page), _ ("The prefab could not be made"), error);
}

void
piena_prefab_dialog_present (PienaWindow *window, PienaPage *page, PienaProject *project)
{
  PienaForm *form = piena_form_new ();
  Making *making = g_new (Making, 1);

  *making = (Making){ .page = page, .project = g_object_ref (project) };
  making->name =
      piena_form_add (form, _ ("Name"), _ ("The name of the prefab and of its file"), piena_entry_new (NULL));
  making->note = piena_form_add (form, NULL, NULL, piena_note_new (""));
  making->dialog = piena_dialog_new (_ ("Make Prefab"), _ ("_Make"), GTK_WIDGET (form));
  g_object_set (making->dialog, "default-width", 360, NULL);
  check_name (making);
  g_signal_connect_swapped (making->name, "changed", G_CALLBACK (check_name), making);
  g_signal_connect_data (making->dialog, "accepted", G_CALLBACK (accept_name), making, making_free,
                         G_CONNECT_SWAPPED);
  piena_dialog_present (making->dialog, GTK_WIDGET (window));
}
