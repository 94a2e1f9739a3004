"""The editing tools, worked with the mouse and keys."""

import json
import re

from harness import GuiTest, cli


class Tools(GuiTest):
    def make_map(self, name, starter=True):
        """A 12×12 map of grass beside the starter art, or an empty one without art."""
        path = self.home / name
        art = self.copy_sample().with_name("starter.piena-palette")
        rows = [[0, na, "a0*12"] for na in range(12)] if starter else []
        path.write_text(json.dumps({
            "format": "piena-map",
            "version": 1,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [12, 12]},
            "palettes": [{"key": "a", "source": str(art)}] if starter else [],
            "layers": [
                {"id": 1, "type": "tiles", "name": "Ground", "rows": rows},
                {"id": 2, "type": "objects", "name": "Things", "sort": "depth",
                 "objects": [{"id": 1, "element": "a31", "at": [2, 2]}] if starter else []},
            ],
        }))
        return path

    def save(self, app, path):
        app.wait_until(lambda: "•" in app.title, "the map to change")
        app.key("ctrl+s")
        app.wait_until(lambda: "•" not in app.title, "the map to be saved")
        return json.loads(path.read_text())

    def test_a_pond_a_hill_and_a_door_that_moves_with_its_house(self):
        path = self.make_map("yard.piena")
        app = self.open(path)

        app.key("p")
        app.click("With terrain")
        app.click("Water")
        app.drag(app.cell(7, 7), app.cell(9, 9))
        app.key("u", "bracketright", "bracketright")
        app.click(app.cell(9, 3))
        app.click("Teleport")
        app.click(app.cell(3, 4))
        app.key("s")
        app.drag(app.cell(3, 2), app.cell(3, 6))
        app.key("x")

        layers = {layer["name"]: layer for layer in self.save(app, path)["layers"]}
        self.assertEqual(layers["Things"]["objects"], [{"id": 1, "element": "a31:h", "at": [2, 6]}])
        door = layers["Hotspots"]["objects"][0]
        self.assertEqual((door["class"], door["at"], door["parent"]), ("teleport", [4, 7], 1))
        self.assertEqual(cli("probe", path, "--cell=8,8")["kind"], "water")
        self.assertEqual(cli("probe", path, "--cell=10,4")["elevation"], 1)

    def test_the_clipboard_brings_a_house_and_its_art_to_another_map(self):
        bare = self.make_map("bare.piena", starter=False)
        app = self.open(bare)
        app.key("ctrl+o")
        app.choose_file(self.make_map("yard.piena"))
        app.wait_until(lambda: "yard" in app.title)
        app.wait_for_map()
        app.key("s")
        app.click(app.cell(3, 2))
        app.key("ctrl+c")
        app.wait_until(lambda: "House" in app.desktop.get_clipboard())

        app.key("ctrl+w")
        app.wait_until(lambda: "bare" in app.title)
        app.wait_for_map()
        app.move(app.cell(6, 6))
        app.key("ctrl+v")
        saved = self.save(app, bare)
        self.assertEqual([element["name"] for element in saved["palettes"][0]["elements"]], ["House"] * 4)
        self.assertEqual(saved["layers"][1]["objects"][0]["at"], [5, 5])

        app.desktop.set_clipboard("a shopping list")
        app.key("ctrl+v")
        app.find(re.compile("no piece of a map"))

    def test_a_captured_stamp_is_saved_and_used_again(self):
        path = self.make_map("yard.piena")
        app = self.open(path)
        app.drag(app.cell(2, 2), app.cell(4, 3), button="right", hold="shift")
        app.menu("Tools", "Save Stamp…")
        app.wait_for_window("Save Stamp")
        app.type("Home")
        app.key("Return")
        app.wait_for_dialogs_to_close()

        app.key("r")
        app.wait_until(lambda: app.state("tool") == "select-cells")
        app.find_all("Stamps", role="button")[-1].activate()
        app.find("Home", role="button").activate()
        app.wait_until(lambda: app.state("tool") == "brush")
        app.move(app.cell(7, 8))
        app.key("Return")
        saved = self.save(app, path)
        self.assertEqual(saved["palettes"][1]["stamps"][0]["name"], "Home")
        self.assertEqual([thing["element"] for thing in saved["layers"][1]["objects"]], ["a31", "a31"])

    def test_resizing_and_going_to_a_cell(self):
        path = self.make_map("yard.piena")
        app = self.open(path)
        app.menu("Map", "Resize Map…")
        app.wait_for_window("Resize Map")
        app.fill("Upper left", "-3")
        app.key("Tab")
        app.find(re.compile("1 object will be removed"))
        app.fill("Upper left", "4")
        app.key("Return")
        app.wait_for_dialogs_to_close()

        app.key("ctrl+l")
        app.wait_for_window("Go to Cell")
        app.key("9", "Tab", "1", "Return")
        app.wait_for_dialogs_to_close()
        app.key("Delete")
        saved = self.save(app, path)
        self.assertEqual(saved["grid"]["size"], [16, 12])
        self.assertEqual(saved["layers"][1]["objects"][0]["at"], [6, 2])
        self.assertIn([4, 1, "a0*5 . a0*6"], saved["layers"][0]["rows"])

    def test_resize_and_shift_count_all_that_will_go_as_it_is_typed(self):
        path = self.make_map("yard.piena")
        content = json.loads(path.read_text())
        content["elevation"] = [[0, 3, "2*3"]]
        content["layers"].append({"id": 3, "type": "group", "name": "Cellar", "visible": False, "layers": [
            {"id": 4, "type": "tiles", "name": "Floor", "locked": True, "rows": [[0, 0, "a0*2"]]}]})
        path.write_text(json.dumps(content))
        app = self.open(path)
        for action, field in ("resize-map", "Upper left"), ("shift-map", "Along Pie"):
            app.action(action)
            app.find(re.compile("Nothing will be removed"))
            app.fill(field, "-1")
            self.assertEqual(app.find(re.compile("will be removed from")).name.splitlines()[-3:], [
                "1 cell will lose its elevation.",
                "1 tile will be removed from “Cellar / Floor” (locked and hidden).",
                "12 tiles will be removed from “Ground”."])
            app.key("Return")
            app.wait_for_dialogs_to_close()
            self.assertEqual(self.save(app, path)["layers"][1]["objects"][0]["at"], [1, 2])
            app.key("ctrl+z")

    def test_a_paste_says_when_it_cleared_a_reference(self):
        path, other = self.make_map("yard.piena"), self.make_map("other.piena")
        content = json.loads(path.read_text())
        content["layers"][1]["objects"].append({"id": 2, "name": "lever", "at": [8.5, 8.5],
                                                "properties": {"opens": {"type": "object", "value": 1}}})
        path.write_text(json.dumps(content))
        app = self.open(other)
        app.action("open-file", path.as_uri())
        app.wait_until(lambda: "yard" in app.title)
        app.wait_for_map()
        app.key("s")
        app.click(app.cell(8, 8))
        app.key("ctrl+c")
        app.wait_until(lambda: "lever" in app.desktop.get_clipboard())

        app.key("ctrl+w")
        app.wait_until(lambda: "other" in app.title)
        app.wait_for_map()
        app.move(app.cell(6, 6))
        app.key("ctrl+v")
        app.find(re.compile("cleared"))
        self.assertEqual(self.save(app, other)["layers"][1]["objects"][1]["properties"]["opens"]["value"], 0)

    def test_home_and_end_move_an_object_in_the_order_of_the_file(self):
        path = self.make_map("yard.piena")
        app = self.open(path)
        app.key("s")
        app.click(app.cell(3, 2))
        app.key("ctrl+d")
        for key, is_original in ("End", [False, True]), ("Home", [True, False]):
            app.key(key)
            objects = self.save(app, path)["layers"][1]["objects"]
            self.assertEqual([one["id"] == 1 for one in objects], is_original)

    def test_paging_keys_lift_objects_and_choose_and_move_layers(self):
        path = self.make_map("yard.piena")
        app = self.open(path)
        view = app.state("view")
        app.key("s")
        app.click(app.cell(3, 2))
        app.key("Page_Up", "Page_Up", "Page_Down")
        self.assertEqual(self.save(app, path)["layers"][1]["objects"][0]["z"], 1)

        app.click(app.find("Ground", role="label"))
        app.key("ctrl+Page_Up", "ctrl+shift+Page_Down")
        self.assertEqual([one["name"] for one in self.save(app, path)["layers"]], ["Things", "Ground"])
        app.key("ctrl+m", "ctrl+shift+Page_Up", "ctrl+Page_Down", "ctrl+shift+h")
        self.assertEqual([(one["name"], one.get("visible")) for one in self.save(app, path)["layers"]],
                         [("Ground", False), ("Things", None)])
        self.assertEqual(app.state("view"), view)

    def test_keys_in_a_text_field_leave_the_map_alone(self):
        app = self.open(self.make_map("yard.piena"))
        app.click("Search elements")
        app.key("ctrl+a", "e")
        app.wait_until(lambda: app.find("Search elements").text == "e")
        self.assertFalse(app.is_enabled("delete"))
        self.assertEqual(app.state("tool"), "brush")
