"""The target "love": its example, in LÖVE."""
import json
import shutil
import unittest
from pathlib import Path

import loaders
from harness import Desktop, wait_until
from PIL import Image

LOVE = shutil.which("love")


@unittest.skipUnless(LOVE, "LÖVE is not installed")
class Love(loaders.PlayThrough):
    TARGET = "love"

    def start(self):
        # That the later exports leave the probe in the example is part of the test.
        shutil.copy(Path(__file__).with_name("love-probe.lua"), self.out)
        with open(self.out / "main.lua", "a") as main:
            main.write('love.filesystem.load("love-probe.lua")(view)\n')
        self.desktop = Desktop(screen=(1000, 800))
        self.addCleanup(self.desktop.close)
        with open(self.folder / "log", "w") as log:
            self.process = self.desktop.spawn(LOVE, self.out, stdout=log, stderr=log,
                                              env={"PROBE": str(self.folder), "ALSOFT_DRIVERS": "null"})
        wait_until(lambda: self.ask("", "love.window.hasFocus()"), "the window")

    def ask(self, javascript, lua):
        def answered():
            self.assertFalse(error.exists() and error.read_text())
            self.assertNotIn("Error", (self.folder / "log").read_text())
            return answer.exists()

        answer, error = self.folder / "answer", self.folder / "error"
        answer.unlink(missing_ok=True)
        (self.folder / "asking").write_text(lua)
        (self.folder / "asking").rename(self.folder / "question")
        wait_until(answered, lua)
        return json.loads(answer.read_text())

    def shoot(self, x, y, zoom=1, grey=0):
        self.ask("", f"shoot({x}, {y}, {zoom}, {grey})")
        return Image.frombytes("RGBA", loaders.SIZE, (self.folder / "picture").read_bytes()).convert("RGB")

    def click(self, x, y):
        window = self.desktop.run("xdotool", "getactivewindow")
        self.desktop.run("xdotool", "mousemove", "--window", window, x, y, "click", 1)

    def hold(self, *keys):
        # Alone, the first key would start a step of its own.
        self.ask("", "rawset(view, 'controls', false) and 0")
        self.desktop.run("xdotool", "keydown", *keys)
        wait_until(lambda: all(self.ask("", f"love.keyboard.isDown('{key.lower()}')") for key in keys))
        self.ask("", "rawset(view, 'controls', true) and 0")

    def release(self, *keys):
        self.ask("", "rawset(view, 'controls', false) and 0")
        self.desktop.run("xdotool", "keyup", *keys)

    def test_the_example_plays_the_sample_and_follows_each_export(self):
        self.play()
