"""Times whole processes against each other, within one run."""
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

TILEKEEP = os.environ["TILEKEEP"]
FOLDER = Path(os.environ["BENCHMARK_DIR"])
MIB = 1 << 20

missed = []


@dataclass
class Cost:
    seconds: float
    peak: int
    outputs: list


def run_once(command, before):
    before()
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        done = subprocess.run(["/usr/bin/time", "-f", "%M", "-o", report.name, *map(str, command)],
                              capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if done.returncode > 1:
            sys.exit(f"{command} failed: {done.stderr}")
        return seconds, int(report.read().split()[-1]) * 1024, done.stdout


def compare(*commands, rounds=9, before_each=lambda: None):
    """The median cost of each. They take turns, so that a busy moment slows all alike."""
    runs = zip(*([run_once(command, before_each) for command in commands] for _ in range(rounds)))
    return [Cost(statistics.median(seconds), max(peaks), outputs)
            for seconds, peaks, outputs in (zip(*each) for each in runs)]


def node_parse(room):
    """A command that prints how many seconds JSON.parse alone took."""
    return ["node", "-e", """
        const text = require('fs').readFileSync(process.argv[1], 'utf8');
        const start = performance.now();
        JSON.parse(text);
        console.log((performance.now() - start) / 1000);""", room]


def parse_seconds(node):
    return statistics.median(map(float, node.outputs))


def at_most(what, ours, theirs, target, unit="s"):
    ratio = ours / theirs
    print(f"{what}: {ours:.3f} {unit} / {theirs:.3f} {unit} = {ratio:.2f} (at most {target})")
    if ratio > target:
        missed.append(what)


def at_least(what, theirs, ours, target, unit="s"):
    ratio = theirs / ours
    print(f"{what}: {theirs:.3f} {unit} / {ours:.3f} {unit} = {ratio:.2f} (at least {target})")
    if ratio < target:
        missed.append(what)


def finish():
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)
