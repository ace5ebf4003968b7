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
from reteller.rewriting.editing.changes import Change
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
        done_to = line.text(range(be))
        if (sentence.tag(0) not in ("NNP", "NNPS") and done_to[1:2].islower()) or sentence.word(
            0
        ) == "a":
            done_to = done_to[0].lower() + done_to[1:]
        clause = f"{line.text(range(by + 1, doer + 1))} {past} {OBJECT_FORMS.get(done_to, done_to)}"
        yield (Edit(sentence.span_of(range(doer + 1)), capitalised(clause)),)
