"""A 3D model as a dense cloud of coloured points, and the shapes that add to it.

Coordinates are (pie, na, z). A cell is CELL units wide and a level LEVEL units high, so that a point lands
on the pixel (pie - na, (pie + na) / 2 - z) and the viewer looks along (-1, -1, -1).
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import numpy as np

from .arrays import Array, Vector, stack, unit
from .materials import Material

CELL = 32
LEVEL = 16
# Close enough that no sample of the supersampled picture falls between two points.
SPACING = 0.22

# Says which (u, v) of a surface are kept.
Mask = Callable[[Array, Array], Any]

SWAP_AXES = np.array([[0, 1, 0], [1, 0, 0], [0, 0, 1]])


def turn(angle: float) -> Array:
    """The rotation about z that takes Pie towards Na."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _grid(width: float, height: float) -> list[Array]:
    return list(np.meshgrid(np.linspace(0, width, int(width / SPACING) + 2),
                            np.linspace(0, height, int(height / SPACING) + 2), indexing="ij"))


class Model:
    def __init__(self, seed: int) -> None:
        self.random = np.random.RandomState(seed)
        self.points: list[Array] = []
        self.normals: list[Array] = []
        self.colours: list[Array] = []
        self.towards_viewer: Array = np.ones(3)

    def add(self, points: Array, normals: Array, colours: Array) -> None:
        for store, values in ((self.points, points), (self.normals, normals), (self.colours, colours)):
            store.append(np.broadcast_to(values, points.shape).reshape(-1, 3).astype(np.float32))

    @contextmanager
    def placed(self, offset: Vector = (0, 0, 0), matrix: Array = np.eye(3)) -> Iterator[None]:
        """Turns or mirrors, and then moves, all that is added inside the block."""
        first, outside = len(self.points), self.towards_viewer
        self.towards_viewer = outside @ matrix
        yield
        self.towards_viewer = outside
        for i in range(first, len(self.points)):
            self.points[i] = (self.points[i] @ matrix.T + np.asarray(offset)).astype(np.float32)
            self.normals[i] = (self.normals[i] @ matrix.T).astype(np.float32)

    def cut(self, keep: Callable[[Array], Array]) -> None:
        """Drops all points so far for which `keep` does not hold."""
        kept = [keep(points) for points in self.points]
        for store in self.points, self.normals, self.colours:
            store[:] = [values[mask] for values, mask in zip(store, kept)]

    def turned(self, quarters: int, footprint: tuple[int, int] = (1, 1)) -> AbstractContextManager[None]:
        """Turns all that is added inside the block clockwise, so that it lies on the turned footprint."""
        pie, na = footprint[0] * CELL, footprint[1] * CELL
        offset = ((0, 0, 0), (na, 0, 0), (pie, na, 0), (0, pie, 0))[quarters % 4]
        return self.placed(offset, np.rint(turn(quarters * np.pi / 2)))

    def surface(self, points: Array, u: Array, v: Array, material: Material,
                keep: Array | None = None) -> None:
        """Adds a grid of points whose normals are along du x dv, roughened by the material's relief."""
        colours, relief = material(u, v)
        along, across = (unit(np.gradient(points, axis=axis)) for axis in (0, 1))
        slope_u, slope_v = (np.gradient(relief, axis=axis)[..., None] / SPACING for axis in (0, 1))
        normals = unit(unit(np.cross(along, across)) - along * slope_u - across * slope_v)
        if keep is None:
            self.add(points, normals, colours)
        else:
            self.add(points[keep], normals[keep], colours[keep])

    def sheet(self, origin: Vector, along: Vector, across: Vector, material: Material,
              mask: Mask | None = None) -> None:
        """A parallelogram, cut to where `mask` holds, whose front is the side nearer to the viewer."""
        u, v = _grid(float(np.linalg.norm(along)), float(np.linalg.norm(across)))
        if np.cross(along, across) @ self.towards_viewer < 0:
            u, v = u[::-1], v[::-1]
        points = np.asarray(origin) + u[..., None] * unit(along) + v[..., None] * unit(across)
        self.surface(points, u, v, material, mask(u, v) if mask else None)

    def box(self, low: Vector, high: Vector, material: Material, top: Material | None = None) -> None:
        """A box along the axes. It has no underside, which neither the viewer nor the sun can see."""
        pie, na, z = np.diag(np.subtract(high, low))
        corner = np.asarray(low)
        for origin, along in ((corner, pie), (corner + na, pie), (corner, na), (corner + pie, na)):
            self.sheet(origin, along, z, material)
        self.sheet(corner + z, pie, na, top or material)

    def beam(self, start: Vector, end: Vector, width: float, material: Material) -> None:
        """A square bar between two points."""
        axis = np.subtract(end, start)
        side = unit(np.cross(axis, (0, 0, 1) if np.hypot(*axis[:2]) > 0 else (0, 1, 0))) * width
        rise = unit(np.cross(side, axis)) * width
        corner = np.asarray(start) - (side + rise) / 2
        for origin, along in ((corner, side), (corner + rise, side), (corner, rise), (corner + side, rise)):
            self.sheet(origin, along, axis, material)
        for origin in (corner, corner + axis):
            self.sheet(origin, side, rise, material)

    def lathe(self, base: Vector, profile: Sequence[tuple[float, float]], material: Material,
              axis: Vector = (0, 0, 1)) -> None:
        """Spins (radius, height) pairs, listed from the bottom up, about an axis."""
        radii, heights = np.array(profile, float).T
        run = np.concatenate([[0], np.cumsum(np.hypot(np.diff(radii), np.diff(heights)))])
        u, v = _grid(2 * np.pi * radii.max(), run[-1])
        angle, radius = u / radii.max(), np.interp(v, run, radii)
        up = unit(axis)
        side = unit(np.cross(up, (0.6, -0.8, 0.01)))
        local = stack(radius * np.cos(angle), radius * np.sin(angle), np.interp(v, run, heights))
        self.surface(local @ np.array([side, np.cross(up, side), up]) + np.asarray(base), u, v, material)

    def limb(self, start: Vector, end: Vector, radii: tuple[float, float], material: Material) -> None:
        """A tapering rod with blunt ends."""
        axis = np.subtract(end, start)
        length = float(np.linalg.norm(axis))
        first, last = radii
        self.lathe(start, [(0, -first / 2), (first, 0), (last, length), (0, length + last / 2)],
                   material, axis)

    def ball(self, centre: Vector, radii: Vector | float, material: Material, facets: int = 0) -> None:
        """An ellipsoid. With `facets`, that many random planes chip it into a stone."""
        reach = float(np.max(radii))
        u, v = _grid(2 * np.pi * reach, np.pi * reach)
        ring = np.sin(v / reach)
        shape = stack(ring * np.cos(u / reach), ring * np.sin(u / reach), -np.cos(v / reach))
        for normal in unit(self.random.randn(facets, 3)):
            shape /= np.maximum(shape @ normal / self.random.uniform(0.62, 0.85), 1)[..., None]
        self.surface(shape * np.asarray(radii) + np.asarray(centre), u, v, material)

    def leaves(self, centres: Array, axes: Array, size: tuple[float, float], normals: Array,
               colours: Array) -> None:
        """Pointed leaves of one (length, width), each lying along its axis and lit by its normal."""
        length, width = size
        u, v = _grid(length, width)
        u, v = u - length / 2, v - width / 2
        inside = np.abs(v) <= width / 2 * (1 - (2 * u / length) ** 2) + SPACING / 2
        along = unit(axes)
        across = unit(np.cross(along, unit(normals) + 0.6))
        points = centres[:, None] + u[inside, None] * along[:, None] + v[inside, None] * across[:, None]
        self.add(points, unit(normals)[:, None], colours[:, None])
