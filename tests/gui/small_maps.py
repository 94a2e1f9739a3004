"""Small maps that tests of the panels write themselves, and ways to work the properties panel."""
import json
import re

from harness import ROOT, GuiTest

STARTER = {"key": "a", "source": str(ROOT / "data/starter/starter.piena-palette")}


def cell_value(pie, na):
    return {"type": "cell", "value": [pie, na]}


def object_value(number):
    return {"type": "object", "value": number}


class SmallMapTest(GuiTest):
    def open_map(self, objects, layers=(), palettes=(), art=True, rows=None, **more):
        """Opens a 12×12 map with Ground, which is grass if there is art, then Things, then `layers`."""
        self.path = self.home / "yard.piena"
        self.path.write_text(json.dumps({
            "format": "piena-map", "version": 2,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [12, 12]},
            "palettes": [*[STARTER] * art, *palettes],
            "layers": [
                {"id": 1, "type": "tiles", "name": "Ground",
                 "rows": rows or [[0, na, "a0*12"] for na in range(12 * art)]},
                {"id": 2, "type": "objects", "name": "Things", "sort": "depth", "objects": objects},
                *layers,
            ], **more}))
        return self.open(self.path)

    def objects(self):
        return json.loads(self.path.read_text())["layers"][1]["objects"]

    def saved(self, app):
        app.wait_until(lambda: "•" in app.title, "the map to change")
        app.key("ctrl+s")
        app.wait_until(lambda: "•" not in app.title, "the map to be saved")
        return json.loads(self.path.read_text())

    def saved_objects(self, app):
        return self.saved(app)["layers"][1]["objects"]

    def select(self, app, pie, na):
        app.action("tool", "select-objects")
        app.click(app.cell(pie, na))
        app.find("In Play")

    def reach(self, app, name):
        """Scrolls the properties panel until the control called `name` shows, and returns that."""
        left, top, _, height = app.box("Show the map’s properties")

        def shows():
            y = app.box(name)[1]
            if top + height < y < 660:
                return y == app.box(name)[1]
            app.scroll((left + 8, 400), 20 if y >= 660 else -20)

        app.wait_until(shows, f"{name!r} to show")
        return app.find(name)

    def enter(self, app, name, text):
        app.fill(name, text)
        app.key("Return")

    def pick(self, app, name, position):
        """Gives the property `name` what is at a position on the screen."""
        app.click(self.reach(app, f"Pick “{name}” on the map"))
        app.find(re.compile("^Click an? (cell|object)"))
        app.click(position)
