#include "ui/palette-menu/palette-files.h"

#include "edit/palette/palettes.h"
#include "formats/format.h"
#include "import/import-file.h"
#include "ui/art/chosen-elements.h"
#include "ui/art/warnings.h"
#include "ui/files/files.h"
#include "ui/palette/palette-panel.h"
#include "ui/shell/edits.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

/* A palette on its way to a file, or from one. */
typedef struct
{
  PienaPage *page;
  PienaPalette *original; /* the map's own that is written, or NULL if one is read */
  PienaPalette *palette;  /* the worker's: a copy of that, or what it has read */
  GFile *file;
  PienaGrid grid;
  PienaArt *art;
  GPtrArray *warnings;
} Transfer;

static void
transfer_free (gpointer data)
{
  Transfer *transfer = data;

  g_clear_object (&transfer->file);
  g_clear_object (&transfer->original);
  g_clear_object (&transfer->palette);
  g_ptr_array_unref (transfer->warnings);
  g_object_unref (transfer->page);
  g_free (transfer);
}

static void
show_palette (PienaPage *page, PienaPalette *palette)
{
  if (piena_window_get_page (piena_page_get_window (page)) == page)
    piena_palette_panel_set_palette (piena_page_get_window (page), palette);
}

static PienaPalette *
find_shared (PienaMap *map, GFile *file)
{
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      GFile *source = piena_palette_get_info (piena_map_get_nth_palette (map, i))->source;

      if (source && g_file_equal (source, file))
        return piena_map_get_nth_palette (map, i);
    }
  return NULL;
}

/* Says so, and returns TRUE, if the map has a palette from the transfer's file. */
static gboolean
refuse_known_file (const Transfer *transfer)
{
  PienaPalette *known = find_shared (piena_page_get_map (transfer->page), transfer->file);

  if (!known)
    return FALSE;
  show_palette (transfer->page, known);
  piena_window_say (piena_page_get_window (transfer->page), _ ("This map uses that palette file already."));
  return TRUE;
}

static gboolean
run_writing (gpointer data, PienaProgress *progress, GError **error)
{
  const Transfer *transfer = data;

  return piena_save_palette (transfer->palette, &transfer->grid,
                             &(PienaIo){ transfer->file, progress, transfer->warnings }, error);
}

static gboolean
run_reading (gpointer data, PienaProgress *progress, GError **error)
{
  Transfer *transfer = data;

  transfer->palette = piena_load_palette ("a", &transfer->grid,
                                          &(PienaIo){ transfer->file, progress, transfer->warnings }, error);
  if (!transfer->palette)
    return FALSE;

  g_autoptr (PienaMap) holder = piena_map_new (&transfer->grid);
  piena_map_insert_palette (holder, -1, transfer->palette);
  gboolean loaded = piena_art_preload (transfer->art, holder, progress, error);
  piena_map_remove_palette (holder, transfer->palette);
  return loaded;
}

static void
insert_palette (PienaPage *page, PienaHistory *history, PienaPalette *read)
{
  g_autofree char *key = piena_map_dup_free_key (piena_page_get_map (page));
  g_autoptr (PienaPalette) palette = piena_palette_copy (read, key);
  gboolean added = piena_edit_insert_palette (history, -1, palette);

  piena_history_commit (history);
  if (added)
    show_palette (page, palette);
  else
    piena_window_say (piena_page_get_window (page), _ ("This map can hold no more palettes."));
}

static void
apply_transfer (PienaPage *page, gpointer data)
{
  const Transfer *transfer = data;

  if (refuse_known_file (transfer)
      || (transfer->original && !piena_page_has_palette (page, transfer->original)))
    return;

  PienaHistory *history = piena_page_open_edit (
      page, transfer->original ? _ ("Move Palette to a File") : _ ("Add Shared Palette"), PIENA_UNLESS_BUSY);
  if (transfer->original)
    {
      piena_edit_set_palette_source (history, transfer->original, transfer->file);
      piena_history_commit (history);
    }
  else
    insert_palette (page, history, transfer->palette);
  piena_page_show_warnings (page, "palette", transfer->warnings);
}

static void
transfer_done (PienaWindow *window, gpointer data, const GError *error)
{
  Transfer *transfer = data;

  if (!error)
    {
      piena_page_edit_when_free (transfer->page, apply_transfer, transfer, transfer_free);
      return;
    }
  piena_prompt_error (GTK_WIDGET (window),
                      transfer->original ? _ ("The palette could not be saved")
                                         : _ ("The palette could not be added"),
                      error);
  transfer_free (transfer);
}

static void
file_chosen (GListModel *files, gpointer data)
{
  Transfer *transfer = data;
  PienaPage *page = transfer->page;
  PienaWindow *window = piena_page_get_window (page);
  g_autoptr (GError) error = NULL;

  transfer->file = files ? g_list_model_get_item (files, 0) : NULL;
  transfer->grid = *piena_map_get_grid (piena_page_get_map (page));
  if (!files || refuse_known_file (transfer))
    transfer_free (transfer);
  else if (!piena_file_check_name (transfer->file, piena_document_get_file (piena_page_get_document (page)),
                                   &error))
    transfer_done (window, transfer, error);
  else if (transfer->original)
    {
      transfer->palette = piena_palette_copy (transfer->original, NULL);
      piena_job_run (window, _ ("Saving the palette…"), run_writing, transfer_done, transfer);
    }
  else
    piena_job_run (window, _ ("Reading the palette…"), run_reading, transfer_done, transfer);
}

static void
choose_file (PienaPage *page, PienaPalette *original, PienaChoice choice)
{
  g_autoptr (GFile) folder = piena_files_dup_folder (piena_page_get_window (page));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  Transfer *transfer = g_new0 (Transfer, 1);

  transfer->page = g_object_ref (page);
  g_set_object (&transfer->original, original);
  transfer->art = piena_page_get_art (page);
  transfer->warnings = g_ptr_array_new_with_free_func (g_free);
  for (const PienaFormat *const *format = piena_formats (); *format; format++)
    if ((*format)->palette_extensions)
      g_strv_builder_addv (builder, (const char **) (*format)->palette_extensions);

  g_auto (GStrv) extensions = g_strv_builder_end (builder);
  choice.folder = folder;
  choice.filters[0] = piena_filter_new (_ ("Palettes and tilesets"), (const char *const *) extensions);
  piena_prompt_files (GTK_WIDGET (page), &choice, file_chosen, transfer);
}

void
piena_palette_files_share (PienaPage *page, PienaPalette *palette)
{
  const char *extension = piena_formats ()[0]->palette_extensions[0];
  g_autofree char *label = piena_palette_dup_label (palette);
  g_autofree char *name = g_strconcat (g_strdelimit (label, "/", '-'), extension, NULL);

  choose_file (
      page, palette,
      (PienaChoice){ PIENA_CHOOSE_SAVE, _ ("Move Palette to a File"), .name = name, .extension = extension });
}

void
piena_palette_files_add (PienaPage *page)
{
  choose_file (page, NULL, (PienaChoice){ .mode = PIENA_CHOOSE_OPEN, .title = _ ("Add Shared Palette") });
}
