#include "render/labels.h"

#include "render/index/shape.h"
#include "render/paint/shapes.h"

#include <math.h>
#include <pango/pangocairo.h>

/* In a widget's pixels. */
#define FONT_SIZE 11
#define PADDING 4
#define MAX_WIDTH 160
#define SLOT_WIDTH 160
#define SLOT_HEIGHT 80

#define MAX_CHARACTERS 100
#define CROWD 200 /* with more labels than this in view, each slot of the screen keeps only one */
#define MAX_PICTURES 1000
#define PLAIN_COLOUR 0x24272b

struct PienaLabels
{
  PangoLayout *layout;  /* NULL until it is needed */
  GHashTable *pictures; /* "COLOUR SLANT TEXT" → cairo_surface_t */
  double screen_scale;  /* of the pictures */
  guint preferred;
};

typedef struct
{
  const PienaIndexedObject *entry;
  const PienaSceneLayer *scene_layer;
} Candidate;

typedef struct
{
  const PienaSceneState *state;
  const PienaSceneLayer *scene_layer;
  GArray *candidates;
} Gathering;

PienaLabels *
piena_labels_new (void)
{
  PienaLabels *self = g_new0 (PienaLabels, 1);

  self->pictures =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) cairo_surface_destroy);
  return self;
}

void
piena_labels_free (PienaLabels *self)
{
  g_clear_object (&self->layout);
  g_hash_table_unref (self->pictures);
  g_free (self);
}

void
piena_labels_prefer (PienaLabels *self, guint id)
{
  self->preferred = id;
}

static void
set_colour (cairo_t *cr, guint32 colour, double alpha)
{
  cairo_set_source_rgba (cr, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0, alpha);
}

static PangoLayout *
lay_out (PienaLabels *self, const char *text, gboolean slanted)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("sans-serif");

  if (!self->layout)
    {
      PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());

      self->layout = pango_layout_new (context);
      g_object_unref (context);
      pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
      pango_layout_set_single_paragraph_mode (self->layout, TRUE);
    }
  pango_font_description_set_absolute_size (font, FONT_SIZE * self->screen_scale * PANGO_SCALE);
  pango_font_description_set_style (font, slanted ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  pango_layout_set_font_description (self->layout, font);
  pango_layout_set_width (self->layout, pango_units_from_double (MAX_WIDTH * self->screen_scale));
  pango_layout_set_text (self->layout, text, -1);
  return self->layout;
}

static cairo_surface_t *
make_picture (PienaLabels *self, const char *text, guint32 colour, gboolean slanted)
{
  PangoLayout *layout = lay_out (self, text, slanted);
  int padding = (int) (PADDING * self->screen_scale);
  PangoRectangle extent;

  pango_layout_get_pixel_extents (layout, NULL, &extent);

  int width = extent.width + 2 * padding, height = extent.height + 2;
  cairo_surface_t *picture = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  g_autoptr (cairo_t) cr = cairo_create (picture);
  for (int corner = 0; corner < 4; corner++)
    cairo_arc (cr, corner == 0 || corner == 3 ? width - padding : padding,
               corner < 2 ? height - padding : padding, padding - 0.5, corner * G_PI / 2,
               (corner + 1) * G_PI / 2);
  cairo_close_path (cr);
  set_colour (cr, colour ?: PLAIN_COLOUR, colour ? 1 : 0.78);
  cairo_fill_preserve (cr);
  set_colour (cr, 0, 0.4);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
  cairo_move_to (cr, padding - extent.x, 1);
  set_colour (cr, piena_colour_get_contrasting (colour), 1);
  pango_cairo_show_layout (cr, layout);
  return picture;
}

/* The name of a class, which stands in for a missing one, is slanted. */
static cairo_surface_t *
get_picture (PienaLabels *self, PienaMap *map, const PienaObject *object)
{
  const char *caption = piena_object_get_caption (object, map) ?: "";
  const char *class_name = piena_object_get_class (object, piena_map_get_element (map, object->tile));
  guint32 colour = piena_definitions_get_colour (piena_map_get_definitions (map), class_name);
  g_autofree char *text = g_utf8_substring (caption, 0, MIN (g_utf8_strlen (caption, -1), MAX_CHARACTERS));
  g_autofree char *key = g_strdup_printf ("%x %d %s", colour, caption != object->name, text);
  cairo_surface_t *picture = g_hash_table_lookup (self->pictures, key);

  if (!picture)
    {
      picture = make_picture (self, text, colour, caption != object->name);
      g_hash_table_insert (self->pictures, g_steal_pointer (&key), picture);
    }
  return picture;
}

static void
gather (const PienaIndexedObject *entry, gpointer data)
{
  const Gathering *gathering = data;
  const PienaDisplayOptions *display = &gathering->state->display;

  if (entry->is_labelled && (entry->tile_art || display->shapes)
      && !piena_scene_state_hides_object (gathering->state, gathering->scene_layer, entry->object))
    g_array_append_vals (gathering->candidates, &(Candidate){ entry, gathering->scene_layer }, 1);
}

/* Slots are fixed to the map and keep their lowest candidate, so that the same labels stay while panning. It
 * reads no object, since there may be very many. */
static void
thin_out (GArray *candidates, const PienaView *view, double screen_scale)
{
  double width = SLOT_WIDTH * screen_scale, height = SLOT_HEIGHT * screen_scale;
  int columns = (int) (view->width / width) + 2, rows = (int) (view->height / height) + 2;
  double left = floor ((double) view->left / width), top = floor ((double) view->top / height);
  double across = view->scale / width, down = view->scale / height;
  g_autofree Candidate *slots = g_new0 (Candidate, (gsize) columns * rows);

  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate candidate = g_array_index (candidates, Candidate, i);
      PienaRect box = candidate.entry->box;
      double column = (box.x + box.width / 2.0) * across - left, row = box.y * down - top;

      if (column < 0 || column >= columns || row < 0 || row >= rows)
        continue;

      Candidate *slot = &slots[(int) row * columns + (int) column];
      if (!slot->entry || box.y > slot->entry->box.y
          || (box.y == slot->entry->box.y && box.x < slot->entry->box.x))
        *slot = candidate;
    }
  g_array_set_size (candidates, 0);
  for (int i = 0; i < columns * rows; i++)
    if (slots[i].entry)
      g_array_append_val (candidates, slots[i]);
}

/* Names come before classes, and then what stands in front. */
static int
compare_rank (gconstpointer first, gconstpointer second, gpointer labels)
{
  const PienaObject *a = ((const Candidate *) first)->entry->object,
                    *b = ((const Candidate *) second)->entry->object;
  guint preferred = ((PienaLabels *) labels)->preferred;
  double nearer = (b->at.pie + b->at.na) - (a->at.pie + a->at.na);

  if ((a->id == preferred) != (b->id == preferred))
    return a->id == preferred ? -1 : 1;
  return (!a->name - !b->name) ?: ((nearer > 0) - (nearer < 0)) ?: (a->id > b->id) - (a->id < b->id);
}

/* The map pixel above which the label stands. */
static PienaPoint
find_foot (const Candidate *candidate, PienaMap *map)
{
  const PienaIndexedObject *entry = candidate->entry;

  if (entry->tile_art)
    return PIENA_POINT (entry->box.x + entry->box.width / 2.0, entry->box.y);

  g_auto (PienaObjectShape) shape = piena_object_shape_make (
      entry->object, map, piena_object_get_vertex (entry->object, map, candidate->scene_layer->offset));
  if (!shape.closed && shape.corners->len > 0)
    return g_array_index (shape.corners, PienaPoint, 0);
  return PIENA_POINT (shape.badge.x, shape.badge.y - (shape.has_badge ? shape.radius : 0));
}

static gboolean
is_free (const GArray *labels, PienaRect box)
{
  for (guint i = 0; i < labels->len; i++)
    if (piena_rect_overlaps (g_array_index (labels, PienaLabel, i).box, box))
      return FALSE;
  return TRUE;
}

GArray *
piena_labels_place (PienaLabels *self, PienaScene *scene, const PienaView *view, double screen_scale)
{
  const PienaSceneState *state = piena_scene_prepare (scene);
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  GArray *labels = g_array_new (FALSE, FALSE, sizeof (PienaLabel));

  if (screen_scale != self->screen_scale || g_hash_table_size (self->pictures) > MAX_PICTURES)
    g_hash_table_remove_all (self->pictures);
  self->screen_scale = screen_scale;
  for (guint i = 0; i < state->layers->len; i++)
    {
      const PienaSceneLayer *scene_layer = piena_scene_state_get_layer (state, i);

      if (scene_layer->n_labelled > 0)
        piena_scene_layer_foreach_in_rect (scene_layer, piena_view_get_rect (view, 0), gather,
                                           &(Gathering){ state, scene_layer, candidates });
    }
  if (candidates->len > CROWD)
    thin_out (candidates, view, screen_scale);
  g_array_sort_with_data (candidates, compare_rank, self);

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      PienaPoint foot = find_foot (candidate, state->map);
      double x = foot.x * view->scale - (double) view->left, y = foot.y * view->scale - (double) view->top;

      if (fabs (x) > view->width + MAX_WIDTH * screen_scale
          || fabs (y) > view->height + MAX_WIDTH * screen_scale)
        continue;

      cairo_surface_t *picture = get_picture (self, state->map, candidate->entry->object);
      int width = cairo_image_surface_get_width (picture), height = cairo_image_surface_get_height (picture);
      PienaLabel label = { candidate->entry->object->id,
                           { (int) floor (x) - width / 2, (int) floor (y) - height - 2, width, height },
                           (candidate->scene_layer->tint >> 24) / 255.0,
                           picture };

      if (is_free (labels, label.box))
        g_array_append_val (labels, label);
    }
  return labels;
}

void
piena_labels_draw (PienaLabels *self, cairo_t *cr, PienaScene *scene, const PienaView *view,
                   double screen_scale)
{
  g_autoptr (GArray) labels = piena_labels_place (self, scene, view, screen_scale);

  for (guint i = 0; i < labels->len; i++)
    {
      const PienaLabel *label = &g_array_index (labels, PienaLabel, i);

      cairo_save (cr);
      cairo_set_source_surface (cr, label->picture, label->box.x, label->box.y);
      cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
      cairo_paint_with_alpha (cr, label->opacity);
      cairo_restore (cr);
    }
}
