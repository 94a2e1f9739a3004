#include "ui/maps/map-files.h"

#include "document/copies.h"
#include "ui/files/files.h"
#include "ui/project/place-form.h"
#include "ui/refactor/apply.h"
#include "ui/shell/commands.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>
#include <string.h>

typedef enum
{
  RENAME,
  MOVE,
  DUPLICATE,
} Purpose;

/* The state of a dialog that asks for the new place of a map, or of its copy. */
typedef struct
{
  PienaWindow *window;
  PienaDialog *dialog;
  PienaPlaceForm *form;
  Purpose purpose;
  PienaProject *project;
  GFile *file;
  char *extension;
} Question;

typedef struct
{
  GFile *original, *copy;
  PienaMap *unsaved; /* the original as its tab has it, or NULL if its file has that too */
  PienaProject *project;
} Duplication;

static gboolean
write_duplicate (gpointer data, PienaProgress *progress, GError **error)
{
  const Duplication *job = data;

  return job->unsaved ? piena_save_map (job->unsaved, NULL, &(PienaIo){ job->copy, progress }, error)
                      : piena_file_copy (job->original, job->copy, NULL, error);
}

static void
duplicate_written (PienaWindow *window, gpointer data, const GError *error)
{
  g_autofree Duplication *job = data;

  piena_project_refresh (job->project);
  if (error)
    piena_prompt_error (GTK_WIDGET (window), _ ("The map could not be duplicated"), error);
  else if (!piena_jobs_are_closing (window))
    piena_files_open (window, job->copy, NULL, NULL);
  g_object_unref (job->original);
  g_object_unref (job->copy);
  g_object_unref (job->project);
  g_clear_object (&job->unsaved);
}

/* The copy lies beside the original, so the paths in it stay right. */
static void
duplicate (Question *self, GFile *copy)
{
  PienaDocument *document = piena_projects_find_document (self->file);
  Duplication job = { g_object_ref (self->file), g_object_ref (copy), NULL, g_object_ref (self->project) };

  if (document && piena_document_is_modified (document))
    job.unsaved = piena_history_copy_map (piena_document_get_history (document));
  piena_job_run (self->window, _ ("Duplicating the map…"), write_duplicate, duplicate_written,
                 g_memdup2 (&job, sizeof job));
}

static GFile *
dup_place (Question *self, const char *name)
{
  g_autoptr (GFile) folder = piena_place_form_dup_folder (self->form);
  g_autofree char *whole = g_strconcat (name, self->extension, NULL);

  return g_file_get_child (folder, whole);
}

/* NULL if the map can go to @place. */
static const char *
check_place (Question *self, GFile *place)
{
  GFile *top = piena_project_get_folder (self->project);
  g_autofree char *path = g_file_get_relative_path (top, place);
  g_autoptr (GFile) nearest = path ? piena_file_find_project_file (place) : NULL;

  if (!nearest || !g_file_has_parent (nearest, top))
    return _ ("That folder is not part of the project.");
  if (*path == '.' || strstr (path, "/."))
    return _ ("The project does not look into hidden folders.");
  return g_file_query_exists (place, NULL) ? _ ("A file with this name is there already.") : NULL;
}

static void
update (Question *self)
{
  g_autofree char *name = piena_place_form_dup_name (self->form, self->extension);
  const char *fault = piena_place_form_check (self->form, name);
  g_autoptr (GFile) place = fault ? NULL : dup_place (self, name);
  gboolean stays = place && self->purpose != DUPLICATE && g_file_equal (place, self->file);

  if (place && !stays)
    fault = check_place (self, place);
  piena_place_form_say (self->form,
                        fault
                            ?: self->purpose == DUPLICATE
                               ? _ ("The copy will lie in the same folder.")
                               : _ ("Teleports and other references to this map will follow it."),
                        fault != NULL);
  g_object_set (self->dialog, "can-accept", !fault && !stays, NULL);
}

static void
accepted (Question *self)
{
  g_autofree char *name = piena_place_form_dup_name (self->form, self->extension);
  g_autoptr (GFile) place = dup_place (self, name);

  if (self->purpose == DUPLICATE)
    duplicate (self, place);
  else
    piena_refactor_move_map (self->window, self->file, place);
}

static void
question_free (gpointer data, GClosure *closure)
{
  Question *self = data;

  g_object_unref (self->project);
  g_object_unref (self->file);
  g_free (self->extension);
  g_free (self);
}

static char *
dup_free_name (GFile *folder, const char *stem, const char *extension)
{
  for (guint number = 2;; number++)
    {
      g_autofree char *name = g_strdup_printf ("%s-%u%s", stem, number, extension);
      g_autoptr (GFile) file = g_file_get_child (folder, name);

      if (!g_file_query_exists (file, NULL))
        return g_strdup_printf ("%s-%u", stem, number);
    }
}

static void
ask_for_place (PienaWindow *window, GFile *file, Purpose purpose)
{
  const char *titles[] = { _ ("Rename Map"), _ ("Move Map"), _ ("Duplicate Map") };
  const char *buttons[] = { _ ("_Rename"), _ ("_Move"), _ ("_Duplicate") };
  g_autoptr (PienaProject) project = piena_project_find (file);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *stem = piena_file_dup_name (file);
  char *dot = strrchr (stem, '.');

  if (!project)
    return;

  Question *self = g_new0 (Question, 1);
  self->window = window;
  self->purpose = purpose;
  self->project = g_object_ref (project);
  self->file = g_object_ref (file);
  self->extension = g_strdup (dot ?: "");
  if (dot)
    *dot = '\0';

  g_autofree char *name =
      purpose == DUPLICATE ? dup_free_name (folder, stem, self->extension) : g_strdup (stem);
  self->form = purpose == DUPLICATE ? piena_place_form_new (name, NULL, folder)
                                    : piena_place_form_new (name, folder, piena_project_get_folder (project));
  self->dialog = piena_dialog_new (titles[purpose], buttons[purpose], GTK_WIDGET (self->form));
  g_signal_connect_data (self->dialog, "accepted", G_CALLBACK (accepted), self, question_free,
                         G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->form, "changed", G_CALLBACK (update), self);
  update (self);
  piena_dialog_present (self->dialog, piena_window_get_content (window));
  piena_place_form_focus (self->form, purpose == MOVE);
}

void
piena_map_files_rename (PienaWindow *window, GFile *file)
{
  piena_commands_settle (window);
  ask_for_place (window, file, RENAME);
}

void
piena_map_files_move (PienaWindow *window, GFile *file, GFile *folder)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GFile) place = g_file_get_child (folder, name);

  piena_commands_settle (window);
  if (!g_file_equal (place, file))
    piena_refactor_move_map (window, file, place);
}

/* The target of each action is an address. */
static void
act_on_file (GSimpleAction *action, GVariant *uri, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));
  const char *name = g_action_get_name (G_ACTION (action));

  piena_commands_settle (window);
  if (g_str_equal (name, "new-map-in"))
    piena_new_map_dialog_present (window, file);
  else if (g_str_equal (name, "show-folder"))
    piena_files_launch (window, g_variant_get_string (uri, NULL));
  else
    ask_for_place (window, file,
                   g_str_equal (name, "rename-file") ? RENAME
                   : g_str_equal (name, "move-file") ? MOVE
                                                     : DUPLICATE);
}

static void
append (GMenu *section, const char *label, const char *action, GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "s", uri);
  g_menu_append_item (section, item);
}

GMenuModel *
piena_map_files_make_menu (GFile *file, GFile *folder)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) of_map = g_menu_new (), of_folder = g_menu_new ();

  if (file)
    {
      append (of_map, _ ("_Rename…"), "win.rename-file", file);
      append (of_map, _ ("_Move to Folder…"), "win.move-file", file);
      append (of_map, _ ("_Duplicate…"), "win.duplicate-file", file);
      g_menu_append_section (menu, NULL, G_MENU_MODEL (of_map));
    }
  append (of_folder, _ ("_New Map Here…"), "win.new-map-in", folder);
  append (of_folder, _ ("_Show Folder"), "win.show-folder", folder);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (of_folder));
  return G_MENU_MODEL (menu);
}

static gboolean
is_in_project (PienaPage *page)
{
  return piena_page_get_project (page) && piena_document_get_file (piena_page_get_document (page));
}

static gboolean
never (PienaWindow *window)
{
  return FALSE;
}

static void
rename_current (PienaWindow *window, PienaPage *page)
{
  ask_for_place (window, piena_document_get_file (piena_page_get_document (page)), RENAME);
}

void
piena_map_files_attach (PienaWindow *window)
{
  static const GActionEntry actions[] = {
    { .name = "rename-file", .activate = act_on_file, .parameter_type = "s" },
    { .name = "move-file", .activate = act_on_file, .parameter_type = "s" },
    { .name = "duplicate-file", .activate = act_on_file, .parameter_type = "s" },
    { .name = "show-folder", .activate = act_on_file, .parameter_type = "s" },
    { .name = "new-map-in", .activate = act_on_file, .parameter_type = "s" },
  };
  static const PienaCommand command = { "rename-map",
                                        N_ ("Rename or Move This Ma_p…"),
                                        "project.maps",
                                        NULL,
                                        rename_current,
                                        .enabled = is_in_project,
                                        .flags = PIENA_COMMAND_NEEDS_PROJECT,
                                        .enabled_without_map = never };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  piena_commands_add (window, &command, 1);
}
