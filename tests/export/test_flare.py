"""The target "flare": its files as the test itself reads them, and the sample in the engine."""
import json
import shutil
import unittest

from bundles import ExportTest
from harness import ROOT, cli, copy_sample_project
from harness.flare import HAS_GAME, PROGRAM, Flare, FlareMap, differences, numbers, read_sections
from PIL import Image

WALL = {"id": 9001, "image": "crate.png", "edges": ["se"], "height": 3, "passable": False}


class FlareTarget(ExportTest):
    def export(self, *arguments, **options):
        self.command("export", self.out, "--target=flare", *arguments, **options)
        return FlareMap([self.out], "maps/village.txt")

    def render(self, *region, path=None):
        cli("render", path or self.path, self.folder / "map.png", "--region=%d,%d,%d,%d" % region)
        with Image.open(self.folder / "map.png") as picture:
            return picture.copy()

    def assert_same_picture(self, flare_map, region, origin=(0, 0), path=None):
        """`origin` is the cell that became Flare's first."""
        left, top = region[0] - (origin[0] - origin[1]) * 32, region[1] - sum(origin) * 16
        got = flare_map.draw(left, top, *region[2:])
        self.assertIsNotNone(got.getbbox())
        self.assertLessEqual(differences(got, self.render(*region, path=path)).max(), 4)

    def use_yard(self, objects=(), grid=None, layers=()):
        self.map = {
            "format": "piena-map", "version": 2, "grid": {"cell": [64, 32], **(grid or {"size": [8, 8]})},
            "palettes": [{"key": "a", "source": "starter.piena-palette"}, {"key": "b", "elements": [WALL]}],
            "layers": [{"id": 1, "type": "tiles", "rows": [[0, na, "a0*8"] for na in range(8)]},
                       {"id": 2, "type": "objects", "sort": "depth", "objects": list(objects)}, *layers]}

    def events_of(self, flare_map, location):
        return [keys for keys in flare_map.events if dict(keys)["location"] == location]

    def test_the_sample_has_its_picture_and_its_water_moves(self):
        village = self.export()
        self.assert_same_picture(village, (-1100, -200, 2200, 1300))
        self.assertIn("animation=", (self.out / village.header["tileset"]).read_text())

    def test_negative_cells_image_layers_and_roofs(self):
        self.use_yard([{"id": 1, "element": "a30", "at": [-3, -2]},
                       {"id": 2, "class": "spawn", "at": [2, 3]}], {"shape": "infinite"},
                      [{"id": 3, "type": "image", "image": "ground.png", "offset": [-100, 40],
                        "opacity": 0.5}])
        yard = self.export()
        self.assertEqual((yard.header["hero_pos"], list(yard.layers)[-1][:10]), ("5,5", "foreground"))
        self.assert_same_picture(yard, (-400, -300, 1000, 800), origin=(-3, -2))
        self.assertFalse(yard.is_open(0, 0))

    def test_a_thin_wall_blocks_and_a_corridor_stays_open(self):
        self.use_yard({"id": 1 + 8 * pie + na, "element": "b9001", "at": [pie, na]}
                      for pie in (2, 3) for na in range(7))
        distances = self.export().distances((3, 0))
        self.assertEqual(distances[3, 7], 7)
        self.assertGreater(min(distances[1, 0], distances[5, 0]), 14)

    def test_hotspots_become_events_and_a_lever_opens_its_door(self):
        self.use_yard([
            {"id": 1, "class": "spawn", "at": [0, 0]},
            {"id": 2, "name": "mat\n[layer]", "at": [1, 1], "size": [2, 3], "events": {"enter": "step, on"},
             "properties": {"msg": "Hello", "colour": "red"}},
            {"id": 3, "element": "b9001", "class": "door", "at": [5, 5]},
            {"id": 4, "class": "lever", "at": [6, 1], "size": [1, 1],
             "properties": {"opens": {"type": "object", "value": 3}}},
            {"id": 5, "class": "teleport", "at": [0, 7], "size": [1, 1], "name": "here",
             "properties": {"target": "there"}},
            {"id": 6, "class": "teleport", "at": [7, 7], "size": [1, 1], "name": "there",
             "properties": {"target": "here"}}])
        yard = self.export()
        self.assertEqual(self.events_of(yard, "1,1,2,3"), [[
            ("type", "event"), ("location", "1,1,2,3"), ("activate", "on_trigger"), ("msg", "Hello"),
            ("set_status", "step__on"), ("cooldown", "2s")]])
        lever, = map(dict, self.events_of(yard, "6,1,1,1"))
        door, = map(dict, self.events_of(yard, "5,5,1,1"))
        self.assertFalse(yard.is_open(5, 5))
        self.assertEqual((lever["activate"], lever["mapmod"]), ("on_interact", "collision,5,5,0"))
        self.assertEqual((door["requires_status"], door["mapmod"]), (lever["set_status"], lever["mapmod"]))
        # Arriving in the other teleport would send the hero straight back.
        self.assertIn(dict(self.events_of(yard, "0,7,1,1")[0])["intramap"], ("6,7", "7,6"))

    def test_a_project_is_one_mod_whose_links_lead_to_open_cells(self):
        village = copy_sample_project(self.folder / "game")
        project, = village.parent.glob("*.piena-project")
        cli("export", project, self.out, "--target=flare")
        paths = {f"maps/{file.stem}.txt" for file in village.parent.glob("*.piena")}
        maps = {path: FlareMap([self.out], path) for path in paths}
        links = [dict(keys)["intermap"].split(",", 1)
                 for flare_map in maps.values() for keys in flare_map.events if "intermap" in dict(keys)]
        self.assertEqual({path for path, _ in links}, paths)
        self.assertTrue(all(maps[path].is_open(*numbers(cell)) for path, cell in links))
        self.assertIn(dict(read_sections([self.out], "maps/spawn.txt")[-1][1])["intermap"], paths)

    def test_only_its_own_files_and_folders_are_replaced(self):
        self.use_yard()
        self.export()
        (self.out / "maps/mine.txt").write_text("mine")
        self.command("export", self.out, "--no-player")
        self.assertEqual([path.name for path in self.out.iterdir() if path.is_dir()], ["maps"])
        self.assertEqual([path.name for path in (self.out / "maps").iterdir()], ["mine.txt"])

        (self.folder / "outside").mkdir()
        (self.out / "engine").symlink_to(self.folder / "outside")
        before = sorted(self.out.rglob("*"))
        self.command("export", self.out, "--target=flare", status=1)
        self.assertEqual(sorted(self.out.rglob("*")), before)
        self.assertEqual(list((self.folder / "outside").iterdir()), [])
        self.command("export", self.out, "--target=unreal", status=2)

    def test_a_flare_map_keeps_its_keys_when_it_gets_other_art(self):
        mods = shutil.copytree(ROOT / "tests/data/flare", self.folder / "mods")
        for name in ("base/images/ground.png", "base/images/smith.png", "town/images/trees.png"):
            (mods / name).parent.mkdir(exist_ok=True)
            Image.effect_noise((100, 100), 60).save(mods / name)
        original = mods / "town/maps/square.txt"
        cli("export", original, mods / "same", "--target=flare")
        self.assertEqual((mods / "same/maps/square.txt").read_text(), original.read_text())
        self.assertIn("requires=town\ngame=test-game\n", (mods / "same/settings.txt").read_text())

        cli("convert", original, self.path)
        self.map = json.loads(self.path.read_text())
        self.map["palettes"].append({"key": "z", "elements": [{"id": 1, "image": "crate.png"}]})
        self.map["layers"].append({"id": 99, "type": "tiles", "rows": [[3, 0, "z1"]]})
        self.command("export", self.out, "--target=flare")
        sections = [read_sections([mod], "maps/square.txt") for mod in (self.out, mods / "town")]
        self.assertEqual(*([section for section in each if section[0] not in ("header", "layer")]
                           for each in sections))
        self.assertEqual(*(each[-7] for each in sections), "the collision layer")
        self.assertIn("INCLUDE tilesetdefs/meadow.txt",
                      (self.out / "tilesetdefs/square_tiles.txt").read_text())

    @unittest.skipUnless(PROGRAM and HAS_GAME, "flare-engine or flare-game is not installed")
    def test_the_hero_walks_round_the_long_wall_to_the_inn(self):
        things = {thing.get("name"): thing for layer in self.map["layers"]
                  for thing in layer.get("objects", ())}
        (pie, na), door = things["long wall"]["at"], things["inn door"]
        village, event = self.export(), door["events"]["enter"]
        size = self.map["grid"]["size"]
        with Flare(self.out, "maps/village.txt", (pie + 3, na + 2), size, [event]) as flare:
            flare.wait_for_picture(self.render)
            flare.hold("w", "d")
            flare.wait_for_reports([(pie + 3, na + 1)] * 8)
            self.assertFalse(flare.has_status(event))
            flare.walk(village.distances(tuple(door["at"])), lambda: flare.has_status(event))
            self.assertIn(tuple(door["at"]), flare.visited)
            self.assertFalse({(pie + i, na) for i in range(5)} & set(flare.visited))
            self.assertNotRegex(flare.log, r"ERROR: (\[.*/tested/|Map|TileSet|EventManager)")
