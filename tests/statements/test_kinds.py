"""Each kind of statement, read from an example and restated for a table that turns it."""

import pytest


def monthly(*values):
    return "Month,Sales\n" + "".join(f"2025-{n:02},{v}\n" for n, v in enumerate(values, 1))


def regions(*rows):
    names = ["North", "South", "East", "West"]
    lines = (f"{name},{a},{b}\n" for name, (a, b) in zip(names, rows, strict=True))
    return "".join(lines)


PAST = (500, 620, 900, 600, 650, 700, 803)
OLD = "Region,August,September\n" + regions((495, 521), (398, 387), (270, 284), (336, 329))
HEADER = "Region,September,October\n"
ALL_UP = HEADER + regions((521, 560), (387, 391), (284, 290), (329, 333))
THREE_DOWN = HEADER + regions((521, 466), (387, 421), (284, 261), (329, 315))
ONE_DOWN = HEADER + regions((521, 371), (387, 421), (284, 290), (329, 335))
CASES = {
    "a count agrees with its verb": (
        "Two of the four regions were down.",
        (OLD, ONE_DOWN),
        "One of the four regions was down.",
    ),
    "a list grows, and is sorted again": (
        "Two regions fell: South (down 11) and West (down 7).",
        (OLD, THREE_DOWN),
        "Three regions fell: North (down 55), East (down 23) and West (down 14).",
    ),
    "a list shrinks": (
        "South and West were the only regions to fall.",
        (OLD, ONE_DOWN),
        "North was the only region to fall.",
    ),
    "an empty list is said plainly": (
        "South and West were the only regions to fall.",
        (OLD, ALL_UP),
        "No region fell.",
    ),
    "an empty list keeps its date up to date": (
        "South and West were the only regions to fall in September.",
        (OLD, ALL_UP),
        "No region fell in October.",
    ),
    "figures outside a list grow with it": (
        "Only North fell, down 150 to 371.",
        (
            ONE_DOWN,
            "Region,October,November\n" + regions((371, 380), (421, 401), (290, 263), (335, 340)),
        ),
        "Only South and East fell, down 20 and 27 to 401 and 263.",
    ),
    "no row grows fastest if all fall": (
        "North sold 521. East grew fastest.",
        (
            "Region,August,September\n" + regions((515, 521), (398, 387), (270, 284), (336, 329)),
            HEADER + regions((521, 500), (387, 380), (284, 283), (329, 300)),
        ),
        "North sold 500.",
    ),
    "rows together have one share": (
        "North and South together accounted for more than half of sales.",
        (OLD, HEADER + regions((521, 100), (387, 200), (284, 300), (329, 405))),
        "North and South together accounted for 30% of sales.",
    ),
    "a run stops at a missing month": (
        "Sales rose to 803, their third straight rise.",
        (monthly(*PAST), monthly(*PAST) + "2025-11,850\n"),
        "Sales rose to 850.",
    ),
    "a loss takes no second article": (
        "We made an operating profit of £105.",
        ("Line,Q1 2025\nOperating profit,105\n", "Line,Q2 2025\nOperating profit,-84\n"),
        "We made an operating loss of £84.",
    ),
    "subjects that part ways are said to": (
        "East sold 284. South (387) and West (329) were little changed.",
        (OLD, THREE_DOWN),
        "East sold 261. South (421) and West (315) were mixed.",
    ),
    "no row is told twice": (
        "North led with 521. South sold 387.",
        (OLD, ONE_DOWN),
        "South led with 421. North sold 371.",
    ),
    "a leader that has lasted remains": (
        "North remained the largest, at 521.",
        (OLD, ALL_UP),
        "North remained the largest, at 560.",
    ),
    "a new leader does not": (
        "North remained the largest, at 521.",
        (OLD, ONE_DOWN),
        "South was the largest, at 421.",
    ),
    "a small move keeps its word": (
        "Sales edged up to 812.",
        (monthly(*PAST, 812), monthly(*PAST, 812, 816)),
        "Sales edged up to 816.",
    ),
    "a large one does not": (
        "Sales edged up to 812.",
        (monthly(*PAST, 812), monthly(*PAST, 812, 990)),
        "Sales rose to 990.",
    ),
    "little changed holds while the move is as small": (
        "Sales were little changed at 812.",
        (monthly(*PAST, 812), monthly(*PAST, 812, 807)),
        "Sales were little changed at 807.",
    ),
    "a counted record is counted again": (
        "Sales were 803, a four-month high.",
        (monthly(*PAST), monthly(*PAST, 857)),
        "Sales were 857, a five-month high.",
    ),
    "a verdict turns on a constant": (
        "Sales were 803, above our target of 750.",
        (monthly(*PAST), monthly(*PAST, 611)),
        "Sales were 611, below our target of 750.",
    ),
    "one unbound figure costs only its phrase": (
        "Sales rose 14.7% to 803, or $3.17 a head.",
        (monthly(*PAST), monthly(*PAST, 611)),
        "Sales fell 23.9% to 611.",
    ),
}


@pytest.mark.parametrize(("like", "tables", "text"), CASES.values(), ids=CASES)
def test_a_statement_is_restated(like, tables, text, write):
    report = write(like, *tables)
    assert report.text == text
    assert {finding.verdict for finding in report.findings} == {"true"}
