"""The clauses that could each be a sentence, and the adverbials that open them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from reteller.language.clauses import Clause, Kind
from reteller.language.dependencies import AUXILIARIES, OBJECTS
from reteller.language.parsing.outline import DASHES, Outline
from reteller.language.parsing.predicates import add_predicates, verb_group
from reteller.language.tokens import NUMBER, TIME
from reteller.language.words import ENGLISH

COORDINATING = frozenset(ENGLISH["coordinating"].split())
ADVERBIALS = ("prep", "advcl", "advmod", "npadvmod")


class Main(NamedTuple):
    """A clause that could be a sentence. A note has no verb."""

    lead: int
    start: int
    verb: int | None


def add_main_clauses(outline: Outline) -> None:
    mains = _mains(outline)
    for main, end in zip(mains, [*(m.lead for m in mains[1:]), outline.body.stop], strict=True):
        _add_clause(outline, main, end)


def _mains(outline: Outline) -> list[Main]:
    sentence, body, mains = outline.sentence, outline.body, list[Main]()
    semicolons = [place for place in sorted(outline.pauses) if sentence.word(place) == ";"]
    for before, end in pairwise([body.start - 1, *semicolons, body.stop]):
        start = before + 1
        start += outline.is_a_conjunction(start) and start + 1 not in (end, *outline.pauses)
        found = _sections_mains(outline, max(before, body.start), range(start, end))
        for main in found if start < end else ():
            if not mains:
                mains.append(main)
            elif mains[-1].verb is None and sentence.word(main.lead) in (":", *DASHES):
                mains[-1] = mains[-1]._replace(verb=main.verb)  # the words so far were its label
            elif (
                mains[-1].start < main.lead
                and outline.fits(sentence.root, range(main.lead, body.stop))
                and (main.verb is not None or _is_a_note(outline, mains[-1], main.lead))
            ):
                mains.append(main)
    return mains


def _is_a_note(outline: Outline, main: Main, end: int) -> bool:
    """Otherwise verbless words after it lean on its verb or its label."""
    return main.verb is None and ":" not in outline.sentence.words[main.start : end]


def _sections_mains(outline: Outline, lead: int, section: range) -> Iterator[Main]:
    """Of the words between semicolons."""
    sentence, tree = outline.sentence, outline.tree
    verb = _main_verb(outline, section)
    yield Main(lead, section.start, verb)
    verbs = [verb]
    for place in range(section.start if verb is None else verb + 1, section.stop):
        if not (_has_a_subject(outline, place) and outline.sentence.has_a_tense(place)):
            continue
        start = outline.extent(place).start
        lead, opening = outline.lead_of(start), sentence.word(start)
        is_paused = lead in outline.pauses
        is_marked = tree.relations[start] == "mark" or sentence.tag(start).startswith("W")
        if opening in COORDINATING or (opening == "as" and is_paused):
            stands, start = tree.governors[start] == place, start + 1
        elif tree.relations[place] == "relcl" or (is_marked and tree.governors[start] == place):
            stands = False
        elif outline.is_a_conjunction(start - 1):
            stands = is_paused or tree.governors[place] in verbs
        else:
            stands = is_paused and (sentence.word(lead) != "," or _is_spliced(outline, place))
        if stands and lead > section.start and place not in outline.bracketed:
            verbs.append(place)
            yield Main(lead, start, place)


def _main_verb(outline: Outline, section: range) -> int | None:
    """The highest word or, where the model has put a noun on top, a verb that no word leads in."""
    tree, words = outline.tree, [i for i in section if i not in outline.bracketed]
    tops = (i for i in words if tree.governors[i] not in section)
    free = (i for i in words if tree.relations[i] not in ("relcl", "advcl", *AUXILIARIES))
    candidates = chain(
        (i for i in tops if outline.sentence.has_a_tense(i) or _has_a_subject(outline, i)),
        (i for i in free if outline.sentence.has_a_tense(i)),
    )
    return next(candidates, None)


def _has_a_subject(outline: Outline, verb: int) -> bool:
    return outline.is_a_verb(verb) and outline.subject_of(verb) is not None


def _is_spliced(outline: Outline, verb: int) -> bool:
    """ ", costs fell 5%" could stand alone, but not ", the bureau said"."""
    has_content = outline.tree.dependents(verb, *OBJECTS) or outline.has(
        outline.extent(verb), NUMBER
    )
    return outline.tree.relations[verb] in ("parataxis", "conj") and bool(has_content)


def _add_clause(outline: Outline, main: Main, end: int) -> None:
    sentence, (lead, start, verb) = outline.sentence, main
    if verb is None or not start <= verb < end:
        sentence.root.add(Kind.CLAUSE, lead, start, end).add(Kind.PREDICATE, start, start, end)
        return
    core = verb_group(outline, verb)
    label = next((i for i in range(start + 1, core) if sentence.word(i) == ":"), None)
    if (subject := outline.subject_of(verb)) is not None:
        core = min(core, outline.extent(subject).start)
    openers = [] if label else list(_openers(outline, range(start, core), verb))
    # Those of the first clause are of the next one too, unless a semicolon parts the two.
    if openers and lead == outline.body.start and sentence.word(end) != ";":
        openers[0] = range(lead, openers[0].stop)
        lead = start = openers[-1].stop
    clause = sentence.root.add(Kind.CLAUSE, lead, start, end)
    add_predicates(outline, clause, verb, openers[-1].stop if openers else start)
    for opener in openers:
        if outline.fits(host := clause if opener.start >= start else sentence.root, opener):
            _add_opener(outline, host, opener)
    # A label that names or counts nothing is only a remark.
    is_a_remark = label and not outline.has(range(start, label), "NNP", "NNPS", NUMBER, TIME)
    if label and is_a_remark and outline.fits(clause, range(start, label + 1)):
        clause.add(Kind.ASIDE, start, start, label, closed=True)


def _openers(outline: Outline, front: range, verb: int) -> Iterator[range]:
    """The adverbials before a subject, each with its comma."""
    tree, start = outline.tree, front.start
    starts = {outline.extent(i).start for i in front if tree.governors[i] == verb} | {front.stop}
    subject = outline.subject_of(verb)
    is_plain = subject is not None and outline.extent(subject).start == front.stop  # no question
    for end in sorted(end for end in starts if start < end <= front.stop):
        relation = tree.relations[tree.head_of(range(start, end))]
        is_last = is_plain and end == front.stop and not outline.is_a_joint(end)
        is_bare = is_last and end > start + 1 and relation in ADVERBIALS
        is_closed = end - 1 in outline.pauses and end - 1 > start
        if (is_closed or is_bare) and outline.fits(outline.sentence.root, range(start, end)):
            yield range(start, end)
            start = end


def _add_opener(outline: Outline, host: Clause, places: range) -> None:
    found = outline.connective(places.start)
    kind = Kind.CAUSE if found and found[1] is Kind.CAUSE else Kind.OPENER
    closed = places[-1] in outline.pauses
    opener = host.add(kind, places.start, places.start, places.stop - closed, closed=closed)
    head = outline.tree.head_of(places)
    if kind is Kind.OPENER and _has_a_subject(outline, head) and outline.sentence.has_a_tense(head):
        add_predicates(outline, opener, head, places.start + 1)
