#!/usr/bin/python3
"""Prints po/starter-words.h, from which xgettext takes the words of the starter art."""
import json
from pathlib import Path

PALETTE = Path(__file__).resolve().parents[1] / "data/starter/starter.piena-palette"


def main() -> None:
    palette = json.loads(PALETTE.read_text(encoding="utf-8"))
    elements, sets = palette["elements"], palette["terrain_sets"]
    terrains = [terrain for one in sets for terrain in one["terrains"]]
    names = {named["name"] for named in [palette, *elements, *sets, *terrains]}
    kinds = {word for element in elements for word in [element.get("kind"), *element.get("tags", [])] if word}

    print("/* Made by build-aux/update-translations for xgettext. It is not compiled. */")
    for context, words in ("starter art", names), ("kind", kinds):
        for word in sorted(words):
            print(f'NC_ ("{context}", "{word}");')


if __name__ == "__main__":
    main()
