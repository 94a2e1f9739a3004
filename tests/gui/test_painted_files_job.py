"""The painted job's first and last parts, in Chinese: bringing in slices with their walk grid, and
exporting all maps for the engine."""
import gettext
import json
import re
import sys
from pathlib import Path

from harness import BUILD, cli
from harness.cocos import (HEXAGONS, RECTANGLES, centre, make_data, painting, picture_sizes, write_map,
                           write_slices)
from jobs import JobTest

SIZE = 1000, 700


def _(text):
    """What the window shows for `text`, without the mark of a mnemonic."""
    shown = gettext.translation("piena", BUILD / "po", ["zh_CN"]).gettext(text)
    return shown.replace("_", "")


def pattern(text, *numbers):
    """Matches the translation of `text`, whose first numbers are `numbers`."""
    values = iter(numbers)
    parts = re.split(r"%(?:\d\$)?[.\d]*[a-z]", _(text))
    return re.compile("".join(re.escape(part) + str(next(values, r"\d+")) for part in parts[:-1]))


class PaintedFiles(JobTest):
    desktop_options = {"language": "zh_CN"}

    def test_maps_come_in_and_go_out(self):
        self.game = self.home / "游戏"
        self.town = make_data("城镇", HEXAGONS, SIZE, (30, 25.98))
        write_slices(self.game / "城镇/slices", painting(SIZE))
        lines = [",".join(map(str, row)) for row in self.town["roadDataArr"]]
        (self.game / "城镇.csv").write_text("\r\n".join(lines))
        self.inn = make_data("客栈", RECTANGLES, (500, 400), (40, 40))
        self.inn["transportData"] = [{"pos": [3, 4], "targetMap": "城镇", "image": "door", "scale": 1}]
        self.inn_file = write_map(self.game, self.inn)
        (self.game / "游戏.piena-project").write_text('{"format": "piena-project", "version": 2}')

        self.start()
        sliced, _saving, opened, _saving, _looking, exported = self.do_parts(
            self.drop_slices, self.save_town, self.open_inn, self.save_inn, self.use_game_coordinates,
            self.export_all)
        # Choosing the folder in the file manager is a step too.
        self.assertLessEqual(sliced + 1, 3)
        self.assertLessEqual(opened + 1, 3)
        self.assertLessEqual(exported, 4)

        town = json.loads((self.out / "城镇.json").read_text())
        for name in "type", "mapWidth", "mapHeight", "nodeWidth", "nodeHeight", "roadDataArr":
            self.assertEqual(town[name], self.town[name], name)
        self.assertEqual(json.loads((self.out / "客栈.json").read_text()), {**self.inn, "birthPlace": [5, 2]})
        for name in "城镇/slices", "客栈/slices":
            self.assertEqual(picture_sizes(self.out / name), picture_sizes(self.game / name))
        self.app.part = None
        self.add_grid_from_picture()

    def drop(self, path, has_arrived):
        files = self.desktop.spawn(sys.executable, Path(__file__).with_name("drag_source.py"), path)
        x, y, width, height = self.desktop.geometry(self.app.wait_for_window("Files"))
        self.app.drag((x + width / 2, y + height / 2), (500, 200), (520, 220), steps=5)
        self.app.wait_until(has_arrived)
        files.terminate()

    def save(self, name):
        # With a brush in hand, an Enter that the file chooser no longer takes would paint.
        self.app.key("s", "ctrl+s")
        self.app.accept_file(_("Save Map"))
        self.wait_until_saved(self.game / f"{name}.piena")

    def drop_slices(self):
        app = self.app
        self.drop(self.game / "城镇", lambda: app.wait_for_window(_("New Map From Picture")))
        app.find(pattern("Grid of %d × %d", 46, 27))
        self.picture("new-map-from-slices")
        app.key("Return")
        app.wait_for_map()

    def save_town(self):
        self.save("城镇")

    def open_inn(self):
        self.drop(self.inn_file, lambda: "客栈" in self.app.title)
        self.app.wait_until(lambda: self.desktop.active_window() == self.app.window)
        self.app.wait_for_map()

    def save_inn(self):
        self.save("客栈")

    def use_game_coordinates(self):
        app = self.app
        left, top = json.loads((self.game / "客栈.piena").read_text())["layers"][0]["offset"]

        def show(column, row):
            x, y = centre(self.inn, column, row)
            return app.pixel(left + x, top + 400 - y)

        app.move(show(7, 3))
        app.find(pattern("Column %d, row %d  ·  x %.0f, y %.0f", 7, 3))
        app.key("ctrl+l")
        app.wait_for_window(_("Go to Cell"))
        for name, number in ("Game x", 100), ("Game y", 300):
            app.fill(app.find(_(name), role="spin button"), str(number))
        app.click(app.find(_("_Go"), role="button"))
        app.wait_for_dialogs_to_close()
        x, y, width, height = app.box(app.canvas)
        app.move((x + width / 2, y + height / 2))
        app.find(pattern("Column %d, row %d  ·  x %.0f, y %.0f", 2, 7))

        app.drag(show(1, 1), show(3, 3))
        column = app.find(_("Column"), role="spin button")
        app.wait_until(lambda: column.value == 2)
        app.enter(column, "5")
        app.wait_until(lambda: abs(app.find(_("Game x"), role="spin button").value - 220) <= 10)
        self.picture("game-coordinates")
        app.key("ctrl+s")
        self.wait_until_saved(self.game / "客栈.piena")

    def export_all(self):
        app = self.app
        self.out = self.game / "游戏-export"
        app.menu(_("_Project"), _("E_xport Project…"))
        app.wait_for_window(_("Export Project"))
        self.picture("export-cocos")
        app.key("Return")
        app.wait_until((self.out / "export-files.json").exists)
        app.find(re.compile("游戏-export"), role="label")

    def add_grid_from_picture(self):
        """Only the left half of the picture is white, so the right of the inn becomes blocked."""
        app = self.app
        mask = painting((50, 40)).point(lambda _value: 0)
        mask.paste("white", (0, 0, 25, 40))
        mask.save(self.game / "mask.png")
        app.menu(_("_Layer"), _("_New"), _("Walk Grid From _File…"))
        app.choose_file(self.game / "mask.png")
        app.wait_for_window(_("Walk Grid From File"))
        self.picture("walk-grid")
        app.key("Return")
        app.wait_until(lambda: re.search("[*•]", app.title))
        app.key("ctrl+s")
        self.wait_until_saved(self.game / "客栈.piena")
        cli("export", self.game / "客栈.piena", self.out, "--target=cocos")
        rows = json.loads((self.out / "客栈.json").read_text())["roadDataArr"]
        self.assertEqual({tuple(row) for row in rows}, {(0,) * 6 + (1,) * 7})
