import pytest

from reteller.language.cutting import rejoin, token_edits
from reteller.language.spans import Span
from reteller.statements.passages import parsed
from reteller.writing.draft import Draft, Piece
from reteller.writing.repair import repair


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
    for span, new in sorted((piece.edit for piece in draft.pieces), reverse=True):
        text = text[: span.start] + new + text[span.end :]
    assert text == left
