"""From the window to a running game: the export dialog's engines, Run in Engine, and exporting on save."""
import json
import re
import shutil
import subprocess
import sys
import unittest
import urllib.error
import urllib.request
from pathlib import Path

from harness import BUILD, ROOT, GuiTest, flare, wait_until
from jobs import JobTest
from PIL import Image, ImageChops, ImageStat

sys.path.append(str(ROOT / "tests/export"))
from browser import CHROMIUM, Browser  # noqa: E402


def list_targets():
    """In the order of the dialog, as the command names them."""
    answer = subprocess.run([BUILD / "src/cli/piena-cli", "export", "--target=none", "map", "folder"],
                            capture_output=True, text=True, env={"LANG": "C.UTF-8"})
    return re.search(r"one of these: (.*)\.", answer.stderr)[1].split(", ")


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class WalkItInAnEngine(JobTest):
    def run_the_sample(self, engine):
        self.desktop.env.update(ALSOFT_DRIVERS="null", SDL_AUDIODRIVER="dummy", TMPDIR=str(self.home))
        app = self.start(self.copy_sample())
        app.wait_for_map()
        app.key("F6")
        app.click(app.find(engine))
        return app

    @unittest.skipUnless(shutil.which("love"), "LÖVE is not installed")
    def test_it_takes_at_most_3_steps(self):
        app = self.run_the_sample("LÖVE")
        app.wait_until(lambda: list(self.home.glob("piena-game-*")), "the game to start", timeout=120)
        [game] = app.wait_until(lambda: set(self.desktop.windows()) - {app.window}, "the game's window")
        x, y, width, height = self.desktop.geometry(game)

        def view():
            return self.desktop.screenshot().convert("RGB").crop((x, y, x + width, y + height))

        def share_changed(first, second):
            return 1 - ImageChops.difference(first, second).convert("L").histogram()[0] / (width * height)

        def shows_grass():
            red, green, blue = ImageStat.Stat(view()).mean
            return green > blue + 30

        app.wait_until(shows_grass, "the map in the game", timeout=120)
        before = view()
        self.picture("run-in-engine")
        # The third step is a click in the game. Its view follows the hero.
        self.desktop.run("xdotool", "mousemove", x + width // 2 - 96, y + height // 2 + 16, "click", 1)
        app.wait_until(lambda: share_changed(before, view()) > 0.5, "the hero to walk")
        self.assertLessEqual(sum(app.steps.values()) + 1, 3)

    @unittest.skipUnless(flare.PROGRAM, "Flare is not installed")
    def test_flare_starts_in_the_map_and_ends_with_the_window(self):
        app = self.run_the_sample("Flare")
        app.wait_until(lambda: any("Loading map 'maps/village.txt'" in log.read_text()
                                   for log in self.home.glob("piena-game-*/log")), "the map", timeout=120)
        self.picture("run-in-flare")
        self.desktop.run("wmctrl", "-ic", app.window)
        wait_until(lambda: not self.desktop.windows() and not list(self.home.glob("piena-game-*")))
        self.assertTrue((self.home / ".cache/piena/run/flare/maps/village.txt").exists())


class Loop(GuiTest):
    def make_map(self):
        folder = self.home / "a $(touch b); 'c'"
        folder.mkdir()
        Image.new("RGB", (64, 32), "red").save(folder / "tile.png")
        (folder / "field.piena").write_text(json.dumps({
            "format": "piena-map", "version": 1,
            "grid": {"cell": [64, 32], "shape": "diamond", "size": [4, 4]},
            "palettes": [{"key": "a", "elements": [{"id": 0, "image": "tile.png"}]}],
            "layers": [{"id": 1, "type": "tiles", "name": "Ground",
                        "rows": [[0, na, "a0*4"] for na in range(4)]}]}))
        return folder / "field.piena"

    def make_programs(self):
        """An engine that notes its child and its arguments, and a browser that notes its address."""
        self.runs, self.visits = self.home / "runs", self.home / "visits"
        (self.home / "my engine").write_text(
            '#!/bin/sh\n[ "$1" = --fail ] && echo "no hero here" && exit 3\n'
            f'sleep 600 &\necho "$!|$1|$2|$PWD" >>{self.runs}\nwait\n')
        (self.home / "browser").write_text(f'#!/bin/sh\necho "$1" >>{self.visits}\n')
        for name in "my engine", "browser":
            (self.home / name).chmod(0o755)
        applications = self.home / ".local/share/applications"
        applications.mkdir(parents=True)
        (applications / "browser.desktop").write_text(
            f"[Desktop Entry]\nType=Application\nName=Browser\nExec={self.home}/browser %u\n")
        (applications / "mimeapps.list").write_text(
            "[Default Applications]\nx-scheme-handler/http=browser.desktop\n")

    def wait_for_line(self, path, number):
        self.app.wait_until(lambda: path.exists() and path.read_text().count("\n") >= number, path.name)
        return path.read_text().splitlines()[number - 1]

    def test_the_loop(self):
        path = self.make_map()
        self.make_programs()
        self.app = self.open(path)
        self.choose_the_engine_in_the_dialog(path)
        self.run_twice(path)
        self.export_on_save(path)
        self.fail_in_the_game()
        self.run_in_the_browser()

    def choose_the_engine_in_the_dialog(self, path):
        app = self.app
        app.key("ctrl+e")
        app.wait_for_window("Export")
        dialog = app.find("Export", role="dialog")
        self.assertTrue(app.find_all("Slice name", within=dialog))
        engine = app.find("Engine", role="combo box", within=dialog)
        app.choose(engine, list_targets().index("cocos"))
        app.find("Lattice", within=dialog)
        _, top, _, height = self.desktop.geometry(app.wait_for_window("Export"))
        self.assertLessEqual(top + height, 720)
        app.choose(engine, list_targets().index("flare"))
        app.find(re.compile("^A mod with"), within=dialog)
        app.find("Atlas size", within=dialog)
        self.assertFalse(app.find_all(re.compile("^Slice name|^Lattice"), within=dialog))
        app.click(app.find("Export", role="button", within=dialog))
        app.wait_until(path.with_name("field-export").joinpath("maps/field.txt").exists)
        app.wait_until(lambda: app.is_enabled("undo"))

    def set_command(self, command):
        app = self.app
        app.wait_for_window("Preferences")
        app.fill(app.find("Command", role="text box", within=app.find("Preferences", role="dialog")), command)

    def close_preferences(self):
        self.app.click(self.app.find("Close", role="button",
                                     within=self.app.find("Preferences", role="dialog")))
        self.app.wait_for_dialogs_to_close()

    def run_twice(self, path):
        app, engines = self.app, [name for name in list_targets() if name not in ("tiled", "cocos")]
        app.action("preferences")
        app.wait_for_window("Preferences")
        dialog = app.find("Preferences", role="dialog")
        app.choose(app.find("Engine", role="combo box", within=dialog), 1 + engines.index("flare"))
        app.click(app.find("Export on save", role="checkbox", within=dialog))
        self.set_command("nowhere")
        self.close_preferences()
        app.key("F6")
        app.find(re.compile("no program “nowhere”"), within="The engine could not be started")
        app.key("Return")
        self.set_command("'~/my engine' '$HOME;'")
        self.close_preferences()

        app.key("F6")
        first, *rest = self.wait_for_line(self.runs, 1).split("|")
        self.assertEqual(rest,
                         ["$HOME;", "--mods=piena_game", str(path.with_name("field-export"))])
        self.assertTrue(is_running(first))
        app.key("F6")
        self.second = self.wait_for_line(self.runs, 2).split("|")[0]
        app.wait_until(lambda: not is_running(first), "the first game to end")

    def export_on_save(self, path):
        exported = path.with_name("field-export") / "maps/field.txt"
        exported.unlink()
        self.app.key("ctrl+s")
        self.app.wait_until(exported.exists)
        self.assertEqual(json.loads(path.read_text())["export"],
                         {"target": "flare", "folder": "field-export"})
        self.assertTrue(is_running(self.second))

    def fail_in_the_game(self):
        app = self.app
        app.action("preferences")
        self.set_command("'~/my engine' --fail")
        self.close_preferences()
        app.key("F6")
        app.find(re.compile("no hero here"), within="The game ended with an error")
        app.key("Escape")
        app.wait_for_dialogs_to_close()

    def run_in_the_browser(self):
        app = self.app
        app.action("preferences")
        app.wait_for_window("Preferences")
        app.choose(app.find("Engine", role="combo box", within=app.find("Preferences", role="dialog")), 0)
        self.close_preferences()
        app.key("F6")
        app.wait_until(lambda: self.desktop.active_window() != app.window, "the question")
        app.key("Return")
        address = self.wait_for_line(self.visits, 1)
        server, root = re.fullmatch(r"(http://127\.0\.0\.1:\d+)(/.+)/index\.html", address).groups()
        fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        with fetch(f"{server}{root}/map.json") as answer:
            self.assertEqual(json.load(answer)["name"], "field")
        (self.home / ".cache/piena/run/beside.txt").write_text("not of the game")
        for wrong in "/map.json", *(f"{root}/{up}beside.txt" for up in ("../", "%2e%2e/", "..%2f")):
            with self.assertRaises(urllib.error.HTTPError) as caught:
                fetch(server + wrong)
            caught.exception.close()
        if not CHROMIUM:
            return
        browser = Browser()
        self.addCleanup(browser.close)
        browser.open(address, (320, 240))
        app.wait_until(lambda: browser.evaluate("pienaRunner.readyState") == 1)
        browser.evaluate("window.earlier = true")
        app.key("F6")
        app.wait_until(lambda: not browser.evaluate("window.earlier"), "the tab to start again")
        self.assertEqual(self.visits.read_text().count("\n"), 1)
