"""A folder of loose pictures, the scale of characters, and the searches for elements, in the real window."""
import json
import math
import re

from PIL import Image, ImageDraw

from harness import GuiTest, cli

COAT = (200, 30, 30, 255)


def canvas():
    """Room for a cell of 128×64 whose top vertex is at (64, 192)."""
    picture = Image.new("RGBA", (128, 256))
    return picture, ImageDraw.Draw(picture)


def write_box(path, corners, height, turns):
    picture, pen = canvas()
    for _ in range(turns):
        corners = [(1 - na, pie) for pie, na in corners]
    for lift in range(height + 1):
        pen.polygon([(63.5 * (1 + pie - na), 192 + 31.5 * (pie + na) - lift) for pie, na in corners], "tan")
    picture.save(path)


def write_pack(folder):
    """A floor and a wall in four facings, and 88 frames of a runner who faces north-east first."""
    (folder / "people").mkdir(parents=True)
    for turns, facing in enumerate("NESW"):
        write_box(folder / f"floor_{facing}.png", [(0, 0), (1, 0), (1, 1), (0, 1)], 0, turns)
        write_box(folder / f"stoneWall_{facing}.png", [(0, 0), (1, 0), (1, 0.12), (0, 0.12)], 96, turns)
    for row in range(8):
        angle = (row + 1) * math.pi / 4
        for pose in ["Idle0"] + [f"Run{frame}" for frame in range(10)]:
            picture, pen = canvas()
            pen.line([(64, 224), (64 + 12 * math.sin(angle), 150 - 6 * math.cos(angle))], COAT, 14)
            picture.save(folder / "people" / f"Scout_{row}_{pose}.png")


class Packs(GuiTest):
    def write_map(self, name, palettes, objects=()):
        path = self.home / name
        path.write_text(json.dumps({
            "format": "piena-map", "version": 2, "palettes": palettes,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [6, 6]},
            "layers": [{"id": 1, "type": "tiles", "name": "Ground"},
                       {"id": 2, "type": "objects", "name": "Things", "sort": "depth", "objects": objects}]}))
        return path

    def save(self, app, path):
        app.wait_until(lambda: app.is_enabled("undo"))
        before = path.stat().st_ino
        app.action("save")
        app.wait_until(lambda: path.stat().st_ino != before, "the map to be saved")
        return json.loads(path.read_text())

    def test_a_folder_comes_in_within_four_steps(self):
        write_pack(self.home / "pack")
        Image.new("RGB", (640, 480), "navy").save(self.home / "pack" / "Preview.png")
        path = self.write_map("town.piena", [])
        app = self.open(path)

        app.key("ctrl+alt+i")
        app.choose_file(self.home / "pack")
        app.find(re.compile("^9 elements"))
        app.click("Add")

        saved = self.save(app, path)
        self.assertEqual(len(saved["layers"]), 2)
        elements = {element["name"]: element for element in saved["palettes"][0]["elements"]}
        self.assertEqual({(tuple(one["size"]), one.get("anchor")) for one in elements.values()},
                         {((64, 128), None)})
        wall = elements["StoneWall N"]
        self.assertEqual((wall["edges"], wall["set"], wall["turns"]),
                         (["ne"], "Stone wall", elements["StoneWall E"]["id"]))
        self.assertEqual(elements["Scout"]["directions"]["e"][10]["image"], "pack/people/Scout_1_Run9.png")

    def measure_figure(self, path):
        """Its width and height in a picture of the map, and how far its feet are from the lower edge."""
        cli("render", path, self.home / "shown.png")
        with Image.open(self.home / "shown.png") as shown:
            mask = Image.new("1", shown.size)
            mask.putdata([pixel == COAT for pixel in shown.convert("RGBA").getdata()])
            left, top, right, bottom = mask.getbbox()
            return right - left, bottom - top, shown.height - bottom

    def test_searches_and_the_scale_of_characters(self):
        Image.new("RGBA", (20, 40), COAT).save(self.home / "scout.png")
        Image.new("RGBA", (64, 32), "green").save(self.home / "tile.png")
        frames = [{"rect": [0, 0, 20, 40], "ms": 100}]
        path = self.write_map("town.piena", [
            {"key": "a", "name": "Land", "elements": [{"id": 1, "name": "Lawn", "image": "tile.png"},
                                                      {"id": 2, "name": "Moss", "image": "tile.png"}]},
            {"key": "b", "name": "People", "elements": [
                {"id": 1, "name": "Scout", "image": "scout.png", "anchor": [10, 24],
                 "directions": {"s": frames}}]},
        ], [{"id": 1, "element": "b1", "class": "npc", "at": [4, 4]}])
        other = self.write_map("other.piena", [
            {"key": "a", "elements": [{"id": 1, "name": "Sand", "image": "tile.png"}]}])
        _, _, feet = self.measure_figure(path)
        app = self.start(other, path)
        app.wait_until(lambda: "town" in app.title)
        app.wait_for_map()

        app.action("edit-terrains")
        app.find("Lawn", within="Elements to mark")
        app.click("Search elements to mark")
        app.type("mos")
        app.wait_until(lambda: not app.exists("Lawn", within="Elements to mark"))
        app.find("Moss", within="Elements to mark")
        app.key("Escape")
        app.find("Lawn", within="Elements to mark")
        app.key("Escape")
        app.wait_for_dialogs_to_close()

        app.action("map-properties")
        app.fill("Character scale", "2\t")
        self.assertEqual(self.save(app, path)["character_scale"], 2)
        self.assertEqual(self.measure_figure(path), (40, 80, feet))
        cli("convert", path, self.home / "town.tmx")
        self.assertEqual(self.measure_figure(self.home / "town.tmx"), (40, 80, feet))
        cli("export", path, self.home / "game")
        bundle = json.loads((self.home / "game" / "map.json").read_text())
        pose = bundle["characters"][0]["directions"]["s"][0]
        self.assertEqual((bundle["sprites"][pose["sprite"]]["rect"][2:], pose["offset"]),
                         ([40, 80], [-20, -80]))

        app.action("find-element")
        app.type("sco")
        app.key("Return")
        app.find(re.compile("^Scout  ·"), role="label")
        app.click(app.find(re.compile("^other"), role="label"))
        app.find("Sand", within="Elements")
        self.assertEqual(app.find("Search elements").text, "")
