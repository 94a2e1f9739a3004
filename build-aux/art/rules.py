"""The soft shadows that lie around walls, and the rule sets that come with the starter palette."""

from pathlib import Path

import numpy as np
from PIL import Image

from .catalogue import PIECES
from .files import Record
from .ground import HEIGHT, WIDTH

COUNTRYSIDE = 1  # the id of the set that the sample uses

_SHADOW = 1200  # the id of a shadow is this plus a bit for each corner that it covers
_CORNERS = ("n", "e", "s", "w")
_DARKEST = 0.42
_IDS = {piece.name: piece.id for piece in PIECES}


def _shadow(corners: int) -> Image.Image:
    """It fades between its corners in the same way along every edge, so that neighbours join."""
    y, x = np.mgrid[0:HEIGHT, 0:WIDTH] + 0.5
    pie, na = y / HEIGHT + (x / WIDTH - 0.5), y / HEIGHT - (x / WIDTH - 0.5)
    shares = ((1 - pie) * (1 - na), pie * (1 - na), pie * na, (1 - pie) * na)
    depth = sum(share * (corners >> bit & 1) for bit, share in enumerate(shares))
    pixels = np.full((HEIGHT, WIDTH, 4), (16, 24, 40, 0), np.uint8)
    inside = (abs(pie - 0.5) < 0.5) & (abs(na - 0.5) < 0.5)
    pixels[..., 3] = np.rint(255 * _DARKEST * np.square(depth) * inside)
    return Image.fromarray(pixels)


def write_shadows(folder: Path) -> list[Record]:
    sheet = Image.new("RGBA", (15 * WIDTH, HEIGHT))
    for corners in range(1, 16):
        sheet.paste(_shadow(corners), ((corners - 1) * WIDTH, 0))
    sheet.save(folder / "shadows.png", optimize=True)
    return [{"id": _SHADOW + corners, "name": "Shadow", "image": "shadows.png",
             "rect": [(corners - 1) * WIDTH, 0, WIDTH, HEIGHT], "height": 0, "kind": "shadow",
             "tags": None if corners == 15 else ["automatic"]} for corners in range(1, 16)]


def _put(*names: str) -> list[Record]:
    return [{"element": _IDS[name]} for name in names]


def _on_grass(number: int, name: str, beside: str | None, put: list[Record], **settings: object) -> Record:
    around = [{"match": "terrain", "name": beside, "within": 1}] if beside else []
    bare = [{"mode": "not", "match": "terrain", "name": other}
            for other in ("Dirt", "Road", "Sand", "Water")]
    return {"id": number, "name": name, "if": [{"match": "kind", "name": "grass"}, *bare, *around],
            "put": put, **settings}


def _any_wall(pie: int, na: int, edge: str) -> Record:
    place: Record = {"at": [pie, na]} if pie or na else {}
    return {**place, "mode": "any", "match": "wall", "edge": edge}


def _wall_shadows() -> Record:
    """The twelve edges that end at a corner of the cell."""
    runs = {"ne": (1, 0), "se": (0, 1), "sw": (1, 0), "nw": (0, 1)}
    edges = [_any_wall(pie * step, na * step, edge)
             for edge, (pie, na) in runs.items() for step in (-1, 0, 1)]
    put = [{"element": _SHADOW + corners,
            "corners": [name for bit, name in enumerate(_CORNERS) if corners >> bit & 1]}
           for corners in range(1, 16)]
    return {"id": 1, "name": "Shadows of walls", "if": edges, "put": put, "keep_clear": False}


def rule_sets() -> list[Record]:
    """Nothing in them blocks, so they never change where one can walk."""
    flowers = _put("Poppies", "Daisies", "Violets")
    return [
        {"id": COUNTRYSIDE, "name": "Countryside", "rules": [
            _on_grass(1, "Flowers along roads", "Road", flowers, chance=0.4, jitter=0.5),
            _on_grass(2, "Pebbles along tracks", "Dirt", _put("Pebbles"),
                      chance=0.3, spacing=1, jitter=0.75),
            _on_grass(3, "Tall grass on the shore", "Water", _put("Tall grass"), chance=0.6, jitter=0.5),
            _on_grass(4, "Tufts in the meadow", None, _put("Tall grass"),
                      chance=0.08, clumps=4, jitter=0.75)]},
        {"id": 2, "name": "Wall shadows", "rules": [_wall_shadows()]}]
