"""Tables as people save them, outputs that would lose work, and failures of the machine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import reteller

CASES = Path(__file__).parents[1] / "cases" / "files"
LIKE_MAY = "--like may.md --like-table may.csv"
LIKE_OLD = "write new.xlsx --like old.md --like-table old.xlsx"
JUNE = "Sales fell 3.9% to **$46,400** in June. Elm Street\nled with $18,650"
BATCH = f"write tables --batch {LIKE_MAY} --workers 1 -o reports"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")


@pytest.fixture
def case(run, tmp_path):
    def opened(name):
        shutil.copytree(CASES / name, tmp_path, dirs_exist_ok=True)
        return run

    return opened


def refusal(result):
    code, _, err = result
    assert (code, err.count("\n")) == (2, 1), err
    return err


@pytest.mark.parametrize(
    ("name", "line", "said"),
    [
        ("average-and-pivot-subtotals", "check t.md --table avg.csv", "1 true, 0 false"),
        ("average-and-pivot-subtotals", f"write pivot.xlsx {LIKE_MAY}", JUNE),
        ("durations", LIKE_OLD, "Downtime fell to 9:15 in June. Downtime was 27:40 in May."),
        ("hidden-rows", LIKE_OLD, "The branches made 861 loans in June. Alder led with 391."),
        (
            "ods-month-day-format",
            "write new.ods --like ex.md --like-table old.ods",
            "Sales were $170 on 16 May, up from $130 on 15 May.",
        ),
        ("thousands-display-format", "check t.md --table t.xlsx", "0 true, 1 false"),
        (
            "two-tables-on-a-sheet",
            LIKE_OLD,
            "391 visits in June. Noise complaints fell to 25. Parking complaints rose to 41.",
        ),
        (
            "unreadable-cell-ranked-out",
            "write new.csv --like ex.md --like-table may.csv",
            "Elm Street led with $18,650",
        ),
        ("year-template", "write new.csv --like ex.md --like-table old.csv", JUNE),
        *(
            ("ordinary-files-refused", f"check q.md --table {file}", "1 true, 0 false")
            for file in ("cp1252.csv", "u16.txt", "t.xls", "t.parquet", "strict.xlsx", "kr.csv")
        ),
    ],
)
def test_a_table_is_read_as_its_author_meant_it(name, line, said, case):
    assert said in case(name)(line)[1]


def test_a_pound_sign_and_first_days_are_read_right():
    folder = CASES / "ordinary-files-refused"
    assert reteller.read_table(folder / "cp1252.csv").grids[0].body[0][1] == "£17,400"
    assert reteller.check("Sales were 150 in June.", folder / "months.csv").passes(strict=True)


def test_a_placeholder_for_a_formula_is_refused(case):
    result = case("xlsxwriter-zero-formula")(f"write new.xlsx {LIKE_MAY}")
    assert "Sales!C4 has a formula but no saved value" in refusal(result)


@pytest.mark.parametrize(
    "line",
    [
        "write n.csv --each Region --like North.md --like-table o.csv -o .",
        f"write tables {LIKE_MAY} -o tables/june.csv",
        f"write june.csv {LIKE_MAY} -o link.md",
        "write tables --batch --like may.md --like-table old --format json -o old",
        "write journal.jsonl --like may.md -o .",
    ],
)
def test_an_input_is_never_overwritten(line, case, tmp_path):
    run = case("input-overwritten")
    for folder in ("tables", "old"):
        Path(folder).mkdir()
    shutil.copy("june.csv", "tables")
    Path("old/june.json").write_text('[{"Shop": "Quay", "May": 11100}]')
    Path("journal.jsonl").write_text('{"Sales": 5}')
    os.link("may.md", "link.md")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert "is one of the inputs" in refusal(run(line))
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_nor_is_a_read_only_file(run):
    (final := Path("final.md")).write_text("Signed off.")
    final.chmod(0o444)
    assert "it is read-only" in refusal(run(f"write june.csv {LIKE_MAY} -o final.md"))
    assert final.read_text() == "Signed off."


@pytest.mark.parametrize("name", ["r.pdf", "r.DOC", "r.odt", "r.rtf", "r.xlsx"])
def test_a_format_that_cannot_be_written_is_refused(name, run):
    assert "save as .docx" in refusal(run(f"write june.csv {LIKE_MAY} -o {name}"))
    with pytest.raises(reteller.InputError, match=r"save as \.docx"):
        reteller.Check("Sales rose.", []).save(name)
    assert not Path(name).exists()


@pytest.mark.parametrize("name", ["r.pptm", "r.potx", "r.ppsx", "r.odp"])
def test_a_deck_that_cannot_be_read_cannot_be_written_either(name):
    with pytest.raises(reteller.InputError, match=r"save it as \.pptx"):
        reteller.learn(reteller.File(name, b"Sales rose."))
    with pytest.raises(reteller.InputError, match=r"save as \.pptx"):
        reteller.Check("Sales rose.", []).as_file(name)


def test_a_heat_map_is_not_saved_as_a_word_file(run):
    assert "save as .svg" in refusal(run(f"write june.csv {LIKE_MAY} --heat-map map.docx"))


def test_a_cell_of_5000_digits(case):
    assert "limit of 100 digits" in refusal(case("tracebacks")("check q.md --table long.csv"))


def in_a_process(line, *, before="", **options):
    start = "from reteller.cli import main; main()"
    code = f"import sys; sys.dont_write_bytecode = True; {before}\n{start}"
    command = [sys.executable, "-c", code, *line.split()]
    done = subprocess.run(command, text=True, stderr=subprocess.PIPE, **options)
    return done.returncode, done.stdout, done.stderr


@on_linux
def test_a_full_disk(run):
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with Path("/dev/full").open("w") as full:
        result = in_a_process(f"write june.csv {LIKE_MAY}", stdout=full, env=buffered)
    assert "No space left" in refusal(result)


@pytest.mark.parametrize("error", [OSError(28, "No space left"), PermissionError(13, "Denied")])
def test_a_folder_that_takes_no_reports_ends_a_batch(error, run, monkeypatch):
    def refuse(*_):
        raise error

    Path("tables").mkdir()
    for name in "ab":
        shutil.copy("june.csv", f"tables/{name}.csv")
    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert f"a.md: {error.strerror}" in refusal(run(BATCH))


def test_a_console_that_lacks_a_character():
    environment = os.environ | {"PYTHONIOENCODING": "cp437"}
    result = in_a_process("demo", env=environment, stdout=subprocess.DEVNULL)
    assert "the console can't show" in refusal(result)


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        ("--version", "numpy onnxruntime reteller.api"),
        (
            "write june.csv --like style.toml",
            "jinja2 tqdm openpyxl chardet reteller.reading.reader reteller.api.rewriting",
        ),
    ],
)
def test_a_command_imports_only_what_it_uses(line, unused, run):
    reteller.learn(Path("may.md"), "may.csv").save("style.toml")
    block = f"sys.modules.update(dict.fromkeys({unused.split()}))"
    code, out, err = in_a_process(line, before=block, stdout=subprocess.PIPE)
    assert (code, bool(out)) == (0, True), err
