"""The bundle, `probe`, `path` and `check` say the same of a map, and the bundle holds all the user's data."""
import json

from bundles import SCHEMA, Bundle, ExportTest
from harness import cli
from PIL import Image

TMX = """<map version="1.8" orientation="isometric" width="8" height="8" tilewidth="64" tileheight="32">
<tileset firstgid="1" name="s" tilewidth="64" tileheight="96"><image source="t.png"/>{tiles}</tileset>
<layer id="1" name="Ground" width="8" height="8"><data encoding="csv">{ground}</data></layer>
{layers}</map>"""
TREE = '<object id="1" gid="2" x="{0}" y="{0}" width="64" height="96"/>'


def file(path):
    return {"type": "file", "value": path}


class TiledMaps(ExportTest):
    def export_tmx(self, layers, tiles=""):
        Image.new("RGBA", (128, 96), "green").save(self.folder / "t.png")
        self.tmx = self.folder / "map.tmx"
        self.tmx.write_text(TMX.format(tiles=tiles, ground=",".join("1" * 64), layers=layers))
        cli("export", self.tmx, self.out)
        bundle = Bundle(self.out)
        SCHEMA.validate(bundle.data)
        return bundle

    def test_the_offsets_of_a_layer_and_its_groups_move_pixels_but_not_cells(self):
        bundle = self.export_tmx(f"""<group id="3" offsetx="4"><group id="4" offsety="-60">
            <objectgroup id="5" offsetx="6" offsety="-4">{TREE.format(64)}
            <object id="2" name="zone" x="32" y="32" width="32" height="32"/>
            </objectgroup></group></group>""")
        (x, y), tree, zone = bundle["picture"]["origin"], bundle["objects"][0], bundle.named("zone")
        self.assertEqual([tree["pixel"], zone["pixel"], zone["outline_pixels"][0]], [[x + 10, y - 32]] * 3)
        self.assertEqual((zone["center"], zone["cell"], tree["cell"]), ([x + 10, y - 16], [1, 1], [1, 1]))
        self.assertEqual([cli("probe", self.tmx, where)["hotspots"]
                          for where in ("--pixel=10,-16", "--pixel=0,48", "--cell=1,1")], [[2], [], [2]])

    def test_an_object_a_pixel_off_is_on_its_nearest_cell(self):
        bundle = self.export_tmx(f'<objectgroup id="5">{TREE.format(95)}</objectgroup>',
                                 '<tile id="1" type="teleport"/>')
        self.assertEqual((bundle["objects"][0]["cell"], bundle["objects"][0]["index"]), ([2, 2], [2, 2]))
        self.assertEqual([cli("probe", self.tmx, f"--cell={n},{n}")["objects"] for n in (1, 2)], [[], [1]])

    def test_an_object_has_the_class_and_properties_of_its_tile(self):
        bundle = self.export_tmx(f'<objectgroup id="5">{TREE.format(64)}</objectgroup>', """
            <tile id="1" type="spawn"><properties><property name="facing" value="w"/></properties></tile>""")
        self.assertEqual((bundle["objects"][0]["class"], bundle["objects"][0]["role"]), ("spawn", "spawn"))
        self.assertEqual((bundle["start"]["cell"], bundle["start"]["facing"]), ([1, 1], "w"))

    def test_a_class_of_the_users_may_be_called_teleport(self):
        bundle = self.export_tmx("""<objectgroup id="5">
            <object id="1" name="gate" type="teleport" x="32" y="32">
            <properties><property name="destination" value="cave"/></properties></object></objectgroup>""")
        gate = bundle.named("gate")
        self.assertEqual((gate["class"], gate.get("role"), gate["interactive"]), ("teleport", None, False))
        self.assertEqual(cli("check", self.tmx, "--json")["problems"], [])


class Agreement(ExportTest):
    def add(self, name, **members):
        objects = self.layer("Hotspots")["objects"]
        objects.append({"id": 900000000 + len(objects), "name": name, "at": [1, 1], **members})

    def test_letter_case_does_not_matter_in_built_in_classes(self):
        self.add("gate", **{"class": "TelePort"}, properties={"target": "shore"})
        bundle = self.export()
        gate = bundle.named("gate")
        self.assertEqual((gate["role"], gate["interactive"], gate["cells"], gate["target"]["cell"]),
                         ("teleport", True, [[1, 1]], bundle.named("shore")["cell"]))

    def test_a_hotspot_that_misses_the_centre_of_its_cell_is_on_it(self):
        self.add("coin", at=[1.1, 1.1], size=[0.2, 0.2], events={"enter": "take"})
        coin = self.export().named("coin")
        self.assertEqual(coin["cells"], [[1, 1]])
        self.assertEqual(self.command("probe", "--cell=1,1")["hotspots"], [coin["id"]])

    def test_a_house_on_a_painted_road_blocks_unless_the_paint_is_open(self):
        self.map.update(elevation=[], layers=[
            {"id": 1, "type": "walk", "default": "blocked", "rows": [[0, 2, "g*12"], [0, 3, "o*12"]]},
            {"id": 2, "type": "objects", "objects": [{"id": 1, "element": "a33", "at": [4, 1]}]}])
        bundle = self.export()
        walk = bundle.cells(bundle["walk"])
        cells = [(1, 1), (1, 2), (5, 2), (5, 3)]
        self.assertEqual([walk[cell] for cell in cells], [0, 1, 0, 1])
        self.assertEqual([self.command("probe", "--cell={},{}".format(*cell))["passable"] for cell in cells],
                         [False, True, False, True])
        self.assertIn([5, 3], self.command("path", "--from=0,2", "--to=11,2")["cells"])

    def test_all_the_users_data_is_there_with_its_types(self):
        def data(name):
            return {"class": f"{name} class", "properties": {name: 1}}

        self.map.update(data("map"))
        element = {"id": 700000, "image": "oak.png", "tags": ["old"], **data("element")}
        self.map["palettes"].append({"key": "b", "properties": {"palette": 1}, "elements": [element]})
        self.map["layers"].append({"id": 800, "type": "group", "visible": False, **data("group"), "layers": [
            {"id": 801 + i, "type": kind, **data(kind)}
            for i, kind in enumerate(("tiles", "objects", "walk", "image"))]})
        self.map["layers"][-1]["layers"][0]["rows"] = [[3, 4, "b700000 b700000:h a1"]]
        link = {"to": {"type": "object", "value": 1}, "spots": [{"type": "cell", "value": [2, 3]}, 1]}
        self.add("lever", properties={"count": 1, "speed": {"type": "float", "value": 1},
                                      "link": {"type": "class", "class": "Link", "value": link}})
        for form in ("tiles", "baked"):
            bundle = self.export(form=form)
            SCHEMA.validate(bundle.data)
            palette, layers = bundle["palettes"][-1], bundle["layers"][-5:]
            for name, holder in zip(("map", "element", "group", "tiles", "objects", "walk", "image"),
                                    (bundle.data, *palette["elements"], *layers)):
                self.assertEqual((holder["class"], holder["properties"], holder["property_types"]),
                                 (f"{name} class", {name: 1}, {name: {"type": "int"}}))
            self.assertEqual((palette["properties"], palette["elements"][0]["tags"]),
                             ({"palette": 1}, ["old"]))
            self.assertEqual((layers[1]["group"], layers[1]["runs"]), (800, [[3, 4, 2, "b700000"]]))
        lever = bundle.named("lever")
        self.assertEqual(lever["properties"],
                         {"count": 1, "speed": 1, "link": {"to": 1, "spots": [[2, 3], 1]}})
        self.assertEqual(lever["property_types"], {
            "count": {"type": "int"}, "speed": {"type": "float"},
            "link": {"type": "class", "class": "Link", "members": {
                "to": {"type": "object"},
                "spots": {"type": "list", "items": [{"type": "cell"}, {"type": "int"}]}}}})

    def test_different_files_have_different_names(self):
        (self.path.parent / "data").mkdir()
        (self.path.parent / "data/items.json").write_text(json.dumps({"sword": 3}))
        wanted = {"maps/cave.piena": "maps/cave", "other/cave.piena": "other/cave", "maps/inn.piena": "inn",
                  "pit.piena": "pit.piena", "pit.tmx": "pit.tmx", "data/items.json": "data/items.json",
                  f"old/{self.path.name}": f"old/{self.path.stem}"}
        self.map["properties"] = {path: file(path) for path in wanted}
        self.add("gate", **{"class": "teleport"}, properties={"map": file("other/cave.piena")})
        bundle = self.export()
        self.assertEqual(bundle["properties"], wanted)
        self.assertEqual(bundle["property_types"]["maps/inn.piena"], {"type": "file", "path": "maps/inn"})
        self.assertEqual(bundle.named("gate")["target"], {"map": "other/cave"})
