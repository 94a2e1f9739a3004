"""Which ground tiles exist, with their elements and their places on the sheets."""

from dataclasses import dataclass
from itertools import combinations, product

from PIL import Image

from . import ground
from .catalogue import CLIFF_ID
from .files import Record
from .ground import DIRT, GRASS, HEIGHT, ROAD, SAND, WATER, WATER_FRAMES, WIDTH, Corners

NAMES = ("Grass", "Dirt", "Road", "Sand", "Water")
COLOURS = ("#5a9e3c", "#a98253", "#b2ada0", "#e6d096", "#3490bc")
# For each terrain, the weight of every variant and the colour of its blossoms.
_VARIANTS: tuple[tuple[tuple[float, str | None], ...], ...] = (
    ((1, None), (1, None), (1, None), (1, None), (0.2, "#fdfbee"), (0.2, "#fbe060")),
    ((1, None), (1, None), (0.5, None)),
    ((1, None), (1, None), (0.5, None)),
    ((1, None), (1, None), (0.5, None)),
    ((1, None), (1, None), (0.5, None)),
)
_MEETINGS = [meeting for count in (2, 3, 4) for meeting in combinations(range(len(NAMES)), count)]
_FIRST_TRANSITION = 100
_COLUMNS = 28


@dataclass(frozen=True)
class Tile:
    id: int
    corners: Corners
    variant: int
    slot: int
    weight: float = 1
    blossoms: str | None = None

    @property
    def frames(self) -> int:
        return WATER_FRAMES if set(self.corners) == {WATER} else 1

    def rect(self, frame: int = 0) -> list[int]:
        row, column = divmod(self.slot + frame, _COLUMNS)
        return [column * WIDTH, row * HEIGHT, WIDTH, HEIGHT]


def tiles() -> list[Tile]:
    result: list[Tile] = []
    slot = 0
    for terrain, variants in enumerate(_VARIANTS):
        for variant, (weight, blossoms) in enumerate(variants):
            result.append(Tile(len(result), (terrain,) * 4, variant, slot, weight, blossoms))
            slot += result[-1].frames
    slot += -slot % _COLUMNS
    mixed = [(a, b, c, d) for meeting in _MEETINGS for a, b, c, d in product(meeting, repeat=4)
             if len({a, b, c, d}) == len(meeting)]
    return result + [Tile(_FIRST_TRANSITION + i, corners, 0, slot + i) for i, corners in enumerate(mixed)]


def sheet() -> Image.Image:
    result = Image.new("RGBA", (_COLUMNS * WIDTH, tiles()[-1].rect()[1] + HEIGHT))
    for tile in tiles():
        for frame in range(tile.frames):
            x, y = tile.rect(frame)[:2]
            result.paste(ground.tile(tile.corners, tile.variant, frame, tile.blossoms), (x, y))
    return result


def element(tile: Tile) -> Record:
    first, *others = (NAMES[terrain] for terrain in sorted(set(tile.corners)))
    name = " and ".join([first] + [other.lower() for other in others]) if len(others) < 2 else "Junction"
    # A tile is of the terrain that has most corners; in a tie, water and then the made ground win.
    main = max((WATER, ROAD, DIRT, SAND, GRASS), key=tile.corners.count)
    top, right, bottom, left = (terrain + 1 for terrain in tile.corners)
    frames = [{"rect": tile.rect(frame), "ms": 200} for frame in range(tile.frames)]
    return {
        "id": tile.id,
        "name": name,
        "image": "ground.png",
        "rect": tile.rect(),
        "height": 0,
        "kind": NAMES[main].lower(),
        "passable": False if main == WATER else None,
        "tags": ["transition"] if others else None,
        "weight": tile.weight if tile.weight != 1 else None,
        "cliff": CLIFF_ID,
        "marks": {"1": [0, right, 0, bottom, 0, left, 0, top]},
        "frames": frames if len(frames) > 1 else None,
    }


def terrain_set() -> Record:
    terrains = [{"name": name, "color": COLOURS[terrain],
                 "element": next(tile.id for tile in tiles() if set(tile.corners) == {terrain})}
                for terrain, name in enumerate(NAMES)]
    return {"id": 1, "name": "Ground", "type": "corner", "terrains": terrains}
