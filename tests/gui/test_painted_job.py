"""The second job of docs/tutorial.md: from paintings to walkable, sliced exports that a teleport joins."""
import json
import re

from PIL import Image, ImageChops, ImageStat

from jobs import STARTER, JobTest, block, tutorial_steps

SQUARE, ROAD, BRIDGE = block(12, -2, 8, 7), block(14, 5, 2, 5), block(20, 0, 8, 1)
OBSTACLES = [block(18, 2, 2, 1), block(12, 2, 1, 2), block(15, 1, 1, 1)]
BEHIND_STALL = block(17, 1, 3, 1)
SPAWN, GATE, ARRIVAL = (16, 4), (15, 8), (5, 2)


class Painted(JobTest):
    def test_two_paintings_become_joined_and_sliced_maps(self):
        self.game = self.home / "game"
        self.game.mkdir()
        sample = json.loads((STARTER / "village.piena").read_text())
        ground, things, _, *storeys = sample["layers"]
        things["objects"] = [one for one in things["objects"] if one.get("class") != "npc"]
        for name, region in ("market", "-512,272,1024,496"), ("lake", "64,496,448,224"):
            self.paint(self.game / f"{name}.png", {**sample, "layers": [ground, things, *storeys]},
                       f"--region={region}")

        self.start()
        steps = self.do_parts(self.new_map, self.paint_ways, self.place_people, self.second_map,
                              self.add_teleport, self.play, self.export)
        self.check_market(self.read_bundle(self.game / "market-export"))
        self.check_slices("market")
        self.check_slices("lake")
        self.assertEqual(steps, tutorial_steps("A painted map"))

    def map_from_picture(self, name):
        app = self.app
        app.choose_file(self.game / f"{name}.png")
        app.wait_for_window("New Map From Picture")
        app.key("Return")
        app.wait_for_dialogs_to_close()
        app.wait_for_map()
        app.key("ctrl+s")
        app.accept_file("Save Map")
        app.wait_for_dialogs_to_close()
        self.wait_until_saved(self.game / f"{name}.piena")

    def cover(self, *blocks):
        for cells in blocks:
            self.app.drag(self.app.cell(*min(cells)), self.app.cell(*max(cells)))

    def show(self, name):
        app = self.app
        app.key("alt+Page_Down")
        app.wait_until(lambda: name in app.title)
        app.wait_for_map()

    def new_map(self):
        self.app.click("New Map From Picture…")
        self.map_from_picture("market")

    def paint_ways(self):
        app = self.app
        app.key("p")
        self.cover(SQUARE, ROAD, BRIDGE)
        app.click("Blocked")
        self.cover(*OBSTACLES)
        app.click("See-through")
        self.cover(BEHIND_STALL)
        app.move("Layers")
        self.picture("tutorial-painted")

    def place_people(self):
        app = self.app
        app.key("n")
        app.click(app.cell(13, -1))
        app.click(app.cell(18, -1))
        app.key("shift+s")
        app.click(app.cell(*SPAWN))

    def second_map(self):
        app = self.app
        app.menu("File", "New Map From Picture…")
        self.map_from_picture("lake")
        app.key("p")
        self.cover(block(4, 2, 8, 1))
        app.key("ctrl+s")
        self.wait_until_saved(self.game / "lake.piena")

    def add_teleport(self):
        app = self.app
        self.show("market")
        app.key("shift+t")
        app.click(app.cell(*GATE))
        app.click("Pick in Another Map…")
        app.choose_file(self.game / "lake.piena")
        app.find(re.compile("Click where the teleport leads"))
        app.wait_for_map()
        app.click(app.cell(*ARRIVAL))

    def play(self):
        self.walk_to(GATE, "Teleported by “teleport” to another map")

    def export(self):
        app = self.app
        for name in "market", "lake":
            if name not in app.title:
                self.show(name)
            app.key("ctrl+e")
            app.wait_for_window("Export")
            if name == "market":
                app.click("Preset")
                app.key("Down", "Return")
            app.click(app.find("Export", role="button"))
            app.wait_for_dialogs_to_close()
            app.wait_until((self.game / f"{name}-export/map.json").exists)
            app.find(re.compile(f"^Exported to .*{name}"))
            app.key("ctrl+s")
            self.wait_until_saved(self.game / f"{name}.piena")

    def check_market(self, bundle):
        grid = bundle["grid"]

        def walk(pie, na):
            column, row = (pie - na - (pie + na & 1)) // 2, pie + na
            return bundle["walk"][(row - grid["first"][1]) * grid["row_step"]][column - grid["first"][0]]

        ways = (SQUARE | ROAD | BRIDGE).difference(*OBSTACLES)
        self.assertEqual({cell: walk(*cell) for cell in ways},
                         {cell: 2 if cell in BEHIND_STALL else 0 for cell in ways})
        self.assertEqual(sum(value != 1 for row in bundle["walk"] for value in row), len(ways))
        self.assertEqual([(one["class"], one["cell"]) for one in bundle["objects"]],
                         [("npc", [13, -1]), ("npc", [18, -1])])
        self.assertEqual(bundle["hotspots"][1]["target"], {"map": "lake", "cell": list(ARRIVAL)})

    def check_slices(self, name):
        """Put together again, they are the painting, but for JPEG's losses."""
        folder = self.game / f"{name}-export"
        bundle = self.read_bundle(folder)
        whole = Image.new("RGB", bundle["picture"]["size"])
        for one in bundle["below"][0]["slices"]:
            self.assertEqual(one["file"], f"{one['row']}_{one['column']}.jpg")
            with Image.open(folder / one["file"]) as picture:
                self.assertLessEqual(max(picture.size), 256)
                whole.paste(picture, (one["pixel"][0], whole.height - one["pixel"][1]))
        with Image.open(self.game / f"{name}.png") as painting:
            self.assertEqual(whole.size, painting.size)
            self.assertLess(max(ImageStat.Stat(ImageChops.difference(whole, painting)).mean), 8)
