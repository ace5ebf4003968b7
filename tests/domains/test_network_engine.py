from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import reteller
from reteller.domains.basketball.box_scores import recognise
from reteller.domains.basketball.network.constraints import HeldToFacts
from reteller.domains.basketball.network.generating import Drafted
from reteller.domains.basketball.network.records import GameRecords
from reteller.inference.biaspect import BiAspectModel
from reteller.inference.sources import RESERVED, View, Vocabulary
from reteller.views.heat_map import as_svg

RELEASED = Path(__file__).parents[3] / "shared" / "released" / "model"
WORDS = [*RESERVED, ".", "The", "the", "scored", "points", "Boston", "12", "seven", "<number>"]


def test_the_network_writes_a_true_recap_of_players_that_it_has_never_seen(game, recap):
    report = reteller.write(game, recap, engine="network")
    assert all(words in report.text for words in ("106-97", "Nadia Orlov", "Cora Lindqvist"))
    assert not any(word in report.text.split() for word in ("Herons", "Halloran", "He", "he"))
    assert report.text != reteller.write(game, recap).text
    assert len(report.findings) > 20
    assert reteller.check(report.text, game).passes(strict=True)


def test_the_networks_recap_has_the_examples_headline_and_paragraphs(game, recap):
    example = f"# Herons beat Comets\n\nLAKEMONT (AP) — {recap}"
    text = reteller.write(game, example, engine="network").text
    headline, lead, winners, losers = text.strip().split("\n\n")
    assert headline == "# Gulls beat Foxes"
    assert lead.startswith("RED HOLLOW (AP) — ")
    assert "106-97" in lead
    assert "Nadia Orlov" in winners
    assert "Cora Lindqvist" in losers


def test_a_sentence_that_the_decoder_repeats_is_printed_once(game, recap, monkeypatch):
    write = BiAspectModel.write
    once = reteller.write(game, recap, engine="network").text
    monkeypatch.setattr(BiAspectModel, "write", lambda *given: [write(*given)[0] * 2])
    assert reteller.write(game, recap, engine="network").text == once


def test_a_doubtful_sentence_is_left_out(game, recap, monkeypatch):
    chances = BiAspectModel.chances

    def doubting(model, source, wording):
        words = source.words_of(wording)
        own = zip(words, chances(model, source, wording), strict=True)
        return [0 if word == "19" else chance for word, chance in own]

    assert "Zoe Abara" in reteller.write(game, recap, engine="network").text
    monkeypatch.setattr(BiAspectModel, "chances", doubting)
    assert "Zoe Abara" not in reteller.write(game, recap, engine="network").text


def test_the_example_is_edited_if_the_network_is_sure_of_nothing(game, recap, monkeypatch):
    monkeypatch.setattr(BiAspectModel, "chances", lambda _, __, wording: [0] * len(wording))
    report = reteller.write(game, recap, engine="network")
    assert report.text == reteller.write(game, recap).text
    assert any("sure of none" in warning for warning in report.warnings)


def test_the_network_keeps_near_the_length_of_an_extract(game):
    example = "Mina Halloran led the Lakemont Herons with 24 points, six assists and three steals."
    text = reteller.write(game, example, engine="network").text
    assert 5 < len(text.split()) < 1.5 * len(example.split())


def test_only_a_player_who_is_told_of_is_said_to_be_copied(game, recap):
    report = reteller.write(game, recap, engine="network")
    copied = [choice.row for choice in report.choices if "copied" in choice.reason]
    assert copied
    assert all(name in report.text for name in copied)


@pytest.fixture
def allowed(game):
    """What may follow some words and (owner, column) copies."""
    records = GameRecords(recognise(reteller.read_table(game)), View(features=True, masks=True))
    choices = [*WORDS, *((slot.owner.name, slot.column) for slot in records.slots)]
    constraint = HeldToFacts(records, Vocabulary(WORDS, len(WORDS)))

    def after(*text):
        (mask,) = constraint(np.array([[choices.index(word) for word in text]], dtype=np.int64))
        return {choice for choice, is_allowed in zip(choices, mask, strict=True) if is_allowed}

    return after


def test_names_and_numbers_can_only_be_copied(allowed):
    assert allowed() >= {"The", "scored", ("Nadia Orlov", "NAME")}
    assert allowed().isdisjoint({"Boston", "12", "seven", "<number>"})


def test_a_figure_is_of_whoever_is_being_talked_about_and_is_given_once(allowed):
    name, points = ("Nadia Orlov", "NAME"), ("Nadia Orlov", "PTS")
    assert points not in allowed()
    assert points in allowed(name, "scored")
    assert ("Cora Lindqvist", "PTS") not in allowed(name, "scored")
    assert allowed(name, "scored", points, "points").isdisjoint({name, points})


def test_a_player_is_not_gone_back_to(allowed):
    first, second = (
        [(name, "NAME"), "scored", (name, "PTS"), "."] for name in ("Nadia Orlov", "Zoe Abara")
    )
    assert ("Nadia Orlov", "SURNAME") in allowed(*first)
    assert ("Nadia Orlov", "SURNAME") not in allowed(*first, *second)


def test_a_long_phrase_is_not_said_twice(allowed):
    phrase = ["The", "the", "scored", "points", "the", "the", "scored"]
    assert "points" in allowed(*phrase, "points", ".", *phrase[1:])
    assert "points" not in allowed(*phrase, "points", ".", *phrase)


def test_a_sentence_without_a_verb_is_no_sentence():
    assert Drafted("The Gulls had nine steals.", []).has_a_verb
    assert not Drafted("Meanwhile, nine steals and 33 rebounds for the Gulls.", []).has_a_verb


def test_each_choice_of_a_player_has_its_reason(game, recap):
    reasons = {choice.row: choice.reason for choice in reteller.write(game, recap).choices}
    assert reasons["Nadia Orlov"].startswith("takes the part of Mina Halloran")
    assert "a journalist would tell PTS" in reasons["Nadia Orlov"]


def test_the_heat_map_points_from_a_slot_to_its_record_and_keeps_names_as_text(game, recap):
    heat_map = reteller.write(game, recap + " <b & c").heat_map
    weights = heat_map.weights[heat_map.words.index("24")]
    assert heat_map.records[weights.argmax()] == "Nadia Orlov: PTS 31"
    assert "<" in ElementTree.fromstring(as_svg(heat_map)).itertext()


def test_a_folder_without_a_model_is_refused(game, recap, tmp_path):
    with pytest.raises(reteller.InputError, match="a folder that `reteller train` wrote"):
        reteller.write(game, recap, model=tmp_path)
    (tmp_path / "encoder.onnx").write_text("not a model")
    with pytest.raises(reteller.InputError, match="not an ONNX model"):
        reteller.write(game, recap, model=tmp_path)


@pytest.mark.skipif(not RELEASED.exists(), reason="needs the model in ../shared/released")
@pytest.mark.parametrize("engine", ["edit", "network"])
def test_a_model_of_the_first_format_still_writes(game, recap, engine):
    assert "106-97" in reteller.write(game, recap, engine=engine, model=RELEASED).text
