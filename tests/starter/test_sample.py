"""The sample village is a model map: sound, walkable, and written as the editor writes."""

import tempfile
import unittest

from harness import ROOT, cli, copy_sample_project

SAMPLE = ROOT / "data/starter/village.piena"


def way(start, end):
    return cli("path", SAMPLE, f"--from={start}", f"--to={end}")["cells"]


class SampleTest(unittest.TestCase):
    def test_it_has_no_problems(self):
        self.assertEqual(cli("check", SAMPLE, "--json")["problems"], [])
        self.assertEqual(cli("check", SAMPLE.with_name("sample.piena-project"), "--json")["problems"], [])

    def test_saving_changes_no_byte(self):
        for name in "village.piena", "market.piena", "woods.piena", "lakeside.piena":
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                original = copy_sample_project(folder).with_name(name)
                saved = original.with_name("saved.piena")
                cli("convert", original, saved)
                self.assertEqual(saved.read_text(), original.read_text())

    def test_a_way_leads_through_the_inn_to_its_bedrooms(self):
        for bedroom in "14,9,3", "15,11,3":
            found = cli("path", SAMPLE, "--from=15,20", f"--to={bedroom}")
            self.assertIn([14, 13], found["cells"])
            self.assertEqual(found["levels"][-1], 3)

    def test_ways_lead_over_the_bridge_up_the_stairs_and_through_the_arch(self):
        self.assertIn([24, 16], way("15,20", "30,14"))
        self.assertIn([7, 8], way("15,20", "5,4"))
        self.assertIn([15, 26], way("15,20", "15,30"))
