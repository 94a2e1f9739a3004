"""Widgets as a screen reader sees them.

This speaks AT-SPI over D-Bus itself, because pyatspi can reach only one desktop in a process's life.
"""
from gi.repository import GLib

from .waiting import TIMEOUT

STATES = {"checked": 4, "editable": 7, "expanded": 10, "focusable": 11, "focused": 12, "pressed": 20,
          "selected": 23, "sensitive": 24}
WINDOW_COORDINATES = 1


def call(bus, name, path, method, signature="", *arguments):
    """Calls the D-Bus `method`, given with its interface, and returns its first result."""
    interface, member = method.rsplit(".", 1)
    result = bus.call_sync(name, path, interface, member, GLib.Variant(f"({signature})", arguments), None, 0,
                           TIMEOUT * 1000, None).unpack()
    return result[0] if result else None


def plain(name):
    """Without mnemonics, and once: GTK 4.8 calls a button "_Open Open"."""
    first, second = name[:len(name) // 2 + 1].strip(), name[len(name) // 2 + 1:].strip()
    return second if "_" in first and first.replace("_", "", 1) == second else name


class Widget:
    def __init__(self, bus, address, parent=None):
        self._bus, self._address, self.parent = bus, address, parent

    def _call(self, method, *arguments):
        return call(self._bus, *self._address, "org.a11y.atspi." + method, *arguments)

    def _get(self, interface, name):
        return call(self._bus, *self._address, "org.freedesktop.DBus.Properties.Get", "ss",
                    "org.a11y.atspi." + interface, name)

    def __repr__(self):
        return f"<{self.role} {self.name!r}>"

    @property
    def name(self):
        return plain(self._get("Accessible", "Name"))

    @property
    def description(self):
        return self._get("Accessible", "Description")

    @property
    def role(self):
        return self._call("Accessible.GetRoleName")

    @property
    def children(self):
        return [Widget(self._bus, address, self) for address in self._call("Accessible.GetChildren")]

    @property
    def lineage(self):
        """Itself and its ancestors, ending with its window."""
        return [self, *self.parent.lineage] if self.parent else [self]

    def walk(self):
        """Itself and all that it holds. What is destroyed on the way is passed over."""
        yield self
        try:
            children = self.children
        except GLib.Error:
            return
        for child in children:
            yield from child.walk()

    def has_state(self, state):
        """`state` is one of STATES."""
        return bool(self._call("Accessible.GetState")[0] >> STATES[state] & 1)

    @property
    def extents(self):
        """x, y, width and height within its window. Inside a popover they are wrong on GTK 4.8."""
        return self._call("Component.GetExtents", "u", WINDOW_COORDINATES)

    @property
    def text(self):
        return self._call("Text.GetText", "ii", 0, self._get("Text", "CharacterCount"))

    @text.setter
    def text(self, text):
        self._call("EditableText.SetTextContents", "s", text)

    @property
    def value(self):
        return self._get("Value", "CurrentValue")

    @value.setter
    def value(self, value):
        call(self._bus, *self._address, "org.freedesktop.DBus.Properties.Set", "ssv", "org.a11y.atspi.Value",
             "CurrentValue", GLib.Variant("d", value))

    def activate(self):
        """Presses a button or menu item without the mouse."""
        self._call("Action.DoAction", "i", 0)

    def select(self, position):
        """Selects a row of a list or a page of a notebook without the mouse."""
        self._call("Selection.SelectChild", "i", position)
