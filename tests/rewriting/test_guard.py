import pytest

from reteller.documents.markdown import read_markdown
from reteller.rewriting.guard import NOT_ENTAILED, rewording_objections, summary_objections
from reteller.rewriting.source import Source

DOSE = "Dr Imre said on Monday that adults should not take more than 40 mg of the drug."


@pytest.mark.parametrize(
    ("old", "new", "objection"),
    [
        ("40", "400", "no 400"),
        ("40", "fifty", "fifty mg"),
        ("mg", "g", "40 g"),
        ("Imre", "Vance", "Vance"),
        ("Monday", "Friday", "Friday"),
        (" not", "", "loses a negation"),
        ("more than", "less than", "bound"),
        ("should", "might", "adds a doubt"),
        ("adults", "dogs", NOT_ENTAILED),
        ("Dr Imre", "She", "who “she” is"),
        ("drug.", "drug. Adults should not take the drug.", "the same twice"),
        ("drug.", "drug. It tastes sweet.", NOT_ENTAILED),
    ],
)
def test_a_changed_particular_is_named(old, new, objection):
    assert objection in " ".join(rewording_objections(DOSE.replace(old, new), DOSE))


@pytest.mark.parametrize(
    ("old", "new"),
    [("40 mg", "forty milligrams"), ("more than", "over"), ("should not", "shouldn't")],
)
def test_another_spelling_passes(old, new):
    assert list(rewording_objections(DOSE.replace(old, new), DOSE)) == []


def test_a_garbled_word_is_refused():
    assert "garbles" in " ".join(rewording_objections("Oscidian is sharp.", "Obsidian is sharp."))


def test_a_summary_may_not_give_one_subject_anothers_deed():
    text = "The mayor opened the fair at noon. A thief stole the prize cup from the tent."
    spliced = "The mayor stole the prize cup from the tent."
    assert NOT_ENTAILED in summary_objections(spliced, Source(read_markdown(text)), [1, 0])


def test_a_summary_may_not_move_a_figure_to_another_sentence():
    source = Source(read_markdown("The mill hired 12 bakers. The quay sold 30 boats."))
    assert list(summary_objections("The mill hired 12 bakers.", source, [0])) == []
    assert "no 30" in next(summary_objections("The mill hired 30 bakers.", source, [0]))
