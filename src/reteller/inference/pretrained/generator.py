"""An encoder-decoder under CTranslate2."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import ctranslate2

from reteller.inference.beam import Search
from reteller.inference.pretrained.encoder import read_settings, read_tokenizer

BATCH_TOKENS = 4096  # of input; it bounds the memory
NO_REPEATS = 3  # tokens in a row


class Generator:
    def __init__(self, folder: Path) -> None:
        threads = int(os.environ.get("OMP_NUM_THREADS") or os.cpu_count() or 1)
        self._translator = ctranslate2.Translator(str(folder), intra_threads=threads)
        self._tokenizer, settings = read_tokenizer(folder), read_settings(folder)
        self.max_tokens: int = settings.get("max_position_embeddings", 512)
        # BART's decoder has to open with <s>.
        self._opening = self._tokenizer.encode("").tokens[:-1]

    def count(self, text: str) -> int:
        return len(self._tokenizer.encode(text))

    def generate(
        self, texts: Sequence[str], search: Search, *, length_penalty: float, repeats: bool
    ) -> list[list[str]]:
        """Each text's beams, the likeliest first. `search` counts tokens."""
        results = self._translator.translate_batch(
            [self._tokenizer.encode(text).tokens for text in texts],
            target_prefix=[self._opening] * len(texts),
            max_batch_size=BATCH_TOKENS,
            batch_type="tokens",
            beam_size=search.beam,
            num_hypotheses=search.beam,
            min_decoding_length=search.min_words,
            max_decoding_length=search.max_words,
            length_penalty=length_penalty,
            no_repeat_ngram_size=0 if repeats else NO_REPEATS,
            max_input_length=0,
        )
        return [[self._text(tokens) for tokens in result.hypotheses] for result in results]

    def _text(self, tokens: list[str]) -> str:
        return str(self._tokenizer.decode(list(map(self._tokenizer.token_to_id, tokens)))).strip()
