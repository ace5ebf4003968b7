"""What a verb's object and complements must be, for each section of the plain verbs."""

from __future__ import annotations

from collections.abc import Callable

from reteller.inference.annotator import MOVING
from reteller.language.agreement import noun_for
from reteller.language.clauses import Sentence
from reteller.language.dependencies import AUXILIARIES
from reteller.language.pronouns import PERSONAL
from reteller.language.referents import PEOPLE, is_a_time, is_an_agent, may_act, may_be_a_person
from reteller.language.tokens import NUMBER
from reteller.reading.line import Line
from reteller.statements.vocabulary import HEDGES

LASTING = frozenset(["still", "until", "throughout", "during", "when", "whatever", "regardless"])
LONGEST_SHARE = 4  # tokens, as in "just over 40% of"


def is_passive(sentence: Sentence, verb: int) -> bool:
    if sentence.tag(verb) != "VBN":
        return False
    helpers = [sentence.word(at) for at in sentence.tree.dependents(verb, *AUXILIARIES)]
    return not helpers or helpers[-1] not in ("has", "have", "had", "having")


def _object(sentence: Sentence, verb: int) -> int | None:
    """Of "rose 5%", none: the figure says by how much."""
    objects = sentence.tree.dependents(verb, "dobj")
    return next((at for at in objects if sentence.tag(at) != NUMBER), None)


def done_to(sentence: Sentence, verb: int) -> int | None:
    """Its object, its subject in the passive, or the noun that its participle follows."""
    if not is_passive(sentence, verb):
        return next(iter(sentence.tree.dependents(verb, "dobj")), None)
    return (
        sentence.governor(verb) if sentence.relation(verb) == "acl" else sentence.agrees_with(verb)
    )


def _takes_a_clause(sentence: Sentence, verb: int) -> bool:
    clauses = sentence.tree.dependents(verb, "xcomp", "ccomp", "oprd")
    is_before_to = (sentence.word(verb + 1), sentence.tag(verb + 2)) == ("to", "VB")
    return bool(clauses) or is_before_to or sentence.word(verb + 1) in ("that", "as")


def _is_transitive(line: Line, places: range) -> bool:
    sentence, verb = line.sentence, places.start
    has_object = bool(sentence.tree.dependents(verb, "dobj"))
    # "identified as", "purchased to": the words after may belong to the hard verb alone.
    end = (
        sentence.subtree(sentence.tree.dependents(verb, "dobj")[0]).stop if has_object else verb + 1
    )
    is_bound = sentence.word(end) == "as" or (sentence.word(end), sentence.tag(end)) == ("to", "TO")
    is_bound = is_bound or (sentence.word(end) == "from" and sentence.tag(end + 1) == "VBG")
    is_bound = is_bound or sentence.word(verb + 1).endswith(("self", "selves"))
    takes_one = has_object or is_passive(sentence, verb)
    return takes_one and not is_bound and not _takes_a_clause(sentence, verb)


def _is_of_a_thing(line: Line, places: range) -> bool:
    sentence = line.sentence
    noun = done_to(sentence, places.start)
    if noun is None or sentence.tag(noun).startswith(("PRP", "NNP")):
        return False
    # "40 of the patients"
    wholes = (
        at
        for of in sentence.tree.dependents(noun, "prep")
        for at in sentence.tree.dependents(of, "pobj")
    )
    nouns = [noun] if sentence.tokens[noun].is_noun else [noun, *wholes]
    has_a_person = any(may_be_a_person(noun_for(sentence.word(at), plural=False)) for at in nouns)
    return _is_transitive(line, places) and not has_a_person


def _is_of_people(line: Line, places: range) -> bool:
    sentence = line.sentence
    noun = done_to(sentence, places.start)
    is_kept = sentence.word(places.start - 1) in ("kept", "well", "fully", "better")
    return (
        noun is not None
        and not is_kept
        and (
            is_an_agent(sentence, noun)
            or sentence.word(noun) in ("us", "you", "me", "him", "her", "they")
        )
    )


def _shares(line: Line, places: range) -> bool:
    """ "made up 40 claims" would say that they were invented."""
    hedge = HEDGES.at(line.sentence.words, places.stop)
    figure = line.figures.get(hedge[0] if hedge else places.stop)
    is_a_share = bool(figure and figure.style.percent) and _counts(line, places)
    after = line.sentence.words[places.stop : places.stop + LONGEST_SHARE]
    return (
        is_a_share
        and "of" in after
        and not line.marks.may_be(range(places.stop, places.stop + len(after)), MOVING)
    )


def _links(line: Line, places: range) -> bool:
    sentence = line.sentence
    after = places.stop + (sentence.tag(places.stop) == "RB")
    is_a_state = sentence.tag(after) in ("JJ", "JJR") and sentence.relation(after) == "acomp"
    is_placed = sentence.word(after) in ("above", "below", "within")
    is_there = sentence.word(places.start - 1) in ("there", "still")
    return (is_a_state or is_placed or is_before_a_figure(line, places)) and not is_there


def _lasts(line: Line, places: range) -> bool:
    is_main = line.sentence.governor(places.start) is None and LASTING.isdisjoint(
        line.sentence.words
    )
    return is_main and line.sentence.tag(places.start) in ("VBZ", "VBP") and _links(line, places)


def _stays(line: Line, places: range) -> bool:
    """In the present, "stays high" tells of a habit, unless a condition governs it."""
    sentence, verb = line.sentence, places.start
    is_present = sentence.tag(verb) in ("VBZ", "VBP", "VB") and not sentence.tree.dependents(
        verb, *AUXILIARIES
    )
    is_a_habit = is_present and not any(
        sentence.word(at) in ("if", "unless", "while")
        for at in sentence.tree.dependents(verb, "mark")
    )
    return not is_a_habit and sentence.tag(verb) != "VBG" and _links(line, places)


def _is_simple(line: Line, places: range) -> bool:
    sentence, verb = line.sentence, places.start
    if sentence.tag(verb) in ("VBN", "VBG") or not _is_transitive(line, places):
        return False
    # In "orders received 21 days before", a participle passes for a past tense.
    return not any(is_a_time(sentence, at) for at in sentence.tree.dependents(verb, "dobj"))


def _is_intransitive(line: Line, places: range) -> bool:
    sentence, verb = line.sentence, places.start
    objects = [at for at in sentence.tree.dependents(verb, "dobj") if at not in places]
    return not (objects or is_passive(sentence, verb) or _takes_a_clause(sentence, verb))


def _is_of_a_whole(line: Line, places: range) -> bool:
    subject = line.sentence.agrees_with(places.start)
    near = (line.figures.get(at) for at in range(places.stop, places.stop + LONGEST_SHARE))
    is_a_share = any(figure and figure.style.percent for figure in near)
    is_one = subject is not None and not line.sentence.is_plural(subject)
    return is_one and not is_a_share and _is_simple(line, places)


def is_before_a_figure(line: Line, places: range) -> bool:
    hedge = HEDGES.at(line.sentence.words, places.stop)
    return (hedge[0] if hedge else places.stop) in line.figures


def _counts(line: Line, places: range) -> bool:
    is_a_participle = is_passive(line.sentence, places.start) or (
        line.sentence.tag(places.start) == "VBG" and line.sentence.relation(places.start) == "acl"
    )
    return is_before_a_figure(line, places) and not is_a_participle


def _moves(line: Line, places: range) -> bool:
    sentence, verb = line.sentence, places.start
    # In "advanced €30m to its subsidiary" the money is an object, and nothing rises.
    has_object = _object(sentence, verb) is not None or (
        places.stop in line.figures
        and not line.figures[places.stop].style.percent
        and not sentence.word(verb).startswith(("increas", "decreas", "declin"))
    )
    is_active = not is_passive(sentence, verb) and not _takes_a_clause(sentence, verb)
    is_caused = sentence.tag(verb) in ("VB", "VBG") and sentence.word(verb).startswith("reduc")
    is_moving = is_active and not has_object and not is_caused and line.marks.has(verb, MOVING)
    return is_moving and not _is_a_persons_deed(line, verb)


def _is_a_persons_deed(line: Line, verb: int) -> bool:
    """One who "declined" refused or grew ill, and didn't fall, unless a figure says how far."""
    sentence, subject = line.sentence, line.sentence.agrees_with(verb)
    noun = "" if subject is None else sentence.word(subject).removesuffix("s")
    return (noun in PEOPLE or noun in PERSONAL) and not any(at > verb for at in line.figures)


def _causes(line: Line, places: range) -> bool:
    sentence, verb = line.sentence, places.start
    moved = _object(sentence, verb)
    is_an_amount = moved is not None and any(at in line.figures for at in range(verb, moved + 1))
    is_unmeasured = sentence.word(verb).startswith("reduc") and not line.figures  # pain isn't cut
    return moved is not None and not (
        is_an_amount or is_unmeasured or sentence.word(moved) == "fold"
    )


def _is_before_to(line: Line, places: range) -> bool:
    sentence = line.sentence
    follows = sentence.word(places.stop) == "to" and sentence.tag(places.stop + 1) == "VB"
    return follows and not is_passive(sentence, places.start)


def _is_before_object_to(line: Line, places: range) -> bool:
    sentence, verb = line.sentence, places.start
    clauses = sentence.tree.dependents(verb, "xcomp", "ccomp")
    has_to = any(sentence.word(at - 1) == "to" and sentence.tag(at) == "VB" for at in clauses)
    return has_to and (is_passive(sentence, verb) or sentence.word(places.stop) != "to")


def _is_before_people_to(line: Line, places: range) -> bool:
    is_of_people = not is_passive(line.sentence, places.start) or _is_of_people(line, places)
    return is_of_people and _is_before_object_to(line, places)


def _is_before_that(line: Line, places: range) -> bool:
    return (line.sentence.word(places.stop), line.sentence.tag(places.stop)) == ("that", "IN")


def _finds_that(line: Line, places: range) -> bool:
    sentence = line.sentence
    subject = sentence.agrees_with(places.start)
    is_a_thing = (
        subject is not None and sentence.tokens[subject].is_noun and not may_act(sentence, subject)
    )
    return is_a_thing and _is_before_that(line, places)


VERBS: dict[str, Callable[[Line, range], bool]] = {
    "any": lambda line, places: not is_passive(line.sentence, places.start) or len(places) == 1,
    "transitive": _is_transitive,
    "of_things": _is_of_a_thing,
    "of_people": _is_of_people,
    "sharing": _shares,
    "lasting": _lasts,
    "linking": _stays,
    "simple": _is_simple,
    "of_wholes": _is_of_a_whole,
    "intransitive": _is_intransitive,
    "counting": _counts,
    "moving": _moves,
    "causing": _causes,
    "before_to": _is_before_to,
    "before_object_to": _is_before_object_to,
    "before_people_to": _is_before_people_to,
    "before_that": _is_before_that,
    "finding_that": _finds_that,
}
