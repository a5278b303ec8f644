"""What an installation holds, with no sources behind it. .ci/install runs this."""
import shlex
import subprocess
import unittest
from pathlib import Path

from driver import WindowCase
from harness import TILEKEEP

PREFIX = Path(TILEKEEP).parent.parent
SHARE = PREFIX / "share"
LIBRARIES = next(PREFIX.glob("lib*/**/libtilekeep.so.0")).parent


class Installed(WindowCase):
    def setUp(self):
        super().setUp()
        self.env.update(XDG_DATA_DIRS=f"{SHARE}:/usr/share",
                        PKG_CONFIG_PATH=str(LIBRARIES / "pkgconfig"))
        self.linked = {"LD_LIBRARY_PATH": str(LIBRARIES),
                       "GI_TYPELIB_PATH": str(LIBRARIES / "girepository-1.0")}

    def call(self, *words, **env):
        done = subprocess.run(list(map(str, words)), cwd=self.folder, env={**self.env, **env},
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{words}\n{done.stdout}{done.stderr}")
        return done.stdout

    def test_the_validators_are_content(self):
        self.assertEqual(self.call("desktop-file-validate",
                                   SHARE / "applications/org.tilekeep.Editor.desktop"), "")
        self.call("appstreamcli", "validate", "--no-net",
                  SHARE / "metainfo/org.tilekeep.Editor.metainfo.xml")
        self.call("xmllint", "--noout",
                  SHARE / "icons/hicolor/scalable/apps/org.tilekeep.Editor.svg")
        self.call("pkg-config", "--validate", "tilekeep")
        self.assertRegex(self.call("objdump", "-p", LIBRARIES / "libtilekeep.so"),
                         r"SONAME +libtilekeep.so.0\n")
        # A minimal system has dpkg leave man pages out.
        if PREFIX != Path("/usr"):
            for page in "tilekeep.1", "tilekeep-editor.1":
                self.call("mandoc", "-Tlint", "-Wwarning", SHARE / "man/man1" / page)

    def test_a_database_has_its_mime_type(self):
        self.run_command("new", "a.sqlite")
        self.assertIn("application/x-tilekeep-database", self.call("gio", "info", "a.sqlite"))

    def test_completion(self):
        for line, expected in (("che", "check"), ("backup res", "restore"), ("paint --t", "--tile"),
                               ("backup restore --pl", "--player"), ("ctl . st", "status")):
            self.assertEqual(self.call("bash", "-c", f"""
                . {SHARE}/bash-completion/completions/tilekeep
                COMP_WORDS=(tilekeep {line}) COMP_CWORD={len(line.split())}
                _tilekeep {TILEKEEP} && echo "${{COMPREPLY[@]}}" """), expected + "\n")

    def test_games_in_c_and_javascript(self):
        flags = shlex.split(self.call("pkg-config", "--cflags", "--libs", "tilekeep"))
        self.call("cc", SHARE / "tilekeep/examples/game.c", *flags, "-o", self.home / "game")
        self.assertEqual(self.call(self.home / "game", ".", **self.linked), "Ana is at column 30\n")
        self.assertIn("campfires: 1",
                      self.call("node", SHARE / "tilekeep/examples/game.mjs", ".", 3))
        self.assertEqual(len(self.get("meadow.json", "/terrain")), 3)

    def test_python_edits_a_room(self):
        room = self.copy("rooms/every-field.json")
        self.assertEqual(self.call("/usr/bin/python3", SHARE / "tilekeep/examples/edit.py", room,
                                   MALLOC_PERTURB_="165", **self.linked), "Healing p-ana\n")
        self.assertEqual(self.get(room, "/players/0/survival/health"), 100)
        self.assertEqual(self.out("tiles", room, "--rect=6,0,2,1"), "3,3\n")

    def test_the_reference_is_there(self):
        self.assertIn("Begins a change",
                      (SHARE / "doc/libtilekeep/ctor.Transaction.new.html").read_text())

    def test_in_german(self):
        self.call("localedef", "-i", "de_DE", "-f", "UTF-8", self.home / "de_DE.UTF-8")
        saved = []
        for locale in "C.UTF-8", "de_DE.UTF-8":
            self.env.update(LOCPATH=str(self.home), LC_ALL=locale, LANGUAGE="")
            room = self.write("a.json", {"seed": 1, "entities": [{"pos": {"x": 0.5, "y": 1.25}}]})
            self.run_command("set", room, "/hours", "1.5")
            self.run_command("convert", room, "a.sqlite", "--force")
            self.start(room)
            self.find("Save" if locale == "C.UTF-8" else "Speichern", "button")
            self.click("Room|Raum", "image")
            self.key("b")
            self.click("Room|Raum", "image")
            self.save()
            self.wait_for_title("a.json")
            saved.append([path.read_bytes() for path in (room, self.folder / "a.sqlite")])
            self.stop(self.editor)
        self.assertEqual(*saved)


if __name__ == "__main__":
    unittest.main()
