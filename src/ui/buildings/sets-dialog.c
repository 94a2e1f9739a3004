#include "ui/buildings/sets-dialog.h"

#include "model/building/piece-set.h"
#include "model/building/sides.h"
#include "model/words.h"
#include "ui/art/chosen-elements.h"
#include "ui/art/side-dialog.h"
#include "ui/art/thumbnail.h"
#include "ui/buildings/piece-form.h"
#include "ui/palette/palette-panel.h"
#include "ui/shell/commands.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_SETS_DIALOG (piena_sets_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PienaSetsDialog, piena_sets_dialog, PIENA, SETS_DIALOG, PienaDialog)

struct _PienaSetsDialog
{
  PienaDialog parent_instance;
  GtkBox *content;
  GtkWidget *choice, *form;
  GtkGridView *view;
  GtkLabel *verdict;
  GtkMultiSelection *selection;
  PienaMixedField *choice_field;

  PienaPage *page;
  PienaPalette *palette;
  GStrv names;       /* of the palette's sets */
  char *name;        /* of the set that shows; NULL for the elements that are in none */
  GListStore *shown; /* not replaced as they are edited, so that the view keeps its place and focus */
};

G_DEFINE_FINAL_TYPE (PienaSetsDialog, piena_sets_dialog, PIENA_TYPE_DIALOG)

/* The spot of the cell that lies @reach of the way from its middle to the next in @direction. */
static PienaSpot
get_spot (int direction, double reach)
{
  PienaCell step = piena_cell_toward (PIENA_CELL (0, 0), direction, 1);

  return PIENA_SPOT (0.5 + reach * step.pie, 0.5 + reach * step.na);
}

static void
draw_line (cairo_t *cr, const PienaGrid *grid, PienaSpot from, PienaSpot to, guint32 colour)
{
  piena_drawing_line_to (cr, grid, from, 0);
  piena_drawing_line_to (cr, grid, to, 0);
  piena_drawing_set_colour (cr, colour, 1);
  piena_drawing_stroke (cr, 3);
}

static void
decorate (cairo_t *cr, const PienaGrid *grid, const PienaElement *shown, gpointer data)
{
  const PienaElement *element = piena_palette_lookup (PIENA_SETS_DIALOG (data)->palette, shown->id);

  piena_drawing_trace_area (cr, grid, PIENA_AREA (0, 0, 1, 1), 0);
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.8);
  piena_drawing_stroke (cr, 1);
  for (int direction = 0; element && direction < PIENA_N_DIRECTIONS; direction++)
    {
      if (direction % 2 && element->edges & piena_edge_toward (direction))
        draw_line (cr, grid, get_spot (direction - 1, 0.5), get_spot (direction + 1, 0.5),
                   PIENA_BLOCKED_COLOUR);
      if (direction % 2 && element->joins & piena_edge_toward (direction))
        draw_line (cr, grid, get_spot (direction, 0), get_spot (direction, 0.5), PIENA_OPEN_COLOUR);
      if (element->faces & 1u << direction)
        piena_drawing_handle (cr, piena_grid_project (grid, get_spot (direction, 0.45), 0),
                              PIENA_HANDLE_COLOUR);
    }
}

static char *
dup_caption (const PienaElement *element)
{
  return element->set_name ? g_strdup (piena_set_piece_label (piena_element_get_set_piece (element)))
                           : piena_element_dup_label (element);
}

static GArray *
list_selected (PienaSetsDialog *self)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->shown)); i++)
    if (gtk_selection_model_is_selected (GTK_SELECTION_MODEL (self->selection), i))
      {
        g_autoptr (PienaElement) element = g_list_model_get_item (G_LIST_MODEL (self->shown), i);

        g_array_append_val (ids, element->id);
      }
  return ids;
}

static void
show_form (PienaSetsDialog *self)
{
  g_autoptr (GArray) ids = list_selected (self);

  if (self->form)
    piena_piece_form_show (self->form, self->palette, ids);
}

static void
show_names (PienaSetsDialog *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new (), labels = g_ptr_array_new ();
  const PienaElement *element;
  guint selected;

  for (guint i = 0; (element = piena_palette_get_nth (self->palette, i)); i++)
    if (element->set_name && !g_ptr_array_find_with_equal_func (names, element->set_name, g_str_equal, NULL))
      {
        g_ptr_array_add (names, element->set_name);
        g_ptr_array_add (labels, (char *) piena_translate_name (
                                     element->set_name, piena_palette_get_info (self->palette)->source));
      }
  if (!self->name || !g_ptr_array_find_with_equal_func (names, self->name, g_str_equal, &selected))
    {
      g_clear_pointer (&self->name, g_free);
      selected = names->len;
    }
  g_ptr_array_add (names, NULL);
  g_ptr_array_add (labels, _ ("Elements in no set"));
  g_ptr_array_add (labels, NULL);
  if (self->names && g_strv_equal ((const char *const *) self->names, (const char *const *) names->pdata))
    piena_mixed_field_show_number (self->choice_field, selected, FALSE);
  else
    piena_mixed_field_show_choices (self->choice_field, (const char *const *) labels->pdata, selected);
  g_strfreev (self->names);
  self->names = g_strdupv ((char **) names->pdata);
}

static gboolean
has_id (const GArray *ids, guint id)
{
  for (guint i = 0; i < ids->len; i++)
    if (g_array_index (ids, guint, i) == id)
      return TRUE;
  return FALSE;
}

/* A piece covers one cell, so larger elements are left out. */
static void
show_elements (PienaSetsDialog *self, const GArray *selected)
{
  g_autoptr (GPtrArray) elements = g_ptr_array_new ();
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->shown));
  gboolean same = TRUE;
  PienaElement *element;

  for (guint i = 0; (element = piena_palette_get_nth (self->palette, i)); i++)
    {
      g_autoptr (PienaElement) old = g_list_model_get_item (G_LIST_MODEL (self->shown), elements->len);

      if (g_strcmp0 (element->set_name, self->name) != 0
          || (!self->name
              && (!piena_cell_equal (element->footprint, PIENA_CELL (1, 1))
                  || piena_element_is_character (element))))
        continue;
      same &= old && old->id == element->id && old->piece == element->piece
              && piena_element_same_art (old, element);
      g_ptr_array_add (elements, element);
    }
  if (!same || elements->len != count)
    g_list_store_splice (self->shown, 0, count, elements->pdata, elements->len);
  for (guint i = 0; i < elements->len; i++)
    if (has_id (selected, PIENA_ELEMENT (elements->pdata[i])->id))
      gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->selection), i, FALSE);
  for (GtkWidget *item = gtk_widget_get_first_child (GTK_WIDGET (self->view)); item;
       item = gtk_widget_get_next_sibling (item))
    if (piena_thumbnail_of_item (item))
      gtk_widget_queue_draw (GTK_WIDGET (piena_thumbnail_of_item (item)));
}

static gboolean
has_straight_wall (const PienaPieceSet *set)
{
  return piena_piece_set_fills_cells (set)
         || piena_piece_set_choose (set, (PienaPieceShape){ PIENA_SET_PIECE_WALL, PIENA_EDGE_NE, 0, 0 }, 0)
         || piena_piece_set_choose (set, (PienaPieceShape){ PIENA_SET_PIECE_WALL, PIENA_EDGE_SW, 0, 0 }, 0);
}

/* The first thing that the set lacks. */
static const char *
judge (PienaSetsDialog *self)
{
  g_autoptr (PienaElement) first = g_list_model_get_item (G_LIST_MODEL (self->shown), 0);

  if (!self->name || !first)
    return _ ("Select the pieces of a wall or a roof, and type the name of their set.");

  g_autoptr (PienaPieceSet) set = piena_piece_set_new (
      piena_page_get_map (self->page), piena_tile_make (piena_palette_get_slot (self->palette), first->id));
  if (piena_piece_set_find (set, PIENA_SET_PIECE_ROOF))
    return piena_piece_set_find (set, PIENA_SET_PIECE_GABLE)
               ? _ ("A roof set with gables.")
               : _ ("A roof set without gables: gabled roofs are hipped.");
  if (!has_straight_wall (set))
    return _ ("It has no straight wall and no roof, so it builds nothing.");
  if (!piena_piece_set_find (set, PIENA_SET_PIECE_DOOR))
    return _ ("A wall set without a door: the Door tool leaves a gap.");
  return piena_piece_set_fills_cells (set) ? _ ("A set of walls that fill their cells.")
                                           : _ ("A set of walls that stand on the edges of cells.");
}

static void
show_set (PienaSetsDialog *self, const GArray *selected)
{
  show_names (self);
  show_elements (self, selected);
  show_form (self);
  gtk_label_set_text (self->verdict, judge (self));
}

/* Shows the set of the first of @selected, so that the view follows pieces into another set. */
static void
show_selected (PienaSetsDialog *self, const GArray *selected)
{
  const PienaElement *first =
      selected->len ? piena_palette_lookup (self->palette, g_array_index (selected, guint, 0)) : NULL;

  if (first)
    {
      g_free (self->name);
      self->name = g_strdup (first->set_name);
    }
  show_set (self, selected);
}

static void
refresh (PienaSetsDialog *self)
{
  g_autoptr (GArray) selected = list_selected (self);

  if (!piena_page_has_palette (self->page, self->palette) || piena_palette_get_info (self->palette)->missing)
    gtk_window_destroy (GTK_WINDOW (self));
  else
    show_selected (self, selected);
}

static void
set_chosen (PienaMixedField *field, gpointer data)
{
  PienaSetsDialog *self = data;
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (guint));

  g_free (self->name);
  self->name =
      g_strdup (self->names[MIN ((guint) piena_mixed_field_get_number (field), g_strv_length (self->names))]);
  show_set (self, none);
}

static void
piena_sets_dialog_dispose (GObject *object)
{
  PIENA_SETS_DIALOG (object)->form = NULL;
  G_OBJECT_CLASS (piena_sets_dialog_parent_class)->dispose (object);
}

static void
piena_sets_dialog_finalize (GObject *object)
{
  PienaSetsDialog *self = PIENA_SETS_DIALOG (object);

  g_object_unref (self->palette);
  g_object_unref (self->shown);
  g_strfreev (self->names);
  g_free (self->name);
  G_OBJECT_CLASS (piena_sets_dialog_parent_class)->finalize (object);
}

static void
piena_sets_dialog_class_init (PienaSetsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = piena_sets_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = piena_sets_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/buildings/sets-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaSetsDialog, content);
  gtk_widget_class_bind_template_child (widget_class, PienaSetsDialog, choice);
  gtk_widget_class_bind_template_child (widget_class, PienaSetsDialog, view);
  gtk_widget_class_bind_template_child (widget_class, PienaSetsDialog, selection);
  gtk_widget_class_bind_template_child (widget_class, PienaSetsDialog, verdict);
  gtk_widget_class_bind_template_callback (widget_class, show_form);
}

static void
piena_sets_dialog_init (PienaSetsDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  piena_widget_set_label (GTK_WIDGET (self->choice), _ ("Set to show"));
  self->shown = g_list_store_new (PIENA_TYPE_ELEMENT);
  self->choice_field = piena_mixed_field_new (self->choice, set_chosen, self);
  gtk_multi_selection_set_model (self->selection, G_LIST_MODEL (self->shown));
}

/* It opens on the chosen elements if they are pieces or several, and otherwise on the palette's first set. */
static void
show_first (PienaSetsDialog *self)
{
  g_autoptr (GPtrArray) chosen = piena_page_list_elements (self->page);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; piena_page_get_palette (self->page) == self->palette && i < chosen->len; i++)
    if (chosen->len > 1 || PIENA_ELEMENT (chosen->pdata[i])->set_name)
      g_array_append_val (ids, PIENA_ELEMENT (chosen->pdata[i])->id);
  show_names (self);
  self->name = g_strdup (self->names[0]);
  show_selected (self, ids);
}

static void
present (PienaWindow *window, PienaPage *page)
{
  PienaSetsDialog *open = piena_side_dialog_raise (window, PIENA_TYPE_SETS_DIALOG);
  PienaPalette *palette = piena_palette_panel_get_palette (window);

  if (open && open->palette == palette)
    return;
  if (open)
    gtk_window_destroy (GTK_WINDOW (open));

  PienaSetsDialog *self = g_object_new (PIENA_TYPE_SETS_DIALOG, NULL);
  self->page = page;
  self->palette = g_object_ref (palette);
  self->form = piena_piece_form_new (page);
  gtk_box_append (self->content, self->form);
  piena_thumbnail_grid_set_style (self->view,
                                  &(PienaThumbnailStyle){ piena_page_get_art (page),
                                                          *piena_map_get_grid (piena_page_get_map (page)), 88,
                                                          100, decorate, dup_caption, self });
  show_first (self);
  piena_side_dialog_present (PIENA_DIALOG (self), window, G_CALLBACK (refresh));
}

static gboolean
has_palette (PienaPage *page)
{
  PienaWindow *window = piena_page_get_window (page);
  PienaPalette *palette = window ? piena_palette_panel_get_palette (window) : NULL;

  return palette && !piena_palette_get_info (palette)->missing;
}

void
piena_sets_dialog_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "edit-sets", N_ ("W_all and Roof Sets…"), "tools.building-sets palette.edit", .run = present,
      has_palette },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
}
