"""What an export does to its folder."""
import json
import resource
import signal
import subprocess

from bundles import ExportTest
from harness import BUILD, wait_until
from harness.piena import CLI_ENV


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


class Folder(ExportTest):
    def start_export(self, *arguments, **options):
        return subprocess.Popen([BUILD / "src/cli/piena-cli", "export", self.path, self.out, *arguments],
                                env=CLI_ENV, stderr=subprocess.PIPE, text=True, **options)

    def test_the_bytes_are_the_same_every_time_and_everywhere(self):
        for form in ("tiles", "baked"):
            self.export(form=form)
            self.command("export", self.folder / form, f"--form={form}")
            self.assertTrue(contents(self.out) == contents(self.folder / form))

    def test_only_files_of_an_earlier_export_are_removed(self):
        self.export(form="baked")
        (self.out / "slice_9_9.png").write_text("mine")
        (self.folder / "outside.txt").write_text("mine")
        listed = json.loads((self.out / "export-files.json").read_text())
        listed["files"] += ["../outside.txt", str(self.folder / "outside.txt")]
        (self.out / "export-files.json").write_text(json.dumps(listed))
        self.export("--no-player")
        self.assertEqual(set(contents(self.out)),
                         {"atlas-0.png", "export-files.json", "map.json", "preview.png", "slice_9_9.png"})
        self.assertTrue((self.folder / "outside.txt").exists())

    def test_a_file_of_the_users_is_never_replaced(self):
        self.out.mkdir()
        (self.out / "index.html").write_text("my game")
        process = self.start_export()
        self.assertIn("index.html: This file is in the way", process.communicate()[1])
        self.assertEqual((process.returncode, contents(self.out)), (1, {"index.html": b"my game"}))

    def test_faulty_settings_leave_the_export_before(self):
        self.export()
        before = contents(self.out)
        for name in ("../{index}", "/{index}", "a\\{index}", "{row}", "{index}{size}", "{row}{column}"):
            self.map["export"] = {"form": "baked", "slice_name": name, "slice_width": 64, "slice_height": 64}
            self.command("export", self.out, status=1)
        self.command("export", self.out, self.preset(slice_width=0), status=1)
        self.assertTrue(contents(self.out) == before)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"村", "out", "preset.json"})

    def test_a_full_disk_leaves_the_export_before(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

        self.export(form="baked")
        before = contents(self.out)
        process = self.start_export(preexec_fn=limit_files)
        self.assertIn("cannot be written", process.communicate()[1])
        self.assertEqual(process.returncode, 1)
        self.assertTrue(contents(self.out) == before)

    def start_long_export(self):
        self.map["grid"]["size"] = [200, 200]
        self.layer("Ground")["rows"] = [[0, na, "a1*200"] for na in range(200)]
        self.command("info")
        process = self.start_export(self.preset(form="baked", slice_width=32, slice_height=32))
        wait_until(lambda: any(self.out.glob(".*/slice*")), "the first slice")
        return process

    def test_cancelling_leaves_no_folder_that_it_made(self):
        self.out = self.folder / "new/deep/out"
        process = self.start_long_export()
        process.send_signal(signal.SIGHUP)
        process.communicate()
        self.assertFalse((self.folder / "new").exists())

    def test_the_next_export_tidies_up_after_one_that_was_killed(self):
        small = self.path.read_text("utf-8")
        process = self.start_long_export()
        process.kill()
        process.communicate()
        (self.out / ".piena-notes").mkdir()
        self.map = json.loads(small)
        self.export()
        self.assertEqual([path.name for path in self.out.glob(".*")], [".piena-notes"])

    def test_cancelling_leaves_the_export_before(self):
        self.export()
        before = contents(self.out)
        process = self.start_long_export()
        process.send_signal(signal.SIGINT)
        process.communicate()
        self.assertNotEqual(process.returncode, 0)
        self.assertTrue(contents(self.out) == before)
