"""The properties panel: cells and objects, mixed and inherited values, and what follows a change."""
import json
import re

from PIL import Image

from small_maps import SmallMapTest, cell_value, object_value


class References(SmallMapTest):
    def open_lever(self, properties):
        app = self.open_map([{"id": 1, "name": "lever", "at": [8.5, 3.5], "properties": properties},
                             {"id": 700123456, "name": "west door", "at": [3.5, 8.5]},
                             {"id": 900123456, "name": "east door", "element": "a80", "at": [9, 9]}])
        self.select(app, 8, 3)
        return app

    def properties(self, app):
        return self.saved_objects(app)[0]["properties"]

    def test_a_cell_is_added_typed_picked_and_cleared(self):
        app = self.open_lever({})
        app.click(self.reach(app, "Add Property"))
        app.type("home\t")
        app.key("space", "End", "Return")
        app.find("Add", role="button").activate()
        self.enter(app, self.reach(app, "home"), "4, 5")
        self.assertEqual(self.properties(app), {"home": cell_value(4, 5)})

        status = app.find(re.compile("^Click or drag a box")).parent
        self.enter(app, "home", "4; five")
        app.find(re.compile("“4; five” is not a cell"), within=status)
        self.assertEqual(app.find("home").text, "4, 5")

        self.pick(app, "home", app.cell(7, 10))
        self.assertEqual(self.properties(app), {"home": cell_value(7, 10)})
        app.fill("home", "")
        app.key("ctrl+s")
        app.wait_until(lambda: self.objects()[0]["properties"] == {"home": {"type": "cell", "value": None}})
        app.key("ctrl+z")
        app.wait_until(lambda: app.find("home").text == "7, 10")

    def test_a_typed_cell_counts_when_the_map_is_clicked(self):
        app = self.open_lever({"home": cell_value(1, 1)})
        app.fill(self.reach(app, "home"), "5 6")
        app.click(app.cell(1, 1))
        self.assertEqual(self.properties(app), {"home": cell_value(5, 6)})

    def test_a_cell_in_a_list_in_a_class_is_picked(self):
        def plan(*stops):
            return {"plan": {"type": "class", "value": {"stops": list(stops)}}}

        app = self.open_lever(plan(cell_value(1, 1), cell_value(2, 2)))
        self.pick(app, "2", app.cell(6, 7))
        self.assertEqual(self.properties(app), plan(cell_value(1, 1), cell_value(6, 7)))

    def test_an_object_shows_by_name_is_picked_or_typed_and_says_when_it_is_gone(self):
        app = self.open_lever({"opens": object_value(700123456)})
        self.assertEqual(self.reach(app, "opens").text, "west door")
        self.pick(app, "opens", app.cell(9, 9, z=0.5))
        self.assertEqual(self.properties(app), {"opens": object_value(900123456)})
        self.assertEqual(app.find("opens").text, "east door")

        self.enter(app, "opens", "west door")
        self.assertEqual(self.properties(app), {"opens": object_value(700123456)})
        self.select(app, 3, 8)
        app.key("Delete")
        self.select(app, 8, 3)
        app.wait_until(lambda: app.find("opens").text == "Missing (#700123456)")

    def test_an_object_on_a_layer_with_an_offset_is_picked_where_it_shows(self):
        app = self.open_map([{"id": 1, "at": [8.5, 3.5], "properties": {"opens": object_value(0)}}], layers=[
            {"id": 4, "type": "objects", "name": "Upstairs", "offset": [0, -64],
             "objects": [{"id": 2, "name": "hatch", "at": [7, 9], "size": [1, 1]}]}])
        self.select(app, 8, 3)
        self.pick(app, "opens", app.cell(5, 7))
        self.assertEqual(self.properties(app), {"opens": object_value(2)})


class Mixed(SmallMapTest):
    def test_what_differs_looks_mixed_and_what_is_typed_reaches_all(self):
        app = self.open_map([
            {"id": 1, "class": "crate", "at": [8, 3], "z": 1, "parent": 2,
             "properties": {"hp": 5, "lid": "oak"}},
            {"id": 2, "class": "chest", "at": [3, 8], "z": 2, "properties": {"hp": 9}}])
        app.key("s", "ctrl+a")
        app.find("2 Objects")
        for name, typed in ("Class", "crate"), ("Z", "1"), ("hp", "5"), ("lid", "oak"):
            self.assertEqual(self.reach(app, name).description, "Mixed")
            self.enter(app, name, typed)
            app.wait_until(lambda: app.find(name).description != "Mixed")
        self.assertEqual([(one["class"], one["z"], one["properties"]) for one in self.saved_objects(app)],
                         [("crate", 1, {"hp": 5, "lid": "oak"})] * 2)


class Inherited(SmallMapTest):
    def open_portal(self, target_offset=(0, 0), **more):
        Image.new("RGB", (64, 32), "purple").save(self.home / "portal.png")
        portal = {"id": 0, "name": "Portal", "image": "portal.png", "class": "teleport",
                  "properties": {"target": "exit", "fare": 3}}
        app = self.open_map([{"id": 1, "element": "b0", "at": [7, 4], **more},
                             {"id": 3, "class": "spawn", "at": [6.5, 3.5]}],
                            layers=[{"id": 4, "type": "objects", "name": "Exits", "offset": target_offset,
                                     "objects": [{"id": 2, "name": "exit", "at": [2.5, 9.5]}]}],
                            palettes=[{"key": "b", "elements": [portal]}])
        self.select(app, 7, 4)
        return app

    def test_a_class_and_properties_from_the_element_show_and_play(self):
        app = self.open_portal()
        app.find("The role is inherited from the element.")
        app.find("Pick in This Map")
        self.assertEqual(self.reach(app, "fare").value, 3)
        self.assertIn("inherited", app.find("Name of “fare”").description)
        self.assertFalse(app.exists("Remove “fare”"))
        self.enter(app, "fare", "8")
        self.assertEqual(self.saved_objects(app)[0]["properties"], {"fare": 8})
        app.find("Remove “fare”").activate()
        app.wait_until(lambda: app.find("fare").value == 3)

        app.click(app.find("Objects", role="tab"))
        app.find("Portal  (7, 4)  ·  teleport")
        app.key("F5")
        app.find("Stop")
        app.click(app.cell(7, 4))
        app.find(re.compile("^Teleported by “Portal”"))

    def test_an_inherited_teleports_arrow_ends_where_its_target_shows(self):
        app = self.open_portal(target_offset=[0, -96])
        app.key("Escape")
        x, y = map(round, app.cell(2, 9, z=6))

        def has_arrow():
            pixels = app.screenshot().crop((x - 12, y - 12, x + 12, y + 12)).getdata()
            return any(blue > red > 150 and red > green + 20 for red, green, blue in pixels)

        app.wait_until(has_arrow)

    def test_a_class_of_ones_own_gets_no_role_until_one_is_chosen(self):
        app = self.open_portal(**{"class": "Teleport", "own_class": True})
        app.find("“Teleport” is your own class here, and gives no role.")
        self.assertFalse(app.exists("Pick in This Map"))
        app.choose(app.find("Role", role="combo box"), 1)
        app.find("Facing")
        portal = self.saved_objects(app)[0]
        self.assertEqual((portal["class"], portal.get("own_class")), ("spawn", None))


class Followers(SmallMapTest):
    def test_a_new_name_is_followed_through_the_names_of_others(self):
        app = self.open_map([
            {"id": 1, "name": "cave", "at": [8.5, 3.5]}, {"id": 2, "name": "gate", "at": [3.5, 8.5]},
            *({"id": 3 + i, "class": "teleport", "at": [i, 0], "properties": {"target": name}}
              for i, name in enumerate(["cave", "gate", "ga"]))])

        def targets():
            return [one["properties"]["target"] for one in self.saved_objects(app)[2:]]

        self.select(app, 8, 3)
        self.enter(app, "Name", "gatehouse")
        self.assertEqual(targets(), ["gatehouse", "gate", "ga"])
        app.key("ctrl+z")
        self.assertEqual(targets(), ["cave", "gate", "ga"])
        self.assertFalse(app.is_enabled("undo"))

    def test_objects_that_get_one_name_are_still_told_apart(self):
        app = self.open_map([{"id": 1, "name": "cave", "at": [8.5, 3.5]},
                             {"id": 2, "class": "teleport", "at": [3, 8], "properties": {"target": "cave"}}])
        app.key("s", "ctrl+a")
        app.find("2 Objects")
        self.enter(app, "Name", "hole")
        self.assertEqual(self.saved_objects(app)[1]["properties"], {"target": object_value(1)})

    def test_a_painted_map_keeps_things_on_their_pixels_when_its_cells_change(self):
        Image.new("RGB", (768, 384), "tan").save(self.home / "town.png")
        app = self.open_map([{"id": 1, "name": "well", "at": [6.5, 2.5]}], art=False, layers=[
            {"id": 4, "type": "image", "name": "Town", "image": "town.png", "offset": [-384, 0]},
            {"id": 5, "type": "walk", "name": "Roads", "rows": [[6, 2, "g"]]}])
        app.action("map-properties")
        # Cells as large as these have no room for the road; it must not be lost on the way.
        for name, size in ("Cell width", 512), ("Cell height", 16), ("Cell width", 32):
            self.enter(app, name, size)
        layers = {layer["name"]: layer for layer in self.saved(app)["layers"]}
        (pie, na), (left, top) = layers["Things"]["objects"][0]["at"], layers["Town"]["offset"]
        self.assertEqual((16 * (pie - na) - left, 8 * (pie + na) - top), (384 + 128, 144))
        self.assertEqual([row[2] for row in layers["Roads"]["rows"]], ["g g"] * 2)


class Reloading(SmallMapTest):
    def rewrite(self, objects):
        content = json.loads(self.path.read_text())
        content["layers"][1]["objects"] = objects
        self.path.write_text(json.dumps(content))

    def test_a_reload_shows_in_the_form_ends_picking_and_play_and_is_undone(self):
        spawn = {"id": 1, "class": "spawn", "at": [6.5, 3.5]}
        lever = {"id": 2, "name": "lever", "at": [3.5, 8.5], "properties": {"home": cell_value(1, 1)}}
        app = self.open_map([spawn, lever])
        self.select(app, 3, 8)
        app.click("Name")
        self.rewrite([spawn, {**lever, "name": "switch"}])
        app.wait_until(lambda: app.find("Name").text == "switch")

        app.find("Pick “home” on the map").activate()
        app.find(re.compile("^Click a cell"))
        self.rewrite([spawn])
        app.wait_until(lambda: not app.exists("Pick “home” on the map"))
        app.click(app.cell(5, 5))

        app.click(app.find("Objects", role="tab"))
        app.action("play")
        app.find("Stop")
        self.rewrite([])
        app.find("0 objects")
        self.assertFalse(app.state("play"))
        app.action("undo")
        app.find("1 object")
        self.assertEqual(self.saved_objects(app), [spawn])
