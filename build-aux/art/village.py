"""The sample map: what stands where, who lives there and what reacts."""

from itertools import product
from random import Random

from . import game, inn, landscape, palette, tileset
from .catalogue import PEOPLE, PIECES
from .files import Record, runs
from .ground import GRASS, HEIGHT, WIDTH
from .landscape import SIZE
from .walls import STOREY

Cell = tuple[int, int]

_PIECES = {piece.name: piece for piece in PIECES}
_PEOPLE = {person.name: person for person in PEOPLE}

# The element, the object's name, its first cell, and how far along Pie its door is.
_HOMES = (("Inn", "inn", (12, 10), 2), ("House", "bakery", (17, 11), 1), ("Cottage", "cottage", (3, 13), 1),
          ("Farmhouse", "farm", (3, 19), 1), ("Mill", "mill", (4, 2), 1), ("Cottage", "hut", (29, 12), 1))
# A name that ends in ":h" is flipped.
_SCENERY: dict[str, list[Cell]] = {
    "Wall": [(17, 26)], "Arch": [(14, 26)], "Bridge": [(22, 16)], "Stairs": [(7, 8)],
    "Stall": [(18, 18)], "Stall:h": [(12, 18)], "Boat": [(25, 22)],
    "Lamp": [(11, 14), (14, 21), (20, 15), (13, 27), (17, 27), (6, 9)],
    "Bench": [(17, 21), (9, 5)], "Crate": [(16, 12), (12, 20), (6, 2)],
    "Barrel": [(20, 18), (11, 12), (20, 12), (31, 13)], "Haystack": [(1, 22), (7, 20), (2, 4)],
    "Oak": [(17, 5), (31, 21), (1, 31), (21, 31)], "Maple": [(1, 11), (29, 27), (11, 2), (20, 4)],
    "Cherry tree": [(21, 22), (20, 8), (9, 13)],
    "Birch": [(29, 9), (22, 3), (23, 29), (16, 7), (1, 19)],
    "Apple tree": [(8, 19), (10, 30)], "Stump": [(27, 29), (15, 6)],
    "Rose bush": [(2, 14), (6, 14), (6, 20), (12, 22), (21, 27), (9, 27), (28, 13)],
    "Bush": [(4, 8), (10, 7), (22, 26), (12, 3), (2, 10), (15, 2)],
    "Boulder": [(12, 4), (28, 4), (9, 8)],
    "Pine": [(1, 1), (3, 0), (0, 3), (7, 0), (17, 1), (19, 2), (24, 1), (30, 2), (31, 5)],
    "Small pine": [(1, 5), (8, 1), (16, 3), (25, 2), (0, 13)],
    "Rocks": [(4, 9), (29, 24), (21, 6)],
    "Reeds": [(21, 9), (22, 6), (27, 10), (28, 8), (23, 21), (28, 20), (24, 24), (25, 4)],
    "Water lilies": [(23, 8), (25, 10), (26, 6), (24, 19), (27, 23), (24, 13)],
    "Wheat": list(product(range(2, 5), range(24, 29))),
    "Cabbages": [(6, 24), (7, 24), (6, 25), (7, 25)], "Pumpkins": [(6, 27), (7, 27), (6, 28), (7, 28)],
    "Fence": [(pie, na) for pie in range(2, 8) for na in (23, 29) if (pie, na) != (5, 23)],
    "Fence:h": list(product((1, 8), range(24, 29))),
    "Back corner": [(1, 23)], "Side corner": [(1, 29)], "Side corner:h": [(8, 23)], "Front corner": [(8, 29)],
}
_RESIDENTS = (("Farmer", "guard", (11, 27), "stand"), ("Villager", "gardener", (10, 24), "stand"),
              ("Villager", "visitor", (18, 29), "wander"), ("Farmer", "porter", (18, 24), "wander"),
              ("Villager", "baker", (17, 15), "wander"), ("Farmer", "farmer", (5, 26), "wander"),
              ("Farmer", "miller", (7, 3), "wander"), ("Farmer", "angler", (28, 18), "stand"))


class _Village:
    def __init__(self) -> None:
        self.random = Random(4)
        self.things: list[Record] = []
        self.hotspots: list[Record] = []
        self.taken: set[Cell] = set()

    def _add(self, layer: list[Record], record: Record) -> int:
        number = len(self.things) + len(self.hotspots) + 1
        layer.append({"id": number, **record})
        return number

    def _take(self, cells: set[Cell]) -> None:
        if cells & self.taken:
            raise ValueError(f"two things stand on {sorted(cells & self.taken)}")
        self.taken |= cells

    def place(self, element: str, at: Cell, name: str | None = None, click: str | None = None) -> int:
        plain, colon, flip = element.partition(":")
        piece = _PIECES[plain]
        along, across = piece.footprint[::-1] if flip else piece.footprint
        self._take(set(product(range(at[0], at[0] + along), range(at[1], at[1] + across))))
        return self._add(self.things, {"element": f"a{piece.id}{colon}{flip}", "name": name, "at": at,
                                       "events": {"click": click} if click else None})

    def home(self, element: str, name: str, at: Cell, door: int) -> None:
        house = self.place(element, at, name, f"knock_{name}")
        step = (at[0] + door, at[1] + _PIECES[element].footprint[1])
        self._take({step})
        self._add(self.hotspots, {"name": f"{name} door", "at": step, "size": [1, 1], "parent": house,
                                  "interactive": True,
                                  "events": {"enter": f"enter_{name}", "leave": f"leave_{name}"}})

    def resident(self, element: str, name: str, at: Cell, behavior: str) -> None:
        self._take({at})
        self._add(self.things, {"element": f"a{_PEOPLE[element].id}", "class": "npc", "name": name, "at": at,
                                "interactive": True, "events": {"click": f"talk_{name}"},
                                "properties": {"behavior": behavior}})

    def marker(self, name: str, at: Cell, role: str | None = None) -> None:
        self._take({at})
        self._add(self.hotspots, {"class": role, "name": name, "at": at})

    def portal(self, name: str, at: Cell, target: str) -> None:
        stone = self.place("Portal", at)
        self._add(self.hotspots, {"class": "teleport", "name": name, "at": at, "size": [1, 1],
                                  "parent": stone, "interactive": True, "properties": {"target": target}})

    def scatter(self, elements: tuple[str, ...], cells: list[Cell], chance: float, spaced: bool) -> None:
        """Plants on free grass. Spaced things have no neighbours, and so never close a way."""
        for pie, na in cells:
            near = set(product(range(pie - 1, pie + 2), range(na - 1, na + 2))) if spaced else {(pie, na)}
            free = set(landscape.corners(pie, na)) == {GRASS} and not near & self.taken
            if free and self.random.random() < chance:
                self.place(self.random.choice(elements), (pie, na))

    def populate(self) -> None:
        for home in _HOMES:
            self.home(*home)
        self.place("Wall", (9, 26), "long wall")
        self.place("Well", (15, 17), "well", "draw_water")
        self.place("Sign", (9, 15), "signpost", "read_sign")
        self.marker("start", (15, 20), "spawn")
        self.portal("hill portal", (2, 7), "shore")
        self.portal("shore portal", (26, 27), "hilltop")
        self.marker("hilltop", (3, 7))
        self.marker("shore", (26, 28))
        for resident in _RESIDENTS:
            self.resident(*resident)
        for element, cells in _SCENERY.items():
            for cell in cells:
                self.place(element, cell)

        land = [(pie, na) for na in range(SIZE) for pie in range(SIZE)]
        woods = [(pie, na) for pie, na in land if na < 2 or (pie < 1 and na < 15) or (pie > 26 and na < 8)]
        self.scatter(("Pine", "Pine", "Small pine", "Oak", "Birch"), woods, 0.8, spaced=True)
        self.scatter(("Bush", "Small pine"), [cell for cell in land if max(cell) > 29], 0.14, spaced=True)
        self.scatter(("Tall grass",) * 4 + ("Poppies", "Daisies", "Daisies", "Violets", "Pebbles"), land,
                     0.18, spaced=False)
        self.marker("from the market", (30, 16))
        self._add(self.hotspots,
                  game.gate("to the market", (31, 16), (1, 1), "market.piena", "from the village"))

    def open_inn(self) -> list[Record]:
        """Puts the inn's rooms in the place of its picture. Returns the layers above the ground."""
        below, upstairs, roof = inn.objects()
        picture, *others = self.things
        # As the door's child, the doorstep would be where a click on the door ends.
        self.hotspots[0]["parent"] = below[0]["id"]
        self.things = [inn.door(picture["id"]), *(thing for thing in others if thing["at"] not in inn.CELLS),
                       *below]
        return [{"id": 4, "type": "group", "name": "Upstairs", "level": STOREY, "layers": [
                    {"id": 5, "type": "tiles", "name": "Floor", "sort": "depth", "rows": []},
                    {"id": 6, "type": "objects", "name": "Things", "sort": "depth", "objects": upstairs}]},
                {"id": 7, "type": "objects", "name": "Roof", "level": 2 * STOREY, "sort": "depth",
                 "objects": roof}]

    def ground(self) -> list[tuple[int, int, str]]:
        tiles = tileset.tiles()

        def pick(pie: int, na: int) -> str:
            corners = landscape.corners(pie, na)
            fitting = [tile for tile in tiles if tile.corners == corners]
            return f"a{self.random.choices(fitting, [tile.weight for tile in fitting])[0].id}"

        return [(0, na, runs([pick(pie, na) for pie in range(SIZE)])) for na in range(SIZE)]


def document() -> Record:
    village = _Village()
    village.populate()
    storeys = village.open_inn()
    hill = [[str(level) for pie in range(SIZE) if (level := landscape.level(pie, na))] for na in range(SIZE)]
    return {
        "format": "piena-map",
        "version": 2,
        "grid": {"cell": [WIDTH, HEIGHT], "shape": "diamond", "size": [SIZE, SIZE]},
        "palettes": [{"key": "a", "source": palette.FILE_NAME}],
        "elevation": [(0, na, runs(row)) for na, row in enumerate(hill) if row],
        "layers": [
            {"id": 1, "type": "tiles", "name": "Ground", "rows": village.ground()},
            {"id": 2, "type": "objects", "name": "Things", "sort": "depth", "objects": village.things},
            {"id": 3, "type": "objects", "name": "Hotspots", "objects": village.hotspots},
            *storeys,
        ],
    }
