"""One of each widget in Qt 5. gtk_widgets.py has the same labels, so that the same flows play on both."""

from pathlib import Path

from PyQt5 import QtWidgets as Qt
from PyQt5.QtCore import Qt as Flags

application = Qt.QApplication([])
window = Qt.QMainWindow(windowTitle="Widgets")
said = Qt.QLabel("Ready")


def ask():
    name, is_given = Qt.QInputDialog.getText(window, "Rename", "New name:")
    if is_given:
        said.setText(f"Renamed to {name}")


def choose_file(title, chooser):
    if path := chooser(window, title)[0]:
        with Path(path).open("r" if title == "Open" else "w") as file:
            said.setText(f"Read {file.read()}" if title == "Open" else f"Wrote {file.write('saved')} letters")


def form():
    page, grid = Qt.QWidget(), Qt.QGridLayout()
    name, count, colour = Qt.QLineEdit(), Qt.QSpinBox(), Qt.QComboBox()
    volume, notes = Qt.QSlider(Flags.Horizontal, maximum=10), Qt.QPlainTextEdit()
    colour.addItems(["Red", "Green", "Blue", *(f"Grey {shade}" for shade in range(1, 80))])
    colour.setCurrentIndex(1)
    urgent, small, large = Qt.QCheckBox("Urgent"), Qt.QRadioButton("Small", checked=True), Qt.QRadioButton("Large")
    rows = {"Name:": name, "Count:": count, "Colour:": colour, "Volume:": volume, "Notes:": notes}
    for row, (label, widget) in enumerate(rows.items()):
        grid.addWidget(Qt.QLabel(label), row, 0)
        grid.addWidget(widget, row, 1)
    send = Qt.QPushButton("Send")
    for row, widget in enumerate([urgent, small, large, send, Qt.QPushButton("Undo", enabled=False)], 5):
        grid.addWidget(widget, row, 1)

    def tell():
        values = [name.text(), count.value(), colour.currentText(), volume.value()]
        values += [notes.toPlainText().replace("\n", "/"), urgent.isChecked(), large.isChecked()]
        said.setText("Sent " + ", ".join(map(str, values)))

    send.clicked.connect(tell)
    page.setLayout(grid)
    return page


def table():
    view = Qt.QTableWidget(200, 2)
    view.setHorizontalHeaderLabels(["Part", "Weight"])
    for row in range(200):
        part = Qt.QTableWidgetItem(f"Part {row + 1}")
        part.setFlags(part.flags() & ~Flags.ItemIsEditable)
        view.setItem(row, 0, part)
        view.setItem(row, 1, Qt.QTableWidgetItem(f"{row + 1} kg"))
    view.cellDoubleClicked.connect(lambda row, _: said.setText(f"Opened Part {row + 1}"))
    view.itemChanged.connect(lambda item: said.setText(f"Part {item.row() + 1} weighs {item.text()}"))
    return view


def fruit():
    rows = Qt.QListWidget()
    rows.addItems(["Apple", "Pear", "Plum"])
    rows.currentTextChanged.connect(lambda name: said.setText(f"Picked {name}"))
    return rows


files, view = window.menuBar().addMenu("&File"), window.menuBar().addMenu("&View")
files.addAction("&Open...", lambda: choose_file("Open", Qt.QFileDialog.getOpenFileName), "Ctrl+O")
files.addAction("&Save...", lambda: choose_file("Save", Qt.QFileDialog.getSaveFileName))
files.addAction("&Rename...", ask)
files.addAction("&Quit", window.close)
view.addMenu("Zoom").addAction("In", lambda: said.setText("Zoomed in"))
ruler = view.addAction("Ruler", lambda: said.setText(f"Ruler {ruler.isChecked()}"))
ruler.setCheckable(True)
tabs = Qt.QTabWidget()
for title, page in {"Form": form(), "Table": table(), "List": fruit()}.items():
    tabs.addTab(page, title)
window.setCentralWidget(tabs)
window.statusBar().addWidget(said)
tools, more, loose = Qt.QPushButton("Tools"), Qt.QPushButton("More"), Qt.QMenu()
tools.setMenu(Qt.QMenu(tools))
tools.menu().addAction("Sort", lambda: said.setText("Sorted"))
loose.addAction("Export", lambda: said.setText("Exported"))
more.clicked.connect(lambda: loose.exec(more.mapToGlobal(more.rect().center())))
for button in [tools, more]:
    window.statusBar().addPermanentWidget(button)
window.show()
application.exec()
