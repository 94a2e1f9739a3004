/* Turning a whole map or prefab. Every layer takes part, locked or not, since they must stay aligned. Only
 * painted backgrounds stay as they are. */
#pragma once

#include "edit/history/edit.h"
#include "model/turn.h"

/* The turn by that many @quarters clockwise that keeps the contents of @map on its grid, or those of an
 * infinite map about their middle. *@grid becomes the grid afterwards. */
PienaTurn piena_map_plan_turn (PienaMap *map, int quarters, PienaGrid *grid);

/* Gives the map @grid and turns all that it holds, with every reference to one of its cells. Needs an open
 * transaction. Four quarters restore the map. */
void piena_edit_turn_map (PienaHistory *history, const PienaGrid *grid, PienaTurn turn);

/* The labels of the elements in use whose art lacks a true turn by that many @quarters, so that they will
 * block or join otherwise, sorted. Free the list. */
GStrv piena_map_list_inexact_turns (PienaMap *map, int quarters);
