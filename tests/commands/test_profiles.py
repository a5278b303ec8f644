"""Profiles, their commands, and check and migrate, with the sample game."""
import json
import shutil
import subprocess
import unittest

import jsonschema

from harness import TESTS, Case

DATA = TESTS.parent / "data"


class Dunes(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(DATA / "examples/dunes", self.folder, dirs_exist_ok=True)

    def base(self):
        return json.loads(self.out("info", "rooms/oasis.json", "--json"))["base"]

    def test_the_generator_runs_only_while_trusted(self):
        self.assertEqual(self.base(), "unknown")
        self.assertIn("node generator.mjs", self.out("profile", "trust", "--dry-run"))
        self.assertEqual(self.base(), "unknown")
        self.run_command("profile", "trust", "rooms")
        self.assertEqual(self.base(), "exact")

        request = {"seed64": "11", "x": -70, "y": -3, "stride": 1, "columns": 140, "rows": 1}
        theirs = subprocess.check_output(["node", self.folder / "generator.mjs"], text=True,
                                         input=json.dumps(request) + "\n")
        ours = self.out("tiles", "rooms/oasis.json", "--rect=-70,-3,140,1")
        self.assertEqual(f"[{ours.strip()}]", theirs.strip())

        with open(self.folder / "generator.mjs", "a") as script:
            script.write("// changed\n")
        self.assertEqual(self.base(), "unknown")

    def test_trust_does_not_travel_with_a_folder(self):
        self.run_command("profile", "trust")
        self.folder = self.folder.rename(self.home / "downloaded")
        self.assertEqual(self.base(), "unknown")

    def test_check_and_migrate(self):
        self.run_command("profile", "trust")
        self.assertEqual(self.out("check", "rooms/oasis.json"), "")
        findings = json.loads(self.out("check", "rooms", "--json", status=1))["findings"]
        self.assertIn({"file": "rooms/old-camp.json", "severity": "warning", "line": 21,
                       "code": "unknown-owner", "pointer": "/entities/0/owner", "count": 1,
                       "message": "The owner “p-2” is not one of the room’s players",
                       "fixable": False}, findings)

        room = self.folder / "rooms/old-camp.json"
        before = room.read_bytes()
        self.assertIn("rename /cargo load (1)", self.out("migrate", "rooms", "--dry-run"))
        self.assertEqual(room.read_bytes(), before)
        self.run_command("migrate", "rooms")
        kept, = room.parent.glob(".tilekeep/backups/*/*.migration.bak")
        self.assertEqual(kept.read_bytes(), before)
        self.assertIn("Nothing to migrate", self.out("migrate", room))

        self.run_command("check", room, "--fix=stat-range", "--fix=transient-entity", status=1)
        self.assertEqual(self.get(room, "/players/0/survival"), {"health": 100, "thirst": 100})
        self.assertEqual(len(self.get(room, "/entities")), 1)


class Commands(Case):
    def set_command(self, *command):
        self.write("a.json", {"seed": 1, "gen": "caves", "terrain": [[0, 0, 5]]})
        self.write("tilekeep.profile",
                   {"generators": {"caves": {"command": command, "timeout": 0.5}}})

    def test_nothing_runs_unasked(self):
        self.set_command("touch", "ran")
        for words in (["info"], ["check"], ["tiles", "--rect=0,0,1,1"], ["render", "-o", "a.png"]):
            self.run_command(*words, "a.json")
        self.assertFalse((self.folder / "ran").exists())

    def test_a_bad_command_leaves_the_base_unknown(self):
        for command, cause in ((["sleep", "60"], "in time"), (["no-such-program"], "No such file"),
                               (["sh", "-c", "echo oops >&2"], "ended. It said: oops"),
                               (["echo", "[1,2]"], "4096 tiles"), (["yes"], "4096 tiles"),
                               (["cat", "/dev/zero"], "too long")):
            self.set_command(*command)
            self.run_command("profile", "trust")
            done = self.run_command("tiles", "a.json", "--rect=0,0,2,1")
            self.assertEqual(done.stdout, "5,0\n")
            self.assertRegex(done.stderr, f"base is unknown.*{cause}")

    def test_trust_lapses_with_a_file_named_in_an_argument(self):
        self.set_command("sh", "-c", "sh gen.sh")
        self.write("gen.sh", "")
        self.run_command("profile", "trust")
        self.write("gen.sh", "touch ran")
        self.assertIn("changed since you trusted", self.out("info", "a.json"))
        self.assertFalse((self.folder / "ran").exists())


class Schemas(Case):
    def validate(self, kind, value):
        schemas = {path.name: json.loads(path.read_text()) for path in DATA.glob("schemas/*")}
        schema = schemas[f"{kind}.schema.json"]
        jsonschema.Draft202012Validator.check_schema(schema)
        resolver = jsonschema.RefResolver("", schema, store=schemas)
        jsonschema.Draft202012Validator(schema, resolver=resolver).validate(value)

    def test_what_we_ship_is_valid(self):
        for room in (TESTS / "rooms/every-field.json", *DATA.glob("samples/*.json"),
                     *DATA.glob("examples/*/rooms/*.json")):
            self.validate("room", json.loads(room.read_text()))
        for profile in DATA.glob("**/tilekeep.profile"):
            self.validate("profile", json.loads(profile.read_text()))
        self.run_command("check", DATA / "samples", TESTS / "rooms/every-field.json")

    def test_faults_are_invalid(self):
        build = {"kind": "build", "size": {"w": 1, "h": 1}}
        self.validate("build", {**build, "terrain": [[0, -1, 3]]})
        for kind, value in (("build", {**build, "terrain": [[0]]}), ("room", {"name": "x"})):
            self.assertRaises(jsonschema.ValidationError, self.validate, kind, value)

    def test_a_drafted_profile_fits_its_rooms(self):
        room = self.copy("rooms/every-field.json", "river-farm.json")
        self.write("b.json", {"v": 1, "seed": 1, "terrain": [[0, 0, -9]]})
        self.run_command("render", room, "-o", "before.png", "--rect=90,190,30,20")
        self.run_command("profile", "init", ".")
        self.run_command("render", room, "-o", "after.png", "--rect=90,190,30,20")
        self.assertEqual(*((self.folder / name).read_bytes()
                           for name in ("before.png", "after.png")))

        profile = json.loads((self.folder / "tilekeep.profile").read_text())
        self.validate("profile", profile)
        self.assertEqual(list(profile["items"]), ["berry", "stone_axe", "wood"])
        self.assertEqual(list(profile["components"]), ["campfire", "npc"])
        self.assertNotIn("unknown", self.out("check", "."))
        self.assertIn("already exists", self.err("profile", "init", ".", status=3))


if __name__ == "__main__":
    unittest.main()
