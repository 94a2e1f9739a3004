/* Painted backgrounds: a new map from one, adding one to a map, and fitting it. */
#include "edit/map/background.h"
#include "import/import.h"
#include "render/raster/sprite.h"
#include "ui/art/chosen-elements.h"
#include "ui/art/controls.h"
#include "ui/background/fit-mode.h"
#include "ui/background/new-from-picture.h"
#include "ui/features.h"
#include "ui/files/files.h"
#include "ui/shell/commands.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct
{
  PienaImage *image;
  cairo_surface_t *surface;
  PienaPoint size;
  char *name;
  GtkWidget *width, *height, *starter, *paths, *summary; /* of the dialog for a new map */
} Painting;

static void
painting_free (gpointer data)
{
  Painting *painting = data;

  piena_image_unref (painting->image);
  cairo_surface_destroy (painting->surface);
  g_free (painting->name);
  g_free (painting);
}

static PienaErrand *
errand_of (PienaDialog *dialog)
{
  return g_object_get_data (G_OBJECT (dialog), "piena-errand");
}

static gboolean
cover (const Painting *painting, PienaGrid *grid, PienaPoint *offset, GError **error)
{
  return piena_background_cover (
      painting->size, gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (painting->width)),
      gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (painting->height)), grid, offset, error);
}

static void
update_summary (PienaDialog *dialog)
{
  const Painting *painting = errand_of (dialog)->data;
  g_autoptr (GError) error = NULL;
  PienaGrid grid;
  PienaPoint offset;
  g_autofree char *text =
      cover (painting, &grid, &offset, &error)
          ? g_strdup_printf (_ ("A staggered map of %d × %d cells covers the %.0f × %.0f pixels."),
                             grid.width, grid.height, painting->size.x, painting->size.y)
          : g_strdup (error->message);

  gtk_label_set_text (GTK_LABEL (painting->summary), text);
  g_object_set (dialog, "can-accept", !error, NULL);
}

static void
width_changed (GtkSpinButton *width, GtkSpinButton *height)
{
  gtk_spin_button_set_value (height, round (gtk_spin_button_get_value (width) / 2));
}

static void
create_map (PienaDialog *dialog)
{
  const PienaErrand *errand = errand_of (dialog);
  const Painting *painting = errand->data;
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaMap) map = NULL;
  PienaGrid grid;
  PienaPoint offset;

  if (cover (painting, &grid, &offset, &error))
    map = piena_map_new_ready (&grid, gtk_check_button_get_active (GTK_CHECK_BUTTON (painting->starter)),
                               &error);
  if (!map)
    {
      piena_prompt_error (GTK_WIDGET (errand->window), _ ("The map could not be created"), error);
      return;
    }

  g_autoptr (PienaLayer) layer = piena_background_new (painting->image, painting->name, offset);
  piena_layer_insert (piena_map_get_root (map), 0, layer);

  PienaLayer *paths = NULL;
  if (gtk_check_button_get_active (GTK_CHECK_BUTTON (painting->paths)))
    {
      paths = piena_map_add_layer (map, NULL, PIENA_LAYER_WALK, _ ("Paths"));
      piena_layer_get_info (paths)->default_blocked = TRUE;
    }

  g_autoptr (PienaDocument) document = piena_document_new (map);
  piena_art_set_surface (piena_document_get_art (document), painting->image, painting->surface);
  piena_window_add_document (errand->window, document);
  if (paths)
    piena_editor_set_layer (piena_page_get_editor (piena_window_get_page (errand->window)), paths);
}

static void
ask_for_cells (PienaErrand *errand)
{
  Painting *painting = errand->data;
  PienaForm *form = piena_form_new ();
  PienaDialog *dialog = piena_dialog_new (_ ("New Map From Picture"), _ ("C_reate"), GTK_WIDGET (form));

  painting->width = piena_spin_new (64, 2, PIENA_MAX_CELL_SIZE, 0);
  painting->height = piena_spin_new (32, 2, PIENA_MAX_CELL_SIZE, 0);
  piena_form_add (form, _ ("Cell size"), _ ("In the picture’s pixels"),
                  piena_pair_new (painting->width, _ ("Cell width"), painting->height, _ ("Cell height")));
  painting->starter = piena_form_add (
      form, _ ("Starter art"), _ ("Characters, trees and buildings to place on it"), piena_check_new (TRUE));
  painting->paths = piena_form_add (form, _ ("Walk layer"),
                                    _ ("Begin with everything blocked, and paint where one can walk"),
                                    piena_check_new (TRUE));
  painting->summary = piena_form_add (form, NULL, NULL, piena_note_new (""));

  g_object_set_data_full (G_OBJECT (dialog), "piena-errand", errand, piena_errand_free);
  g_signal_connect (painting->width, "value-changed", G_CALLBACK (width_changed), painting->height);
  g_signal_connect_swapped (painting->width, "value-changed", G_CALLBACK (update_summary), dialog);
  g_signal_connect_swapped (painting->height, "value-changed", G_CALLBACK (update_summary), dialog);
  g_signal_connect (dialog, "accepted", G_CALLBACK (create_map), NULL);
  update_summary (dialog);
  gtk_window_set_default_size (GTK_WINDOW (dialog), 380, -1);
  piena_dialog_present (dialog, GTK_WIDGET (errand->window));
}

static void
add_to_page (PienaPage *page, const Painting *painting)
{
  PienaHistory *history = piena_page_begin_edit (page, _ ("Add Background"));

  piena_art_set_surface (piena_page_get_art (page), painting->image, painting->surface);

  PienaLayer *layer = piena_edit_add_background (history, painting->image, painting->name, painting->size);
  piena_history_commit (history);
  piena_fit_mode_start (page, layer);
}

static gboolean
run_loading (gpointer errand, PienaProgress *progress, GError **error)
{
  Painting *painting = ((PienaErrand *) errand)->data;

  painting->surface = piena_image_load (painting->image, progress, error);
  if (!painting->surface)
    return FALSE;
  piena_sprite_prepare_surface (painting->surface);
  painting->size = PIENA_POINT (cairo_image_surface_get_width (painting->surface),
                                cairo_image_surface_get_height (painting->surface));
  return piena_progress_step (progress, 1, error);
}

static void
loading_done (PienaWindow *window, gpointer data, const GError *error)
{
  g_autoptr (PienaErrand) errand = data;

  if (error)
    piena_prompt_error (GTK_WIDGET (window), _ ("The picture could not be opened"), error);
  else if (!errand->page)
    ask_for_cells (g_steal_pointer (&errand));
  else if (piena_errand_resume (errand))
    add_to_page (errand->page, errand->data);
}

/* For @page, or for a new map if that is NULL. */
static void
load_painting (PienaWindow *window, PienaPage *page, GFile *file)
{
  Painting painting = { .image = piena_image_new (file), .name = piena_file_dup_title (file) };
  g_autofree char *label = g_strdup_printf (_ ("Opening “%s”…"), painting.name);

  piena_job_run (window, label, run_loading, loading_done,
                 piena_errand_new (window, page, g_memdup2 (&painting, sizeof painting), painting_free));
}

void
piena_new_map_from_picture (PienaWindow *window, GFile *file)
{
  load_painting (window, NULL, file);
}

static void
painting_chosen (GListModel *files, gpointer data)
{
  g_autoptr (PienaErrand) errand = data;
  g_autoptr (GFile) file = files ? g_list_model_get_item (files, 0) : NULL;

  if (file)
    load_painting (errand->window, errand->page, file);
}

static void
add_background (PienaWindow *window, PienaPage *page)
{
  g_autoptr (GFile) folder = piena_files_dup_folder (window);

  piena_prompt_files (GTK_WIDGET (window),
                      &(PienaChoice){ PIENA_CHOOSE_OPEN, _ ("Choose a Background"), folder,
                                      .filters = { piena_filter_new_for_pictures () } },
                      painting_chosen, piena_errand_new (window, page, NULL, NULL));
}

static void
new_from_picture (PienaWindow *window, PienaPage *page)
{
  add_background (window, NULL);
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
