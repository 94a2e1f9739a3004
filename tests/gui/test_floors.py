"""Walking through a building, and the lever of the RPG job."""
import json

from harness import cli
from harness.house import BOARDS, CARPET, FLAGS, ROOF, SHUT, STOREY, WALL, write_house
from jobs import CountingPiena, JobTest


class Floors(JobTest):
    def open(self, path):
        self.app = CountingPiena(path, desktop=self.desktop)
        self.addCleanup(self.app.close)
        self.app.wait_for_map()
        return self.app

    def test_a_lever_that_opens_a_door_takes_4_steps(self):
        path = write_house(self.home)
        content = json.loads(path.read_text())
        content["layers"] = [layer for layer in content["layers"] if layer["level"] == 0]
        things = content["layers"][1]["objects"]
        door = next(thing for thing in things if thing["at"] == [7, 4])
        things.append({"id": 1, "name": "mat", "at": [5.5, 5.5], "events": {"enter": "welcome"}})
        path.write_text(json.dumps(content))
        app = self.open(path)

        def lever():
            app.click("lever")
            app.click(app.cell(10, 8))
            app.click("Pick “Opens” on the map")
            app.click(app.cell(7.5, 4, z=2))

        self.assertEqual(self.do_parts(lever), [4])
        app.key("ctrl+s")
        saved = self.wait_until_saved(path)["layers"][1]["objects"]
        self.assertEqual(saved[-1]["properties"], {"opens": {"type": "object", "value": door["id"]}})
        cli("check", path)
        cli("path", path, "--from=10,4", "--to=5,5", status=1)

    def test_the_house_opens_storey_by_storey(self):
        app = self.open(write_house(self.home))
        overlay = app.canvas.lineage[2]

        def shows(colour, *place):
            app.wait_until(lambda: app.colour(app.cell(*place)) == colour, f"{colour} at {place}")
            self.picture("house-{}-{}-{}".format(*place))

        def go(place, message):
            app.wait_for_map()
            app.click(app.cell(*place))
            app.find(message, role="label", within=overlay)
            app.move((0, 0))

        app.key("F5")
        app.wait_until(lambda: app.state("play"))
        shows(ROOF, 4, 4, 2 * STOREY)
        shows(SHUT, 7.5, 4, 2)
        go((7.5, 4, 2), "Arrived at “door”")
        shows(BOARDS, 5, 3, 0)
        self.assertNotEqual(app.colour(app.cell(5, 7.5, 3)), WALL)

        go((2, 4, 1), "Arrived at (2, 2)")
        shows(CARPET, 3, 2, STOREY)
        go((5.5, 6, STOREY + 0.3), "“gate” is locked")
        go((2, 2.7, 3.6), "Arrived at (2, 5)")
        go((4, 2.7, -0.4), "Arrived at (4, 5)")
        shows(FLAGS, 5, 2, -STOREY)
        go((6, 5, 0.5 - STOREY), "“gate” opens")
