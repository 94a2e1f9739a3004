#include "ui/terrain/terrain-dialog.h"

#include "edit/palette/terrain-marks.h"
#include "ui/art/chosen-elements.h"
#include "ui/art/side-dialog.h"
#include "ui/art/thumbnail.h"
#include "ui/palette/palette-panel.h"
#include "ui/palette/swatch.h"
#include "ui/shell/edits.h"
#include "ui/terrain/terrain-list.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_PLACES 8
#define MAX_MISSING_SHOWN 200
#define MISSING_WIDTH 48 /* pixels */

#define PIENA_TYPE_TERRAIN_DIALOG (piena_terrain_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PienaTerrainDialog, piena_terrain_dialog, PIENA, TERRAIN_DIALOG, PienaDialog)

struct _PienaTerrainDialog
{
  PienaDialog parent_instance;
  PienaTerrainList *list;
  GtkEditable *search;
  GtkGridView *view;
  GtkSingleSelection *selection;
  GtkLabel *verdict;
  GtkDrawingArea *missing_area;

  PienaPage *page;
  PienaPalette *palette;
  PienaThumbnailStyle style;
  GListStore *shown; /* not replaced as they are marked, so that the view keeps its place and focus */
  GArray *missing;   /* PienaMarks */
  guint stroke;      /* counts the drags; the marks of one are one undo step */
  graphene_point_t press;
};

G_DEFINE_FINAL_TYPE (PienaTerrainDialog, piena_terrain_dialog, PIENA_TYPE_DIALOG)

/* The outline of the part of a cell that belongs to a place: to the middle, and as far as the next places
 * that the set uses. */
static void
trace_place (cairo_t *cr, const PienaGrid *grid, PienaTerrainType type, int place)
{
  double reach = type == PIENA_TERRAIN_MIXED ? 0.5 : 1;
  PienaSpot at = piena_marks_place_spot (place);

  cairo_new_sub_path (cr);
  piena_drawing_line_to (cr, grid, PIENA_SPOT (0.5, 0.5), 0);
  for (int side = -1; side <= 1; side++)
    {
      PienaSpot next = piena_marks_place_spot ((place + N_PLACES + side) % N_PLACES);

      piena_drawing_line_to (
          cr, grid, PIENA_SPOT (at.pie + reach * (next.pie - at.pie), at.na + reach * (next.na - at.na)), 0);
    }
  cairo_close_path (cr);
}

static void
draw_marks (cairo_t *cr, const PienaGrid *grid, const PienaTerrainSet *set, const PienaMarks *marks,
            double opacity)
{
  for (int place = 0; place < N_PLACES; place++)
    {
      guint terrain = marks ? marks->terrains[place] : 0;

      if (!piena_marks_uses_place (set->type, place))
        continue;
      trace_place (cr, grid, set->type, place);
      if (terrain && terrain <= set->terrains->len)
        {
          piena_drawing_set_colour (cr, g_array_index (set->terrains, PienaTerrain, terrain - 1).colour,
                                    opacity);
          cairo_fill_preserve (cr);
        }
      cairo_set_source_rgba (cr, 0, 0, 0, 0.35);
      piena_drawing_stroke (cr, 1);
    }
}

static void
decorate (cairo_t *cr, const PienaGrid *grid, const PienaElement *shown, gpointer data)
{
  PienaTerrainDialog *self = data;
  const PienaTerrainSet *set = piena_terrain_list_get_set (self->list);
  const PienaElement *element = piena_palette_lookup (self->palette, shown->id);
  const PienaMarks *marks = set && element ? piena_element_get_marks (element, set->id) : NULL;

  if (!set)
    return;
  draw_marks (cr, grid, set, marks, 0.3);

  /* A tint alone is lost on art of the same colour. */
  for (int place = 0; marks && place < N_PLACES; place++)
    if (piena_marks_uses_place (set->type, place) && marks->terrains[place]
        && marks->terrains[place] <= set->terrains->len)
      {
        PienaSpot at = piena_marks_place_spot (place);

        piena_drawing_handle (
            cr, piena_grid_project (grid, PIENA_SPOT (0.18 + 0.64 * at.pie, 0.18 + 0.64 * at.na), 0),
            g_array_index (set->terrains, PienaTerrain, marks->terrains[place] - 1).colour);
      }
}

static void
draw_missing (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  PienaTerrainDialog *self = data;
  PienaGrid grid = piena_grid_make (MISSING_WIDTH - 4, MISSING_WIDTH / 2, PIENA_SHAPE_INFINITE, 1, 1);

  cairo_translate (cr, MISSING_WIDTH / 2.0, 2);
  for (guint i = 0; self->missing && i < self->missing->len; i++)
    {
      draw_marks (cr, &grid, piena_terrain_list_get_set (self->list),
                  &g_array_index (self->missing, PienaMarks, i), 1);
      cairo_translate (cr, MISSING_WIDTH, 0);
    }
}

static void
show_missing (PienaTerrainDialog *self, const PienaTerrainSet *set)
{
  guint total = 0;

  g_clear_pointer (&self->missing, g_array_unref);
  if (set)
    self->missing = piena_palette_list_missing_marks (self->palette, set->id, MAX_MISSING_SHOWN, &total);

  g_autofree char *text =
      g_strdup_printf (ngettext ("%u combination is missing:", "%u combinations are missing:", total), total);
  gtk_label_set_text (self->verdict,
                      !set    ? _ ("Add a set: corners for ground that blends, edges for roads and fences.")
                      : total ? text
                              : _ ("No combination is missing."));
  gtk_drawing_area_set_content_width (self->missing_area,
                                      MISSING_WIDTH * (int) MIN (total, MAX_MISSING_SHOWN));
  gtk_widget_queue_draw (GTK_WIDGET (self->missing_area));
}

/* Terrain is painted cell by cell, so larger elements are left out. */
static void
show_elements (PienaTerrainDialog *self)
{
  g_autoptr (GPtrArray) elements = g_ptr_array_new ();
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->shown));
  gboolean same = TRUE;

  for (guint i = 0; i < piena_palette_count (self->palette); i++)
    {
      PienaElement *element = piena_palette_get_nth (self->palette, i);
      g_autoptr (PienaElement) old = g_list_model_get_item (G_LIST_MODEL (self->shown), elements->len);

      if (!piena_cell_equal (element->footprint, PIENA_CELL (1, 1)) || piena_element_is_character (element)
          || !piena_element_matches (element, gtk_editable_get_text (self->search)))
        continue;
      same &= old && old->id == element->id && piena_element_same_art (old, element);
      g_ptr_array_add (elements, element);
    }
  if (!same || elements->len != count)
    g_list_store_splice (self->shown, 0, count, elements->pdata, elements->len);
  for (GtkWidget *item = gtk_widget_get_first_child (GTK_WIDGET (self->view)); item;
       item = gtk_widget_get_next_sibling (item))
    if (piena_thumbnail_of_item (item))
      gtk_widget_queue_draw (GTK_WIDGET (piena_thumbnail_of_item (item)));
}

/* The field takes Escape from the dialog. */
static void
search_stopped (PienaTerrainDialog *self)
{
  if (*gtk_editable_get_text (self->search))
    gtk_editable_set_text (self->search, "");
  else
    gtk_window_close (GTK_WINDOW (self));
}

/* The thumbnails turn a click into a place by the size of the cells, which an edit may change. */
static void
follow_grid (PienaTerrainDialog *self)
{
  const PienaGrid *grid = piena_map_get_grid (piena_page_get_map (self->page));

  if (grid->cell_width == self->style.grid.cell_width && grid->cell_height == self->style.grid.cell_height)
    return;
  self->style =
      (PienaThumbnailStyle){ piena_page_get_art (self->page), *grid, 128, 72, decorate, NULL, self };
  piena_thumbnail_grid_set_style (self->view, &self->style);
}

static void
refresh (PienaTerrainDialog *self)
{
  if (!piena_page_has_palette (self->page, self->palette) || piena_palette_get_info (self->palette)->missing)
    {
      gtk_window_destroy (GTK_WINDOW (self));
      return;
    }
  follow_grid (self);
  piena_terrain_list_refresh (self->list, self->page, self->palette);
  show_elements (self);
  show_missing (self, piena_terrain_list_get_set (self->list));
}

/* With @place -1, the whole element. */
static void
mark (PienaTerrainDialog *self, const PienaElement *element, int place)
{
  const PienaTerrainSet *set = piena_terrain_list_get_set (self->list);

  if (!set || !element)
    return;

  g_autofree char *key = g_strdup_printf ("marks-%u", self->stroke);
  PienaHistory *history = piena_page_open_edit (self->page, _ ("Mark Terrain"), PIENA_INTERRUPTING);
  piena_edit_set_mark (history, self->palette, element->id, set->id, place,
                       piena_terrain_list_get_terrain (self->list));
  piena_history_commit_merging (history, key);
}

/* The gesture keeps the click from the list, but the keys must come to this picture. */
static void
focus_thumbnail (PienaTerrainDialog *self, GtkWidget *thumbnail)
{
  GtkWidget *item = thumbnail;
  guint position;

  if (g_list_store_find (self->shown, piena_thumbnail_get_element (PIENA_THUMBNAIL (thumbnail)), &position))
    gtk_single_selection_set_selected (self->selection, position);
  while (gtk_widget_get_parent (item) != GTK_WIDGET (self->view))
    item = gtk_widget_get_parent (item);
  gtk_widget_grab_focus (item);
}

static void
mark_under_pointer (PienaTerrainDialog *self, GtkGesture *gesture, graphene_point_t point)
{
  GtkWidget *thumbnail = gtk_widget_pick (GTK_WIDGET (self->view), point.x, point.y, GTK_PICK_DEFAULT);
  const PienaTerrainSet *set = piena_terrain_list_get_set (self->list);
  graphene_point_t within;

  if (!set || !PIENA_IS_THUMBNAIL (thumbnail)
      || !gtk_widget_compute_point (GTK_WIDGET (self->view), thumbnail, &point, &within))
    return;

  PienaSpot spot = piena_thumbnail_get_spot (PIENA_THUMBNAIL (thumbnail), within);
  gboolean whole =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture)) & GDK_SHIFT_MASK;
  focus_thumbnail (self, thumbnail);
  if (fmax (fabs (spot.pie - 0.5), fabs (spot.na - 0.5)) < 0.6)
    mark (self, piena_thumbnail_get_element (PIENA_THUMBNAIL (thumbnail)),
          whole ? -1 : piena_marks_nearest_place (set->type, spot));
}

static void
drag_began (PienaTerrainDialog *self, double x, double y, GtkGesture *gesture)
{
  self->stroke++;
  self->press = GRAPHENE_POINT_INIT ((float) x, (float) y);
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  mark_under_pointer (self, gesture, self->press);
}

static void
drag_updated (PienaTerrainDialog *self, double x, double y, GtkGesture *gesture)
{
  mark_under_pointer (self, gesture,
                      GRAPHENE_POINT_INIT (self->press.x + (float) x, self->press.y + (float) y));
}

/* The digits count the set's places clockwise; 0 is all of them. */
static gboolean
key_pressed (PienaTerrainDialog *self, guint keyval)
{
  const PienaTerrainSet *set = piena_terrain_list_get_set (self->list);
  int digit = g_unichar_digit_value (gdk_keyval_to_unicode (keyval)), place = -1;

  if (!set || digit < 0)
    return GDK_EVENT_PROPAGATE;
  while (digit > 0 && ++place < N_PLACES)
    digit -= piena_marks_uses_place (set->type, place);
  self->stroke++;
  if (place < N_PLACES)
    mark (self, gtk_single_selection_get_selected_item (self->selection), place);
  return GDK_EVENT_STOP;
}

static void
piena_terrain_dialog_finalize (GObject *object)
{
  PienaTerrainDialog *self = PIENA_TERRAIN_DIALOG (object);

  g_clear_pointer (&self->missing, g_array_unref);
  g_object_unref (self->palette);
  g_object_unref (self->shown);
  G_OBJECT_CLASS (piena_terrain_dialog_parent_class)->finalize (object);
}

static void
piena_terrain_dialog_class_init (PienaTerrainDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_terrain_dialog_finalize;
  g_type_ensure (PIENA_TYPE_TERRAIN_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/terrain/terrain-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaTerrainDialog, list);
  gtk_widget_class_bind_template_child (widget_class, PienaTerrainDialog, search);
  gtk_widget_class_bind_template_child (widget_class, PienaTerrainDialog, view);
  gtk_widget_class_bind_template_child (widget_class, PienaTerrainDialog, selection);
  gtk_widget_class_bind_template_child (widget_class, PienaTerrainDialog, verdict);
  gtk_widget_class_bind_template_child (widget_class, PienaTerrainDialog, missing_area);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, show_elements);
  gtk_widget_class_bind_template_callback (widget_class, search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, drag_began);
  gtk_widget_class_bind_template_callback (widget_class, drag_updated);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed);
}

static void
piena_terrain_dialog_init (PienaTerrainDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->shown = g_list_store_new (PIENA_TYPE_ELEMENT);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->shown));
  gtk_drawing_area_set_draw_func (self->missing_area, draw_missing, self, NULL);
}

void
piena_terrain_dialog_present (PienaWindow *window)
{
  PienaTerrainDialog *open = piena_side_dialog_raise (window, PIENA_TYPE_TERRAIN_DIALOG);
  PienaPalette *palette = piena_palette_panel_get_palette (window);

  if (open && open->palette == palette)
    return;
  if (open)
    gtk_window_destroy (GTK_WINDOW (open));

  PienaTerrainDialog *self = g_object_new (PIENA_TYPE_TERRAIN_DIALOG, NULL);
  self->page = piena_window_get_page (window);
  self->palette = g_object_ref (palette);
  piena_thumbnail_grid_set_style (
      self->view, &(PienaThumbnailStyle){ piena_page_get_art (self->page),
                                          *piena_map_get_grid (piena_page_get_map (self->page)), 128, 72,
                                          decorate, NULL, self });
  piena_side_dialog_present (PIENA_DIALOG (self), window, G_CALLBACK (refresh));
}
