"""Widgets as a screen reader sees them.

This speaks AT-SPI over D-Bus itself, because pyatspi can reach only one desktop in a process's life.
"""
import functools

from gi.repository import GLib

from .waiting import TIMEOUT

STATES = {"checked": 4, "editable": 7, "expanded": 10, "focusable": 11, "focused": 12, "pressed": 20,
          "selected": 23, "sensitive": 24, "visible": 30}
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

    @functools.cached_property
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
        return (widget for widget, _ in self.survey())

    def survey(self):
        """Like walk(), with each widget's name."""
        return Snapshot(self._bus, self._address[0]).walk(self)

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


class Snapshot:
    """A program's widgets from one call, which is 20 times as fast as asking each.

    GTK lists only the widgets that someone has asked for before, so the others are asked for one by one.
    """
    role_names = {}

    def __init__(self, bus, program):
        self.items, self.children = {}, {}
        try:
            items = bus.call_sync(program, "/org/a11y/atspi/cache", "org.a11y.atspi.Cache", "GetItems",
                                  None, None, 0, TIMEOUT * 1000, None).get_child_value(0)
        except GLib.Error:
            return
        for item in map(items.get_child_value, range(items.n_children())):
            path, parent = (item.get_child_value(i).get_child_value(1).get_string() for i in (0, 2))
            self.items[path] = item
            if item.get_child_value(9).get_child_value(0).get_uint32() >> STATES["visible"] & 1:
                self.children.setdefault(parent, []).append((item.get_child_value(3).get_int32(), path))

    def name(self, widget):
        """Also gives `widget` its role, if that is known."""
        item = self.items.get(widget._address[1])
        if item is None:
            return widget.name

        role = item.get_child_value(7).get_uint32()
        widget.role = self.role_names[role] = self.role_names.get(role) or widget.role
        return plain(item.get_child_value(6).get_string())

    def list_children(self, widget, name):
        program, path = widget._address
        known = sorted(self.children.get(path, []))
        count = self.items[path].get_child_value(4).get_int32() if path in self.items else None
        # The list also has the pages of a stack that do not show.
        if count is None or name == "GtkStackPage" or [place for place, _ in known] != list(range(count)):
            return widget.children
        return [Widget(widget._bus, (program, child), widget) for _, child in known]

    def walk(self, widget):
        try:
            name = self.name(widget)
            yield widget, name
            children = self.list_children(widget, name)
        except GLib.Error:
            return
        for child in children:
            yield from self.walk(child)
