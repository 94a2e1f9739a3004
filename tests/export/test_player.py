"""The web player, opened from disk in a real browser."""
import json
import re
import unittest

import numpy as np
from browser import CHROMIUM, Browser
from bundles import ExportTest
from harness import ROOT, wait_until
from PIL import Image

BACKDROP = "#22272e"
# The browser rounds in its own way each time that it blends a soft edge or a shadow.
ROUNDING = 4
HOLD_STILL = """(async () => {
  await new Promise(resolve => requestAnimationFrame(resolve));
  window.requestAnimationFrame = resolve => window.stopped?.();
  await new Promise(resolve => window.stopped = resolve);
  await Promise.all(Object.values(images).map(image => image.decode()));
  document.querySelector("p").hidden = true;
})()"""


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class Player(ExportTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def render_with_heroes(self, bundle, *cells):
        """What Piena draws with the player's character standing on these cells."""
        things = self.layer("Things")["objects"]
        count = len(things)
        things += [{"id": 9000 + i, "element": "a90", "at": cell} for i, cell in enumerate(cells)]
        picture = Image.alpha_composite(Image.new("RGBA", bundle.size, BACKDROP), self.render())
        del things[count:]
        return np.asarray(picture.convert("RGB"), int)

    def check_picture(self, bundle):
        self.browser.open(self.out / "index.html", bundle.size)
        self.browser.evaluate(HOLD_STILL)
        pie, na = bundle.named("long wall")["cell"]
        walk = bundle.cells(bundle["walk"])
        # Before the wall's far end and behind its near end, where one number for the whole wall is wrong.
        for side in ([(pie + i, na + 1) for i in range(5)], [(pie + 4 - i, na - 1) for i in range(5)]):
            cell = next(list(cell) for cell in side if walk[cell] == bundle["walk_values"]["open"])
            self.browser.evaluate(f"hero.place = [...{cell}, 0]; hero.facing = 's'; map.time = 0; draw()")
            self.assert_same_pixels(np.asarray(self.browser.screenshot(), int),
                                    self.render_with_heroes(bundle, cell), ROUNDING)

    def click(self, bundle, pixel):
        camera = self.browser.evaluate("camera")
        x, y = bundle.from_top(pixel)
        self.browser.click(x - camera[0], y - camera[1])

    def walk_to_the_door(self, bundle, target, house="inn"):
        door, start = bundle.named(f"{house} door"), bundle["start"]["cell"]
        self.browser.open(self.out / "index.html", (900, 700))
        wait_until(lambda: self.browser.evaluate("window.map?.time"))
        self.browser.evaluate("var trail = [hero.place], arrived = map.arrive.bind(map);"
                              "map.arrive = from => { trail.push(hero.place); arrived(from); }")
        self.click(bundle, bundle.named(target)["center"])
        wait_until(lambda: self.browser.evaluate("hero.path.length ? null : hero.place.slice(0, 2)")
                   == door["cell"], "the character to reach the door")
        trail = np.array(self.browser.evaluate("trail"))[:, :2]
        shortest = self.command("path", "--from={},{}".format(*start), "--to={},{}".format(*door["cell"]))
        self.assertAlmostEqual(np.hypot(*np.diff(trail, axis=0).T).sum(), shortest["length"], places=3)
        return self.browser.evaluate("document.querySelector('p').textContent")

    def test_tiles_look_as_rendered_and_a_click_walks_to_the_door(self):
        bundle = self.export()
        self.check_picture(bundle)
        self.assertEqual(self.walk_to_the_door(bundle, "inn door"), "inn door: enter_inn")

    def test_baked_slices_look_as_rendered_and_a_click_on_a_house_walks_to_its_door(self):
        bundle = self.export(form="baked", vertical="up", grid_rows="staggered", grid_format="csv",
                             walk_open=0, walk_blocked=1, slice_name="图 #{index}")
        self.check_picture(bundle)
        self.assertEqual(self.walk_to_the_door(bundle, "bakery", "bakery"), "bakery: knock_bakery")

    def test_the_way_goes_round_a_costly_region(self):
        self.walk_to_the_door(self.export(), "inn door")
        direct = self.browser.evaluate("trail")
        mud = direct[len(direct) // 2][:2]
        self.map["layers"].append({"id": 900, "type": "walk", "name": "Mud", "region": True, "cost": 50,
                                   "rows": [[*mud, "g"]]})
        self.walk_to_the_door(self.export(grid_format="csv"), "inn door")
        self.assertNotIn(mud, [place[:2] for place in self.browser.evaluate("trail")])

    def test_an_arrow_key_steps_onto_a_teleport(self):
        bundle = self.export()
        portal = bundle.named("hill portal")
        pie, na = portal["cell"]
        self.browser.open(self.out / "index.html", (400, 300))
        self.browser.evaluate(f"hero.place = {[pie + 1, na + 1, portal['level']]}")
        self.browser.evaluate("for (const type of ['keydown', 'keyup'])"
                              "  dispatchEvent(new KeyboardEvent(type, { key: 'ArrowUp' }))")
        wait_until(lambda: self.browser.evaluate("hero.place")[:2] == bundle.named("shore")["cell"])

    def test_water_moves_on_baked_ground(self):
        pictures = []
        for form in ("tiles", "baked"):
            bundle = self.export(form=form)
            self.browser.open(self.out / "index.html", bundle.size)
            self.browser.evaluate(HOLD_STILL)
            self.browser.evaluate("map.time = 450; draw()")
            pictures.append(np.asarray(self.browser.screenshot(), int))
        self.assert_same_pixels(*pictures, ROUNDING)

    def test_a_hotspot_is_clicked_where_its_layer_shows_it(self):
        self.layer("Hotspots")["offset"] = [70, -40]
        bundle = self.export(vertical="up")
        self.assertEqual(self.walk_to_the_door(bundle, "inn door"), "inn door: enter_inn")

    def test_the_code_in_the_manual_draws_the_map(self):
        bundle = self.export(player=False)
        manual = (ROOT / "docs/loading-a-map.md").read_text("utf-8")
        code = "".join(re.findall(r"```js\n(.*?)```", manual, re.DOTALL))
        (self.out / "manual.html").write_text(f"""<!DOCTYPE html>
            <body style="margin: 0; overflow: hidden; background: {BACKDROP}">
            <canvas id="canvas" width="{bundle.size[0]}" height="{bundle.size[1]}"></canvas>
            <img hidden id="atlas" src="atlas-0.png"><script>
            const map = {json.dumps(bundle.data)}, context = canvas.getContext("2d");
            const images = {{"atlas-0.png": atlas}};
            {code}</script>""")
        self.browser.open(self.out / "manual.html", bundle.size)
        self.browser.evaluate("drawMap([])")
        self.assert_same_pixels(np.asarray(self.browser.screenshot(), int), self.render_with_heroes(bundle),
                                ROUNDING)
        door = bundle.named("inn door")["cell"]
        self.assertEqual(self.browser.evaluate(f"enteredAt(...{door})[0].name"), "inn door")
        self.assertFalse(self.browser.evaluate("canStand(...{})".format(bundle.named("bakery")["cell"])))
        pie, na = bundle["start"]["cell"]
        self.assertEqual(self.browser.evaluate(f"stepAcross({pie}, {na}, 0, 'se')"), 0)
