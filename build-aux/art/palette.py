"""Draws the pictures of the starter palette and describes them as elements."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from . import characters, facings, ground, rules, tileset
from .camera import photograph
from .catalogue import CLIFF_ID, PEOPLE, PIECES, Person, Piece
from .files import Record
from .model import Model
from .sheets import SHEETS, SINGLE_PICTURES

FILE_NAME = "starter.piena-palette"

# Saves one picture in a folder, and returns the elements that are cut from it.
Job = Callable[[Path], list[Record]]


def _stem(name: str) -> str:
    return name.lower().replace(" ", "-")


def _ground(folder: Path) -> list[Record]:
    tileset.sheet().save(folder / "ground.png", optimize=True)
    return [tileset.element(tile) for tile in tileset.tiles()]


def _cliff(folder: Path) -> list[Record]:
    ground.cliff().save(folder / "cliff.png", optimize=True)
    return [{"id": CLIFF_ID, "name": "Cliff", "image": "cliff.png", "anchor": [32, 16], "height": 1,
             "kind": "rock", "top": 1}]


def _piece(piece: Piece, folder: Path) -> list[Record]:
    model = Model(piece.id)
    piece.build(model)
    picture = photograph(model, piece.footprint)
    image = f"{_stem(piece.name)}.png"
    picture.image.save(folder / image, optimize=True)
    return [{"id": piece.id, "name": piece.name, "image": image, "anchor": picture.anchor,
             "height": picture.height, **piece.members()}]


def _person(person: Person, folder: Path) -> list[Record]:
    image = f"{_stem(person.name)}.png"
    characters.sheet(person.outfit).save(folder / image, optimize=True)
    width, height = characters.FRAME
    directions = {
        name: [{"rect": [column * width, characters.DIRECTIONS.index(name) * height, width, height], "ms": 80}
               for column in range(characters.WALK_FRAMES + 1)]
        for name in ("n", "ne", "e", "se", "s", "sw", "w", "nw")}
    return [{"id": person.id, "name": person.name, "image": image, "rect": directions["s"][0]["rect"],
             "anchor": characters.ANCHOR, "height": 3, "kind": "character", "directions": directions}]


def jobs() -> dict[str, Job]:
    """Every picture's job, by the name of its file without ".png" or of its group."""
    result: dict[str, Job] = {"ground": _ground, "cliff": _cliff, "shadows": rules.write_shadows}
    result.update({_stem(piece.name): partial(_piece, piece) for piece in PIECES})
    result.update({_stem(person.name): partial(_person, person) for person in PEOPLE})
    for stem, families in SHEETS.items():
        result[stem] = (partial(facings.write_pictures, families) if stem in SINGLE_PICTURES
                        else partial(facings.write_sheet, stem, families))
    return result


def _link_facings(elements: list[Record]) -> list[Record]:
    """Tells the loose pieces of their other facings, and of the sets that they belong to."""
    links = {number: facings.turned_members(family, family.ids.index(number))
             for families in SHEETS.values() for family in families for number in family.drawn_elsewhere}
    return [facings.in_order({**element, **links.get(element["id"], {})}) for element in elements]


def _rank(element: Record) -> tuple[int, int]:
    """First comes one facing of each thing, then the others, and last what only tools choose."""
    is_turned = any(element["id"] in set(family.ids[1:]) - set(family.drawn_elsewhere)
                    for families in SHEETS.values() for family in families)
    return 2 if element.get("tags") else int(is_turned), element["id"]


def document(elements: list[Record]) -> Record:
    return {"format": "piena-palette", "version": 2, "name": "Starter",
            "terrain_sets": [tileset.terrain_set()],
            "rule_sets": rules.rule_sets(),
            "elements": sorted(_link_facings(elements), key=_rank)}
