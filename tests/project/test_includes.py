"""The folders of src/ depend on each other only as docs/architecture.md says."""
import re
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2] / "src"

# What each folder builds on directly. It may also include whatever those may.
BUILDS_ON = {
    "base": {"<glib>", "<gio>"},
    "model": {"base"},
    "edit": {"model"},
    "render": {"model", "<cairo>", "<gdk-pixbuf>", "<pango>", "<png>"},
    "play": {"model"},
    "formats": {"render", "play", "<json-glib>", "<libxml>", "<compression>", "<libcsv>"},
    "export": {"formats"},
    "import": {"edit", "formats"},
    "tools": {"edit", "render"},
    "tables": {"edit", "formats"},
    "merge": {"edit", "formats"},
    "document": {"merge"},
    "project": {"document", "export"},
    "cli": {"project", "import"},
    "ui": {"project", "import", "tables", "tools", "<gtk>", "<libsoup>"},
}
LIBRARIES = {
    "<glib>": r"glib(\.h|/|-unix)",
    "<gio>": r"gio/|glib-object",
    "<cairo>": r"cairo",
    "<gdk-pixbuf>": r"gdk-pixbuf/",
    "<pango>": r"pango/",
    "<png>": r"png\.h",
    "<json-glib>": r"json-glib/",
    "<libxml>": r"libxml/",
    "<libcsv>": r"csv\.h",
    "<libsoup>": r"libsoup/",
    "<compression>": r"libdeflate|zlib|zstd",
    "<gtk>": r"gtk/|gdk/|gsk/|graphene",
}


def allowed(folder):
    return {folder}.union(*map(allowed, BUILDS_ON.get(folder, ())))


def faults(folder, text):
    """The includes in `text` that a file of `folder` may not have."""
    for bracket, header in re.findall(r'^\s*#\s*include\s*([<"])([^>"]+)', text, re.MULTILINE):
        needs = [library for library, pattern in LIBRARIES.items() if re.match(pattern, header)]
        if (SOURCE / header).exists() or (bracket == '"' and "/" in header):
            needs = [header.split("/")[0]]
        if ".." in header or not allowed(folder).issuperset(needs):
            yield header


class Includes(unittest.TestCase):
    def test_every_folder_is_in_the_table(self):
        self.assertEqual({path.name for path in SOURCE.iterdir() if path.is_dir()}, set(BUILDS_ON))

    def test_sources_keep_to_the_table(self):
        files = [path.relative_to(SOURCE) for path in SOURCE.rglob("*.[ch]")]
        self.assertGreater(len(files), 30)
        self.assertEqual([f"{file} includes {header}" for file in files
                          for header in faults(file.parts[0], (SOURCE / file).read_text("utf-8"))], [])

    def test_one_pool_serves_all_threads(self):
        starters = {str(path.relative_to(SOURCE)) for path in SOURCE.rglob("*.c") if re.search(
            r"\b(g_thread_(pool_|try_)?new|g_task_run_in_thread|pthread_create)", path.read_text("utf-8"))}
        # The command line's progress display only sleeps, for as long as the program runs.
        self.assertEqual(starters, {"base/parallel.c", "cli/ticker.c"})

    def test_forbidden_includes_are_noticed(self):
        for folder, line in [("base", '"model/map.h"'), ("tools", "<gtk/gtk.h>"), ("cli", "<gdk/gdk.h>"),
                             ("play", "<cairo.h>"), ("formats", '"edit/history/edit.h"'),
                             ("ui", '"cli/main.h"'),
                             ("model", "<edit/history/edit.h>"), ("edit", '"model/../render/art/art.h"')]:
            self.assertTrue(list(faults(folder, f"#include {line}")), f"{folder} may include {line}")
