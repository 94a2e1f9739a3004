"""Floors for rooms, and slopes for hills."""

import numpy as np

from . import ground
from .arrays import Array, mix, noise, ramp, rgb, shade, speckle, stack, unit
from .camera import Picture, to_image
from .materials import Material, masonry
from .model import CELL, LEVEL, SPACING, Model

# What the camera's light makes of white on level ground. A slope must match the tiles beside it.
_DAYLIGHT = np.array([1.17, 1.13, 1.08])
_OVERLAP = 0.7


def boards(u: Array, v: Array) -> tuple[Array, Array]:
    """Four boards a cell, running along v, each with one joint."""
    board = np.floor(u / 8)
    along = (v + board * 13) % CELL
    face = ramp(0, 1, np.minimum(np.minimum(u % 8, -u % 8), np.minimum(along, CELL - along) + 0.3))
    tone = (0.88 + 0.12 * speckle(board, board * 0, 3) + 0.14 * noise(u * 0.9, along / 9 + board * 7, 2))
    return shade(rgb("#c4945a"), tone * (0.62 + 0.38 * face)), face


def chequers(u: Array, v: Array) -> tuple[Array, Array]:
    face = ramp(0, 0.9, np.minimum(np.minimum(u % 16, -u % 16), np.minimum(v % 16, -v % 16)))
    colour = mix(rgb("#c46c4a"), rgb("#ecdcbc"), (u // 16 + v // 16) % 2)
    return shade(colour, (0.94 + 0.1 * noise(u / 3, v / 3)) * (0.75 + 0.25 * face)), face


def carpet(u: Array, v: Array) -> tuple[Array, Array]:
    lozenge = np.abs(u % 16 - 8) + np.abs(v % 16 - 8)
    colour = mix(rgb("#a03c40"), rgb("#dcac5c"), ramp(1.2, 0.4, np.abs(lozenge - 5)) * 0.7)
    return shade(colour, 0.94 + 0.12 * noise(u, v)), u * 0


FLAGSTONES = masonry("#ccc4b2", CELL / 2, CELL / 4, 0, 2)
DUNGEON_SLABS = masonry("#8c8e92", CELL / 2, CELL / 2, 0.15, 2)


def tile(material: Material, quarters: int) -> Picture:
    pie, na = (np.mgrid[:ground.SIZE, :ground.SIZE] + 0.5) / ground.SIZE * CELL
    colour = material(*((na, pie) if quarters % 2 else (pie, na)))[0]
    return Picture(to_image(ground.diamond(colour)), (ground.WIDTH // 2, 0), 0)


def turf(u: Array, v: Array) -> tuple[Array, Array]:
    rows, columns = ((place / CELL * ground.SIZE).astype(int) % ground.SIZE for place in (u, v))
    return ground.grass(0)[rows, columns], u * 0


def slope(model: Model, levels: tuple[int, ...], cover: Material) -> None:
    """A cell with `levels` at its top, right, bottom and left vertex. Build it unturned: grass has an up."""
    top, right, bottom, left = np.array(levels) * LEVEL

    def height(pie: Array, na: Array) -> Array:
        s, t = np.clip(pie / CELL, 0, 1), np.clip(na / CELL, 0, 1)
        return np.asarray((top * (1 - s) + right * s) * (1 - t) + (left * (1 - s) + bottom * s) * t)

    span = np.arange(-_OVERLAP, CELL + _OVERLAP, SPACING * 0.7)
    pie, na = np.meshgrid(span, span, indexing="ij")
    z = height(pie, na)
    falls = np.gradient(height(*np.meshgrid(*[np.linspace(0, CELL, len(span))] * 2, indexing="ij")),
                        CELL / len(span))
    # The light on it is that of a gentler slope, or the far side of a hill would be as dark as a cliff.
    model.add(stack(pie, na, z), unit(stack(-falls[0] * 0.8, -falls[1] * 0.8, 1)),
              cover(pie, na)[0] / _DAYLIGHT)
    bank = masonry("#9a8c6c", CELL / 3, 5.33, 0.4, 3)
    for origin, along in (((0, CELL, 0), (1, 0, 0)), ((CELL, 0, 0), (0, 1, 0))):
        def below(u: Array, v: Array, origin: tuple[int, ...] = origin,
                  along: tuple[int, ...] = along) -> Array:
            return np.asarray(v < height(origin[0] + u * along[0], origin[1] + u * along[1]) - 0.3)
        model.sheet(origin, np.multiply(along, CELL), (0, 0, LEVEL), bank, below)
