import json
import multiprocessing
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import openpyxl
import pytest

import reteller
from reteller.api import workers

OLD = "Region,Shop,April,May\nNorth,Elm,100,120\nNorth,Mill,80,60\nSouth,Quay,50,55\n"
NEW = (
    "Region,Shop,May,June\nNorth,Elm,120,90\nNorth,Mill,60,95\nSouth,Quay,55,70\nsouth,Pier,30,31\n"
)


def test_a_report_for_each_value_of_a_column(csv, tmp_path):
    like = "North sold 180 loaves in May. Elm led with 120."
    outcomes = reteller.write_batch(csv(NEW), like, csv(OLD), folder=tmp_path, each="region")
    assert {o.file: (tmp_path / o.file).read_text() for o in outcomes} == {
        "North.md": "North sold 185 loaves in June. Mill led with 95.",
        "South.md": "South sold 101 loaves in June. Quay led with 70.",
    }


def test_names_stay_inside_the_folder_and_apart(csv, tmp_path):
    names = ["Quay", "../x", "x", "=1+1", "<script>", "CON"]
    new = "Shop,May,June\n" + "".join(f"{name},120,{130 + n}\n" for n, name in enumerate(names))
    old, folder = csv("Shop,April,May\nQuay,100,120\nMill,5,6"), tmp_path / "out"
    outcomes = list(
        reteller.write_batch(
            csv(new), "Quay sold 120 in May.", old, folder=folder, each="Shop", workers=1
        )
    )
    assert [o.file for o in outcomes] == [
        "Quay.md",
        "x.md",
        "x-2.md",
        "1-1.md",
        "script.md",
        "CON_.md",
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert (folder / "x.md").read_text() == "X sold 131 in June."


def test_a_bad_line_stops_nothing_and_a_run_resumes(game, recap, tmp_path):
    (source := tmp_path / "games.jsonl").write_text(
        "\n".join([json.dumps(game), "{", "", json.dumps(game)])
    )

    def run(limit=None, **options):
        outcomes = reteller.write_batch(
            source, recap, folder=tmp_path / "out", workers=1, **options
        )
        return [(outcome.file, outcome.status) for outcome in islice(outcomes, limit)]

    assert run(1) == [("000001.md", "written")]
    with (tmp_path / "out" / "journal.jsonl").open("a") as journal:
        journal.write('{"file": "0000')
    assert run() == [("000001.md", "kept"), ("000002.md", "failed"), ("000004.md", "written")]
    entries = list(map(json.loads, (tmp_path / "out" / "journal.jsonl").read_text().splitlines()))
    assert [entry["file"][5] for entry in entries] == ["1", "2", "4"]
    assert "not valid JSON" in entries[1]["error"]
    assert (tmp_path / "out" / "000004.md").read_text() == reteller.write(game, recap).text
    assert run(1, unsupported="mark") == [("000001.md", "written")]


def test_a_run_that_resumes_sees_a_row_that_has_been_hidden(csv, tmp_path):
    sheet = (book := openpyxl.Workbook()).active
    for line in [*NEW.splitlines(), "North,Dock,5,15"]:
        sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])

    def run():
        book.save(path := tmp_path / "new.xlsx")
        with ThreadPoolExecutor(1) as pool:
            options = {"folder": tmp_path / "out", "each": "Region", "executor": pool}
            outcomes = reteller.write_batch(path, "North sold 180 in May.", csv(OLD), **options)
            return [own.status for own in outcomes], (tmp_path / "out" / "North.md").read_text()

    assert run() == (["written", "written"], "North sold 200 in June.")
    sheet.row_dimensions[6].hidden = True
    assert run() == (["written", "kept"], "North sold 185 in June.")
    sheet["D4"].number_format = "0.00"
    assert run()[0] == ["kept", "written"]


def test_a_report_for_each_file_of_a_folder(csv, tmp_path):
    tables, old = (
        csv("Shop,June\nQuay,9\nMill,4", "week 1.csv").parent,
        csv("Shop,May\nQuay,17\nMill,3"),
    )
    (outcome,) = reteller.write_batch(
        tables, "Quay sold 17.", old, folder=tmp_path, format="json", workers=1
    )
    assert json.loads((tmp_path / outcome.file).read_text())["text"] == "Quay sold 9."
    assert outcome.file == "week-1.json"
    with pytest.raises(reteller.InputError, match="holds the tables"):
        reteller.write_batch(tables, "Quay sold 17.", old, folder=tables)


@pytest.fixture
def weeks(csv, tmp_path):
    """Starts a batch of so many tables."""

    def start(count, **options):
        (tables := tmp_path / "tables").mkdir(exist_ok=True)
        for week in range(count):
            (tables / f"{week}.csv").write_text(f"Shop,June\nQuay,{20 + week}\nMill,4")
        old = csv("Shop,May\nQuay,17\nMill,3")
        return reteller.write_batch(tables, "Quay sold 17.", old, folder=tmp_path, **options)

    return start


def test_a_dask_cluster_writes_the_reports(weeks, tmp_path):
    distributed = pytest.importorskip("distributed")
    local = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with (
        distributed.LocalCluster(**local, dashboard_address=None) as cluster,
        distributed.Client(cluster) as client,
    ):
        outcomes = list(weeks(4, executor=client.get_executor()))
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) == 4
    assert [(tmp_path / o.file).read_text() for o in outcomes] == [
        f"Quay sold {sold}." for sold in range(20, 24)
    ]


def test_an_executor_is_left_open_and_a_read_only_report_fails_alone(weeks, tmp_path):
    (final := tmp_path / "1.md").write_text("Signed off.")
    final.chmod(0o444)
    with ThreadPoolExecutor(2) as threads:
        runs = [[outcome.status for outcome in weeks(3, executor=threads)] for _ in range(2)]
    assert runs == [["written", "failed", "written"], ["kept", "failed", "kept"]]
    assert final.read_text() == "Signed off."


def test_a_killed_worker_is_an_error_of_ours(weeks):
    others = multiprocessing.active_children()
    next(outcomes := weeks(30, workers=1))
    (worker,) = (child for child in multiprocessing.active_children() if child not in others)
    worker.kill()
    with pytest.raises(reteller.RetellerError, match="a worker stopped"):
        list(outcomes)


def test_a_pool_on_windows_has_at_most_61_workers(monkeypatch):
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda size, *_: size)
    monkeypatch.setattr(sys, "platform", "win32")
    assert [workers.local_pool(size) for size in (8, 128)] == [8, 61]
