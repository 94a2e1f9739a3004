# SPDX-License-Identifier: CC0-1.0
extends Node2D
## Takes any character over hills, stairs and storeys. Make it a child of the character's body,
## which must lie below a map in the tree, and put the character's pictures in its first child.
## It moves that child, so give a sprite its own position with an offset.

const Grid := preload("grid.gd")

## The map that the character is on, or null.
var grid: Grid


func _enter_tree() -> void:
	var ancestor := get_parent()
	(ancestor as Node2D).y_sort_enabled = true
	while ancestor and not ancestor is Grid:
		ancestor = ancestor.get_parent()
	grid = ancestor as Grid
	# The body moves first.
	process_physics_priority = 1


func _physics_process(_delta: float) -> void:
	follow()


## Lifts and sorts the pictures for where the body is now.
func follow() -> void:
	if grid == null or get_child_count() == 0:
		return
	var body := get_parent() as Node2D
	var figure := get_child(0) as Node2D
	var place := grid.track(body)
	var spot := grid.get_spot(body)
	var level := grid.get_level(place, spot)
	var sorted_at := Vector2(grid.to_point(spot).x, grid.get_sorting_y(spot, level))
	global_position = grid.to_global(sorted_at)
	figure.global_position = grid.to_global(grid.to_point(spot, level))
	var opacity := grid.planes[place.z].get_opacity(Vector2i(place.x, place.y))
	modulate.a = opacity if grid.is_shown(place) else 0.0
