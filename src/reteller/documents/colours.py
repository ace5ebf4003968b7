"""The colours of a document's words and cells, some of which say that a figure is good or bad."""

from __future__ import annotations

import colorsys
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from reteller.language.spans import Span

Layer = Literal["ink", "fill"]
Signal = Literal["red", "amber", "green"]
HUES: dict[Signal, tuple[int, int]] = {"red": (-20, 18), "amber": (18, 65), "green": (65, 170)}
LEAST_SATURATION = 0.25  # below it, a colour is a grey


@dataclass(frozen=True)
class Colour:
    rgb: tuple[int, ...]
    markup: bytes = field(compare=False)  # the XML that gives it, with its theme and its tint

    @property
    def signal(self) -> Signal | None:
        hue, _, saturation = colorsys.rgb_to_hls(*(part / 255 for part in self.rgb))
        degrees = (360 * hue + 180) % 360 - 180
        found = (name for name, (low, high) in HUES.items() if low <= degrees < high)
        return next(found, None) if saturation >= LEAST_SATURATION else None


class Paint(NamedTuple):
    span: Span  # in the prose: some words, or a table's cell
    layer: Layer
    colour: Colour | None
