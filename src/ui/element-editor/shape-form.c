#include "ui/element-editor/shape-form.h"

#include "edit/palette/elements.h"
#include "import/analysis/proposal.h"
#include "model/placement.h"
#include "ui/art/chosen-elements.h"
#include "ui/art/controls.h"
#include "ui/art/drawing.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>
#include <math.h>

typedef enum
{
  ANCHOR_X,
  ANCHOR_Y,
  FOOTPRINT_PIE,
  FOOTPRINT_NA,
  HEIGHT,
  PASSABLE,
  HAS_TOP,
  TOP,
  CELL_PIE,
  CELL_NA,
  CELL_PASSABLE,
  CELL_HAS_TOP,
  CELL_TOP,
  N_FIELDS,
} Field;

struct _PienaShapeForm
{
  GtkBox parent_instance;
  PienaPage *page;
  PienaElementView *view;
  GtkWidget *controls[N_FIELDS], *cell_form;
  double shown[N_FIELDS];
  gboolean refreshing;
  Field changing;
};

G_DEFINE_FINAL_TYPE (PienaShapeForm, piena_shape_form, GTK_TYPE_BOX)

static double
value_of (const PienaShapeForm *self, Field field)
{
  GtkWidget *control = self->controls[field];

  return GTK_IS_SPIN_BUTTON (control) ? gtk_spin_button_get_value (GTK_SPIN_BUTTON (control))
                                      : gtk_check_button_get_active (GTK_CHECK_BUTTON (control));
}

static const PienaGrid *
grid_of (const PienaShapeForm *self)
{
  return piena_map_get_grid (piena_page_get_map (self->page));
}

static gboolean
apply_field (PienaElement *element, gconstpointer data)
{
  const PienaShapeForm *self = data;
  double value = value_of (self, self->changing);
  PienaCell cell = piena_element_view_get_cell (self->view);

  switch (self->changing)
    {
    case ANCHOR_X:
    case ANCHOR_Y:
      element->anchor = piena_element_get_anchor (
          element, grid_of (self),
          piena_drawing_get_picture_size (piena_page_get_art (self->page), element, grid_of (self)));
      element->has_anchor = TRUE;
      *(self->changing == ANCHOR_X ? &element->anchor.x : &element->anchor.y) = value;
      return TRUE;
    case FOOTPRINT_PIE:
      piena_element_resize (element, PIENA_CELL ((int) value, element->footprint.na));
      return TRUE;
    case FOOTPRINT_NA:
      piena_element_resize (element, PIENA_CELL (element->footprint.pie, (int) value));
      return TRUE;
    case HEIGHT:
      element->height = value;
      return TRUE;
    case PASSABLE:
      element->passable = value != 0;
      g_clear_pointer (&element->exceptions, g_array_unref);
      return TRUE;
    case HAS_TOP:
    case TOP:
      piena_element_set_top (element, value_of (self, HAS_TOP) ? value_of (self, TOP) : NAN);
      return TRUE;
    case CELL_PASSABLE:
      return piena_element_set_passable_at (element, cell, value != 0);
    default:
      return piena_element_set_top_at (element, cell,
                                       value_of (self, CELL_HAS_TOP) ? value_of (self, CELL_TOP) : NAN);
    }
}

static void
control_changed (GtkWidget *control, PienaShapeForm *self)
{
  Field field = ANCHOR_X;

  while (self->controls[field] != control)
    field++;

  /* A number field rounds what it shows when it loses the focus, which is no edit. */
  if (self->refreshing || fabs (value_of (self, field) - self->shown[field]) < 0.006)
    return;
  if (field == CELL_PIE || field == CELL_NA)
    {
      piena_element_view_set_cell (
          self->view, PIENA_CELL ((int) value_of (self, CELL_PIE), (int) value_of (self, CELL_NA)));
      piena_shape_form_refresh (self, self->page, self->view);
      return;
    }

  g_autofree char *key = GTK_IS_SPIN_BUTTON (control) ? g_strdup_printf ("element-shape-%d", field) : NULL;
  self->changing = field;
  piena_page_change_elements (self->page, _ ("Edit Elements"), key, apply_field, self);
}

static gboolean
propose_again (PienaElement *element, gconstpointer data)
{
  const PienaShapeForm *self = data;
  PienaArt *art = piena_page_get_art (self->page);
  g_autoptr (cairo_surface_t) surface =
      element->image ? piena_art_dup_surface (art, element->image, NULL) : NULL;

  if (!surface)
    return FALSE;

  PienaPixels whole = piena_pixels_of_surface (surface);
  PienaPixels part = piena_pixels_crop (&whole, piena_art_get_part (art, element, grid_of (self)));
  PienaProposal proposal = piena_propose (&part, grid_of (self));

  piena_element_resize (element, proposal.footprint);
  element->has_anchor = TRUE;
  element->anchor = proposal.anchor;
  element->height = proposal.height;
  element->size = PIENA_POINT (0, 0);
  return TRUE;
}

static void
propose_clicked (PienaShapeForm *self)
{
  piena_page_change_elements (self->page, _ ("Fit Elements to Their Pictures"), NULL, propose_again, self);
}

static double
highest_top (const PienaElement *element)
{
  double top = NAN;

  for (guint i = 0; element->top && i < element->top->len; i++)
    top = fmax (top, g_array_index (element->top, double, i));
  return top;
}

void
piena_shape_form_refresh (PienaShapeForm *self, PienaPage *page, PienaElementView *view)
{
  const PienaElement *element = piena_page_get_element (page);
  const PienaGrid *grid = piena_map_get_grid (piena_page_get_map (page));
  PienaPoint part = piena_drawing_get_picture_size (piena_page_get_art (page), element, grid);
  PienaPoint anchor = piena_element_get_anchor (element, grid, part);
  PienaCell cell = piena_element_view_get_cell (view);
  double height = piena_element_get_height (element, grid, part);
  double top = highest_top (element), cell_top = piena_element_get_top (element, 0, cell);
  const double values[N_FIELDS] = {
    [ANCHOR_X] = anchor.x,
    [ANCHOR_Y] = anchor.y,
    [FOOTPRINT_PIE] = element->footprint.pie,
    [FOOTPRINT_NA] = element->footprint.na,
    [HEIGHT] = height,
    [PASSABLE] = element->passable != FALSE,
    [HAS_TOP] = !isnan (top),
    [TOP] = isnan (top) ? height : top,
    [CELL_PIE] = cell.pie,
    [CELL_NA] = cell.na,
    [CELL_PASSABLE] = piena_element_is_passable (element, 0, cell) != FALSE,
    [CELL_HAS_TOP] = !isnan (cell_top),
    [CELL_TOP] = isnan (cell_top) ? height : cell_top,
  };

  self->page = page;
  self->view = view;
  self->refreshing = TRUE;
  for (Field field = ANCHOR_X; field < N_FIELDS; field++)
    {
      if (GTK_IS_SPIN_BUTTON (self->controls[field]))
        gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->controls[field]), values[field]);
      else
        gtk_check_button_set_active (GTK_CHECK_BUTTON (self->controls[field]), values[field] != 0);
      self->shown[field] = value_of (self, field);
    }
  gtk_check_button_set_inconsistent (GTK_CHECK_BUTTON (self->controls[PASSABLE]),
                                     element->exceptions != NULL);
  gtk_widget_set_sensitive (self->controls[TOP], !isnan (top));
  gtk_widget_set_sensitive (self->controls[CELL_TOP], !isnan (cell_top));
  gtk_widget_set_visible (self->cell_form, element->footprint.pie * element->footprint.na > 1);
  self->refreshing = FALSE;
}

static GtkWidget *
spin (PienaShapeForm *self, Field field, double least, double most, int digits)
{
  self->controls[field] = piena_spin_new (least, least, most, digits);
  g_signal_connect (self->controls[field], "value-changed", G_CALLBACK (control_changed), self);
  return self->controls[field];
}

static GtkWidget *
check (PienaShapeForm *self, Field field)
{
  self->controls[field] = piena_check_new (FALSE);
  g_signal_connect (self->controls[field], "toggled", G_CALLBACK (control_changed), self);
  return self->controls[field];
}

static void
piena_shape_form_class_init (PienaShapeFormClass *klass)
{
}

static void
piena_shape_form_init (PienaShapeForm *self)
{
  const double far = 4.0 * PIENA_MAX_PICTURE_SIDE;
  PienaForm *form = piena_form_new (), *cell = piena_form_new ();

  piena_form_add (form, _ ("Anchor"),
                  _ ("The pixel of the picture that lies on the top vertex of the footprint"),
                  piena_pair_new (spin (self, ANCHOR_X, -far, far, 2), _ ("Anchor x"),
                                  spin (self, ANCHOR_Y, -far, far, 2), _ ("Anchor y")));
  piena_form_add (form, _ ("Footprint"), _ ("The cells that it stands on"),
                  piena_pair_new (spin (self, FOOTPRINT_PIE, 1, PIENA_MAX_FOOTPRINT, 0),
                                  _ ("Cells along Pie"), spin (self, FOOTPRINT_NA, 1, PIENA_MAX_FOOTPRINT, 0),
                                  _ ("Cells along Na")));
  piena_form_add (form, _ ("Height"), _ ("In levels"), spin (self, HEIGHT, 0, PIENA_MAX_LEVEL, 2));
  g_signal_connect_swapped (piena_form_add (form, NULL,
                                            _ ("Proposes the anchor, footprint and height from the outline"),
                                            gtk_button_new_with_mnemonic (_ ("Fit to _Picture"))),
                            "clicked", G_CALLBACK (propose_clicked), self);
  piena_form_add_heading (form, _ ("Walking"));
  piena_form_add (form, _ ("Passable"), _ ("Whether one can walk through all of its cells"),
                  check (self, PASSABLE));
  piena_form_add (form, C_ ("surface to walk on", "Top"),
                  _ ("The level at which one walks on it, as on a bridge or a platform"),
                  piena_pair_new (check (self, HAS_TOP), _ ("Can be walked on"),
                                  spin (self, TOP, 0, PIENA_MAX_LEVEL, 2), _ ("Level of the top")));

  piena_form_add_heading (cell, _ ("One Cell"));
  piena_form_add (cell, _ ("Cell"), _ ("Or click it in the picture"),
                  piena_pair_new (spin (self, CELL_PIE, 0, PIENA_MAX_FOOTPRINT - 1, 0), _ ("Cell’s Pie"),
                                  spin (self, CELL_NA, 0, PIENA_MAX_FOOTPRINT - 1, 0), _ ("Cell’s Na")));
  piena_form_add (cell, _ ("Passable here"), _ ("For an arch or a doorway; or double-click the cell"),
                  check (self, CELL_PASSABLE));
  piena_form_add (cell, _ ("Top here"), _ ("For the steps of stairs"),
                  piena_pair_new (check (self, CELL_HAS_TOP), _ ("This cell can be walked on"),
                                  spin (self, CELL_TOP, 0, PIENA_MAX_LEVEL, 2),
                                  _ ("Level of this cell’s top")));
  self->cell_form = GTK_WIDGET (cell);
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (form));
  gtk_box_append (GTK_BOX (self), self->cell_form);
}
