import csv
import datetime
import decimal
import io
import json
import math
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from linemend._support import limits
from linemend_cli.main import run

TIDES = "The tide comes in twice a day, and the boats wait for it."
BREAD = 'Bread needs flour, water, "salt"\nand time.'
RAIN = "今天下午城市里下了一场大雨，交通受到影响。"
ROWS = [
    {"id": "001", "text": TIDES, "quality_score": 0.25},
    {"id": "002", "text": BREAD, "quality_score": 0.5},
    {"id": "003", "text": TIDES.upper(), "quality_score": 0.75},
    {"id": "004", "text": RAIN, "quality_score": 0.125},
]
KEPT = [ROWS[2], ROWS[1], ROWS[3]]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, rows=ROWS):
    (path := Path(name)).parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".parquet":
        pq.write_table(pa.Table.from_pylist(rows), path)
    elif path.suffix == ".jsonl":
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    return name


def read(name):
    if name.endswith(".parquet"):
        return pq.read_table(name).to_pylist()
    with Path(name).open(encoding="utf-8", newline="") as file:
        return list(map(json.loads, file) if name.endswith(".jsonl") else csv.DictReader(file))


def column(name, wanted="text"):
    return [row[wanted] for row in read(name)]


def files():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize("output", ["parquet", "csv", "jsonl"])
@pytest.mark.parametrize("source", ["parquet", "csv", "jsonl"])
def test_any_format_becomes_any_other_with_all_its_columns_best_first(source, output):
    assert run(["dedup", write(f"a.{source}"), "-o", f"b.{output}"]) == 0
    as_text = [row | {"quality_score": str(row["quality_score"])} for row in KEPT]
    assert read(f"b.{output}") == (as_text if output == "csv" else KEPT)


def test_the_terminal_and_the_report_say_what_went_in_favour_of_what(capsys):
    assert run(["dedup", write("a.csv"), "--keep", "2", "--report", "report.csv"]) == 0
    assert capsys.readouterr().out == (
        "a.csv: kept 2 of 4 rows; dropped 1 as duplicates, 1 by --keep -> a.dedup.csv\n"
        f"  row 1 in favour of row 3, 1.000 alike: {TIDES[:40]}\n"
    )
    assert [list(row.values()) for row in read("report.csv")] == [
        ["a.csv", "1", "duplicate", TIDES, "a.csv", "3", TIDES.upper(), "1.0"],
        ["a.csv", "4", "keep", RAIN, "", "", "", ""],
    ]


def test_a_terminal_gets_a_progress_bar(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := type("Terminal", (io.StringIO,), {"isatty": lambda _: True})())
    assert run(["dedup", write("a.csv")]) == 0
    assert "a.csv:   0%|" in terminal.getvalue()


def test_columns_cuts_and_similarity_can_be_chosen():
    write(
        "a.jsonl",
        [{"body": text, "stars": n} for n, text in enumerate([RAIN, TIDES, TIDES + " Gulls wait too.", BREAD])],
    )
    columns = ["--text-column", "body", "--score-column", "stars", "--force"]
    for options, stars in (([], [3, 2, 1, 0]), (["--top", "2"], [3, 2]), (["--similarity", "0.7"], [3, 2, 0])):
        assert run(["dedup", "a.jsonl", *columns, *options]) == 0
        assert column("a.dedup.jsonl", "stars") == stars


def test_a_folder_is_done_file_by_file_and_a_bad_file_stops_no_other(capsys):
    for name in ("zh/maths.parquet", "en/maths.parquet", "en/law.jsonl"):
        write(f"corpus/{name}")
    Path("corpus/en/cut.parquet").write_bytes(b"PAR1")
    assert run(["dedup", "corpus", "--out-dir", "clean", "--format", "csv", "--style", "{name} text"]) == 3
    assert "cut.parquet: The file is damaged" in capsys.readouterr().err
    assert files()[:3] == ["clean/en/law.csv", "clean/en/maths.csv", "clean/zh/maths.csv"]
    assert column("clean/en/law.csv", "style") == ["law text"] * 3


@pytest.mark.parametrize("second", ["b.parquet", "b.jsonl"])
def test_files_with_one_output_are_one_corpus(second):
    write("a.parquet", ROWS[:2])
    write(second, [row | {"year": 2020} for row in ROWS[2:]])
    assert run(["dedup", "a.parquet", second, "-o", "all.csv", "--style", "{name}", "--report", "r.jsonl"]) == 0
    found = [(row["id"], row["style"], row["year"]) for row in read("all.csv")]
    assert found == [("003", "b", "2020"), ("002", "a", ""), ("004", "b", "2020")]
    assert [(row["file"], row["row"], row["best_file"], row["best_row"]) for row in read("r.jsonl")] == [
        ("a.parquet", 1, second, 1)
    ]


@pytest.mark.parametrize("name", ["a.parquet", "a.csv", "a.jsonl"])
def test_empty_texts_are_kept_and_empty_scores_rank_last(name, capsys):
    cells = [(None, 3.0), ("", 2.0), (TIDES, None), (TIDES, -1.0), (BREAD, float("nan")), (None, None)]
    write(name, [{"id": str(n), "text": text, "quality_score": score} for n, (text, score) in enumerate(cells)])
    assert run(["dedup", name, "-o", "b.csv"]) == 0
    assert column("b.csv", "id") == ["0", "1", "3", "4", "5"]
    said = capsys.readouterr().out
    assert "rank last: 3" in said and "are no duplicates: 3" in said


def test_without_scores_the_first_copy_stays_but_no_best_can_be_cut(capsys):
    write("a.csv", [{"text": row["text"]} for row in ROWS])
    assert run(["dedup", "a.csv"]) == 0
    assert column("a.dedup.csv") == [TIDES, BREAD, RAIN]
    assert "no column quality_score" in capsys.readouterr().out
    assert run(["dedup", "a.csv", "-o", "b.csv", "--keep", "1"]) == 3
    assert 'no column "quality_score" (there are: text); name one with --score-column' in capsys.readouterr().err


def test_a_table_with_no_rows_gives_one_with_none():
    Path("a.csv").write_text("text,quality_score\n")
    assert run(["dedup", "a.csv"]) == 0
    assert Path("a.dedup.csv").read_text() == '"text","quality_score"\n'


@pytest.mark.parametrize(
    ("before", "delimiter", "end", "encoding"),
    [
        ("", ";", "\r\n", "utf-8-sig"),
        ("sep=;\n", ";", "\n", "gb18030"),
        ("Articles, 2020\n\n", ",", "\r", "utf-8"),
        ("", "\t", "\r\n", "utf-16"),
        ("\ufeff", ",", "\n", "utf-16-be"),
    ],
)
def test_a_csv_is_read_as_spreadsheets_save_it(before, delimiter, end, encoding):
    rows = [(row["text"], str(row["quality_score"]).replace(".", "," if delimiter == ";" else ".")) for row in ROWS]
    csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator=end).writerows(
        [("Text", "Quality Score"), *rows]
    )
    Path("A.CSV").write_bytes((before + text.getvalue() + end).encode(encoding))
    assert run(["dedup", "A.CSV", "-o", "b.jsonl"]) == 0
    assert read("b.jsonl") == [{"Text": row["text"], "Quality Score": row["quality_score"]} for row in KEPT]


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_a_column_spelt_two_ways_is_one_in_a_shared_output(suffix):
    write(f"b.{suffix}", [{"Text": RAIN, "Quality Score": 9.0}])
    assert run(["dedup", write(f"a.{suffix}", ROWS[:1]), f"b.{suffix}", "-o", "c.jsonl"]) == 0
    assert [(row["text"], row["quality_score"]) for row in read("c.jsonl")] == [(RAIN, 9), (TIDES, 0.25)]


@pytest.mark.parametrize(
    "content",
    [
        "name,medium,body\nfirst,image,red\nsecond,text,blue\nthird,image,green\n",
        "name,medium\n\nfirst,text\n\nsecond,image\n",
        "name,medium\nfirst,image\n\nsecond,text\nthird,image\n",
        ",medium,body\n0,text,red\n1,image,blue\n",
        "number,medium,\n1,text,a note\n2,image,\n",
        "Media\nname,medium\nfirst,text\nsecond,image\n",
        "name;body\nfirst;sound, text, image\nsecond;blue\n",
        'name,body\nfirst,"two lines:\ntext\n"\n',
        "word\nimage\nText\nsound\n",
    ],
)
def test_a_row_of_data_is_not_taken_for_the_header(content, capsys):
    Path("a.csv").write_text(content)
    assert run(["dedup", "a.csv"]) == 3
    assert 'no column "text"' in capsys.readouterr().err


@pytest.mark.parametrize(
    "title", ["Articles\n", "Text,,\n", "About,,Content\n", "Saved,today,\nBy,me,\n", "News, views, more\n,,\n"]
)
def test_a_title_above_the_header_is_left_out_and_counted(title, capsys):
    Path("a.csv").write_text(f"{title}name,medium,text\nfirst,text,red apples\nsecond,image,green pears\n")
    assert run(["dedup", "a.csv"]) == 0
    assert column("a.dedup.csv") == ["red apples", "green pears"]
    assert f"left out as a title: {len(title.splitlines())}" in capsys.readouterr().out


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "parquet"])
@pytest.mark.parametrize(("rows", "cut"), [(ROWS, []), (KEPT, ["--keep", "1"]), (KEPT, [])])
def test_a_report_among_the_inputs_is_not_read_as_a_corpus(suffix, rows, cut, capsys):
    write("corpus/a.csv", rows)
    for output in ("first.csv", "second.csv"):
        assert run(["dedup", "corpus", "-o", output, "--report", f"corpus/gone.{suffix}", "--force", *cut]) == 0
    assert read("second.csv") == read("first.csv")
    assert f"gone.{suffix}: skipped" in capsys.readouterr().out


def test_a_report_that_a_shell_pattern_names_is_skipped_too():
    assert run(["dedup", write("a.csv"), "-o", "first.csv", "--report", "gone.csv"]) == 0
    assert run(["dedup", "a.csv", "gone.csv", "-o", "second.csv"]) == 0
    assert read("second.csv") == read("first.csv")
    assert run(["dedup", "gone.csv"]) == 3


def test_a_tsv_of_one_column_may_have_commas():
    Path("a.tsv").write_text(f"text\n{TIDES}\n")
    assert run(["dedup", "a.tsv", "-o", "b.jsonl"]) == 0
    assert read("b.jsonl") == [{"text": TIDES}]


def test_a_mistyped_folder_is_called_missing(capsys):
    assert run(["dedup", "corpsu"]) == 3
    assert "no such file" in capsys.readouterr().err


def test_a_typed_csv_may_have_spaces_after_its_commas_and_empty_rows():
    Path("a.csv").write_text('quality_score, text\n１, "tea, then cake"\n,\n  \n2, toast\n', "utf-8")
    assert run(["dedup", "a.csv", "-o", "b.jsonl"]) == 0
    assert [tuple(row.values()) for row in read("b.jsonl")] == [(2, "toast"), (1, "tea, then cake")]


def test_one_json_list_is_read_as_its_lines_would_be():
    Path("a.json").write_text(json.dumps(ROWS, indent=2))
    assert run(["dedup", "a.json"]) == 0
    assert read("a.dedup.jsonl") == KEPT


def test_json_lines_keep_their_odd_values():
    rows = [
        {"text": TIDES + "\u2028\ud800", "tags": ["a", {"b": None}], "n": 2**70},
        {"text": 1984, "n": "many", "new": True},
    ]
    for output in ("b.jsonl", "b.csv", "b.parquet"):
        assert run(["dedup", write("a.jsonl", rows), "-o", output]) == 0
    assert read("b.jsonl") == rows
    assert column("b.csv", "n") == column("b.parquet", "n") == [str(2**70), "many"]
    assert column("b.csv", "tags") == ['["a", {"b": null}]', ""]


def test_parquet_keeps_its_types_and_other_formats_spell_them():
    table = pa.table(
        {
            "text": pa.array([TIDES]).dictionary_encode(),
            "quality_score": [decimal.Decimal("0.50")],
            "seen": pa.array([datetime.datetime(2020, 1, 2)], pa.timestamp("ns")),
            "hash": [b"\xff\x00"],
            "ranks": pa.array([[1, 2]], pa.list_(pa.int8())),
            "weight": [float("nan")],
        }
    )
    pq.write_table(table, "a.parquet")
    for output in ("b.parquet", "b.jsonl", "b.csv"):
        assert run(["dedup", "a.parquet", "-o", output]) == 0
    assert pq.read_schema("b.parquet") == pq.read_schema("a.parquet")
    spelt = {"text": TIDES, "quality_score": "0.50", "seen": "2020-01-02 00:00:00.000000000", "hash": "/wA="}
    assert read("b.jsonl") == [spelt | {"ranks": [1, 2], "weight": None}]
    assert read("b.csv") == [spelt | {"ranks": "[1, 2]", "weight": ""}]


def test_json_lines_hold_only_the_numbers_that_json_has():
    pq.write_table(pa.table({"text": [TIDES], "most": [-math.inf], "all": [[0.5, math.nan, math.inf]]}), "a.parquet")
    assert run(["dedup", "a.parquet", "-o", "b.jsonl"]) == 0
    assert read("b.jsonl") == [{"text": TIDES, "most": "-Infinity", "all": [0.5, None, "Infinity"]}]


def test_a_formula_stays_text_in_a_spreadsheet_and_other_text_is_untouched():
    formulas = ["=1+1", '=HYPERLINK("a")', "@SUM(A1)", "-2+3+cmd|' /C calc'!A0", " +1*2", "==A1", "+B2", "-C3/2"]
    formulas += ["@MAX (A1)", "-1-1", "- 1+1", "\t=1", "\r\n=1", "\u00a0=1", "＝1+1", "-5\n+A1", "-E5", "--A1"]
    formulas += ["- first item (of two)", "== Heading ==", "@reader thanks"]  # A spreadsheet shows an error instead.
    others = ["-5", "+1,5", "-1.5e-3", "+5%", "+86 10 1234", "-", "---", "x =SUM(A1)", "a-b", "'=1"]
    write("a.jsonl", [{"text": "", "=A1": cell} for cell in formulas + others])
    assert run(["dedup", "a.jsonl", "-o", "b.csv"]) == run(["dedup", "a.jsonl", "-o", "c.csv", "--verbatim"]) == 0
    assert column("b.csv", "'=A1") == [f"'{cell}" for cell in formulas] + others
    assert column("c.csv", "=A1") == formulas + others


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "body,quality_score\nhello,1\n", 'no column "text" (there are: body, quality_score)'),
        ("a.csv", "text,quality_score\nhello,1\nthere,good\n", 'The score "good" in row 2'),
        ("a.csv", 'text,quality_score\nhello,"1,234"\n', 'The score "1,234" in row 1'),
        ("a.csv", "text,quality_score\nhello, world,1\n", "Line 2 has more cells"),
        ("a.csv", 'text,quality_score\nfine,1\n"hello,1\nthere,2\n', "Line 3 has a stray or unclosed quote"),
        ("a.csv", "\n", "is empty"),
        ("a.csv", "PK\x03\x04\x00\x00text", "binary data"),
        ("a.csv", "text,style\nhello,plain\n", 'a column "style" already'),
        ("a.jsonl", '{"text": "a"}\n{"text": "b', "Line 2 is not a JSON object"),
        ("a.jsonl", '{"text": ["a"]}', '"text" is not text in row 1'),
        ("a.parquet", "text\nhello", "is not Parquet"),
        ("a.xlsx", "text", "not supported"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(name, content, cause, capsys):
    Path(name).write_text(content)
    assert run(["dedup", name, "-o", "b.csv", "--style", "news", "--report", "r.csv"]) == 3
    said = capsys.readouterr().err
    assert said.startswith(f"linemend: {name}: ") and cause in said
    assert files() == [name]


@pytest.mark.parametrize("name", ["a.parquet", "a.csv", "a.jsonl"])
@pytest.mark.parametrize("limit", ["TABLE_ROWS", "TABLE_BYTES"])
def test_a_table_past_a_limit_is_refused(name, limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 3)
    assert run(["dedup", write(name)]) == 4


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["-o", "a.csv", "--force"], 5),
        (["-o", "old.csv"], 5),
        (["--report", "a.csv", "--force"], 5),
        (["-o", "b.csv", "--report", "b.csv"], 5),
        (["--report", "old.csv"], 5),
        (["-o", "b.xlsx"], 2),
        (["--similarity", "95"], 2),
    ],
)
def test_no_file_is_overwritten_and_wrong_options_write_nothing(options, status):
    before = {name: Path(write(name)).read_bytes() for name in ("a.csv", "old.csv")}
    assert run(["dedup", "a.csv", *options]) == status
    assert {name: Path(name).read_bytes() for name in files()} == before


def test_a_result_or_a_report_is_no_more_readable_than_any_input():
    Path(write("private.csv")).chmod(0o600)
    Path(write("public.csv")).chmod(0o644)
    assert run(["dedup", "public.csv", "private.csv", "-o", "both.parquet"]) == 0
    assert run(["dedup", "public.csv", "private.csv", "--report", "report.jsonl"]) == 0
    for name in ("both.parquet", "private.dedup.csv", "report.jsonl"):
        assert Path(name).stat().st_mode & 0o777 == 0o600
    assert Path("public.dedup.csv").stat().st_mode & 0o777 == 0o644 & Path(write("new.csv")).stat().st_mode
