"""The first job of docs/tutorial.md: a village from loose pictures, in at most 70 steps."""
import json
import re
import shutil

from PIL import Image, ImageChops

from harness import cli
from jobs import STARTER, JobTest, block, tutorial_steps

PAINTING = (1540, 770)
POND = block(14, 12, 5, 6) - {(14, 12), (18, 12), (14, 17), (18, 17)}
WALL = block(5, 14, 5, 1)
OAK = (17, 3)
BEHIND_WALL, BEFORE_WALL = [(5, 13), (9, 13)], [(5, 15), (9, 15), (10, 14)]
BEHIND_HILL = (2, 1)
SPAWN, DOOR, TARGET = (4, 9), (10, 8), (3, 17)


class Village(JobTest):
    def test_the_village_takes_at_most_70_steps(self):
        self.make_art()
        self.path = self.home / "village.piena"
        self.start()
        steps = self.do_parts(self.new_map, self.add_art, self.fit_background, self.paint_ground, self.build,
                              self.place_people, self.see_blocked_cells, self.add_spawn_and_door,
                              self.raise_hill, self.play, self.export, self.move_house)
        self.check_background()
        self.check_overlaps()
        self.assertEqual(steps, tutorial_steps("A village from loose pictures"))
        self.assertLessEqual(sum(steps), 70)

    def make_art(self):
        """Pictures alone: nothing tells the editor about anchors, footprints or kinds."""
        self.art = self.home / "art"
        self.art.mkdir()
        for name in "house", "wall", "oak", "villager":
            shutil.copy(STARTER / f"{name}.png", self.art)
        with Image.open(STARTER / "ground.png") as sheet:
            for name, left in ("grass", 0), ("road", 576), ("water", 960):
                sheet.crop((left, 0, left + 64, 32)).save(self.art / f"{name}.png")
        sands = {"format": "piena-map", "version": 1,
                 "grid": {"cell": [64, 32], "shape": "diamond", "size": [48, 48]},
                 "layers": [{"id": 1, "type": "tiles", "rows": [[0, na, "a12*48"] for na in range(48)]}]}
        self.paint(self.art / "sands.png", sands, "--region=-704,416,1408,704", f"--scale={70 / 64}",
                   "--grid")

    def choose(self, element):
        self.app.click(self.app.find(element, role="image"))

    def new_map(self):
        app = self.app
        app.key("ctrl+n")
        app.wait_for_window("New Map")
        app.click("Add the starter art")
        app.click("Create")
        app.wait_for_map()
        app.key("ctrl+s")
        app.choose_file(self.path, save=True)
        app.wait_for_dialogs_to_close()
        self.wait_until_saved(self.path)

    def add_art(self):
        app = self.app
        app.key("ctrl+alt+i")
        app.choose_file(self.art)
        app.find("7 elements. 1 background.")
        self.picture("tutorial-art", "Add Art")
        app.key("Return")
        app.wait_for_dialogs_to_close()

    def fit_background(self):
        app = self.app
        app.click("Fit to Grid")
        app.find("Done")
        app.wait_for_map()
        # The picture lies in the middle of the map. These are corners of painted cells, ten apart.
        for x, y in (595, 262.5), (945, 437.5):
            app.click(app.pixel(x - PAINTING[0] / 2, y + 320 - PAINTING[1] / 2))
        app.find("Cells between the marks")
        app.type("10")
        app.key("Return")
        app.wait_until(lambda: not app.exists("Done"))

    def paint_ground(self):
        app = self.app
        app.key("f")
        app.click(app.cell(10, 10))
        self.choose("Road")
        app.key("b")
        app.drag(app.cell(0, 9), app.cell(19, 9))
        self.choose("Water")
        app.key("c")
        app.drag(app.cell(14, 12), app.cell(18, 17))

    def build(self):
        app = self.app
        self.choose("House")
        app.click(app.cell(10, 6.5))
        app.click(app.cell(15, 6.5))
        self.choose("Wall")
        app.click(app.cell(7, 14))
        self.choose("Oak")
        app.click(app.cell(*OAK))

    def place_people(self):
        self.choose("Villager")
        for cell in BEHIND_WALL + BEFORE_WALL:
            self.app.click(self.app.cell(*cell))

    def see_blocked_cells(self):
        app = self.app
        app.move(app.cell(0, 0))
        place = app.cell(16, 14)
        plain = app.colour(place)
        app.key("ctrl+1")
        app.wait_until(lambda: app.colour(place)[0] > plain[0] + 30, "the pond to show as blocked")
        app.move("Layers")
        self.picture("tutorial-blocked")
        app.key("ctrl+1")

    def add_spawn_and_door(self):
        app = self.app
        app.key("shift+s")
        app.click(app.cell(*SPAWN))
        app.key("shift+t")
        app.click(app.cell(*DOOR))
        app.click("Pick in This Map")
        app.find(re.compile("Click where the teleport leads"))
        app.click(app.cell(*TARGET))

    def raise_hill(self):
        app = self.app
        app.key("n")
        app.click(app.cell(*BEHIND_HILL))
        app.key("u")
        app.drag(app.cell(2, 2), app.cell(6, 6), hold="ctrl")
        app.drag(app.cell(3, 2, z=1), app.cell(5, 4, z=1), hold="ctrl")

    def play(self):
        app = self.app
        app.move("Layers")
        self.picture("tutorial-village")
        self.walk_to(DOOR, "Teleported by “teleport” to (3, 17)")

    def export(self):
        app = self.app
        app.key("ctrl+e")
        app.wait_for_window("Export")
        app.key("Return")
        app.find(re.compile("^Exported to "))
        app.wait_for_dialogs_to_close()

        bundle = self.read_bundle(self.home / "village-export")
        self.assertEqual(
            [(one["element"], tuple(one["cell"]), one["footprint"]) for one in bundle["objects"]],
            [("House", (9, 6), [3, 2]), ("House", (14, 6), [3, 2]), ("Wall", (5, 14), [5, 1]),
             ("Oak", OAK, [1, 1]),
             *(("Villager", cell, [1, 1]) for cell in [*BEHIND_WALL, *BEFORE_WALL, BEHIND_HILL])])
        self.assertEqual(self.cells(bundle, "walk", 0),
                         POND | WALL | block(9, 6, 3, 2) | block(14, 6, 3, 2) | {OAK})
        self.assertEqual(self.cells(bundle, "kind", bundle["kinds"].index("road")), block(0, 9, 20, 1))
        self.assertEqual(self.cells(bundle, "elevation", 2), block(3, 2, 3, 3))
        self.assertEqual(self.cells(bundle, "elevation", 1), block(2, 2, 5, 5) - block(3, 2, 3, 3))
        self.assertEqual(tuple(bundle["start"]["cell"]), SPAWN)
        self.assertEqual(tuple(bundle["hotspots"][1]["target"]["cell"]), TARGET)

    @staticmethod
    def cells(bundle, grid, value):
        return {(pie, na) for pie, na in block(0, 0, 20, 20) if bundle[grid][na][pie] == value}

    def move_house(self):
        app = self.app
        app.key("s")
        app.wait_for_map()
        app.drag(app.cell(10, 6, z=2), app.cell(10, 3, z=2))
        app.key("ctrl+s")
        self.saved = self.wait_until_saved(self.path)
        app.wait_until(lambda: app.find("Na", role="spin button").value == 3)

        door = self.saved["layers"][-1]["objects"][1]
        self.assertEqual((door["class"], door["at"]), ("teleport", [10, 5]))
        self.assertEqual([cli("probe", self.path, f"--cell=10,{na}")["passable"] for na in range(3, 8)],
                         [False, False, True, True, True])
        cli("check", self.path)

    def check_background(self):
        layer = self.saved["layers"][0]
        self.assertEqual(layer["scale"], [round(64 / 70, 6)] * 2)
        for corner in (0, 0), PAINTING:
            x, y = (offset + pixel * 64 / 70 for offset, pixel in zip(layer["offset"], corner))
            for place in x / 64 + y / 32, y / 32 - x / 64:
                self.assertAlmostEqual(place, round(place), delta=0.08)

    def check_overlaps(self):
        """A figure in front shows whole, as on an empty map; one behind does not."""
        def render(layers, region, **more):
            variant, picture = self.home / "variant.piena", self.home / "variant.png"
            variant.write_text(json.dumps({**self.saved, "layers": layers, **more}))
            cli("render", variant, picture, region)
            with Image.open(picture) as image:
                return image.convert("RGBA")

        things = self.saved["layers"][2]
        for pie, na in *BEHIND_WALL, *BEFORE_WALL, BEHIND_HILL:
            region = f"--region={32 * (pie - na) - 20},{16 * (pie + na) - 32},40,64"
            figure = [one for one in things["objects"] if one["at"] == [pie, na]]
            alone = render([{**things, "objects": figure}], region, elevation=[])
            changes = ImageChops.difference(alone, render(self.saved["layers"], region)).convert("RGB")
            covered = [any(change) for change, pixel in zip(changes.getdata(), alone.getdata())
                       if pixel[3] == 255]
            self.assertGreater(len(covered), 300)
            if (pie, na) in BEFORE_WALL:
                self.assertEqual(sum(covered), 0, (pie, na))
            else:
                self.assertGreater(sum(covered), len(covered) / 5, (pie, na))
