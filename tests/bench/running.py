"""Runs the programs that are measured, and collects the results."""
import json
import os
import subprocess
import time
from typing import NamedTuple

import maps
from harness import BUILD, ROOT

ENV = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "PIENA_DATADIR": str(ROOT / "data")}
REPEATS = 3


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.output.splitlines()]

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


class Workshop:
    """A folder with the maps, made when first needed, and the results so far."""

    def __init__(self, folder):
        self.folder = folder
        self.results = []
        self.tables = []

    def map(self, name, suffix=".tmx"):
        path = self.folder / (name + suffix)
        if not path.exists() and suffix == ".tmx":
            maps.generate(self.folder, name)
        elif not path.exists():
            self.run(BUILD / "src/cli/piena-cli", "convert", self.map(name), path)
        return path

    def run(self, *command):
        """Through GNU time: a child of this process would count Python's memory as its own."""
        peak = self.folder / "peak"
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", "-o", peak, *command], capture_output=True, text=True,
                              env={**ENV, "XDG_CONFIG_HOME": str(self.folder)})
        seconds = time.perf_counter() - start
        if done.returncode:
            raise SystemExit(f"{command} failed: {done.stderr}")
        return Run(seconds, int(peak.read_text()) / 1024, done.stdout)

    def median(self, *command):
        return sorted(self.run(*command) for _ in range(REPEATS))[REPEATS // 2]

    def cli(self, *arguments):
        return self.median(BUILD / "src/cli/piena-cli", *arguments)

    def program(self, name, *arguments):
        return self.run(BUILD / f"tests/bench/bench-{name}", *arguments)

    def record(self, job, measured, target, holds):
        """Without a `target` the figure is only reported."""
        self.results.append((job, measured, target, holds))
