"""Sentences and tokens. Ordinary and already tokenised prose give the same tokens."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import sentencex

from reteller.language.spans import Span

NUMBER = "CD"
TIME = "NNT"  # not a Penn tag: a whole period, such as "the first quarter of 2024", as one noun

TOKEN = re.compile(
    r"""
      (?:[A-Z]\.){2,} | (?:Jr|Sr|St|Ste|Mt|Ft|No|Mr|Mrs|Ms|Dr|Inc|Ltd|vs|e\.g|i\.e)\.(?=.*\w)
    | \d+(?:[.,:]\d+)+\w* | (?<![\w.])\.\d+
    | \w+?(?=n['’]t\b) | n['’]t\b | ['’](?:s|re|ve|ll|d|m)\b
    | \w+(?:(?:&|['’](?!(?:s|re|ve|ll|d|m)\b))\w+)*
    | \S
    """,
    re.VERBOSE,
)
# sentencex takes "May.", "£3m." and "art." for abbreviations, runs on from one apostrophe to the
# next as if within a quotation, and takes "J . J ." for two sentences.
NO_ABBREVIATION = re.compile(r"(?:\bMay|(?<![\w.])(?!vs|cf)[\d.]*[a-z]+|\S )\. +(?=[A-Z])")
SPACED_INITIAL = re.compile(
    r"\b[A-Z] \. +(?=[A-Z] \.)|(?<=[A-Z] \. )[A-Z] \. +|\b(?:Jr|No) \. +(?![A-Z])"
)
SECTION_NUMBER = re.compile(r"[\s#*_(]*(?:\d\d?(?:\.\d\d?)*|[A-Za-z]|[IVX]+|[ivx]+)\)?\.[*_\s]*")


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    span: Span
    tag: str = ""  # part of speech, in the Penn Treebank's tags

    @property
    def word(self) -> str:
        return self.text.lower().replace("’", "'").replace("‑", "-")

    @property
    def is_word(self) -> bool:
        return self.text[-1].isalnum() or self.text[0].isalnum()

    @property
    def is_finite(self) -> bool:
        return self.tag in ("VBD", "VBZ", "VBP", "MD")

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")


def tokenise(text: str, within: Span | None = None) -> list[Token]:
    found = TOKEN.finditer(text, *(within or (0, len(text))))
    return [Token(match[0], Span(*match.span())) for match in found]


def split_sentences(text: str, within: Span) -> list[Span]:
    """The sentences of one paragraph, without the space around them."""
    paragraph = re.sub(r"\s", " ", within.of(text))
    ends = {found["end_index"] for found in sentencex.get_sentence_boundaries("en", paragraph)}
    ends |= {found.end() for found in NO_ABBREVIATION.finditer(paragraph)}
    ends -= {found.end() for found in SPACED_INITIAL.finditer(paragraph)}
    ends = {end for end in ends if not SECTION_NUMBER.fullmatch(paragraph, 0, end)}
    spans = []
    for start, end in pairwise([0, *sorted(ends | {len(paragraph)})]):
        if (sentence := paragraph[start:end]).strip():
            first = within.start + start + len(sentence) - len(sentence.lstrip())
            spans.append(Span(first, first + len(sentence.strip())))
    return spans


def spaced(text: str) -> str:
    """As tokenised corpora write it: "led 54 - 47 ."."""
    return "\n".join(" ".join(token.text for token in tokenise(line)) for line in text.split("\n"))


def unspaced(words: Sequence[str]) -> str:
    """The reverse, for prose without quotations or dashes."""
    return re.sub(r" (?=[-,.;:!?)%]|'s?(?: |$)|n't)|(?<=[-(]) ", "", " ".join(words))
