"""The list of loose pieces. Maps refer to an element by its id, so an id never changes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from . import buildings, plants, props, structures
from .characters import Outfit
from .files import Record
from .model import Model


@dataclass(frozen=True)
class Piece:
    id: int
    name: str
    kind: str
    build: Callable[[Model], None]
    footprint: tuple[int, int] = (1, 1)
    passable: bool = False
    exceptions: tuple[tuple[int, int], ...] = ()
    top: int | tuple[int, ...] | None = None
    interactive: bool = False

    def members(self) -> Record:
        """What its element says, apart from its picture."""
        return {"footprint": self.footprint if self.footprint != (1, 1) else None, "kind": self.kind,
                "passable": None if self.passable else False, "exceptions": self.exceptions or None,
                "top": self.top, "interactive": self.interactive or None}


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    outfit: Outfit


CLIFF_ID = 29

PIECES = (
    Piece(30, "Cottage", "building", buildings.cottage, (2, 2), interactive=True),
    Piece(31, "House", "building", partial(buildings.house, tiles="#d8653f", walls="#f6ecd6", trim="#4a7cab"),
          (3, 2), interactive=True),
    Piece(32, "Farmhouse", "building",
          partial(buildings.house, tiles="#5a9484", walls="#f4d9a0", trim="#a8503a"), (3, 2),
          interactive=True),
    Piece(33, "Inn", "building", buildings.inn, (4, 3), interactive=True),
    Piece(34, "Mill", "building", buildings.mill, (2, 2), interactive=True),
    Piece(35, "Stall", "building", partial(buildings.stall, cloth="#d0483e"), (2, 1)),
    Piece(36, "Well", "prop", props.well, interactive=True),
    Piece(40, "Oak", "tree", plants.oak),
    Piece(41, "Maple", "tree", partial(plants.oak, tones=plants.AUTUMN)),
    Piece(42, "Birch", "tree", plants.birch),
    Piece(43, "Pine", "tree", partial(plants.pine, height=108)),
    Piece(44, "Small pine", "tree", partial(plants.pine, height=72)),
    Piece(45, "Apple tree", "tree", partial(plants.orchard_tree, tones=plants.GREEN, fruit="#e84434")),
    Piece(46, "Cherry tree", "tree", partial(plants.orchard_tree, tones=plants.BLOSSOM, fruit="#fff2f4")),
    Piece(47, "Stump", "tree", plants.stump),
    Piece(50, "Bush", "plant", plants.bush),
    Piece(51, "Rose bush", "plant", partial(plants.bush, bloom="#f4688c")),
    Piece(52, "Poppies", "plant", partial(plants.flowers, petals=("#e8443a", "#f47a48")), passable=True),
    Piece(53, "Daisies", "plant", partial(plants.flowers, petals=("#ffffff", "#ffe680")), passable=True),
    Piece(54, "Violets", "plant", partial(plants.flowers, petals=("#8a72e4", "#c0a4f6")), passable=True),
    Piece(55, "Tall grass", "plant", plants.tall_grass, passable=True),
    Piece(56, "Reeds", "plant", plants.reeds),
    Piece(57, "Water lilies", "plant", plants.lilies),
    Piece(58, "Wheat", "plant", plants.wheat),
    Piece(59, "Cabbages", "plant", partial(plants.vegetables, pumpkins=False)),
    Piece(60, "Pumpkins", "plant", partial(plants.vegetables, pumpkins=True)),
    Piece(62, "Boulder", "rock", partial(props.rocks, stones=((15, 15, 16), (23, 26, 6)))),
    Piece(63, "Rocks", "rock", partial(props.rocks, stones=((12, 13, 10), (23, 14, 6.5), (16, 24, 5.5)))),
    Piece(64, "Pebbles", "rock", partial(props.rocks, stones=((10, 14, 3.6), (21, 11, 2.6), (19, 22, 3))),
          passable=True),
    Piece(66, "Fence", "fence", partial(structures.fence, arms=((-1, 0), (1, 0)))),
    Piece(67, "Back corner", "fence", partial(structures.fence, arms=((1, 0), (0, 1)))),
    Piece(68, "Side corner", "fence", partial(structures.fence, arms=((1, 0), (0, -1)))),
    Piece(69, "Front corner", "fence", partial(structures.fence, arms=((-1, 0), (0, -1)))),
    Piece(70, "Post", "fence", partial(structures.fence, arms=())),
    Piece(71, "Wall", "wall", structures.wall, (5, 1)),
    Piece(72, "Arch", "wall", structures.arch, (3, 1), exceptions=((1, 0),)),
    Piece(73, "Bridge", "bridge", structures.bridge, (5, 1), passable=True, top=1),
    Piece(74, "Stairs", "stairs", partial(structures.stairs, cells=2), (1, 2), passable=True, top=(2, 1)),
    Piece(75, "Steps", "stairs", partial(structures.stairs, cells=1), passable=True, top=1),
    Piece(80, "Crate", "prop", props.crate),
    Piece(81, "Barrel", "prop", props.barrel),
    Piece(82, "Lamp", "prop", props.lamp),
    Piece(83, "Bench", "prop", props.bench),
    Piece(84, "Sign", "prop", props.sign, interactive=True),
    Piece(85, "Haystack", "prop", props.haystack),
    Piece(86, "Boat", "prop", props.boat, (2, 1)),
    Piece(87, "Portal", "prop", props.portal, passable=True),
)

PEOPLE = (
    Person(90, "Traveler", Outfit("#3f7cd0", "#d8c8a0", "#7a4826", "#f6c8a0", pack=True)),
    Person(91, "Farmer", Outfit("#e8e0c8", "#55704a", "#40302a", "#c48c62", hat=True)),
    Person(92, "Villager", Outfit("#d85868", "#8c4068", "#e8a844", "#f8d0ac", skirt=True)),
)
