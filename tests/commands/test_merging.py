"""diff, merge, restoring a part, and real git."""

import json
import subprocess
import unittest

from PIL import Image

from harness import Case


class Merging(Case):
    def setUp(self):
        super().setUp()
        self.base = self.copy("rooms/every-field.json", "base.json")

    def git(self, *words, status=0):
        done = subprocess.run(["git", "-c", "user.name=Test", "-c", "user.email=test@example.org",
                               *words], cwd=self.folder, env=self.env, capture_output=True,
                              text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def test_diff_across_stores_and_backups(self):
        self.run_command("convert", self.base, "b.sqlite")
        self.assertEqual(self.out("diff", self.base, "b.sqlite"), "")
        self.run_command("set", "b.sqlite", "/players/0/survival/health", "1.50")
        self.run_command("paint", "b.sqlite", "--rect=900,900,3,2", "--tile=3")
        backup = next(self.folder.glob(".tilekeep/backups/*/*.bak"))
        self.assertRegex(self.out("diff", backup, "b.sqlite", status=1),
                         r"(?s)Tiles within 900,900,3,2: 6 added.*/survival/health: .* → 1.50")
        found = json.loads(self.out("diff", self.base, "b.sqlite", "--json", status=1))
        self.assertEqual(found["regions"], [{"change": "added", "rect": [900, 900, 3, 2],
                                             "added": 6, "changed": 0, "reverted": 0}])
        self.assertEqual(found["records"][0]["fields"][0]["after"], 1.5)

        self.run_command("diff", self.base, "b.sqlite", "-o", "d.png", "--size=600", status=1)
        with Image.open(self.folder / "d.png") as picture:
            self.assertIn((0x2e, 0xe6, 0x6b), picture.convert("RGB").getdata())
        self.run_command("set", "b.sqlite", "/seed", "5")
        self.assertRegex(self.out("diff", self.base, "b.sqlite", status=1), "^!!! WARNING.*seed")

    def test_conflicts_and_settling_them(self):
        for name, mode in (("ours.json", 1), ("theirs.json", 2)):
            self.run_command("set", self.copy("rooms/every-field.json", name), "/mode", mode)
        self.run_command("set", "theirs.json", "/name", '"Theirs"')
        for option, status, mode in (("--json", 1, 1), ("--ours", 0, 1), ("--theirs", 0, 2)):
            said = self.out("merge", self.base, "ours.json", "theirs.json", "-o", "out.sqlite",
                            option, status=status)
            self.assertIn("/mode: ours has 1, theirs 2", said)
            self.assertEqual([self.get("out.sqlite", at) for at in ("/mode", "/name")],
                             [mode, "Theirs"])
        self.assertNotEqual(self.get("ours.json", "/name"), "Theirs")
        self.run_command("merge", self.base, "ours.json", "theirs.json", status=1)
        self.assertEqual(self.get("ours.json", "/name"), "Theirs")

    def test_restoring_a_rectangle(self):
        before = self.out("tiles", self.base, "--rect=0,0,10,10")
        self.run_command("paint", self.base, "--rect=0,0,20,10", "--tile=15")
        self.run_command("backup", "restore", self.base, "--rect=0,0,10,10")
        self.assertEqual(self.out("tiles", self.base, "--rect=0,0,10,10"), before)
        self.assertEqual(self.out("tiles", self.base, "--rect=10,0,2,1"), "15,15\n")

    def test_git_merges_two_branches(self):
        self.run_command("convert", self.base, "deep cave.sqlite")
        rooms = "base.json", "deep cave.sqlite"
        self.write("package.json", '{\n"a": 1,\n"b": 1,\n"c": 1\n}\n')
        self.git("init", "-b", "main")
        self.run_command("git", "setup")
        self.run_command("git", "setup")
        self.assertEqual(len((self.folder / ".gitattributes").read_text().splitlines()), 4)
        self.git("add", ".")
        self.git("commit", "-m", "Start")
        for number, branch in enumerate(("bridge", "tower")):
            self.git("checkout", "-b", branch, "main")
            for room in rooms:
                self.run_command("paint", room, f"--rect={500 + number},0,1,1",
                                 f"--tile={number + 3}")
                self.run_command("set", room, f"/players/0/{branch}", "true")
            self.write("package.json", f'{{\n"a": {number + 1},\n"b": 1,\n"c": {2 - number}\n}}\n')
            shown = self.git("diff")
            self.assertEqual(shown.count(f"/{branch}: nothing → true"), 2)
            self.assertRegex(shown, r'\+"[ac]": 2')
            self.git("commit", "-am", branch)
        self.assertIn("[501,0,4]", self.git("show", "HEAD", "--", rooms[1]))

        self.git("merge", "bridge")
        for room in rooms:
            self.assertEqual(self.out("tiles", room, "--rect=500,0,2,1"), "3,4\n")
            self.assertLessEqual({"bridge", "tower"}, set(self.get(room, "/players/0")))
        self.assertEqual(json.loads((self.folder / "package.json").read_text()),
                         {"a": 2, "b": 1, "c": 2})
        self.assertEqual(self.git("status", "--porcelain"), "")

        for branch in ("bridge", "tower"):
            self.git("checkout", branch)
            self.run_command("set", self.base, "/mode", f'"{branch}"')
            self.git("commit", "-am", "Mode")
        self.assertIn("Conflict: /mode", self.git("merge", "bridge", status=1))
        self.assertEqual(self.get(self.base, "/mode"), "tower")

    def test_git_setup_outside_a_repository(self):
        self.assertIn("git repository", self.err("git", "setup", status=3))
        self.assertFalse((self.folder / ".gitattributes").exists())


if __name__ == "__main__":
    unittest.main()
