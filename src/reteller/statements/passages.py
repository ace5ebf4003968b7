"""From a sentence's statements to its claims and faults. Only its grammar is read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from reteller.documents.document import Block
from reteller.errors import InputError
from reteller.inference.grammar import parse_sentence, tag_tokens
from reteller.language.clauses import Sentence
from reteller.language.numbers import find_figures
from reteller.language.spans import Span
from reteller.language.tokens import NUMBER, Token
from reteller.query.cast import Cast
from reteller.query.roles import has_each
from reteller.statements.account import Fixed, Gap, Slot, Standing
from reteller.statements.claims import Fault, Passage
from reteller.statements.comparison import Comparison
from reteller.statements.contest import Contest
from reteller.statements.continuity import Continuity
from reteller.statements.date import Date
from reteller.statements.level import Level
from reteller.statements.matches.epithet import Epithet
from reteller.statements.matches.feat import Feat
from reteller.statements.matches.goal import Goal
from reteller.statements.matches.proviso import Proviso
from reteller.statements.matches.result import Result
from reteller.statements.matches.score import PartScores, Score
from reteller.statements.matches.scorers import Scorers
from reteller.statements.name import NAME, Name
from reteller.statements.proportion import Proportion
from reteller.statements.rank import Rank
from reteller.statements.record import Record
from reteller.statements.run import Run
from reteller.statements.selection import Count, Listing
from reteller.statements.statement import Habits, Setting, Statement

UNSAID = "the style doesn't say what"
KINDS: dict[str, type[Statement]] = {
    "level": Level,
    "comparison": Comparison,
    "proportion": Proportion,
    "rank": Rank,
    "count": Count,
    "list": Listing,
    "record": Record,
    "run": Run,
    "contest": Contest,
    "score": Score,
    "part_scores": PartScores,
    "result": Result,
    "feat": Feat,
    "scorers": Scorers,
    "goal": Goal,
    "epithet": Epithet,
    "proviso": Proviso,
    "continuity": Continuity,
    "name": Name,
    "date": Date,
    "constant": Fixed,
    "standing": Standing,
    "gap": Gap,
    "words": Slot,
}


def passage_of(
    prose: str,
    block: Block,
    span: Span,
    statements: Sequence[Statement],
    before: Cast,
    habits: Habits,
) -> Passage:
    atoms = (atom for statement in statements for atom in statement.atoms(prose))
    passage = told(Passage(parsed(prose, span, atoms), block), prose, statements, before, habits)
    _fault_strays(passage, prose, statements)
    return passage


def told(
    passage: Passage, prose: str, statements: Sequence[Statement], before: Cast, habits: Habits
) -> Passage:
    setting = Setting(passage, prose, statements, before, habits)
    listed = [listing.words for listing in setting.of_kind(Listing)]
    kept = [standing.words for standing in setting.of_kind(Standing)]
    # A continuity is of the claims around it, so it comes last.
    for statement in sorted(statements, key=lambda own: isinstance(own, Continuity)):
        is_covered = any(words.holds(statement.words) for words in [*listed, *kept])
        if has_each(statement) and not listed:
            raise InputError(f"“{statement.words.of(prose)}” is of each row, but is in no list")
        if isinstance(statement, Listing) or not (is_covered or has_each(statement)):
            statement.tell(setting)
    return passage


def parsed(prose: str, span: Span, atoms: Iterable[tuple[Span, str]]) -> Sentence:
    """A figure that is no atom yet is one word too, whatever it stands for."""
    tokens = tag_tokens(prose, span)
    chosen: dict[Span, str] = {}
    for atom, tag in [*atoms, *((figure.span, "") for figure in find_figures(prose, span))]:
        if not any(map(atom.overlaps, chosen)):
            chosen[atom] = _noun_tag(tokens, atom) if tag == NAME else tag or NUMBER
    return parse_sentence(prose, tokens, chosen)


def _noun_tag(tokens: Sequence[Token], name: Span) -> str:
    last = [token for token in tokens if token.span.overlaps(name)][-1]
    return last.tag if last.is_noun else "NNP"


def _fault_strays(passage: Passage, prose: str, statements: Sequence[Statement]) -> None:
    """Digits that no statement accounts for would be the old table's, so they are a gap."""
    known = [span for own in statements for span in _accounted_for(own, prose)]
    for figure in find_figures(prose, passage.sentence.span):
        if not figure.text.isalpha() and not any(map(figure.span.overlaps, known)):
            clause = passage.sentence.clause_at(figure.span)
            fault = Fault(figure.span, clause, f"{UNSAID} {figure.text} is", is_a_figure=True)
            passage.faults.append(fault)


def _accounted_for(statement: Statement, prose: str) -> list[Span]:
    """A list is printed anew from its first item, and a level prints only its last figure."""
    if isinstance(statement, Listing):
        return [Span((statement.item or statement.words).end, statement.words.end)]
    if isinstance(statement, Result):
        return []
    if isinstance(statement, Level):
        return [span for span, _ in statement.atoms(prose)]
    spans = () if isinstance(statement, Slot) else vars(statement).values()
    return [span for span in spans if isinstance(span, Span)]
