#include "model/element.h"

#include "model/words.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

G_DEFINE_FINAL_TYPE (PienaElement, piena_element, G_TYPE_OBJECT)

static void
foreach_array (PienaElement *self, void (*func) (GArray *))
{
  GArray *arrays[5 + PIENA_N_DIRECTIONS] = { self->collision, self->exceptions, self->top, self->marks,
                                             self->frames };

  memcpy (arrays + 5, self->directions, sizeof self->directions);
  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    if (arrays[i])
      func (arrays[i]);
}

static void
ref_array (GArray *array)
{
  g_array_ref (array);
}

static void
piena_element_finalize (GObject *object)
{
  PienaElement *self = PIENA_ELEMENT (object);

  g_free (self->name);
  g_free (self->kind);
  g_free (self->set_name);
  g_free (self->class_name);
  g_strfreev (self->tags);
  piena_image_unref (self->image);
  foreach_array (self, g_array_unref);
  piena_properties_unref (self->properties);
  g_clear_pointer (&self->extra, g_variant_unref);
  G_OBJECT_CLASS (piena_element_parent_class)->finalize (object);
}

static void
piena_element_class_init (PienaElementClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_element_finalize;
}

static void
piena_element_init (PienaElement *self)
{
  self->footprint = PIENA_CELL (1, 1);
  self->height = -1;
  self->passable = TRUE;
  self->weight = 1;
  self->former_id = PIENA_NO_ELEMENT;
  self->cliff = PIENA_NO_ELEMENT;
  self->turns = PIENA_NO_ELEMENT;
  self->open = PIENA_NO_ELEMENT;
}

PienaElement *
piena_element_new (guint id, PienaImage *image)
{
  PienaElement *self = g_object_new (PIENA_TYPE_ELEMENT, NULL);

  self->id = id;
  self->image = piena_image_ref (image);
  return self;
}

PienaElement *
piena_element_copy (const PienaElement *element)
{
  PienaElement *copy = g_object_new (PIENA_TYPE_ELEMENT, NULL);
  const gsize start = G_STRUCT_OFFSET (PienaElement, id);

  memcpy ((char *) copy + start, (const char *) element + start, sizeof *copy - start);
  copy->name = g_strdup (element->name);
  copy->kind = g_strdup (element->kind);
  copy->set_name = g_strdup (element->set_name);
  copy->class_name = g_strdup (element->class_name);
  copy->tags = g_strdupv (element->tags);
  piena_image_ref (copy->image);
  foreach_array (copy, ref_array);
  piena_properties_ref (copy->properties);
  piena_extra_ref (copy->extra);
  return copy;
}

static void
clear_frame (gpointer frame)
{
  piena_image_unref (((PienaFrame *) frame)->image);
}

GArray *
piena_frames_new (void)
{
  GArray *frames = g_array_new (FALSE, TRUE, sizeof (PienaFrame));

  g_array_set_clear_func (frames, clear_frame);
  return frames;
}

static void
clear_polygon (gpointer polygon)
{
  g_array_unref (*(GArray **) polygon);
}

GArray *
piena_collision_new (void)
{
  GArray *shapes = g_array_new (FALSE, FALSE, sizeof (GArray *));

  g_array_set_clear_func (shapes, clear_polygon);
  return shapes;
}

gboolean
piena_element_same_art (const PienaElement *a, const PienaElement *b)
{
  return memcmp (&a->rect, &b->rect, sizeof a->rect) == 0 && piena_cell_equal (a->footprint, b->footprint)
         && a->has_anchor == b->has_anchor
         && (!a->has_anchor || (a->anchor.x == b->anchor.x && a->anchor.y == b->anchor.y))
         && a->size.x == b->size.x && a->size.y == b->size.y && piena_image_equal (a->image, b->image);
}

gboolean
piena_element_is_character (const PienaElement *element)
{
  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    if (element->directions[i])
      return TRUE;
  return g_strcmp0 (element->kind, "character") == 0;
}

char *
piena_element_dup_label (const PienaElement *element)
{
  if (element->name && *element->name)
    return g_strdup (piena_translate_name (element->name, element->image ? element->image->file : NULL));
  if (!element->image || !element->image->file || !piena_rect_is_empty (element->rect))
    return g_strdup_printf (_ ("Element %u"), element->id);

  g_autofree char *name = g_file_get_basename (element->image->file);
  return g_filename_display_name (name);
}

static PienaCell
flip_cell (PienaCell cell, PienaTile flips)
{
  return flips & PIENA_FLIP_H ? PIENA_CELL (cell.na, cell.pie) : cell;
}

PienaCell
piena_element_get_footprint (const PienaElement *element, PienaTile flips)
{
  return element ? flip_cell (element->footprint, flips) : PIENA_CELL (1, 1);
}

PienaArea
piena_element_get_ground (const PienaElement *element, PienaTile flips)
{
  PienaCell size = piena_element_get_footprint (element, 0), first = { 0, 0 };
  PienaCell last = { size.pie - 1, size.na - 1 };

  for (guint i = 0; element && element->collision && i < element->collision->len; i++)
    {
      const GArray *corners = g_array_index (element->collision, GArray *, i);

      for (guint j = 0; j < corners->len; j++)
        {
          PienaSpot corner = g_array_index (corners, PienaSpot, j);

          first = PIENA_CELL (MIN (first.pie, (int) ceil (corner.pie - 0.5)),
                              MIN (first.na, (int) ceil (corner.na - 0.5)));
          last = PIENA_CELL (MAX (last.pie, (int) floor (corner.pie - 0.5)),
                             MAX (last.na, (int) floor (corner.na - 0.5)));
        }
    }
  return piena_area_between (flip_cell (first, flips), flip_cell (last, flips));
}

gboolean
piena_element_collides (const PienaElement *element, PienaTile flips, PienaCell within)
{
  for (guint i = 0; element && element->collision && i < element->collision->len; i++)
    {
      const GArray *corners = g_array_index (element->collision, GArray *, i);

      if (piena_polygon_contains (&g_array_index (corners, PienaSpot, 0), corners->len,
                                  piena_cell_centre (flip_cell (within, flips))))
        return TRUE;
    }
  return FALSE;
}

gboolean
piena_element_is_passable (const PienaElement *element, PienaTile flips, PienaCell within)
{
  if (!element)
    return TRUE;
  if (piena_element_collides (element, flips, within))
    return FALSE;

  for (guint i = 0; element->exceptions && i < element->exceptions->len; i++)
    if (piena_cell_equal (g_array_index (element->exceptions, PienaCell, i), flip_cell (within, flips)))
      return !element->passable;
  return element->passable;
}

gboolean
piena_element_is_slope (const PienaElement *element)
{
  return element && (element->slope[0] || element->slope[1] || element->slope[2] || element->slope[3]);
}

/* Edge i runs from vertex i to the next one, clockwise. */
void
piena_element_set_slope (PienaElement *element, PienaEdges toward, double levels)
{
  for (int i = 0; i < 4; i++)
    element->slope[i] = toward & (1 << i | 1 << (i + 3) % 4) ? levels : 0;
}

PienaEdges
piena_element_get_uphill (const PienaElement *element, PienaTile flips)
{
  for (int i = 0; element && i < 4; i++)
    {
      double high = element->slope[i], low = element->slope[(i + 2) % 4];

      if (high > low && element->slope[(i + 1) % 4] == high && element->slope[(i + 3) % 4] == low)
        return 1 << (flips & PIENA_FLIP_H ? 3 - i : i);
    }
  return 0;
}

double
piena_element_get_slope_at (const PienaElement *element, PienaTile flips, PienaSpot within)
{
  const double *at = element->slope;
  double pie = (flips & PIENA_FLIP_H ? within.na : within.pie) / element->footprint.pie;
  double na = (flips & PIENA_FLIP_H ? within.pie : within.na) / element->footprint.na;

  return (1 - na) * (at[0] + pie * (at[1] - at[0])) + na * (at[3] + pie * (at[2] - at[3]));
}

double
piena_element_get_top (const PienaElement *element, PienaTile flips, PienaCell within)
{
  if (piena_element_is_slope (element))
    return piena_element_get_slope_at (element, flips, piena_cell_centre (within));
  if (!element || !element->top)
    return NAN;

  PienaCell cell = flip_cell (within, flips);
  guint at = element->top->len == 1 ? 0 : cell.na * element->footprint.pie + cell.pie;
  return at < element->top->len ? g_array_index (element->top, double, at) : NAN;
}

PienaEdges
piena_element_get_edges (const PienaElement *element, PienaTile flips)
{
  guint edges = element ? element->edges : 0;

  if (!(flips & PIENA_FLIP_H))
    return edges;
  return (edges & PIENA_EDGE_NE ? PIENA_EDGE_NW : 0) | (edges & PIENA_EDGE_NW ? PIENA_EDGE_NE : 0)
         | (edges & PIENA_EDGE_SE ? PIENA_EDGE_SW : 0) | (edges & PIENA_EDGE_SW ? PIENA_EDGE_SE : 0);
}

const PienaMarks *
piena_element_get_marks (const PienaElement *element, guint set)
{
  for (guint i = 0; element->marks && i < element->marks->len; i++)
    if (g_array_index (element->marks, PienaMarks, i).set == set)
      return &g_array_index (element->marks, PienaMarks, i);
  return NULL;
}

const char *
piena_direction_name (PienaDirection direction)
{
  static const char *const names[] = { "n", "ne", "e", "se", "s", "sw", "w", "nw" };

  return names[direction];
}

const char *
piena_edge_name (PienaEdges edge)
{
  return piena_direction_name (PIENA_DIRECTION_NE + 2 * g_bit_nth_lsf (edge, -1));
}

PienaEdges
piena_edge_from_name (const char *name)
{
  for (guint edge = PIENA_EDGE_NE; edge <= PIENA_EDGE_NW; edge <<= 1)
    if (g_ascii_strcasecmp (name, piena_edge_name (edge)) == 0)
      return edge;
  return 0;
}
