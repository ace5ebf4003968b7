"""What the network is given of a recap, and what it is taught to write."""

import pytest

import reteller
from reteller.domains.basketball.network.slots import NUMBER
from reteller.inference.sources import Source, View
from reteller.lab.presets import read_preset
from reteller.lab.recaps.documents import read_recapped
from reteller.lab.recaps.preparing import prepare
from reteller.lab.settings import Data

TEXT = (
    "The Port Avery Gulls defeated the Red Hollow Foxes 106-97. Nadia Orlov scored 31 points. "
    "She is averaging 27 points this season. The Gulls will host the Eastfield Owls on Saturday."
)


@pytest.fixture
def read(game):
    def recapped(*, features=True, masks=True, is_filtered=False):
        record = game | {"summary_text": TEXT}
        return read_recapped(record, View(features, masks), is_filtered=is_filtered)

    return recapped


def target(recap):
    return " ".join(Source(recap.rows, []).words_of(recap.wording))


def test_a_whole_target_has_tokens_for_what_the_table_lacks(read):
    whole = read()
    assert len(whole.wording) == len(whole.words)
    assert f"scored 31 points . She is averaging {NUMBER} points" in target(whole)
    assert "host the <TEAM-CITY> <TEAM-NAME> on Saturday" in target(whole)


def test_features_masks_and_filtering_each_change_one_thing(read):
    whole, named, literal = read(), read(features=False), read(masks=False)
    filtered = read(is_filtered=True)
    assert (named.words, target(named)) == (whole.words, target(whole))
    assert [recap.rows[0][0].fields[0] for recap in (named, whole)] == [
        "Foxes",
        "<winner 0>",
    ]
    assert [r.fields for r in literal.rows[0]] == [r.fields for r in whole.rows[0]]
    assert ("31",) in literal.words
    assert "averaging 27 points" in target(literal)
    assert (filtered.rows, filtered.words) == (whole.rows, whole.words)
    assert target(filtered).endswith("scored 31 points for the Gulls .")


def test_placeholders_set_the_switches_that_are_not_given(record, tmp_path):
    every = {"features": True, "masks": True, "backed_only": True}
    prepare([record], tmp_path, Data(placeholders=True, min_count=1))
    prepare([record], tmp_path, Data(placeholders=False, min_count=1, **every))
    assert len(list(tmp_path.iterdir())) == 1
    prepare([record], tmp_path, Data(placeholders=True, min_count=1, backed_only=False))
    assert len(list(tmp_path.iterdir())) == 2


def test_a_switch_of_documents_is_refused_for_sentences(preset):
    with pytest.raises(reteller.InputError, match="masks is a setting for documents"):
        read_preset(preset('extends = "sentences-small"\ndata.masks = false'))
