"""The verbs that say how wide a win was, in any sport."""

from __future__ import annotations

from reteller.language.words import ENGLISH

MARGIN_VERBS = {
    margin: [" ".join(verb.split()) for verb in ENGLISH[f"{margin}_wins"].split(",")]
    for margin in ("wide", "narrow")
}
