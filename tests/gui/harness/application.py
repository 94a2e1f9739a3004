"""A GTK application on a private desktop: its process, actions and widgets, and real mouse and keys."""
import contextlib
import re
import time

from gi.repository import GLib

from .desktop import Desktop, connect
from .waiting import TIMEOUT, wait_until
from .widgets import Widget, call

COMPLAINT = re.compile(r"-(WARNING|CRITICAL|ERROR) \*\*|Sanitizer|runtime error:")
MOUSE_BUTTONS = {"left": 1, "middle": 2, "right": 3}
# GTK merges the pointer's moves within a frame, and takes two clicks within this time for a double one.
FRAME = 0.04
DOUBLE_CLICK = 0.45


def to_variant(value):
    if isinstance(value, GLib.Variant):
        return value
    return GLib.Variant({bool: "b", int: "i", float: "d", str: "s"}[type(value)], value)


class Application:
    """Positions are (x, y) on the screen in logical pixels; where one is taken, so is a widget or its name.

    Without a `desktop` it makes its own from `options`, and ends it in close().
    """

    def __init__(self, app_id, command, env=None, desktop=None, **options):
        self.id, self._path = app_id, "/" + app_id.replace(".", "/")
        self._owns_desktop = desktop is None
        self.desktop = desktop or Desktop(**options)
        self.home = self.desktop.home
        self.screenshot = self.desktop.screenshot
        self._accessibility_bus = None
        self._last_click = (None, 0)
        self._expected_status = 0
        self._log = self.desktop.folder / f"log-{time.monotonic_ns()}"
        with self._log.open("w") as log:
            self.process = self.desktop.spawn(*command, env={"G_DEBUG": "fatal-warnings", **(env or {})},
                                              stdout=log, stderr=log)
        try:
            self.window = self.wait_until(self._find_own_window, "the window")
            self.wait_until(self.desktop.active_window, "the keyboard focus")
            self.wait_until(self._toplevels, "the window's widgets")
            self.sync()
        except BaseException:
            self.close()
            raise

    def _find_own_window(self):
        for line in self.desktop.run("wmctrl", "-lp", check=False).splitlines():
            if int(line.split()[2]) == self.process.pid:
                return int(line.split()[0], 16)

    # The process

    @property
    def log(self):
        return self._log.read_text(errors="replace")

    def check(self):
        """Fails if the program has warned or crashed."""
        status = self.process.poll()
        if status not in (None, self._expected_status) or COMPLAINT.search(self.log):
            raise AssertionError(f"The program complained (status {status}):\n{self.log}")

    def wait_until(self, condition, what=None, timeout=TIMEOUT):
        """Like the plain wait_until(), but fails at once if the program does."""
        def checked():
            self.check()
            return condition()

        code = getattr(condition, "__code__", None)
        return wait_until(checked, what or (code and f"{code.co_filename}:{code.co_firstlineno}"), timeout)

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None, "the program to end")
        self.check()

    def kill(self):
        """As `kill -9` does."""
        self._expected_status = -9
        self.process.kill()
        self.process.wait()

    def close(self):
        try:
            self.sync()
        finally:
            self.kill()
            if self._owns_desktop:
                self.desktop.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def sync(self):
        """Returns when the program has handled the input sent so far."""
        with contextlib.suppress(GLib.Error):
            for _ in range(2):
                if self.process.poll() is None:
                    call(self.desktop.bus, self.id, self._path, "org.gtk.Actions.List")
        self.check()

    # Actions

    def _call_action(self, name, method, signature, *arguments):
        scope, rest = name.split(".", 1) if name.startswith(("app.", "win.")) else ("win", name)
        path = self._path + ("/window/1" if scope == "win" else "")
        try:
            return call(self.desktop.bus, self.id, path, "org.gtk.Actions." + method, signature, rest,
                        *arguments)
        finally:
            self.check()

    def action(self, name, parameter=None):
        """Activates "win.undo" (or just "undo") or "app.quit". It must be enabled."""
        self.wait_until(lambda: self.is_enabled(name), f"the action {name} to be enabled")
        parameters = [] if parameter is None else [to_variant(parameter)]
        self._call_action(name, "Activate", "sava{sv}", parameters, {})

    def is_enabled(self, name):
        return self._call_action(name, "Describe", "s")[0]

    def state(self, name):
        return self._call_action(name, "Describe", "s")[2][0]

    def set_state(self, name, value):
        self._call_action(name, "SetState", "sva{sv}", to_variant(value), {})

    # Widgets

    @property
    def title(self):
        return self.desktop.windows().get(self.window, "")

    def _toplevels(self):
        """The newest first, as that is the one that takes input."""
        if not self._accessibility_bus:
            self._accessibility_bus = connect(
                call(self.desktop.bus, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress"))
        registry = Widget(self._accessibility_bus,
                          ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root"))
        windows = []
        for application in registry.children:
            with contextlib.suppress(GLib.Error):
                windows += application.children
        for window in windows:
            window.parent = None
        return windows[::-1]

    def _matches(self, name, role, within):
        for top in [self._widget(within)] if within else self._toplevels():
            for widget, text in top.survey():
                try:
                    found = ((name.search(text) if isinstance(name, re.Pattern) else name in (None, text))
                             and role in (None, role and widget.role))
                except GLib.Error:
                    continue
                if found:
                    yield widget

    def find_all(self, name=None, role=None, within=None):
        """The widgets that show now. `name` is the whole name, or a compiled pattern to search for."""
        return list(self._matches(name, role, within))

    def exists(self, name=None, role=None, within=None):
        return any(self._matches(name, role, within))

    def find(self, name=None, role=None, within=None):
        """Waits for such a widget. In each window, labels and menu items come last among namesakes."""
        def best():
            fallback = None
            with contextlib.suppress(GLib.Error):
                for widget in self._matches(name, role, within):
                    if fallback and widget.lineage[-1] is not fallback.lineage[-1]:
                        break
                    if role or widget.role not in ("label", "menu item"):
                        return widget
                    fallback = fallback or widget
            return fallback

        return self.wait_until(best, f"a {role or 'widget'} named {name!r}")

    def _widget(self, target):
        return target if isinstance(target, Widget) else self.find(target)

    def tree(self):
        """The named widgets, one a line, to print when writing a test."""
        return "\n".join("  " * len(widget.lineage) + repr(widget)
                         for top in self._toplevels() for widget in top.walk()
                         if not widget.name.startswith("Gtk") and widget.name)

    def wait_for_window(self, title):
        """Waits until a window with this title has the keyboard, and returns its id."""
        def active():
            window = self.desktop.active_window()
            return self.desktop.windows().get(window) == title and window

        return self.wait_until(active, f"the window {title!r}")

    def wait_for_dialogs_to_close(self):
        self.wait_until(lambda: list(self.desktop.windows()) == [self.window]
                        and self.desktop.active_window() == self.window, "the dialogs to close")

    def _content_origin(self, window, width, height):
        """GTK counts from inside the frame that it draws itself, which is equally wide all round."""
        x, y, outer_width, outer_height = self.desktop.geometry(window)
        return x + (outer_width - width) / 2, y + (outer_height - height) / 2

    def box(self, target):
        """x, y, width and height of a widget on the screen. A name is looked up again if its widget goes."""
        if isinstance(target, Widget):
            return self._measure(target)

        def measured():
            with contextlib.suppress(GLib.Error):
                return self._measure(self.find(target))

        return self.wait_until(measured, f"{target!r} to stay")

    def _measure(self, widget):
        top = widget.lineage[-1]
        self.wait_until(lambda: widget.extents[2] > 0, f"{widget} to be laid out")
        windows = self.desktop.windows()
        named = [window for window, title in windows.items() if title == top.name]
        left, upper = self._content_origin((named or list(windows))[-1], *top.extents[2:])
        x, y, width, height = widget.extents
        return left + x, upper + y, width, height

    # Mouse and keys

    def _xdotool(self, *arguments):
        self.desktop.run("xdotool", *arguments)
        self.sync()

    def position(self, target):
        if isinstance(target, tuple):
            return target
        x, y, width, height = self.box(target)
        return x + width / 2, y + height / 2

    def _move(self, position):
        return "mousemove", *(round(value * self.desktop.scale) for value in position), "sleep", FRAME

    def move(self, target):
        self._xdotool(*self._move(self.position(target)))

    def press(self, button="left"):
        self._xdotool("mousedown", MOUSE_BUTTONS[button])

    def release(self, button="left"):
        self._xdotool("mouseup", MOUSE_BUTTONS[button])

    @contextlib.contextmanager
    def holding(self, keys):
        """Holds down "shift", "ctrl+alt", "space" and so on; None holds nothing."""
        if keys:
            self._xdotool("keydown", keys)
        try:
            yield
        finally:
            if keys:
                self._xdotool("keyup", keys)

    def _go_to_press(self, position):
        self.move(position)
        if self._last_click[0] == position:
            time.sleep(max(0, self._last_click[1] + DOUBLE_CLICK - time.monotonic()))

    def click(self, target, button="left", count=1, hold=None):
        position = self.position(target)
        self._go_to_press(position)
        with self.holding(hold):
            self._xdotool("click", "--repeat", count, "--delay", 30, MOUSE_BUTTONS[button])
        self._last_click = (position, time.monotonic())

    def drag(self, *targets, button="left", hold=None, steps=3):
        """From the first target through the others, in `steps` moves from each to the next."""
        positions = [self.position(target) for target in targets]
        self._go_to_press(positions[0])
        with self.holding(hold):
            self.press(button)
            for start, end in zip(positions, positions[1:]):
                for step in range(1, steps + 1):
                    self.move(tuple(a + (b - a) * step / steps for a, b in zip(start, end)))
            self.release(button)
        self._last_click = (positions[0], time.monotonic())

    def scroll(self, target, notches, hold=None):
        """Positive is down."""
        self.move(target)
        with self.holding(hold):
            self._xdotool("click", "--repeat", abs(notches), "--delay", 30, 5 if notches > 0 else 4)

    def key(self, *keys):
        """As xdotool spells them: "ctrl+z", "Escape", "bracketleft"."""
        for key in keys:
            self._xdotool("key", key)

    def type(self, text):
        # A character that is not on the keyboard is mapped to a key for a moment, and GTK must keep up.
        self._xdotool("type", "--delay", 12 if text.isascii() else 150, "--", text)

    def fill(self, target, text):
        """Replaces the text of an entry or spin button. Tab or Return usually has to follow."""
        x, y, _, height = self.box(target)
        self.click((x + 12, y + height / 2))
        self.key("ctrl+a", "BackSpace")
        self.type(str(text))

    def choose(self, target, position):
        """Chooses the item at `position` in a drop-down."""
        self.click(target)
        self.key("Home", *["Down"] * position, "Return")

    def menu(self, title, *items):
        """Opens a menu of the menu bar and picks an item, through any submenus."""
        bar = self.find(role="menu bar")
        self.click(self.find(title, within=bar))
        for name in items:
            self.wait_until(lambda: len(self.find_all(name, within=bar)) > 2 * (name == title), name)
            item = [item for item in self.find_all(name, within=bar) if item.role != "label"][-1]
            assert item.has_state("sensitive"), f"{item} is disabled"
            item.activate()
            self.sync()

    def choose_file(self, path, save=False):
        """Answers the file chooser that is opening. For a folder, `path` must exist."""
        self.find(re.compile("File ?Chooser ?Widget"))
        self.wait_until(lambda: self.window != self.desktop.active_window() == [*self.desktop.windows()][-1],
                        "the file chooser")
        dialog = self.desktop.active_window()
        # Typing would race with the chooser's completion.
        self.desktop.set_clipboard(str(path))
        self.key(*([] if save else ["ctrl+l"]), "ctrl+a", "ctrl+v")

        def answered():
            if self.desktop.active_window() != dialog:
                return True
            # The chooser ignores Return until it has looked at the path, and does not say when that is.
            time.sleep(0.5)
            if self.desktop.active_window() == dialog:
                self.key("Return")

        self.wait_until(answered, f"the file chooser to take {path}")
