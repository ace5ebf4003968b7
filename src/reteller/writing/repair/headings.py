"""Keep headings with their sections: none stands over nothing, and no section loses its own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from reteller.documents.document import Document, Part
from reteller.language.spans import Span
from reteller.statements.claims import Passage
from reteller.writing.draft import Piece

Told = list[tuple[Passage, list[Piece] | None]]  # a block's sentences; no pieces for one that goes
EMPTIED = "nothing is left under it"
PLACEHOLDER = "[heading]"
LONGEST_LEAD = 4  # tokens of a heading that opens its paragraph: "Rainfall."
PLAIN_LEVEL = 7  # of a line that serves as a heading, below all that are marked as such


def tidy_sections(document: Document, blocks: Sequence[Told]) -> Iterator[tuple[Span, str]]:
    """Changes the blocks in place, and yields each heading that goes with its section."""
    for number in reversed(range(len(blocks))):
        block = blocks[number]
        under = _under(document, blocks, number)
        has_content = block[0][0].block.heads_more or any(map(_is_kept, under))
        passage, pieces = block[-1]
        if _level(document, block) and pieces is None and has_content:
            reason = "the example's heading is not true of the new table"
            piece = Piece(
                passage.sentence.span,
                PLACEHOLDER,
                None,
                "unsupported",
                reason=reason,
                is_a_gap=True,
            )
            block[-1] = passage, [piece]
        elif (
            under
            and not has_content
            and pieces is not None
            and not _tells_a_fact(pieces)
            and number
        ):
            block[-1] = passage, None
            yield passage.sentence.span, EMPTIED
        if _is_a_bare_lead(block):
            block[0] = block[0][0], None
            yield block[0][0].sentence.span, EMPTIED


def _is_kept(block: Told) -> bool:
    return any(pieces is not None for _, pieces in block)


def _tells_a_fact(pieces: Sequence[Piece]) -> bool:
    return any(piece.claim and piece.claim.is_substantive for piece in pieces)


def _opening(document: Document, block: Told) -> str:
    lines = block[0][0].block.lines
    return lines.of(document.source).lstrip() if lines else ""


def _level(document: Document, block: Told) -> int:
    """Of a heading; 0 for anything else."""
    opening = _opening(document, block)
    if block[0][0].block.part is not Part.HEADING or _is_an_item(opening):
        return 0
    return len(opening) - len(opening.lstrip("#")) or PLAIN_LEVEL


def _is_an_item(opening: str) -> bool:
    return bool(re.match(r"(?:[-*+•]|\d+[.)])\s", opening))


def _under(document: Document, blocks: Sequence[Told], number: int) -> list[Told]:
    """A heading's section, or the list that a sentence with a colon leads to."""
    level, found = _level(document, blocks[number]), []
    leads_a_list = blocks[number][-1][0].sentence.words[-1] == ":"
    for block in blocks[number + 1 :] if level or leads_a_list else ():
        is_outside = (
            0 < _level(document, block) <= level
            if level
            else not _is_an_item(_opening(document, block))
        )
        if is_outside or block[0][0].block.part is Part.MARGIN:
            break
        found.append(block)
    return found


def _is_a_bare_lead(block: Told) -> bool:
    (first, pieces), *rest = block
    tokens = first.sentence.tokens
    is_a_lead = (
        len(tokens) <= LONGEST_LEAD
        and not any(token.is_finite for token in tokens)
        and tokens[-1].text in ".:"
    )
    return (
        bool(rest)
        and is_a_lead
        and pieces is not None
        and not _tells_a_fact(pieces)
        and not _is_kept(rest)
    )
