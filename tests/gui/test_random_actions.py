"""Seeded random use of the real window: mouse, keys, every action, and whatever dialogs that opens.
Meanwhile another program rewrites the art and the map, also while the map is being exported.

PIENA_RANDOM_ACTIONS and PIENA_RANDOM_SEED set the length and the seed. The seed fixes the dice; what they hit
also depends on how quickly windows open, so a failure lists the last steps.
"""
import collections
import contextlib
import json
import os
import random
import re
import shutil
import sys

from gi.repository import GLib
from PIL import Image

from harness import ROOT, GuiTest, Piena
from harness.widgets import call

COUNT = int(os.environ.get("PIENA_RANDOM_ACTIONS", 300))
SEED = int(os.environ.get("PIENA_RANDOM_SEED", 1))

TOOLS = sorted(path.stem for path in (ROOT / "src/tools/kit").glob("*.c"))
MOVES = "Up Down Left Right Return Escape Tab shift+Tab space Home End Page_Up Page_Down Delete BackSpace"
FIELD_KEYS = [*MOVES.split(), *"0123456789", "minus", "a", "less", "ampersand", "ctrl+a", "Tab", "Tab"]
KEYS = [*FIELD_KEYS, *"bcdefhijklmnopqrstuwxyz", *(f"shift+{key}" for key in "pujzlstw"),
        *(f"ctrl+{key}" for key in "zzzzyxcvvdm"), "bracketleft", "bracketright", "F2", "F10", "Menu"]
# They leave little to work on, so they come up less often.
RARE = re.compile("close|quit|new$|revert|reload|show-panels")
UNDER_DIALOGS = ["close", "undo", "undo", "redo", "next-tab", "remove-layer", "open-sample"]


class Editor(Piena):
    """GTK 4.8 gives one warning in any program, when a press opens a menu and the mouse moves away."""

    @property
    def log(self):
        return re.sub(".*Gtk-WARNING .* Broken accounting of active state.*", "", super().log)


class RandomActions(GuiTest):
    def setUp(self):
        super().setUp()
        self.dice = random.Random(SEED)
        self.steps = collections.deque(maxlen=25)
        self.tried = collections.Counter()
        self.holds_button = False
        # Whatever gets saved or launched stays on this desktop.
        self.data = shutil.copytree(ROOT / "data", self.home / "data")
        self.map = self.copy_sample()
        # With settings of its own, a map is exported without a dialog.
        self.map.write_text(json.dumps({**json.loads(self.map.read_text()), "export": {"folder": "out"}}))
        self.originals = {path: path.read_bytes() for path in sorted(self.map.parent.rglob("*.png"))}
        self.original_map = self.map.read_text()
        launchers = self.home / ".local/share/applications"
        launchers.mkdir(parents=True)
        (launchers / "nothing.desktop").write_text(
            "[Desktop Entry]\nType=Application\nName=-\nExec=true %u\n")
        (self.home / ".config/mimeapps.list").write_text("[Default Applications]\n" + "".join(
            f"{kind}=nothing.desktop\n"
            for kind in ("x-scheme-handler/http", "x-scheme-handler/https", "text/html", "inode/directory")))

    def launch(self):
        self.app = Editor(self.map, desktop=self.desktop, env={
            "PIENA_DATADIR": str(self.data), "G_SLICE": "always-malloc", "G_DEBUG": "fatal-criticals",
            "MALLOC_PERTURB_": "165"})
        self.addCleanup(self.app.kill)
        self.app.wait_until(lambda: "village" in self.app.title, "the map")
        self.desktop.run("wmctrl", "-ir", self.app.window, "-b", "add,maximized_vert,maximized_horz")
        self.dialog, self.patience = None, 0

    def send(self, *words):
        self.steps.append(" ".join(map(str, words)))
        self.desktop.run("xdotool", *words)

    def spot(self, box):
        x, y, width, height = box
        # Clear of the edges, which resize, and of a title bar's buttons.
        return "mousemove", int(x + 6 + self.dice.random() * (width - 12)), \
            int(y + 6 + self.dice.random() * (height - 12))

    def use_mouse(self, box):
        dice = self.dice
        if self.holds_button:
            self.holds_button = False
            return self.send(*self.spot(box), "sleep", 0.02, "mouseup", 1)
        held = dice.choice([None] * 5 + ["shift", "ctrl"])
        button = dice.choice([1] * 8 + [2, 3, 3])
        drag = ["mousedown", button, *self.spot(box), "sleep", 0.02, *self.spot(box), "mouseup", button]
        gesture = dice.choice([["click", "--delay", 0, button]] * 6 + [drag] * 4 + [
            ["click", "--repeat", 2, "--delay", 10, 1], ["mousedown", 1], [],
            ["click", "--repeat", 3, "--delay", 5, dice.choice([4, 5])]])
        self.holds_button = gesture == ["mousedown", 1]
        self.send(*self.spot(box), *(["keydown", held] if held else []), *gesture,
                  *(["keyup", held] if held else []))

    def actions(self):
        return call(self.desktop.bus, self.app.id, "/org/piena/Piena/window/1", "org.gtk.Actions.DescribeAll")

    def ping(self):
        return call(self.desktop.bus, self.app.id, "/org/piena/Piena", "org.gtk.Actions.List")

    def answers(self):
        with contextlib.suppress(GLib.Error):
            return self.ping()

    def use_action(self):
        """The least tried come first, so that a short run gets round."""
        parameters = {"tool": self.dice.choice(TOOLS), "open-file": self.map.as_uri(),
                      "walk": self.dice.choice(["blocked", "open"])}
        # A game's own window would take the keys that are meant for the editor.
        enabled = [name for name, (is_enabled, takes, _) in sorted(self.actions().items())
                   if is_enabled and (not takes or name in parameters) and name != "run-in-engine"]
        name = min(self.dice.sample(enabled, min(len(enabled), 6)), key=self.tried.__getitem__)
        if self.dice.random() < 0.25 and "tool" in enabled:
            name = "tool"
        elif "undo" not in enabled and "zoom-in" not in enabled:
            name = "open-file"
        self.tried[name] += 5 if RARE.search(name) else 1
        self.activate(name, parameters.get(name))

    def activate(self, name, parameter=None):
        self.steps.append(f"win.{name} {parameter or ''}")
        call(self.desktop.bus, self.app.id, "/org/piena/Piena/window/1", "org.gtk.Actions.Activate",
             "sava{sv}", name, [GLib.Variant("s", parameter)] if parameter else [], {})

    def rewrite_art(self):
        """A picture gets another size, is cut off, goes, or is as it was."""
        path = self.dice.choice(list(self.originals))
        how = self.dice.choice(["resize", "resize", "restore", "restore", "cut", "remove"])
        self.steps.append(f"{how} {path.name}")
        if how == "resize":
            size = self.dice.randint(1, 300), self.dice.randint(1, 300)
            Image.new("RGBA", size, (self.dice.randrange(256), 90, 160, 255)).save(path)
        elif how == "remove":
            path.unlink(missing_ok=True)
        else:
            path.write_bytes(self.originals[path][:200 if how == "cut" else None])

    def rewrite_map(self):
        """As another editor or a checkout would, with a layer or some objects fewer."""
        contents = json.loads(self.original_map)
        layer = self.dice.choice(contents["layers"])
        how = self.dice.choice(["touch", "rename", "thin", "drop"])
        self.steps.append(f"{how} {layer['name']} in the file")
        if how == "touch":
            return self.map.touch()
        if how == "drop":
            contents["layers"].remove(layer)
        elif how == "thin" and "objects" in layer:
            del layer["objects"][::2]
        else:
            layer["name"] += "!"
        self.map.with_suffix(".new").write_text(json.dumps(contents))
        self.map.with_suffix(".new").replace(self.map)

    def export_while_art_changes(self):
        """Nothing waits for the export, so the next steps fall into it too."""
        for path, original in self.originals.items():
            if not path.exists() or path.read_bytes() != original:
                path.write_bytes(original)
        if self.actions()["export-again"][0]:
            self.activate("export-again")
        for _ in range(3):
            self.rewrite_art()

    def use_window(self):
        roll = self.dice.random()
        if roll < 0.02:
            self.export_while_art_changes()
        elif roll < 0.25:
            self.use_action()
        elif roll < 0.5:
            self.send("key", self.dice.choice(KEYS))
        else:
            self.use_mouse((270, 140, 720, 520) if roll < 0.8 else (0, 22, 1280, 698))

    def is_file_chooser(self, title):
        """Random keys could lead one to files that are not the test's."""
        top = self.app._toplevels()[0]
        return top.name not in (title, "") or (top.role == "widget" and title != "Piena Manual")

    def use_dialog(self, window, title):
        if self.holds_button:
            self.holds_button = False
            self.send("mouseup", 1)
        if window != self.dialog:
            self.patience = 0 if self.is_file_chooser(title) else self.dice.choice([0, 2, 2, 5, 10, 30])
            self.dialog = window
            self.steps.append(f"in {title!r}")
            self.desktop.run("wmctrl", "-ia", window, check=False)
        self.patience -= 1
        if self.patience < -1:
            self.steps.append("close")
            self.desktop.run("wmctrl", "-ic", window, check=False)
        elif self.patience < 0:
            self.send("key", "Escape")
        elif self.patience == 0:
            self.send("key", "Return")
        elif self.dice.random() < 0.1:
            # Actions also come from other programs, which a modal dialog does not hold back.
            self.activate(self.dice.choice(UNDER_DIALOGS))
        elif self.dice.random() < 0.5:
            self.send("key", self.dice.choice([key for key in FIELD_KEYS if key != "Escape"]))
        else:
            # The dialog may have closed meanwhile.
            with contextlib.suppress(AssertionError):
                self.use_mouse(self.desktop.geometry(window))

    def step(self):
        if self.app.process.poll() == 0:
            self.app.check()
            self.launch()
        dialogs = [item for item in self.desktop.windows().items() if item[0] != self.app.window]
        roll = self.dice.random()
        if roll < 0.05:
            (self.rewrite_art if roll < 0.03 else self.rewrite_map)()
        try:
            if dialogs:
                self.use_dialog(*dialogs[-1])
            else:
                self.use_window()
            self.ping()
        except (GLib.Error, IndexError):
            # A dialog has just closed or the editor has quit; otherwise it hangs, and this fails.
            self.app.wait_until(lambda: self.app.process.poll() is not None or self.answers(), "an answer")
        self.app.check()

    def test_exports_outlast_changes_from_outside(self):
        self.launch()
        self.app.action("export-again")
        self.app.wait_until((self.map.parent / "out/map.json").exists, "an export without a dialog")
        for _ in range(12):
            self.app.wait_until(lambda: self.app.is_enabled("export-again"), "the last export to end")
            self.export_while_art_changes()
            self.rewrite_map()
        self.app.wait_until(lambda: self.app.is_enabled("export-again"), "the last export to end")
        self.assertIn("layers", json.loads((self.map.parent / "out/map.json").read_text()))
        self.assertEqual([path.name for path in self.map.parent.glob("out/**/.*")], [])

    def test_the_window_never_complains(self):
        self.launch()
        for number in range(COUNT):
            if number % 500 == 0:
                print(f"# step {number}", flush=True)
            try:
                self.step()
            except AssertionError as error:
                steps = "\n".join(self.steps)
                raise AssertionError(f"Step {number} of seed {SEED}, after:\n{steps}") from error
        self.assertGreater(len(self.tried), min(COUNT // 20, 40), "The run was stuck.")
        if "PIENA_RANDOM_ACTIONS" in os.environ and self.app.process.poll() is None:
            print("Never activated by name:", *sorted(set(self.actions()) - set(self.tried)), file=sys.stderr)
