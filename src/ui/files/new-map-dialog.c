/* The dialog that asks for the shape and size of a new map. */
#include "ui/files/files.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define STARTER_CELL_WIDTH 64
#define STARTER_CELL_HEIGHT 32

#define PIENA_TYPE_NEW_MAP_DIALOG (piena_new_map_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PienaNewMapDialog, piena_new_map_dialog, PIENA, NEW_MAP_DIALOG, PienaDialog)

struct _PienaNewMapDialog
{
  PienaDialog parent_instance;
  GtkWidget *shape, *width, *height, *cell_width, *cell_height, *ratio, *starter, *same_art, *summary;
  GFile *folder;       /* to propose for saving, or NULL */
  GPtrArray *palettes; /* the GFiles that `same_art` stands for */
};

G_DEFINE_FINAL_TYPE (PienaNewMapDialog, piena_new_map_dialog, PIENA_TYPE_DIALOG)

/* What is being typed, which a spin button takes as its value only later. */
static int
read_number (GtkWidget *spin)
{
  double least, most;
  double number = g_strtod (gtk_editable_get_text (GTK_EDITABLE (spin)), NULL);

  gtk_spin_button_get_range (GTK_SPIN_BUTTON (spin), &least, &most);
  return (int) (number >= least ? MIN (number, most) : least);
}

static PienaGrid
read_grid (PienaNewMapDialog *self)
{
  return piena_grid_make (read_number (self->cell_width), read_number (self->cell_height),
                          gtk_drop_down_get_selected (GTK_DROP_DOWN (self->shape)), read_number (self->width),
                          read_number (self->height));
}

static gboolean
is_checked (GtkWidget *button)
{
  return gtk_check_button_get_active (GTK_CHECK_BUTTON (button));
}

static void
update (PienaNewMapDialog *self)
{
  /* The template is still being built. */
  if (!self->summary)
    return;

  PienaGrid grid = read_grid (self);
  PienaRect box = piena_grid_get_bounds (&grid);
  gboolean finite = grid.shape != PIENA_SHAPE_INFINITE;
  g_autoptr (GString) text = g_string_new (finite ? NULL : _ ("The map grows wherever you paint."));

  gtk_widget_set_sensitive (self->width, finite);
  gtk_widget_set_sensitive (self->height, finite);
  if (finite)
    g_string_printf (text, _ ("The map will be %d × %d pixels."), box.width, box.height);
  if (is_checked (self->starter)
      && (grid.cell_width != STARTER_CELL_WIDTH || grid.cell_height != STARTER_CELL_HEIGHT))
    g_string_append_printf (
        text, "\n%s", _ ("The starter art is drawn for cells of 64 × 32 pixels, and will not fit these."));
  gtk_label_set_text (GTK_LABEL (self->summary), text->str);
}

static void
follow_ratio (PienaNewMapDialog *self)
{
  if (!self->summary)
    return;
  gtk_widget_set_sensitive (self->cell_height, !is_checked (self->ratio));
  if (is_checked (self->ratio))
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->cell_height),
                               (read_number (self->cell_width) + 1) >> 1);
  update (self);
}

static gboolean
add_palettes (PienaNewMapDialog *self, PienaMap *map, GError **error)
{
  for (guint i = 0; is_checked (self->same_art) && i < self->palettes->len; i++)
    {
      g_autofree char *key = piena_map_dup_free_key (map);
      g_autoptr (PienaPalette) palette = piena_load_palette (
          key, piena_map_get_grid (map), &(PienaIo){ .file = self->palettes->pdata[i] }, error);

      if (!palette)
        return FALSE;
      piena_map_insert_palette (map, -1, palette);
    }
  return TRUE;
}

static void
accepted (PienaDialog *dialog)
{
  PienaNewMapDialog *self = PIENA_NEW_MAP_DIALOG (dialog);
  PienaWindow *window = PIENA_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (self)));
  PienaGrid grid = read_grid (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaMap) map = piena_map_new_ready (&grid, is_checked (self->starter), &error);

  if (!map || !add_palettes (self, map, &error))
    {
      piena_prompt_error (GTK_WIDGET (window), _ ("The map could not be created"), error);
      return;
    }

  piena_map_get_info (map)->step_height = PIENA_NEW_STEP_HEIGHT;

  g_autoptr (PienaDocument) document = piena_document_new (map);
  PienaPage *page = piena_window_add_document (window, document);
  if (self->folder)
    piena_files_propose_folder (page, self->folder);
}

static void
piena_new_map_dialog_finalize (GObject *object)
{
  g_clear_object (&PIENA_NEW_MAP_DIALOG (object)->folder);
  g_ptr_array_unref (PIENA_NEW_MAP_DIALOG (object)->palettes);
  G_OBJECT_CLASS (piena_new_map_dialog_parent_class)->finalize (object);
}

static void
piena_new_map_dialog_class_init (PienaNewMapDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_new_map_dialog_finalize;
  PIENA_DIALOG_CLASS (klass)->accepted = accepted;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/files/new-map-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaNewMapDialog, shape);
  gtk_widget_class_bind_template_child (widget_class, PienaNewMapDialog, width);
  gtk_widget_class_bind_template_child (widget_class, PienaNewMapDialog, height);
  gtk_widget_class_bind_template_child (widget_class, PienaNewMapDialog, cell_width);
  gtk_widget_class_bind_template_child (widget_class, PienaNewMapDialog, cell_height);
  gtk_widget_class_bind_template_child (widget_class, PienaNewMapDialog, ratio);
  gtk_widget_class_bind_template_child (widget_class, PienaNewMapDialog, starter);
  gtk_widget_class_bind_template_child (widget_class, PienaNewMapDialog, same_art);
  gtk_widget_class_bind_template_child (widget_class, PienaNewMapDialog, summary);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, follow_ratio);
}

static void
piena_new_map_dialog_init (PienaNewMapDialog *self)
{
  self->palettes = g_ptr_array_new_with_free_func (g_object_unref);
  gtk_widget_init_template (GTK_WIDGET (self));

  GtkWidget *named[] = { self->width, self->height, self->cell_width, self->cell_height };
  for (guint i = 0; i < G_N_ELEMENTS (named); i++)
    {
      piena_widget_set_name (named[i], gtk_widget_get_tooltip_text (named[i]));
      piena_spin_set_up (named[i]);
    }
  piena_widget_set_name (self->shape, _ ("Shape"));
  follow_ratio (self);
}

/* The maps of one game mostly have the same cells and the same art. */
static void
take_after (PienaNewMapDialog *self, PienaPage *page)
{
  PienaMap *map = piena_page_get_map (page);
  const PienaGrid *grid = piena_map_get_grid (map);
  g_autofree char *label = g_strdup_printf (_ ("Use the palettes of “%s”"),
                                            piena_document_get_title (piena_page_get_document (page)));

  gtk_check_button_set_active (GTK_CHECK_BUTTON (self->ratio), grid->cell_width == 2 * grid->cell_height);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->cell_width), grid->cell_width);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->cell_height), grid->cell_height);
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      const PienaPaletteInfo *info = piena_palette_get_info (piena_map_get_nth_palette (map, i));

      if (info->source && !info->missing)
        g_ptr_array_add (self->palettes, g_object_ref (info->source));
    }
  if (self->palettes->len == 0)
    return;
  g_object_set (self->same_art, "label", label, "active", TRUE, "visible", TRUE, NULL);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (self->starter), FALSE);
}

void
piena_new_map_dialog_present (PienaWindow *window, GFile *folder)
{
  PienaNewMapDialog *self = g_object_new (PIENA_TYPE_NEW_MAP_DIALOG, NULL);
  PienaPage *page = piena_window_get_page (window);

  g_set_object (&self->folder, folder);
  if (page && piena_page_get_project (page) && piena_document_get_file (piena_page_get_document (page)))
    take_after (self, page);
  piena_dialog_present (PIENA_DIALOG (self), piena_window_get_content (window));
  gtk_widget_grab_focus (self->width);
}
