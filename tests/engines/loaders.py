"""One play-through for the targets "phaser" and "love", whose loaders behave alike. It needs a single start
of the engine, because the running game follows each new export."""
import json

import numpy as np
from engines import EngineTest
from harness import cli, copy_sample_project, wait_until
from harness.house import BOARDS, CARPET, CHEST, FLAGS, ROOF, STOREY, write_house
from PIL import Image, ImageFilter

SIZE = (800, 600)
HERO = "a90"
# A graphics card rounds in its own way each time that it blends a soft edge or a shadow.
ROUNDING = 4
MAX_SEAMS = 0.001


class PlayThrough(EngineTest):
    """A subclass names its TARGET and drives its engine:

    start()                  runs the example in `self.out`
    ask(javascript, lua)     evaluates the expression in its language, which may use `view` and `map`
    shoot(x, y, zoom, grey)  the picture at time 0 on a grey from 0 to 255, with that pixel in its middle
    click(x, y), hold(key), release(key)
    """

    TARGET = ""

    def publish(self, *options):
        """Exports, and waits until a running game has the result."""
        self.command("export", self.out, f"--target={self.TARGET}", *options)
        self.data = json.loads((self.out / "map.json").read_text())

    def publish_and_wait(self, *options):
        loads = self.ask("loads", "loads")
        self.publish(*options)
        wait_until(lambda: self.ask("loads", "loads") > loads, "the game to reload")

    def pixel(self, pie, na, level=0):
        x, y = self.data["picture"]["origin"]
        return round(x + 32 * (pie - na)), round(y + 16 * (pie + na + 1 - level))

    @property
    def place(self):
        return tuple(self.ask("map.hero.place", "map.hero.place"))

    def jump(self, *place):
        numbers = ", ".join(map(str, place))
        self.ask(f"map.hero.jumpTo([{numbers}]), map.hero.facing = 's', trail = [map.hero.place]",
                 f"jump({{ {numbers} }})")

    def wait_for_rest(self):
        wait_until(lambda: self.ask("!map.hero.path.length", "not map.hero.path[1]"), "the hero to stop")

    def go(self, *spot):
        """Clicks on a spot, and returns where the hero ends up."""
        self.shoot(*self.pixel(*spot))
        clicks = self.ask("clicks", "clicks")
        self.click(SIZE[0] // 2, SIZE[1] // 2)
        wait_until(lambda: self.ask("clicks", "clicks") > clicks, "the click")
        self.wait_for_rest()
        return self.place

    def render_around(self, pixel, size=SIZE, *options):
        left, top = (pixel[i] - self.data["picture"]["origin"][i] - size[i] // 2 for i in (0, 1))
        return self.render(f"--region={left},{top},{size[0]},{size[1]}", *options)

    def assert_shows_as_rendered(self, *cell):
        self.jump(*cell)
        things = self.layer("Things")["objects"]
        things.append({"id": 999000, "element": HERO, "at": cell})
        wanted = self.render_around(self.pixel(*cell))
        things.pop()
        self.assert_same_picture(self.shoot(*self.pixel(*cell)), wanted, ROUNDING)

    def measure_seams(self, *hidden_layers):
        """The largest share of solid pixels that let the background through, at a few zooms."""
        x, y = self.pixel(*self.thing("inn door")["at"])
        wide = (2 * SIZE[0], 2 * SIZE[1])
        alpha = self.render_around((x, y), wide, *hidden_layers).getchannel("A")
        solid, shares = alpha.point(lambda value: 255 * (value == 255)).filter(ImageFilter.MinFilter(5)), []
        for zoom, shift in ((1, 0.5), (0.73, 0.2), (2.37, 0.3)):
            dark, light = (np.asarray(self.shoot(x + shift, y + shift, zoom, grey), int) for grey in (0, 255))
            box = [wide[i % 2] / 2 + shift + (i // 2 - 0.5) * SIZE[i % 2] / zoom for i in range(4)]
            mask = np.asarray(solid.transform(SIZE, Image.EXTENT, box)) > 0
            self.assertGreater(mask.sum(), 10000)
            shares.append(((light - dark).max(axis=2) > 1)[mask].mean())
        return max(shares)

    def check_the_village(self):
        pie, na = self.thing("long wall")["at"]
        # Before the wall's far end and behind its near end, where one number for the whole wall is wrong.
        self.assert_shows_as_rendered(pie + 1, na + 1)
        self.assert_shows_as_rendered(pie + 4, na - 1)

        start = self.behind_the_long_wall()
        self.jump(start[0], start[1] + 1)
        self.hold("Up", "Right")
        wait_until(lambda: self.place[:2] == start, "a step towards the wall")
        time = self.ask("map.time", "map.time")
        wait_until(lambda: self.ask("map.time", "map.time") > time + 200, "the game to run on")
        self.release("Up", "Right")
        self.assertEqual(self.place[:2], start)

        self.jump(*start)
        self.go(*self.thing("inn door")["at"])
        self.assert_walked_round_the_wall([place[:2] for place in self.ask("trail", "trail")])
        self.assertIn("enter_inn", self.ask("events", "events"))

    def check_seams(self):
        ground = self.measure_seams()
        self.ask("map.data.below.length = 0", "rawset(map.data, 'below', {}) and 0")
        flat = [layer["name"] for layer in self.map["layers"]
                if layer["type"] == "tiles" and "level" not in layer]
        buildings = self.measure_seams(*(f"--hide-layer={name}" for name in flat))
        print(f"# seams: {ground:.4%} with the ground, {buildings:.4%} without")
        self.assertLessEqual(max(ground, buildings), MAX_SEAMS)

    def check_changing_things(self):
        """What the game does to the bakery looks and blocks as the same edit does in Piena."""
        self.layer("Things")["objects"].remove(self.thing("mill"))
        self.publish_and_wait()
        self.assertEqual(self.place[:2], tuple(self.thing("inn door")["at"]))

        bakery, (pie, na) = self.thing("bakery"), self.behind_the_long_wall()
        old = bakery["at"]
        name = next(each for each in self.data["objects"] if each["id"] == bakery["id"])["element"]
        self.ask(f"map.move(map.find('bakery'), [{pie}, {na + 2}])",
                 f"map:move(map:find('bakery'), {{{pie}, {na + 2}}})")
        bakery["at"] = [pie, na + 2]
        self.assert_shows_as_rendered(pie, na)
        self.assertEqual([self.can_stand(*old), self.can_stand(pie, na + 2)], [True, False])

        self.ask(f"map.remove(map.find('bakery')), map.spawn('{name}', {old}).id",
                 f"map:remove(map:find('bakery')) or map:spawn('{name}', {{{old[0]}, {old[1]}}}).id")
        bakery["at"] = old
        self.assert_shows_as_rendered(old[0] + 1, old[1] - 1)
        self.assertEqual([self.can_stand(*old), self.can_stand(pie, na + 2)], [False, True])

    def can_stand(self, pie, na):
        return self.ask(f"map.floors.canStand([{pie}, {na}, 0])", f"map.floors:canStand({{{pie}, {na}, 0}})")

    def check_a_large_map(self):
        self.map["grid"]["size"] = [130, 130]
        tree = next(each["element_key"] for each in self.data["spawnable"] if each["element"] == "Oak")
        self.layer("Things")["objects"] += [
            {"id": 9000 + i, "element": tree, "at": [40 + i % 29 * 3, i // 29 * 3]} for i in range(29 * 43)]
        self.publish_and_wait()
        self.jump(96, 64)
        self.shoot(*self.pixel(96, 64))
        self.assert_shows_as_rendered(96, 64)
        self.assertLess(self.ask("map.chunks.size", "count(map.chunks)"), len(self.data["chunks"]))
        self.assertLess(self.ask("view.used", "painted"), 400)

    def check_the_house(self):
        self.path = write_house(self.folder)
        self.map = json.loads(self.path.read_text())
        self.publish_and_wait("--form=baked")

        def colour(*place):
            return self.shoot(*self.pixel(*place)).getpixel((SIZE[0] // 2, SIZE[1] // 2))

        self.jump(10, 4)
        self.assertEqual(colour(4, 4, 2 * STOREY), ROOF)
        self.assertEqual(self.go(7.5, 4, 2), (7, 4, 0))
        self.assertEqual(colour(5, 3, 0), BOARDS)
        self.assertEqual(self.go(2, 4, 1), (2, 2, STOREY))
        self.assertEqual(colour(3, 3, STOREY), CARPET)
        self.assertEqual(self.go(7, 3, STOREY), (2, 2, STOREY), "the gate is locked")
        self.jump(4, 5, -STOREY)
        self.assertEqual(colour(5, 2, -STOREY), FLAGS)
        self.go(6, 5, -STOREY)
        self.ask(f"map.hero.use(map.find({CHEST}))", f"map.hero:use(map:find({CHEST}))")
        wait_until(lambda: "loot" in self.ask("events", "events"), "the chest's event")
        self.ask(f"map.remove(map.find({CHEST}))", f"map:remove(map:find({CHEST}))")
        self.assertEqual(self.go(7, 3, STOREY), (7, 3, STOREY))

    def check_a_project(self):
        village = copy_sample_project(self.folder / "game")
        cli("export", *village.parent.glob("*.piena-project"), self.out / "all", f"--target={self.TARGET}")
        self.ask("view.load(new URL('all/project.json', location.href))", "view:open('all/project.json')")
        first = self.ask("map.data.name", "map.data.name")
        self.data = json.loads((self.out / "all" / first / "map.json").read_text())
        way = next(thing for thing in self.data["hotspots"] + self.data["objects"]
                   if "map" in thing.get("target", ()))
        self.ask(f"map.hero.use(map.find({way['id']}))", f"map.hero:use(map:find({way['id']}))")
        wait_until(lambda: self.ask("map.data.name", "map.data.name") == way["target"]["map"], "the map")
        arrival = self.shoot(*self.ask("map.hero.pixel", "{ map.hero:pixel() }"))
        self.assertGreater(len(arrival.getcolors(1 << 20)), 500)

    def play(self):
        self.publish()
        self.start()
        self.check_the_village()
        self.check_seams()
        self.check_changing_things()
        self.check_a_large_map()
        self.check_the_house()
        self.check_a_project()
