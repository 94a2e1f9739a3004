"""Storeys, walls and doors in the bundle, in the web player and on the command line."""
import json
import re
import unittest

import numpy as np
from browser import CHROMIUM, Browser
from bundles import SCHEMA, ExportTest
from harness import ROOT, wait_until
from harness.house import BOARDS, CARPET, CHEST, DOOR, FLAGS, GATE, LEVER, ROOF, STOREY, write_house

FINISH_WALK = "while (hero.path.length || hero.errand) map.update(0.1); draw(); hero.place"
FLOOD = """(() => {
  const found = new Map([["", [...map.start.cell, map.start.level]]]);
  for (const [pie, na, level] of found.values()) for (const [edge, [dPie, dNa]] of Object.entries(EDGES)) {
    const next = [pie + dPie, na + dNa, stepAcross(pie, na, level, edge)];
    if (next[2] !== undefined) found.set(`${next}`, next);
  }
  return found.size - 1;
})()"""


class House(ExportTest):
    def setUp(self):
        super().setUp()
        self.path = write_house(self.folder)
        self.map = json.loads(self.path.read_text())

    def test_paths_and_probes_take_levels(self):
        self.command("check")
        upstairs = self.command("path", "--from=10,4", "--to=3,3,4.4")
        self.assertEqual(list(zip(upstairs["cells"], upstairs["levels"]))[-6:],
                         [([2, 5], 0), ([2, 4], 1), ([2, 3], 3), ([2, 2], 4), ([3, 2], 4), ([3, 3], 4)])
        self.assertEqual(self.command("path", "--from=10,4", "--to=3,3")["levels"][-1], -STOREY)
        self.assertEqual(self.command("path", "--from=10,4", "--to=7,7,4", status=1)["levels"], [])
        self.command("path", "--from=10,4,up", "--to=3,3", status=2)
        gate = self.command("probe", "--cell=5,6,4")
        self.assertEqual((gate["level"], gate["floors"], gate["walls"], gate["doors"]),
                         (4, [-4, 0, 4], ["se"], ["se"]))

    def test_the_bundle_has_rooms_doors_and_edges(self):
        bundle = self.export()
        SCHEMA.validate(bundle.data)
        self.assertEqual(sorted((room["storey"], len(room["cells"])) for room in bundle["rooms"]),
                         [(-4, 35), (0, 36), (4, 12), (4, 24)])
        self.assertEqual(bundle["doors"],
                         [{"object": DOOR, "locked": False}, {"object": GATE, "locked": True}])
        self.assertEqual(bundle["levers"], [{"object": LEVER, "opens": [GATE]}])
        self.assertEqual(len([edge for edge in bundle["edges"] if edge["storey"] == 0]), 24)
        self.assertIn({"cell": [7, 4], "edge": "se", "storey": 0, "door": DOOR}, bundle["edges"])
        self.assertEqual({piece["object"] for piece in bundle["open_pieces"]}, {DOOR, GATE})
        self.assert_same_pixels(bundle.draw(), np.asarray(self.render(), int))

    @unittest.skipUnless(CHROMIUM, "Chromium is not installed")
    def test_the_web_player_and_the_manual_walk_the_house(self):
        bundle, browser = self.export(), Browser()
        self.addCleanup(browser.close)
        browser.open(self.out / "index.html", bundle.size)
        wait_until(lambda: browser.evaluate("map.time && Object.values(images).every(each => each.complete)"))

        def pixel(pie, na, level):
            return tuple(map(round, bundle.project(pie + 0.5, na + 0.5, level)))

        def go(*place):
            browser.click(*pixel(*place))
            return browser.evaluate(FINISH_WALK)

        def colour(*place):
            return browser.screenshot().getpixel(pixel(*place))

        self.assertEqual(colour(4, 4, 2 * STOREY), ROOF)
        self.assertEqual(go(7.5, 4, 2), [7, 4, 0])
        self.assertEqual(colour(5, 3, 0), BOARDS)
        self.assertEqual(go(2, 4, 1), [2, 2, STOREY])
        self.assertEqual(colour(3, 3, STOREY), CARPET)
        self.assertEqual(go(7, 3, STOREY), [2, 2, STOREY])
        self.assertEqual(go(2, 2.7, 3.6), [2, 5, 0])
        self.assertEqual(go(4, 2.7, -0.4), [4, 5, -STOREY])
        self.assertEqual(colour(5, 2, -STOREY), FLAGS)
        go(6, 5, -STOREY)
        browser.evaluate(f"hero.use(map.find({CHEST}))")
        self.assertEqual(browser.evaluate(FINISH_WALK)[2], STOREY)
        self.assertEqual(browser.evaluate("document.querySelector('p').textContent"), "chest: loot")

        manual = (ROOT / "docs/loading-a-map.md").read_text("utf-8")
        code = "".join(re.findall(r"```js\n(.*?)```", manual, re.DOTALL))
        (self.out / "manual.html").write_text(f"<script>map = {json.dumps(bundle.data)}; {code}</script>")
        browser.open(self.out / "manual.html", (100, 100))
        ground, cellar, landing, bedroom = 12 * 12 - 2, 35, 24 - 2, 11
        self.assertEqual(browser.evaluate(FLOOD), ground + cellar + landing)
        browser.evaluate("locked.clear()")
        self.assertEqual(browser.evaluate(FLOOD), ground + cellar + landing + bedroom)
