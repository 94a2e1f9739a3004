"""The sample's inn, which one can enter. Its walls, floors and roof are derived from its rooms."""

from itertools import count, product

from .files import Record
from .sheets import SHEETS

Cell = tuple[int, int]

FIRST, SIZE = (11, 8), (5, 5)
CELLS = set(product(range(FIRST[0], FIRST[0] + SIZE[0]), range(FIRST[1], FIRST[1] + SIZE[1])))
# The side that a wall stands on, or that furniture faces, by its number of quarter turns.
_SIDES = ("sw", "nw", "ne", "se")
_FAMILIES = {family.name: family for families in SHEETS.values() for family in reversed(families)}
_TAPROOM, _LANDING, _SMALL_ROOM, _LARGE_ROOM = range(1001, 1005)

# For each room, what belongs to it: an element, its side, and its first cells.
_FITTINGS: dict[int, tuple[tuple[str, str, list[Cell]], ...]] = {
    _TAPROOM: (("Stone window", "sw", [(11, 12), (13, 12), (15, 12)]), ("Stone window", "ne", [(12, 8)]),
               ("Stone window", "se", [(15, 9), (15, 11)]), ("Staircase", "sw", [(11, 9)]),
               ("Fireplace", "sw", [(13, 8)]), ("Shelves", "sw", [(14, 8)]), ("Keg", "sw", [(15, 8)]),
               ("Counter", "sw", [(14, 10), (15, 10)]), ("Table", "sw", [(12, 10)]),
               ("Chair", "sw", [(12, 9)]), ("Chair", "ne", [(12, 11)]),
               ("Potted plant", "sw", [(13, 13), (15, 13)])),
    _LANDING: (("Timber window", "sw", [(12, 12)]), ("Timber window", "nw", [(11, 11)]),
               ("Potted plant", "sw", [(11, 12)])),
    _SMALL_ROOM: (("Timber door", "nw", [(13, 9)]), ("Timber window", "se", [(15, 9)]),
                  ("Wardrobe", "sw", [(13, 8)]), ("Bed", "se", [(14, 8)])),
    _LARGE_ROOM: (("Timber door", "nw", [(13, 11)]), ("Timber window", "sw", [(13, 12), (14, 12)]),
                  ("Timber window", "se", [(15, 11)]), ("Chest", "sw", [(13, 10)]), ("Bed", "sw", [(14, 10)]),
                  ("Wardrobe", "sw", [(15, 10)])),
}
_ON_THE_ROOF = (("Chimney", (13, 10), 3.75), ("Slate dormer", (12, 11), 3), ("Slate dormer", (14, 11), 3))


def _element(name: str, side: str = "sw") -> str:
    return f"a{_FAMILIES[name].ids[_SIDES.index(side)]}"


def _room(number: int, at: Cell, size: Cell, floor: str) -> Record:
    building = {"type": "room", "walls": _element("Stone wall"), "floor": _element(floor)}
    if number != _TAPROOM:
        building.update(walls=_element("Timber wall"), roof=_element("Slate roof"), roof_shape="gabled")
    return {"id": number, "at": at, "size": size, "building": building}


def door(number: int) -> Record:
    """The front door, which is what the player knocks at."""
    return {"id": number, "element": _element("Stone porch door"), "name": "inn", "at": (14, 12),
            "parent": _TAPROOM, "events": {"click": "knock_inn"}}


def objects() -> tuple[list[Record], list[Record], list[Record]]:
    """All but the front door: on the ground, upstairs, and on the roof."""
    numbers = count(_LARGE_ROOM + 1)

    def furnished(*room: Record) -> list[Record]:
        return [*room,
                *({"id": next(numbers), "element": _element(name, side), "at": cell, "parent": one["id"]}
                  for one in room for name, side, cells in _FITTINGS[one["id"]] for cell in cells)]

    return (furnished(_room(_TAPROOM, FIRST, SIZE, "Flagstones")),
            furnished(_room(_LANDING, FIRST, (2, 5), "Boards"),
                      _room(_SMALL_ROOM, (13, 8), (3, 2), "Boards"),
                      _room(_LARGE_ROOM, (13, 10), (3, 3), "Carpet")),
            [{"id": next(numbers), "element": _element(name), "at": cell, "z": z, "parent": _LARGE_ROOM}
             for name, cell, z in _ON_THE_ROOF])
