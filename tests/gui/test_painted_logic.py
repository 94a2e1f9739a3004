"""The logic of a painted map, laid in Chinese with mouse and keys: a road, a monster zone, a teleport there
and back, and a region. Also the manual and the sample in that language."""
import gettext
import json
import re
import shutil

from harness import BUILD, Piena, cli
from jobs import STARTER, CountingPiena, JobTest
from test_desktop import translate

CHINESE = gettext.translation("piena", BUILD / "po", ["zh_CN"])
_ = CHINESE.gettext

MONSTERS = {"name": "怪物区", "fields": [{"name": name, "type": "int"} for name in ("id", "count", "level")]}


def cell_at(x, y):
    """The cell of 32×16 pixels at a pixel of the painting."""
    return int(x / 32 + (y + 8) / 16), int((y + 8) / 16 - x / 32 + 64) - 64


CROSSING, COTTAGE, MILL = cell_at(380, 268), cell_at(300, 190), cell_at(612, 188)
MEADOW, LAKE = cell_at(400, 420), cell_at(820, 420)


class PaintedLogic(JobTest):
    desktop_options = {"language": "zh_CN"}

    def write_map(self, name, default):
        path = self.home / f"{name}.piena"
        path.write_text(json.dumps({
            "format": "piena-map", "version": 2,
            "grid": {"cell": [32, 16], "shape": "staggered", "size": [31, 68]},
            "layers": [{"id": 1, "type": "image", "name": "背景", "image": "lakeside.jpg", "offset": [0, 8]},
                       {"id": 2, "type": "walk", "name": "通行", "default": default}]}))
        return path

    def test_a_road_a_zone_and_a_teleport_within_their_steps(self):
        shutil.copy(STARTER / "lakeside.jpg", self.home)
        (self.home / "game.piena-project").write_text(
            json.dumps({"format": "piena-project", "version": 2, "classes": [MONSTERS]}))
        self.town, self.lake = self.write_map("town", "blocked"), self.write_map("lake", "open")
        app = self.app = CountingPiena(self.town, desktop=self.desktop)
        self.addCleanup(app.close)
        app.cell_size = (32, 16)
        app.wait_for_map()
        self.panel = app.find(_("Properties"), role="tab").lineage[3]

        steps = self.do_parts(self.paint_road, self.add_zone, self.add_teleports)
        for taken, goal in zip(steps, (8, 6, 6)):
            self.assertLessEqual(taken, goal, steps)
        self.do_parts(self.paint_water, self.save_both)
        self.check_town()
        self.check_lake()

    def paint_road(self):
        app = self.app
        app.key("shift+c")
        app.click(app.cell(*CROSSING))
        x, y, width, height = app.box(app.find(_("Tolerance"), role="slider"))
        app.click((x + width * 0.22, y + height / 2))
        app.key("ctrl+backslash", "f")
        app.click(app.cell(*CROSSING))
        app.key("Escape")

    def add_zone(self):
        app = self.app
        # The divider above the tab takes clicks on its upper half.
        x, y, width, height = app.box(app.find(_("Classes"), role="tab"))
        app.click((x + width / 2, y + height - 2))
        app.click(app.find("怪物区", within=app.find(_("Classes to place"))))
        app.drag(app.cell(*MEADOW), app.cell(MEADOW[0] + 3, MEADOW[1] + 2))
        for name, value in ("id", 1001), ("count", 12), ("level", 30):
            app.enter(app.find(name, within=self.panel), value)

    def add_teleports(self):
        app = self.app
        app.key("shift+t")
        app.click(app.cell(*MILL))
        app.click(app.find(_("Pick in Another Map…"), within=self.panel))
        app.find("lake.piena")
        app.key("Return")
        app.find(_("Click where the teleport leads. Escape cancels."))
        app.wait_for_map()
        self.assertGreaterEqual(app.zoom * 32, 24)
        app.click(app.cell(*COTTAGE))
        app.click(app.find(_("Add Way Back"), within=self.panel))
        app.wait_until(lambda: "lake" in app.title)
        app.wait_for_map()

    def paint_water(self):
        app = self.app
        Piena.action(app, "add-water-region")
        app.enter(app.find(_("Walking cost"), within=self.panel), 5)
        app.key("ctrl+slash", "shift+c")
        app.wait_for_map()
        app.click(app.cell(*LAKE))
        app.key("ctrl+bracketright", "f")
        app.click(app.cell(*LAKE))
        app.key("Escape")

    def save_both(self):
        for path in self.lake, self.town:
            self.app.wait_until(lambda: path.stem in self.app.title)
            self.app.key("ctrl+s")
            self.wait_until_saved(path)
            self.app.key("alt+Page_Down")

    def export(self, path):
        cli("export", path, self.home / path.stem)
        return self.read_bundle(self.home / path.stem)

    def check_town(self):
        cli("path", self.town, "--from=%d,%d" % COTTAGE, "--to=%d,%d" % MILL)
        bundle = self.export(self.town)
        # The road covers about 16,000 pixels of the painting, which is some 60 cells.
        self.assertIn(sum(row.count(bundle["walk_values"]["open"]) for row in bundle["walk"]), range(40, 100))
        zone, teleport = bundle["hotspots"]
        self.assertEqual((zone["class"], zone["cell"], zone["footprint"], zone["properties"]),
                         ("怪物区", list(MEADOW), [4, 3], {"id": 1001, "count": 12, "level": 30}))
        self.assertEqual(teleport["name"], CHINESE.pgettext("name of a new object", "teleport"))
        self.assertEqual(teleport["target"], {"map": "lake", "cell": list(COTTAGE)})
        self.teleport = teleport

    def check_lake(self):
        bundle = self.export(self.lake)
        way_back, = bundle["hotspots"]
        self.assertEqual((way_back["cell"], way_back["target"]),
                         (list(COTTAGE), {"map": "town", "object": self.teleport["name"]}))
        water, = bundle["regions"]
        probed = cli("probe", self.lake, "--cell=%d,%d" % LAKE)
        self.assertEqual((probed["kind"], probed["regions"], probed["cost"]), ("water", [water["name"]], 5))
        self.assertNotIn("regions", cli("probe", self.lake, "--cell=%d,%d" % MEADOW))
        size = sum(run[2] for run in water["runs"])
        self.assertGreater(size, 100)
        self.assertEqual(sum(row.count(water["number"]) for row in bundle["region"]), size)
        self.assertEqual(sum(row.count(5) for row in bundle["cost"]), size)


class InChinese(JobTest):
    desktop_options = {"language": "zh_CN"}

    def test_the_sample_stays_whole_and_the_manual_links_across_languages(self):
        env = translate(self.home / "locale", "zh_CN", {
            ("sample object", "from the village"): "从村庄来", ("sample object", "shore"): "湖岸",
            ("sample object", "till"): "钱箱", ("sample class", "Treasure"): "宝箱",
            ("sample class", "Offer"): "商品", ("sample class", "Bandit"): "强盗",
            ("sample text", "Robber"): "劫匪"})
        app = self.app = CountingPiena("--sample", desktop=self.desktop, env=env)
        self.addCleanup(app.close)
        app.wait_until(lambda: "village" in app.title)
        copy = self.home / ".local/share/piena/samples/piena-sample"
        for name, word in ("village.piena", '"target": "从村庄来"'), ("woods.piena", "强盗"), ("bandits.csv", "劫匪"):
            self.assertIn(word, (copy / name).read_text())
        cli("check", copy / "sample.piena-project")

        app.key("F1")
        app.wait_for_window("Piena Manual")
        topics, page = app.find("Topics"), app.find("Page of the manual")
        rows = [row.name for row in topics.children if row.role == "list item"]
        self.assertEqual(rows[:2], ["使用 Piena", "教程"])

        topics.select(rows.index("Painted maps"))
        x, y = app.box(app.find(re.compile("^the tutorial"), role="label", within=page))[:2]
        app.click((x + 55, y + 14))
        app.wait_until(lambda: 0 < app.find("手绘地图", within=page).extents[1] < 200, "the Chinese heading")
        app.key("alt+Left")
        app.find("Taking a road by its colour", within=page)
