"""git setup, and its drivers under real git."""

import json
import subprocess
import unittest

from harness import Case


class Git(Case):
    def setUp(self):
        super().setUp()
        self.base = self.copy("rooms/every-field.json", "base.json")

    def git(self, *words, status=0):
        done = subprocess.run(["git", "-c", "user.name=Test", "-c", "user.email=test@example.org",
                               *words], cwd=self.folder, env=self.env, capture_output=True,
                              text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-m", "Next")

    def start(self):
        self.git("init", "-b", "main")
        self.run_command("git", "setup")
        self.commit()

    def fork(self, name, ours, theirs):
        """Leaves main checked out, with the other text on the branch “other”."""
        for words, text in ((("-b", "other"), theirs), (("main",), ours)):
            self.git("checkout", *words)
            self.write(name, text)
            self.commit()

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

    def assert_as_without_drivers(self, *words):
        self.assertEqual(self.git(*words), self.git(*words, "--no-ext-diff", "--no-textconv"))

    def test_setup_leaves_other_json_alone(self):
        names = "package.json", "a b/[é]*.json"
        for name in names:
            self.write(name, {"name": "x"})
        self.write(".gitattributes", "package.json merge=union\n*.json diff=tilekeep "
                                     "merge=tilekeep\n")
        self.start()
        self.assertEqual(self.git("check-attr", "-z", "diff", "merge", "--", *names,
                                  "base.json").split("\0")[2::3],
                         ["unspecified", "union", "unspecified", "unspecified", "tilekeep",
                          "tilekeep"])

    def test_later_json_has_the_patches_of_git(self):
        self.start()
        lines = [f'"{number}": 1' for number in range(30)]
        for name in ("settings.json", "a é b.json", "gone.json", "mode.json"):
            self.write(name, "{\n" + ",\n".join([f'"{name}": 1'] + lines) + "\n}")
        self.write("empty.json", "")
        self.git("add", "-A")
        self.assert_as_without_drivers("diff", "--cached")
        self.commit()
        for name in ("settings.json", "a é b.json"):
            self.write(name, (self.folder / name).read_text().replace('"15": 1', '"15": 2'))
        (self.folder / "mode.json").chmod(0o755)
        (self.folder / "gone.json").unlink()
        for options in ((), ("-U1",), ("--word-diff",)):
            self.assert_as_without_drivers("diff", *options)
        self.git("mv", "settings.json", "moved.json")
        self.git("add", "-A")
        self.assert_as_without_drivers("diff", "--cached")

    def test_later_json_merges_as_with_git(self):
        self.start()
        self.write("settings.json", '{\n"a": 1\n}\n')
        self.commit()
        self.fork("settings.json", '{\n"a": 2\n}\n', '{\n"a": 3\n}\n')
        self.git("merge", "other", status=1)
        self.assertEqual((self.folder / "settings.json").read_text(),
                         '{\n<<<<<<< HEAD\n"a": 2\n=======\n"a": 3\n>>>>>>> other\n}\n')
        self.git("merge", "--abort")
        self.git("merge", "-X", "theirs", "other")
        self.assertEqual(self.get("settings.json", "/a"), 3)

    def test_a_room_that_both_sides_added(self):
        self.start()
        self.fork("new.json", {"seed": 1, "mode": 1, "terrain": [[0, 0, 1]]},
                  {"seed": 1, "mode": 2, "terrain": [[1, 0, 2]]})
        self.assertNotIn("base terrain", self.git("merge", "-Xtheirs", "other"))
        self.assertEqual(self.out("tiles", "new.json", "--rect=0,0,2,1"), "1,2\n")
        self.assertEqual(self.get("new.json", "/mode"), 2)

    def test_a_games_save(self):
        def save(left, right, health):
            return json.dumps({"map": [[left, right]], "mobs": {"m": {"x": 32, "y": 0,
                                                                      "hp": health}}}, indent=1)

        self.write("saves/tilekeep.profile", {"tileSize": 16, "layout": {
            "layers": [{"at": "/map/{y}/{x}"}],
            "records": [{"kind": "mobs", "at": "/mobs/{id}", "x": "/x", "y": "/y"}]}})
        self.start()
        self.write("saves/a.json", save("grass", "grass", 1))
        self.git("add", "-A")
        self.assertIn("Tiles: 2 added", self.git("diff", "--cached"))
        self.commit()
        self.fork("saves/a.json", save("sand", "grass", 1), save("grass", "water", 2))
        self.assertIn("“m” at 2,0: changed (/mobs/m)", self.git("diff", "main", "other"))
        self.git("merge", "other")
        self.assertEqual((self.folder / "saves/a.json").read_text(), save("sand", "water", 2))

    def test_renames_and_control_characters(self):
        self.start()
        self.git("mv", "base.json", "farm.json")
        self.assertEqual(self.git("diff", "--cached"),
                         "tilekeep diff farm.json\nRenamed from base.json\n")
        self.run_command("set", "farm.json", "/name", '"a\u009b2J\u202e"')
        shown = self.git("diff")
        self.commit()
        for text in (shown, self.git("show")):
            self.assertIn("a\\u009b2J\\u202e", text)


if __name__ == "__main__":
    unittest.main()
