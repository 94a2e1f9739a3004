"""Writes maps, palettes and projects in the editor's own layout: one row, element or object a line."""

import json
from itertools import groupby
from pathlib import Path
from typing import Any

# A JSON object. Members that are None hold their default, and are not written.
Record = dict[str, Any]

_LISTS = {"palettes", "terrain_sets", "elements", "elevation", "layers", "rows", "objects",
          "enums", "values", "tables", "classes", "fields", "rule_sets", "rules"}


def _member(name: str, value: Any, indent: str) -> str:
    if name not in _LISTS or not value:
        return f'"{name}": {json.dumps(value)}'
    lines = ",\n".join(f"{indent}  {_item(item, indent + '  ')}" for item in value)
    return f'"{name}": [\n{lines}\n{indent}]'


def _members(record: Record, indent: str) -> list[str]:
    return [_member(name, value, indent) for name, value in record.items() if value is not None]


def _item(item: Any, indent: str) -> str:
    return "{" + ", ".join(_members(item, indent)) + "}" if isinstance(item, dict) else json.dumps(item)


def write(path: Path, document: Record) -> None:
    path.write_text("{\n  " + ",\n  ".join(_members(document, "  ")) + "\n}\n", encoding="utf-8")


def runs(cells: list[str]) -> str:
    """The text of a row, with three or more equal cells written as one run."""
    words = []
    for cell, group in groupby(cells):
        count = len(list(group))
        words += [f"{cell}*{count}"] if count > 2 else [cell] * count
    return " ".join(words)
