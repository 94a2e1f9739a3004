"""All of the game that comes with Flare, against a reading of its files that is the test's own."""
import json
import tempfile
import unittest
from pathlib import Path

from harness import cli
from harness.flare import (CAMPAIGN, HAS_GAME, PROGRAM, Flare, FlareMap, differences, numbers, read_sections,
                           read_tiles)
from PIL import Image

DIRECTIONS = "w nw n ne e se s sw".split()


def list_maps():
    files = sorted(CAMPAIGN[1].glob("maps/**/*.txt"))
    return [file for file in files if "\ntileset=" in file.read_text()]


@unittest.skipUnless(HAS_GAME, "flare-game is not installed")
class FlareGame(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def import_art(self, *paths):
        palette = self.folder / "art.piena-palette"
        palette.unlink(missing_ok=True)
        cli("import", *paths, "--cell=64,32", f"--to={palette}")
        return json.loads(palette.read_text())["elements"]

    def render(self, path, *region, options=()):
        cli("render", path, self.folder / "map.png", "--region=%d,%d,%d,%d" % region, *options)
        with Image.open(self.folder / "map.png") as picture:
            return picture.copy()

    def test_every_tile_has_its_rectangle_and_anchor(self):
        for file in (file for mod in CAMPAIGN for file in mod.glob("tilesetdefs/*.txt")):
            tiles = read_tiles(CAMPAIGN, f"tilesetdefs/{file.name}")
            pictures = {tile[0] for tile in tiles.values()}
            elements = {element["atlas"]["frame"]: element
                        for element in self.import_art(*pictures if len(pictures) == 1 else [file])}
            self.assertEqual(set(elements), set(map(str, tiles)))
            for number, (picture, *rect, x, y) in tiles.items():
                element = elements[str(number)]
                pie, na = element.get("footprint", (1, 1))
                got = (self.folder / element["image"]).resolve(), element["rect"], element["anchor"]
                self.assertEqual(got,
                                 (picture, rect, [x - (pie - na) * 16, y - (pie + na) * 8]), (file, number))

    def test_every_character_stands_and_walks_as_its_frames_say(self):
        checked = 0
        for mod in CAMPAIGN:
            files = [*mod.glob("animations/enemies/*.txt"), *mod.glob("animations/npcs/*.txt")]
            elements = {Path(element["atlas"]["file"]).stem: element for element in self.import_art(*files)}
            for file in files:
                path = file.relative_to(mod)
                mods = CAMPAIGN[:1 if file.read_text().startswith("APPEND") else CAMPAIGN.index(mod) + 1]
                frames = {name: sorted(numbers(value) for key, value in keys if key == "frame")
                          for name, keys in read_sections(mods, path)}
                for direction, got in elements[file.stem].get("directions", {}).items():
                    stance, run = ([frame[2:] for frame in frames.get(name, ())
                                    if DIRECTIONS[frame[1]] == direction] for name in ("stance", "run"))
                    got = [frame["atlas"]["rect"] + frame["atlas"]["pivot"] for frame in got]
                    self.assertEqual(got[:1 + len(run)], stance[:1] + run, (file, direction))
                    checked += 1
        self.assertGreater(checked, 250)

    def test_every_map_is_drawn_as_its_numbers_say_and_comes_back_whole(self):
        (self.folder / "maps").mkdir()
        (self.folder / "settings.txt").write_text("requires=empyrean_campaign\n")
        self.assertGreaterEqual(len(list_maps()), 50)
        for file in list_maps():
            with self.subTest(file.name):
                flare_map = FlareMap(CAMPAIGN, file.relative_to(CAMPAIGN[1]))
                x, y = numbers(flare_map.header["hero_pos"])
                region = ((x - y) * 32 - 400, (x + y) * 16 - 250, 800, 500)
                hidden = ["--hide-layer=NPCs"] * ("[npc]" in file.read_text())
                got = self.render(file, *region, options=hidden)
                self.assertIsNotNone(got.getbbox())
                self.assertLessEqual(differences(got, flare_map.draw(*region)).max(), 3)
                cli("convert", file, self.folder / "map.piena")
                cli("convert", self.folder / "map.piena", self.folder / "maps/map.txt")
                self.assertTrue((self.folder / "maps/map.txt").read_bytes() == file.read_bytes())

    def test_a_mod_with_a_map_that_was_opened_has_it_unchanged(self):
        original = CAMPAIGN[1] / "maps/perdition_harbor.txt"
        cli("convert", original, self.folder / "harbor.tmx")
        cli("export", self.folder / "harbor.tmx", self.folder / "mod", "--target=flare")
        self.assertEqual((self.folder / "mod/maps/perdition_harbor.txt").read_text(), original.read_text())
        self.assertIn("requires=empyrean_campaign\n", (self.folder / "mod/settings.txt").read_text())

    @unittest.skipUnless(PROGRAM, "flare-engine is not installed")
    def test_the_harbor_looks_as_in_flare(self):
        (self.folder / "mod").mkdir()
        (self.folder / "mod/settings.txt").write_text("requires=empyrean_campaign\ngame=flare-game\n")
        path = "maps/perdition_harbor.txt"
        with Flare(self.folder / "mod", path, (10, 15), (40, 40)) as flare:
            flare.wait_for_picture(lambda *region: self.render(CAMPAIGN[1] / path, *region))
