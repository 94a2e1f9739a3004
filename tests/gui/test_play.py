"""A map's logic in the window: overlays, the status bar, forms, problems, and playing."""
import json
import re

from harness import ROOT, GuiTest, cli

STARTER = {"key": "a", "source": str(ROOT / "data/starter/starter.piena-palette")}
SPAWN = {"id": 1, "class": "spawn", "name": "start", "at": [6, 3]}


def hotspot(number, name, pie, na, **more):
    return {"id": number, "name": name, "at": [pie, na], "size": [1, 1], "interactive": True, **more}


class Logic(GuiTest):
    def write(self, name, objects, walk=(), art=True):
        """A 12×12 map, of grass if it has art."""
        path = self.home / name
        path.write_text(json.dumps({
            "format": "piena-map", "version": 1,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [12, 12]},
            "palettes": [STARTER] * art,
            "layers": [
                {"id": 1, "type": "tiles", "name": "Ground",
                 "rows": [[0, na, "a0*12"] for na in range(12 * art)]},
                {"id": 2, "type": "objects", "name": "Things", "sort": "depth", "objects": objects},
                {"id": 3, "type": "walk", "name": "Paths", "rows": walk},
            ]}))
        return path

    def play(self, app):
        app.key("F5")
        app.find("Stop")

    def events(self, app):
        """The log, oldest first."""
        labels = app.find_all(role="label", within=app.find("Event log"))
        return [label.name for label in sorted(labels, key=lambda label: -label.extents[1])]

    def saved_object(self, app, path, number):
        app.key("ctrl+s")
        app.wait_until(lambda: not re.search("[*•]", app.title))
        things = json.loads(path.read_text())["layers"][1]["objects"]
        return next(thing for thing in things if thing["id"] == number)

    def test_walks_round_the_long_wall_through_a_door_and_arrives(self):
        path = self.write("yard.piena", [
            SPAWN, {"id": 2, "element": "a71", "name": "long wall", "at": [3, 5]},
            {"id": 3, "element": "a72", "at": [5, 8]},
            hotspot(4, "end of the wall", 8, 5),
            hotspot(5, "door", 6, 8, parent=3, events={"enter": "welcome"}),
        ], walk=[[0, 8, "x*5 .*3 x*4"]])
        app = self.open(path)
        view, title = app.state("view"), app.title
        self.play(app)
        app.click(app.cell(6, 10))
        app.find("Arrived at (6, 10)")
        self.assertEqual(self.events(app), ["Entered “end of the wall”", "Left “end of the wall”",
                                            "Entered “door”: welcome", "Left “door”", "Arrived at (6, 10)"])

        app.key("Escape")
        app.wait_until(lambda: not app.exists("Stop"))
        self.assertEqual((app.state("view"), app.title, app.is_enabled("undo")), (view, title, False))

    def test_the_keys_outlast_a_click_beside_the_map(self):
        app = self.open(self.write("yard.piena", [SPAWN, hotspot(2, "mat", 7, 4)]))
        self.play(app)
        app.click("Layer opacity")
        x, y, _, height = app.box(app.find("Crowd", role="slider"))
        app.click((x + 20, y + height / 2))
        app.click("Search elements")
        app.key("Down")
        app.find("Entered “mat”")
        app.key("Escape")
        app.wait_until(lambda: not app.state("play"))
        self.assertFalse(app.is_enabled("undo"))

    def test_keys_a_crowd_and_a_teleport_to_a_map_without_art(self):
        self.write("cellar.piena", [hotspot(1, "stairs", 2, 2)], art=False)
        path = self.write("house.piena",
                          [SPAWN, {"id": 2, "class": "teleport", "name": "hatch", "at": [7, 4]}])
        app = self.open(path)
        app.key("s")
        app.click(app.cell(7, 4))
        app.click("Pick in Another Map…")
        app.choose_file(self.home / "cellar.piena")
        app.find(re.compile("Click where the teleport leads"))
        app.click(app.cell(2, 2))
        app.find("cellar.piena", role="label")
        self.assertEqual(self.saved_object(app, path, 2)["properties"]["target"], "stairs")
        cli("check", path)

        self.play(app)
        app.key("Down")
        app.find("Entered “stairs”")
        self.assertIn("Teleported by “hatch” to another map", self.events(app))
        app.find(re.compile(r"[\d.]+ ms · \d+ fps"))
        corner = app.cell(2, 6, z=1)
        bare = app.colour(corner)
        stop = app.box("Stop")
        app.find("Crowd", role="slider").value = 1000
        app.wait_until(lambda: app.colour(corner) != bare)
        app.click((stop[0] + 10, stop[1] + 10))
        app.wait_until(lambda: not app.state("play"))

    def test_a_problem_leads_to_its_place_and_goes_when_it_is_mended(self):
        path = self.write("gate.piena",
                          [SPAWN, {"id": 2, "class": "teleport", "name": "<gate>", "at": [9, 9]}])
        app = self.open(path)
        app.click("Show the problems")
        app.click(re.compile("The teleport “<gate>” has no target"))
        app.click("Pick in This Map")
        app.click(app.cell(7, 10))
        app.find("No problems found")
        gate = self.saved_object(app, path, 2)
        self.assertEqual(gate["properties"], {"target_pie": 7, "target_na": 10})
        app.key("ctrl+z")
        app.find("1 problem")

    def test_the_form_makes_an_npc_with_a_route_and_an_event(self):
        path = self.write("guard.piena", [
            SPAWN, {"id": 2, "element": "a91", "name": "guard", "at": [4, 6]},
            {"id": 3, "name": "beat", "at": [8.5, 4.5], "shape": "polyline", "points": [[0, 0], [0, 5]]}])
        app = self.open(path)
        app.key("s")
        app.click(app.cell(4, 6, z=1))
        app.choose(app.find("Role", role="combo box"), 2)
        app.choose(app.find("Behavior", role="combo box"), 2)
        app.find("Pick the Route").activate()
        app.find(re.compile("Click the line"))
        app.click(app.cell(8, 7))
        app.wait_until(lambda: app.find("On click").has_state("sensitive"))
        app.find("On click").text = "talk"
        guard = self.saved_object(app, path, 2)
        self.assertEqual((guard["class"], guard["events"], guard["properties"]),
                         ("npc", {"click": "talk"}, {"behavior": "route", "route": "beat"}))

    def test_the_status_bar_and_overlays_tell_what_a_cell_is(self):
        path = self.write("well.piena", [{"id": 1, "element": "a36", "at": [8, 4]}, hotspot(2, "zone", 3, 7)],
                          walk=[[0, 9, "x*12"]])
        app = self.open(path)
        app.move(app.cell(3, 7))
        app.find("grass  ·  passable  ·  zone")
        app.move(app.cell(8, 4))
        app.find("prop  ·  blocked  ·  Well")

        for key, cell in ("ctrl+1", (5, 9)), ("ctrl+2", (5, 6)), ("ctrl+3", (5, 10)):
            plain = app.colour(app.cell(*cell))
            app.key(key)
            app.wait_until(lambda: app.colour(app.cell(*cell)) != plain)
            app.key(key)
            app.wait_until(lambda: app.colour(app.cell(*cell)) == plain)

        plain = app.colour(app.cell(5, 9))
        app.click(app.find("Paths", role="label"))
        app.wait_until(lambda: app.colour(app.cell(5, 9)) != plain)

    def test_letters_walk_on_a_russian_layout(self):
        self.desktop.run("setxkbmap", "ru")
        app = self.open(self.write("yard.piena", [SPAWN, hotspot(2, "mat", 7, 4)]))
        self.play(app)
        app.key("Cyrillic_yeru")
        app.find("Entered “mat”")

    def test_a_hotspot_on_a_layer_with_an_offset_is_where_it_shows(self):
        path = self.write("loft.piena", [SPAWN, hotspot(2, "hatch", 7, 9, events={"click": "climb"})])
        content = json.loads(path.read_text())
        content["layers"][1]["offset"] = [0, -64]
        path.write_text(json.dumps(content))
        app = self.open(path)
        app.move(app.cell(5, 7))
        app.find("grass  ·  passable  ·  hatch")
        self.play(app)
        app.wait_for_map()
        app.click(app.cell(5, 7))
        app.find("Entered “hatch”")

    def test_a_road_is_painted_as_ground_and_what_stands_on_it_blocks(self):
        path = self.write("town.piena", [{"id": 1, "element": "a80", "at": [5, 5]}])
        content = json.loads(path.read_text())
        content["layers"][2]["default"] = "blocked"
        path.write_text(json.dumps(content))
        app = self.open(path)
        app.click(app.find("Paths", role="label"))
        app.wait_until(lambda: app.state("walk") == "ground")
        app.drag(app.cell(3, 5), app.cell(7, 5))
        app.key("s")
        for pie, text in (4, "passable"), (5, "blocked"):
            app.move(app.cell(pie, 5))
            app.find(re.compile(f"  ·  {text}"))
        app.key("b")
        app.click(app.find("Open", within=app.find("Ground", role="button").parent))
        app.click(app.cell(5, 5))
        app.key("ctrl+s")
        app.wait_until(lambda: json.loads(path.read_text())["layers"][2]["rows"] == [[3, 5, "g g o g g"]])
