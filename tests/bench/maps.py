"""Seeded TMX maps for the benchmark. Usage: maps.py FOLDER [NAME...]"""
import base64
import json
import sys
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter


class Size(NamedTuple):
    side: int
    layers: int
    objects: int


SIZES = {
    "village": Size(128, 2, 2_000),
    "town": Size(512, 3, 20_000),
    "tenth": Size(648, 4, 20_000),
    "world": Size(2048, 4, 200_000),
}
FULLNESS = (1.0, 0.3, 0.2, 0.1)
GROUND_TILES = 32
OBJECT_TILES = 8


def texture(random, width, height, colour):
    """Blotches and grain around a colour."""
    blotches = Image.fromarray(random.integers(0, 256, (height // 4, width // 4), dtype=np.uint8))
    shade = np.asarray(blotches.resize((width, height), Image.BICUBIC)) / 255 * 0.3 + 0.8
    grain = random.normal(0, 4, (height, width, 1))
    return np.clip(shade[..., None] * colour + grain, 0, 255).astype(np.uint8)


def draw_ground(random):
    y, x = np.mgrid[0:32, 0:64] + 0.5
    diamond = abs(x - 32) / 32 + abs(y - 16) / 16 < 1
    tiles = []
    for _ in range(GROUND_TILES):
        colour = random.integers((60, 100, 40), (150, 170, 100))
        square = np.dstack([texture(random, 64, 32, colour), np.full((32, 64), 255, np.uint8)])
        tiles.append(square * diamond[..., None])
    return Image.fromarray(np.hstack(tiles))


def draw_objects(random):
    sheet = Image.new("RGBA", (64 * OBJECT_TILES, 128))
    for index in range(OBJECT_TILES):
        mask = Image.new("L", (64, 128))
        pen = ImageDraw.Draw(mask)
        pen.rectangle((27, 70, 36, 114), 255)
        pen.ellipse((2, int(random.integers(2, 30)), 61, 92), 255)
        colour = random.integers((20, 50, 10), (200, 120, 60))
        tree = Image.fromarray(texture(random, 64, 128, colour))
        tree.putalpha(mask.filter(ImageFilter.BoxBlur(1)))
        sheet.paste(tree, (64 * index, 0))
    return sheet


def tile_layer(random, number, side):
    cells = random.integers(1, GROUND_TILES + 1, side * side, dtype="<u4")
    cells[random.random(side * side) >= FULLNESS[number]] = 0
    data = base64.b64encode(zlib.compress(cells.tobytes(), 3)).decode()
    return (f' <layer id="{number + 1}" name="Ground {number + 1}" width="{side}" height="{side}">\n'
            f'  <data encoding="base64" compression="zlib">{data}</data>\n </layer>\n')


def object_layer(random, size):
    places = random.choice(size.side * size.side, size.objects, replace=False).tolist()
    tiles = (random.integers(0, OBJECT_TILES, size.objects) + GROUND_TILES + 1).tolist()
    lines = (f'  <object id="{index + 1}" gid="{tile}" x="{(place % size.side + 1) * 32}"'
             f' y="{(place // size.side + 1) * 32}" width="64" height="128"/>\n'
             for index, (place, tile) in enumerate(zip(places, tiles)))
    return f' <objectgroup id="{size.layers + 1}" name="Things">\n{"".join(lines)} </objectgroup>\n'


def generate(folder, name):
    """Writes NAME.tmx and its two pictures in a folder, and returns the map's path."""
    size = SIZES[name]
    random = np.random.default_rng(1)
    folder.mkdir(parents=True, exist_ok=True)
    draw_ground(random).save(folder / "ground.png")
    draw_objects(random).save(folder / "objects.png")
    path = folder / f"{name}.tmx"
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map version="1.8" orientation="isometric" renderorder="right-down" width="{size.side}"'
        f' height="{size.side}" tilewidth="64" tileheight="32" infinite="0"'
        f' nextlayerid="{size.layers + 2}" nextobjectid="{size.objects + 1}">\n'
        ' <tileset firstgid="1" name="Ground" tilewidth="64" tileheight="32"'
        f' tilecount="{GROUND_TILES}" columns="{GROUND_TILES}">\n'
        f'  <image source="ground.png" width="{64 * GROUND_TILES}" height="32"/>\n </tileset>\n'
        f' <tileset firstgid="{GROUND_TILES + 1}" name="Objects" tilewidth="64" tileheight="128"'
        f' tilecount="{OBJECT_TILES}" columns="{OBJECT_TILES}">\n'
        f'  <image source="objects.png" width="{64 * OBJECT_TILES}" height="128"/>\n </tileset>\n'
        + "".join(tile_layer(random, number, size.side) for number in range(size.layers))
        + object_layer(random, size) + "</map>\n")
    return path


def make_masks():
    """500 masks all over the painting, from 160 to 320 pixels across, each with 40 corners."""
    random, angles = np.random.default_rng(2), np.linspace(0, 2 * np.pi, 40, endpoint=False)
    for number in range(500):
        column, row = 5 + number % 25 * 10, 30 + number // 25 * 36
        radius = random.uniform(80, 160)
        reach = radius * random.uniform(0.9, 1.1, len(angles))
        ring = np.rint(np.stack([reach * np.cos(angles), reach * np.sin(angles) - radius + 64], 1))
        yield {"id": number + 1, "at": [row // 2 + column, row // 2 - column], "shape": "polyline",
               "points": [[0, 2], [2, 2], [2, 0]], "mask": {"outline": [ring.tolist()]}}


def make_rule(number, puts):
    """One of five forms in turn, about one of the ground tiles, which each lie on 1 cell in 32 of a layer."""
    def tile(step=0, **members):
        return {"match": "element", "element": f"a{(number + step) % GROUND_TILES}", **members}

    sides = [tile(at=at, mode="any") for at in ((1, 0), (0, 1), (-1, 0), (0, -1))]
    return {"id": number + 1, "put": [{"element": element} for element in puts], **(
        {"if": [tile(mode="not"), *sides], "chance": 0.01, "jitter": 0.5},
        {"if": [tile()], "chance": 0.05, "clumps": 6, "jitter": 0.5},
        {"if": [tile(), tile(1, at=(1, 0))], "every_facing": True, "chance": 0.25},
        {"if": [tile(), tile(1, within=3), tile(2, mode="not", within=1)], "chance": 0.1, "spacing": 2},
        {"if": [tile(), {"match": "blocked", "mode": "not"}, {"match": "wall", "mode": "not", "within": 1}],
         "chance": 0.05})[number % 5]}


def add_rules(path):
    """Writes a copy of a native map with 25 rules on a tile layer and 25 on an object layer."""
    document = json.loads(path.read_text())
    layers = document["layers"]
    for position, kind, first, puts in ((len(layers), "objects", 0, ("b0", "b1")),
                                        (-2, "tiles", 25, ("a0", "a1"))):
        rules = [make_rule(number, puts) for number in range(first, first + 25)]
        layers.insert(position, {"id": 100 + first, "type": kind, "name": "Rules",
                                 "rule_sets": [{"rules": rules}],
                                 **({"sort": layers[-1].get("sort", "plain")} if kind == "objects" else {})})
    ruled = path.with_stem(path.stem + "-rules")
    ruled.write_text(json.dumps(document))
    return ruled


def generate_painting(folder):
    """A map that is one picture of 16,000 × 12,000 pixels, with masks."""
    colours = np.random.default_rng(1).integers(0, 256, (750, 1000, 3), dtype=np.uint8)
    Image.fromarray(colours).resize((16_000, 12_000), Image.NEAREST).save(folder / "painting.jpg")
    path = folder / "painting.piena"
    path.write_text(json.dumps({
        "format": "piena-map", "version": 2,
        "grid": {"cell": [64, 32], "shape": "staggered", "size": [250, 750]},
        "layers": [{"id": 1, "type": "image", "name": "Painting", "image": "painting.jpg"},
                   {"id": 2, "type": "objects", "name": "Things", "sort": "depth",
                    "objects": list(make_masks())}]}))
    return path


if __name__ == "__main__":
    for wanted in sys.argv[2:] or SIZES:
        print(generate(Path(sys.argv[1]), wanted))
