"""Measures the service against real processes on loopback. It needs redis-server.

    python benchmarks/service.py [latency] [choice] [features] [load] [scaling]

Exits with 1 if a target is missed.
"""

import argparse
import multiprocessing
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import linemend
from linemend._support.garbage import gc_paused

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))  # For the tests' `service` package.
from documents import pdf, pdf_text
from service.client import Client
from service.documents import SENTENCES, as_flat_opc, broken_docx, broken_lines, broken_text, encrypted, undated
from service.processes import LINEMEND, Process, Redis, Server, Worker

MOST_OVERHEAD_SECONDS = 0.3
MOST_FOR_A_CHOICE = 1 / 3  # Of a full repair.
MOST_GROWTH = 0.10  # From the middle of the load to its end.
LEAST_SPEED_UP = 1.7
JOBS, CLIENTS = 1000, 20
LONG_PAGES, LONG_JOBS = 500, 8
MODES = {"one process": 0, "Redis, 2 workers": 2}


class Deployment(NamedTuple):
    url: str
    processes: list[Process]

    def megabytes(self) -> float:
        family = [each for process in self.processes for each in (process.handle, *process.handle.children())]
        return sum(member.memory_info().rss for member in family) / 2**20


@contextmanager
def deployed(workers: int) -> Iterator[Deployment]:
    """Default settings, SQLite and a folder. With no workers, the one-process mode."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        settings = {"program": LINEMEND, "LINEMEND_DATA_DIR": folder / "data"}
        if workers:
            settings["LINEMEND_BROKER_URL"] = stack.enter_context(Redis(folder)).url
        server = stack.enter_context(Server(folder, **settings))
        pool = [stack.enter_context(Worker(folder, f"worker{number}", **settings)) for number in range(workers)]
        yield Deployment(server.url, [server, *pool])


@gc_paused()  # As in a job process.
def by_library(name: str, data: bytes, **options: Any) -> bytes:
    return linemend.analyse(data, name, linemend.Options(**options)).render()


def by_service(api: Client, name: str, data: bytes, **options: Any) -> bytes | str:
    """The repaired document, or the code of the error that the job failed with."""
    job = api.submit(name, data, **options)
    error = api.ending(job)["error"]
    return error["code"] if error else api.document(job)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def verdict(met: bool, line: str) -> bool:
    print(f"  {line}  [{'met' if met else 'MISSED'}]", flush=True)
    return met


def latency() -> list[bool]:
    print("A 10-page document from upload to result, and the warm library call: medians of 30, taken in turn")
    return [_latency(mode, workers) for mode, workers in MODES.items()]


def _latency(mode: str, workers: int) -> bool:
    document = ("report.docx", broken_docx(10))
    with deployed(workers) as deployment, Client(deployment.url) as api:
        pairs = [(seconds(by_service, api, *document), seconds(by_library, *document)) for _ in range(34)][4:]
    served, called = map(statistics.median, zip(*pairs, strict=True))
    slowest = max(pair[0] for pair in pairs)
    line = f"{mode}: {served:.3f} s (slowest {slowest:.3f}) against {called:.3f} s, {served - called:.3f} s more"
    return verdict(served - called <= MOST_OVERHEAD_SECONDS, line)


def choice() -> list[bool]:
    print("1,000 pages: a download with all but one suggestion, against upload to result: best of 3")
    return [_choice(mode, workers, broken_docx(1000)) for mode, workers in MODES.items()]


def _choice(mode: str, workers: int, document: bytes) -> bool:
    rounds = []
    with deployed(workers) as deployment, Client(deployment.url) as api:
        for _ in range(3):
            started = time.perf_counter()
            api.document(job := api.done("book.docx", document))
            full = time.perf_counter() - started
            only = [each["id"] for each in api.get(f"{job}/suggestions").json()["suggestions"][1:]]
            time.sleep(full)  # A review takes far longer.
            download = partial(api.post, f"{job}/document", json={"only": only})
            rounds.append((full, seconds(lambda: download().raise_for_status())))  # noqa: B023
    full, chosen = map(min, zip(*rounds, strict=True))
    line = f"{mode}: {chosen:.2f} s against {full:.2f} s, {chosen / full:.2f} times"
    return verdict(chosen / full <= MOST_FOR_A_CHOICE, line)


def features() -> list[bool]:
    print("Each kind of input from upload to result in one process, and the warm library call: best of 3")
    with deployed(0) as deployment, Client(deployment.url) as api:
        return [_feature(api, pages, *each) for pages in (10, 100) for each in _inputs(pages)]


def _inputs(pages: int) -> list[tuple[str, bytes, dict[str, Any]]]:
    paper = pdf(*(pdf_text(broken_lines(40, seed=page)[:40]) for page in range(pages)))
    quoted = "".join(f"> {line}\n" for line in broken_lines(40 * pages))
    return [
        ("plain.docx", broken_docx(pages), {}),
        ("reflowed.docx", broken_docx(pages), {"reflow": True}),
        ("paper.pdf", paper, {}),
        ("locked.pdf", encrypted(paper, "secret"), {"password": "secret"}),
        ("plain.txt", broken_text(pages).encode(), {}),
        ("quoted.txt", quoted.encode(), {}),
        ("quoted.md", quoted.encode(), {}),
    ]


def _feature(api: Client, pages: int, name: str, data: bytes, options: dict[str, Any]) -> bool:
    ways = (partial(by_service, api, name, data, **options), partial(by_library, name, data, **options))
    served, called = map(min, zip(*([seconds(way) for way in ways] for _ in range(3)), strict=True))
    line = f"{name}, {pages} pages: {served:.2f} s against {called:.2f} s"
    return verdict(served - called <= MOST_OVERHEAD_SECONDS, line)


def load() -> list[bool]:
    print(f"{JOBS:,} mixed jobs from {CLIENTS} clients, each result compared with the library's")
    documents = _mixed_documents()
    expected = {name: _expected(name, data) for name, data in documents.items()}
    return [met for mode, workers in MODES.items() for met in _load(mode, workers, documents, expected)]


def _mixed_documents() -> dict[str, bytes]:
    documents = {"cut-off.docx": broken_docx(5)[:9000], "empty.txt": b""}
    for language in SENTENCES:
        documents |= {f"{language}{pages}.docx": broken_docx(pages, language) for pages in (1, 3, 10, 40)}
        documents[f"{language}.txt"] = broken_text(5, language).encode()
        documents[f"{language}.xml"] = as_flat_opc(broken_docx(5, language))
    return documents


def _expected(name: str, data: bytes) -> object:
    try:
        return undated(by_library(name, data))
    except linemend.LinemendError as error:
        return error.code


def _load(mode: str, workers: int, documents: dict[str, bytes], expected: dict[str, object]) -> list[bool]:
    names, right, memory = random.Random(0).choices(list(documents), k=JOBS), [], []
    with deployed(workers) as deployment:

        def client(share: list[str]) -> None:
            with Client(deployment.url) as api:
                for name in share:
                    result = by_service(api, name, documents[name])
                    right.append(expected[name] == (result if isinstance(result, str) else undated(result)))

        started = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(client, names[number::CLIENTS]) for number in range(CLIENTS)]
            while not all(each.done() for each in clients):
                memory.append((len(right), deployment.megabytes()))
                time.sleep(0.2)
            rate = JOBS / (time.perf_counter() - started)
        for each in clients:
            each.result()
    fifths = [statistics.median(size for done, size in memory if done * 5 // JOBS == fifth) for fifth in range(5)]
    sizes = ", ".join(f"{size:.0f}" for size in fifths)
    return [
        verdict(sum(right) == JOBS, f"{mode}: {JOBS - sum(right)} lost or wrong, {rate:.1f} jobs a second"),
        verdict(fifths[4] <= fifths[2] * (1 + MOST_GROWTH), f"{mode}: resident MB in each fifth of the run: {sizes}"),
    ]


def scaling() -> list[bool]:
    print(f"{LONG_JOBS} documents of {LONG_PAGES} pages, from the first upload to the last download: best of 2")
    document = ("book.docx", broken_docx(LONG_PAGES))
    (one, _), (two, megabytes) = _batch(1, document), _batch(2, document)
    ceiling = _bare_batch(1, document) / _bare_batch(2, document)
    print(f"  one worker does {LONG_JOBS * LONG_PAGES / one:.0f} pages a second, and holds {megabytes:.0f} MB")
    print(f"  with no service, two library processes are {ceiling:.2f} times as fast as one")
    return [verdict(one / two >= LEAST_SPEED_UP, f"one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times")]


def _batch(workers: int, document: tuple[str, bytes]) -> tuple[float, float]:
    with deployed(workers) as deployment, Client(deployment.url) as api:

        def batch(count: int) -> None:
            for job in [api.submit(*document) for _ in range(count)]:
                api.ending(job)
                api.document(job)

        batch(workers)
        best = min(seconds(batch, LONG_JOBS) for _ in range(2))
        return best, Deployment("", deployment.processes[1:2]).megabytes()


def _bare_batch(processes: int, document: tuple[str, bytes]) -> float:
    with ProcessPoolExecutor(processes, multiprocessing.get_context("spawn")) as pool:

        def batch(count: int) -> None:
            for future in [pool.submit(by_library, *document, threads=1) for _ in range(count)]:
                future.result()

        batch(processes)
        return seconds(batch, LONG_JOBS)


def main() -> int:
    parts = {part.__name__: part for part in (latency, choice, features, load, scaling)}
    parser = argparse.ArgumentParser(description="Measures the service.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)} (default: all)")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - parts.keys():
        parser.error(f"there is no part named {unknown.pop()}")
    verdicts = [met for name in chosen for met in parts[name]()]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
