"""Typing in the fields of the panels, and what the keys do afterwards."""
import json

from harness import GuiTest


class Fields(GuiTest):
    def open_yard(self):
        """Two crates on Things, the first of them selected, and an empty layer Props."""
        self.path = self.copy_sample().with_name("yard.piena")
        self.path.write_text(json.dumps({
            "format": "piena-map",
            "version": 1,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [12, 12]},
            "palettes": [{"key": "a", "source": "starter.piena-palette"}],
            "layers": [
                {"id": 1, "type": "objects", "name": "Things", "sort": "depth", "objects": [
                    {"id": 1, "name": "box", "element": "a80", "at": [8, 3], "properties": {"a": 1, "b": 1}},
                    {"id": 2, "element": "a80", "at": [3, 8], "properties": {"a": 1, "b": 2}}]},
                {"id": 2, "type": "objects", "name": "Props", "sort": "depth", "objects": []},
            ],
        }))
        app = self.open(self.path)
        app.key("s")
        app.click(app.cell(8, 3))
        return app

    def saved(self, app):
        app.wait_until(lambda: "•" in app.title, "the map to change")
        app.key("ctrl+s")
        app.wait_until(lambda: "•" not in app.title, "the map to be saved")
        return json.loads(self.path.read_text())["layers"]

    def crate(self, app):
        return self.saved(app)[0]["objects"][0]

    def test_undo_in_a_field_is_the_maps(self):
        app = self.open_yard()
        app.key("Down")
        app.fill("Name", "chest")
        app.key("ctrl+z")
        app.fill("Pie", "6\t")
        app.key("ctrl+z")
        crate = self.crate(app)
        self.assertEqual((crate["name"], crate["at"]), ("box", [8, 4]))

    def test_what_is_no_number_changes_nothing(self):
        app = self.open_yard()
        app.key("Down")
        for text in "\t", "6x\t":
            app.fill("Pie", text)
        self.assertEqual(self.crate(app)["at"], [8, 4])

    def test_enter_escape_and_a_step_button_give_the_keys_back(self):
        app = self.open_yard()
        for way_out, key, tool in ("Return", "e", "eraser"), ("Escape", "s", "select-objects"):
            app.fill("Name", "chest")
            app.key(way_out, key)
            self.assertEqual(app.state("tool"), tool)
        x, y, width, height = app.box("Pie")
        app.click((x + width - 12, y + height / 2))
        app.key("r")
        self.assertEqual(app.state("tool"), "select-cells")
        crate = self.crate(app)
        self.assertEqual((crate["name"], crate["at"]), ("chest", [9, 3]))

    def test_saving_takes_the_name_that_is_being_typed(self):
        app = self.open_yard()
        app.key("Down", "F2")
        app.type("Attic")
        self.assertIn("Attic", [layer["name"] for layer in self.saved(app)])

    def test_typing_goes_on_after_undo_and_enter_ends_a_step(self):
        app = self.open_yard()
        app.fill("Name", "chest")
        app.key("ctrl+z")
        app.wait_until(lambda: app.find("Name").text == "box")
        app.type("barrel")
        for pie in "6", "4":
            app.fill("Pie", pie)
            app.key("Return")
        app.key("ctrl+z")
        crate = self.crate(app)
        self.assertEqual((crate["name"], crate["at"]), ("barrel", [6, 3]))

    def test_a_property_is_renamed_by_clicking_elsewhere(self):
        app = self.open_yard()
        app.scroll("Class", 20)
        app.wait_until(lambda: app.box("Name of “a”")[1] < 660)
        app.fill("Name of “a”", "weight")
        app.click(app.cell(3, 8))
        self.assertEqual(self.crate(app)["properties"], {"weight": 1, "b": 1})

    def test_a_property_is_renamed_by_enter(self):
        app = self.open_yard()
        app.scroll("Class", 20)
        app.wait_until(lambda: app.box("Name of “a”")[1] < 660)
        app.fill("Name of “a”", "weight")
        app.key("Return")
        self.assertEqual(self.crate(app)["properties"], {"weight": 1, "b": 1})

    def test_a_new_property_leaves_the_values_that_differ(self):
        app = self.open_yard()
        app.key("ctrl+a")
        app.find("2 Objects")
        app.scroll("Class", 20)
        app.wait_until(lambda: app.box("Add Property")[1] < 660)
        app.click("Add Property")
        app.type("c")
        app.key("Return")
        app.find("Remove “c”")
        self.assertEqual([one["properties"] for one in self.saved(app)[0]["objects"]],
                         [{"a": 1, "b": 1, "c": ""}, {"a": 1, "b": 2, "c": ""}])

    def test_several_objects_share_properties_and_change_layer(self):
        app = self.open_yard()
        app.key("ctrl+a")
        app.find("2 Objects")
        app.scroll("Class", 20)
        self.assertEqual(app.find("b").description, "Mixed")
        app.find("Remove “a”").activate()
        app.scroll(app.find("Custom Properties"), -20)
        app.wait_until(lambda: app.box("On layer")[1] > app.box("Properties")[1])
        app.choose("On layer", 0)
        layers = self.saved(app)
        self.assertEqual([[one["properties"] for one in layer.get("objects", [])] for layer in layers],
                         [[], [{"b": 1}, {"b": 2}]])
