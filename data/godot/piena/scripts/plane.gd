# SPDX-License-Identifier: CC0-1.0
extends StaticBody2D
## A flat part of where one can walk: the ground, a storey, or the deck of a bridge.
## It has at most one floor in a cell, and its shapes are the walls around those floors.

## The numbers that [member places] has for each cell.
enum Field { HEIGHT, ROOM, STOREY, OPACITY }

## Heights are stored in these parts of a level.
const SUBLEVELS := 16.0
const NO_PLACE := -32768

## How far its navigation region has been moved, so that it overlaps no other.
@export var navigation_offset: Vector2
## The block around its cells.
@export var area: Rect2i
@export_storage var places: PackedByteArray
## For the cells of slopes, how far their top, right, bottom and left vertex lie above the middle.
@export_storage var slopes: Dictionary
## For the cells of stairs, the place that they lead to from each storey, in parts of a level.
@export_storage var landings: Dictionary
## The planes that steps lead to, by the sum of a step's two cells.
@export_storage var exits: Dictionary


## Whether it has a floor in [param cell].
func holds(cell: Vector2i) -> bool:
	return _read(cell, Field.HEIGHT, NO_PLACE) != NO_PLACE


## The level of the floor of [param cell] at [param spot]; 0 if it has none.
func get_level(cell: Vector2i, spot: Vector2) -> float:
	if not holds(cell):
		return 0.0
	var corners: Vector4 = slopes.get(cell, Vector4.ZERO)
	var at := (spot - Vector2(cell)).clampf(0.0, 1.0)
	var rise := lerpf(lerpf(corners.x, corners.y, at.x), lerpf(corners.w, corners.z, at.x), at.y)
	return (_read(cell, Field.HEIGHT, 0) + rise) / SUBLEVELS


## The number of the room that [param cell] is in, or -1.
func get_room(cell: Vector2i) -> int:
	return _read(cell, Field.ROOM, -1)


## The level above the ground of the storey that [param cell] belongs to.
func get_storey(cell: Vector2i) -> float:
	return _read(cell, Field.STOREY, 0) / SUBLEVELS


## How well one is seen in [param cell], from 0 to 1.
func get_opacity(cell: Vector2i) -> float:
	return _read(cell, Field.OPACITY, 100) / 100.0 if holds(cell) else 1.0


func _read(cell: Vector2i, field: Field, outside: int) -> int:
	if not area.has_point(cell):
		return outside
	var within := cell - area.position
	return places.decode_s16(2 * (Field.size() * (within.y * area.size.x + within.x) + field))
