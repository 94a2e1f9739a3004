"""Widgets as a screen reader sees them.

This speaks AT-SPI over D-Bus itself, because pyatspi can reach only one desktop in a process's life.
"""
import contextlib
import functools

from gi.repository import GLib

from .waiting import TIMEOUT

STATES = {"checked": 4, "editable": 7, "expanded": 10, "focusable": 11, "focused": 12, "pressed": 20,
          "selected": 23, "sensitive": 24}
WINDOW_COORDINATES = 1
POSITION, CHILD_COUNT, NAME, ROLE = 3, 4, 6, 7  # the fields of an item in a program's list of widgets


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


@functools.cache
class Families:
    """The children that widgets on `bus` were found to have, for as long as GTK announces no change."""

    def __init__(self, bus):
        self.children = {}
        self.context = GLib.MainContext()
        self.context.push_thread_default()
        bus.signal_subscribe(None, "org.a11y.atspi.Event.Object", "ChildrenChanged", None, None, 0,
                             lambda _, program, path, *rest: self.children.pop((program, path), None))
        self.context.pop_thread_default()

    def update(self):
        while self.context.iteration(False):
            pass


class Snapshot:
    """A program's widgets from one call, which is ten times as fast as asking each.

    GTK lists only the widgets that someone has asked for before, and does not say which of them are hidden.
    So each widget is asked for its children once, and again when the list or a signal shows a change.
    """
    role_names = {}

    def __init__(self, bus, program):
        self.items, self.families = {}, Families(bus)
        with contextlib.suppress(GLib.Error):
            items = bus.call_sync(program, "/org/a11y/atspi/cache", "org.a11y.atspi.Cache", "GetItems",
                                  None, None, 0, TIMEOUT * 1000, None).get_child_value(0)
            self.items = {item.get_child_value(0).get_child_value(1).get_string(): item
                          for item in map(items.get_child_value, range(items.n_children()))}
        self.families.update()

    def number(self, address, field):
        item = self.items.get(address[1])
        return None if item is None else item.get_child_value(field).get_int32()

    def name(self, widget):
        """Also gives `widget` its role, if that is known."""
        item = self.items.get(widget._address[1])
        if item is None:
            return widget.name

        role = item.get_child_value(ROLE).get_uint32()
        widget.role = self.role_names[role] = self.role_names.get(role) or widget.role
        return plain(item.get_child_value(NAME).get_string())

    def list_children(self, widget):
        known = self.families.children.get(widget._address, [])
        if (self.number(widget._address, CHILD_COUNT) == len(known)
                and all(self.number(child, POSITION) == i for i, child in enumerate(known))):
            return [Widget(widget._bus, child, widget) for child in known]
        children = widget.children
        self.families.children[widget._address] = [child._address for child in children]
        return children

    def walk(self, widget):
        try:
            yield widget, self.name(widget)
            children = self.list_children(widget)
        except GLib.Error:
            return
        for child in children:
            yield from self.walk(child)
