"""What the tests of the commands and of the window share."""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parent
TILEKEEP = os.environ["TILEKEEP"]


class Case(unittest.TestCase):
    """Each test has a rooms folder and a home of its own."""

    maxDiff = None

    def setUp(self):
        self.home = Path(tempfile.mkdtemp(prefix="tilekeep-")).resolve()
        self.addCleanup(shutil.rmtree, self.home, ignore_errors=True)
        self.folder = self.home / "rooms"
        self.folder.mkdir()
        self.env = {k: v for k, v in os.environ.items() if not k.endswith("_HOME")}
        self.env["HOME"] = str(self.home)

    def copy(self, source, name=None):
        return Path(shutil.copyfile(TESTS / source, self.folder / (name or Path(source).name)))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return path

    def run_command(self, *words, status=0, **options):
        options = {"env": self.env, "cwd": self.folder, **options}
        done = subprocess.run([TILEKEEP, *map(str, words)], capture_output=True, text=True,
                              timeout=120, **options)
        self.assertIn(done.returncode, status if isinstance(status, tuple) else (status,),
                      f"{words}\n{done.stdout}{done.stderr}")
        return done

    def start_command(self, *words):
        return subprocess.Popen([TILEKEEP, *map(str, words)], cwd=self.folder, env=self.env,
                                stderr=subprocess.DEVNULL)

    def out(self, *words, **options):
        return self.run_command(*words, **options).stdout

    def err(self, *words, **options):
        return self.run_command(*words, **options).stderr

    def get(self, room, pointer):
        return json.loads(self.out("get", room, pointer))
