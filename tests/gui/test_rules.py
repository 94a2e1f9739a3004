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
        flowers, shadows = self.results()
        self.assertEqual({na for _, na in flowers}, {ROAD - 1, ROAD + 1})
        self.assertEqual(shadows, {(pie, na) for pie in range(2, 8) for na in range(1, 6)} - {(4, 3), (5, 3)})
        self.edit_pattern()

    def is_lit(self, cell):
        """Whether the cell has a yellow frame, which runs close to its left corner."""
        x, y = self.app.cell(*cell)
        colours = self.app.screenshot().convert("RGB").crop((x - 26, y - 1, x - 16, y + 1)).getdata()
        return any(red > 190 and green > 180 and blue < 90 for red, green, blue in colours)

    def edit_pattern(self):
        """The flowers are to fill the cells that have the road to their lower left, and no others."""
        app = self.app
        Piena.action(app, "layer-above")
        Piena.action(app, "layer-above")
        app.wait_until(lambda: self.is_lit((10, ROAD + 1)), "the matches to light up")
        pattern = app.find("Pattern")
        x, y, width, height = app.box(pattern)

        def place(pie, na):
            return x + width / 2 + 22 * (pie - na), y + height / 2 + 11 * (pie + na)

        for cell in (0, 1), (0, -1), (1, 0), (-1, 0):
            app.click(place(*cell), button="right")
        app.click(place(0, 1))
        app.wait_until(lambda: not self.is_lit((10, ROAD + 1)), "the lights to follow")
        app.fill(app.find("Chance", role="spin button", within=pattern.lineage[4]), "100")
        app.key("Return")
        self.picture("rules")
        rule, = self.save()["Along Road"]["rule_sets"][0]["rules"]
        self.assertIn({"at": [0, 1], "match": "terrain", "name": "Road"}, rule["if"])
        self.assertEqual(self.results()[0], {(pie, ROAD - 1) for pie in range(SIZE)})

        Piena.action(app, "bake-rules")
        self.assertEqual(len(self.save()["Along Road"]["objects"]), SIZE)
