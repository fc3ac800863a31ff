#!/usr/bin/env python3
"""Times whole runs of `ccfx check`, and prints Markdown tables. docs/benchmark.md gives the method."""
from __future__ import annotations

import argparse
import dataclasses
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from generate import Sizes, write_project

ROOT = Path(__file__).resolve().parents[2]
GROWTH = 10


class Cost(NamedTuple):
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.mebibytes:.0f} MiB"


def run_once(command: list[str]) -> Cost:
    with tempfile.NamedTemporaryFile("r") as memory:
        start = time.perf_counter()
        done = subprocess.run(["time", "--quiet", "--format=%M", f"--output={memory.name}", *command],
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
        seconds = time.perf_counter() - start
        if done.returncode not in (0, 1):
            sys.exit(f"{command[0]} exited with {done.returncode}:\n{done.stderr.decode(errors='replace')[-2000:]}")
        return Cost(seconds, int(memory.read()) / 1024)


def measure(commands: list[list[str]], runs: int) -> list[Cost]:
    """The median time and highest memory of each. They take turns, so that all meet the same noise."""
    rounds = [[run_once(command) for command in commands] for _ in range(runs)]
    return [Cost(statistics.median(cost.seconds for cost in costs), max(cost.mebibytes for cost in costs))
            for costs in zip(*rounds)]


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells: str) -> None:
    print_row(*cells)
    print_row(*["---"] * len(cells))


def time_inputs(paths: list[Path], options: argparse.Namespace) -> None:
    check = [str(options.ccfx), "check", *(["--engine", options.engine] if options.engine else [])]
    print_header("Input", "Effects", "`--variants import`", "Default", *(["Other command"] if options.beside else []))
    for path in paths:
        files = [str(file) for file in (sorted(path.rglob("*.effect")) if path.is_dir() else [path])]
        if not files:
            sys.exit(f"{path} holds no effect")
        other = [[*shlex.split(options.beside), *files]] if options.beside else []
        imported, default, *rival = measure([[*check, "--variants", "import", *files], [*check, *files], *other], options.runs)
        ours = [f"{cost} ({rival[0].seconds / cost.seconds:.1f}x)" if rival else cost for cost in (imported, default)]
        print_row(path.name, len(files), *ours, *rival)


def time_growth(scratch: Path, options: argparse.Namespace) -> None:
    print_header("Axis", "Usual", "Ten times that", "Time", "Memory")
    for axis, usual in dataclasses.asdict(Sizes()).items():
        folders = [write_project(scratch / f"{axis}{size}", Sizes(**{axis: size})) for size in (usual, usual * GROWTH)]
        small, large = measure([[str(options.ccfx), "check", str(folder)] for folder in folders], options.runs)
        print_row(axis, f"{usual}: {small}", f"{usual * GROWTH}: {large}",
                  f"{large.seconds / small.seconds:.1f}x", f"{large.mebibytes / small.mebibytes:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="effects or folders; the default is shipped and generated ones, and growth")
    parser.add_argument("--ccfx", type=Path, default=ROOT / "build" / "ccfx", help="the program to time")
    parser.add_argument("--engine", help="passed on to ccfx")
    parser.add_argument("--beside", metavar="COMMAND", help="another command to time; it gets the effects as arguments")
    parser.add_argument("--runs", type=int, default=5, help="runs of each command")
    options = parser.parse_args()
    if options.paths:
        time_inputs(options.paths, options)
        return
    with tempfile.TemporaryDirectory() as scratch:
        generated = write_project(Path(scratch, "generated"), Sizes()).parent
        time_inputs([ROOT / "effects" / "broken" / "blur.effect", generated], options)
        print()
        time_growth(Path(scratch), options)


if __name__ == "__main__":
    main()
