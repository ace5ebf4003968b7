"""A record's figures in the form that recaps give them: whole minutes and whole percentages."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal

from reteller.domains.basketball.box_scores.headers import Record
from reteller.domains.basketball.rules import QUARTERS
from reteller.errors import TableError
from reteller.language.numbers import rounded
from reteller.tables.cells import Placed, reference_of

SHOTS = ("FG", "FG2", "FG3", "FT")
COUNTS = (
    "PTS", *(shot + end for shot in SHOTS for end in "MA"),
    "OREB", "DREB", "REB", "AST", "STL", "BLK", "TO", "PF",
)  # fmt: skip
TEAM_COUNTS = (
    "WINS", "LOSSES", *QUARTERS, "HALF1", "HALF2", "PTS_PAINT", "PTS_FB", "PTS_2ND", "PTS_OFF_TO",
    "LARGEST_LEAD", "LEAD_CHANGES", "TIES",
)  # fmt: skip
PERCENTAGES = ("FG_PCT", "FG3_PCT", "FT_PCT")
SUMS = {"REB": ("OREB", "DREB"), "FGM": ("FG2M", "FG3M"), "FGA": ("FG2A", "FG3A")}
PAIRS = {"RECORD": ("WINS", "LOSSES")} | {f"{s}M": (f"{s}M", f"{s}A") for s in SHOTS}
PAIR = re.compile(r"(\d+) ?(?:[-–/]|of) ?(\d+)")
DECIMAL = re.compile(r"\d*[.,]?\d+")
CLOCK = re.compile(r"(?:PT)?(\d+)(?:\.0+)?[:M](\d\d)[\d.:]*S?")


class NotOneGameError(Exception):
    """Averages, a season's totals, or the rows of several games."""


def figures_of(record: Record, who: str) -> Record:
    """Words such as "Did Not Play" are no figures, and are passed over."""
    record = dict(record)
    for name, halves in PAIRS.items():
        text = record.get(name, "")
        if re.match(r"\d{4}-\d\d-\d\d|\d+-[A-Z][a-z]{2}$", text):
            raise TableError(
                f"{reference_of(text) or who} has a date, {text}, where a pair like 5-7 belongs: "
                "format the column as text and type it again"
            )
        if pair := PAIR.fullmatch(text):
            record |= {
                h: Placed(n, reference_of(text)) for h, n in zip(halves, pair.groups(), strict=True)
            }
    figures = {}
    for name in (*COUNTS, *TEAM_COUNTS):
        if (number := _number(text := record.get(name, ""))) is not None:
            if number != int(number):
                raise NotOneGameError
            figures[name] = Placed(str(int(number)), reference_of(text))
    for name, parts in SUMS.items():
        if name not in figures and all(part in figures for part in parts):
            figures[name] = Placed(str(sum(int(figures[part]) for part in parts)))
    return {**figures, **_minutes(record.get("MIN", "")), **_given_percentages(record)}


def with_percentages(figures: Record) -> Record:
    """From the shots themselves, wherever the sheet has them."""
    worked_out = {}
    for name in PERCENTAGES:
        made, tried = (figures.get(name.replace("_PCT", end)) for end in "MA")
        if made and tried:
            worked_out[name] = _whole(100 * Decimal(made) / int(tried)) if int(tried) else ""
    return {name: text for name, text in (figures | worked_out).items() if text}


def totals_of(players: Sequence[Record]) -> Record:
    played = [player for player in players if "PTS" in player]
    complete = (name for name in COUNTS if played and all(name in player for player in played))
    return {name: str(sum(int(player[name]) for player in played)) for name in complete}


def _number(text: str) -> Decimal | None:
    return Decimal(text.replace(",", ".")) if DECIMAL.fullmatch(text) else None


def _whole(number: Decimal) -> str:
    return f"{rounded(number, 0):f}"


def _minutes(text: str) -> Record:
    clock = CLOCK.fullmatch(text)
    minutes = int(clock[1]) + Decimal(clock[2]) / 60 if clock else _number(text)
    if minutes is None:
        return {}
    return {"MIN": Placed(_whole(max(minutes, Decimal(bool(minutes)))), reference_of(text))}


def _given_percentages(record: Record) -> Record:
    found = {}
    for name in PERCENTAGES:
        text = record.get(name, "")
        if (number := _number(text.rstrip("% "))) is not None:
            is_a_fraction = number <= 1 and "%" not in text
            found[name] = Placed(_whole(number * 100**is_a_fraction), reference_of(text))
    return dict(found)
