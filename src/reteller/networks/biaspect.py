"""Feng et al.'s network, p(z | x, y'): a text z from a table x and an example y'."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from reteller.inference.sources import PAD, START
from reteller.networks.decoder import CopyDecoder, Memory, State
from reteller.networks.interaction import interact
from reteller.networks.records import FIELDS, RecordEncoder
from reteller.networks.recurrent import BiLSTM, pick


@dataclass(frozen=True, kw_only=True)
class BiAspectSettings:
    embedding: int
    width: int  # of the decoder, and of each BiLSTM's two directions together
    layers: int
    dropout: float
    # Not in the paper. R is added to F, the decoder looks at the example before the table, and it
    # reads the record that it has just copied. With these, a CPU's few epochs are enough.
    shortcuts: bool = False

    def __post_init__(self) -> None:
        if min(self.embedding, self.width, self.layers) < 1 or self.width % 2:
            raise ValueError("sizes have to be positive, and the width even")
        if not 0 <= self.dropout < 1:
            raise ValueError("dropout has to be at least 0 and under 1")


class Table(NamedTuple):
    fields: Tensor  # (batch, rows, columns, fields)
    words: Tensor  # each record as a word of a text: (batch, records, features)


class Encoding(NamedTuple):
    memory: Memory
    state: State  # the decoder's first
    pointers: Tensor  # log A^W, which records suit each word: (batch, words, records)
    selection: Tensor  # the logit that a text gives each record: (batch, records)


class BiAspectNetwork(nn.Module):
    """Texts are numbered as `inference.sources.Vocabulary` does it."""

    def __init__(self, settings: BiAspectSettings, *, entries: int, written: int) -> None:
        super().__init__()
        self.settings, self.written = settings, written
        size, width, layers = settings.embedding, settings.width, settings.layers
        self.embedding = nn.Embedding(entries, size, padding_idx=PAD)
        self.dropout = nn.Dropout(settings.dropout)
        self.record_encoder = RecordEncoder(size, width, layers, settings.dropout)
        self.reference_encoder = BiLSTM(size, width, layers, settings.dropout)
        self.fusion = BiLSTM(3 * width, width, layers, settings.dropout)
        self.selector = nn.Linear(width, 1)
        self.decoder = CopyDecoder(
            inputs=size + width * settings.shortcuts,
            width=width,
            layers=layers,
            dropout=settings.dropout,
            words=written,
            chained=settings.shortcuts,
        )

    def encode(self, fields: Tensor, example: Tensor) -> Encoding:
        """`example` is (batch, words, features)."""
        records = self.embedding(fields[..., :FIELDS]).flatten(3)
        for start in range(FIELDS, int(fields.shape[3]), FIELDS):
            records = records + self.embedding(fields[..., start : start + FIELDS]).flatten(3)
        bank = self.record_encoder(self.dropout(records), fields[..., 0] != PAD)
        word_mask = example[..., 0] != PAD
        words, _ = self.reference_encoder(self._embed(example), word_mask)
        related, pointers = interact(bank.records, bank.mask, words, word_mask)
        fusion, _ = self.fusion(torch.cat([bank.records, related], dim=2), bank.mask)
        fusion = fusion + bank.records if self.settings.shortcuts else fusion
        memory = Memory(fusion, bank.mask, words, word_mask)
        selection = self.selector(fusion)[..., 0].float()
        return Encoding(memory, self.decoder.start(bank.table), pointers, selection)

    def decode(self, text: Tensor, record_words: Tensor, encoding: Encoding) -> Tensor:
        """log P at each place of a (batch, n) text, given the places before it."""
        before = nn.functional.pad(text[:, :-1], (1, 0), value=START)
        states, _ = self.decoder.lstm(
            self._inputs(before, record_words, encoding.memory), encoding.state
        )
        predicted: Tensor = self.decoder(states, encoding.memory)
        return predicted

    def step(
        self, last: Tensor, state: State, record_words: Tensor, memory: Memory
    ) -> tuple[Tensor, State]:
        """log P after the (batch, beams) `last` words. `state` has batch × beams rows."""
        inputs = self._inputs(last, record_words, memory)
        states, state = self.decoder.lstm(inputs.flatten(0, 1)[:, None], state)
        return self.decoder(states.reshape(last.shape[0], last.shape[1], -1), memory), state

    def as_words(self, text: Tensor, record_words: Tensor) -> Tensor:
        """A (batch, n) text as an example, (batch, n, features): a copy reads as its record."""
        is_first = torch.arange(record_words.shape[2], device=text.device) == 0
        places = (text - self.written).clamp(min=0)[..., None].expand(-1, -1, record_words.shape[2])
        is_copied = (text >= self.written)[..., None]
        return torch.where(is_copied, record_words.gather(1, places), text[..., None] * is_first)

    def _embed(self, words: Tensor) -> Tensor:
        embedded: Tensor = self.dropout(self.embedding(words).sum(dim=2))
        return embedded

    def _inputs(self, text: Tensor, record_words: Tensor, memory: Memory) -> Tensor:
        embedded = self._embed(self.as_words(text, record_words))
        if not self.settings.shortcuts:
            return embedded
        copied = pick(memory.fusion, (text - self.written).clamp(min=0))
        return torch.cat([embedded, copied * (text >= self.written)[..., None]], dim=2)
