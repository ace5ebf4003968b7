import pytest

import reteller
from reteller.lab.lines import SPLITS, write_lines


@pytest.fixture
def record(game, recap):
    return game | {"summary": [], "summary_text": reteller.write(game, recap).text}


@pytest.fixture
def games(record, tmp_path):
    (folder := tmp_path / "games").mkdir()
    for split in SPLITS:
        write_lines(folder / f"{split}.jsonl", [record] * 2)
        write_lines(folder / f"pairs.{split}.jsonl", [{"id": 0, "example": 1}])
    return folder


@pytest.fixture
def preset(tmp_path):
    """Saves a preset's text, and gives its path."""

    def save(text):
        (path := tmp_path / "preset.toml").write_text(text)
        return str(path)

    return save
