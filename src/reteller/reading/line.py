"""One sentence as a reader meets it: its mentions, its parts, and what came before it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache

from reteller.documents.document import Block, Document, Part
from reteller.inference.annotator import MOVING
from reteller.language.clauses import Clause, Kind
from reteller.language.spans import Span
from reteller.language.words import content_stems
from reteller.reading.annotation import MAY_STAND, Marks
from reteller.reading.index import TableIndex
from reteller.reading.mentions import find_mentions
from reteller.statements.figures import unit_after
from reteller.statements.vocabulary import HINTS
from reteller.tables.timeline import period_in
from reteller.tables.values import is_number

PAUSES = frozenset([",", ";", ":", "(", ")", "—", "–", ".", "!", "?"])
JOINS = frozenset(["and", "but", "while", "whereas", "although", "which", "so"])
LONGEST_TITLE = 12  # words

stems_of = lru_cache(maxsize=20_000)(content_stems)


class Line:
    """Places are token numbers. `previous` is the sentence before, and `heading` the last one."""

    def __init__(
        self, document: Document, block: Block, span: Span, index: TableIndex, previous: Line | None
    ) -> None:
        self.document, self.prose, self.block, self.span = document, document.prose, block, span
        self.index, self.previous = index, previous
        self.mentions = mentions = find_mentions(self.prose, span, index)
        self.sentence, self.names = mentions.sentence, mentions.names
        self.periods, self.figures = mentions.periods, mentions.figures
        self.marks = Marks(self.prose, self.sentence)
        self.clauses = [self.sentence.root.innermost(i) for i in range(len(self.sentence.tokens))]
        self.units = {place: unit_after(self.sentence, place) for place in self.figures}
        self.heading: Line | None = previous and (
            previous if previous.is_a_title else previous.heading
        )
        labels = [label.of(self.prose) for label in block.labels]
        # Of a cell of a table in the text.
        self.labels = [label for label in labels if not is_number(label)]
        self.column_period = next(filter(None, map(period_in, labels[:1] + labels[-1:])), None)
        self._hints = [(start, key) for start, _, key in HINTS.find(self.sentence.words)]

    @cached_property
    def is_a_title(self) -> bool:
        """A heading, a line that serves as one, or a word or two that open a paragraph."""
        tokens, block = self.sentence.tokens, self.block
        if block.part is not Part.PARAGRAPH or self.figures:
            return block.part is Part.HEADING
        if self.span != block.span:
            return self.opens_its_block and len(tokens) <= 4 and not self.has_a_verb
        return (
            len(tokens) <= LONGEST_TITLE and tokens[-1].text not in ".!?," and not self.is_an_item
        )

    @property
    def opens_its_block(self) -> bool:
        return not self.previous or self.previous.block is not self.block

    @cached_property
    def marker(self) -> str:
        """The bullet or the number of its list item."""
        lines = self.block.lines
        start = self.document.locate(self.block.span).start
        lead = self.document.source[lines.start : start].split() if lines else []
        return lead[0] if lead and lead[0][0] in "-*+•0123456789" and "**" not in lead[0] else ""

    @property
    def is_an_item(self) -> bool:
        return bool(self.marker)

    @cached_property
    def has_a_verb(self) -> bool:
        return any(token.is_finite for token in self.sentence.tokens)

    @cached_property
    def has_a_past_verb(self) -> bool:
        return any(token.tag == "VBD" for token in self.sentence.tokens)

    @cached_property
    def is_timeless(self) -> bool:
        """In the present tense or the imperative, and without a date."""
        tags = {token.tag for token in self.sentence.tokens}
        is_dated = any(not mention.is_weekday for mention in self.periods.values())
        return "VBD" not in tags and not tags.isdisjoint(("VBZ", "VBP", "VB")) and not is_dated

    @cached_property
    def is_standing(self) -> bool:
        """Less will do for what a report closes with, where notes and reminders stand."""
        blocks = self.document.blocks
        is_news = (
            self.marks.chance(self.sentence.root.places, (*MOVING, "JUDGE", "CAUSE", "EVENT")) > 0.5
        )
        is_a_note = self.is_timeless and not (self.names or self.figures or is_news)
        is_closing = len(blocks) > 1 and self.block in blocks[-2:]
        return self.marks.standing > (MAY_STAND if is_a_note and is_closing else 0.5)

    def text(self, places: range) -> str:
        return self.sentence.span_of(places).of(self.prose)

    def stems(self, place: int) -> tuple[str, ...]:
        token = self.sentence.tokens[place]
        is_value = place in self.figures or place in self.periods
        is_letter = len(token.text) <= 2 and token.text.islower() and not token.is_noun
        return () if is_value or is_letter else stems_of(token.text)

    @cached_property
    def meanings(self) -> list[frozenset[str]]:
        """For each token, the words of labels that it may stand for."""
        tokens, index = self.sentence.tokens, self.index
        found = [
            frozenset().union(*map(index.meanings, self.stems(place)))
            for place in range(len(tokens))
        ]
        for place, referents in self.names.items():
            found[place] |= {word for referent in referents for word in referent.role.heading.words}
        for place, figure in self.figures.items():  # "90" of "Pupils below 90%"
            found[place] |= {str(figure.value)}
        for span in self.mentions.labelling:
            place, number = self.sentence.place_of(span.start), span.of(self.prose)
            code = self.sentence.word(place - 1)[:1] + number  # P1, for "priority 1"
            found[place] |= {number} | ({code} & index.words)
        initials = "".join(
            t.word[0] if t.tag[:2] in ("NN", "JJ", "VB") else "&" if t.word == "and" else " "
            for t in tokens
        )
        for places, word in index.acronyms_in(initials):
            for place in places:
                found[place] |= {word}
        return found

    def meant(self, places: Iterable[int]) -> frozenset[str]:
        return frozenset().union(*(self.meanings[place] for place in places))

    @cached_property
    def all_meant(self) -> frozenset[str]:
        return frozenset().union(*self.meanings)

    @cached_property
    def all_hints(self) -> frozenset[str]:
        return frozenset(key for _, key in self._hints)

    def hints(self, places: range) -> set[str]:
        return {key for start, key in self._hints if start in places}

    def segment(self, place: int) -> range:
        """The words around a place, from one pause or conjunction to the next."""
        words = self.sentence.words
        breaks = [i for i, word in enumerate(words) if word in PAUSES or word in JOINS]
        start = max((i + 1 for i in breaks if i < place), default=0)
        return range(start, min((i for i in breaks if i >= place), default=len(words)))

    def is_beside(self, figure: int, place: int) -> bool:
        """Whether a later word is in the same part of the sentence as a figure."""
        parts = (Kind.CLAUSE, Kind.PREDICATE, Kind.CAUSE, Kind.COMPARISON, Kind.DEPENDENT)
        return self.clauses[place].around(*parts) in self.clauses[figure].lineage()

    def remark_at(self, place: int) -> Clause:
        """The smallest part around a word that can go and leave no stump."""
        return next(
            c
            for c in self.clauses[place].lineage()
            if c.kind is not Kind.PHRASE or c.start == place
        )

    def subject(self, place: int) -> range:
        """Of its clause or, in a note such as "Sales: 40", the words before the colon."""
        words, subject = self.sentence.words, self.sentence.subject(self.clauses[place])
        if not subject and ":" in words[:place]:
            return range(words.index(":"))
        is_a_pronoun = bool(subject) and self.sentence.tag(subject[-1]) == "PRP"
        main = self.sentence.root.series(Kind.CLAUSE)[:1]
        return self.sentence.subject(main[0]) if is_a_pronoun and main else subject
