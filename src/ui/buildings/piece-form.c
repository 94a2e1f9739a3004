#include "ui/buildings/piece-form.h"

#include "model/building/sides.h"
#include "ui/art/controls.h"
#include "ui/shell/edits.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

#include <glib/gi18n.h>

/* The members of an element that are sets of directions. */
typedef enum
{
  COMPASS_EDGES,
  COMPASS_JOINS,
  COMPASS_FACES,
  N_COMPASSES,
} Compass;

#define PIENA_TYPE_PIECE_FORM (piena_piece_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaPieceForm, piena_piece_form, PIENA, PIECE_FORM, GtkBox)

struct _PienaPieceForm
{
  GtkBox parent_instance;
  PienaPage *page;
  PienaPalette *palette;
  GArray *ids;
  GtkWidget *set_name;
  PienaMixedField *piece, *weight;
  PienaMixedField *directions[N_COMPASSES][PIENA_N_DIRECTIONS]; /* NULL at the vertices, but for faces */
};

G_DEFINE_FINAL_TYPE (PienaPieceForm, piena_piece_form, GTK_TYPE_BOX)

static const char *const piece_labels[] = { N_ ("None"),  N_ ("Wall"), N_ ("Door"),  N_ ("Window"),
                                            N_ ("Floor"), N_ ("Roof"), N_ ("Gable"), NULL };

const char *
piena_set_piece_label (PienaSetPiece piece)
{
  return _ (piece_labels[piece]);
}

static guint *
get_mask (PienaElement *element, Compass compass)
{
  return compass == COMPASS_EDGES   ? &element->edges
         : compass == COMPASS_JOINS ? &element->joins
                                    : &element->faces;
}

static guint
get_bit (Compass compass, int direction)
{
  return compass == COMPASS_FACES ? 1u << direction : piena_edge_toward (direction);
}

/* What joins a set is most likely a wall, or else its floor. */
static void
move_to_set (PienaPieceForm *self, PienaElement *element)
{
  g_free (element->set_name);
  element->set_name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->set_name))));
  if (!*element->set_name)
    {
      g_clear_pointer (&element->set_name, g_free);
      element->piece = PIENA_SET_PIECE_NONE;
    }
  else if (!element->piece)
    element->piece = element->passable && !element->edges ? PIENA_SET_PIECE_FLOOR : PIENA_SET_PIECE_WALL;
}

/* A NULL @field is the set's name. */
static void
change_element (PienaPieceForm *self, PienaElement *element, const PienaMixedField *field)
{
  double number = field ? piena_mixed_field_get_number (field) : 0;

  if (!field)
    move_to_set (self, element);
  else if (field == self->piece)
    element->piece = (PienaSetPiece) number;
  else if (field == self->weight)
    element->weight = number;
  for (Compass compass = 0; field && compass < N_COMPASSES; compass++)
    for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
      if (field == self->directions[compass][direction])
        *get_mask (element, compass) = (*get_mask (element, compass) & ~get_bit (compass, direction))
                                       | (number != 0 ? get_bit (compass, direction) : 0);
}

static void
edited (PienaMixedField *field, gpointer data)
{
  PienaPieceForm *self = data;
  PienaHistory *history = piena_page_open_edit (self->page, _ ("Edit Set"), PIENA_INTERRUPTING);

  if (!history)
    return;
  for (guint i = 0; i < self->ids->len; i++)
    {
      const PienaElement *old = piena_palette_lookup (self->palette, g_array_index (self->ids, guint, i));
      PienaElement *element = old ? piena_element_copy (old) : NULL;

      if (!element)
        continue;
      change_element (self, element, field);
      piena_edit_set_element (history, self->palette, element);
    }
  piena_history_commit (history);
}

static void
name_entered (PienaPieceForm *self)
{
  edited (NULL, self);
}

/* The number that @field shows for @element. */
static double
read_element (PienaPieceForm *self, PienaElement *element, const PienaMixedField *field)
{
  for (Compass compass = 0; compass < N_COMPASSES; compass++)
    for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
      if (field == self->directions[compass][direction])
        return (*get_mask (element, compass) & get_bit (compass, direction)) != 0;
  return field == self->piece ? element->piece : element->weight;
}

static void
show_field (PienaPieceForm *self, PienaMixedField *field, const GPtrArray *elements)
{
  double first = elements->len > 0 ? read_element (self, elements->pdata[0], field) : 0;
  gboolean mixed = FALSE;

  for (guint i = 1; i < elements->len; i++)
    mixed |= read_element (self, elements->pdata[i], field) != first;
  piena_mixed_field_show_number (field, first, mixed);
}

void
piena_piece_form_show (GtkWidget *form, PienaPalette *palette, GArray *ids)
{
  PienaPieceForm *self = PIENA_PIECE_FORM (form);
  g_autoptr (GPtrArray) elements = g_ptr_array_new ();

  g_set_object (&self->palette, palette);
  g_array_unref (self->ids);
  self->ids = g_array_ref (ids);
  for (guint i = 0; i < ids->len; i++)
    if (piena_palette_lookup (palette, g_array_index (ids, guint, i)))
      g_ptr_array_add (elements, piena_palette_lookup (palette, g_array_index (ids, guint, i)));
  gtk_widget_set_sensitive (form, elements->len > 0);
  gtk_editable_set_text (GTK_EDITABLE (self->set_name),
                         elements->len > 0 ? PIENA_ELEMENT (elements->pdata[0])->set_name ?: "" : "");
  show_field (self, self->piece, elements);
  show_field (self, self->weight, elements);
  for (Compass compass = 0; compass < N_COMPASSES; compass++)
    for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
      if (self->directions[compass][direction])
        show_field (self, self->directions[compass][direction], elements);
}

/* Check boxes that lie around a cell as the directions do. @name has a %s for the direction. */
static GtkWidget *
make_compass (PienaPieceForm *self, Compass compass, const char *name)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "halign", GTK_ALIGN_START, "row-homogeneous", TRUE,
                                  "column-homogeneous", TRUE, NULL);
  gboolean has_vertices = compass == COMPASS_FACES;

  for (int direction = !has_vertices; direction < PIENA_N_DIRECTIONS; direction += 1 + !has_vertices)
    {
      PienaCell step = piena_cell_toward (PIENA_CELL (0, 0), direction, 1);
      int column = CLAMP (step.pie - step.na, -1, 1), row = CLAMP (step.pie + step.na, -1, 1);
      g_autofree char *label = g_strdup_printf (name, _ (piena_direction_labels ()[direction]));
      GtkWidget *check = piena_check_new (FALSE);

      gtk_widget_set_valign (check, GTK_ALIGN_CENTER);
      piena_widget_set_name (check, label);
      gtk_grid_attach (GTK_GRID (grid), check, column + 1, has_vertices ? row + 1 : row > 0, 1, 1);
      self->directions[compass][direction] = piena_mixed_field_new (check, edited, self);
    }
  gtk_grid_attach (GTK_GRID (grid), gtk_label_new ("◇"), 1, 0, 1, 2 + has_vertices);
  gtk_widget_set_can_target (gtk_widget_get_last_child (grid), FALSE);
  return grid;
}

static void
piena_piece_form_finalize (GObject *object)
{
  g_array_unref (PIENA_PIECE_FORM (object)->ids);
  g_clear_object (&PIENA_PIECE_FORM (object)->palette);
  G_OBJECT_CLASS (piena_piece_form_parent_class)->finalize (object);
}

static void
piena_piece_form_class_init (PienaPieceFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_piece_form_finalize;
}

static void
piena_piece_form_init (PienaPieceForm *self)
{
  PienaForm *form = piena_form_new ();

  self->ids = g_array_new (FALSE, FALSE, sizeof (guint));
  self->set_name = piena_form_add (
      form, _ ("Set"), _ ("Type a name and press Enter to move the pieces to that set, which may be new"),
      piena_entry_new (NULL));
  g_signal_connect_swapped (self->set_name, "activate", G_CALLBACK (name_entered), self);
  self->piece = piena_mixed_field_new (
      piena_form_add (form, _ ("Piece"), NULL, piena_choice_new (piece_labels, 0)), edited, self);
  piena_form_add (form, _ ("Stands on"), _ ("The edges of its cell, in red; none if it fills the cell"),
                  make_compass (self, COMPASS_EDGES, _ ("Stands on: %s")));
  piena_form_add (form, _ ("Joins"), _ ("The directions in which the wall goes on, in green"),
                  make_compass (self, COMPASS_JOINS, _ ("Joins: %s")));
  piena_form_add (form, _ ("Faces"),
                  _ ("Where a full-cell wall has floor beside it, or where a roof is lower, in blue"),
                  make_compass (self, COMPASS_FACES, _ ("Faces: %s")));
  self->weight = piena_mixed_field_new (
      piena_form_add (form, _ ("Weight"),
                      _ ("How often it is chosen among pieces that fit as well; with 0, only by hand"),
                      piena_spin_new (1, 0, 1000, 2)),
      edited, self);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (form));
}

GtkWidget *
piena_piece_form_new (PienaPage *page)
{
  PienaPieceForm *self = g_object_new (PIENA_TYPE_PIECE_FORM, "width-request", 250, "hexpand", FALSE, NULL);

  self->page = page;
  return GTK_WIDGET (self);
}
