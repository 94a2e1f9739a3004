/* The dialogs that resize a map and shift its contents. Both show the contents with the new outline over
 * them. */
#include "tools/overlay.h"
#include "ui/tools/tools.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define PREVIEW_WIDTH 440
#define PREVIEW_HEIGHT 260
#define PADDING 0.03 /* of the preview's content, around it */

typedef struct
{
  PienaPage *page;
  PienaDialog *dialog;
  GtkWidget *fields[4]; /* the margins, or just the shift along Pie and Na */
  GtkWidget *preview, *summary;
  gboolean resizes;
  PienaExtent extent;       /* the last valid one */
  cairo_surface_t *picture; /* of the map, drawn once */
  PienaView view;           /* the picture's */
} Dialog;

static void
dialog_free (gpointer data)
{
  Dialog *self = data;

  cairo_surface_destroy (self->picture);
  g_free (self);
}

static int
get_field (const Dialog *self, int position)
{
  return gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->fields[position]));
}

static char *
dup_summary (const Dialog *self)
{
  guint lost = piena_extent_count_lost (piena_page_get_map (self->page), &self->extent);
  g_autofree char *size = g_strdup_printf (_ ("The map will have %d × %d cells."), self->extent.grid.width,
                                           self->extent.grid.height);
  g_autofree char *loss =
      lost ? g_strdup_printf (ngettext ("%u object will be removed.", "%u objects will be removed.", lost),
                              lost)
           : g_strdup (_ ("No object will be removed."));

  return self->resizes ? g_strjoin ("\n", size, loss, NULL) : g_steal_pointer (&loss);
}

static void
update (Dialog *self)
{
  PienaMap *map = piena_page_get_map (self->page);
  g_autoptr (GError) error = NULL;

  if (self->resizes)
    piena_extent_from_margins (
        map,
        (PienaMargins){ get_field (self, 0), get_field (self, 1), get_field (self, 2), get_field (self, 3) },
        &self->extent, &error);
  else
    self->extent.shift = PIENA_CELL (get_field (self, 0), get_field (self, 1));

  g_autofree char *summary = error ? g_strdup (error->message) : dup_summary (self);
  gtk_label_set_text (GTK_LABEL (self->summary), summary);
  g_object_set (self->dialog, "can-accept", error == NULL, NULL);
  gtk_widget_queue_draw (self->preview);
}

/* Around the cells that the map will have, where they lie over the contents as they are now. */
static PienaRect
get_new_bounds (const Dialog *self)
{
  PienaPoint moved = piena_grid_project (&self->extent.grid, piena_cell_spot (self->extent.shift), 0);
  PienaRect bounds = self->extent.grid.shape == PIENA_SHAPE_INFINITE
                         ? piena_canvas_get_extent (piena_page_get_canvas (self->page))
                         : piena_grid_get_bounds (&self->extent.grid);

  return PIENA_RECT (bounds.x - (int) moved.x, bounds.y - (int) moved.y, bounds.width, bounds.height);
}

/* On an infinite map, that is the first cell. */
static void
trace_new_outline (const Dialog *self, cairo_t *cr)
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
  const Dialog *self = data;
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

static void
accept (Dialog *self)
{
  piena_page_set_extent (self->page, &self->extent, self->resizes ? _ ("Resize Map") : _ ("Shift Contents"));
}

static Dialog *
dialog_new (PienaPage *page, gboolean resizes)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (page));
  Dialog *self = g_new (Dialog, 1);

  *self = (Dialog){
    .page = page,
    .resizes = resizes,
    .extent.grid = *piena_map_get_grid (piena_page_get_map (page)),
    .view = { .width = PREVIEW_WIDTH * scale, .height = PREVIEW_HEIGHT * scale },
  };

  g_autoptr (PienaScene) scene = piena_scene_new (piena_page_get_map (page), piena_page_get_art (page));
  piena_view_fit (&self->view, piena_canvas_get_extent (piena_page_get_canvas (page)));
  self->picture = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, self->view.width, self->view.height);
  piena_scene_draw (scene, self->picture, &self->view);
  return self;
}

static void
add_field (Dialog *self, PienaForm *form, int position, const char *label, const char *tooltip)
{
  self->fields[position] =
      piena_form_add (form, label, tooltip, piena_spin_new (0, -PIENA_MAX_MAP_SIZE, PIENA_MAX_MAP_SIZE, 0));
  gtk_editable_set_width_chars (GTK_EDITABLE (self->fields[position]), 6);
  g_signal_connect_swapped (self->fields[position], "value-changed", G_CALLBACK (update), self);
}

static void
present (Dialog *self, PienaWindow *window, PienaForm *form, const char *title, const char *accept_label)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  self->summary = piena_form_add (form, NULL, NULL, piena_note_new (""));
  gtk_widget_remove_css_class (self->summary, "dim-label");
  gtk_widget_set_margin_top (self->summary, 8);
  self->preview = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", PREVIEW_WIDTH, "content-height",
                                PREVIEW_HEIGHT, "hexpand", TRUE, NULL);
  piena_widget_set_name (self->preview, _ ("The map with its new outline"));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->preview), draw_preview, self, NULL);
  gtk_widget_set_hexpand (GTK_WIDGET (form), FALSE);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (form));
  gtk_box_append (GTK_BOX (box), self->preview);

  self->dialog = piena_dialog_new (title, accept_label, box);
  g_object_set_data_full (G_OBJECT (self->dialog), "piena-extent", self, dialog_free);
  g_signal_connect_swapped (self->dialog, "accepted", G_CALLBACK (accept), self);
  update (self);
  piena_dialog_present (self->dialog, GTK_WIDGET (window));
}

void
piena_extent_dialog_resize (PienaWindow *window, PienaPage *page)
{
  static const char *const sides[][4] = {
    { N_ ("Upper left"), N_ ("Upper right"), N_ ("Lower right"), N_ ("Lower left") },
    { N_ ("Left"), N_ ("Top"), N_ ("Right"), N_ ("Bottom") },
  };
  Dialog *self = dialog_new (page, TRUE);
  PienaShape shape = self->extent.grid.shape;
  PienaForm *form = piena_form_new ();

  piena_form_add (form, NULL, NULL,
                  piena_note_new (shape == PIENA_SHAPE_INFINITE
                                      ? _ ("The map gets edges, this many cells beyond what it holds.")
                                      : _ ("Cells to add at each side. A negative number crops.")));
  for (int i = 0; i < 4; i++)
    add_field (self, form, i, _ (sides[shape == PIENA_SHAPE_STAGGERED][i]), _ ("Cells to add at this side"));
  present (self, window, form, _ ("Resize Map"), _ ("_Resize"));
}

void
piena_extent_dialog_shift (PienaWindow *window, PienaPage *page)
{
  Dialog *self = dialog_new (page, FALSE);
  PienaForm *form = piena_form_new ();

  piena_form_add (form, NULL, NULL,
                  piena_note_new (_ ("Moves every layer. What leaves the map is removed.")));
  add_field (self, form, 0, _ ("Along Pie"), _ ("Cells down to the right"));
  add_field (self, form, 1, _ ("Along Na"), _ ("Cells down to the left"));
  present (self, window, form, _ ("Shift Contents"), _ ("_Shift"));
}
