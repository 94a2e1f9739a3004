#include "cli/load.h"

#include "cli/command.h"
#include "document/project-folder.h"
#include "project/loader.h"

#include <glib/gi18n.h>

static PienaLoader *loader;
static gboolean has_project;

PienaLoader *
piena_cli_get_loader (void)
{
  return loader = loader ?: piena_loader_new ();
}

void
piena_cli_forget_files (void)
{
  piena_cli_free_kept ();
  g_clear_pointer (&loader, piena_loader_unref);
  has_project = FALSE;
}

static PienaDefinitions *
load_project (const PienaIo *io, GError **error)
{
  PienaDefinitions *definitions = piena_load_project_with_tables (io, error);

  if (definitions)
    piena_loader_add_project (piena_cli_get_loader (), io->file, definitions, NULL);
  has_project = definitions != NULL;
  return definitions;
}

PienaDefinitions *
piena_cli_load_project (GFile *file, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  PienaDefinitions *definitions = load_project (&(PienaIo){ .file = file, .warnings = warnings }, error);

  for (guint i = 0; definitions && i < warnings->len; i++)
    piena_cli_warn (file, warnings->pdata[i]);
  return definitions;
}

/* A project of Tiled's is not ours to insist on. */
gboolean
piena_cli_require_project (GFile *file, GError **error)
{
  g_autoptr (GFile) project = piena_file_find_project_file (file);

  if (!project || piena_file_is_tiled_project (project))
    return TRUE;

  g_autoptr (PienaDefinitions) definitions = load_project (&(PienaIo){ .file = project }, error);
  return definitions != NULL;
}

static void
try_project (GFile *file)
{
  g_autoptr (GFile) project = has_project ? NULL : piena_file_find_project_file (file);
  g_autoptr (GError) error = NULL;

  if (project)
    piena_definitions_unref (load_project (&(PienaIo){ .file = project }, &error));
  if (!error)
    return;

  g_autofree char *text = g_strdup_printf (
      _ ("The map’s project cannot be read, so its classes are unknown. %s"), error->message);
  piena_cli_warn (file, text);
}

PienaMap *
piena_cli_load (GFile *file, const PienaFormat **format, PienaProgress *progress, double share,
                GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (PienaProgress) part = piena_progress_new_part (progress, 0, share);

  if (piena_file_is_project (file))
    {
      piena_cli_misuse (error, _ ("This command takes a map, not a project."));
      return NULL;
    }
  try_project (file);

  PienaMap *map =
      piena_loader_read_map (piena_cli_get_loader (), &(PienaIo){ file, part, warnings }, format, error);
  for (guint i = 0; map && i < warnings->len; i++)
    piena_cli_warn (file, warnings->pdata[i]);
  piena_cli_keep (map);
  return map;
}
