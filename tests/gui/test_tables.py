"""The table of objects, its CSV files, and lookup tables."""
import contextlib
import csv
import json
import re

from gi.repository import GLib

from harness import GuiTest
from jobs import CountingPiena

MONSTERS = "id,name,hp\nrat,Giant rat,12\nwolf,Grey wolf,30\nslime,史莱姆,5\n"
FIELDS = [{"name": "hp", "type": "int", "min": 1, "max": 500, "default": 10},
          {"name": "kind", "type": "row", "of": "monsters"},
          {"name": "loot", "type": "enum", "of": "Loot"},
          {"name": "flies", "type": "bool"}]


def monster(number, **values):
    return {"id": number, "class": "Monster", "name": f"m{number}", "at": [number, 2], "properties": values}


class TablesTest(GuiTest):
    def make_project(self, village, cave=(), with_table=True):
        self.folder = self.home / "game"
        self.folder.mkdir()
        (self.folder / "monsters.csv").write_text(MONSTERS)
        (self.folder / "game.piena-project").write_text(json.dumps({
            "format": "piena-project", "version": 2,
            "enums": [{"name": "Loot", "values": ["gold", "potion"]}],
            "tables": [{"name": "monsters", "file": "monsters.csv"}] * with_table,
            "classes": [{"name": "Monster", "fields": FIELDS}]}))
        for name, objects in ("village", village), ("cave", cave):
            (self.folder / f"{name}.piena").write_text(json.dumps({
                "format": "piena-map", "version": 2, "grid": {"cell": [64, 32], "size": [8, 8]},
                "layers": [{"id": 1, "type": "objects", "name": "Things", "objects": objects}]}))
        return self.folder / "village.piena"

    def open_table(self, app):
        self.app = app
        app.key("ctrl+shift+t")
        self.panel = app.find("Table of objects").lineage[3]

    def rows(self):
        """What the table shows, without the ids. An empty label is named after its type."""
        rows = [row for row in self.panel.walk() if row.role == "row"]
        cells = [[label.name.replace("GtkLabel", "") for label in row.walk() if label.role == "label"]
                 for row in rows]
        return [row[1:] for row in cells if row and row[0].isdigit()]

    def expect(self, column, *texts):
        def shows():
            with contextlib.suppress(GLib.Error):
                return [row[column] for row in self.rows()] == list(texts)

        self.app.wait_until(shows, f"the cells {texts}")

    def cell(self, text):
        return self.app.find(text, role="label", within=self.panel)

    def values(self, name):
        layers = json.loads((self.folder / f"{name}.piena").read_text())["layers"]
        return [one.get("properties", {}) for layer in layers for one in layer.get("objects", [])]

    def save(self):
        self.app.key("ctrl+s")
        self.app.wait_until(lambda: not re.search("[*•]", self.app.title))

    def test_cells_are_edited_in_this_map_and_in_a_closed_one(self):
        village = [monster(1), monster(2, hp=999), monster(3, kind="wolf")]
        app = self.open(self.make_project(village, [monster(4)]))
        self.open_table(app)
        self.expect(2, "10", "999", "10")
        self.assertEqual(len(app.find_all("Bad value", within=self.panel)), 1)

        app.click(self.cell("999"))
        app.type("600")
        app.key("Return")
        app.find(re.compile("600.*500|500.*600"), role="label")
        app.key("ctrl+a")
        app.type("40")
        app.key("Tab", "shift+Up", "Right")
        app.type("potion")
        app.key("Return")
        self.expect(4, "potion", "potion", "gold")
        app.key("ctrl+z")
        self.expect(4, "gold", "gold", "gold")
        app.click(self.cell("Grey wolf"))
        app.key("Delete", "Right", "Right", "space")
        self.save()
        self.assertEqual(self.values("village"), [{}, {"hp": 40}, {"flies": True}])

        app.choose("Maps of the table", 1)
        self.expect(1, "m4", "m1", "m2", "m3")
        app.click(self.cell("m4"))
        app.key("Right", "Right")
        app.type("77")
        app.key("Return")
        self.expect(3, "77", "10", "40", "10")
        self.assertEqual(self.values("cave"), [{"hp": 77}])
        app.click(self.cell("hp"))
        self.expect(1, "m1", "m3", "m2", "m4")
        app.action("undo")
        self.expect(3, "10", "10", "10", "40")
        self.assertEqual(self.values("cave"), [{}])
        app.click(self.cell("cave.piena"), count=2)
        app.wait_until(lambda: "cave" in app.title)
        app.wait_for_map()
        app.click(app.find("Filter the table", within=self.panel))
        app.type("hp>10")
        self.expect(1, "m2")

    def test_a_lookup_table_reloads_when_its_file_changes(self):
        app = self.open(self.make_project([monster(1, kind="rat"), monster(2)]))
        self.open_table(app)
        self.expect(3, "Giant rat", "")
        app.click(self.cell("m2"))
        app.key("Right", "Right", "Right", "Return")
        app.find("Grey wolf")
        app.type("wolf")
        app.key("Return")
        self.expect(3, "Giant rat", "Grey wolf")
        (self.folder / "monsters.csv").write_text("Beasts\r\n\r\nID;Name\r\nwolf;Dire wolf\r\n", "utf-8-sig")
        self.expect(3, "rat", "Dire wolf")
        self.save()
        self.assertEqual(self.values("village"), [{"kind": "rat"}, {"kind": "wolf"}])

    def test_an_import_is_all_or_none(self):
        app = self.open(self.make_project([monster(1), monster(2, hp=5)], [monster(1)]))
        self.open_table(app)
        app.choose("Maps of the table", 1)
        self.expect(3, "10", "10", "5")
        sheet = self.folder / "sheet.csv"
        app.click(app.find("CSV"))
        app.find("Export CSV…").activate()
        app.choose_file(sheet, save=True)
        app.wait_until(sheet.exists)
        rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
        self.assertEqual([(row["map"], row["id"], row["hp"]) for row in rows],
                         [("cave.piena", "1", "10"), ("village.piena", "1", "10"),
                          ("village.piena", "2", "5")])

        text = "id,map,hp,loot,kind\n1,cave.piena,20,gold,史莱姆\n2,village.piena,10,{},\n"
        sheet.write_text(text.format("potoin"), "gbk")
        app.click(app.find("CSV"))
        app.find("Import CSV…").activate()
        app.choose_file(sheet)
        app.find(re.compile("sheet.csv:2: This line has bytes that are not UTF-8"))
        app.choose("Encoding", 1)
        app.find(re.compile("Line 3, column “loot”"))
        self.assertFalse(app.find("Import", role="button").has_state("sensitive"))
        sheet.write_text(text.format("potion"), "gbk")
        app.find(re.compile("2 objects will change"))
        app.key("Return")
        self.expect(3, "20", "10", "10")
        self.assertEqual(self.values("cave") + self.values("village"),
                         [{"hp": 20, "kind": "slime"}, {}, {"loot": "potion"}])
        app.action("undo")
        self.expect(3, "10", "10", "5")
        self.assertEqual(self.values("cave") + self.values("village"), [{}, {}, {"hp": 5}])

    def test_fifteen_monsters_get_values_from_a_spreadsheet_in_thirty_steps(self):
        app = CountingPiena(self.make_project([], with_table=False), desktop=self.desktop)
        self.addCleanup(app.close)
        app.wait_for_map()
        app.menu("Project", "Lookup Tables", "Add Lookup Table…")
        app.choose_file(self.folder / "monsters.csv")
        app.find("3 rows")
        app.key("Return")
        app.wait_for_dialogs_to_close()

        x, y, width, height = app.box(app.find("Classes", role="tab"))
        app.click((x + width / 2, y + height - 2))
        app.click(app.find("Monster", within=app.find("Classes to place")))
        for number in range(15):
            app.click(app.cell(number % 5, number // 5 * 2))
        app.key("ctrl+shift+a")
        self.open_table(app)
        self.expect(2, *["10"] * 15)
        app.click(self.cell("10"))
        kinds = [("Giant rat", "rat"), ("wolf", "wolf"), ("史莱姆", "slime")] * 5
        self.desktop.set_clipboard("".join(f"{20 + i}\t{typed}\n" for i, (typed, _) in enumerate(kinds)))
        app.steps[None] += 1  # copying in the spreadsheet
        app.key("ctrl+v")
        self.expect(2, *map(str, range(20, 35)))
        self.save()
        self.assertEqual(self.values("village"),
                         [{"hp": 20 + i, "kind": kind} for i, (_, kind) in enumerate(kinds)])
        self.assertLessEqual(app.steps[None], 30)
