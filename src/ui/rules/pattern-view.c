#include "ui/rules/pattern-view.h"

#include "edit/rules/matches.h"
#include "ui/art/drawing.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define SIDE (2 * PIENA_MAX_RULE_OFFSET + 1)
#define ALL PIENA_AREA (-PIENA_MAX_RULE_OFFSET, -PIENA_MAX_RULE_OFFSET, SIDE, SIDE)
#define HEIGHT 124
#define MARGIN 2

struct _PienaPatternView
{
  GtkDrawingArea parent_instance;
  PienaRule *rule;
  PienaMatch match;
  GPtrArray *labels; /* of the rule's conditions */
  PienaCell cursor;
};

G_DEFINE_FINAL_TYPE (PienaPatternView, piena_pattern_view, GTK_TYPE_DRAWING_AREA)

static const guint32 colours[] = { PIENA_OPEN_COLOUR, PIENA_BLOCKED_COLOUR,
                                   PIENA_HANDLE_COLOUR }; /* by mode */

char *
piena_condition_dup_label (const PienaCondition *condition, PienaMap *map)
{
  g_autofree char *what = piena_match_dup_label (&condition->match, map);

  if (condition->mode == PIENA_CONDITION_IS)
    return g_steal_pointer (&what);
  if (condition->mode == PIENA_CONDITION_NOT)
    return g_strdup_printf (_ ("Not: %s"), what);
  return g_strdup_printf (_ ("Any: %s"), what);
}

/* Its origin is the top vertex of the middle cell. */
static PienaGrid
get_grid (PienaPatternView *self, PienaPoint *origin)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  int cell_height = MAX (MIN (HEIGHT - 2 * MARGIN, (width - 2 * MARGIN) / 2) / SIDE, 1);

  *origin = PIENA_POINT (width / 2.0, (HEIGHT - cell_height) / 2.0);
  return piena_grid_make (2 * cell_height, cell_height, PIENA_SHAPE_INFINITE, 0, 0);
}

static PienaCell
get_cell (PienaPatternView *self, double x, double y)
{
  PienaPoint origin;
  PienaGrid grid = get_grid (self, &origin);

  return piena_grid_cell_at (&grid, PIENA_POINT (x - origin.x, y - origin.y));
}

/* A tick, a cross or a ring, so that the modes differ in more than their colours. */
static void
trace_sign (cairo_t *cr, PienaConditionMode mode, PienaPoint at, double size)
{
  cairo_new_sub_path (cr);
  if (mode == PIENA_CONDITION_ANY)
    cairo_arc (cr, at.x, at.y, size, 0, 2 * G_PI);
  else if (mode == PIENA_CONDITION_IS)
    {
      cairo_move_to (cr, at.x - size, at.y);
      cairo_line_to (cr, at.x - size / 3, at.y + size);
      cairo_line_to (cr, at.x + size, at.y - size);
    }
  else
    for (int side = -1; side <= 1; side += 2)
      {
        cairo_move_to (cr, at.x - size, at.y - side * size);
        cairo_line_to (cr, at.x + size, at.y + side * size);
      }
}

static void
draw_edge (cairo_t *cr, const PienaGrid *grid, const PienaCondition *condition)
{
  static const PienaCell vertices[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { 0, 0 } };

  for (int i = condition->match.edge - 1; i <= condition->match.edge; i++)
    piena_drawing_line_to (
        cr, grid, PIENA_SPOT (condition->at.pie + vertices[i].pie, condition->at.na + vertices[i].na), 0);
  piena_drawing_set_colour (cr, colours[condition->mode], 1);
  piena_drawing_stroke (cr, 3);
}

/* A cell with several conditions shows the one that a click would change, or else its first. */
static void
draw_cell (PienaPatternView *self, cairo_t *cr, const PienaGrid *grid, PienaCell cell)
{
  const PienaCondition *shown = NULL;
  gboolean is_chosen = FALSE;

  for (guint i = 0; i < self->rule->conditions->len && !is_chosen; i++)
    {
      const PienaCondition *condition = &g_array_index (self->rule->conditions, PienaCondition, i);

      if (!piena_cell_equal (condition->at, cell) || condition->match.edge)
        continue;
      is_chosen = piena_match_equal (&condition->match, &self->match);
      if (is_chosen || !shown)
        shown = condition;
    }
  if (!shown)
    return;
  piena_drawing_trace_area (cr, grid, piena_area_between (cell, cell), 0);
  piena_drawing_set_colour (cr, colours[shown->mode], is_chosen ? 0.95 : 0.4);
  cairo_fill (cr);
  trace_sign (cr, shown->mode, piena_grid_project (grid, piena_cell_centre (cell), 0),
              grid->cell_height / 6.0);
  cairo_set_source_rgb (cr, 1, 1, 1);
  piena_drawing_stroke (cr, 2);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  PienaPatternView *self = PIENA_PATTERN_VIEW (area);
  GdkRGBA ink = piena_widget_get_colour (GTK_WIDGET (self));
  PienaPoint origin;
  const PienaGrid grid = get_grid (self, &origin);

  cairo_translate (cr, origin.x, origin.y);
  PIENA_FOR_CELLS (cell, ALL)
    {
      gboolean is_cursor =
          gtk_widget_has_visible_focus (GTK_WIDGET (self)) && piena_cell_equal (cell, self->cursor);

      draw_cell (self, cr, &grid, cell);
      piena_drawing_trace_area (cr, &grid, piena_area_between (cell, cell), 0);
      cairo_set_source_rgba (cr, ink.red, ink.green, ink.blue, is_cursor ? 0.35 : 0.05);
      cairo_fill_preserve (cr);
      cairo_set_source_rgba (cr, ink.red, ink.green, ink.blue, 0.3);
      piena_drawing_stroke (cr, 1);
    }
  piena_drawing_trace_area (cr, &grid, PIENA_AREA (0, 0, 1, 1), 0);
  gdk_cairo_set_source_rgba (cr, &ink);
  piena_drawing_stroke (cr, 2);
  for (guint i = 0; i < self->rule->conditions->len; i++)
    if (g_array_index (self->rule->conditions, PienaCondition, i).match.edge)
      draw_edge (cr, &grid, &g_array_index (self->rule->conditions, PienaCondition, i));
}

static char *
dup_description (PienaPatternView *self, PienaCell cell)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->rule->conditions->len; i++)
    if (piena_cell_equal (g_array_index (self->rule->conditions, PienaCondition, i).at, cell))
      g_string_append_printf (text, "%s\n", (char *) self->labels->pdata[i]);
  g_string_append (text, _ ("Click for “is”, “not” and “any” in turn. Right-click to clear."));
  return g_string_free (text, FALSE);
}

static gboolean
show_tooltip (PienaPatternView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  PienaCell cell = by_keyboard ? self->cursor : get_cell (self, x, y);
  g_autofree char *text = dup_description (self, cell);

  gtk_tooltip_set_text (tooltip, text);
  return piena_area_contains (ALL, cell);
}

static void
move_cursor (PienaPatternView *self, PienaCell cell)
{
  g_autofree char *text = dup_description (self, cell);

  self->cursor = cell;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
pressed (PienaPatternView *self, int count, double x, double y, GtkGestureSingle *click)
{
  PienaCell cell = get_cell (self, x, y);

  if (!piena_area_contains (ALL, cell))
    return;
  self->cursor = cell;
  g_signal_emit_by_name (self, "cell-clicked", cell.pie, cell.na,
                         gtk_gesture_single_get_current_button (click) == GDK_BUTTON_SECONDARY);
}

static gboolean
key_pressed (PienaPatternView *self, guint key)
{
  PienaCell next = { self->cursor.pie + (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                     self->cursor.na + (key == GDK_KEY_Down) - (key == GDK_KEY_Up) };

  if (key == GDK_KEY_space || key == GDK_KEY_Return || key == GDK_KEY_Delete)
    g_signal_emit_by_name (self, "cell-clicked", next.pie, next.na, key == GDK_KEY_Delete);
  else if (piena_cell_equal (next, self->cursor))
    return FALSE;
  else if (piena_area_contains (ALL, next))
    move_cursor (self, next);
  return TRUE;
}

static void
piena_pattern_view_finalize (GObject *object)
{
  piena_rule_unref (PIENA_PATTERN_VIEW (object)->rule);
  g_ptr_array_unref (PIENA_PATTERN_VIEW (object)->labels);
  G_OBJECT_CLASS (piena_pattern_view_parent_class)->finalize (object);
}

static void
piena_pattern_view_class_init (PienaPatternViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_pattern_view_finalize;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
  g_signal_new ("cell-clicked", PIENA_TYPE_PATTERN_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                3, G_TYPE_INT, G_TYPE_INT, G_TYPE_BOOLEAN);
}

static void
piena_pattern_view_init (PienaPatternView *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->rule = piena_rule_new (0);
  self->labels = g_ptr_array_new_with_free_func (g_free);
  g_object_set (self, "content-height", HEIGHT, "focusable", TRUE, "has-tooltip", TRUE, NULL);
  piena_widget_set_label (GTK_WIDGET (self), _ ("Pattern"));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (pressed), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed), self);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (show_tooltip), NULL);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

void
piena_pattern_view_show (PienaPatternView *self, const PienaRule *rule, const PienaMatch *match,
                         PienaMap *map)
{
  piena_rule_unref (self->rule);
  self->rule = piena_rule_copy (rule);
  self->match = *match;
  g_ptr_array_set_size (self->labels, 0);
  for (guint i = 0; i < rule->conditions->len; i++)
    g_ptr_array_add (self->labels,
                     piena_condition_dup_label (&g_array_index (rule->conditions, PienaCondition, i), map));
  move_cursor (self, self->cursor);
}
