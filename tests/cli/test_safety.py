"""Kills, full disks, merges and limits."""
import base64
import json
import os
import random
import resource
import struct
import subprocess
import time
import zlib

from running import ENV, PROGRAM, CliTest

TMX = '<map orientation="isometric" width="{0}" height="{0}" tilewidth="64" tileheight="32">'
PALETTES = [{"key": "a", "elements": [{"id": 0}, {"id": 1}]}]


class Saving(CliTest):
    def test_200_kills_while_writing_damage_nothing(self):
        sources = [self.write_map(f"{name}.piena", properties={"text": name * 400000}) for name in "ab"]
        for source in sources:
            self.run_cli("convert", source, source)
        whole = [source.read_bytes() for source in sources]
        target = self.folder / "out" / "map.piena"
        target.parent.mkdir()
        target.write_bytes(whole[0])
        chance = random.Random(1)
        kills = 0
        for _ in range(5000):
            source = sources[target.read_bytes() == whole[0]]
            with subprocess.Popen([PROGRAM, "convert", source, target], env=ENV,
                                  preexec_fn=lambda: os.nice(19)) as process:
                while process.poll() is None and len(os.listdir(target.parent)) == 1:
                    time.sleep(0.0001)
                time.sleep(chance.random() ** 3 / 1000)
                process.kill()
            self.assertTrue(target.read_bytes() in whole)
            # Only a kill that came between beginning the new file and renaming it counts.
            for leftover in set(target.parent.iterdir()) - {target}:
                leftover.unlink()
                kills += 1
            if kills == 200:
                return
        self.fail(f"only {kills} kills came while it was writing")

    def test_a_full_disk_leaves_the_old_output(self):
        source = self.copy_version_1()
        for command, name in ("convert", "old.piena"), ("convert", "old.tmx"), ("render", "old.png"):
            (self.folder / name).write_text("old")
            before = set(self.folder.iterdir())
            done = self.run_cli(command, source, name, status=1, limits={resource.RLIMIT_FSIZE: 300})
            self.assertIn(f"{name} cannot be written", done.stderr)
            self.assertEqual(((self.folder / name).read_text(), set(self.folder.iterdir())), ("old", before))


class Merging(CliTest):
    def git(self, *arguments):
        return subprocess.run(["git", "-c", "user.name=Test", "-c", "user.email=test@example.org",
                               *arguments],
                              cwd=self.folder, env=ENV, capture_output=True).returncode

    def commit(self, edit):
        rows = [[0, na, "a0*8"] for na in range(8)]
        layers = [[{"id": 10 * layer + n, "at": [n, layer]} for n in range(1, 6)] for layer in range(2)]
        edit(rows, layers)
        path = self.write_map(palettes=PALETTES, layers=[
            {"id": 1, "type": "tiles", "rows": rows},
            *({"id": 2 + n, "type": "objects", "objects": objects} for n, objects in enumerate(layers))])
        self.run_cli("convert", path, path)
        self.assertEqual((self.git("add", "."), self.git("commit", "-m", "Edit")), (0, 0))

    def merge(self, ours, theirs):
        self.git("init", "-b", "ours")
        self.commit(lambda rows, layers: None)
        self.git("checkout", "-b", "theirs")
        self.commit(theirs)
        self.git("checkout", "ours")
        self.commit(ours)
        return self.git("merge", "theirs") == 0

    def test_edits_in_different_places_merge_and_repeated_ids_are_repaired(self):
        def edit(side):
            def apply(rows, layers):
                rows[1 + 5 * side][2] = "a1*8"
                layers[0][2 * side]["at"] = [7, 7]
                layers[side].append({"id": 16, "name": f"new {side}", "at": [0, 0]})
            return apply

        self.assertTrue(self.merge(edit(0), edit(1)))
        self.assertIn("repeated the id 16", self.run_cli("convert", "map.piena", "map.piena").stderr)
        tiles, first, second = json.loads((self.folder / "map.piena").read_text())["layers"]
        self.assertEqual([na for _, na, cells in tiles["rows"] if cells == "a1*8"], [1, 6])
        self.assertEqual([one["id"] for one in first["objects"] if one["at"] == [7, 7]], [1, 3])
        self.assertEqual((first["objects"][-1]["id"], second["objects"][-1]["id"]), (16, 17))

    def test_a_conflict_is_named_with_its_line(self):
        self.assertFalse(self.merge(lambda rows, layers: layers[0][1].update(at=[6, 6]),
                                    lambda rows, layers: layers[0][1].update(at=[7, 7])))
        line = (self.folder / "map.piena").read_text().splitlines().index("<<<<<<< HEAD") + 1
        self.assertIn(f"map.piena:{line}: This line is a conflict marker",
                      self.run_cli("info", "map.piena", status=1).stderr)


class Limits(CliTest):
    """The system ends the program after a second of its own time, and gives it no more than 1 GB."""

    def assert_refused(self, *arguments, status=1):
        done = self.run_cli(*arguments, status=status,
                            limits={resource.RLIMIT_AS: 10**9, resource.RLIMIT_CPU: 1})
        self.assertRegex(done.stderr, "limit|at most|more than")

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def test_map_size(self):
        self.assert_refused("info", self.write_map(size=[16385, 10]))
        self.assert_refused("info", self.write("m.tmx", TMX.format(99999) + "</map>"))

    def test_file_size(self):
        with self.write_map().open("r+") as file:
            file.truncate(2**32)
        self.assert_refused("info", "map.piena")

    def test_nesting(self):
        self.assert_refused("info", self.write("m.piena", '{"format": "piena-map", "x": ' + "[" * 10**6))
        self.assert_refused("info", self.write("m.tmj", '{"type": "map", "x": ' + "[" * 10**6))
        self.assert_refused("info", self.write("m.tmx", TMX.format(1) + "<group>" * 10**5))
        group = {"type": "group"}
        for _ in range(40):
            group = {"type": "group", "layers": [group]}
        self.assert_refused("info", self.write_map(layers=[group]))

    def test_cells_that_a_small_file_unfolds_to(self):
        for rows in [[0, na, "a0*16384"] for na in range(16384)], [[0, 0, "a0*100000"]] * 20000:
            self.assert_refused("info", self.write_map(size=None, palettes=PALETTES,
                                                       layers=[{"type": "tiles", "rows": rows}]))

    def test_numbers_of_things(self):
        self.assert_refused("info", self.write("m.piena", '{"format": "piena-map", "x": [' + "0," * 21000000))
        self.assert_refused("info", self.write_map(layers=[{"type": "group"}] * 10001))
        self.assert_refused("info", self.write("m.piena", self.write_map().read_text()[:-1]
                                               + ', "layers": [{"type": "objects", "objects": ['
                                               + '{"id": 1, "at": [0, 0]},' * 1000001 + "{}]}]}"))

    def test_decompressed_size(self):
        data = base64.b64encode(zlib.compress(bytes(2**20))).decode()
        layer = f'<layer width="16384" height="16384"><data encoding="base64" compression="zlib">{data}'
        self.assert_refused("info", self.write("m.tmx", TMX.format(16384) + layer + "</data></layer></map>"))

    def test_picture_size(self):
        def chunk(data):
            return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

        (self.folder / "huge.png").write_bytes(
            b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", 30000, 30000, 8, 6, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(bytes(1000))) + chunk(b"IEND"))
        self.assert_refused("render", self.write_map(layers=[{"type": "image", "image": "huge.png"}]),
                            "out.png",
                            status=0)
