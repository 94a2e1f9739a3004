"""The translated pages of the manual keep up with the English ones."""
import re
import unittest
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
PAGES = sorted(DOCS.glob("*/*.md"))


def outline(page):
    """Each heading's depth and numbers, which in the tutorial count its steps."""
    return [(marks, re.findall(r"\d+", title))
            for marks, title in re.findall(r"^(#+) (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)]


class TranslatedPages(unittest.TestCase):
    def test_they_have_the_headings_that_links_rely_on(self):
        self.assertIn(DOCS / "zh_CN/manual.md", PAGES)
        for page in PAGES:
            self.assertEqual(outline(page), outline(DOCS / page.name), page)

    def test_their_links_and_pictures_exist(self):
        for page in PAGES:
            for target in re.findall(r"]\(([^)#]+)", page.read_text(encoding="utf-8")):
                self.assertTrue((page.parent / target).exists(), f"{page}: {target}")
