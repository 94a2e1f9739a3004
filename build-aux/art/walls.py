"""Walls that stand on a cell's edge. Each is built on the one towards +Na, and lies inside the cell."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from . import buildings
from .arrays import Array, ramp, shade
from .materials import DRESSED, IRON, TIMBER, Material, glow, masonry, plain, planks, stripes
from .model import CELL, LEVEL, Mask, Model, turn

STOREY = 3  # levels
_HEIGHT = STOREY * LEVEL
_INNER = CELL - 4
_DOOR_HALF, _DOOR_SPRING = 10, 32
# Puts what is built on the outer face onto the inner one.
_INWARDS = ((0, _INNER + CELL, 0), np.diag([1, -1, 1]))


@dataclass(frozen=True)
class Style:
    face: Material
    cap: Material  # the top and the ends
    surround: Material  # of a door
    door: str
    shutters: str | None = None
    bloom: str | None = None
    framed: bool = False


_PLASTER = plain("#f5e6c6", 0.05)
TIMBERED = Style(_PLASTER, TIMBER, TIMBER, "#9a5c34", bloom="#f2607a", framed=True)
STONE = Style(masonry("#c8bca6", CELL / 3, 6, 0.12, 3), plain("#b4a992", 0.16), masonry("#dcd6c6", 5, 5, 0),
              "#8e4c2c", shutters="#b0443a")
DUNGEON = Style(masonry("#7f8490", CELL / 2, 8, 0.4, 2), plain("#666b76", 0.2), masonry("#9ca0a8", 6, 6, 0),
                "#6a4630")


def _arch(half: float, spring: float) -> Mask:
    return lambda u, v: np.hypot(u - CELL / 2, np.maximum(v - spring, 0)) <= half


def _outside(mask: Mask) -> Mask:
    return lambda u, v: ~mask(u, v)


def _grounded(material: Material) -> Material:
    """Darker towards the floor, as a wall has no shadow of its own to stand on."""
    def paint(u: Array, v: Array) -> tuple[Array, Array]:
        colour, relief = material(u, v)
        return shade(colour, 0.8 + 0.2 * ramp(0, 5, v)), relief
    return paint


def _slices(model: Model, low: float, high: float, material: Material, mask: Mask) -> None:
    """A shape in the wall's plane, made solid between two depths."""
    for na in np.arange(low, high + 0.1, 0.25):
        model.sheet((0, na, 0), (CELL, 0, 0), (0, 0, _HEIGHT), material, mask)


def _on_both_faces(model: Model, build: Callable[[], None]) -> None:
    build()
    with model.placed(*_INWARDS):
        build()


def _body(model: Model, style: Style, hole: Mask | None = None, sill: bool = True) -> None:
    def face() -> None:
        model.sheet((0, CELL, 0), (CELL, 0, 0), (0, 0, _HEIGHT), _grounded(style.face),
                    _outside(hole) if hole else None)
        if style.framed:
            for z in (0, _HEIGHT - 3)[not sill:]:
                model.box((0, CELL, z), (CELL, CELL + 0.6, z + 3), TIMBER)
            for pie in (0, CELL - 1.5):
                model.box((pie, CELL, 0), (pie + 1.5, CELL + 0.6, _HEIGHT), TIMBER)

    _on_both_faces(model, face)
    model.sheet((0, _INNER, _HEIGHT), (CELL, 0, 0), (0, CELL - _INNER, 0), style.cap)
    for pie in (0, CELL):
        model.sheet((pie, _INNER, 0), (0, CELL - _INNER, 0), (0, 0, _HEIGHT),
                    style.cap if style.framed else _grounded(style.face))


def straight(model: Model, style: Style) -> None:
    def braces() -> None:
        model.box((0, CELL, 13), (CELL, CELL + 0.5, 15), TIMBER)
        for pie, towards in ((1, 11), (CELL - 1, -11)):
            model.beam((pie, CELL - 0.4, 31), (pie + towards, CELL - 0.4, _HEIGHT - 2), 2, TIMBER)

    _body(model, style)
    if style.framed:
        _on_both_faces(model, braces)


def corner(model: Model, style: Style) -> None:
    for quarters in (0, 1):
        with model.turned(quarters):
            straight(model, style)


def torch(model: Model, style: Style) -> None:
    def holder() -> None:
        model.box((14, CELL, 22), (18, CELL + 1, 28), IRON)
        model.limb((16, CELL + 0.5, 22), (16, CELL + 3, 31), (0.9, 1.4), TIMBER)
        model.ball((16, CELL + 3, 35), (2.2, 2.2, 4), glow("#ff9a30"))
        model.ball((16, CELL + 3, 34.5), (2.4, 2.4, 2), glow("#ffe680"))

    _body(model, style)
    _on_both_faces(model, holder)


def window(model: Model, style: Style) -> None:
    _body(model, style)
    if style.framed:
        _on_both_faces(model, lambda: model.box((0, CELL, 13), (CELL, CELL + 0.5, 15), TIMBER))
    buildings.window(model, CELL / 2, CELL, 21, style.shutters, style.bloom)
    with model.placed(*_INWARDS):
        buildings.window(model, CELL / 2, CELL, 21, None, None)


def barred_window(model: Model, style: Style) -> None:
    def opening(half: float) -> Mask:
        return lambda u, v: _arch(half, 33)(u, v) & (v > 28 - half)

    _body(model, style, opening(7))
    _slices(model, _INNER - 0.5, CELL + 0.5, style.surround, lambda u,
            v: opening(9)(u, v) & ~opening(6.5)(u, v))
    for pie in (12.5, 16, 19.5):
        model.beam((pie, _INNER + 2, 21), (pie, _INNER + 2, 40), 1.1, IRON)


def doorway(model: Model, style: Style) -> None:
    clear = _arch(_DOOR_HALF, _DOOR_SPRING)
    _body(model, style, clear, sill=False)
    _slices(model, _INNER - 0.75, CELL + 0.75, style.surround,
            lambda u, v: _arch(_DOOR_HALF + 2.8, _DOOR_SPRING)(u, v) & ~clear(u, v))
    model.box((CELL / 2 - _DOOR_HALF, _INNER, 0), (CELL / 2 + _DOOR_HALF, CELL, 0.6), DRESSED)


def door(model: Model, style: Style, is_open: bool) -> None:
    """The leaf swings into the wall's own cell."""
    hinge = CELL / 2 - _DOOR_HALF
    doorway(model, style)
    with model.placed((hinge, _INNER + 1.5, 0), turn(-1.45 if is_open else 0)), model.placed((-hinge, 0, 0)):
        _slices(model, 0, 1.25, planks(style.door, 4), _arch(_DOOR_HALF, _DOOR_SPRING))
        for z in (9, 28):
            model.box((hinge, -0.4, z), (hinge + 12, 1.7, z + 1.4), IRON)
        for na in (-0.8, 2.1):
            model.ball((hinge + 16.5, na, 19), 1.2, plain("#f0c84a"))


def porch_door(model: Model, style: Style, is_open: bool) -> None:
    cloth = stripes("#b0443a", "#f6eedc", 30 / 7)
    door(model, style, is_open)
    model.sheet((1, CELL, _HEIGHT), (30, 0, 0), (0, 7, -4), cloth)
    model.sheet((1, CELL + 7, _HEIGHT - 4), (30, 0, 0), (0, 0, -3), cloth,
                lambda u, v: v < 1.5 + 1.5 * np.abs(np.sin(u / 30 * 7 * np.pi)))


def portcullis(model: Model, style: Style, is_open: bool) -> None:
    clear, foot = _arch(_DOOR_HALF, _DOOR_SPRING), 34 if is_open else 0
    doorway(model, style)
    _slices(model, _INNER + 1.5, _INNER + 2.5, IRON,
            lambda u, v: clear(u, v) & (v > foot) & (((u + 0.5) % 4 < 1) | ((v - foot) % 9 > 7.8)))


_PAINT = plain("#f4eee0", 0.08)


def _pickets(model: Model, start: float, count: int) -> None:
    for z in (4, 12):
        model.box((start - 1, CELL - 2.6, z), (start + count * 5.33 - 1, CELL - 1.4, z + 2), plain("#d8d0bc"))
    for pie in start + np.arange(count) * 5.33:
        for na in np.arange(CELL - 1.4, CELL - 0.3, 0.25):
            model.sheet((pie, na, 1), (3.3, 0, 0), (0, 0, 18), _PAINT, lambda u,
                        v: v < 18 - np.abs(u - 1.65) * 1.4)


def picket_fence(model: Model) -> None:
    _pickets(model, 1, 6)


def picket_gate(model: Model, is_open: bool) -> None:
    for pie in (0, CELL - 4):
        model.box((pie, _INNER, 0), (pie + 4, CELL, 20), _PAINT)
        model.ball((pie + 2, CELL - 2, 22), 2.2, _PAINT)
    with model.placed((5, CELL - 2, 0), turn(-1.35 if is_open else 0)), model.placed((-5, 2 - CELL, 0)):
        _pickets(model, 6.3, 4)
        model.beam((6, CELL - 2, 5), (26, CELL - 2, 13), 1.6, plain("#d8d0bc"))
