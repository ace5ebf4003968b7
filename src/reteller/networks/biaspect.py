"""Feng et al.'s network, p(z | x, y'): a text z from a table x and an example y'.

Their baselines are this network with another encoder, or with less use of the example.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

import torch
from torch import Tensor, nn

from reteller.inference.sources import PAD, START
from reteller.networks.decoder import CopyDecoder, Decoded, Memory
from reteller.networks.interaction import Interaction
from reteller.networks.records import ENCODERS, FIELDS, RecordBank, RecordEncoding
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
    separate_attentions: bool = False  # the look at the example doesn't help to find the record
    records: RecordEncoding = "hierarchical"
    # How the example reaches the records. If "apart", only the decoder sees both.
    example: Literal["interactive", "coattention", "apart", "unread"] = "interactive"
    # As in the authors' code. Without it, as in their text, the example acts only through F.
    attends_to_example: bool = True
    # Not in the paper. A word's embedding is added to its place in W, and is also its row of the
    # output layer. So a rare word of the example can be written without first being learnt.
    tied: bool = False
    keeps_place: bool = False  # see `Location`

    def __post_init__(self) -> None:
        if min(self.embedding, self.width, self.layers) < 1 or self.width % 2:
            raise ValueError("sizes have to be positive, and the width even")
        if not 0 <= self.dropout < 1:
            raise ValueError("dropout has to be at least 0 and under 1")


# The LSTM's hidden state and cell, each (layers, batch, width). If the decoder keeps its place,
# then also its last look at the example: (1, batch, words).
DecoderState = tuple[Tensor, ...]


class Table(NamedTuple):
    fields: Tensor  # (batch, rows, columns, fields)
    words: Tensor  # each record as a word of a text: (batch, records, features)


class Encoding(NamedTuple):
    memory: Memory
    state: DecoderState  # the decoder's first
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
        sizes = width, layers, settings.dropout
        self.record_encoder = ENCODERS[settings.records](size, *sizes)
        is_read = settings.example != "unread"
        self.reference_encoder = BiLSTM(size, *sizes) if is_read else None
        fused_banks = {"interactive": 3, "coattention": 2}.get(settings.example)
        self.fusion = BiLSTM(fused_banks * width, *sizes) if fused_banks else None
        self.to_bank = nn.Linear(size, width, bias=False) if settings.tied else None
        self.selector = nn.Linear(width, 1)
        self.decoder = CopyDecoder(
            inputs=size + width * settings.shortcuts,
            width=width,
            layers=layers,
            dropout=settings.dropout,
            words=written,
            chained=settings.shortcuts and not settings.separate_attentions,
            tied_to=self.embedding if settings.tied else None,
            keeps_place=settings.keeps_place and settings.attends_to_example and is_read,
        )

    def encode(self, fields: Tensor, example: Tensor) -> Encoding:
        """`example` is (batch, words, features)."""
        records = self.embedding(fields[..., :FIELDS]).flatten(3)
        for start in range(FIELDS, int(fields.shape[3]), FIELDS):
            records = records + self.embedding(fields[..., start : start + FIELDS]).flatten(3)
        bank = self.record_encoder(self.dropout(records), fields[..., 0] != PAD)
        word_mask = example[..., 0] != PAD
        if self.reference_encoder:
            embedded = self._embed(example)
            words, _ = self.reference_encoder(embedded, word_mask)
            words = words + self.to_bank(embedded) if self.to_bank else words
        else:  # a blank bank, so that every variant exports alike
            words = torch.zeros_like(word_mask[..., None] * bank.table[:, None])
        interaction = Interaction(bank.records, bank.mask, words, word_mask)
        attended = words if self.settings.attends_to_example else torch.zeros_like(words)
        memory = Memory(self._fuse(bank, interaction), bank.mask, attended, word_mask)
        selection = self.selector(memory.fusion)[..., 0].float()
        state: DecoderState = self.decoder.start(bank.table)
        if self.decoder.location:
            state += (torch.zeros_like(word_mask[None], dtype=torch.float32),)
        return Encoding(memory, state, interaction.pointers, selection)

    def decode(self, text: Tensor, record_words: Tensor, encoding: Encoding) -> Tensor:
        """log P at each place of a (batch, n) text, given the places before it."""
        decoded: Decoded = self.decoder(self.states(text, record_words, encoding), encoding.memory)
        return decoded.predicted

    def states(self, text: Tensor, record_words: Tensor, encoding: Encoding) -> Tensor:
        """The decoder's, before each place of the text: (batch, n, width)."""
        before = nn.functional.pad(text[:, :-1], (1, 0), value=START)
        inputs = self._inputs(before, record_words, encoding.memory)
        states: Tensor = self.decoder.lstm(inputs, encoding.state[:2])[0]
        return states

    def step(
        self, last: Tensor, state: DecoderState, record_words: Tensor, memory: Memory
    ) -> tuple[Tensor, DecoderState]:
        """log P after the (batch, beams) `last` words. `state` has batch × beams rows."""
        inputs = self._inputs(last, record_words, memory)
        states, following = self.decoder.lstm(inputs.flatten(0, 1)[:, None], state[:2])
        states, *looks = (
            part.reshape(last.shape[0], last.shape[1], -1) for part in (states, *state[2:])
        )
        predicted, log_look = self.decoder(states, memory, *looks)
        return predicted, (*following, log_look.exp().flatten(0, 1)[None]) if looks else following

    def as_words(self, text: Tensor, record_words: Tensor) -> Tensor:
        """A (batch, n) text as an example, (batch, n, features): a copy reads as its record."""
        is_first = torch.arange(record_words.shape[2], device=text.device) == 0
        places = (text - self.written).clamp(min=0)[..., None].expand(-1, -1, record_words.shape[2])
        is_copied = (text >= self.written)[..., None]
        return torch.where(is_copied, record_words.gather(1, places), text[..., None] * is_first)

    def _fuse(self, bank: RecordBank, interaction: Interaction) -> Tensor:
        if not self.fusion:
            return bank.records
        is_interactive = self.settings.example == "interactive"
        related = interaction.interactive() if is_interactive else interaction.coattention()
        fusion: Tensor = self.fusion(torch.cat([bank.records, related], dim=2), bank.mask)[0]
        return fusion + bank.records if self.settings.shortcuts else fusion

    def _embed(self, words: Tensor) -> Tensor:
        embedded: Tensor = self.dropout(self.embedding(words).sum(dim=2))
        return embedded

    def _inputs(self, text: Tensor, record_words: Tensor, memory: Memory) -> Tensor:
        embedded = self._embed(self.as_words(text, record_words))
        if not self.settings.shortcuts:
            return embedded
        copied = pick(memory.fusion, (text - self.written).clamp(min=0))
        return torch.cat([embedded, copied * (text >= self.written)[..., None]], dim=2)
