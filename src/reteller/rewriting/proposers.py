"""The models that propose candidates: the pretrained defaults, or one that a user trained."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from reteller.errors import InputError
from reteller.inference.beam import Search
from reteller.inference.pretrained import load_generator
from reteller.inference.sessions import ENCODER
from reteller.inference.srb import SRBModel
from reteller.rewriting.controls import Controls
from reteller.rewriting.models import language_of
from reteller.rewriting.relevance import is_unspaced

if TYPE_CHECKING:
    from reteller.inference.pretrained.generator import Generator

SUMMARIZER = "facebook/bart-large-cnn"
ADAPTER = "adapter.safetensors"
SIMPLIFIER = Path(__file__).parent / "models" / ADAPTER

NEWS = Search(beam=4, min_words=56, max_words=142)  # bart-large-cnn's own settings, in tokens
TOKENS_A_WORD = 1.4


class Proposer(Protocol):
    def is_english(self, text: str) -> bool:
        """Raises an error for a language that the model doesn't know."""

    def fits(self, text: str) -> bool: ...

    def summaries(self, texts: Sequence[str], words: int | None) -> list[list[str]]: ...

    def simplifications(self, asked: Sequence[tuple[str, Controls]]) -> list[list[str]]: ...


def proposer_in(folder: Path | None, default: str | Path) -> Proposer:
    if folder is None:
        return Pretrained(default)
    if (folder / ENCODER).is_file():
        return Trained(SRBModel(folder))
    if (folder / ADAPTER).is_file():
        return Pretrained(folder / ADAPTER)
    if (folder / "config.json").is_file():
        return Pretrained(folder)
    raise InputError(
        f"{folder} holds neither a model that `reteller train` wrote nor a transformer"
    )


class Pretrained:
    """It is fetched only once there is something for it to do."""

    def __init__(self, model: str | Path) -> None:
        self.model = model

    @cached_property
    def _generator(self) -> Generator:
        return load_generator(self.model)

    def is_english(self, text: str) -> bool:
        if (language := language_of(text)) != "en":
            raise InputError(
                f"the model knows only English, and the text seems to be in {language!r}: "
                "summarise with the method extract, or give a model of your own"
            )
        return True

    def fits(self, text: str) -> bool:
        return self._generator.count(text) < self._generator.max_tokens

    def summaries(self, texts: Sequence[str], words: int | None) -> list[list[str]]:
        """A model that is made to go on after it has said everything starts to invent."""
        groups = defaultdict(list)
        for number, text in enumerate(texts):
            least = min(
                NEWS.min_words, self._generator.count(text) // 32 * 8, words or NEWS.min_words
            )
            groups[least].append(number)
        most = min(NEWS.max_words, round(TOKENS_A_WORD * words) + 30) if words else NEWS.max_words
        found: dict[int, list[str]] = {}
        for least, numbers in groups.items():
            search = replace(NEWS, min_words=least, max_words=most)
            proposed = self._generator.generate(
                [texts[n] for n in numbers], search, length_penalty=2, repeats=False
            )
            found |= zip(numbers, proposed, strict=True)
        return [found[number] for number in range(len(texts))]

    def simplifications(self, asked: Sequence[tuple[str, Controls]]) -> list[list[str]]:
        is_controlled = Path(self.model).name == ADAPTER
        texts = [controls.before(text) if is_controlled else text for text, controls in asked]
        most = min(2 * max(map(self._generator.count, texts)), self._generator.max_tokens - 2)
        search = Search(beam=4, min_words=0, max_words=most)
        return self._generator.generate(texts, search, length_penalty=1, repeats=True)


class Trained:
    """The paper's network does the one job that it was trained for, whichever verb asks."""

    def __init__(self, model: SRBModel) -> None:
        self.model = model

    def is_english(self, text: str) -> bool:
        if not self.model.knows(text):
            raise InputError(f"the model in {self.model.folder} doesn't know the text's language")
        return not is_unspaced(text) and language_of(text) == "en"

    def fits(self, text: str) -> bool:
        return len(self.model.units(text)) <= self.model.longest

    def summaries(self, texts: Sequence[str], words: int | None) -> list[list[str]]:
        searches = dict.fromkeys([self.model.search, replace(self.model.search, beam=1)])
        written = [self.model.write(texts, search) for search in searches]
        return [list(candidates) for candidates in zip(*written, strict=True)]

    def simplifications(self, asked: Sequence[tuple[str, Controls]]) -> list[list[str]]:
        return self.summaries([text for text, _ in asked], None)
