# SPDX-License-Identifier: CC0-1.0
extends Node2D
## The part of a map that knows where one can walk.
##
## A [i]spot[/i] is a position on the lattice, in cells. A [i]place[/i] is a cell and the number of
## its plane. A [i]point[/i] is a position in this node. Bodies stay at the points of level 0, and
## only their pictures are lifted.

## [param body] has been put somewhere, and has not walked there.
signal placed(body: Node2D, place: Vector3i)
## [param body] is at [param place]. This comes in every frame in which it is tracked.
signal tracked(body: Node2D, place: Vector3i)

const WalkPlane := preload("plane.gd")
## The navigation layers of the ground, of teleports, and of all other planes.
const GROUND_LAYER := 1
const TELEPORT_LAYER := 1 << 30
const STOREYS_LAYER := 1 << 31
## Whatever is this many levels above a storey is overhead.
const CEILING := 2.125
## The share of a row's height in which the levels other than 0 are sorted.
const LEVELS_SHARE := 0.125
const PICKING_STEP := 0.125
const PLACE := &"piena_place"

@export var cell_size: Vector2
## Pixels a level.
@export var rise: float
## The lowest and the highest level at which one can stand.
@export_storage var level_range: Vector2i
## The number of each room's building, or -1.
@export_storage var room_buildings: PackedInt32Array

## The place from which the map is seen: the buildings around it are open.
var viewpoint: Vector3i
var planes: Array[WalkPlane] = []


func _enter_tree() -> void:
	planes.assign($Planes.get_children())


## The point at which [param spot] shows at [param level].
func to_point(spot: Vector2, level: float = 0.0) -> Vector2:
	return Vector2(spot.x - spot.y, spot.x + spot.y) * cell_size / 2.0 - Vector2(0.0, rise * level)


## The spot that shows at [param point] at [param level].
func to_spot(point: Vector2, level: float = 0.0) -> Vector2:
	var scaled := (point + Vector2(0.0, rise * level)) / cell_size
	return Vector2(scaled.y + scaled.x, scaled.y - scaled.x)


## The spot at which the feet of [param body] are.
func get_spot(body: Node2D) -> Vector2:
	return to_spot(to_local(body.global_position))


## The point of level 0 in the middle of [param place].
func get_center(place: Vector3i) -> Vector2:
	return to_point(Vector2(place.x + 0.5, place.y + 0.5))


## Whether there is a floor at [param place].
func has_place(place: Vector3i) -> bool:
	return planes[place.z].holds(Vector2i(place.x, place.y))


## The level of the floor of [param place] at [param spot].
func get_level(place: Vector3i, spot: Vector2) -> float:
	return planes[place.z].get_level(Vector2i(place.x, place.y), spot)


## The number of the room that [param place] is in, or -1.
func get_room(place: Vector3i) -> int:
	return planes[place.z].get_room(Vector2i(place.x, place.y))


## The number of the building that [param place] is in, or -1.
func get_building(place: Vector3i) -> int:
	return room_buildings[get_room(place)] if get_room(place) >= 0 else -1


## The level above the ground of the storey that [param place] belongs to.
func get_storey(place: Vector3i) -> float:
	return planes[place.z].get_storey(Vector2i(place.x, place.y))


## The place in [param cell] that is nearest to [param level].
func find_place(cell: Vector2i, level: float = 0.0) -> Vector3i:
	var nearest := 0
	var least := INF
	for number: int in planes.size():
		var gap := absf(planes[number].get_level(cell, Vector2(cell) + Vector2.ONE / 2.0) - level)
		if planes[number].holds(cell) and gap < least:
			nearest = number
			least = gap
	return Vector3i(cell.x, cell.y, nearest)


## Whether the storey of [param place] is drawn from the [member viewpoint].
func is_shown(place: Vector3i) -> bool:
	var storey := get_storey(viewpoint)
	if storey < 0.0 and get_room(viewpoint) >= 0:
		return absf(get_storey(place) - storey) < CEILING
	if get_storey(place) < 0.0 and get_room(place) >= 0:
		return false
	var building := get_building(viewpoint)
	var below := Vector3i(place.x, place.y, viewpoint.z)
	return building < 0 or get_building(below) != building or get_storey(place) < storey + CEILING


## The place that is seen at [param point]. Stairs stand for the storey that they lead to.
func pick_place(point: Vector2) -> Vector3i:
	var storey := roundi(get_storey(viewpoint) * WalkPlane.SUBLEVELS)
	var building := get_building(viewpoint)
	var level := float(level_range.y)
	while level >= level_range.x - 1:
		var spot := to_spot(point, level)
		var cell := Vector2i(spot.floor())
		var place := find_place(cell, level)
		var is_met := has_place(place) and absf(get_level(place, spot) - level) < 2.0 * PICKING_STEP
		var ends: Dictionary = planes[place.z].landings.get(cell, {})
		if is_met and storey in ends and (building >= 0 or get_building(place) < 0):
			return ends[storey]
		if is_met and is_shown(place) and get_building(place) in [-1, building]:
			return place
		level -= PICKING_STEP
	var own := to_spot(point, get_level(viewpoint, to_spot(get_center(viewpoint)))).floor()
	return Vector3i(int(own.x), int(own.y), viewpoint.z)


## The y by which feet at [param spot] and [param level] are sorted among the map's things.
func get_sorting_y(spot: Vector2, level: float) -> float:
	var row := ceilf(spot.x + spot.y - 0.0001) - 1.0
	var across := minf(spot.x + spot.y - row, 1.0)
	var whole := clampi(ceili(level - 0.0001), level_range.x, level_range.y)
	var share := LEVELS_SHARE + (1.0 - LEVELS_SHARE) * across
	if whole != 0:
		var slot := LEVELS_SHARE / (level_range.y - level_range.x + 1)
		share = (1.0 if whole > 0 else LEVELS_SHARE) + slot * (whole + 0.75 * across)
	return cell_size.y / 2.0 * (row + share)


## Puts [param body] in the middle of [param place]. What it lands in gives no event.
func put(body: Node2D, place: Vector3i) -> void:
	body.global_position = to_global(get_center(place))
	body.reset_physics_interpolation()
	_set_place(body, place)
	placed.emit(body, place)


## Follows [param body] to where it has moved, and returns its place. If that is on another
## plane, so are its collision layer and mask from now on.
func track(body: Node2D) -> Vector3i:
	var spot := get_spot(body)
	var cell := Vector2i(spot.floor())
	var last: Vector3i = body.get_meta(PLACE) if body.has_meta(PLACE) else find_place(cell)
	var step := cell - Vector2i(last.x, last.y)
	var place := _cross(_cross(last, Vector2i(step.x, 0)), Vector2i(0, step.y))
	if not has_place(place) or not has_place(_cross(last, Vector2i(step.x, 0))):
		place = _cross(_cross(last, Vector2i(0, step.y)), Vector2i(step.x, 0))
	if not has_place(place):
		place = find_place(cell, get_level(last, spot))
	_set_place(body, place)
	tracked.emit(body, place)
	return place


## The points of level 0 along which [param body] comes as near as it can to [param goal].
## Godot's navigation knows of a map only some frames after it is added; until then there are none.
func find_path(body: Node2D, goal: Vector3i) -> PackedVector2Array:
	var query := NavigationPathQueryParameters2D.new()
	var result := NavigationPathQueryResult2D.new()
	var path := PackedVector2Array()
	var start := to_local(body.global_position) + planes[track(body).z].navigation_offset
	query.map = get_world_2d().navigation_map
	query.navigation_layers = GROUND_LAYER | STOREYS_LAYER
	query.start_position = to_global(start)
	query.target_position = to_global(get_center(goal) + planes[goal.z].navigation_offset)
	# Later versions of Godot give up on a long way unless they are told not to.
	query.set("path_search_max_polygons", 0)
	if NavigationServer2D.map_get_iteration_id(query.map) > 0:
		NavigationServer2D.query_path(query, result)
	for corner: Vector2 in result.path:
		for plane: WalkPlane in planes:
			var point := to_local(corner) - plane.navigation_offset
			if plane.area.has_point(Vector2i(to_spot(point).floor())):
				path.append(point)
				break
	return path


func _cross(from: Vector3i, step: Vector2i) -> Vector3i:
	var cell := Vector2i(from.x, from.y)
	var exits := planes[from.z].exits if step.length_squared() == 1 else {}
	var plane: int = exits.get(2 * cell + step, from.z)
	return Vector3i(cell.x + step.x, cell.y + step.y, plane)


func _set_place(body: Node2D, place: Vector3i) -> void:
	var last: Vector3i = body.get_meta(PLACE, Vector3i.ZERO)
	var collider := body as CollisionObject2D
	body.set_meta(PLACE, place)
	if collider == null or last.z == place.z:
		return
	# It may come from a map with more planes, so the bits are worked out as the export does.
	var before := 1 << (32 - last.z) % 32
	var after := 1 << (32 - place.z) % 32
	if collider.collision_layer & before:
		collider.collision_layer = collider.collision_layer & ~before | after
	if collider.collision_mask & before:
		collider.collision_mask = collider.collision_mask & ~before | after
