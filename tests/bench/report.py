"""Runs the benchmark's rows and prints their results as Markdown. The status is 1 if a target is missed."""
import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import merging
import projects
import rows
import window
from running import Workshop

ROWS = {
    "png": rows.village_to_png,
    "overview": rows.world_to_png,
    "files": rows.files,
    "pan": rows.pans,
    "jump": rows.jumps,
    "edit": rows.edits,
    "rules": rows.rules,
    "fill": rows.fill,
    "scaling": rows.scaling,
    "cairo": rows.cairo,
    "crowd": rows.crowd,
    "painting": rows.painting,
    "wide": rows.wide_png,
    "merge": merging.merge,
    "project": projects.project,
    "window": window.frames,
}


def print_table(head, lines):
    for line in (head, ["---"] * len(head), *lines):
        print("| " + " | ".join(line) + " |")
    print()


def describe_machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    tiled = subprocess.run(["tiled", "--version"], capture_output=True, text=True,
                           env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}).stdout.strip()
    processor = model[1] if model else os.uname().machine
    return f"{processor}, {len(os.sched_getaffinity(0))} cores; {tiled}; load {os.getloadavg()[0]:.1f}"


def count_ticks():
    """Those in which a virtual machine's host kept a core from working, and those in which one worked."""
    user, nice, system, _, _, _, _, stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    return stolen, user + nice + system


def main():
    parser = argparse.ArgumentParser(prog="build-aux/bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS) + "; all if none is given")
    names = parser.parse_args().rows or list(ROWS)
    for name in set(names) - set(ROWS):
        parser.error(f"there is no row called {name!r}")

    machine, before = describe_machine(), count_ticks()
    with tempfile.TemporaryDirectory(prefix="piena-bench-") as folder:
        shop = Workshop(Path(folder))
        for name in names:
            print(f"Measuring: {name}", file=sys.stderr)
            ROWS[name](shop)

    stolen, worked = (now - then for now, then in zip(count_ticks(), before))
    print(f"Machine: {machine} before the run; {stolen / (stolen + worked):.0%} of its time was stolen.\n")
    if shop.results:
        print_table(["Job", "Measured", "Target", "Holds"],
                    [[*texts, target or "", "" if not target else "yes" if holds else "**no**"]
                     for *texts, target, holds in shop.results])
    for head, lines in shop.tables:
        print_table(head, lines)
    return 0 if all(holds for *_, target, holds in shop.results if target) else 1


if __name__ == "__main__":
    sys.exit(main())
