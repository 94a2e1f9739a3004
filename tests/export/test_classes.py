"""A bundle carries its project's definitions, and each thing's values with what they inherit."""
import json
import shutil
import tempfile
import unittest
from pathlib import Path

from browser import CHROMIUM, Browser
from bundles import SCHEMA, Bundle
from harness import ROOT, cli, wait_until


class Classes(unittest.TestCase):
    @classmethod
    def write_map(cls, name, objects, **members):
        (cls.folder / name).write_text(json.dumps({
            "format": "piena-map", "version": 2, "grid": {"cell": [64, 32], "size": [8, 8]}, **members,
            "layers": [{"id": 1, "type": "objects", "name": "Things", "class": "Lock", "objects": objects}]}))

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp(prefix="piena-classes-"))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        shutil.copy(ROOT / "tests/data/version-2/game.piena-project", cls.folder)
        (cls.folder / "data").mkdir()
        (cls.folder / "data/monsters.csv").write_bytes("id,name,hp\nrat,老鼠,3\nimp,Imp,8\n".encode("gbk"))
        (cls.folder / "click.ogg").touch()
        cls.write_map("cave.piena", [{"id": 7, "name": "mouth", "at": [2, 2]}])
        cls.write_map("town.piena", [
            {"id": 1, "name": "box", "class": "chest", "at": [1, 1],
             "properties": {"gold": 7, "lock": {"level": 5}}},
            {"id": 2, "name": "boss", "class": "Boss", "at": [2, 2], "properties": {"species": "imp"}},
            {"id": 3, "name": "way", "class": "teleport", "at": [3, 3],
             "properties": {"target": {"type": "object", "value": 7, "map": "cave.piena"}}},
        ], **{"class": "Lock", "palettes": [{"key": "a", "elements": [{"id": 0, "class": "Chest"}]}]})
        cli("export", cls.folder / "town.piena", cls.folder / "out")
        cls.bundle = Bundle(cls.folder / "out")

    def test_it_follows_the_schema(self):
        SCHEMA.validate(self.bundle.data)

    def test_values_are_resolved(self):
        box, boss = self.bundle.named("box"), self.bundle.named("boss")
        self.assertEqual((box["class"], box["properties"]["gold"], box["properties"]["loot"]),
                         ("Chest", 7, "potion"))
        self.assertEqual(box["properties"]["lock"],
                         {"level": 5, "key": 0, "glow": "#ff0000ff", "sound": "click.ogg"})
        self.assertEqual((boss["class"], boss["role"]), ("Boss", "npc"))
        self.assertEqual(boss["properties"],
                         {"traits": "flying,undead", "fears": "flying", "rank": 1, "species": "imp",
                          "behavior": "wander", "radius": 4, "facing": "s"})
        self.assertEqual([self.bundle["properties"]["level"], self.bundle["layers"][0]["properties"]["level"],
                          self.bundle["palettes"][0]["elements"][0]["properties"]["gold"]], [2, 2, 10])

    def test_references_are_told_from_numbers(self):
        box, boss = (self.bundle.named(name) for name in ("box", "boss"))
        self.assertEqual(box["properties"]["gold"], box["properties"]["twin"])
        self.assertEqual(box["property_types"]["gold"], {"type": "int"})
        self.assertEqual(box["property_types"]["twin"], {"type": "object", "map": "cave", "path": "cave"})
        self.assertEqual(box["property_types"]["extras"]["items"][0], {"type": "string", "class": "Loot"})
        self.assertEqual(boss["property_types"]["traits"],
                         {"type": "string", "class": "Trait", "flags": True})
        self.assertEqual(boss["property_types"]["species"], {"type": "string", "table": "monsters", "row": 1})
        self.assertEqual(self.bundle.named("way")["target"], {"map": "cave", "object": 7})

    def test_definitions_are_whole(self):
        definitions = self.bundle["definitions"]
        classes = {item["name"]: item for item in definitions["classes"]}
        self.assertEqual((classes["Boss"]["extends"], classes["Boss"]["role"]), ("Monster", "npc"))
        self.assertIn({"name": "species", "type": "row", "of": "monsters", "required": True},
                      classes["Boss"]["fields"])
        self.assertIn({"name": "Loot", "values": ["gold", "potion", "key"]}, definitions["enums"])
        self.assertEqual(definitions["tables"], [{
            "name": "monsters", "columns": ["id", "name", "hp"], "id_column": 0, "label_column": 1,
            "rows": [["rat", "老鼠", "3"], ["imp", "Imp", "8"]]}])

    def test_instances_are_no_hotspots(self):
        cli("export", ROOT / "tests/data/version-2/instances.piena", self.folder / "stalls")
        bundle = Bundle(self.folder / "stalls")
        SCHEMA.validate(bundle.data)
        things = bundle["objects"] + bundle["hotspots"]
        self.assertEqual({one["prefab"] for one in bundle["instances"]}, {"stall"})
        self.assertEqual([one for one in things if "prefab" in one], [])
        self.assertEqual({one["instance"] for one in things if "instance" in one},
                         {one["id"] for one in bundle["instances"]})

    @unittest.skipUnless(CHROMIUM, "Chromium is not installed")
    def test_the_web_player_follows_a_teleport_into_another_map(self):
        (self.folder / "trip/deep #1").mkdir(parents=True)
        (self.folder / "trip/trip.piena-project").write_text(json.dumps(
            {"format": "piena-project", "classes": [{"name": "Portal", "extends": "teleport"}]}))
        self.write_map("trip/deep #1/pit.piena", [{"id": 7, "at": [5, 2], "size": [3, 3]}])
        self.write_map("trip/top.piena", [
            {"id": 1, "class": "spawn", "at": [1, 1]},
            {"id": 2, "class": "Portal", "at": [2, 1],
             "properties": {"target": {"type": "object", "value": 7, "map": "deep #1/pit.piena"}}}])
        cli("export", self.folder / "trip/trip.piena-project", self.folder / "trip-out")
        SCHEMA.validate(Bundle(self.folder / "trip-out/top").data)
        browser = Browser()
        self.addCleanup(browser.close)
        browser.open(self.folder / "trip-out/top/index.html", (400, 300))
        browser.evaluate("hero.walkTo([2, 1, 0])")
        wait_until(lambda: "pit" in [page["title"]
                                     for page in browser.send("Target.getTargets")["targetInfos"]])
        self.assertEqual(browser.evaluate("hero.place"), [6, 3, 0])
