"""A yard, an inn and a dungeon, built with mouse and keys within their steps. Editing wall sets."""
import json
import re

from harness import Piena, cli
from jobs import STARTER, JobTest

ELEMENTS = json.loads((STARTER / "starter.piena-palette").read_text())["elements"]
STOREY = 3  # levels: the height of the starter art's walls


class Buildings(JobTest):
    def begin(self, size):
        """Opens a lawn with a spawn point in its front corner."""
        self.path = self.home / "site.piena"
        spawn = {"id": 1, "class": "spawn", "at": [size - 1, size - 1]}
        self.path.write_text(json.dumps({
            "format": "piena-map", "version": 2, "step_height": 0.5,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [size, size]},
            "palettes": [{"key": "a", "source": str(STARTER / "starter.piena-palette")}],
            "layers": [{"id": 1, "type": "tiles", "name": "Ground",
                        "rows": [[0, na, f"a0*{size}"] for na in range(size)]},
                       {"id": 2, "type": "objects", "name": "Things", "sort": "depth", "objects": [spawn]}]}))
        app = self.start()
        app.key("ctrl+o")
        app.choose_file(self.path)
        app.wait_for_map()
        return app

    def count_steps(self, part):
        steps, = self.do_parts(part)
        self.app.part = None
        self.app.key("ctrl+s")
        self.saved = self.wait_until_saved(self.path)
        return steps

    def walk(self, start, end, status=0):
        ends = [",".join(map(str, place)) for place in (start, end)]
        return cli("path", self.path, f"--from={ends[0]}", f"--to={ends[1]}", "--moves=4", status=status)

    def buildings(self, layers=None):
        for layer in layers or self.saved["layers"]:
            yield from (thing["building"] for thing in layer.get("objects", []) if "building" in thing)
            yield from self.buildings(layer["layers"]) if layer.get("layers") else ()

    def find_element(self, name):
        self.app.key("ctrl+f")
        self.app.type(name)
        self.app.key("Return")

    def choose_walls(self, name):
        """Two clicks. GTK reports wrong places in a popover, so the row is found by counting."""
        names = list(dict.fromkeys(element["set"] for element in ELEMENTS if element.get("piece") == "wall"))
        choice = self.app.find("Walls", role="combo box")
        x, y, width, height = self.app.box(choice)
        self.app.click(choice)

        def point_at_row():
            """The list selects the row under the pointer, once it shows."""
            rows = self.app.find_all(role="list item", within=choice)
            if len(rows) < len(names) or not rows[-1].extents[3]:
                return None
            row = rows[names.index(name)]
            place = x + width / 2, y + 2 * height + row.extents[1] - rows[0].extents[1]
            self.app.move((place[0] + 2, place[1]))
            self.app.move(place)
            return place if row.has_state("selected") else None

        self.app.click(self.app.wait_until(point_at_row, "the row"))
        self.app.wait_until(lambda: not self.app.exists(role="list item", within=choice), "the list to close")

    def yard(self):
        app = self.app
        app.key("k")
        self.choose_walls("Fence")
        app.drag(app.cell(8, 2), app.cell(13, 7), hold="shift")
        app.key("shift+d")
        app.click(app.cell(10, 7, z=0.5))
        app.key("u")
        app.drag(app.cell(1, 8), app.cell(4, 11), hold="ctrl")
        app.key("shift+a")
        app.drag(app.cell(5, 9), app.cell(5, 10))

    def test_a_yard_with_a_gate_and_a_hill_with_slopes_take_10_steps(self):
        self.begin(16)
        self.assertLessEqual(self.count_steps(self.yard), 10)
        self.picture("buildings-yard")
        self.assertIn([10, 7], self.walk((15, 4), (11, 4))["cells"])
        onto_hill = self.walk((0, 9), (2, 9))
        self.assertTrue(any(pie == 5 for pie, na in onto_hill["cells"]))
        self.assertEqual(onto_hill["levels"][-1], 1)

    def inn(self):
        app = self.app
        app.key("g")
        app.drag(app.cell(3, 4), app.cell(8, 9))
        app.drag(app.cell(9, 4), app.cell(11, 9))
        app.key("shift+d")
        app.click(app.cell(6, 9.5, z=1))
        app.click(app.cell(8.5, 6, z=1))
        app.key("shift+o")
        app.click(app.cell(10, 9.5, z=1))
        self.find_element("Staircase")
        app.click(app.cell(3, 5.5))
        app.menu("Layer", "Storeys", "Add Storey Above")
        app.key("g")
        app.drag(app.cell(3, 4, z=STOREY), app.cell(6, 9, z=STOREY))
        app.drag(app.cell(7, 4, z=STOREY), app.cell(11, 9, z=STOREY))
        app.key("shift+d")
        app.click(app.cell(6.5, 6, z=STOREY + 1))
        app.key("shift+f")
        app.choose("Roof shape", 1)
        app.click(app.cell(9, 6, z=STOREY))

    def test_an_inn_with_two_storeys_takes_30_steps(self):
        app = self.begin(16)
        self.assertLessEqual(self.count_steps(self.inn), 30)
        self.picture("buildings-inn")
        self.assertEqual([room.get("roof_shape") for room in self.buildings()], ["gabled"] * 4)
        self.assertIn([6, 9], self.walk((15, 15), (10, 8))["cells"])
        upstairs = self.walk((15, 15), (10, 8, STOREY))
        self.assertIn([3, 5], upstairs["cells"])
        self.assertEqual(upstairs["levels"][-1], STOREY)

        # A double click takes the whole inn, and a key moves it.
        app.key("s")
        roof = app.cell(7, 8, z=2 * STOREY + 1)
        app.click(roof, count=2)
        app.key("Down")
        app.key("ctrl+s")
        self.wait_until_saved(self.path)
        self.assertIn([3, 7], self.walk((15, 15), (10, 10, STOREY))["cells"])
        self.assertEqual(self.walk((15, 15), (10, 10, STOREY))["levels"][-1], STOREY)

    def dungeon(self):
        app = self.app
        app.key("g")
        self.choose_walls("Dungeon")
        for na in 1, 6, 11:
            for pie in 1, 6, 11, 16:
                app.drag(app.cell(pie, na), app.cell(pie + 2, na + 2))
        app.key("shift+g")
        app.drag(app.cell(2, 2), app.cell(17, 12))
        app.drag(app.cell(17, 7), app.cell(2, 12))
        app.drag(app.cell(2, 12), app.cell(12, 12))

    def test_a_dungeon_of_12_rooms_takes_20_steps(self):
        self.begin(20)
        self.assertLessEqual(self.count_steps(self.dungeon), 20)
        self.picture("buildings-dungeon")
        self.assertEqual([thing["type"] for thing in self.buildings()], ["room"] * 12 + ["corridor"] * 3)
        sets = {f"a{element['id']}": element.get("set") for element in ELEMENTS}
        self.assertEqual({sets[thing["walls"]] for thing in self.buildings()}, {"Dungeon"})
        # The corridors wind through the rooms, and there is no shorter way.
        self.assertEqual(self.walk((2, 2), (12, 12))["length"], 15 + 5 + 15 + 5 + 10)
        self.assertEqual(self.walk((2, 2), (17, 12))["length"], 25)
        self.walk((2, 2), (4, 4), status=1)

    def test_a_set_is_made_and_corrected(self):
        app = self.begin(12)
        Piena.action(app, "embed-palette")
        app.menu("Tools", "Buildings", "Wall and Roof Sets…")
        app.wait_for_window("Wall and Roof Sets")
        app.click("Set to show")
        app.key("End", "Return")
        app.find(re.compile("Select the pieces"))
        app.find("Pieces").select(0)
        app.fill("Set", "Turf")
        app.key("Return")
        app.find(re.compile("It has no straight wall"))
        app.choose("Piece", 1)
        app.click("Stands on: Northeast")
        app.find(re.compile("A wall set without a door"))
        self.picture("buildings-sets", "Wall and Roof Sets")
        app.key("ctrl+s")
        first = self.wait_until_saved(self.path)["palettes"][0]["elements"][0]
        self.assertEqual((first["set"], first["piece"], first["edges"]), ("Turf", "wall", ["ne"]))
