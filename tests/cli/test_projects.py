"""The commands with a project, and with a map that lies in one."""
import json

from running import CliTest

CHEST = {"name": "Chest", "fields": [{"name": "gold", "type": "int", "default": 5, "max": 100}]}


def teleport(path, target="gate"):
    return {"id": 2, "class": "teleport", "at": [2, 2],
            "properties": {"map": {"type": "file", "value": path}, "target": target}}


class ProjectTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write_project(CHEST)

    def write_project(self, *classes):
        (self.folder / "game.piena-project").write_text(
            json.dumps({"format": "piena-project", "version": 2, "classes": classes}))

    def write_objects(self, name, *objects):
        (self.folder / name).parent.mkdir(exist_ok=True)
        spawn = {"id": 1, "class": "spawn", "name": "gate", "at": [0, 0]}
        self.write_map(name, version=2, layers=[{"id": 9, "type": "objects", "objects": [spawn, *objects]}])

    def read(self, name):
        return json.loads((self.folder / name).read_text())


class Check(ProjectTest):
    def test_each_problem_names_its_map(self):
        self.write_objects("town.piena", teleport("caves/deep.piena"))
        self.write_objects("caves/deep.piena", teleport("../town.piena", "nowhere"))
        (self.folder / "broken.tmx").write_text("<map")
        self.write_project(CHEST, {"name": "Mimic", "extends": "Box"})
        report = self.ask("check", "game.piena-project", "--json", status=1)
        self.assertEqual((report["maps"], report["errors"]), (3, 3))
        self.assertEqual([(each.get("map"), each.get("cell")) for each in report["problems"]],
                         [(None, None), ("broken.tmx", None), ("caves/deep.piena", [2, 2])])
        self.assertEqual([each["type"] for each in report["problems"][:2]],
                         ["bad-definition", "unreadable-map"])
        self.assertIn("caves/deep.piena (2, 2): error:",
                      self.run_cli("check", "game.piena-project", status=1).stdout)

    def test_a_sound_project_passes(self):
        self.write_objects("town.piena")
        self.assertIn("no problems found in 1 map", self.run_cli("check", "game.piena-project").stdout)

    def test_a_broken_project_stops_only_what_needs_its_values(self):
        self.write_objects("town.piena")
        (self.folder / "game.piena-project").write_text('{"format": "piena-project",\n"classes": [}')
        for command in "check game.piena-project", "check town.piena", "export town.piena out":
            self.assertIn("game.piena-project:2:", self.run_cli(*command.split(), status=1).stderr)
        self.assertIn("warning", self.run_cli("info", "town.piena").stderr)
        self.run_cli("info", "game.piena-project", status=2)


class Export(ProjectTest):
    def export(self, status=0):
        return self.run_cli("export", "game.piena-project", "out", "--no-player", status=status)

    def names(self):
        return [each["name"] for each in self.read("out/project.json")["maps"]]

    def objects(self, folder):
        bundle = self.read(f"{folder}/map.json")
        return {each["id"]: each for each in bundle["objects"] + bundle["hotspots"]}

    def test_teleports_name_the_folders_of_their_maps(self):
        self.write_objects("town.piena", teleport("mines/deep.piena"))
        self.write_objects("caves/deep.piena", teleport("../town.tmx"))
        self.write_objects("mines/deep.piena", teleport("../caves/deep.piena"))
        self.run_cli("convert", "town.piena", "town.tmx")
        self.export()
        self.assertEqual({name: self.objects(f"out/{name}")[2]["target"]["map"] for name in self.names()},
                         {"caves/deep": "town.tmx", "mines/deep": "caves/deep",
                          "town.piena": "mines/deep", "town.tmx": "mines/deep"})

    def test_a_map_has_its_defaults_alone_and_in_the_project(self):
        self.write_objects("maps/town.piena", {"id": 2, "class": "Chest", "at": [1, 1]})
        self.export()
        self.run_cli("export", "maps/town.piena", "alone", "--no-player")
        for folder in "out/maps/town", "alone":
            self.assertEqual(self.objects(folder)[2]["properties"], {"gold": 5})

    def test_a_failing_map_is_named_and_keeps_its_earlier_bundle(self):
        self.write_objects("a.piena")
        self.export()
        (self.folder / "a.piena").write_text("<<<<<<< ours")
        self.write_objects("b.piena")
        self.assertRegex(self.export(status=1).stderr, r"1 map could not be exported\.\n.*a\.piena")
        self.assertEqual(self.names(), ["a", "b"])

    def test_only_the_bundles_of_removed_maps_go(self):
        for name in "town", "caves/deep", "mines/low":
            self.write_objects(f"{name}.piena")
        self.export()
        (self.folder / "out/mines/low/notes.txt").write_text("mine")
        for name in "caves/deep", "mines/low":
            (self.folder / f"{name}.piena").unlink()
        self.export()
        self.assertEqual(self.names(), ["town"])
        self.assertFalse((self.folder / "out/caves").exists())
        self.assertEqual([path.name for path in (self.folder / "out/mines/low").iterdir()], ["notes.txt"])

    def test_a_folder_with_maps_is_refused(self):
        self.write_objects("maps/town.piena")
        for folder in ".", "maps":
            self.assertIn("holds maps", self.run_cli("export", "game.piena-project", folder, status=1).stderr)


class Convert(ProjectTest):
    def test_classes_go_to_tiled_and_back(self):
        self.run_cli("convert", "game.piena-project", "game.tiled-project")
        self.assertIn("Chest", [each["name"] for each in self.read("game.tiled-project")["propertyTypes"]])
        self.run_cli("convert", "game.tiled-project", "back.piena-project")
        self.assertEqual(self.read("back.piena-project")["classes"][0]["fields"], CHEST["fields"])
