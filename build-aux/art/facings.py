"""Things that are drawn in several facings, and the sheets that hold their pictures."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image

from .camera import Picture
from .files import Record

_COMPASS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_COLUMNS = 8
# The order in which the editor writes an element's members.
_ORDER = ("id", "name", "image", "rect", "anchor", "footprint", "height", "kind", "class", "passable",
          "exceptions",
          "top", "slope", "interactive", "tags", "weight", "cliff", "turns", "open", "edges", "set", "piece",
          "joins",
          "faces", "marks", "frames", "directions")


@dataclass(frozen=True)
class Family:
    """One thing in each of its facings. The members that have a direction are given for the first."""
    ids: tuple[int, ...]  # one for each quarter turn, until it looks the same again
    name: str
    draw: Callable[[int], Picture]  # from the number of quarter turns
    members: Record = field(default_factory=dict)
    drawn_elsewhere: tuple[int, ...] = ()  # the ids of loose pieces, which have pictures of their own
    first_only: Record = field(default_factory=dict)  # members that the other facings lack


def turn_directions(names: tuple[str, ...], quarters: int) -> tuple[str, ...]:
    return tuple(sorted((_COMPASS[(_COMPASS.index(name) + 2 * quarters) % 8] for name in names),
                        key=_COMPASS.index))


def _turn_once(members: Record) -> Record:
    pie, na = members.get("footprint") or (1, 1)
    rules: dict[str, Callable[[Any], Any]] = {
        "footprint": lambda size: size[::-1],
        "exceptions": lambda cells: tuple((na - 1 - row, column) for column, row in cells),
        "top": lambda top: top if isinstance(top, int) else tuple(
            top[(na - 1 - column) * pie + row] for row in range(pie) for column in range(na)),
        "slope": lambda levels: levels[-1:] + levels[:-1],
        "open": lambda first: first + 1,
        **{name: lambda names: turn_directions(names, 1) for name in ("edges", "joins", "faces")}}
    return {name: rules[name](value) if name in rules and value is not None else value
            for name, value in members.items()}


def turned_members(family: Family, quarters: int) -> Record:
    """What the element of one facing says, apart from its picture."""
    members = family.members if quarters else {**family.members, **family.first_only}
    for _ in range(quarters):
        members = _turn_once(members)
    return {**members, "turns": family.ids[(quarters + 1) % len(family.ids)] if len(family.ids) > 1 else None}


def in_order(element: Record) -> Record:
    return {name: element[name] for name in _ORDER if name in element}


def _thin_out(image: Image.Image) -> Image.Image:
    """Rounds colours to six bits a channel, which the eye does not see, for a smaller file."""
    *colours, alpha = image.split()
    return Image.merge("RGBA", [*(channel.point(lambda value: min(value + 2, 255) & 252)
                                  for channel in colours), alpha])


def _draw(families: tuple[Family, ...]) -> list[tuple[Family, int, Picture]]:
    return [(family, quarters, family.draw(quarters)) for family in families
            for quarters, number in enumerate(family.ids) if number not in family.drawn_elsewhere]


def _element(family: Family, quarters: int, picture: Picture, place: Record) -> Record:
    return in_order({"id": family.ids[quarters], "name": family.name, "anchor": picture.anchor,
                     "height": picture.height, **place, **turned_members(family, quarters)})


def write_pictures(families: tuple[Family, ...], folder: Path) -> list[Record]:
    """Draws each facing into a file of its own, and returns their elements."""
    elements = []
    for family, quarters, picture in _draw(families):
        name = "-".join([*re.findall("[a-z]+", family.name.lower()), f"{quarters}.png"])
        _thin_out(picture.image).save(folder / name, optimize=True)
        elements.append(_element(family, quarters, picture, {"image": name}))
    return elements


def write_sheet(stem: str, families: tuple[Family, ...], folder: Path) -> list[Record]:
    """Draws the families onto one sheet, and returns their elements.

    The sheet is a grid of equal frames, as Tiled before 1.9 can show no other parts of a picture.
    """
    drawn, elements = _draw(families), []
    width, height = (max(picture.image.size[axis] for _, _, picture in drawn) for axis in (0, 1))
    columns = min(_COLUMNS, len(drawn))
    sheet = Image.new("RGBA", (columns * width, -(-len(drawn) // columns) * height))
    for slot, (family, quarters, picture) in enumerate(drawn):
        x, y = slot % columns * width, slot // columns * height
        left, top = (width - picture.image.width) // 2, (height - picture.image.height) // 2
        sheet.paste(picture.image, (x + left, y + top))
        elements.append(_element(family, quarters, picture, {
            "image": f"{stem}.png", "rect": (x, y, width, height),
            "anchor": (picture.anchor[0] + left, picture.anchor[1] + top)}))
    _thin_out(sheet).save(folder / f"{stem}.png", optimize=True)
    return elements
