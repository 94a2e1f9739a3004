"""Trees, bushes, flowers and crops, each on one cell."""

import numpy as np

from .arrays import Array, Vector, mix, rgb, shade, stack, unit
from .materials import BARK, Material, birch_bark, plain, straw
from .model import Model

Tones = tuple[str, str]

GREEN = ("#2f6e34", "#93c648")
LIME = ("#5b9436", "#c4dc62")
AUTUMN = ("#b5402a", "#f7b23c")
BLOSSOM = ("#d9799f", "#ffe0e8")
MIDDLE = np.array([16, 16, 0])


def foliage(model: Model, centre: Vector, radii: Vector, tones: Tones, clumps: int, size: float) -> Array:
    """A crown made of leafy clumps. Returns places on its outside, for fruit."""
    dark, light = rgb(tones[0]), rgb(tones[1])
    model.ball(centre, np.asarray(radii) * 0.85, plain(tones[0]))
    outside = []
    for i in range(clumps):
        up = 1 - 1.6 * (i + 0.5) / clumps
        angle = i * 2.4 + model.random.uniform(-0.4, 0.4)
        direction = np.array([np.cos(angle) * np.sqrt(1 - up * up), np.sin(angle) * np.sqrt(1 - up * up), up])
        middle = np.asarray(centre) + direction * np.asarray(radii) * model.random.uniform(0.85, 1.12)
        radius = size * model.random.uniform(0.8, 1.2)
        out = unit(model.random.randn(int(radius * radius * 3.2), 3))
        jitter = model.random.randn(len(out), 3)
        tone = 0.42 + 0.28 * out[:, 2] + 0.22 * up + 0.1 * jitter[:, 0] + model.random.uniform(-0.1, 0.1)
        model.leaves(middle + out * radius * (1, 1, 0.85), np.cross(out, jitter) + out * 0.5, (4.6, 2.8),
                     out + direction * 0.6 + jitter * 0.22, mix(dark, light, tone))
        outside.append(middle + unit(direction + 0.5 + jitter[0] * 0.3) * (radius + 0.8))
    return np.array(outside)


def _trunk(model: Model, height: float, radius: float, bark: Material) -> None:
    model.lathe(MIDDLE, [(radius * 1.6, 0), (radius * 1.1, 4), (radius, 10), (radius * 0.7, height)], bark)
    for angle in np.arange(5) * 1.26 + model.random.rand():
        out = np.array([np.cos(angle), np.sin(angle), 0])
        model.limb(MIDDLE + (0, 0, 4), MIDDLE + out * radius * 2.2, (radius * 0.7, radius * 0.25), bark)
        model.limb(MIDDLE + (0, 0, height * 0.55), MIDDLE + out * radius * 3.4 + (0, 0, height),
                   (radius * 0.5, radius * 0.3), bark)


def oak(model: Model, tones: Tones = GREEN) -> None:
    _trunk(model, 50, 4, BARK)
    foliage(model, (16, 16, 66), (19, 19, 23), tones, 30, 8.5)


def birch(model: Model) -> None:
    _trunk(model, 54, 2.3, birch_bark)
    foliage(model, (16, 16, 68), (11, 11, 27), LIME, 28, 6)


def orchard_tree(model: Model, tones: Tones, fruit: str) -> None:
    _trunk(model, 38, 3, BARK)
    for place in foliage(model, (16, 16, 48), (15, 15, 15), tones, 26, 6.8):
        model.ball(place, (1.6, 1.6, 1.9), plain(fruit))


def pine(model: Model, height: float) -> None:
    model.lathe(MIDDLE, [(4.5, 0), (3, 4), (0.5, height - 6)], BARK)
    tiers = int(height / 14)
    for tier in range(tiers):
        share = tier / tiers
        radius, base = height * 0.2 * (1 - share) + 2, 15 + (height - 20) * share
        model.lathe(MIDDLE, [(radius * 0.8, base + 3), (0, base + 19)], plain("#1d4d3a"))
        count = int(radius * 42)
        angle, out = model.random.rand(count) * 2 * np.pi, np.sqrt(model.random.rand(count))
        reach = out * radius * (0.92 + 0.12 * np.sin(angle * 7 + tier * 2))
        outward = stack(np.cos(angle), np.sin(angle), 0)
        jitter = model.random.randn(count, 3)
        centres = MIDDLE + outward * reach[:, None] + stack(0, 0, base + 19 * (1 - out) ** 1.2)
        model.leaves(centres, outward - (0, 0, 0.75) + jitter * 0.22, (7, 2.2),
                     outward + (0, 0, 0.8) + jitter * 0.15,
                     mix(rgb("#1c523f"), rgb("#62a552"), out ** 3 * 0.75 + share * 0.2 + jitter[:, 0] * 0.1))


def bush(model: Model, bloom: str | None = None) -> None:
    for place in foliage(model, (16, 16, 8), (7.5, 7.5, 8), GREEN, 20, 4.2):
        if bloom:
            model.ball(place, 1.6, plain(bloom))


def _blades(model: Model, count: int, spread: float, height: float, tones: Tones) -> Array:
    """Upright blades, scattered over a square. Returns their tips."""
    roots = MIDDLE + model.random.uniform(-spread, spread, (count, 3)) * (1, 1, 0)
    axes = unit(model.random.randn(count, 3) * 0.17 + (0, 0, 1))
    centres = roots + axes * height * model.random.uniform(0.1, 0.5, (count, 1))
    model.leaves(centres, axes, (height, 1.5), axes + (0.1, 0.5, 0),
                 mix(rgb(tones[0]), rgb(tones[1]), model.random.rand(count)))
    return np.asarray(centres + axes * height / 2)


def tall_grass(model: Model) -> None:
    for offset in ((-6, 4, 0), (5, -6, 0), (6, 7, 0)):
        with model.placed(offset):
            _blades(model, 18, 2.4, 11, ("#5a9c3a", "#a9d05c"))


def flowers(model: Model, petals: Tones) -> None:
    angles = np.arange(5) * 2 * np.pi / 5
    spokes = stack(np.cos(angles), np.sin(angles), -0.3 * (np.cos(angles) + np.sin(angles)))
    for i, tip in enumerate(_blades(model, 46, 9, 9, ("#4b9038", "#8cc24e"))[:15]):
        model.leaves(tip + spokes * 1.2 + (0, 0, 1), spokes, (2.4, 1.8), spokes * 0.2 + (0, 0.3, 1),
                     np.tile(rgb(petals[i % 2]), (5, 1)))
        model.ball(tip + (0.2, 0.2, 1.4), 0.7, plain("#f6c832"))


def reeds(model: Model) -> None:
    for tip in _blades(model, 38, 7, 22, ("#4e8a3e", "#b0c862"))[:9]:
        model.limb(tip - (0, 0, 2), tip + (0, 0, 2.5), (0.9, 0.9), plain("#7a4a2a"))


def lilies(model: Model) -> None:
    for pie, na, radius in ((10, 11, 4.6), (21, 9, 3.4), (20, 21, 5), (9, 23, 3)):
        model.lathe((pie, na, 0), [(radius, 0.1), (radius, 0.5), (0, 0.6)], straw("#68ac48"))
    spokes = unit(stack(np.cos(np.arange(12) * 2.4), np.sin(np.arange(12) * 2.4), np.arange(12) / 8 + 0.2))
    model.leaves(spokes * 1.8 + (20, 21, 1), spokes, (4, 2), spokes + (0, 0, 1),
                 mix(rgb("#f08cb4"), rgb("#fff0f4"), np.arange(12) / 11))


def wheat(model: Model) -> None:
    tips = _blades(model, 300, 14.5, 17, ("#c09a3c", "#e6c660"))
    axes = model.random.randn(len(tips), 3) * 0.25 + (0.2, -0.2, 1)
    model.leaves(tips, axes, (5, 2), axes + (0, 0.4, 0),
                 shade(rgb("#f2d270"), model.random.uniform(0.85, 1.05, len(tips))))


def vegetables(model: Model, pumpkins: bool) -> None:
    for pie, na in ((8, 8), (24, 8), (8, 24), (24, 24)):
        centre = np.array([pie, na, 3]) + model.random.uniform(-1.2, 1.2, 3) * (1, 1, 0)
        spokes = stack(np.cos(np.arange(11) * 2.4), np.sin(np.arange(11) * 2.4), 0.3)
        model.leaves(centre + spokes * 3.8 - (0, 0, 2), spokes, (6, 4.4), spokes * 0.3 + (0, 0, 1),
                     mix(rgb("#3f8542"), rgb("#7cb85a"), model.random.rand(11)))
        if pumpkins:
            for spoke in spokes[:8]:
                model.ball(centre + spoke * 1.8 + (0, 0, 1), (2.5, 2.5, 3.8), plain("#ee8a28"))
            model.limb(centre + (0, 0, 4), centre + (0.5, 0, 7), (0.9, 0.6), plain("#55702e"))
        else:
            model.ball(centre + (0, 0, 1), 3.3, straw("#b2da80"))


def stump(model: Model) -> None:
    model.lathe(MIDDLE, [(9, 0), (6.5, 3), (6, 9), (5, 9)], BARK)
    for radius, colour in ((5.2, "#dcb67c"), (3.5, "#bd9258"), (2.4, "#dcb67c")):
        model.lathe(MIDDLE, [(radius, 10 - radius / 6), (0, 10 - radius / 6)], plain(colour))
    for pie, na, height in ((14, 27, 4), (19, 27, 2.6)):
        model.limb((pie, na, 0), (pie, na, height), (0.9, 0.8), plain("#f0e6d0"))
        model.ball((pie, na, height), (2.2, 2.2, 1.4), plain("#d8402e"))
