# SPDX-License-Identifier: CC0-1.0
extends Node
## An example game. Piena wrote this file once, and no later export changes it.

const Character := preload("piena/scripts/character.gd")
const Entity := preload("piena/scripts/entity.gd")
const Map := preload("piena/scripts/map.gd")
const LOG_LINES := 6
const ZOOM_STEP := 1.25

var player := Character.new()
var camera := Camera2D.new()
var events := PackedStringArray()

@onready var map: Map = $Map
@onready var label: Label = $Overlay/Log


func _ready() -> void:
	player.frames = map.player_frames
	map.add_child(player)
	player.figure.add_child(camera)
	map.viewer = player
	map.put(player, map.start)
	_enter(map)


func _physics_process(_delta: float) -> void:
	player.steering = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")


func _unhandled_input(event: InputEvent) -> void:
	var click := map.make_input_local(event) as InputEventMouseButton
	if event.is_action_pressed("ui_accept"):
		for entity: Entity in map.list_entities():
			if entity.can_be_used_from(map.track(player)):
				entity.use(player)
	if click == null or not click.pressed:
		return
	match click.button_index:
		MOUSE_BUTTON_LEFT:
			_go_to(click.position)
		MOUSE_BUTTON_WHEEL_UP:
			camera.zoom = (camera.zoom * ZOOM_STEP).minf(8.0)
		MOUSE_BUTTON_WHEEL_DOWN:
			camera.zoom = (camera.zoom / ZOOM_STEP).maxf(0.125)


func _go_to(point: Vector2) -> void:
	var entity := map.pick_entity(point)
	if entity:
		player.walk_up_to(entity)
	else:
		player.walk_to(map.pick_place(point))


func _enter(next: Map) -> void:
	map = next
	map.event_fired.connect(_on_event_fired)
	map.map_changed.connect(_enter)
	RenderingServer.set_default_clear_color(map.background)


func _on_event_fired(event: String, _entity: Entity, _body: Node2D) -> void:
	events.insert(0, event)
	label.text = "\n".join(events.slice(0, LOG_LINES))
