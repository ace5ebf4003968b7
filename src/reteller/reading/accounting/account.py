"""Account for a sentence's remaining words: as constants, as standing text, or as gaps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from reteller.documents.document import Part
from reteller.inference.annotator import MOVING
from reteller.language.clauses import Clause, Kind
from reteller.language.spans import Span
from reteller.language.words import BE, FUNCTION_WORDS
from reteller.reading.accounting.assertions import applications, find_assertions
from reteller.reading.accounting.occasions import find_occasions, reason_for
from reteller.reading.accounting.omissions import is_told, not_borne_out
from reteller.reading.annotation import ASSERTING, MAY_STAND
from reteller.reading.proposing.continuities import propose_continuities
from reteller.reading.proposing.names import propose_strangers
from reteller.reading.scene import Scene
from reteller.statements.account import Fixed, Gap, Standing, shown_places
from reteller.statements.claims import Fault, Passage
from reteller.statements.date import Date
from reteller.statements.name import Name
from reteller.statements.passages import told
from reteller.statements.pruning import clauses_to_cut
from reteller.statements.statement import Habits, Statement
from reteller.statements.vocabulary import CUES, MOVES, RANKS

MOST_ASSERTING = 0.3  # the highest chance that any word may have, in a sentence that is left alone
LONGEST_LEAD = 8  # tokens
JOINING = {*FUNCTION_WORDS, "v", "vs", "vs.", "versus", "plus"}


def account_for(scene: Scene, habits: Habits) -> Passage:
    """The sentence's claims, with a fault for each word that may assert and has no statement."""
    line = scene.line
    propose_strangers(scene)
    constants = [
        line.figures[place].span for place in scene.constants if place not in scene.settled
    ]
    scene.statements += map(Fixed, [*constants, *line.mentions.labelling])
    passage = told(
        Passage(scene.sentence, line.block), line.prose, scene.statements, scene.cast, habits
    )
    for cue in scene.cues:
        if cue.place not in scene.settled and cue.place not in scene.constants:
            scene.faults.append(_unbound(scene, cue.place, cue.span))
    scene.faults += (verdicts := list(_verdicts(scene)))
    if passage.is_backed(scene.sentence.root) or line.labels or verdicts or not _is_standing(scene):
        propose_continuities(scene)
        occasions = find_occasions(scene)
        faults = [*scene.faults, *find_assertions(scene), *_unbacked(scene, passage)]
        apart = (f for f in faults if not any(own.span.holds(f.span) for own in occasions))
        scene.faults[:] = [*apart, *occasions]
    else:
        scene.statements += (Fixed(fault.span) for fault in scene.faults)
        scene.faults[:] = applications(scene)
    passage.faults += scene.faults
    return passage


def _verdicts(scene: Scene) -> Iterator[Fault]:
    """A heading such as "Debt is within policy" is a finding, though it is worded like a rule."""
    sentence = scene.sentence
    for start, end, word in MOVES.find(sentence.words) if scene.line.is_a_title else ():
        places = range(start, end)
        if word.compares and sentence.word(start - 1) in BE and scene.is_free(places):
            yield Fault(scene.span(places), sentence.root, not_borne_out(scene, places))
    # So is "Incomes top the state's", at the head of the figures that show it.
    line, after = scene.line, scene.following
    heads_figures = (
        line.opens_its_block and after and after.facts and not after.line.opens_its_block
    )
    is_a_lead = heads_figures and len(sentence.tokens) <= LONGEST_LEAD and line.all_meant
    if is_a_lead and not is_told(scene, sentence.root.places):
        for start, end, _ in (
            own for key in ("top", "bottom") for own in RANKS[key].find(sentence.words)
        ):
            if start and sentence.tag(start - 1).startswith("NN") and sentence.tag(end) == "DT":
                yield Fault(line.span, sentence.root, not_borne_out(scene, range(start, end)))


def _is_standing(scene: Scene) -> bool:
    """A row or a loose figure with a past verb or "this month" is news, as is a row that moves."""
    line = scene.line
    if not scene.cues and CUES["captions"].at(scene.sentence.words, 1):
        return scene.sentence.word(3) != "that"  # "This chart shows sales from 2019 to 2024"
    is_of_now = line.has_a_past_verb or any(CUES["this_time"].find(scene.sentence.words))
    is_loose = any(fault.is_a_figure for fault in scene.faults)
    is_news = (is_of_now and (line.names or is_loose)) or (line.names and line.marks.runs(MOVING))
    subjects = [at for at in line.subject(len(line.clauses) - 1) if scene.row_at(at)]
    lists_rows = len(subjects) > 1 and bool(scene.cues)  # "A and B are over half full"
    follows_figures = bool(scene.previous and scene.previous.facts) and not line.opens_its_block
    is_a_verdict = follows_figures and not line.has_a_verb and any(MOVES.find(line.sentence.words))
    return line.is_standing and not (is_news or lists_rows or is_a_verdict)


def _unbacked(scene: Scene, passage: Passage) -> Iterator[Fault]:
    """A sentence that no statement backs goes whole, unless it is a label or asserts nothing."""
    line, root = scene.line, scene.sentence.root
    is_a_label = line.block.part is not Part.PARAGRAPH or line.is_a_title
    is_a_label = is_a_label and not _relates_two_rows(scene)
    is_addressed = any(own.shape == "first name" for own in scene.of_kind(Name))
    is_neutral = line.marks.chance(root.places, ASSERTING) < MOST_ASSERTING
    is_dated = any(not line.periods[at].is_weekday for at in line.periods)
    is_idle = is_neutral and (is_dated or line.marks.standing > MAY_STAND)
    is_idle = is_idle and not line.names and not line.has_a_past_verb
    if not (passage.is_backed(root) or scene.faults or is_a_label or is_addressed or is_idle):
        yield Fault(line.span, root, reason_for(scene, root.places))


def _relates_two_rows(scene: Scene) -> bool:
    """ "Social overtakes search" is a finding, whatever its verb. "North and South" is a label."""
    rows = [(at, row) for at in scene.line.names if (row := scene.row_at(at))]
    return any(
        after - before == 2 and one != other and scene.sentence.word(before + 1) not in JOINING
        for (before, one), (after, other) in pairwise(rows)
        if scene.sentence.tokens[before + 1].is_word
    )


def _unbound(scene: Scene, place: int, span: Span) -> Fault:
    sentence, line = scene.sentence, scene.line
    cue = next(cue for cue in scene.cues if cue.place == place)
    clause, spare = line.clauses[place], None
    if cue.partners:  # a list can't lose a figure and stay in step with its partner
        clause = clause.around(Kind.PREDICATE, Kind.COMPARISON, Kind.CLAUSE)
    after = line.units[place].stop
    is_told = (
        cue.move
        and not scene.is_free(cue.move.places)
        and cue.start - cue.move.places.stop in (0, 1)
    )
    if cue.move and is_told and sentence.word(after) == "to":  # "rose 5% to $40" needs no 5%
        spare = scene.span(range(cue.move.places.stop, after))
    reason = f"no cell gives {cue.form.figure.text}"
    return Fault(span, clause, reason, spare, is_a_figure=True)


def settled_statements(scene: Scene, passage: Passage) -> list[Statement]:
    """The sentence's statements, with its faults as gaps; or else the sentence as standing text."""
    faults, statements = scene.faults, scene.statements
    if not faults and all(_is_inert(statement) for statement in statements):
        has_strangers = any(isinstance(statement, Name) for statement in statements)
        if not scene.line.block.labels and not has_strangers:
            return [Standing(scene.line.span)]
    gaps = list(_gaps(scene, passage, faults))
    kept = [
        s for s in statements if not (_is_inert(s) and any(g.words.holds(s.words) for g in gaps))
    ]
    return sorted(
        [*kept, *gaps],
        key=lambda statement: (statement.words.start, not isinstance(statement, Gap)),
    )


def _is_inert(statement: Statement) -> bool:
    return isinstance(statement, Fixed) or (isinstance(statement, Name) and not statement.formula)


def _gaps(scene: Scene, passage: Passage, faults: Sequence[Fault]) -> Iterator[Gap]:
    sentence = scene.sentence
    cuts = clauses_to_cut(passage, [fault for fault in faults if not fault.spare], passage.claims)
    if scene.line.is_a_title and sentence.root in cuts and (words := _finding(scene, faults)):
        yield Gap(words, cuts[sentence.root])
        return
    spans = {cut: sentence.span_of(shown_places(sentence, cut)) for cut in cuts}
    for cut, reason in cuts.items():
        yield Gap(spans[cut], reason, figure=_lone_figure(cut, faults))
    taken = list(spans.values())
    for fault in sorted((f for f in faults if f.spare), key=lambda f: f.span.start - f.span.end):
        assert fault.spare
        if not any(map(fault.spare.overlaps, taken)):
            taken.append(fault.spare)
            yield Gap(
                fault.spare,
                fault.reason,
                instead=fault.instead,
                figure=fault.span if fault.is_a_figure else None,
            )


def _lone_figure(cut: Clause, faults: Sequence[Fault]) -> Span | None:
    """If one unbound figure is all that is wrong, a placeholder for it would save the rest."""
    inside = [f for f in faults if cut in f.clause.lineage() and not f.spare]
    figures = [fault for fault in inside if fault.is_a_figure]
    others = [
        f for f in inside if not f.is_a_figure and not any(f.span.holds(g.span) for g in figures)
    ]
    return figures[0].span if len(figures) == 1 and not others else None


def _finding(scene: Scene, faults: Sequence[Fault]) -> Span | None:
    """What a heading says of its subject, so that the subject can stay as the heading."""
    sentence, line = scene.sentence, scene.line
    first = min(sentence.place_of(fault.span.start) for fault in faults)
    verb = next((i for i, token in enumerate(sentence.tokens) if token.is_finite), first)
    pauses = [at for at in range(first) if sentence.word(at) == "," and is_told(scene, range(at))]
    start = max(pauses, default=min(first, verb))  # "Sales up, margins wider"
    start -= sentence.word(start - 1) in (":", ",", "-", "–", "—")
    dates = [sentence.place_of(date.words.start) for date in scene.of_kind(Date)]
    end = min(
        (at - (sentence.tag(at - 1) == "IN") for at in dates if at > first),
        default=len(line.clauses),
    )
    has_a_noun = any(token.is_noun for token in sentence.tokens[:start])
    is_clean = all(sentence.place_of(fault.span.start) < end for fault in faults)
    return scene.span(range(start, end)) if has_a_noun and is_clean and start < end else None
