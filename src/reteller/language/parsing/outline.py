"""Where a sentence's punctuation and its dependency tree let a part begin and end."""

from __future__ import annotations

from collections.abc import Sequence

from reteller.language.clauses import Clause, Kind, Sentence
from reteller.language.dependencies import SUBJECTS
from reteller.language.tokens import NUMBER, Token
from reteller.language.words import ENGLISH, Phrases

BRACKETS, QUOTES = {"(": ")", "[": "]"}, {"“": "”", '"': '"'}
DASHES = ("—", "–", "-")
CLOSING = frozenset(".!?:;,…")
BINDING, DEGREE, TIMING = (frozenset(ENGLISH[n].split()) for n in ("binding", "degree", "timing"))
CONNECTIVES = Phrases(
    (phrase.split(), Kind[kind.upper()])
    for kind, listed in ENGLISH["connectives"].items()
    for phrase in listed.split(",")
)


def pairs(tokens: Sequence[Token], marks: dict[str, str]) -> list[range]:
    """The outermost pairs of brackets or quotes, with their marks."""
    found: list[range] = []
    opened: list[int] = []
    for place, token in enumerate(tokens):
        if opened and token.text == marks[tokens[opened[-1]].text]:
            start = opened.pop()
            found = [*(pair for pair in found if pair.start < start), range(start, place + 1)]
        elif token.text in marks:
            opened.append(place)
    return found


class Outline:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.tree, tokens = sentence, sentence.tree, sentence.tokens
        start, end = 0, len(tokens)
        while end - start > 1:
            enclosed = pairs(tokens[start:end], BRACKETS | QUOTES)
            if sentence.word(end - 1) in CLOSING:
                end -= 1
            elif end - start > 2 and range(end - start) in enclosed:
                start, end = start + 1, end - 1
            else:
                break
        self.body = range(start, end)  # without the marks around the whole sentence
        self.brackets, self.quotes = (
            [range(start + p.start, start + p.stop) for p in pairs(tokens[start:end], marks)]
            for marks in (BRACKETS, QUOTES)
        )
        self.bracketed = {place for pair in self.brackets for place in pair}
        self.pauses = {i for i in self.body[1:-1] if i not in self.bracketed and self._pauses(i)}
        self._extents = [self._trimmed(head) for head in range(len(tokens))]

    def _pauses(self, place: int) -> bool:
        sentence, mark = self.sentence, self.sentence.word(place)
        is_spaced = sentence.tokens[place].span.end < sentence.tokens[place + 1].span.start
        is_a_range = sentence.tag(place - 1) == sentence.tag(place + 1) == NUMBER
        is_a_dash = (mark == "–" or sentence.tag(place) == ":") and not is_a_range
        return mark == "—" or (is_spaced and (is_a_dash if mark in DASHES else mark in ",;:"))

    def is_a_conjunction(self, place: int) -> bool:
        word = self.sentence.word
        if word(place) == "so":
            return place - 1 in self.pauses and word(place + 1) not in ("that", "far")
        return (
            word(place) in ("and", "but", "or", "nor", "yet") and self.sentence.tag(place) == "CC"
        )

    def connective(self, start: int) -> tuple[int, Kind] | None:
        """Where the "mainly due to" at this place ends, and what it opens."""
        place, sentence = start, self.sentence
        while sentence.word(place) in DEGREE:
            place += 1
        found = CONNECTIVES.at(sentence.words, place)
        if not found or (place > start and found[1] is not Kind.CAUSE):
            return None
        relation = sentence.relation(place)
        is_bound = sentence.has_a_tense(place) or relation in ("amod", "pcomp", "pobj")
        return found if start - 1 in self.pauses or not is_bound else None

    def is_a_joint(self, place: int) -> bool:
        return place in self.pauses or self.is_a_conjunction(place)

    def extent(self, head: int) -> range:
        """Its subtree without the pauses and conjunctions at either edge."""
        return self._extents[head]

    def _trimmed(self, head: int) -> range:
        subtree = self.tree.subtree(head)
        start, end = max(subtree.start, self.body.start), min(subtree.stop, self.body.stop)
        while start < head and self.is_a_joint(start):
            start += 1
        while end > head + 1 and self.is_a_joint(end - 1):
            end -= 1
        return range(min(start, head), max(end, head + 1))

    def head_at(self, start: int) -> int:
        """Of the largest subtree that begins here."""
        heads = [head for head in self.tree.lineage(start) if self.extent(head).start == start]
        return heads[-1] if heads else start

    def lead_of(self, start: int) -> int:
        """Where the ", and" before a part begins."""
        start -= start > self.body.start and self.is_a_conjunction(start - 1)
        return start - (start - 1 in self.pauses)

    def after_joint(self, lead: int) -> int:
        start = lead + (lead in self.pauses)
        return start + self.is_a_conjunction(start)

    def is_a_verb(self, place: int) -> bool:
        return self.sentence.tag(place).startswith("VB")

    def is_a_preposition(self, place: int) -> bool:
        return self.sentence.relation(place) == "prep" and self.sentence.tag(place) in ("IN", "TO")

    def subject_of(self, verb: int) -> int | None:
        return next(iter(self.tree.dependents(verb, *SUBJECTS)), None)

    def has(self, places: range, *tags: str) -> bool:
        return any(self.sentence.tag(place) in tags for place in places)

    def is_an_edge(self, place: int) -> bool:
        """Whether a cut just before this word would leave pairs and compounds whole."""
        is_hyphenated = any(
            self.sentence.word(i) in ("-", "–", "/") and i not in self.pauses
            for i in (place - 1, place)
        )
        return not is_hyphenated and not any(place in pair[1:] for pair in self.brackets)

    def fits(self, host: Clause, places: range) -> bool:
        """Whether these words can be a part of `host`, beside those that it has."""
        return (
            host.start <= places.start < places.stop <= host.end
            and all(c.places.stop <= places.start or places.stop <= c.lead for c in host.children)
            and all((places.start in q[1:]) == (places.stop in q[1:]) for q in self.quotes)
            and all(
                edge in (host.start, host.end) or self.is_an_edge(edge)
                for edge in (places.start, places.stop)
            )
        )

    def add_series(self, host: Clause, kind: Kind, starts: Sequence[int], end: int) -> list[Clause]:
        """Each member runs up to the next one's lead. One that can't be cut off joins the last."""
        leads = {starts[0]: starts[0]}
        for start in starts[1:]:
            lead = self.lead_of(start)
            if max(leads.values()) < lead < start < end and self.fits(host, range(lead, end)):
                leads[lead] = start
        ends = [*list(leads)[1:], end]
        return [host.add(kind, *edges, end) for edges, end in zip(leads.items(), ends, strict=True)]
