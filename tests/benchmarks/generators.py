"""The generators' vector path against the plain one."""

import statistics
import subprocess
import sys

from measure import at_least, finish

runs = [line.split("\t") for line in subprocess.check_output(sys.argv[1], text=True).splitlines()]
for name in dict.fromkeys(run[0] for run in runs):
    plain, vector = (statistics.median(1000 * float(run[column]) for run in runs if run[0] == name)
                     for column in (1, 2))
    at_least(f"{name}: the plain path against the vector path", plain, vector, 3, "ms")
finish()
