"""What the tests of exports share, with a reader of bundles that follows docs/bundle.md."""
import csv
import json
import math
import tempfile
import unittest
from pathlib import Path

import numpy as np
from harness import ROOT, cli
from harness.piena import copy_sample
from jsonschema import Draft202012Validator
from PIL import Image

SCHEMA = Draft202012Validator(json.loads((ROOT / "data/schemas/piena-bundle.schema.json").read_text()))


def premultiplied(image):
    values = np.asarray(image.convert("RGBA"), np.int32).copy()
    values[..., :3] = (values[..., :3] * values[..., 3:] + 127) // 255
    return values


class Bundle:
    def __init__(self, folder):
        self.folder = folder
        self.data = json.loads((folder / "map.json").read_text("utf-8"))
        self.size = tuple(self["picture"]["size"])
        self._pictures = {}

    def __getitem__(self, name):
        return self.data[name]

    def named(self, name):
        return next(thing for thing in self["objects"] + self["hotspots"] if thing.get("name") == name)

    def cells(self, grid):
        """A grid as a dictionary by (pie, na)."""
        if isinstance(grid, str):
            lines = (self.folder / grid).read_text().splitlines()
            grid = [list(map(float, row)) for row in csv.reader(lines)]
        layout, found = self["grid"], {}
        shift = -1 if layout.get("shifted") == "even" else 1
        for j, values in enumerate(grid):
            for i, value in enumerate(values):
                column, row = layout["first"][0] + i, layout["first"][1] + j * layout["row_step"]
                across, down = {"none": (column - row, column + row),
                                "rows": (2 * column + shift * (row & 1), row),
                                "columns": (column, 2 * row + shift * (column & 1))}[layout["stagger"]]
                found[(down + across) // 2, (down - across) // 2] = value
        return found

    def from_top(self, pixel):
        return pixel[0], self.size[1] - pixel[1] if self["picture"]["vertical"] == "up" else pixel[1]

    def project(self, pie, na, level):
        (x, y), (width, height) = self.from_top(self["picture"]["origin"]), self["grid"]["cell"]
        return x + width / 2 * (pie - na), y + height / 2 * (pie + na) - self["grid"]["rise"] * level

    def picture(self, file):
        if file not in self._pictures:
            self._pictures[file] = premultiplied(Image.open(self.folder / file))
        return self._pictures[file]

    def sprite(self, number):
        x, y, width, height = self["sprites"][number]["rect"]
        atlas = self["atlases"][self["sprites"][number]["atlas"]]
        return self.picture(atlas["file"])[y:y + height, x:x + width]

    def _art(self, art, x, y, frame):
        dx, dy = art.get("offset", (0, 0))
        x, y = x + dx, y + (-dy if self["picture"]["vertical"] == "up" else dy)
        if frame is not None and "animation" in art:
            yield from self._art(frame(self["animations"][art["animation"]]), x, y, None)
        elif "sprite" in art:
            yield self.sprite(art["sprite"]), x, y

    def _pictures_of(self, layer, frame):
        for piece in layer.get("slices", []):
            yield self.picture(piece["file"]), *self.from_top(piece["pixel"])
        for piece in layer.get("pieces", []):
            yield from self._art(piece, *self.from_top(piece["pixel"]), frame)
        tiles, levels = self.cells(layer.get("cells", [])), self.cells(self["elevation"])
        for cell in sorted(tiles, key=lambda cell: (sum(cell), cell[0])):
            for part in self["tiles"][int(tiles[cell])]["parts"] if tiles[cell] >= 0 else []:
                yield from self._art(part, *map(math.floor, self.project(*cell, levels[cell])), frame)

    def draw(self, number=None, time=None):
        """The whole picture, premultiplied, with that frame of every animation or at that millisecond."""
        def at_time(frames):
            ends = np.cumsum([each["ms"] for each in frames])
            return frames[np.searchsorted(ends, time % ends[-1], "right")]

        frame = at_time if time is not None else None if number is None else lambda frames: frames[number]
        canvas = np.zeros((self.size[1], self.size[0], 4), np.int32)
        pieces = {"pieces": sorted(self["pieces"], key=lambda piece: piece["depth"])}
        for layer in [*self["below"], pieces, *self["above"]]:
            for picture, x, y in self._pictures_of(layer, frame):
                under = canvas[y:y + picture.shape[0], x:x + picture.shape[1]]
                under[:] = picture + (under * (255 - picture[..., 3:]) + 127) // 255
        return canvas


class ExportTest(unittest.TestCase):
    """Works on a copy of the sample: `self.map` is its JSON, which is saved before each command."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.path = copy_sample(self.folder / "村")
        self.map = json.loads(self.path.read_text("utf-8"))
        self.out = self.folder / "out"

    def layer(self, name):
        return next(layer for layer in self.map["layers"] if layer["name"] == name)

    def command(self, name, *arguments, **options):
        self.path.write_text(json.dumps(self.map), "utf-8")
        return cli(name, self.path, *arguments, **options)

    def preset(self, **settings):
        (self.folder / "preset.json").write_text(json.dumps(settings))
        return f"--preset={self.folder / 'preset.json'}"

    def export(self, *arguments, **settings):
        self.command("export", self.out, *(arguments or [self.preset(**settings)]))
        return Bundle(self.out)

    def render(self, *arguments):
        self.command("render", self.folder / "render.png", *arguments)
        with Image.open(self.folder / "render.png") as image:
            return image.convert("RGBA")

    def assert_same_pixels(self, got, wanted, tolerance=0):
        self.assertEqual(got.shape, wanted.shape)
        wrong = np.argwhere(np.abs(got - wanted).max(axis=2) > tolerance)
        self.assertEqual(len(wrong), 0, f"pixels differ by up to {np.abs(got - wanted).max()}, first at "
                                        f"{wrong[:1, ::-1]}")
