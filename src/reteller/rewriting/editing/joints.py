"""Where a sentence may end early, and what the part before that place is like."""

from __future__ import annotations

from itertools import pairwise

from reteller.language.clauses import Sentence
from reteller.language.dependencies import AUXILIARIES, SUBJECTS
from reteller.language.verbs import tagged
from reteller.language.words import load_lexicon, phrases
from reteller.reading.line import Line

LEXICON = load_lexicon(__package__, "joints.toml")
JOINTS: dict[str, str] = LEXICON["joints"]
RESULTS = {tagged(verb, "VBG"): verb for verb in LEXICON["results"].split()}
REMARKS = {name: phrases(listed) for name, listed in LEXICON["remarks"].items()}
DEEDS = RESULTS | {tagged(verb, "VBG"): verb for verb in LEXICON["deeds"].split()}
SCOPING, QUANTIFIERS, DEGREES, PEOPLE, TIMES = (
    frozenset(LEXICON[name].split())
    for name in ("scoping", "quantifiers", "degrees", "people", "times")
)
FEWEST_WORDS = 3  # on either side

# The tokens from the joint up to this place give way to these words.
Opening = tuple[int, str]


def main_verbs(sentence: Sentence, end: int) -> list[int]:
    """The root, and the verbs that are joined to it, before a place."""
    root = next(at for at in range(len(sentence.tokens)) if sentence.governor(at) is None)
    if (
        root >= end
        or not sentence.has_a_tense(root)
        or not sentence.tree.dependents(root, *SUBJECTS)
    ):
        return []
    joined = [*sentence.tree.conjuncts(root), *sentence.tree.dependents(root, "parataxis")]
    return sorted(verb for verb in joined if verb < end and sentence.tag(verb).startswith("VB"))


def can_end_at(sentence: Sentence, joint: int) -> bool:
    """A condition, a denial or someone's saying would cease to cover the second sentence."""
    words = sentence.words
    is_a_joint = words[joint] in (
        ",",
        ";",
        "and",
        "but",
        "while",
        "because",
        "although",
        "that",
        "which",
        "located",
        "based",
        "situated",
    )
    if (
        not is_a_joint
        or sentence.tag(joint - 1) in (",", ":", "CC")
        or not main_verbs(sentence, joint)
    ):
        return False
    before = "".join(token.text for token in sentence.tokens[:joint])
    is_inside = any(before.count(a) > before.count(b) for a, b in ("()", "[]", "“”"))
    sizes = (
        sum(t.is_word for t in side)
        for side in (sentence.tokens[:joint], sentence.tokens[joint + 1 :])
    )
    if (
        is_inside
        or before.count('"') % 2
        or min(sizes) < FEWEST_WORDS
        or "respectively" in words[joint:]
    ):
        return False
    reports = any(sentence.tree.dependents(verb, "ccomp") for verb in range(joint))
    is_scoped = reports or not SCOPING.isdisjoint(words[:joint])
    return words[joint] == ";" or not (is_scoped or ":" in words[:joint])


def head_to_the_end(sentence: Sentence, start: int) -> int | None:
    """The one word on which everything from `start` hangs, if there is one."""
    heads = [
        place
        for place in range(start, len(sentence.tokens) - 1)
        if sentence.tokens[place].is_word and (sentence.governor(place) or 0) < start
    ]
    return heads[0] if len(heads) == 1 else None


def is_framed(line: Line, joint: int) -> bool:
    """By an opening such as "Among the over-65s,", which may hold for the second clause too."""
    sentence = line.sentence
    subject = sentence.tree.dependents(main_verbs(sentence, joint)[0], *SUBJECTS)[0]
    opening = range(sentence.subtree(subject).start)
    is_a_time = any(
        at in line.periods or sentence.word(at).removesuffix("s") in TIMES for at in opening
    )
    return len(opening) > FEWEST_WORDS and not is_a_time


def be_before(sentence: Sentence, joint: int) -> str:
    return "was" if tense_before(sentence, joint) == "VBD" else "is"


def tense_before(sentence: Sentence, joint: int) -> str:
    """Of the last main verb: VBD, VBZ, or none that a participle could take."""
    for verb in reversed(main_verbs(sentence, joint)):
        finite = min([*sentence.tree.dependents(verb, *AUXILIARIES), verb])
        if sentence.tokens[finite].is_finite:
            tags = [token.tag for token in sentence.tokens[finite:joint]]
            is_open = tags[0] == "MD" or ("TO", "VB") in pairwise(tags)
            is_unclear = tags[0] == "VBP" and tagged(sentence.word(finite), "VBD") == sentence.word(
                finite
            )
            return "" if is_open or is_unclear else "VBD" if tags[0] == "VBD" else "VBZ"
    return ""


def is_a_plain_fact(sentence: Sentence, joint: int) -> bool:
    """So that "This" can stand for it: not denied, nor only planned."""
    return bool(tense_before(sentence, joint)) and "neg" not in sentence.tree.relations[:joint]
