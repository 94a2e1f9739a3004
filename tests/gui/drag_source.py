"""A small window from which the files named on the command line can be dragged, as from a file manager."""
import sys

import gi

gi.require_version("Gtk", "4.0")
gi.require_version("Gdk", "4.0")


def main():
    from gi.repository import Gdk, Gio, GLib, Gtk

    uris = "".join(Gio.File.new_for_path(path).get_uri() + "\r\n" for path in sys.argv[1:])
    content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode()))
    label = Gtk.Label(label="Files")
    label.add_controller(Gtk.DragSource(content=content, actions=Gdk.DragAction.COPY))
    Gtk.Window(title="Files", child=label, default_width=120, default_height=80).present()
    GLib.MainLoop().run()


if __name__ == "__main__":
    main()
