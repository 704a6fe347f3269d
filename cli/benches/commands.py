#!/usr/bin/env python3
"""Times whole commands, with two builds of `automata` in turns."""

import argparse
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

FOOBAR = """
def solution(g):
    height = len(g)
    counts = {0: 1}
    for x in range(len(g[0]) + 1):
        for y in range(height + 1):
            later = {}
            for seen, count in counts.items():
                around = (seen & 1) + (seen >> height & 1) + (seen >> height + 1)
                for gas in (0, 1):
                    if x == 0 or y == 0 or (around + gas == 1) == g[y - 1][x - 1]:
                        state = (seen << 1 | gas) & (4 << height) - 1
                        later[state] = later.get(state, 0) + count
            counts = later
    return sum(counts.values())
"""

LIGHTS = """
import sys
from collections import Counter
rows = sys.stdin.read().split()
for stuck in (set(), {(0, 0), (0, 99), (99, 0), (99, 99)}):
    on = stuck | {(y, x) for y in range(100) for x in range(100) if rows[y][x] == "#"}
    for _ in range(int(sys.argv[1])):
        near = Counter((y + dy, x + dx) for y, x in on for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        on = stuck | {
            (y, x)
            for (y, x), count in near.items()
            if (count == 3 or count == 4 and (y, x) in on) and 0 <= y < 100 and 0 <= x < 100
        }
    print(len(on))
"""

# This takes next to no time, so nearly all that is measured is ours.
QUICK = '"$1" lights -i - --steps $2 --json | grep -o \'"answer":"[0-9]*\''


@dataclass
class Time:
    wall: float
    cpu: float


def cases(automata: str) -> dict[str, list[str]]:
    python = sys.executable
    return {
        "the five parts": [],
        "a large yard": ["run", "lights", "-p", "1", "-i", "soup.txt"],
        "a hunt of 200 scans on a quick Python function": [
            "check", "nebula", "--random", "200", "--with", f"{python} solution.py",
        ],
        "60 MB of debug lines": ["run", "lights", "--with", "cat flood.txt"],
        "a right Python program": ["check", "lights", "--with", f"{python} lights.py 100"],
        "a quick program that is right": ["check", "lights", "--with", f"sh quick {automata} 100"],
        "a quick program that is wrong in both parts": [
            "check", "lights", "--shrink", "0", "--with", f"sh quick {automata} 50",
        ],
    }


def measure(command: list[str], folder: Path) -> Time:
    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = Time(time.perf_counter(), cpu())
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return Time(time.perf_counter() - before.wall, cpu() - before.cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", type=Path)
    parser.add_argument("old", type=Path)
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--only", default="", help="words from the titles of the cases to run")
    args = parser.parse_args()
    builds = [str(args.new.resolve()), str(args.old.resolve())]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        debug = "".join(f"step {n // 9000}: ({n % 97}, {n % 89}) has {n % 9} on\n" for n in range(1_250_000))
        (folder / "flood.txt").write_text(f"{debug}841\n{debug}835\n"[-60_000_000:])
        cells = random.Random(1)
        rows = ("".join(cells.choices("#.", k=4096)) + "\n" for _ in range(4096))
        (folder / "soup.txt").write_text("".join(rows))
        (folder / "solution.py").write_text(FOOBAR)
        (folder / "lights.py").write_text(LIGHTS)
        (folder / "quick").write_text(QUICK)
        for title, words in cases(builds[0]).items():
            if args.only not in title:
                continue
            turns = [[measure([build, *words], folder) for build in builds] for _ in range(args.turns)]
            print(title)
            for label, times in zip(["new", "old"], zip(*turns)):
                wall = statistics.median(one.wall for one in times)
                cpu = statistics.median(one.cpu for one in times)
                print(f"  {label}: {wall:.3g} s, with {cpu:.3g} s of CPU")


if __name__ == "__main__":
    main()
