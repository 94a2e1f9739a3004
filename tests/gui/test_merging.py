"""Two people on one map, in the window: conflicts, comparing, and setting git up."""
import json
import re
import subprocess

from small_maps import STARTER, SmallMapTest


def yard(cells="a0*12", far_cells="a0*12", gold=10, at=(3, 3)):
    rows = [[0, na, {5: cells, 9: far_cells}.get(na, "a0*12")] for na in range(12)]
    return json.dumps({
        "format": "piena-map", "version": 2, "grid": {"cell": [64, 32], "size": [12, 12]},
        "palettes": [STARTER],
        "layers": [{"id": 1, "type": "tiles", "name": "Ground", "rows": rows},
                   {"id": 2, "type": "objects", "name": "Things", "sort": "depth", "objects": [
                       {"id": 1, "element": "a80", "name": "chest", "at": at,
                        "properties": {"gold": gold}}]}]})


class Merging(SmallMapTest):
    def git(self, *arguments):
        return subprocess.run(["git", "-c", "user.name=Ann", "-c", "user.email=ann", *arguments], text=True,
                              cwd=self.path.parent, env={"HOME": self.home, "GIT_CONFIG_NOSYSTEM": "1"},
                              capture_output=True).stdout

    def commit(self, text, subject):
        self.path.write_text(text)
        self.git("add", ".")
        self.git("commit", "-m", subject)

    def begin(self):
        self.path = self.home / "game/yard.piena"
        self.path.parent.mkdir()
        self.git("init", "-b", "main")
        self.commit(yard(), "Lay the yard out")

    def test_a_file_with_conflict_markers_opens_and_its_conflicts_are_settled(self):
        self.begin()
        self.git("checkout", "-b", "theirs")
        self.commit(yard("a0*4 a15*3 a0*5", "a15 a0*11", gold=50, at=(4, 3)), "Dig a pond")
        self.git("checkout", "main")
        self.commit(yard("a0*4 a9*4 a0*4", "a9 a0*11", gold=20), "Pave")
        self.git("merge", "theirs")
        self.assertIn("<<<<<<<", self.path.read_text())

        app = self.open(self.path)
        card = app.find("Conflicts")
        app.find("Both sides of a merge changed 3 cells of “Ground”.", within=card)

        def is_blue(side):
            left, top, width, height = app.box(app.find(side, within=card))
            red, _, blue = app.colour((left + width // 2, top + height // 2))[:3]
            return blue > red + 60

        app.wait_until(lambda: is_blue("Their side") and not is_blue("My side"), "both sides to show")
        app.click(app.find("Take Theirs", role="button", within=card))
        app.find("Conflict 1 of 2", within=card)
        app.key("ctrl+z")
        app.find("Conflict 1 of 3", within=card)
        app.key("ctrl+y")
        app.click(app.find("Keep Mine", role="button", within=card))
        app.find("Both sides of a merge changed “gold” of “chest”.", within=card)
        app.click("Show the problems")
        app.find("Take the Other Side: 50", role="button").activate()
        app.wait_until(lambda: not app.is_enabled("show-conflicts"))

        saved = self.saved(app)
        rows = saved["layers"][0]["rows"]
        self.assertEqual((rows[5][2], rows[9][2]), ("a0*4 a15*3 a9 a0*4", "a9 a0*11"))
        self.assertEqual([(one["at"], one["properties"]) for one in self.objects()], [([4, 3], {"gold": 50})])
        self.assertFalse({"conflicts", "field_conflicts"} & set(saved))

    def test_a_new_clone_is_set_up_and_a_change_since_a_commit_is_taken_back(self):
        self.begin()
        (self.path.parent / ".gitattributes").write_text("*.piena merge=piena diff=piena")
        self.path.write_text(yard("a15*12", gold=50))
        app = self.open(self.path)
        app.click(app.find(re.compile("^Set Up Git"), role="button"))
        app.wait_for_window("Set Up Git")
        dialog = app.find("Set Up Git")
        app.find(re.compile("^merge.piena.driver = .*piena-cli"), within=dialog)
        self.assertEqual(self.git("config", "merge.piena.driver"), "")
        app.click(app.find("Set Up", role="button", within=dialog))
        app.wait_until(lambda: "*.tmx merge=piena" in (self.path.parent / ".gitattributes").read_text())
        self.assertIn("Ground: 12 cells, grass to water", self.git("diff"))
        app.wait_for_dialogs_to_close()

        app.action("compare-commit")
        app.wait_for_window("Compare With a Commit")
        app.click(app.find("Compare", role="button", within="Compare With a Commit"))
        app.wait_for_dialogs_to_close()
        panel = app.find("Comparison")
        app.find("2 changes from “Lay the yard out”", within=panel)
        app.key("F12")

        def middle_is_water():
            left, top, width, height = app.box(app.canvas)
            _, green, blue = app.colour((left + width // 2, top + height // 2))[:3]
            return blue > green - 20

        app.wait_until(middle_is_water)
        app.click(app.find("Show Old", within=panel))
        app.wait_until(lambda: not middle_is_water())
        app.key("Escape")
        app.wait_until(lambda: app.is_enabled("take-back-change"))
        app.click(app.find("Take Back", role="button", within=panel))
        app.find("1 change from “Lay the yard out”", within=panel)
        self.assertEqual(self.saved(app)["layers"][0]["rows"][5][2], "a0*12")
        self.assertEqual(self.objects()[0]["properties"], {"gold": 50})

        app.key("ctrl+z")
        app.action("compare-saved")
        app.find("1 change from “yard.piena”", within=panel)
        app.action("stop-comparing")
        app.wait_until(lambda: not app.is_enabled("next-change"))
