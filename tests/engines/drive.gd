extends SceneTree
## Plays an export for test_godot.py. It reads steps from the JSON file that follows "--", each a
## method's name with its arguments, and writes what they return in that file's place.

const Game := preload("game.gd")
const Map := preload("piena/scripts/map.gd")
const LONGEST_WALK := 3000

var game: Game

var _folder := (get_script() as Script).resource_path.get_base_dir()


func _initialize() -> void:
	var path := OS.get_cmdline_user_args()[0]
	var results := []
	# Nothing is drawn unless a step asks for it, so animated tiles stay at their first frame.
	RenderingServer.render_loop_enabled = false
	await process_frame
	for step: Array in JSON.parse_string(FileAccess.get_file_as_string(path)):
		results.append(await callv(step[0], step.slice(1)))
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(results, "", false, true))
	quit()


## Draws a map on its own, as a scene in someone's project, after [param seconds].
func draw_map(map_name: String, file: String, zoom: float, shift: float, seconds: float) -> void:
	var viewport := SubViewport.new()
	var map := _load_map(map_name)
	viewport.size = Vector2i(Vector2(map.bounds.size) * zoom)
	viewport.transparent_bg = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	map.scale = Vector2.ONE * zoom
	map.position = Vector2.ONE * shift - Vector2(map.bounds.position) * zoom
	map.process_mode = Node.PROCESS_MODE_INHERIT if seconds else Node.PROCESS_MODE_DISABLED
	viewport.add_child(map)
	root.add_child(viewport)
	await wait(seconds)
	await process_frame
	RenderingServer.force_draw(false, seconds)
	viewport.get_texture().get_image().save_png(file)
	viewport.free()


## The y of each piece among the things, and pie, na, level and y of feet all over the map.
func list_sorting(map_name: String) -> Array:
	var map := _load_map(map_name)
	var pieces := []
	var feet := []
	root.add_child(map)
	for piece: Node2D in map.get_node("Views/Surface/Things").find_children("Piece*"):
		if not piece.has_meta("open"):
			pieces.append(piece.position.y)
	for plane: int in map.planes.size():
		var area := map.planes[plane].area
		for i: int in area.get_area():
			var place := Vector3i(posmod(i, area.size.x), floori(i / float(area.size.x)), plane)
			place += Vector3i(area.position.x, area.position.y, 0)
			var spot := Vector2(place.x + 0.3, place.y + [0.45, 0.95, 0.05][i % 3])
			var level := map.get_level(place, spot)
			if map.has_place(place):
				feet.append([spot.x, spot.y, level, map.get_sorting_y(spot, level)])
	map.free()
	return [pieces, feet]


func start_game() -> void:
	game = (load(_folder + "/game.tscn") as PackedScene).instantiate() as Game
	root.add_child(game)
	while game.map.find_path(game.player, game.map.start).is_empty():
		await physics_frame


func put(pie: int, na: int, level: float) -> void:
	game.map.put(game.player, game.map.find_place(Vector2i(pie, na), level))
	await wait(0.1)


## Clicks the middle of a cell at a level, and returns what [method walk] does.
func click(pie: float, na: float, level: float) -> Array:
	var event := InputEventMouseButton.new()
	var point := game.map.to_point(Vector2(pie + 0.5, na + 0.5), level)
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = true
	event.position = game.map.get_global_transform_with_canvas() * point
	root.push_input(event, true)
	return await walk()


func walk_up_to(id: int) -> Array:
	game.player.walk_up_to(game.map.get_entity(id))
	return await walk()


## Holds a key down, and returns where the player is then.
func press(action: String, seconds: float) -> Array:
	Input.action_press(action)
	await wait(seconds)
	Input.action_release(action)
	await wait(0.1)
	return where()


## Waits until the player stands, and returns all that [method where] said on the way.
func walk() -> Array:
	var visited := [where()]
	var rested := 0
	for i: int in LONGEST_WALK:
		await physics_frame
		if where().slice(0, 2) != visited[-1].slice(0, 2):
			visited.append(where())
		visited[-1] = where()
		rested = rested + 1 if game.player.path.is_empty() else 0
		if rested > 10:
			break
	return visited


## The player's cell, and the levels by which its picture is lifted.
func where() -> Array:
	var cell := game.map.get_spot(game.player).floor()
	var lift := game.player.global_position.y - game.player.figure.global_position.y
	return [int(cell.x), int(cell.y), snappedf(lift / game.map.rise, 0.01)]


## Runs a body without any script of ours from the middle of a cell, and returns its last cell.
func push_plain_body(pie: int, na: int, direction: Array, frames: int) -> Array:
	var body := CharacterBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	body.add_child(shape)
	body.position = game.map.to_point(Vector2(pie + 0.5, na + 0.5))
	game.map.add_child(body)
	for i: int in frames:
		await physics_frame
		body.move_and_collide(game.map.to_point(Vector2(direction[0], direction[1])) / 20.0)
	var cell := game.map.get_spot(body).floor()
	body.free()
	return [int(cell.x), int(cell.y)]


## Whether an entity walks to another place before long.
func watch_for_a_move(id: int) -> bool:
	var entity := game.map.get_entity(id)
	var first := entity.place
	for i: int in 4 * LONGEST_WALK:
		await physics_frame
		if entity.place != first:
			return true
	return false


func wait(seconds: float) -> void:
	for i: int in ceili(seconds * Engine.physics_ticks_per_second):
		await physics_frame


func screenshot(file: String) -> void:
	await process_frame
	RenderingServer.force_draw(false, 0.0)
	root.get_texture().get_image().save_png(file)


## The value of an expression about the game. Its function `var_to_str` shows a value's type.
func evaluate(text: String) -> Variant:
	var expression := Expression.new()
	expression.parse(text)
	# The copy keeps a list as it is now.
	return JSON.parse_string(JSON.stringify(expression.execute([], game)))


func _load_map(map_name: String) -> Map:
	var path := "%s/piena/maps/%s/map.tscn" % [_folder, map_name]
	var map := (load(path) as PackedScene).instantiate() as Map
	map.moves_npcs = false
	return map
