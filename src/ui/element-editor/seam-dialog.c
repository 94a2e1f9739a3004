#include "ui/element-editor/seam-dialog.h"

#include "import/analysis/seams.h"
#include "ui/art/chosen-elements.h"
#include "ui/art/drawing.h"
#include "ui/art/side-dialog.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

#include <glib/gi18n.h>

#define FIELD_SIZE 4 /* footprints across */

/* Each explanation draws a field, so a huge choice is explained only in part. */
#define MAX_EXPLAINED 64

#define PIENA_TYPE_SEAM_DIALOG (piena_seam_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PienaSeamDialog, piena_seam_dialog, PIENA, SEAM_DIALOG, PienaDialog)

struct _PienaSeamDialog
{
  PienaDialog parent_instance;
  GtkWidget *field, *shuffle;
  GtkDropDown *subject; /* all mixed, then each alone */
  PienaMixedField *subject_field;
  GtkCheckButton *marked;
  GtkLabel *verdict, *causes;
  PienaPage *page;
  PienaSeams *seams;
  guint32 seed;
};

G_DEFINE_FINAL_TYPE (PienaSeamDialog, piena_seam_dialog, PIENA_TYPE_DIALOG)

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  PienaSeamDialog *self = data;

  piena_drawing_checkerboard (cr, GTK_WIDGET (area));
  if (!self->seams)
    return;

  PienaRect box = { 0, 0, cairo_image_surface_get_width (self->seams->picture),
                    cairo_image_surface_get_height (self->seams->picture) };
  cairo_matrix_t matrix = piena_drawing_fit (box, width, height, PIENA_MAX_ZOOM);

  /* A reduced field would hide seams of one pixel; show its middle at full size. */
  if (matrix.xx < 1)
    matrix = piena_drawing_fit (
        PIENA_RECT ((box.width - width) / 2, (box.height - height) / 2, width, height), width, height, 1);
  cairo_transform (cr, &matrix);
  piena_drawing_surface (cr, self->seams->picture);
  if (gtk_check_button_get_active (self->marked))
    piena_drawing_surface (cr, self->seams->marks);
}

/* The chosen elements that have the first one's footprint. */
static GPtrArray *
list_elements (PienaPage *page)
{
  g_autoptr (GPtrArray) chosen = piena_page_list_elements (page);
  GPtrArray *elements = g_ptr_array_new ();

  for (guint i = 0; i < chosen->len; i++)
    if (piena_cell_equal (((PienaElement *) chosen->pdata[i])->footprint,
                          ((PienaElement *) chosen->pdata[0])->footprint))
      g_ptr_array_add (elements, chosen->pdata[i]);
  return elements;
}

/* Offers @elements, and leaves in it those that are to be shown. */
static void
choose_subject (PienaSeamDialog *self, GPtrArray *elements)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  guint subject = gtk_drop_down_get_selected (self->subject);

  subject = subject <= elements->len ? subject : 0;
  g_ptr_array_add (labels, g_strdup (_ ("All mixed")));
  for (guint i = 0; i < elements->len; i++)
    g_ptr_array_add (labels, piena_element_dup_label (elements->pdata[i]));
  piena_mixed_field_show_choices (self->subject_field, (const char *const *) labels->pdata, subject);
  gtk_widget_set_sensitive (GTK_WIDGET (self->subject), elements->len > 1);
  if (subject)
    {
      elements->pdata[0] = elements->pdata[subject - 1];
      g_ptr_array_set_size (elements, 1);
    }
  gtk_widget_set_sensitive (self->shuffle, elements->len > 1);
}

static void
add_line (GString *text, const char *line)
{
  g_string_append_printf (text, "%s%s", text->len ? "\n" : "", line);
}

/* Says which of the chosen elements the verdict does not cover. */
static void
add_limits (PienaSeamDialog *self, GString *text, guint n_shown)
{
  g_autoptr (GPtrArray) tiled = list_elements (self->page);
  guint others = piena_editor_get_tiles (piena_page_get_editor (self->page))->len - tiled->len;
  guint unchecked = n_shown - MIN (n_shown, MAX_EXPLAINED);
  g_autofree char *left_out =
      g_strdup_printf (ngettext ("%u element has another footprint, and is left out.",
                                 "%u elements have another footprint, and are left out.", others),
                       others);
  g_autofree char *too_many =
      g_strdup_printf (ngettext ("The last %u element was not checked. Choose fewer at a time.",
                                 "The last %u elements were not checked. Choose fewer at a time.", unchecked),
                       unchecked);

  if (others)
    add_line (text, left_out);
  if (unchecked)
    add_line (text, too_many);
}

static void
explain (PienaSeamDialog *self, const GPtrArray *elements, const PienaGrid *grid)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint gaps = self->seams->gaps, soft = self->seams->soft;

  for (guint i = 0; i < MIN (elements->len, MAX_EXPLAINED); i++)
    {
      g_auto (GStrv) causes = piena_seams_explain (piena_page_get_art (self->page), elements->pdata[i], grid);
      g_autofree char *label = piena_element_dup_label (elements->pdata[i]);
      g_autofree char *joined = g_strjoinv (" ", causes);
      g_autofree char *line = g_strdup_printf ("%s: %s", label, joined);

      if (*causes)
        add_line (text, line);
    }
  if (!text->len && gaps + soft && elements->len > 1)
    add_line (text, _ ("Their outlines differ, so they do not join each other."));
  add_limits (self, text, elements->len);
  gtk_label_set_text (self->causes, text->str);

  g_autofree char *open =
      g_strdup_printf (ngettext ("%u pixel is open (pink).", "%u pixels are open (pink).", gaps), gaps);
  g_autofree char *faint = g_strdup_printf (
      ngettext ("%u pixel is half transparent (amber).", "%u pixels are half transparent (amber).", soft),
      soft);
  g_autofree char *counts = g_strjoin (" ", gaps ? open : "", soft ? faint : "", NULL);

  /* The field has room for only some of many elements. */
  gtk_label_set_text (self->verdict, gaps + soft ? g_strstrip (counts)
                                     : text->len ? _ ("No seams among those shown.")
                                                 : _ ("No seams."));
}

static void
refresh (PienaSeamDialog *self)
{
  const PienaGrid *grid = piena_map_get_grid (piena_page_get_map (self->page));
  g_autoptr (GPtrArray) elements = list_elements (self->page);

  choose_subject (self, elements);
  g_clear_pointer (&self->seams, piena_seams_free);
  gtk_widget_queue_draw (self->field);
  if (!elements->len)
    {
      gtk_label_set_text (self->verdict, _ ("Choose ground elements in the palette."));
      gtk_label_set_text (self->causes, "");
      return;
    }
  self->seams = piena_seams_new (piena_page_get_art (self->page), elements, grid, FIELD_SIZE, self->seed);
  explain (self, elements, grid);
}

static void
subject_chosen (PienaMixedField *field, gpointer self)
{
  refresh (self);
}

static void
shuffle (PienaSeamDialog *self)
{
  self->seed++;
  refresh (self);
}

static void
piena_seam_dialog_finalize (GObject *object)
{
  g_clear_pointer (&PIENA_SEAM_DIALOG (object)->seams, piena_seams_free);
  G_OBJECT_CLASS (piena_seam_dialog_parent_class)->finalize (object);
}

static void
piena_seam_dialog_class_init (PienaSeamDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_seam_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/piena/Piena/element-editor/seam-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaSeamDialog, field);
  gtk_widget_class_bind_template_child (widget_class, PienaSeamDialog, shuffle);
  gtk_widget_class_bind_template_child (widget_class, PienaSeamDialog, subject);
  gtk_widget_class_bind_template_child (widget_class, PienaSeamDialog, marked);
  gtk_widget_class_bind_template_child (widget_class, PienaSeamDialog, verdict);
  gtk_widget_class_bind_template_child (widget_class, PienaSeamDialog, causes);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, shuffle);
}

static void
piena_seam_dialog_init (PienaSeamDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->field), draw, self, NULL);
  self->subject_field = piena_mixed_field_new (GTK_WIDGET (self->subject), subject_chosen, self);
  piena_widget_set_name (GTK_WIDGET (self->subject), _ ("Elements to tile"));
}

void
piena_seam_dialog_present (PienaWindow *window)
{
  if (piena_side_dialog_raise (window, PIENA_TYPE_SEAM_DIALOG))
    return;

  PienaSeamDialog *self = g_object_new (PIENA_TYPE_SEAM_DIALOG, NULL);
  self->page = piena_window_get_page (window);
  piena_side_dialog_present (PIENA_DIALOG (self), window, G_CALLBACK (refresh));
}
