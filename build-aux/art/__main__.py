"""The command line: `python3 -m art [NAME...]`, run in build-aux."""

import argparse
import json
from pathlib import Path

from . import files, game, palette, village

FOLDER = Path(__file__).resolve().parents[2] / "data" / "starter"


def main() -> None:
    jobs = palette.jobs()
    known = [*jobs, "village"]
    parser = argparse.ArgumentParser(prog="python3 -m art", description="Draws the starter art again.",
                                     epilog="Names: " + ", ".join(known))
    parser.add_argument("names", nargs="*", metavar="NAME", help="what to make (default: everything)")
    chosen = parser.parse_args().names
    for name in chosen:
        if name not in known:
            parser.error(f"there is no piece called {name!r}; --help lists them")

    path = FOLDER / palette.FILE_NAME
    kept = json.loads(path.read_text(encoding="utf-8"))["elements"] if chosen else []
    elements = {element["id"]: element for element in kept}
    for name in chosen or known:
        print(name, flush=True)
        if name == "village":
            files.write(FOLDER / "village.piena", village.document())
            game.write(FOLDER, list(elements.values()))
        else:
            elements.update({element["id"]: element for element in jobs[name](FOLDER)})
    files.write(path, palette.document(list(elements.values())))


if __name__ == "__main__":
    main()
