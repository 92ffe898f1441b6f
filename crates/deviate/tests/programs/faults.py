"""A button for each way in which a program can fail, and for each thing that confinement must stop."""

import ctypes
import os
import socket
import sys
import time
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402

window = Gtk.Window(title="Faults")
said, entry = Gtk.Label(label="Ready"), Gtk.Entry(placeholder_text="Where")
entry.get_accessible().set_accessible_id("place")


def attempt(work):
    try:
        work(entry.get_text())
        said.set_text("It worked")
    except OSError as error:
        said.set_text(f"It was stopped: {error.strerror}")


def call(port):
    with socket.socket() as connection:
        connection.connect(("127.0.0.1", int(port)))
        connection.send(b"hello")


handlers = {
    "Segfault": lambda: ctypes.string_at(0),
    "Late abort": lambda: GLib.timeout_add(100, os.abort),
    "Exit": lambda: os._exit(3),
    "Quit": Gtk.main_quit,
    "Hang": lambda: time.sleep(600),
    "Critical": lambda: window.resize(-1, -1),
    "Assert": lambda: ctypes.CDLL(None)["__assert_fail"](b"count > 0", b"faults.c", 7, b"total"),
    "Traceback": lambda: {}["missing"],
    "Chatter": lambda: print("Error: nothing to see", file=sys.stderr),
    "Slow": lambda: said.set_text(f"Counted {sum(range(20_000_000))}"),
    "Save": lambda: attempt(lambda path: Path(path).expanduser().write_text("saved")),
    "Call": lambda: attempt(call),
}
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
column.add(entry)
column.add(said)
for label, handler in handlers.items():
    button = Gtk.Button(label=label)
    button.connect("clicked", lambda _, handler=handler: handler())
    column.add(button)
window.add(column)
window.show_all()
Gtk.main()
