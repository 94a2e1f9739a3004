#include "ui/import/sheet-view-private.h"

#include "render/art/decode.h"
#include "ui/art/drawing.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAX_FITTED_ZOOM 4
#define MAX_ZOOM 32
#define MIN_ZOOM (1 / 128.0)
#define SELECTED_COLOUR 0xffff7800u

G_DEFINE_FINAL_TYPE (PienaSheetView, piena_sheet_view, GTK_TYPE_BOX)

PienaRect
piena_sheet_view_get_selected_rect (PienaSheetView *self)
{
  return self->selected < 0 ? PIENA_RECT (0, 0, 0, 0)
                            : g_array_index (self->pieces, PienaSheetPiece, self->selected).rect;
}

PienaRect
piena_sheet_view_get_bounds (PienaSheetView *self)
{
  return self->sheet ? PIENA_RECT (0, 0, cairo_image_surface_get_width (self->sheet),
                                   cairo_image_surface_get_height (self->sheet))
                     : PIENA_RECT (0, 0, 0, 0);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  PienaSheetView *self = data;
  PienaRect chosen =
      piena_rect_is_empty (self->dragged) ? piena_sheet_view_get_selected_rect (self) : self->dragged;

  piena_drawing_checkerboard (cr, GTK_WIDGET (area));
  if (!self->sheet)
    return;
  if (self->fits)
    self->matrix = piena_drawing_fit (piena_sheet_view_get_bounds (self), width, height, MAX_FITTED_ZOOM);
  cairo_transform (cr, &self->matrix);
  piena_drawing_surface (cr, self->sheet);
  piena_drawing_set_colour (cr, PIENA_HANDLE_COLOUR, 0.9);
  for (guint i = 0; i < self->pieces->len; i++)
    {
      PienaRect piece = g_array_index (self->pieces, PienaSheetPiece, i).rect;

      cairo_rectangle (cr, piece.x, piece.y, piece.width, piece.height);
      piena_drawing_stroke (cr, 1);
    }
  if (piena_rect_is_empty (chosen))
    return;
  piena_drawing_set_colour (cr, SELECTED_COLOUR, 1);
  cairo_rectangle (cr, chosen.x, chosen.y, chosen.width, chosen.height);
  piena_drawing_stroke (cr, 2);
  for (int corner = 0; corner < 4; corner++)
    piena_drawing_handle (
        cr, PIENA_POINT (chosen.x + (corner & 1) * chosen.width, chosen.y + (corner >> 1) * chosen.height),
        SELECTED_COLOUR);
}

void
piena_sheet_view_update (PienaSheetView *self)
{
  PienaRect rect = piena_sheet_view_get_selected_rect (self);
  int numbers[] = { rect.x, rect.y, rect.width, rect.height };

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      piena_mixed_field_show_number (self->fields[i], numbers[i], FALSE);
      gtk_widget_set_sensitive (piena_mixed_field_get_control (self->fields[i]), self->selected >= 0);
    }
  gtk_widget_set_sensitive (self->side_by_side, rect.width > 1);
  gtk_widget_set_sensitive (self->one_above, rect.height > 1);
  gtk_widget_set_sensitive (self->remove, self->selected >= 0);
  gtk_widget_queue_draw (self->area);
}

/* Returns the pieces, which may be changed until end_edit(). */
static GArray *
begin_edit (PienaSheetView *self)
{
  g_ptr_array_add (self->earlier, self->pieces);
  return self->pieces = g_array_copy (self->pieces);
}

static void
end_edit (PienaSheetView *self)
{
  piena_sheet_view_update (self);
  g_signal_emit_by_name (self, "changed");
}

void
piena_sheet_view_set_rect (PienaSheetView *self, PienaRect rect)
{
  PienaRect old = piena_sheet_view_get_selected_rect (self);

  rect = piena_rect_intersect (rect, piena_sheet_view_get_bounds (self));
  if (piena_rect_is_empty (rect) || !memcmp (&rect, &old, sizeof rect))
    {
      piena_sheet_view_update (self);
      return;
    }

  GArray *pieces = begin_edit (self);
  if (self->selected < 0)
    self->selected =
        (int) g_array_append_vals (pieces, &(PienaSheetPiece){ .element = PIENA_NO_ELEMENT }, 1)->len - 1;
  g_array_index (pieces, PienaSheetPiece, self->selected).rect = rect;
  end_edit (self);
}

void
piena_sheet_view_remove_selected (PienaSheetView *self)
{
  if (self->selected < 0)
    return;
  g_array_remove_index (begin_edit (self), self->selected);
  self->selected = PIENA_NO_PIECE;
  end_edit (self);
}

void
piena_sheet_view_undo (PienaSheetView *self)
{
  if (!self->earlier->len)
    return;
  g_array_unref (self->pieces);
  self->pieces = g_ptr_array_steal_index (self->earlier, self->earlier->len - 1);
  self->selected = PIENA_NO_PIECE;
  end_edit (self);
}

static void
split (PienaSheetView *self, GtkWidget *button)
{
  PienaPixels pixels = piena_pixels_of_surface (self->sheet);
  GArray *pieces = begin_edit (self);
  PienaSheetPiece *first = &g_array_index (pieces, PienaSheetPiece, self->selected);
  PienaSheetPiece second = { piena_split_piece (&pixels, &first->rect, button == self->side_by_side),
                             PIENA_NO_ELEMENT, TRUE };

  first->is_split = TRUE;
  g_array_insert_val (pieces, self->selected + 1, second);
  end_edit (self);
}

static void
field_edited (PienaMixedField *field, gpointer data)
{
  PienaSheetView *self = data;
  int numbers[G_N_ELEMENTS (self->fields)];

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = (int) piena_mixed_field_get_number (self->fields[i]);
  if (self->selected >= 0)
    piena_sheet_view_set_rect (self, PIENA_RECT (numbers[0], numbers[1], numbers[2], numbers[3]));
}

void
piena_sheet_view_pan (PienaSheetView *self, PienaPoint origin)
{
  PienaRect bounds = piena_sheet_view_get_bounds (self);
  double x = gtk_widget_get_width (self->area) / 2.0, y = gtk_widget_get_height (self->area) / 2.0;

  self->fits = FALSE;
  self->matrix.x0 = round (CLAMP (origin.x, x - bounds.width * self->matrix.xx, x));
  self->matrix.y0 = round (CLAMP (origin.y, y - bounds.height * self->matrix.yy, y));
  gtk_widget_queue_draw (self->area);
}

void
piena_sheet_view_zoom (PienaSheetView *self, double factor, const PienaPoint *centre)
{
  PienaRect rect = piena_sheet_view_get_selected_rect (self);
  cairo_matrix_t *matrix = &self->matrix;
  PienaPoint at = centre ? *centre
                         : PIENA_POINT (gtk_widget_get_width (self->area) / 2.0,
                                        gtk_widget_get_height (self->area) / 2.0);
  PienaPoint pixel = centre || self->selected < 0
                         ? PIENA_POINT ((at.x - matrix->x0) / matrix->xx, (at.y - matrix->y0) / matrix->yy)
                         : PIENA_POINT (rect.x + rect.width / 2.0, rect.y + rect.height / 2.0);

  matrix->xx = matrix->yy = CLAMP (matrix->xx * factor, MIN_ZOOM, MAX_ZOOM);
  piena_sheet_view_pan (self, PIENA_POINT (at.x - pixel.x * matrix->xx, at.y - pixel.y * matrix->yy));
}

static void
zoom_in (PienaSheetView *self)
{
  piena_sheet_view_zoom (self, 2, NULL);
}

static void
zoom_out (PienaSheetView *self)
{
  piena_sheet_view_zoom (self, 0.5, NULL);
}

static void
zoom_to_fit (PienaSheetView *self)
{
  self->fits = TRUE;
  gtk_widget_queue_draw (self->area);
}

static gboolean
have_same_rects (const GArray *a, const GArray *b)
{
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    if (memcmp (&g_array_index (a, PienaSheetPiece, i).rect, &g_array_index (b, PienaSheetPiece, i).rect,
                sizeof (PienaRect))
        != 0)
      return FALSE;
  return a->len == b->len;
}

void
piena_sheet_view_show (PienaSheetView *self, cairo_surface_t *sheet, GArray *pieces)
{
  if (sheet == self->sheet && have_same_rects (pieces, self->pieces))
    return;
  self->fits |= sheet != self->sheet;
  cairo_surface_reference (sheet);
  cairo_surface_destroy (self->sheet);
  self->sheet = sheet;
  g_array_unref (self->pieces);
  self->pieces = g_array_ref (pieces);
  g_ptr_array_set_size (self->earlier, 0);
  self->selected = PIENA_NO_PIECE;
  piena_sheet_view_update (self);
}

void
piena_sheet_view_select (PienaSheetView *self, guint position)
{
  self->selected = position < self->pieces->len ? (int) position : PIENA_NO_PIECE;
  piena_sheet_view_update (self);
}

GArray *
piena_sheet_view_get_pieces (PienaSheetView *self)
{
  return self->pieces;
}

static void
piena_sheet_view_finalize (GObject *object)
{
  PienaSheetView *self = PIENA_SHEET_VIEW (object);

  cairo_surface_destroy (self->sheet);
  g_array_unref (self->pieces);
  g_ptr_array_unref (self->earlier);
  G_OBJECT_CLASS (piena_sheet_view_parent_class)->finalize (object);
}

static void
piena_sheet_view_class_init (PienaSheetViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_sheet_view_finalize;
  g_signal_new ("changed", PIENA_TYPE_SHEET_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static GtkWidget *
add_button (PienaSheetView *self, GtkWidget *bar, const char *icon, const char *name, GCallback clicked)
{
  GtkWidget *button = piena_icon_button_new (icon, name);

  /* The keys go on working on the sheet. */
  gtk_widget_set_focus_on_click (button, FALSE);
  g_signal_connect_swapped (button, "clicked", clicked, self);
  gtk_box_append (GTK_BOX (bar), button);
  return button;
}

static GtkWidget *
make_bar (PienaSheetView *self)
{
  const char *names[] = { _ ("Left of the piece"), _ ("Top of the piece"), _ ("Width of the piece"),
                          _ ("Height of the piece") };
  const char *letters[] = { "X", "Y", C_ ("short for width", "W"), C_ ("short for height", "H") };
  GtkWidget *bar = g_object_new (GTK_TYPE_BOX, "spacing", 2, NULL);

  add_button (self, bar, "zoom-out-symbolic", _ ("Zoom out of the sheet"), G_CALLBACK (zoom_out));
  add_button (self, bar, "zoom-in-symbolic", _ ("Zoom into the sheet"), G_CALLBACK (zoom_in));
  add_button (self, bar, "zoom-fit-best-symbolic", _ ("Show the whole sheet"), G_CALLBACK (zoom_to_fit));
  gtk_box_append (GTK_BOX (bar), g_object_new (GTK_TYPE_BOX, "hexpand", TRUE, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      GtkWidget *spin = piena_spin_new (0, 0, PIENA_MAX_PICTURE_SIDE, 0);

      piena_widget_set_name (spin, names[i]);
      gtk_widget_set_hexpand (spin, FALSE);
      self->fields[i] = piena_mixed_field_new (spin, field_edited, self);
      gtk_box_append (GTK_BOX (bar),
                      g_object_new (GTK_TYPE_LABEL, "label", letters[i], "margin-start", 4, NULL));
      gtk_box_append (GTK_BOX (bar), spin);
    }
  self->side_by_side = add_button (self, bar, "piena-split-across-symbolic", _ ("Split into left and right"),
                                   G_CALLBACK (split));
  self->one_above = add_button (self, bar, "piena-split-down-symbolic", _ ("Split into top and bottom"),
                                G_CALLBACK (split));
  self->remove = add_button (self, bar, "user-trash-symbolic", _ ("Delete the piece"),
                             G_CALLBACK (piena_sheet_view_remove_selected));
  gtk_widget_add_css_class (bar, "compact");
  return bar;
}

static void
piena_sheet_view_init (PienaSheetView *self)
{
  self->pieces = g_array_new (FALSE, FALSE, sizeof (PienaSheetPiece));
  self->earlier = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->selected = PIENA_NO_PIECE;
  self->fits = TRUE;
  cairo_matrix_init_identity (&self->matrix);

  self->area =
      g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", 140, "vexpand", TRUE, "focusable", TRUE, NULL);
  piena_widget_set_label (self->area, _ ("The picture and its pieces"));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  piena_sheet_view_add_input (self);

  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);
  gtk_box_append (GTK_BOX (self), make_bar (self));
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_FRAME, "child", self->area, NULL));
  gtk_box_append (
      GTK_BOX (self),
      piena_note_new (_ ("Drag a piece or its edges. Drag elsewhere, or with Shift, to draw one.")));
  piena_sheet_view_update (self);
}
