"""Exporting a bundle and a picture from the window."""
import json
import re

from harness import GuiTest, cli
from PIL import Image

RED, BLUE = (200, 0, 0), (0, 0, 200)


class Export(GuiTest):
    def wait_for_export(self, app):
        app.wait_for_dialogs_to_close()
        app.find(re.compile("^Exported to "))

    def test_two_keys_export_and_one_repeats_it_after_reopening(self):
        path = self.copy_sample()
        folder = path.with_name("village-export")
        app = self.open(path)
        app.key("ctrl+e")
        app.wait_for_window("Export")
        app.key("Return")
        self.wait_for_export(app)
        cli("export", path, self.home / "expected")
        expected = (self.home / "expected/map.json").read_bytes()
        self.assertEqual((folder / "map.json").read_bytes(), expected)

        app.key("ctrl+s")
        app.wait_until(lambda: json.loads(path.read_text()).get("export") == {"folder": "village-export"})
        app.close()
        (folder / "map.json").unlink()
        app = self.open(path)
        app.key("ctrl+e")
        self.wait_for_export(app)
        self.assertEqual((folder / "map.json").read_bytes(), expected)
        self.assertFalse(app.is_enabled("undo"))

    def test_a_copy_of_a_map_gets_a_folder_of_its_own(self):
        path = self.copy_sample()
        cli("export", path, path.with_name("village-export"))
        copy = path.with_name("castle.piena")
        copy.write_text(json.dumps({**json.loads(path.read_text()), "export": {"folder": "village-export"}}))
        app = self.open(copy)
        app.key("ctrl+e")
        app.wait_for_window("Export")
        app.key("Return")
        self.wait_for_export(app)
        for name in "village", "castle":
            self.assertEqual(json.loads((path.parent / f"{name}-export/map.json").read_text())["name"], name)

    def test_a_failed_export_keeps_what_was_entered(self):
        (self.home / "site").mkdir()
        (self.home / "site/index.html").write_text("mine")
        app = self.open(self.copy_sample())
        app.key("ctrl+e")
        app.wait_for_window("Export")
        app.fill("Folder", "../site")
        app.key("Return")
        app.find(re.compile("This file is in the way"))
        app.key("Escape")
        app.wait_for_dialogs_to_close()
        (self.home / "site/index.html").unlink()
        app.key("ctrl+e")
        app.wait_for_window("Export")
        app.key("Return")
        self.wait_for_export(app)
        self.assertTrue((self.home / "site/map.json").exists())

    def test_play_in_browser_hands_the_page_to_the_desktop(self):
        opened = self.home / "opened.html"
        applications = self.home / ".local/share/applications"
        applications.mkdir(parents=True)
        (applications / "browser.desktop").write_text(
            f"[Desktop Entry]\nType=Application\nName=Browser\nExec=cp %f {opened}\nMimeType=text/html;\n")
        (applications / "mimeapps.list").write_text("[Default Applications]\ntext/html=browser.desktop\n")
        path = self.copy_sample()
        app = self.open(path)
        app.key("ctrl+e")
        app.wait_for_window("Export")
        app.key("Return")
        self.wait_for_export(app)
        app.click("Play in Browser")
        page = (path.with_name("village-export") / "index.html").read_bytes()
        app.wait_until(lambda: opened.exists() and opened.read_bytes() == page)

    def test_a_preset_is_chosen_changed_and_saved(self):
        app = self.open(self.copy_sample())
        app.key("ctrl+shift+e")
        app.wait_for_window("Export")
        app.fill("Folder", "../game")
        app.choose("Preset", 1)
        app.fill("Slice name", "{row}")
        self.assertFalse(app.find("Export", role="button").has_state("sensitive"))
        app.type("x{column}")
        app.click(app.find("Layers", role="label"))
        app.click(app.find("Hotspots", role="checkbox"))
        app.click("Save Preset")
        app.choose_file(self.home / "mine.json", save=True)
        app.wait_for_window("Export")
        app.click(app.find("Export", role="button"))
        self.wait_for_export(app)

        self.assertTrue((self.home / "game/1x1.jpg").exists())
        bundle = json.loads((self.home / "game/map.json").read_text())
        self.assertEqual({hotspot["id"] for hotspot in bundle["hotspots"]},
                         {room["object"] for room in bundle["rooms"]})
        cli("export", self.home / "village/village.piena", self.home / "again",
            f"--preset={self.home}/mine.json")
        self.assertEqual((self.home / "game/map.json").read_bytes(),
                         (self.home / "again/map.json").read_bytes())

    def test_a_region_of_the_picture_is_exported_at_a_scale(self):
        path = self.copy_sample()
        app = self.open(path)
        app.menu("File", "Export Picture…")
        app.wait_for_window("Export Picture")
        fields = {"Left": -100, "Top": 300, "Width": 400, "Height": 200, "Scale (%)": 250}
        for name, value in fields.items():
            app.fill(name, value)
        app.key("Return")
        app.choose_file(self.home / "part.png", save=True)
        app.wait_until((self.home / "part.png").exists)
        cli("render", path, self.home / "expected.png", "--region=-100,300,400,200", "--scale=2.5")
        with Image.open(self.home / "part.png") as got, Image.open(self.home / "expected.png") as expected:
            self.assertEqual(got.size, (1000, 500))
            self.assertTrue(got.tobytes() == expected.tobytes())

    def test_a_selection_is_offered_and_a_huge_picture_can_be_cancelled(self):
        path = self.copy_sample()
        app = self.open(path)
        app.key("r")
        app.drag(app.cell(15, 18), app.cell(17, 19))
        status_bar = app.find(re.compile("^Pie 17"), role="label").parent
        app.action("export-picture")
        app.wait_for_window("Export Picture")
        app.choose("Area", 3)
        edges = [app.find(name) for name in ("Left", "Top", "Width", "Height")]
        app.wait_until(lambda: [edge.value for edge in edges] == [-160, 528, 160, 80])
        app.fill("Scale (%)", 100000)
        before = set(path.parent.iterdir())
        app.key("Return")
        app.choose_file(path.with_name("huge.png"), save=True)
        app.wait_until(lambda: set(path.parent.iterdir()) != before, "the picture to be begun")
        app.click(app.find(re.compile("^Cancel"), role="button", within=status_bar))
        app.wait_until(lambda: set(path.parent.iterdir()) == before, "the picture to be dropped")


class ChangingArt(GuiTest):
    def make_map(self, side, objects=()):
        self.paint(RED)
        path = self.home / "field.piena"
        path.write_text(json.dumps({
            "format": "piena-map", "version": 1,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [side, side]},
            "export": {"folder": "out", "form": "baked"},
            "palettes": [{"key": "a", "elements": [{"id": 0, "image": "tile.png"}]}],
            "layers": [{"id": 1, "type": "tiles", "rows": [[na, 0, f"a0*{side}"] for na in range(side)]},
                       {"id": 2, "type": "objects", "sort": "depth", "objects": objects}]}))
        return path

    def paint(self, colour):
        Image.new("RGB", (64, 32), colour).save(self.home / "tile.png")

    def repaint(self, app, middle):
        self.paint(BLUE)
        app.wait_until(lambda: app.colour(middle)[2] > 100, "the map to turn blue")

    def assert_only_red(self, paths):
        colours = set()
        for path in paths:
            with Image.open(path) as picture:
                counts = picture.getcolors()
            colours |= {colour[:3] for _, colour in counts if colour[3:] in ((), (255,))}
        self.assertEqual(colours, {RED})

    def test_a_bundle_has_the_art_of_its_start(self):
        app = self.open(self.make_map(200, [{"id": 1 + i, "element": "a0", "at": [i % 100, i // 100]}
                                            for i in range(5000)]))
        middle = app.position(app.canvas)
        app.action("export-again")
        self.repaint(app, middle)
        app.wait_until(lambda: app.is_enabled("export"), timeout=120)
        app.find(re.compile("^Exported to "))
        self.assert_only_red(path for path in (self.home / "out").glob("*.png") if path.stem != "preview")

    def test_a_picture_has_the_art_of_its_start(self):
        app = self.open(self.make_map(200))
        middle = app.position(app.canvas)
        target = self.home / "pictures/field.png"
        target.parent.mkdir()
        app.action("export-picture")
        app.wait_for_window("Export Picture")
        app.key("Return")
        app.choose_file(target, save=True)
        app.wait_until(lambda: any(target.parent.iterdir()), "the picture to be begun")
        self.repaint(app, middle)
        app.wait_until(target.exists, timeout=120)
        self.assert_only_red([target])

    def test_missing_art_is_named_and_nothing_is_written(self):
        path = self.make_map(4)
        (self.home / "tile.png").write_text("no picture")
        app = self.open(path)
        app.action("export-again")
        app.find(re.compile("tile.png"), within="The map could not be exported")
        app.key("Escape")
        app.wait_for_dialogs_to_close()

        app.action("export-picture")
        app.wait_for_window("Export Picture")
        app.key("Return")
        app.choose_file(self.home / "field.png", save=True)
        app.find(re.compile("tile.png"), within="The picture could not be exported")
        self.assertFalse((self.home / "out").exists() or (self.home / "field.png").exists())

    def test_other_errors_are_all_listed(self):
        dangling = {"opens": {"type": "object", "value": 99}}
        app = self.open(self.make_map(8, [
            {"id": 1 + i, "name": f"Lever {i}", "at": [i, 1], "properties": dangling} for i in range(5)]))
        app.action("export-again")
        app.find(re.compile("^Exported to "))
        app.click("List All")
        dialog = app.find("Problems", role="dialog")
        for i in range(5):
            app.find(re.compile(f"Lever {i}"), within=dialog)
