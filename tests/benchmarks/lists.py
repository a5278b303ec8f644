"""Showing, sorting and filtering 200,000 records in a list, against loading their room."""
import statistics
import subprocess
import sys

from measure import at_most, finish
from rooms import crowded_room

command = ["xvfb-run", "--auto-servernum", sys.argv[1], crowded_room()]
runs = [dict(line.split("\t") for line in subprocess.check_output(command, text=True).splitlines())
        for _ in range(9)]
figures = {name: statistics.median(float(run[name]) for run in runs) for name in runs[0]}
for name, seconds in figures.items():
    if name.startswith(("show", "sort")):
        at_most(f"{name.strip()}, against the load", seconds, figures["load"], 5)
at_most("items alive, against the limit", max(int(run["objects"]) for run in runs), 999, 1, "items")
finish()
