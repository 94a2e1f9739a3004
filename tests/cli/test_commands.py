"""What docs/cli.md promises."""
import json
import math
import os
import pty
import re
import signal
import subprocess

from harness import ROOT, wait_until
from PIL import Image
from running import ENV, PROGRAM, CliTest

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


class Commands(CliTest):
    def setUp(self):
        """A red tile on a hill at (1, 2), a blue 1×3 wall at (4, 0) with a hotspot, and a pen at (7, 7)."""
        super().setUp()
        Image.new("RGBA", (64, 32), RED).save(self.folder / "red.png")
        Image.new("RGBA", (128, 96), BLUE).save(self.folder / "blue.png")
        self.map = self.write_map(
            palettes=[{"key": "a", "elements": [
                {"id": 0, "image": "red.png", "kind": "road"},
                {"id": 1, "image": "blue.png", "footprint": [1, 3], "passable": False, "kind": "wall"}]}],
            elevation=[[1, 2, "1"]],
            layers=[{"id": 1, "type": "tiles", "name": "Ground", "rows": [[1, 2, "a0"]]},
                    {"id": 2, "type": "objects", "name": "墙", "objects": [
                        {"id": 1, "element": "a1", "at": [4, 0]},
                        {"id": 2, "at": [4, 1], "size": [2, 1]}]},
                    {"id": 3, "type": "walk", "rows": [[6, 6, "x x"], [6, 7, "x"]]}])

    def render(self, *options, **more):
        self.run_cli("render", self.map, "out.png", *options, **more)
        with Image.open(self.folder / "out.png") as image:
            return image.convert("RGBA")

    def test_it_links_no_toolkit(self):
        self.assertNotIn("libgtk", subprocess.check_output(["ldd", PROGRAM], text=True))

    def test_every_command_and_option_is_in_the_help_and_the_manual(self):
        manual = (ROOT / "docs/cli.md").read_text()
        commands = re.findall(r"^  (\w+) ", self.run_cli("--help").stdout, re.M)
        self.assertLessEqual({"render", "convert", "info", "probe", "path", "check"}, set(commands))
        for command in commands:
            self.assertIn(f"`{command} ", manual)
            for option in set(re.findall(r"--[a-z-]+", self.run_cli(command, "--help").stdout)):
                self.assertIn(option, manual)

    def test_wrong_usage_is_status_2(self):
        for line in ["", "frobnicate", "info", "info a b", "info --what MAP", "probe MAP",
                     "path MAP --to=1,1",
                     "probe MAP --cell=1", "probe MAP --cell=1.5,2", "probe MAP --cell=1,1 --pixel=1,1",
                     "path MAP --from=0,0 --to=1,1 --moves=6", "convert MAP out.txt", "render MAP MAP",
                     "render MAP o.png --scale=0", "render MAP o.png --scale=0,5",
                     "render MAP o.png --scale=nan",
                     "render MAP o.png --scale=1 --size=9", "render MAP o.png --region=0,0,0,5"]:
            done = self.run_cli(*line.replace("MAP", "map.piena").split(), status=2)
            self.assertEqual((done.stdout, "--help" in done.stderr), ("", True), line)

    def test_a_failure_names_the_place_and_leaves_the_output(self):
        (self.folder / "bad.piena").write_text('{"format": "piena-map", "version": 1,\n"grid": {"cell": 64}}')
        for command, output in ("convert", "old.tmx"), ("render", "old.png"):
            (self.folder / output).write_text("old")
            self.assertIn("bad.piena:2: grid.cell:",
                          self.run_cli(command, "bad.piena", output, status=1).stderr)
            self.assertEqual((self.folder / output).read_text(), "old")
        os.mkfifo(self.folder / "pipe.piena")
        self.assertIn("not a file", self.run_cli("info", "pipe.piena", status=1).stderr)
        self.assertIn("none.piena: There is no such file",
                      self.run_cli("info", "none.piena", status=1).stderr)

    def test_render_frames_as_asked(self):
        self.assertEqual(self.render("--region=-40,40,10,6").getcolors(), [(60, RED)])
        self.assertEqual(self.render("--region", "-40,40,10,6", "--scale=2.5").size, (25, 15))
        self.assertEqual(max(self.render("--size=77").size), 77)
        self.assertLessEqual({RED, BLUE, (0, 0, 0, 0)},
                             {colour for _, colour in self.render().getcolors(9999)})
        hidden = self.render("--hide-layer=墙", env={"LC_ALL": "C"})
        self.assertNotIn(BLUE, [colour for _, colour in hidden.getcolors(9999)])
        self.assertIsNone(self.render("--region=-20,150,40,40").getbbox())
        self.assertIsNotNone(self.render("--region=-20,150,40,40", "--grid").getbbox())
        self.assertIn("no layer called",
                      self.run_cli("render", self.map, "o.png", "--hide-layer=x", status=1).stderr)

    def test_missing_art_is_a_warning_listed_by_info_and_an_error_of_check(self):
        self.assertEqual(self.ask("check", self.map, "--json")["errors"], 0)
        (self.folder / "red.png").unlink()
        self.assertIn("red.png", self.run_cli("render", self.map, "out.png").stderr)
        self.assertEqual(self.ask("info", self.map, "--json")["missing_files"],
                         [str(self.folder / "red.png")])
        self.assertEqual(self.ask("check", self.map, "--json", status=1)["problems"][0]["type"],
                         "missing-art")

    def test_info_counts(self):
        info = self.ask("info", "--json", self.map)
        self.assertEqual(info["grid"], {"cell": [64, 32], "shape": "diamond", "size": [8, 8], "rise": 16})
        self.assertEqual(info["counts"], {"tiles": 1, "objects": 2, "elements": 2, "elevated_cells": 1})
        self.assertIn("墙: 2 objects", self.run_cli("info", self.map).stdout)

    def test_probe_answers_for_cells_and_pixels(self):
        hill = {"cell": [1, 2], "pixel": [-32, 32], "elevation": 1, "level": 1, "kind": "road",
                "passable": True,
                "objects": [], "hotspots": []}
        self.assertEqual(self.ask("probe", self.map, "--cell=1,2"), hill)
        self.assertEqual(self.ask("probe", self.map, "--pixel=-32,40"), hill)
        wall = self.ask("probe", self.map, "--pixel=96,96")
        self.assertEqual([wall[name] for name in ("cell", "passable", "objects", "hotspots")],
                         [[4, 1], False, [1], [2]])
        outside = self.ask("probe", self.map, "--pixel=0,-1")
        self.assertEqual((outside["cell"], outside["passable"]), ([-1, -1], False))

    def test_path_goes_round_and_fails_where_there_is_none(self):
        way = self.ask("path", self.map, "--from=3,1", "--to=5,1", "--moves=4")
        self.assertEqual(way,
                         {"length": 6, "cells": [[3, 1], [3, 2], [3, 3], [4, 3], [5, 3], [5, 2], [5, 1]],
                          "levels": [0] * 7})
        self.assertAlmostEqual(self.ask("path", self.map, "--from=0,4", "--to=2,6")["length"],
                               2 * math.sqrt(2))
        self.assertEqual(self.ask("path", self.map, "--from=0,0", "--to=7,7", status=1),
                         {"length": None, "cells": [], "levels": []})

    def test_convert_rewrites_paths(self):
        (self.folder / "图 a").mkdir()
        self.run_cli("convert", self.map, "图 a/moved.PIENA")
        moved = json.loads((self.folder / "图 a/moved.PIENA").read_text())
        self.assertEqual(moved["palettes"][0]["elements"][0]["image"], "../red.png")

    def test_a_decimal_comma_changes_nothing(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"], check=True)
        german = {"LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8"}
        frozen = self.copy_version_1()
        self.assertIn("12,5", self.run_cli("info", frozen, env=german).stdout)
        self.run_cli("convert", frozen, "again.piena", env=german)
        self.assertEqual((self.folder / "again.piena").read_bytes(),
                         frozen.read_bytes().replace(b'"version": 1,', b'"version": 2,', 1))
        self.assertEqual(self.ask("info", frozen, "--json", env=german)["grid"]["rise"], 12.5)
        self.assertEqual(self.render("--region=0,0,10,10", "--scale=0.5", env=german).size, (5, 5))

    def test_long_work_shows_progress_and_an_interrupt_leaves_nothing(self):
        terminal, theirs = pty.openpty()
        before = set(self.folder.iterdir())
        with subprocess.Popen([PROGRAM, "render", self.map, self.folder / "out.png",
                               "--region=0,0,60000,900000"],
                              env=ENV, stderr=theirs) as process:
            os.close(theirs)
            try:
                self.assertIn(b"%", os.read(terminal, 100))
                wait_until(lambda: set(self.folder.iterdir()) != before, "the output to be begun")
            finally:
                process.send_signal(signal.SIGINT)
        os.close(terminal)
        self.assertEqual((process.returncode, set(self.folder.iterdir())), (-signal.SIGINT, before))
