"""The target `godot`, and its result in Godot 4: the program that PIENA_GODOT names, or one on the PATH."""
import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

import numpy as np
from engines import EngineTest
from bundles import Bundle
from harness import cli
from harness.house import BOARDS, CARPET, CHEST, DOOR, FLAGS, GATE, LEVER, ROOF, STOREY, write_house
from harness.piena import copy_sample_project
from PIL import Image, ImageFilter

HERE = Path(__file__).parent
ODD_TEXT = 'a "b" \\ c\n[node name="x"] 村 %s $y\t;#'
STRICT = """config_version=5
[debug]
gdscript/warnings/untyped_declaration=2
[rendering]
renderer/rendering_method="gl_compatibility"
"""


def find_godot():
    for name in filter(None, (os.environ.get("PIENA_GODOT"), "godot4", "godot")):
        program = shutil.which(name)
        version = program and subprocess.run([program, "--version"], capture_output=True, text=True).stdout
        if version and version.startswith("4."):
            return program
    return None


GODOT = find_godot()
needs_godot = unittest.skipUnless(GODOT, "Godot 4 is not installed")


def read_files(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


class GodotTest(EngineTest):
    def setUp(self):
        super().setUp()
        self.path = copy_sample_project(self.path.parent)
        self.map = json.loads(self.path.read_text("utf-8"))

    def export_project(self):
        self.command("export", self.out, "--target=godot")

    def export_bundle(self):
        cli("export", self.path, self.folder / "bundle")
        return Bundle(self.folder / "bundle")

    def play(self, *steps, project=None, **named):
        """Runs steps of drive.gd in their order, and returns the results of those given by name."""
        shutil.copy(HERE / "drive.gd", self.out)
        file, project = self.folder / "steps.json", project or self.out
        file.write_text(json.dumps([*steps, *named.values()], default=str))
        home = {f"XDG_{name}_HOME": str(self.folder / "home") for name in ("DATA", "CONFIG", "CACHE")}
        done = subprocess.run(
            ["xvfb-run", "-a", GODOT, "--path", project, "--audio-driver", "Dummy", "--fixed-fps", "60",
             "--script", f"res://{self.out.relative_to(project) / 'drive.gd'}", "--", file],
            env={**os.environ, **home}, capture_output=True, text=True, timeout=300)
        # A runtime without the editor misses that file in every project that no editor has opened.
        self.assertNotIn("ERROR", done.stderr.replace("ERROR: Could not load global script cache", ""))
        self.assertEqual(done.returncode, 0, done.stderr)
        return dict(zip(named, json.loads(file.read_text("utf-8"))[len(steps):]))

    def picture(self, name):
        with Image.open(self.folder / name) as image:
            return image.convert("RGBA")

    def drawn(self, name):
        """A picture of draw_map(), whose colours Godot has multiplied by their alpha."""
        picture = self.picture(name)
        return Image.frombytes("RGBa", picture.size, picture.tobytes()).convert("RGBA")

    def assert_sorted_by_depth(self, pieces, feet):
        """Compares Godot's order of feet and pieces with that of the bundle's formula."""
        bundle = self.export_bundle()
        depths, feet = np.array([piece["depth"] for piece in bundle["pieces"]]), np.array(feet)
        across = feet[:, 0] + feet[:, 1]
        row = np.ceil(across) - 1
        in_front = (1024 * row + np.ceil(feet[:, 2] - 1e-6) + (across - row) / 16)[:, None] >= depths
        self.assertEqual(np.count_nonzero(in_front != (feet[:, 3, None] >= pieces)), 0)
        # A character without a script is sorted by its own y.
        on_ground = (feet[:, 2] == 0) & (across - row > 0.2)
        self.assertGreater(np.count_nonzero(on_ground), 50)
        own_y = across[on_ground, None] * bundle["grid"]["cell"][1] / 2
        self.assertEqual(np.count_nonzero(in_front[on_ground] != (own_y >= pieces)), 0)


class Files(GodotTest):
    def test_exporting_again_leaves_the_users_files_alone(self):
        self.export_project()
        first = read_files(self.out)
        self.assertLessEqual({"project.godot", "game.tscn", "piena/start.tscn", "piena/scripts/map.gd",
                              "piena/maps/village/map.tscn", "piena/maps/market/map.tscn"}, set(first))
        own = {"project.godot": b"mine", "game.gd": b"mine too", "piena/scripts/map.gd.uid": b"Godot's"}
        for name, contents in own.items():
            (self.out / name).write_bytes(contents)
        (self.out / "game.tscn").unlink()
        del first["game.tscn"]
        self.export_project()
        self.assertEqual(read_files(self.out), first | own)

        self.command("export", self.out / "world", "--target=godot")
        self.assertEqual(set(os.listdir(self.out / "world")), {"piena", "export-files.json"})


@needs_godot
class InGodot(GodotTest):
    def test_the_sample(self):
        self.thing("well").update(name=ODD_TEXT, properties={
            ODD_TEXT: ODD_TEXT, "count": 2, "share": {"type": "float", "value": 2},
            "tint": {"type": "color", "value": "#ff000080"}, "goal": {"type": "cell", "value": [3, 4]}})
        self.layer("Ground")["name"] = ODD_TEXT
        self.export_project()
        wall, door = self.behind_the_long_wall(), self.thing("inn door")["at"]
        zooms = {"half.png": (1, 0.5), "small.png": (0.73, 0), "large.png": (2.37, 0)}
        ground = "map.get_node('Views/Surface/Below').get_child(0)"
        got = self.play(
            ("draw_map", "village", self.folder / "map.png", 1, 0, 0),
            *[("draw_map", "village", self.folder / name, *view, 0) for name, view in zooms.items()],
            ("draw_map", "village", self.folder / "later.png", 1, 0, 0.5),
            ("start_game",),
            sorting=("list_sorting", "village"),
            name=("evaluate", "map.get_entity(14).object_name"),
            texts=("evaluate", "[map.get_entity(14).properties.keys()[0],"
                               " map.get_entity(14).properties.values()[0]]"),
            values=("evaluate", "var_to_str(map.get_entity(14).properties.values().slice(1))"),
            kind=("evaluate", f"{ground}.get_cell_tile_data(Vector2i(15, 20)).get_custom_data('kind')"),
            plain=("push_plain_body", *wall, (0, -1), 40),
            _put=("put", *wall, 0),
            walk=("click", *door, 0),
            events=("evaluate", "events"),
            _outside=("screenshot", self.folder / "outside.png"),
            inside=("click", door[0], door[1] - 0.5, 1),
            _inside=("screenshot", self.folder / "inside.png"),
            upstairs=("click", 11, 10, 0.75),
            _upstairs=("screenshot", self.folder / "upstairs.png"),
            _hill=("put", 3, 7, 0),
            portal=("click", 2, 7, 2),
            wanderer=("watch_for_a_move", self.thing("visitor")["id"]),
            _road=("put", 29, 16, 0),
            market=("click", 31, 16, 0),
            map=("evaluate", "map.map_name"),
            _settle=("wait", 0.5),
            _on=("click", 15, 7, 0),
            bandit=("evaluate", "[map.find_entity('chief').classes, map.find_entity('chief').properties.kind,"
                                " map.list_entities('npc').size(), map.tables.values()[0].has('chief')]"))

        wanted = self.render()
        self.assert_same_picture(self.drawn("map.png"), wanted)
        later = self.export_bundle().draw(time=500)
        self.assert_same_pixels(np.asarray(self.picture("later.png"), int), later, tolerance=4)
        gaps = wanted.getchannel("A").point(lambda alpha: 255 * (alpha < 255)).filter(ImageFilter.BoxBlur(3))
        for name, (zoom, _) in zooms.items():
            alpha = np.asarray(self.picture(name))[..., 3]
            box = (0, 0, alpha.shape[1] / zoom, alpha.shape[0] / zoom)
            solid = np.asarray(gaps.resize(alpha.shape[::-1], Image.NEAREST, box)) == 0
            self.assertLessEqual(np.mean(alpha[solid] < 255), 0.001, name)
        self.assert_sorted_by_depth(*got["sorting"])

        self.assertEqual([got["name"], *got["texts"]], [ODD_TEXT] * 3)
        self.assertRegex(got["values"], r"\[2, 2\.0, Color\(1, 0, 0, 0\.50\d*\), Vector2i\(3, 4\)\]")
        self.assertEqual(got["kind"], self.command("probe", "--cell=15,20")["kind"])
        self.assertEqual(tuple(got["plain"]), wall)
        self.assert_walked_round_the_wall([place[:2] for place in got["walk"]])
        self.assertEqual(got["events"], ["enter_inn"])
        self.assertEqual(got["inside"][-1], [door[0], door[1] - 1, 0])
        self.assertEqual(got["upstairs"][-1], [11, 8, 3])
        self.assertEqual((got["portal"][0], got["portal"][-1]), ([3, 7, 2], [26, 28, 0]))
        self.assertTrue(got["wanderer"])
        self.assertEqual((got["map"], got["market"][-1]), ("market", [1, 7, 0]))
        self.assertEqual(got["bandit"], [["Bandit", "npc"], "chief", 3, True])

    def test_a_house_in_a_folder_of_another_project(self):
        (self.folder / "art").mkdir()
        self.path = write_house(self.folder / "art")
        self.map = json.loads(self.path.read_text())
        self.export_project()
        project = self.folder / "own"
        project.mkdir()
        (project / "project.godot").write_text(STRICT)
        (self.out / "project.godot").unlink()
        self.out = self.out.rename(project / "world")

        def look(name):
            return "screenshot", self.folder / f"{name}.png"

        def find(pie, na, level):
            point = f"map.to_point(Vector2({pie + 0.5}, {na + 0.5}), {level})"
            return "evaluate", f"var_to_str(Vector2i(map.get_global_transform_with_canvas() * {point}))"

        def is_open(door):
            return "evaluate", f"map.get_entity({door}).is_open"

        got = self.play(
            ("draw_map", self.path.stem, self.folder / "map.png", 1, 0, 0), ("start_game",), project=project,
            sorting=("list_sorting", self.path.stem),
            _roof=look("roof"), roof=find(4, 4, 2 * STOREY), shut=is_open(DOOR),
            door=("click", 7.5, 4, 2), opened=is_open(DOOR),
            _boards=look("boards"), boards=find(5, 3, 0),
            up=("click", 2, 4, 1), _carpet=look("carpet"), carpet=find(3, 3, STOREY),
            _gate=("put", 5, 6, STOREY), barred=("click", 6, 6, STOREY),
            _back=("put", 2, 2, STOREY), down=("click", 2, 2.7, 3.6),
            cellar=("click", 4, 2.7, -0.4), _flags=look("flags"), flags=find(5, 2, -STOREY),
            _lever=("walk_up_to", LEVER), unlocked=is_open(GATE), _sync=("wait", 0.5),
            chest=("walk_up_to", CHEST), events=("evaluate", "events"),
            _wall=("put", 5, 4, 0), against=("press", "ui_down", 3))

        self.assert_same_picture(self.drawn("map.png"), self.render())
        self.assert_sorted_by_depth(*got["sorting"])
        for name, colour in ("roof", ROOF), ("boards", BOARDS), ("carpet", CARPET), ("flags", FLAGS):
            pixel = tuple(json.loads(got[name].replace("Vector2i(", "[").replace(")", "]")))
            self.assertEqual(self.picture(f"{name}.png").getpixel(pixel)[:3], colour, name)
        self.assertEqual([got[name][-1] for name in ("door", "up", "barred", "down", "cellar")],
                         [[7, 4, 0], [2, 2, STOREY], [5, 6, STOREY], [2, 5, 0], [4, 5, -STOREY]])
        self.assertEqual((got["shut"], got["opened"], got["unlocked"]), (False, True, True))
        self.assertEqual((got["chest"][-1][2], got["events"]), (STOREY, ["loot"]))
        self.assertEqual(got["against"], [7, 7, 0])

    def test_a_painting_with_a_mask_a_region_blending_and_an_animated_thing(self):
        noise = np.random.default_rng(1).integers(0, 256, (150, 260, 3), np.uint8)
        Image.fromarray(noise).save(self.folder / "painting.png")
        Image.new("RGBA", (40, 30), (200, 60, 20, 160)).save(self.folder / "glow.png")
        frames = [{"rect": [x, 0, 20, 40], "ms": 200} for x in (0, 20, 40, 60)]
        self.path = self.folder / "what?.piena"
        self.map = {
            "format": "piena-map", "version": 2,
            "grid": {"cell": [64, 32], "shape": "staggered", "size": [4, 8]},
            "palettes": [{"key": "a", "elements": [
                {"id": 0, "image": "painting.png", "rect": [0, 0, 20, 40], "height": 2, "frames": frames}]}],
            "layers": [
                {"id": 1, "type": "image", "name": "Painting", "image": "painting.png"},
                {"id": 2, "type": "walk", "name": "Lake", "region": True, "rows": [[3, 0, "g g"]]},
                {"id": 3, "type": "objects", "name": "Things", "sort": "depth", "objects": [
                    {"id": 1, "element": "a0", "name": "torch", "at": [4, 1]},
                    {"id": 2, "at": [3, 0], "shape": "polyline", "points": [[0, 1], [1, 1], [1, 0]],
                     "mask": {"outline": [[[-32, 16], [0, 32], [32, 16], [0, -16]]]}}]},
                {"id": 4, "type": "image", "name": "Light", "image": "glow.png", "blend": "add",
                 "offset": [150, 20]},
                {"id": 5, "type": "image", "name": "Light", "image": "glow.png", "blend": "multiply",
                 "offset": [200, 60]}]}
        self.command("export", self.out, "--target=godot", self.preset(atlas_size=128))
        got = self.play(
            ("draw_map", "what_", self.folder / "map.png", 1, 0, 0),
            ("draw_map", "what_", self.folder / "later.png", 1, 0, 0.5), ("start_game",),
            regions=("evaluate", "[map.list_regions(Vector3i(4, 0, 0))[0].name,"
                                 " map.list_regions(Vector3i(5, 0, 0))]"),
            _torch=("evaluate", "map.find_entity('torch').queue_free()"), _gone=("wait", 0.1),
            shown=("evaluate", "[map.find_entity('torch'), map.get_node('Views').pieces[1][0].visible]"))

        self.assert_same_picture(self.drawn("map.png"), self.render())
        self.map["palettes"][0]["elements"][0].update(rect=frames[2]["rect"], frames=frames[2:])
        self.assert_same_picture(self.drawn("later.png"), self.render())
        self.assertEqual((got["regions"], got["shown"]), (["Lake", []], [None, False]))
