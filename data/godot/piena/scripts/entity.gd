# SPDX-License-Identifier: CC0-1.0
extends Area2D
## An object or hotspot of a map, with its data. Its pictures are sorted among the map's things.

## The feet of [param body] have come into its cells.
signal entered(body: Node2D)
## The feet of [param body] have gone out of its cells.
signal left(body: Node2D)
## [method use] has been called.
signal used(body: Node2D)

const Grid := preload("grid.gd")
## Seconds for which a door stays open behind someone.
const LINGER := 0.6

@export var id: int
## Its name in Piena. That of the node may differ.
@export var object_name: String
## Its class, and then those that it extends.
@export var classes: PackedStringArray
## "spawn", "npc", "teleport", "door", "lever" or nothing.
@export var role: String
@export var layer_name: String
@export var element: String
@export var text: String
## Its own properties, those of its element, and the defaults of its class.
@export var properties: Dictionary
## Where someone stands who arrives at it.
@export var place: Vector3i
@export var level: float
## A hotspot's corners, from its position.
@export var outline: PackedVector2Array
## Whether the outline has two ends.
@export var is_line: bool

@export_group("Reacting")
@export var interactive: bool
## Its cells.
@export var blocks: Array[Rect2i]
## The places from which one uses it.
@export var entrances: Array[Vector3i]
@export var enter_event: String
@export var leave_event: String
@export var click_event: String

@export_group("Character")
## Its animations, if its element has directions.
@export var frames: SpriteFrames
@export var facing := "s"
## How many cells an NPC wanders; 0 if it does not.
@export var wander_radius: int
## The id of the line or polygon that an NPC follows, or 0.
@export var route: int

@export_group("Door, Lever and Teleport")
## A locked door blocks bodies and paths.
@export var locked: bool:
	set(value):
		locked = value
		_update()
## The event that unlocks this door.
@export var opened_by: String
## The places from which one opens this door.
@export var doorway: Array[Vector3i]
## The ids of the doors that this lever unlocks.
@export var opens: PackedInt32Array
## Where a teleport leads: a "place", or a "map" with a "name", an "id" or a "cell" there.
@export var target: Dictionary

## Whether a door shows open or a lever pulled.
var is_open := false:
	set(value):
		is_open = value
		_update()
## Whether its pieces show.
var is_shown := true:
	set(value):
		is_shown = value
		_update()
var pieces: Array[Node2D] = []
## Its collision shapes and navigation links.
var parts: Array[Node] = []
var grid: Grid

var _inside: Array[Node2D] = []
var _shuts_in := 0.0


func _ready() -> void:
	body_entered.connect(set_physics_process.bind(true).unbind(1))


func _physics_process(delta: float) -> void:
	var bodies := get_overlapping_bodies().filter(_can_walk)
	for i: int in range(_inside.size() - 1, -1, -1):
		if not is_instance_valid(_inside[i]):
			_inside.remove_at(i)
		elif not holds(_inside[i]):
			left.emit(_inside.pop_at(i))
	for body: Node2D in bodies:
		if holds(body) and body not in _inside:
			_inside.append(body)
			entered.emit(body)
	if _shuts_in > 0.0:
		_shuts_in -= delta
		is_open = _shuts_in > 0.0
	set_physics_process(_shuts_in > 0.0 or not bodies.is_empty() or not _inside.is_empty())


## Whether its class is [param wanted] or extends that, in any letter case.
func is_a(wanted: String) -> bool:
	for own: String in classes:
		if own.nocasecmp_to(wanted) == 0:
			return true
	return false


## Whether the feet of [param body] are in its cells.
func holds(body: Node2D) -> bool:
	var collider := body as CollisionObject2D
	if not body.is_inside_tree() or collider == null:
		return false
	var cell := Vector2i(grid.get_spot(body).floor())
	for block: Rect2i in blocks:
		if block.has_point(cell) and collider.collision_layer & collision_mask:
			return true
	return false


## Counts [param body] as inside if it is, without [signal entered].
func admit(body: Node2D) -> void:
	if holds(body) and body not in _inside:
		_inside.append(body)
		set_physics_process(true)


## Whether someone at [param from] can use it. One that walks about is used from near by.
func can_be_used_from(from: Vector3i) -> bool:
	if interactive and entrances.is_empty():
		return from.z == place.z and from.distance_to(place) < 2.0
	return from in entrances


## Gives its click event and pulls it if it is a lever.
func use(body: Node2D) -> void:
	used.emit(body)


## Opens this door for a moment, unless it is locked or stays open.
func swing() -> void:
	if not locked and (_shuts_in > 0.0 or not is_open):
		is_open = true
		_shuts_in = LINGER
		set_physics_process(true)


## Unlocks this door, and leaves it open.
func unlock() -> void:
	locked = false
	is_open = true
	_shuts_in = 0.0


## The y by which it is sorted if it shows at the point [param at] of the map; otherwise -INF.
func pick(at: Vector2) -> float:
	var front := -INF
	for piece: Node2D in pieces:
		if piece.is_visible_in_tree() and piece.self_modulate.a == 1.0 and _shows_at(piece, at):
			front = maxf(front, grid.to_local(piece.global_position).y)
	var on_ground := at + Vector2(0.0, grid.rise * level) - position
	if grid.is_shown(place) and Geometry2D.is_point_in_polygon(on_ground, outline):
		front = maxf(front, position.y - grid.cell_size.y)
	return front


func _shows_at(piece: Node2D, at: Vector2) -> bool:
	var point := piece.to_local(grid.to_global(at))
	var animated := piece as AnimatedSprite2D
	if animated == null:
		return (piece as Sprite2D).is_pixel_opaque(point)
	var texture := animated.sprite_frames.get_frame_texture(animated.animation, animated.frame)
	if texture == null:
		return false
	point += texture.get_size() / 2.0 if animated.centered else -animated.offset
	var region := texture as AtlasTexture
	return Rect2(region.margin.position, region.region.size).has_point(point)


func _can_walk(body: Node2D) -> bool:
	return body is PhysicsBody2D and not body is StaticBody2D


func _update() -> void:
	var has_open_picture := false
	for piece: Node2D in pieces:
		has_open_picture = has_open_picture or piece.has_meta("open")
	for piece: Node2D in pieces:
		piece.visible = is_shown and piece.has_meta("open") == (is_open and has_open_picture)
	if role != "door":
		return
	for part: Node in parts:
		if part is NavigationLink2D:
			part.set("enabled", not locked)
		else:
			part.set_deferred("disabled", not locked)
