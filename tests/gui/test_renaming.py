"""Changes across a project, in the window: a marker's name, a resize, and finding and replacing uses."""
import json
import re

from jobs import CountingPiena
from small_maps import STARTER, SmallMapTest

GATE = {"id": 1, "name": "gate", "at": [6.5, 6.5]}


def teleport(**properties):
    return {"id": 1, "class": "teleport", "at": [1, 1], "size": [1, 1],
            "properties": {"map": {"type": "file", "value": "town.piena"}, **properties}}


class AcrossMaps(SmallMapTest):
    def write_map(self, name, objects, row):
        (self.folder / name).write_text(json.dumps({
            "format": "piena-map", "version": 2, "palettes": [STARTER],
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [12, 12]},
            "layers": [{"id": 1, "type": "tiles", "name": "Ground", "rows": [[0, 3, row]]},
                       {"id": 2, "type": "objects", "name": "Things", "objects": objects}]}))

    def open_town(self):
        self.folder = self.home / "game"
        self.folder.mkdir()
        (self.folder / "game.piena-project").write_text('{"format": "piena-project", "version": 2}')
        self.write_map("town.piena", [GATE], "a0*2")
        self.write_map("cave.piena", [teleport(target="gate")], "a1*4")
        self.write_map("inn.piena", [teleport(target_pie=2, target_na=3)], "a1*7 a0")
        self.before = self.files()
        app = CountingPiena(self.folder / "town.piena", desktop=self.desktop)
        self.addCleanup(app.close)
        app.wait_for_map()
        return app

    def files(self):
        return {path.name: path.read_text() for path in self.folder.glob("*.piena*")
                if not path.name.startswith(".")}

    def target(self, name):
        return json.loads(self.files()[name])["layers"][1]["objects"][0]["properties"]

    def test_a_marker_that_other_maps_aim_at_is_renamed_in_two_steps(self):
        app = self.open_town()
        # The first save copies the starter art, which changes the file.
        app.key("ctrl+s", "s")
        app.wait_until(lambda: "starter-art" in self.files()["town.piena"])
        self.before = self.files()
        app.part = "job"
        app.click(app.cell(6, 6))
        app.find("gate (#1)")
        with app._counting(1):
            app.fill("Name", "east gate")
            app.find(re.compile(r"aims at the old name.*cave\.piena"))
            self.assertEqual(self.files(), self.before)
            app.key("Return")
        app.wait_until(lambda: self.target("cave.piena")["target"] == "east gate")
        self.assertEqual(app.steps["job"], 2)
        self.assertIn("east gate", self.files()["town.piena"])

        app.key("ctrl+z")
        app.wait_until(lambda: self.files() == self.before and "•" not in app.title)
        app.key("ctrl+y")
        app.wait_until(lambda: self.target("cave.piena")["target"] == "east gate" and "•" in app.title)
        app.key("ctrl+s")
        app.wait_until(lambda: "•" not in app.title)

        app.key("ctrl+w")
        app.wait_until(lambda: "town" not in app.title)
        app.key("ctrl+z")
        app.wait_until(lambda: self.files() == self.before and not app.is_enabled("undo"))

    def test_cells_of_a_shifted_map_follow_and_undo_refuses_a_changed_file(self):
        app = self.open_town()
        app.menu("Map", "Shift Contents…")
        app.fill("Along Pie", 2)
        app.key("Return")
        app.find("This changes 2 files.")
        app.find("inn.piena")
        self.assertEqual(self.files(), self.before)
        app.key("Return")
        app.wait_until(lambda: self.target("inn.piena")["target_pie"] == 4)
        app.wait_for_dialogs_to_close()

        self.write_map("inn.piena", [], "a1")
        changed = self.files()
        app.key("ctrl+z")
        app.find(re.compile(r"inn\.piena has been changed"))
        app.find("Forget the Step", role="button").activate()
        app.wait_for_dialogs_to_close()
        app.key("ctrl+z")
        app.wait_until(lambda: not app.is_enabled("undo"))
        self.assertEqual(self.files(), changed)

    def test_the_maps_that_use_an_element_are_found_in_two_steps_and_replaced(self):
        app = self.open_town()
        grass = app.find("Grass")
        app.part = "job"
        app.click(grass, button="right")
        with app._counting(1):
            app.find("Find Uses", role="menu item").activate()
        app.find(re.compile("^2 maps use"))
        self.assertEqual(app.steps["job"], 2)

        maps = app.find("Maps with uses")
        self.assertFalse(app.exists("cave.piena", within=maps))
        app.click(app.find("inn.piena", role="label", within=maps))
        app.wait_until(lambda: "inn" in app.title and app.is_enabled("copy"))
        app.find("Cell 7, 3", within=maps)

        app.click("Replace…")
        app.wait_for_window("Replace Uses With")
        app.type("Dirt")
        app.find("Replace", role="button").activate()
        app.find("This changes 2 files.")
        app.key("Return")
        app.find(re.compile("^0 maps use"))
        self.assertNotIn("a0", self.files()["inn.piena"] + self.files()["town.piena"])
        app.wait_for_dialogs_to_close()
        app.key("ctrl+z")
        app.wait_until(lambda: self.files() == self.before)
