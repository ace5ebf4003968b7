"""Put the doer first: "The budget was approved by the board" becomes "The board approved…"."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.language.pronouns import OBJECT_FORMS, POSSESSIVES
from reteller.language.referents import is_an_agent
from reteller.language.spans import Edit
from reteller.language.tokens import NUMBER
from reteller.language.verbs import past_of
from reteller.language.words import capitalised
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import Change, reworded
from reteller.rewriting.editing.splitting.joints import QUANTIFIERS, SCOPING

LONGEST = 6  # tokens of either party


def active_voice(line: Line) -> Iterator[Change]:
    """Only where "by" names a person or a body, and no quantifier's scope could turn."""
    sentence = line.sentence
    be = next((at for at, word in enumerate(sentence.words) if word in ("was", "were")), 0)
    verb, by = be + 1, be + 2
    doers = sentence.tree.dependents(by, "pobj") if sentence.word(by) == "by" else []
    if not 0 < be <= LONGEST or not doers or sentence.relation(verb) != "ROOT":
        return
    subjects, doer = sentence.tree.dependents(verb, "nsubjpass"), doers[0]
    is_whole = bool(subjects) and sentence.subtree(subjects[0]) == range(be)
    is_a_doer = is_an_agent(sentence, doer)
    is_ended = sentence.word(doer + 1) in (".", "on") or (
        sentence.word(doer + 1) == "in" and doer + 2 in line.periods
    )
    is_scoped = any(
        word in QUANTIFIERS | SCOPING | POSSESSIVES | {","} or sentence.tag(at) == NUMBER
        for at, word in enumerate(sentence.words[: doer + 1])
    )
    is_joined = sentence.tree.dependents(verb, "conj", "advcl", "xcomp", "oprd", "dobj")
    past = past_of(sentence.word(verb))
    if (
        is_whole
        and is_a_doer
        and is_ended
        and past
        and not (is_scoped or is_joined)
        and doer - by <= LONGEST
    ):
        clause = f"{line.text(range(by + 1, doer + 1))} {past} {_as_an_object(line, range(be))}"
        yield (Edit(sentence.span_of(range(doer + 1)), capitalised(clause)),)


def _as_an_object(line: Line, subject: range) -> str:
    """Without the capital that opened the sentence, and with "her and me" for "she and I"."""
    sentence, first = line.sentence, line.sentence.tokens[0].text
    is_common = sentence.tag(0) not in ("NNP", "NNPS") and first[1:2].islower()
    forms = {0: first[0].lower() + first[1:] if is_common or first == "A" else first}
    for at in subject:
        is_a_pronoun = sentence.tag(at) == "PRP" and not sentence.tokens[at].text[1:].isupper()
        if is_a_pronoun and (not at or sentence.relation(at) == "conj"):
            forms[at] = OBJECT_FORMS.get(sentence.word(at), sentence.word(at))
    return reworded(line, 0, {subject[-1]: sentence.tokens[subject[-1]].text} | forms)
