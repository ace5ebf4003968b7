"""A player's name and position as a recap prints them, from what a sheet holds."""

from __future__ import annotations

import re

from reteller.domains.basketball.box_scores.headers import VALUES, Record, key_of
from reteller.language.team_names import unshouted
from reteller.statements.name import NAME_SUFFIXES
from reteller.tables.cells import Placed, reference_of

POSITIONS = ("guard", "forward", "center")


def player_name(record: Record) -> str:
    parts = [record[part] for part in ("GIVEN", "SURNAME") if part in record]
    name = record.get("NAME", "") if len(parts) < 2 and "NAME" in record else " ".join(parts)
    if parts == [record.get("SURNAME")] and parts[0] not in name:  # "Name" was the given one
        name = f"{name} {parts[0]}"
    surname, comma, given = re.sub(r"^#?\d+\W+|\s*(?:\*|\([Cc]\))$", "", name).partition(", ")
    is_reversed = comma and given.lower() not in NAME_SUFFIXES
    name = f"{given} {surname}" if is_reversed else surname + comma + given
    name = re.sub(
        r"(?<=\w\w) [A-Z]\.(?= )", "", name
    )  # a middle initial would seem to end a sentence
    return Placed(unshouted(name), reference_of(record.get("NAME", record.get("SURNAME", ""))))


def position_of(text: str) -> str:
    """Empty for a mere mark of a starter, or for one who plays several positions."""
    return next((name for name in POSITIONS if key_of(text) in VALUES[name]), "")
