/* Edits of objects together with their children. Like those of edit.h, they need an open transaction and do
 * not look at locks. A family is an array of referenced PienaObjects, as they were when it was made. */
#pragma once

#include "edit/history/edit.h"
#include "model/mirror.h"

/* The objects with these ids and all their descendants, bottom layer first and then in file order. */
GPtrArray *piena_family_new (PienaMap *map, const guint *ids, guint n_ids);

/* A locked layer that one of them is on, or NULL. */
PienaLayer *piena_family_find_lock (PienaMap *map, const GPtrArray *family);

/* The block around them all. */
PienaArea piena_family_get_area (PienaMap *map, const GPtrArray *family);

/* Puts each @by cells and @levels away from where the family has it. */
void piena_edit_move_family (PienaHistory *history, const GPtrArray *family, PienaSpot by, double levels);

/* Removes the objects of @family. */
void piena_edit_remove_family (PienaHistory *history, const GPtrArray *family);

/* Mirrors the objects of @family. Each keeps its first cell, but children are mirrored with their parent.
 * Twice restores them. */
void piena_edit_flip_family (PienaHistory *history, const GPtrArray *family, PienaMirror mirror);

/* Puts them last, or first, in their layers. */
void piena_edit_reorder_family (PienaHistory *history, const GPtrArray *family, gboolean to_front);

/* Makes the object @id a child of @parent, or with 0 frees it. FALSE, and nothing changes, if it would become
 * its own ancestor. */
gboolean piena_edit_set_parent (PienaHistory *history, guint id, guint parent);

/* The object that a hotspot on @area of the storey at @level belongs to, or 0: one that it lies on, or a
 * building at whose edge it lies. */
guint piena_map_find_host (PienaMap *map, PienaArea area, double level);

/* piena_object_get_area() for an object of @map. */
PienaArea piena_map_get_object_area (PienaMap *map, const PienaObject *object);
