"""A Tiled map is a document like any other."""
import json
import re
from xml.etree import ElementTree

from PIL import Image

from harness import GuiTest, cli

RED, GREEN, BLUE = (200, 0, 0), (0, 160, 0), (0, 0, 200)
TILESET = """<tileset name="Blocks" tilewidth="64" tileheight="32"><image source="blocks.png"/>
<tile id="1"><animation><frame tileid="1" duration="300"/><frame tileid="2" duration="300"/></animation>
</tile></tileset>"""


class TiledMaps(GuiTest):
    def write_map(self, art="art"):
        """Its files are in the folder `art`, whatever the map says."""
        (self.home / art).mkdir()
        sheet = Image.new("RGB", (192, 32))
        for column, colour in enumerate((RED, GREEN, BLUE)):
            sheet.paste(colour, (64 * column, 0, 64 * column + 64, 32))
        sheet.save(self.home / art / "blocks.png")
        sheet.save(self.home / art / "sky.png")
        (self.home / art / "blocks.tsx").write_text(TILESET)
        path = self.home / "level.tmx"
        path.write_text("""<map orientation="isometric" width="8" height="8" tilewidth="64" tileheight="32">
<tileset firstgid="1" source="art/blocks.tsx"/>
<imagelayer name="Sky"><image source="art/sky.png"/></imagelayer>
<layer name="Ground"><data><tile gid="2"/>""" + "<tile/>" * 63 + """</data></layer>
<objectgroup name="Things"><object id="1" x="192" y="32" width="32" height="32"><ellipse/></object>
<object id="2" x="32" y="192" width="90" height="30"><text>Harbor</text></object></objectgroup></map>""")
        return path

    def save(self, app):
        app.key("ctrl+s")
        app.wait_until(lambda: "•" not in app.title)

    def test_it_plays_is_edited_and_is_saved_as_it_came(self):
        path = self.write_map()
        app = self.open(path)
        for colour in (BLUE, GREEN):
            app.wait_until(lambda: app.colour(app.cell(0, 0))[:3] == colour)

        app.click(app.cell(3, 3))
        app.key("s")
        app.drag(app.cell(6, 1), app.cell(6, 3))
        text = app.pixel(-160 + 20, 112 + 10)
        app.drag(text, (text[0] + 64, text[1]))
        self.save(app)

        saved = ElementTree.parse(path)
        self.assertEqual(saved.findall("layer/data/tile")[3 * 8 + 3].get("gid"), "1")
        self.assertEqual([(o.get("x"), o.get("y"), o[0].tag) for o in saved.iter("object")],
                         [("192", "96", "ellipse"), ("64", "160", "text")])
        self.assertEqual((self.home / "art/blocks.tsx").read_text(), TILESET)

    def test_locating_one_file_finds_the_others_and_depth_sorting_is_one_command(self):
        path = self.write_map(art="moved")
        app = self.open(path)
        app.click("Show Missing Files")
        app.wait_for_window("Missing Files")
        app.click("Locate “sky.png”")
        app.choose_file(self.home / "moved/sky.png")
        app.wait_for_dialogs_to_close()
        app.wait_until(lambda: app.colour(app.cell(0, 0))[:3] in (GREEN, BLUE))
        app.key("ctrl+z")
        app.find(re.compile("2 files that this map needs"))
        app.key("ctrl+shift+z")

        app.menu("Layer", "Sort by Depth…")
        app.wait_for_window("Sort by Depth")
        app.click("Apply")
        app.wait_for_dialogs_to_close()
        self.save(app)

        self.assertEqual(cli("info", path, "--json")["missing_files"], [])
        cli("convert", path, self.home / "level.piena")
        layers = json.loads((self.home / "level.piena").read_text())["layers"]
        self.assertEqual([layer.get("sort") for layer in layers], [None, None, "depth"])
