"""Runs clang-tidy on C files, several to a translation unit.

Nine tenths of its time on one file go into GLib's and GTK's headers. So files that define no name twice are
checked together first, and only those of a batch with a finding are checked again, each by itself.

usage: tidy.py BUILD_FOLDER FILE...
"""
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

BATCH_SIZE = 16
TIDY = ["clang-tidy", "--quiet", f"--config-file={Path(__file__).resolve().parents[1] / '.clang-tidy'}"]
# What a file defines at its top level. A name that this misses costs time, and hides nothing.
DEFINITION = re.compile(r"""
    ^(?!main\ )([a-z]\w*)\ \(                               # a function
  | ^}\ (\w+);                                              # a type
  | ^(?:struct|enum)\ (\w+)$
  | ^typedef\ .*\(\*(\w+)\)
  | ^(?:static|typedef)\ [^=(\n]*?(\w+)(?:\[|\ =|;|,)       # a variable or an alias
  | ^\ \ ([A-Z][A-Z0-9_]*)(?:,|\ =|$|\ +/\*)                # a value of an enum
""", re.MULTILINE | re.VERBOSE)


@dataclass
class Batch:
    flags: list[str]
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def read_flags(build: Path) -> dict[Path, list[str]]:
    """The flags that decide what each file means, without the folders of its program's own."""
    commands = json.loads((build / "compile_commands.json").read_text())
    return {(build / command["file"]).resolve():
            [word for word in shlex.split(command["command"])
             if word.startswith(("-I", "-isystem", "-D", "-std")) and not word.endswith(".p")]
            for command in commands}


def make_batches(files: list[Path], flags: dict[Path, list[str]]) -> list[Batch]:
    batches: list[Batch] = []
    for file in files:
        names = {"".join(groups) for groups in DEFINITION.findall(file.read_text(encoding="utf-8"))}
        fitting = (batch for batch in batches if file in flags and batch.flags == flags[file]
                   and len(batch.files) < BATCH_SIZE and batch.names.isdisjoint(names))
        if not (batch := next(fitting, None)):
            batches.append(batch := Batch(flags.get(file, [])))
        batch.files.append(file)
        batch.names |= names
    return batches


def is_clean(build: Path, batch: Batch, unit: Path) -> bool:
    with unit.open("w", encoding="utf-8") as text:
        for number, file in enumerate(batch.files):
            text.write(f'#define main main_{number}\n#include "{file}" // NOLINT\n#undef main\n')
            for macro in re.findall(r"^#define (\w+)", file.read_text(encoding="utf-8"), re.MULTILINE):
                text.write(f"#undef {macro}\n")
    return subprocess.run([*TIDY, "--header-filter=/(src|tests)/", str(unit), "--", *batch.flags], cwd=build,
                          capture_output=True).returncode == 0


def check(build: Path, batch: Batch, number: int) -> bool:
    if len(batch.files) > 1 and is_clean(build, batch, build / f"batch-{number}.c"):
        return True
    done = subprocess.run([*TIDY, "-p", str(build), *map(str, batch.files)], capture_output=True, text=True)
    print(done.stdout + re.sub(r"\d+ warnings? generated\.\n", "", done.stderr), end="", flush=True)
    return done.returncode == 0


def main() -> int:
    build, *files = (Path(argument).resolve() for argument in sys.argv[1:])
    batches = make_batches(files, read_flags(build))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda number: check(build, batches[number], number), range(len(batches))))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
