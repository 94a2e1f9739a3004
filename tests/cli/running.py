"""Runs piena-cli in a folder of the test's own."""
import json
import os
import resource
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, ROOT

PROGRAM = BUILD / "src/cli/piena-cli"
ENV = {"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8", "G_DEBUG": "fatal-warnings", "GIO_USE_VFS": "local"}


class CliTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="piena-cli-"))
        self.addCleanup(shutil.rmtree, self.folder)

    def run_cli(self, *arguments, status=0, env=None, limits=None):
        def restrict():
            for name, value in (limits or {}).items():
                resource.setrlimit(name, (value, value))

        done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, env={**ENV, **(env or {})},
                              capture_output=True, encoding="utf-8", preexec_fn=restrict, timeout=60)
        self.assertEqual(done.returncode, status, f"{arguments}: {done.stderr}")
        return done

    def ask(self, *arguments, **options):
        return json.loads(self.run_cli(*arguments, **options).stdout)

    def write_map(self, name="map.piena", size=(8, 8), **members):
        grid = {"cell": [64, 32], "size": size} if size else {"cell": [64, 32], "shape": "infinite"}
        path = self.folder / name
        path.write_text(json.dumps({"format": "piena-map", "version": 1, "grid": grid, **members}))
        return path

    def copy_version_1(self):
        shutil.copytree(ROOT / "tests/data/version-1", self.folder, dirs_exist_ok=True)
        return self.folder / "everything.piena"
