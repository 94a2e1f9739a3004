#include "ui/background/new-from-picture.h"

#include "edit/map/background.h"
#include "ui/art/controls.h"
#include "ui/background/painting.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>
#include <math.h>

/* The dialog that asks for the cell size. */
typedef struct
{
  PienaWindow *window;
  PienaPainting *painting;
  PienaDialog *dialog;
  GtkWidget *width, *height, *starter, *paths, *summary;
} Question;

static void
question_free (gpointer question, GClosure *closure)
{
  piena_painting_free (((Question *) question)->painting);
  g_free (question);
}

static gboolean
cover (const Question *self, PienaGrid *grid, PienaPoint *offset, GError **error)
{
  return piena_background_cover (
      self->painting->size, gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->width)),
      gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->height)), grid, offset, error);
}

static void
update_summary (const Question *self)
{
  const PienaPainting *painting = self->painting;
  g_autoptr (GError) error = NULL;
  PienaGrid grid;
  PienaPoint offset;
  g_autofree char *text =
      cover (self, &grid, &offset, &error)
          ? g_strdup_printf (_ ("A staggered map of %d × %d cells covers the %.0f × %.0f pixels."),
                             grid.width, grid.height, painting->size.x, painting->size.y)
          : g_strdup (error->message);

  gtk_label_set_text (GTK_LABEL (self->summary), text);
  g_object_set (self->dialog, "can-accept", !error, NULL);
}

static void
width_changed (GtkSpinButton *width, GtkSpinButton *height)
{
  gtk_spin_button_set_value (height, round (gtk_spin_button_get_value (width) / 2));
}

static void
create_map (PienaDialog *dialog, const Question *self)
{
  const PienaPainting *painting = self->painting;
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaMap) map = NULL;
  PienaGrid grid;
  PienaPoint offset;

  if (cover (self, &grid, &offset, &error))
    map = piena_map_new_ready (&grid, gtk_check_button_get_active (GTK_CHECK_BUTTON (self->starter)), &error);
  if (!map)
    {
      piena_prompt_error (GTK_WIDGET (self->window), _ ("The map could not be created"), error);
      return;
    }

  g_autoptr (PienaLayer) layer = piena_background_new (painting->image, painting->name, offset);
  piena_layer_insert (piena_map_get_root (map), 0, layer);

  PienaLayer *paths = NULL;
  if (gtk_check_button_get_active (GTK_CHECK_BUTTON (self->paths)))
    {
      paths = piena_map_add_layer (map, NULL, PIENA_LAYER_WALK, _ ("Paths"));
      piena_layer_get_info (paths)->default_blocked = TRUE;
    }

  g_autoptr (PienaDocument) document = piena_document_new (map);
  piena_art_set_surface (piena_document_get_art (document), painting->image, painting->surface);
  piena_window_add_document (self->window, document);
  if (paths)
    piena_editor_set_layer (piena_page_get_editor (piena_window_get_page (self->window)), paths);
}

static void
ask_for_cells (PienaWindow *window, PienaPainting *painting)
{
  Question *self = g_new (Question, 1);
  PienaForm *form = piena_form_new ();
  PienaDialog *dialog = piena_dialog_new (_ ("New Map From Picture"), _ ("C_reate"), GTK_WIDGET (form));

  *self = (Question){ .window = window, .painting = painting, .dialog = dialog };
  self->width = piena_spin_new (64, 2, PIENA_MAX_CELL_SIZE, 0);
  self->height = piena_spin_new (32, 2, PIENA_MAX_CELL_SIZE, 0);
  piena_form_add (form, _ ("Cell size"), _ ("In the picture’s pixels"),
                  piena_pair_new (self->width, _ ("Cell width"), self->height, _ ("Cell height")));
  self->starter = piena_form_add (
      form, _ ("Starter art"), _ ("Characters, trees and buildings to place on it"), piena_check_new (TRUE));
  self->paths = piena_form_add (form, _ ("Walk layer"),
                                _ ("Begin with everything blocked, and paint where one can walk"),
                                piena_check_new (TRUE));
  self->summary = piena_form_add (form, NULL, NULL, piena_note_new (""));

  g_signal_connect (self->width, "value-changed", G_CALLBACK (width_changed), self->height);
  g_signal_connect_swapped (self->width, "value-changed", G_CALLBACK (update_summary), self);
  g_signal_connect_swapped (self->height, "value-changed", G_CALLBACK (update_summary), self);
  g_signal_connect_data (dialog, "accepted", G_CALLBACK (create_map), self, question_free, 0);
  update_summary (self);
  gtk_window_set_default_size (GTK_WINDOW (dialog), 380, -1);
  piena_dialog_present (dialog, piena_window_get_content (window));
}

void
piena_new_map_from_picture (PienaWindow *window, GFile *file)
{
  piena_painting_load (window, NULL, file, ask_for_cells);
}
