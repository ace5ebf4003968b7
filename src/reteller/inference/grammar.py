"""Parse a sentence, with parts of speech from the packaged tagger."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from reteller.inference.tagger import Tagger
from reteller.language.clauses import Sentence
from reteller.language.parsing import parse
from reteller.language.spans import Span
from reteller.language.tokens import Token, tokenise

MODEL = Path(__file__).parent / "models" / "grammar.onnx"
# The tagger reads all digits alike, so a sentence with new figures is already in the cache.
ZEROS = str.maketrans("123456789", "0" * 9)


def tag_tokens(text: str, span: Span) -> list[Token]:
    tokens = tokenise(text, span)
    tags = _tags(tuple(token.text.translate(ZEROS) for token in tokens))
    return [Token(token.text, token.span, tag) for token, tag in zip(tokens, tags, strict=True)]


def parse_sentence(text: str, tokens: list[Token], atoms: Mapping[Span, str]) -> Sentence:
    """`atoms` are names, figures and periods: each becomes one token, with the tag given."""
    merged = [Token(span.of(text), span, tag) for span, tag in atoms.items()]
    for token in tokens:
        atom = next(filter(token.span.overlaps, atoms), None)
        if not atom:
            merged.append(token)
        elif atom.end < token.span.end:  # a unit joined to its figure, as in "5kg"
            unit = Span(atom.end, token.span.end)
            merged.append(Token(unit.of(text), unit, "NN"))
    return parse(_with_a_verb(sorted(merged, key=lambda token: token.span)))


def _with_a_verb(tokens: list[Token]) -> list[Token]:
    """In "Sales increased 5%." the verb is a past tense, though it could be a participle."""
    first = next((place for place, token in enumerate(tokens) if token.is_finite), None)
    if (
        first
        and tokens[first - 1].tag in ("WP", "WDT")
        and not any(t.is_finite for t in tokens[first + 1 :])
    ):
        # "Voss, who was ill, chipped in 5": the only verb so far is the relative clause's.
        resumed = (
            i
            for i in range(first + 1, len(tokens))
            if tokens[i - 1].text == "," and tokens[i].tag == "VBN"
        )
        return _as_past(tokens, next(resumed, None))
    lacks_verb = tokens[-1].text == "." if first is None else tokens[first - 1].tag == "CC"
    places = range(1, len(tokens[:first]) if lacks_verb else 0)
    return _as_past(
        tokens,
        next((i for i in places if tokens[i].tag == "VBN" and tokens[i - 1].tag != "DT"), None),
    )


def _as_past(tokens: list[Token], place: int | None) -> list[Token]:
    return [replace(token, tag="VBD") if i == place else token for i, token in enumerate(tokens)]


@lru_cache(maxsize=2048)
def _tags(words: tuple[str, ...]) -> list[str]:
    return _tagger()(words).best("tag")


@cache
def _tagger() -> Tagger:
    return Tagger(MODEL)
