#include "import/import.h"
#include "base/links.h"
#include "cli/command.h"

#include <glib/gi18n.h>
#include <stdio.h>

static char *cell, *art_cell, *target;

static const GOptionEntry options[] = {
  { "cell", 0, 0, G_OPTION_ARG_STRING, &cell, N_ ("The size of the map’s cells, in pixels"), N_ ("W,H") },
  { "to", 0, 0, G_OPTION_ARG_FILENAME, &target, N_ ("The palette to make, or to add to"),
    N_ ("OUT.piena-palette") },
  { "art-cell", 0, 0, G_OPTION_ARG_STRING, &art_cell,
    N_ ("The width of the cells that the art was drawn for, instead of a guess"), N_ ("W") },
  { 0 },
};

static gboolean
parse_options (PienaGrid *grid, int *art_width, GError **error)
{
  double size[2], width = 0;

  if (!cell || !target)
    return piena_cli_misuse (error, _ ("Give both --cell=W,H and --to=OUT.piena-palette."));
  if (!piena_cli_parse_numbers ("--cell", cell, size, 2, 1, PIENA_MAX_CELL_SIZE, TRUE, error)
      || (art_cell
          && !piena_cli_parse_numbers ("--art-cell", art_cell, &width, 1, 2, PIENA_MAX_CELL_SIZE, TRUE,
                                       error)))
    return FALSE;
  *grid = piena_grid_make ((int) size[0], (int) size[1], PIENA_SHAPE_INFINITE, 1, 1);
  *art_width = (int) width;
  return TRUE;
}

/* A palette that exists keeps its ids, and all that was set in it. */
static PienaPalette *
open_palette (const GPtrArray *files, const PienaGrid *grid, const PienaIo *io, GError **error)
{
  if (g_file_query_exists (io->file, NULL))
    return piena_load_palette ("a", grid, io, error);

  g_autofree char *name = piena_import_dup_name (files);
  return piena_palette_new ("a", name);
}

/* The ids of a new palette are counted, so that the same art gives the same file. */
static gboolean
add_plan (const PienaImportPlan *plan, PienaPalette *palette, const PienaGrid *grid, guint *n_added,
          GError **error)
{
  g_autoptr (PienaMap) map = piena_map_new (grid);
  g_autoptr (PienaArt) art = piena_art_new ();

  piena_map_set_id_policy (map, piena_palette_count (palette) ? PIENA_IDS_IN_RUNS : PIENA_IDS_COUNTED);
  piena_map_insert_palette (map, -1, palette);

  g_autoptr (PienaHistory) history = piena_history_new (map);
  g_autoptr (GArray) tiles = piena_import_apply (history, art, plan, palette, NULL, error);
  *n_added = tiles ? tiles->len : 0;
  return tiles != NULL;
}

static void
report (const PienaImportPlan *plan)
{
  for (guint i = 0; i < plan->sources->len; i++)
    {
      const PienaImportFile *source = plan->sources->pdata[i];

      if (!source->problem && source->cut.use == PIENA_USE_BACKGROUND)
        piena_cli_warn (source->image->file,
                        _ ("This seems to be a background, which a palette cannot hold. It is left out."));
    }
  for (guint i = 0; i < plan->problems->len; i++)
    fprintf (stderr, "piena-cli: %s\n", (const char *) plan->problems->pdata[i]);
}

static gboolean
run (GFile **operands, PienaProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new (), warnings = g_ptr_array_new_with_free_func (g_free);
  PienaGrid grid = { 0 };
  int art_width = 0;
  guint n_added;

  if (!parse_options (&grid, &art_width, error))
    return FALSE;

  g_autoptr (GFile) out = piena_file_new_for_argument (target);
  if (!piena_format_for_palette (out))
    return piena_cli_misuse (error,
                             _ ("The name does not say which format to write. End it in .piena-palette."));
  while (*operands)
    g_ptr_array_add (files, *operands++);

  const PienaIo io = { .file = out, .warnings = warnings };
  g_autoptr (PienaPalette) palette = open_palette (files, &grid, &io, error);
  g_autoptr (PienaImportPlan) plan =
      palette ? piena_import_read_files (files, out, &grid, art_width, progress, error) : NULL;
  if (!plan)
    return FALSE;
  report (plan);
  if (!plan->elements->len)
    return plan->problems->len ? FALSE
                               : piena_io_fail (&io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                                                _ ("There is nothing to add."));
  if (!add_plan (plan, palette, &grid, &n_added, error) || !piena_save_palette (palette, &grid, &io, error))
    return FALSE;
  for (guint i = 0; i < warnings->len; i++)
    piena_cli_warn (out, warnings->pdata[i]);
  piena_cli_print (ngettext ("Added %u element.", "Added %u elements.", n_added), n_added);
  return !plan->problems->len;
}

const PienaCliCommand piena_cli_import = {
  "import",
  N_ ("PATH…"),
  PIENA_CLI_ANY_OPERANDS,
  N_ ("Make a palette of pictures, folders and atlas definitions"),
  options,
  run,
};
