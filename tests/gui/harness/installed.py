"""The build, installed into a temporary folder."""
import json
import subprocess
import tempfile
from pathlib import Path

from .piena import BUILD


class Installation:
    """`prefix` holds bin/ and share/. `env` makes a desktop find them there, and nothing in the checkout."""

    def __init__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="piena-installed-")
        self.root = Path(self._folder.name)
        options = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
        self.prefix = self.moved(next(option["value"] for option in options if option["name"] == "prefix"))
        self.share = self.prefix / "share"
        # With --destdir, Meson leaves the caches to whoever unpacks the files.
        for command in (["meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", self.root],
                        ["glib-compile-schemas", self.share / "glib-2.0/schemas"],
                        ["update-mime-database", "-n", self.share / "mime"],
                        ["update-desktop-database", self.share / "applications"]):
            done = subprocess.run(command, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr
        self.env = {"PATH": f"{self.prefix}/bin:/usr/bin:/bin", "XDG_DATA_DIRS": f"{self.share}:/usr/share",
                    "PIENA_DATADIR": str(self.share / "piena"), "PIENA_LOCALEDIR": str(self.share / "locale"),
                    "GSETTINGS_SCHEMA_DIR": str(self.share / "glib-2.0/schemas")}

    def moved(self, path):
        """Where an absolute path of the real installation is in this one."""
        return self.root / Path(path).relative_to("/")

    def close(self):
        self._folder.cleanup()
