"""What `check` finds in references and pictures, and what `export` makes of the same faults."""
import json

from PIL import Image
from running import CliTest


def names(number):
    return {"type": "object", "value": number}


class Check(CliTest):
    def write_objects(self, *objects, name="map.piena", **members):
        spawn = {"id": 1, "class": "spawn", "at": [0, 0]}
        layers = [*members.pop("layers", []), {"id": 90, "type": "objects", "objects": [spawn, *objects]}]
        return self.write_map(name, layers=layers, **members)

    def problems(self, status=1):
        return self.ask("check", "map.piena", "--json", status=status)["problems"]

    def kinds(self, status=1):
        return [(problem["type"], problem["severity"]) for problem in self.problems(status)]


class References(Check):
    def test_a_reference_to_an_object_that_is_gone_is_an_error_wherever_it_is(self):
        deep = {"type": "class", "value": {"keys": [names(1), names(72)]}}
        group = {"id": 5, "type": "group", "properties": {"boss": names(73)}, "layers": []}
        self.write_objects({"id": 2, "name": "lever", "at": [2, 3], "parent": 71,
                            "properties": {"lock": deep, "unset": names(0), "number": 75}},
                           layers=[group], properties={"exit": names(74)})
        problems = self.problems()
        self.assertEqual({problem["type"] for problem in problems}, {"dangling-reference"})
        self.assertCountEqual(
            [(each.get("object"), each.get("layer"), each.get("property")) for each in problems],
            [(None, None, "exit"), (None, 5, "boss"), (2, 90, None), (2, 90, "lock.keys[2]")])

    def test_a_repeated_id_names_the_candidates_and_outlasts_a_save(self):
        self.write_objects({"id": 2, "name": "west door", "at": [1, 4]},
                           {"id": 3, "name": "west lever", "at": [1, 5], "properties": {"opens": names(2)}},
                           {"id": 2, "name": "east door", "at": [6, 1]},
                           {"id": 3, "name": "east lever", "at": [6, 2], "properties": {"opens": names(2)}})
        for _ in range(2):
            problems = self.problems()
            self.assertEqual([(each["type"], each["cell"], len(each["candidates"])) for each in problems],
                             [("repeated-id", [1, 5], 2), ("repeated-id", [6, 2], 2)])
            self.assertRegex(problems[1]["message"], "east lever.*west door.*east door")
            self.run_cli("convert", "map.piena", "map.piena")

    def test_a_repeated_element_id_is_an_error_while_the_map_uses_it(self):
        palettes = [{"key": "a", "elements": [{"id": 4, "name": "oak"}, {"id": 4, "name": "well"}]}]
        self.write_objects(palettes=palettes)
        self.assertEqual(self.kinds(0), [])
        self.write_objects(palettes=palettes, layers=[{"id": 1, "type": "tiles", "rows": [[3, 3, "a4 a4"]]}])
        self.assertEqual(self.kinds(), [("repeated-element-id", "error")])
        self.assertRegex(self.problems()[0]["message"], "oak.*well")

    def test_so_is_a_repeated_palette_key(self):
        palettes = [{"key": "b", "name": name, "elements": [{"id": 4}]} for name in ("Trees", "Wells")]
        self.write_objects(palettes=palettes)
        self.assertEqual(self.kinds(0), [])
        self.write_objects({"id": 2, "element": "b4", "at": [3, 3]}, palettes=palettes)
        self.assertEqual(self.kinds(), [("repeated-palette-key", "error")])
        self.assertRegex(self.problems()[0]["message"], "Trees.*Wells")

    def test_rows_that_disagree_are_an_error_a_row(self):
        self.write_objects(elevation=[[2, 5, "1"], [2, 5, "2"]], layers=[
            {"id": 1, "type": "walk", "rows": [[1, 2, "x x o"], [1, 2, "x o x"], [1, 3, "x"], [1, 3, "x"]]}])
        self.assertEqual([(each["type"], each["cell"], each.get("layer")) for each in self.problems()],
                         [("row-conflict", [2, 5], None), ("row-conflict", [2, 2], 1)])

    def test_a_cell_outside_the_map(self):
        cells = [{"type": "cell", "value": [7, 7]}, {"type": "cell", "value": [8, 7]}]
        self.write_objects({"id": 2, "at": [1, 1], "properties": {"posts": cells}},
                           {"id": 3, "class": "teleport", "at": [2, 2],
                            "properties": {"target_pie": -1, "target_na": 0}})
        self.assertEqual(self.kinds(), [("cell-outside", "error"), ("dangling-teleport", "error")])

    def test_a_shared_name_is_an_error_only_if_something_goes_by_it(self):
        twins = [{"id": 2, "name": "gate", "at": [4, 4]}, {"id": 3, "name": "gate", "at": [5, 5]}]
        teleport = {"id": 4, "class": "teleport", "at": [1, 1], "properties": {"target": "gate"}}
        self.write_objects(*twins)
        self.assertEqual(self.kinds(0), [])
        self.write_objects(*twins, teleport)
        self.assertEqual([(each["type"], each["candidates"]) for each in self.problems()],
                         [("shared-name", [2, 3])])
        self.write_objects(*twins, name="other.piena")
        teleport["properties"]["map"] = {"type": "file", "value": "other.piena"}
        self.write_objects(teleport)
        self.assertEqual(self.kinds(), [("shared-name", "error")])

    def test_targets_and_routes_that_are_gone_are_reported_once(self):
        element = {"id": 0, "class": "teleport", "properties": {"target": "cellar"}}
        self.write_objects(
            {"id": 2, "class": "teleport", "at": [1, 1],
             "properties": {"target": names(70), "target_pie": 3, "target_na": 3}},
            {"id": 3, "class": "npc", "at": [2, 2], "properties": {"behavior": "route", "route": "wall"}},
            {"id": 4, "class": "npc", "at": [2, 4], "properties": {"route": "north"}},
            {"id": 5, "element": "a0", "at": [5, 5]}, palettes=[{"key": "a", "elements": [element]}])
        self.assertEqual([(each["type"], each["severity"], each["object"]) for each in self.problems()],
                         [("dangling-teleport", "error", 2), ("missing-route", "error", 3),
                          ("dangling-teleport", "error", 5)])

    def test_a_room_that_is_entered_from_the_map_next_door_is_in_reach(self):
        def teleport(to, **properties):
            return {"id": 2, "class": "teleport", "at": [1, 1],
                    "properties": {"map": {"type": "file", "value": to}, **properties}}

        wall = {"id": 1, "type": "walk", "rows": [[0, 4, "x*8"]]}
        chest = {"id": 3, "name": "chest", "at": [6, 6], "events": {"click": "open"}}
        self.write_objects(teleport("cellar.piena"), chest, layers=[wall])
        self.write_objects(teleport("map.piena"), name="cellar.piena")
        self.assertEqual(self.kinds(), [("unreachable", "error")])
        self.write_objects(teleport("map.piena", target="chest"), name="cellar.piena")
        self.assertEqual(self.kinds(0), [])

    def test_a_missing_file_is_a_warning(self):
        self.write_objects(properties={"song": {"type": "file", "value": "song.ogg"}})
        self.assertEqual(self.kinds(0), [("missing-file", "warning")])
        (self.folder / "song.ogg").touch()
        self.assertEqual(self.kinds(0), [])


class Pictures(Check):
    def setUp(self):
        super().setUp()
        Image.effect_noise((128, 32), 80).convert("RGBA").save(self.folder / "good.png")
        whole = (self.folder / "good.png").read_bytes()
        (self.folder / "cut.png").write_bytes(whole[:len(whole) // 2])
        (self.folder / "text.png").write_text("not a picture")

    def write_tiles(self, *elements, row="a0", visible=True, **members):
        palette = {"key": "a", "elements": [{"id": i, **element} for i, element in enumerate(elements)]}
        ground = {"id": 1, "type": "tiles", "visible": visible, "rows": [[1, 1, row]]}
        self.write_objects(palettes=[palette], layers=[ground, *members.pop("layers", [])], **members)

    def assert_refused(self, name):
        self.assertEqual(self.kinds(), [("missing-art", "error")])
        self.assertIn(name, self.problems()[0]["message"])
        self.assertIn(name, self.run_cli("export", "map.piena", "out", "--no-player", status=1).stderr)
        self.assertFalse((self.folder / "out").exists())

    def test_art_that_cannot_be_shown_fails_check_and_export(self):
        good = {"image": "good.png"}
        for name, element in [("gone.png", {"image": "gone.png"}), ("cut.png", {"image": "cut.png"}),
                              ("text.png", {"image": "text.png"}),
                              ("good.png", {**good, "rect": [128, 0, 64, 32]}),
                              ("good.png", {**good, "rect": [100, 0, 64, 32]}),
                              ("cut.png", {**good, "frames": [{"ms": 9}, {"image": "cut.png", "ms": 9}]})]:
            with self.subTest(element):
                self.write_tiles(element)
                self.assert_refused(name)

    def test_so_do_cliffs_image_layers_and_missing_elements(self):
        self.write_tiles({"image": "good.png", "cliff": 1}, {"image": "cut.png"}, elevation=[[1, 1, "1"]])
        self.assert_refused("cut.png")
        self.write_tiles({"image": "good.png"}, layers=[{"id": 2, "type": "image", "image": "text.png"}])
        self.assert_refused("text.png")
        self.write_tiles({"image": "good.png"}, row="a7")
        self.assert_refused("a7")

    def test_art_that_does_not_show_stops_no_export(self):
        self.write_tiles({"image": "good.png"}, {"image": "cut.png"})
        self.assertEqual(self.kinds(0), [("missing-art", "warning")])
        self.run_cli("export", "map.piena", "out", "--no-player")
        self.write_tiles({"image": "cut.png"}, visible=False)
        self.assertEqual(self.kinds(), [("missing-art", "error")])
        self.assertIn("cut.png", self.run_cli("export", "map.piena", "out", "--no-player").stderr)

    def test_an_export_lists_the_other_errors(self):
        self.write_objects({"id": 2, "name": "lever", "at": [2, 3], "properties": {"opens": names(70)}},
                           {"id": 3, "name": "gate", "class": "teleport", "at": [4, 4]})
        listed = self.run_cli("export", "map.piena", "out", "--no-player").stderr
        for problem in self.problems():
            self.assertIn(problem["message"], listed)
        self.assertEqual(len(json.loads((self.folder / "out/map.json").read_text())["hotspots"]), 3)
