"""The form that is generated from a class's fields."""
import json
import re

from small_maps import SmallMapTest, object_value


def field(name, kind, **more):
    return {"name": name, "type": kind, **more}


CLASSES = [
    {"name": "Door", "fields": [field("locked", "bool")]},
    {"name": "Lock", "fields": [field("level", "int", default=2), field("spare", "class", of="Lock")]},
    {"name": "Chest", "fields": [
        field("gold", "int", min=0, max=99, default=10, help="Coins in it"),
        field("loot", "enum", of="Loot"), field("traits", "flags", of="Trait")]},
    {"name": "Safe", "fields": [
        field("gold", "int", min=0, max=50), field("lock", "class", of="Lock"),
        field("extras", "enum", of="Loot", list=True)]},
    {"name": "Lever", "fields": [field("opens", "object", of="Door", required=True)]},
    {"name": "Monster", "extends": "npc", "fields": [field("species", "row", of="monsters")]},
    {"name": "Town", "fields": [field("music", "text", default="calm")]},
]


class FormTest(SmallMapTest):
    def write_project(self, classes):
        (self.home / "game.piena-project").write_text(json.dumps({
            "format": "piena-project", "version": 2, "classes": classes,
            "enums": [{"name": "Loot", "values": ["gold", "potion", "key"]},
                      {"name": "Trait", "values": ["old", "cursed"]}],
            "tables": [{"name": "monsters", "file": "monsters.csv"}]}))

    def open_project(self, objects, **more):
        (self.home / "monsters.csv").write_text(
            "id,name\n" + "".join(f"m{i},Rat {i}\n" for i in range(5000)) + "w7,Grey Wolf\n")
        self.write_project(CLASSES)
        app = self.open_map(objects, **more)
        self.panel = app.find("Show the map’s properties").lineage[2]
        return app

    def values(self, app):
        return [one.get("properties") for one in self.saved_objects(app)]

    def search(self, app, button, text):
        app.click(button)
        app.find(re.compile("^Search (classes|maps|by name)"), within=self.panel)
        app.type(text)
        app.key("Return")


class Values(FormTest):
    def test_values_are_held_to_their_fields_and_only_what_differs_is_stored(self):
        app = self.open_project([{"id": 1, "at": [8.5, 3.5], "properties": {"loot": "potoin", "note": "x"}}])
        self.select(app, 8, 3)
        self.search(app, "Choose a class", "che")
        app.find("Grey values come from the class “Chest”.")
        self.assertEqual(app.find("gold", role="spin button").value, 10)
        self.assertRegex(app.find("gold", role="label").description, "Coins in it\nFrom 0 to 99.\n.*“Chest”")
        self.assertLess(app.box("gold")[1], app.box("Pie")[1])
        app.find(re.compile("potoin.*potion"))

        self.enter(app, "gold", "500")
        app.click("cursed")
        self.assertEqual(self.values(app), [{"loot": "potoin", "note": "x", "gold": 99, "traits": "cursed"}])
        self.enter(app, "gold", "10")
        app.choose(app.find("loot", role="combo box"), 2)
        app.click("Reset “traits”")
        self.assertEqual(self.values(app), [{"loot": "key", "note": "x"}])

        self.write_project([{"name": "Chest", "fields": [field("gold", "int", default=7)]}])
        app.wait_until(lambda: app.find("gold", role="spin button").value == 7)
        app.find("Name of “loot”")

    def test_lists_and_nested_classes(self):
        app = self.open_project([{"id": 1, "class": "Safe", "at": [8.5, 3.5],
                                  "properties": {"extras": ["key", "potion"]}}])
        self.select(app, 8, 3)
        self.enter(app, "level", "4")
        app.click("Add to “extras”")
        app.click("Move “3” up")
        self.assertEqual(self.values(app), [{"extras": ["key", "gold", "potion"],
                                             "lock": {"type": "class", "value": {"level": 4}}}])
        app.click("Remove “1”")
        app.click("Reset “level”")
        self.assertEqual(self.values(app), [{"extras": ["gold", "potion"]}])
        app.click("Show Its Fields")
        app.wait_until(lambda: len(app.find_all("level", role="spin button", within=self.panel)) == 2)

    def test_several_objects_show_the_fields_that_they_share(self):
        app = self.open_project([
            {"id": 1, "class": "Chest", "at": [8.5, 3.5], "properties": {"traits": "old", "gold": 400}},
            {"id": 2, "class": "Chest", "at": [3.5, 8.5]}, {"id": 3, "class": "Safe", "at": [8.5, 8.5]}])
        self.select(app, 8, 3)
        self.assertEqual(app.find("gold", role="spin button").value, 400)
        app.click("gold")
        app.click(app.cell(3, 8), hold="shift")
        app.find("2 Objects")
        app.click("cursed")
        self.assertEqual(self.values(app),
                         [{"traits": "old,cursed", "gold": 400}, {"traits": "cursed"}, None])

        app.click(app.cell(8, 8), hold="shift")
        app.find("3 Objects")
        self.assertFalse(app.exists(re.compile("loot|traits|lock$"), within=self.panel))
        self.assertEqual(app.find("gold", role="spin button").description, "Mixed")
        self.enter(app, "gold", "70")
        self.assertEqual([one["gold"] for one in self.values(app)], [50] * 3)

    def test_a_monster_is_an_npc_with_a_row_and_a_map_has_fields_too(self):
        app = self.open_project([{"id": 1, "class": "Monster", "at": [8.5, 3.5]}], **{"class": "Town"})
        self.select(app, 8, 3)
        app.choose(app.find("Behavior", role="combo box"), 1)
        self.enter(app, "Radius", "6")
        self.search(app, "species", "wolf")
        app.find("Grey Wolf", within=self.panel)
        app.action("map-properties")
        self.assertEqual(app.find("music").text, "calm")
        self.enter(app, "music", "war")
        saved = self.saved(app)
        self.assertEqual((saved["properties"], self.objects()[0]["properties"]),
                         ({"music": "war"}, {"behavior": "wander", "radius": 6, "species": "w7"}))

    def test_an_instance_shows_what_it_overrides(self):
        (self.home / "vault.piena-prefab").write_text(json.dumps({
            "format": "piena-map", "version": 2, "grid": {"cell": [64, 32], "shape": "infinite"},
            "layers": [{"id": 1, "type": "objects", "name": "Things", "objects": [
                {"id": 1, "class": "Chest", "at": [0.5, 0.5], "properties": {"gold": 30, "loot": "key"}},
                {"id": 2, "at": [3.5, 3.5]}]}]}))
        app = self.open_project([{"id": 1, "at": [4, 4], "prefab": "vault.piena-prefab",
                                  "overrides": [{"part": 1, "properties": {"gold": 55}}]}])
        self.select(app, 4, 4)
        app.click(app.cell(4, 4), count=2)
        app.find(re.compile("^Part of the prefab “vault”"), within=self.panel)
        self.assertIn("inherited from the prefab", app.find("loot", role="label").description)
        self.assertFalse(app.exists("Reset “loot”", within=self.panel))
        app.click("Reset “gold”")
        app.wait_until(lambda: app.find("gold", role="spin button").value == 30)
        self.assertNotIn("overrides", self.saved_objects(app)[0])


class References(FormTest):
    def test_a_door_is_picked_here_and_in_another_map_and_followed(self):
        (self.home / "cellar.piena").write_text(json.dumps({
            "format": "piena-map", "version": 2,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [200, 200]},
            "layers": [{"id": 1, "type": "objects", "name": "Things", "objects": [
                {"id": 9, "name": "hatch", "class": "Door", "at": [150, 20], "size": [1, 1]}]}]}))
        app = self.open_project([{"id": 1, "class": "Lever", "at": [8.5, 3.5]},
                                 {"id": 2, "name": "gate", "class": "Door", "at": [3.5, 8.5]},
                                 {"id": 3, "class": "Chest", "at": [8.5, 8.5]}])
        self.select(app, 8, 3)
        app.find("opens\N{NO-BREAK SPACE}*")
        app.click("Pick “opens” on the map")
        status = app.find(re.compile("^Click an object")).parent
        app.click(app.cell(8, 8))
        app.find("Only an object of the class “Door” can be picked.", within=status)
        app.click(app.cell(3, 8))
        self.assertEqual(self.values(app)[0], {"opens": object_value(2)})

        self.search(app, "Pick “opens” in another map", "cel")
        app.wait_until(lambda: app.zoom == 24 / 64)
        app.click(app.cell(150, 20))
        app.find("in cellar.piena")
        app.wait_until(lambda: app.find("opens").text == "hatch")
        self.assertEqual(self.values(app)[0], {"opens": {**object_value(9), "map": "cellar.piena"}})

        app.click("Go to “opens”")
        app.find("hatch (#9)")
        self.assertIn("cellar", app.title)
