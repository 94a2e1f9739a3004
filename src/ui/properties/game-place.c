#include "ui/properties/game-place.h"

#include "edit/objects/objects.h"
#include "export/bake/entity.h"
#include "ui/properties/rows.h"
#include "ui/shell/edits.h"
#include "ui/shell/game-coordinates.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_NUMBER 1000000

enum
{
  COLUMN,
  ROW,
  X,
  Y,
  N_FIELDS,
};

struct _PienaGamePlace
{
  PienaPage *page;
  guint id;
  PienaMixedField *fields[N_FIELDS];
};

static double
get_number (const PienaGamePlace *self, int field)
{
  return piena_mixed_field_get_number (self->fields[field]);
}

/* How far @object must move to where the fields say; @by_pixel or else by column and row. */
static PienaSpot
find_way (const PienaGamePlace *self, const PienaGameCoordinates *coordinates, const PienaObject *object,
          gboolean by_pixel)
{
  PienaMap *map = piena_page_get_map (self->page);
  PienaIndex index = { (int) get_number (self, COLUMN), (int) get_number (self, ROW) };

  if (!by_pixel && !coordinates->has_nodes)
    {
      PienaCell from = piena_object_get_cell (object),
                to = piena_game_coordinates_get_cell (coordinates, piena_page_get_scene (self->page), index);

      return PIENA_SPOT (to.pie - from.pie, to.na - from.na);
    }

  PienaPoint from = piena_object_find_centre (map, object);
  PienaPoint to = by_pixel ? piena_node_grid_from_pixel (
                      &coordinates->nodes, PIENA_POINT (get_number (self, X), get_number (self, Y)))
                           : piena_node_grid_get_centre (&coordinates->nodes, index);
  PienaSpot way =
      piena_grid_unproject (piena_map_get_grid (map), PIENA_POINT (to.x - from.x, to.y - from.y), 0);

  /* Only a thing can stand between cells; a figure is exported by the cells that it takes. */
  return by_pixel && object->tile ? way : PIENA_SPOT (round (way.pie), round (way.na));
}

static void
edited (PienaMixedField *field, gpointer data)
{
  PienaGamePlace *self = data;
  PienaHistory *history = piena_page_open_edit (self->page, _ ("Move"), PIENA_UNLESS_BUSY);
  const PienaGameCoordinates *coordinates = piena_page_get_game_coordinates (self->page);
  PienaMap *map = piena_page_get_map (self->page);
  const PienaObject *object = piena_map_get_object (map, self->id);

  if (history && coordinates && object)
    {
      PienaSpot way =
          find_way (self, coordinates, object, field == self->fields[X] || field == self->fields[Y]);
      g_autoptr (GPtrArray) family = piena_family_new (map, &self->id, 1);

      if (MAX (fabs (object->at.pie + way.pie), fabs (object->at.na + way.na)) < PIENA_MAX_COORDINATE)
        piena_edit_move_family (history, family, way, 0);
    }
  if (history)
    piena_history_commit_merging (history, "game-place");
  if (object)
    piena_game_place_update (self);
}

PienaGamePlace *
piena_game_place_new (PienaForm *form, PienaPage *page, guint id)
{
  static const char *const labels[] = { N_ ("Column"), N_ ("Row"), N_ ("Game x"), N_ ("Game y") };
  PienaGamePlace *self = g_new0 (PienaGamePlace, 1);

  self->page = page;
  self->id = id;
  for (int i = 0; i < N_FIELDS; i++)
    self->fields[i] =
        piena_mixed_field_new (piena_row_add (form, _ (labels[i]),
                                              i < X ? _ ("Its place in the exported grid")
                                                    : _ ("The pixel of its middle in the export"),
                                              piena_spin_new (0, -MAX_NUMBER, MAX_NUMBER, i < X ? 0 : 2)),
                               edited, self);
  return self;
}

void
piena_game_place_update (PienaGamePlace *self)
{
  const PienaGameCoordinates *coordinates = piena_page_get_game_coordinates (self->page);

  for (int i = 0; i < N_FIELDS; i++)
    gtk_widget_set_visible (piena_mixed_field_get_control (self->fields[i]), coordinates != NULL);
  if (!coordinates)
    return;

  PienaMap *map = piena_page_get_map (self->page);
  const PienaGrid *grid = piena_map_get_grid (map);
  const PienaObject *object = piena_map_get_object (map, self->id);
  PienaPoint point = piena_game_coordinates_locate_object (coordinates, map, object);
  PienaPoint pixel = piena_node_grid_to_pixel (&coordinates->nodes, point);
  PienaIndex index = piena_game_coordinates_get_index (coordinates, piena_object_get_cell (object), point);
  const double numbers[] = { index.column, index.row, pixel.x, pixel.y };
  const double steps[] = { 1, 1, object->tile ? 1 : grid->cell_width, object->tile ? 1 : grid->cell_height };

  for (int i = 0; i < N_FIELDS; i++)
    {
      gtk_spin_button_set_increments (GTK_SPIN_BUTTON (piena_mixed_field_get_control (self->fields[i])),
                                      steps[i], 10 * steps[i]);
      piena_mixed_field_show_number (self->fields[i], numbers[i], FALSE);
    }
}

void
piena_game_place_free (PienaGamePlace *self)
{
  g_free (self);
}
