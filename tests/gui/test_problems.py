"""The Problems panel: what a merge or a deletion left open, the way there, and the choices that settle it."""
import json
import re

from PIL import Image

from harness import cli
from small_maps import SmallMapTest, object_value


class Problems(SmallMapTest):
    def settle(self, app, choice, left):
        app.find(choice, role="button").activate()
        app.find(left)

    def test_each_reference_to_a_repeated_id_is_settled_by_a_choice(self):
        opens = {"lock": {"type": "class", "value": {"opens": object_value(2)}}}
        app = self.open_map([{"id": 2, "name": "west door", "at": [1, 4]},
                             {"id": 3, "name": "west lever", "at": [1, 5], "properties": opens},
                             {"id": 2, "name": "east door", "at": [6, 1]},
                             {"id": 4, "name": "east lever", "at": [6, 2], "properties": opens}])
        app.click("Show the problems")
        app.click(re.compile("“lock.opens” of “west lever”"))
        app.find(re.compile(r"^west lever \(#"))
        self.settle(app, "Use “west door” at (1, 4)", "1 problem")
        self.settle(app, "Use “east door” at (6, 1)", "No problems found")
        things = {one["name"]: one for one in self.saved_objects(app)}
        for side in "west", "east":
            self.assertEqual(things[f"{side} lever"]["properties"]["lock"]["value"]["opens"],
                             object_value(things[f"{side} door"]["id"]))
        cli("check", self.path)
        app.key("ctrl+z")
        app.find("1 problem")

    def test_rows_that_disagree_keep_this_side_or_take_the_other(self):
        app = self.open_map([], layers=[{"id": 3, "type": "walk", "name": "Paths", "rows": [
            [2, 3, "x*2"], [2, 3, "h*2"], [2, 7, "v"], [2, 7, "g"]]}])
        app.click("Show the problems")
        app.click(re.compile("disagree about 2 cells"))
        app.find("Walk Layer")
        self.assertTrue(app.is_enabled("crop-map"))
        self.settle(app, re.compile("Side: passable, hidden$"), "1 problem")
        self.settle(app, re.compile("Side: passable, see-through$"), "No problems found")
        self.assertEqual(self.saved(app)["layers"][2]["rows"], [[2, 3, "h h"], [2, 7, "v"]])
        cli("check", self.path)

    def test_a_repeated_element_id_and_a_shared_name_are_settled(self):
        Image.new("RGB", (64, 32), "tan").save(self.home / "floor.png")
        elements = [{"id": 0, "name": name, "image": "floor.png"} for name in ("Oak", "Pine")]
        app = self.open_map([{"id": 1, "name": "exit", "at": [1, 4]}, {"id": 2, "name": "exit", "at": [6, 1]},
                             {"id": 3, "class": "teleport", "at": [3, 3], "properties": {"target": "exit"}},
                             {"id": 4, "class": "spawn", "at": [0, 0]}],
                            palettes=[{"key": "b", "elements": elements}], rows=[[5, 5, "b0"]])
        app.click("Show the problems")
        self.settle(app, "Use “Pine”", "1 problem")
        self.settle(app, "Use “exit” at (6, 1)", "No problems found")
        saved = self.saved(app)
        pine = next(one for one in saved["palettes"][1]["elements"] if one["name"] == "Pine")
        self.assertEqual(saved["layers"][0]["rows"], [[5, 5, f"b{pine['id']}"]])
        self.assertEqual(self.objects()[2]["properties"], {"target": object_value(2)})

    def test_a_repeated_palette_key_and_an_elements_reference_are_settled(self):
        Image.new("RGB", (64, 32), "tan").save(self.home / "floor.png")
        floor = {"id": 0, "image": "floor.png"}
        plate = {**floor, "properties": {"on": object_value(2)}}
        palettes = [{"key": "b", "name": "Oak", "elements": [floor]},
                    {"key": "b", "name": "Pine", "elements": [plate]}]
        app = self.open_map([{"id": 2, "name": "west", "at": [1, 4]},
                             {"id": 2, "name": "east", "at": [6, 1]}],
                            palettes=palettes, rows=[[5, 5, "b0"]])
        app.click("Show the problems")
        self.settle(app, "Use “Pine”", "1 problem")
        self.settle(app, "Use “east” at (6, 1)", "No problems found")
        saved = self.saved(app)
        pine = saved["palettes"][2]
        self.assertEqual(saved["layers"][0]["rows"], [[5, 5, pine["key"] + "0"]])
        self.assertEqual(pine["elements"][0]["properties"], {"on": object_value(self.objects()[1]["id"])})

    def test_a_lost_target_leads_to_the_map_or_layer_that_names_it(self):
        app = self.open_map([], properties={"boss": object_value(7)}, layers=[
            {"id": 3, "type": "group", "name": "Cellar", "properties": {"key": object_value(8)}}])
        app.click("Show the problems")
        for name, number in ("boss", 7), ("key", 8):
            app.click(re.compile(f"^Property “{name}”"))
            self.assertEqual(app.find(name).text, f"Missing (#{number})")

    def test_an_unreadable_picture_is_an_error_until_it_is_mended(self):
        picture = self.home / "floor.png"
        picture.write_text("not a picture")
        app = self.open_map([], palettes=[{"key": "b", "elements": [{"id": 0, "image": "floor.png"}]}],
                            rows=[[5, 5, "b0"]])
        app.click("Show the problems")
        app.find(re.compile(r"floor\.png"), within=app.find("Problems", role="list"))
        app.find("Error")
        Image.new("RGB", (64, 32), "tan").save(picture)
        app.find("No problems found")

    def write_project(self, **members):
        (self.home / "game.piena-project").write_text(json.dumps({"format": "piena-project", **members}))

    def test_problems_and_play_follow_the_projects_classes(self):
        chest = {"name": "Chest", "fields": [{"name": "loot", "type": "Loot"}]}
        self.write_project(enums=[{"name": "Loot", "values": ["gold", "potion"]}], classes=[chest])
        (self.home / "cellar.piena").write_text(json.dumps({
            "format": "piena-map", "version": 2, "grid": {"cell": [64, 32], "size": [6, 6]},
            "layers": [{"id": 1, "type": "objects", "name": "Things", "objects": [
                {"id": 9, "name": "stairs", "at": [2, 2], "size": [1, 1], "interactive": True}]}]}))
        app = self.open_map([{"id": 1, "class": "spawn", "at": [6, 3]},
                             {"id": 2, "name": "box", "class": "Chest", "at": [2, 5],
                              "properties": {"loot": "potoin"}},
                             {"id": 3, "name": "hatch", "class": "Portal", "at": [7, 4],
                              "properties": {"target": {**object_value(9), "map": "cellar.piena"}}}])
        app.click("Show the problems")
        app.click(re.compile("“potoin” is not in the enum “Loot”. Did you mean “potion”"))
        app.find(re.compile(r"^box \(#"))

        self.write_project(enums=[{"name": "Loot", "values": ["potoin"]}],
                           classes=[chest, {"name": "Portal", "extends": "teleport"}])
        app.find("No problems found")
        app.key("F5")
        app.find("Stop")
        app.key("Down")
        app.find("Entered “stairs”")
