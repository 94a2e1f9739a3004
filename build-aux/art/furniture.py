"""What stands in rooms and dungeons. Each faces +Na, and keeps clear of the walls on its cell's edges."""

import numpy as np

from .materials import DRESSED, IRON, TIMBER, WOOD, glow, masonry, plain, planks, stripes
from .model import CELL, LEVEL, Model
from .plants import GREEN, foliage
from .walls import STOREY

_OAK = planks("#9a6638", 5.5)
_LINEN = plain("#f8f2e4", 0.05)
_BRASS = plain("#f0c84a")


def _legs(model: Model, pies: tuple[float, float], nas: tuple[float, float], height: float) -> None:
    for pie in pies:
        for na in nas:
            model.beam((pie, na, 0), (pie, na, height), 2.2, TIMBER)


def _mug(model: Model, pie: float, na: float, z: float) -> None:
    model.lathe((pie, na, z), [(1.9, 0), (1.7, 4.2)], plain("#9aa0aa"))
    model.ball((pie, na, z + 4.2), (1.8, 1.8, 1), _LINEN)


def _candle(model: Model, pie: float, na: float, z: float) -> None:
    model.lathe((pie, na, z), [(2.2, 0), (0.9, 1)], _BRASS)
    model.limb((pie, na, z), (pie, na, z + 5), (0.8, 0.8), _LINEN)
    model.ball((pie, na, z + 6.8), (0.9, 0.9, 1.5), glow("#ffd060"))


def bed(model: Model) -> None:
    """Two cells long."""
    blanket = plain("#b8483c", 0.1)
    model.box((6, 7, 4), (26, 55, 8), WOOD)
    model.box((6.8, 8, 8), (25.2, 54, 11.5), _LINEN)
    model.box((5.8, 23, 6.5), (26.2, 54, 12.3), blanket, stripes("#b8483c", "#cc6448", 4.1))
    model.box((5.6, 20, 7), (26.4, 25, 12.8), _LINEN)
    model.ball((16, 14, 12.5), (7.5, 4.4, 2.4), _LINEN)
    for na, height in ((6.5, 21), (55.5, 14)):
        model.box((6, na - 0.8, 5), (26, na + 0.8, height - 1), _OAK)
        for pie in (6, 26):
            model.beam((pie, na, 0), (pie, na, height), 2.4, TIMBER)
            model.ball((pie, na, height + 1), 1.6, WOOD)


def table(model: Model) -> None:
    model.lathe((16, 16, 0), [(6.5, 0), (6, 1.5), (2, 3), (2, 13)], TIMBER)
    model.lathe((16, 16, 0), [(12, 13), (12, 15)], WOOD)
    model.sheet((4, 4, 15), (24, 0, 0), (0, 24, 0), planks("#c4965c", 4.8), lambda u,
                v: np.hypot(u - 12, v - 12) < 12)
    _mug(model, 11, 20, 15)
    _candle(model, 19, 13, 15)


def long_table(model: Model) -> None:
    """Two cells long."""
    _legs(model, (8, 56), (9, 23), 13)
    model.box((5, 6, 13), (59, 26, 15), WOOD)
    model.sheet((5, 6, 15.1), (0, 20, 0), (54, 0, 0), planks("#c4965c", 5))
    for pie, na in ((15, 20), (48, 12)):
        model.lathe((pie, na, 15), [(4.4, 1), (3, 0.4), (0, 0.4)], _LINEN)
        model.ball((pie, na, 16.5), (2.6, 1.8, 1.5), plain("#d08a3c"))
        _mug(model, pie + 7, na, 15)
    _candle(model, 33, 16, 15)


def chair(model: Model) -> None:
    _legs(model, (11, 21), (11, 21), 8)
    model.box((9.5, 10, 8), (22.5, 22.5, 9.6), WOOD, plain("#c4965c", 0.2))
    for pie in (11, 21):
        model.beam((pie, 11, 8), (pie, 10, 24), 2, TIMBER)
    for z in (14, 19.5):
        model.box((11, 9.8, z), (21, 11, z + 3.2), plain("#c4965c", 0.2))


def counter(model: Model) -> None:
    """It reaches both ends of its cell, so that several make a bar."""
    model.box((0.5, 11, 0), (31.5, 23, 18), _OAK)
    model.box((0.3, 10.5, 0), (31.7, 23.5, 2.5), TIMBER)
    model.box((0, 9, 18), (CELL, 25, 20), WOOD, plain("#c4965c", 0.15))
    _mug(model, 20, 18, 20)


def shelves(model: Model) -> None:
    model.box((5, 4.5, 0), (27, 5.5, 38), planks("#7a5030", 5.5))
    for pie in (5, 25.5):
        model.box((pie, 4.5, 0), (pie + 1.5, 14, 38), WOOD)
    for z in (1.0, 13, 25, 37):
        model.box((5, 4.5, z), (27, 14.4, z + 1.5), WOOD)
    for z in (2.5, 26.5):
        for i, pie in enumerate(np.arange(7, 23, 2.8)):
            colour = ("#b8483c", "#4a7cab", "#4f8a6a", "#dcb45c")[(i + int(z)) % 4]
            model.box((pie, 7, z), (pie + 2.4, 13.5, z + model.random.uniform(6.5, 9)), plain(colour))
    for pie, colour in ((10, "#5aa070"), (16, "#c87848"), (22, "#e8dcc0")):
        model.lathe((pie, 11.5, 14.5), [(2, 0), (2.4, 3.5), (0.9, 5.5), (0.9, 8), (0, 8)], plain(colour))


def wardrobe(model: Model) -> None:
    model.box((6, 5, 2), (26, 17, 38), _OAK)
    for z, height in ((0, 3), (38, 2.5)):
        model.box((5, 4.5, z), (27, 18, z + height), TIMBER, WOOD)
    for left, knob in ((7.5, 14), (16.5, 18)):
        model.box((left, 17, 5), (left + 8, 17.7, 36), planks("#bb8a52", 4))
        model.ball((knob, 18.3, 20), 0.9, _BRASS)


def chest(model: Model, is_open: bool) -> None:
    model.box((6, 10, 0), (26, 23, 9), _OAK, plain("#3a281c"))
    for pie in (8.5, 21.5):
        model.box((pie, 9.6, 0), (pie + 2, 23.4, 8.9), IRON)
    if is_open:
        for pie, na in model.random.uniform((9, 13), (23, 20), (22, 2)):
            model.ball((pie, na, 9.3), (1.9, 1.9, 1.1), _BRASS)
    angle = 1.75 * is_open
    tilt = np.array([[1, 0, 0], [0, np.cos(angle), -np.sin(angle)], [0, np.sin(angle), np.cos(angle)]])
    with model.placed((0, 10, 9), tilt):
        curve = [np.array([0, 6.5 - 6.5 * np.cos(a), 5 * np.sin(a)]) for a in np.linspace(0, np.pi, 7)]
        for start, end in zip(curve, curve[1:]):
            model.sheet(start + (6, 0, 0), (20, 0, 0), end - start, WOOD)
            for pie in (8.5, 21.5):
                model.sheet(start + (pie, 0, 0.4), (2, 0, 0), end - start, IRON)
        for pie in (6, 26):
            model.sheet((pie, 0, 0), (0, 13, 0), (0, 0, 5), _OAK, lambda u,
                        v: np.hypot(u / 6.5 - 1, v / 5) < 1)
        model.box((14.5, 13, -3), (17.5, 13.8, 1.5), _BRASS)


def fireplace(model: Model) -> None:
    stone = masonry("#b0a898", 7, 5, 0)
    model.box((3, 4, 0), (29, 24, 1.5), DRESSED)
    model.box((8, 4, 0), (24, 8, 20), stone)
    model.sheet((8, 8.3, 0), (16, 0, 0), (0, 0, 20), plain("#2e2622"))
    for pie in (3.0, 24):
        model.box((pie, 4, 0), (pie + 5, 17, 20), stone)
    model.box((3, 4, 20), (29, 17, 24), stone)
    model.box((2, 4, 24), (30, 18.5, 26.5), TIMBER, WOOD)
    model.box((8, 4, 26), (24, 13, STOREY * LEVEL - 1), stone)
    model.limb((10, 17, 3), (22, 15, 3), (1.6, 1.6), TIMBER)
    for pie, height, colour in ((13, 4, "#ff8a28"), (16.5, 6, "#ffa030"), (20, 3.6, "#ff8a28"),
                                (16, 3, "#ffe680")):
        model.ball((pie, 15 + 3 * (height == 3), 3 + height), (2.2, 2, height), glow(colour))


def keg(model: Model) -> None:
    for na in (10, 21):
        model.box((7, na - 1.2, 0), (25, na + 1.2, 6), TIMBER)
    model.lathe((16, 5.5, 13),
                [(0, 1), (7.5, 1), (7.6, 0), (9.2, 6), (9.2, 14), (7.6, 20), (7.5, 19), (0, 19)],
                planks("#b27c46", 4.1), (0, 1, 0))
    for along, radii in ((3, (8.8, 9.3)), (15, (9.3, 8.8))):
        model.lathe((16, 5.5, 13), [(radii[0], along), (radii[1], along + 2)], plain("#5a5e66"), (0, 1, 0))
    model.limb((16, 24, 9.5), (16, 28, 9.5), (1, 1), _BRASS)


def potted_plant(model: Model) -> None:
    model.lathe((16, 16, 0), [(4, 0), (6, 8), (6.6, 8), (6.6, 10), (5, 10), (0, 9)], plain("#b9623c"))
    foliage(model, (16, 16, 17), (4, 4, 6), GREEN, 14, 2.8)


def brazier(model: Model) -> None:
    for angle in (0.8, 2.9, 5):
        model.beam((16 + 7 * np.cos(angle), 16 + 7 * np.sin(angle), 0), (16, 16, 16), 1.5, IRON)
    model.lathe((16, 16, 14), [(0, 0), (5, 1.5), (7.5, 6), (6.5, 6), (0, 4.5)], IRON)
    for pie, na, height, colour in ((13, 16, 4, "#ff8a28"), (16, 13, 4.5, "#ff8a28"), (16, 16, 7, "#ffa030"),
                                    (18, 18, 3.4, "#ffe680")):
        model.ball((pie, na, 18 + height), (2.6, 2.6, height), glow(colour))


def lever(model: Model, is_open: bool) -> None:
    model.box((8, 7, 0), (24, 25, 5), masonry("#9ca0a8", 8, 5, 0.1), plain("#a8acb4", 0.15))
    model.limb((13, 16, 6), (19, 16, 6), (4.4, 4.4), IRON)
    end = (16, 25, 20) if is_open else (16, 7, 20)
    model.limb((16, 16, 6), end, (1.2, 1), plain("#9aa0aa"))
    model.ball(end, 2.6, plain("#5ab04c" if is_open else "#d8443a"))


def staircase(model: Model, is_stone: bool) -> None:
    """Two cells long. It climbs a storey towards -Na."""
    steps = 8
    going, rise = 2 * CELL / steps, STOREY * LEVEL / steps
    side, tread = (masonry("#8a8f9a", 8, 6, 0.2),
                   plain("#a8acb4", 0.15)) if is_stone else (_OAK, plain("#c89a60", 0.2))
    for step in range(steps):
        front, top = 2 * CELL - step * going, (step + 1) * rise
        model.box((4, front - going, 0), (28, front, top - 1.3), side)
        model.box((3.5, front - going, top - 1.3), (28.5, min(front + 0.8, 2 * CELL), top),
                  tread)
