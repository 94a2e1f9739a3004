#!/usr/bin/python3
"""Prints po/starter-words.h, from which xgettext takes the words of the starter art and the sample."""
import csv
import json
from pathlib import Path
from typing import Any, Iterator

PALETTE = Path(__file__).resolve().parents[1] / "data/starter/starter.piena-palette"


def list_object_names(layers: list[dict[str, Any]]) -> Iterator[str]:
    for layer in layers:
        yield from (one["name"] for one in layer.get("objects", []) if "name" in one)
        yield from list_object_names(layer.get("layers", []))


def list_sample_words() -> dict[str, set[str]]:
    """By their contexts, which src/document/sample-words.c uses too."""
    folder = PALETTE.parent
    project = json.loads((folder / "sample.piena-project").read_text(encoding="utf-8"))
    classes = project["classes"]
    maps = [json.loads(path.read_text(encoding="utf-8"))
            for path in [*folder.glob("*.piena"), *folder.glob("*.piena-prefab")]]
    helps = {one["help"] for owner in classes for one in [owner, *owner["fields"]] if "help" in one}
    labels = {row[table["label_column"]] for table in project["tables"]
              for row in csv.DictReader((folder / table["file"]).read_text(encoding="utf-8").splitlines())}
    return {"sample object": {name for one in maps for name in list_object_names(one["layers"])},
            "sample class": {one["name"] for one in classes}, "sample text": helps | labels}


def main() -> None:
    palette = json.loads(PALETTE.read_text(encoding="utf-8"))
    elements, sets = palette["elements"], palette["terrain_sets"]
    terrains = [terrain for one in sets for terrain in one["terrains"]]
    rules = [named for one in palette["rule_sets"] for named in [one, *one["rules"]]]
    names = {named["name"] for named in [palette, *elements, *sets, *terrains, *rules]}
    kinds = {word for element in elements for word in [element.get("kind"), *element.get("tags", [])] if word}

    print("/* Made by build-aux/update-translations for xgettext. It is not compiled. */")
    for context, words in ("starter art", names), ("kind", kinds), *list_sample_words().items():
        for word in sorted(words):
            print(f'NC_ ("{context}", "{word}");')


if __name__ == "__main__":
    main()
