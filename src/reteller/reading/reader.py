"""Find a document's statements, by the labels and values of any table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from reteller.documents.document import Document
from reteller.documents.sentences import sentences_of
from reteller.language.spans import Edit, Span
from reteller.query.cast import Role
from reteller.query.roles import Named
from reteller.reading.accounting.account import account_for, settled_statements
from reteller.reading.aliases import find_aliases
from reteller.reading.binding import bind
from reteller.reading.cues import read_cues
from reteller.reading.evidence import Evidence, Witness
from reteller.reading.figures import (
    OpenFigure,
    add_built_readings,
    choose,
    keep_slips_of_scale,
    keep_to_means,
    keep_to_rows,
    note_the_measures_told,
    refuse_a_lone_scale,
    refuse_repeats,
    slots_of,
    widen_the_doubtful,
)
from reteller.reading.index import TableIndex
from reteller.reading.line import Line, stems_of
from reteller.reading.moves import find_moves
from reteller.reading.proposing.comparisons import echo_comparisons, propose_comparisons
from reteller.reading.proposing.contests import propose_contests
from reteller.reading.proposing.dates import propose_dates
from reteller.reading.proposing.history import propose_history, read_peaks, settle_phrases
from reteller.reading.proposing.implied_ranks import propose_examples, rank_lists
from reteller.reading.proposing.levels import propose_levels, propose_signs, read_distances
from reteller.reading.proposing.names import propose_names
from reteller.reading.proposing.proportions import propose_proportions
from reteller.reading.proposing.ranks import propose_ranks
from reteller.reading.proposing.selections import propose_selections
from reteller.reading.ranked_roles import assign_parts
from reteller.reading.scene import Doubt, Scene
from reteller.reading.search.ranker import Ranker, packaged_ranker
from reteller.reading.search.searcher import Searcher
from reteller.statements.claims import Passage
from reteller.statements.statement import Habits, Statement
from reteller.statements.vocabulary import CUE_STEMS

# In order: each leaves to the later ones the words that it doesn't account for.
PROPOSERS = (
    read_distances,
    read_peaks,
    propose_selections,
    propose_signs,
    propose_contests,
    propose_proportions,
    propose_ranks,
    propose_examples,
    propose_comparisons,
    propose_levels,
    propose_history,
    propose_names,
    propose_dates,
)


@dataclass(frozen=True)
class Read:
    statements: dict[Span, tuple[Statement, ...]]  # by their sentence
    passages: list[Passage]  # with each fault at its own words, as a checker reports it
    habits: Habits
    doubts: list[Doubt]
    holders: dict[Role, Named]  # of the ranked parts, in the text


def read_statements(
    document: Document,
    witness: Witness,
    title: str = "",
    formulas: Sequence[Edit] = (),
    ranker: Ranker | None = None,
) -> Read:
    """`formulas` are the user's own for some figures."""
    ranker, index = ranker or packaged_ranker(), TableIndex(witness.table, title)
    scenes, _ = read_figures(document, witness, index, ranker, formulas)
    aliases = (
        find_aliases(scenes) if witness.evidence is not Evidence.PARTIAL or witness.then else {}
    )
    if aliases:
        index.learn(aliases)
        scenes, _ = read_figures(document, witness, index, ranker, formulas)
    for scene in scenes:
        settle_phrases(scene)
    # A heading more often repeats what the text says than tells of a measure of its own.
    for are_titles in (False, True):
        for scene in (own for own in scenes if own.line.is_a_title == are_titles):
            for propose in PROPOSERS:
                propose(scene)
        echo_comparisons(scenes)
    rank_lists(scenes)
    holders = assign_parts(scenes)
    names = {referents[0].role.label: text for text, referents in reversed(aliases.items())}
    habits = Habits(names, _spells_small(scenes), witness.evidence is not Evidence.PARTIAL)
    passages = [account_for(scene, habits) for scene in scenes]
    statements = {
        scene.line.span: tuple(settled_statements(scene, passage))
        for scene, passage in zip(scenes, passages, strict=True)
    }
    doubts = [doubt for scene in scenes for doubt in scene.doubts]
    return Read(statements, passages, habits, doubts, holders)


def read_figures(
    document: Document,
    witness: Witness,
    index: TableIndex,
    ranker: Ranker,
    formulas: Sequence[Edit] = (),
) -> tuple[list[Scene], list[OpenFigure]]:
    lines: list[Line] = []
    for block, span in sentences_of(document):
        lines.append(Line(document, block, span, index, lines[-1] if lines else None))
    searcher, scenes = Searcher(lines, witness, ranker), list[Scene]()
    for line in lines:
        moves = find_moves(line)
        cues = read_cues(line, moves)
        if line.labels and CUE_STEMS["change"].intersection(stems_of(line.labels[-1])):
            for cue in cues:
                cue.is_a_change = True
        scenes.append(Scene(line, searcher, moves, cues, scenes[-1] if scenes else None))
    choose(slots := slots_of(scenes), ranker)
    if not witness.is_proof:
        widen_the_doubtful(slots)
    add_built_readings(slots)
    keep_to_rows(slots)
    if witness.is_proof:
        keep_to_means(slots)
    note_the_measures_told(slots)
    choose(slots, ranker)
    refuse_repeats(slots)
    if witness.is_checking:
        refuse_a_lone_scale(slots)
        keep_slips_of_scale(slots)
    choose(slots, ranker)
    bind(slots, formulas)
    return scenes, slots


def _spells_small(scenes: Sequence[Scene]) -> bool:
    small = [
        figure.text.isalpha()
        for scene in scenes
        for place, figure in scene.line.figures.items()
        if figure.is_count
        and 0 <= figure.value < 10
        and scene.sentence.tag(place + 1).startswith("NN")
    ]
    return 2 * sum(small) > len(small)
