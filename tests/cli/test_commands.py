import json
import subprocess
import sys
from pathlib import Path

import pytest

WRITE = "write june.csv --like may.md --like-table may.csv"


def test_write_prints_the_report_and_lists_what_it_left_out(run):
    code, out, err = run(WRITE)
    assert code == 0
    assert out.startswith("Sales fell 3.9%")
    assert out.endswith("a decrease of $1,250 from May. Figures exclude tax.\n")
    assert err.startswith("left out: “helped by the street fair”")


def test_a_report_with_nothing_from_the_table_fails(run):
    Path("news.md").write_text("The oven broke last week.")
    code, out, err = run("write june.csv --like news.md --like-table may.csv")
    assert (code, out) == (2, "")
    assert "table" in err


def test_a_question_is_printed(run):
    Path("old.csv").write_text("Shop,Pies,Buns\nQuay,15,15\n")
    Path("new.csv").write_text("Shop,Pies,Buns\nQuay,6,7\n")
    Path("like.md").write_text("Quay had 15.")
    assert (
        "question: “15” was read as" in run("write new.csv --like like.md --like-table old.csv")[2]
    )


def test_a_written_report_passes_its_check_and_the_example_fails_it(run):
    assert run(f"{WRITE} -o june.md")[:2] == (0, "")
    assert run("check june.md --table june.csv --strict")[0] == 0
    assert run("check may.md --table may.csv")[0] == 0
    assert run("check may.md --table may.csv --strict")[0] == 1


def test_check_names_the_place_and_the_right_value(run, tmp_path):
    (tmp_path / "t.md").write_text("June\n\nQuay sold $9,000.")
    code, out, _ = run("check t.md --table june.csv")
    assert (code, out.splitlines()[0]) == (
        1,
        "3:11 false: “$9,000” the table says $9,850 (june › Quay › June)",
    )


def test_json(run):
    data = json.loads(run(f"{WRITE} --format json")[1])
    quay = next(finding for finding in data["findings"] if finding["text"] == "$9,850")
    assert quay["cells"] == [
        {"sheet": "june", "row": "Quay", "column": "June", "text": "9850", "reference": ""}
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("write gone.csv --like may.md", "can't read gone.csv"),
        ("write june.csv --like empty.md", "is empty"),
        ("check binary.md --table june.csv", "is a picture, not plain text"),
        (f"{WRITE} --set fair", "OLD=NEW"),
        (f"{WRITE} -o may.md", "one of the inputs"),
        (f"{WRITE} -o nowhere/june.md", "can't write"),
        ("evaluate edit --data .", "has no valid.jsonl"),
    ],
)
def test_bad_input_gets_one_line_and_exit_code_2(line, message, run, tmp_path):
    (tmp_path / "empty.md").write_text("")
    (tmp_path / "binary.md").write_bytes(b"\x89PNG\xff\x00")
    code, out, err = run(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_the_demo_writes_both_reports_without_pytorch():
    blocked = "import sys; sys.modules['torch'] = None; from reteller.cli import main; main()"
    out = subprocess.run(
        [sys.executable, "-c", blocked, "demo"], capture_output=True, text=True, check=True
    ).stdout
    assert "$46,400" in out
    assert "Nadia Orlov" in out


def test_explain_gives_reasons_and_the_heat_map_is_saved(run, examples, tmp_path):
    game = examples / "basketball"
    code, _, err = run(f"write {game}/game.json --like {game}/recap.txt --explain --heat-map m.svg")
    assert code == 0
    assert "chosen: Nadia Orlov takes the part of Mina Halloran" in err
    assert "source: “31”" in err
    assert "Nadia Orlov: PTS 31" in (tmp_path / "m.svg").read_text()
