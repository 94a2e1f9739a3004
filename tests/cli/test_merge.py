"""piena-cli merge and diff, case by case."""
import copy
import json
import shutil

from PIL import Image

from harness import ROOT
from repositories import Repository
from running import CliTest

STARTER = {"key": "a", "source": str(ROOT / "data/starter/starter.piena-palette")}
YARD = {"format": "piena-map", "version": 2, "grid": {"cell": [64, 32], "size": [10, 10]},
        "palettes": [STARTER],
        "layers": [{"id": 1, "type": "tiles", "name": "Ground",
                    "rows": [[0, na, "a0*10"] for na in range(10)]},
                   {"id": 2, "type": "objects", "name": "Things", "sort": "depth", "objects": [
                       {"id": 1, "class": "spawn", "name": "start", "at": [1, 1]},
                       {"id": 2, "element": "a36", "name": "well", "at": [5, 8], "interactive": True},
                       {"id": 3, "class": "chest", "at": [3, 1], "properties": {"gold": 10}}]}]}


def things(data, layer=1):
    return data["layers"][layer]["objects"]


class MergeTest(CliTest):
    def write_versions(self, base, *edits, suffix=".piena"):
        names = [name + suffix for name in ("base", "ours", "theirs")]
        for name, edit in zip(names, (lambda data: None, *edits)):
            data = copy.deepcopy(base)
            edit(data)
            (self.folder / name).write_text(json.dumps(data))
        return names

    def merge(self, base, ours, theirs, status=0, suffix=".piena"):
        names = self.write_versions(base, ours, theirs, suffix=suffix)
        self.run_cli("merge", *names, status=status)
        return json.loads((self.folder / names[1]).read_text())

    def frozen(self, name):
        shutil.copytree(ROOT / "tests/data/version-2", self.folder, dirs_exist_ok=True)
        return json.loads((self.folder / name).read_text())

    def problems(self, name="ours.piena"):
        return [one["message"] for one in self.ask("check", name, "--json", status=1)["problems"]
                if one["type"].endswith("conflict")]


class Merge(MergeTest):
    def test_a_conflict_holds_ours_records_both_and_is_a_problem_in_tiled_files_too(self):
        merged = self.merge(YARD, lambda data: things(data)[2].update(properties={"gold": 20}),
                            lambda data: things(data)[2].update(properties={"gold": 50}, at=[4, 1]), status=1)
        self.assertEqual((things(merged)[2]["properties"], things(merged)[2]["at"]), ({"gold": 20}, [4, 1]))
        self.assertEqual([(one["ours"], one["theirs"]) for one in merged["field_conflicts"]], [(20, 50)])
        self.run_cli("convert", "ours.piena", "ours.tmx")
        for name in "ours.piena", "ours.tmx":
            self.assertEqual(self.problems(name), ["Both sides of a merge changed “gold” of “chest”."])

    def test_layers_and_palettes_added_under_one_id_are_both_kept_with_their_contents(self):
        def add(name):
            def edit(data):
                data["palettes"].append({"key": "b", "name": name, "elements": [{"id": 0, "name": name}]})
                data["layers"].append({"id": 3, "type": "objects", "name": name,
                                       "objects": [{"id": 4, "element": "b0", "at": [2, 2]},
                                                   {"id": 5, "at": [2, 3], "parent": 4}]})
            return edit

        merged = self.merge(YARD, add("Barns"), add("Mills"))
        palettes = {one["key"]: one.get("name") for one in merged["palettes"]}
        self.assertEqual(sorted(one["name"] for one in merged["layers"][2:]), ["Barns", "Mills"])
        for layer in merged["layers"][2:]:
            first, second = layer["objects"]
            self.assertEqual((palettes[first["element"][:-1]], second["parent"]),
                             (layer["name"], first["id"]))

    def test_elements_added_under_one_id_keep_their_cells(self):
        def add(name, na):
            def edit(data):
                data["palettes"][0]["elements"].append({"id": 1, "name": name})
                data["layers"][0]["rows"][na][2] = "a1*10"
            return edit

        base = {**YARD, "palettes": [{"key": "a", "elements": [{"id": 0}]}]}
        merged = self.merge(base, add("Moss", 2), add("Clay", 3))
        names = {f"a{one['id']}*10": one.get("name") for one in merged["palettes"][0]["elements"]}
        self.assertEqual([names[row[2]] for row in merged["layers"][0]["rows"][2:4]], ["Moss", "Clay"])

    def test_removing_a_layer_conflicts_with_adding_to_it(self):
        merged = self.merge(YARD, lambda data: data["layers"].pop(),
                            lambda data: things(data).append({"id": 9, "at": [7, 7]}), status=1)
        self.assertEqual(len(merged["layers"]), 1)
        self.assertEqual([one["id"] for one in merged["field_conflicts"][0]["theirs"]["objects"]],
                         [1, 2, 3, 9])

    def test_groups_that_were_put_into_each_other_conflict(self):
        base = {**YARD, "layers": [{"id": number, "type": "group", "layers": []} for number in (1, 2)]}

        def nest(outer):
            return lambda data: data["layers"][outer]["layers"].append(data["layers"][1 - outer]) or (
                data["layers"].pop(1 - outer))

        merged = self.merge(base, nest(0), nest(1), status=1)
        self.assertEqual([(one["id"], one["layers"][0]["id"]) for one in merged["layers"]], [(1, 2)])

    def test_what_a_crop_would_cut_off_is_a_conflict(self):
        def crop(data):
            data["grid"]["size"] = [10, 9]
            del data["layers"][0]["rows"][9]

        merged = self.merge(YARD, crop, lambda data: data["layers"][0]["rows"][9].__setitem__(2, "a9 a0*9"),
                            1)
        self.assertEqual(merged["conflicts"], [{"layer": 1, "at": [0, 9], "other": "a9"}])

    def test_rooms_and_instances_merge_by_field_and_are_derived_again(self):
        merged = self.merge(self.frozen("buildings.piena"), lambda data: things(data)[0].update(size=[5, 3]),
                            lambda data: things(data)[0]["building"].update(roof_shape="flat"))
        self.assertEqual((things(merged)[0]["size"], things(merged)[0]["building"]["roof_shape"]),
                         ([5, 3], "flat"))
        self.assertEqual(len(things(merged)), 5)

        def override(part, price):
            return lambda data: things(data)[0].update(overrides=[{"part": part,
                                                                   "properties": {"price": price}}])

        merged = self.merge(self.frozen("instances.piena"), override(1, 7), override(3, 8))
        self.assertEqual([one["properties"]["price"] for one in things(merged)[0]["overrides"]], [7, 8])

    def test_masks_and_regions_merge_by_field_and_cell(self):
        base = copy.deepcopy(YARD)
        things(base).append({"id": 4, "at": [2, 2], "mask": {"outline": [[[0, 0], [9, 0], [0, 9]]]}})
        base["layers"].append({"id": 3, "type": "walk", "region": True, "rows": [[0, 0, "g*3"]]})

        def ours(data):
            things(data)[3]["mask"]["blocks"] = True
            data["layers"][2].update(cost=2, rows=[[1, 0, "g g"]])

        def theirs(data):
            things(data)[3]["mask"]["outline"][0][1] = [20, 0]
            data["layers"][2].update(kind="marsh", rows=[[0, 0, "g*4"]])

        merged = self.merge(base, ours, theirs)
        self.assertEqual(things(merged)[3]["mask"], {"blocks": True, "outline": [[[0, 0], [20, 0], [0, 9]]]})
        self.assertEqual([merged["layers"][2][member] for member in ("cost", "kind", "rows")],
                         [2, "marsh", [[1, 0, "g*3"]]])

    def test_rules_and_their_exceptions_merge_and_results_are_derived_again(self):
        def rule(number, element):
            return {"id": number, "if": [{"match": "kind", "name": "grass"}], "put": [{"element": element}]}

        base = copy.deepcopy(YARD)
        base["layers"].append({"id": 3, "type": "tiles", "name": "Plants",
                               "rule_sets": [{"id": 1, "rules": [rule(1, "a52")]}], "erased": [[0, 0]]})

        def ours(data):
            data["layers"][2]["rule_sets"][0]["rules"].append(rule(2, "a53"))
            data["layers"][2].update(erased=[[0, 0], [4, 4]], rows=[[7, 7, "a54"]])

        def theirs(data):
            data["layers"][2]["rule_sets"][0]["rules"][0]["chance"] = 0.5
            data["layers"][2]["erased"] = [[5, 5]]

        layer = self.merge(base, ours, theirs)["layers"][2]
        self.assertEqual([(one["id"], one.get("chance")) for one in layer["rule_sets"][0]["rules"]],
                         [(1, 0.5), (2, None)])
        self.assertEqual((layer["erased"], layer["rows"]), ([[4, 4], [5, 5]], [[7, 7, "a54"]]))
        self.assertGreater(self.ask("info", "ours.piena", "--json")["layers"][2]["cells"], 40)

    def test_a_palette_that_both_sides_added_is_listed_once(self):
        (self.folder / "farm.piena-palette").write_text(json.dumps(
            {"format": "piena-palette", "version": 2, "elements": [{"id": 0}], "rule_sets": [{"id": 1}]}))

        def add(key, number):
            def edit(data):
                data["palettes"].append({"key": key, "source": "farm.piena-palette"})
                data["layers"].append({"id": number, "type": "tiles", "rows": [[0, 0, f"{key}0"]],
                                       "rule_sets": [{"id": 1, "palette": key, "set": 1}]})
            return edit

        merged = self.merge(YARD, add("bcd", 7), add("xyz", 8))
        _, key = (one["key"] for one in merged["palettes"])
        self.assertEqual([(one["rows"][0][2], one["rule_sets"][0]["palette"])
                          for one in merged["layers"][2:]], [(f"{key}0", key)] * 2)

    def test_a_conflict_beneath_an_instance_is_still_a_problem(self):
        def paint(cell):
            return lambda data: data["layers"][0].update(rows=[[0, na, f"{cell}*8"] for na in range(8)])

        self.merge(self.frozen("instances.piena"), paint("a0"), paint("a1"), status=1)
        self.assertEqual(self.problems(), ["Both sides of a merge changed “Ground”."])

    def test_members_and_lists_that_piena_does_not_know_merge_too(self):
        merged = self.merge({**YARD, "quests": [{"id": 1, "reward": 5, "giver": "Ann"}]},
                            lambda data: data["quests"][0].update(reward=6),
                            lambda data: data.update(quests=[{"id": 1, "reward": 5, "giver": "Bo"},
                                                             {"id": 2}]))
        self.assertEqual(merged["quests"], [{"id": 1, "reward": 6, "giver": "Bo"}, {"id": 2}])

    def test_a_palette_merges_by_element_and_keeps_both_that_share_an_id(self):
        base = {"format": "piena-palette", "version": 2,
                "elements": [{"id": 0, "name": "Oak", "tags": ["a"]}]}
        merged = self.merge(base, lambda data: data["elements"][0].update(tags=["a", "b"], kind="tree"),
                            lambda data: data["elements"][0].update(tags=["c"]), suffix=".piena-palette")
        self.assertEqual(merged["elements"], [{"id": 0, "name": "Oak", "kind": "tree", "tags": ["c", "b"]}])
        merged = self.merge(base, lambda data: data["elements"].append({"id": 1, "name": "Elm"}),
                            lambda data: data["elements"].append({"id": 1, "name": "Fir"}), 1,
                            ".piena-palette")
        self.assertEqual(merged["elements"][1:], [{"id": 1, "name": "Elm"},
                                                  {"id": 2, "former_id": 1, "name": "Fir"}])

    def test_a_project_merges_by_class_field_and_value(self):
        base = {"format": "piena-project", "version": 2, "enums": [{"name": "Loot", "values": ["gold"]}],
                "classes": [{"name": "Chest", "fields": [{"name": "gold", "type": "int", "max": 9}]}]}

        def edit(word, most):
            def change(data):
                data["enums"][0]["values"].append(word)
                data["classes"][0]["fields"] = [{"name": "gold", "type": "int", "max": most}, {"name": word}]
            return change

        merged = self.merge(base, edit("gem", 20), edit("key", 30), 1, ".piena-project")
        self.assertEqual(merged["enums"][0]["values"], ["gold", "gem", "key"])
        self.assertEqual([one["name"] for one in merged["classes"][0]["fields"]], ["gold", "gem", "key"])
        for name in "base", "theirs":
            (self.folder / f"{name}.piena-project").unlink()
        self.write_versions(YARD)
        self.assertEqual(self.problems("base.piena"),
                         ["Both sides of a merge changed “gold max” of “Chest”."])

    def test_a_tiled_file_keeps_its_text_and_tilesets_are_known_by_their_files(self):
        def tmx(tilesets, cells, objects=""):
            return ('<?xml version="1.0" encoding="UTF-8"?>\n<!-- ours -->\n<map version="1.8" '
                    'orientation="isometric" renderorder="right-down" width="3" height="1" tilewidth="64" '
                    f'tileheight="32" infinite="0" nextlayerid="3" nextobjectid="{1 + bool(objects)}">\n'
                    + "".join(f' <tileset firstgid="{1 + i}" source="{name}.tsx"/>\n'
                              for i, name in enumerate(tilesets))
                    + f' <layer id="1" name="Ground" width="3" height="1">\n'
                    f'  <data encoding="csv">\n{cells}\n'
                    f'</data>\n </layer>\n <objectgroup id="2" name="Things">\n{objects} </objectgroup>\n'
                    '</map>\n')

        for name in "grass", "sand", "rock":
            Image.new("RGB", (64, 32)).save(self.folder / f"{name}.png")
            (self.folder / f"{name}.tsx").write_text(
                f'<tileset name="{name}" tilewidth="64" tileheight="32" tilecount="1" columns="1">'
                f'<image source="{name}.png" width="64" height="32"/></tileset>')
        for name, text in (("base", tmx(["grass"], "1,1,1")),
                           ("ours", tmx(["sand", "grass"], "1,2,2",
                                        '  <object id="1" name="a" x="0" y="0"/>\n')),
                           ("theirs", tmx(["grass", "rock"], "1,1,2",
                                          '  <object id="1" name="b" x="8" y="0"/>\n'))):
            (self.folder / name).write_text(text)
        self.run_cli("merge", "base", "ours", "theirs", "--path=map.tmx")
        text = (self.folder / "ours").read_text()
        self.assertRegex(text,
                         '(?s)<!-- ours -->.*nextobjectid="3".*sand.tsx.*grass.tsx.*rock.tsx.*\n1,2,3\n')
        self.assertEqual((text.count("<object "), text.count("piena")), (2, 0), text)

    def test_a_side_that_cannot_be_read_leaves_ours_alone(self):
        names = self.write_versions(YARD, lambda data: data.update(step_height=2), lambda data: None)
        before = (self.folder / names[1]).read_text()
        (self.folder / names[2]).write_text(before[:-20])
        self.assertIn("Their version cannot be read", self.run_cli("merge", *names, status=1).stderr)
        self.assertEqual((self.folder / names[1]).read_text(), before)

    def test_a_file_that_both_sides_made_merges_without_a_base(self):
        names = self.write_versions(YARD, lambda data: data.update(step_height=2),
                                    lambda data: things(data).pop())
        (self.folder / names[0]).write_text("")
        self.run_cli("merge", *names)
        self.assertEqual(len(things(json.loads((self.folder / names[1]).read_text()))), 3)


class Diff(MergeTest):
    @staticmethod
    def flood(data):
        data["layers"][0]["rows"][2][2] = "a9*4 a10*3 a0*3"
        data["layers"][0]["rows"][5][2] = "a15*10"
        things(data)[2]["properties"]["gold"] = 50
        things(data).append({"id": 9, "element": "a40", "at": [8, 1]})

    WORDS = ["Ground: 7 cells, grass to road", "Ground: 10 cells, grass to water", "chest 3: gold 10 to 50",
             "Oak 9: added at (8, 1)", "“well” can no longer be reached"]

    def test_changes_in_words_as_json_and_as_a_picture(self):
        old, new, _ = self.write_versions(YARD, self.flood)
        self.assertEqual(self.run_cli("diff", old, new).stdout.splitlines(), self.WORDS)
        changes = self.ask("diff", old, new, "--json", "--picture=changes.png")["changes"]
        self.assertEqual([one["message"] for one in changes], self.WORDS)
        self.assertEqual((changes[0]["runs"], changes[2]["old"], changes[2]["new"]), ([[0, 2, 7]], 10, 50))
        picture = Image.open(self.folder / "changes.png").convert("RGB")
        blue = [sum(b > r + 20 and b > 120 for r, g, b in picture.crop((left, 0, left + 800, 400)).getdata())
                for left in (0, 808)]
        self.assertGreater(blue[1], blue[0] + 2000)
        self.assertEqual(self.run_cli("diff", old, old).stdout, "No changes\n")

    def test_tiles_without_names_share_a_line(self):
        base = {**YARD, "palettes": [{"key": "a", "elements": [{"id": number} for number in range(3)]}]}
        old, new, _ = self.write_versions(
            base, lambda data: data["layers"][0]["rows"][0].__setitem__(2, "a1 a2 a0*8"))
        self.assertEqual(self.run_cli("diff", old, new).stdout, "Ground: 2 cells, a tile to another tile\n")

    def test_a_resize_is_one_change(self):
        def widen(data):
            data["grid"]["size"] = [12, 10]
            for row in data["layers"][0]["rows"]:
                row[0] += 2
            for thing in things(data):
                thing["at"][0] += 2

        old, new, _ = self.write_versions(YARD, widen)
        self.assertEqual(self.run_cli("diff", old, new).stdout, "Map: resized from 10×10 to 12×10\n")

    def test_git_diff_speaks_in_words(self):
        repository = Repository(self.folder)
        repository.commit("base", lambda: self.write_versions(YARD))
        self.write_versions(YARD, self.flood)
        (self.folder / "ours.piena").rename(self.folder / "base.piena")
        self.assertEqual(repository.git("diff").stdout.splitlines(), ["diff --piena base.piena", *self.WORDS])
