/* The Palette menu: what can be done with the palette in view. */
#include "edit/palette/palettes.h"
#include "formats/format.h"
#include "ui/art/chosen-elements.h"
#include "ui/features.h"
#include "ui/files/files.h"
#include "ui/palette/palette-panel.h"
#include "ui/shell/commands.h"
#include "ui/shell/jobs.h"
#include "ui/terrain/terrain-dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

static PienaPalette *
palette_of (PienaPage *page)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (page));

  return window ? piena_palette_panel_get_palette (PIENA_WINDOW (window)) : NULL;
}

static gboolean
has_palette (PienaPage *page)
{
  return palette_of (page) != NULL;
}

static gboolean
is_editable (PienaPage *page)
{
  return has_palette (page) && !piena_palette_get_info (palette_of (page))->missing;
}

static gboolean
is_shared (PienaPage *page)
{
  return is_editable (page) && piena_palette_get_info (palette_of (page))->source;
}

static PienaErrand *
errand_for_palette (PienaWindow *window, PienaPage *page)
{
  return piena_errand_new (window, page, g_object_ref (palette_of (page)), g_object_unref);
}

static void
name_given (PienaDialog *dialog, GtkEditable *entry)
{
  const PienaErrand *errand = g_object_get_data (G_OBJECT (dialog), "piena-errand");
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  g_autoptr (GError) error = NULL;
  PienaPalette *palette = errand->data;

  if (!piena_errand_resume (errand))
    return;

  PienaHistory *history =
      piena_page_begin_edit (errand->page, palette ? _ ("Rename Palette") : _ ("New Palette"));
  if (palette)
    piena_edit_rename_palette (history, palette, name);
  else
    palette = piena_edit_new_palette (history, name, &error);
  piena_history_commit (history);
  if (palette)
    piena_palette_panel_set_palette (errand->window, palette);
  else
    piena_prompt_error (GTK_WIDGET (errand->window), _ ("The palette could not be added"), error);
}

static void
ask_for_name (PienaErrand *errand, const char *title, const char *accept_label, const char *name)
{
  PienaForm *form = piena_form_new ();
  GtkWidget *entry = piena_form_add (form, _ ("Name"), _ ("The palette’s name"), piena_entry_new (name));
  PienaDialog *dialog = piena_dialog_new (title, accept_label, GTK_WIDGET (form));

  gtk_window_set_default_size (GTK_WINDOW (dialog), 340, -1);
  g_object_set_data_full (G_OBJECT (dialog), "piena-errand", errand, piena_errand_free);
  g_signal_connect (dialog, "accepted", G_CALLBACK (name_given), entry);
  piena_dialog_present (dialog, GTK_WIDGET (errand->window));
}

static void
new_palette (PienaWindow *window, PienaPage *page)
{
  ask_for_name (piena_errand_new (window, page, NULL, NULL), _ ("New Palette"), _ ("C_reate"), _ ("Palette"));
}

static void
rename_palette (PienaWindow *window, PienaPage *page)
{
  g_autofree char *name = piena_palette_dup_label (palette_of (page));

  ask_for_name (errand_for_palette (window, page), _ ("Rename Palette"), _ ("_Rename"), name);
}

static void
removal_answered (int answer, gpointer data)
{
  g_autoptr (PienaErrand) errand = data;

  if (!answer || !piena_errand_resume (errand))
    return;

  PienaHistory *history = piena_page_begin_edit (errand->page, _ ("Remove Palette"));
  piena_edit_delete_palette (history, errand->data);
  piena_history_commit (history);
}

static void
remove_palette (PienaWindow *window, PienaPage *page)
{
  g_autofree char *name = piena_palette_dup_label (palette_of (page));
  g_autofree char *heading = g_strdup_printf (_ ("Remove the palette “%s”?"), name);
  g_autoptr (GArray) tiles = piena_palette_list_tiles (palette_of (page));
  g_autofree char *uses =
      piena_uses_describe (piena_map_find_uses (piena_page_get_map (page), tiles, NULL, NULL));

  /* The elements of a missing palette are unknown, and so are their uses. */
  if (!uses && is_editable (page))
    {
      removal_answered (1, errand_for_palette (window, page));
      return;
    }

  g_autofree char *body =
      g_strjoin (" ", _ ("All that was placed from it will be removed from the map."), uses, NULL);
  g_autofree char *label = g_strconcat ("!", _ ("_Remove"), NULL);
  piena_prompt_ask (GTK_WIDGET (window), heading, body, (const char *[]){ _ ("_Cancel"), label, NULL },
                    removal_answered, errand_for_palette (window, page));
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

/* A palette on its way to a file, or from one. */
typedef struct
{
  GFile *file;
  PienaGrid grid;
  PienaPalette *original, *palette;
  PienaArt *art;
  GPtrArray *warnings;
} Transfer;

static void
transfer_free (gpointer data)
{
  Transfer *transfer = data;

  g_object_unref (transfer->file);
  g_object_unref (transfer->art);
  g_clear_object (&transfer->original);
  g_clear_object (&transfer->palette);
  g_ptr_array_unref (transfer->warnings);
  g_free (transfer);
}

/* Makes a transfer the errand's data, in place of any palette; NULL if there is nothing to do. */
static Transfer *
begin_transfer (PienaErrand *errand, GListModel *files)
{
  if (!files || !piena_errand_resume (errand))
    return NULL;

  Transfer transfer = { .file = g_list_model_get_item (files, 0),
                        .grid = *piena_map_get_grid (piena_page_get_map (errand->page)),
                        .original = errand->data,
                        .art = g_object_ref (piena_page_get_art (errand->page)),
                        .warnings = g_ptr_array_new_with_free_func (g_free) };
  errand->data = g_memdup2 (&transfer, sizeof transfer);
  errand->free_data = transfer_free;

  PienaPalette *known = find_shared (piena_page_get_map (errand->page), transfer.file);
  if (!known)
    return errand->data;
  piena_palette_panel_set_palette (errand->window, known);
  piena_window_say (errand->window, _ ("This map uses that palette file already."));
  return NULL;
}

static gboolean
run_writing (gpointer errand, PienaProgress *progress, GError **error)
{
  const Transfer *transfer = ((PienaErrand *) errand)->data;

  return piena_save_palette (transfer->palette, &transfer->grid,
                             &(PienaIo){ transfer->file, progress, transfer->warnings }, error);
}

static gboolean
run_reading (gpointer errand, PienaProgress *progress, GError **error)
{
  Transfer *transfer = ((PienaErrand *) errand)->data;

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
insert_shared (const PienaErrand *errand, PienaPalette *read)
{
  g_autofree char *key = piena_map_dup_free_key (piena_page_get_map (errand->page));
  g_autoptr (PienaPalette) palette = piena_palette_copy (read, key);
  PienaHistory *history = piena_page_begin_edit (errand->page, _ ("Add Shared Palette"));
  gboolean added = piena_edit_insert_palette (history, -1, palette);

  piena_history_commit (history);
  if (added)
    piena_palette_panel_set_palette (errand->window, palette);
  else
    piena_window_say (errand->window, _ ("This map can hold no more palettes."));
}

static void
set_source (PienaPage *page, PienaPalette *palette, GFile *file)
{
  PienaHistory *history =
      piena_page_begin_edit (page, file ? _ ("Move Palette to a File") : _ ("Embed Palette"));

  piena_edit_set_palette_source (history, palette, file);
  piena_history_commit (history);
}

static void
transfer_done (PienaWindow *window, gpointer data, const GError *error)
{
  g_autoptr (PienaErrand) errand = data;
  const Transfer *transfer = errand->data;

  if (error)
    piena_prompt_error (GTK_WIDGET (window),
                        transfer->original ? _ ("The palette could not be saved")
                                           : _ ("The palette could not be added"),
                        error);
  if (error || !piena_errand_resume (errand))
    return;
  if (transfer->original)
    set_source (errand->page, transfer->original, transfer->file);
  else
    insert_shared (errand, transfer->palette);
  if (transfer->warnings->len)
    piena_page_show_notice (errand->page, "palette", transfer->warnings->pdata[0], NULL, NULL);
}

static void
file_chosen (GListModel *files, gpointer data)
{
  g_autoptr (PienaErrand) errand = data;
  PienaWindow *window = errand->window;
  Transfer *transfer = begin_transfer (errand, files);

  if (transfer && transfer->original)
    {
      transfer->palette = piena_palette_copy (transfer->original, NULL);
      piena_job_run (window, _ ("Saving the palette…"), run_writing, transfer_done,
                     g_steal_pointer (&errand));
    }
  else if (transfer)
    piena_job_run (window, _ ("Reading the palette…"), run_reading, transfer_done, g_steal_pointer (&errand));
}

static void
choose_file (PienaErrand *errand, PienaChoice choice)
{
  g_autoptr (GFile) folder = piena_files_dup_folder (errand->window);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (const PienaFormat *const *format = piena_formats (); *format; format++)
    if ((*format)->palette_extensions)
      g_strv_builder_addv (builder, (const char **) (*format)->palette_extensions);

  g_auto (GStrv) extensions = g_strv_builder_end (builder);
  choice.folder = folder;
  choice.filters[0] = piena_filter_new (_ ("Palettes and tilesets"), (const char *const *) extensions);
  piena_prompt_files (GTK_WIDGET (errand->window), &choice, file_chosen, errand);
}

static void
share_palette (PienaWindow *window, PienaPage *page)
{
  const char *extension = piena_formats ()[0]->palette_extensions[0];
  g_autofree char *label = piena_palette_dup_label (palette_of (page));
  g_autofree char *name = g_strconcat (g_strdelimit (label, "/", '-'), extension, NULL);

  choose_file (
      errand_for_palette (window, page),
      (PienaChoice){ PIENA_CHOOSE_SAVE, _ ("Move Palette to a File"), .name = name, .extension = extension });
}

static void
add_shared_palette (PienaWindow *window, PienaPage *page)
{
  choose_file (piena_errand_new (window, page, NULL, NULL),
               (PienaChoice){ .mode = PIENA_CHOOSE_OPEN, .title = _ ("Add Shared Palette") });
}

static void
embed_palette (PienaWindow *window, PienaPage *page)
{
  set_source (page, palette_of (page), NULL);
  piena_window_say (window, _ ("The palette is inside this map now. Its file stays as it is."));
}

static void
edit_terrains (PienaWindow *window, PienaPage *page)
{
  piena_terrain_dialog_present (window);
}

void
piena_palette_menu_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "new-palette", N_ ("_New Palette…"), "palette.edit", .run = new_palette },
    { "rename-palette", N_ ("_Rename Palette…"), "palette.edit", .run = rename_palette, is_editable },
    { "edit-terrains", N_ ("Edit _Terrains…"), "palette.edit", .run = edit_terrains, is_editable },
    { "remove-palette", N_ ("Remo_ve Palette"), "palette.edit", .run = remove_palette, has_palette },
    { "add-shared-palette", N_ ("Add _Shared Palette…"), "palette.files", .run = add_shared_palette },
    { "share-palette", N_ ("_Move to a Shared File…"), "palette.files", .run = share_palette, is_editable },
    { "embed-palette", N_ ("_Embed in This Map"), "palette.files", .run = embed_palette, is_shared },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
}
