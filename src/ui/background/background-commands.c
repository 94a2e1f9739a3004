#include "ui/background/background-commands.h"

#include "edit/map/background.h"
#include "ui/background/fit-mode.h"
#include "ui/background/new-from-picture.h"
#include "ui/background/painting.h"
#include "ui/files/files.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

static void
add_to_page (PienaPage *page, gpointer data)
{
  const PienaPainting *painting = data;
  PienaHistory *history = piena_page_open_edit (page, _ ("Add Background"), PIENA_UNLESS_BUSY);

  piena_art_set_surface (piena_page_get_art (page), painting->image, painting->surface);

  PienaLayer *layer = piena_edit_add_background (history, painting->image, painting->name, painting->size);
  piena_history_commit (history);
  piena_window_set_page (piena_page_get_window (page), page);
  piena_fit_mode_start (page, layer);
}

static void
background_loaded (PienaWindow *window, PienaPainting *painting)
{
  piena_page_edit_when_free (painting->page, add_to_page, painting, piena_painting_free);
}

static void
background_chosen (GListModel *files, gpointer page)
{
  g_autoptr (GFile) file = files ? g_list_model_get_item (files, 0) : NULL;

  if (file)
    piena_painting_load (piena_page_get_window (page), page, file, background_loaded);
}

static void
new_picture_chosen (GListModel *files, gpointer window)
{
  g_autoptr (GFile) file = files ? g_list_model_get_item (files, 0) : NULL;

  if (file)
    piena_new_map_from_picture (window, file);
}

static void
choose_picture (PienaWindow *window, GtkWidget *parent, PienaChosenFunc func, gpointer data)
{
  g_autoptr (GFile) folder = piena_files_dup_folder (window);

  piena_prompt_files (parent,
                      &(PienaChoice){ PIENA_CHOOSE_OPEN, _ ("Choose a Background"), folder,
                                      .filters = { piena_filter_new_for_pictures () } },
                      func, data);
}

static void
add_background (PienaWindow *window, PienaPage *page)
{
  choose_picture (window, GTK_WIDGET (page), background_chosen, page);
}

static void
new_from_picture (PienaWindow *window, PienaPage *page)
{
  choose_picture (window, piena_window_get_content (window), new_picture_chosen, window);
}

/* The current layer if it shows a picture, or else the lowest that does. */
static PienaLayer *
find_background (PienaPage *page)
{
  PienaLayer *current = piena_editor_get_layer (piena_page_get_editor (page));

  if (current && piena_layer_get_info (current)->image)
    return piena_layer_is_editable (current) ? current : NULL;

  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_page_get_map (page));
  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_info (layers->pdata[i])->image && piena_layer_is_editable (layers->pdata[i]))
      return layers->pdata[i];
  return NULL;
}

static gboolean
has_background (PienaPage *page)
{
  return find_background (page) != NULL;
}

static void
fit_background (PienaWindow *window, PienaPage *page)
{
  piena_page_withdraw_notice (page, "background");
  piena_fit_mode_start (page, find_background (page));
}

void
piena_background_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "new-from-picture", N_ ("New Map From _Picture…"), "file.new", .run = new_from_picture,
      .flags = PIENA_COMMAND_WITHOUT_MAP },
    { "add-background", N_ ("_Background Picture…"), "layer.new", .run = add_background },
    { "fit-background", N_ ("_Fit Background"), "layer.image", .run = fit_background, has_background },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
}
