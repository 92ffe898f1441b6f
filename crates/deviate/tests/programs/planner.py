"""A list of tasks with one planted crash: Settings, Reminders, and Remove while the list has no selection."""

import ctypes

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

window = Gtk.Window(title="Planner")
window.connect("destroy", Gtk.main_quit)


def button(label, handler):
    made = Gtk.Button(label=label)
    made.connect("clicked", lambda _: handler(made.get_toplevel()))
    return made


def show_dialog(title, parent, *widgets):
    dialog = Gtk.Dialog(title=title, transient_for=parent, modal=True)
    dialog.add_button("Close", Gtk.ResponseType.CLOSE)
    for widget in widgets:
        dialog.get_content_area().add(widget)
    dialog.show_all()
    dialog.run()
    dialog.destroy()


def reminders(parent):
    times = Gtk.ListBox()

    def add(_):
        times.add(Gtk.Label(label="At nine"))
        times.show_all()

    def remove(_):
        if times.get_selected_row() is None:
            ctypes.string_at(0)
        times.remove(times.get_selected_row())

    show_dialog("Reminders", parent, times, button("Add a time", add), button("Remove", remove))


def settings(parent):
    boxes = [Gtk.CheckButton(label=label) for label in ["Start the week on Monday", "Show finished tasks"]]
    show_dialog("Settings", parent, *boxes, button("Reminders…", reminders))


def about(parent):
    show_dialog("About", parent, Gtk.Label(label="Planner keeps a list of tasks."))


task, tasks = Gtk.Entry(placeholder_text="Task"), Gtk.Label(label="No tasks")
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=6, margin=12)
for part in [
    task,
    button("Add", lambda _: tasks.set_text(f"Added {task.get_text()[:40]}")),
    tasks,
    button("Settings…", settings),
    button("About", about),
    button("Quit", Gtk.Window.close),
]:
    column.add(part)
window.add(column)
window.show_all()
Gtk.main()
