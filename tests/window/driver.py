"""Drives the real editor: AT-SPI finds widgets by their names, and xdotool clicks and types."""
import os
import re
import subprocess
import time
from itertools import islice

from gi.repository import GLib
from PIL import ImageGrab

from accessible import Accessible
from harness import Case

PATIENCE = int(os.environ.get("TILEKEEP_PATIENCE", 20))
ORDERLY = (None, 0, -9)  # The editor runs, has quit, or was killed by a test.
# A click that takes no time is lost if a tooltip is just coming up, so the button is held a moment.
CLICK = ("mousedown", 1, "sleep", 0.05, "mouseup", 1)


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout


class WindowCase(Case):
    editor = None

    def start(self, *arguments, wait=True, animations=False):
        env = {**self.env, "GSK_RENDERER": "cairo", "GTK_USE_PORTAL": "0", "GIO_USE_VFS": "local",
               "MALLOC_CONF": "junk:true"}
        settings = self.home / ".config/gtk-4.0/settings.ini"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(f"[Settings]\ngtk-enable-animations={int(animations)}\n")
        self.editor = subprocess.Popen([os.environ["TILEKEEP_EDITOR"], *map(str, arguments)],
                                       env=env, cwd=self.folder)
        self.addCleanup(self.stop, self.editor)
        if wait:
            self.wait(lambda: "Tilekeep" in self.title(), "the window")
            # GTK drops the keys that come before its first idle moment.
            self.wait(lambda: len([*islice(self.widgets(), 10)]) == 10, "the window to answer")
        xdotool("mousemove", 0, 0)

    def editor_opens(self, path):
        """A second start hands its argument to the editor that is running."""
        subprocess.run([os.environ["TILEKEEP_EDITOR"], path], env=self.env, check=True)

    def stop(self, editor):
        status = editor.poll()
        editor.kill()
        editor.wait()
        self.assertIn(status, ORDERLY, "The editor crashed, or warned")

    def wait(self, condition, what="a condition"):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                if result := condition():
                    return result
            except GLib.Error:
                pass  # A widget went away while it was being looked at.
            if self.editor:
                self.assertIn(self.editor.poll(), ORDERLY, "The editor crashed, or warned")
            time.sleep(0.05)
        ImageGrab.grab().save("failure.png")
        self.fail(f"Gave up waiting for {what}; see {os.path.abspath('failure.png')}\n"
                  + self.describe_window())

    def describe_window(self):
        """For a failure on a machine from which the picture cannot be had."""
        try:
            names = [node.name for node in self.widgets() if node.role in ("button", "label")]
        except GLib.Error as error:
            names = [error.message]
        return (f"The editor's exit status is {self.editor and self.editor.poll()}, and "
                f"“{self.title()}” shows {[name for name in names if name][:60]}")

    def title(self):
        return xdotool("getactivewindow", "getwindowname").strip()

    def wait_for_title(self, start):
        self.wait(lambda: self.title().startswith(start), f"the title {start}")

    def windows(self):
        return [window for application in Accessible().children[-1:]
                for window in application.children]

    def widgets(self, step=1):
        """Those of the window in front."""
        for window in self.windows()[-1:]:
            yield from window.walk(step)

    def find(self, name, role=None, step=1):
        """The first widget in sight whose whole name matches a regular expression."""
        def look():
            for node in self.widgets(step):
                if re.fullmatch(name, node.name, re.S) and role in (None, node.role):
                    if node.box[2] > 0:
                        return node
        return self.wait(look, f"{role or 'a widget'} called {name}")

    def find_toast(self, text):
        """A toast soon goes, and is the last widget, so the search starts at the end."""
        return self.find(text, "label", step=-1)

    def leave_tooltip(self):
        """True if no tooltip is up. Otherwise moves the pointer away, so that it will go."""
        if any(child.name == "GtkTooltipWindow"
               for window in self.windows() for child in window.children[-1:]):
            xdotool("mousemove", 0, 0)
            return False
        return True

    def point_at(self, node, dx=0, dy=0, then=()):
        """Moves to an offset from the widget's middle."""
        # A tooltip takes the click that lands on it, and a busy editor is slow to hide one.
        self.wait(self.leave_tooltip, "the tooltip to go")
        x, y, width, height = node.box
        xdotool("getactivewindow", "mousemove", "--window", "%1",
                x + width // 2 + dx, y + height // 2 + dy, *then, "sleep", 0.1)

    def click(self, name, role=None):
        def find_still():
            node = self.find(name, role)
            box = node.box
            time.sleep(0.15)
            return node if node.box == box and re.fullmatch(name, node.name, re.S) else None
        # A pointer that rests on the canvas may bring up a tooltip just as the click lands.
        xdotool("mousemove", 0, 0)
        self.point_at(self.wait(find_still, f"{name} to stop moving"), then=CLICK)
        if role != "image":
            # GTK 4.8 warns if the pointer moves while a tooltip is up behind a modal dialog.
            xdotool("mousemove", 0, 0)

    def show_page(self, title):
        """Brings a page of the sidebar or of the bottom panel into sight."""
        tab = self.find(title, "tab", step=-1)
        if not tab.is_selected:
            tab.activate()
        self.wait(lambda: tab.is_selected, f"the page {title}")

    def run_action(self, name, search="Search Actions"):
        """Runs an action by its name, through the search."""
        self.key("ctrl+shift+p")
        self.wait_for_title(search)
        self.type(name + "\n")
        self.wait(lambda: self.title() not in ("", search), f"{name} to run")

    def press(self, name, role="button"):
        """For what may be scrolled out of sight, or in a popover, whose place is misreported."""
        self.find(name, role).activate()

    def key(self, *keys):
        xdotool("key", "--delay", 80, *keys)

    def type(self, text):
        xdotool("type", "--", text.removesuffix("\n"))
        if text.endswith("\n"):
            self.key("Return")

    def choose_file(self, title, path, cancel="Cancel"):
        self.wait_for_title(title)
        self.find(cancel, "button")
        self.key("ctrl+a")
        self.type(str(path))
        time.sleep(0.6)  # GTK's chooser ignores Return until it has looked at what was typed.
        self.key("Return")

    def fill(self, name, text):
        self.click(name, "text box")
        self.key("ctrl+a")
        self.type(text)

    def pick(self, name, text):
        """Opens a button's picker, and takes what a search finds first."""
        self.click(name, "button")
        self.wait(lambda: self.find("Search, or Type a Value").has_focus, "the picker")
        self.type(text + "\n")
        self.wait(lambda: all(node.name != "Search, or Type a Value" for node in self.widgets()),
                  "the picker to close")

    def aim(self):
        """Learns from the window which cell is in the middle of the canvas, and the zoom."""
        self.scale = int(self.find(r"\d+ px a tile").name.split()[0])
        self.canvas = self.find("Room", "image")
        self.aimed_size = self.canvas.box[2:]
        self.point_at(self.canvas, -100, -100)
        away = self.find("Cell: .*", step=-1).name
        self.point_at(self.canvas)
        middle = self.find(f"(?!{away}$)Cell: .*", step=-1).name
        self.middle = [int(number) for number in re.findall(r"-?\d+", middle)]

    def point_at_cell(self, x, y):
        """When a panel resizes the canvas, its top left corner stays and its middle moves."""
        dx, dy = (then // 2 - now // 2 for then, now in zip(self.aimed_size, self.canvas.box[2:]))
        self.point_at(self.canvas, dx + (x - self.middle[0]) * self.scale,
                      dy + (y - self.middle[1]) * self.scale)

    def drag(self, *cells, button=1):
        self.point_at_cell(*cells[0])
        xdotool("mousedown", button)
        for cell in cells[1:]:
            self.point_at_cell(*cell)
        xdotool("mouseup", button, "sleep", 0.1)

    def save(self):
        self.wait_for_title("• ")
        self.key("ctrl+s")
        self.wait(lambda: not self.title().startswith("• "), "the save")
