#include "ui/walk-import/walk-table-form.h"

#include "import/walk-grids.h"
#include "render/raster/pixels.h"
#include "ui/art/controls.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define ON_CELLS (PIENA_NODES_HEXAGONS + 1) /* the last choice of layout */
#define MAX_TABLE_HEIGHT 170

struct _PienaWalkTableForm
{
  GtkBox parent_instance;
  PienaWalkTable *table;
  cairo_surface_t *backdrop;
  PienaGrid grid;
  gboolean has_grid;
  GtkWidget *preview, *size, *note;
  PienaMixedField *layout, *first_row, *width, *height, *meanings[PIENA_MAX_GRID_VALUES];
};

G_DEFINE_FINAL_TYPE (PienaWalkTableForm, piena_walk_table_form, GTK_TYPE_BOX)

/* What is blocked is darkened, so that the ways stand out without colour vision too. */
static const guint32 tints[] = {
  [PIENA_MEANS_WALKABLE] = 0x30ffffff,    [PIENA_MEANS_BLOCKED] = 0xb0500818,
  [PIENA_MEANS_SEE_THROUGH] = 0xb056b4e9, [PIENA_MEANS_HIDDEN] = 0xb08a4ac2,
  [PIENA_MEANS_REGION] = 0xb0f0e442,
};

static void
draw_preview (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  PienaWalkTableForm *self = data;
  PienaRect picture = self->table->nodes.picture;
  g_autoptr (cairo_surface_t) marks = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  PienaPixels pixels = piena_pixels_of_surface (marks);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        PienaPoint point = { picture.x + (x + 0.5) * picture.width / width,
                             picture.y + (y + 0.5) * picture.height / height };
        int place = piena_walk_table_find (self->table, self->has_grid ? &self->grid : NULL, point);

        piena_pixels_row (&pixels, y)[x] =
            piena_pixel_premultiply (tints[place < 0 ? PIENA_MEANS_BLOCKED : self->table->meanings[place]]);
      }
  cairo_surface_mark_dirty (marks);
  cairo_set_source_surface (cr, self->backdrop, 0, 0);
  cairo_paint (cr);
  cairo_set_source_surface (cr, marks, 0, 0);
  cairo_paint (cr);
}

static void
update (PienaWalkTableForm *self)
{
  piena_mixed_field_show_number (self->width, self->table->nodes.width, FALSE);
  piena_mixed_field_show_number (self->height, self->table->nodes.height, FALSE);
  gtk_widget_set_sensitive (self->size, !self->table->is_on_cells);
  gtk_widget_set_visible (self->note, self->has_grid && piena_walk_table_is_finer (self->table, &self->grid));
  gtk_widget_queue_draw (self->preview);
  g_signal_emit_by_name (self, "changed");
}

static void
edited (PienaMixedField *field, gpointer data)
{
  PienaWalkTableForm *self = data;
  PienaWalkTable *table = self->table;
  double number = piena_mixed_field_get_number (field);

  if (field == self->layout)
    {
      table->is_on_cells = number == ON_CELLS;
      table->nodes.shape = table->is_on_cells ? table->nodes.shape : (PienaNodeShape) number;
      piena_walk_table_fit (table);
    }
  else if (field == self->first_row)
    table->nodes.from_top = number == 0;
  else if (field == self->width || field == self->height)
    *(field == self->width ? &table->nodes.width : &table->nodes.height) = number;
  for (guint i = 0; i < table->numbers->n_values; i++)
    if (field == self->meanings[i])
      table->meanings[i] = (PienaNumberMeaning) number;
  update (self);
}

static PienaMixedField *
add_choice (PienaWalkTableForm *self, PienaForm *form, const char *label, const char *tooltip,
            const char *const *choices, guint selected)
{
  return piena_mixed_field_new (piena_form_add (form, label, tooltip, piena_choice_new (choices, selected)),
                                edited, self);
}

static int
compare_places (gconstpointer first, gconstpointer second, gpointer numbers)
{
  const gint64 *values = ((const PienaNumberGrid *) numbers)->values;
  gint64 a = values[*(const guint *) first], b = values[*(const guint *) second];

  return (a > b) - (a < b);
}

static GtkWidget *
make_values (PienaWalkTableForm *self)
{
  static const char *const meanings[] = {
    N_ ("Walkable"), N_ ("Blocked"), N_ ("See-through"), N_ ("Hidden"), N_ ("Walkable, as a region"), NULL
  };
  PienaNumberGrid *numbers = self->table->numbers;
  PienaForm *form = piena_form_new ();
  guint order[PIENA_MAX_GRID_VALUES];

  for (guint i = 0; i < numbers->n_values; i++)
    order[i] = i;
  g_qsort_with_data (order, (int) numbers->n_values, sizeof *order, compare_places, numbers);
  for (guint i = 0; i < numbers->n_values; i++)
    {
      guint place = order[i];
      g_autofree char *value = numbers->is_picture
                                   ? g_strdup (numbers->values[place] ? _ ("White") : _ ("Black"))
                                   : g_strdup_printf ("%" G_GINT64_FORMAT, numbers->values[place]);
      /* Translators: a value in a walk grid, and how often it occurs. */
      g_autofree char *label = g_strdup_printf (
          ngettext ("%s (%u time)", "%s (%u times)", numbers->counts[place]), value, numbers->counts[place]);

      self->meanings[place] =
          add_choice (self, form, label, _ ("What this value means"), meanings, self->table->meanings[place]);
    }
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", form, "hscrollbar-policy", GTK_POLICY_NEVER,
                       "propagate-natural-height", TRUE, "max-content-height", MAX_TABLE_HEIGHT, NULL);
}

static GtkWidget *
make_controls (PienaWalkTableForm *self)
{
  const char *const layouts[] = { N_ ("Diamonds"), N_ ("Rectangles"), N_ ("Hexagons"),
                                  self->has_grid ? N_ ("The map’s own cells") : NULL, NULL };
  const PienaWalkTable *table = self->table;
  PienaForm *form = piena_form_new ();
  GtkWidget *width = piena_spin_new (1, 0.01, PIENA_MAX_EXTENT, 2),
            *height = piena_spin_new (1, 0.01, PIENA_MAX_EXTENT, 2);
  g_autofree char *title = g_strdup_printf (_ ("Grid of %d × %d"), table->nodes.columns, table->nodes.rows);

  piena_form_add_heading (form, title);
  self->layout =
      add_choice (self, form, _ ("Lattice"), _ ("The shape of the nodes on which the game finds paths"),
                  layouts, table->is_on_cells ? ON_CELLS : table->nodes.shape);
  self->first_row =
      add_choice (self, form, _ ("Count from"), _ ("Where the file’s first row lies"),
                  (const char *const[]){ N_ ("The top"), N_ ("The bottom"), NULL }, !table->nodes.from_top);
  self->size = piena_form_add (form, _ ("Node size"), _ ("In the picture’s pixels"),
                               piena_pair_new (width, _ ("Node width"), height, _ ("Node height")));
  self->width = piena_mixed_field_new (width, edited, self);
  self->height = piena_mixed_field_new (height, edited, self);
  piena_form_add_heading (form, _ ("Values"));
  piena_form_add (form, NULL, NULL, make_values (self));
  self->note = piena_form_add (
      form, NULL, NULL,
      piena_note_new (_ ("The grid is finer than the map’s cells. The preview shows what remains.")));
  gtk_widget_set_hexpand (GTK_WIDGET (form), TRUE);
  return GTK_WIDGET (form);
}

static void
piena_walk_table_form_finalize (GObject *object)
{
  piena_walk_table_free (PIENA_WALK_TABLE_FORM (object)->table);
  cairo_surface_destroy (PIENA_WALK_TABLE_FORM (object)->backdrop);
  G_OBJECT_CLASS (piena_walk_table_form_parent_class)->finalize (object);
}

static void
piena_walk_table_form_class_init (PienaWalkTableFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_walk_table_form_finalize;
  g_signal_new ("changed", PIENA_TYPE_WALK_TABLE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
piena_walk_table_form_init (PienaWalkTableForm *self)
{
}

GtkWidget *
piena_walk_table_form_new (PienaWalkTable *table, cairo_surface_t *backdrop, const PienaGrid *grid)
{
  PienaWalkTableForm *self = g_object_new (PIENA_TYPE_WALK_TABLE_FORM, "spacing", 12, NULL);

  self->table = table;
  self->backdrop = cairo_surface_reference (backdrop);
  self->has_grid = grid != NULL;
  self->grid = grid ? *grid : (PienaGrid){ 0 };
  self->preview =
      g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", cairo_image_surface_get_width (backdrop),
                    "content-height", cairo_image_surface_get_height (backdrop), "valign", GTK_ALIGN_START,
                    "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  piena_widget_set_name (self->preview, _ ("The walk grid over the map; what is blocked is dark"));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->preview), draw_preview, self, NULL);
  gtk_box_append (GTK_BOX (self), self->preview);
  gtk_box_append (GTK_BOX (self), make_controls (self));
  update (self);
  return GTK_WIDGET (self);
}

const PienaWalkTable *
piena_walk_table_form_get_table (PienaWalkTableForm *self)
{
  return self->table;
}

GtkFileFilter *
piena_filter_new_for_walk_grids (void)
{
  GtkFileFilter *filter = piena_filter_new (_ ("CSV, JSON and pictures"),
                                            (const char *const[]){ ".csv", ".tsv", ".txt", ".json", NULL });

  gtk_file_filter_add_pixbuf_formats (filter);
  return filter;
}
