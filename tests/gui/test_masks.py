"""The painted job's row "walk behind a painted roof, tree and arch", in Chinese."""
import json
import re

from harness import cli, copy_sample_project
from jobs import CountingPiena, JobTest
from PIL import Image, ImageChops

MAX_STEPS = 10
PAINTING_TOP = 16
FARMER = "a91"
SPAWN = (12, 3)

# In map pixels of the sample's lakeside: an outline, and a base where the guessed one will not do.
ROOF = [(256, 158), (320, 191), (384, 158), (384, 112), (354, 58), (300, 74), (256, 116)]
ROOF_BASE = [(256, 160), (320, 192), (384, 160)]
TREE = [(120, 247), (136, 247), (135, 210), (168, 186), (156, 146), (118, 136), (86, 170), (92, 198),
        (121, 212)]
ARCH = [(193, 352), (224, 368), (246, 354), (246, 314), (264, 324), (258, 384), (288, 400), (320, 382),
        (314, 304), (220, 260), (196, 280)]
ARCH_BASE = [(208, 344), (304, 392)]

# For each, the cells of someone behind it and of someone in front.
CELLS = {"roof": ((8, -2), (10, 1)), "tree": ((8, 4), (10, 6)), "arch": ((15, 6), (17, 8))}


class Masks(JobTest):
    desktop_options = {"language": "zh_CN"}

    def test_one_walks_behind_a_roof_a_tree_and_an_arch(self):
        self.path = copy_sample_project(self.home / "game").with_name("lakeside.piena")
        document = json.loads(self.path.read_text())
        things, hotspots = document["layers"][2:]
        things["objects"] = []
        hotspots["objects"][0]["at"] = SPAWN
        hotspots["objects"] += [{"id": number, "at": behind, "size": (1, 1), "events": {"enter": name}}
                                for number, (name, (behind, _)) in enumerate(CELLS.items(), 100)]
        self.path.write_text(json.dumps(document))
        self.app = CountingPiena(self.path, desktop=self.desktop)
        self.addCleanup(self.app.close)
        self.app.wait_for_map()

        steps = self.do_parts(self.roof, self.tree, self.arch)
        self.assertLessEqual(max(steps), MAX_STEPS, steps)

        self.app.key("ctrl+s")
        saved = self.wait_until_saved(self.path)
        self.assertEqual(["mask" in one for one in saved["layers"][2]["objects"]], [True] * 3)
        for name, (behind, in_front) in CELLS.items():
            with self.subTest(name):
                self.assertLess(self.count_seen(saved, behind), 0.5 * self.count_seen(document, behind))
                self.assertEqual(self.count_seen(saved, in_front), self.count_seen(document, in_front))

    def pixels(self, points):
        return [self.app.pixel(*point) for point in points]

    def outline(self, points):
        self.app.key("shift+x")
        self.app.drag(*self.pixels(points), steps=1)

    def draw_base(self, points):
        self.app.key("shift+b")
        for point in self.pixels(points):
            self.app.click(point)
        self.app.key("Return")

    def walk_behind(self, name):
        app = self.app
        overlay = app.canvas.lineage[2]
        app.key("F5")
        app.wait_until(lambda: app.state("play"))
        app.wait_for_map()
        app.click(app.cell(*CELLS[name][0]))
        app.find(re.compile(name), role="label", within=overlay)
        self.picture(f"behind-{name}")
        app.key("Escape")
        app.wait_until(lambda: not app.state("play"))
        app.wait_for_map()

    def roof(self):
        self.outline(ROOF)
        self.draw_base(ROOF_BASE)
        self.picture("mask")
        self.walk_behind("roof")

    def tree(self):
        self.outline(TREE)
        self.walk_behind("tree")

    def arch(self):
        self.outline(ARCH)
        self.draw_base(ARCH_BASE)
        self.walk_behind("arch")

    def count_seen(self, document, cell):
        """How many pixels show of a character who is put on `cell`."""
        layers = [dict(layer) for layer in document["layers"]]
        layers[2]["objects"] = [*layers[2].get("objects", []), {"id": 99, "element": FARMER, "at": cell}]
        path, picture = self.path.with_name("probe.piena"), self.home / "probe.png"
        path.write_text(json.dumps({**document, "layers": layers}))
        x, y = 32 * (cell[0] - cell[1]) - 32, 16 * sum(cell) - 40
        cli("render", path, picture, f"--region={x},{y},64,72")
        with Image.open(picture) as seen, Image.open(self.path.with_suffix(".jpg")) as painting:
            bare = painting.crop((x, y - PAINTING_TOP, x + 64, y - PAINTING_TOP + 72))
            return sum(max(pixel) > 8 for pixel in ImageChops.difference(seen.convert("RGB"), bare).getdata())
