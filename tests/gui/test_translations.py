"""The editor and the command line in another language."""
import re
import subprocess

from harness import BUILD, GuiTest
from harness.piena import UNINSTALLED


class Chinese(GuiTest):
    desktop_options = {"language": "zh_CN"}

    def run_cli(self, *arguments):
        return subprocess.run([BUILD / "src/cli/piena-cli", *arguments], capture_output=True,
                              encoding="utf-8", env={**self.desktop.env, **UNINSTALLED})

    def test_a_chinese_menu_opens_by_its_mnemonic_and_leads_to_a_chinese_dialog(self):
        app = self.start("--sample")
        app.wait_until(lambda: "village" in app.title)
        bar = app.find(role="menu bar")
        app.find(re.compile("^文件"), within=bar)

        app.key("alt+f")
        app.find(re.compile("^另存为"), within=bar)
        app.key("n")
        app.wait_for_window("新建地图")

    def test_the_sample_has_chinese_layers_and_a_tab_is_wide_enough_for_its_name(self):
        app = self.start("--sample")
        app.find("景物", role="label")
        app.action("open-file", self.copy_sample().rename(self.home / "village/村庄").as_uri())
        title = app.find("村庄", role="label")
        two_characters = app.box(app.find("属性", role="label"))[2]
        app.wait_until(lambda: app.box(title)[2] >= two_characters, "the whole title")

    def test_the_command_line_answers_and_complains_in_chinese(self):
        self.assertIn("网格：菱形，32 × 32", self.run_cli("info", self.copy_sample()).stdout)
        self.assertIn("文件不存在。", self.run_cli("info", self.home / "无.piena").stderr)
