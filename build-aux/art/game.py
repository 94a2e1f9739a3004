"""The sample project beyond the village: its definitions, a spreadsheet, a prefab and three maps."""

from itertools import product
from pathlib import Path
from random import Random
from typing import Callable

from . import files, lakeside, palette, rules, tileset
from .catalogue import PEOPLE, PIECES
from .files import Record, runs
from .ground import DIRT, GRASS, HEIGHT, ROAD, WIDTH

Cell = tuple[int, int]

PREFAB = "stall.piena-prefab"
_SIZE = 16
_IDS = {**{piece.name: piece.id for piece in PIECES}, **{person.name: person.id for person in PEOPLE}}
_GROUND, _THINGS, _HOTSPOTS = 1, 2, 3

_BANDITS = "id,name,health,damage\npoacher,Poacher,12,2\nrobber,Robber,20,4\nchief,Bandit chief,45,7\n"

_PROJECT: Record = {
    "format": "piena-project",
    "version": 2,
    "enums": [{"name": "Item", "values": ["apple", "bread", "potion", "map"]},
              {"name": "Habit", "values": ["sleepy", "greedy", "cowardly"]}],
    "tables": [{"name": "bandits", "file": "bandits.csv", "id_column": "id", "label_column": "name"}],
    "classes": [
        {"name": "Treasure", "color": "#e0a030", "help": "Holds something to find", "fields": [
            {"name": "gold", "type": "int", "min": 0, "max": 999, "default": 10, "help": "Coins in it"},
            {"name": "loot", "type": "enum", "of": "Item", "default": "apple"},
            {"name": "locked", "type": "bool"},
            {"name": "guard", "type": "object", "of": "Bandit", "help": "Who has the key"}]},
        {"name": "Offer", "help": "Something for sale", "fields": [
            {"name": "item", "type": "enum", "of": "Item"},
            {"name": "price", "type": "int", "min": 1, "default": 5}]},
        {"name": "Merchant", "extends": "npc", "color": "#30a070", "fields": [
            {"name": "greeting", "type": "text", "default": "Fresh today!"},
            {"name": "offers", "type": "class", "of": "Offer", "list": True},
            {"name": "till", "type": "object", "of": "Treasure", "help": "Where the takings go"}]},
        {"name": "Bandit", "extends": "npc", "color": "#c03030", "fields": [
            {"name": "kind", "type": "row", "of": "bandits", "required": True},
            {"name": "habits", "type": "flags", "of": "Habit"},
            {"name": "flees_to", "type": "cell"},
            {"name": "behavior", "type": "enum", "of": "behavior", "default": "wander"}]}],
}
_COUNTRYSIDE = {"id": 4, "type": "objects", "name": "Countryside", "sort": "depth",
                "rule_sets": [{"id": 1, "palette": "a", "set": rules.COUNTRYSIDE}], "objects": []}


def _typed(kind: str, value: object) -> Record:
    return {"type": kind, "value": value}


def _offers(**prices: int) -> list[Record]:
    return [_typed("class", {"item": item, "price": price}) for item, price in prices.items()]


def gate(name: str, at: Cell, size: Cell, leads_to: str, target: str) -> Record:
    """A teleport to a marker of another map."""
    return {"class": "teleport", "name": name, "at": at, "size": size,
            "properties": {"map": _typed("file", leads_to), "target": target}}


def _thing(element: str, at: Cell) -> Record:
    return {"element": f"a{_IDS[element]}", "at": at}


def _ground(terrain: Callable[[int, int], int]) -> list[tuple[int, int, str]]:
    """Rows of tiles for a map that has `terrain(pie, na)` at each vertex."""
    random, tiles = Random(7), tileset.tiles()

    def pick(pie: int, na: int) -> str:
        corners = terrain(pie, na), terrain(pie + 1, na), terrain(pie + 1, na + 1), terrain(pie, na + 1)
        fitting = [tile for tile in tiles if tile.corners == corners]
        return f"a{random.choices(fitting, [tile.weight for tile in fitting])[0].id}"

    return [(0, na, runs([pick(pie, na) for pie in range(_SIZE)])) for na in range(_SIZE)]


def _map(rows: list[tuple[int, int, str]], things: list[Record], hotspots: list[Record],
         own_palettes: tuple[Record, ...] = ()) -> Record:
    """Objects are numbered in the order given, things first. Without rows it is a prefab."""
    numbered = [{"id": number, **record} for number, record in enumerate(things + hotspots, 1)]
    shape: Record = {"shape": "diamond", "size": [_SIZE, _SIZE]} if rows else {"shape": "infinite"}
    return {
        "format": "piena-map",
        "version": 2,
        "grid": {"cell": [WIDTH, HEIGHT], **shape},
        "palettes": [{"key": "a", "source": palette.FILE_NAME}, *own_palettes],
        "layers": [
            *([{"id": _GROUND, "type": "tiles", "name": "Ground", "rows": rows}] if rows else []),
            {"id": _THINGS, "type": "objects", "name": "Things", "sort": "depth",
             "objects": numbered[:len(things)]},
            *([_COUNTRYSIDE] if rows else []),
            {"id": _HOTSPOTS, "type": "objects", "name": "Hotspots", "objects": numbered[len(things):]}],
    }


def _stall() -> Record:
    merchant = {"element": f"a{_IDS['Villager']}", "class": "Merchant", "name": "merchant", "at": (2, 1),
                "interactive": True, "events": {"click": "trade"},
                "properties": {"offers": _offers(apple=2, bread=4), "till": _typed("object", 3)}}
    till = {"element": f"a{_IDS['Barrel']}", "class": "Treasure", "name": "till", "at": (2, 0),
            "properties": {"locked": True}}
    counter = {"name": "counter", "at": (0, 1), "size": (2, 1), "events": {"enter": "greet"}}
    return _map([], [_thing("Stall", (0, 0)), merchant, till], [counter])


def _instance(at: Cell, *overrides: Record) -> Record:
    return {"at": at, "prefab": PREFAB, "on_layers": [(_THINGS, _THINGS), (_HOTSPOTS, _HOTSPOTS)],
            "overrides": list(overrides) or None}


def _market() -> Record:
    def terrain(pie: int, na: int) -> int:
        return ROAD if 3 <= pie <= 13 and 3 <= na <= 13 else DIRT if 7 <= na <= 8 else GRASS

    scenery = {"Well": [(8, 10)], "Lamp": [(3, 6), (12, 9), (3, 12)], "Bench": [(6, 12)],
               "House": [(3, 0)], "Cottage": [(9, 0)], "Oak": [(0, 1), (15, 12)], "Maple": [(14, 1), (1, 14)],
               "Rose bush": [(7, 1), (12, 1), (1, 11)], "Poppies": [(1, 4), (14, 4), (5, 14), (10, 15)]}
    healer = {"part": 2, "name": "healer",
              "properties": {"offers": _offers(potion=25), "greeting": "Feeling faint?"}}
    things = [_instance((4, 4)), _instance((9, 4), healer), _instance((4, 9)),
              *(_thing(element, cell) for element, cells in scenery.items() for cell in cells)]
    return _map(_ground(terrain), things, [
        {"class": "spawn", "name": "from the village", "at": (1, 7)},
        {"name": "from the woods", "at": (14, 7)},
        gate("to the village", (0, 7), (1, 1), "village.piena", "from the market"),
        gate("to the woods", (15, 7), (1, 1), "woods.piena", "from the market")])


def _woods() -> Record:
    def terrain(pie: int, na: int) -> int:
        return DIRT if (pie <= 9 and 7 <= na <= 8) or (8 <= pie <= 13 and 5 <= na <= 11) else GRASS

    def bandit(name: str, at: Cell, **values: object) -> Record:
        return {"element": f"a{_IDS['Farmer']}", "class": "Bandit", "name": name, "at": at,
                "properties": values}

    random = Random(3)
    clearing = set(product(range(7, 15), range(4, 13))) | set(product(range(8), range(6, 11)))
    trees = [_thing(random.choice(("Pine", "Pine", "Small pine", "Birch", "Bush")), (cell[0], cell[1]))
             for cell in product(range(_SIZE), repeat=2)
             if cell not in clearing and random.random() < (0.4 if max(cell) < 11 or min(cell) < 4 else 0.08)]
    cache = {"id": 0, "name": "Cache", "image": "crate.png", "anchor": [30, 12], "height": 1, "kind": "prop",
             "class": "Treasure", "passable": False, "interactive": True, "properties": {"gold": 40}}
    return _map(_ground(terrain), [
        bandit("chief", (11, 7), kind="chief", habits="greedy", behavior="stand"),
        bandit("lookout", (8, 9), kind="poacher", habits="sleepy,cowardly",
               flees_to=_typed("cell", (13, 11))),
        bandit("robber", (11, 10), kind="robber"),
        {"element": "b0", "name": "hoard", "at": (12, 5),
         "properties": {"gold": 300, "loot": "map", "locked": True, "guard": _typed("object", 1)}},
        {"element": "b0", "at": (9, 5)},
        _thing("Stump", (13, 8)), _thing("Barrel", (13, 5)), *trees,
    ], [
        {"class": "spawn", "name": "from the market", "at": (1, 7)},
        gate("to the market", (0, 7), (1, 1), "market.piena", "from the woods"),
        {"name": "from the lake", "at": (9, 11)},
        gate("to the lake", (9, 12), (1, 1), "lakeside.piena", lakeside.ARRIVAL),
    ], ({"key": "b", "name": "Camp", "elements": [cache]},))


def write(folder: Path, elements: list[Record]) -> None:
    """Writes all of the sample but the village. `elements` are those of the palette."""
    files.write(folder / "sample.piena-project", _PROJECT)
    (folder / "bandits.csv").write_text(_BANDITS, encoding="utf-8")
    files.write(folder / PREFAB, _stall())
    files.write(folder / "market.piena", _market())
    files.write(folder / "woods.piena", _woods())
    lakeside.write(folder, elements, gate("to the woods", (0, 0), (1, 1), "woods.piena", "from the lake"))
