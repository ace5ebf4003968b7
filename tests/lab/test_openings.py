"""Recaps that are cut to their first sentences, alike in training and in scoring."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reteller
from reteller.lab.evaluation import task_in
from reteller.lab.lines import write_lines
from reteller.lab.presets import read_preset
from reteller.lab.recaps.corpus import recap_of
from reteller.lab.recaps.opening_task import on_openings
from reteller.lab.recaps.openings import opening_of
from reteller.lab.recaps.preparing import prepare
from reteller.lab.settings import Data
from reteller.language.tokens import tokenise

SENTENCES = ["The Gulls won 106-97.", "Orlov had 31 points .", "They host the Owls on Saturday."]


@given(st.lists(st.sampled_from(SENTENCES), min_size=1), st.integers(1, 40))
def test_an_opening_is_as_many_whole_sentences_as_fit(sentences, tokens):
    starts = [" ".join(sentences[:count]) for count in range(1, len(sentences) + 1)]
    fitting = [start for start in starts if len(tokenise(start)) <= tokens]
    assert opening_of(starts[-1], tokens) == [starts[0], *fitting][-1]


def test_the_network_reads_and_is_taught_the_same_opening(record, tmp_path):
    data = Data(placeholders=True, backed_only=False, min_count=1)
    (whole,) = prepare([record], tmp_path, data)
    (cut,) = prepare([record], tmp_path, data.model_copy(update={"opening": 60, "players": 2}))
    assert len(cut.wording) == len(cut.words) <= 60 < len(whole.words)
    assert len(cut.rows) == 2 * (1 + 2) < len(whole.rows)


def test_a_whole_text_is_scored_by_its_opening_against_the_likest_opening(games, record, tmp_path):
    other = record | {"summary_text": f"Tess Varga had two steals. {recap_of(record)}"}
    write_lines(games / "train.jsonl", [record, other])  # the corpus's own pair is the second
    data = Data(placeholders=True, backed_only=False, min_count=1, opening=60)
    task = on_openings(task_in(games, "test", None, None), games, data, tmp_path)
    assert task.outputs("example")[0] == opening_of(recap_of(record), 60) != recap_of(record)
    scores = task.score({0: recap_of(record)})
    assert scores.scores["style BLEU"].value == pytest.approx(100)
    assert "openings:60" in scores.signature


def test_only_recaps_have_an_opening(preset):
    with pytest.raises(reteller.InputError, match="opening is a setting for documents"):
        read_preset(preset('extends = "sentences-small"\ndata.opening = 60'))
