"""What a bundle offers to a game that changes its map, is large, or is exported again and again."""
import json
import shutil

import numpy as np
from bundles import SCHEMA, Bundle, ExportTest, premultiplied
from harness import cli, copy_sample_project
from PIL import Image


def pictures(bundle):
    """The pixels of each sprite that is in use, by its number."""
    return {number: bundle.sprite(number).tobytes() for number, sprite in enumerate(bundle["sprites"])
            if "unused" not in sprite}


def contains(corners, spot):
    """Whether a convex polygon holds the spot."""
    sides = np.roll(corners, -1, axis=0) - corners
    turns = np.cross(sides, np.subtract(spot, corners))
    return (turns >= 0).all() or (turns <= 0).all()


class Changing(ExportTest):
    def test_objects_block_what_the_ground_does_not(self):
        bundle = self.export()
        blocks = {thing["id"]: {(pie, na) for pie, na, level in thing.get("blocks", ())
                                if level == bundle["floor"][na][pie]} for thing in bundle["objects"]}
        ground = bundle.cells(bundle["ground_walk"])

        def predict(gone):
            taken = set().union(*(cells for number, cells in blocks.items() if number not in gone))
            return {cell: 0 if cell in taken else value for cell, value in ground.items()}

        self.assertEqual(predict([]), bundle.cells(bundle["walk"]))
        things = self.layer("Things")["objects"]
        gone = [thing["id"] for thing in things if blocks.get(thing["id"])][::2]
        self.assertGreater(len(gone), 10)
        things[:] = [thing for thing in things if thing["id"] not in gone]
        after = self.export()
        self.assertEqual(predict(gone), after.cells(after["walk"]))

    def test_a_tag_makes_an_element_spawnable(self):
        self.map["palettes"].append({"key": "b", "elements": [
            {"id": 1, "name": "loot", "image": "crate.png", "passable": False, "tags": ["spawnable"]},
            {"id": 2, "name": "spare", "image": "oak.png"}]})
        bundle = self.export()
        elements = {each["element"]: each for each in bundle["spawnable"]}
        self.assertIn(bundle.named("bakery")["element"], elements)
        self.assertNotIn("spare", elements)
        self.assertEqual(elements["loot"]["blocks"], [[0, 0, 0]])

        self.layer("Things")["objects"].append({"id": 900, "element": "b1", "at": [15, 17]})
        bundle, x, y = self.export(), *bundle.project(15, 17, 0)
        self.assertEqual([(each["sprite"], each["pixel"], each["depth"]) for each in bundle["pieces"]
                          if each.get("object") == 900],
                         [(each["sprite"], [x + each["offset"][0], y + each["offset"][1]],
                           each["depth"] + 1024 * 32) for each in elements["loot"]["pieces"]])

    def test_outlines_and_the_mesh_follow_the_walk_grid(self):
        self.map.update(grid={"cell": [64, 32], "size": [6, 5]}, elevation=[], layers=[
            {"id": 1, "type": "tiles", "rows": [[0, na, "a1*6"] for na in range(5)]},
            {"id": 2, "type": "walk", "rows": [[2, 1, "x x"], [2, 2, "x x"]]}])
        bundle = self.export()
        self.assertEqual(sorted(sorted(each["corners"]) for each in bundle["outlines"]),
                         [[[0, 0], [0, 5], [6, 0], [6, 5]], [[2, 1], [2, 3], [4, 1], [4, 3]]])
        mesh, = bundle["navigation"]["meshes"]
        for (pie, na), value in bundle.cells(bundle["walk"]).items():
            self.assertEqual(any(contains(np.array(mesh["vertices"])[polygon], (pie + 0.5, na + 0.5))
                                 for polygon in mesh["polygons"]), value == 1)


class Again(ExportTest):
    def test_a_small_edit_keeps_numbers_and_the_origin(self):
        before = self.export()
        known, lines = pictures(before), set((self.out / "map.json").read_text().splitlines())
        things = self.layer("Things")["objects"]
        things[:] = [thing for thing in things if thing.get("name") != "mill"]
        oak = next(thing["id"] for thing in before["objects"] if thing["element"] == "Oak")
        next(thing for thing in things if thing["id"] == oak).update(at=[0, 0], z=3)
        self.layer("Ground")["rows"].append([0, 0, "a15"])
        after = self.export()
        SCHEMA.validate(after.data)
        self.assertEqual(after["picture"]["origin"], before["picture"]["origin"])
        self.assertLess(after["picture"]["art"]["pixel"][1], 0)
        kept = {number: pixels for number, pixels in pictures(after).items() if pixels in known.values()}
        self.assertEqual(kept, {number: known[number] for number in kept})
        self.assertLess(len(kept), len(known))
        self.assertLess(len(set((self.out / "map.json").read_text().splitlines()) - lines), len(lines) / 20)

        # The part of the picture that the tree does not stick out of.
        after.data["pieces"] = [piece for piece in after["pieces"] if piece["pixel"][1] >= 0]
        self.assert_same_pixels(after.draw()[200:], premultiplied(self.render())[200 - after.size[1]:])

    def test_notes_that_make_no_sense_are_passed_over(self):
        self.export()
        listed = json.loads((self.out / "export-files.json").read_text())
        notes = listed["notes"]
        notes["atlas"] = [" ".join([*line.split()[:4], "0", "0", *line.split()[6:]])
                          for line in notes["atlas"]]
        notes["atlas"] += ["", "x 0 0 0 0 0 9 9", "x -1 9 9 0 0 9 9"]
        notes.update(sprites=notes["sprites"][:1] * 9, corner=["left"])
        (self.out / "export-files.json").write_text(json.dumps(listed))
        self.assert_same_pixels(self.export().draw(), premultiplied(self.render()))

    def test_the_maps_of_a_project_share_an_atlas(self):
        def export(status=0):
            cli("export", *village.parent.glob("*.piena-project"), self.out, "--no-player", status=status)
            return {name: Bundle(self.out / name) for name in ("village", "market")}

        village = copy_sample_project(self.folder / "game")
        bundles = export()
        self.assertEqual(list(self.out.rglob("atlas*")), [self.out / "atlas-0.png"])
        rects = [{tuple(sprite["rect"]) for sprite in bundle["sprites"]} for bundle in bundles.values()]
        self.assertGreater(len(rects[0] & rects[1]), 20)
        drawn = {name: bundle.draw() for name, bundle in bundles.items()}
        cli("render", village.with_name("market.piena"), self.folder / "market.png")
        self.assert_same_pixels(drawn["market"], premultiplied(Image.open(self.folder / "market.png")))

        # The broken map's earlier bundle keeps its sprites, while the other's change.
        village.write_text("<<<<<<<")
        Image.open(village.parent / "crate.png").rotate(180).save(village.parent / "crate.png")
        self.assert_same_pixels(export(status=1)["village"].draw(), drawn["village"])

        filled = np.count_nonzero(premultiplied(Image.open(self.out / "atlas-0.png")))
        shutil.copy(village.with_name("market.piena"), village)
        export()
        self.assertLess(np.count_nonzero(premultiplied(Image.open(self.out / "atlas-0.png"))), filled)


class Large(ExportTest):
    def test_chunks_list_each_piece_once_within_their_box(self):
        self.map["grid"]["size"] = [130, 130]
        self.layer("Things")["objects"].append({"id": 900, "element": "a31", "at": [95, 63]})
        bundle = self.export(player=False)
        SCHEMA.validate({**bundle.data, "below": [], **dict.fromkeys(
            ("walk", "ground_walk", "kind", "elevation", "floor"), [])})
        self.assertIn("navigation", json.loads((self.out / bundle["shapes"]).read_text()))
        self.assertEqual(sorted(sum((chunk["pieces"] for chunk in bundle["chunks"]), [])),
                         list(range(len(bundle["pieces"]))))
        for chunk in bundle["chunks"]:
            for piece in (bundle["pieces"][position] for position in chunk["pieces"]):
                corner = np.subtract(piece["pixel"], chunk["pixel"])
                size = bundle["sprites"][piece["sprite"]]["rect"][2:]
                self.assertTrue((corner >= 0).all() and (corner + size <= chunk["size"]).all())

    def test_the_atlas_of_a_large_footprint_grows_with_its_area(self):
        art = np.random.default_rng(1).integers(0, 256, (800, 1280, 4), np.uint8)
        art[..., 3] = 255
        Image.fromarray(art).save(self.path.parent / "castle.png", compress_level=0)
        self.map["palettes"].append({"key": "b", "elements": [
            {"id": 0, "name": "castle", "image": "castle.png", "footprint": [20, 20], "passable": False}]})
        self.map.update(elevation=[], layers=[{"id": 1, "type": "objects", "sort": "depth", "objects": [
            {"id": 1, "element": "b0", "at": [0, 0]}]}])
        bundle = self.export(player=False)
        # Slanting cuts and padding cost a constant factor.
        self.assertLess(sum(np.prod(atlas["size"]) for atlas in bundle["atlases"]), 4 * 800 * 1280)
        self.assert_same_pixels(bundle.draw(), premultiplied(self.render()))
