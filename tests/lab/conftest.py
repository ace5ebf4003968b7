import random

import pytest

import reteller
from reteller.lab.lines import SPLITS, write_lines

STYLES = [
    "{name} scored {PTS} points and took {REB} rebounds .",
    "{REB} boards and {PTS} points went to {name} .",
]
ANIMALS = "fox hen owl ram cat dog elk bee".split()  # noqa: SIM905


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


def corpus(folder, rows, **counts):
    folder.mkdir()
    for split, count in counts.items():
        write_lines(folder / f"{split}.jsonl", rows(count, split))
    return folder


def toy_rows(count, seed):
    """The journalist and the example write in the same one of two styles."""
    draw = random.Random(seed)

    def told(style):
        name = f"Player_{draw.randrange(10**6)}"
        figures = {"PTS": draw.randrange(15, 30), "REB": draw.randrange(2, 15)}
        records = [[name, f"PLAYER-{kind}", str(value)] for kind, value in figures.items()]
        return [[name, "PLAYER_NAME", name], *records], style.format(name=name, **figures)

    rows = [(*told(style), *told(style)) for style in draw.choices(STYLES, k=count)]
    return [dict(zip(("x", "y_aux", "x_ref", "y_ref"), row, strict=True)) for row in rows]


@pytest.fixture
def sentences(tmp_path):
    return corpus(tmp_path / "sentences", toy_rows, train=200, valid=20)


def toy_pairs(count, seed):
    draw = random.Random(seed)
    return [
        {
            "source": f"The {a} subsequently purchased the {b} at {name} on the day.",
            "targets": [f"The {a} then bought the {b} at {name}."],
        }
        for a, b in (draw.sample(ANIMALS, 2) for _ in range(count))
        for name in [f"Town{draw.randrange(10**6)}"]
    ]


@pytest.fixture
def texts(tmp_path):
    return corpus(tmp_path / "texts", toy_pairs, train=300, valid=10)
