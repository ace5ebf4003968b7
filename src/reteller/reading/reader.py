"""Find a document's claims, by the labels and values of any table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reteller.documents.document import Block, Document, Part
from reteller.documents.sentences import sentences_of
from reteller.language.spans import Edit
from reteller.query.aggregates import Rank
from reteller.query.roles import Cast, Namesake, Role, Roles
from reteller.reading.amounts import claim_figures
from reteller.reading.bindings import bind_figures
from reteller.reading.contests import read_contests
from reteller.reading.context import Context, stems_of
from reteller.reading.cues import find_moves, read_cues
from reteller.reading.dating import read_periods
from reteller.reading.directions import read_directions, unknown_comparisons
from reteller.reading.figures import read_figures
from reteller.reading.index import TableIndex
from reteller.reading.mentions import Mentions, find_mentions
from reteller.reading.multiples import read_proportions
from reteller.reading.names import read_names, read_references
from reteller.reading.occasions import find_occasional
from reteller.reading.ranks import read_ranks
from reteller.reading.scene import Evidence, Scene
from reteller.reading.signs import read_signs
from reteller.statements.claim import Claim, Passage, Reading
from reteller.statements.vocabulary import CUE_STEMS
from reteller.tables.table import Axis, Table
from reteller.tables.timeline import period_in
from reteller.tables.values import is_number

HEADING, LAST_SUBJECT, CELL_LABEL = 0.55, 0.42, 1.0  # what their words weigh in a sentence


def read_claims(
    document: Document,
    table: Table,
    evidence: Evidence,
    title: str = "",
    formulas: Sequence[Edit] = (),
) -> Reading:
    """`formulas` are the user's own for some figures."""
    return _Reader(document, TableIndex(table, title), evidence, formulas).read()


class _Reader:
    def __init__(
        self, document: Document, index: TableIndex, evidence: Evidence, formulas: Sequence[Edit]
    ) -> None:
        self.document, self.index, self.evidence = document, index, evidence
        self.formulas = formulas
        self.roles, self.cast = Roles(), Cast()
        self.heading: dict[str, float] = {}
        self.subject: dict[str, float] = {}
        self.measure: dict[str, float] = {}  # the last column told
        self.ranked: dict[Role, Role] = {}  # holds to the end of the paragraph

    def read(self) -> Reading:
        prose = self.document.prose
        found = [
            (b, find_mentions(prose, span, self.index)) for b, span in sentences_of(self.document)
        ]
        spells_small = _spells_small(mentions for _, mentions in found)
        reading = Reading(self.document, [], has_sheets=len(self.index.table.sheets) > 1)
        for number, (block, mentions) in enumerate(found):
            if not number or block is not found[number - 1][0]:
                self.subject, self.measure, self.ranked = {}, {}, {}
            scene = self._scene(block, mentions)
            _read_sentence(scene, spells_small=spells_small)
            self._carry_over(scene)
            reading.passages.append(scene.passage)
            reading.warnings += scene.warnings
        return reading

    def _scene(self, block: Block, mentions: Mentions) -> Scene:
        texts = [span.of(self.document.prose) for span in block.labels]
        period = next(filter(None, map(period_in, texts[:1] + texts[-1:])), None)
        labels = (word for text in texts if not is_number(text) for word in stems_of(text))
        background = self.measure | self.heading | dict.fromkeys(labels, CELL_LABEL)
        context = Context(mentions, background, self.subject)
        moves = find_moves(context)
        passage = Passage(mentions.sentence, block)
        cues = read_cues(context, moves)
        if texts and CUE_STEMS["change"].intersection(stems_of(texts[-1])):
            for cue in cues:
                cue.is_a_change = True
        own = [formula for formula in self.formulas if mentions.sentence.span.holds(formula.span)]
        return Scene(
            self.index,
            self.roles,
            self.evidence,
            context,
            passage,
            moves,
            cues,
            self.cast,
            own,
            period,
        )

    def _carry_over(self, scene: Scene) -> None:
        passage, tokens = scene.passage, scene.sentence.tokens
        is_title = not scene.cues and len(tokens) < 10 and tokens[-1].text != "."
        if passage.block.part is Part.HEADING or (
            is_title and passage.block.part is Part.PARAGRAPH
        ):
            words = (word for place in range(len(tokens)) for word in scene.context.stems(place))
            self.heading = dict.fromkeys(words, HEADING)
        elif scene.context.subject_words:
            columns = [fact.at.column.heading for fact in scene.facts.values()][:1]
            measured = (word for column in columns if column for word in column.words)
            self.subject = dict.fromkeys(scene.context.subject_words, LAST_SUBJECT)
            self.measure = dict.fromkeys(measured, LAST_SUBJECT)
        self.ranked |= scene.swaps
        if self.ranked:
            read_references(scene, self.ranked)
            self._add_namesakes(passage)
            passage.claims = [claim.rebind(self._swaps(scene, claim)) for claim in passage.claims]

    def _swaps(self, scene: Scene, claim: Claim) -> dict[Role, Role]:
        parts = [] if isinstance(claim.expression, Rank) else list(claim.expression.walk())
        held = {role for bound, roles in scene.named.items() if bound in parts for role in roles}
        return {role: ranked for role, ranked in self.ranked.items() if role not in held}

    def _add_namesakes(self, passage: Passage) -> None:
        """A ranked row's figures follow it into other sections and sheets."""
        by_name = {
            named.heading.words: role for named, role in self.ranked.items() if named.heading
        }
        for claim in passage.claims:
            for role in claim.expression.roles():
                leader = (
                    by_name.get(role.heading.words)
                    if role.heading and role.axis is Axis.ROW
                    else None
                )
                if leader and role not in self.ranked:
                    self.ranked[role] = replace(role, rule=Namesake(leader))


def _read_sentence(scene: Scene, *, spells_small: bool) -> None:
    read_figures(scene)
    bind_figures(scene)
    claim_figures(scene, read_signs(scene), spells_small=spells_small)
    read_contests(scene)
    read_proportions(scene)
    unread = read_ranks(scene)
    unread += [move.places for move in read_directions(scene)] + unknown_comparisons(scene)
    read_names(scene)
    read_periods(scene)
    find_occasional(scene, unread)


def _spells_small(sentences: Iterator[Mentions]) -> bool:
    small = [
        figure.text.isalpha()
        for mentions in sentences
        for place, figure in mentions.figures.items()
        if figure.is_count
        and 0 <= figure.value < 10
        and mentions.sentence.tag(place + 1).startswith("NN")
    ]
    return 2 * sum(small) > len(small)
