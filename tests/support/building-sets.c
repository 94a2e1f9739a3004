#include "support/building-sets.h"

#include "model/building/sides.h"

typedef struct
{
  PienaPalette *palette;
  const PienaElement *model;
  const char *name;
} Drawing;

static PienaElement *
add (const Drawing *drawing, PienaSetPiece piece, guint edges, guint joins, guint faces)
{
  PienaElement *element = piena_element_new (piena_palette_count (drawing->palette), drawing->model->image);

  element->rect = drawing->model->rect;
  /* Elements with the same art count as one when they are pasted. */
  element->has_anchor = TRUE;
  element->anchor = PIENA_POINT (element->id % 16, 2000 + (element->id >> 4));
  element->set_name = g_strdup (drawing->name);
  element->piece = piece;
  element->edges = edges;
  element->joins = joins;
  element->faces = faces;
  element->passable = piece == PIENA_SET_PIECE_FLOOR;
  element->height = element->passable ? 0 : piece >= PIENA_SET_PIECE_ROOF ? 1 : SETS_WALL_HEIGHT;
  piena_palette_put (drawing->palette, element);
  return element;
}

static PienaTile
begin_set (Drawing *drawing, const char *name)
{
  drawing->name = name;
  return piena_tile_make (piena_palette_get_slot (drawing->palette), piena_palette_count (drawing->palette));
}

static void
add_all_faces (const Drawing *drawing, PienaSetPiece piece)
{
  for (guint faces = 0; faces < 256; faces++)
    if (piena_faces_simplify (faces) == faces)
      add (drawing, piece, 0, 0, faces);
}

BuildingSets
desk_add_building_sets (Desk *desk)
{
  g_autoptr (PienaPalette) palette = piena_palette_new ("w", "Sets");
  Drawing drawing = { palette, piena_map_get_element (desk->map, desk_tile (desk, CRATE)) };
  BuildingSets sets;

  piena_map_insert_palette (desk->map, -1, palette);
  sets.stone = begin_set (&drawing, "Stone");
  for (int side = 1; side < PIENA_N_DIRECTIONS; side += 2)
    {
      add (&drawing, PIENA_SET_PIECE_WALL, piena_edge_toward (side), 0, 0);
      add (&drawing, PIENA_SET_PIECE_WALL, piena_edge_toward (side) | piena_edge_toward (side + 2), 0, 0);
      add (&drawing, PIENA_SET_PIECE_DOOR, piena_edge_toward (side), 0, 0)->turns =
          2 + (side + 2) % 8 / 2 * 4;
      add (&drawing, PIENA_SET_PIECE_WINDOW, piena_edge_toward (side), 0, 0);
    }
  add (&drawing, PIENA_SET_PIECE_FLOOR, 0, 0, 0);
  sets.wood = begin_set (&drawing, "Wood");
  add (&drawing, PIENA_SET_PIECE_WALL, PIENA_EDGE_NE, 0, 0);
  add (&drawing, PIENA_SET_PIECE_DOOR, PIENA_EDGE_NE, 0, 0);
  add (&drawing, PIENA_SET_PIECE_WINDOW, PIENA_EDGE_NE, 0, 0);
  add (&drawing, PIENA_SET_PIECE_FLOOR, 0, 0, 0);
  sets.hedge = begin_set (&drawing, "Hedge");
  for (guint joins = 0; joins < 16; joins++)
    add (&drawing, PIENA_SET_PIECE_WALL, 0, joins, 0);
  add (&drawing, PIENA_SET_PIECE_DOOR, 0, PIENA_EDGE_NW | PIENA_EDGE_SE, 0);
  sets.cave = begin_set (&drawing, "Cave");
  add_all_faces (&drawing, PIENA_SET_PIECE_WALL);
  sets.tiles = begin_set (&drawing, "Tiles");
  add_all_faces (&drawing, PIENA_SET_PIECE_ROOF);
  for (int side = 1; side < PIENA_N_DIRECTIONS; side += 2)
    for (guint slant = 0; slant < 4; slant++)
      add (&drawing, PIENA_SET_PIECE_GABLE, piena_edge_toward (side), 0,
           (slant & 1) << ((side + 2) & 7) | (slant >> 1) << ((side + 6) & 7));
  sets.stairs = begin_set (&drawing, NULL);

  PienaElement *stairs = add (&drawing, PIENA_SET_PIECE_NONE, 0, 0, 0);
  stairs->footprint = PIENA_CELL (1, 3);
  piena_element_set_slope (stairs, PIENA_EDGE_NE, SETS_WALL_HEIGHT);
  piena_map_flush (desk->map);
  desk_set_option (desk, building, ((PienaBuilding){ .walls = sets.stone, .roof = sets.tiles }));
  return sets;
}
