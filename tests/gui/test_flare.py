"""Flare's maps in the window."""
import re
import shutil

from harness import ROOT, GuiTest
from PIL import Image


class FlareMaps(GuiTest):
    def test_a_map_is_walked_to_the_next_and_saved_in_its_own_format(self):
        mods = shutil.copytree(ROOT / "tests/data/flare", self.home / "mods")
        for name in ("base/images/ground.png", "base/images/smith.png", "town/images/trees.png"):
            (mods / name).parent.mkdir(exist_ok=True)
            Image.new("RGB", (100, 100), "green").save(mods / name)
        path = mods / "town/maps/square.txt"
        original = path.read_text()
        app = self.open(path)
        app.cell_size = (32, 16)

        app.key("F5")
        app.find("Stop")
        app.click(app.cell(3, 2))
        app.find(re.compile("^Teleported by “to the cave”"))
        app.key("Left", "Up")
        app.find(re.compile("^Teleported by “teleport"))
        app.key("Escape")
        app.wait_until(lambda: not app.exists("Stop"))

        app.key("s")
        app.click(app.cell(2, 0))
        app.key("Delete", "ctrl+s")
        app.wait_until(lambda: path.read_text() != original)
        self.assertEqual(path.read_text(), re.sub(r"\[enemy][^[]*", "", original))
