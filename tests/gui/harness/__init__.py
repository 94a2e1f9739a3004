"""Drives the real Piena window with mouse and keys on a private screen. See docs/testing.md."""
from .case import GuiTest
from .desktop import Desktop
from .piena import BUILD, ROOT, Piena, cli, copy_sample, copy_sample_project
from .waiting import wait_until

__all__ = ["BUILD", "ROOT", "Desktop", "GuiTest", "Piena", "cli", "copy_sample", "copy_sample_project",
           "wait_until"]
