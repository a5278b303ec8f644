"""The commands that read and change one room."""
import json
import os
import resource
import shlex
import shutil
import subprocess
import unittest

from PIL import Image

from harness import TESTS, TILEKEEP, Case


class Commands(Case):
    def test_new(self):
        self.run_command("new", "mine.json", "--gen=caves", "--seed=-5", "--size=80x40")
        info = json.loads(self.out("info", "mine.json", "--json"))
        self.assertEqual((info["v"], info["id"], info["base"], info["seed"], info["edits"]),
                         (1, "mine", "exact", -5, 0))
        self.assertIs(self.get("mine.json", "/persistent"), True)
        self.assertIn("already exists", self.err("new", "mine.json", status=3))
        self.assertIn("overworld", self.err("new", "b.json", "--gen=cave", status=2))

    def test_tiles_and_paint(self):
        room = self.copy("rooms/homestead.json")
        self.assertEqual(self.out("tiles", room, "--rect=12,4,2,2"), "3,0\n3,2\n")
        self.assertEqual(self.out("tiles", room, "--rect=12,4,2,1", "--base"), "1,1\n")
        self.run_command("paint", room, "--rect=12,4,2,1", "--revert")
        self.run_command("paint", room, "--rect=-1,-1,1,1", "--tile", "-7")
        self.assertEqual(self.get(room, "/terrain"), [[-1, -1, -7], [12, 5, 3]])

    def test_values(self):
        room = self.copy("rooms/every-field.json")
        self.run_command("set", room, "/players/0/survival/health", "-1.50")
        self.run_command("set", room, "/entities/-", '{"sign":{}}')
        self.run_command("remove", room, "/entities/0")
        self.assertEqual(self.out("get", room, "/players/0/survival/health"), "-1.50\n")
        self.assertEqual(json.loads(self.out("list", room, "entities", "--json"))[1], {"sign": {}})
        self.assertEqual(self.get(room, "/saved/rev"), 44)
        self.assertIn("no such value", self.err("get", room, "/nothing", status=2))

    def test_dry_run_writes_nothing(self):
        room = self.copy("rooms/homestead.json")
        said = self.out("paint", room, "--rect=0,0,2,2", "--tile=1", "--dry-run")
        self.run_command("remove", room, "/name", "--dry-run")
        self.run_command("new", "b.json", "--dry-run")
        self.assertEqual(said, "Would change 4 cells\n")
        self.assertEqual(list(self.folder.iterdir()), [room])
        self.assertEqual(room.read_bytes(), (TESTS / "rooms/homestead.json").read_bytes())

    def test_render(self):
        room = self.copy("rooms/homestead.json")
        self.run_command("render", room, "-o", "a.png", "--rect=10,2,8,4", "--size=256")
        with Image.open(self.folder / "a.png") as picture:
            self.assertEqual(picture.size, (256, 128))
            sky, hole, planks = (picture.getpixel(at) for at in ((5, 5), (112, 80), (80, 80)))
        self.assertEqual(hole, sky)
        self.assertNotEqual(planks, sky)

    def test_every_command_has_an_example(self):
        lines = self.out("--help").splitlines()
        names = [line[2:18].strip() for line in lines if line.startswith("  ")]
        self.assertGreaterEqual(len(names), 9)
        for name in names:
            self.assertIn(f"  tilekeep {name} ", self.out(*shlex.split(name), "--help"))

    def test_names_cannot_steer_a_terminal(self):
        room = self.write("a.json", {"seed": 1, "name": "\x1b[2J", "players": [{"name": "\x07"}]})
        self.assertIn("\\u001b[2J", self.out("info", room))
        self.assertIn("\\u0007", self.out("list", room, "players"))


class BadInput(Case):
    def test_damaged_rooms_are_named_and_left_alone(self):
        for source in (TESTS / "damaged").glob("*.json"):
            if source.stem != "good":
                room = self.copy(source)
                message = self.err("paint", room, "--rect=0,0,1,1", "--tile=1", status=3)
                self.assertRegex(message, rf"{room.name}:(\d+:\d+:| The (file|text) is).*repair")
                self.assertEqual(room.read_bytes(), source.read_bytes())

    def test_other_files(self):
        os.mkfifo(self.folder / "pipe.json")
        with open(self.folder / "huge.json", "wb") as sparse:
            sparse.truncate((1 << 30) + 1)
        self.write("package.json", {"name": "x"})
        self.assertIn("read as plain JSON", self.err("info", "package.json"))
        for name, cause in (("gone.json", "No such file"), (".", "folder"),
                            ("pipe.json", "regular"), ("huge.json", "limit")):
            self.assertIn(cause, self.err("info", name, status=3))

    def test_a_newer_room_is_read_but_not_written(self):
        room = self.write("a.json", {"v": 2, "seed": 1})
        self.assertTrue(json.loads(self.out("info", room, "--json"))["readOnly"])
        self.assertIn("read-only", self.err("set", room, "/seed", "2", status=3))

    def test_a_write_that_fails_leaves_the_room(self):
        room = self.copy("rooms/homestead.json")
        message = self.err(
            "paint", room, "--rect=0,0,99,99", "--tile=1", status=3,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
        self.assertIn("File too large", message)
        self.assertEqual(len(self.get(room, "/terrain")), 3)
        self.assertEqual(list(self.folder.glob(".tilekeep/*.tmp")), [])

    def test_a_read_only_folder(self):
        room = self.copy("rooms/homestead.json")
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        # Root may write anywhere, until it gives up that right.
        humble = [shutil.which("setpriv"), "--bounding-set=-dac_override"] * (os.geteuid() == 0)
        done = subprocess.run([*humble, TILEKEEP, "set", room, "/name", '"x"'], env=self.env,
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 3, done.stderr)
        self.assertIn("Cannot write in this folder", done.stderr)


if __name__ == "__main__":
    unittest.main()
