"""The window's code keeps its state in typed objects, and its folders build on each other one way."""
import re
import unittest
from pathlib import Path

UI = Path(__file__).resolve().parents[2] / "src/ui"

# Each may include only those before it. Every other folder is a feature, which may include them all.
FOUNDATION = ["widgets", "canvas", "shell"]
UNTYPED_STATE = re.compile(r"\bg_object_(?:set|get|steal|dup|replace)_q?data\w*")


def rank(folder):
    return FOUNDATION.index(folder) if folder in FOUNDATION else len(FOUNDATION)


class WindowCode(unittest.TestCase):
    def setUp(self):
        self.sources = {path.relative_to(UI): path.read_text("utf-8") for path in sorted(UI.rglob("*.[ch]"))}
        self.assertGreater(len(self.sources), 100)

    def test_no_state_hides_under_a_key(self):
        self.assertEqual([f"{file} calls {call}" for file, text in self.sources.items()
                          for call in UNTYPED_STATE.findall(text)], [])

    def test_the_foundation_knows_nothing_above_it(self):
        self.assertEqual([f"{file} includes ui/{name}" for file, text in self.sources.items()
                          for name in re.findall(r'#include "ui/([^/"]+)', text)
                          if rank(name) > rank(file.parts[0])], [])

    def test_no_feature_knows_the_list_of_features(self):
        self.assertEqual([str(file) for file, text in self.sources.items() if '"ui/features.h"' in text],
                         ["application.c", "features.c"])
