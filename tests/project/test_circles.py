"""No includes run in a circle, between modules or between the subfolders of a folder.

A module is NAME.c with NAME.h and NAME-private.h.
"""
import graphlib
import re
import unittest
from collections import defaultdict
from pathlib import Path, PurePath

SOURCE = Path(__file__).resolve().parents[2] / "src"


def read_includes():
    """Pairs of a file and one of the project's headers that it includes, both relative to src/."""
    return [(path.relative_to(SOURCE), PurePath(header)) for path in sorted(SOURCE.rglob("*.[ch]"))
            for header in re.findall(r'^\s*#\s*include\s*"([^"]+)"', path.read_text("utf-8"), re.MULTILINE)
            if (SOURCE / header).exists()]


def modules(file, header):
    return [re.sub(r"(-private)?\.[ch]$", "", str(path)) for path in (file, header)]


def subfolders(file, header):
    """The two folders side by side in which the paths part. A file in their parent is in neither."""
    for depth, (one, other) in enumerate(zip(file.parent.parts, header.parent.parts), 1):
        if one != other:
            return ["/".join(path.parts[:depth]) for path in (file, header)]
    return None, None


def circles(includes, units):
    """Describes circles, each by its includes, until cutting one include of each leaves no more."""
    graph = defaultdict(dict)
    for file, header in includes:
        one, other = units(file, header)
        if one != other:
            graph[one].setdefault(other, f"{file} includes {header}")
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
        yield "; ".join(graph[one][other] for one, other in zip(circle, circle[1:]))
        del graph[circle[0]][circle[1]]


class Circles(unittest.TestCase):
    def assert_no_circles(self, units):
        includes = read_includes()
        self.assertGreater(len(includes), 500)
        found = list(circles(includes, units))
        self.assertFalse(len(found), "\n" + "\n".join(found))

    def test_modules_depend_one_way(self):
        self.assert_no_circles(modules)

    def test_subfolders_depend_one_way(self):
        self.assert_no_circles(subfolders)

    def test_circles_are_noticed(self):
        def count(units, *pairs):
            return len(list(circles([tuple(map(PurePath, pair.split())) for pair in pairs], units)))

        self.assertEqual(count(modules, "a.c b.h", "b.h c.h", "c.c a-private.h"), 1)
        self.assertEqual(count(modules, "a.c a-private.h", "a-private.h a.h", "a.c b.h"), 0)
        self.assertEqual(count(subfolders, "x/a/deep/one.c x/b/two.h", "x/b/three.c x/a/four.h"), 1)
        self.assertEqual(count(subfolders, "x/a/one.c x/b/two.h", "x/b/three.c x/top.h"), 0)
