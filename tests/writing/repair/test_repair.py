import re

import pytest

from reteller.language.cutting import rejoin, token_edits
from reteller.language.spans import Span
from reteller.statements.passages import parsed
from reteller.writing.draft import Draft, Piece
from reteller.writing.repair.fragments import incomplete_places
from reteller.writing.repair.grammar import repair
from reteller.writing.repair.joints import close_joints


def printed(text, draft):
    for span, new in sorted((piece.edit for piece in draft.pieces), reverse=True):
        text = text[: span.start] + new + text[span.end :]
    return text


def with_cuts(marked):
    """The text, and its draft without the words in square brackets."""
    text = marked.replace("[", "").replace("]", "")
    draft = Draft(parsed(text, Span(0, len(text)), []))
    for count, found in enumerate(re.finditer(r"\[.*?\]", marked)):
        span = Span(found.start() - 2 * count, found.end() - 2 * count - 2)
        draft.overwrite(Piece(draft.sentence.gap(draft.sentence.places_of(span)), ""))
    return text, draft


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Leeds and York were open.", "York was open."),
        ("Leeds, York and Hull were open.", "York and Hull were open."),
    ],
)
def test_a_verb_agrees_with_what_is_left_of_its_subjects(text, left):
    sentence = parsed(text, Span(0, len(text)), [])
    draft = Draft(sentence)
    for edit in token_edits(sentence, *rejoin(sentence, [sentence.root.innermost(0)])):
        draft.overwrite(Piece(*edit))
    repair(draft)
    assert printed(text, draft) == left


@pytest.mark.parametrize(
    ("marked", "left"),
    [
        ("Leeds[, our oldest shop], sold 40 bikes.", "Leeds sold 40 bikes."),
        (
            "Leeds sold 40 bikes, took six orders [and shut early].",
            "Leeds sold 40 bikes and took six orders.",
        ),
        ("[York closed] while Leeds sold 40 bikes.", "Leeds sold 40 bikes."),
        ("While Leeds sold 40 bikes[, York closed].", "Leeds sold 40 bikes."),
        ("Leeds won its [third] award.", "Leeds won an award."),
        ("Leeds kept its [old] name.", "Leeds kept its name."),
        ("[However,] as of June, Leeds sold 40.", "as of June, Leeds sold 40."),
        ("[Still,] while York closed, Leeds sold 40.", "while York closed, Leeds sold 40."),
        ("While stocks last.", "While stocks last."),
    ],
)
def test_the_sides_of_a_cut_are_joined(marked, left):
    text, draft = with_cuts(marked)
    close_joints(draft)
    assert printed(text, draft) == left


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("Leeds sold 40 bikes to [schools].", {"to"}),
        ("[Leeds] sold 40 bikes.", {"sold"}),
        ("Leeds sold 40 bikes [to schools].", set()),
    ],
)
def test_words_that_a_cut_left_incomplete_are_found(marked, words):
    _, draft = with_cuts(marked)
    assert {draft.text_at(place) for place in incomplete_places(draft, [], ())} == words


@pytest.mark.parametrize(
    ("like", "text"),
    [
        ("Leeds has a 12 point lead.", "Leeds has a 15 point lead."),
        ("York has 1 point.", "York has 4 points."),
    ],
)
def test_a_noun_before_another_stays_singular(like, text, write):
    old, new = (f"Club,Points\nLeeds,{a}\nYork,{b}\nHull,0\n" for a, b in ((12, 1), (15, 4)))
    assert write(like, old, new).text == text
