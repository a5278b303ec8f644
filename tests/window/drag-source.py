"""A small window from which the file that is named on the command line can be dragged."""
import sys

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

GLib.set_prgname("drag-source")
Gtk.init()
uri = Gio.File.new_for_path(sys.argv[1]).get_uri() + "\r\n"
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uri.encode()))
label = Gtk.Label(label="File")
label.add_controller(Gtk.DragSource(content=content, actions=Gdk.DragAction.COPY))
Gtk.Window(title="Drag Source", child=label, default_width=200, default_height=200).present()
GLib.MainLoop().run()
