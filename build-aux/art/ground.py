"""Ground tiles for any four corner terrains, and the cliff block.

A tile is painted on a square grid over (pie, na) and then sampled at the pixel centres inside its diamond.
Every field repeats with the cell and, along an edge, depends only on that edge's two corners: tiles join.
"""

from functools import lru_cache

import numpy as np
from PIL import Image

from .arrays import Array, blur, mix, ramp, rgb, shade, speckle, stack
from .camera import to_image

GRASS, DIRT, ROAD, SAND, WATER = range(5)
# The terrains at the top, right, bottom and left vertex.
Corners = tuple[int, int, int, int]

WIDTH, HEIGHT = 64, 32
WATER_FRAMES = 8
SIZE = 128
_PIE, _NA = (np.mgrid[:SIZE, :SIZE] + 0.5) / SIZE
_INSIDE = ramp(0, 0.22, np.minimum(_PIE, 1 - _PIE)) * ramp(0, 0.22, np.minimum(_NA, 1 - _NA))
_STONES = 5


@lru_cache(maxsize=64)
def _waves(seed: int, wide: float, tall: float) -> Array:
    """Repeating noise of deviation 1, with features about `wide` by `tall` pixels on screen."""
    along, across = np.meshgrid(*[np.fft.fftfreq(SIZE, 1 / SIZE)] * 2, indexing="ij")
    spread = np.hypot((along - across) / WIDTH * wide, (along + across) / HEIGHT * tall)
    # The longest waves would show as a pattern that repeats from cell to cell.
    gain = np.exp(-4 * spread ** 2) * (np.hypot(along, across) > 1.5)
    field = np.fft.ifft2(np.fft.fft2(np.random.RandomState(seed).randn(SIZE, SIZE)) * gain).real
    return np.asarray(field / field.std())


def _field(seed: int, wide: float, tall: float, variant: int) -> Array:
    """Noise that is shared by all variants at the edges, and the variant's own inside."""
    return np.asarray(_waves(seed, wide, tall) * np.sqrt(1 - _INSIDE)
                      + _waves(seed + 100 * (variant + 1), wide, tall) * np.sqrt(_INSIDE))


def _share(corners: Corners, terrains: tuple[int, ...], pie: Array = _PIE, na: Array = _NA) -> Array:
    top, right, bottom, left = (corner in terrains for corner in corners)
    s, t = (0.45 * value + 0.55 * ramp(0, 1, value) for value in (pie, na))
    return np.asarray((top * (1 - s) + right * s) * (1 - t) + (left * (1 - s) + bottom * s) * t)


def grass(variant: int) -> Array:
    blades = _field(1, 1, 2.6, variant)
    tone = 0.5 + 0.075 * _field(2, 9, 5, variant) + 0.1 * blades + 0.16 * ramp(1.2, 2.2, blades)
    return mix(rgb("#508c3c"), rgb("#98c258"), tone)


def _dirt(variant: int) -> Array:
    tone = 0.5 + 0.09 * _field(3, 8, 4, variant) + 0.08 * _field(4, 1.4, 1, variant)
    grit = ramp(1.9, 2.5, _field(5, 3, 2, variant))
    earth = shade(mix(rgb("#8e6840"), rgb("#c49c66"), tone), 1 - 0.22 * np.roll(grit, (4, 4), (0, 1)))
    return mix(earth, rgb("#d2bc96"), grit * 0.8)


def _sand(variant: int) -> Array:
    tone = 0.55 + 0.1 * _field(6, 9, 2.4, variant) + 0.09 * _field(7, 1, 1, variant)
    return mix(rgb("#d4b97c"), rgb("#f4e2ac"), tone)


def _water(variant: int, frame: int, depth: Array) -> Array:
    colour = mix(rgb("#74cdc4"), rgb("#3490bc"), ramp(0.45, 1, depth))
    # Only the inside moves, so that a moving tile still joins the still ones of the shore.
    angle = 2 * np.pi * frame / WATER_FRAMES
    moving = _field(8, 8, 2, variant) * np.cos(angle) + _field(9, 8, 2, variant) * np.sin(angle)
    ripples = _field(8, 8, 2, variant) * np.sqrt(1 - _INSIDE) * (1 - _INSIDE) + moving * _INSIDE
    colour = shade(colour, 1 + 0.018 * ripples + 0.012 * _field(10, 12, 4, variant))
    return mix(colour, rgb("#c4ecf2"), ramp(1.3, 2.6, ripples) * 0.55)


def _cobbles(corners: Corners, variant: int, under: Array) -> Array:
    """Lays whole stones: each is there or not, by the share of road at its lattice point."""
    row, column = (part.ravel() for part in np.mgrid[:_STONES + 1, :_STONES + 1])
    inner = (row % _STONES > 0) & (column % _STONES > 0)
    luck = [speckle(row % _STONES + inner * variant * 7, column % _STONES, seed) for seed in range(5)]
    offset = stack(_PIE[..., None] * _STONES - row - (luck[0] - 0.5) * 0.45,
                   _NA[..., None] * _STONES - column - (luck[1] - 0.5) * 0.45)
    distance = (np.abs(offset) ** 3).sum(-1) ** (1 / 3)
    nearest, ranked = distance.argmin(-1), np.sort(distance, -1)
    laid = _share(corners, (ROAD,), row / _STONES, column / _STONES) > 0.42 + 0.3 * luck[2]
    face = ramp(0.03, 0.2, np.minimum(ranked[..., 1] - ranked[..., 0], 0.72 - ranked[..., 0]))
    own = np.take_along_axis(offset, nearest[..., None, None], 2)[:, :, 0]
    tone = 0.9 + 0.17 * luck[3][nearest] - 0.2 * own[..., 0] - 0.05 * own[..., 1]
    stone = shade(mix(rgb("#b2b0aa"), rgb("#c8b9a0"), luck[4][nearest]),
                  tone + 0.025 * _field(11, 1.5, 1, variant))
    return mix(mix(under, rgb("#857860"), laid[nearest] * 0.85), stone, face * laid[nearest])


def _paint(corners: Corners, variant: int, frame: int) -> Array:
    def region(terrains: tuple[int, ...], seed: int, fringe: float) -> Array:
        share = _share(corners, terrains)
        wobble = 0.045 * _field(seed, 12, 6, variant) + fringe * _field(seed + 1, 1.3, 2.6, variant)
        return np.asarray(share + wobble * 4 * share * (1 - share))

    # The water stops short of halfway, which leaves room for a bank.
    wet = region((WATER,), 20, 0) * 1.2 - 0.2
    # Bare ground is sand beside water and dirt beside a road.
    beach, earth = region((SAND, WATER), 22, 0.07), _share(corners, (DIRT, ROAD))
    colour = mix(_dirt(variant), _sand(variant), ramp(0.35, 0.65, beach / np.maximum(beach + earth, 1e-6)))
    colour = shade(colour, 1 - 0.17 * ramp(0.2, 0.48, wet))
    if WATER in corners:
        colour = mix(colour, _water(variant, frame, wet), ramp(0.46, 0.56, wet))
        foam = ramp(0.05, 0.01, np.abs(wet - 0.52)) * 0.7 + ramp(0.03, 0, np.abs(wet - 0.68)) * 0.25
        colour = mix(colour, rgb("#f2fbf6"), foam * (0.8 + 0.2 * _field(24, 5, 3, variant)))
    if ROAD in corners:
        colour = _cobbles(corners, variant, colour)
    if GRASS in corners:
        turf = region((GRASS,), 26, 0.05)
        colour = shade(colour, 1 - 0.24 * ramp(0.36, 0.54, turf))
        colour = mix(colour, shade(grass(variant), 1 + 0.08 * ramp(0.8, 0.55, turf)), ramp(0.52, 0.58, turf))
    return colour


def diamond(colour: Array) -> Array:
    """The pixels of a tile, from its colours on a square grid over (pie, na)."""
    y, x = np.mgrid[:HEIGHT, :WIDTH] + 0.5
    place = stack(y / HEIGHT + (x / WIDTH - 0.5), y / HEIGHT - (x / WIDTH - 0.5))
    inside = ((place >= 0) & (place < 1)).all(-1)
    rows, columns = np.moveaxis(np.clip(place * SIZE, 0, SIZE - 1).astype(int), -1, 0)
    smooth = [blur(np.pad(colour[..., channel], 1, "edge"), 1)[rows + 1, columns + 1] for channel in range(3)]
    return np.asarray(stack(*smooth, 1) * inside[..., None])


def tile(corners: Corners, variant: int = 0, frame: int = 0, blossoms: str | None = None) -> Image.Image:
    pixels = diamond(_paint(corners, variant, frame))
    if blossoms:
        for pie, na in np.random.RandomState(variant).uniform(0.2, 0.8, (5, 2)):
            x, y = int(WIDTH / 2 * (1 + pie - na)), int(HEIGHT / 2 * (pie + na))
            pixels[y + 1, x:x + 2, :3] *= 0.75
            pixels[y, x:x + 2, :3] = rgb(blossoms)
    return to_image(pixels)


def cliff() -> Image.Image:
    """A block of rock one level high, whose faces repeat sideways and upwards."""
    y, x = np.mgrid[:HEIGHT + 16, :WIDTH] + 0.5
    down = y - (HEIGHT - np.abs(x - WIDTH / 2) / 2)
    random = np.random.RandomState(8)
    period = np.array([32, 16])
    seeds = np.array([(4, 3), (15, 5), (26, 2), (9, 12), (21, 12), (30, 10)]) + random.uniform(-1, 1, (6, 2))
    offset = ((stack(x, down)[:, :, None] - seeds + period / 2) % period - period / 2) * (1, 1.35)
    distance = np.linalg.norm(offset, axis=-1)
    nearest, ranked = distance.argmin(-1), np.sort(distance, -1)
    own = np.take_along_axis(offset, nearest[..., None, None], 2)[:, :, 0]
    tone = 0.97 - 0.026 * own[..., 1] - 0.012 * own[..., 0] + 0.1 * speckle(x, y)
    stone = shade(mix(rgb("#8f8062"), rgb("#a6a290"), random.rand(6)[nearest]), tone)
    moss = ramp(-1, -5, own[..., 1] + 3 * speckle(x, y, 1) - 1.5) * (nearest % 2)
    stone = mix(stone, rgb("#6f9a40"), moss * 0.85)
    face = mix(rgb("#5c4c34"), stone, ramp(0, 2.2, ranked[..., 1] - ranked[..., 0]))
    face *= np.where(x[..., None] < WIDTH / 2, (1.02, 1, 0.96), (0.66, 0.67, 0.73))
    block = to_image(np.dstack([face, np.ones_like(x)]) * ((down >= 0) & (down < 16))[..., None])
    block.alpha_composite(tile((GRASS,) * 4))
    return block
