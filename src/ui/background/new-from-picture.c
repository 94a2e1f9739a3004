#include "ui/background/new-from-picture.h"

#include "edit/map/background.h"
#include "formats/cocos/lattice.h"
#include "import/walk-grids.h"
#include "ui/art/controls.h"
#include "ui/background/painting.h"
#include "ui/files/files.h"
#include "ui/properties/rows.h"
#include "ui/shell/jobs.h"
#include "ui/walk-import/walk-table-form.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>
#include <math.h>

/* The dialog that asks for the cell size and the walk grid. */
typedef struct
{
  PienaWindow *window;
  PienaPainting *painting;
  PienaDialog *dialog; /* NULL once it is gone */
  GtkWidget *size, *width, *height, *starter, *paths, *summary;
  GtkWidget *choose, *forget;
  GtkBox *walk_box;
  PienaWalkTableForm *walk; /* or NULL */
} Question;

/* A walk grid that is being read for a question. */
typedef struct
{
  Question *question;
  GFile *file;
  PienaWalkTable *table;
} Reading;

static void
question_clear (gpointer question)
{
  piena_painting_free (((Question *) question)->painting);
}

static void
question_unref (Question *self)
{
  g_rc_box_release_full (self, question_clear);
}

static void
dialog_gone (gpointer question, GClosure *closure)
{
  ((Question *) question)->dialog = NULL;
  question_unref (question);
}

static const PienaWalkTable *
get_walk (const Question *self)
{
  return self->walk ? piena_walk_table_form_get_table (self->walk) : NULL;
}

static gboolean
walk_gives_cells (const Question *self)
{
  return self->walk && piena_walk_table_gives_cells (get_walk (self));
}

static gboolean
cover (const Question *self, PienaGrid *grid, PienaPoint *offset, GError **error)
{
  if (!walk_gives_cells (self))
    return piena_background_cover (
        self->painting->size, gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->width)),
        gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->height)), grid, offset, error);

  PienaNodeGrid nodes = get_walk (self)->nodes;
  gboolean fits = piena_node_grid_make_cells (&nodes, grid, error);
  *offset = PIENA_POINT (nodes.picture.x, nodes.picture.y);
  return fits;
}

static void
update_summary (const Question *self)
{
  const PienaPainting *painting = self->painting;
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  PienaGrid grid;
  PienaPoint offset;

  if (painting->n_slices)
    {
      g_string_printf (
          text, ngettext ("%u slice makes one picture.", "%u slices make one picture.", painting->n_slices),
          painting->n_slices);
      g_string_append_c (text, ' ');
    }
  if (cover (self, &grid, &offset, &error))
    g_string_append_printf (text, _ ("A staggered map of %d × %d cells covers the %.0f × %.0f pixels."),
                            grid.width, grid.height, painting->size.x, painting->size.y);
  else
    g_string_append (text, error->message);
  gtk_label_set_text (GTK_LABEL (self->summary), text->str);
  gtk_widget_set_visible (self->size, !walk_gives_cells (self));
  gtk_widget_set_visible (self->paths, !self->walk);
  g_object_set (self->dialog, "can-accept", !error, NULL);
}

static void
width_changed (GtkSpinButton *width, GtkSpinButton *height)
{
  gtk_spin_button_set_value (height, round (gtk_spin_button_get_value (width) / 2));
}

/* Returns the walk layer that it added, or NULL. The picture lies at @offset. */
static PienaLayer *
add_paths (const Question *self, PienaMap *map, PienaPoint offset)
{
  if (!self->walk && !gtk_check_button_get_active (GTK_CHECK_BUTTON (self->paths)))
    return NULL;
  if (!self->walk)
    {
      PienaLayer *paths = piena_map_add_layer (map, NULL, PIENA_LAYER_WALK, _ ("Paths"));

      piena_layer_get_info (paths)->default_blocked = TRUE;
      return paths;
    }

  PienaWalkTable table = *get_walk (self);
  table.nodes.picture.x = (int) offset.x;
  table.nodes.picture.y = (int) offset.y;
  if (walk_gives_cells (self))
    piena_cocos_note_lattice (&piena_map_get_info (map)->extra, &table.nodes);

  g_autoptr (GPtrArray) layers = piena_walk_table_make_layers (&table, map, NULL, NULL);
  for (guint i = 0; i < layers->len; i++)
    piena_layer_insert (piena_map_get_root (map), -1, layers->pdata[i]);
  return layers->pdata[0];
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

  PienaLayer *paths = add_paths (self, map, offset);
  g_autoptr (PienaDocument) document = piena_document_new (map);
  piena_art_set_surface (piena_document_get_art (document), painting->image, painting->surface);
  piena_window_add_document (self->window, document);
  if (paths)
    piena_editor_set_layer (piena_page_get_editor (piena_window_get_page (self->window)), paths);
}

static cairo_surface_t *
make_backdrop (const PienaPainting *painting)
{
  double scale = PIENA_WALK_PREVIEW_SIZE / MAX (painting->size.x, painting->size.y);
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, (int) ceil (painting->size.x * scale), (int) ceil (painting->size.y * scale));
  g_autoptr (cairo_t) cr = cairo_create (surface);

  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, painting->surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_BILINEAR);
  cairo_paint (cr);
  return surface;
}

/* Takes @table, which is from @file. Both may be NULL. */
static void
show_walk (Question *self, PienaWalkTable *table, GFile *file)
{
  g_autofree char *name = file ? piena_file_dup_name (file) : NULL;
  g_autoptr (cairo_surface_t) backdrop = table ? make_backdrop (self->painting) : NULL;

  if (self->walk)
    gtk_box_remove (self->walk_box, GTK_WIDGET (self->walk));
  self->walk = table ? PIENA_WALK_TABLE_FORM (piena_walk_table_form_new (table, backdrop, NULL)) : NULL;
  if (self->walk)
    {
      gtk_box_append (self->walk_box, GTK_WIDGET (self->walk));
      g_signal_connect_swapped (self->walk, "changed", G_CALLBACK (update_summary), self);
    }
  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->choose))),
                      name ?: _ ("Choose a File…"));
  gtk_widget_set_visible (self->forget, table != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->walk_box), table != NULL);
  gtk_window_set_default_size (GTK_WINDOW (self->dialog), table ? 660 : 380, -1);
  update_summary (self);
}

static gboolean
read_walk (gpointer data, PienaProgress *progress, GError **error)
{
  Reading *reading = data;

  reading->table =
      piena_painting_load_walk_grid (reading->question->painting, reading->file, progress, error);
  return reading->table != NULL;
}

static void
walk_read (PienaWindow *window, gpointer data, const GError *error)
{
  g_autofree Reading *reading = data;
  g_autoptr (GFile) file = reading->file;
  g_autoptr (PienaWalkTable) table = reading->table;
  Question *self = reading->question;

  if (self->dialog && error)
    piena_prompt_error (GTK_WIDGET (self->dialog), _ ("The walk grid could not be read"), error);
  else if (self->dialog)
    show_walk (self, g_steal_pointer (&table), file);
  question_unref (self);
}

static void
walk_chosen (GListModel *files, gpointer data)
{
  Question *self = data;

  if (files && self->dialog)
    piena_job_run (self->window, _ ("Reading the walk grid…"), read_walk, walk_read,
                   g_memdup2 (&(Reading){ self, g_list_model_get_item (files, 0) }, sizeof (Reading)));
  else
    question_unref (self);
}

static void
choose_walk (Question *self)
{
  g_autoptr (GFile) folder = g_file_get_parent (self->painting->image->file);

  piena_prompt_files (GTK_WIDGET (self->dialog),
                      &(PienaChoice){ PIENA_CHOOSE_OPEN, _ ("Choose a Walk Grid"), folder,
                                      .filters = { piena_filter_new_for_walk_grids () } },
                      walk_chosen, g_rc_box_acquire (self));
}

static void
forget_walk (Question *self)
{
  show_walk (self, NULL, NULL);
}

static void
add_walk_rows (Question *self, PienaForm *form)
{
  GtkWidget *buttons = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  self->choose =
      g_object_new (GTK_TYPE_BUTTON, "hexpand", TRUE, "child",
                    g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL), NULL);
  self->forget = piena_icon_button_new ("edit-clear-symbolic", _ ("Use No Walk Grid"));
  piena_widget_set_label (self->choose, _ ("Choose a Walk Grid"));
  gtk_box_append (GTK_BOX (buttons), self->choose);
  gtk_box_append (GTK_BOX (buttons), self->forget);
  piena_form_add (form, _ ("Walk grid"),
                  _ ("Where one can walk, from CSV, JSON or a black-and-white picture"), buttons);
  self->walk_box = GTK_BOX (piena_form_add (form, NULL, NULL, gtk_box_new (GTK_ORIENTATION_VERTICAL, 0)));
  g_signal_connect_swapped (self->choose, "clicked", G_CALLBACK (choose_walk), self);
  g_signal_connect_swapped (self->forget, "clicked", G_CALLBACK (forget_walk), self);
}

static void
ask_for_cells (PienaWindow *window, PienaPainting *painting)
{
  Question *self = g_rc_box_new (Question);
  PienaForm *form = piena_form_new ();
  PienaDialog *dialog = piena_dialog_new (_ ("New Map From Picture"), _ ("C_reate"), GTK_WIDGET (form));

  *self = (Question){ .window = window, .painting = painting, .dialog = dialog };
  self->width = piena_spin_new (64, 2, PIENA_MAX_CELL_SIZE, 0);
  self->height = piena_spin_new (32, 2, PIENA_MAX_CELL_SIZE, 0);
  self->size =
      piena_row_add (form, _ ("Cell size"), _ ("In the picture’s pixels"),
                     piena_pair_new (self->width, _ ("Cell width"), self->height, _ ("Cell height")));
  self->starter = piena_form_add (
      form, _ ("Starter art"), _ ("Characters, trees and buildings to place on it"), piena_check_new (TRUE));
  self->paths = piena_row_add (form, _ ("Walk layer"),
                               _ ("Begin with everything blocked, and paint where one can walk"),
                               piena_check_new (TRUE));
  add_walk_rows (self, form);
  self->summary = piena_form_add (form, NULL, NULL, piena_note_new (""));

  g_signal_connect (self->width, "value-changed", G_CALLBACK (width_changed), self->height);
  g_signal_connect_swapped (self->width, "value-changed", G_CALLBACK (update_summary), self);
  g_signal_connect_swapped (self->height, "value-changed", G_CALLBACK (update_summary), self);
  g_signal_connect_data (dialog, "accepted", G_CALLBACK (create_map), self, dialog_gone, 0);
  show_walk (self, g_steal_pointer (&painting->walk), painting->walk_file);
  piena_dialog_present (dialog, piena_window_get_content (window));

  /* With no field to type in, Enter would work a check box. */
  if (walk_gives_cells (self))
    gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (dialog)));
}

void
piena_new_map_from_picture (PienaWindow *window, GFile *file)
{
  piena_painting_load (window, NULL, file, ask_for_cells);
}
