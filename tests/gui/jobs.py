"""Whole jobs, done as the tutorial does them: with mouse and keys alone, and every step counted.

With PIENA_PICTURES set to a folder, a job leaves its screenshots there.
"""
import collections
import contextlib
import json
import os
import re
import time
from pathlib import Path

from PIL import Image

from harness import ROOT, GuiTest, Piena, cli

STARTER = ROOT / "data/starter"


class CountingPiena(Piena):
    """A step is one click, shortcut, drag or field entry. `steps` has them by the part of the job."""

    def __init__(self, *arguments, **options):
        self.steps = collections.Counter()
        self.part = None
        self._within_step = False
        super().__init__(*arguments, **options)

    @contextlib.contextmanager
    def _counting(self, steps):
        outer, self._within_step = self._within_step, True
        self.steps[self.part] += 0 if outer else steps
        yield
        self._within_step = outer

    def click(self, target, button="left", count=1, hold=None):
        with self._counting(count):
            super().click(target, button, count, hold)

    def drag(self, *targets, **options):
        with self._counting(1):
            super().drag(*targets, **options)

    def scroll(self, *arguments, **options):
        with self._counting(1):
            super().scroll(*arguments, **options)

    def key(self, *keys):
        with self._counting(len(keys)):
            super().key(*keys)

    def type(self, text):
        with self._counting(1):
            super().type(text)

    def enter(self, target, text):
        """A field entry: the click into the field, its new text, and Enter."""
        with self._counting(1):
            self.fill(target, text)
            self.key("Return")

    def menu(self, title, *items):
        with self._counting(1 + len(items)):
            super().menu(title, *items)

    def choose_file(self, path, save=False):
        """Ctrl+L unless the name's field is there already, the name, and Enter."""
        with self._counting(2 if save else 3):
            super().choose_file(path, save)

    def accept_file(self, title):
        """Enter in a file chooser, which ignores it until it has looked at its folder."""
        dialog = self.wait_for_window(title)

        def accepted():
            time.sleep(0.5)
            return self.desktop.active_window() != dialog or self.key("Return")

        with self._counting(1):
            self.wait_until(accepted, "the file chooser to close")

    def action(self, *arguments):
        raise AssertionError("A job is done with mouse and keys.")

    set_state = action


class JobTest(GuiTest):
    def start(self, *files):
        self.app = CountingPiena(*files, desktop=self.desktop)
        self.addCleanup(self.app.close)
        return self.app

    def do_parts(self, *parts):
        """Runs the methods in turn, and returns the steps of each."""
        for part in parts:
            self.app.part = part.__name__
            part()
        return [self.app.steps[part.__name__] for part in parts]

    def picture(self, name, window=None):
        """Of the window with this title, or else the whole screen."""
        if folder := os.environ.get("PIENA_PICTURES"):
            screen = self.app.screenshot()
            if window:
                x, y, width, height = self.desktop.geometry(self.app.wait_for_window(window))
                screen = screen.crop((x, y, x + width, y + height))
            screen.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
                Path(folder) / f"{name}.png", optimize=True)

    def wait_until_saved(self, path):
        self.app.wait_until(lambda: path.exists() and not re.search("[*•]", self.app.title))
        return json.loads(path.read_text())

    def walk_to(self, cell, event):
        """Plays, clicks a cell, and stops when the log shows `event`."""
        app = self.app
        # While the map plays, searching the whole window would take a frame for each widget.
        overlay = app.canvas.lineage[2]
        zoom = app.zoom
        app.key("F5")
        app.wait_until(lambda: app.state("play"))
        self.assertEqual(app.zoom, zoom)
        app.click(app.cell(*cell))
        app.find(event, role="label", within=overlay)
        app.key("Escape")
        app.wait_until(lambda: not app.state("play"))

    def read_bundle(self, folder):
        self.assertTrue((folder / "index.html").exists())
        return json.loads((folder / "map.json").read_text())

    def paint(self, path, source, *options):
        """Renders the map `source`, made of starter art, as an opaque picture."""
        recipe = self.desktop.folder / "painting.piena"
        palettes = [{"key": "a", "source": str(STARTER / "starter.piena-palette")}]
        recipe.write_text(json.dumps({**source, "palettes": palettes}))
        cli("render", recipe, path, *options)
        with Image.open(path) as picture:
            picture.convert("RGB").save(path)


def block(pie, na, n_pie, n_na):
    return {(pie + i, na + j) for i in range(n_pie) for j in range(n_na)}


def tutorial_steps(heading):
    """The numbers in the headings of a section of the tutorial."""
    section = (ROOT / "docs/tutorial.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [int(number) for number in re.findall(r"^### .*\((\d+) steps?\)$", section, re.MULTILINE)]
