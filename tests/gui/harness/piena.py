"""The editor from the build folder, and positions on its map."""
import contextlib
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from gi.repository import GLib

from .application import Application
from .desktop import BUILD, ROOT

UNINSTALLED = {"PIENA_DATADIR": str(ROOT / "data"), "PIENA_LOCALEDIR": str(BUILD / "po"),
               "GSETTINGS_SCHEMA_DIR": str(BUILD / "data")}
# New ids are random. With this a failed test goes the same way again.
SEEDED = {"PIENA_ID_SEED": os.environ.get("PIENA_ID_SEED", "1")}
CLI_ENV = {**os.environ, **UNINSTALLED, **SEEDED, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}


def cli(*arguments, status=0):
    """Runs piena-cli and returns what it printed, parsed if that is JSON."""
    done = subprocess.run([BUILD / "src/cli/piena-cli", *map(str, arguments)], capture_output=True, text=True,
                          env=CLI_ENV)
    assert done.returncode == status, f"piena-cli {arguments} ended with {done.returncode}: {done.stderr}"
    return json.loads(done.stdout) if done.stdout.startswith(("{", "[")) else done.stdout


def copy_sample_project(folder):
    """Copies the whole sample into `folder`, and returns the village's path."""
    shutil.copytree(ROOT / "data/starter", folder, dirs_exist_ok=True)
    return Path(folder) / "village.piena"


def copy_sample(folder):
    """Copies the sample's village, as a lone map without its way to the market, and its art into `folder`.
    Returns the map's path."""
    shutil.copytree(ROOT / "data/starter", folder, dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns("*.piena", "*.piena-project", "*.piena-prefab", "*.csv"))
    path = Path(folder) / "village.piena"
    path.write_text(re.sub(r",\n.* the market.*}", "", (ROOT / "data/starter/village.piena").read_text()))
    return path


class Piena(Application):
    """Starts the editor with `arguments`. Set `cell_size` and `rise` for a map that is not 64×32."""

    cell_size = (64, 32)
    rise = 16

    def __init__(self, *arguments, program=BUILD / "src/ui/piena", env=None, **options):
        super().__init__("org.piena.Piena", [program, *arguments], {**UNINSTALLED, **SEEDED, **(env or {})},
                         **options)

    @property
    def canvas(self):
        """That of the current tab. A menu, a button and in Chinese a panel are called "Map" too."""
        def is_canvas(widget):
            with contextlib.suppress(GLib.Error):
                return not re.search("label|item|button|tab", widget.role) and widget.extents[2] > 0

        def search():
            return next(filter(is_canvas, self._matches(re.compile("^(Map|地图)$"), None, None)), None)

        return self.wait_until(search, "a map")

    def wait_for_map(self):
        """Waits until a map shows, and its view has come to rest."""
        self.box(self.canvas)
        views = [None]

        def at_rest():
            views.append(self.state("view"))
            return views[-1][2] > 0 and views[-3:] == [views[-1]] * 3

        self.wait_until(at_rest, "the view to come to rest")

    @property
    def zoom(self):
        return self.state("view")[2]

    def pixel(self, x, y):
        """The position on the screen of a map pixel."""
        left, top, zoom = self.state("view")
        window = next(top for top in self._toplevels() if top.name == self.title)
        origin = self._content_origin(self.window, *window.extents[2:])
        return origin[0] + left + x * zoom, origin[1] + top + y * zoom

    def cell(self, pie, na, z=0):
        """The position on the screen of a cell's centre, `z` levels up."""
        width, height = self.cell_size
        return self.pixel(width / 2 * (pie - na), height / 2 * (pie + na + 1) - self.rise * z)

    def colour(self, position):
        """The screen's (red, green, blue) at a position."""
        return self.screenshot().getpixel(tuple(round(value * self.desktop.scale) for value in position))
