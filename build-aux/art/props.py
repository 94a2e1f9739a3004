"""Rocks and the small things of village life, each on one cell."""

import numpy as np

from .arrays import Array, mix, noise, ramp, rgb, shade
from .materials import BOARDS, DRESSED, IRON, TIMBER, WOOD, glow, masonry, plain, planks, roof_tiles, straw
from .model import Model


def _granite(u: Array, v: Array) -> tuple[Array, Array]:
    rough = noise(u / 4, v / 2.5) * 0.6 + noise(u / 1.2, v / 1.2, 1) * 0.4
    moss = ramp(0.58, 0.8, noise(u / 9, v / 6, 3) * 0.8 + rough * 0.25)
    return mix(shade(rgb("#aaa8a2"), 0.86 + 0.26 * rough), rgb("#7fa046"), moss * 0.7), rough * 0.5


def rocks(model: Model, stones: tuple[tuple[float, float, float], ...]) -> None:
    """Stones given as (pie, na, radius)."""
    for pie, na, radius in stones:
        model.ball((pie, na, radius * 0.4), (radius, radius, radius * 1.25), _granite, facets=22)


def well(model: Model) -> None:
    model.lathe((16, 16, 0), [(14, 0), (14, 13)], masonry("#b9b3a6", 8, 4.4))
    model.lathe((16, 16, 0), [(15, 13), (15, 15.5), (10, 15.5), (10, 8)], masonry("#d2ccbc", 8, 14, 0.1))
    model.lathe((16, 16, 0), [(10, 10), (0, 10)], plain("#3f8fb8"))
    for pie in (3.5, 28.5):
        model.beam((pie, 16, 14), (pie, 16, 50), 2.8, TIMBER)
    model.limb((3, 16, 32), (32, 16, 32), (1.5, 1.5), WOOD)
    model.limb((13, 16, 32), (19, 16, 32), (2.4, 2.4), plain("#dcc890"))
    model.limb((16, 17, 31), (16, 17, 24), (0.5, 0.5), plain("#dcc890"))
    model.lathe((16, 17, 18), [(2.4, 0), (3.2, 6), (2.4, 6), (0, 4)], planks("#bb8a52", 2.5))
    for side in (-1, 1):
        for row in range(3):
            model.sheet((0.5, 16 + side * row * 4, 54 - row * 3.6), (31, 0, 0), (0, side * 4.4, -2.9),
                        roof_tiles("#d8653f", row, 5))
        model.beam((31, 16, 53), (31, 16 + side * 12.4, 42.6), 1.8, TIMBER)
    model.limb((0.5, 16, 54), (31.5, 16, 54), (1.4, 1.4), plain("#c25838"))


def crate(model: Model) -> None:
    low, high, top = 6, 26, 15
    model.box((low, low, 0), (high, high, top + 0.5), planks("#d0a264", 4))
    corners = [(low, low), (high, low), (high, high), (low, high)]
    for start, end in zip(corners, corners[1:] + corners[:1]):
        model.beam((*start, 0), (*start, top + 1), 2.4, WOOD)
        for first, last in ((1.2, 1.2), (top, top), (1.2, top - 1)):
            model.beam((*start, first), (*end, last), 2.2, WOOD)


def barrel(model: Model) -> None:
    def radius(z: float) -> float:
        return 8.6 - 2 * (z / 11 - 1) ** 2

    model.lathe((16, 16, 0), [(radius(z), z) for z in range(0, 23, 2)] + [(5.6, 22), (5.6, 20)],
                planks("#b27c46", 3.9))
    model.sheet((10, 10, 20.5), (12, 0, 0), (0, 12, 0), planks("#cc9c5e", 3),
                lambda u, v: np.hypot(u - 6, v - 6) < 6)
    for z in (3.5, 16.5):
        model.lathe((16, 16, 0), [(radius(z) + 0.4, z), (radius(z + 2) + 0.4, z + 2)], plain("#5a5e66"))


def lamp(model: Model) -> None:
    model.lathe((16, 16, 0), [(5, 0), (4.6, 3.5), (0, 3.5)], DRESSED)
    model.lathe((16, 16, 0), [(2.6, 3), (2.2, 10), (1.2, 12), (1.1, 41), (3.6, 44), (0, 44)], IRON)
    model.box((13.2, 13.2, 44), (18.8, 18.8, 53), glow("#ffdf8a"))
    for pie in (13, 19):
        for na in (13, 19):
            model.beam((pie, na, 44), (pie, na, 53), 0.7, IRON)
    model.lathe((16, 16, 0), [(5.2, 53.5), (1.4, 58), (0.8, 61), (0, 62)], IRON)


def bench(model: Model) -> None:
    for pie in (5, 27):
        model.beam((pie, 11, 0), (pie, 10, 21), 2, TIMBER)
        model.beam((pie, 20, 0), (pie, 20, 9), 2, TIMBER)
    for na in (11, 14.8, 18.6):
        model.box((2, na, 8.5), (30, na + 3.2, 10), plain("#c4965c", 0.2))
    for z in (13, 17.5):
        model.box((2, 11, z), (30, 12, z + 3.4), plain("#c4965c", 0.2))


def sign(model: Model) -> None:
    model.beam((16, 16, 0), (16, 16, 32), 2.8, TIMBER)
    model.sheet((6, 18, 22), (22, 0, 0), (0, 0, 7), plain("#e0b878", 0.2),
                lambda u, v: u < 22 - np.abs(v - 3.5) * 1.3)
    model.sheet((4, 18, 13), (21, 0, 0), (0, 0, 7), plain("#d0a264", 0.2),
                lambda u, v: u > np.abs(v - 3.5) * 1.3)
    for z in (16.5, 25.5):
        model.sheet((10, 18.3, z - 0.6), (12, 0, 0), (0, 0, 1.3), TIMBER, lambda u, v: u % 4.4 < 3.2)


def haystack(model: Model) -> None:
    for layer, (radius, z) in enumerate(((14, 0), (13.5, 8), (11, 16), (7, 23))):
        model.lathe((16, 16, z), [(radius, 0), (radius - 1.5, 5), (max(0, radius * 1.4 - 9.8), 10)],
                    straw("#e6c260", layer))
    model.limb((16, 16, 30), (16, 16, 39), (1, 0.8), TIMBER)


def boat(model: Model) -> None:
    """Two cells long."""
    u, v = np.meshgrid(np.linspace(0, 56, 330), np.linspace(0, 36, 220), indexing="ij")
    beam = 11 * np.sin(np.pi * (0.02 + u / 56 * 0.8)) ** 0.6
    angle = v / 36 * np.pi
    hull = np.stack([4 + u, 16 + beam * -np.cos(angle), 9 - 8.6 * np.sin(angle) ** 0.5], -1)
    model.surface(hull, v, u, planks("#c4965c", 4.5))
    for side in (0, -1):
        rim = hull[::47, side]
        for start, end in zip(rim, rim[1:]):
            model.limb(start, end, (1.2, 1.2), plain("#b8483c"))
    model.box((59, 8.5, 0), (60.5, 23.5, 9.5), BOARDS)
    for pie in (22, 42):
        model.box((pie, 6.5, 6), (pie + 6, 25.5, 7.5), plain("#e0b878"))
    model.limb((16, 12, 9), (54, 21, 10), (0.7, 1.2), WOOD)


def portal(model: Model) -> None:
    model.lathe((16, 16, 0), [(15.5, 0), (15.5, 2), (0, 2)], masonry("#b4b2b4", 8, 6, 0.1))
    for outer, inner in ((11.5, 10), (6.5, 5.3), (2.2, 0)):
        model.lathe((16, 16, 0), [(outer, 2.3), (inner, 2.3)], glow("#7cecff"))
    for angle in np.arange(8) * np.pi / 4:
        model.ball((16 + 8.3 * np.cos(angle), 16 + 8.3 * np.sin(angle), 2), 0.9, glow("#d8fbff"))
