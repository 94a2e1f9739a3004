"""`piena-cli export --watch` follows all that an export is made from, and nothing else."""
import json
import queue
import signal
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from harness import BUILD
from PIL import Image

GRID = {"cell": [64, 32], "shape": "diamond", "size": [4, 4]}


class Watch(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "game/maps").mkdir(parents=True)
        (self.folder / "art").mkdir()
        self.paint("red")
        self.write_palette("grass")
        self.write_project("first")
        self.write_map("stall.piena-prefab", [{"id": 1, "name": "awning", "at": [0, 0]}])
        self.write_map("field.piena", [{"id": 1, "prefab": "stall.piena-prefab", "at": [1, 1]}])

    def write(self, path, **members):
        (self.folder / path).write_text(json.dumps(members))

    def paint(self, colour):
        Image.new("RGB", (64, 32), colour).save(self.folder / "art/tile.png")

    def write_palette(self, kind):
        self.write("art/all.piena-palette", format="piena-palette", version=2,
                   elements=[{"id": 0, "image": "tile.png", "kind": kind}])

    def write_project(self, name):
        self.write("game/game.piena-project", format="piena-project", version=2, classes=[{"name": name}])

    def write_map(self, name, objects=()):
        self.write(f"game/maps/{name}", format="piena-map", version=2, grid=GRID,
                   palettes=[{"key": "a", "source": "../../art/all.piena-palette"}],
                   layers=[{"id": 1, "type": "tiles", "rows": [[0, 0, "a0"]]},
                           {"id": 2, "type": "objects", "objects": objects}])

    def watch(self, source, out):
        self.process = subprocess.Popen([BUILD / "src/cli/piena-cli", "export", "--watch", source, out],
                                        cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                        text=True)
        self.lines = queue.Queue()
        reader = threading.Thread(target=lambda: [self.lines.put(line) for line in self.process.stdout])
        reader.start()
        for step in self.process.stdout.close, reader.join, self.process.wait, self.process.kill:
            self.addCleanup(step)

    def after(self, words="Exported to"):
        """Returns the next line that has `words`."""
        while words not in (line := self.lines.get(timeout=60)):
            self.assertIn("warning", line)
        return line

    def test_a_map_follows_its_art_palette_prefab_and_project_and_outlasts_a_fault(self):
        out = self.folder / "game/maps/out"
        self.watch("game/maps/field.piena", out)
        self.after()
        self.paint("blue")
        self.after()
        with Image.open(out / "atlas-0.png") as atlas:
            self.assertEqual(atlas.convert("RGB").getpixel((10, 10)), (0, 0, 255))
        for change, word in (
                (lambda: self.write_palette("moss"), "moss"),
                (lambda: self.write_project("second"), "second"),
                (lambda: self.write_map("stall.piena-prefab", [{"id": 1, "name": "till", "at": [0, 0]}]),
                 "till")):
            change()
            self.after()
            self.assertIn(f'"{word}"', (out / "map.json").read_text())

        (self.folder / "game/maps/field.piena").write_text("{")
        self.assertIn("field.piena", self.after("The export failed"))
        self.assertIn("till", (out / "map.json").read_text())
        self.write_map("field.piena")
        self.after()
        self.assertNotIn("till", (out / "map.json").read_text())

        (self.folder / "game/maps/notes.md").write_text("mine")
        self.assertRaises(queue.Empty, self.lines.get, timeout=0.6)
        self.process.send_signal(signal.SIGINT)
        self.assertEqual(self.process.wait(60), -signal.SIGINT)

    def test_a_project_gains_and_loses_maps(self):
        self.watch("game/game.piena-project", "game/out")
        self.after()
        self.write_map("cave.piena")
        self.after()
        self.assertTrue((self.folder / "game/out/maps/cave/map.json").exists())
        (self.folder / "game/maps/cave.piena").unlink()
        self.after()
        self.assertFalse((self.folder / "game/out/maps/cave").exists())
        self.assertRaises(queue.Empty, self.lines.get, timeout=0.6)
