"""The editor among the other programs of a desktop."""
import shutil
import subprocess
import unittest

from PIL import Image, ImageChops, ImageStat

from harness import GuiTest, cli
from harness.installed import Installation


def brightness(app):
    """Of the menu bar's empty end."""
    x, y, width, height = app.box(app.find(role="menu bar"))
    return sum(app.colour((x + width / 2, y + height / 2))) / 3


def translate(folder, language, entries):
    """Makes a catalogue of {(context, English): translation}, and returns the environment that uses it."""
    text = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n' + "".join(
        f'msgctxt "{context}"\nmsgid "{word}"\nmsgstr "{other}"\n'
        for (context, word), other in entries.items())
    (folder / language / "LC_MESSAGES").mkdir(parents=True)
    subprocess.run(["msgfmt", "-o", folder / language / "LC_MESSAGES/piena.mo", "-"], input=text.encode(),
                   check=True)
    return {"PIENA_LOCALEDIR": str(folder)}


class FromOutside(GuiTest):
    def test_gio_open_reaches_the_installed_editor_and_the_desktop_learns_of_the_map(self):
        installation = Installation()
        self.addCleanup(installation.close)
        self.desktop.env.update(installation.env)
        path = self.copy_sample()
        other = path.with_name("村 庄.tmj")
        cli("convert", path, other)
        app = self.start(program=installation.prefix / "bin/piena", env=installation.env)

        for one in path, other:
            self.desktop.run("gio", "open", one)
            app.wait_until(lambda: one.stem in app.title)
        self.assertEqual(list(self.desktop.windows()), [app.window])
        recent = self.home / ".local/share/recently-used.xbel"
        app.wait_until(lambda: recent.exists() and other.as_uri() in recent.read_text())
        self.assertIn('type="application/x-piena+json"', recent.read_text())

    @unittest.skipUnless(shutil.which("pcmanfm"), "pcmanfm is not installed")
    def test_a_map_dragged_from_a_file_manager_opens(self):
        folder = self.home / "maps"
        folder.mkdir()
        cli("convert", self.copy_sample(), folder / "dropped.piena")
        app = self.start()
        self.desktop.spawn("pcmanfm", "--no-desktop", folder)
        manager = app.wait_for_window("maps")
        self.desktop.run("wmctrl", "-ir", manager, "-e", "0,0,0,500,400")
        app.wait_until(lambda: self.desktop.geometry(manager)[2] == 500)
        x, y, _, _ = self.desktop.geometry(manager)
        icon = x + 210, y + 95
        around = x + 190, y + 75, x + 230, y + 115
        app.wait_until(lambda: len(app.screenshot().crop(around).getcolors(1600)) > 9, "the icon")
        app.drag(icon, (800, 500), (820, 520))
        app.wait_until(lambda: "dropped" in app.title)


class Preferences(GuiTest):
    def test_the_theme_changes_at_once_and_is_remembered(self):
        app = self.start()
        self.assertGreater(brightness(app), 180)
        app.key("ctrl+comma")
        app.wait_for_window("Preferences")
        app.choose("Theme", 2)
        app.wait_until(lambda: brightness(app) < 90)
        settings = self.home / ".config/glib-2.0/settings/keyfile"
        app.wait_until(lambda: "theme='dark'" in settings.read_text())
        app.close()
        app = self.start()
        app.wait_until(lambda: brightness(app) < 90)

    def test_a_stronger_grid_darkens_the_map(self):
        app = self.open(self.copy_sample())
        x, y, width, height = app.box(app.canvas)

        def shade():
            return ImageStat.Stat(app.screenshot().crop((x, y, x + width, y + height)).convert("L")).mean[0]

        before = shade()
        app.action("preferences")
        app.wait_for_window("Preferences")
        app.fill("Grid strength (%)", 100)
        app.key("Escape")
        app.wait_for_dialogs_to_close()
        app.wait_until(lambda: shade() < before - 1)


class Manual(GuiTest):
    def test_every_page_shows(self):
        app = self.start()
        app.key("F1")
        app.wait_for_window("Piena Manual")
        topics, page = app.find("Topics"), app.find("Page of the manual")
        rows = [row.name for row in topics.children if row.role == "list item"]
        self.assertIn("Installing", rows)
        for position, title in enumerate(rows):
            topics.select(position)
            app.find(title, role="label", within=page)

    def test_markup_links_and_search(self):
        pages = self.home / "data/manual"
        pages.mkdir(parents=True)
        (pages / "manual.md").write_text("# First\n\n[Go **on**](next.md#the-end)\n\n`a<*b*>` & *c*\nd\n\n"
                                         "| H | I |\n|---|---|\n| `x\\|y` | z |\n")
        (pages / "next.md").write_text("# Next\n\n" + "Filler.\n\n" * 60 + "## The end\n\nZebra\n")
        app = self.start(env={"PIENA_DATADIR": str(pages.parent)})
        app.key("F1")
        app.wait_for_window("Piena Manual")
        app.find("a<*b*> & c d")
        app.find("x|y")

        x, y, _, height = app.box("Go on")
        app.click((x + 10, y + height / 2))
        app.wait_until(lambda: 0 < app.find("The end").extents[1] < 660)
        app.key("alt+Left")
        app.find("Go on")

        app.key("ctrl+f")
        app.type("zebra")
        app.wait_until(lambda: app.box(app.find("Next", role="list item"))[1] < y + 10)
        app.key("Return")
        app.wait_until(lambda: 0 < app.find("Zebra", role="label").extents[1] < 660)


class StarterWords(GuiTest):
    desktop_options = {"language": "de_DE"}

    def test_starter_art_is_shown_and_found_in_the_language_but_other_art_keeps_its_names(self):
        env = translate(self.home / "locale", "de", {("starter art", "Well"): "Brunnen"})
        own = self.copy_sample()
        for argument, search, name in ("--sample", "brunn", "Brunnen"), (own, "well", "Well"):
            app = self.start(argument, env=env)
            app.action("find-element")
            app.type(search)
            app.find(name)
            app.close()


class RightToLeft(GuiTest):
    desktop_options = {"language": "he_IL"}

    def test_the_window_mirrors_but_the_map_does_not(self):
        path = self.copy_sample()
        # GTK only follows a language that the program has a catalogue for.
        app = self.start(path, env=translate(self.home / "locale", "he", {("kind", "road"): "דרך"}))
        app.wait_for_map()
        self.assertGreater(app.position(app.find("File", within=app.find(role="menu bar")))[0], 640)

        app.action("show-grid")
        app.action("show-labels")
        app.action("show-hotspots")
        app.action("zoom-normal")
        app.wait_for_map()
        x, y = map(round, app.pixel(-150, 400))
        cli("render", path, self.home / "part.png", "--region=-150,400,300,200")
        with Image.open(self.home / "part.png") as part:
            expected = part.convert("RGB")

        def difference():
            return sum(ImageStat.Stat(ImageChops.difference(
                app.screenshot().crop((x, y, x + 300, y + 200)), expected)).mean)

        app.wait_until(lambda: difference() < 3)


class Tooltips(GuiTest):
    def test_typing_in_a_dialog_is_safe_while_one_shows_far_away(self):
        app = self.start("--sample")
        app.wait_until(lambda: app.is_enabled("go-to-cell"))
        app.move((1105, 600))
        app.wait_until(lambda: max(app.colour((1105, 617))) < 60, "a tooltip")
        app.action("go-to-cell")
        app.wait_for_window("Go to Cell")
        app.key("3", "Escape")
        app.wait_for_dialogs_to_close()
