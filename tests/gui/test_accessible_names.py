"""A screen reader has a name for whatever takes the keyboard, in the window and in each dialog."""
import contextlib
import re

from gi.repository import GLib

from harness import ROOT, GuiTest

# GTK calls a widget without a name after its class.
NAMELESS = re.compile(r"^((Gtk|Piena)[A-Z]\w+\s*)*$")
# A command whose label ends in an ellipsis opens a dialog.
DIALOGS = ["help", "preferences", "shortcuts", *(
    name for path in sorted((ROOT / "src/ui").rglob("*.c"))
    for name in re.findall(r'{ "([a-z-]+)",\s+N_ \("[^"]*…"', path.read_text(encoding="utf-8")))]
# These open a panel in the window instead.
PANELS = ["edit-elements"]
TOOLS = sorted(path.stem for path in (ROOT / "src/tools/kit").glob("*.c"))


def has_name(widget):
    """A row is read out by what it shows. Scrollers, notebooks and panes take keys but are no controls."""
    if not NAMELESS.match(widget.name) or widget.name == "GtkPaned" or widget.role == "group":
        return True
    if widget.name == "GtkListItemWidget" and widget.role == "widget":
        return has_name(widget.lineage[3])  # The face of a drop-down.
    is_row = widget.name == "GtkListItemWidget" or widget.role in ("list item", "tab")
    return is_row and any(not NAMELESS.match(part.name) for part in widget.walk())


class AccessibleNames(GuiTest):
    def setUp(self):
        super().setUp()
        self.nameless, self.seen = set(), set()

    def look(self, widget, place):
        """At the widget and all within it, but for what was seen before and the later rows of long lists."""
        with contextlib.suppress(GLib.Error):
            if widget._address not in self.seen and widget.has_state("focusable") and not has_name(widget):
                self.nameless.add(f"{place}: {widget.lineage[:4]}")
            self.seen.add(widget._address)
            children = widget.children
            if len(children) > 3 and children[0].name == "GtkListItemWidget":
                children = children[:3]
            for child in children:
                self.look(child, place)

    def test_the_window(self):
        app = self.start()
        window = app._toplevels()[0]
        self.look(window, "start page")
        app.action("app.open-sample")
        app.wait_until(lambda: app.is_enabled("zoom-in"))
        self.look(window, "map")
        options = app.find("Random").lineage[-3]
        for tool in TOOLS:
            app.action("tool", tool)
            self.look(options, tool)
        app.action("play")
        self.look(window, "play")
        self.assertGreater(len(self.seen), 200)
        self.assertEqual(sorted(self.nameless), [])

    def test_the_dialogs(self):
        app = self.start(self.copy_sample())
        app.action("select-all")
        opened = 0
        for name in filter(app.is_enabled, DIALOGS):
            app.action(name)
            if name in PANELS:
                self.look(app._toplevels()[0], name)
                continue
            app.wait_until(lambda: len(app._toplevels()) > 1 and len(self.desktop.windows()) > 1, name)
            dialog = app._toplevels()[0]
            # The others are file choosers, which are GTK's own or the desktop's.
            if dialog.role == "dialog" or name == "help":
                self.look(dialog, name)
                opened += 1
            self.desktop.run("wmctrl", "-ic", [*self.desktop.windows()][-1])
            app.wait_for_dialogs_to_close()
        self.assertGreater(opened, 10)
        self.assertEqual(sorted(self.nameless), [])
