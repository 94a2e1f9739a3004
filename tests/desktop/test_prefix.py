"""An editor installed under a prefix of its own, which the desktop knows nothing of."""
import shutil
from pathlib import Path

from harness import GuiTest
from harness.installed import Installation


class OwnPrefix(GuiTest):
    def test_it_finds_its_settings_and_its_data(self):
        installation = Installation()
        self.addCleanup(installation.close)
        unset = ["-u", "GSETTINGS_SCHEMA_DIR", "-u", "PIENA_DATADIR", "-u", "PIENA_LOCALEDIR"]
        app = self.start(*unset, f"XDG_DATA_DIRS={self.without_piena()}", installation.prefix / "bin/piena",
                         "--sample", program="env")
        app.wait_for_map()
        self.assertIn("village.piena", app.title)

    def without_piena(self):
        """The system's data, but for the schema of a Piena that may be installed there."""
        share = self.home / "share"
        schemas = share / "glib-2.0/schemas"
        schemas.mkdir(parents=True)
        for name in "icons", "mime", "themes":
            (share / name).symlink_to(f"/usr/share/{name}")
        for path in Path("/usr/share/glib-2.0/schemas").glob("org.gtk.*.xml"):
            shutil.copy(path, schemas)
        self.desktop.run("glib-compile-schemas", schemas)
        return share
