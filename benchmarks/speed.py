"""Times whole processes, each beside its baseline in the same run. Every figure is the best of several."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

LINEMEND = Path(sys.executable).with_name("linemend")
WARM = """
import gc, linemend, sys, time
gc.disable()  # As the command and the service's job processes do.
data = open(sys.argv[1], "rb").read()
def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start
runs = [timed(lambda: (repair := linemend.analyse(data), repair.render())[0]) for _ in range(3)]
saved = runs[0][0].to_json()
half = [each.id for each in runs[0][0].chosen()[::2]]
subset = timed(lambda: linemend.Repair.from_json(data, "", saved).render(only=half))[1]
print(min(seconds for _, seconds in runs), subset)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    processor_seconds: float


def cost(*command: str | Path, status: int = 0) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL if status else None)
    _, found, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(found)
    if process.returncode != status:
        raise SystemExit(f"{command} exited with {process.returncode}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)


def side_by_side(ours: list, baseline: list, repeats: int) -> tuple[Cost, Cost]:
    mine, theirs = zip(*((cost(*ours), cost(*baseline)) for _ in range(repeats)), strict=True)
    return min(mine), min(theirs)


def beside_floor(name: str, document: Path, bench: Path, repeats: int = 3) -> None:
    output = document.with_name("output.docx")
    ours, floor = side_by_side(
        [LINEMEND, "fix", document, "-o", output, "--force"],
        [sys.executable, bench / "floor.py", document, output],
        repeats,
    )
    row = (
        f"{name:32}{ours.seconds:8.2f} s{floor.seconds:7.2f} s{ours.seconds / floor.seconds:6.1f}x"
        f"{ours.processor_seconds:8.2f} s{floor.processor_seconds:7.2f} s"
        f"{ours.processor_seconds / floor.processor_seconds:6.1f}x"
        f"{ours.megabytes:7.0f} MB{floor.megabytes:6.0f} MB{ours.megabytes / floor.megabytes:6.2f}x"
    )
    if repeats > 1:
        warm, subset = map(float, subprocess.check_output([sys.executable, "-c", WARM, document]).split())
        row += f"{warm:8.2f} s{subset:7.2f} s"
    print(row, flush=True)


def pages(count: int, bench: Path, folder: Path) -> Path:
    subprocess.run(
        [sys.executable, bench / "big_docx.py", bench, str(40 * count), path := folder / f"{count}.docx"], check=True
    )
    return path


def other_shapes(bench: Path, folder: Path) -> None:
    # A child's peak memory starts from its parent's, so the documents are made in a process of their own.
    (made := folder / "shapes").mkdir()
    subprocess.run([sys.executable, Path(__file__).with_name("shapes.py"), made], check=True)
    shutil.copy(max((bench / "inputs/wild").iterdir(), key=lambda path: path.stat().st_size), made)
    for document in sorted(made.iterdir()):
        beside_floor(document.stem, document, bench)


def many_files(bench: Path, folder: Path) -> None:
    (inputs := folder / "many").mkdir()
    for number, path in enumerate(sorted(bench.glob("inputs/[clmp]*/*.docx"), reverse=True)[:200]):
        shutil.copy(path, inputs / f"{number}.docx")
    command = [LINEMEND, "fix", inputs, "--out-dir", folder / "many-fixed", "--force"]
    every, one = side_by_side(command, ["taskset", "-c", "0", *command], 2)
    print(f"A folder of 200 files: {every.seconds:.2f} s on {os.cpu_count()} cores, {one.seconds:.2f} s on one")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path, help="the folder with inputs/, big_docx.py and floor.py")
    parser.add_argument("--all", action="store_true", help="add 10,000 pages, other shapes and a folder of files")
    arguments = parser.parse_args()
    bench = arguments.bench.resolve()
    headings = "".join(f"{measure:>10}{'floor':>9}{'':7}" for measure in ("command", "processor", "memory"))
    print(f"{'':32}{headings}{'library':>10}{'subset':>9}")
    with tempfile.TemporaryDirectory() as scratch:
        for count in (10, 1000, 10_000) if arguments.all else (10, 1000):
            beside_floor(f"{count:,} pages", pages(count, bench, Path(scratch)), bench, 1 if count > 1000 else 5)
        if arguments.all:
            other_shapes(bench, Path(scratch))
            many_files(bench, Path(scratch))
    ours, bare = side_by_side([LINEMEND, "--help"], [sys.executable, "-c", "pass"], 20)
    print(f"--help: {1000 * ours.seconds:.0f} ms, {ours.seconds / bare.seconds:.1f} times a bare Python")
