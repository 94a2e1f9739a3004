"""Making, opening and closing projects, and finding the way in them by list, search and overview."""
import json
import re
import sys
from pathlib import Path

from harness import ROOT, GuiTest, cli

STARTER = ROOT / "data/starter"
EMPTY_PROJECT = '{"format": "piena-project", "version": 2}'


def marker(number, name, **more):
    return {"id": number, "name": name, "at": [number, 2], **more}


def teleport(number, path, target):
    return marker(number, f"to-{target}", **{"class": "teleport"},
                  properties={"map": {"type": "file", "value": path}, "target": target})


def write_map(path, *objects, ground="a0"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({
        "format": "piena-map", "version": 2, "grid": {"cell": [64, 32], "shape": "diamond", "size": [12, 12]},
        "palettes": [{"key": "a", "source": str(STARTER / "starter.piena-palette")}],
        "layers": [{"id": 1, "type": "tiles", "name": "Ground",
                    "rows": [[0, na, f"{ground}*12"] for na in range(12)]},
                   {"id": 2, "type": "objects", "name": "Things",
                    "objects": [marker(1, "start", **{"class": "spawn"}), *objects]}]}))
    return path


def read_tree(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class ProjectTest(GuiTest):
    def write_game(self):
        """The town and the cave lead to each other, the cave to the lair, and the lair to a missing map."""
        self.game = self.home / "我的 game"
        write_map(self.game / "town.piena", teleport(2, "caves/cave.piena", "start"))
        write_map(self.game / "caves/cave.piena", teleport(2, "../town.piena", "start"),
                  teleport(3, "lair.piena", "start"), marker(7, "golden idol"))
        write_map(self.game / "caves/lair.piena", teleport(2, "lost.piena", "start"))
        project = self.game / "quest.piena-project"
        project.write_text(EMPTY_PROJECT)
        return project

    def row(self, app, name):
        return app.find(name, role="list item", within="Maps of the project")

    def context_menu(self, app, name, item):
        app.click(self.row(app, name), button="right")
        app.find(item, role="menu item").activate()


class Opening(ProjectTest):
    def test_a_new_project_takes_a_new_map_is_closed_and_is_offered_again(self):
        app = self.start()
        self.assertFalse(app.is_enabled("overview"))
        app.click("New Project…")
        app.wait_for_window("New Project")
        app.type("Saga")
        app.key("Return")
        app.wait_until(lambda: app.title == "Saga — Piena")
        self.assertTrue((self.home / "Saga/Saga.piena-project").exists())

        app.click(app.find("New Map…", role="button"))
        app.wait_for_window("New Map")
        app.key("Return")
        app.wait_until(lambda: "Untitled" in app.title)
        app.action("save")
        app.choose_file("first", save=True)
        app.wait_until((self.home / "Saga/first.piena").exists)
        self.row(app, "first")

        app.action("export-tiled-project")
        app.choose_file("Saga", save=True)
        app.wait_until((self.home / "Saga/Saga.tiled-project").exists)
        self.assertIn("propertyTypes", json.loads((self.home / "Saga/Saga.tiled-project").read_text()))

        app.action("add-tile-layer")
        app.action("close-project")
        app.click(app.find(re.compile("Discard$"), role="button"))
        app.wait_until(lambda: app.title == "Piena")
        app.click(app.find("Saga", role="button"))
        self.row(app, "first")

    def test_a_dropped_project_tells_what_is_broken_until_it_is_mended(self):
        project = self.write_game()
        project.write_text('{"format": "piena-project",\n "version": 2,,}')
        (self.game / "torn.piena").write_text('{"format": "piena-map"')
        app = self.start()
        self.desktop.spawn(sys.executable, Path(__file__).with_name("drag_source.py"), project)
        x, y, width, height = self.desktop.geometry(app.wait_for_window("Files"))
        app.drag((x + width / 2, y + height / 2), (1100, 200), (1120, 220), steps=5)
        app.find(re.compile("cannot be read.*quest.piena-project.*2"))
        app.wait_until(lambda: re.search("torn.piena.*\n.*torn.piena", self.row(app, "torn").description))
        project.write_text(EMPTY_PROJECT)
        app.wait_until(lambda: not app.exists(re.compile("project’s file cannot be read")))

    def test_a_lone_map_gets_a_project_in_one_step(self):
        self.write_game().unlink()
        app = self.open(self.game / "town.piena")
        self.assertFalse(app.is_enabled("show-maps"))
        app.action("edit-classes")
        app.click(app.find("Make Project", role="button"))
        app.action("show-maps")
        self.row(app, "lair")
        self.assertTrue((self.game / "我的 game.piena-project").exists())

    def test_the_sample_is_a_copy_that_keeps_what_is_saved(self):
        installed = read_tree(STARTER)
        copies = self.home / ".local/share/piena/samples"
        app = self.start("--sample")
        app.action("add-tile-layer")
        app.action("save")
        app.find(re.compile("Your copy of the sample is in"))
        app.action("open-sample")
        app.wait_until(lambda: len(app.find_all("Close Map", role="button")) == 2)
        maps = sorted(copies.glob("*/village.piena"))
        layers = [len(cli("info", path, "--json")["layers"]) for path in maps]
        self.assertEqual(layers, [layers[1] + 1, layers[1]])

        app.action("save-as")
        app.choose_file(self.home / "own.piena", save=True)
        app.wait_until((self.home / "own.piena").exists)
        self.assertEqual(json.loads((self.home / "own.piena").read_text())["palettes"][0]["source"],
                         "starter-art/starter.piena-palette")
        self.assertTrue((self.home / "starter-art/inn.png").exists())
        self.assertEqual(read_tree(STARTER), installed)


class Finding(ProjectTest):
    def test_the_list_counts_problems_opens_marks_and_redraws_maps(self):
        app = self.start(self.write_game())
        app.wait_until(lambda: "1 problem" in self.row(app, "lair").description)
        app.click(self.row(app, "caves"))
        app.wait_until(lambda: not app.exists("lair", role="list item"))
        app.click(self.row(app, "town"))
        app.wait_for_map()
        app.wait_until(lambda: "Open in a tab" in self.row(app, "town").description)

        def thumbnail():
            x, y, _, height = app.box(self.row(app, "town"))
            red, green, blue = app.colour((x + 42, y + height / 2 + 6))
            return "grass" if green > blue + 40 else "none"

        app.wait_until(lambda: thumbnail() == "grass")
        app.action("remove-layer")
        app.wait_until(lambda: "unsaved" in self.row(app, "town").description)
        app.action("save")
        app.wait_until(lambda: thumbnail() == "none")

    def test_the_list_renames_moves_and_duplicates(self):
        app = self.start(self.write_game().parent)
        self.context_menu(app, "cave", "Rename…")
        app.wait_for_window("Rename Map")
        app.type("lair")
        app.find("A file with this name is there already.")
        app.type("2")
        app.key("Return")
        app.click("Change")
        app.wait_until(lambda: "caves/lair2.piena" in (self.game / "town.piena").read_text())
        app.wait_for_dialogs_to_close()

        app.drag(self.row(app, "town"), self.row(app, "caves"), steps=5)
        app.click("Change")
        app.wait_until((self.game / "caves/town.piena").exists)
        app.wait_for_dialogs_to_close()

        self.context_menu(app, "lair", "Duplicate…")
        app.wait_for_window("Duplicate Map")
        app.key("Return")
        app.wait_until(lambda: app.title.startswith("lair-2.piena"))
        self.assertEqual(*((self.game / f"caves/{name}.piena").read_bytes() for name in ("lair", "lair-2")))

    def go_to(self, app, letters, found):
        app.wait_until(lambda: app.is_enabled("quick-open"))
        app.key("ctrl+shift+o")
        app.wait_for_window("Go to Map or Object")
        app.type(letters)
        app.find(re.compile(f"^{found} — "), within="Found maps and objects")
        app.key("Return")
        app.wait_for_dialogs_to_close()

    def test_a_few_letters_lead_to_an_object_with_or_without_a_project(self):
        project = self.write_game()
        app = self.open(self.game / "town.piena")
        self.go_to(app, "gidl", "golden idol")
        app.wait_until(lambda: app.title.startswith("cave.piena"))
        app.find(re.compile(r"golden idol \(#7\)"))
        app.close()

        project.unlink()
        app = self.start(self.game / "caves/cave.piena", self.game / "town.piena")
        app.wait_until(lambda: app.title.startswith("town.piena"))
        self.go_to(app, "idol", "golden idol")
        app.wait_until(lambda: app.title.startswith("cave.piena"))
        app.find(re.compile(r"golden idol \(#7\)"))

    def test_the_overview_tells_the_ways_and_opens_a_map(self):
        self.write_game()
        app = self.open(self.game / "caves/cave.piena")
        app.key("F4")
        app.wait_for_window("Overview")
        app.find(re.compile(r"cave.piena — Both ways with town\. One way to lair\.$"))
        app.key("Left")
        app.find(re.compile(r"lair.piena — One way from cave\. Broken: there is no lost.piena\.$"))
        x, y, width, height = app.box("Maps and their teleports")
        app.click((x + width / 2, y + 10))
        app.find("3 maps  ·  2 links  ·  1 broken teleport")
        # Chosen first: on a busy machine, drawing the choice can outlast GTK's wait for a second click.
        app.click((x + width * 0.8, y + height / 2))
        app.find(re.compile(r"town.piena — Both ways"))
        app.click((x + width * 0.8, y + height / 2), count=2)
        app.wait_until(lambda: app.title.startswith("town.piena"))
