"""Turning, swapping, collision shapes and a game's own marks of what blocks, in the real window."""
import json
import re
import shutil

from harness import cli
from jobs import STARTER, CountingPiena, JobTest

HOUSES = [{"id": i, "name": f"Smithy {side}", "image": "house.png", "footprint": [3 - i % 2, 2 + i % 2],
           "passable": False, "turns": (i + 1) % 4} for i, side in enumerate("NESW")]
OAK = {"id": 7, "name": "Oak", "image": "oak.png"}
SMITHY = {"id": 1, "element": "a0", "name": "smithy", "at": [3, 3], "events": {"click": "trade"},
          "properties": {"owner": "Ada"}}


class Turning(JobTest):
    desktop_options = {"screen": (1280, 720)}

    def write_map(self, name, objects, elements=(*HOUSES, OAK), rows=()):
        for picture in "house.png", "oak.png":
            shutil.copy(STARTER / picture, self.home)
        path = self.home / f"{name}.piena"
        path.write_text(json.dumps({
            "format": "piena-map", "version": 2, "grid": {"cell": [64, 32], "size": [10, 8]},
            "palettes": [{"key": "a", "elements": elements}],
            "layers": [{"id": 1, "type": "tiles", "name": "Ground", "rows": rows},
                       {"id": 2, "type": "objects", "name": "Things", "sort": "depth", "objects": objects}]}))
        return path

    def start_with(self, path):
        self.app = CountingPiena(path, desktop=self.desktop)
        self.addCleanup(self.app.close)
        self.app.wait_for_map()
        return self.app

    def save(self, path):
        self.app.wait_until(lambda: re.search("[*•]", self.app.title))
        self.app.key("ctrl+s")
        return self.wait_until_saved(path)

    def test_a_house_is_turned_in_two_steps_and_keeps_its_data(self):
        (self.home / "game.piena-project").write_text('{"format": "piena-project", "version": 2}')
        path = self.write_map("town", [SMITHY])
        aim = {"type": "cell", "value": [1, 2], "map": "town.piena"}
        cave = self.write_map("cave", [{"id": 1, "at": [0, 0], "properties": {"exit": aim}}])
        app = self.start_with(path)
        app.key("s")

        def turn_a_house():
            app.click(app.cell(4, 4))
            app.key("v")

        self.assertEqual(self.do_parts(turn_a_house), [2])
        app.part = None
        self.assertEqual(self.save(path)["layers"][1]["objects"], [{**SMITHY, "element": "a1"}])

        # The ring is one entry, which shows the facing of the brush.
        palette = app.find("Elements")
        self.assertEqual(len(app.find_all(re.compile("^Smithy"), role="image", within=palette)), 1)
        app.click(app.find("Smithy N", within=palette))
        app.key("v")
        app.find("Smithy E", within=palette)

        app.key("s")
        app.click(app.cell(4, 4))
        app.menu("Edit", "Swap Element…")
        app.click(app.find("Oak", within="Elements to choose from"), count=2)
        app.wait_for_dialogs_to_close()
        self.assertEqual(self.save(path)["layers"][1]["objects"], [{**SMITHY, "element": "a7"}])

        app.menu("Map", "Turn Map Clockwise")
        app.find(re.compile("Other maps name cells"))
        app.key("Return")
        app.wait_until(lambda: json.loads(cave.read_text())["layers"][1]["objects"][0]["properties"]["exit"]
                       == {**aim, "value": [5, 1]})
        app.wait_until(lambda: json.loads(path.read_text())["grid"]["size"] == [8, 10])
        self.assertEqual(json.loads(path.read_text())["layers"][1]["objects"][0]["at"], [4, 3])

    def test_shapes_are_drawn_beside_the_map_and_marks_block(self):
        path = self.write_map("wood", [{"id": 1, "element": "a7", "at": [3, 3]}], [OAK], [[6, 6, "a7"]])
        app = self.start_with(path)
        app.click(app.find("Oak", within="Elements"), count=2)
        x, y, width, height = app.box("The element over its grid")
        left, _, room, _ = app.box(app.canvas)
        self.assertLessEqual(x + width, left)
        self.assertGreater(room, 500)

        app.click("Blocking")
        app.drag((x + 20, y + 15), (x + 24, y + 45))
        app.wait_until(lambda: app.find("Remove the shape").has_state("sensitive"))
        app.key("Delete")
        app.wait_until(lambda: not app.find("Remove the shape").has_state("sensitive"))
        app.click("Cover the whole footprint")
        app.click("Southeast")
        oak = self.save(path)["palettes"][0]["elements"][0]
        self.assertEqual((oak["collision"], oak["edges"]), ([[[0, 0], [1, 0], [1, 1], [0, 1]]], ["se"]))
        self.assertFalse(cli("probe", path, "--cell=3,3")["passable"])
        cli("export", path, self.home / "bundle")
        shapes = json.loads((self.home / "bundle/map.json").read_text())["collision"]
        self.assertEqual([(shape.get("object"), shape["outline"][2]) for shape in shapes],
                         [(None, [7, 7]), (1, [4, 4])])

        app.key("ctrl+z", "ctrl+z")
        app.click("Close the element editor")
        app.menu("Map", "What Blocks…")
        app.click("Layer “Ground” (1)")
        app.click("Apply")
        app.wait_for_dialogs_to_close()
        self.assertEqual(self.save(path)["solid"], ["layer:Ground"])
        self.assertEqual([cli("probe", path, f"--cell={cell}")["passable"] for cell in ("3,3", "6,6")],
                         [True, False])
