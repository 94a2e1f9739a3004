"""The target `tiled`, as Tiled draws it and as docs/tiled-loaders.md describes it."""
import json
import os
import shutil
import subprocess
import unittest

import numpy as np
from bundles import ExportTest, premultiplied
from PIL import Image

HERO_WIDTH, HERO_HEIGHT = 20, 48
TOP_OF_THE_STAIRS = (11, 9)  # in the inn; it belongs to the storey above


def properties(thing):
    return {each["name"]: each["value"] for each in thing.get("properties", ())}


class Plain:
    """An exported TMJ file. Its pixels count from the top vertex of the first cell."""

    def __init__(self, path):
        self.path, self.data = path, json.loads(path.read_text("utf-8"))
        self.layers = {layer["name"]: layer for layer in self.data["layers"]}
        self.sheets = {tileset["name"]: premultiplied(Image.open(path.parent / tileset["image"]))
                       for tileset in self.data["tilesets"]}

    def tileset(self, gid):
        return [tileset for tileset in self.data["tilesets"] if tileset["firstgid"] <= gid][-1]

    def read(self, layer, x, y):
        """The properties of the tile on a cell."""
        gid = self.layers[layer]["data"][y * self.data["width"] + x]
        return gid and next(properties(tile) for tile in self.tileset(gid)["tiles"]
                            if tile["id"] == gid - self.tileset(gid)["firstgid"]) or {}

    def pieces(self):
        """For each, the y that it is sorted by, its pixels, and their left and top."""
        for piece in self.layers["Pieces"]["objects"]:
            tileset, width, height = self.tileset(piece["gid"]), piece["width"], piece["height"]
            row, column = divmod(piece["gid"] - tileset["firstgid"], tileset["columns"])
            left, top = column * (width + tileset["spacing"]), row * (height + tileset["spacing"])
            x, y = piece["x"] - piece["y"], (piece["x"] + piece["y"]) / 2
            yield (y, self.sheets[tileset["name"]][top:top + height, left:left + width], round(x - width / 2),
                   round(y - height + tileset.get("tileoffset", {"y": 0})["y"]))


def covered(pieces, feet, order):
    """Which pixels of a character with those `feet` lie under the `pieces` that come after `order`."""
    mask = np.zeros((HERO_HEIGHT, HERO_WIDTH), bool)
    for key, pixels, left, top in pieces:
        x, y = left - feet[0] + HERO_WIDTH // 2, top - feet[1] + HERO_HEIGHT
        if key > order and -pixels.shape[1] < x < HERO_WIDTH and -pixels.shape[0] < y < HERO_HEIGHT:
            part = pixels[max(-y, 0):HERO_HEIGHT - y, max(-x, 0):HERO_WIDTH - x, 3] > 127
            mask[max(y, 0):, max(x, 0):][:part.shape[0], :part.shape[1]] |= part
    return mask


class TiledTarget(ExportTest):
    def export_plain(self):
        self.command("export", self.folder / "plain", "--target=tiled")
        return Plain(self.folder / "plain/village.tmj")

    def assert_tiled_draws_the_map(self, plain):
        """Tiled's picture is the box around the cells, widened by the layers' offsets."""
        offsets = [(layer.get("offsetx", 0), layer.get("offsety", 0)) for layer in plain.data["layers"]]
        first = properties(plain.data)
        pie, na = first.get("first_pie", 0), first.get("first_na", 0)
        left, top = np.min(offsets, axis=0) + (32 * (pie - na - plain.data["height"]), 16 * (pie + na))
        subprocess.run(["tmxrasterizer", "--no-smoothing", plain.path.with_suffix(".tmx"),
                        self.folder / "t.png"],
                       check=True, capture_output=True, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
        with Image.open(self.folder / "t.png") as got:
            wanted = self.render(f"--region={left},{top},{got.width},{got.height}")
            self.assert_same_pixels(premultiplied(got), premultiplied(wanted), tolerance=4)

    def test_the_sample_is_plain_and_walks_and_sorts_as_its_bundle(self):
        bundle, plain = self.export(), self.export_plain()
        tilesets = plain.data["tilesets"]
        self.assertLessEqual(len(tilesets), 6)
        self.assertEqual([tileset["firstgid"] for tileset in tilesets[1:]],
                         [tileset["firstgid"] + tileset["tilecount"] for tileset in tilesets[:-1]])
        self.assertEqual({layer["type"] for layer in plain.data["layers"]}, {"tilelayer", "objectgroup"})
        ids = [thing["id"] for layer in plain.data["layers"] for thing in layer.get("objects", ())]
        self.assertEqual(len(ids), len(set(ids)))
        self.assertLess(max(ids), plain.data["nextobjectid"])
        self.assertEqual(plain.read("Ground", 15, 20)["kind"],
                         bundle["kinds"][int(bundle.cells(bundle["kind"])[15, 20])])
        self.assertIn("border", {shape["type"] for shape in plain.layers["Collision Shapes"]["objects"]})

        walk, origin = bundle.cells(bundle["walk"]), bundle["picture"]["origin"]
        blocked = {cell for cell in walk if plain.read("Collision", *cell)}
        self.assertEqual(blocked, {cell for cell in walk if not walk[cell]} | {TOP_OF_THE_STAIRS})
        by_y, by_depth = list(plain.pieces()), [
            (piece["depth"], pixels, x - origin[0], y - origin[1]) for piece in bundle["pieces"]
            for pixels, x, y in bundle._pictures_of({"pieces": [piece]}, None)]
        wrong = hidden = 0
        for pie, na in set(walk) - blocked:
            height, along = plain.read("Levels", pie, na), (0.25, 0.5, 0.75)[(pie + 2 * na) % 3]
            d, feet = pie + na + along + 0.5, (round(32 * (pie + along - na - 0.5)),)
            feet += (round(16 * d - height.get("lift", 0)),)
            row = np.ceil(d) - 1
            wanted = covered(by_depth, feet, 1024 * row + np.ceil(height.get("level", 0)) + (d - row) / 16)
            wrong += (covered(by_y, feet, 16 * d) != wanted).sum()
            hidden += wanted.sum()
        self.assertGreater(hidden, 50000)
        self.assertLess(wrong / hidden, 0.005)

    @unittest.skipUnless(shutil.which("tmxrasterizer"), "Tiled is not installed")
    def test_tiled_draws_the_sample(self):
        self.assert_tiled_draws_the_map(self.export_plain())

    @unittest.skipUnless(shutil.which("tmxrasterizer"), "Tiled is not installed")
    def test_tiled_draws_a_staggered_map_with_a_painting_thick_tiles_and_a_layer_overhead(self):
        noise = np.random.default_rng(1)
        for name, size in ("painting", (150, 600)), ("thick", (70, 64)), ("wide", (32, 80)):
            Image.fromarray(noise.integers(0, 256, (*size, 3),
                                           np.uint8)).save(self.path.with_name(f"{name}.png"))
        self.map = {
            "format": "piena-map", "version": 1,
            "grid": {"cell": [64, 32], "shape": "staggered", "size": [6, 10]},
            "palettes": [{"key": "a", "elements": [
                {"id": 0, "image": "thick.png", "anchor": [32, 9], "height": 0},
                {"id": 1, "image": "wide.png", "anchor": [40, 0], "height": 0},
                {"id": 2, "image": "thick.png", "height": 3}]}],
            "layers": [
                {"id": 1, "type": "image", "name": "Painting", "image": "painting.png"},
                {"id": 2, "type": "tiles", "name": "Collision", "rows": [[0, 2, "a0*3"], [1, 3, "a0*2"]]},
                {"id": 3, "type": "objects", "name": "Rugs", "objects": [
                    {"id": 1, "element": "a1", "at": [5, 1]}, {"id": 2, "element": "a1", "at": [4.5, 1]}]},
                {"id": 4, "type": "objects", "sort": "depth",
                 "objects": [{"id": 3, "element": "a2", "at": [6, 2]}]},
                {"id": 5, "type": "tiles", "name": "Clouds", "rows": [[-1, 5, "a1"], [1, 5, "a1"]]}]}
        plain = self.export_plain()
        self.assert_tiled_draws_the_map(plain)
        self.assertEqual([name for name, layer in plain.layers.items() if layer["visible"]],
                         ["Painting", "Collision -1", "Collision 2", "Collision +1", "Rugs", "Pieces",
                          "Clouds"])

    def test_properties_are_of_plain_types(self):
        door = next(thing for thing in self.layer("Hotspots")["objects"] if thing["name"] == "inn door")
        door["properties"] = {
            "sign": "<b> & \"é\"\nnext", "price": 3, "open": True, "on_leave": "mine",
            "mat": {"type": "cell", "value": [4, 5]}, "key": {"type": "object", "value": 1},
            "lock": {"type": "class",
                     "value": {"weight": 1.5, "keys": {"type": "list", "value": ["iron", 7]}}}}
        [found] = [thing for thing in self.export_plain().layers["Hotspots"]["objects"]
                   if thing["id"] == door["id"]]
        self.assertEqual([found[name] for name in ("x", "y", "width", "height")],
                         [32 * door["at"][0], 32 * door["at"][1], 32, 32])
        self.assertEqual(properties(found), {
            "sign": "<b> & \"é\"\nnext", "price": 3, "open": True, "mat.x": 4, "mat.y": 5, "key": 1,
            "lock.weight": 1.5, "lock.keys.0": "iron", "lock.keys.1": 7, "on_enter": "enter_inn",
            "on_leave": "mine"})
        self.assertEqual({each["type"] for each in found["properties"]},
                         {"string", "int", "float", "bool", "object"})
