import csv
import json
import random
from pathlib import Path

import openpyxl
import pytest

from reteller.lab.lines import write_lines

EXPORT = "ranking export alpha.jsonl omega.jsonl --data sentences --split valid --count 6 -o study"
SCORE = "ranking score --key study/key.json --format json"


@pytest.fixture
def study(run, sentences):
    write_lines(Path("alpha.jsonl"), ({"id": n, "text": f"=good ( {n} ) ."} for n in range(8)))
    write_lines(Path("omega.jsonl"), ({"id": n, "text": f"poor\x01 {n}"} for n in range(20)))
    assert run(EXPORT)[0] == 0


def rows_of(judge):
    sheet = openpyxl.load_workbook(f"study/judge-{judge}.xlsx").worksheets[0]
    return [["" if cell is None else cell for cell in row] for row in sheet.values]


def filled(judge, good=(1, 2, 1), poor=(2, 1, 1)):
    ranks = {"=good": good, "poor\N{REPLACEMENT CHARACTER}": poor}
    return [[*r[:2], *ranks.get(r[-1].split()[0], r[2:5]), r[-1]] for r in rows_of(judge)]


def saved(rows, name="filled.csv", separator=","):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return name


def points(run, *sheets):
    code, out, err = run(" ".join([SCORE, *sheets]))
    assert code == 0, err
    return {
        name: [s["value"] for s in own["scores"].values()] for name, own in json.loads(out).items()
    }


def test_sheets_are_blind_shuffled_and_hold_only_text(study):
    first, second = rows_of(1), rows_of(2)
    cells = [c for row in openpyxl.load_workbook("study/judge-1.xlsx").worksheets[0] for c in row]
    texts = [row[-1] for row in first[1:] if row[1] not in ("Table", "Example")]
    assert first[0] == ["Input", "Code", "Fidelity", "Style", "Fluency", "Text"]
    assert [row[-1] for row in first] != [row[-1] for row in second]
    assert sorted(row[-1] for row in first) == sorted(row[-1] for row in second)
    assert {text[:5] for text in texts[::2]} == {"=good", "poor\N{REPLACEMENT CHARACTER}"}
    assert {text for text in texts if "good" in text} < {f"=good ({n})." for n in range(8)}
    assert not any(name in str(first) for name in ("alpha", "omega"))
    assert {cell.data_type for cell in cells} == {"s", "n"}


def test_the_best_text_gets_most_points_and_equals_share_theirs(study, run):
    workbook = openpyxl.load_workbook("study/judge-1.xlsx")
    for cells, values in zip(workbook.worksheets[0], filled(1), strict=True):
        for cell, value in zip(cells[2:5], values[2:5], strict=True):
            cell.value = value or None
    workbook.save("filled.xlsx")
    assert points(run, "filled.xlsx") == {"alpha": [2, 1, 1.5, 1.5], "omega": [1, 2, 1.5, 1.5]}
    fond = saved(filled(2, good=(1, 1, 1), poor=(2, 2, 2)))
    assert points(run, "filled.xlsx", fond)["alpha"] == [2, 1.5, 1.75, 1.75]


@pytest.mark.parametrize("seed", range(6))
def test_a_sheet_may_be_sorted_retitled_and_saved_in_any_way(seed, study, run):
    draw, (header, *rows) = random.Random(seed), filled(1)
    columns = draw.sample(range(6), 6)
    rows = draw.sample([[name.upper() for name in header], *rows], len(rows) + 1)
    rows = [["My ranks"], [], *([row[column] for column in columns] for row in rows)]
    rows.insert(draw.randrange(3, len(rows)), [])
    assert points(run, saved(rows, separator=draw.choice(",;\t")))["alpha"] == [2, 1, 1.5, 1.5]


def test_an_input_with_no_ranks_is_skipped_and_counted(study, run):
    rows = [own if own[0] != 3 else blank for own, blank in zip(filled(1), rows_of(1), strict=True)]
    assert "texts:5|judges:1|rankings:5" in run(f"{SCORE} {saved(rows)}")[1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows_of(1), "has no ranks"),
        (lambda rows: filled(1, good=(1, "", 1)), "is empty: give 1 to 2"),
        (lambda rows: filled(1, good=(3, 1, 1)), "is '3': give 1 to 2"),
        (lambda rows: rows[:-1], "is empty"),
        (lambda rows: [*rows, rows[-1]], "stands twice"),
        (lambda rows: [*rows, [1, "bbbbbb", 1, 1, 1, ""]], "not one of judge 1's codes"),
        (lambda rows: [rows[0], [1, "bbbbbb", 1, 1, 1, ""]], "of another study"),
    ],
)
def test_a_faulty_sheet_is_refused(change, message, study, run):
    code, _, err = run(f"{SCORE} {saved(change(filled(1)))}")
    assert code == 2
    assert message in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (EXPORT, "may be in use"),
        (f"{EXPORT}2 --count 9", "share 8 inputs"),
        (EXPORT.replace("omega", "alpha"), "two different systems"),
    ],
)
def test_a_study_that_cant_be_drawn_is_refused(line, message, study, run):
    code, _, err = run(line)
    assert code == 2
    assert message in err


def test_a_judge_cant_count_twice(study, run):
    assert "both judge 2's" in run(f"{SCORE} {saved(filled(2))} {saved(filled(2), 'copy.csv')}")[2]


def test_capitals_and_brackets_give_no_system_away(run):
    write_lines(Path("test.jsonl"), [{"source": "a hen 's egg ( raw ) .", "targets": ["an egg"]}])
    Path("neat.txt").write_text("A hen's egg (raw).\n")
    Path("raw.txt").write_text("a hen ' s egg -lrb- raw -rrb- .\n")
    run("ranking export neat.txt raw.txt --data . --count 1 -o study")
    header, *rows = rows_of(1)
    assert "Style" not in header
    assert [row[-1] for row in rows] == ["a hen's egg (raw)."] * 3


def test_a_recaps_judge_sees_the_box_score(run, games):
    run("ranking export edit rule-sf --data games --count 1 -o study")
    lines = [row[-1] for row in rows_of(1) if row[1] == "Table"]
    header, orlov = lines[4:6]
    assert orlov.startswith("Nadia Orlov")
    assert orlov[header.index("PTS") :].startswith(" 31 ")
