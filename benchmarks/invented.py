"""Short invented pairs, for what the jobs seldom have: small counts, tables in the text, mix-ups.

Each pattern is printed twice, from an old table and from the next, so both texts are exactly true.
"""

from __future__ import annotations

import random
from collections.abc import Iterator

PLACES = ["Ashby", "Brook End", "Corve", "Dunmow", "East Gate", "Felton", "Garside", "Holt"]
KINDS = ["branch", "depot", "clinic", "store", "school", "team", "site", "ward"]
THINGS = ["visit", "order", "fault", "call", "claim", "booking", "goal", "permit", "repair"]
MONTHS = ["January", "February", "March", "April", "May", "June", "July", "August", "September"]
NUMBERS = {3: "three", 4: "four", 5: "five", 6: "six"}
OVER_TIME = [
    "{A} had {a} {things} in {month}.",
    "{A} logged {a} and {B} logged {b}.",
    "In {month}, {B} took {b} {things}, compared with {b_before} in {before}.",
    "{A} recorded {a_before} in {before} and {a} in {month}.",
    "Our {count} {kinds} handled {total} {things} in {month}.",
    "The {count} {kinds} had {total} between them.",
    "{B} accounted for {b_share}% of all {things}.",
    "{A} {a_went} by {a_step} in {month}.",
    "{B} {b_went} {b_size}% to {b}.",
    "We saw {total} {things} in {month}, and they {total_went} {total_size}% on {before}.",
    "The gap between {A} and {C} was {gap}.",
    "{A} had {a}. We have a target of {fixed}.",
    "{A} stood at {a}, against our goal of {fixed}.",
    "| {Kind} | {before} | {month} |\n|---|---|---|\n| {A} | {a_before} | {a} |\n"
    "| {B} | {b_before} | {b} |\n| {C} | {c_before} | {c} |\n| Total | {total_before} | {total} |",
    "| {Kind} | {before} | {month} | Change |\n|---|---|---|---|\n"
    "| {A} | {a_before} | {a} | {a_change}% |\n| {B} | {b_before} | {b} | {b_change}% |",
]
BY_MEASURE = [
    "{A} had {a} {things}.",
    "The {kind} at {B} saw {b_other} {others} and {b} {things}.",
    "There were {c} {things} at {C}.",
    "{A} and {B} finished {a}-{b}.",
    "It was a {a}-{thing} day at {A}.",
    "{C} reported {c_other} {others}, and {A} {a_other}.",
    "Across {count} {kinds} there were {total} {things}.",
]
# No table gives these, so the next text lacks them.
UNBOUND = [
    "{A} had {stray} {things} in the whole of 2011.",
    "Adjusted {things} at {B} grew {stray}% on the same basis.",
    "Underlying {things} were {stray} at {C} by the old count.",
    "A rival firm claimed {stray} {things} over the same stretch.",
]
Figures = list[list[int]]  # for each row, the column before and the one in hand


def invented_pairs(count: int) -> Iterator[tuple[str, str, str, str]]:
    """The example, its table, the next text and its table."""
    for seed in range(count):
        draw = random.Random(seed)
        is_dated, names = seed % 2 == 0, draw.sample(PLACES, draw.randint(3, 6))
        largest = draw.choice([9, 9, 90, 900, 40_000])
        values = [[draw.randint(largest // 5, largest) for _ in range(4)] for _ in names]
        patterns = draw.sample(OVER_TIME if is_dated else BY_MEASURE, draw.randint(1, 2))
        (thing, other), kind, first = draw.sample(THINGS, 2), draw.choice(KINDS), draw.randrange(7)
        words: dict[str, object] = dict(zip("ABC", names, strict=False))
        words |= {"thing": thing, "things": f"{thing}s", "others": f"{other}s", "kind": kind}
        words |= {"Kind": kind.title(), "kinds": f"{kind}{'e' * kind.endswith('h')}s"}
        words |= {"count": NUMBERS[len(names)], "stray": draw.randint(2, largest)}
        words["fixed"] = f"{draw.choice([values[2][1], largest + 1]):,}"  # it may match by chance
        sides = []
        for step in (0, 1):
            figures = [row[step : step + 2] if is_dated else row[2 * step :][:2] for row in values]
            months = MONTHS[first + step :][:2]
            header = [kind.title(), *(months if is_dated else [f"{other}s", f"{thing}s"])]
            lines = [header, *([name, *row] for name, row in zip(names, figures, strict=True))]
            unbound = [draw.choice(UNBOUND)] * (not step and seed % 3 == 0)
            fields = words | _fields(figures) | dict(zip(("before", "month"), months, strict=True))
            text = "\n\n".join(own.format_map(fields) for own in patterns + unbound)
            sides += [text, "\n".join(",".join(map(str, line)) for line in lines)]
        yield sides[0], sides[1], sides[2], sides[3]


def _fields(figures: Figures) -> dict[str, str]:
    before, total = map(sum, zip(*figures, strict=True))
    fields = {"gap": f"{abs(figures[0][1] - figures[2][1]):,}"}
    for key, (then, now) in [*zip("abc", figures, strict=False), ("total", (before, total))]:
        fields[f"{key}_went"] = "rose" if now >= then else "fell"
        fields[f"{key}_step"] = f"{abs(now - then):,}"
        fields[f"{key}_size"] = f"{100 * abs(now - then) / then:.1f}"
        fields |= {key: f"{now:,}", f"{key}_before": f"{then:,}", f"{key}_other": f"{then:,}"}
        fields[f"{key}_share"] = f"{100 * now / total:.0f}"
        fields[f"{key}_change"] = f"{100 * (now - then) / then:+.1f}"
    return fields
