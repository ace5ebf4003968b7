"""Where a sentence may end early, and what the parts on either side of that place are like."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from reteller.inference.annotator import MOVING
from reteller.language.clauses import Sentence
from reteller.language.dependencies import SUBJECTS
from reteller.language.referents import is_a_time
from reteller.language.tenses import Tense, conjugated, finite_of, tense_of
from reteller.language.verbs import root_of, tagged
from reteller.language.words import load_lexicon, phrases
from reteller.reading.line import Line
from reteller.statements.vocabulary import HEDGES, INTENSIFIERS

LEXICON = load_lexicon(__package__, "joints.toml")
SCOPING, DENYING, QUANTIFIERS, DEGREES = (
    frozenset(LEXICON[name].split()) for name in ("scoping", "denying", "quantifiers", "degrees")
)
SCOPING_BACK = phrases(LEXICON["scoping_back"])
PLANNING, DECIDING = (
    frozenset(map(root_of, LEXICON[name].split())) for name in ("planning", "deciding")
)
STATES, BOUND_TO, APT_TO = (
    frozenset(LEXICON[name].split()) for name in ("states", "bound_to", "apt_to")
)
RESUMING = ("in", "on", "to", "from", "at")  # after a comma, these go on with the main clause
FEWEST_WORDS = 3  # on either side

# The tokens from the joint up to this place give way to these words.
Opening = tuple[int, str]


def main_verbs(sentence: Sentence, end: int) -> list[int]:
    """The root, and the verbs that are joined to it, before a place."""
    root = _root(sentence)
    has_a_subject = bool(sentence.tree.dependents(root, *SUBJECTS))
    is_a_verb = sentence.tag(root).startswith("VB") and sentence.has_a_tense(root)
    if root >= end or not is_a_verb or not has_a_subject:
        return []
    joined = [*sentence.tree.conjuncts(root), *sentence.tree.dependents(root, "parataxis")]
    return sorted(verb for verb in joined if verb < end and sentence.tag(verb).startswith("VB"))


def main_subject(sentence: Sentence) -> int:
    return sentence.tree.dependents(_root(sentence), *SUBJECTS)[0]


def _root(sentence: Sentence) -> int:
    return next(at for at in range(len(sentence.tokens)) if sentence.governor(at) is None)


def is_scoped(sentence: Sentence, places: Iterable[int]) -> bool:
    """By a condition, a doubt or someone's saying. The month of May is none."""
    return any(
        (sentence.word(at) in SCOPING and not sentence.tokens[at].is_noun)
        or sentence.tree.dependents(at, "ccomp")
        for at in places
    )


def can_end_at(sentence: Sentence, joint: int) -> bool:
    """Not where a condition or someone's saying would cease to cover both parts."""
    words, tokens = sentence.words, sentence.tokens
    if tokens[joint].is_noun or sentence.tag(joint - 1) in (",", ":", "CC", "DT", "PDT"):
        return False
    if words[joint] != "," and words[joint - 1] in DEGREES | {"even", "just", "only", "not"}:
        return False
    before = "".join(token.text for token in tokens[:joint])
    is_inside = any(before.count(a) > before.count(b) for a, b in ("()", "[]", "“”"))
    if is_inside or before.count('"') % 2 or not main_verbs(sentence, joint):
        return False
    if min(sizes_around(sentence, joint)) < FEWEST_WORDS:
        return False
    if "respectively" in words[joint:] or "according" in words[joint:]:
        return False
    return words[joint] == ";" or not (is_scoped(sentence, range(joint)) or ":" in words[:joint])


def sizes_around(sentence: Sentence, joint: int) -> tuple[int, int]:
    """In words."""
    words = [token.is_word for token in sentence.tokens]
    return sum(words[:joint]), sum(words[joint + 1 :])


def head_to_the_end(sentence: Sentence, start: int) -> int | None:
    """The one word on which everything from `start` hangs, if there is one."""
    heads = [
        place
        for place in range(start, len(sentence.tokens) - 1)
        if sentence.tokens[place].is_word and (sentence.governor(place) or 0) < start
    ]
    return heads[0] if len(heads) == 1 else None


def runs_to_the_end(sentence: Sentence, start: int) -> bool:
    """The main clause doesn't take up again after the part that begins here."""
    for at in range(start, len(sentence.tokens)):
        token, governor = sentence.tokens[at], sentence.governor(at) or 0
        is_joined = sentence.relation(at) in ("conj", "ROOT", "parataxis") and governor < start
        follows_a_pause = sentence.word(at - 1) in (",", "–", "—") and at > start
        resumes = token.is_finite or token.tag == "CC" or token.word in RESUMING
        resumes = resumes or (token.tag == "VBG" and sentence.relation(at) == "advcl")
        if (is_joined and token.tag[:2] == "VB") or (follows_a_pause and resumes):
            return False
    return ";" not in sentence.words[start:]


def is_framed(line: Line, joint: int) -> bool:
    """By an opening such as "Among the over-65s,", which may hold for the second clause too."""
    sentence = line.sentence
    opening = range(sentence.subtree(main_subject(sentence)).start)
    nouns = [at for at in opening if sentence.tokens[at].is_noun and not sentence.is_a_modifier(at)]
    is_timed = any(is_a_time(sentence, at) for at in nouns[:1])  # unlike "In the north last year,"
    is_a_group = sentence.word(0) in ("among", "amongst", "of", "for")
    return is_a_group or (len(opening) > FEWEST_WORDS and not is_timed)


def tense_before(sentence: Sentence, joint: int) -> Tense:
    """Of the last main verb, if what comes after the joint can be sure to share it."""
    for verb in reversed(main_verbs(sentence, joint)):
        finite = finite_of(sentence, verb)
        if finite < joint and sentence.tokens[finite].is_finite:
            tense, word = tense_of(sentence, verb), sentence.word(finite)
            tags = [token.tag for token in sentence.tokens[finite:joint]]
            is_ahead = ("TO", "VB") in pairwise(tags)
            if word in ("is", "are") and sentence.word(finite + 1) in BOUND_TO and is_ahead:
                return Tense.FUTURE
            is_unclear = tags[0] == "VBP" and tagged(word, "VBD") == word  # "cost", "put"
            is_planned = root_of(sentence.word(verb)) in PLANNING
            is_modal = tags[0] == "MD" and tense is not Tense.FUTURE
            return Tense.OPEN if is_ahead or is_unclear or is_planned or is_modal else tense
    return Tense.OPEN


def looks_ahead(word: str) -> bool:
    return root_of(word) in PLANNING or word in BOUND_TO or word in APT_TO


def remark_on(sentence: Sentence, joint: int, verb: str, *, plural: bool = False) -> str:
    """A verb in the tense of a remark on what went before: "Sales have risen. This leaves…"."""
    tense = tense_before(sentence, joint)
    is_present = tense is Tense.OPEN or (tense is Tense.PERFECT and verb in STATES)
    return conjugated(verb, Tense.PRESENT if is_present else tense, plural=plural)


def is_denied(sentence: Sentence, joint: int) -> bool:
    return not DENYING.isdisjoint(sentence.words[:joint])


def is_a_plain_fact(sentence: Sentence, joint: int) -> bool:
    """So that "This" can stand for it: not denied, nor only planned."""
    return tense_before(sentence, joint) is not Tense.OPEN and not is_denied(sentence, joint)


def tells_a_move(line: Line, joint: int) -> bool:
    """The only main verb says that its subject rose or fell."""
    sentence = line.sentence
    verb, *others = main_verbs(sentence, joint)
    has_an_object = any(
        at not in line.figures and not sentence.tree.dependents(at, "nummod")
        for at in sentence.tree.dependents(verb, "dobj")
    )
    is_moving = line.marks.has(verb, MOVING) or line.marks.has(verb + 1, MOVING)
    return is_moving and not others and not has_an_object


def past_hedges(sentence: Sentence, place: int) -> int:
    """The place after "just over" or "a little"."""
    words = sentence.words
    while found := HEDGES.at(words, place) or INTENSIFIERS.at(words, place):
        place = found[0]
    return place


def is_in_the_main_clause(sentence: Sentence, place: int, joint: int) -> bool:
    """No other clause has begun between the last main verb and a place."""
    between = range(main_verbs(sentence, joint)[-1] + 1, place)
    return not any(sentence.tokens[at].is_finite for at in between)


def is_before_a_figure(line: Line, place: int) -> bool:
    return past_hedges(line.sentence, place + 1) in line.figures


def last_figure(line: Line, joint: int) -> int | None:
    return max((place for place in line.figures if place < joint), default=None)


def is_between_figures(line: Line, joint: int) -> bool:
    return min(line.figures, default=joint) < joint < max(line.figures, default=joint)


def is_an_amount(line: Line, place: int) -> bool:
    """A sum of money or a percentage, unlike a count."""
    figure = line.figures.get(place)
    return bool(figure and (figure.style.currency or figure.style.percent))
