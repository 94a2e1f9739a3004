"""Procedural materials. Each maps surface coordinates to a colour and a relief height."""

from collections.abc import Callable

import numpy as np

from .arrays import Array, mix, noise, ramp, rgb, shade, speckle

Material = Callable[[Array, Array], tuple[Array, Array]]


def plain(code: str, grain: float = 0.1) -> Material:
    def paint(u: Array, v: Array) -> tuple[Array, Array]:
        mottle = noise(u / 5, v / 5) * 0.6 + noise(u / 1.3, v / 1.3, 1) * 0.4
        return shade(rgb(code), 1 + grain * (mottle - 0.5) * 2), mottle * grain * 2
    return paint


def planks(code: str, width: float = 5) -> Material:
    """Boards that run along v."""
    def paint(u: Array, v: Array) -> tuple[Array, Array]:
        board = np.floor(u / width)
        face = ramp(0, 0.8, np.minimum(u % width, -u % width))
        grain = noise(u * 1.1, v / 9 + board * 7, 2)
        tone = (0.78 + 0.22 * speckle(board, board * 0) + 0.2 * grain) * (0.55 + 0.45 * face)
        return shade(rgb(code), tone), face * 0.3
    return paint


def masonry(code: str, width: float = 10.67, course: float = 6, moss: float = 0.35,
            period: int = 256) -> Material:
    """Courses of stones along u. They repeat after `period` stones, so that pieces of wall can join."""
    def paint(u: Array, v: Array) -> tuple[Array, Array]:
        v = v + (noise(u / 5, v / 5, 3) - 0.5) * 0.9
        row = np.floor(v / course)
        u = u + row * width * 0.5 + (noise(u / width, row * 3, 4, period) - 0.5) * width * 0.7
        joint = np.minimum(np.minimum(u % width, -u % width), np.minimum(v % course, -v % course))
        face = ramp(0.1, 1.1, joint)
        rough = noise(u / 1.7, v / 1.7, 5)
        place = u / width % period
        stone = mix(rgb(code) * (0.95, 0.98, 1.03), rgb(code) * (1.06, 1, 0.9), speckle(place, row, 6))
        stone = shade(stone, (0.8 + 0.24 * speckle(place, row) + 0.12 * rough) * (0.62 + 0.38 * face))
        growth = ramp(0.6, 0.9, noise(u / 9, v / 7, 7) * 0.8 + rough * 0.25) * moss
        return mix(stone, rgb("#6c8c3c"), growth), face * 0.55 + rough * 0.25
    return paint


def roof_tiles(code: str, row: int, width: float = 6) -> Material:
    """One course of tiles; v runs from 0 at its covered end to about 7 at its lip."""
    def paint(u: Array, v: Array) -> tuple[Array, Array]:
        place = u / width + row * 0.5
        curve = np.abs(np.sin(place * np.pi)) ** 0.5
        tone = 0.8 + 0.22 * speckle(place, u * 0 + row) + 0.16 * noise(u / 22, v * 0 + row / 3, 8)
        tone = tone * (0.7 + 0.3 * curve) * (0.72 + 0.36 * ramp(0.5, 6, v))
        return shade(rgb(code), tone), curve * 0.6
    return paint


def straw(code: str, seed: int = 0) -> Material:
    """Stalks that run along v."""
    def paint(u: Array, v: Array) -> tuple[Array, Array]:
        stalks = noise(u * 0.9, v / 8, seed) * 0.65 + noise(u / 5, v / 9, seed + 1) * 0.35
        return shade(rgb(code), 0.72 + 0.5 * stalks), stalks * 0.7
    return paint


def stripes(first: str, second: str, width: float) -> Material:
    def paint(u: Array, v: Array) -> tuple[Array, Array]:
        return mix(rgb(first), rgb(second), u // width % 2), np.abs(np.sin(u / width * np.pi)) * 0.5 + v * 0
    return paint


def birch_bark(u: Array, v: Array) -> tuple[Array, Array]:
    scars = ramp(0.62, 0.75, noise(u / 4, v / 1.4, 9))
    return mix(rgb("#ece7da"), rgb("#4b453f"), scars), scars * -0.2


def glass(u: Array, v: Array) -> tuple[Array, Array]:
    gleam = ramp(0.3, 1, np.sin((u + v) * 0.55)) * 0.35 + v / 30
    return mix(rgb("#2c4a68"), rgb("#a9d8ee"), gleam), u * 0


def glow(code: str) -> Material:
    return lambda u, v: (shade(rgb(code), 2 + u * 0), u * 0)


STONE = masonry("#b9b3a6")
SLABS = masonry("#c4beb0", 12, 10.67, 0.2)
DRESSED = plain("#cbc5b6", 0.14)
TIMBER = plain("#69452c", 0.2)
WOOD = plain("#a87846", 0.2)
BOARDS = planks("#bb8a52")
IRON = plain("#3d4048")
BARK = straw("#74523a")
