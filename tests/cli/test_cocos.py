"""Cocos 2.5D maps, opened and exported."""
import json

from PIL import Image, ImageChops, ImageStat

from harness.cocos import (DIAMONDS, HEXAGONS, RECTANGLES, centre, grid_size, make_data, painting,
                           picture_sizes, position, position_centre, write_map)
from running import CliTest

LATTICES = {"diamonds": (DIAMONDS, (64, 32)), "odd": (DIAMONDS, (45, 23)),
            "fine": (DIAMONDS, (30.5, 15.25)), "squares": (RECTANGLES, (32, 32)),
            "oblongs": (RECTANGLES, (75, 37.5)), "蜂巢": (HEXAGONS, (30, 25.98))}
SIZE = 600, 410


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def difference(first, second):
    return max(ImageStat.Stat(ImageChops.difference(first.convert("RGB"), second.convert("RGB"))).mean)


class Cocos(CliTest):
    def export(self, path, folder="out", status=0, **options):
        preset = self.folder / "preset.json"
        preset.write_text(json.dumps({"options": {"cocos": options}}))
        return self.run_cli("export", path, folder, "--target=cocos", *[f"--preset={preset}"] * bool(options),
                            status=status)

    def write_game(self):
        """Each map leads to the next, on another lattice."""
        maps = [make_data(name, lattice, SIZE, node, values=(0, 0, 0, 1, 1, 2, 3, 7, -1), seed=i)
                for i, (name, (lattice, node)) in enumerate(LATTICES.items())]
        for data, other in zip(maps, maps[1:] + maps[:1]):
            here, there = position(data, 3, 4), position(other, 3, 4)
            data["transportData"] = [
                {"pos": here, "targetMap": other["name"], "image": "gate", "scale": 0.5,
                 "targetPos": there},
                {"pos": data["birthPlace"], "targetMap": other["name"], "image": "door", "scale": 1,
                 "level": 9},
                {"pos": here, "targetMap": data["name"], "targetPos": data["birthPlace"]},
                {"pos": here, "targetMap": "lost", "targetPos": [1, 2]}]
            data["mapItem"] = [{"type": "npc", "name": "王", "x": 100.5, "y": 203, "cx": 1, "cy": 2, "id": 7,
                                "loot": [1, {"gold": 2.5, "rare": True, "note": None}, []]},
                               {"music": "a"}, 5]
            data["weather"] = {"rain": 0.25}
            write_map(self.folder / "game", data)
        return maps

    def test_each_lattice_comes_back_as_it_was(self):
        maps = self.write_game()
        (self.folder / "maps").mkdir()
        (self.folder / "maps/game.piena-project").write_text('{"format": "piena-project", "version": 2}')
        for data in maps:
            self.run_cli("convert", f"game/{data['name']}.json", f"maps/{data['name']}.piena")
            self.export(f"game/{data['name']}.json", "singly")
        self.export("maps/game.piena-project", "together")

        for data in maps:
            for folder in self.folder / "singly", self.folder / "together":
                with self.subTest(data["name"], folder=folder.name):
                    self.assertEqual(read(folder / f"{data['name']}.json"), data)
                    slices = f"{data['name']}/slices"
                    self.assertEqual(picture_sizes(folder / slices),
                                     picture_sizes(self.folder / "game" / slices))
        for name in "1_1.jpg", "2_3.jpg":
            with Image.open(self.folder / "game/odd/slices" / name) as before, \
                    Image.open(self.folder / "together/odd/slices" / name) as after:
                self.assertLess(difference(before, after), 2)
        with Image.open(self.folder / "together/odd/miniMap.jpg") as small:
            self.assertLess(difference(small, painting(SIZE).resize(small.size)), 3)

    def test_it_survives_tiled(self):
        data = make_data("town", HEXAGONS, SIZE, (30, 25.98))
        write_map(self.folder / "game", data)
        self.assertIn("folder of slices", self.run_cli("convert", "game/town.json", "town.tmx").stderr)
        self.export("town.tmx")
        self.assertEqual(read(self.folder / "out/town.json"), data)

    def test_a_map_of_pienas_own_is_sampled_where_the_game_looks(self):
        """The picture's corner is the top vertex of cell (0, 0). Only a diamond of cells is open."""
        painting(SIZE).save(self.folder / "back.png")
        path = self.write_map("own.piena", size=None, layers=[
            {"id": 1, "type": "image", "name": "Back", "image": "back.png"},
            {"id": 2, "type": "walk", "name": "Paths", "default": "blocked",
             "rows": [[7, na, "o o o o o o"] for na in range(-2, 5)]},
            {"id": 3, "type": "objects", "name": "Things", "objects": [
                {"id": 1, "class": "spawn", "at": [9, 1]},
                {"id": 2, "class": "teleport", "at": [11, 0], "size": [1, 1],
                 "properties": {"target_pie": 8, "target_na": 3}},
                {"id": 3, "class": "monsters", "at": [8, 0], "size": [2, 2], "properties": {"count": 4}}]}])

        def spot(x, y):
            return (SIZE[1] - y) / 32 + x / 64, (SIZE[1] - y) / 32 - x / 64

        for name, lattice, node in (("diamonds", 0, (22, 11)), ("rectangles", 1, (14, 14)),
                                    ("hexagons", 2, (15, 12.99))):
            with self.subTest(name):
                self.export(path, lattice=name, node_width=node[0])
                data = read(self.folder / "out/own.json")
                columns, rows = grid_size(lattice, SIZE, node)
                self.assertEqual([data["type"], data["nodeWidth"], data["nodeHeight"]], [lattice, *node])
                self.assertEqual(data["roadDataArr"], [
                    [int(not (7 <= pie < 13 and -2 <= na < 5))
                     for pie, na in (spot(*centre(data, column, row)) for column in range(columns))]
                    for row in range(rows)])
                teleport, = data["transportData"]
                self.assertEqual([[int(n) for n in spot(*position_centre(data, place))]
                                  for place in (data["birthPlace"], teleport["pos"], teleport["targetPos"])],
                                 [[9, 1], [11, 0], [8, 3]])
                self.assertLessEqual({"targetMap": "own", "image": "transport", "scale": 1}.items(),
                                     teleport.items())
                zone, = data["mapItem"]
                self.assertEqual([zone["type"], zone["count"], len(zone["points"])], ["monsters", 4, 4])
                self.assertEqual(spot(zone["x"], zone["y"]), (9, 1))

    def test_a_preset_renames_members_and_files(self):
        data = make_data("town", RECTANGLES, SIZE, (40, 41))
        data["transportData"] = [{"pos": [3, 4], "targetMap": "inn", "image": "gate"}]
        path = write_map(self.folder, data)
        self.export(path, members={"roadDataArr": "walk", "targetMap": "to", "image": "icon"}, origin="top",
                    data_file="data/{name}.txt", slice_file="art/{name}/{column}/y{row:2}.png",
                    minimap_file="", first_index=0, slice_size=400, walk_open=1, walk_blocked=0)
        out = self.folder / "out"
        self.assertCountEqual([str(path.relative_to(out)) for path in out.rglob("*.*")], [
            "export-files.json", "data/town.txt",
            *(f"art/town/{x}/y0{y}.png" for x in (0, 1) for y in (0, 1))])
        self.assertEqual(picture_sizes(out / "art/town/1"), {"y00.png": (200, 400), "y01.png": (200, 10)})
        written = read(out / "data/town.txt")
        self.assertEqual(written["walk"],
                         [[{0: 1, 1: 0}.get(n, n) for n in row] for row in data["roadDataArr"][::-1]])
        self.assertEqual(written["transportData"], [{"pos": [3, 5], "to": "inn", "icon": "gate"}])

        for options, words in (({"lattice": "stars"}, "hexagons"), ({"node_widht": 3}, "node_widht"),
                               ({"members": {"pos": "name"}}, "names that differ"),
                               ({"data_file": "../{name}.json"}, "within the export"),
                               ({"slice_file": "{name}/{row}.jpg"}, "{column}")):
            self.assertIn(words, self.export(path, status=1, **options).stderr)
        self.assertEqual(read(out / "data/town.txt"), written)

    def test_faults_are_named(self):
        data = make_data("town", RECTANGLES, SIZE, (40, 40))
        path = write_map(self.folder, data)
        for change, words in (({"type": 3}, "type"), ({"nodeWidth": 0}, "nodeWidth"),
                              ({"birthPlace": [1]}, "birth"),
                              ({"roadDataArr": [[0, 1], [0]]}, r"roadDataArr\[1\].*differ in length"),
                              ({"roadDataArr": []}, "no grid"), ({"transportData": [{}]}, "pos"),
                              ({"mapWidth": 32000, "mapHeight": 32000, "nodeWidth": 4, "nodeHeight": 4},
                               "limit")):
            path.write_text(json.dumps({**data, **change}))
            self.assertRegex(self.run_cli("convert", path, "town.piena", status=1).stderr,
                             "town.json.*" + words)

        path.write_text(json.dumps(data))
        (self.folder / "town/slices/1_2.jpg").unlink()
        self.assertIn("A slice is missing next to “1_1.jpg”", self.export(path, status=1).stderr)
