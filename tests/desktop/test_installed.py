"""What `meson install` gives the desktop and the shell."""
import configparser
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from PIL import Image

from harness import ROOT, cli
from harness.installed import Installation
from harness.piena import copy_sample

MAP_TYPE = "application/x-piena+json"


def options_in(text):
    return set(re.findall(r"--[a-z][a-z-]*", text))


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.installation = Installation()
        cls.addClassCleanup(cls.installation.close)
        cls.share, cls.home = cls.installation.share, cls.installation.root
        cls.map = copy_sample(cls.home / "my 地图")
        cls.commands = re.findall(r"^  ([a-z]+) ", cli("--help"), re.M)
        cls.options = {name: options_in(cli(name, "--help")) for name in cls.commands}

    def output(self, *command, check=True):
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, cwd=self.home,
                              env={**self.installation.env, "HOME": str(self.home), "LANG": "C.UTF-8"})
        self.assertTrue(done.returncode == 0 or not check, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def content_type(self, path, *variables):
        return self.output("env", *variables, "gio", "info", "-a", "standard::content-type", path).split()[-1]

    def test_the_desktop_file_is_valid_and_its_icon_is_installed(self):
        self.assertEqual(self.output("desktop-file-validate", *self.share.glob("applications/*.desktop")), "")
        self.assertTrue((self.share / "icons/hicolor/scalable/apps/org.piena.Piena.svg").is_file())

    def test_the_appstream_data_lacks_only_a_home_page(self):
        report = self.output("appstreamcli", "validate", "--no-net", "--no-color",
                             self.share / "metainfo/org.piena.Piena.metainfo.xml", check=False)
        self.assertIn("Validation", report)
        self.assertLessEqual(set(re.findall(r"^[EW]: \S+ (\S+)", report, re.M)), {"url-homepage-missing"})

    def test_the_appstream_data_names_this_version(self):
        version = cli("--version").split()[1]
        self.assertIn(f'<release version="{version}"',
                      (self.share / "metainfo/org.piena.Piena.metainfo.xml").read_text())

    def test_maps_and_palettes_have_their_types(self):
        for name in "LOUD.PIENA", "bare":
            self.assertEqual(self.content_type(shutil.copy(self.map, self.home / name)), MAP_TYPE)
        self.assertEqual(self.content_type(self.map.with_name("starter.piena-palette")),
                         "application/x-piena-palette+json")

    def test_the_editor_is_offered_for_every_kind_of_map(self):
        for extension in ".piena", ".tmx", ".tmj":
            path = self.map.with_name("converted" + extension)
            self.output("piena-cli", "convert", self.map, path)
            self.assertIn("org.piena.Piena.desktop", self.output("gio", "mime", self.content_type(path)))

    def test_the_editor_is_offered_for_projects(self):
        own, tiled = self.home / "game.piena-project", self.home / "game.tiled-project"
        own.write_text('{"format": "piena-project", "version": 2}')
        self.output("piena-cli", "convert", own, tiled)
        for path, kind in (own, "application/x-piena-project+json"), (tiled, "application/x-tiled-project"):
            self.assertEqual(self.content_type(path), kind)
            self.assertIn("org.piena.Piena.desktop", self.output("gio", "mime", kind))

    def test_tiled_maps_have_their_types_with_and_without_tiled(self):
        definitions = Path("/usr/share/mime/packages")
        for name, wanted in ("alone", "freedesktop.org.xml"), ("beside", "*.xml"):
            packages = self.home / name / "mime/packages"
            packages.mkdir(parents=True)
            for path in definitions.glob(wanted):
                if "piena" not in path.name:
                    shutil.copy(path, packages)
            self.output("update-mime-database", "-n", packages.parent)
            for extension in "tmx", "tmj":
                path = self.map.with_name("typed." + extension)
                self.output("piena-cli", "convert", self.map, path)
                self.assertEqual(self.content_type(path, f"XDG_DATA_DIRS={self.share}:{self.home / name}"),
                                 "application/x-tiled-" + extension)

    def test_the_thumbnailer_draws_the_map(self):
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(self.share / "thumbnailers/org.piena.Piena.thumbnailer")
        program, *words = entry["Thumbnailer Entry"]["Exec"].split()
        thumbnail = self.home / "thumbnail.tmp"
        self.assertIn(MAP_TYPE, entry["Thumbnailer Entry"]["MimeType"])
        files = {"%i": self.map, "%o": thumbnail}
        self.output(self.installation.moved(program),
                    *(files.get(word, word.replace("%s", "128")) for word in words))
        with Image.open(thumbnail) as image:
            self.assertEqual((image.format, max(image.size)), ("PNG", 128))
            green = sum(a == 255 and g > r and g > b for r, g, b, a in image.convert("RGBA").getdata())
        self.assertGreater(green, 1000)

    def test_the_manual_is_installed(self):
        def files(folder):
            return sorted(path.relative_to(folder) for path in folder.rglob("*"))

        self.assertEqual(files(self.share / "piena/manual"), files(ROOT / "docs"))

    def man_page(self, name):
        path = self.share / f"man/man1/{name}.1"
        self.assertEqual(self.output("groff", "-man", "-Tutf8", "-ww", "-z", path), "")
        return path.read_text().replace("\\-", "-")

    def editor_options(self):
        return {option for option in options_in(self.output("piena", "--help")) if "--help-" not in option}

    def test_the_man_pages_have_every_command_and_option(self):
        self.assertEqual(options_in(self.man_page("piena")), self.editor_options())
        sections = self.man_page("piena-cli").split(".SH COMMANDS")[1].split(".SH")[0].split(".SS ")[1:]
        self.assertEqual({text.split()[0]: options_in(text) | {"--help"} for text in sections}, self.options)

    def check_completion(self, complete):
        self.assertGreater(len(self.commands), 1)
        self.assertEqual({word for word in complete("piena-cli ") if word[0] != "-"}, set(self.commands))
        self.assertEqual({name: options_in(" ".join(complete(f"piena-cli {name} --")))
                          for name in self.commands}, self.options)
        self.assertEqual(set(complete("piena --")), self.editor_options())
        self.assertRegex(" ".join(complete("piena-cli export --form=b")), "baked$")

    def test_bash_completes_every_command_and_option(self):
        script = """. "$1"; shift; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
                    "$(complete -p "$1" | awk '{ print $(NF - 1) }')" "$1" "${@: -1}" "${@: -2:1}"
                    echo "${COMPREPLY[@]}" """
        self.check_completion(lambda line: self.output(
            "bash", "-c", script, "-", self.share / "bash-completion/completions" / line.split()[0],
            *line.replace("=", " = ").split(" ")).split())

    @unittest.skipUnless(shutil.which("fish"), "fish is not installed")
    def test_fish_completes_every_command_and_option(self):
        self.check_completion(lambda line: [
            row.split("\t")[0] for row in self.output("fish", "-c", f"complete -C '{line}'").splitlines()])

    @unittest.skipUnless(shutil.which("zsh"), "zsh is not installed")
    def test_zsh_completes_every_command_and_option(self):
        # Completion only runs on a terminal. Tab prints what the completer adds, and ends the shell.
        script = """zmodload zsh/zpty; zpty shell zsh -f -i
            zpty -w shell "fpath=($1 \\$fpath); autoload compinit; compinit -u -D"
            zpty -w shell 'compadd () { local -a found; [[ " $* " = *" -"[OAD]" "* ]] ||
              builtin compadd -O found "$@"; print -l "" "@"${^found}; builtin compadd "$@" }'
            zpty -w shell 'finish () { zle complete-word; exit }; zle -N finish; bindkey "^I" finish'
            zpty -w -n shell "$2"$'\\t'; zpty -r shell; true"""
        self.check_completion(lambda line: sorted(set(re.findall(r"^@([\w-]+)", self.output(
            "timeout", 30, "zsh", "-fc", script, "-", self.share / "zsh/site-functions", line), re.M))))
