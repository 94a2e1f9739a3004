/* Changes to an element that keep its members in step with each other. Those without a history work on a copy
 * that is not shared yet. Cells count within the footprint. */
#pragma once

#include "edit/history/edit.h"

/* Changes @copy, and returns whether that made a difference. */
typedef gboolean (*PienaElementChange) (PienaElement *copy, gconstpointer data);

/* Replaces each element of @tiles by a changed copy. Its other facings get what changes in its meaning, such
 * as its class. Needs an open transaction. */
void piena_edit_change_elements (PienaHistory *history, const GArray *tiles, PienaElementChange change,
                                 gconstpointer data);

/* The PienaTiles of @tiles and all their other facings. Free the array. */
GArray *piena_map_list_with_facings (PienaMap *map, const GArray *tiles);

/* Gives the element another footprint, and keeps what was said of the cells that remain. */
void piena_element_resize (PienaElement *element, PienaCell footprint);

/* Says whether one can walk through one cell, and stores that in the shortest form. FALSE, with nothing done,
 * if the footprint has no such cell. */
gboolean piena_element_set_passable_at (PienaElement *element, PienaCell cell, gboolean passable);

/* Sets the level at which one walks on one cell, and stores that in the shortest form. FALSE, with nothing
 * done, if the footprint has no such cell. */
gboolean piena_element_set_top_at (PienaElement *element, PienaCell cell, double top);

/* Sets the level at which one walks on all of its cells; NAN for none. */
void piena_element_set_top (PienaElement *element, double top);

/* Puts a reference to the PienaSpots of @corners in place of the collision shape at @position, or after the
 * last. NULL removes it. FALSE, with nothing done, if there is none to remove or there would be too many
 * corners. */
gboolean piena_element_set_shape (PienaElement *element, guint position, GArray *corners);

/* Gives the element the anchor @to in place of @from. Its collision shapes stay where they are on its
 * picture. */
void piena_element_move_anchor (PienaElement *element, const PienaGrid *grid, PienaPoint from, PienaPoint to);

/* Makes the elements of @tiles, which are of one palette, each other's next facings, in that order. What led
 * to one of them before no longer does. Needs an open transaction. */
void piena_edit_link_facings (PienaHistory *history, const GArray *tiles);

/* Replaces @n_removed of *@frames from @position by copies of @added. No frames are NULL. */
void piena_frames_splice (GArray **frames, guint position, guint n_removed, const PienaFrame *added,
                          guint n_added);
