"""Bringing in art, editing elements, palettes and backgrounds, in the real window."""
import json
import os
import re
import shutil
import sys
from pathlib import Path

from PIL import Image, ImageDraw

from harness import ROOT, GuiTest

STARTER = ROOT / "data/starter"
RED, GREEN, BLUE = (200, 30, 30), (30, 160, 60), (30, 60, 200)


def write_tiles(path, *rows, width=64):
    """A sheet of flat diamonds in these colours."""
    sheet = Image.new("RGBA", (width * len(rows[0]), 32 * len(rows)))
    for y in range(sheet.height):
        for x in range(sheet.width):
            if abs((x % width + 0.5) / width - 0.5) + abs((y % 32 + 0.5) / 32 - 0.5) <= 0.5:
                sheet.putpixel((x, y), rows[y // 32][x // width])
    sheet.save(path)


class ArtTest(GuiTest):
    def make_map(self, elements=(), rows=(), objects=(), version=1):
        self.path = self.home / "game" / "town.piena"
        self.path.parent.mkdir()
        self.path.write_text(json.dumps({
            "format": "piena-map", "version": version,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [8, 8]},
            "palettes": [{"key": "a", "name": "Town", "elements": elements}] if elements else [],
            "layers": [{"id": 1, "type": "tiles", "name": "Ground", "rows": rows},
                       {"id": 2, "type": "objects", "name": "Things", "sort": "depth", "objects": objects}]}))
        return self.open(self.path)

    def saved(self, app):
        app.wait_until(lambda: app.is_enabled("save"))
        before = self.path.stat().st_ino
        app.action("save")
        app.wait_until(lambda: self.path.stat().st_ino != before, "the map to be saved")
        return json.loads(self.path.read_text())

    def elements(self, app):
        return [element for palette in self.saved(app)["palettes"] for element in palette["elements"]]


class Importing(ArtTest):
    def test_a_dropped_folder_needs_no_correction(self):
        folder = self.home / "我的 art"
        folder.mkdir()
        for name in "house", "wall", "oak", "traveler":
            shutil.copy(STARTER / f"{name}.png", folder)
        write_tiles(folder / "grass.png", [GREEN])
        write_tiles(folder / "water.png", [BLUE])
        app = self.make_map()

        self.desktop.spawn(sys.executable, Path(__file__).with_name("drag_source.py"), folder)
        x, y, width, height = self.desktop.geometry(app.wait_for_window("Files"))
        app.drag((x + width / 2, y + height / 2), app.cell(1, 6), app.cell(0, 7), steps=5)
        app.find("6 elements.")
        app.click("Add")

        app.wait_until(lambda: app.is_enabled("undo"))
        self.assertEqual(
            [(e["name"], e["kind"], e.get("footprint"), e.get("passable", True)) for e in self.elements(app)],
            [("Grass", "grass", None, True), ("House", "building", [3, 2], False),
             ("Oak", "tree", None, False), ("Traveler", "character", None, True),
             ("Wall", "wall", [5, 1], False), ("Water", "water", None, False)])

    def test_a_sheet_is_cut_painted_with_and_follows_its_file(self):
        sheet = self.home / "sheet.png"
        write_tiles(sheet, [RED, GREEN], [GREEN, GREEN])
        app = self.make_map()
        app.key("ctrl+shift+i")
        app.choose_file(sheet)
        app.find("4 elements.")
        app.fill("Frame height", "64\t")
        app.find("2 elements.")
        app.fill("Frame height", "32\t")
        app.find("4 elements.")
        app.click("Add")
        app.wait_for_dialogs_to_close()
        app.click(app.cell(3, 3))
        app.move("Layers")
        app.wait_until(lambda: app.colour(app.cell(3, 3)) == RED)

        # Half a file changes nothing; a whole one with another column changes only the colour.
        sheet.write_bytes(sheet.read_bytes()[:80])
        app.click(app.cell(4, 4))
        app.move("Layers")
        app.wait_until(lambda: app.colour(app.cell(4, 4)) == RED)
        write_tiles(sheet, [BLUE, GREEN, GREEN], [GREEN, GREEN, GREEN])
        app.wait_until(lambda: app.colour(app.cell(3, 3)) == BLUE)


class UnusableNames(ArtTest):
    """Names in GBK, as a zip file from Windows leaves them."""

    def test_add_art_names_the_files_and_adds_the_others(self):
        folder = self.home / "art"
        folder.mkdir()
        for name in "草", "树":
            write_tiles(folder / os.fsdecode(f"{name}.png".encode("gbk")), [GREEN])
        write_tiles(folder / "road.png", [RED])
        app = self.make_map()
        app.action("add-art-folder")
        app.choose_file(folder)
        app.find("1 element.")
        problems = app.find(re.compile("UTF-8")).name
        self.assertEqual(len(problems.splitlines()), 2, problems)
        self.assertIn("\\xb2", problems.lower())
        app.click("Add")
        app.find(re.compile("UTF-8(.|\n)*1 more problem"))
        self.assertEqual([element["image"] for element in self.elements(app)], ["../art/road.png"])


class Editing(ArtTest):
    def test_dragging_the_anchor_moves_the_map_and_is_one_step(self):
        write_tiles(self.home / "red.png", [RED])
        app = self.make_map([{"id": 0, "image": "../red.png"}], [[7, 0, "a0"]])
        app.action("edit-elements")
        app.wait_until(lambda: app.box("The element over its grid")[0] < 40)
        x, y, width, height = app.box("The element over its grid")

        app.drag((x + width - 100, y + 20), (x + width - 4, y + 20))
        app.wait_until(lambda: app.find("Anchor x").value >= 32 + 24)
        app.wait_until(lambda: app.colour(app.cell(7.3, -0.3)) != RED)
        app.key("ctrl+z")
        app.wait_until(lambda: app.find("Anchor x").value == 32 and not app.is_enabled("undo"))
        app.wait_until(lambda: app.colour(app.cell(7.3, -0.3)) == RED)

        app.key("Down", "Down")
        app.fill("Cells along Pie", "3\t")
        app.click("Can be walked on")
        # The level of the top, and the cell's two numbers, come before “Passable here”.
        app.wait_until(lambda: app.find("Level of the top").has_state("sensitive"))
        app.key("Tab", "Tab", "Tab", "Tab", "space")
        app.click("Meaning")
        app.fill("Tags", "old, red roof")
        app.wait_until(lambda: app.find("Tags").text.endswith("roof"))
        element = self.elements(app)[0]
        self.assertEqual(
            [element[name] for name in ("anchor", "footprint", "exceptions", "tags")],
            [[32, 2], [3, 1], [[0, 0]], ["old", "red roof"]])
        self.assertIn("top", element)

        app.click("Frames")
        app.choose("Animation or direction", 3)
        app.click("Add Frames…")
        app.click(app.find("red.png", within="Elements to choose from"), count=2)
        app.fill("Milliseconds of frame 1", "250\t")
        app.wait_until(lambda: app.find("Milliseconds of frame 1").value == 250)
        self.assertEqual(self.elements(app)[0]["directions"], {"e": [{"element": 0, "ms": 250}]})
        app.choose("Animation or direction", 0)
        app.find(re.compile("No frames yet"))

    def test_thousands_of_elements_scroll_and_are_edited_at_once(self):
        write_tiles(self.home / "red.png", [RED])
        app = self.make_map([{"id": i, "image": "../red.png"} for i in range(3000)])
        x, y, _, _ = app.box("Elements")
        app.scroll((x + 30, y + 30), 70)
        app.click((x + 30, y + 30))
        app.key("ctrl+a")
        app.wait_until(lambda: app.exists(re.compile("^3000 elements")))
        app.action("edit-elements")
        app.find("The element over its grid")
        app.key("Right")
        app.wait_until(lambda: app.is_enabled("undo"))
        self.assertEqual([element["anchor"] for element in self.elements(app)], [[33, 0]] * 3000)

    def test_seams_are_explained_and_terrains_marked(self):
        write_tiles(self.home / "thin.png", [GREEN], width=62)
        app = self.make_map([{"id": 0, "name": "Lawn <b>", "image": "../thin.png"}])
        app.action("check-seams")
        app.find(re.compile("Lawn <b>: It is 2 px narrower than the cell"))
        write_tiles(self.home / "thin.png", [GREEN])
        app.find("No seams.")
        app.key("Escape")
        app.wait_for_dialogs_to_close()

        app.action("edit-terrains")
        app.click("Add a terrain set")
        app.key("Return")
        app.find("1 combination is missing:")
        app.click(app.find("Lawn <b>", within="Elements to mark"), hold="shift")
        app.find("No combination is missing.")
        app.click("Add a terrain")
        x, y = app.position(app.find("Lawn <b>", within="Elements to mark"))
        app.click((x + 30, y))
        app.find("15 combinations are missing:")
        palette = self.saved(app)["palettes"][0]
        self.assertEqual(palette["elements"][0]["marks"],
                         {str(palette["terrain_sets"][0]["id"]): [0, 2, 0, 1, 0, 1, 0, 1]})

    def test_enter_chooses_what_the_search_found(self):
        write_tiles(self.home / "tiles.png", [RED, BLUE])
        app = self.make_map([{"id": i, "name": name, "image": "../tiles.png", "rect": [64 * i, 0, 64, 32]}
                             for i, name in enumerate(["Brick", "Slate"])], [[0, 0, "a0*3"]])
        app.action("replace-uses")
        app.wait_for_window("Replace Uses With")
        app.type("slx")
        app.find("No element matches the search.")
        app.key("Return", "BackSpace", "Return")
        app.wait_for_dialogs_to_close()
        self.assertEqual(self.saved(app)["layers"][0]["rows"], [[0, 0, "a1*3"]])

    def test_uses_are_replaced_and_art_is_collected(self):
        write_tiles(self.home / "tiles.png", [RED, BLUE])
        app = self.make_map([{"id": i, "name": name, "image": "../tiles.png", "rect": [64 * i, 0, 64, 32]}
                             for i, name in enumerate(["Brick", "Slate"])], [[0, 0, "a0*3"]])
        app.action("delete-elements")
        app.find(re.compile("Used in 3 cells"))
        app.key("Escape")
        app.wait_for_dialogs_to_close()
        app.action("replace-uses")
        app.click(app.find("Slate", within="Elements to choose from"), count=2)
        app.wait_until(lambda: app.is_enabled("undo"))
        app.action("delete-elements")

        app.action("share-palette")
        app.choose_file(self.home / "town.piena-palette", save=True)
        app.wait_until(lambda: app.is_enabled("embed-palette"))
        app.action("collect-art")
        app.find(re.compile("2 files now belong in"))
        saved = self.saved(app)
        self.assertEqual(saved["layers"][0]["rows"], [[0, 0, "a1*3"]])
        self.assertEqual(saved["palettes"], [{"key": "a", "source": "town-art/town.piena-palette"}])
        palette = json.loads((self.home / "game/town-art/town.piena-palette").read_text())
        self.assertEqual([(e["name"], e["image"]) for e in palette["elements"]], [("Slate", "tiles.png")])


class ManyElements(ArtTest):
    def edit_all(self, *elements):
        write_tiles(self.home / "red.png", [RED])
        app = self.make_map([{"id": i, "image": "../red.png", **e} for i, e in enumerate(elements)])
        x, y, _, _ = app.box("Elements")
        app.click((x + 30, y + 30))
        app.key("ctrl+a")
        app.action("edit-elements")
        app.find("The element over its grid")
        app.find(re.compile(f"and {len(elements) - 1} other"))
        return app

    def test_the_shape_that_the_first_has_reaches_all(self):
        app = self.edit_all({"footprint": [2, 1], "height": 1.004, "top": 1},
                            {"footprint": [3, 1], "height": 2.5, "passable": False})
        self.assertEqual([app.find(name).text for name in ("Cells along Pie", "Cells along Na")], ["", "1"])

        # Passing through the fields changes nothing.
        app.click("Cells along Na")
        app.key("shift+Tab", "Tab", "Tab", "Tab")
        self.assertEqual(app.find("Height", role="spin button").text, "")
        self.assertFalse(app.is_enabled("undo"))

        app.fill("Cells along Pie", "2\t")
        app.click(app.find("Passable", role="checkbox"))
        app.click("Can be walked on")
        app.wait_until(lambda: app.find("Can be walked on").has_state("checked"))
        self.assertEqual([(e["footprint"], e.get("passable", True), e["top"]) for e in self.elements(app)],
                         [([2, 1], True, 1), ([2, 1], True, 2.5)])

        for _ in range(3):
            app.action("undo")
        app.wait_until(lambda: app.find("Cells along Pie").text == "" and not app.is_enabled("undo"))

    def test_the_meaning_that_the_first_has_reaches_all(self):
        app = self.edit_all({"kind": "tree", "class": "Oak", "interactive": True, "tags": ["old"]},
                            {"kind": "prop", "weight": 3, "cliff": 0})
        app.click("Meaning")
        for name in "Kind", "Class", "Tags":
            self.assertEqual(app.find(name, within="Edit Elements").text, "")
        app.find("Mixed", within="Choose a cliff element")
        app.fill("Kind", "tree")
        app.fill(app.find("Class", within="Edit Elements"), "Oak")
        app.fill("Tags", "")
        app.click(app.find("Interactive", role="checkbox"))
        app.click("Use no cliff element")

        # Saving takes the digits that are still being typed.
        app.fill(app.find("Weight", role="spin button"), "1")
        app.key("ctrl+s")
        expected = {"image": "../red.png", "kind": "tree", "class": "Oak", "interactive": True}
        app.wait_until(lambda: json.loads(self.path.read_text())["palettes"][0]["elements"]
                       == [{"id": 0, **expected}, {"id": 1, **expected}])


class OpenDialogs(ArtTest):
    def make_town(self):
        write_tiles(self.home / "tiles.png", [RED, BLUE])
        return self.make_map([{"id": id, "name": name, "image": "../tiles.png", "rect": [x, 0, 64, 32]}
                              for id, name, x in ((900000, "Brick", 0), (7, "Slate", 64))],
                             [[0, 0, "a900000*3 a7"]], version=2)

    def rewrite(self, change):
        content = json.loads(self.path.read_text())
        change(content)
        self.path.write_text(json.dumps(content))

    def wait_for_dialog(self, app):
        app.wait_until(lambda: self.desktop.active_window() not in (0, app.window), "the dialog")

    def test_each_ends_with_its_map(self):
        app = self.make_town()
        original = self.path.read_bytes()
        for action in ("check-seams", "edit-terrains", "replace-uses", "delete-elements",
                       "rename-palette", "remove-palette", "share-palette", "add-art", "add-background",
                       "sort-by-depth", "export", "export-picture", "missing-files"):
            with self.subTest(action):
                if action == "missing-files":
                    (self.home / "tiles.png").unlink()
                app.action(action)
                self.wait_for_dialog(app)
                app.action("close")
                app.wait_for_dialogs_to_close()
                self.assertEqual(app.title, "Piena")
                app.action("open-file", self.path.as_uri())
                app.wait_until(lambda: "town" in app.title)
        self.assertEqual(self.path.read_bytes(), original)

    def test_replace_uses_does_not_turn_to_another_element(self):
        app = self.make_town()
        write_tiles(self.home / "lawn.png", [GREEN])
        app.action("add-art")
        app.choose_file(self.home / "lawn.png")
        app.click("Add")
        app.wait_for_dialogs_to_close()
        app.click(app.cell(4, 4))
        app.action("replace-uses")
        app.wait_for_window("Replace Uses With")
        app.action("undo")
        app.action("undo")
        app.wait_for_dialogs_to_close()
        app.find("The elements have changed. Please choose again.")
        self.assertFalse(app.is_enabled("undo"))

    def test_the_editors_survive_a_reload_that_takes_their_palette(self):
        app = self.make_town()
        for action, title in (("edit-terrains", "Terrains"), ("check-seams", "Seams")):
            app.action(action)
            app.find(re.compile(title), role="dialog")
        app.action("edit-elements")
        app.fill("Anchor x", "5")
        self.rewrite(lambda content: (content["palettes"].clear(), content["layers"][0]["rows"].clear()))
        app.find("Choose elements in the palette")
        app.find("Choose ground elements in the palette.")
        self.assertFalse(app.exists(re.compile("Terrains"), role="dialog"))
        app.action("undo")
        app.wait_until(lambda: not app.exists("Choose elements in the palette"))
        self.assertEqual(app.find("Anchor x").value, 32)

    def test_depth_sorting_skips_a_layer_that_was_undone(self):
        app = self.make_town()
        self.rewrite(lambda content: content["layers"].append({"id": 3, "type": "tiles", "name": "Roofs"}))
        app.wait_until(lambda: app.is_enabled("undo"))
        app.action("sort-by-depth")
        app.wait_for_window("Sort by Depth")
        for name in "Ground", "Things", "Roofs":
            app.click(app.find(name, role="checkbox"))
        app.action("undo")
        app.click("Apply")
        app.wait_for_dialogs_to_close()
        self.assertEqual([(layer["name"], layer.get("sort")) for layer in self.saved(app)["layers"]],
                         [("Ground", "depth"), ("Things", None)])

    def test_nothing_goes_to_a_palette_that_was_undone(self):
        write_tiles(self.home / "red.png", [RED])
        app = self.make_map()
        app.action("new-palette")
        app.wait_for_window("New Palette")
        app.key("Return")
        app.wait_for_dialogs_to_close()

        app.action("rename-palette")
        app.wait_for_window("Rename Palette")
        app.action("undo")
        app.type("Lost")
        app.key("Return")
        app.find("That palette is not in the map any more.")
        app.action("redo")

        app.action("add-art")
        app.choose_file(self.home / "red.png")
        app.find("1 element.")
        app.action("undo")
        app.click("Add")
        self.assertEqual([(p["name"], len(p["elements"])) for p in self.saved(app)["palettes"]], [("Red", 1)])

    def test_undo_takes_back_a_frames_digits_and_then_the_frame(self):
        app = self.make_town()
        app.action("edit-elements")
        app.find("The element over its grid")
        app.click("Frames")
        app.click("Add Frames…")
        app.click(app.find("Slate", within="Elements to choose from"))
        app.click("Add")
        app.find("Milliseconds of frame 1")
        self.assertEqual([element.get("frames") for element in self.elements(app)],
                         [[{"element": 7, "ms": 100}], None])
        app.fill("Milliseconds of frame 1", "250")
        # As in every field of the window, Undo first takes back what is being typed.
        app.action("undo")
        app.wait_until(lambda: app.find("Milliseconds of frame 1").value == 100)
        app.action("undo")
        app.find(re.compile("No frames yet"))
        self.assertTrue(app.is_enabled("redo"))


class Backgrounds(ArtTest):
    def paint(self):
        """Cells of 70×35 pixels, with a vertex at (105, 70)."""
        picture = Image.new("RGB", (490, 280), GREEN)
        for x in range(-595, 1100, 70):
            for way in -560, 560:
                ImageDraw.Draw(picture).line([(x, 0), (x + way, 280)], RED)
        picture.save(self.home / "valley.png")
        return self.home / "valley.png"

    def test_two_marks_fit_a_painting_to_the_grid(self):
        app = self.make_map()
        app.action("add-background")
        app.choose_file(self.paint())
        app.find("Done")
        left, top = -490 / 2, (256 - 280) / 2
        app.click(app.pixel(left + 105, top + 70))
        app.click(app.pixel(left + 105 + 10 * 35, top + 70 + 10 * 17.5))
        app.type("10")
        app.key("Return")
        app.wait_until(lambda: not app.exists("Done"))

        layer = self.saved(app)["layers"][0]
        for scale in layer["scale"]:
            self.assertAlmostEqual(scale, 64 / 70, delta=0.006)
        x, y = (offset + pixel * 64 / 70 for offset, pixel in zip(layer["offset"], (105, 70)))
        for place in x / 64 + y / 32, y / 32 - x / 64:
            self.assertAlmostEqual(place, round(place), delta=0.08)

        app.action("fit-background")
        app.drag(app.pixel(0, 150), app.pixel(40, 170))
        app.key("Escape")
        app.action("undo")
        self.assertNotIn("scale", self.saved(app)["layers"][0])

    def test_saving_and_playing_keep_a_fit_that_is_under_way(self):
        app = self.make_map()
        app.action("add-background")
        app.choose_file(self.paint())
        app.click("Done")
        left = self.saved(app)["layers"][0]["offset"][0]
        app.action("fit-background")
        app.key("shift+Right", "ctrl+s")
        app.wait_until(lambda: not app.exists("Done"))
        app.wait_until(lambda: json.loads(self.path.read_text())["layers"][0]["offset"][0] == left + 8)
        app.action("fit-background")
        app.key("shift+Right", "F5")
        app.wait_until(lambda: app.state("play"))
        self.assertEqual(self.saved(app)["layers"][0]["offset"][0], left + 16)

    def test_a_new_map_covers_its_picture(self):
        app = self.start()
        app.action("new-from-picture")
        app.choose_file(self.paint())
        app.fill("Cell width", "70\t")
        app.find(re.compile("8 × 17 cells"))
        app.click(app.find("Walk layer", role="checkbox"))
        app.click("Create")
        app.wait_for_map()
        app.wait_until(lambda: app.colour(app.pixel(105, 17.5 + 70 + 9)) == GREEN)
