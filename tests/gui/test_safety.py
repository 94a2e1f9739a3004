"""Work is not lost: crashes, changes from outside, failed saves and logging out."""
import json
import re
import threading

from gi.repository import Gio, GLib
from harness import GuiTest, cli

SESSION_MANAGER = """<node><interface name="org.gnome.SessionManager">
  <method name="RegisterClient"><arg type="s"/><arg type="s"/><arg type="o" direction="out"/></method>
  <method name="Inhibit"><arg type="s"/><arg type="u"/><arg type="s"/><arg type="u"/>
    <arg type="u" direction="out"/></method>
  <method name="Uninhibit"><arg type="u"/></method>
</interface></node>"""


def count_new_layers(path):
    """How many more layers it has than the sample."""
    return len(cli("info", path, "--json")["layers"]) - 7


def rename_ground(path, name):
    contents = json.loads(path.read_text())
    contents["layers"][0]["name"] = name
    path.write_text(json.dumps(contents, indent=1))


def button(label):
    return re.compile(f"(^| )_?{label}$")


class Safety(GuiTest):
    def edit(self, app):
        app.action("duplicate-layer")
        app.wait_until(lambda: app.is_enabled("undo"))

    def drafts(self):
        return list(self.home.glob(".local/share/piena/drafts/*/about.ini"))

    def test_work_is_recovered_after_a_kill(self):
        path = self.copy_sample()
        app = self.open(path)
        self.edit(app)
        app.action("new")
        app.wait_for_window("New Map")
        app.key("Return")
        app.wait_until(lambda: "Untitled" in app.title)
        self.edit(app)
        app.wait_until(lambda: len(self.drafts()) == 2)
        app.kill()

        app = self.start(path)
        app.find(re.compile("Recover the unsaved changes to “Untitled”"))
        app.click(button("Discard"))
        app.find(re.compile("Recover the unsaved changes to “village.piena”"))
        app.click(button("Recover"))
        app.wait_until(lambda: app.title.startswith("• village.piena"))
        self.assertEqual((count_new_layers(path), len(self.drafts())), (0, 1))
        app.action("save")
        app.wait_until(lambda: count_new_layers(path) == 1 and not self.drafts())

    def test_a_draft_that_cannot_be_written_and_a_failed_save_are_said(self):
        (self.home / ".local/share").mkdir(parents=True, exist_ok=True)
        (self.home / ".local/share/piena").write_text("in the way")
        path = self.copy_sample()
        path.chmod(0o444)
        app = self.open(path)
        self.edit(app)
        app.find(re.compile("No draft can be kept.*piena/drafts"))
        app.action("save")
        app.find(re.compile("It is read-only"))
        app.click(button("Cancel"))
        app.wait_for_dialogs_to_close()
        path.chmod(0o644)
        app.action("save")
        app.wait_until(lambda: count_new_layers(path) == 1
                       and not app.exists(re.compile("No draft can be kept")))

    def test_a_map_is_neither_reloaded_nor_left_under_a_dialog(self):
        path = self.copy_sample().rename(self.home / "village/own.piena")
        app = self.open(path)
        app.key("ctrl+l")
        app.wait_for_window("Go to Cell")
        rename_ground(path, "Pulled")
        app.find(button("Reload"))
        app.action("open-sample")
        app.find("village.piena", role="label")
        app.key("Return")
        app.wait_for_dialogs_to_close()
        self.assertIn("own.piena", app.title)
        app.click(button("Reload"))
        app.find("Pulled")

    def test_an_outside_change_reloads_or_else_asks(self):
        path = self.copy_sample()
        app = self.open(path)
        rename_ground(path, "Pulled")
        app.find("Pulled")

        self.edit(app)
        rename_ground(path, "Theirs")
        app.find(re.compile("changed outside Piena, and this map has unsaved changes"))
        app.action("save")
        app.find(re.compile("would overwrite changes"))
        app.click(button("Cancel"))
        app.wait_for_dialogs_to_close()
        self.assertEqual(count_new_layers(path), 0)
        app.click(button("Reload"))
        app.click(button("Revert"))
        app.find("Theirs")
        app.wait_until(lambda: not app.exists(button("Reload")))

        path.write_text("{\n<<<<<<< HEAD\n")
        app.find(re.compile("village.piena:2: This line is a conflict marker"))
        self.assertTrue(app.exists("Theirs"))

    def test_a_reload_can_be_undone_and_the_same_bytes_are_none(self):
        path = self.copy_sample()
        app = self.open(path)
        self.edit(app)
        app.action("save")
        app.wait_until(lambda: not app.title.startswith("•"))
        path.touch()
        path.write_bytes(path.read_bytes())
        rename_ground(path, "Pulled")
        app.find("Pulled", role="list item")
        self.assertFalse(app.title.startswith("•"))

        app.action("undo")
        app.find("Ground", role="list item")
        app.wait_until(lambda: app.title.startswith("•"))
        app.action("undo")
        app.wait_until(lambda: not app.is_enabled("undo"))
        app.action("save")
        app.wait_until(lambda: count_new_layers(path) == 0)

    def test_revert_can_be_undone(self):
        path = self.copy_sample()
        app = self.open(path)
        self.edit(app)
        app.action("revert")
        app.click(button("Revert"))
        app.wait_until(lambda: not app.title.startswith("•"))
        app.action("undo")
        app.action("save")
        app.wait_until(lambda: count_new_layers(path) == 1)

    def test_unsaved_work_holds_up_logging_out(self):
        inhibitors = []

        def answer(connection, sender, path, interface, method, arguments, invocation):
            if method == "Inhibit":
                inhibitors.append(arguments.unpack()[2:])
            if method == "Uninhibit":
                inhibitors.pop()
            invocation.return_value({"RegisterClient": GLib.Variant("(o)", ["/client"]),
                                     "Inhibit": GLib.Variant("(u)", [7])}.get(method))

        # The editor waits for the answers, so they come from a thread.
        loop = GLib.MainLoop()
        self.desktop.bus.register_object("/org/gnome/SessionManager",
                                         Gio.DBusNodeInfo.new_for_xml(SESSION_MANAGER).interfaces[0], answer)
        self.desktop.bus.call_sync("org.freedesktop.DBus", "/", "org.freedesktop.DBus", "RequestName",
                                   GLib.Variant("(su)", ["org.gnome.SessionManager", 0]), None, 0, -1)
        threading.Thread(target=loop.run, daemon=True).start()
        self.addCleanup(loop.quit)

        app = self.open(self.copy_sample())
        self.assertEqual(inhibitors, [])
        self.edit(app)
        app.wait_until(lambda: inhibitors == [("A map has unsaved changes", 1)])
        app.action("save")
        app.wait_until(lambda: not inhibitors)
