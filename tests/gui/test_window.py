"""Making, saving and reopening maps in the real window."""
import json
import re

from harness import GuiTest, cli
from PIL import Image


def layer(path, name):
    return next(layer for layer in json.loads(path.read_text())["layers"] if layer["name"] == name)


class Window(GuiTest):
    def new_map(self):
        app = self.start()
        app.key("ctrl+n")
        app.wait_for_window("New Map")
        app.find("The map will be 1280 × 640 pixels.")
        app.key("Return")
        app.wait_for_dialogs_to_close()
        app.wait_for_map()
        return app

    def save(self, app):
        app.wait_until(lambda: app.title.startswith("•"))
        app.key("ctrl+s")
        app.wait_until(lambda: not app.title.startswith("•"))

    def test_a_map_is_made_saved_reopened_and_undone(self):
        path = self.home / "第一 map.piena"
        app = self.new_map()
        app.key("b")
        app.drag(app.cell(2, 3), app.cell(7, 3))
        app.key("ctrl+f")
        app.type("well")
        app.key("Return")
        app.click(app.cell(10, 10))
        app.key("ctrl+s")
        app.choose_file(path.with_suffix(""), save=True)
        app.wait_until(lambda: app.title == "第一 map.piena — Piena")
        self.assertEqual([cli("probe", path, f"--cell={pie},3")["kind"] for pie in (2, 5, 7)], ["grass"] * 3)
        self.assertEqual(len(layer(path, "Things")["objects"]), 1)
        first = path.read_bytes()

        app.key("ctrl+w")
        app.click("第一 map.piena")
        app.wait_for_map()
        app.key("e")
        app.click(app.cell(5, 3))
        self.save(app)
        self.assertNotEqual(cli("probe", path, "--cell=5,3")["kind"], "grass")
        app.key("alt+e")
        app.find(re.compile("^Undo .+"))
        app.key("Escape", "ctrl+z")
        self.save(app)
        self.assertEqual(path.read_bytes(), first)

    def test_the_ratio_takes_over_from_a_half_typed_cell_height(self):
        app = self.start()
        app.key("ctrl+n")
        app.wait_for_window("New Map")
        ratio = app.find(re.compile("eep cells twice"), role="checkbox")
        app.click(ratio)
        app.fill("Cell height in pixels", "50")
        app.find(re.compile("1280 × 1000 pixels"))
        app.key("alt+k")
        app.find("The map will be 1280 × 640 pixels.")
        app.fill("Cell width in pixels", "128")
        app.find(re.compile("2560 × 1280 pixels"))

    def test_changes_are_dropped_only_after_a_question(self):
        path = self.copy_sample()
        original = path.read_bytes()
        app = self.open(path)
        app.action("add-tile-layer")
        app.key("ctrl+q")
        app.find(re.compile("Cancel$"), role="button").activate()
        app.wait_for_dialogs_to_close()
        app.action("revert")
        app.find(re.compile("Revert$"), role="button").activate()
        app.wait_until(lambda: app.title == "village.piena — Piena")
        app.action("add-tile-layer")
        app.action("close")
        app.find(re.compile("Discard$"), role="button").activate()
        app.wait_until(lambda: app.title == "Piena")
        self.assertEqual(path.read_bytes(), original)

    def test_a_number_that_is_being_typed_counts_as_a_change_on_quitting(self):
        app = self.open(self.copy_sample())
        app.fill("Offset x", "12")
        app.key("ctrl+q")
        app.find("Save the changes to “village.piena”?", role="label")

    def test_quitting_saves_what_is_asked_and_ends_the_program(self):
        path = self.copy_sample()
        app = self.start("--sample", path)
        app.wait_until(lambda: len(app.find_all("Close Map", role="button")) == 2)
        app.action("open-file", path.as_uri())
        app.action("add-tile-layer")
        app.key("ctrl+q")
        app.find(re.compile("Discard$"), role="button")
        app.desktop.run("xdotool", "key", "alt+s")
        app.wait_for_exit()
        self.assertEqual(layer(path, "Tiles")["type"], "tiles")

    def test_maps_open_in_the_order_given_however_long_each_takes(self):
        slow = self.copy_sample()
        quick = slow.with_name("bare.piena")
        quick.write_text(json.dumps({"format": "piena-map", "version": 1, "layers": [],
                                     "grid": {"cell": [64, 32], "shape": "diamond", "size": [2, 2]}}))
        app = self.start(slow, quick)
        app.find(re.compile(r"village\.piena"), role="label")
        app.wait_until(lambda: "bare" in app.title)
        app.key("ctrl+w")
        app.wait_until(lambda: "village" in app.title)

    def test_a_broken_file_is_named_with_its_line(self):
        path = self.home / "<b>&.piena"
        path.write_text('{"format": "piena-map",\n"version": 1,,}')
        app = self.start(path)
        app.find("“<b>&.piena” could not be opened", role="label")
        app.find(re.compile(r"<b>&\.piena\D+2\b"), role="label")

    def test_a_refused_file_does_not_enter_the_recent_files(self):
        broken, good = self.home / "broken.piena", self.copy_sample()
        broken.write_text("{")
        recent = self.home / ".local/share/recently-used.xbel"
        recent.parent.mkdir(parents=True, exist_ok=True)
        app = self.start()
        app.action("open")
        app.choose_file(broken)
        app.find(re.compile("Close$"), role="button").activate()
        app.wait_for_dialogs_to_close()
        app.action("open-file", good.as_uri())
        app.wait_until(lambda: "village" in app.title)
        app.action("close")
        app.find("village.piena")
        self.assertFalse(app.exists("broken.piena"))
        app.wait_until(lambda: recent.exists()
                       and re.findall(r"\w+\.piena", recent.read_text()) == [good.name])

    def test_polygon_corners_may_lie_under_the_scroll_bars_and_dividers(self):
        app = self.start("--sample")
        app.wait_for_map()
        view = app.state("view")
        left, top, width, height = app.box(app.canvas)
        app.action("tool", "outline")
        for x, y in (width / 2, height / 2), (width - 9, 40), (width - 3, height - 60), (60, height - 9):
            app.move((left + x - 1, top + y - 1))
            app.click((left + x, top + y))
        self.assertEqual(app.state("view"), view)
        # Three corners are left only if all four were taken.
        app.key("BackSpace", "Return")
        app.wait_until(lambda: app.is_enabled("undo"))

        app.move((left + width - 10, top + 41))
        app.click((left + width - 9, top + 40))
        app.wait_until(lambda: app.state("view") != view)
        app.drag((left + width + 1, top + 40), (left + width - 80, top + 40))
        app.wait_until(lambda: app.box(app.canvas)[2] < width)

    def test_the_layers_panel_follows_edits_and_their_undoing(self):
        app = self.open(self.copy_sample())
        slider, ground = app.find("Layer opacity"), app.find("Ground", role="list item")
        slider.value = 0.5
        app.action("layer-locked")
        app.find("Unlock Layer", within=ground)
        app.action("layer-above")
        app.wait_until(lambda: slider.value == 1)
        app.action("layer-below")
        app.wait_until(lambda: slider.value == 0.5)
        app.action("undo")
        app.action("undo")
        app.find("Lock Layer", within=ground)
        app.wait_until(lambda: slider.value == 1 and not app.is_enabled("undo"))

    def test_zoom_keeps_the_point_under_the_pointer(self):
        app = self.open(self.copy_sample())
        before = app.cell(8, 20)
        with app.holding("ctrl"):
            app.scroll(before, -20)
        app.wait_until(lambda: app.zoom == 32)
        after = app.cell(8, 20)
        # The pointer stands on a whole screen pixel, which at first covers several of the map's.
        self.assertLess(max(abs(a - b) for a, b in zip(before, after)), 3 * 32)
        app.key("ctrl+0")
        app.wait_until(lambda: app.zoom == 1)
        start = app.cell(8, 20)
        with app.holding("space"):
            app.drag(start, (start[0] + 100, start[1] + 40))
        app.wait_until(lambda: abs(app.cell(8, 20)[0] - start[0] - 100) <= 1)
        self.assertFalse(app.is_enabled("undo"))

    def test_text_fields_keep_their_keys(self):
        path = self.copy_sample()
        app = self.open(path)
        app.key("F2")
        app.type("behind the houses")
        app.key("Return")
        app.fill("Class", "deferred")
        self.save(app)
        self.assertEqual(layer(path, "behind the houses")["class"], "deferred")
        self.assertEqual(app.state("tool"), "brush")
        app.key("ctrl+m", "ctrl+z", "ctrl+z")
        app.wait_until(lambda: not app.is_enabled("undo"))

    def test_layers_and_custom_properties_are_edited_in_the_panels(self):
        path = self.copy_sample()
        village = json.loads(path.read_text())
        path.write_text(json.dumps({**village, "layers": village["layers"][:3]}))
        app = self.open(path)
        app.drag(app.find("Ground", role="list item"), app.find("Things", role="list item"),
                 tuple(a + b for a, b in zip(app.box(app.find("Hotspots", role="list item")), (60, 3))))
        app.wait_until(lambda: app.is_enabled("undo"))
        app.click(app.find("Lock Layer", within=app.find("Things", role="list item")))
        app.click(app.find("Add Property", role="button"))
        app.find("Property name")
        app.type("music")
        app.key("Return")
        app.fill(app.find("music", role="text box"), "flute")
        self.save(app)
        self.assertEqual(json.loads(path.read_text())["layers"][-1]["name"], "Ground")
        self.assertEqual(layer(path, "Ground")["properties"], {"music": "flute"})
        self.assertTrue(layer(path, "Things")["locked"])

    def test_the_keys_alone_paint(self):
        app = self.new_map()
        app.key("ctrl+m", "Right", "Return", "Right", "Return", "Down", "Return", "ctrl+s")
        path = self.home / "keys.piena"
        app.choose_file(path, save=True)
        app.wait_until(path.exists)
        (pie, na, first), (next_pie, next_na, second) = layer(path, "Ground")["rows"]
        self.assertEqual((next_pie - pie, next_na - na), (1, 1))

    def test_the_object_list_finds_and_selects(self):
        app = self.open(self.copy_sample())
        app.click(app.find("Objects", role="tab"))
        app.fill("Search objects", "LONG wall")
        app.find("1 object")
        app.click(app.find(re.compile("^long wall")))
        app.click(app.find("Properties", role="tab"))
        app.wait_until(lambda: app.find("Name", role="text box").text == "long wall")


class DoubleScale(GuiTest):
    desktop_options = {"screen": (1000, 600), "scale": 2}

    def test_the_map_is_drawn_in_the_screens_own_pixels(self):
        """At 50 % a pixel of the art is one of the screen, so stripes of one pixel stay black and white."""
        Image.frombytes("L", (512, 256), b"\0\xff" * 256 * 256).save(self.home / "stripes.png")
        path = self.home / "stripes.piena"
        path.write_text(json.dumps({
            "format": "piena-map", "version": 1,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [8, 8]},
            "layers": [{"id": 1, "name": "Stripes", "type": "image", "image": "stripes.png"}]}))
        app = self.open(path)
        for action in "show-grid", "zoom-normal", "zoom-out", "zoom-out":
            app.action(action)
        app.wait_until(lambda: app.zoom == 0.5)
        x, y = (round(2 * value) for value in app.pixel(100, 100))
        app.wait_until(lambda: sorted(app.screenshot().crop((x, y, x + 40, y + 10)).convert("L").getcolors())
                       == [(200, 0), (200, 255)], "sharp stripes")


class DefaultRenderer(GuiTest):
    """The other tests draw with Cairo; users get OpenGL."""

    def test_the_sample_shows(self):
        app = self.start("--sample", env={"GSK_RENDERER": "opengl"})
        app.wait_for_map()
        left, top, width, height = app.box("Map")
        area = (left, top, left + width, top + height)
        app.wait_until(lambda: len(app.screenshot().crop(area).getcolors(1 << 20)) > 2000, "the village")
