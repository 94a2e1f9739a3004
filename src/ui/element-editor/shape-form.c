#include "ui/element-editor/shape-form.h"

#include "edit/palette/elements.h"
#include "import/analysis/proposal.h"
#include "model/placement.h"
#include "ui/art/chosen-elements.h"
#include "ui/art/controls.h"
#include "ui/art/drawing.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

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
  PienaMixedField *fields[N_FIELDS];
  GtkWidget *cell_form;
};

G_DEFINE_FINAL_TYPE (PienaShapeForm, piena_shape_form, GTK_TYPE_BOX)

static const PienaGrid *
grid_of (const PienaShapeForm *self)
{
  return piena_map_get_grid (piena_page_get_map (self->page));
}

static double
highest_top (const PienaElement *element)
{
  double top = NAN;

  for (guint i = 0; element->top && i < element->top->len; i++)
    top = fmax (top, g_array_index (element->top, double, i));
  return top;
}

static double
height_of (const PienaShapeForm *self, const PienaElement *element)
{
  return piena_element_get_height (
      element, grid_of (self),
      piena_drawing_get_picture_size (piena_page_get_art (self->page), element, grid_of (self)));
}

static PienaPoint
anchor_of (const PienaShapeForm *self, const PienaElement *element)
{
  return piena_element_get_anchor (
      element, grid_of (self),
      piena_drawing_get_picture_size (piena_page_get_art (self->page), element, grid_of (self)));
}

static gboolean
has_cell (const PienaElement *element, PienaCell cell)
{
  return piena_area_contains (PIENA_AREA (0, 0, element->footprint.pie, element->footprint.na), cell);
}

typedef struct
{
  const PienaShapeForm *form;
  Field field;
  double value;
} Entry;

/* Ticking a top gives each element one at its own height, and leaves the tops that there are. */
static gboolean
apply_entry (PienaElement *element, gconstpointer data)
{
  const Entry *entry = data;
  const PienaShapeForm *self = entry->form;
  double value = entry->value;
  PienaPoint anchor = anchor_of (self, element);
  PienaCell cell = piena_element_view_get_cell (self->view);

  switch (entry->field)
    {
    case ANCHOR_X:
    case ANCHOR_Y:
      piena_element_move_anchor (element, grid_of (self), anchor,
                                 entry->field == ANCHOR_X ? PIENA_POINT (value, anchor.y)
                                                          : PIENA_POINT (anchor.x, value));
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
      if ((value != 0) == !isnan (highest_top (element)))
        return FALSE;
      piena_element_set_top (element, value != 0 ? height_of (self, element) : NAN);
      return TRUE;
    case TOP:
      piena_element_set_top (element, value);
      return TRUE;
    case CELL_PASSABLE:
      return piena_element_set_passable_at (element, cell, value != 0);
    case CELL_HAS_TOP:
      return has_cell (element, cell) && (value != 0) == !!isnan (piena_element_get_top (element, 0, cell))
             && piena_element_set_top_at (element, cell, value != 0 ? height_of (self, element) : NAN);
    default:
      return piena_element_set_top_at (element, cell, value);
    }
}

static void
field_edited (PienaMixedField *edited, gpointer data)
{
  PienaShapeForm *self = data;
  Field field = ANCHOR_X;

  while (self->fields[field] != edited)
    field++;
  if (!piena_page_get_element (self->page))
    return;
  if (field == CELL_PIE || field == CELL_NA)
    {
      piena_element_view_set_cell (self->view,
                                   PIENA_CELL ((int) piena_mixed_field_get_number (self->fields[CELL_PIE]),
                                               (int) piena_mixed_field_get_number (self->fields[CELL_NA])));
      piena_shape_form_refresh (self, self->page, self->view);
      return;
    }

  gboolean is_number = GTK_IS_SPIN_BUTTON (piena_mixed_field_get_control (edited));
  g_autofree char *key = is_number ? g_strdup_printf ("element-shape-%d", field) : NULL;
  piena_page_change_elements (self->page, _ ("Edit Elements"), key, apply_entry,
                              &(Entry){ self, field, piena_mixed_field_get_number (edited) });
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

  piena_element_move_anchor (element, grid_of (self), anchor_of (self, element), proposal.anchor);
  piena_element_resize (element, proposal.footprint);
  element->height = proposal.height;
  element->size = PIENA_POINT (0, 0);
  return TRUE;
}

static void
propose_clicked (PienaShapeForm *self)
{
  piena_page_change_elements (self->page, _ ("Fit Elements to Their Pictures"), NULL, propose_again, self);
}

static void
read_values (const PienaShapeForm *self, const PienaElement *element, PienaCell cell, double *values)
{
  PienaPoint anchor = anchor_of (self, element);
  double height = height_of (self, element), top = highest_top (element);
  double cell_top = has_cell (element, cell) ? piena_element_get_top (element, 0, cell) : NAN;

  values[ANCHOR_X] = anchor.x;
  values[ANCHOR_Y] = anchor.y;
  values[FOOTPRINT_PIE] = element->footprint.pie;
  values[FOOTPRINT_NA] = element->footprint.na;
  values[HEIGHT] = height;
  values[PASSABLE] = element->passable != FALSE;
  values[HAS_TOP] = !isnan (top);
  values[TOP] = isnan (top) ? height : top;
  values[CELL_PIE] = cell.pie;
  values[CELL_NA] = cell.na;
  values[CELL_PASSABLE] = piena_element_is_passable (element, 0, cell) != FALSE;
  values[CELL_HAS_TOP] = !isnan (cell_top);
  values[CELL_TOP] = isnan (cell_top) ? height : cell_top;
}

/* A field is mixed if the elements differ in it, or the cells of one element do. The fields for one cell
 * speak only of the elements that have that cell. */
void
piena_shape_form_refresh (PienaShapeForm *self, PienaPage *page, PienaElementView *view)
{
  g_autoptr (GPtrArray) elements = piena_page_list_elements (page);
  const PienaElement *first = elements->pdata[0];
  PienaCell cell = piena_element_view_get_cell (view);
  double shown[N_FIELDS], values[N_FIELDS];
  gboolean mixed[N_FIELDS] = { FALSE };

  self->page = page;
  self->view = view;
  read_values (self, first, cell, shown);
  for (guint i = 0; i < elements->len; i++)
    {
      const PienaElement *element = elements->pdata[i];

      read_values (self, element, cell, values);
      for (Field field = ANCHOR_X; field < (has_cell (element, cell) ? N_FIELDS : CELL_PIE); field++)
        mixed[field] |= values[field] != shown[field];
      mixed[PASSABLE] |= element->exceptions != NULL;
      mixed[TOP] |= element->top && element->top->len > 1;
    }
  mixed[TOP] |= mixed[HAS_TOP];
  mixed[CELL_TOP] |= mixed[CELL_HAS_TOP];

  for (Field field = ANCHOR_X; field < N_FIELDS; field++)
    piena_mixed_field_show_number (self->fields[field], shown[field], mixed[field]);
  gtk_widget_set_sensitive (piena_mixed_field_get_control (self->fields[TOP]),
                            shown[HAS_TOP] != 0 || mixed[HAS_TOP]);
  gtk_widget_set_sensitive (piena_mixed_field_get_control (self->fields[CELL_TOP]),
                            shown[CELL_HAS_TOP] != 0 || mixed[CELL_HAS_TOP]);
  gtk_widget_set_visible (self->cell_form, first->footprint.pie * first->footprint.na > 1);
}

static GtkWidget *
watch (PienaShapeForm *self, Field field, GtkWidget *control)
{
  self->fields[field] = piena_mixed_field_new (control, field_edited, self);
  return control;
}

static GtkWidget *
spin (PienaShapeForm *self, Field field, double least, double most, int digits)
{
  return watch (self, field, piena_spin_new (least, least, most, digits));
}

static GtkWidget *
check (PienaShapeForm *self, Field field)
{
  return watch (self, field, piena_check_new (FALSE));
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
                                            gtk_button_new_with_label (_ ("Fit to Picture"))),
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
  gtk_box_append (
      GTK_BOX (self),
      piena_note_new (
          _ ("Drag the grid or use the arrows to move the anchor. The blue handles set the footprint and "
             "height. Drag the figure, or use Ctrl and the arrows, to try the overlap.")));
}
