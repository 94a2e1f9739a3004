"""Other keyboard layouts, and input methods."""
import json

from harness import GuiTest

# By their place on a US keyboard.
KEYCODES = {"e": "26", "b": "56", "z": "52"}


class Keyboard(GuiTest):
    def test_shortcuts_work_on_layouts_without_latin_letters(self):
        app = self.open(self.copy_sample())
        for layout in "ru", "gr", "ru,us":
            with self.subTest(layout):
                self.desktop.run("setxkbmap", layout)
                app.action("focus-map")
                app.key(KEYCODES["e"])
                app.wait_until(lambda: app.state("tool") == "eraser")
                app.key(KEYCODES["b"])
                app.wait_until(lambda: app.state("tool") == "brush")
                app.action("add-group")
                app.wait_until(lambda: app.is_enabled("undo"))
                with app.holding("ctrl"):
                    app.key(KEYCODES["z"])
                app.wait_until(lambda: not app.is_enabled("undo"))

        self.desktop.run("setxkbmap", "ru")
        app.action("rename-layer")
        app.key(KEYCODES["e"], KEYCODES["b"], "Return")
        app.find("уи", role="list item")
        self.assertEqual(app.state("tool"), "brush")

    def test_escape_goes_to_the_input_method_first(self):
        """GTK's own input method composes a character from its number after Ctrl+Shift+U."""
        path = self.copy_sample()
        app = self.open(path)
        app.fill("Class", "a")
        app.key("ctrl+shift+u", "4", "e", "2", "Escape", "e", "Escape", "e")
        app.wait_until(lambda: app.state("tool") == "eraser")

        app.key("F2", "b", "ctrl+shift+u", "4", "e", "Escape", "c", "Return", "ctrl+s")
        app.wait_until(lambda: not app.title.startswith("•"))
        ground = json.loads(path.read_text())["layers"][0]
        self.assertEqual((ground["class"], ground["name"]), ("ae", "bc"))
