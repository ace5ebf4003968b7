"""The words that make a sentence of a remark on a figure: "That was up 4%"."""

from __future__ import annotations

from reteller.inference.annotator import MOVING
from reteller.language.referents import is_a_time
from reteller.language.tenses import Tense
from reteller.language.tokens import NUMBER
from reteller.language.words import FUNCTION_WORDS, phrases
from reteller.reading.line import Line
from reteller.rewriting.editing.splitting.joints import (
    DEGREES,
    LEXICON,
    Opening,
    is_a_plain_fact,
    is_an_amount,
    is_before_a_figure,
    is_denied,
    is_in_the_main_clause,
    last_figure,
    main_verbs,
    past_hedges,
    remark_on,
    runs_to_the_end,
    tells_a_move,
    tense_before,
)
from reteller.statements.vocabulary import BOUNDS, HEDGES, INTENSIFIERS

COMPARISONS, MEASURES, PLACES, YARDSTICKS = (
    phrases(LEXICON["remarks"][name])
    for name in ("comparisons", "measures", "places", "yardsticks")
)
SUMMING_UP = frozenset(LEXICON["summing_up"].split())
LONGEST_MODIFIER = 2  # words between an article and its noun


def open_remark(line: Line, joint: int) -> Opening | None:
    """A comparison with the figure before, a rank, or where most of it lies."""
    sentence, start = line.sentence, joint + 1
    if sentence.word(joint) != "," or not runs_to_the_end(sentence, start):
        return None
    if not is_a_plain_fact(sentence, joint) or not _ends_with_a_figure(line, joint):
        return None
    if compared := COMPARISONS.at(sentence.words, start):
        is_a_base = max(line.figures) > joint and sentence.tag(compared[0])[0] != "W"
        return (compared[0], "This compares with") if is_a_base else None
    if sentence.word(start) == "or":
        return (start + 1, "That was") if _is_restated(line, joint) else None
    if sentence.word(start) in DEGREES and PLACES.at(sentence.words, start + 1):
        return _where_it_lies(line, joint)
    # In "behind Leeds, the busiest branch" the remark is on Leeds.
    is_on_a_noun = sentence.tag(start) in ("DT", "PRP$") and sentence.tag(joint - 1)[:3] == "NNP"
    is_its_own = _is_a_measure(line, start) and not is_on_a_noun
    is_current = sentence.word(start) in ("a", "an") and any(
        token.tag in ("VBZ", "VBP") for token in sentence.tokens[start:]
    )
    be = "is" if is_current else remark_on(sentence, joint, "be")
    return (start, f"That {be}") if is_its_own else None


def open_inclusion(line: Line, joint: int) -> Opening | None:
    """ ", including £40 in gifts" becomes "This included £40 in gifts"."""
    sentence, start = line.sentence, joint + 2
    if sentence.words[joint:start] != [",", "including"] or not runs_to_the_end(sentence, start):
        return None
    is_a_noun = sentence.tag(past_hedges(sentence, start))[:2] in ("NN", "JJ", "DT", NUMBER)
    is_counted = _ends_with_a_figure(line, joint) and is_a_plain_fact(sentence, joint)
    if not is_a_noun or not is_counted:
        return None
    return start, f"This {remark_on(sentence, joint, 'include')}"


def open_yardstick(line: Line, joint: int) -> Opening | None:
    """ "against a target of 250" becomes "The target was 250", and likewise "at a cost of"."""
    sentence = line.sentence
    link = joint + (sentence.word(joint) == ",")
    if sentence.word(link) not in ("against", "at") or sentence.word(link + 1) not in ("a", "an"):
        return None
    near = range(link + 3, link + 4 + LONGEST_MODIFIER)
    of = next((at for at in near if sentence.word(at) == "of"), 0)
    if not of or not is_before_a_figure(line, of) or is_denied(sentence, joint):
        return None
    figure = past_hedges(sentence, of + 1)
    is_last = line.units[figure].stop == len(sentence.tokens) - 1
    if sentence.word(link) == "at":
        is_named = sentence.word(of - 1) == "cost"
    else:
        is_named = bool(YARDSTICKS.at(sentence.words, of - 1)) and _ends_with_a_figure(line, joint)
    is_its_own = link > joint or sentence.governor(link) == main_verbs(sentence, joint)[-1]
    if not (is_last and is_named and is_its_own and is_a_plain_fact(sentence, joint)):
        return None
    return of + 1, f"The {line.text(range(link + 2, of))} {remark_on(sentence, joint, 'be')}"


def _ends_with_a_figure(line: Line, joint: int) -> bool:
    """Whether the last stretch has a level that "That" would be taken for, and no later figure."""
    sentence, figure = line.sentence, last_figure(line, joint)
    if figure is None or "," in sentence.words[figure:joint]:
        return False
    if not is_in_the_main_clause(sentence, figure, joint):
        return False
    start = (HEDGES.ending_at(sentence.words, figure) or (figure,))[0]
    return sentence.word(start - 1) not in ("from", "with", "against", "than")


def _is_restated(line: Line, joint: int) -> bool:
    """ "£4m, or 30% of the total". Of what is or will be, "or" may be a choice, as of two fines."""
    sentence, figure = line.sentence, last_figure(line, joint) or 0
    share = past_hedges(sentence, joint + 2)
    is_a_share = share in line.figures and line.figures[share].style.percent
    is_alone = "," not in sentence.words[joint + 1 :] and "whichever" not in sentence.words
    is_next = line.units[figure].stop == joint and sentence.word(share + 1) == "of"
    return bool(is_a_share) and is_alone and is_next and tense_before(sentence, joint) is Tense.PAST


def _where_it_lies(line: Line, joint: int) -> Opening | None:
    """ ", mostly among new customers" speaks of a move, a sum, or the things just counted."""
    sentence, figure = line.sentence, last_figure(line, joint) or 0
    if tells_a_move(line, joint) or is_an_amount(line, figure):
        return joint + 1, f"This {remark_on(sentence, joint, 'be')}"
    are_counted = line.units[figure].stop == joint and sentence.tag(joint - 1) == "NNS"
    if are_counted and not is_a_time(sentence, joint - 1):
        return joint + 1, f"These {remark_on(sentence, joint, 'be', plural=True)}"
    return None


def _ranks_the_figure(line: Line, start: int) -> bool:
    """In "40 shops, the largest in Leeds" it is one of the shops that is ranked."""
    sentence = line.sentence
    later = range(start, len(sentence.tokens))
    is_historic = any(line.marks.has(at, ("HISTORY",)) for at in later)
    is_ranked = sentence.tag(start + 1) in ("JJS", "RBS") or line.marks.has(start + 1, ("HISTORY",))
    are_things = sentence.tag(start - 2) == "NNS" and not is_a_time(sentence, start - 2)
    has_a_predicate = "being" in sentence.words[start:] or any(
        sentence.word(at) in ("which", "whom", "them") for at in later
    )
    return is_ranked and not has_a_predicate and (is_historic or not are_things)


def _is_a_measure(line: Line, start: int) -> bool:
    """ "up 4% on May", "a rise of £50", "the highest since 2009", "£300 more than planned"."""
    sentence, words = line.sentence, line.sentence.words
    if BOUNDS.at(words, start):  # "up to 50"
        return False
    if (found := MEASURES.at(words, start)) and found[1] not in ("more than", "less than"):
        return True
    start = (INTENSIFIERS.at(words, start) or HEDGES.at(words, start) or (start,))[0]
    start += sentence.word(start) in ("broadly", "largely", "virtually", "essentially")
    if MEASURES.at(words, start):
        return True
    start = past_hedges(sentence, start)
    if sentence.word(start) in ("the", "its", "their", "our"):
        return _ranks_the_figure(line, start)
    if sentence.word(start) in ("a", "an"):
        near = range(start + 1, min(start + 2 + LONGEST_MODIFIER, len(words)))
        nouns = [at for at in near if sentence.tag(at) == "NN" and sentence.tag(at + 1) != "NN"]
        return any(words[at] in SUMMING_UP or line.marks.has(at, MOVING) for at in nouns[:1])
    if start not in line.figures:
        return False
    after = start + 1
    while sentence.tag(after)[:2] == "NN" and sentence.word(after) not in FUNCTION_WORDS:
        after += 1
    is_a_share = line.figures[start].style.percent and words[after : after + 2] == ["of", "the"]
    has_a_verb = any(token.tag in ("VBG", "VBD", "VBZ", "VBP") for token in sentence.tokens[after:])
    return bool(MEASURES.at(words, after)) or (bool(is_a_share) and not has_a_verb)
