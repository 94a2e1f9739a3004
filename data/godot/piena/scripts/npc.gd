# SPDX-License-Identifier: CC0-1.0
extends "character.gd"
## Moves an entity that wanders or follows a route. It blocks nobody, and gives no events.

const SPEED := 1.8
## Seconds between two strolls.
const LONGEST_REST := 4.0

var entity: Entity
## The line or polygon that it follows, or null.
var route: Entity

var _home: Vector3i
var _rest := randf() * LONGEST_REST
var _corners := 0


func _ready() -> void:
	_home = entity.place
	collision_layer = 0
	speed = SPEED
	facing = entity.facing
	entity.is_shown = false
	entity.pieces.assign([sprite])
	entity.is_shown = true
	entity.entrances = []
	entity.blocks = []
	walker.grid.put(self, _home)


func _physics_process(delta: float) -> void:
	super(delta)
	entity.global_position = global_position
	entity.place = walker.grid.track(self)
	if not path.is_empty():
		return
	_rest -= delta
	if _rest <= 0.0 and route:
		_rest = 0.1
		_follow_route()
	elif _rest <= 0.0:
		_rest = randf_range(1.0, LONGEST_REST)
		_wander()


func _wander() -> void:
	var grid := walker.grid
	var reach := entity.wander_radius
	var goal := _home + Vector3i(randi_range(-reach, reach), randi_range(-reach, reach), 0)
	if not grid.has_place(goal):
		return
	walk_to(goal)
	for point: Vector2 in path:
		var away := grid.to_spot(point - grid.get_center(_home)).abs()
		if maxf(away.x, away.y) > reach + 0.5:
			stop()
			return


# A polygon is walked round, and a line up and down.
func _follow_route() -> void:
	var count := route.outline.size()
	if count == 0:
		return
	var corner := int(pingpong(_corners, count - 1)) if route.is_line else _corners % count
	var cell := Vector2i(walker.grid.to_spot(route.position + route.outline[corner]).floor())
	_corners += 1
	walk_to(walker.grid.find_place(cell, route.level))
