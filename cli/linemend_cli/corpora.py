"""What `linemend dedup` does with its files. It stands apart so that `--help` needs no extra."""

import argparse
import math
import os
import sys
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path

from linemend._support.records import CSV_SUFFIXES, JSON_SUFFIXES, Row, Table
from linemend._support.saving import check_free
from linemend.dedup import Choice, deduplicate
from linemend.dedup.choosing import check_similarity
from linemend.dedup.reading import CORPUS_SUFFIXES, SCORE_COLUMN, Corpus, Rows, read_corpus
from linemend.dedup.reports import REPORT_COLUMNS, is_report
from linemend.dedup.writing import check_suffix, take_rows, with_column, write_rows
from linemend.errors import InputError, LinemendError, UsageError
from linemend_cli import report
from linemend_cli.inputs import FileType, Task, check_apart, tasks_for
from linemend_cli.progress import progress_bar
from linemend_cli.streams import say

_EXCERPT = 80
_DUPLICATES_SHOWN = 3
_REASONS = {"duplicate": "as duplicates", "top": "by --top", "keep": "by --keep"}


def deduplicate_files(arguments: argparse.Namespace) -> int:
    check_similarity(arguments.similarity)
    status, dropped, sources = 0, [], []
    for tasks in _plan(arguments):
        try:
            dropped += _deduplicate(tasks, arguments)
            sources += [task.source for task in tasks]
        except LinemendError as error:
            print(report.harmless(f"linemend: {error}"), file=sys.stderr)
            status = status or error.exit_code
    if arguments.report and (dropped or not status):
        write_rows(arguments.report, Table(REPORT_COLUMNS, dropped), sources, replace=arguments.force)
    return status


def _plan(arguments: argparse.Namespace) -> list[list[Task]]:
    """The tasks that share each output."""
    if arguments.output and arguments.format:
        raise UsageError("bad_option", "The name after -o says which format is written; leave out --format.")
    file_type = FileType(
        "Parquet, CSV or JSON Lines files",
        ".dedup",
        lambda path: path.suffix.lower() in CORPUS_SUFFIXES,
        lambda path: _in_format(path, arguments.format),
    )
    found = tasks_for(arguments.inputs, arguments.output, arguments.out_dir, file_type)
    tasks = _without_reports(found, arguments.inputs)
    for path in filter(None, (arguments.output, arguments.report)):
        check_suffix(path)
    if arguments.report:
        check_apart(arguments.report, tasks)
        check_free(arguments.report, arguments.force)
    return [tasks] if arguments.output else [[task] for task in tasks]


def _without_reports(tasks: list[Task], named: list[Path]) -> list[Task]:
    """An earlier run may have saved its report among the inputs. With no dropped rows, one in JSON Lines is empty."""
    corpora = []
    for task in tasks:
        if is_report(task.source):
            say(report.harmless(f"{task.source}: skipped, since it is a report of dropped rows"))
        elif task.source not in named and _is_empty_json_lines(task.source):
            say(report.harmless(f"{task.source}: skipped, since it has no rows"))
        else:
            corpora.append(task)
    if not corpora:
        raise InputError("missing", "None of the files is a corpus; check their names.")
    return corpora


def _is_empty_json_lines(path: Path) -> bool:
    return path.suffix.lower() in JSON_SUFFIXES and os.path.isfile(path) and not path.stat().st_size  # noqa: PTH113


def _in_format(path: Path, wanted: str | None) -> Path:
    return path.with_suffix(f".{wanted or 'jsonl'}") if wanted or path.suffix.lower() == ".json" else path


def _deduplicate(tasks: list[Task], arguments: argparse.Namespace) -> list[Row]:
    """Returns the lines of the report, if one is wanted."""
    output = tasks[0].output
    name = str(tasks[0].source) if len(tasks) == 1 else f"{len(tasks):,} files"
    with progress_bar(name) as progress:
        corpora = [_read(task, arguments) for task in tasks]
        texts = [text for corpus in corpora for text in corpus.texts]
        choice = deduplicate(
            texts,
            [score for corpus in corpora for score in corpus.scores],
            similarity=arguments.similarity,
            top=arguments.top,
            keep=arguments.keep,
            progress=progress,
        )
        kept = take_rows([corpus.rows for corpus in corpora], choice.kept)
        sources = [task.source for task in tasks]
        marked = write_rows(output, kept, sources, replace=arguments.force, verbatim=arguments.verbatim)
    lines = _report(tasks, corpora, texts, choice)
    shown = list(lines if arguments.report else islice(lines, _DUPLICATES_SHOWN))
    heading = f"{name}: {_summary(choice)} -> {output}"
    for line in (heading, *_examples(shown, choice, len(tasks) > 1), *_remarks(corpora, choice, marked)):
        say(report.harmless(line))
    return shown


def _read(task: Task, arguments: argparse.Namespace) -> Corpus:
    try:
        if task.refusal:
            raise task.refusal
        check_free(task.output, arguments.force)
        score_column = arguments.score_column or (SCORE_COLUMN if arguments.top or arguments.keep else None)
        corpus = read_corpus(task.source, arguments.text_column, score_column, arguments.encoding)
        return corpus._replace(rows=_for_output(corpus, task, arguments.style))
    except LinemendError as error:
        raise report.blaming(task.source, error) from error


def _for_output(corpus: Corpus, task: Task, style: str | None) -> Rows:
    rows = corpus.rows
    from_csv, to_csv = (path.suffix.lower() in CSV_SUFFIXES for path in (task.source, task.output))
    if corpus.score_column and from_csv and not to_csv:  # The one column of a CSV that is known to hold numbers.
        rows = with_column(rows, corpus.score_column, [None if math.isnan(each) else each for each in corpus.scores])
    if style is None:
        return rows
    if "style" in rows.column_names:
        raise InputError("column_exists", 'There is a column "style" already; rename it, or leave out --style.')
    return with_column(rows, "style", [_as_text(style.replace("{name}", task.source.stem))] * len(corpus.texts))


def _as_text(name: str) -> str:
    return name.encode(errors="replace").decode()  # A file's name need not be in any encoding.


def _report(tasks: list[Task], corpora: list[Corpus], texts: list[str], choice: Choice) -> Iterator[Row]:
    starts = [0, *accumulate(len(corpus.texts) for corpus in corpora)]

    def describe(row: int, prefix: str = "") -> Row:
        file = bisect(starts, row) - 1
        excerpt = " ".join(texts[row][:_EXCERPT].split())
        about = {"file": str(tasks[file].source), "row": row - starts[file] + 1, "text": excerpt}
        return {prefix + name: value for name, value in about.items()}

    for row, reason, instead, similarity in choice.dropped:
        winner = {} if instead is None else describe(instead, "best_") | {"similarity": similarity}
        yield describe(row) | {"reason": reason} | winner


def _summary(choice: Choice) -> str:
    counts = Counter(drop.reason for drop in choice.dropped)
    dropped = ", ".join(f"{count:,} {_REASONS[reason]}" for reason, count in counts.items())
    return f"kept {len(choice.kept):,} of {len(choice.kept) + counts.total():,} rows; dropped {dropped or 'none'}"


def _examples(lines: list[Row], choice: Choice, name_files: bool) -> Iterator[str]:
    def place(row: int, file: str) -> str:
        return f"row {row:,} of {file}" if name_files else f"row {row:,}"

    for line in lines[:_DUPLICATES_SHOWN]:
        if line["reason"] == "duplicate":
            loser, winner = place(line["row"], line["file"]), place(line["best_row"], line["best_file"])
            yield f"  {loser} in favour of {winner}, {line['similarity']:.3f} alike: {line['text'][:40]}"
    if (hidden := sum(drop.reason == "duplicate" for drop in choice.dropped) - _DUPLICATES_SHOWN) > 0:
        yield f"  and {hidden:,} more, which --report lists."


def _remarks(corpora: list[Corpus], choice: Choice, marked: int) -> Iterator[str]:
    if titles := sum(corpus.title_lines for corpus in corpora):
        yield f"  Lines above the header, which were left out as a title: {titles:,}"
    unscored = sum(math.isnan(score) for corpus in corpora for score in corpus.scores)
    if not any(corpus.score_column for corpus in corpora):
        yield f"  There is no column {SCORE_COLUMN}, so the first of each cluster stays; --score-column names another."
    elif unscored:
        yield f"  Rows with no score, which rank last: {unscored:,}"
    if choice.wordless:
        yield f"  Rows that are empty or have no known word, and so are no duplicates: {choice.wordless:,}"
    if marked:
        yield f"  Cells given a leading ', or a spreadsheet would run them (--verbatim leaves them): {marked:,}"
