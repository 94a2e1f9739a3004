"""What a bundle says and shows, against `piena-cli render` and `probe`."""
import json

import numpy as np
from bundles import SCHEMA, ExportTest, premultiplied
from PIL import Image

# The sample's layers that are not flat ground.
STANDING = ["Things", "Upstairs", "Roof"]


class Pictures(ExportTest):
    def check_against_render(self, bundle):
        self.assert_same_pixels(bundle.draw(), premultiplied(self.render()))

    def test_both_forms_of_the_sample_draw_as_rendered(self):
        for form in ("tiles", "baked"):
            bundle = self.export(form=form)
            SCHEMA.validate(bundle.data)
            self.check_against_render(bundle)
            self.assertEqual("cells" in bundle["below"][0], form == "tiles")

    def test_slices_reassemble_to_the_render_exactly(self):
        bundle = self.export(form="baked", slice_width=300, slice_height=200, vertical="up", first_index=1,
                             slice_name="{row:2}-{column}", omit_layers=STANDING)
        wanted = self.render(*(f"--hide-layer={name}" for name in STANDING))
        whole = Image.new("RGBA", wanted.size)
        for file in self.out.glob("[0-9]*.png"):
            row, column = map(int, file.stem.split("-"))
            with Image.open(file) as picture:
                whole.paste(picture, ((column - 1) * 300, whole.height - (row - 1) * 200 - picture.height))
        self.assertTrue((self.out / "01-1.png").exists())
        self.assertEqual(bundle.size, wanted.size)
        self.assertTrue(whole.tobytes() == wanted.tobytes())

    def test_the_convention_of_painted_games(self):
        bundle = self.export("--preset=2.5d")
        with Image.open(self.out / "1_1.jpg") as corner, Image.open(self.out / "preview.jpg") as preview:
            self.assertEqual((corner.format, corner.size), ("JPEG", (256, 256)))
            self.assertAlmostEqual(max(preview.size), 512, delta=1)
        column, row = bundle.named("bakery")["index"]
        self.assertEqual(bundle["walk"][row][column], 1)
        column, start_row = bundle["start"]["index"]
        self.assertEqual(bundle["walk"][start_row][column], 0)
        self.assertLess(start_row, row)
        self.assertLess(np.abs(bundle.draw() - premultiplied(self.render()))[..., :3].mean(), 3)

    def test_odd_cells_flips_tints_backgrounds_and_roofs(self):
        self.map["grid"] = {"cell": [63, 31], "shape": "staggered", "size": [9, 14]}
        self.map["elevation"] = [[4, 0, "1 2 1"], [5, 1, "3"]]
        self.map["layers"] = [
            {"id": 1, "type": "image", "name": "Sky", "image": "inn.png", "offset": [-90, -70],
             "opacity": 0.5},
            {"id": 2, "type": "tiles", "name": "Ground",
             "rows": [[4, na, "a1 a2:h a15 a3:v"] for na in range(-2, 3)]},
            {"id": 3, "type": "tiles", "name": "Paths", "offset": [3, 1], "rows": [[4, 0, "a7*3"]]},
            {"id": 4, "type": "objects", "name": "Things", "sort": "depth", "objects": [
                {"id": 1, "element": "a31:h", "at": [7, -3]},
                {"id": 2, "element": "a91", "at": [6.5, 2.25]}]},
            {"id": 5, "type": "tiles", "name": "Roof", "opacity": 0.7, "rows": [[6, -1, "a1 a2"]]},
            {"id": 6, "type": "image", "name": "Cloud", "image": "oak.png", "offset": [200, 50]},
        ]
        for settings in ({"atlas_size": 128, "slice_width": 100}, {"form": "baked"},
                         {"grid_rows": "diamond", "grid_format": "csv", "vertical": "up"}):
            bundle = self.export(**settings)
            SCHEMA.validate(bundle.data)
            self.check_against_render(bundle)
            self.assertEqual([layer["name"] for layer in bundle["above"]], ["Roof", "Cloud"])

    def test_every_frame_of_a_cut_and_mirrored_building(self):
        sheet = np.random.default_rng(1).integers(0, 256, (100, 256, 4), np.uint8)
        sheet[..., 3] = 255
        sheet[:30, :128], sheet[:, :40], sheet[60:, 200:] = 0, 0, 0
        Image.fromarray(sheet).save(self.path.parent / "sheet.png")
        frames = [{"rect": [x, 0, 128, 100], "ms": 100 + x} for x in (0, 128)]
        element = {"id": 0, "image": "sheet.png", "rect": frames[0]["rect"], "footprint": [3, 1],
                   "frames": frames}
        self.map["palettes"].append({"key": "b", "elements": [element]})
        self.layer("Things")["objects"] = [{"id": 900, "element": "b0:h", "at": [15, 15]}]
        self.layer("Ground")["rows"] = [[0, na, "a1*32"] for na in range(32)]
        bundle = self.export()
        self.assertEqual({(first["ms"], second["ms"]) for first, second in bundle["animations"]},
                         {(100, 228)})
        for number in (0, 1):
            self.assert_same_pixels(bundle.draw(number), premultiplied(self.render()))
            frames.reverse()

    def test_water_keeps_moving_in_baked_ground(self):
        tiles = self.export(form="tiles")
        wanted = [tiles.draw(time=time) for time in (250, 1050)]
        baked = self.export(form="baked")
        self.assertTrue((wanted[0] != wanted[1]).any())
        for time, picture in zip((250, 1050), wanted):
            self.assert_same_pixels(baked.draw(time=time), picture)

    def test_overlapping_see_through_animations_and_those_on_hills_keep_their_times(self):
        sheet = np.random.default_rng(2).integers(0, 256, (32, 64 * 6, 4), np.uint8)
        sheet[..., 3] = np.where(sheet[..., 3] > 128, 255, sheet[..., 3] // 64 * 64)
        sheet[:, :128, 3] = 255
        sheet[np.tile(np.add.outer(abs(np.arange(32) - 15.5) * 2, abs(np.arange(64) - 31.5)) > 32, 6)] = 0
        Image.fromarray(sheet).save(self.path.parent / "sheet.png")

        def element(number, *durations):
            frames = [{"rect": [64 * (2 * number + i), 0, 64, 32], "ms": ms}
                      for i, ms in enumerate(durations)]
            return {"id": number, "image": "sheet.png", "rect": frames[0]["rect"], "height": 0, "cliff": 9,
                    "frames": frames}

        elements = [element(0, 100, 100), element(1, 150, 150), element(2, 70, 30)]
        cliff = {"id": 9, "image": "sheet.png", "rect": [0, 0, 64, 32]}
        self.map["palettes"].append({"key": "b"})
        self.map.update(elevation=[[1, 3, "2"]], layers=[
            {"id": 1, "type": "tiles", "rows": [[0, 0, "b0 b0 b1 b1"], [0, 2, "a1*3"], [0, 3, "a1 b0 a1"]]},
            {"id": 2, "type": "tiles", "rows": [[1, 0, "b1 b2 . b2"]]},
            {"id": 3, "type": "tiles", "offset": [20, 0], "rows": [[0, 0, "a1"]]}])
        times = (0, 120, 160, 280, 590)
        for form in ("tiles", "baked"):
            self.map["palettes"][-1]["elements"] = [cliff, *elements]
            bundle = self.export(form=form)
            for time in times:
                still = [each["frames"][time % sum(frame["ms"] for frame in each["frames"])
                                        >= each["frames"][0]["ms"]] for each in elements]
                self.map["palettes"][-1]["elements"] = [cliff] + [
                    {**each, "rect": frame["rect"], "frames": None} for each, frame in zip(elements, still)]
                self.assert_same_pixels(bundle.draw(time=time), premultiplied(self.render()), 1)

    def test_standing_things_of_a_map_without_depth_layers_have_depths(self):
        self.map["layers"] = [layer for layer in self.map["layers"] if "level" not in layer]
        for layer in self.map["layers"]:
            layer.pop("sort", None)
        for form in ("tiles", "baked"):
            bundle = self.export(form=form)
            self.assertIn(bundle.named("bakery")["id"], [piece.get("object") for piece in bundle["pieces"]])
            self.check_against_render(bundle)

    def test_the_atlas_is_trimmed_padded_and_holds_only_art_in_use(self):
        self.map["elevation"] = []
        self.map["layers"] = [{"id": 1, "type": "tiles", "name": "Ground", "rows": [[0, 0, "a1*9 a2 a36"]]}]
        bundle = self.export(player=False, atlas_padding=3)
        self.assertEqual(len(bundle["sprites"]), 3)
        atlas = bundle.picture("atlas-0.png")
        for number, sprite in enumerate(bundle["sprites"]):
            x, y, width, height = sprite["rect"]
            pixels = bundle.sprite(number)
            self.assertTrue(all(edge.any() for edge in (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1])))
            self.assert_same_pixels(atlas[y - 3:y + height + 3, x - 3:x + width + 3],
                                    np.pad(pixels, ((3, 3), (3, 3), (0, 0)), "edge"))


class Logic(ExportTest):
    def test_every_layout_of_the_grids_agrees_with_probe(self):
        self.map["layers"].append({"id": 90, "type": "walk", "name": "Paths", "rows": [[14, 20, "x o v h"]]})
        cells = [(0, 0), (31, 0), (0, 31), (31, 31), (12, 10), (9, 26), (24, 6), (2, 7)]
        probes = {cell: self.command("probe", "--cell={},{}".format(*cell)) for cell in cells}
        for settings in ({}, {"grid_rows": "staggered"},
                         {"grid_rows": "staggered", "vertical": "up", "grid_format": "csv"}):
            bundle = self.export(walk_open=7, walk_blocked=-1, walk_see_through=8, walk_hidden=9, **settings)
            walk, kind, elevation = (bundle.cells(bundle[name]) for name in ("walk", "kind", "elevation"))
            self.assertEqual([walk[pie, 20] for pie in range(14, 18)], [-1, 7, 8, 9])
            self.assertEqual(walk.get((-1, 5), -1), -1)
            for cell, probe in probes.items():
                self.assertEqual((walk[cell] != -1, bundle["kinds"][int(kind[cell])], elevation[cell]),
                                 (probe["passable"], probe["kind"] or "", probe["elevation"]))

    def test_objects_have_cells_pixels_events_and_targets(self):
        bundle = self.export(vertical="up")
        farm, door, mill = map(bundle.named, ("farm", "farm door", "mill"))
        self.assertEqual((farm["footprint"], farm["events"]), ([3, 2], {"click": "knock_farm"}))
        self.assertEqual([place["cell"] for place in farm["entrances"]], door["cells"])
        self.assertEqual(door["parent"], farm["id"])
        self.assertEqual(bundle.from_top(mill["pixel"]), bundle.project(*mill["cell"], 2))
        self.assertEqual(bundle.named("hill portal")["target"]["cell"], bundle.named("shore")["cell"])
        self.assertEqual(bundle["start"]["cell"], bundle.named("start")["cell"])
        self.assertEqual(len(bundle["characters"][bundle.named("guard")["character"]]["directions"]), 8)
        depths = {piece["depth"] for piece in bundle["pieces"] if piece.get("object") == farm["id"]}
        self.assertGreaterEqual(len(depths), 4)

    def test_properties_are_plain_and_name_no_editor_file(self):
        text = '</script>"\\\n地图'
        self.layer("Hotspots")["objects"].append(
            {"id": 900, "name": text, "class": "Teleport", "at": [1, 1], "properties": {
                "map": {"type": "file", "value": "caves/deep.piena"}, "target": "mouth", "odds": 0.1,
                "sound": {"type": "file", "value": "drip.ogg"},
                "glow": {"type": "color", "value": "#102030"}}})
        bundle = self.export()
        teleport = bundle.named(text)
        self.assertEqual((teleport["class"], teleport["target"]),
                         ("teleport", {"map": "deep", "object": "mouth"}))
        self.assertEqual(teleport["properties"], {"map": "deep", "target": "mouth", "odds": 0.1,
                                                  "sound": "drip.ogg", "glow": "#102030ff"})
        self.assertNotIn(".piena", json.dumps(bundle.data))

    def test_a_layer_that_is_left_out_no_longer_blocks(self):
        cell = tuple(self.export().named("bakery")["cell"])
        bundle = self.export(omit_layers=STANDING)
        self.assertEqual((bundle["objects"], bundle.cells(bundle["walk"])[cell]), ([], 1))

    def test_an_infinite_map_exports_what_it_holds(self):
        self.map.update(grid={"cell": [64, 32], "shape": "infinite"}, elevation=[], layers=[
            {"id": 1, "type": "tiles", "name": "Ground", "rows": [[-900, 70, "a1 a15"], [-900, 71, "a1"]]}])
        bundle = self.export()
        self.assertEqual((bundle["grid"]["first"], bundle["walk"]), ([-900, 70], [[1, 0], [1, 1]]))
        self.assert_same_pixels(bundle.draw(), premultiplied(self.render()))
        self.map["layers"][0]["rows"].append([90000, 90000, "a1"])
        self.command("export", self.folder / "vast", status=1)
        self.assertFalse((self.folder / "vast").exists())
