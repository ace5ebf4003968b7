"""The words that make a sentence of a subject and predicate that lack a finite verb.

", with fares rising most", ", with rent the main cost", ", 98 of them women".
"""

from __future__ import annotations

from reteller.inference.annotator import MOVING
from reteller.language.clauses import Sentence
from reteller.language.dependencies import SUBJECTS
from reteller.language.tenses import Tense, conjugated
from reteller.language.tokens import NUMBER
from reteller.language.verbs import root_of
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import reworded
from reteller.rewriting.editing.splitting.joints import (
    DECIDING,
    Opening,
    is_a_plain_fact,
    is_an_amount,
    is_framed,
    last_figure,
    looks_ahead,
    main_verbs,
    remark_on,
    runs_to_the_end,
    tense_before,
)
from reteller.rewriting.editing.splitting.participles import INFINITIVES
from reteller.rewriting.editing.splitting.relatives import end_of_a_part

IN_A_SUBJECT = ("NN", "JJ", "DT", "CD", "PR", "PO", "IN", "CC", "HY", "PD", "RB")  # tags' starts
SINGLING = ("only", "main", "sole", "chief", "principal", "next", "second")
MOST = ("most", "much", "bulk", "majority", "half")
SINGULARS = ("one", "each", "neither", "first", "last", "largest")  # before "of"
PLURALS = ("them", "staff", "people")  # whatever their tags
FEW_WORDS = 4  # after an "and" that joins only nouns


def open_absolute(line: Line, joint: int) -> Opening | None:
    sentence, is_led = line.sentence, line.sentence.word(joint + 1) == "with"
    start = joint + 1 + is_led
    if sentence.word(joint) != "," or not runs_to_the_end(sentence, start):
        return None
    has_a_verb = any(token.is_finite for token in sentence.tokens[start:])
    if has_a_verb or is_framed(line, joint) or not is_a_plain_fact(sentence, joint):
        return None
    if not is_led and (part := _part_of_them(line, joint)):
        return part
    end = line.segment(start).stop if "," in sentence.words[start:] else len(sentence.tokens)
    found = [at for at in range(start + 1, len(sentence.tokens)) if _opens_a_predicate(line, at)]
    found = found or _placed(sentence, start, end)
    if not found or not _is_a_subject(sentence, range(start, found[0])):
        return None
    verb = found[0]
    if _may_be_a_modifier(line, start, verb):
        return None
    if sentence.word(verb) == "being" and sentence.tag(verb + 1) in ("VBN", "JJ"):
        found = [at for at in found if at != verb + 1]
    if len(found) > 1 or _has_another_clause(line, verb):
        return _two_clauses(line, joint, found) if is_led else None
    tense, plural = _tense(line, joint, verb), _is_plural(line, range(start, verb))
    is_a_deed = sentence.word(verb) in INFINITIVES
    if tense is None or (plural is None and not (is_a_deed and tense is Tense.PAST)):
        return None
    if is_a_deed and is_led:
        form = conjugated(INFINITIVES[sentence.word(verb)], tense, plural=bool(plural))
        return verb + 1, reworded(line, start, {verb: form})
    is_stative = tense is Tense.PERFECT and sentence.tag(verb) != "VBN"
    be = conjugated("be", Tense.PRESENT if is_stative else tense, plural=bool(plural))
    if sentence.word(verb) == "being":
        return verb + 1, reworded(line, start, {verb: be})
    if sentence.tag(verb) == "VBG" or not is_led:
        return None
    verb -= sentence.tag(verb - 1) == "RB"
    return verb, f"{line.text(range(start, verb))} {be}"


def _opens_a_predicate(line: Line, place: int) -> bool:
    """Straight after a noun, or after a noun and an adverb."""
    sentence, tag = line.sentence, line.sentence.tag(place)
    before = place - 1 - (sentence.tag(place - 1) == "RB")
    if sentence.tag(before)[:2] not in ("NN", NUMBER) and sentence.word(before) != "them":
        return False
    following = sentence.tag(place + 1)
    if sentence.word(place) == "the":
        return following in ("JJS", "RBS") or sentence.word(place + 1) in SINGLING
    if tag == "VBG":
        return not sentence.is_a_modifier(place)
    if sentence.word(place) in ("up", "down", "ahead"):
        return line.marks.has(place, MOVING)
    return tag in ("VBN", "JJ", "JJS") and following in ("IN", "TO", ".", ",", "RB", "RP")


def _placed(sentence: Sentence, start: int, end: int) -> list[int]:
    """ "most of the growth among juniors". "The highest rate in Leeds" may be one phrase."""
    links = [
        at for at in range(start, end) if sentence.tag(at) == "IN" and sentence.word(at) != "of"
    ]
    is_most = any(
        sentence.word(at) in MOST and sentence.word(at + 1) == "of" for at in (start, start + 1)
    )
    is_ranked = sentence.word(start) == "the" and sentence.tag(start + 1) == "JJS"
    fitting = ("among", "in", "from") if is_most else ("among",) if is_ranked else ()
    return links if len(links) == 1 and sentence.word(links[0]) in fitting else []


def _is_a_subject(sentence: Sentence, places: range) -> bool:
    is_a_phrase = bool(places) and all(
        sentence.tag(at)[:2] in IN_A_SUBJECT or sentence.is_a_modifier(at) for at in places
    )
    is_led = sentence.tag(places.start) in ("IN", "CC") and sentence.tag(places.start + 1) != NUMBER
    return is_a_phrase and not is_led and sentence.word(places.start) not in ("that", "this", "it")


def _may_be_a_modifier(line: Line, start: int, verb: int) -> bool:
    """In "with signs of damage caused by rats" it is not the signs that were caused."""
    sentence = line.sentence
    if sentence.tag(verb) not in ("VBN", "VBG", "JJ") or sentence.word(verb) == "being":
        return False
    part = end_of_a_part(line, start)
    inside = range(part + (part > start), verb)
    has_two_nouns = any(sentence.tag(at) == "IN" for at in inside) and verb - 1 not in line.figures
    subjects = sentence.tree.dependents(verb, *SUBJECTS)
    is_first = any("IN" not in map(sentence.tag, range(inside.start, at)) for at in subjects)
    return has_two_nouns and not is_first


def _has_another_clause(line: Line, verb: int) -> bool:
    """In "with A rising 5% and B at 3%", B would be left without its verb."""
    sentence = line.sentence
    last = len(sentence.tokens) - 2
    links = [at for at in range(verb, last) if sentence.tag(at) == "CC" or sentence.word(at) == ","]
    if not links or sentence.word(links[0] + 1) == "compared":
        return False
    rest = range(links[0] + 1, last + 1)
    are_nouns = all(sentence.tag(at)[:2] in ("NN", "JJ") for at in rest)
    return not (are_nouns and sentence.tokens[last].is_noun and len(rest) < FEW_WORDS)


def _two_clauses(line: Line, joint: int, verbs: list[int]) -> Opening | None:
    """ ", with A rising 5% and B falling 3%"."""
    sentence = line.sentence
    links = [at for at in range(verbs[0], len(sentence.tokens)) if sentence.tag(at) in ("CC", ",")]
    if len(verbs) != 2 or len(links) != 1 or not verbs[0] < links[0] < verbs[1] - 1:
        return None
    are_known = all(sentence.word(at) in INFINITIVES for at in verbs)
    if not are_known or _tense(line, joint, verbs[0]) is not Tense.PAST:
        return None
    forms = {at: conjugated(INFINITIVES[sentence.word(at)], Tense.PAST) for at in verbs}
    return verbs[1] + 1, reworded(line, joint + 2, forms)


def _tense(line: Line, joint: int, verb: int) -> Tense | None:
    """The main clause's, unless the words look ahead or are dated apart from it."""
    sentence, tense = line.sentence, tense_before(line.sentence, joint)
    later = range(joint, len(sentence.tokens))
    is_decided = root_of(sentence.word(main_verbs(sentence, joint)[-1])) in DECIDING
    if any(looks_ahead(sentence.word(at)) for at in (verb, verb + 1)):
        return None if tense is Tense.PAST else Tense.PRESENT
    is_dated = any(at in line.periods or sentence.word(at) in ("last", "ago") for at in later)
    if is_decided or (tense is Tense.PAST and "next" in sentence.words[joint:]):
        return None
    return None if is_dated and tense in (Tense.PERFECT, Tense.PRESENT) else tense


def _is_plural(line: Line, subject: range) -> bool | None:
    """By its tags, since the parse of such a phrase is often wrong. None if they don't tell."""
    sentence = line.sentence
    of = end_of_a_part(line, subject.start)
    is_money = of - 1 in line.figures and line.figures[of - 1].style.currency
    if is_money and (of >= subject.stop or sentence.tag(of) in ("IN", "RB")):
        return False
    is_a_part = of > subject.start and sentence.word(of) == "of"
    if is_a_part and sentence.word(of - 1) in SINGULARS:
        return False
    start = of + 1 if is_a_part else max(of, subject.start)
    end = next((at for at in range(start, subject.stop) if sentence.tag(at) == "IN"), subject.stop)
    if "and" in sentence.words[start:end]:
        return True
    nouns = [
        at for at in range(start, end) if sentence.tokens[at].is_noun or sentence.tag(at) == "PRP"
    ]
    if nouns:
        return sentence.is_plural(nouns[-1]) or sentence.word(nouns[-1]) in PLURALS
    whole = last_figure(line, subject.start)
    is_of_a_count = whole is not None and not is_an_amount(line, whole)
    return sentence.word(of - 1) != "one" if is_of_a_count else None


def _part_of_them(line: Line, joint: int) -> Opening | None:
    """ ", 98 of them women" becomes "98 of them were women"."""
    sentence = line.sentence
    of = end_of_a_part(line, joint + 1)
    if of == joint + 1 or sentence.word(of) != "of" or sentence.word(of + 1) not in ("them", "it"):
        return None
    is_simple = not any(
        sentence.tag(at) in ("VBG", "CC") and sentence.word(at) != "or"
        for at in range(of, len(sentence.tokens))
    )
    plural = _is_plural(line, range(joint + 1, of + 2))
    if not is_simple or not sentence.tokens[of + 2].is_word:
        return None
    be = remark_on(sentence, joint, "be", plural=bool(plural))
    return of + 2, f"{line.text(range(joint + 1, of + 2))} {be}"
