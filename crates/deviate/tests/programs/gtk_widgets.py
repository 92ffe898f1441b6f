"""One of each widget in GTK 3. qt_widgets.py has the same labels, so that the same flows play on both."""

from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

window = Gtk.Window(title="Widgets")
window.connect("destroy", Gtk.main_quit)
said = Gtk.Label(label="Ready")


def ask(_):
    dialog = Gtk.Dialog(title="Rename", transient_for=window, modal=True)
    dialog.add_buttons("Cancel", Gtk.ResponseType.CANCEL, "OK", Gtk.ResponseType.OK)
    entry = Gtk.Entry()
    dialog.get_content_area().add(Gtk.Label(label="New name:", xalign=0))
    dialog.get_content_area().add(entry)
    dialog.show_all()
    if dialog.run() == Gtk.ResponseType.OK:
        said.set_text(f"Renamed to {entry.get_text()}")
    dialog.destroy()


def choose_file(_, title, action):
    dialog = Gtk.FileChooserDialog(title=title, transient_for=window, action=action)
    dialog.add_buttons("Cancel", Gtk.ResponseType.CANCEL, title, Gtk.ResponseType.OK)
    dialog.set_default_response(Gtk.ResponseType.OK)
    if dialog.run() == Gtk.ResponseType.OK:
        with Path(dialog.get_filename()).open("r" if title == "Open" else "w") as file:
            said.set_text(f"Read {file.read()}" if title == "Open" else f"Wrote {file.write('saved')} letters")
    dialog.destroy()


def menu(label, *items):
    opener = Gtk.MenuItem(label=label, submenu=Gtk.Menu())
    for item in items:
        opener.get_submenu().add(item)
    return opener


def item(label, *handler, kind=Gtk.MenuItem):
    made = kind(label=label)
    made.connect("activate", *handler)
    return made


def form():
    grid = Gtk.Grid(column_spacing=8, row_spacing=4)
    name, count = Gtk.Entry(), Gtk.SpinButton.new_with_range(0, 99, 1)
    colour, volume = Gtk.ComboBoxText(), Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 10, 1)
    for entry in ["Red", "Green", "Blue", *(f"Grey {shade}" for shade in range(1, 80))]:
        colour.append_text(entry)
    colour.set_active(1)
    urgent, small = Gtk.CheckButton(label="Urgent"), Gtk.RadioButton(label="Small")
    large, notes = Gtk.RadioButton(label="Large", group=small), Gtk.TextView(height_request=60)
    rows = {"Name:": name, "Count:": count, "Colour:": colour, "Volume:": volume, "Notes:": notes}
    for row, (label, widget) in enumerate(rows.items()):
        grid.attach(Gtk.Label(label=label), 0, row, 1, 1)
        grid.attach(widget, 1, row, 1, 1)
    send = Gtk.Button(label="Send")
    for row, widget in enumerate([urgent, small, large, send, Gtk.Button(label="Undo", sensitive=False)], 5):
        grid.attach(widget, 1, row, 1, 1)

    def tell(_):
        values = [name.get_text(), count.get_value_as_int(), colour.get_active_text(), int(volume.get_value())]
        values += [notes.get_buffer().props.text.replace("\n", "/"), urgent.get_active(), large.get_active()]
        said.set_text("Sent " + ", ".join(map(str, values)))

    send.connect("clicked", tell)
    return grid


def table():
    store = Gtk.ListStore(str, str, bool)
    for number in range(1, 201):
        store.append([f"Part {number}", f"{number} kg", False])
    view, weight, packed = Gtk.TreeView(model=store), Gtk.CellRendererText(editable=True), Gtk.CellRendererToggle()
    view.append_column(Gtk.TreeViewColumn("Part", Gtk.CellRendererText(), text=0))
    view.append_column(Gtk.TreeViewColumn("Weight", weight, text=1))
    view.append_column(Gtk.TreeViewColumn("Packed", packed, active=2))
    view.connect("row-activated", lambda _, row, __: said.set_text(f"Opened {store[row][0]}"))
    weight.connect("edited", lambda _, row, text: said.set_text(f"{store[row][0]} weighs {text}"))
    packed.connect("toggled", lambda _, row: store[row].__setitem__(2, not store[row][2]))
    return Gtk.ScrolledWindow(child=view)


def fruit():
    rows = Gtk.ListBox()
    for name in ["Apple", "Pear", "Plum"]:
        rows.add(Gtk.Label(label=name))
    rows.connect("row-selected", lambda _, row: row and said.set_text(f"Picked {row.get_child().get_text()}"))
    return rows


bar = Gtk.MenuBar()
opening = item("Open…", choose_file, "Open", Gtk.FileChooserAction.OPEN)
saving = item("Save…", choose_file, "Save", Gtk.FileChooserAction.SAVE)
bar.add(menu("File", opening, saving, item("Rename…", ask), item("Quit", Gtk.main_quit)))
zoom = menu("Zoom", item("In", lambda _: said.set_text("Zoomed in")))
bar.add(menu("View", zoom, item("Ruler", lambda it: said.set_text(f"Ruler {it.get_active()}"), kind=Gtk.CheckMenuItem)))
tabs = Gtk.Notebook()
for title, page in {"Form": form(), "Table": table(), "List": fruit()}.items():
    tabs.append_page(page, Gtk.Label(label=title))
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
tools = Gtk.MenuButton(label="Tools", popup=Gtk.Menu())
tools.get_popup().add(item("Sort", lambda _: said.set_text("Sorted")))
more, loose = Gtk.Button(label="More"), Gtk.Menu()
loose.add(item("Export", lambda _: said.set_text("Exported")))
more.connect("clicked", lambda _: loose.popup_at_pointer())
for popup in [tools.get_popup(), loose]:
    popup.show_all()
for part in [bar, tabs, tools, more, said]:
    column.add(part)
window.add(column)
window.show_all()
Gtk.main()
