"""The list of what is drawn onto sheets: wall sets, roof sets, floors, furniture, slopes, and the other
facings of the loose pieces. Maps refer to an element by its id, so an id never changes."""

from collections.abc import Callable
from functools import partial

from . import buildings, floors, furniture, roofs, structures, walls
from .camera import Picture, photograph, photograph_indoors, photograph_joining
from .catalogue import PIECES
from .facings import Family, turn_directions
from .files import Record
from .materials import Material
from .model import Model

Build = Callable[[Model], None]
Camera = Callable[[Model, tuple[int, int]], Picture]

_LOOSE = {piece.name: piece for piece in PIECES}
# Tools choose these, so they come late in the palette.
_BY_TOOLS = {"tags": ["automatic"]}


def _draw(seed: int, build: Build, footprint: tuple[int, int], camera: Camera, quarters: int) -> Picture:
    model = Model(seed)
    with model.turned(quarters, footprint):
        build(model)
    return camera(model, (footprint[1], footprint[0]) if quarters % 2 else footprint)


def _family(first: int, name: str, build: Build, camera: Camera, members: Record, facings: int = 4) -> Family:
    draw = partial(_draw, first, build, members.get("footprint", (1, 1)), camera)
    return Family(tuple(range(first, first + facings)), name, draw, {"passable": False, **members})


def _opening(first: int, name: str, build: Callable[..., None], camera: Camera,
             members: Record) -> tuple[Family, Family]:
    """Something that opens, and from four ids on, how it then looks."""
    opened = {member: members.get(member) for member in ("height", "kind", "edges") if member in members}
    passable = None if members.get("class") == "door" else False
    state = "pulled" if members.get("class") == "lever" else "open"
    return (_family(first, name, partial(build, is_open=False), camera, {**members, "open": first + 4}),
            _family(first + 4, f"{name}, {state}", partial(build, is_open=True), camera,
                    {**opened, "passable": passable, **_BY_TOOLS}))


def _floor(first: int, name: str, material: Material, facings: int, wall_set: str | None = None) -> Family:
    """A wall set has one floor, so only the first facing belongs to it."""
    return Family(tuple(range(first, first + facings)), name, partial(floors.tile, material),
                  {"kind": "floor"},
                  first_only={"set": wall_set, "piece": "floor"} if wall_set else {})


def _wall_set(first: int, name: str, style: walls.Style) -> tuple[Family, ...]:
    def members(piece: str, **more: object) -> Record:
        return {"height": walls.STOREY, "kind": piece, "edges": ("sw",), "set": name, "piece": piece, **more}

    def family(offset: int, what: str, build: Callable[..., None], given: Record) -> Family:
        return _family(first + offset, f"{name} {what}", partial(build, style=style), photograph_joining,
                       given)

    def door(offset: int, what: str, build: Callable[..., None], weight: float | None) -> tuple[Family,
                                                                                                Family]:
        return _opening(first + offset, f"{name} {what}", partial(build, style=style), photograph_joining,
                        {**members("door", weight=weight), "class": "door"})

    is_dungeon = style is walls.DUNGEON
    return (family(0, "wall", walls.straight, members("wall")),
            family(4, "corner", walls.corner, members("wall", edges=("sw", "nw"), **_BY_TOOLS)),
            family(8, "window", walls.barred_window if is_dungeon else walls.window, members("window")),
            *door(12, "door", walls.door, None),
            family(20, "doorway", walls.doorway, members("door", passable=None, weight=0)),
            *(door(24, "porch door", walls.porch_door, 0) if style is walls.STONE else ()),
            *(door(24, "portcullis", walls.portcullis, 0) if is_dungeon else ()),
            *([family(32, "wall with torch", walls.torch, members("wall", weight=0.2))]
              if is_dungeon else []))


def _roof_set(first: int, name: str, colour: str) -> tuple[Family, ...]:
    def slope(faces: tuple[str, ...], quarters: int) -> Picture:
        # Tiles lie by the cell and not by the piece, so each facing is built anew.
        return _draw(first, partial(roofs.slope, faces=turn_directions(faces, quarters), colour=colour),
                     (1, 1),
                     photograph_joining, 0)

    common = {"kind": "roof", "passable": False, "set": name, "piece": "roof"}
    families = [_family(first, f"{name}, flat", partial(roofs.flat, colour=colour), photograph_joining,
                        {**common, "height": 0.25}, 1)]
    left = roofs.shapes()
    left.sort(key=lambda faces: faces != ("sw",))
    while left:
        faces, ring = left[0], {turn_directions(left[0], quarters) for quarters in range(4)}
        is_ridge = {"ne", "sw"} <= set(faces) or {"nw", "se"} <= set(faces)
        start = families[-1].ids[-1] + 1
        members = {**common, "height": roofs.RISE / (1 + is_ridge), "faces": faces}
        families.append(Family(tuple(range(start, start + len(ring))), name, partial(slope, faces),
                               members if faces == ("sw",) else {**members, **_BY_TOOLS}))
        left = [other for other in left if other not in ring]
    for number, faces in enumerate(((), ("se",), ("nw",), ("se", "nw"))):
        members = {**common, "height": roofs.RISE / (1 + (len(faces) == 2)), "piece": "gable",
                   "edges": ("sw",), "faces": faces or None, **_BY_TOOLS}
        families.append(_family(first + 48 + 4 * number, f"{name}, gable",
                                partial(roofs.gable, faces=faces, colour=colour), photograph_joining,
                                members))
    return tuple(families)


def _slope(first: int, name: str, levels: tuple[int, ...], cover: Material) -> Family:
    def draw(quarters: int) -> Picture:
        turned = levels[4 - quarters:] + levels[:4 - quarters]
        return _draw(first, partial(floors.slope, levels=turned, cover=cover), (1, 1), photograph_joining, 0)

    return Family(tuple(range(first, first + 4)), name, draw, {"height": 1, "kind": "slope", "slope": levels})


def _turned(name: str, ids: tuple[int, ...], rear: Build | None = None, **more: object) -> Family:
    """The loose piece `name`, whose next facings have `ids`."""
    piece = _LOOSE[name]

    def build(model: Model) -> None:
        piece.build(model)
        if rear:
            rear(model)

    return Family((piece.id, *ids), name, partial(_draw, piece.id, build, piece.footprint, photograph),
                  {**piece.members(), **more}, tuple(number for number in (piece.id, *ids) if number < 100))


def _furniture(first: int, name: str, build: Build, facings: int = 4, **more: object) -> Family:
    return _family(first, name, build, photograph_indoors, {"kind": "furniture", **more}, facings)


def _fence(*joins: str) -> Record:
    return {"kind": "fence", "set": "Fence", "piece": "wall", "joins": joins or None}


def _fence_piece(first: int, name: str, joins: tuple[str, ...], facings: int) -> Family:
    build = partial(structures.fence, arms=tuple(roofs.STEPS[join] for join in joins))
    return _family(first, name, build, photograph, {**_fence(*joins), **_BY_TOOLS}, facings)


_SLATE, _TILE = "#5f80ab", "#d8653f"
_PICKETS = {"height": 1.25, "kind": "fence", "edges": ("sw",), "set": "Picket fence"}
_FLIGHT = {"footprint": (1, 2), "height": walls.STOREY, "kind": "stairs", "passable": None,
           "slope": (walls.STOREY, walls.STOREY, 0, 0)}

# Those of the groups below whose pictures differ too much in size to share a sheet.
SINGLE_PICTURES = {"furniture", "dormers", "turned-buildings", "turned-props"}

SHEETS: dict[str, tuple[Family, ...]] = {
    "walls": (*_wall_set(720, "Timber", walls.TIMBERED), *_wall_set(760, "Stone", walls.STONE),
              *_wall_set(800, "Dungeon", walls.DUNGEON)),
    "fences": (
        _family(840, "Picket fence", walls.picket_fence, photograph_joining, {**_PICKETS, "piece": "wall"}),
        *_opening(844, "Picket gate", walls.picket_gate, photograph_joining,
                  {**_PICKETS, "piece": "door", "class": "door"}),
        *_opening(852, "Gate", structures.fence_gate, photograph,
                  {**_fence("se", "nw"), "piece": "door", "class": "door"}),
        _turned("Fence", (860,), **_fence("se", "nw")),
        _turned("Back corner", (861, 69, 68), **_fence("se", "sw")),
        _turned("Post", (), **_fence()),
        _fence_piece(862, "Fence end", ("se",), 4),
        _fence_piece(866, "Fence junction", ("se", "sw", "nw"), 4),
        _fence_piece(870, "Fence crossing", ("ne", "se", "sw", "nw"), 1)),
    "floors": (
        _floor(880, "Boards", floors.boards, 2, "Timber"),
        _floor(882, "Flagstones", floors.FLAGSTONES, 2, "Stone"),
        _floor(884, "Dungeon floor", floors.DUNGEON_SLABS, 2, "Dungeon"),
        _floor(886, "Checkered tiles", floors.chequers, 1), _floor(887, "Carpet", floors.carpet, 1)),
    "slopes": (
        _slope(900, "Grass slope", (1, 1, 0, 0), floors.turf),
        _slope(904, "Grass slope, outer corner", (1, 0, 0, 0), floors.turf),
        _slope(908, "Grass slope, inner corner", (1, 1, 0, 1), floors.turf),
        _slope(912, "Paved ramp", (1, 1, 0, 0), floors.FLAGSTONES)),
    "furniture": (
        _furniture(920, "Staircase", partial(furniture.staircase, is_stone=False), 4, **_FLIGHT),
        _furniture(924, "Stone staircase", partial(furniture.staircase, is_stone=True), 4, **_FLIGHT),
        _furniture(928, "Bed", furniture.bed, footprint=(1, 2)),
        _furniture(932, "Long table", furniture.long_table, 2, footprint=(2, 1), height=1),
        _furniture(934, "Table", furniture.table, 1, height=1),
        _furniture(935, "Potted plant", furniture.potted_plant, 1),
        _furniture(936, "Chair", furniture.chair), _furniture(940, "Counter", furniture.counter, height=1.25),
        _furniture(944, "Shelves", furniture.shelves), _furniture(948, "Wardrobe", furniture.wardrobe),
        _furniture(952, "Fireplace", furniture.fireplace), _furniture(956, "Keg", furniture.keg),
        *_opening(960, "Chest", furniture.chest, photograph_indoors,
                  {"kind": "furniture", "interactive": True}),
        *_opening(968, "Lever", furniture.lever, photograph_indoors, {"kind": "prop", "class": "lever"}),
        _furniture(976, "Brazier", furniture.brazier, 1)),
    "roofs": (*_roof_set(1000, "Slate roof", _SLATE), *_roof_set(1070, "Tile roof", _TILE),
              _family(1140, "Chimney", roofs.chimney, photograph_joining, {"kind": "roof"}, 1)),
    "dormers": tuple(_family(first, name, partial(roofs.dormer, colour=colour), photograph_joining,
                             {"kind": "roof", "height": 0.5})
                     for first, name,
                     colour in ((1141, "Slate dormer", _SLATE), (1145, "Tile dormer", _TILE))),
    "turned-buildings": (
        _turned("Cottage", (1150, 1151, 1152), buildings.cottage_rear),
        _turned("House", (1153, 1154, 1155), partial(buildings.house_rear, trim="#4a7cab")),
        _turned("Farmhouse", (1156, 1157, 1158), partial(buildings.house_rear, trim="#a8503a")),
        _turned("Inn", (1159, 1160, 1161), buildings.inn_rear),
        _turned("Mill", (1162, 1163, 1164), buildings.mill_rear), _turned("Stall", (1165, 1166, 1167))),
    "turned-props": (
        _turned("Well", (1170,)), _turned("Wall", (1171,)), _turned("Arch", (1172, 1189, 1190)),
        _turned("Bridge", (1173,)),
        _turned("Stairs", (1174, 1175, 1176)), _turned("Steps", (1177, 1178, 1179)),
        _turned("Bench", (1180, 1181, 1182)), _turned("Sign", (1183, 1184, 1185)),
        _turned("Boat", (1186, 1187, 1188))),
}
