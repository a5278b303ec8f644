"""What the host costs a game's thread, against a tick at 60 Hz."""

import subprocess
import sys
import tempfile

from measure import FOLDER, at_most, finish

for store in "json", "sqlite":
    for sync in 0, 500:
        with tempfile.TemporaryDirectory(dir=FOLDER) as rooms:
            seconds, saves = subprocess.check_output([sys.argv[1], rooms, store, str(sync)]).split()
        at_most(f"{store}, {sync} ms more for each sync, {int(saves)} saves: the 99th percentile",
                float(seconds) * 1000, 1000 / 60, 0.05, "ms")
finish()
