#!/usr/bin/env python3
"""Times `cargo automata` beside `cargo aoc` in a new crate, and `play` beside a plain run. It needs Linux."""

import argparse
import os
import pty
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

SOLVER = """
use aoc_runner_derive::aoc;

#[aoc(day1, part1)]
fn part1(_: &str) -> u32 {
    for line in 0..$LINES {
        eprint!("{}", format!("{line:099}\\n"));
    }
    $ANSWER
}
"""

CARGO_AOC = ["cargo", "aoc", "-d", "1", "-p", "1"]


class Crate:
    def __init__(self, automata: str, home: Path) -> None:
        # With no token and no address, neither tool can reach for the site.
        self.env = {**os.environ, "XDG_CONFIG_HOME": str(home), "AUTOMATA_SITE_URL": "nowhere"}
        subprocess.run([automata, "new", "2022", "1"], cwd=home, env=self.env, capture_output=True, check=True)
        self.folder = home / "aoc2022"
        (self.folder / "input/2022").mkdir(parents=True, exist_ok=True)
        (self.folder / "input/2022/day1.txt").write_text("1\n")
        self.answer = 1000

    def edit(self, lines: int = 0) -> None:
        self.answer += 1
        text = SOLVER.replace("$LINES", str(lines)).replace("$ANSWER", str(self.answer))
        (self.folder / "src/day1.rs").write_text(text)

    def clean(self) -> None:
        shutil.rmtree(self.folder / "target")

    def time(self, command: list[str]) -> float:
        with open(self.folder.parent / "printed", "wb") as printed:
            start = time.perf_counter()
            done = subprocess.run(command, cwd=self.folder, env=self.env, stdout=subprocess.PIPE, stderr=printed)
        assert str(self.answer).encode() in done.stdout, f"{command} gave no answer"
        return time.perf_counter() - start


def compare(title: str, turns: int, contenders: dict[str, Callable[[], float]]) -> None:
    times = [[measure() for measure in contenders.values()] for _ in range(turns)]
    medians = (f"{name} {statistics.median(all):.2f} s" for name, all in zip(contenders, zip(*times)))
    print(f"{title}: {', '.join(medians)}", flush=True)


def beside_cargo_aoc(crate: Crate, ours: list[str], turns: int) -> None:
    def after(prepare: Callable[[], None]) -> dict[str, Callable[[], float]]:
        def measure(command: list[str]) -> float:
            prepare()
            return crate.time(command)

        return {"cargo automata": lambda: measure(ours), "cargo aoc": lambda: measure(CARGO_AOC)}

    crate.edit()
    compare("the first answer", 1, after(crate.clean))
    crate.time(ours)
    compare("an answer after an edit", turns, after(crate.edit))
    crate.edit(lines=1_000_000)
    crate.time(ours), crate.time(CARGO_AOC)
    compare("a solver that prints 100 MB", turns, after(lambda: None))


def cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rsplit(") ", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def play(crate: Crate, automata: str, ours: list[str], turns: int) -> None:
    screen, its_end = pty.openpty()

    def until_answered() -> None:
        shown = b""
        while f"{crate.answer}   [s]end".encode() not in shown:
            shown += os.read(screen, 4096)

    def start() -> subprocess.Popen[bytes]:
        command = [automata, "--under-cargo", "play"]
        streams = {"stdin": its_end, "stdout": its_end, "stderr": its_end}
        crate.edit()
        playing = subprocess.Popen(command, cwd=crate.folder, env=crate.env, **streams)
        until_answered()
        return playing

    def saved() -> float:
        with start() as playing:
            begin = time.perf_counter()
            crate.edit()
            until_answered()
            seconds = time.perf_counter() - begin
            playing.terminate()
        return seconds

    def typed() -> float:
        crate.edit()
        return crate.time(ours)

    compare("from a save to the answer", turns, {"play": saved, "cargo automata": typed})
    with start() as playing:
        before = cpu_seconds(playing.pid)
        time.sleep(20)
        print(f"an idle play: {(cpu_seconds(playing.pid) - before) / 20:.2%} of a core")
        playing.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("automata", type=Path)
    parser.add_argument("--turns", type=int, default=7)
    args = parser.parse_args()
    automata = str(args.automata.resolve())
    ours = [automata, "--under-cargo", "1", "-p", "1"]
    with tempfile.TemporaryDirectory() as home:
        crate = Crate(automata, Path(home))
        beside_cargo_aoc(crate, ours, args.turns)
        play(crate, automata, ours, args.turns)


if __name__ == "__main__":
    main()
