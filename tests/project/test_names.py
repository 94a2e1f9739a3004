"""A name has one meaning: all headers of src/ compile together, those of the window too."""
import json
import shlex
import subprocess
import unittest

from harness.piena import BUILD, ROOT

SOURCE = ROOT / "src"


def compile_with_all_headers(more=""):
    """Returns the compiler's complaints. It is called as for the editor's main file."""
    entry = next(entry for entry in json.loads((BUILD / "compile_commands.json").read_text())
                 if entry["file"].endswith("src/ui/main.c"))
    words = shlex.split(entry["command"])
    text = "".join(f'#include "{path.relative_to(SOURCE)}"\n' for path in sorted(SOURCE.rglob("*.h")))
    done = subprocess.run([*words[:words.index("-MD")], "-fdiagnostics-color=never", "-fsyntax-only",
                           "-Werror", "-Wredundant-decls", "-x", "c", "-"],
                          input=text + more, cwd=entry["directory"], capture_output=True, text=True)
    return done.stderr or ("failed" if done.returncode else "")


class Names(unittest.TestCase):
    def test_all_headers_compile_together(self):
        complaints = compile_with_all_headers()
        self.assertFalse(bool(complaints), complaints)

    def test_a_second_meaning_is_noticed(self):
        self.assertIn("PienaCell", compile_with_all_headers("typedef struct { int x; } PienaCell;\n"))
