"""A stroke of terrain costs what it covers, whatever the room holds."""

import statistics
import subprocess
import sys

from measure import at_most, finish

runs = [line.split("\t") for line in subprocess.check_output(sys.argv[1], text=True).splitlines()]
short, long, crowded = (statistics.median(1000 * float(run[column]) for run in runs)
                        for column in range(3))
at_most("A stroke eight times as long", long, short, 10, "ms")
at_most("The same stroke among 64 times the tiles", crowded, short, 2, "ms")
finish()
