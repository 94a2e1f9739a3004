"""Very large pictures."""
import os
import struct

from bundles import ExportTest
from harness import BUILD
from harness.piena import CLI_ENV


class Picture(ExportTest):
    def test_a_picture_60000_pixels_wide_streams_in_under_300_mb(self):
        # Held whole, this strip would take 360 MB.
        program, out = BUILD / "src/cli/piena-cli", self.folder / "wide.png"
        arguments = [program, "render", self.path, out, "--region=-1000,500,2000,50", "--scale=30"]
        # A child's peak counts what its parent held when it forked, and this file's process is small.
        _, status, usage = os.wait4(os.posix_spawn(program, arguments, CLI_ENV), 0)
        self.assertEqual(status, 0)
        self.assertEqual(struct.unpack(">II", out.read_bytes()[16:24]), (60000, 1500))
        self.assertLess(usage.ru_maxrss, 300_000_000 / 1024)
