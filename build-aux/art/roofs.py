"""Pieces of roof, one cell each, and the gables under them.

A piece is named by the neighbours that are lower than it. Its surface rises with the distance from the
nearest of them, counted along the farther axis, so that any pieces join.
"""

from itertools import combinations

import numpy as np

from . import buildings
from .arrays import Array, ramp, rgb, shade, speckle, stack, unit
from .materials import TIMBER, masonry, plain
from .model import CELL, LEVEL, SPACING, SWAP_AXES, Model

RISE = 1.5  # levels a cell
STEPS = {"n": (-1, -1), "ne": (0, -1), "e": (1, -1), "se": (1, 0), "s": (1, 1), "sw": (0, 1), "w": (-1, 1),
         "nw": (-1, 0)}
_PITCH = RISE * LEVEL / CELL
_COURSES, _TILES = 6, 5  # a cell
_COURSE = CELL / _COURSES
_LIP, _THICKNESS, _CAP = 1.5, 1.5, 2.4
# A piece reaches this far under or over its neighbours, or the ground would shine through the joints.
_OVERLAP = 1
_VERGE = 4.5


def shapes() -> list[tuple[str, ...]]:
    """The 46 sloping pieces. A vertex counts only if neither side next to it is lower."""
    names = list(STEPS)
    return [faces for count in range(1, 5) for faces in combinations(names, count)
            if not any(len(face) == 1 and (names[names.index(face) - 1] in faces
                                           or names[names.index(face) + 1] in faces) for face in faces)]


def _distances(faces: tuple[str, ...], pie: Array, na: Array) -> tuple[Array, Array]:
    """From each lower neighbour: the distance, and the direction in which it shrinks."""
    distances, downhill = [], []
    for face in faces:
        step = STEPS[face]
        along, across = (CELL / 2 - sign * (place - CELL / 2) if sign else place * 0 - np.inf
                         for sign, place in zip(step, (pie, na)))
        distances.append(np.maximum(along, across))
        downhill.append(stack((along >= across) * step[0], (along < across) * step[1]))
    return np.array(distances), np.array(downhill)


def _cover(model: Model, faces: tuple[str, ...], colour: str, pie: Array, na: Array) -> None:
    distances, directions = _distances(faces, pie, na)
    distance = distances.min(0)
    downhill = np.take_along_axis(directions, distances.argmin(0)[None, ..., None], 0)[0]
    row, down = np.floor(distance / _COURSE) % _COURSES, 1 - distance / _COURSE % 1
    place = np.where(downhill[..., 0] != 0, na, pie) / CELL * _TILES + row * 0.5
    curve = np.abs(np.sin(place * np.pi)) ** 0.5
    tone = (0.87 + 0.22 * speckle(place % _TILES, row)) * (0.7 + 0.3 * curve) * (0.72 + 0.36
                                                                                 * ramp(0.07, 0.9, down))
    sideways = np.gradient(curve, axis=0), np.gradient(curve, axis=1)
    normals = stack(*(downhill[..., axis] * (_PITCH - _LIP / _COURSE) - np.clip(sideways[axis] * 2.7, -0.5,
                                                                                0.5)
                      for axis in (0, 1)), 1)
    z = distance * _PITCH + down * _LIP + _THICKNESS

    if len(faces) > 1:
        # Rounded tiles cap the ridges and the hips, where two slopes meet.
        others = np.where((directions != downhill).any(-1), distances, CELL * 2)
        gap = (others.min(0) - distance) / 1.6
        is_cap, bulge = gap < _CAP, np.sqrt(np.maximum(_CAP ** 2 - gap ** 2, 0))
        z = np.where(is_cap, distance * _PITCH + _LIP + _THICKNESS + bulge * 0.7, z)
        tone = np.where(is_cap, 1.02 - 0.2 * ramp(0.75, 1, distance / _COURSE % 1) * (distance < 15), tone)
        normals = np.where(is_cap[..., None],
                           stack(downhill[..., 0] * gap, downhill[..., 1] * gap, bulge + 0.5), normals)
    points, colours = stack(pie, na, z), shade(rgb(colour), tone)
    model.add(points, unit(normals), colours)
    # What shows below the lip of a course, and at the cut edge of the roof.
    steep = np.hypot(*np.gradient(z)) > SPACING
    steep[-1], steep[:, -1] = True, True
    outwards = unit(stack(downhill[..., 0], downhill[..., 1], 0.2))
    for drop in np.arange(SPACING, _LIP + _THICKNESS, SPACING):
        model.add(points[steep] - (0, 0, drop), outwards[steep], colours[steep] * 0.72)


def _span(faces: tuple[str, ...], before: str, after: str) -> Array:
    """Eaves hang over by one course, which higher up lies unseen on the next piece."""
    low, high = (_COURSE - 0.01 if face in faces else _OVERLAP for face in (before, after))
    return np.arange(-low, CELL + high, SPACING * 0.7)


def slope(model: Model, faces: tuple[str, ...], colour: str) -> None:
    _cover(model, faces, colour,
           *np.meshgrid(_span(faces, "nw", "se"), _span(faces, "ne", "sw"), indexing="ij"))


def flat(model: Model, colour: str) -> None:
    model.box((0, 0, 0), (CELL, CELL, 4), plain(colour, 0.15), masonry(colour, CELL / 3, CELL / 4, 0, 3))
    model.sheet((-_OVERLAP, -_OVERLAP, 3.9), (CELL, 0, 0), (0, CELL, 0), plain(colour, 0.15))


def gable(model: Model, faces: tuple[str, ...], colour: str) -> None:
    """The wall on the edge towards +Na under a piece with `faces`, and the verge that hangs over it."""
    def height(pie: Array) -> Array:
        return np.asarray(_distances(faces, pie, pie)[0].min(0) * _PITCH) if faces else pie * 0 + RISE * LEVEL

    size = ((CELL, 0, 0), (0, 0, RISE * LEVEL))
    model.sheet((0, CELL, 0), *size, plain("#f5e6c6", 0.05), lambda u, v: v <= height(u) + 1)
    model.sheet((0, CELL + 0.6, 0), *size, TIMBER,
                lambda u, v: (v <= height(u)) & ((v < 1.5) | (np.minimum(u, CELL - u) < 1.5)))
    if not faces:
        buildings.window(model, CELL / 2, CELL, 5, None, None)
        return
    along = _span(faces, "nw", "se")
    _cover(model, faces, colour,
           *np.meshgrid(along, np.arange(CELL - 1, CELL + _VERGE, SPACING * 0.7), indexing="ij"))
    pie, up = np.meshgrid(along, np.arange(-1.5, _LIP + _THICKNESS + 0.3, SPACING * 0.7), indexing="ij")
    model.add(stack(pie, CELL + _VERGE, height(pie) + up), np.array([0, 1, 0]), TIMBER(pie, up)[0])


def dormer(model: Model, colour: str) -> None:
    """It is put on top of a piece that slopes down towards +Na, and reaches down to that piece's surface."""
    plaster = plain("#f5e6c6", 0.05)
    with model.placed((0, 0, -RISE * LEVEL)):
        model.box((7, 0, 0), (25, 30, 21), plaster)
        for pie in (7, 25):
            model.beam((pie, 30, 0), (pie, 30, 21), 2, TIMBER)
        buildings.window(model, CELL / 2, 30, 6, None, None)
        with model.placed(matrix=SWAP_AXES):
            buildings.roof(model, (-4, 7, 21), (30, 25, 29), plaster, colour)
        model.cut(lambda points: points[:, 2] > (CELL - points[:, 1]) * _PITCH + _THICKNESS + _LIP / 2)


def chimney(model: Model) -> None:
    """It sits astride a ridge that runs along Pie, at the level of its base."""
    bricks = masonry("#b8a898", 5, 4, 0)
    buildings.chimney(model, 11, 11, 3, 15)
    model.sheet((11, 21, -1), (10, 0, 0), (0, 0, 4), bricks)
    model.sheet((21, 11, -1), (0, 10, 0), (0, 0, 4), bricks, lambda u, v: v > 4 - np.abs(u - 5) * _PITCH)
