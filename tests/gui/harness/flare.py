"""The Flare engine on a private screen, and a reading of its files that shares nothing with Piena's."""
import functools
import re
import shutil
from pathlib import Path

import numpy as np
from PIL import Image

from .desktop import Desktop
from .waiting import wait_until

PROGRAM = shutil.which("flare") or shutil.which("flare", path="/usr/games")
MODS = Path("/usr/share/games/flare/mods")
CAMPAIGN = [MODS / "fantasycore", MODS / "empyrean_campaign"]
HAS_GAME = CAMPAIGN[1].exists()
WINDOW = (640, 480)


def find(mods, path):
    return next(mod / path for mod in reversed(mods) if (mod / path).exists())


def read_sections(mods, path):
    """Each section as its name and a list of (key, value); the rows of a layer have the key None."""
    text = find(mods, path).read_text()
    text = re.sub(r"^INCLUDE (.*)", lambda match: find(mods, match[1]).read_text(), text, flags=re.M)
    sections = [("", [])]
    for line in map(str.strip, text.splitlines()):
        if line.startswith("["):
            sections.append((line[1:-1], []))
        elif line and line[0] != "#":
            sections[-1][1].append(tuple(line.split("=", 1)) if "=" in line else (None, line))
    return sections


def numbers(text):
    return [int(number) for number in text.strip(",").split(",")]


def read_tiles(mods, path):
    """For each tile's number: its picture's file, x, y, width, height, and the anchor's x and y."""
    tiles = {}
    for _, keys in read_sections(mods, path):
        for number, *rest in (numbers(value) for key, value in keys if key == "tile"):
            tiles[number] = (find(mods, dict(keys)["img"]), *rest)
    return tiles


@functools.cache
def load_picture(path, _modified):
    return Image.open(path).convert("RGBA")


class FlareMap:
    def __init__(self, mods, path):
        sections = read_sections(mods, path)
        self.mods = mods
        self.header = next(dict(keys) for name, keys in sections if name == "header")
        self.events = [keys for name, keys in sections if name == "event"]
        self.layers = {dict(keys)["type"]: [numbers(row) for key, row in keys if key is None]
                       for name, keys in sections if name == "layer"}
        self.collision = self.layers.pop("collision", None)

    def is_open(self, x, y):
        return 0 <= y < len(self.collision) and 0 <= x < len(self.collision[y]) and not self.collision[y][x]

    def distances(self, goal):
        """The steps to `goal` from each cell that has a way there."""
        found, queue = {goal: 0}, [goal]
        for x, y in queue:
            for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if cell not in found and self.is_open(*cell):
                    found[cell] = found[x, y] + 1
                    queue.append(cell)
        return found

    def draw(self, left, top, width, height, cell=(64, 32)):
        """Layer by layer, and row by row from the left, as the engine does. The pixels count from the top
        vertex of cell (0, 0)."""
        tiles = read_tiles(self.mods, self.header["tileset"])
        files = {tile[0] for tile in tiles.values()}
        sheets = {file: load_picture(file, file.stat().st_mtime_ns) for file in files}
        picture = Image.new("RGBA", (width, height))
        for rows in self.layers.values():
            placed = [(x + y, x, y, number) for y, row in enumerate(rows) for x, number in enumerate(row)
                      if number]
            for _, x, y, number in sorted(placed):
                file, u, v, w, h, anchor_x, anchor_y = tiles[number]
                across = (x - y) * cell[0] // 2 - anchor_x - left
                down = (x + y + 1) * cell[1] // 2 - anchor_y - top
                if -w < across < width and -h < down < height:
                    picture.alpha_composite(sheets[file].crop((u, v, u + w, v + h)), (across, down))
        return picture


def differences(first, second):
    """For each pixel, the largest difference of a channel once both pictures lie on black."""
    def on_black(picture):
        black = Image.new("RGBA", picture.size, "black")
        return np.asarray(Image.alpha_composite(black, picture.convert("RGBA")), np.int16)

    return np.abs(on_black(first) - on_black(second)).max(axis=2)


class Flare:
    """Plays `path` of the mod in the folder `mod`, from the cell `start`. A second mod adds events to the map
    that name scripts which do not exist, so the log tells where the hero is and which `statuses` are set."""

    def __init__(self, mod, path, start, size, statuses=()):
        self.desktop = Desktop(screen=(800, 600))
        try:
            self.desktop.run("xdotool", "mousemove", 0, 0)
            self._install(Path(mod), path, start, size, statuses)
            with open(self.desktop.folder / "log", "w") as log:
                self.desktop.spawn(PROGRAM, "--no-audio", "--renderer=sdl", "--mods=fantasycore,tested,probe",
                                   "--load-slot=1", stdout=log, stderr=log)
            self.held = set()
            wait_until(lambda: self.cell, "the hero")
        except BaseException:
            self.desktop.close()
            raise

    def _install(self, mod, path, start, size, statuses):
        events = [f"location={x},{y},1,1\nactivate=on_trigger\ncooldown=100ms\nscript=at {x} {y}"
                  for x in range(size[0]) for y in range(size[1])
                  if abs(x - start[0]) < 20 and abs(y - start[1]) < 20]
        events += [f"activate=static\nrepeat=false\nrequires_status={name}\nscript=set {name}"
                   for name in statuses]
        data = self.desktop.home / ".local/share/flare"
        shutil.copytree(mod, data / "mods/tested")
        for file, text in {
            data / "mods/probe/settings.txt": "requires=tested\ngame=flare-game\n",
            data / "mods/probe/engine/misc.txt": "APPEND\nsave_prefix=probe\nfogofwar=0\n",
            data / "mods/probe" / path: "APPEND\n" + "".join(f"[event]\n{keys}\n" for keys in events),
            data / "saves/probe/1/avatar.txt":
                "name=Test\noption=male,head_short,images/portraits/male01.png\n"
                f"spawn={path},{start[0]},{start[1]}\n",
            self.desktop.home / ".config/flare/settings.txt":
                "move_type_dimissed=1\nminimap_mode=2\nparallax_layers=0\nentity_markers=0\nmax_fps=30\n",
        }.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)

    @property
    def log(self):
        return (self.desktop.folder / "log").read_text()

    @property
    def visited(self):
        return [(int(x), int(y)) for x, y in re.findall(r"text file: at (\d+) (\d+):", self.log)]

    @property
    def cell(self):
        return (self.visited or [None])[-1]

    def has_status(self, name):
        return f"text file: set {name}:" in self.log

    def hold(self, *keys):
        """Holds these keys, and no others."""
        changes = [word for key in self.held - set(keys) for word in ("keyup", key)]
        changes += [word for key in set(keys) - self.held for word in ("keydown", key)]
        self.held = set(keys)
        if changes:
            self.desktop.run("xdotool", *changes)

    def walk(self, distances, until):
        """Steers the hero down `distances` with the keys, until the condition holds."""
        keys = {(1, 0): "sd", (-1, 0): "wa", (0, 1): "sa", (0, -1): "wd"}

        def steer():
            x, y = self.cell
            step = min(keys, key=lambda step: distances.get((x + step[0], y + step[1]), len(distances)))
            self.hold(*keys[step] * (distances.get((x, y)) != 0))
            return until()

        # The pauses of one long wait would grow too long to steer with.
        wait_until(lambda: any(steer() or self._await_report() for _ in range(20)), "the walk's end", 120)
        self.hold()

    def _await_report(self):
        count = len(self.log)
        wait_until(lambda: len(self.log) > count, "the hero's next report")

    def screenshot(self):
        x, y, width, height = self.desktop.geometry(next(iter(self.desktop.windows())))
        return self.desktop.screenshot().crop((x, y, x + width, y + height))

    def wait_for_reports(self, cells):
        """Waits until the hero's last reports, ten a second, came from these cells."""
        wait_until(lambda: self.visited[-len(cells):] == cells, f"the hero at {cells[-1]}")

    def wait_for_picture(self, render, cell=(64, 32)):
        """Waits until 99.5 % of the window's pixels are within 24 of 255 of
        `render(left, top, width, height)`, leaving out the hero and the bars at the top and the bottom."""
        x, y = self.cell
        # Flare rounds the middle of its window up.
        wanted = render((x - y) * cell[0] // 2 - WINDOW[0] // 2 - 1,
                        (x + y + 1) * cell[1] // 2 - WINDOW[1] // 2 - 1, *WINDOW)
        counted = np.ones(WINDOW[::-1], bool)
        counted[:70] = counted[-70:] = counted[170:260, 285:355] = False
        wait_until(lambda: (differences(self.screenshot(), wanted)[counted] <= 24).mean() >= 0.995,
                   "the same picture")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.desktop.close()
