"""What the tests that run an export in a real engine share."""
import functools
import http.server
import sys
import threading
import unittest

import numpy as np
from harness import ROOT
from harness.flare import differences

sys.path.append(str(ROOT / "tests/export"))
from browser import CHROMIUM, Browser  # noqa: E402
from bundles import ExportTest  # noqa: E402

NODE_MODULES = ROOT / "_build-npm/node_modules"


def needs_browser_and(*packages):
    """Skips a test unless Chromium and these packages of package.json are installed."""
    missing = [name for name in packages if not (NODE_MODULES / name).is_dir()]
    missing += [] if CHROMIUM else ["Chromium"]
    return unittest.skipIf(missing, f"not installed: {', '.join(missing)}")


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


class EngineTest(ExportTest):
    """Works on a copy of the sample, as ExportTest does, and exports it to `self.out`."""

    def thing(self, name):
        """The object of that name in the map's own file."""
        return next(thing for layer in self.map["layers"] for thing in layer.get("objects", ())
                    if thing.get("name") == name)

    def open_page(self, page, size):
        """Serves `self.out`, with the npm packages under node_modules/, and returns a Browser with WebGL that
        shows its file `page`."""
        (self.out / "node_modules").symlink_to(NODE_MODULES)
        handler = functools.partial(QuietHandler, directory=self.out)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        browser = Browser(webgl=True)
        self.addCleanup(browser.close)
        browser.open(f"http://127.0.0.1:{server.server_port}/{page}", size)
        return browser

    def assert_same_picture(self, got, wanted, tolerance=4, share=0):
        """Compares two PIL images as they look on black. At most `share` of the pixels may differ by more
        than `tolerance`."""
        self.assertEqual(got.size, wanted.size)
        self.assertIsNotNone(wanted.getbbox(), "the picture is empty")
        wrong = np.argwhere(differences(got, wanted) > tolerance)
        self.assertLessEqual(len(wrong), share * got.width * got.height,
                             f"pixels differ, the first at {wrong[:1, ::-1]}")

    def behind_the_long_wall(self):
        """The cell from which the straight way to the inn's door is barred."""
        pie, na = self.thing("long wall")["at"]
        return pie + 3, na + 1

    def assert_walked_round_the_wall(self, visited):
        """`visited` lists the cells that a character stood on, from behind_the_long_wall() on."""
        visited, (pie, na) = [tuple(cell) for cell in visited], self.thing("long wall")["at"]
        self.assertEqual(visited[0], self.behind_the_long_wall())
        self.assertIn(tuple(self.thing("inn door")["at"]), visited)
        self.assertFalse({(pie + i, na) for i in range(5)} & set(visited), "went through the wall")
        self.assertLessEqual(np.abs(np.diff(visited, axis=0)).max(), 1, "skipped a cell")
