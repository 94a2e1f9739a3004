"""Headless Chromium, driven through the DevTools protocol on a pair of pipes."""
import base64
import io
import json
import os
import shutil
import subprocess
import tempfile

from harness import wait_until
from PIL import Image

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage",
         "--force-color-profile=srgb", "--remote-debugging-pipe"]
SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]


class Browser:
    def __init__(self, webgl=False):
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = [*FLAGS, f"--user-data-dir={self._profile.name}"]
        if webgl:
            flags += SOFTWARE_WEBGL
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        # Chromium reads its commands from descriptor 3 and answers on 4.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", CHROMIUM, *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self._received, self._count, self._session = b"", 0, {}
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", flatten=True, **target)
        self.send("Runtime.enable")

    def send(self, method, **parameters):
        """Returns the answer. An exception in the page fails."""
        self._count += 1
        command = {"id": self._count, "method": method, "params": parameters, **self._session}
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        self._process.stdin.flush()
        while True:
            while b"\0" not in self._received:
                more = self._process.stdout.read1(1 << 20)
                assert more, "Chromium has ended"
                self._received += more
            text, self._received = self._received.split(b"\0", 1)
            message = json.loads(text)
            assert "error" not in message and message.get("method") != "Runtime.exceptionThrown", message
            if message.get("id") == self._count:
                return message["result"]

    def evaluate(self, script):
        answer = self.send("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def open(self, page, size):
        """`page` is a path or a URL."""
        url = page if isinstance(page, str) else page.as_uri()
        self.send("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1], deviceScaleFactor=1,
                  mobile=False)
        self.send("Page.navigate", url=url)
        loaded = "document.readyState == 'complete' && location.href"
        wait_until(lambda: self.evaluate(loaded) == url)

    def click(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def screenshot(self):
        answer = self.send("Page.captureScreenshot", optimizeForSpeed=True)
        return Image.open(io.BytesIO(base64.b64decode(answer["data"]))).convert("RGB")

    def close(self):
        self._process.stdin.close()
        self._process.terminate()
        self._process.wait()
        self._process.stdout.close()
        self._profile.cleanup()
