"""The committed starter art keeps the promises of docs/starter-art.md."""

import json
import unittest
from functools import cache
from itertools import product
from pathlib import Path

from PIL import Image

FOLDER = Path(__file__).resolve().parents[2] / "data" / "starter"
ELEMENTS = json.loads((FOLDER / "starter.piena-palette").read_text(encoding="utf-8"))["elements"]
GROUND = [element for element in ELEMENTS if "marks" in element]
TOP, RIGHT, BOTTOM, LEFT = 7, 1, 3, 5


@cache
def picture(name):
    with Image.open(FOLDER / name) as image:
        return image.convert("RGBA")


def cut(element, frame=None):
    x, y, width, height = (frame or element)["rect"]
    return picture(element["image"]).crop((x, y, x + width, y + height))


def corners(element, *places):
    return tuple(element["marks"]["1"][place] for place in places)


def edge_colours(tile, pixels):
    """The mean colour of each quarter of an edge, which evens out the grain."""
    colours = [tile.getpixel(pixel) for pixel in pixels]
    return [sum(colour[channel] for colour in colours[start:start + 8]) / 8
            for start in range(0, 32, 8) for channel in range(3)]


class GroundTest(unittest.TestCase):
    def test_every_tile_covers_exactly_its_diamond(self):
        diamond = bytes(255 * (abs(x + 0.5 - 32) / 32 + abs(y + 0.5 - 16) / 16 < 1)
                        for y in range(32) for x in range(64))
        self.assertEqual(diamond.count(255), 64 * 32 // 2)
        for element in GROUND:
            for frame in element.get("frames", [None]):
                self.assertEqual(cut(element, frame).getchannel("A").tobytes(), diamond, element["id"])

    def test_every_combination_of_corners_has_a_tile(self):
        self.assertEqual({corners(element, TOP, RIGHT, BOTTOM, LEFT) for element in GROUND},
                         set(product(range(1, 6), repeat=4)))

    def test_an_edge_depends_only_on_its_own_two_corners(self):
        upper = [(32 + i, (i + 1) // 2) for i in range(31)] + [(62, 16)]
        edges = {(TOP, RIGHT): upper,
                 (TOP, LEFT): [(63 - x, y) for x, y in upper],
                 (BOTTOM, RIGHT): [(x, 31 - y) for x, y in upper],
                 (BOTTOM, LEFT): [(63 - x, 31 - y) for x, y in upper]}
        for ends, pixels in edges.items():
            first = {}
            for element in GROUND:
                colours = edge_colours(cut(element), pixels)
                expected = first.setdefault(corners(element, *ends), colours)
                self.assertLess(max(abs(a - b) for a, b in zip(colours, expected)), 24, element["id"])


class PiecesTest(unittest.TestCase):
    def test_a_building_is_solid_down_to_the_front_edges_of_its_footprint(self):
        buildings = [element for element in ELEMENTS if element["kind"] == "building"]
        self.assertLessEqual({(2, 2), (3, 2), (4, 3)}, {tuple(element["footprint"]) for element in buildings})
        for element in buildings:
            alpha = (cut(element) if "rect" in element else picture(element["image"])).getchannel("A")
            (x, y), (pie, na) = element["anchor"], element["footprint"]
            for across in range(-32 * na + 1, 32 * pie - 1):
                lowest = max(row for row in range(alpha.height) if alpha.getpixel((x + across, row)) >= 128)
                edge = y + 16 * (pie + na) - abs(across + 0.5 - 32 * (pie - na)) / 2
                self.assertAlmostEqual(lowest + 1, edge, delta=1, msg=element["name"])

    def test_a_turn_moves_walls_slopes_and_footprints_clockwise(self):
        by_id, sides = {element["id"]: element for element in ELEMENTS}, ("ne", "se", "sw", "nw")
        for element in (element for element in ELEMENTS if "turns" in element):
            turned = by_id[element["turns"]]
            with self.subTest(element["name"], id=element["id"]):
                for member in "edges", "joins":
                    self.assertEqual({sides[(sides.index(side) + 1) % 4] for side in element.get(member, ())},
                                     set(turned.get(member, ())))
                self.assertEqual(element.get("footprint", [1, 1])[::-1], turned.get("footprint", [1, 1]))
                slope = element.get("slope", [])
                self.assertEqual(slope[-1:] + slope[:-1], turned.get("slope", []))
                if "open" in element:
                    self.assertEqual(by_id[element["open"]]["turns"], turned["open"])

    def test_a_wall_is_drawn_over_the_whole_edge_that_it_names(self):
        ends = {"ne": ((0, 0), (32, 16)), "se": ((32, 16), (0, 32)),
                "sw": ((0, 32), (-32, 16)), "nw": ((-32, 16), (0, 0))}
        walls = [element for element in ELEMENTS if element.get("piece") == "wall" and element["height"] == 3]
        self.assertEqual({element["set"] for element in walls}, {"Timber", "Stone", "Dungeon"})
        for element in walls:
            alpha, (x, y) = cut(element).getchannel("A"), element["anchor"]
            for edge, share, up in product(element["edges"], (0.05, 0.5, 0.95), (3, 24, 45)):
                across, down = (start + share * (end - start) for start, end in zip(*ends[edge]))
                self.assertEqual(alpha.getpixel((int(x + across), int(y + down - up))), 255, element["id"])

    def test_characters_move_in_eight_directions_within_half_a_cell(self):
        characters = [element for element in ELEMENTS if element["kind"] == "character"]
        self.assertEqual(len(characters), 3)
        for element in characters:
            frames = [cut(element, frame) for frames in element["directions"].values() for frame in frames]
            self.assertEqual(len({frame.tobytes() for frame in frames}), 8 * 9)
            for frame in frames:
                left, top, right, bottom = frame.getchannel("A").point(lambda alpha: alpha // 128).getbbox()
                self.assertLessEqual(right - left, 32)
                self.assertTrue(0 < top and bottom < frame.height, "the frame cuts the body off")


if __name__ == "__main__":
    unittest.main()
