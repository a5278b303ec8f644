"""A game's save of 20 MB in each form, against Node, and at ten times the size."""
import shutil
import sys

from measure import FOLDER, TILEKEEP, at_most, compare, finish, node_parse, parse_seconds
from saves import FORMS, make_save

SIZE = 20_000_000

for form in (each for each in FORMS if each.__name__ in sys.argv or len(sys.argv) == 1):
    name = form.__name__
    save, profile = make_save(FOLDER / "saves", form, SIZE)
    huge, _ = make_save(FOLDER / "saves", form, 10 * SIZE)
    load, guess, node = compare([TILEKEEP, "info", save, "--profile", profile],
                                [TILEKEEP, "info", save], node_parse(save), rounds=5)
    huge_load, huge_guess = compare([TILEKEEP, "info", huge, "--profile", profile],
                                    [TILEKEEP, "info", huge], rounds=3)
    shutil.rmtree(huge.parent)

    at_most(f"{name}: loading, against JSON.parse", load.seconds, parse_seconds(node), 1)
    at_most(f"{name}: guessing and loading, likewise", guess.seconds, parse_seconds(node), 3)
    at_most(f"{name}: loading ten times as much", huge_load.seconds, load.seconds, 12)
    at_most(f"{name}: guessing ten times as much", huge_guess.seconds, guess.seconds, 12)
finish()
