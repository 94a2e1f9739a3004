"""The RPG job's flowers and shadows within their steps, and the rule editor."""
import json
import re

from harness import Piena, cli
from jobs import STARTER, JobTest

SIZE, ROAD = 14, 9  # the road runs along Pie, at that Na


class Rules(JobTest):
    def begin(self):
        """Opens a lawn with a road and a room."""
        self.path = self.home / "lane.piena"
        room = {"id": 1, "at": [3, 2], "size": [4, 3], "building": {"type": "room", "walls": "a720"}}
        self.path.write_text(json.dumps({
            "format": "piena-map", "version": 2,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [SIZE, SIZE]},
            "palettes": [{"key": "a", "source": str(STARTER / "starter.piena-palette")}],
            "layers": [{"id": 1, "type": "tiles", "name": "Ground",
                        "rows": [[0, na, f"a{9 * (na == ROAD)}*{SIZE}"] for na in range(SIZE)]},
                       {"id": 2, "type": "objects", "name": "Things", "sort": "depth", "objects": [room]}]}))
        app = self.start()
        app.key("ctrl+o")
        app.choose_file(self.path)
        app.wait_for_map()
        return app

    def save(self):
        self.app.wait_until(lambda: re.search("[*•]", self.app.title))
        self.app.key("ctrl+s")
        return {layer["name"]: layer for layer in self.wait_until_saved(self.path)["layers"]}

    def results(self):
        """The cells of the flowers and of the shadows, as another program gets them."""
        cli("convert", self.path, self.home / "lane.tmj")
        plain = json.loads((self.home / "lane.tmj").read_text())
        layers = {layer["name"]: layer for layer in plain["layers"]}
        flowers, shadows = layers["Along Road"]["objects"], layers["Shadow of Walls"]["data"]
        return ({(round(thing["x"] / 32) - 1, round(thing["y"] / 32) - 1) for thing in flowers},
                {(at % SIZE, at // SIZE) for at, tile in enumerate(shadows) if tile})

    def add_rule(self, art, item, title):
        app = self.app
        app.key("ctrl+f")
        app.type(art)
        app.key("Return")
        app.menu("Layer", "Rules", item)
        app.wait_for_window(title)
        app.key("Return")
        app.wait_for_dialogs_to_close()

    def job(self):
        self.add_rule("Poppies", "Along an Edge…", "Along an Edge")
        self.add_rule("Shadow", "Shadow Of…", "Shadow Of")

    def test_flowers_along_roads_and_shadows_under_walls(self):
        app = self.begin()
        steps, = self.do_parts(self.job)
        app.part = None
        self.assertLessEqual(steps, 16)
        layers = self.save()
        self.assertEqual((layers["Along Road"]["objects"], layers["Shadow of Walls"]["rows"]), ([], []))
        self.picture("rules-shadows")
        flowers, shadows = self.results()
        self.assertEqual({na for _, na in flowers}, {ROAD - 1, ROAD + 1})
        self.assertEqual(shadows, {(pie, na) for pie in range(2, 8) for na in range(1, 6)} - {(4, 3), (5, 3)})

        # The editor: the layer above Things has the flowers. Their road now has to lie to the lower left.
        Piena.action(app, "layer-above")
        Piena.action(app, "layer-above")
        pattern = app.find("Pattern")
        panel = pattern.lineage[4]
        app.find("Apply “Along Road”", within=app.find("The layer’s rules"))
        x, y, width, height = app.box(pattern)
        lower_left = (x + width / 2 - 22, y + height / 2 + 11)
        app.click(lower_left, button="right")
        app.click(lower_left)
        app.click((x + width / 2 + 22, y + height / 2 - 11))
        app.fill(app.find("Chance", role="spin button", within=panel), "100")
        app.key("Return")
        self.picture("rules")
        rule, = self.save()["Along Road"]["rule_sets"][0]["rules"]
        self.assertIn({"at": [0, 1], "match": "terrain", "name": "Road"}, rule["if"])
        self.assertEqual(self.results()[0], set())
        app.key("ctrl+z")
