"""The target `tiled` in the Tiled loaders of Phaser and Excalibur themselves."""
import base64
import io
import json
import shutil
from pathlib import Path

import numpy as np
from engines import EngineTest, needs_browser_and
from PIL import Image, ImageFilter

HERO = (255, 0, 255, 255)
HERO_SIZE = (16, 40)


class TiledLoaders(EngineTest):
    def look(self, x, y, zoom=1):
        url = self.browser.evaluate(f"game.look({x}, {y}, {zoom})")
        return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGBA")

    def seen_of_hero(self, cell):
        """The share of the hero that shows when it stands on `cell`."""
        self.browser.evaluate(f"game.stand({cell[0]}, {cell[1]})")
        picture = np.asarray(self.look(32 * (cell[0] - cell[1]), 16 * sum(cell)))
        return (picture == HERO).all(axis=2).sum() / np.prod(HERO_SIZE)

    def assert_no_seams(self, picture):
        """Nothing shows through where the picture is solid all around."""
        alpha = picture.getchannel("A")
        closed = alpha.filter(ImageFilter.MaxFilter(3)).filter(ImageFilter.MinFilter(9))
        solid = np.asarray(closed) == 255
        self.assertGreater(solid.mean(), 0.2)
        self.assertLessEqual((np.asarray(alpha)[solid] < 250).mean(), 0.001)

    def play(self, page):
        wanted = self.render()
        # The middle of the view must be a whole pixel.
        wanted = wanted.crop((0, 0, wanted.width // 2 * 2, wanted.height // 2 * 2))
        left, top = self.export()["picture"]["origin"]
        self.command("export", self.out, "--target=tiled")
        shutil.copytree(Path(__file__).with_name("tiled"), self.out, dirs_exist_ok=True)
        self.browser = self.open_page(page, wanted.size)
        self.browser.evaluate("game.start()")

        middle = wanted.width / 2 - left, wanted.height / 2 - top
        self.assert_same_picture(self.look(*middle), wanted)
        self.browser.evaluate("game.shrink(640, 480)")
        self.assert_no_seams(self.look(0.5, 300.5, 0.73))
        self.assert_no_seams(self.look(50.3, 350.3, 2.37))

        pie, na = self.behind_the_long_wall()
        self.assertEqual(self.seen_of_hero((pie, na)), 1)
        self.assertLess(self.seen_of_hero((pie, na - 2)), 0.8)

        walked = self.browser.evaluate(f"game.walk({json.dumps([pie, na])}, 'inn door')")
        self.assert_walked_round_the_wall(walked["cells"])
        self.assertEqual(walked["events"], ["enter_inn"])
        self.assertEqual(self.seen_of_hero(self.thing("inn door")["at"]), 1)

    @needs_browser_and("phaser")
    def test_phaser(self):
        self.play("phaser.html")

    @needs_browser_and("excalibur", "@excaliburjs/plugin-tiled")
    def test_excalibur(self):
        self.play("excalibur.html")
