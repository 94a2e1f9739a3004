#include "ui/element-editor/blocking-form.h"

#include "ui/art/chosen-elements.h"
#include "ui/art/controls.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

#include <glib/gi18n.h>

/* Four fields each, in the order of PienaEdges and of an element's `slope`. */
enum
{
  EDGES = 0,
  SLOPE = 4,
  N_FIELDS = 8,
};

struct _PienaBlockingForm
{
  GtkBox parent_instance;
  PienaPage *page;
  PienaElementView *view;
  PienaMixedField *fields[N_FIELDS];
  GtkWidget *tool, *remove, *note;
};

G_DEFINE_FINAL_TYPE (PienaBlockingForm, piena_blocking_form, GTK_TYPE_BOX)

static double
get_value (const PienaElement *element, int field)
{
  return field < SLOPE ? element->edges >> field & 1 : element->slope[field - SLOPE];
}

typedef struct
{
  int field;
  double value;
} Entry;

static gboolean
apply_entry (PienaElement *element, gconstpointer data)
{
  const Entry *entry = data;

  if (get_value (element, entry->field) == entry->value)
    return FALSE;
  if (entry->field < SLOPE)
    element->edges ^= 1u << entry->field;
  else
    element->slope[entry->field - SLOPE] = entry->value;
  return TRUE;
}

static void
field_edited (PienaMixedField *edited, gpointer data)
{
  PienaBlockingForm *self = data;
  int field = 0;

  while (self->fields[field] != edited)
    field++;

  g_autofree char *key = field < SLOPE ? NULL : g_strdup_printf ("element-slope-%d", field);
  piena_page_change_elements (self->page, _ ("Edit Elements"), key, apply_entry,
                              &(Entry){ field, piena_mixed_field_get_number (edited) });
}

static void
update_tool (PienaBlockingForm *self)
{
  if (self->view)
    piena_element_view_set_shape_tool (
        self->view, gtk_widget_get_mapped (GTK_WIDGET (self))
                        ? PIENA_SHAPE_TOOL_BOX + gtk_drop_down_get_selected (GTK_DROP_DOWN (self->tool))
                        : PIENA_SHAPE_TOOL_NONE);
}

static void
cover_clicked (PienaBlockingForm *self)
{
  piena_element_view_cover_footprint (self->view);
}

static void
remove_clicked (PienaBlockingForm *self)
{
  piena_element_view_remove_shape (self->view);
}

void
piena_blocking_form_refresh (PienaBlockingForm *self, PienaPage *page, PienaElementView *view)
{
  g_autoptr (GPtrArray) elements = piena_page_list_elements (page);
  const PienaElement *first = elements->pdata[0];
  gboolean has_shapes = first->collision && first->collision->len > 0;

  self->page = page;
  if (g_set_weak_pointer (&self->view, view))
    update_tool (self);
  for (int field = 0; field < N_FIELDS; field++)
    {
      gboolean mixed = FALSE;

      for (guint i = 1; i < elements->len; i++)
        mixed |= get_value (elements->pdata[i], field) != get_value (first, field);
      piena_mixed_field_show_number (self->fields[field], get_value (first, field), mixed);
    }
  gtk_widget_set_sensitive (self->remove, has_shapes);
  gtk_widget_set_visible (self->note, has_shapes && !first->passable && !first->edges);
}

static void
piena_blocking_form_dispose (GObject *object)
{
  g_clear_weak_pointer (&PIENA_BLOCKING_FORM (object)->view);
  G_OBJECT_CLASS (piena_blocking_form_parent_class)->dispose (object);
}

static void
piena_blocking_form_class_init (PienaBlockingFormClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = piena_blocking_form_dispose;
}

static GtkWidget *
make_field (PienaBlockingForm *self, int field)
{
  GtkWidget *control = field < SLOPE ? piena_check_new (FALSE) : piena_spin_new (0, 0, PIENA_MAX_LEVEL, 2);

  self->fields[field] = piena_mixed_field_new (control, field_edited, self);
  return control;
}

/* The boxes lie as the edges do on the screen. */
static GtkWidget *
make_edges (PienaBlockingForm *self)
{
  GtkGrid *grid = GTK_GRID (gtk_grid_new ());

  for (int i = 0; i < 4; i++)
    {
      GtkWidget *check = make_field (self, EDGES + i);

      gtk_check_button_set_label (GTK_CHECK_BUTTON (check),
                                  _ (piena_direction_labels ()[PIENA_DIRECTION_NE + 2 * i]));
      gtk_grid_attach (grid, check, i < 2, i == 1 || i == 2, 1, 1);
    }
  return GTK_WIDGET (grid);
}

static void
piena_blocking_form_init (PienaBlockingForm *self)
{
  static const char *const tools[] = { N_ ("Box"), N_ ("Ellipse"), N_ ("Polygon"), NULL };
  PienaForm *form = piena_form_new ();
  GtkWidget *cover = gtk_button_new_with_label (_ ("Whole Footprint"));

  piena_form_add_heading (form, _ ("Collision Shapes"));
  self->tool =
      piena_form_add (form, _ ("Draw"),
                      _ ("Drag on the ground above, or click a polygon’s corners and press Enter. A shape "
                         "blocks the cells whose centres it covers"),
                      piena_choice_new (tools, 0));
  self->remove = gtk_button_new_with_label (_ ("Remove"));
  piena_form_add (
      form, NULL, NULL,
      piena_pair_new (cover, _ ("Cover the whole footprint"), self->remove, _ ("Remove the shape")));
  self->note = piena_form_add (
      form, NULL, NULL, piena_note_new (_ ("It is not passable, so its whole footprint blocks as well.")));
  piena_form_add_heading (form, _ ("Wall on Edges"));
  piena_form_add (form, NULL,
                  _ ("Unless it is passable, it blocks steps across these edges and leaves its cell free"),
                  make_edges (self));
  piena_form_add_heading (form, _ ("Slope"));
  piena_form_add (form, _ ("Top, right"),
                  _ ("The levels of a ramp or stairs at the corners of the footprint"),
                  piena_pair_new (make_field (self, SLOPE), _ ("Level at the top corner"),
                                  make_field (self, SLOPE + 1), _ ("Level at the right corner")));
  piena_form_add (form, _ ("Left, bottom"),
                  _ ("The levels of a ramp or stairs at the corners of the footprint"),
                  piena_pair_new (make_field (self, SLOPE + 3), _ ("Level at the left corner"),
                                  make_field (self, SLOPE + 2), _ ("Level at the bottom corner")));
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (form));
  g_signal_connect_swapped (cover, "clicked", G_CALLBACK (cover_clicked), self);
  g_signal_connect_swapped (self->remove, "clicked", G_CALLBACK (remove_clicked), self);
  g_signal_connect_swapped (self->tool, "notify::selected", G_CALLBACK (update_tool), self);
  g_signal_connect_after (self, "map", G_CALLBACK (update_tool), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (update_tool), NULL);
}
