"""A server that holds a copy of a room, to measure that room live against its file."""
import contextlib
import json
import re
import shutil
import subprocess
from pathlib import Path

from measure import FOLDER, TILEKEEP, compare


class Served:
    def __init__(self, process, room):
        self.process = process
        self.room = room
        self.idle = self.memory("VmRSS")

    def memory(self, name):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return 1024 * int(re.search(rf"{name}:\s*(\d+)", status)[1])

    def peak_of(self, command, **how):
        """For the server's first client: its peak memory, and what it has cost the server."""
        client, = compare(command, rounds=1, **how)
        return client.peak + self.memory("VmHWM") - self.idle


@contextlib.contextmanager
def serve(room):
    """The game has made a change that is not saved yet, as is usual."""
    folder = FOLDER / "served"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    live = shutil.copy(room, folder)
    with subprocess.Popen([TILEKEEP, "serve", folder, "--save-delay=0", "--save-period=0"],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print(json.dumps({"id": 1, "method": "terrain.set",
                          "params": {"room": room.stem, "edits": [[9000, 9000, 3]]}}),
              file=process.stdin, flush=True)
        answer = next(line for line in map(json.loads, process.stdout) if "id" in line)
        assert "result" in answer, answer
        Path(f"/proc/{process.pid}/clear_refs").write_text("5")  # Resets the peak.
        try:
            yield Served(process, live)
        finally:
            process.kill()
    shutil.rmtree(folder)
