"""Storeys and ramps in the window."""

import json

from harness import GuiTest


class Storeys(GuiTest):
    def test_a_floor_upstairs_hides_on_the_ground_and_a_ramp_climbs_a_hill(self):
        path = self.home / "tower.piena"
        path.write_text(json.dumps({
            "format": "piena-map", "version": 2,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [10, 10]},
            "palettes": [{"key": "a", "source": str(self.copy_sample().with_name("starter.piena-palette"))}],
            "elevation": [[1, 7, "1*2"]],
            "layers": [{"type": "tiles", "name": "Ground",
                        "rows": [[0, na, "a12*10"] for na in range(10)]}]}))
        app = self.open(path)
        self.assertFalse(app.exists("Go Up a Storey"))

        def is_grass(cell):
            red, green, _ = app.colour(cell)[:3]
            return green > red + 15

        app.menu("Layer", "Storeys", "Add Storey Above")
        app.find("Go Up a Storey")
        app.key("p")
        app.drag(app.cell(5, 3, 3), app.cell(7, 5, 3))
        app.move(app.cell(9, 9))
        app.wait_until(lambda: is_grass(app.cell(6, 4, 3)), "the floor to show upstairs")
        app.key("shift+Next")
        app.wait_until(lambda: not is_grass(app.cell(6, 4, 3)), "the storey above to hide")
        app.click("Show All Storeys")
        app.wait_until(lambda: is_grass(app.cell(6, 4, 3)), "all storeys to show")

        app.key("shift+a")
        app.drag(app.cell(1, 8), app.cell(2, 8))
        app.key("ctrl+s")
        app.wait_until(lambda: "a900" in path.read_text(), "the map to be saved")
        layers = {layer["name"]: layer for layer in json.loads(path.read_text())["layers"]}
        self.assertEqual(layers["Storey 1"]["level"], 3)
        self.assertEqual(layers["Storey 1"]["layers"][0]["rows"], [[5, na, "a0*3"] for na in (3, 4, 5)])
        self.assertEqual([(slope["element"], slope["at"]) for slope in layers["Things"]["objects"]],
                         [("a900", [1, 8]), ("a900", [2, 8])])
