"""Random pairs of branches, merged by real git. The oracle is a dictionary of facts, merged key by key."""
import json
import os
import random

from harness import ROOT
from repositories import Repository
from running import CliTest

SEED = int(os.environ.get("PIENA_RANDOM_SEED", "1"))
SIDE = 8
TILE_LAYERS, OBJECT_LAYERS = (1, 2), (3, 4)
TILES = ("a0", "a6", "a9", "a12", "a15", "a9:h", None)
CASES = [(f"{kind}-{number}{suffix}", kind) for suffix, count in ((".piena", 8), (".tmx", 1), (".tmj", 1))
         for kind in ("apart", "clashing") for number in range(count)] + [("alone.piena", "alone")]


def make_base(dice):
    """A key is (thing, member). Objects go by their names, so that their ids may change."""
    facts = {("map", "margins"): (0, 0), ("map", "order"): (1, 2, 3, 4)}
    for layer in 0, *TILE_LAYERS:
        for pie in range(SIDE):
            for na in range(SIDE):
                facts[layer, (pie, na)] = dice.choice(TILES if layer else (None, None, "1"))
    for layer in *TILE_LAYERS, *OBJECT_LAYERS:
        facts[layer, "name"] = f"Layer {layer}"
    for number in range(1, 9):
        add_object(facts, dice, f"old {number}", number)
    return {key: value for key, value in facts.items() if value is not None}


def add_object(facts, dice, name, number):
    facts.update({(name, "id"): number, (name, "layer"): dice.choice(OBJECT_LAYERS),
                  (name, "at"): (dice.randrange(SIDE), dice.randrange(SIDE)),
                  (name, "gold"): dice.randrange(9)})


def edit(base, dice, side, is_mine, may_restructure):
    """Edits only the keys for which `is_mine` holds. Both sides count new ids on from the same one."""
    facts = dict(base)
    for _ in range(30):
        layer, name = dice.choice((0, *TILE_LAYERS)), f"old {dice.randint(3, 8)}"
        key, value = dice.choice([
            *[((layer, (dice.randrange(SIDE), dice.randrange(3))),
               dice.choice(TILES if layer else (None, "2", "-1")))] * 4,
            ((name, "at"), (dice.randrange(SIDE), dice.randrange(SIDE))),
            ((name, "gold"), dice.choice((None, 10, 11, 12))), ((name, "wood"), dice.randrange(3)),
            ((name, "layer"), dice.choice(OBJECT_LAYERS)), ((dice.randint(1, 4), "name"), f"{side}’s")])
        if is_mine(key):
            facts[key] = value
    for number in range(dice.randint(0, 3)):
        add_object(facts, dice, f"{side} {number}", 9 + number)
        facts[f"{side} {number}", "opens"] = f"{side} 0"
    victim = dice.choice(("old 1", "old 2"))
    if is_mine((victim, "id")) and dice.random() < 0.5:
        facts = {key: value for key, value in facts.items() if key[0] != victim}
    elif is_mine((victim, "id")):
        facts[victim, "gold"] = 99
    if may_restructure and dice.random() < 0.5:
        facts["map", "order"] = tuple(dice.sample((1, 2, 3, 4), 4))
    if may_restructure and dice.random() < 0.4:
        facts["map", "margins"] = (dice.randint(0, 3), dice.randint(1, 3))
    return {key: value for key, value in facts.items() if value is not None}


def make_versions(dice, kind):
    base, owners, first = make_base(dice), {}, dice.choice(("ours", "theirs"))

    def branch(side):
        def is_mine(key):
            return kind != "apart" or owners.setdefault(key, dice.choice(("ours", "theirs"))) == side
        return edit(base, dice, side, is_mine, side == first)

    return {"base": base, "ours": branch("ours"), "theirs": base if kind == "alone" else branch("theirs")}


def spell(facts):
    left, top = facts["map", "margins"]

    def rows(layer):
        return [[left, na + top, " ".join(facts.get((layer, (pie, na)), ".") for pie in range(SIDE))]
                for na in range(SIDE)]

    def thing(name):
        values = {member: facts[name, member] for member in ("gold", "wood") if (name, member) in facts}
        if (name, "opens") in facts:
            values["opens"] = {"type": "object", "value": facts[facts[name, "opens"], "id"]}
        pie, na = facts[name, "at"]
        return {"id": facts[name, "id"], "name": name, "at": [pie + left, na + top], "properties": values}

    return {"format": "piena-map", "version": 2,
            "grid": {"cell": [64, 32], "size": [SIDE + left, SIDE + top]},
            "palettes": [{"key": "a", "source": str(ROOT / "data/starter/starter.piena-palette")}],
            "elevation": rows(0),
            "layers": [{"id": layer, "name": facts[layer, "name"], **(
                {"type": "tiles", "rows": rows(layer)} if layer in TILE_LAYERS else
                {"type": "objects", "objects": [thing(name) for name, member in facts
                                                if member == "id" and facts[name, "layer"] == layer]})}
                for layer in facts["map", "order"]]}


def read(data):
    """The facts of a file, without ids, and what it records of the other side of its conflicts."""
    left, top = (side - SIDE for side in data["grid"]["size"])
    facts = {("map", "margins"): (left, top), ("map", "order"): tuple(one["id"] for one in data["layers"])}
    names = {thing["id"]: thing["name"] for layer in data["layers"] for thing in layer.get("objects", ())}
    for layer in {"id": 0, "rows": data.get("elevation", ())}, *data["layers"]:
        facts[layer["id"], "name"] = layer.get("name")
        for pie, na, text in layer.get("rows", ()):
            cells = [run.split("*")[0] for run in text.split()
                     for _ in range(int((run + "*1").split("*")[1]))]
            facts.update({(layer["id"], (pie + step - left, na - top)): cell for step,
                          cell in enumerate(cells)})
        for thing in layer.get("objects", ()):
            values = {**thing.get("properties", {}), "layer": layer["id"],
                      "at": (thing["at"][0] - left, thing["at"][1] - top)}
            if "opens" in values:
                values["opens"] = names[values["opens"]["value"]]
            facts.update({(thing["name"], member): value for member, value in values.items()})

    others = {(one.get("layer", 0), (one["at"][0] - left, one["at"][1] - top)):
              None if one["other"] in ".0" else one["other"] for one in data.get("conflicts", ())}
    for one in data.get("field_conflicts", ()):
        kind, number, *members = one["path"]
        member, value = {"@in": "layer"}.get(members[-1],
                                             members[-1]) if members else "all", one.get("theirs")
        if member != "@after":
            others[int(number) if kind == "layers" else f"old {number}", member] = (
                (value[0] - left, value[1] - top) if member == "at" else bool(value) if member == "all"
                else value)
    return {key: value for key, value in facts.items() if value not in (None, ".")}, others


def expect(base, ours, theirs):
    facts, others = {}, {}
    for key in {*base, *ours, *theirs}:
        old, mine, other = base.get(key), ours.get(key), theirs.get(key)
        facts[key] = other if mine == old else mine
        if old != mine != other != old:
            others[key] = other
    for name in "old 1", "old 2":
        kept = [side for side in (ours, theirs) if (name, "id") in side]
        if len(kept) == 1 and kept[0][name, "gold"] != base[name, "gold"]:
            facts.update({key: ours.get(key) for key in facts if key[0] == name})
            others[name, "all"] = kept[0] is theirs
            del others[name, "gold"]
    return {key: value for key, value in facts.items() if value is not None and key[1] != "id"}, others


class RandomBranches(CliTest):
    maxDiff = None

    def write(self, name, facts):
        (self.folder / name).write_text(json.dumps(spell(facts)))
        if not name.endswith(".piena"):
            self.run_cli("convert", name, name)

    def load(self, name):
        if name.endswith(".piena"):
            return json.loads((self.folder / name).read_text())
        self.run_cli("convert", name, "converted.piena")
        return self.load("converted.piena")

    def test_every_edit_is_in_the_result_or_in_a_conflict_whichever_side_merges(self):
        versions = {name: make_versions(random.Random(f"{SEED} {name}"), kind) for name, kind in CASES}
        repository, results, n_conflicts = Repository(self.folder), {}, 0
        for branch in "base", "ours", "theirs":
            repository.commit(branch, lambda: [self.write(name, sides[branch]) for name,
                                               sides in versions.items()])
        for ours, theirs in ("ours", "theirs"), ("theirs", "ours"):
            unmerged, complaints = repository.merge(ours, theirs)
            self.assertEqual(complaints.replace("Automatic merge went well; stopped before committing as "
                                                "requested\n", ""), "")
            for name, kind in CASES:
                with self.subTest(name=name, ours=ours, seed=SEED):
                    data, sides = self.load(name), versions[name]
                    facts, others = expect(sides["base"], sides[ours], sides[theirs])
                    self.assertEqual(read(data), (facts, others))
                    self.assertEqual(name in unmerged, bool(others or data.get("field_conflicts")))
                    n_conflicts += len(others)
                    if kind != "clashing":
                        self.assertNotIn(name, unmerged)
                        self.assertEqual(results.setdefault(name, data), data)
        self.assertGreater(n_conflicts, 20)

    def test_the_driver_changes_nothing_when_one_side_is_unchanged(self):
        """Git does not ask the driver then, unless that side's text differs."""
        for number in range(6):
            sides = make_versions(random.Random(f"{SEED} {number}"), "alone")
            self.write("edited.piena", sides["ours"])
            self.run_cli("convert", "edited.piena", "edited.piena")
            self.write("base.piena", sides["base"])
            self.run_cli("convert", "base.piena", "same.piena")
            edited = (self.folder / "edited.piena").read_bytes()
            for ours, theirs in ("edited.piena", "same.piena"), ("same.piena", "edited.piena"):
                (self.folder / "result.piena").write_bytes((self.folder / ours).read_bytes())
                self.run_cli("merge", "base.piena", "result.piena", theirs)
                self.assertEqual((self.folder / "result.piena").read_bytes(), edited)
