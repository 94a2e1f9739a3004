"""What the tabs of one project know of each other, and exporting them all."""
import json
import re

from harness import GuiTest


class ProjectTabs(GuiTest):
    def write_map(self, name, *objects):
        path = self.home / "game" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({
            "format": "piena-map", "version": 2, "grid": {"cell": [64, 32], "size": [8, 8]},
            "layers": [{"id": 1, "type": "objects", "name": "Things", "objects": [
                {"id": 1, "class": "spawn", "name": "gate", "at": [3, 3]}, *objects]}]}))
        return path

    def test_checks_and_exports_see_the_unsaved_edits_of_another_tab(self):
        town = self.write_map("town.piena", {"id": 2, "class": "teleport", "at": [5, 5], "properties": {
            "map": {"type": "file", "value": "caves/deep.piena"}, "target": "gate"}})
        cave = self.write_map("caves/deep.piena")
        town.with_name("game.piena-project").write_text('{"format": "piena-project", "version": 2}')
        app = self.open(town)
        app.click("Problems")
        app.find("No problems found")
        app.action("open")
        app.choose_file(cave)
        app.wait_until(lambda: "deep" in app.title, "the second tab")
        app.wait_for_map()
        app.action("tool", "select-objects")
        app.key("ctrl+a", "Delete")
        app.wait_until(lambda: "•" in app.title, "the marker to go")
        app.click(app.find("town.piena", "label"))
        app.find("1 problem")

        app.action("export-project")
        app.wait_for_window("Export Project")
        app.key("Return")
        app.wait_for_dialogs_to_close()
        app.find(re.compile("^Exported to "))
        app.find(re.compile("^town.piena: The map has an error"))
        bundle = json.loads((town.parent / "game-export/caves/deep/map.json").read_text())
        self.assertEqual(bundle["objects"] + bundle["hotspots"], [])
