"""The words that make a sentence of why or when a thing came about: "This was due to…"."""

from __future__ import annotations

from reteller.language.clauses import Sentence
from reteller.language.referents import is_a_time, is_an_agent
from reteller.language.verbs import root_of
from reteller.language.words import phrases
from reteller.reading.line import Line
from reteller.rewriting.editing.splitting.clauses import own_clause
from reteller.rewriting.editing.splitting.joints import (
    DEGREES,
    LEXICON,
    Opening,
    is_a_plain_fact,
    is_in_the_main_clause,
    last_figure,
    main_subject,
    main_verbs,
    remark_on,
    runs_to_the_end,
    sizes_around,
    tells_a_move,
)
from reteller.rewriting.editing.splitting.subjects import is_one_referent

CAUSES, AGENTS = (phrases(LEXICON["remarks"][name]) for name in ("causes", "agents"))
RECKONING = frozenset(LEXICON["reckoning"].split())
CAUSING = frozenset(map(root_of, LEXICON["causing"].split()))
CONCEDING = ("despite", "in spite of", "notwithstanding")  # with "that", plainly "although"
FEWEST_UNPAUSED = 4  # words on either side, where the author saw no need of a comma


def open_reason(line: Line, joint: int) -> Opening | None:
    sentence = line.sentence
    is_paused = sentence.word(joint) == ","
    start = joint + is_paused
    if not (is_paused or _is_beside_a_move(line, joint)) or not is_a_plain_fact(sentence, joint):
        return None
    if not runs_to_the_end(sentence, start) or sentence.word(start + 1) in (",", "which"):
        return None
    link, be = start + (sentence.word(start) in DEGREES), remark_on(sentence, joint, "be")
    if cause := CAUSES.at(sentence.words, link):
        dangles = sentence.tag(cause[0]) in ("VBG", "VB", "WDT") and not sentence.is_a_modifier(
            cause[0]
        )
        is_a_clause = cause[1] in CONCEDING and "that" in sentence.words[cause[0] : cause[0] + 3]
        return None if dangles or is_a_clause else (start, f"This {be}")
    if is_paused and _names_an_agent(sentence, link):
        return (start, f"This {be}") if last_figure(line, joint) is not None else None
    word = sentence.word(start)
    if word == "as" and last_figure(line, joint) is not None and _tells_why(sentence, start, joint):
        return start + 1, f"This {be} because"
    if word in ("after", "following") and RECKONING.isdisjoint(sentence.words[start:]):
        is_a_clause = own_clause(sentence, start + 1, joint) is not None
        if word == "after" and (is_a_clause or sentence.tag(start + 1) == "DT"):
            return start, f"This {remark_on(sentence, joint, 'come')}"
        if word == "following" and sentence.tag(start + 1) in ("DT", "CD", "JJ"):
            return start + 1, f"This {remark_on(sentence, joint, 'follow')}"
    return None


def _is_beside_a_move(line: Line, joint: int) -> bool:
    """In "40 trips were missed because of snow" the cause says which are counted."""
    sentence = line.sentence
    figure = last_figure(line, joint)
    is_measured = figure is not None and "," not in sentence.words[figure:joint]
    if not is_measured or min(sizes_around(sentence, joint)) < FEWEST_UNPAUSED:
        return False
    units = [at for place, unit in line.units.items() for at in (place, *unit)]
    is_timed = is_a_time(sentence, joint - 1) and sentence.word(joint) not in ("after", "following")
    is_ended = (
        is_timed
        or joint - 1 in line.periods
        or (joint - 1 in units and not is_a_time(sentence, joint - 1))
    )
    verb = main_verbs(sentence, joint)[0]
    hangs_on_it = verb in list(sentence.tree.lineage(joint))[1:3]
    is_definite = is_one_referent(sentence, main_subject(sentence))
    hangs_on_it = hangs_on_it and is_in_the_main_clause(sentence, joint, joint)
    return is_ended and hangs_on_it and is_definite and tells_a_move(line, joint)


def _names_an_agent(sentence: Sentence, start: int) -> bool:
    """ "driven by", "offset in part by"."""
    found = AGENTS.at(sentence.words, start)
    if not found:
        return False
    by = found[0] + (sentence.word(found[0]) in DEGREES)
    by += 2 * (sentence.words[by : by + 2] == ["in", "part"])
    return sentence.word(by) == "by"


def _tells_why(sentence: Sentence, link: int, joint: int) -> bool:
    """ "As" may tell when instead, and no other word keeps both senses: "as the market opened"."""
    verb = own_clause(sentence, link + 1, joint)
    if verb is None or root_of(sentence.word(verb)) not in CAUSING:
        return False
    causes = sentence.tree.dependents(verb, "nsubj")
    is_a_thing = any(sentence.tokens[at].is_noun and not is_an_agent(sentence, at) for at in causes)
    return is_a_thing and bool(sentence.tree.dependents(verb, "dobj"))
