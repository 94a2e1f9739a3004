"""What all dialogs have in common: they end with their map, and take what was typed."""
import json
import re

from harness import GuiTest


class Dialogs(GuiTest):
    def reopen(self, app, path):
        app.action("open-file", path.as_uri())
        app.wait_until(lambda: "village" in app.title)

    def test_a_dialog_ends_with_its_map(self):
        path = self.copy_sample()
        original = path.read_bytes()
        app = self.open(path)
        for action in ("resize-map", "shift-map", "go-to-cell", "replace-uses", "save-as"):
            with self.subTest(action):
                app.action(action)
                app.wait_until(lambda: self.desktop.active_window() not in (0, app.window), "the dialog")
                app.action("close")
                app.wait_for_dialogs_to_close()
                self.assertEqual(app.title, "Piena")
                self.reopen(app, path)
        app.key("Return")
        self.assertEqual(path.read_bytes(), original)

    def test_a_dialog_outlives_other_maps(self):
        app = self.open(self.copy_sample().rename(self.home / "village/own.piena"))
        app.action("open-sample")
        app.wait_until(lambda: "village.piena" in app.title)
        app.action("shift-map")
        app.wait_for_window("Shift Contents")
        app.action("previous-tab")
        app.wait_until(lambda: "own.piena" in app.title)
        app.action("close")
        app.wait_until(lambda: "village.piena" in app.title)
        app.key("1", "Return")
        app.wait_until(lambda: app.title.startswith("• village.piena"))

    def test_a_dialog_about_no_map_stays(self):
        app = self.open(self.copy_sample())
        app.action("new")
        app.wait_for_window("New Map")
        app.action("close")
        app.wait_until(lambda: app.title == "Piena")
        app.key("Return")
        app.wait_until(lambda: "Untitled" in app.title)

    def test_a_number_counts_as_soon_as_it_is_typed(self):
        path = self.home / "staggered.piena"
        path.write_text(json.dumps({"format": "piena-map", "version": 1, "layers": [],
                                    "grid": {"cell": [64, 32], "shape": "staggered", "size": [40, 40]}}))
        app = self.open(path)
        # Each first number makes a cell that is not on the map, with the second one that the field has.
        for pie, na, last_key in ((0, 0, "Return"), (5, 4, "alt+g")):
            with self.subTest(last_key):
                app.key("ctrl+l")
                app.wait_for_window("Go to Cell")
                app.type(f"{pie}\t")
                app.find("That cell is not on the map.")
                app.type(str(na))
                app.key(last_key)
                app.wait_for_dialogs_to_close()
                app.move(app.canvas)
                app.find(re.compile(f"^Pie {pie}, Na {na} "))
                app.key("ctrl+slash")
