"""Merging two edited versions of the world."""
import random
import re
import resource
import shutil
from statistics import median

from harness import BUILD
from running import REPEATS

CLI = BUILD / "src/cli/piena-cli"
EDITS = 500


def edit(text, side):
    """Empties a cell in some rows and lifts some objects, in lines that the other side leaves."""
    lines, dice = text.split("\n"), random.Random(side)
    for pattern, change in ((r'(\[\d+, \d+, "\S+ )[a-z]+\d+ ', r"\1. "), (r'"at": ', r'"z": 7, "at": ')):
        found = [number for number, line in enumerate(lines)
                 if number % 2 == side and re.search(pattern, line) and '"z"' not in line]
        for number in dice.sample(found, EDITS):
            lines[number] = re.sub(pattern, change, lines[number], count=1)
    return "\n".join(lines)


def processor_time(shop, *arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    shop.run(CLI, *arguments)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def merge(shop):
    text = shop.map("world", ".piena").read_text()
    for side, name in enumerate(("ours", "theirs")):
        (shop.folder / f"{name}.piena").write_text(edit(text, side))
    shutil.copy(shop.map("world", ".piena"), shop.folder / "base.piena")
    for name in "base", "ours", "theirs":
        shop.run(CLI, "convert", shop.folder / f"{name}.piena", shop.folder / f"{name}.tmx")
    for suffix in ".piena", ".tmx":
        base, ours, theirs, result = (shop.folder / (name + suffix)
                                      for name in ("base", "ours", "theirs", "a"))
        merging, opening = [], []
        for _ in range(REPEATS):
            shutil.copy(ours, result)
            merging.append(processor_time(shop, "merge", base, result, theirs))
            opening.append(processor_time(shop, "info", base))
        ratio = median(merging) / median(opening)
        shop.record(f"World as `{suffix}`, merging {2 * EDITS:,} edits a side, in processor time",
                    f"{ratio:.1f}× opening it with `info` "
                    f"({median(merging):.2f} s against {median(opening):.2f} s)",
                    "5×", ratio <= 5)
