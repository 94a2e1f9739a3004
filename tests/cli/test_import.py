"""piena-cli import, and atlases that are packed anew. An atlas must look like its loose pictures."""
import json
import shutil
import subprocess
import unittest

from PIL import Image

from atlases import WRITERS, block, figure, write_hash
from running import CliTest

SPRITES = {"crate": block((180, 120, 40), 30), "plinth": block((90, 90, 200), 11, mark=9),
           "石柱": block((150, 150, 150), 70, mark=20), "slab": block((40, 160, 60), 4)}


class ImportTest(CliTest):
    def run_import(self, *paths, status=0):
        return self.run_cli("import", *paths, "--cell=64,32", "--to=art.piena-palette", status=status)

    def elements(self):
        return json.loads((self.folder / "art.piena-palette").read_text())["elements"]

    def place_all(self):
        """A map with each element as a tile, as an object, and as a mirrored object."""
        tiles = [f"a{one['id']}" for one in sorted(self.elements(), key=lambda one: one["name"])]
        objects = [{"id": 1 + 2 * n + k, "element": tile + ":h" * k, "at": [2 * n, 3 + 3 * k]}
                   for n, tile in enumerate(tiles) for k in range(2)]
        return self.write_map(palettes=[{"key": "a", "source": "art.piena-palette"}], layers=[
            {"id": 1, "type": "tiles", "name": "Ground", "rows": [[0, 0, " ".join(tiles)]]},
            {"id": 2, "type": "objects", "name": "Things", "sort": "depth", "objects": objects}])

    def render(self, name="map.piena"):
        done = self.run_cli("render", name, "out.png", "--region=-300,-120,600,420")
        self.assertEqual(done.stderr, "")
        with Image.open(self.folder / "out.png") as picture:
            self.assertIsNotNone(picture.getbbox())
            return picture.tobytes()


class Formats(ImportTest):
    def test_each_kind_looks_like_its_loose_pictures_however_it_is_packed(self):
        (self.folder / "loose").mkdir()
        for name, sprite in SPRITES.items():
            sprite.save(self.folder / "loose" / f"{name}.png")
        self.run_import("loose")
        self.place_all()
        expected = self.render()

        for name, write in WRITERS.items():
            with self.subTest(name):
                (self.folder / "art.piena-palette").unlink()
                write(self.folder / name, SPRITES, 1)
                self.run_import(name)
                self.place_all()
                self.assertTrue(self.render() == expected)
                write(self.folder / name, SPRITES, 2)
                self.assertTrue(self.render() == expected, "after packing anew")

    def test_a_picture_or_its_folder_finds_the_definition(self):
        (self.folder / "art").mkdir()
        WRITERS["multipack.json"](self.folder / "art/town.json", SPRITES, 1)
        (self.folder / "art/settings.json").write_text('{"frames": 3}')
        for path in "art/town-1.png", "art":
            self.assertEqual(self.run_import(path).stderr, "")
            self.assertEqual([one["name"] for one in self.elements()], ["Crate", "Plinth", "Slab", "石柱"])
            (self.folder / "art.piena-palette").unlink()

    def test_a_pivot_stands_on_the_middle_of_the_cell(self):
        write_hash(self.folder / "art.json", {"slab": SPRITES["slab"], "crate": SPRITES["crate"]}, 1,
                   pivot=dict(x=0.25, y=0.75))
        self.run_import("art.json")
        slab = self.elements()[1]
        self.assertEqual(slab["anchor"], [16, 96 - 16 - SPRITES["slab"].getbbox()[1]])

    def test_the_names_of_frames_make_a_character(self):
        facings = "n", "ne", "e", "se", "s", "sw", "w", "nw"
        write_hash(self.folder / "hero.json", {f"hero_walk_{facing}_{step}": figure("red", 2 * step, n - 4)
                                               for n, facing in enumerate(facings) for step in range(3)}, 1)
        self.run_import("hero.json")
        (hero,) = self.elements()
        for facing in facings:
            self.assertEqual(hero["directions"][facing][-1]["atlas"]["frame"], f"hero_walk_{facing}_2.png")

    def test_a_broken_definition_is_named_and_its_picture_is_not_guessed_at(self):
        write_hash(self.folder / "art.json", SPRITES, 1)
        path = self.folder / "art.json"
        path.write_text(path.read_text().replace('"y": 1,', '"y": "top",', 1))
        self.assertRegex(self.run_import("art.png", status=1).stderr, r"art\.json:6: .*frame\.y: .*number")
        self.assertFalse((self.folder / "art.piena-palette").exists())

    def test_wrong_usage(self):
        for arguments in ["--to=a.piena-palette"], ["--cell=64,32"], ["--cell=64", "--to=a.piena-palette"], \
                         ["--cell=64,32", "--to=a.png"]:
            self.run_cli("import", "art", *arguments, status=2)
        self.run_import("nowhere.png", status=1)


class Repacking(ImportTest):
    def setUp(self):
        super().setUp()
        write_hash(self.folder / "art.json", SPRITES, 1)
        self.run_import("art.json")
        self.place_all()

    def test_importing_again_keeps_ids_and_corrections(self):
        path = self.folder / "art.piena-palette"
        palette = json.loads(path.read_text())
        palette["elements"][0].update(name="Box", anchor=[3, 7], passable=True)
        path.write_text(json.dumps(palette))
        ids, expected = [one["id"] for one in self.elements()], self.render()

        write_hash(self.folder / "art.json", {"altar": block("red", 20), **SPRITES}, 3)
        self.assertEqual(self.run_import("art.json").stdout, "Added 1 element.\n")
        self.assertEqual([one["id"] for one in self.elements()][:-1], ids)
        self.assertEqual([one["name"] for one in self.elements()], ["Box", "Plinth", "Slab", "石柱", "Altar"])
        self.assertTrue(self.render() == expected)

    def test_a_frame_that_is_gone_is_reported_until_it_is_back(self):
        expected = self.render()
        write_hash(self.folder / "art.json", {name: SPRITES[name] for name in ("crate", "slab", "石柱")}, 2)
        self.assertIn("“plinth.png”", self.run_import("art.json").stderr)
        problems = self.run_cli("check", "map.piena", status=1).stdout
        self.assertIn("“plinth.png” is no longer in its atlas", problems)
        self.run_cli("export", "map.piena", "bundle", status=1)
        write_hash(self.folder / "art.json", SPRITES, 4)
        self.assertTrue(self.render() == expected)

    def test_exports_and_picking_do_not_depend_on_the_packing(self):
        results = []
        for seed in 1, 2:
            write_hash(self.folder / "art.json", SPRITES, seed)
            self.run_cli("export", "map.piena", "bundle", "--no-player")
            results.append({path.name: path.read_bytes() for path in (self.folder / "bundle").rglob("*.*")})
            # The top of the pillar that stands on (6, 3), and the air beside that.
            self.assertEqual(self.ask("probe", "map.piena", "--pixel=96,110")["objects"], [7])
            self.assertEqual(self.ask("probe", "map.piena", "--pixel=126,86")["objects"], [])
        self.assertTrue(results[0] == results[1])

    def embed_palette(self):
        content = json.loads((self.folder / "map.piena").read_text())
        content["palettes"] = [{"key": "a", "name": "Art", "elements": self.elements()}]
        (self.folder / "map.piena").write_text(json.dumps(content))
        self.run_cli("convert", "map.piena", "map.piena")

    def test_frames_come_back_from_tiled(self):
        self.embed_palette()
        for name in "map.tmx", "map.tmj":
            self.run_cli("convert", "map.piena", name)
            self.run_cli("convert", name, "back.piena")
            self.assertEqual(*((self.folder / name).read_text() for name in ("back.piena", "map.piena")))
        expected = self.render()
        write_hash(self.folder / "art.json", SPRITES, 2)
        self.assertTrue(self.render("map.tmx") == expected)

    @unittest.skipUnless(shutil.which("tmxrasterizer"), "Tiled is not installed")
    def test_tiled_shows_a_turned_frame_upright(self):
        write_hash(self.folder / "art.json", {"石柱": SPRITES["石柱"]}, 2)
        (self.folder / "art.piena-palette").unlink()
        self.run_import("art.json")
        self.assertEqual(self.elements()[0]["atlas"]["rotation"], 90)
        self.write_map(palettes=[{"key": "a", "source": "art.piena-palette"}],
                       layers=[{"id": 1, "type": "tiles", "name": "Ground", "rows": [[5, 5, "a0"]]}])
        self.run_cli("convert", "map.piena", "map.tmx")
        subprocess.run(["tmxrasterizer", "-platform", "offscreen", "map.tmx", "tiled.png"], cwd=self.folder,
                       check=True, capture_output=True)
        with Image.open(self.folder / "tiled.png") as picture:
            shown, drawn = picture.convert("RGBA"), SPRITES["石柱"]
            self.assertTrue(shown.crop(shown.getbbox()).tobytes() == drawn.crop(drawn.getbbox()).tobytes())
