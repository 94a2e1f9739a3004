"""Tiled itself is the judge: of how our files look, what its files mean, and what survives its saving."""
import json
import os
import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from harness import cli, copy_sample

# Where T lies in Tiled's picture of a map of 16×16 cells of 64×32 pixels.
ORIGINS = {"diamond": (512, 0), "staggered": (32, 0)}


@unittest.skipUnless(shutil.which("tmxrasterizer"), "Tiled is not installed")
class WithTiled(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        copy_sample(self.folder)
        blocks = np.random.default_rng(1).integers(0, 256, (12, 32, 3), np.uint8)
        Image.fromarray(blocks).resize((256, 96), Image.NEAREST).save(self.folder / "blocks.png")
        Image.new("RGB", (150, 96), "skyblue").save(self.folder / "sky.png")

    def tiled(self, *command):
        home = {"HOME": self.folder, "XDG_RUNTIME_DIR": self.folder}
        env = {**os.environ, **home, "QT_QPA_PLATFORM": "offscreen"}
        subprocess.run(command, env=env, check=True, capture_output=True)

    def assert_drawn_alike(self, ours, theirs, origin):
        self.tiled("tmxrasterizer", "--no-smoothing", theirs, self.folder / "theirs.png")
        wanted = np.asarray(Image.open(self.folder / "theirs.png").convert("RGBA").convert("RGBa"), int)
        height, width, _ = wanted.shape
        cli("render", ours, self.folder / "ours.png", f"--region={-origin[0]},{-origin[1]},{width},{height}")
        got = np.asarray(Image.open(self.folder / "ours.png").convert("RGBA").convert("RGBa"), int)
        painted = (wanted[..., 3] > 0).sum()
        self.assertGreater(painted, 10_000)
        self.assertEqual((np.abs(got - wanted).max(2) > 8).sum(), 0)

    def write_flat_map(self, shape):
        """Things with anchors and footprints of their own, flipped too, as tiles and as objects."""
        chance = random.Random(2)
        elements = ["a30", "a31", "a31:h", "a35:h", "a40", "a42:h", "a90"]
        top = -4 if shape == "staggered" else 0
        things = [{"id": i + 1, "element": chance.choice(elements),
                   "at": [4 + 4 * (i % 3), top + 4 * (i // 3)]} for i in range(9)]
        chance.shuffle(things)
        path = self.folder / "flat.piena"
        path.write_text(json.dumps({
            "format": "piena-map", "version": 1, "grid": {"cell": [64, 32], "shape": shape, "size": [16, 16]},
            "palettes": [{"key": "a", "source": "starter.piena-palette"}],
            "layers": [
                {"type": "image", "image": "sky.png", "offset": [0, 40], "scale": [2, 1.5]},
                {"type": "tiles", "rows": [[4, na, "a0 a6 a9:h a105 a15:v a12"] for na in range(4)]},
                {"type": "tiles", "rows": [[5, 1, "a40 . a40:h . a36:h"], [7, 4, "a41:d"]]},
                {"type": "objects", "sort": "depth", "objects": things}]}))
        return path

    def test_tiled_draws_our_export_of_a_flat_map_as_we_do(self):
        for shape, name in (("diamond", "out.tmx"), ("diamond", "out.tmj"), ("staggered", "out.tmx")):
            with self.subTest(shape=shape, name=name):
                ours = self.write_flat_map(shape)
                cli("convert", ours, self.folder / name)
                self.assert_drawn_alike(ours, self.folder / name, ORIGINS[shape])

    def test_tiled_shows_storeys_at_their_height_and_keeps_them(self):
        def storey(level):
            return {"type": "group", "level": level, "offset": [0, 4], "layers": [
                {"type": "tiles", "rows": [[6, na, "a880*3"] for na in (6, 7)]},
                {"type": "objects", "sort": "depth", "level": 0.5,
                 "objects": [{"element": "a722", "at": [6, 6]}, {"element": "a80", "at": [8, 7]}]}]}

        path = self.folder / "tower.piena"
        path.write_text(json.dumps({
            "format": "piena-map", "version": 2,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [16, 16]},
            "palettes": [{"key": "a", "source": "starter.piena-palette"}],
            "layers": [{"type": "tiles", "rows": [[5, na, "a0*5"] for na in range(5, 9)]}, storey(4),
                       storey(9)]}))
        cli("convert", path, self.folder / "tower.tmx")
        # Tiled's picture grows by the largest offset.
        self.assert_drawn_alike(path, self.folder / "tower.tmx", (ORIGINS["diamond"][0], int(9.5 * 16) - 4))
        self.assert_survives(path, "tmx", "a.tmx")

    def test_we_draw_flipped_scaled_and_turned_objects_as_tiled_does(self):
        alignments = ["unspecified", "topleft", "center", "right"]
        tilesets = "".join(
            f'<tileset firstgid="{1 + 10 * i}" tilewidth="48" tileheight="64" objectalignment="{name}">'
            '<tileoffset x="6" y="-10"/><image source="blocks.png"/></tileset>'
            for i, name in enumerate(alignments))
        objects = "".join(
            f'<object gid="{2 + 10 * (i % 4) + (i % 7 << 29)}" x="{60 + 80 * (i % 6)}" '
            f'y="{60 + 80 * (i // 6)}" width="{48 << i % 2}" height="64" rotation="{i % 3 * 90}"/>'
            for i in range(24))
        for orientation, shape in (("isometric", "diamond"), ("staggered", "staggered")):
            path = self.folder / "objects.tmx"
            path.write_text(
                f'<map orientation="{orientation}" width="16" height="16" tilewidth="64" tileheight="32">'
                f'{tilesets}<objectgroup draworder="index">{objects}</objectgroup></map>')
            with self.subTest(orientation):
                self.assert_drawn_alike(path, path, ORIGINS[shape])
                cli("convert", path, self.folder / "back.tmx")
                self.assert_drawn_alike(path, self.folder / "back.tmx", ORIGINS[shape])

    def assert_survives(self, path, kind, name):
        cli("convert", path, self.folder / "before.piena")
        cli("convert", path, self.folder / name)
        self.tiled("tiled", "--export-map", kind, self.folder / name, self.folder / f"saved-{name}")
        cli("convert", self.folder / f"saved-{name}", self.folder / "after.piena")
        self.assertEqual(*(json.loads((self.folder / f"{when}.piena").read_text())
                           for when in ("before", "after")))

    def test_the_sample_survives_a_save_in_tiled(self):
        self.assert_survives(self.folder / "village.piena", "tmx", "a.tmx")
        self.assert_survives(self.folder / "village.piena", "json", "a.tmj")

    def test_a_palette_inside_the_map_survives_a_save_in_tiled(self):
        village = json.loads((self.folder / "village.piena").read_text())
        palette = json.loads((self.folder / "starter.piena-palette").read_text())
        del palette["format"], palette["version"]
        village["palettes"] = [{"key": "a", **palette}]
        (self.folder / "alone.piena").write_text(json.dumps(village))
        self.assert_survives(self.folder / "alone.piena", "tmx", "a.tmx")

    def test_cells_classes_large_ids_and_parts_survive_a_save_in_tiled(self):
        palette = {"elements": [
            {"id": 999999, "image": "blocks.png", "rect": [3, 5, 21, 40], "class": "teleport"},
            {"id": 7, "image": "blocks.png", "rect": [90, 1, 21, 40], "kind": "wall", "class": "door"},
            {"id": 500000, "image": "sky.png", "former_id": 7, "kind": "sky"}]}
        cell = {"type": "cell", "value": [1, 2]}
        objects = [
            {"id": 1073741000, "element": "a999999", "at": [1, 1]},
            {"id": 5, "class": "teleport", "own_class": True, "at": [0, 1], "properties": {"target": cell}},
            {"id": 6, "former_id": 3, "at": [2, 1], "properties": {
                "lock": {"type": "class", "value": {"at": cell}}, "stops": [cell, "1,2"],
                "opens": {"type": "object", "value": 3}}}]
        (self.folder / "p.piena-palette").write_text(
            json.dumps({"format": "piena-palette", "version": 2, **palette}))
        for entry in palette, {"source": "p.piena-palette"}:
            path = self.folder / "new.piena"
            path.write_text(json.dumps({
                "format": "piena-map", "version": 2,
                "grid": {"cell": [64, 32], "shape": "diamond", "size": [4, 4]},
                "palettes": [{"key": "a", **entry}],
                "layers": [{"id": 900000000, "type": "tiles", "rows": [[0, 0, "a7 a7:h"], [0, 0, "a500000"]]},
                           {"id": 2, "type": "walk", "rows": [[0, 0, "g o"]]},
                           {"id": 3, "type": "objects", "objects": objects}]}))
            for kind, name in ("tmx", "a.tmx"), ("json", "a.tmj"):
                with self.subTest(name=name, entry=list(entry)):
                    self.assert_survives(path, kind, name)

    def test_tiled_shows_rearranged_tiles_in_the_same_order(self):
        (self.folder / "order.tmx").write_text(
            '<map orientation="isometric" width="1" height="1" tilewidth="64" tileheight="32">'
            '<tileset firstgid="1" name="s" tilewidth="64" tileheight="96"><image source="blocks.png"/>'
            '<tile id="3"/><tile id="0"/><tile id="2"/><tile id="1"/></tileset></map>')
        cli("convert", self.folder / "order.tmx", self.folder / "order.piena")
        cli("convert", self.folder / "order.piena", self.folder / "back.tmx")
        self.tiled("tiled", "--export-map", "json", self.folder / "back.tmx", self.folder / "saved.tmj")
        tiles = json.loads((self.folder / "saved.tmj").read_text())["tilesets"][0]["tiles"]
        self.assertEqual([tile["id"] for tile in tiles], [3, 0, 2, 1])
