"""The sample's painted map: one picture, with a mask for each thing in it that one can walk behind."""

from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from . import files, palette
from .arrays import Array, mix, noise, ramp, rgb, shade
from .camera import to_image
from .files import Record, runs
from .ground import HEIGHT, WIDTH

Cell = tuple[int, int]
Point = tuple[float, float]

PICTURE = "lakeside.jpg"
ARRIVAL = "from the woods"
_COLUMNS, _ROWS = 16, 35
_SIZE = (WIDTH * _COLUMNS - WIDTH // 2, (_ROWS - 1) * HEIGHT // 2)
# A staggered map's whole rectangle begins at the centre of its first cell.
_TOP = HEIGHT // 2

_ARCH = "Arch"
# What stands, by the column and row of its first cell.
_THINGS = {"Mill": [(10, 8)], "Cottage": [(5, 8)], _ARCH: [(3, 21)], "Well": [(8, 13)],
           "Cherry tree": [(13, 14), (7, 29)], "Oak": [(2, 14), (14, 8)], "Maple": [(1, 21)],
           "Birch": [(7, 7), (5, 31)], "Pine": [(0, 9), (3, 8), (12, 7)], "Apple tree": [(7, 21)]}
_FLOWERS = ("Poppies", "Daisies", "Violets", "Tall grass", "Tall grass", "Pebbles")
# Curves in map pixels, each with a start, a point that pulls it, and an end.
_PATHS = (((60, 470), (210, 400), (300, 335)), ((300, 335), (380, 280), (470, 275)),
          ((470, 275), (560, 275), (625, 185)), ((400, 290), (310, 250), (295, 185)))
_LAKE = (790, 420)


def _cell(column: int, row: int) -> Cell:
    pie = column + (row + 1) // 2
    return pie, row - pie


def _project(pie: float, na: float) -> Point:
    return (pie - na) * WIDTH / 2, (pie + na) * HEIGHT / 2


def _shore(x: Array, y: Array) -> Array:
    """Below 1 in the lake."""
    return np.asarray(np.hypot((x - _LAKE[0]) / 250, (y - _LAKE[1]) / 125)
                      + 0.3 * (noise(x / 130, y / 65, 4) - 0.5) + 0.04 * noise(x / 22, y / 11, 5))


def _from_paths(x: Array, y: Array) -> Array:
    """The distance along the ground, in pixels."""
    nearest = np.full(x.shape, np.inf)
    for start, pull, end in np.array(_PATHS):
        for t in np.linspace(0, 1, 40):
            u, v = (1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t ** 2 * end
            nearest = np.minimum(nearest, np.hypot(x - u, (y - v) * 2))
    return nearest


def _ground() -> Image.Image:
    y, x = np.mgrid[_TOP:_TOP + _SIZE[1], :_SIZE[0]] + 0.5
    strokes = noise(x / 3, y / 5, 1) * 0.5 + noise(x / 11, y / 5, 2) * 0.5
    light = noise(x / 170, y / 85, 3) * 0.7 + noise(x / 44, y / 22) * 0.4
    colour = mix(rgb("#5c9444"), rgb("#9cbe58"), light)
    colour = shade(colour, 0.92 + 0.16 * strokes)

    path = _from_paths(x, y) + 14 * noise(x / 16, y / 8, 6)
    colour = shade(colour, 1 - 0.1 * ramp(44, 32, path))
    colour = mix(colour, shade(rgb("#cfae7a"), 0.88 + 0.2 * noise(x / 7, y / 3, 7)), ramp(36, 29, path))

    shore = _shore(x, y)
    water = mix(rgb("#7cc4c0"), rgb("#2f78a8"), ramp(1, 0.35, shore))
    water = mix(water, rgb("#e4f6f4"), 0.45 * ramp(0.78, 0.95, noise(x / 26, y / 2.2, 8))
                + 0.6 * ramp(0.965, 1, shore))
    colour = mix(colour, shade(rgb("#e2d09c"), 0.94 + 0.1 * strokes), ramp(1.15, 1.1, shore))
    colour = mix(colour, water, ramp(1.01, 0.995, shore))
    return to_image(np.dstack([colour, np.ones(x.shape)]))


def _border(solid: Array) -> list[Point]:
    """The corners of the pixels around the topmost island, clockwise."""
    padded = np.pad(solid, 1)
    row, column = (int(number) for number in np.argwhere(padded)[0])
    x, y, dx, dy = column, row, 1, 0
    corners: list[Point] = []
    while not corners or (x, y, dx) != (column, row, 1):
        corners.append((x - 1, y - 1))
        x, y = x + dx, y + dy
        if padded[y + (dy - dx - 1) // 2, x + (dx + dy - 1) // 2]:
            dx, dy = dy, -dx
        elif not padded[y + (dy + dx - 1) // 2, x + (dx - dy - 1) // 2]:
            dx, dy = -dy, dx
    return corners


def _simplify(line: list[Point]) -> list[Point]:
    """All but the last of the corners that keep the line within a pixel of its course."""
    way, ways = np.subtract(line[-1], line[0]), np.subtract(line, line[0])
    apart = np.abs(ways[:, 0] * way[1] - ways[:, 1] * way[0]) / np.hypot(*way)
    if apart.max() <= 1:
        return line[:1]
    return _simplify(line[:apart.argmax() + 1]) + _simplify(line[apart.argmax():])


def _mask(element: Record, picture: Image.Image, at: Cell) -> Record:
    border = _border(np.asarray(picture)[..., 3] >= 160)
    half = len(border) // 2
    outline = _simplify(border[:half + 1]) + _simplify(border[half:] + border[:1])
    n_pie, n_na = element.get("footprint") or (1, 1)
    is_arch, is_tree = element["name"] == _ARCH, element["kind"] == "tree"
    return {"at": at, "shape": "polyline",
            "points": ([(0, 0.5), (n_pie, 0.5)] if is_arch else [(0.25, 0.75), (0.75, 0.25)] if is_tree
                       else [(0, n_na), (n_pie, n_na), (n_pie, 0)]),
            "mask": {**({"half_through": True} if is_tree else {}), **({} if is_arch else {"blocks": True}),
                     "outline": [[(x - element["anchor"][0], y - element["anchor"][1]) for x, y in outline]]},
            "events": {"click": f"visit_{element['name'].lower()}"} if element.get("interactive") else None}


def _walk_rows(blocked: set[Cell]) -> list[tuple[int, int, str]]:
    rows = []
    for na in sorted({na for _, na in blocked}):
        pies = [pie for pie, other in blocked if other == na]
        cells = ["x" if pie in pies else "." for pie in range(min(pies), max(pies) + 1)]
        rows.append((min(pies), na, runs(cells)))
    return rows


def write(folder: Path, elements: list[Record], way_back: Record) -> None:
    """Paints the picture with the pictures of `elements`, and writes its map with the teleport `way_back`."""
    named = {element.get("name"): element for element in reversed(elements)}
    random, painting, masks = Random(5), _ground(), []
    cells = [_cell(column, row) for row in range(_ROWS) for column in range(_COLUMNS)]
    x, y = np.array([_project(pie + 0.5, na + 0.5) for pie, na in cells]).T
    shore, from_paths = _shore(x, y), _from_paths(x, y)

    standing = [(name, _cell(*place)) for name, places in _THINGS.items() for place in places]
    decals = [(random.choice(_FLOWERS) if far > 1.2 else "Reeds" if far > 0.95 else "Water lilies", cell)
              for cell, far, apart in zip(cells, shore, from_paths)
              if apart > 60 and random.random() < (0.12 if far > 1.2 else 0.25 if 0.7 < far < 1.05 else 0)]
    for name, at in decals + [("Boat", _cell(11, 23))] + sorted(standing, key=lambda thing: sum(thing[1])):
        left, top = np.subtract(_project(*at), named[name]["anchor"]).astype(int)
        with Image.open(folder / named[name]["image"]) as file:
            picture = file.convert("RGBA")
        layer = Image.new("RGBA", _SIZE)
        layer.paste(picture, (left, top - _TOP))
        painting.alpha_composite(layer)
        if name in _THINGS:
            masks.append(_mask(named[name], picture, at))
    painting.convert("RGB").save(folder / PICTURE, quality=88, subsampling=0, optimize=True)

    pie, na = _cell(*_THINGS[_ARCH][0])
    blocked = {cell for cell, far in zip(cells, shore) if far < 1.03} | {(pie, na), (pie + 2, na)}
    hotspots: list[Record] = [{"class": "spawn", "name": ARRIVAL, "at": _cell(2, 26)},
                              {**way_back, "at": _cell(1, 28)}]
    numbered = [{"id": number, **record} for number, record in enumerate(masks + hotspots, 1)]
    files.write(folder / "lakeside.piena", {
        "format": "piena-map",
        "version": 2,
        "grid": {"cell": [WIDTH, HEIGHT], "shape": "staggered", "size": [_COLUMNS, _ROWS]},
        "palettes": [{"key": "a", "source": palette.FILE_NAME}],
        "layers": [
            {"id": 1, "type": "image", "name": "Background", "image": PICTURE, "offset": (0, _TOP)},
            {"id": 2, "type": "walk", "name": "Paths", "rows": _walk_rows(blocked)},
            {"id": 3, "type": "objects", "name": "Things", "sort": "depth", "objects": numbered[:len(masks)]},
            {"id": 4, "type": "objects", "name": "Hotspots", "objects": numbered[len(masks):]}],
    })
