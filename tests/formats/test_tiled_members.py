"""A new file holds all that Tiled always writes, because games' loaders are stricter than Tiled."""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from harness import cli, copy_sample

# Every kind of layer, object and tileset, with as few attributes as Tiled accepts.
SPARSE = """<map orientation="isometric" width="2" height="2" tilewidth="64" tileheight="32" infinite="{}">
<tileset firstgid="1" name="sheet" tilewidth="64" tileheight="32"><image source="s.png"/>
 <tile id="1"><objectgroup><object id="1" x="1" y="1"/></objectgroup></tile>
 <wangsets><wangset name="w" type="edge" tile="-1"/></wangsets></tileset>
<tileset firstgid="5" name="pictures" tilewidth="256" tileheight="32">
 <grid orientation="orthogonal" width="1" height="1"/><tile id="0"><image source="s.png"/></tile></tileset>
<group><layer width="2" height="2"><data encoding="base64">AQAAAAIAAAAAAAAAAAAAAA==</data></layer>
 <imagelayer/><imagelayer><image source="s.png"/></imagelayer></group><group/><objectgroup/>
<objectgroup><object id="1"><point/></object><object id="2"><text>Hi</text></object><object id="3" gid="1"/>
</objectgroup></map>"""


def list_members(value, place=""):
    """The places of all members in a JSON value, but for those in properties, which Tiled sorts."""
    if isinstance(value, list):
        return {found for i, item in enumerate(value) for found in list_members(item, f"{place}[{i}]")}
    if not isinstance(value, dict):
        return set()
    inner = (list_members(item, f"{place}.{name}") for name, item in value.items() if name != "properties")
    return {f"{place}.{name}" for name in value}.union(*inner)


def list_attributes(path):
    return {(element.tag, element.get("id"), element.get("name", ""), name)
            for element in ElementTree.parse(path).iter() for name in element.attrib}


@unittest.skipUnless(shutil.which("tiled"), "Tiled is not installed")
class NewFiles(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        copy_sample(self.folder)
        Image.new("RGB", (256, 32), "green").save(self.folder / "s.png")
        for infinite in (0, 1):
            (self.folder / f"sparse-{infinite}.tmx").write_text(SPARSE.format(infinite))

    def convert_and_save_in_tiled(self, name, extension):
        ours, theirs = self.folder / f"ours.{extension}", self.folder / f"theirs.{extension}"
        cli("convert", self.folder / name, ours)
        home = {"HOME": self.folder, "XDG_RUNTIME_DIR": self.folder, "QT_QPA_PLATFORM": "offscreen"}
        subprocess.run(["tiled", "--export-map", "json" if extension == "tmj" else "tmx", ours, theirs],
                       env={**os.environ, **home}, check=True, capture_output=True)
        return ours, theirs

    def assert_keeps_its_bytes(self, path):
        cli("convert", path, path.with_stem("again"))
        self.assertEqual(path.with_stem("again").read_bytes(), path.read_bytes())

    def test_json_lacks_no_member_that_tiled_writes(self):
        for name in ("village.piena", "sparse-0.tmx", "sparse-1.tmx"):
            with self.subTest(name):
                ours, theirs = self.convert_and_save_in_tiled(name, "tmj")
                written, wanted = (list_members(json.loads(path.read_text())) for path in (ours, theirs))
                self.assertEqual(wanted - written, set())
                self.assert_keeps_its_bytes(theirs)

    def test_xml_lacks_no_attribute_that_tiled_writes(self):
        for name in ("village.piena", "sparse-0.tmx", "sparse-1.tmx"):
            with self.subTest(name):
                ours, theirs = self.convert_and_save_in_tiled(name, "tmx")
                self.assertEqual(list_attributes(theirs) - list_attributes(ours), set())
                self.assert_keeps_its_bytes(theirs)
