"""Repairing the 20 MB room with a hole in it, against loading the sound one."""
import shutil

from measure import FOLDER, TILEKEEP, at_most, compare, finish
from rooms import large_room

room = large_room()
work = FOLDER / "repair"
shutil.rmtree(work, ignore_errors=True)
work.mkdir()
text = bytearray(room.read_bytes())
text[len(text) // 2:len(text) // 2 + 4096] = bytes(4096)
(work / "holed.json").write_bytes(text)

load, repair = compare(
    [TILEKEEP, "info", room],
    [TILEKEEP, "repair", work / "holed.json", "-o", work / "repaired.json"],
    before_each=lambda: (work / "repaired.json").unlink(missing_ok=True))
at_most("repair, against a clean load", repair.seconds, load.seconds, 5)
finish()
