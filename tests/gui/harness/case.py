"""The base class of GUI tests."""
import unittest

from .desktop import Desktop
from .piena import BUILD, Piena, copy_sample


class GuiTest(unittest.TestCase):
    """Each test has a desktop of its own, made from `desktop_options`, with the home folder `self.home`.

    A test fails if the editor warns or crashes. A failed test leaves a screenshot in the build folder.
    """

    desktop_options = {}

    def setUp(self):
        self.desktop = Desktop(**self.desktop_options)
        self.addCleanup(self.desktop.close)
        self.home = self.desktop.home

    def start(self, *arguments, **options):
        app = Piena(*arguments, desktop=self.desktop, **options)
        self.addCleanup(app.close)
        return app

    def open(self, path):
        """Starts the editor on a map, and waits until that shows."""
        app = self.start(path)
        app.wait_for_map()
        return app

    def copy_sample(self):
        return copy_sample(self.home / "village")

    def keep_evidence(self):
        """The test runner calls this when the test has failed, before it is cleaned up."""
        path = BUILD / "meson-logs" / f"{self.id()}.png"
        self.desktop.screenshot(path)
        return f"The screen is in {path}"
