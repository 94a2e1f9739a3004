"""What bounds or carries a way: fences, walls, the arch, the bridge and stairs."""

import numpy as np

from .arrays import Array
from .materials import DRESSED, SLABS, STONE, TIMBER, WOOD, masonry, plain, planks
from .model import CELL, LEVEL, Model, turn
from .plants import GREEN, foliage


def fence(model: Model, arms: tuple[tuple[int, int], ...]) -> None:
    """A post in the cell's middle, with rails to the edges in the directions `arms`."""
    model.box((14, 14, 0), (18, 18, 20), WOOD, plain("#d2aa72"))
    for pie, na in arms:
        for z in (7, 15):
            model.beam((16, 16, z), (16 + pie * 16, 16 + na * 16, z), 2.4, plain("#c0925a", 0.2))


def fence_gate(model: Model, is_open: bool) -> None:
    """A gate in a fence that runs along Pie."""
    for pie in (0, 28):
        model.box((pie, 14, 0), (pie + 4, 18, 24), WOOD, plain("#d2aa72"))
    with model.placed((4.5, 16, 0), turn(-1.25 if is_open else 0)):
        for z in (4, 11, 18):
            model.beam((0, 0, z), (23, 0, z), 2.2, plain("#c0925a", 0.2))
        for start, end in (((1, 3), (1, 20)), ((22, 3), (22, 20)), ((1, 4), (22, 18))):
            model.beam((start[0], 0, start[1]), (end[0], 0, end[1]), 2.4, WOOD)


def _pier(model: Model, pie: float, height: float) -> None:
    model.box((pie, 4, 0), (pie + 20, 28, height), STONE)
    model.box((pie - 1.5, 2.5, height), (pie + 21.5, 29.5, height + 3.5), DRESSED)


def wall(model: Model) -> None:
    model.box((0, 0, 0), (5 * CELL, CELL, 3), masonry("#a9a397", 10.67, 4), SLABS)
    model.box((2, 8, 0), (158, 24, 28), STONE)
    model.box((2, 6.5, 28), (158, 25.5, 31), DRESSED, masonry("#cbc5b6", 11, 20))
    for pie in (2, 70, 138):
        _pier(model, pie, 34)
    for pie, z in ((40, 8), (46, 16), (43, 25), (52, 7), (118, 7), (112, 13)):
        foliage(model, (pie, 25, z), (4, 0.6, 4), GREEN, 5, 2.4)


def arch(model: Model) -> None:
    def solid(u: Array, v: Array) -> Array:
        return np.asarray(np.hypot(u - 28, np.maximum(v - 42, 0)) >= 17)

    def ring(u: Array, v: Array) -> Array:
        return np.asarray(solid(u, v) & (np.hypot(u - 28, np.maximum(v - 42, 0)) < 22))

    for pie in (0, 2 * CELL):
        model.box((pie, 0, 0), (pie + CELL, CELL, 3), masonry("#a9a397", 10.67, 4), SLABS)
    for na in (8, 24):
        model.sheet((20, na, 0), (56, 0, 0), (0, 0, 68), STONE, solid)
    model.sheet((20, 24.6, 0), (56, 0, 0), (0, 0, 68), masonry("#dcd6c6", 30, 6, 0), ring)
    model.sheet((31, 8, 0), (0, 16.6, 0), (0, 0, 42), STONE)
    curve = [np.array([48 - 17 * np.cos(a), 8, 42 + 17 * np.sin(a)]) for a in np.linspace(0, np.pi, 13)]
    for start, end in zip(curve, curve[1:]):
        model.sheet(start, (0, 16.6, 0), end - start, DRESSED)
    model.box((20, 6.5, 68), (76, 25.5, 71), DRESSED, masonry("#cbc5b6", 11, 20))
    for pie in (3, 73):
        _pier(model, pie, 73)
        model.ball((pie + 10, 16, 82), (5, 5, 6), DRESSED)
        model.sheet((pie + 4.5, 28.8, 66), (11, 0, 0), (0, 0, -30), plain("#b83c38"),
                    lambda u, v: v < 30 - np.abs(u - 5.5))
        model.ball((pie + 10, 29, 53), (2.8, 0.5, 3.4), plain("#f2cc54"))


def bridge(model: Model) -> None:
    """Five cells long. The deck is one level up over the middle of every cell."""
    length = 5 * CELL
    deck = planks("#c4965c", 5.4)
    model.box((15, 2, LEVEL - 2.5), (length - 15, 30, LEVEL), WOOD, deck)
    for step in range(3):
        for pie in (step * 5, length - step * 5 - 5):
            model.box((pie, 2, 0), (pie + 5, 30, 4 * step + 4), WOOD, deck)
    posts = np.linspace(16, length - 16, 5)
    for na in (2, 30):
        model.beam((15, na, LEVEL - 3), (length - 15, na, LEVEL - 3), 3, TIMBER)
        for pie in posts:
            model.limb((pie, na, 0), (pie, na, LEVEL + 13), (2, 1.8), TIMBER)
        for start, end in zip(posts, posts[1:]):
            model.beam((start, na, LEVEL + 10), (end, na, LEVEL + 10), 2, WOOD)
            for foot, towards in ((start, 11), (end, -11)):
                model.beam((foot, na, 3), (foot + towards, na, LEVEL - 3), 1.8, TIMBER)
        for foot, head in ((2, 16), (length - 2, length - 16)):
            model.limb((foot, na, 0), (foot, na, 16), (1.9, 1.7), TIMBER)
            model.beam((foot, na, 13), (head, na, LEVEL + 10), 2, WOOD)


def stairs(model: Model, cells: int) -> None:
    """Climbs one level a cell towards -Na, with a landing where a character stands."""
    for cell in range(cells):
        for step in range(3):
            front = (cells - cell) * CELL - step * 7
            back = front - 7 if step < 2 else (cells - cell - 1) * CELL
            top = (cell + (step + 1) / 3) * LEVEL
            model.box((0, back, 0), (CELL, front, top - 1.4), masonry("#a09a8e", 10.67, 5.33))
            model.box((0, back, top - 1.4), (CELL, front, top), DRESSED, masonry("#d4cebe", 16, 20, 0.15))
