"""Editing classes and enums, placing them, and giving them to elements."""
import json
import re

from harness import cli
from jobs import CountingPiena, JobTest
from small_maps import STARTER

LOOT = {"name": "loot", "values": ["potion", "sword", "key"]}
CHEST = {"name": "chest", "color": "#f6d32d", "fields": [
    {"name": "gold", "type": "text"}, {"name": "loot", "type": "enum", "of": "loot"}]}


def chest(number, **values):
    return {"id": number, "class": "chest", "at": [number + 3, 5], "properties": values}


class Classes(JobTest):
    def write_map(self, name, objects=(), palette=STARTER):
        path = self.home / f"{name}.piena"
        path.write_text(json.dumps({
            "format": "piena-map", "version": 2,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [12, 12]}, "palettes": [palette],
            "layers": [{"id": 1, "type": "objects", "name": "Things", "objects": list(objects)}]}))
        return path

    def open_project(self, path, **definitions):
        self.project = self.home / "game.piena-project"
        self.project.write_text(json.dumps({"format": "piena-project", "version": 2, **definitions}))
        self.app = CountingPiena(path, desktop=self.desktop)
        self.addCleanup(self.app.close)
        self.app.wait_for_map()
        return self.app

    def read(self, member):
        return json.loads(self.project.read_text()).get(member, [])

    def objects(self, name):
        layers = json.loads((self.home / f"{name}.piena").read_text())["layers"]
        return [thing for layer in layers for thing in layer.get("objects", [])]

    def enter(self, *texts):
        for text in texts:
            self.app.type(text)
            self.app.key("Return")

    def open_editor(self):
        self.app.key("ctrl+shift+c")
        self.editor = self.app.find("Classes and Enums")

    def show_classes(self):
        """The divider above the tab takes clicks on its upper half."""
        x, y, width, height = self.app.box(self.app.find("Classes", role="tab"))
        self.app.click((x + width / 2, y + height - 2))

    def control(self, name):
        return self.app.find(name, within=self.editor)

    def pick(self, name, within):
        """An item of a menu that is open, which GTK 4.8 cannot locate."""
        self.app.find(name, role="menu item", within=within).activate()
        self.app.steps[self.app.part] += 1
        self.app.sync()

    def accept_files(self):
        self.app.wait_until(lambda: self.desktop.active_window() != self.app.window, "the list of files")
        self.app.find(re.compile("cave"))
        self.app.key("Return")
        self.app.wait_for_dialogs_to_close()

    def test_a_chest_class_with_a_loot_enum_and_ten_chests(self):
        path = self.write_map("yard")
        app = self.open_project(path)
        self.open_editor()
        self.enter("chest")
        app.type("loot")
        app.click(self.control("Add As"))
        self.pick("Enum", self.editor)
        self.enter("potion, sword, key")
        app.click(self.control("Close the class editor"))
        self.show_classes()
        app.click(app.find("chest", within=app.find("Classes to place")))
        panel = app.find("Properties", role="tab").lineage[3]
        for number in range(10):
            app.click(app.cell(3 + number % 5, 4 + number // 5 * 3))
            if number % 3:
                app.click(app.find("loot", within=panel))
                app.key(*["Down"] * (number % 3), "Return")
        app.key("ctrl+s")
        self.wait_until_saved(path)

        self.assertLessEqual(sum(app.steps.values()), 45)
        self.assertEqual(self.read("enums"), [LOOT])
        self.assertEqual([(thing["class"], thing.get("properties", {}).get("loot"))
                          for thing in self.objects("yard")],
                         [("chest", [None, "sword", "key"][number % 3]) for number in range(10)])
        self.assertNotIn("loot", json.dumps(cli("check", path, "--json")))

    def test_a_field_is_added_to_all_chests_in_three_maps(self):
        paths = [self.write_map(name, [chest(1), chest(2)]) for name in ("yard", "cave", "tower")]
        app = self.open_project(paths[0], enums=[LOOT], classes=[CHEST])
        self.show_classes()
        app.click("Edit “chest”")
        self.enter("locked = yes")
        app.wait_until(lambda: len(self.read("classes")[0]["fields"]) == 3)

        self.assertLessEqual(sum(app.steps.values()), 4)
        for path in paths:
            cli("export", path, self.home / "out" / path.stem)
            bundle = (self.home / "out" / path.stem / "map.json").read_text()
            self.assertEqual(bundle.count('"locked": true'), 2)
        app.key("ctrl+z")
        app.wait_until(lambda: len(self.read("classes")[0]["fields"]) == 2)

    def test_renames_and_new_types_reach_other_maps(self):
        self.write_map("cave", [chest(1, gold="12", loot="sword"), chest(2, gold="many")])
        app = self.open_project(self.write_map("yard"), enums=[LOOT], classes=[CHEST])
        self.open_editor()
        self.enter("Chest")
        self.control(re.compile("class “chest” already"))
        app.click(self.control("Details of “chest”"))
        app.click(self.control("Details of “gold”"))
        app.choose(self.control("Type"), 1)
        self.accept_files()
        app.wait_until(lambda: [thing["properties"]["gold"] for thing in self.objects("cave")]
                       == [12, "many"])

        app.fill(self.control("Least"), 5)
        app.key("Return")
        app.wait_until(lambda: self.read("classes")[0]["fields"][0].get("min") == 5)
        app.click(self.control("Details of “loot”"))
        app.fill(self.control("Name of “sword”"), "axe")
        app.key("Return")
        self.accept_files()
        app.wait_until(lambda: self.objects("cave")[0]["properties"]["loot"] == "axe")
        app.key("ctrl+z")
        app.wait_until(lambda: self.objects("cave")[0]["properties"]["loot"] == "sword")

        app.click(self.control("Name of “key”"))
        app.key("alt+Up", "alt+Up")
        app.wait_until(lambda: self.read("enums")[0]["values"] == ["key", "potion", "sword"])

    def test_a_monster_overrides_what_it_inherits(self):
        app = self.open_project(self.write_map("yard"))
        self.open_editor()
        self.enter("monster")
        app.choose(self.control("Extends"), 2)
        app.click(self.control("Details of “radius”"))
        app.fill(app.find(role="spin button", within=self.editor), 9)
        app.key("Tab")
        app.wait_until(lambda: [field.get("default") for field in self.read("classes")[0]["fields"]] == [9])
        self.assertEqual(self.read("classes")[0]["extends"], "npc")
        app.click(self.control("Inherit Unchanged"))
        app.wait_until(lambda: not self.read("classes")[0].get("fields"))

    def test_an_element_gives_a_class_and_values(self):
        picture = STARTER["source"].replace("starter.piena-palette", "barrel.png")
        path = self.write_map("yard", palette={"key": "a", "elements": [{"id": 0, "image": picture}]})
        app = self.open_project(path, enums=[LOOT], classes=[CHEST])
        app.key("ctrl+alt+e")
        app.find("The element over its grid")
        dialog = app.find("Edit Elements")
        app.click("Meaning")
        app.fill(app.find("Class", within=dialog), "chest")
        app.fill(app.find("gold", within=dialog), "plenty")
        app.key("ctrl+s")
        element = self.wait_until_saved(path)["palettes"][0]["elements"][0]
        self.assertEqual((element["class"], element["properties"]), ("chest", {"gold": "plenty"}))
