import json
import os
import shutil
import sys
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings

import reteller
from reteller.cli import main

# The models here are tiny, and on a busy machine their threads only wait for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("seeded")

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES


@pytest.fixture(scope="session")
def csv(tmp_path_factory):
    """Saves a table's text, and gives its path."""
    folder, numbers = tmp_path_factory.mktemp("tables"), count()

    def save(text, name="table.csv"):
        path = folder / str(next(numbers)) / name
        path.parent.mkdir()
        path.write_bytes(text.encode())
        return path

    return save


@pytest.fixture(scope="session")
def write(csv):
    def run(like, old, new, **options):
        return reteller.write(csv(new), like, csv(old) if old else None, **options)

    return run


@pytest.fixture
def game():
    return json.loads((EXAMPLES / "basketball" / "game.json").read_text())


@pytest.fixture(scope="session")
def recap():
    return (EXAMPLES / "basketball" / "recap.txt").read_text()


@pytest.fixture
def run(examples, tmp_path, monkeypatch, capsys):
    shutil.copytree(examples / "bakery", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def command(line):
        monkeypatch.setattr(sys, "argv", ["reteller", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return command
