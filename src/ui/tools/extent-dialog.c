#include "ui/tools/extent-dialog.h"

#include "tools/overlay.h"
#include "ui/refactor/followers.h"
#include "ui/shell/edits.h"
#include "ui/tools/loss-summary.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>
#include <math.h>

#define PREVIEW_WIDTH 440
#define PREVIEW_HEIGHT 260
#define PADDING 0.03 /* of the preview's content, around it */

#define PIENA_TYPE_EXTENT_DIALOG (piena_extent_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PienaExtentDialog, piena_extent_dialog, PIENA, EXTENT_DIALOG, PienaDialog)

struct _PienaExtentDialog
{
  PienaDialog parent_instance;
  PienaPage *page;
  GtkWidget *fields[4]; /* the margins, or just the shift along Pie and Na */
  PienaForm *form;
  GtkWidget *preview, *summary;
  gboolean resizes;
  PienaExtent extent;       /* the last valid one */
  cairo_surface_t *picture; /* of the map */
  PienaView view;           /* the picture's */
};

G_DEFINE_FINAL_TYPE (PienaExtentDialog, piena_extent_dialog, PIENA_TYPE_DIALOG)

/* As it is being typed, so that the losses show before Enter is pressed. */
static int
get_field (const PienaExtentDialog *self, int position)
{
  g_autofree char *text =
      g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->fields[position]))));
  char *end;
  double typed = g_strtod (text, &end);

  if (end == text || *end || !isfinite (typed))
    return gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->fields[position]));
  return (int) rint (CLAMP (typed, -PIENA_MAX_MAP_SIZE, PIENA_MAX_MAP_SIZE));
}

static char *
dup_summary (const PienaExtentDialog *self)
{
  g_autofree char *size = g_strdup_printf (_ ("The map will have %d × %d cells."), self->extent.grid.width,
                                           self->extent.grid.height);
  g_autofree char *loss = piena_describe_extent_loss (piena_page_get_map (self->page), &self->extent);

  return self->resizes ? g_strjoin ("\n", size, loss, NULL) : g_steal_pointer (&loss);
}

static void
update (PienaExtentDialog *self)
{
  PienaMap *map = piena_page_get_map (self->page);
  g_autoptr (GError) error = NULL;

  if (self->resizes)
    piena_extent_from_margins (
        map,
        (PienaMargins){ get_field (self, 0), get_field (self, 1), get_field (self, 2), get_field (self, 3) },
        &self->extent, &error);
  else
    self->extent = (PienaExtent){ *piena_map_get_grid (map), { get_field (self, 0), get_field (self, 1) } };

  g_autofree char *summary = error ? g_strdup (error->message) : dup_summary (self);
  gtk_label_set_text (GTK_LABEL (self->summary), summary);
  g_object_set (self, "can-accept", error == NULL, NULL);
  gtk_widget_queue_draw (self->preview);
}

/* Around the cells that the map will have, where they lie over the contents as they are now. */
static PienaRect
get_new_bounds (const PienaExtentDialog *self)
{
  PienaPoint moved = piena_grid_project (&self->extent.grid, piena_cell_spot (self->extent.shift), 0);
  PienaRect bounds = self->extent.grid.shape == PIENA_SHAPE_INFINITE
                         ? piena_canvas_get_extent (piena_page_get_canvas (self->page))
                         : piena_grid_get_bounds (&self->extent.grid);

  return PIENA_RECT (bounds.x - (int) moved.x, bounds.y - (int) moved.y, bounds.width, bounds.height);
}

/* On an infinite map, that is the first cell. */
static void
trace_new_outline (const PienaExtentDialog *self, cairo_t *cr)
{
  const PienaGrid *grid = &self->extent.grid;
  PienaSpot at = { -self->extent.shift.pie, -self->extent.shift.na };
  PienaRect bounds = get_new_bounds (self);

  if (grid->shape == PIENA_SHAPE_STAGGERED)
    cairo_rectangle (cr, bounds.x, bounds.y, bounds.width, bounds.height);
  else
    piena_overlay_trace_block (
        cr, grid, at,
        grid->shape == PIENA_SHAPE_DIAMOND ? PIENA_SPOT (grid->width, grid->height) : PIENA_SPOT (1, 1), 0);
}

static void
draw_preview (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const PienaExtentDialog *self = data;
  PienaRect all =
      piena_rect_union (piena_canvas_get_extent (piena_page_get_canvas (self->page)), get_new_bounds (self));
  PienaView view = { .width = width, .height = height };

  piena_view_fit (&view, piena_rect_grow (all, (int) (PADDING * all.width)));
  cairo_set_source_rgb (cr, 0.3, 0.32, 0.35);
  cairo_paint (cr);
  cairo_translate (cr, (double) -view.left, (double) -view.top);
  cairo_scale (cr, view.scale, view.scale);

  cairo_save (cr);
  cairo_scale (cr, 1 / self->view.scale, 1 / self->view.scale);
  cairo_set_source_surface (cr, self->picture, (double) self->view.left, (double) self->view.top);
  cairo_paint (cr);
  cairo_restore (cr);

  if (self->extent.grid.shape != PIENA_SHAPE_INFINITE)
    {
      cairo_rectangle (cr, (double) view.left / view.scale, (double) view.top / view.scale,
                       width / view.scale, height / view.scale);
      trace_new_outline (self, cr);
      cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
      cairo_set_source_rgba (cr, 0.1, 0.1, 0.12, 0.65);
      cairo_fill (cr);
    }
  trace_new_outline (self, cr);
  piena_overlay_stroke (cr, PIENA_OVERLAY_SELECTION, view.scale);
}

void
piena_page_set_extent (PienaPage *page, const PienaExtent *extent, const char *label)
{
  PienaHistory *history = piena_page_open_edit (page, label, PIENA_INTERRUPTING);
  PienaPoint centre = piena_canvas_get_centre (piena_page_get_canvas (page));
  PienaPoint moved = piena_grid_project (&extent->grid, piena_cell_spot (extent->shift), 0);
  PienaGrid old_grid = *piena_map_get_grid (piena_page_get_map (page));

  if (!history)
    return;
  piena_editor_select_cells (piena_page_get_editor (page), NULL);
  piena_edit_set_extent (history, extent);
  piena_history_commit (history);
  piena_canvas_set_centre (piena_page_get_canvas (page),
                           PIENA_POINT (centre.x + moved.x, centre.y + moved.y));
  piena_followers_follow_cells (page, &old_grid, (PienaTurn){ .shift = extent->shift });
}

static void
accept (PienaDialog *dialog)
{
  PienaExtentDialog *self = PIENA_EXTENT_DIALOG (dialog);

  piena_page_set_extent (self->page, &self->extent, self->resizes ? _ ("Resize Map") : _ ("Shift Contents"));
}

/* At first, and when the map is read again while the dialog is open. */
static void
show_map (PienaExtentDialog *self)
{
  g_autoptr (PienaScene) scene =
      piena_scene_new (piena_page_get_map (self->page), piena_page_get_art (self->page));
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self->page));

  self->view = (PienaView){ .width = PREVIEW_WIDTH * scale, .height = PREVIEW_HEIGHT * scale };
  piena_view_fit (&self->view, piena_canvas_get_extent (piena_page_get_canvas (self->page)));
  g_clear_pointer (&self->picture, cairo_surface_destroy);
  self->picture = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, self->view.width, self->view.height);
  piena_scene_draw (scene, self->picture, &self->view);
  update (self);
}

static void
piena_extent_dialog_finalize (GObject *object)
{
  cairo_surface_destroy (PIENA_EXTENT_DIALOG (object)->picture);
  G_OBJECT_CLASS (piena_extent_dialog_parent_class)->finalize (object);
}

static void
piena_extent_dialog_class_init (PienaExtentDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_extent_dialog_finalize;
  PIENA_DIALOG_CLASS (klass)->accepted = accept;
  g_type_ensure (PIENA_TYPE_FORM);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/tools/extent-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaExtentDialog, form);
  gtk_widget_class_bind_template_child (widget_class, PienaExtentDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, PienaExtentDialog, summary);
}

static void
piena_extent_dialog_init (PienaExtentDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_object_set (self->preview, "content-width", PREVIEW_WIDTH, "content-height", PREVIEW_HEIGHT, NULL);
  piena_widget_set_name (self->preview, _ ("The map with its new outline"));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->preview), draw_preview, self, NULL);
}

static PienaExtentDialog *
dialog_new (PienaPage *page, gboolean resizes, const char *title, const char *accept_label)
{
  PienaExtentDialog *self =
      g_object_new (PIENA_TYPE_EXTENT_DIALOG, "title", title, "accept-label", accept_label, NULL);

  self->page = page;
  self->resizes = resizes;
  self->extent.grid = *piena_map_get_grid (piena_page_get_map (page));
  return self;
}

static void
add_field (PienaExtentDialog *self, PienaForm *form, int position, const char *label, const char *tooltip)
{
  self->fields[position] =
      piena_form_add (form, label, tooltip, piena_spin_new (0, -PIENA_MAX_MAP_SIZE, PIENA_MAX_MAP_SIZE, 0));
  gtk_editable_set_width_chars (GTK_EDITABLE (self->fields[position]), 6);
  g_signal_connect_object (self->fields[position], "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

static void
present (PienaExtentDialog *self, PienaWindow *window)
{
  g_signal_connect_object (window, "history-changed", G_CALLBACK (show_map), self, G_CONNECT_SWAPPED);
  show_map (self);
  piena_dialog_present (PIENA_DIALOG (self), GTK_WIDGET (window));
}

void
piena_extent_dialog_resize (PienaWindow *window, PienaPage *page)
{
  static const char *const sides[][4] = {
    { N_ ("Upper left"), N_ ("Upper right"), N_ ("Lower right"), N_ ("Lower left") },
    { N_ ("Left"), N_ ("Top"), N_ ("Right"), N_ ("Bottom") },
  };
  PienaExtentDialog *self = dialog_new (page, TRUE, _ ("Resize Map"), _ ("_Resize"));
  PienaShape shape = self->extent.grid.shape;
  PienaForm *form = self->form;

  piena_form_add (form, NULL, NULL,
                  piena_note_new (shape == PIENA_SHAPE_INFINITE
                                      ? _ ("The map gets edges, this many cells beyond what it holds.")
                                      : _ ("Cells to add at each side. A negative number crops.")));
  for (int i = 0; i < 4; i++)
    add_field (self, form, i, _ (sides[shape == PIENA_SHAPE_STAGGERED][i]), _ ("Cells to add at this side"));
  present (self, window);
}

void
piena_extent_dialog_shift (PienaWindow *window, PienaPage *page)
{
  PienaExtentDialog *self = dialog_new (page, FALSE, _ ("Shift Contents"), _ ("_Shift"));
  PienaForm *form = self->form;

  piena_form_add (form, NULL, NULL,
                  piena_note_new (_ ("Moves every layer. What leaves the map is removed.")));
  add_field (self, form, 0, _ ("Along Pie"), _ ("Cells down to the right"));
  add_field (self, form, 1, _ ("Along Na"), _ ("Cells down to the left"));
  present (self, window);
}
