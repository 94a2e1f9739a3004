# SPDX-License-Identifier: CC0-1.0
extends CharacterBody2D
## A character that is ready to use. Give it frames, add it to a map, and steer it or send it.

## It has come to the end of its path, or as near as it could.
signal arrived

const Entity := preload("entity.gd")
const Grid := preload("grid.gd")
const Walker := preload("walker.gd")
## Clockwise from the right of the screen.
const DIRECTIONS: Array[String] = ["e", "se", "s", "sw", "w", "nw", "n", "ne"]
## Its radius, in cells. Paths keep a quarter of a cell away from walls.
const RADIUS := 0.2
## The cells a second for which the frames of a walk are timed.
const FRAMES_SPEED := 3.125
## Seconds without headway after which it gives up its path.
const PATIENCE := 0.5

## With the animations "stand_n", "walk_ne" and so on. Without any it is a disc.
@export var frames: SpriteFrames
## Cells a second.
@export var speed := 3.6
@export var facing := "s"

## The direction on the screen in which to walk. Any but zero ends its path.
var steering := Vector2.ZERO
## The points of level 0 that it has yet to pass.
var path := PackedVector2Array()
## Is lifted and sorted with the character. Add a camera or a name here.
var figure := Node2D.new()
var sprite := AnimatedSprite2D.new()
var walker := Walker.new()

var _circle := CircleShape2D.new()
var _goal: Entity
var _stuck := 0.0


func _init() -> void:
	var shape := CollisionShape2D.new()
	shape.shape = _circle
	motion_mode = MOTION_MODE_FLOATING
	wall_min_slide_angle = 0.0
	add_child(shape)
	add_child(walker)
	walker.add_child(figure)
	figure.add_child(sprite)
	figure.draw.connect(_draw_disc)
	# It may go on to a map with other cells.
	walker.tree_entered.connect(_enter_map)


func _physics_process(delta: float) -> void:
	var grid := walker.grid
	var here := grid.to_local(global_position)
	var step := grid.to_point(grid.to_spot(steering).normalized() * speed * delta)
	if steering != Vector2.ZERO:
		stop()
	elif not path.is_empty():
		step = grid.to_point(grid.to_spot(path[0] - here).limit_length(speed * delta))
	_animate(step)
	if step != Vector2.ZERO:
		velocity = grid.global_transform.basis_xform(step) / delta
		move_and_slide()
	if not path.is_empty():
		_advance(grid.to_local(global_position).distance_to(here) < 0.1 * step.length(), delta)


## Sends it along the shortest way to [param place].
func walk_to(place: Vector3i) -> void:
	stop()
	path = walker.grid.find_path(self, place)


## Sends it to the nearest entrance of [param entity], to use that; or through a door.
func walk_up_to(entity: Entity) -> void:
	var places := entity.doorway if not entity.doorway.is_empty() else entity.entrances
	var goal := entity.place
	var best := INF
	for place: Vector3i in places:
		var length := _measure_way(place)
		var score := -length if entity.role == "door" and length < INF else length
		if score < best:
			goal = place
			best = score
	walk_to(goal)
	_goal = entity


## Ends its path.
func stop() -> void:
	path.clear()
	_goal = null
	_stuck = 0.0


func _enter_map() -> void:
	var size := walker.grid.cell_size
	_circle.radius = RADIUS * size.x * size.y / size.length()
	sprite.sprite_frames = frames
	if not walker.grid.placed.is_connected(_on_placed):
		walker.grid.placed.connect(_on_placed)


func _on_placed(body: Node2D, _place: Vector3i) -> void:
	if body == self:
		stop()
		walker.follow()


func _measure_way(place: Vector3i) -> float:
	var way := walker.grid.find_path(self, place)
	if way.is_empty() or way[-1].distance_to(walker.grid.get_center(place)) > 1.0:
		return INF
	var length := 0.0
	for i: int in way.size() - 1:
		length += walker.grid.to_spot(way[i + 1] - way[i]).length()
	return length


func _advance(is_held_up: bool, delta: float) -> void:
	_stuck = _stuck + delta if is_held_up else 0.0
	while not path.is_empty() and walker.grid.to_local(global_position).distance_to(path[0]) < 0.5:
		path.remove_at(0)
	if not path.is_empty() and _stuck < PATIENCE:
		return
	var goal := _goal
	stop()
	if goal and goal.can_be_used_from(walker.grid.track(self)):
		goal.use(self)
	arrived.emit()


func _animate(step: Vector2) -> void:
	if step != Vector2.ZERO:
		facing = DIRECTIONS[posmod(roundi((step / walker.grid.cell_size).angle() / TAU * 8.0), 8)]
	var animation := ("stand_" if step == Vector2.ZERO else "walk_") + facing
	if frames and frames.has_animation(animation) and sprite.animation != animation:
		sprite.play(animation, speed / FRAMES_SPEED)


func _draw_disc() -> void:
	if frames == null:
		figure.draw_circle(Vector2(0.0, -_circle.radius), 2.0 * _circle.radius, Color.ORANGE_RED)
