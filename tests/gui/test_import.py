"""The RPG job's imports within their steps, correcting in Add Art, and atlases that are packed anew."""
import json
import math
import re
import sys
import unittest
from pathlib import Path

from PIL import Image

from atlases import block, figure, write_hash
from harness import Piena
from jobs import CountingPiena, JobTest

FLARE = Path("/usr/share/games/flare/mods/fantasycore")
RED, GREEN, BLUE = (200, 30, 30), (30, 160, 60), (30, 60, 200)


class ImportTest(JobTest):
    program = Piena

    def setUp(self):
        super().setUp()
        self.path = self.home / "town.piena"
        self.path.write_text(json.dumps({
            "format": "piena-map", "version": 2, "grid": {"cell": [64, 32], "size": [8, 8]},
            "layers": [{"id": 1, "type": "tiles", "name": "Ground"}]}))
        self.app = self.program(self.path, desktop=self.desktop)
        self.addCleanup(self.app.close)
        self.app.wait_for_map()

    def saved_elements(self, app):
        before = self.path.stat().st_ino
        app.key("ctrl+s")
        app.wait_until(lambda: self.path.stat().st_ino != before, "the map to be saved")
        return json.loads(self.path.read_text())["palettes"][-1]["elements"]


class RpgJob(ImportTest):
    program = CountingPiena

    def drop(self, part, paths, summary):
        """Drags the files from a file manager, where selecting each takes a click. Returns the steps."""
        app = self.app
        app.part = part
        files = self.desktop.spawn(sys.executable, Path(__file__).with_name("drag_source.py"), *paths)
        x, y, width, height = self.desktop.geometry(app.wait_for_window("Files"))
        app.drag((x + width / 2, y + height / 2), app.cell(1, 6), app.cell(0, 7), steps=5)
        app.wait_for_window("Add Art")
        files.terminate()
        app.find(summary)
        self.picture(f"import-{part}", "Add Art")
        app.key("Return")
        app.wait_for_dialogs_to_close()
        return app.steps[part] + len(paths)

    @unittest.skipUnless(FLARE.exists(), "flare-game is not installed")
    def test_flares_atlases(self):
        names = "tileset_dungeon", "tileset_grassland"
        steps = self.drop("flare", [FLARE / f"images/tilesets/{name}.png" for name in names], "417 elements.")
        self.assertLessEqual(steps, 6)

        # Flare's offset is that of the cell's middle, and an anchor that of its top.
        lines = "\n".join((FLARE / f"tilesetdefs/{name}.txt").read_text() for name in names).splitlines()
        tiles = [[int(n) for n in line.split(",")[1:]] for line in lines if line.startswith("tile=")]
        self.assertCountEqual([[*one["rect"], one["anchor"][0], one["anchor"][1] + 16]
                               for one in self.saved_elements(self.app)], tiles)

    def test_loose_pictures_and_a_character(self):
        pack, hero = self.home / "pack", self.home / "hero"
        pack.mkdir()
        hero.mkdir()
        for number in range(145):
            name = "".join(chr(ord("f") + digit) for digit in divmod(number, 13))
            for turn, facing in enumerate("NESW"):
                picture = block((200 - number, 90, number // 2), (0, 30, 45, 60)[number % 4], mark=7 * turn)
                picture.save(pack / f"stone{name}_{facing}.png")
        for facing in range(8):
            figure(RED, 0, facing - 4).save(hero / f"Hero_{facing}_Idle0.png")
            for step in range(10):
                figure(RED, step, facing - 4).save(hero / f"Hero_{facing}_Run{step}.png")

        self.assertLessEqual(self.drop("pack", [pack], "580 elements."), 4)
        elements = self.saved_elements(self.app)
        self.assertEqual({("rect" in one, "turns" in one) for one in elements}, {(False, True)})
        for one in elements:
            self.assertLessEqual(math.dist(one["anchor"], (32, 88)), 1)

        self.assertLessEqual(self.drop("character", [hero], "1 element."), 4)
        character = self.saved_elements(self.app)[-1]
        self.assertEqual([len(frames) for frames in character["directions"].values()], [11] * 8)


class Correcting(ImportTest):
    def test_many_pictures_are_set_together(self):
        art = self.home / "art"
        art.mkdir()
        for name in "abcdfghijk":
            block(GREEN, 10).save(art / f"keep {name}x.png")
        for number, name in enumerate(["ember", "flame", "glow"]):
            block(RED, 20 + number).save(art / f"a fire with a very long name that ends in {name}.png")
        app = self.app
        app.action("add-art-folder")
        app.choose_file(art)
        app.find("13 elements.")

        app.click(app.find(re.compile("ends in ember$"), within="Pictures"))
        app.click(app.find(re.compile("ends in glow$"), within="Pictures"), hold="shift")
        app.choose("Use as", 2)
        app.find("11 elements.")
        self.picture("import-many", "Add Art")
        app.click("Search the pictures")
        app.type("keep")
        app.find("All that were found")
        app.choose("Use as", 5)
        app.find("1 element.")
        app.fill("Art cell width", "32\t")
        app.find("1 element.")
        app.click("Add")
        app.wait_for_dialogs_to_close()
        (fire,) = self.saved_elements(app)
        self.assertEqual((len(fire["frames"]), fire["size"]), (3, [128, 256]))

    def test_rectangles_are_drawn_split_and_moved_then_and_afterwards(self):
        sheet = Image.new("RGBA", (256, 128))
        for x, colour in (0, RED), (70, GREEN), (180, BLUE):
            sheet.paste(block(colour, 30), (x, 0))
        sheet.save(self.home / "sheet.png")
        app = self.app
        app.action("add-art")
        app.choose_file(self.home / "sheet.png")
        app.choose("Cut", 0)
        app.find("1 element.")

        def on_sheet(*pixel):
            x, y, width, height = app.box("The picture and its pieces")
            zoom = min(width // 256, height // 128)
            return x + width / 2 + (pixel[0] - 128) * zoom, y + height / 2 + (pixel[1] - 64) * zoom

        app.click(on_sheet(128, 64))
        app.key("Delete")
        app.find("0 elements.")
        app.click("Zoom out of the sheet")
        app.click("Show the whole sheet")
        app.drag(on_sheet(1, 40), on_sheet(140, 124))
        app.find("1 element.")
        app.fill("Left of the piece", "0\t")
        app.click("Split into left and right")
        app.find("2 elements.")
        self.picture("import-sheet", "Add Art")
        app.click("Add")
        app.wait_for_dialogs_to_close()
        first, second = self.saved_elements(app)
        self.assertTrue(64 <= first["rect"][2] == second["rect"][0] <= 70, first)

        app.click(app.cell(3, 3))
        app.move("Layers")
        app.wait_until(lambda: app.colour(app.cell(3, 3)) == RED)
        app.action("cut-sheet")
        app.find("2 elements.")
        app.drag(on_sheet(30, 80), on_sheet(210, 80))
        app.drag(on_sheet(2, 42), on_sheet(66, 124))
        app.find("3 elements.")
        self.picture("import-cut-sheet", "Cut Sheet")
        app.click("Apply")
        app.wait_until(lambda: app.colour(app.cell(3, 3)) == BLUE)
        self.assertEqual([one["id"] for one in self.saved_elements(app)][:-1], [first["id"], second["id"]])
        app.key("ctrl+z")
        app.wait_until(lambda: app.colour(app.cell(3, 3)) == RED)


class Repacking(ImportTest):
    def test_an_open_map_follows_its_atlas(self):
        atlas = self.home / "blocks.json"
        write_hash(atlas, {"altar": block(RED, 20), "crate": block(GREEN, 40)}, 1)
        app = self.app
        app.action("add-art")
        app.choose_file(atlas)
        app.find("2 elements.")
        app.click("Add")
        app.wait_for_dialogs_to_close()
        app.click(app.cell(3, 3))
        app.move("Layers")
        app.wait_until(lambda: app.colour(app.cell(3, 3)) == RED)

        write_hash(atlas, {"crate": block(GREEN, 40), "slab": block(GREEN, 3)}, 2)
        app.find(re.compile("no longer has the frame “altar.png”"))
        write_hash(atlas, {"crate": block(GREEN, 40), "slab": block(GREEN, 3), "altar": block(BLUE, 60)}, 4)
        app.wait_until(lambda: app.colour(app.cell(3, 3)) == app.colour(app.cell(1.5, 1.5)) == BLUE)

        # Redo brings back the elements as they were added, from the first packing.
        for action in "undo", "undo", "redo", "redo":
            app.action(action)
        app.wait_until(lambda: app.colour(app.cell(3, 3)) == app.colour(app.cell(1.5, 1.5)) == BLUE)
        self.assertFalse(app.exists(re.compile("no longer has")))
