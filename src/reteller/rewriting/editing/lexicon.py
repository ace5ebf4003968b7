"""plain_words.toml, and the pairs in its lists."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reteller.language.words import load_lexicon

LEXICON = load_lexicon(__package__, "plain_words.toml")


def pairs_in(listed: str) -> Iterator[tuple[str, str]]:
    for pair in listed.split(","):
        hard, _, plain = " ".join(pair.split()).partition("/")
        yield hard, plain
        if (american := re.sub(r"(?<=\w{3})([iy])s(?=e\b|ed\b|ation)", r"\1z", hard)) != hard:
            yield american, plain
