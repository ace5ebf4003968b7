"""The first step of parsing: cut a sentence at its commas and connectives."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reteller.language.tokens import NUMBER, TIME, Token
from reteller.language.words import ENGLISH, Phrases

_LISTS = dict(ENGLISH["connectives"])
DEGREE = frozenset(_LISTS.pop("degree").split())
CONNECTIVES = Phrases(
    (phrase.split(), kind) for kind, listed in _LISTS.items() for phrase in listed.split(",")
)
PAUSES = (",", ";", "—", "–")
BE = frozenset(["is", "are", "was", "were", "be", "been", "being", "'s", "'re"])


@dataclass
class Segment:
    """Token numbers as in `Clause`. `body` leaves out what stands in brackets."""

    lead: int
    start: int
    end: int
    pause: str
    connective: str
    sort: str  # the connective's list in the lexicon
    body: dict[int, Token]

    @property
    def verb(self) -> int | None:
        return next((place for place, token in self.body.items() if token.is_finite), None)

    @property
    def opening(self) -> Token:
        """The first word that is not an adverb."""
        tokens = list(self.body.values())
        return next((token for token in tokens if token.tag != "RB"), tokens[0])

    @property
    def has_subject(self) -> bool:
        return self.verb is not None and not self.opening.is_finite

    @property
    def has_figure(self) -> bool:
        return any(token.tag == NUMBER for token in self.body.values())

    @property
    def is_time(self) -> bool:
        return all(token.tag == TIME for token in self.body.values())

    @property
    def is_nominal(self) -> bool:
        """A bare noun phrase after a comma or "and": a list item or an apposition."""
        return (
            self.verb is None
            and self.connective in ("", "and")
            and not self.opening.tag.startswith(("VB", "IN", "TO", "W"))
        )


def brackets(tokens: Sequence[Token]) -> list[range]:
    """The outermost pairs, brackets included."""
    pairs, opened = [], []
    for place, token in enumerate(tokens):
        if token.text in ("(", "["):
            opened.append(place)
        elif token.text in (")", "]") and opened:
            start = opened.pop()
            if not opened:
                pairs.append(range(start, place + 1))
    return pairs


def split_segments(tokens: Sequence[Token]) -> list[Segment]:
    hidden = {place for pair in brackets(tokens) for place in pair}
    if len(hidden) >= sum(token.is_word for token in tokens) and 0 in hidden:
        hidden = set()  # the whole sentence is in brackets
    leads = list(_leads(tokens, hidden))
    if not leads or leads[0][0] > 0:
        leads.insert(0, (0, 0, "", "", ""))
    segments: list[Segment] = []
    for lead, end in zip(leads, [*(lead[0] for lead in leads[1:]), len(tokens)], strict=True):
        body = {place: tokens[place] for place in range(lead[1], end) if place not in hidden}
        segment = Segment(lead[0], lead[1], end, *lead[2:], body)
        if segments and (not body or not segments[-1].body or _is_no_break(segment)):
            segments[-1].end = end
            segments[-1].body |= {p: tokens[p] for p in range(lead[0], end) if p not in hidden}
        else:
            segments.append(segment)
    return [segment for segment in segments if segment.body]


def _is_no_break(segment: Segment) -> bool:
    """ "as" in "as a share of", "or" in "65 or older"."""
    if segment.pause or segment.verb is not None:
        return False
    if segment.connective == "or":
        return not segment.has_figure
    is_a_preposition = segment.connective in ("as", "since", "until", "so", "once")
    return is_a_preposition or segment.sort == "relative"


def _leads(tokens: Sequence[Token], hidden: set[int]) -> Iterator[tuple[int, int, str, str, str]]:
    """Each run of a pause and connectives: where it begins and ends, and what it holds."""
    words = [token.word for token in tokens]
    place = 0
    while place < len(tokens):
        start, pause, connective, sort = place, "", "", ""
        if place not in hidden:
            if _is_pause(tokens, place):
                pause, start = words[place], place + 1
            if found := _connective(tokens, words, start):
                start, connective, sort = found
        if start > place:
            yield place, start, pause, connective, sort
        place = max(start, place + 1)


def _is_pause(tokens: Sequence[Token], place: int) -> bool:
    if tokens[place].text not in PAUSES or not 0 < place < len(tokens) - 1:
        return False
    before, after = tokens[place - 1], tokens[place + 1]
    if tokens[place].text == "–":
        return not before.tag == after.tag == NUMBER
    # Not the comma of "a 30-point, 11-rebound game".
    compounds = place > 2 and place + 2 < len(tokens)
    return not (
        compounds and tokens[place - 2].text == tokens[place + 2].text == "-" and before.is_noun
    )


def _connective(
    tokens: Sequence[Token], words: Sequence[str], start: int
) -> tuple[int, str, str] | None:
    place = start
    while place < len(words) and words[place] in DEGREE:
        place += 1
    found = CONNECTIVES.at(words, place)
    if not found or (place > start and found[1] != "causing"):
        return None
    end, sort = found
    connective = " ".join(words[place:end])
    before = next((w for w in reversed(words[:start]) if w not in DEGREE), "")
    if before in ("the", "-") or words[end : end + 1] == ["-"]:
        return None
    if before in BE or (connective == "that" and tokens[place].tag != "WDT"):
        return None
    return end, connective, sort
