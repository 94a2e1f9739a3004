"""Houses and the mill. Each stands on a plinth that fills its footprint, with its door towards +Na."""

import numpy as np

from .arrays import Array, Vector, unit
from .materials import (BOARDS, DRESSED, IRON, SLABS, STONE, TIMBER, WOOD, Material, glass, masonry, plain,
                        planks, roof_tiles, straw, stripes)
from .model import CELL, SWAP_AXES, Model
from .plants import GREEN, foliage

PLINTH = 4


def _plinth(model: Model, pie: int, na: int) -> None:
    model.box((0, 0, 0), (pie * CELL, na * CELL, PLINTH), masonry("#a9a397", 10.67, 4.5), SLABS)


def window(model: Model, pie: float, na: float, z: float, shutters: str | None, bloom: str | None) -> None:
    """A window in a wall that faces +Na, with the colours of its shutters and of its flowers."""
    model.sheet((pie - 5, na + 0.5, z), (10, 0, 0), (0, 0, 14), glass)
    frame = plain("#f4ecda")
    for side, width in ((-5, 1.4), (0, 0.9), (5, 1.4)):
        model.beam((pie + side, na + 0.6, z), (pie + side, na + 0.6, z + 14), width, frame)
    for rise, width in ((0, 1.8), (7.5, 0.9), (14, 1.4)):
        model.beam((pie - 5.6, na + 0.6, z + rise), (pie + 5.6, na + 0.6, z + rise), width, frame)
    if shutters:
        for left in (pie - 10.2, pie + 5.8):
            model.box((left, na, z), (left + 4.4, na + 1.4, z + 14), planks(shutters, 2.2))
    if bloom:
        model.box((pie - 7, na, z - 5), (pie + 7, na + 3.6, z - 1.5), WOOD)
        for along in np.linspace(-6, 6, 9):
            model.ball((pie + along, na + 2.4, z - 1), 1.7, plain("#4c9038", 0.3))
            model.ball(np.array([pie + along, na + 3.4, z]) + model.random.uniform(-1, 1, 3), 1.1,
                       plain(bloom))


def _door(model: Model, pie: float, na: float, colour: str) -> None:
    for half, out, material in ((11, 1.4, masonry("#d2ccbc", 5, 5, 0)), (8, 1.7, planks(colour, 4))):
        def arched(u: Array, v: Array, half: float = half) -> Array:
            return np.asarray(np.hypot(u - half, np.maximum(v - 26, 0)) <= half)
        for depth in np.arange(0.2, out + 0.1, 0.3):
            model.sheet((pie - half, na + depth, PLINTH), (2 * half, 0, 0), (0, 0, 26 + half), material,
                        arched)
    for z in (12, 27):
        model.box((pie - 8, na, z), (pie + 1, na + 2, z + 1.3), IRON)
    model.ball((pie + 5, na + 2.4, 20), 1.1, plain("#f0c84a"))


def _framing(model: Model, na: float, posts: list[float], low: float, high: float) -> None:
    """Half-timbering on a wall that faces +Na, braced in its two outer bays."""
    for z in (low, high):
        model.beam((posts[0], na, z), (posts[-1], na, z), 2.8, TIMBER)
    for pie in posts:
        model.beam((pie, na, low), (pie, na, high), 2.8, TIMBER)
    for pie, towards in ((posts[0], 9), (posts[-1], -9)):
        model.beam((pie, na, high - 12), (pie + towards, na, high), 2, TIMBER)


def roof(model: Model, low: Vector, high: Vector, wall: Material, colour: str, thatch: bool = False) -> None:
    """A roof with its ridge along Pie, over the walls from `low` (at the eaves) to `high` (at the ridge)."""
    (back, far, eaves), (front, near, ridge) = low, high
    half, middle, rise = (near - far) / 2, (near + far) / 2, ridge - eaves
    for pie in (back, front):
        model.sheet((pie, far, eaves), (0, 2 * half, 0), (0, 0, rise), wall,
                    lambda u, v: v <= rise * (1 - np.abs(u - half) / half))
    model.beam((front, far, eaves), (front, near, eaves), 2.8, TIMBER)
    overhang = 4.5
    length = np.array([front - back + 2 * overhang, 0, 0])
    peak = np.array([back - overhang, middle, ridge + 2.5])
    for side in (-1, 1):
        slope = np.array([0, side * half, -rise]) * (half + overhang) / half
        rows = round(float(np.linalg.norm(slope)) / (11 if thatch else 6.5))
        for row in range(rows):
            cover = straw(colour, row) if thatch else roof_tiles(colour, row)
            lip = np.array([0, 0, 2.6 if thatch else 1.5])
            model.sheet(peak + slope * row / rows, length, slope / rows + lip, cover)
            model.sheet(peak + slope * (row + 1) / rows - lip / 2, length, lip * 1.5, cover)
        for end in (peak, peak + length):
            model.beam(end - (0, 0, 0.8), end + slope - (0, 0, 0.8), 3, straw(colour) if thatch else TIMBER)
    cap = 3.4 if thatch else 2
    model.limb(peak + (0, 0, 0.6), peak + length + (0, 0, 0.6), (cap, cap), plain(colour, 0.25))


def chimney(model: Model, pie: float, na: float, low: float, high: float) -> None:
    model.box((pie, na, low), (pie + 10, na + 10, high), masonry("#b8a898", 5, 4, 0))
    model.box((pie - 1, na - 1, high), (pie + 11, na + 11, high + 2.5), DRESSED)
    model.lathe((pie + 5, na + 5, high), [(3, 0), (2.6, 7), (1.8, 7)], plain("#b9623c"))
    model.lathe((pie + 5, na + 5, high), [(1.9, 6.8), (0, 6.8)], plain("#2a2420"))


def cottage(model: Model) -> None:
    _plinth(model, 2, 2)
    plaster = plain("#f6ecd6", 0.06)
    model.box((6, 6, PLINTH), (58, 58, 46), plaster)
    model.box((5.4, 5.4, PLINTH), (58.6, 58.6, 13), STONE)
    _framing(model, 58, [6, 58], 14, 45)
    _door(model, 44, 58.4, "#4f8a6a")
    window(model, 20, 58, 22, "#4f8a6a", "#f05a6a")
    window(model, 32, 58, 51, None, None)
    with model.placed(matrix=SWAP_AXES):
        _framing(model, 58, [6, 58], 14, 45)
        window(model, 32, 58, 21, "#4f8a6a", "#ffd84a")
        roof(model, (6, 6, 46), (58, 58, 78), plaster, "#dcb45c", thatch=True)
    chimney(model, 38, 14, 55, 84)


def house(model: Model, tiles: str, walls: str, trim: str) -> None:
    _plinth(model, 3, 2)
    plaster = plain(walls, 0.06)
    model.box((6, 6, PLINTH), (90, 58, 52), plaster)
    model.box((5.4, 5.4, PLINTH), (90.6, 58.6, 14), STONE)
    _framing(model, 58, [6, 34, 62, 90], 15, 51)
    _door(model, 48, 58.4, "#9a5c34")
    for pie in (20, 76):
        window(model, pie, 58, 23, trim, "#f2607a")
    with model.placed(matrix=SWAP_AXES):
        _framing(model, 90, [6, 58], 15, 51)
        window(model, 32, 90, 24, trim, "#ffffff")
        window(model, 32, 90, 56, None, None)
        model.box((36, 38, 56), (55, 58, 73), plaster)
        roof(model, (38, 38, 73), (55, 58, 82), plaster, tiles)
    window(model, 48, 55, 59, None, None)
    roof(model, (6, 6, 52), (90, 58, 84), plaster, tiles)
    chimney(model, 16, 24, 66, 96)


def inn(model: Model) -> None:
    _plinth(model, 4, 3)
    plaster, tiles, trim = plain("#f5e6c6", 0.06), "#5f80ab", "#b0443a"
    model.box((8, 8, PLINTH), (120, 88, 46), masonry("#c8bca6"))
    model.box((6, 6, 46), (122, 90, 82), plaster)
    _framing(model, 90, [6, 32, 56, 104, 122], 47, 81)
    _door(model, 80, 88, "#8e4c2c")
    for pie in (22, 50, 107):
        window(model, pie, 88, 18, trim, None)
    for pie in (20, 44, 70, 90):
        window(model, pie, 90, 56, None, "#f2607a")
    window(model, 80, 90, 86, trim, None)
    with model.placed(matrix=SWAP_AXES):
        _framing(model, 122, [6, 34, 62, 90], 47, 81)
        for na in (28, 68):
            window(model, na, 120, 18, trim, "#ffd84a")
        for na in (21, 48, 75):
            window(model, na, 122, 56, None, None)
        window(model, 48, 122, 92, trim, None)
        roof(model, (58, 56, 82), (90.4, 104, 112), plaster, tiles)
    roof(model, (6, 6, 82), (122, 90, 126), plaster, tiles)
    chimney(model, 22, 46, 104, 138)
    model.sheet((65, 90, 47), (30, 0, 0), (0, 6, -4), stripes(trim, "#f6eedc", 4.3))
    model.sheet((65, 96, 43), (30, 0, 0), (0, 0, -2.5), stripes(trim, "#f6eedc", 4.3))
    for pie in (36, 62):
        foliage(model, (pie, 91, 9), (2, 1, 3), GREEN, 5, 2.4)


def mill(model: Model) -> None:
    _plinth(model, 2, 2)
    model.lathe((32, 32, 0), [(26, PLINTH), (24, 44)], masonry("#c8bca6"))
    model.lathe((32, 32, 0), [(24, 44), (17, 98)], plain("#f6ecd6", 0.08))
    model.lathe((32, 32, 0), [(25, 43), (25, 46), (23, 47)], TIMBER)
    for row in range(5):
        model.lathe((32, 32, 96 + row * 6), [(22 - row * 4.4, 0), (max(0, 16.4 - row * 4.4), 7.5)],
                    straw("#c85a3c", row))
    model.box((22, 48, PLINTH), (42, 57, 38), STONE, DRESSED)
    _door(model, 32, 57, "#9a5c34")
    with model.placed(matrix=SWAP_AXES):
        window(model, 32, 54, 56, None, None)
    hub = np.array([32, 57, 94])
    model.limb(hub - (0, 12, 0), hub + (0, 2, 0), (3, 3), TIMBER)
    for angle in np.arange(4) * np.pi / 2 + 0.62:
        out, side = (unit((np.cos(a), 0, np.sin(a))) for a in (angle, angle + np.pi / 2))
        model.beam(hub, hub + out * 48, 2.2, TIMBER)
        model.sheet(hub + out * 12 - (0, 0.6, 0), out * 35, side * 12, plain("#fbf6e8"))
        model.beam(hub + out * 12 + side * 12, hub + out * 47 + side * 12, 1, WOOD)
        for reach in range(12, 48, 7):
            model.beam(hub + out * reach, hub + out * reach + side * 12, 1, WOOD)


def stall(model: Model, cloth: str) -> None:
    model.box((0, 0, 0), (64, 32, 2), BOARDS)
    model.box((5, 14, 2), (59, 29, 15), BOARDS)
    for pie in (4, 60):
        for na, height in ((3, 52), (28, 44)):
            model.beam((pie, na, 2), (pie, na, height), 2.4, TIMBER)
    for left, colour in ((8, "#dc4034"), (25, "#9ccc54"), (42, "#f2a030")):
        model.box((left, 17, 15), (left + 15, 28, 17.5), WOOD)
        for i in range(12):
            model.ball((left + 2.4 + i % 4 * 3.4, 19.4 + i // 4 * 3.3, 19 + model.random.rand()), 1.9,
                       plain(colour))
    awning = stripes(cloth, "#f8f0de", 6.9)
    model.sheet((1, 1, 54), (62, 0, 0), (0, 29, -9), awning)
    model.sheet((1, 30, 45), (62, 0, 0), (0, 0, -5), awning,
                lambda u, v: v < 2.5 + 2.5 * np.abs(np.sin(u / 6.9 * np.pi)))


def _rear(model: Model, footprint: tuple[int, int], inset: float, z: float, trim: str | None,
          framed: tuple[float, float] | None) -> None:
    """A row of windows, about one a cell, on the two sides that show only once the building is turned."""
    for quarters, (along, across) in ((2, footprint), (1, footprint[::-1])):
        with model.turned(quarters, (along, across)):
            posts = [float(post) for post in np.linspace(inset, along * CELL - inset, along + 1)]
            if framed:
                _framing(model, across * CELL - inset, posts, *framed)
            for left, right in zip(posts, posts[1:]):
                window(model, (left + right) / 2, across * CELL - inset, z, trim, None)


def cottage_rear(model: Model) -> None:
    _rear(model, (2, 2), 6, 21, None, (14, 45))


def house_rear(model: Model, trim: str) -> None:
    _rear(model, (3, 2), 6, 23, trim, (15, 51))


def inn_rear(model: Model) -> None:
    _rear(model, (4, 3), 8, 18, "#b0443a", None)
    _rear(model, (4, 3), 6, 56, None, (47, 81))


def mill_rear(model: Model) -> None:
    for quarters, na, z in ((1, 56.5, 20), (2, 54, 56)):
        with model.turned(quarters, (2, 2)):
            window(model, 32, na, z, None, None)
