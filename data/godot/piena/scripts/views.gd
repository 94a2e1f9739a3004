# SPDX-License-Identifier: CC0-1.0
extends Node2D
## All pictures of a map. Inside a building its roof and upper storeys go away, and the walls in
## front of the room fade. A cellar is drawn in place of all else.

const FADED := 0.25
## Pixels around the view within which rows stay shown, since a camera may move later in a frame.
const VIEW_MARGIN := 256.0
## On a map with fewer pieces, hiding rows would gain nothing.
const MANY_PIECES := 4000

## Whether a large map hides the rows of things that are out of view, so that Godot need not sort
## them. Switch it off if a second viewport shows another part of the map.
@export var hides_far_rows := true

## The pieces of each object, by its id.
var pieces := {}

var _hidden_in := {}
var _faded_in := {}
var _changed: Array[Node2D] = []
var _bands: Array[Node2D] = []
var _count := 0


func _ready() -> void:
	_index(self)
	set_process(_count >= MANY_PIECES)


func _process(_delta: float) -> void:
	var view := get_global_transform_with_canvas().affine_inverse() * get_viewport_rect()
	for band: Node2D in _bands:
		var bounds: Rect2 = band.get_meta("bounds")
		band.visible = not hides_far_rows or view.grow(VIEW_MARGIN).intersects(bounds)


## Shows what is seen from [param room] of [param building]; each is -1 for none.
func look_from(room: int, building: int, storey: float) -> void:
	var shown: Node2D = $Surface
	for view: Node2D in get_children():
		if room >= 0 and is_equal_approx(view.get_meta("storey"), storey):
			shown = view
	for view: Node2D in get_children():
		view.visible = view == shown
	for piece: Node2D in _changed:
		piece.self_modulate.a = 1.0
	_changed.clear()
	for piece: Node2D in _faded_in.get(room, []):
		piece.self_modulate.a = FADED
		_changed.append(piece)
	for piece: Node2D in _hidden_in.get(building, []):
		piece.self_modulate.a = 0.0
		_changed.append(piece)


func _index(parent: Node) -> void:
	for node: Node2D in parent.get_children():
		_count += 1
		if node.has_meta("bounds"):
			_bands.append(node)
		if node.has_meta("object"):
			_add(pieces, node.get_meta("object"), node)
		for building: int in node.get_meta("hidden_in", []):
			_add(_hidden_in, building, node)
		for room: int in node.get_meta("faded_in", []):
			_add(_faded_in, room, node)
		_index(node)


func _add(lists: Dictionary, key: int, piece: Node2D) -> void:
	var list: Array = lists.get_or_add(key, [])
	list.append(piece)
