"""A private desktop: home folder, X server, window manager and session bus. Any number can run at once."""
import contextlib
import io
import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from gi.repository import Gio
from PIL import Image

from .waiting import TIMEOUT, wait_until

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("PIENA_BUILD_DIR", ROOT / "_build")).resolve()
INHERITED = ("PATH", "ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS", "LD_LIBRARY_PATH", "XDG_DATA_DIRS")


def connect(address):
    flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
    return Gio.DBusConnection.new_for_address_sync(address, flags, None, None)


class Desktop:
    """`screen` is in logical pixels; `language` is a locale such as "zh_CN"; `theme` is "light" or "dark"."""

    def __init__(self, screen=(1280, 720), scale=1, theme="light", language=None, env=None):
        self.scale = scale
        self.folder = Path(tempfile.mkdtemp(prefix="piena-gui-"))
        self.home = self.folder / "home"
        self.home.mkdir()
        (self.folder / "run").mkdir(mode=0o700)
        self.env = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self.env.update(HOME=str(self.home), XDG_RUNTIME_DIR=str(self.folder / "run"), LANG="C.UTF-8",
                        GDK_BACKEND="x11", GDK_SCALE=str(scale), GSK_RENDERER="cairo",
                        GSETTINGS_BACKEND="keyfile", GIO_USE_VFS="local")
        self._processes = []
        try:
            self._write_gtk_settings(theme)
            if language:
                self._make_locale(language)
            self.env.update(env or {})
            self._start(screen)
        except BaseException:
            self.close()
            raise

    def _write_gtk_settings(self, theme):
        folder = self.home / ".config" / "gtk-4.0"
        folder.mkdir(parents=True)
        (folder / "settings.ini").write_text(
            "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\n"
            f"gtk-application-prefer-dark-theme={int(theme == 'dark')}\n")

    def _make_locale(self, language):
        """Compiling one takes seconds, so the build folder keeps it."""
        name, locales = f"{language}.UTF-8", BUILD / "tests/locales"
        if not (locales / name).exists():
            locales.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=locales) as scratch:
                subprocess.run(["localedef", "-i", language, "-f", "UTF-8", Path(scratch, name)], check=True)
                # Another test may have been faster.
                with contextlib.suppress(OSError):
                    Path(scratch, name).rename(locales / name)
        self.env.update(LOCPATH=str(locales), LANG=name)

    def _start(self, screen):
        size = "x".join(str(side * self.scale) for side in screen)
        self.env["DISPLAY"] = ":" + self._first_line(
            "Xvfb", "-displayfd", "1", "-screen", "0", size + "x24", "-noreset", "-nolisten", "tcp")
        self.env["DBUS_SESSION_BUS_ADDRESS"] = self._first_line(
            "dbus-daemon", "--session", "--nofork", "--print-address=1")
        self.spawn("openbox")
        self.bus = connect(self.env["DBUS_SESSION_BUS_ADDRESS"])
        wait_until(lambda: self.run("wmctrl", "-m", check=False), "the window manager")

    def _first_line(self, *command):
        with self.spawn(*command, stdout=subprocess.PIPE).stdout as output:
            line = output.readline().decode().strip()
        assert line, f"{command[0]} did not start"
        return line

    def spawn(self, *command, env=None, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        """Starts a program that ends with the desktop, even if this process is killed."""
        process = subprocess.Popen(
            ["setpriv", "--pdeathsig", "TERM", *map(str, command)], env={**self.env, **(env or {})},
            cwd=self.home, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr, start_new_session=True)
        self._processes.append(process)
        return process

    def run(self, *command, check=True):
        """Runs a program to its end and returns what it printed."""
        done = subprocess.run(list(map(str, command)), env=self.env, cwd=self.home, capture_output=True,
                              text=True, timeout=TIMEOUT)
        assert done.returncode == 0 or not check, f"{command} failed: {done.stderr}"
        return done.stdout.strip()

    def windows(self):
        """The titles of the top-level windows by their ids, oldest first."""
        lines = [line.split(None, 3) for line in self.run("wmctrl", "-l", check=False).splitlines()]
        return {int(line[0], 16): line[3] if len(line) > 3 else "" for line in lines}

    def active_window(self):
        return int(self.run("xdotool", "getactivewindow", check=False) or 0)

    def geometry(self, window):
        """x, y, width and height on the screen, in logical pixels."""
        text = self.run("xwininfo", "-id", window)
        return tuple(int(re.search(rf"{name}: +(-?\d+)", text)[1]) / self.scale
                     for name in ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"))

    def set_clipboard(self, text):
        source = self.folder / "clipboard"
        source.write_text(text, encoding="utf-8")
        self.spawn("xclip", "-quiet", "-selection", "clipboard", source)
        wait_until(lambda: self.get_clipboard() == text.strip(), "the clipboard")

    def get_clipboard(self):
        return self.run("xclip", "-out", "-selection", "clipboard", check=False)

    def screenshot(self, path=None):
        """The whole screen as a PIL image, which is also saved if there is a `path`."""
        data = subprocess.check_output(["import", "-silent", "-window", "root", "-depth", "8", "ppm:-"],
                                       env=self.env)
        image = Image.open(io.BytesIO(data))
        if path:
            image.save(path)
        return image

    def close(self):
        for process in reversed(self._processes):
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(5)
                process.kill()
                process.wait()
        self._processes = []
        shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()
