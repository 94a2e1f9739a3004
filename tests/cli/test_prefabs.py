"""The command line sees the instances of prefabs as ordinary content."""
import json
import shutil

from harness import ROOT
from running import CliTest

K = 0x9e3779b97f4a7c15


def usual_id(instance, part):
    """As docs/format.md gives it."""
    x = (instance << 32 | part) * K % 2 ** 64
    return 10 ** 9 + ((x ^ x >> 32) * K % 2 ** 64 >> 32) % 10 ** 9


class Prefabs(CliTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/data/version-2", self.folder, dirs_exist_ok=True)

    def test_tiled_gets_the_parts_under_their_documented_ids(self):
        self.run_cli("convert", "instances.piena", "out.tmj")
        layers = json.loads((self.folder / "out.tmj").read_text())["layers"]
        objects = {item["id"]: item for layer in layers for item in layer.get("objects", [])}
        self.assertEqual(set(objects),
                         {10, 11, 12, usual_id(11, 2), *(usual_id(10, part) for part in (1, 2, 3))})
        for caller, merchant in (usual_id(10, 2), usual_id(10, 1)), (usual_id(11, 2), 12):
            self.assertIn({"name": "calls", "type": "object", "value": merchant},
                          objects[caller]["properties"])

    def test_a_trip_through_tiled_gives_the_instances_back(self):
        def objects(name):
            return json.loads((self.folder / name).read_text())["layers"][1]["objects"]

        for name in "out.tmx", "out.tmj":
            self.run_cli("convert", "instances.piena", name)
            self.run_cli("convert", name, "back.piena")
            self.assertEqual(objects("back.piena"), objects("instances.piena"))

    def test_a_missing_prefab_fails_the_check(self):
        (self.folder / "stall.piena-prefab").unlink()
        result = self.run_cli("check", "instances.piena", status=1)
        self.assertIn("The prefab “stall” cannot be read.", result.stdout)
