"""Named entities as PER@1, LOC@2 and so on, so that a small vocabulary can carry any name."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from reteller.errors import LimitError
from reteller.inference.pretrained import load_encoder
from reteller.language.spans import Span

SYMBOL = re.compile(r"\b[A-Z]+@\d+\b")


def entities_in(text: str, tagger: str) -> dict[str, str]:
    """Each name with its symbol. `tagger` is a token classifier on the hub, or in a folder."""
    symbols: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for span, kind in _spans(text, tagger):
        if (name := span.of(text)) not in symbols:
            counts[kind] += 1
            symbols[name] = f"{kind}@{counts[kind]}"
    return symbols


def anonymised(text: str, symbols: Mapping[str, str]) -> str:
    names = "|".join(map(re.escape, sorted(symbols, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda m: symbols[m[0]], text) if symbols else text


def restored(text: str, symbols: Mapping[str, str]) -> str:
    names = {symbol: name for name, symbol in symbols.items()}
    return SYMBOL.sub(lambda found: names.get(found[0], found[0]), text)


def _spans(text: str, tagger: str) -> Iterator[tuple[Span, str]]:
    """A word takes the label of its first piece."""
    model = load_encoder("tagger", tagger)
    encoding = model.tokenizer.encode(text)
    if len(encoding) > model.max_tokens:
        raise LimitError(f"{tagger} takes {model.max_tokens} tokens, and got {len(encoding)}")
    labels, found = model(encoding.ids).argmax(axis=1), list[tuple[Span, str]]()
    last = ""
    for word in dict.fromkeys(number for number in encoding.word_ids if number is not None):
        place, _, kind = model.labels[labels[encoding.word_to_tokens(word)[0]]].partition("-")
        span = Span(*encoding.word_to_chars(word))
        if kind:
            found.append(
                (found.pop()[0].through(span) if (place, kind) == ("I", last) else span, kind)
            )
        last = kind
    yield from found
