"""The JSON Schemas agree with the files that Piena writes."""
import copy
import json
import unittest
import warnings

from harness import ROOT

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    from jsonschema import Draft202012Validator, RefResolver

SCHEMAS = {path.name: json.loads(path.read_text()) for path in (ROOT / "data/schemas").glob("*.json")}
MAP, PALETTE = (json.loads((ROOT / "tests/data/version-1" / name).read_text())
                for name in ("everything.piena", "everything.piena-palette"))
PROJECT = json.loads((ROOT / "tests/data/version-2/game.piena-project").read_text())
FROZEN = [json.loads(path.read_text()) for path in ROOT.glob("tests/data/version-*/*.piena*")]


def list_faults(contents):
    schema = SCHEMAS.get(contents["format"] + ".schema.json", SCHEMAS["piena-map.schema.json"])
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema, resolver=RefResolver("", schema, store=SCHEMAS))
    return [error.message for error in validator.iter_errors(contents)]


def walk(value):
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else []:
        yield from walk(item)


class Schemas(unittest.TestCase):
    def test_the_files_of_the_project_are_valid(self):
        sample = [json.loads(path.read_text()) for path in ROOT.glob("data/starter/*.piena*")]
        for contents in FROZEN + sample:
            self.assertEqual(list_faults(contents), [])

    def test_the_frozen_files_and_the_manual_have_every_member(self):
        described = {name for part in walk(SCHEMAS["piena-map.schema.json"])
                     for name in part.get("properties", {}) if part.get("type") == "object"}
        manual = (ROOT / "docs/format.md").read_text()
        self.assertEqual(described - {name for part in walk(FROZEN) for name in part}, set())
        self.assertEqual([name for name in described if f"`{name}`" not in manual], [])

    def test_the_frozen_project_and_its_page_have_every_member(self):
        described = {name for part in walk(SCHEMAS["piena-project.schema.json"])
                     for name in part.get("properties", {}) if part.get("type") == "object"}
        manual = (ROOT / "docs/project-format.md").read_text()
        self.assertEqual(described - {name for part in walk(PROJECT) for name in part}, set())
        self.assertEqual([name for name in described
                          if f"`{name}`" not in manual and f'"{name}"' not in manual], [])

    def test_faults_are_found(self):
        for original, path, value in [
                (PROJECT, ["classes", 0, "fields", 0, "min"], "1"), (PROJECT, ["enums", 0, "name"], ""),
                (MAP, ["version"], 3), (MAP, ["grid", "cell"], [64]), (MAP, ["palettes", 0, "key"], "A1"),
                (MAP, ["layers", 2, "rows", 0, 2], "a1"),
                (MAP, ["layers", 1, "layers", 0, "rows", 0, 2], "a1,a2"),
                (MAP, ["layers", 1, "layers", 1, "objects", 0, "at"], "4,1"),
                (MAP, ["palettes", 1, "elements", 0, "id"], -1),
                (PALETTE, ["elements", 1, "footprint"], [0, 1]),
                (PALETTE, ["elements", 1, "color_key"], "pink"), (PALETTE, ["stamps", 0, "grid"], {})]:
            place = broken = copy.deepcopy(original)
            for step in path[:-1]:
                place = place[step]
            place[path[-1]] = value
            self.assertNotEqual(list_faults(broken), [], path)
