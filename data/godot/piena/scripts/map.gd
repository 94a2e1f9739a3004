# SPDX-License-Identifier: CC0-1.0
extends "grid.gd"
## A map from Piena. Characters that are its children are sorted among its things, collide with
## its walls, and give its events. Each export replaces this file and the scenes that use it.

## An event that was named in Piena has happened. [param entity] and [param body] may be null.
signal event_fired(event: String, entity: Entity, body: Node2D)
## The viewer has gone through a teleport, and [param next] has taken this map's place in the tree.
signal map_changed(next: Node2D)

const Entity := preload("entity.gd")
const Npc := preload("npc.gd")
const Views := preload("views.gd")

## The character for whom roofs hide and maps change.
@export var viewer: Node2D
## Whether NPCs wander and follow their routes. It is read when the map is added.
@export var moves_npcs := true
## Whether teleports move those who enter them.
@export var uses_teleports := true

@export_group("From Piena")
## The name of its folder in piena/maps.
@export var map_name: String
## Its class, and then those that it extends.
@export var classes: PackedStringArray
@export var properties: Dictionary
## The project's tables: by name, by the id of a row, by column.
@export var tables: Dictionary
## Its painted regions, topmost first. Each has a "name", "kind", "number" and "cost".
@export var regions: Array[Dictionary]
## The box around all that is drawn.
@export var bounds: Rect2i
@export var background: Color
## The place of its first spawn, or an open one in the middle.
@export var start: Vector3i
## The animations of its player, or null.
@export var player_frames: SpriteFrames

var _entities := {}
var _doors := {}
var _room := -1

@onready var _views: Views = $Views


func _ready() -> void:
	viewpoint = start
	for entity: Entity in $Entities.get_children():
		_add_entity(entity)
	for parent: Node in $Planes.get_children() + [$Navigation]:
		for part: Node in parent.get_children():
			var entity := get_entity(part.get_meta("object", 0))
			if entity:
				entity.parts.append(part)
	for entity: Entity in list_entities():
		if moves_npcs and entity.frames and (entity.wander_radius or get_entity(entity.route)):
			_bring_to_life(entity)
	placed.connect(_on_placed)
	tracked.connect(_on_tracked)


func _physics_process(_delta: float) -> void:
	if is_instance_valid(viewer) and viewer.is_inside_tree():
		track(viewer)


## The entity with the id that it has in Piena, or null.
func get_entity(id: int) -> Entity:
	return _entities.get(id)


## The first entity with the name that it has in Piena, or null.
func find_entity(object_name: String) -> Entity:
	for entity: Entity in list_entities():
		if entity.object_name == object_name:
			return entity
	return null


## The entities of the class [param wanted] and of those that extend it; all if it is empty.
func list_entities(wanted: String = "") -> Array[Entity]:
	var found: Array[Entity] = []
	for entity: Entity in _entities.values():
		if wanted.is_empty() or entity.is_a(wanted):
			found.append(entity)
	return found


## Those of the [member regions] that hold [param place].
func list_regions(place: Vector3i) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	var cell := Vector2i(place.x, place.y)
	for region: Dictionary in regions:
		var area: Rect2i = region["area"]
		var bit := (cell.y - area.position.y) * area.size.x + cell.x - area.position.x
		var is_near := area.has_point(cell) and is_equal_approx(region["storey"], get_storey(place))
		if is_near and region["cells"][bit >> 3] >> (bit & 7) & 1:
			found.append(region)
	return found


## The door or interactive entity that shows in front at [param point], or null.
func pick_entity(point: Vector2) -> Entity:
	var found: Entity = null
	var front := -INF
	for entity: Entity in list_entities():
		var y := entity.pick(point) if entity.interactive or entity.role == "door" else -INF
		if y > front:
			found = entity
			front = y
	return found


## Emits [signal event_fired], and unlocks the doors that wait for [param event].
func fire_event(event: String, entity: Entity = null, body: Node2D = null) -> void:
	if event.is_empty():
		return
	for door: Entity in list_entities():
		if door.opened_by == event:
			door.unlock()
	event_fired.emit(event, entity, body)


## Shows the map as it is seen from [param place]. The [member viewer] does this by walking.
func look_from(place: Vector3i) -> void:
	viewpoint = place
	if get_room(place) != _room:
		_room = get_room(place)
		_views.look_from(_room, get_building(place), get_storey(place))


## Replaces this map by the one that [param target] names, as a teleport's does, and takes
## [param body] along. Call it deferred from a physics signal.
func travel(body: Node2D, target: Dictionary) -> void:
	var own := (get_script() as Script).resource_path
	while own.get_file() != "map.gd":
		own = (load(own) as Script).get_base_script().resource_path
	var folder := own.get_base_dir().get_base_dir().path_join("maps").path_join(target["map"])
	var scene := load(folder.path_join("map.tscn")) as PackedScene
	if scene == null or not is_inside_tree():
		return
	var next := scene.instantiate() as Node2D
	var parent := get_parent()
	var index := get_index()
	var is_current := get_tree().current_scene == self
	for setting: String in ["name", "transform", "viewer", "moves_npcs", "uses_teleports"]:
		next.set(setting, get(setting))
	body.get_parent().remove_child(body)
	parent.remove_child(self)
	parent.add_child(next)
	parent.move_child(next, index)
	if is_current:
		next.get_tree().current_scene = next
	next.call("receive", body, target)
	map_changed.emit(next)
	queue_free()


## Adds [param body] at the "id", "name" or "cell" of [param target], or else at the start.
func receive(body: Node2D, target: Dictionary) -> void:
	var entity := get_entity(target.get("id", 0))
	var place := start
	if "name" in target:
		entity = find_entity(target["name"])
	if entity:
		place = entity.place
	elif "cell" in target:
		place = find_place(target["cell"])
	add_child(body)
	put(body, place)


func _add_entity(entity: Entity) -> void:
	_entities[entity.id] = entity
	entity.grid = self
	entity.pieces.assign(_views.pieces.get(entity.id, []))
	if entity.role == "spawn" and entity.frames:
		entity.is_shown = false
	for place: Vector3i in entity.doorway:
		var doors: Array = _doors.get_or_add(place, [])
		doors.append(entity)
	entity.entered.connect(_on_entered.bind(entity))
	entity.left.connect(_on_left.bind(entity))
	entity.used.connect(_on_used.bind(entity))
	entity.tree_exited.connect(_on_entity_exited.bind(entity))


func _bring_to_life(entity: Entity) -> void:
	var npc := Npc.new()
	npc.entity = entity
	npc.route = get_entity(entity.route)
	npc.frames = entity.frames
	add_child(npc)
	entity.parts.append(npc)


# An entity that the game frees takes its pictures and shapes along.
func _on_entity_exited(entity: Entity) -> void:
	if not entity.is_queued_for_deletion():
		return
	_entities.erase(entity.id)
	entity.locked = false
	entity.is_shown = false
	for place: Vector3i in entity.doorway:
		var doors: Array = _doors[place]
		doors.erase(entity)
	for part: Node in entity.parts:
		if entity.role != "door":
			part.queue_free()


func _on_entered(body: Node2D, entity: Entity) -> void:
	fire_event(entity.enter_event, entity, body)
	if uses_teleports and "place" in entity.target:
		put(body, entity.target["place"])
	elif uses_teleports and "map" in entity.target and body == viewer:
		travel.call_deferred(body, entity.target)


func _on_left(body: Node2D, entity: Entity) -> void:
	fire_event(entity.leave_event, entity, body)


func _on_used(body: Node2D, entity: Entity) -> void:
	if entity.role == "lever":
		entity.is_open = true
	for id: int in entity.opens:
		if get_entity(id):
			get_entity(id).unlock()
	fire_event(entity.click_event, entity, body)


func _on_placed(body: Node2D, place: Vector3i) -> void:
	for entity: Entity in list_entities():
		entity.admit(body)
	_on_tracked(body, place)


func _on_tracked(body: Node2D, place: Vector3i) -> void:
	if body == viewer:
		look_from(place)
	for door: Entity in _doors.get(place, []):
		door.swing()
