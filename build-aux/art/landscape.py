"""The sample's land: a terrain at every cell vertex, and a level for every cell."""

from math import hypot

from .ground import DIRT, GRASS, ROAD, SAND, WATER, Corners

SIZE = 32

# Rectangles of vertices: first and last along Pie, first and last along Na.
_ROADS = ((0, 20, 16, 17), (12, 19, 14, 20), (15, 16, 20, 32), (14, 15, 13, 14), (18, 19, 13, 14))
_TRACKS = ((7, 8, 5, 15), (5, 7, 4, 5), (4, 5, 15, 15), (21, 22, 16, 17), (27, 32, 16, 17), (30, 31, 14, 15),
           (2, 8, 24, 29), (4, 5, 21, 23), (4, 10, 22, 22), (9, 10, 18, 22))
# Discs of (pie, na, radius).
_POND = ((24.5, 9, 3.3), (26, 7, 2.6), (24.5, 12.5, 2), (24.5, 15, 1.9), (24.5, 17.5, 1.9), (25, 20, 2.2),
         (26.5, 22.5, 3.2))
# For each row of cells from the back, how far the hill reaches along Pie.
_HILL = (15, 15, 15, 12, 12, 12, 12, 10, 4, 4)


def _within(rectangles: tuple[tuple[int, int, int, int], ...], pie: int, na: int) -> bool:
    return any(left <= pie <= right and back <= na <= front for left, right, back, front in rectangles)


def _terrain(pie: int, na: int) -> int:
    shore = min(hypot(pie - p, na - n) - radius for p, n, radius in _POND)
    if shore < 0:
        return WATER
    if _within(_ROADS, pie, na):
        return ROAD
    if _within(_TRACKS, pie, na):
        return DIRT
    return SAND if shore < (1.25 if na > 9 else 0.3) else GRASS


def corners(pie: int, na: int) -> Corners:
    return _terrain(pie, na), _terrain(pie + 1, na), _terrain(pie + 1, na + 1), _terrain(pie, na + 1)


def level(pie: int, na: int) -> int:
    return 2 if na < len(_HILL) and pie < _HILL[na] else 0
