"""Prefabs in the window, and the RPG job's market stall."""
import json

from harness import cli
from jobs import CountingPiena, JobTest
from small_maps import STARTER

GRASS, ROAD, CRATE = 0, 9, 80


def make_map(objects, rows=None, **grid):
    return {"format": "piena-map", "version": 2,
            "grid": {"cell": [64, 32], **(grid or {"shape": "diamond", "size": [12, 12]})},
            "palettes": [STARTER],
            "layers": [{"id": 1, "type": "tiles", "name": "Ground",
                        "rows": rows or [[0, na, f"a{GRASS}*12"] for na in range(12)]},
                       {"id": 2, "type": "objects", "name": "Things", "sort": "depth", "objects": objects}]}


class Prefabs(JobTest):
    def setUp(self):
        super().setUp()
        self.game = self.home / "game"
        (self.game / "prefabs").mkdir(parents=True)
        self.write("game.piena-project", {"format": "piena-project", "version": 2})

    def write(self, name, contents):
        (self.game / name).write_text(json.dumps(contents))
        return self.game / name

    def open_counting(self, path):
        self.app = CountingPiena(path, desktop=self.desktop)
        self.addCleanup(self.app.close)
        self.app.wait_for_map()
        return self.app

    def show_panel(self):
        """GTK 4.8 gives the upper half of the tab to the divider above it."""
        x, y, width, height = self.app.box(self.app.find("Prefabs", role="tab"))
        self.app.click((x + width / 2, y + height - 3))

    def list_crates(self, name):
        """Where Tiled would show them."""
        cli("convert", self.game / name, self.home / "seen.tmj")
        layers = json.loads((self.home / "seen.tmj").read_text())["layers"]
        return [item for layer in layers for item in layer.get("objects", []) if "gid" in item]

    def test_changing_a_stall_used_in_three_maps_takes_5_steps(self):
        crates = [{"id": 1, "element": f"a{CRATE}", "at": [0, 0]},
                  {"id": 2, "element": f"a{CRATE}", "at": [2, 0]}]
        stall = self.write("prefabs/stall.piena-prefab",
                           make_map(crates, [[0, 0, f"a{ROAD}*3"]], shape="infinite"))
        names = ["town.piena", "port.piena", "fair.piena"]
        for name in names:
            self.write(name, make_map([{"id": 7, "at": [4, 5], "prefab": "prefabs/stall.piena-prefab"}]))
        before = [(self.game / name).read_bytes() for name in names]
        app = self.open_counting(self.game / "town.piena")
        app.key("s")
        place = app.cell(6, 5, 0.5)
        with_crate = app.colour(place)

        def change_the_stall():
            app.click(app.cell(4, 5))
            app.wait_until(lambda: app.is_enabled("edit-prefab"))
            app.key("ctrl+b")
            app.wait_until(lambda: app.title.startswith("stall"))
            app.wait_for_map()
            app.click(app.cell(2, 0))
            app.key("Delete")
            app.wait_until(lambda: "•" in app.title)
            app.key("ctrl+s")
            self.wait_until_saved(stall)

        self.assertEqual(self.do_parts(change_the_stall), [5])
        self.assertEqual([len(self.list_crates(name)) for name in names], [1, 1, 1])
        self.assertEqual([(self.game / name).read_bytes() for name in names], before)

        # The stall is not offered to itself.
        self.show_panel()
        app.click("Place the prefab “stall”")
        app.find("The prefab cannot be placed here")
        app.key("Escape")
        app.wait_for_dialogs_to_close()

        app.key("ctrl+w")
        app.wait_until(lambda: app.title.startswith("town"))
        app.wait_until(lambda: app.colour(place) != with_crate, "the open map to follow")
        self.assertNotIn("•", app.title)

    def test_a_selection_becomes_a_prefab_that_is_placed_overridden_and_unlinked(self):
        rows = [[0, na, f"a{GRASS}*2 a{ROAD}*2 a{GRASS}*8" if na in (2, 3) else f"a{GRASS}*12"]
                for na in range(12)]
        path = self.write("town.piena", make_map([{"id": 1, "element": f"a{CRATE}", "at": [2, 2]}], rows))
        app = self.open_counting(path)

        def save():
            app.wait_until(lambda: "•" in app.title)
            app.key("ctrl+s")
            return self.wait_until_saved(path)["layers"][1]["objects"]

        app.key("r")
        app.drag(app.cell(2, 2), app.cell(3, 3))
        app.key("ctrl+shift+m")
        app.wait_for_window("Make Prefab")
        app.type("Fish & <Chips>")
        app.key("Return")
        app.wait_for_dialogs_to_close()
        self.show_panel()
        app.click("Place the prefab “Fish & <Chips>”")
        app.click(app.cell(7, 7))
        app.key("Escape", "s")
        first, second = save()
        self.assertEqual(second["prefab"], "prefabs/Fish & <Chips>.piena-prefab")
        self.assertIn('"../starter-art/starter.piena-palette"', (self.game / second["prefab"]).read_text())
        self.assertNotIn(f"a{ROAD}", path.read_text())

        app.click(app.cell(*second["at"]), count=2)
        app.key("Delete")
        self.assertEqual(save()[1]["overrides"], [{"part": 1, "removed": True}])
        app.click(app.cell(*second["at"]))
        app.menu("Project", "Revert to Prefab")
        self.assertNotIn("overrides", save()[1])
        app.menu("Project", "Unlink from Prefab")
        self.assertEqual([item.get("element") for item in save()], [None, f"a{CRATE}"])
        self.assertIn(f"a{ROAD}", path.read_text())
